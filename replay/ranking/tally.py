"""Ranks hands by adding up their cards.

A card weighs one in its rank's three-bit counter and one in its suit's four-bit counter, so a
hand's total says how many it holds of each. Strengths are worked out the first time a total is
met and then remembered, which serves any deck with no table to build.
"""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import combinations
from typing import Final

from ledger.cards import FULL_DECK, RANKS, SUITS, Card
from replay.ranking.ranking import ACE, NO_HAND, Category, Ranking, Strength

_SUITS_AT: Final = 3 * len(RANKS)
_RANK_COUNTERS: Final = (1 << _SUITS_AT) - 1
_SUIT_FLAGS: Final = 0x8888 << _SUITS_AT

WEIGHTS: Final = {
    card: 1 << 3 * RANKS.index(card[0]) | 1 << _SUITS_AT + 4 * SUITS.index(card[1])
    for card in FULL_DECK
}

SHAPES: Final = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2, 1): Category.ONE_PAIR,
    (1, 1): Category.HIGH_CARD,
}


def shape_of(counts: Sequence[int]) -> Category:
    """The category that pairs and sets alone make, given the sizes of the groups."""
    # Five of a kind takes a fouled deck, and must still be ranked.
    return SHAPES[min(counts[0], 4), min(counts[1], 5 - counts[0]) if len(counts) > 1 else 1]


class _Memo:
    """The best hand that each tally of ranks holds."""

    def __init__(self, ranking: "TalliedRanking", suited: bool) -> None:
        self.ranking, self.suited = ranking, suited
        self._known: dict[int, Strength] = {}

    def best(self, tally: int) -> Strength:
        strength = self._known.get(tally)
        if strength is None:
            strength = self._known[tally] = self._work_out(tally)
        return strength

    def _work_out(self, tally: int) -> Strength:
        ranking = self.ranking
        held = [rank + 2 for rank in range(13) for _ in range(tally >> 3 * rank & 7)]
        if len(held) <= ranking.size:
            return ranking.score([ranking.ace if v == ACE else v for v in held], self.suited)
        strength = NO_HAND
        for rank in range(13):
            if tally >> 3 * rank & 7:
                strength = max(strength, self.best(tally - (1 << 3 * rank)))
        return strength


class TalliedRanking(Ranking):
    """A ranking in which suits matter only for a flush, and a flush never hurts."""

    highest = ACE  # No hand may hold a card above this.

    def __init__(self) -> None:
        self._mixed = _Memo(self, suited=False)
        self._suited = _Memo(self, suited=True)
        # Lifts a suit's counter to 8, its top bit, once it holds a whole hand.
        self._flush_bias = 0x1111 * (8 - self.size) << _SUITS_AT

    @abstractmethod
    def score(self, values: list[int], suited: bool) -> Strength:
        """The strength of exactly one hand's ranks."""

    def strength(self, cards: Sequence[Card]) -> Strength:
        return self.weigh([WEIGHTS[card] for card in cards])

    def weigh(self, weights: Sequence[int]) -> Strength:
        """`strength`, for cards given by their `WEIGHTS`."""
        total = sum(weights)
        strength = self._mixed.best(total & _RANK_COUNTERS)
        if flush := (total + self._flush_bias) & _SUIT_FLAGS:
            suited = sum([weight for weight in weights if weight & flush >> 3])
            return max(strength, self._suited.best(suited & _RANK_COUNTERS))
        return strength

    def of_tallies(self, tallies: list[int], suited: bool) -> list[Strength]:
        """`strength`, for hands given by their ranks' counters alone."""
        memo = self._suited if suited else self._mixed
        return [memo.best(tally) for tally in tallies]

    def strength_using(
        self, hole: Sequence[Card], board: Sequence[Card], use: int | None
    ) -> Strength:
        if use is None:
            return self.strength((*hole, *board))
        # These are whole hands, so their totals say everything.
        shared = self._totals(board, self.size - use)
        best = NO_HAND
        for own in self._totals(hole, use):
            for rest in shared:
                total = own + rest
                memo = self._suited if (total + self._flush_bias) & _SUIT_FLAGS else self._mixed
                best = max(best, memo.best(total & _RANK_COUNTERS))
        return best

    def _totals(self, cards: Sequence[Card], taken: int) -> list[int]:
        """The weight of each way to take so many of these cards, of those that can play."""
        weights = [WEIGHTS[card] for card in cards if self.value(card) <= self.highest]
        return list(map(sum, combinations(weights, taken)))
