"""梭哈: its table, its maximum, and its further limits."""

import pytest

from tests.replay.harness import (
    assert_audit,
    assert_play,
    suoha,
    turn_after,
    ups,
)


def test_show_hand_bets_the_table_maximum_and_ends_the_betting():
    sheet = suoha("Ac", "Ad") + "Ana 梭哈; Ben calls\n"
    sheet += ups("8c", "8d") + ups("9h", "9s") + ups("Jc", "Jd") + "Ana shows Kd; Ben shows Ks\n"
    assert_audit(sheet + "Ana wins 1000", nets=[500, -500])


def test_going_past_the_maximum_is_one_fault():
    assert_play(suoha("Ac", "Ad") + "Ana bets 500  # finding: over-maximum\nBen calls 500")


@pytest.mark.parametrize(
    ("option", "most"),
    [("limits-by-round", 10), ("show-hand-last-round", 498), ("shortest-stack-maximum", 199)],
)
def test_further_limits_in_suoha(option, most):
    sheet = suoha("Ac", "Ad", "8c", game=f"suoha, {option}").replace("Chen 1000", "Chen 200")
    assert_play(sheet + f"Ana bets {most}")
    assert_play(sheet + f"Ana bets {most + 1}  # finding: over-maximum")


def test_suoha_seats_four_and_has_no_sevens():
    assert_play(
        suoha("Ac", "Ad", "8c", "9c", "Tc").replace("\n", "  # finding: too-many-players\n", 1)
    )
    assert_play(suoha("Ac", "7d").rstrip() + "  # finding: card-not-in-deck")


def checked_to_round(number, game):
    sheet = suoha("Ac", "Kd", game=game)
    for cards in ("Qc 8d", "9h 9s", "8c Jd")[: number - 1]:
        sheet += "Ana checks; Ben checks\n" + ups(*cards.split())
    return sheet


@pytest.mark.parametrize(("number", "most"), [(2, 125), (3, 250), (4, 499)])
def test_limits_by_round_are_a_quarter_a_half_and_all_of_the_maximum(number, most):
    assert turn_after(checked_to_round(number, "suoha, limits-by-round")).all_in == most


def test_the_maximum_is_out_of_reach_until_the_last_round():
    game = "suoha, show-hand-last-round"
    assert turn_after(checked_to_round(4, game)).all_in == 500 - 1
    sheet = suoha("Ac", "Kd", game=game) + "Ana bets 100; Ben calls\n" + ups("Qc", "8d")
    assert turn_after(sheet).all_in == 500 - 1 - 100 - 1


def test_the_shortest_stack_limits_a_table_that_has_no_maximum():
    sheet = suoha("Ac", "Kd", game="suoha, shortest-stack-maximum", more="")
    assert_play(sheet.replace("Ben 1000", "Ben 50") + "Ana bets 50  # finding: over-maximum")


def test_more_than_a_stack_below_the_maximum_is_over_the_stack():
    assert_play(suoha("Ac", "Kd", stack=100) + "Ana bets 100  # finding: over-stack")


def test_after_a_bet_past_the_maximum_the_others_may_call_it_in_full():
    sheet = suoha("Ac", "Kd") + "Ana bets 600  # finding: over-maximum\n"
    assert turn_after(sheet).call == 499
    assert_play(sheet + "Ben calls 600")


def test_a_wager_by_a_player_at_the_maximum_is_over_the_maximum():
    sheet = suoha("Ac", "Kd") + "Ana 梭哈; Ben calls\n" + ups("Qc", "8d")
    assert_play(sheet + "Ana bets 10  # finding: over-maximum")
    assert_play(sheet.replace(" 1000", " 500") + "Ana bets 10  # finding: out-of-turn")


def test_a_raise_past_the_maximum_counts_the_chips_already_in():
    sheet = suoha("Ac", "Kd", stack=520) + "Ana bets 100; Ben raises to 200\n"
    assert_play(sheet + "Ana raises to 510  # finding: over-maximum")


def test_show_hand_needs_no_stack_where_there_is_a_maximum():
    assert turn_after(suoha("Ac", "Kd").replace("Ana 1000", "Ana") + "Ana 梭哈").call == 499


def test_limits_by_round_need_a_maximum():
    assert_play(
        suoha("Ac", "Kd", game="suoha, limits-by-round", more="") + "Ana all-in; Ben calls 999"
    )


def test_show_hand_is_kept_for_the_last_round_only_where_there_is_a_maximum():
    assert_play(suoha("Ac", "Kd", game="suoha, show-hand-last-round", more="") + "Ana bets 999")
