"""Whose turn it is, in records that stray from the usual order."""

import pytest

from ledger.events import Folded, HandStarted, Seated
from ledger.hand import Hand
from replay import Verdict, audit
from replay.judging.auditor import open_hand
from replay.table.round import Raising
from tests.replay.harness import (
    ACES,
    DEEP,
    QUEENS,
    assert_audit,
    assert_play,
    awards,
    blinds,
    check_down,
    checks,
    flop,
    house,
    limit,
    notes,
    pots,
    read,
    river,
    seats,
    shows,
    stud,
    table_after,
    turn_after,
    violations,
)


def test_a_player_who_was_passed_over_may_play_on_in_the_next_street():
    sheet = blinds(*DEEP, 500) + "Dana calls 2  # finding: out-of-turn\nAna folds; Ben folds\n"
    sheet += "board Kd 8s 3c; Chen bets 4; Dana calls 4; board 2h; Chen bets 4; Dana folds\n"
    assert_audit(sheet + "Chen wins 13", nets=[-1, -2, 9, -6])


def test_a_player_who_was_passed_over_with_nothing_to_call_stays_in():
    sheet = flop(*DEEP) + "Ben checks  # finding: out-of-turn\nChen checks; board 2h"
    assert turn_after(sheet).seat == 1


def test_a_folded_player_who_bets_again_is_back_in_the_hand():
    sheet = blinds(*DEEP) + "Chen folds; Ana calls; Ben checks; board Kd 8s 3c; Ana bets 4\n"
    sheet += "Ben folds\nChen calls 4  # finding: out-of-turn\nboard 2h; Ana bets 4; Chen folds\n"
    assert_audit(sheet + "Ana wins 12", nets=[6, -2, -4])


def test_a_card_dealt_early_lets_the_round_be_finished():
    early = "board 2h  # finding: premature-card\n"
    checked = flop(*DEEP) + f"Ana checks; Ben checks\n{early}Chen checks\n"
    assert_play(checked + "Ana bets 2; Ben calls 2")
    bet = flop(*DEEP) + f"Ana bets 10\n{early}Ben calls 10; Chen calls 10"
    assert (turn_after(bet).seat, turn_after(bet).call) == (1, 0)
    assert_play(bet + "; Ana bets 2; Ben raises to 4")


def test_an_action_out_of_turn_is_not_judged_by_another_players_options():
    assert_play(flop(*DEEP) + "Ana bets 10\nChen checks  # finding: out-of-turn")
    assert_play(flop(*DEEP) + "Ana bets 10\nChen raises to 11  # finding: out-of-turn")


@pytest.mark.parametrize(
    ("rule", "more", "legal"),
    [("always", "", True), ("never", "fast-fold: yes", False)],
)
def test_the_book_has_the_last_word_on_early_folds(rule, more, legal):
    sheet = blinds(*DEEP, more=more) + "Ana folds"
    assert (not violations(sheet, house(early_folds=rule))) == legal


def test_a_tournament_fold_with_no_bet_to_face_is_noted():
    sheet = flop(*DEEP, rules="tda")
    assert notes(assert_play(sheet + "Ana folds")) == ["needless-fold"]
    assert notes(assert_play(sheet + "Ana bets 2; Ben folds")) == []
    assert notes(assert_play(flop(*DEEP) + "Ana folds")) == []


def test_the_cap_lifts_only_once_two_are_left():
    sheet = flop(*DEEP, 500, **limit(4), rules="roberts") + "Ana folds; Ben bets 4\n"
    war = "Chen raises to 8; Dana {}; Ben raises to 12; Chen raises to 16"
    assert turn_after(sheet + war.format("calls")).raising is Raising.CAPPED
    assert turn_after(sheet + war.format("folds")).raising is Raising.OPEN


def test_two_players_may_be_told_of_a_cap_that_their_book_lifts():
    sheet = flop(500, 500, **limit(4)) + "Ana bets 4; Ben raises to 8; Ana raises to 12\n"
    assert_play(sheet + "Ben raises to 16; betting capped  # finding: wrong-cap")
    assert_play(sheet + "Ben raises to 16; Ana raises to 20; betting capped")


def test_a_hand_that_stops_with_a_bet_unanswered_leaves_it_in_the_pot():
    assert pots(audit(read(flop(50, 50) + "Ana bets 10"))) == [(14, ("Ana", "Ben"))]


def test_a_hand_that_stops_on_the_river_before_a_call_is_cut_short():
    sheet = river().replace("board 9d; Ana checks; Ben checks\n", "board 9d; Ana bets 5")
    assert_audit(sheet + "  # undecided: hand-cut-short", nets=[None, None])


