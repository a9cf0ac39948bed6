"""Turn order, wager sizes and forced bets."""

import pytest

from ledger.events import RaiseCapHit, ShortAllIn
from replay import Verdict, audit
from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    assert_audit,
    assert_play,
    blinds,
    checks,
    flop,
    house,
    limit,
    notes,
    pots,
    read,
    seats,
    stud,
    table_after,
    turn_after,
    violations,
)


def test_heads_up_the_button_acts_first_and_then_last():
    assert turn_after(blinds(50, 50)).seat == 2
    assert turn_after(flop(50, 50)).seat == 1


def test_the_big_blind_has_an_option_even_after_a_short_all_in():
    ben = turn_after(blinds(500, 500, 3) + "Chen all-in; Ana calls")
    assert (ben.seat, ben.call, ben.raising, ben.least) == (2, 1, Raising.OPEN, 5)


def test_a_straddler_acts_last_and_later_streets_go_back_to_the_big_blind():
    sheet = blinds(*DEEP, 500) + "Dana posts straddle 4\n"
    assert turn_after(sheet).seat == 1
    sheet += "Ana calls; Ben calls; Chen calls; Dana checks; board Kd 8s 3c\n"
    assert turn_after(sheet).least == 2
    assert_play(sheet)


def test_two_actions_swapped_are_one_fault():
    assert_audit(
        flop(*DEEP)
        + """Ben calls 10  # finding: out-of-turn
        Ana bets 10; Chen folds
        board 2h; Ana bets 20; Ben folds
        Ana takes back 20; Ana wins 26""",
        nets=[14, -12, -2],
    )


def test_a_player_who_is_passed_over_is_one_fault():
    assert_audit(
        blinds(*DEEP, 500)
        + """Dana calls 2  # finding: out-of-turn
        Ana calls; Ben checks
        board Kd 8s 3c; Ana bets 4; Ben folds; Dana folds
        Ana takes back 4; Ana wins 6""",
        nets=[4, -2, 0, -2],
    )


def test_acting_after_a_fold_or_after_the_round():
    assert_play(blinds(*DEEP) + "Chen folds; Ana raises to 6\nChen calls 6  # finding: out-of-turn")
    assert_play(flop(*DEEP) + checks("Ana", "Ben", "Chen") + "Ana bets 2  # finding: out-of-turn")


@pytest.mark.parametrize(("more", "mark"), [("fast-fold: yes", ""), ("", "# finding: out-of-turn")])
def test_a_fast_fold_table_allows_an_early_fold(more, mark):
    assert_play(blinds(*DEEP, rules="pokerstars", more=more) + f"Ana folds  {mark}\nChen calls")


def test_a_player_who_sits_out_is_passed_by():
    sheet = blinds(*DEEP, 500).replace("Chen 500", "Chen 500 sitting out")
    assert_audit(sheet + "Dana folds; Ana folds; Ben takes back 1; Ben wins 2", nets=[-1, 1, 0, 0])


def test_a_seat_that_gets_no_cards_when_the_others_do_was_not_dealt_in():
    sheet = blinds(*DEEP, 500) + "deal Ana ?? ??; deal Ben ?? ??; deal Dana ?? ??\n"
    assert_play(sheet + "Dana folds")


def test_a_short_call_is_one_fault_and_makes_no_side_pot():
    report = assert_audit(
        flop(100, 100)
        + """Ana bets 10
        Ben calls 8  # finding: wrong-call-amount
        board 2h; Ana checks; Ben bets 5; Ana folds
        Ben takes back 5; Ben wins 22""",
        nets=[-12, 12],
    )
    assert pots(report) == [(22, ("Ben",))]


def test_the_bettor_may_be_given_back_what_a_short_call_left():
    sheet = (
        flop(100, 100)
        + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\nAna takes back 2\n"
    )
    assert_audit(sheet + "board 2h; Ana folds; Ben wins 20", nets=[-10, 10])


