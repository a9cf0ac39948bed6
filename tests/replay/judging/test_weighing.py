"""How sure a finding is: the reading, the rule, the echoes, and whether the hand is over."""

import pytest

from ledger.findings import Blame
from ledger.formats.files.reading import read_text
from replay import Severity, Verdict, audit, export_hand, tell
from replay.live.progress import progress
from tests.replay.harness import (
    ACES,
    DEEP,
    QUEENS,
    all_in,
    assert_audit,
    assert_play,
    awards,
    blinds,
    check_down,
    checks,
    debts,
    flop,
    house,
    limit,
    read,
    river,
    seats,
    shows,
    stud,
    ups,
    violations,
)

LOG = """PokerStars Hand #900000001:  Hold'em No Limit ($1/$2 USD) - 2025/03/01 20:00:00 ET
Table 'Sample' 6-max Seat #3 is the button
Seat 1: Ana ($200 in chips)
Seat 2: Ben ($200 in chips)
Seat 3: Chen ($200 in chips)
Ana: posts small blind $1
Ben: posts big blind $2
*** HOLE CARDS ***
Chen: raises $4 to $6
Ana: folds
Ben: calls $4
*** FLOP *** [Kd 8s 3c]
Ben: checks
Chen: bets $10
Ben: folds
Uncalled bet ($10) returned to Chen
Chen collected $13 from pot
*** SUMMARY ***
Total pot $13 | Rake $0
Board [Kd 8s 3c]
Seat 1: Ana (small blind) folded before Flop
Seat 2: Ben (big blind) folded on the Flop
Seat 3: Chen (button) collected ($13)
"""
UNDER_RAISE = {"$4 to $6": "$1 to $3", "calls $4": "calls $1", "$13": "$7"}


def logged(changes, text=LOG):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (hand,) = read_text(text)
    return hand


def serious(report):
    return [(f.code, f.severity) for f in report.findings if f.severity is not Severity.NOTE]


@pytest.mark.parametrize(
    ("old", "new", "figures"),
    [
        ("raises $4 to", "raises $5 to", ("$5.00", "$4.00")),
        ("Total pot $13", "Total pot $15", ("$15.00", "$13.00")),
        ("collected ($13)", "collected ($12)", ("$12.00", "$13.00")),
        ("Chen collected $13", "Ben collected $13", ("$13.00", "$0.00")),
        ("Ben: calls $4", "Ben: calls $3", ("$13.00", "$12.00")),
        ("Ben: calls $4", "Ben: calls $5", ("$5.00", "$4.00")),
        ("Chen: bets $10", "Chen: bets $20", ("$10.00", "$20.00")),
        ("Chen ($200", "Chen ($12", ("$10.00", "$6.00")),
        ("Board [Kd 8s 3c]", "Board [Kd 8s 4c]", ("Kd 8s 4c", "Kd 8s 3c")),
        ("Ana: folds\n", "", ("Ana", "folded")),
    ],
)
def test_a_log_that_contradicts_itself_accuses_nobody(old, new, figures):
    report = audit(logged({old: new}))
    assert (report.verdict, report.debts()) == (Verdict.UNVERIFIABLE, [])
    assert [player.correct_net for player in report.players] == [None] * 3
    told = [finding.message for finding in report.findings if finding.code == "record-inconsistent"]
    assert any(all(figure in message for figure in figures) for message in told), told


@pytest.mark.parametrize("to", ["sheet", "events"])
def test_a_copy_of_such_a_log_accuses_nobody_either(to):
    (copy,) = read_text(export_hand(logged({"calls $4": "calls $3", "$4 to": "$5 to"}), to)[0])
    assert audit(copy).verdict is Verdict.UNVERIFIABLE


def test_a_fault_is_proved_where_the_witnesses_agree():
    paid_the_loser = {"Chen collected": "Ben collected", "(button) collected ($13)": "(button)"}
    assert debts(audit(logged(paid_the_loser))) == [("Ben", "Chen", 1300)]


def test_a_sheet_that_names_a_site_stands_as_written():
    sheet = (
        river(more="site: 888") + f"{ACES}; {QUEENS}\nAna wins 25  # finding: chips-not-conserved"
    )
    assert_audit(sheet)


