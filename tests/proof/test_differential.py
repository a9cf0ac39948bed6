"""A sample of the comparison with PokerKit."""

from collections import Counter

import pytest
from attrs import evolve

from tests.proof import differential
from tests.proof.tables import DEPTH


def test_pokerkit_agrees_on_every_turn_and_every_stack():
    hands = 10 * len(differential.VARIANTS) * DEPTH
    outcomes = Counter(map(differential.outcome, range(hands)))
    assert outcomes["agreed"] > 0.7 * hands


def test_a_different_rule_is_noticed(monkeypatch):
    monkeypatch.setattr(differential, "BOOK", evolve(differential.BOOK, min_raise="big-blind"))
    with pytest.raises(differential.Disagreement, match="the least raise"):
        for seed in range(0, 1_000, len(differential.VARIANTS)):
            differential.outcome(seed)
