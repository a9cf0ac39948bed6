"""When board cards come, how many, and on how many boards."""

import pytest

from tests.replay.harness import (
    ACES,
    BOARD,
    DEEP,
    QUEENS,
    assert_audit,
    assert_play,
    awards,
    blinds,
    checks,
    flop,
    limit,
    seats,
)


@pytest.mark.parametrize("cards", ["Kd 8s", "Kd 8s 3c 2h"])
def test_a_flop_of_the_wrong_size_is_one_fault(cards):
    sheet = flop(*DEEP, cards=f"{cards}  # finding: wrong-card-count")
    assert_play(sheet + checks("Ana", "Ben", "Chen") + "board 9d; Ana checks")


def test_a_card_dealt_early_is_one_fault_whether_or_not_the_betting_is_finished():
    sheet = flop(*DEEP) + "Ana bets 4; Ben calls\nboard 2h  # finding: premature-card\n"
    assert_play(sheet + "Chen calls 4; Ana bets 8; Ben folds; Chen calls 8")
    assert_play(sheet + "Ana bets 8; Ben folds; Chen calls 8")


def test_an_all_in_board_may_be_given_at_once():
    sheet = (
        blinds(9, 9)
        + "Ben all-in; Ana calls; board 2c 7d 9h 4s 3h; Ana shows Ac Ad; Ben shows Kc Kd\n"
    )
    assert_audit(sheet + "Ana wins 18", nets=[9, -9])


@pytest.mark.parametrize(
    ("rules", "runs", "mark"),
    [
        ("wsop-live", 3, ""),
        ("wsop-live", 4, "illegal-run"),
        ("pokerstars", 3, "illegal-run"),
        ("tda", 2, "illegal-run"),
    ],
)
def test_how_often_a_pot_may_be_run(rules, runs, mark):
    sheet = (
        flop(9, 9, rules=rules)
        + "Ana checks; Ben checks; board 2h; Ana all-in; Ben calls; Ana mucks"
    )
    sheet += "".join(f"\nboard {run}: {run + 3}d" for run in range(1, runs + 1))
    assert_play(sheet + (f"  # finding: {mark}" if mark else ""))


def test_a_second_run_needs_the_betting_to_be_over():
    assert_play(flop(*DEEP) + "board 2: 2c 2d 2h  # finding: illegal-run")


def test_each_board_of_a_double_board_takes_half():
    sheet = seats(5, 5, game="holdem, bomb-pot, double-board") + "everyone antes 5\n"
    sheet += "board Ah 7d 9h; board 2: Kh 7c 8s; board 4s; board 2: 2d; board 3h; board 2: Jd\n"
    assert awards(sheet + "Ana shows Ac Ad; Ben shows Kc Kd") == {"Ana": 5, "Ben": 5}


def test_only_a_side_pot_may_be_run_twice():
    sheet = blinds(30, 30, 10) + "Chen all-in; Ana all-in; Ben calls; run it twice for side pot 1\n"
    sheet += "board 2c 7d 9h 4s 3h; board 2: Kh 8c 8s 2d Jd\n"
    sheet += "Ana shows Ac Ad; Ben shows Kc Kd; Chen shows Qc Qd"
    assert awards(sheet) == {"Ana": 30 + 20, "Ben": 20}


MISCOUNT = "  # finding: wrong-card-count\n"


def test_a_flop_may_be_given_a_card_at_a_time():
    assert_play(flop(*DEEP, cards="Kd; board 8s; board 3c") + "Ana bets 2")


def test_a_flop_of_one_card_is_over_once_it_has_been_bet():
    sheet = flop(*DEEP, **limit(4), cards=f"Kd{MISCOUNT}") + checks("Ana", "Ben", "Chen")
    assert_play(sheet + "board 9d; Ana bets 8")


def test_two_players_with_chips_may_not_be_given_the_turn_with_the_flop():
    assert_play(flop(50, 50, cards=f"Kd 8s 3c 2h{MISCOUNT}") + "Ana bets 2")


def test_an_all_in_board_may_be_broken_anywhere():
    sheet = blinds(9, 9) + "Ben all-in; Ana calls; board Kd; board 8s 3c 2h; board 9d\n"
    assert_audit(sheet + f"{ACES}; {QUEENS}; Ana wins 18")


def test_an_all_in_board_may_not_run_to_six_cards():
    sheet = blinds(9, 9) + f"Ben all-in; Ana calls; board {BOARD} 4s"
    assert_play(sheet + MISCOUNT)


def test_in_courchevel_the_first_card_may_be_recorded_late():
    sheet = blinds(*DEEP, game="courchevel") + "Chen calls; board Kd; Ana calls; Ben checks\n"
    assert_play(sheet + "board 8s 3c; Ana bets 2")


BOMB_POT = seats(50, 50, game="omaha", rules="pokerstars", more="blinds: 1/2")
BOMB_POT += "everyone antes 5\nboard Kd 8s 3c  # {0}: premature-card\n"
BOMB_POT += "board 2: 2h 2d 9c  # {0}: illegal-run\n"


def test_a_record_cut_before_the_betting_may_be_of_a_double_board_bomb_pot():
    assert_play(BOMB_POT.format("undecided") + "cut short")
    assert_play(BOMB_POT.format("undecided").replace("rules:", "site:"))
    assert_play(BOMB_POT.format("finding"))


def test_a_cut_excuses_no_early_flop_after_blinds():
    assert_play(blinds(50, 50) + "board Kd 8s 3c  # finding: premature-card\ncut short")


def test_a_board_may_be_given_whole_on_each_street():
    sheet = flop(50, 50) + checks("Ana", "Ben") + "board Kd 8s 3c 2h; " + checks("Ana", "Ben")
    sheet += f"board {BOARD}; " + checks("Ana", "Ben")
    assert_audit(sheet + f"{ACES}; Ben shows 9c 9h; Ben wins 4", nets=[-2, 2])


@pytest.mark.parametrize(
    ("second", "mark"),
    [
        ("Kd 8s 3c Qh 4s", ""),
        ("Kd 8s 3c 2h Qh", ""),
        ("Kd 8s 3c Qh 9d", "# finding: duplicate-card"),
        ("Kd 7s 4c Qh 4s", "# finding: duplicate-card"),
    ],
)
def test_a_second_board_may_be_given_with_the_cards_that_it_shares(second, mark):
    sheet = flop(9, 9) + f"Ana all-in; Ben calls; board 2h 9d; board 2: {second}  {mark}\n"
    assert_audit(sheet + f"{ACES}; {QUEENS}; Ana wins 9; Ben wins 9")