def test_what_follows_from_a_wrong_wager_is_no_new_fault():
    short = "Chen calls 1  # finding: wrong-call-amount\nAna folds; Ben raises to 6; Chen calls 4\n"
    assert_audit(blinds(*DEEP) + short + "board Kd 8s 3c; Ben folds; Chen wins 13")
    assert_play(blinds(*DEEP, betting="pot-limit") + short + "board Kd 8s 3c; Ben bets 13")
    blind = seats(*DEEP, more="blinds: 5/10") + "Ana posts small blind 5\n"
    blind += "Ben posts big blind 9  # finding: wrong-forced-bet\n"
    blind += "Chen raises to 30; Ana folds; Ben folds\n"
    assert_audit(blind + "Chen takes back 20; Chen wins 25")


def test_a_wrong_wager_excuses_no_more_than_its_own_size():
    sheet = blinds(*DEEP) + "Chen calls 1  # finding: wrong-call-amount\nAna folds; Ben checks\n"
    assert_audit(sheet + "board Kd 8s 3c; Ben folds; Chen wins 6  # finding: chips-not-conserved")
    large = flop(*DEEP) + "Ana bets 90\nBen calls 1  # finding: wrong-call-amount\nChen folds\n"
    assert_audit(large + "board 2h; Ana folds; Chen wins 97  # finding: wrong-winner")


def test_a_call_made_before_its_bet_leaves_the_next_street_in_order():
    sheet = flop(50, 50) + "Ben calls 4  # finding: out-of-turn\nAna bets 4\n"
    assert_play(sheet + "board 2h; Ana bets 4")


def test_calling_too_much_and_checking_a_bet():
    assert_play(flop(*DEEP) + "Ana bets 10\nBen calls 12  # finding: wrong-call-amount")
    assert_play(flop(*DEEP) + "Ana bets 10\nBen checks  # finding: illegal-check")


def test_a_call_for_less_needs_the_whole_stack():
    assert_play(flop(500, 8) + "Ana bets 10; Ben calls 6")
    assert_play(flop(500, 9) + "Ana bets 10\nBen calls 6 all-in  # finding: wrong-call-amount")


def test_only_chips_on_the_table_play():
    assert_play(flop(12, 500) + "Ana bets 10")
    assert_play(flop(12, 500) + "Ana bets 11  # finding: over-stack")
    assert_play(flop(500, 12) + "Ana bets 11\nBen calls 11  # finding: over-stack")


def test_the_minimum_bet_and_raise():
    assert_play(flop(*DEEP) + "Ana bets 2; Ben raises to 4")
    assert_play(flop(*DEEP) + "Ana bets 1  # finding: raise-too-small")
    report = assert_play(flop(*DEEP) + "Ana bets 10\nBen raises to 19  # finding: raise-too-small")
    assert "brought up to 20" in report.findings[0].remedy
    report = assert_play(flop(*DEEP) + "Ana bets 10\nBen raises to 14  # finding: raise-too-small")
    assert "taken as a call" in report.findings[0].remedy


def test_a_small_raise_that_puts_every_opponent_all_in_is_enough():
    assert_play(flop(17, 500) + "Ana bets 10; Ben raises to 15")
    assert_play(flop(18, 500) + "Ana bets 10\nBen raises to 15  # finding: raise-too-small")


def test_a_checker_cannot_raise_an_all_in_below_the_minimum_bet():
    sheet = flop(500, 3, 500) + "Ana checks; Ben bets 1\n"
    assert turn_after(sheet).least == 3
    assert_play(sheet + "Chen calls\nAna raises to 10  # finding: raise-not-reopened")
    assert table_after(sheet).milestones[0][1] == ShortAllIn(2, 1, 2)


def test_an_all_in_of_exactly_a_raise_reopens():
    assert_play(flop(500, 22, 500) + "Ana bets 10; Ben all-in; Chen calls; Ana raises to 30")


def test_raising_when_all_others_are_all_in_is_only_a_note():
    assert notes(assert_play(flop(12, 500) + "Ana all-in; Ben raises to 50")) == ["needless-raise"]


def test_a_lone_player_need_only_match_a_short_blind():
    sheet = (
        seats(500, 30, more="blinds: 50/100")
        + "Ben posts small blind 30; Ana posts big blind 100\n"
    )
    assert turn_after(sheet) is None
    sheet = (
        seats(70, 500, more="blinds: 50/100") + "Ben posts small blind 50; Ana posts big blind 70\n"
    )
    assert turn_after(sheet).call == 20
    assert_play(sheet + "Ben calls 50")


