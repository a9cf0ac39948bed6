"""Counts every hand that a deck can deal, through the evaluator that settles pots."""

from collections import Counter
from itertools import combinations
from math import comb
from typing import Final

from ledger.cards import Cards
from ledger.errors import FloorcallError
from replay.ranking.high import High, Soko
from replay.ranking.ranking import Category, Ranking
from replay.ranking.tally import WEIGHTS

MOST_CARDS: Final = 7


def count_hands(deck: Cards, ranking: Ranking, cards: int) -> dict[Category, int]:
    """How many sets of this many cards make each category at best, the best category first."""
    if not isinstance(ranking, High):
        raise FloorcallError("frequencies are counted for high hands, and this game is played low")
    most = ranking.size if isinstance(ranking, Soko) else min(MOST_CARDS, 2 * ranking.size - 1)
    if not ranking.size <= cards <= most:
        raise FloorcallError(f"this game's hands are made from {ranking.size} to {most} cards")
    if isinstance(ranking, Soko):
        strengths = Counter(map(ranking.strength, combinations(deck, cards)))
    else:
        weights = [WEIGHTS[card] for card in deck]
        strengths = Counter(map(ranking.weigh, combinations(weights, cards)))
    counts = dict.fromkeys(reversed(ranking.order), 0)
    for strength, hands in strengths.items():
        counts[ranking.category(strength)] += hands
    assert sum(counts.values()) == comb(len(deck), cards)
    return counts