def test_what_the_software_allowed_is_no_players_fault():
    (finding,) = audit(logged(UNDER_RAISE)).findings
    assert (finding.code, finding.severity) == ("raise-too-small", Severity.VIOLATION)
    assert (finding.player, finding.blame) == ("Chen", Blame.DEALER)


def test_the_first_round_after_an_unusual_post_is_undecided_in_a_log():
    posts = {"*** HOLE": "Chen: posts big blind $2\n*** HOLE"}
    assert serious(audit(logged(UNDER_RAISE | posts))) == [("raise-too-small", Severity.UNDECIDED)]


def test_a_listed_player_who_never_plays_may_not_have_been_dealt_in():
    listed = {"Ana: posts": "Seat 4: Dana ($50 in chips)\nAna: posts", "Seat #3": "Seat #4"}
    assert {severity for _, severity in serious(audit(logged(listed)))} == {Severity.UNDECIDED}


@pytest.mark.parametrize(("book", "mark"), [("pokerstars", "finding"), ("coinpoker", "undecided")])
def test_a_sites_book_accuses_only_under_a_setting_that_was_observed(book, mark):
    sheet = flop(500, 14, 500, rules=book) + "Ana bets 10; Ben raises to 12; Chen calls\n"
    assert_play(sheet + f"Ana raises to 40  # {mark}: raise-not-reopened")


def test_what_no_room_allows_needs_no_observed_setting():
    assert_play(flop(*DEEP, rules="ipoker") + "Ana bets 1  # finding: raise-too-small")


def test_a_book_that_has_no_kill_pots_allows_nothing_in_one():
    sheet = blinds(*DEEP, 500, rules=None, more="kill: full", **limit(4)) + "Dana posts kill 8\n"
    assert_play(sheet + "Chen raises to 12  # finding: wrong-bet-size")


def test_a_fault_in_doubt_hides_no_proved_one():
    sheet = stud("seven-card-stud", "9c", "9s", rules=None) + "Ana brings in 2; Ben calls 2\n"
    sheet += ups("Kc", "Ks") + "Ben bets 5  # undecided: out-of-turn\n"
    assert_play(sheet + "Ana raises to 37  # finding: wrong-bet-size")


@pytest.mark.parametrize(
    ("play", "mark"),
    [
        ("Chen calls 20", ""),  # As if it had been brought up to the minimum.
        ("Chen calls 10", ""),  # As if it had been taken for a call.
        ("Chen calls 12", "# finding: wrong-call-amount"),
        ("Chen raises to 40\nboard 2h", "# finding: premature-card"),
    ],
)
def test_a_small_raise_explains_only_what_it_could_have_caused(play, mark):
    sheet = flop(*DEEP) + "Ana bets 10\nBen raises to 15  # finding: raise-too-small\n"
    assert_play(f"{sheet}{play}  {mark}")


@pytest.mark.parametrize(
    ("rest", "won", "mark"),
    [
        ("", 24, ""),  # The pot is paid as if the call had been whole.
        ("", 16, "# finding: chips-not-conserved"),
        ("Ben calls 4; ", 28, "# finding: chips-not-conserved"),
        ("Ben calls 4; ", 20, "# finding: chips-not-conserved"),
    ],
)
def test_a_short_call_excuses_its_own_chips_until_it_is_made_good(rest, won, mark):
    sheet = flop(100, 100) + "Ana bets 10\nBen calls 6  # finding: wrong-call-amount\n" + rest
    assert_audit(sheet + check_down("Ana", "Ben") + f"{ACES}; {QUEENS}\nAna wins {won}  {mark}")


def test_one_players_slip_does_not_excuse_anothers():
    sheet = flop(500, 500, 20) + "Ana bets 10\nBen calls 6  # finding: wrong-call-amount\n"
    sheet += "Chen calls 10; board 2h; Ana checks; Ben checks\n"
    assert_play(sheet + "Chen bets 12  # finding: over-stack")