def test_others_call_a_short_big_blind_in_full():
    sheet = (
        seats(500, 30, 500, more="blinds: 50/100")
        + "Ana posts small blind 50; Ben posts big blind 30\n"
    )
    report = assert_play(sheet + "Chen calls 50  # finding: wrong-call-amount")
    assert report.findings[0].rule.endswith("rule 154")


def test_the_pot_limit_is_exact():
    sheet = flop(*DEEP, betting="pot-limit")
    assert_play(sheet + "Ana bets 6; Ben raises to 24")
    assert_play(sheet + "Ana bets 7  # finding: over-pot-limit")


def test_the_small_blind_counts_as_a_big_blind_only_until_the_big_blind_acts():
    sheet = blinds(*DEEP, 500, small=5, big=10, betting="pot-limit") + "Chen calls; Dana calls\n"
    assert turn_after(sheet).most == 50
    assert turn_after(sheet + "Ana folds").most == 50
    assert turn_after(sheet + "Ana folds; Ben raises to 20").most == 20 + 45 + 10


def test_pot_limit_before_the_flop_only():
    assert_play(
        blinds(*DEEP, betting="pot-limit-preflop") + "Chen raises to 9  # finding: over-pot-limit"
    )
    assert_play(flop(*DEEP, betting="pot-limit-preflop") + "Ana bets 400")


WAR = """Ana bets 4; Ben raises to 8; Ana raises to 12; Ben raises to 16; Ana raises to 20
    Ben raises to 24"""


@pytest.mark.parametrize(
    ("more", "mark"),
    [
        ("players-left: 2", ""),
        ("players-left: 9", "# finding: raise-past-cap"),
        ("", "# undecided: raise-past-cap"),
    ],
)
def test_a_tournament_lifts_the_cap_only_for_its_last_two(more, mark):
    assert_play(flop(500, 500, **limit(4), rules="tda", more=more) + f"{WAR}  {mark}")


def test_a_capped_round_stays_capped_after_a_fold():
    sheet = flop(*DEEP, **limit(4), rules="roberts")
    sheet += "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16; Ben folds\n"
    assert [event for _, event in table_after(sheet).milestones] == [RaiseCapHit(16)]
    assert_play(sheet + "Chen raises to 20  # finding: raise-past-cap")


def test_roberts_allows_a_fourth_raise_in_two_round_games():
    sheet = blinds(*DEEP, **limit(4), game="five-card-draw", rules="roberts")
    assert_play(sheet + "Chen raises to 8; Ana raises to 12; Ben raises to 16; Chen raises to 20")


def test_an_announced_cap_is_a_claim_to_check():
    sheet = (
        flop(*DEEP, **limit(4))
        + "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
    )
    assert_play(sheet + "betting capped  # finding: wrong-cap")
    assert_play(sheet + "Ben raises to 20; betting capped")


def test_the_bet_doubles_on_the_turn():
    assert_play(flop(*DEEP, **limit(4)) + "Ana bets 8  # finding: wrong-bet-size\nBen calls 8")
    turn = flop(*DEEP, **limit(4)) + checks("Ana", "Ben", "Chen") + "board 2h\n"
    assert_play(turn + "Ana bets 4  # finding: wrong-bet-size")


def test_a_small_blind_may_be_rounded_down():
    assert_play(blinds(*DEEP, betting="limit 5/10", small=2, big=5) + "Chen calls 5; Ana calls 3")


@pytest.mark.parametrize(
    "posts",
    [
        "Ana posts small blind 1\nBen posts big blind 3  # finding: wrong-forced-bet\nChen folds",
        "Ana posts small blind 1  # finding: wrong-forced-bet\nBen folds",
        "Ben posts big blind 2  # finding: wrong-forced-bet\nChen folds",
        "Ben posts small blind 1  # finding: wrong-forced-bet\nChen posts big blind 2\nDana folds",
        "Ana posts big blind 2; Ben folds",  # A dead small blind.
        "Ana posts small blind 1; Ana posts big blind 2; Ben calls 2",  # Buying the button.
        "Ana posts small blind 1; Ben posts big blind 2; Dana posts 2; Chen folds; Dana checks",
        "Dana posts big blind 2; Ana posts small blind 1; Ben posts big blind 2; Chen folds",
        "Ana posts small blind 1; Ben posts big blind 2\n"
        "Dana posts 1  # finding: wrong-forced-bet\nChen folds",
    ],
)
def test_blinds(posts):
    assert_play(seats(*DEEP, 500, more="blinds: 1/2") + posts)