def test_an_all_in_hand_with_no_board_is_cut_short_unless_one_concedes():
    sheet = blinds(9, 9) + "Ben all-in; Ana calls"
    assert_audit(sheet + f"; {ACES}; {QUEENS}  # undecided: hand-cut-short")
    assert_audit(sheet + "; Ben mucks; Ana wins 18", nets=[9, -9])


@pytest.mark.parametrize(
    ("play", "substantial"),
    [
        ("Chen calls", False),
        ("Chen calls; Dana folds", True),
        ("Chen folds; Dana folds", False),
        ("Chen folds; Dana folds; Eli folds", True),
    ],
)
def test_substantial_action_is_two_with_chips_or_any_three(play, substantial):
    assert table_after(blinds(*DEEP, 500, 500) + play).substantial_action == substantial


def test_dead_money_alone_does_not_deal_in_a_player_who_sits_out():
    sheet = blinds(*DEEP, 500).replace("Chen 500", "Chen 500 sitting out") + "Chen posts dead 1"
    assert turn_after(sheet).seat == 4
    assert turn_after(sheet + "; Chen posts 2").seat == 3


def test_a_silent_seat_is_in_the_hand_unless_all_the_others_were_dealt_cards():
    sheet = blinds(*DEEP, 500) + "deal Ana ?? ??; deal Ben ?? ??"
    assert turn_after(sheet).seat == 3
    assert_play(sheet + "\nDana folds  # finding: out-of-turn")


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ("Ben checks", "Ben checked, but it was Ana's turn"),
        ("Ana folds; Ana bets 2", "Ana bet, but had already folded"),
        ("Ana all-in; Ana raises to 600", "Ana raised, but was already all-in"),
        (checks("Ana", "Ben", "Chen") + "Ana bets 2", "Ana bet, but the betting was over"),
    ],
)
def test_an_action_out_of_turn_is_told_why(play, message):
    (finding,) = violations(flop(*DEEP) + play)
    assert finding.message == message
    assert finding.rule.endswith("rule 136")


@pytest.mark.parametrize(
    "sheet",
    [flop(*DEEP, rules="tda") + "Ben folds", stud("razz", "Kc", "2d", rules="tda") + "Ana folds"],
)
def test_a_fold_that_is_a_fault_is_not_also_noted_as_needless(sheet):
    assert notes(audit(read(sheet))) == []


def test_a_folded_player_is_not_faulted_for_the_order_of_the_draw():
    sheet = blinds(*DEEP, game="five-card-draw") + "Chen calls; Ana folds; Ben checks\n"
    assert_play(sheet + "Ben discards 1; Ana discards 1")


def test_a_hand_may_end_with_a_player_who_was_passed_over():
    sheet = flop(*DEEP) + "Ana bets 4\nChen folds  # finding: out-of-turn\n"
    assert_audit(sheet + "Ana takes back 4; Ana wins 6", nets=[4, -2, -2])


def test_a_player_who_was_passed_over_and_then_only_checks_wins_what_they_covered():
    sheet = flop(*DEEP) + "Ana bets 2\nChen calls 2  # finding: out-of-turn\nboard 2h\n"
    sheet += checks("Ana", "Ben", "Chen") + "board 9d\n" + checks("Ana", "Ben", "Chen")
    assert awards(sheet + shows("Qc Qd", "Ac Ad", "Jc Jd")) == {"Ben": 6, "Ana": 4}


def test_a_folded_player_who_comes_back_is_someone_to_bet_against():
    sheet = flop(*DEEP) + "Ana bets 4; Ben folds; Chen calls\nBen calls 4  # finding: out-of-turn\n"
    sheet += "board 2h; Ana folds; Ben bets 4"
    assert (turn_after(sheet).seat, turn_after(sheet).raising) == (3, Raising.OPEN)
    sheet = flop(*DEEP) + "Ana folds; Ben bets 4\nAna calls 4  # finding: out-of-turn\nChen folds\n"
    assert_play(sheet + "board 2h; Ana bets 4; Ben calls 4")


def test_a_folded_player_who_raises_must_be_answered():
    sheet = flop(*DEEP) + "Ana folds; Ben bets 4\nAna raises to 12; Chen folds"
    assert (turn_after(sheet).seat, turn_after(sheet).raising) == (2, Raising.OPEN)


def test_a_check_by_a_folded_player_changes_nothing():
    sheet = flop(*DEEP) + "Ana folds\nAna checks  # finding: out-of-turn\nBen bets 2"
    assert (turn_after(sheet).seat, turn_after(sheet).raising) == (3, Raising.OPEN)
    sheet = flop(*DEEP) + "Ana folds; Ana folds; Ben bets 2"
    assert turn_after(sheet).raising is Raising.OPEN