def test_a_short_call_may_be_forfeited():
    sheet = flop(*DEEP) + "Ana bets 10\nBen calls 4  # finding: wrong-call-amount\n"
    assert_audit(sheet + "Ben folds; Chen folds; Ana takes back 6; Ana wins 14", nets=[8, -6, -2])


def test_a_void_hand_still_has_its_blinds_checked():
    sheet = (
        seats(*DEEP, more="blinds: 2/4") + "Ana posts small blind 3  # finding: wrong-forced-bet\n"
    )
    sheet += "Ben posts big blind 4; deal Ana Ac Kd\ndeal Ben Ac Qd  # finding: duplicate-card"
    assert_audit(sheet, nets=[0, 0, 0])


def test_a_hand_that_is_paid_is_over():
    skipped = flop(*DEEP) + "Ana bets 10; Ben folds\n"
    assert_audit(skipped + "Ana wins 6  # finding: premature-payout")
    no_river = flop(50, 50) + "Ana bets 48; Ben calls; board 2h\n"
    assert_audit(no_river + "Ana wins 100  # finding: premature-payout")
    minted = violations(no_river + "Ana ends with 900; Ben ends with 0")
    assert {finding.code for finding in minted} == {"premature-payout", "chips-not-conserved"}


def test_a_skipped_player_is_owed_only_what_they_covered():
    sheet = (
        flop(*DEEP) + "Ana checks; Ben bets 50; Chen calls\nboard 2h  # finding: premature-card\n"
    )
    sheet += checks("Ana", "Ben", "Chen") + "board 9d\n" + checks("Ana", "Ben", "Chen")
    assert awards(sheet + shows("Ac Ad", "Qc Qd", "Jc Jd")) == {"Ana": 6, "Ben": 100}


def test_an_undecided_payout_makes_no_debt():
    report = audit(read(river() + f'unread "???"; {ACES}; {QUEENS}; Ben wins 20'))
    assert (report.verdict, report.debts()) == (Verdict.UNVERIFIABLE, [])


def test_a_bet_that_is_taken_back_before_the_folds_accuses_nobody_meanwhile():
    sheet = flop(*DEEP)
    for words in ("Ana bets 10", "Ana takes back 10", "Ben folds", "Chen folds", "Ana wins 6"):
        sheet += f"{words}\n"
        now = progress(read(sheet))
        assert now.findings == ()
        assert now.report.verdict is not Verdict.VIOLATION
    assert now.report.verdict is Verdict.CLEAN


def test_after_a_muck_in_turn_the_next_player_is_asked():
    assert progress(read(flop(*DEEP) + "Ana mucks")).to_act.name == "Ben"


@pytest.mark.parametrize(
    ("sheet", "book", "codes"),
    [
        (river() + f"{ACES}; {QUEENS}; Ana wins 20", None, []),
        (river() + f"{ACES}; {QUEENS}; rake 1; Ana wins 19", None, ["wrong-rake"]),
        (
            river().replace("betting: no-limit;", "") + "Ben mucks; Ana wins 20",
            None,
            ["raise-too-small"],
        ),
        (
            river() + "Ben mucks; Ana wins 20",
            house(blind_positions="as-recorded"),
            ["wrong-forced-bet"],
        ),
    ],
)
def test_clean_says_what_it_does_not_cover(sheet, book, codes):
    story = tell(read(sheet), book)
    assert story.report.verdict is Verdict.CLEAN
    assert [each["code"] for each in story.report.as_dict()["unchecked"]] == codes
    assert sum(words.startswith("Not checked") for words in story.ruling.paragraphs) == len(codes)


def test_a_hand_of_three_cards_is_dead():
    sheet = river() + f"{QUEENS}\nAna shows Ac Ad 4c  # finding: shown-cards-differ\n"
    assert_audit(sheet + "Ana wins 20  # finding: wrong-winner", nets=[-10, 10])


def test_a_card_from_outside_the_deck_makes_no_straight():
    sheet = all_in(10, 10, game="short-deck", board="6s 7d 8c Qd Kh")
    assert awards(sheet + "Ana shows 9h 5c  # finding: card-not-in-deck\nBen shows Js Jd") == {
        "Ben": 20
    }