def test_a_missed_small_blind_is_dead():
    assert turn_after(blinds(*DEEP) + "Chen posts small blind 1").call == 2


def test_everyone_must_ante_unless_one_antes_for_all():
    start = seats(*DEEP, more="blinds: 1/2; ante: 1")
    posts = "Ana posts small blind 1; Ben posts big blind 2"
    assert_play(f"{start}Ben antes 3; {posts}; Chen folds")
    assert_play(
        f"{start}Ana antes 1; Ben antes 1; {posts}  # finding: wrong-forced-bet\nChen folds"
    )


def test_a_sheet_that_posts_nothing_accuses_nobody():
    report = audit(read(seats(*DEEP, more="blinds: 1/2") + "Chen calls 2; Ana calls 1; Ben checks"))
    assert report.verdict is Verdict.UNVERIFIABLE
    assert report.findings[0].code == "taken-as-read"


@pytest.mark.parametrize(
    ("rules", "straddle", "legal"),
    [
        ("wsop-live", "Chen posts straddle 4", True),
        ("wsop-live", "Eli posts straddle 4", True),
        ("wsop-live", "Chen posts straddle 4; Dana posts straddle 8", True),
        ("wsop-live", "Dana posts straddle 4", False),
        ("wsop-live", "Chen posts straddle 5", False),
        ("roberts", "Eli posts straddle 4", False),
        ("tda", "Chen posts straddle 4", False),
        ("cardroom", "Dana posts straddle 5", True),
    ],
)
def test_straddles(rules, straddle, legal):
    mark = "" if legal else "# finding: illegal-straddle"
    assert_play(blinds(*DEEP, 500, 500, rules=rules) + f"{straddle}  {mark}")


def test_a_full_kill_doubles_the_limits_and_the_killer_acts_in_turn():
    sheet = blinds(*DEEP, 500, **limit(4), more="kill: full") + "Dana posts kill 8\n"
    assert (turn_after(sheet).seat, turn_after(sheet).sizes) == (3, (16,))
    assert_play(
        sheet + "Chen calls 8; Dana checks; Ana folds; Ben calls 4; board Kd 8s 3c; Ben bets 8"
    )


def test_a_kill_must_be_posted_in_full_where_kills_are_played():
    start = blinds(*DEEP, **limit(4), more="kill: full")
    assert_play(start + "Chen posts kill 6  # finding: wrong-forced-bet\nChen calls 2")
    assert_play(start.rstrip() + "  # finding: wrong-forced-bet\nChen folds")
    tda = blinds(*DEEP, **limit(4), rules="tda")
    assert_play(tda + "Chen posts kill 8  # finding: wrong-forced-bet\nChen checks")


@pytest.mark.parametrize(
    ("rules", "amount", "mark"),
    [
        ("wsop-live", 40, ""),
        ("wsop-live", 39, "# finding: short-buy-in"),
        ("roberts", 79, "# undecided: short-buy-in"),
    ],
)
def test_a_recorded_buy_in(rules, amount, mark):
    assert_play(
        seats(amount, 9, betting="limit 4/8", rules=rules) + f"Ana buys in for {amount}  {mark}"
    )


@pytest.mark.parametrize(("rules", "least"), [("wsop-live", 2), ("wsop-tournament", 3)])
def test_short_deck_opens_left_of_the_button_blind(rules, least):
    sheet = seats(*DEEP, game="short-deck", rules=rules, more="ante: 1; button-blind: 1")
    sheet += "everyone antes 1; Chen posts button blind 1\n"
    ana = turn_after(sheet)
    assert (ana.seat, ana.call, ana.least) == (1, 1, least)
    assert turn_after(sheet + "Ana calls; Ben calls").raising is Raising.OPEN


