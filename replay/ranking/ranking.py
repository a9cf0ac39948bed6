"""What every way of ranking hands provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import Final, TypeAlias

from ledger.cards import RANKS, Card, Cards

Strength: TypeAlias = int  # Greater is better, in low games too.

NO_HAND: Final[Strength] = 0  # A low that does not qualify.
ACE: Final = 14
VALUES: Final = {rank: value for value, rank in enumerate(RANKS, 2)}


class Category(StrEnum):
    HIGH_CARD = "high-card"
    ONE_PAIR = "one-pair"
    FOUR_STRAIGHT = "four-straight"
    FOUR_FLUSH = "four-flush"
    TWO_PAIR = "two-pair"
    THREE_OF_A_KIND = "three-of-a-kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full-house"
    FOUR_OF_A_KIND = "four-of-a-kind"
    STRAIGHT_FLUSH = "straight-flush"


class Ranking(ABC):
    size = 5  # How many cards make a hand.
    low = False
    ace = ACE

    @abstractmethod
    def strength(self, cards: Sequence[Card]) -> Strength:
        """The strength of the best hand among these known cards."""

    @abstractmethod
    def describe(self, strength: Strength) -> str:
        """A strength as a dealer would announce it."""

    def value(self, card: Card, strength: Strength = NO_HAND) -> int:
        """A card's rank as it plays in a hand of that strength."""
        return self.ace if card[0] == "A" else VALUES[card[0]]

    def choices(
        self, hole: Sequence[Card], board: Sequence[Card], use: int | None
    ) -> Iterator[Cards]:
        """Every hand that a player may make, taking exactly `use` hole cards if that is set."""
        if use is None:
            return combinations((*hole, *board), self.size)
        shared = list(combinations(board, self.size - use))
        return (own + rest for own in combinations(hole, use) for rest in shared)

    def strength_using(
        self, hole: Sequence[Card], board: Sequence[Card], use: int | None
    ) -> Strength:
        if use is None:
            return self.strength((*hole, *board))
        return max(map(self.strength, self.choices(hole, board, use)))

    def showing(self, upcards: Sequence[Card]) -> tuple[int, ...]:
        """Orders stud boards, best last. Partial straights and flushes count for nothing."""
        counts, values = grouped([self.value(card) for card in upcards])
        return tuple(-part for part in (*counts, *values)) if self.low else (*counts, *values)


def grouped(values: Sequence[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """How often each rank comes, and those ranks: the largest and then the highest group first."""
    counts = [0] * (ACE + 1)
    for value in values:
        counts[value] += 1
    groups = [counts[value] << 4 | value for value in range(ACE + 1) if counts[value]]
    groups.sort()
    groups.reverse()
    return tuple([group >> 4 for group in groups]), tuple([group & 15 for group in groups])


def pack(tier: int, values: Sequence[int]) -> int:
    """A tier and up to five ranks as one number that compares as they do."""
    for place in range(5):
        tier = tier << 4 | (values[place] if place < len(values) else 0)
    return tier


def unpack(packed: int) -> tuple[int, list[int]]:
    values = [packed >> shift & 15 for shift in (16, 12, 8, 4, 0)]
    return packed >> 20, [value for value in values if value]
