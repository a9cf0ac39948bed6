"""The least that a player may buy in for."""

import pytest

from replay import audit
from tests.replay.harness import (
    assert_play,
    read,
    seats,
)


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
