"""The most that a pot-limit player may wager: a call, and then the pot."""

from decimal import Decimal

import pytest

from tests.replay.harness import (
    DEEP,
    assert_play,
    blinds,
    house,
    seats,
    stud,
    turn_after,
)

BLINDS = "Ana posts small blind 5; Ben posts big blind 10"


def most(posts, stacks=(*DEEP, 500), more="", **settings):
    sheet = seats(*stacks, betting="pot-limit", more=f"blinds: 5/10; {more}") + posts
    return turn_after(sheet, house(**{"pot_limit_blinds": "in-full", **settings})).most


@pytest.mark.parametrize(
    ("posts", "stacks"),
    [
        (BLINDS, (500, 500, 500, 500)),
        ("Ana posts small blind 2; Ben posts big blind 10", (2, 500, 500, 500)),
        ("Ana posts small blind 5; Ben posts big blind 3", (500, 3, 500, 500)),
        ("Ana posts big blind 10", (500, 500, 500, 500)),  # The small blind is dead.
    ],
)
def test_a_short_or_missing_blind_counts_in_full(posts, stacks):
    assert most(posts, stacks) == 10 + (5 + 10 + 10)
    assert most(posts, stacks, pot_limit_blinds="small-as-big") == 4 * 10


def test_blinds_that_the_antes_left_nothing_for_count_in_full():
    assert most("everyone antes 1", (1, 1, 500, 500), "ante: 1") == 10 + (4 + 5 + 10 + 10)


def test_the_small_blinds_own_call_makes_up_its_blind():
    assert most(BLINDS + "; Chen folds; Dana folds", pot_limit_blinds="small-as-big") == 30


def test_dead_money_is_part_of_the_pot():
    assert most(BLINDS + "; Dana posts dead 5") == 10 + (5 + 10 + 5 + 10)


@pytest.mark.parametrize(("counted", "antes"), [(True, 4), (False, 0)])
def test_whether_antes_count_before_the_flop(counted, antes):
    posts = "everyone antes 1; " + BLINDS
    assert most(posts, more="ante: 1", pot_limit_antes=counted) == 35 + antes


@pytest.mark.parametrize(("unit", "pot"), [("0.5", 25), ("5", 25), ("10", 30), ("7", 28)])
def test_a_house_may_round_the_pot_up(unit, pot):
    assert most(BLINDS, pot_limit_rounding=Decimal(unit)) == 10 + pot


def test_the_minimum_bet_is_allowed_in_a_smaller_pot():
    sheet = stud("suoha", "Ac", "Kd", betting="pot-limit", more="min-bet: 5")
    assert_play(sheet + "Ana bets 5")
    assert_play(sheet + "Ana bets 6  # finding: over-pot-limit")


def test_no_limit_has_no_such_maximum():
    assert turn_after(blinds(*DEEP)).most >= 500


def test_a_small_blind_counts_as_a_big_one_where_the_header_gives_neither():
    assert turn_after(seats(*DEEP, 500, betting="pot-limit") + BLINDS).most == 4 * 10


def test_with_antes_alone_the_pot_is_the_antes():
    assert turn_after(seats(*DEEP, betting="pot-limit") + "everyone antes 2").most == 6


def test_a_small_blind_that_was_posted_out_of_its_seat_is_not_counted_twice():
    posts = "Ben posts small blind 5; Chen posts big blind 10"
    assert most(posts, blind_positions="as-recorded") == 10 + (5 + 10 + 10)
