"""Who acts first and last, and acting out of turn."""

import pytest

from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    assert_audit,
    assert_play,
    blinds,
    checks,
    flop,
    seats,
    turn_after,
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


def test_a_blind_that_its_owner_cannot_post_still_sets_the_order():
    short_deck = seats(*DEEP, 1, game="short-deck", more="ante: 1; button-blind: 1")
    assert turn_after(short_deck + "everyone antes 1").seat == 1
    holdem = seats(500, 1, 500, 500, more="blinds: 1/2; ante: 1")
    chen = turn_after(holdem + "everyone antes 1; Ana posts small blind 1")
    assert (chen.seat, chen.call) == (3, 2)


def test_a_bomb_pot_has_no_betting_before_the_flop():
    sheet = seats(*DEEP, game="omaha, bomb-pot", betting="pot-limit", more="blinds: 1/2; ante: 5")
    assert_play(sheet + "everyone antes 5; board Kd 8s 3c; Ana bets 15")
