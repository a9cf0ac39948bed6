"""Whose turn it is, in records that stray from the usual order."""

import pytest

from replay import audit
from replay.table.round import Raising
from tests.replay.harness import (
    ACES,
    DEEP,
    QUEENS,
    assert_audit,
    assert_play,
    blinds,
    flop,
    house,
    limit,
    notes,
    pots,
    read,
    river,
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
