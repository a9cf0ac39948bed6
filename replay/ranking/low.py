"""Low hands: ace-to-five, deuce-to-seven and badugi."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from ledger.cards import Card, Cards
from replay.ranking.high import STANDARD, High
from replay.ranking.ranking import ACE, NO_HAND, Category, Ranking, Strength, grouped, pack, unpack
from replay.ranking.tally import TalliedRanking, shape_of
from replay.ranking.words import announce, spell

_CEILING: Final = 1 << 24  # Above any packed hand: a low's strength is its distance below this.
_NO_WHEEL: Final = High(STANDARD, low_ace=None)


def _describe_low(strength: Strength) -> str:
    if strength == NO_HAND:
        return "no low"
    tier, values = unpack(_CEILING - strength)
    return announce(STANDARD[tier], values) if tier else f"{spell(values)} low"


class AceToFive(TalliedRanking):
    """The ace is low, and straights and flushes do not count against a hand."""

    low = True
    ace = 1

    def __init__(self, qualifier: int | None = None) -> None:
        self.qualifier, self.highest = qualifier, qualifier or ACE
        super().__init__()

    def score(self, values: list[int], suited: bool) -> Strength:
        counts, ranks = grouped(values)
        category = shape_of(counts)
        if self.qualifier and (category is not Category.HIGH_CARD or ranks[0] > self.qualifier):
            return NO_HAND
        return _CEILING - pack(STANDARD.index(category), ranks)

    def describe(self, strength: Strength) -> str:
        return _describe_low(strength)


class DeuceToSeven(Ranking):
    """The worst high hand wins. The ace is always high, so A-5-4-3-2 is no straight."""

    low = True

    def strength(self, cards: Sequence[Card]) -> Strength:
        return _CEILING - min(map(_NO_WHEEL.strength, combinations(cards, self.size)))

    def describe(self, strength: Strength) -> str:
        return _describe_low(strength)


class Badugi(Ranking):
    """Only cards that all differ in rank and suit play. More cards win, and then lower ones."""

    low = True
    size = 4

    def __init__(self, ace: int) -> None:
        self.ace = ace

    def strength(self, cards: Sequence[Card]) -> Strength:
        hands = self.choices(cards, (), None)
        ranks = [sorted(map(self.value, hand), reverse=True) for hand in hands]
        return _CEILING - pack(self.size - len(ranks[0]), min(ranks))

    def choices(
        self, hole: Sequence[Card], board: Sequence[Card], use: int | None
    ) -> Iterator[Cards]:
        for size in range(self.size, 0, -1):
            hands = [
                hand
                for hand in combinations(hole, size)
                if len({mark for card in hand for mark in card}) == 2 * size
            ]
            if hands:
                return iter(hands)
        return iter(())

    def describe(self, strength: Strength) -> str:
        missing, values = unpack(_CEILING - strength)
        kind = ("badugi", "three-card hand", "two-card hand", "one-card hand")[missing]
        return f"a {kind}, {spell(values)}"


ACE_TO_FIVE = AceToFive()
EIGHT_OR_BETTER = AceToFive(qualifier=8)
DEUCE_TO_SEVEN = DeuceToSeven()
BADUGI = Badugi(ace=1)
BADUGI_ACE_HIGH = Badugi(ace=ACE)