def test_a_blind_that_its_owner_cannot_post_still_sets_the_order():
    short_deck = seats(*DEEP, 1, game="short-deck", more="ante: 1; button-blind: 1")
    assert turn_after(short_deck + "everyone antes 1").seat == 1
    holdem = seats(500, 1, 500, 500, more="blinds: 1/2; ante: 1")
    chen = turn_after(holdem + "everyone antes 1; Ana posts small blind 1")
    assert (chen.seat, chen.call) == (3, 2)


def test_a_bomb_pot_has_no_betting_before_the_flop():
    sheet = seats(*DEEP, game="omaha, bomb-pot", betting="pot-limit", more="blinds: 1/2; ante: 5")
    assert_play(sheet + "everyone antes 5; board Kd 8s 3c; Ana bets 15")


@pytest.mark.parametrize(
    ("sheet", "message", "rule"),
    [
        (flop(*DEEP) + "Ana bets 1", "Ana bet 1, but the minimum was 2", "rule 175"),
        (
            flop(*DEEP, **limit(4)) + "Ana bets 4; Ben raises to 9",
            "Ben raised to 9, but the fixed size was 8",
            None,
        ),
        (
            flop(500, 48, 500, **limit(20)) + "Ana bets 20; Ben all-in; Chen raises to 48",
            "Chen raised to 48, but the fixed size was 40",
            "rule 133",
        ),
        (
            flop(500, 4, 500, **limit(4)) + "Ana bets 4; Chen raises to 9",
            "Chen raised to 9, but the fixed size was 8",
            None,
        ),
        (
            flop(500, 48, 500, **limit(20))
            + "Ana bets 20; Ben all-in; Chen calls; Ana raises to 40",
            "risen by 8 since they acted, less than half a bet of 20",
            "rule 133",
        ),
        (
            flop(500, 17, 500) + "Ana bets 10; Ben all-in; Chen calls; Ana raises to 26",
            "risen by 5 since they acted, less than a full raise of 10",
            "rules 175-177",
        ),
        (
            flop(*DEEP, **limit(4)) + WAR.replace("to 8;", "to 8; Chen folds;"),
            "capped at 20 after a bet and 4 raises",
            "rule 131",
        ),
        (
            flop(*DEEP, **limit(4)) + "Ana bets 4; Ben raises to 8; betting capped",
            "capped after 1 raises, with more allowed",
            "rule 130",
        ),
        (
            flop(*DEEP, **limit(4)) + "betting capped",
            "after 0 raises, with more allowed",
            "rule 130",
        ),
        (blinds(*DEEP) + "Chen calls 1", "Chen called 1, but the call was 2", "rules 139 and 142"),
        (
            flop(*DEEP) + "Ana bets 4; Ben calls 3",
            "Ben called 3, but the call was 4",
            "rules 139 and 142",
        ),
        (
            blinds(500, 1, 500, 500).replace("big blind 2", "big blind 1")
            + "Chen raises to 6; Dana calls 5",
            "Dana called 5, but the call was 6",
            "rules 139 and 142",
        ),
    ],
)
def test_a_wrong_wager_is_told_its_figures_and_its_rule(sheet, message, rule):
    (finding,) = violations(sheet)
    assert finding.message.endswith(message)
    assert finding.rule == (rule and f"WSOP Live Action Rules 2026, {rule}")


def test_a_cap_that_may_have_been_lifted_says_so():
    report = audit(read(flop(500, 500, **limit(4), rules="tda") + WAR))
    assert "capped at 20 after a bet and 4 raises, unless only two" in report.findings[0].message


@pytest.mark.parametrize(
    ("play", "remedy"),
    [
        ("Ana bets 10; Ben calls 7", "Ben adds 3"),
        ("Ana bets 10; Ben calls 13", "Ben takes back 3"),
        ("Ana bets 4", "brought up to 10"),
        ("Ana bets 10; Ben raises to 15", "brought up to 20"),  # Exactly half a raise.
    ],
)
def test_a_wrong_wager_is_put_right(play, remedy):
    (finding,) = violations(flop(*DEEP, small=5, big=10) + play)
    assert remedy in finding.remedy


def test_a_raise_past_the_cap_is_not_also_the_wrong_size():
    sheet = flop(*DEEP, **limit(4), rules="roberts")
    sheet += "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
    assert_play(sheet + "Ben raises to 21  # finding: raise-past-cap")


