"""Running counts of the cards that were dealt from one kind of deck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from statistics import median
from typing import Final, TypeAlias

from attrs import define, field

from ledger.cards import RANKS, Card, Cards

Holding: TypeAlias = tuple[str, Cards]  # A player's name, and their first cards.

HEIGHTS: Final = {rank: height for height, rank in enumerate(RANKS, 2)}


def height(card: Card) -> int:
    return HEIGHTS[card[0]]


@cache
def high_cards(deck: Cards) -> frozenset[Card]:
    """The upper half of its ranks."""
    middle = median(map(height, deck))
    return frozenset(card for card in deck if height(card) > middle)


@define
class Luck:
    """What one player was dealt. A couple is any two cards of one holding."""

    holdings: int = 0
    cards: int = 0
    spread: int = 0
    height: int = 0
    couples: int = 0
    pairs: int = 0
    suited: int = 0

    def absorb(self, other: "Luck") -> None:
        self.holdings += other.holdings
        self.cards += other.cards
        self.spread += other.spread
        self.height += other.height
        self.couples += other.couples
        self.pairs += other.pairs
        self.suited += other.suited


@define
class Counts:
    """`spread` sums n * (deck - n) over draws of n cards. Variances are multiples of it."""

    deck: Cards
    hands: int = 0
    spread: int = 0
    cards: Counter[Card] = field(factory=Counter)
    players: dict[str, Luck] = field(factory=lambda: defaultdict(Luck))

    def add(self, holdings: Sequence[Holding]) -> None:
        """The holdings of one hand, which came from one deck without replacement."""
        drawn = [card for _, cards in holdings for card in cards]
        self.hands += 1
        self.spread += len(drawn) * (len(self.deck) - len(drawn))
        self.cards.update(drawn)
        for name, cards in holdings:
            luck = self.players[name]
            luck.holdings += 1
            luck.cards += len(cards)
            luck.spread += len(cards) * (len(self.deck) - len(cards))
            luck.height += sum(map(height, cards))
            for one, other in combinations(cards, 2):
                luck.couples += 1
                luck.pairs += one[0] == other[0]
                luck.suited += one[1] == other[1]

    def absorb(self, other: "Counts") -> None:
        self.hands += other.hands
        self.spread += other.spread
        self.cards.update(other.cards)
        for name, luck in other.players.items():
            self.players[name].absorb(luck)

    def everyone(self) -> Luck:
        total = Luck()
        for luck in self.players.values():
            total.absorb(luck)
        return total