@pytest.mark.parametrize(("book", "winner"), [("wsop-live", "Ben"), ("tda", "Ana")])
def test_a_joker_kills_a_hand_or_counts_for_nothing(book, winner):
    sheet = river(rules=book) + f"Ana shows Kc joker  # finding: card-not-in-deck\n{QUEENS}"
    assert awards(sheet) == {winner: 20}
    assert ("no misdeal" in violations(sheet)[0].remedy) == (book == "wsop-live")


def test_two_odd_chips_are_both_placed():
    sheet = all_in(5, 5, 5, 5, board="As Ks Qs Js 2d", more="chip: 1")
    sheet += shows("Tc 3d", "Td 3h", "Th 3c", "4c 5d") + "Ana wins 7; Ben wins 6; Chen wins 7"
    (finding,) = violations(sheet)
    assert "the odd chips go to Ana and Ben" in finding.message


@pytest.mark.parametrize(
    ("betting", "play", "mark"),
    [
        ("no-limit", "Chen posts straddle 4; Fay posts straddle 8", ""),
        (
            "no-limit",
            "Chen posts straddle 4; Dana posts straddle 8; Eli posts straddle 16",
            "illegal-straddle",
        ),
        ("pot-limit", "Chen posts straddle 5; Dana raises to 25", ""),
        ("pot-limit", "Chen posts straddle 5; Dana raises to 26", "over-pot-limit"),
        ("pot-limit", "Chen posts straddle 5; Dana posts straddle 10", ""),
        (
            "pot-limit",
            "Chen posts straddle 5; Dana posts straddle 10; Eli posts straddle 20",
            "illegal-straddle",
        ),
    ],
)
def test_re_straddles_and_the_third_blind_at_the_wsop(betting, play, mark):
    assert_play(
        blinds(*DEEP, *DEEP, 500, betting=betting) + play + f"  # finding: {mark}" * bool(mark)
    )


def test_a_skipped_player_who_never_plays_again_holds_up_nobody():
    sheet = flop(*DEEP) + "Ana bets 20; Ben calls\nboard 2h  # finding: premature-card\n"
    sheet += checks("Ana", "Ben") + "board 9d\n" + checks("Ana", "Ben")
    assert_audit(sheet + f"{ACES}; {QUEENS}; Ana wins 46", nets=[24, -22, -2])


@pytest.mark.parametrize(
    "play",
    [
        "Ben checks  # finding: out-of-turn\nAna bets 37  # finding: wrong-bet-size",
        "Ana bets 4\nChen folds  # finding: out-of-turn\nBen calls 3  # finding: wrong-call-amount",
    ],
)
def test_a_fault_of_order_that_moves_no_chips_explains_no_wrong_amount(play):
    assert_play(flop(*DEEP, **limit(4)) + play)


def test_a_blind_that_is_topped_up_is_one_fault():
    sheet = seats(*DEEP, more="blinds: 5/10") + "Ana posts small blind 5\n"
    assert_play(sheet + "Ben posts big blind 8  # finding: wrong-forced-bet\nBen posts big blind 2")


def test_a_stud_card_that_is_named_late_begins_no_street():
    sheet = stud("seven-card-stud", "9c", "3s", "Kd").replace("deal Ben up 3s; ", "")
    assert_audit(sheet + "Ben brings in 2; deal Ben up 3s; Chen folds; Ana folds; Ben wins 5")


def test_a_blind_that_is_recorded_late_is_not_reported_meanwhile():
    sheet = seats(*DEEP, more="blinds: 1/2") + "Ben posts big blind 2; Chen calls"
    assert progress(read(sheet)).findings == ()


def test_a_void_hands_stacks_cannot_grow():
    sheet = blinds(50, 50) + "misdeal  # finding: misdeal\nAna ends with 50\n"
    assert_audit(sheet + "Ben ends with 90  # finding: chips-not-conserved")


def test_a_story_shows_no_debt_that_the_report_does_not_prove():
    story = tell(logged({"Chen collected $13": "Chen collected $10"}))
    assert [payout.owed for payout in story.showdown.payouts] == [None] * 3