def test_a_fold_leaves_no_bettor_behind_however_few_chips_it_had():
    sheet = flop(3, 500, 10) + "Ana folds; Ben checks; Chen all-in"
    assert turn_after(sheet).raising is Raising.NOBODY_TO_CALL


RIVER_DEALT = river().removesuffix(checks("Ana", "Ben"))


def test_a_tabled_hand_may_still_be_folded_while_there_is_betting():
    sheet = RIVER_DEALT + f"Ana bets 5; {QUEENS}; Ben folds; Ana takes back 5; Ana wins 20"
    assert pots(assert_audit(sheet, nets=[10, -10])) == [(20, ("Ana",))]


def test_a_hand_shown_and_folded_before_the_river_has_no_claim():
    sheet = flop(*DEEP) + checks("Ana", "Ben", "Chen") + f"{ACES}; Ana folds\n"
    sheet += check_down("Ben", "Chen") + f"{QUEENS}; Chen mucks"
    assert awards(sheet) == {"Ben": 6}


def test_a_hand_folded_unshown_at_the_showdown_has_no_claim():
    sheet = river() + f"deal Ana Ac Ad; {QUEENS}; Ana folds"
    assert awards(sheet) == {"Ben": 20}


@pytest.mark.parametrize("ending", [f"Ana checks; {ACES}", f"Ana bets 5; {ACES}; {QUEENS}"])
def test_only_a_showdown_implies_checks_and_only_a_whole_round_of_them(ending):
    assert_audit(RIVER_DEALT + f"{ending}  # undecided: hand-cut-short")


def test_one_hand_shown_is_enough_to_imply_the_last_round_of_checks():
    assert_audit(RIVER_DEALT + f"{ACES}; Ben mucks; Ana wins 20", nets=[10, -10])


def test_showing_on_the_flop_implies_no_checks():
    report = audit(read(flop(50, 50) + ACES))
    assert report.findings[0].message == "the record stops with Ana still to act"


def test_a_river_dealt_early_may_go_straight_to_the_showdown():
    sheet = flop(50, 50) + checks("Ana", "Ben") + "board 2h; Ana checks\n"
    sheet += f"board 9d  # finding: premature-card\n{ACES}; {QUEENS}; Ana wins 4"
    assert_audit(sheet, nets=[2, -2])


@pytest.mark.parametrize(
    ("unanswered", "turn"),
    [
        ("Ana checks; Ben checks; Chen bets 4", "Ana checks; Ben bets 2"),
        ("Ana checks; Ben checks; Chen bets 4", "Ana bets 2; Ben calls 2"),
        ("Ana bets 4", "Ana folds; Ben checks"),
    ],
)
def test_after_an_early_card_play_may_go_on_as_if_the_round_were_over(unanswered, turn):
    assert_play(flop(*DEEP) + f"{unanswered}\nboard 2h  # finding: premature-card\n{turn}")


def test_a_round_that_nobody_had_begun_is_not_finished_after_the_next_card():
    sheet = flop(*DEEP, **limit(4)) + "board 2h  # finding: premature-card\n"
    assert_play(sheet + "Ana checks; Ben bets 8; Chen calls 8; Ana calls 8")


def test_nobody_acts_once_the_others_have_all_folded():
    sheet = blinds(*DEEP) + "Chen folds; Ana folds"
    assert turn_after(sheet) is None
    assert_play(sheet + "\nBen raises to 6  # finding: out-of-turn")


def test_a_player_who_sits_out_owes_no_blind_and_no_ante():
    sheet = seats(*DEEP, 500, more="blinds: 1/2; ante: 1").replace("Ana 500", "Ana 500 sitting out")
    assert_play(
        sheet + "everyone antes 1; Ben posts small blind 1; Chen posts big blind 2; Dana folds"
    )


def test_dead_money_from_a_player_who_is_not_sitting_out_leaves_them_to_act():
    sheet = blinds(*DEEP, 500) + "Chen posts dead 1; deal Ana ?? ??; deal Ben ?? ??\n"
    assert_play(sheet + "deal Dana ?? ??\nDana folds  # finding: out-of-turn")


def test_two_players_dealt_cards_at_a_table_of_three_are_heads_up():
    sheet = seats(*DEEP, more="blinds: 1/2") + "Chen posts small blind 1; Ana posts big blind 2\n"
    assert_audit(sheet + "deal Ana ?? ??; deal Chen ?? ??; Chen folds; Ana wins 2", nets=[1, 0, -1])


@pytest.mark.parametrize(
    "players", [[(1, "Ana"), (1, "Ben")], [(1, "Ana"), (2, "Ana")], [(-1, "Ana"), (2, "Ben")]]
)
def test_each_player_needs_a_seat_and_a_name_of_their_own(players):
    hand = Hand((HandStarted(game="holdem"), *(Seated(seat, name) for seat, name in players)))
    assert audit(hand).verdict is Verdict.UNREADABLE


