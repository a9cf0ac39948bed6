"""High hands, for any deck and any order of the categories."""

from collections.abc import Sequence
from itertools import combinations

from ledger.cards import Card
from replay.ranking.ranking import ACE, NO_HAND, VALUES, Category, Strength, grouped, pack, unpack
from replay.ranking.tally import TalliedRanking, shape_of
from replay.ranking.words import announce

_RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)


class High(TalliedRanking):
    """`order` runs from worst to best. In a straight the ace may also stand for `low_ace`."""

    def __init__(self, order: Sequence[Category], low_ace: int | None, size: int = 5) -> None:
        self.order, self.low_ace, self.size = tuple(order), low_ace, size
        super().__init__()

    def score(self, values: list[int], suited: bool) -> Strength:
        counts, ranks = grouped(values)
        category = shape_of(counts)
        if category is Category.HIGH_CARD:
            if top := self._top_of_run(ranks):
                return self._pack(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, [top])
            category = Category.FLUSH if suited else category
        return self._pack(category, ranks)

    def category(self, strength: Strength) -> Category:
        return self.order[strength >> 20]

    def describe(self, strength: Strength) -> str:
        return announce(self.category(strength), unpack(strength)[1])

    def value(self, card: Card, strength: Strength = NO_HAND) -> int:
        if card[0] == "A" and self.category(strength) in _RUNS and unpack(strength)[1] != [ACE]:
            return self.low_ace or ACE
        return VALUES[card[0]]

    def _pack(self, category: Category, values: Sequence[int]) -> Strength:
        return pack(self.order.index(category), values)

    def _top_of_run(self, ranks: Sequence[int]) -> int | None:
        """The top of the straight that these ranks make, which are given highest first."""
        readings = [ranks]
        if ranks[0] == ACE and self.low_ace:
            readings.append((*ranks[1:], self.low_ace))
        runs = (run for run in readings if list(run) == list(range(run[0], run[0] - len(run), -1)))
        return next((run[0] for run in runs), None)


class Soko(High):
    """Four cards of a suit or in a row beat a pair, and the fifth card breaks their ties."""

    def strength(self, cards: Sequence[Card]) -> Strength:
        strengths = [super().strength(cards)]
        for four in combinations(range(len(cards)), 4):
            ranks = sorted((VALUES[cards[place][0]] for place in four), reverse=True)
            fifth = [VALUES[card[0]] for place, card in enumerate(cards) if place not in four]
            if len({cards[place][1] for place in four}) == 1:
                strengths.append(self._pack(Category.FOUR_FLUSH, ranks + fifth))
            elif top := self._top_of_run(ranks):
                strengths.append(self._pack(Category.FOUR_STRAIGHT, [top, *fifth]))
        return max(strengths)


def _order(names: str) -> tuple[Category, ...]:
    return tuple(map(Category, f"high-card one-pair {names} straight-flush".split()))


STANDARD = _order("two-pair three-of-a-kind straight flush full-house four-of-a-kind")
FLUSH_OVER_FULL = _order("two-pair three-of-a-kind straight full-house flush four-of-a-kind")
TRIPS_OVER_STRAIGHT = _order("two-pair straight three-of-a-kind full-house flush four-of-a-kind")

HIGH = High(STANDARD, low_ace=1)
THREE_CARD = High(_order("flush straight three-of-a-kind"), low_ace=1, size=3)
SOKO = Soko((*STANDARD[:2], Category.FOUR_STRAIGHT, Category.FOUR_FLUSH, *STANDARD[2:]), low_ace=1)