def test_a_short_call_may_be_followed_by_a_call_of_just_the_raise():
    sheet = flop(*DEEP) + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\n"
    sheet += "Chen raises to 30; Ana calls 20\n"
    assert_play(sheet + "Ben calls 20")
    assert_play(sheet + "Ben calls 22")
    assert_play(sheet + "Ben calls 21  # finding: wrong-call-amount")


def test_a_call_that_was_too_large_excuses_as_much_as_a_short_one():
    sheet = flop(*DEEP) + "Ana bets 10\nBen calls 12  # finding: wrong-call-amount\nChen calls 10\n"
    assert_audit(sheet + "board 2h; Ana folds; Ben folds; Chen wins 36")


SHORT_CALL = "Chen calls 1  # finding: wrong-call-amount\nAna calls; Ben checks; board Kd 8s 3c\n"


@pytest.mark.parametrize(
    ("betting", "play", "code"),
    [
        ("no-limit", "Ana bets 10; Ben folds; Chen calls 3 all-in", "wrong-call-amount"),
        ("no-limit", "Ana bets 2; Ben folds; Chen raises to 3 all-in", "raise-too-small"),
        ("limit 2/4", "Ana bets 2; Ben folds; Chen raises to 3 all-in", "wrong-bet-size"),
    ],
)
def test_an_all_in_that_is_out_by_an_earlier_slip_is_no_new_fault(betting, play, code):
    assert_play(blinds(50, 50, 5, betting=betting) + SHORT_CALL + play)
    sheet = blinds(50, 50, 6, betting=betting) + SHORT_CALL
    assert_play(sheet + f"{play}  # finding: {code}")
    sheet = blinds(50, 50, 5, betting=betting) + SHORT_CALL
    assert_play(sheet + f"{play.removesuffix(' all-in')}  # finding: {code}")


def test_a_stack_that_is_out_by_an_earlier_slip_is_no_new_fault():
    sheet = (
        blinds(50, 50, 10) + SHORT_CALL.replace("calls 1", "calls 3") + "Ana checks; Ben checks\n"
    )
    assert_play(sheet + "Chen bets 8")
    assert_play(sheet + "Chen bets 10  # finding: over-stack")


def test_a_wrong_blind_excuses_no_more_than_it_was_wrong_by():
    sheet = (
        seats(*DEEP, more="blinds: 5/10") + "Ana posts small blind 4  # finding: wrong-forced-bet\n"
    )
    sheet += "Ben posts big blind 10; Chen raises to 30; Ana folds; Ben folds; Chen takes back 20\n"
    assert_audit(sheet + "Chen wins 27  # finding: chips-not-conserved")


BIG = "Ben posts big blind 4"
POSTED = f"Ana posts small blind 2; {BIG}"


@pytest.mark.parametrize(
    ("posts", "message", "rule"),
    [
        ("Ben posts big blind 5", "Ben posted 5, but the big blind was 4", None),
        ("Chen posts big blind 4", "the big blind was Ben's, but Chen posted it", "rule 155"),
        ("", "the big blind was Ben's, but nobody posted it", "rule 155"),
        (f"{BIG}; Dana posts 3", "Dana posted 3, but the blind to come in was 4", None),
        (f"{BIG}; Dana posts kill 9", "Dana posted 9, but the kill was 8", "rules 193-207"),
        (f"{BIG}; Chen posts straddle 9", "straddled for 9, but a straddle is 8", "rule 165"),
        (f"{BIG}; Dana posts kill 8; Chen posts straddle 8", "allowed in a kill pot", "rule 165"),
    ],
)
def test_a_wrong_post_is_told_its_figures_and_its_rule(posts, message, rule):
    sheet = seats(*DEEP, 500, betting="limit 4/8", more="blinds: 2/4")
    finding = violations(f"{sheet}Ana posts small blind 2; {posts}; Chen folds")[0]
    assert finding.message.endswith(message)
    assert finding.rule == (rule and f"WSOP Live Action Rules 2026, {rule}")


def test_heads_up_the_button_must_post_the_small_blind():
    sheet = seats(50, 50, more="blinds: 1/2") + "Ana posts small blind 1; Ben posts big blind 2\n"
    (finding,) = violations(sheet + "Ana folds")
    assert (finding.code, finding.player, finding.rule) == ("wrong-forced-bet", "Ana", None)