def test_seats_may_be_numbered_from_nought():
    hand = Hand((HandStarted(game="holdem"), Seated(0, "Ana"), Seated(1, "Ben"), Folded(0)))
    assert audit(hand).verdict is Verdict.CLEAN


@pytest.mark.parametrize(
    ("sheet", "seat", "least"),
    [
        (seats(*DEEP) + "Ana posts small blind 5; Ben posts big blind 10", 3, 20),
        (stud("razz", "2d", "Kc", "9d"), 2, 5),
    ],
)
def test_asking_whose_turn_it_is_during_the_deal_does_not_settle_it(sheet, seat, least):
    replayer = open_hand(read(sheet))
    turns = [replayer.table.turn for _ in replayer.steps()]
    assert (turns[-1].seat, turns[-1].least) == (seat, least)


def test_three_players_may_not_be_capped_a_raise_early():
    sheet = blinds(*DEEP, **limit(4), game="five-card-draw", rules="roberts")
    sheet += "Chen raises to 8; Ana raises to 12; Ben raises to 16\n"
    assert_play(sheet + "betting capped  # finding: wrong-cap")


def test_a_player_with_one_chip_left_must_still_wait_their_turn():
    assert_play(flop(500, 3, 500) + "Ben checks  # finding: out-of-turn")


def test_a_second_early_card_ends_the_round_that_the_first_overtook():
    sheet = flop(*DEEP) + "Ana bets 4; board 2h; board 9d"
    assert (turn_after(sheet).seat, turn_after(sheet).call) == (1, 0)


SITTING_OUT = blinds(9, 9, 9, 9).replace("Chen 9", "Chen 9 sitting out")
WALK = "Dana folds; Ana folds; Ben wins 2"
COUNTED = "Ana ends with 8; Ben ends with 10; Chen ends with 9; Dana ends with 9"


@pytest.mark.parametrize("play", [f"Chen buys in for 9; {WALK}", f"{WALK}; {COUNTED}"])
def test_a_line_that_only_names_a_player_does_not_deal_them_in(play):
    assert_audit(SITTING_OUT + play, nets=[-1, 1, 0, 0])
    dealt = blinds(9, 9, 9, 9) + "deal Ana ?? ??; deal Ben ?? ??; deal Dana ?? ??\n"
    assert_audit(dealt + play, nets=[-1, 1, 0, 0])


def test_a_player_who_sat_out_cannot_win():
    sheet = SITTING_OUT + "Dana folds; Ana folds; Chen wins 2  # finding: wrong-winner"
    assert assert_audit(sheet).findings[0].message == "Chen was paid 2, but was not dealt in"


def test_a_stud_table_where_everyone_sits_out_is_only_cut_short():
    sheet = "game: razz; seat 1: Ana 9 sitting out; seat 2: Ben 9 sitting out"
    assert audit(read(sheet)).verdict is Verdict.UNVERIFIABLE


@pytest.mark.parametrize(("stack", "more"), [(12, ""), (500, "maximum: 12")])
def test_a_raise_is_not_needless_against_one_who_went_past_their_chips_and_plays_on(stack, more):
    sheet = flop(stack, 500, more=more) + "Ana bets 11; Ben raises to 30; Ana raises to 60"
    assert "needless-raise" not in [finding.code for finding in audit(read(sheet)).findings]


def test_a_hand_that_is_mucked_in_turn_is_folded():
    sheet = flop(*DEEP) + "Ana bets 10; Ben mucks; Chen calls; board 2h; Ana bets 10; Chen mucks\n"
    assert_audit(sheet + "Ana takes back 10; Ana wins 26", nets=[14, -2, -12])
    sheet = flop(*DEEP) + "Ana mucks; Ben bets 4; Chen folds; Ben wins 6"
    assert_audit(sheet, nets=[-2, 4, -2])


def test_a_call_of_more_than_the_stack_that_is_settled_as_all_in_is_one_fault():
    sheet = flop(50, 12) + "Ana bets 30\nBen calls 30  # finding: over-stack\nboard 2h 9d\n"
    assert_audit(sheet + f"{ACES}; Ben shows Kc Kh; Ana takes back 20; Ben wins 24")


def test_a_muck_after_a_hand_is_shown_is_no_fold_though_the_call_is_missing():
    sheet = flop(100, 100) + "Ana checks; Ben checks; board 2h; Ana checks; Ben checks; board 9d\n"
    report = audit(read(sheet + f"Ana bets 10; {ACES}; Ben mucks; Ana wins 14"))
    assert [finding.code for finding in report.findings] == ["premature-payout"]