@pytest.mark.parametrize(("small", "big"), [("Ana", "Ben"), ("Ben", "Ana")])
def test_heads_up_a_button_on_an_empty_seat_places_no_blind(small, big):
    sheet = seats(50, 50, more="blinds: 1/2").replace("button: 2", "button: 3")
    assert_play(sheet + f"{small} posts small blind 1; {big} posts big blind 2; {small} folds")


def test_three_handed_the_rule_on_the_button_is_cited():
    sheet = seats(*DEEP, more="blinds: 1/2") + "Ben posts small blind 1; Chen posts big blind 2\n"
    assert violations(sheet + "Ana folds")[0].rule.endswith("rule 155")


def test_a_button_blind_must_come_from_the_button():
    sheet = (
        seats(*DEEP, game="short-deck") + "everyone antes 1; Ben posts button blind 1; Chen folds"
    )
    (finding,) = violations(sheet)
    assert (finding.message, finding.rule) == (
        "the button blind was Chen's, but Ben posted it",
        None,
    )


def test_a_site_may_take_the_blinds_from_any_seats():
    sheet = seats(*DEEP, rules="online", more="blinds: 1/2")
    assert_play(sheet + "Ben posts small blind 1; Chen posts big blind 2; Ana folds")


@pytest.mark.parametrize("posts", ["Ana posts small blind 2", "Ana antes 1; Ben antes 1", POSTED])
def test_nothing_is_missing_until_the_betting_begins(posts):
    assert_play(seats(*DEEP, betting="limit 4/8", more="blinds: 2/4; ante: 1; kill: full") + posts)


@pytest.mark.parametrize(
    ("posts", "legal"),
    [
        ("Ana posts small blind 2; Ben posts kill 8", True),
        (f"{POSTED}; Ben posts kill 4", True),
        (f"{POSTED}; Ana posts kill 6", True),
        (f"{POSTED}; Ben posts kill 8", True),
        (f"{POSTED}; Dana posts kill 8; Chen posts 8", True),
        (f"{POSTED}; Dana posts kill 2", False),
        ("Ana posts small blind 2; Dana posts kill 8", False),
        ("Ana posts small blind 2; Chen posts big blind 4; Ben posts kill 8", False),
    ],
)
def test_a_killer_in_a_blind_posts_only_the_kill(posts, legal):
    sheet = seats(*DEEP, 500, betting="limit 4/8", more="blinds: 2/4; kill: full")
    found = violations(f"{sheet}{posts}; Chen folds")
    assert [each.code for each in found][:1] == ([] if legal else ["wrong-forced-bet"])


@pytest.mark.parametrize(("post", "legal"), [(1, True), (2, True), (3, False)])
def test_a_site_may_deal_a_newcomer_in_for_either_blind(post, legal):
    sheet = blinds(*DEEP, 500) + f"Dana posts {post}; Chen folds"
    assert (not violations(sheet, house(entry_blind="either-blind"))) == legal


def test_being_all_in_excuses_only_a_post_that_is_too_small():
    sheet = seats(500, 3, 500, more="blinds: 1/2") + "Ana posts small blind 1\n"
    assert_play(sheet + "Ben posts big blind 3  # finding: wrong-forced-bet")


def test_a_big_blind_ante_does_not_excuse_the_blinds():
    sheet = seats(*DEEP, more="blinds: 1/2; ante: 2") + "Ben antes 2; Ana posts small blind 1\n"
    assert_play(sheet + "Ben posts big blind 3  # finding: wrong-forced-bet")


@pytest.mark.parametrize(
    ("antes", "missing"),
    [
        ("Chen antes 3", []),
        ("Ana antes 1", ["Ben", "Chen"]),
        ("Ben antes 1; Chen antes 1", ["Ana"]),
        ("", ["Ana", "Ben", "Chen"]),
    ],
)
def test_only_the_big_blind_or_the_button_antes_for_all(antes, missing):
    found = violations(blinds(*DEEP, more="ante: 1") + f"{antes}; Chen folds")
    assert [finding.player for finding in found] == missing


def test_a_blind_that_took_the_whole_stack_excuses_the_ante():
    assert_play(blinds(1, 500, 500, more="ante: 1") + "Ben antes 1; Chen antes 1; Chen folds")


@pytest.mark.parametrize(
    ("rule", "ante", "blind", "legal"),
    [
        ("blind-first", 4, 10, True),
        ("blind-first", 10, 4, False),
        ("ante-first", 10, 4, True),
        ("ante-first", 4, 10, False),
        ("as-recorded", 10, 4, True),
    ],
)
def test_which_a_short_big_blind_pays_first(rule, ante, blind, legal):
    sheet = seats(500, 14, 500, more="blinds: 5/10; ante: 10")
    sheet += f"Ben antes {ante}; Ana posts small blind 5; Ben posts big blind {blind}"
    assert (not violations(sheet, house(big_blind_ante=rule))) == legal


def test_with_no_book_named_either_may_be_paid_first():
    sheet = seats(500, 14, 500, rules=None, more="blinds: 5/10; ante: 10") + "Ben antes 10\n"
    assert_play(
        sheet + "Ana posts small blind 5; Ben posts big blind 4  # undecided: wrong-forced-bet"
    )


def test_a_short_blind_with_chips_behind_is_one_fault_beside_its_ante():
    sheet = seats(*DEEP, more="blinds: 5/10; ante: 10") + "Ben antes 10; Ana posts small blind 5\n"
    assert_play(sheet + "Ben posts big blind 4  # finding: wrong-forced-bet")


@pytest.mark.parametrize(
    ("header", "straddles", "legal"),
    [
        ({"betting": "limit 2/4"}, "Chen posts straddle 4; Dana posts straddle 6", True),
        ({"betting": "limit 2/4"}, "Chen posts straddle 5", False),
        ({"betting": "limit 2/4", "rules": "roberts"}, "Chen posts straddle 4", False),
        ({"rules": "roberts"}, "Chen posts straddle 4", True),
        ({}, "Chen posts straddle 4; Dana posts straddle 10", False),
    ],
)
def test_straddles_in_fixed_limit_have_their_own_rules(header, straddles, legal):
    mark = "" if legal else "# finding: illegal-straddle"
    assert_play(blinds(*DEEP, 500, 500, **header) + f"{straddles}  {mark}")


def test_a_straddle_may_be_all_in_for_less():
    assert_play(blinds(500, 500, 3, 500) + "Chen posts straddle 3")


def test_nobody_straddles_in_stud():
    assert_play(stud("razz", "Kc", "2d") + "Ana posts straddle 4  # finding: illegal-straddle")


def test_a_straddle_is_not_judged_against_a_blind_that_is_not_known():
    assert_play(seats(*DEEP, 500) + "Ben posts straddle 4")


def test_the_largest_straddle_acts_last_whenever_it_was_posted():
    sheet = blinds(*DEEP, 500, 500, rules="online") + "Dana posts straddle 8; Chen posts straddle 4"
    assert turn_after(sheet).seat == 5


def test_topping_up_a_stack_is_no_short_buy():
    assert_play(seats(50, 9, betting="limit 4/8") + "Ana buys in for 10")


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ("wsop-live", "the minimum was 40"),
        (
            "roberts",
            "the minimum was 80, unless this was the one short buy that follows a full buy-in",
        ),
    ],
)
def test_a_short_buy_is_told_the_minimum(rules, ending):
    report = audit(read(seats(30, 9, betting="limit 4/8", rules=rules) + "Ana buys in for 30"))
    assert report.findings[0].message == f"Ana bought in for 30, but {ending}"


def test_a_site_that_lets_newcomers_post_less_still_wants_the_whole_big_blind():
    sheet = seats(*DEEP, rules="pokerstars", more="blinds: 1/2") + "Ana posts small blind 1\n"
    assert_play(sheet + "Ben posts big blind 1  # finding: wrong-forced-bet")


def test_a_newcomers_big_blind_is_not_taken_for_the_short_one():
    sheet = seats(500, 14, 500, 500, more="blinds: 5/10; ante: 10") + "Dana posts big blind 10\n"
    sheet += "Ben antes 10; Ana posts small blind 5\n"
    assert_play(sheet + "Ben posts big blind 4  # finding: wrong-forced-bet")
