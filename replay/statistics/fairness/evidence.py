"""All that has been counted of a deal, in a form that can be added up by log and by dealer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import define, field

from ledger.cards import Cards
from replay.statistics.chance import Tally
from replay.statistics.fairness.counts import Counts, Holding


class Part(StrEnum):
    """A part of the deal that is tested apart from the others."""

    STARTING_HANDS = "starting hands"
    RUN_OUTS = "all-in run-outs"
    REPEATS = "repeated deals"
    SEQUENCE = "one hand to the next"
    UPCARDS = "stud upcards"
    HOUSE = "the house's cards"


class Test(NamedTuple):
    """`words` take `{who}`, `{seen}`, `{expected}` and `{count}`."""

    part: Part
    name: str
    words: str
    least: int = 10  # Fewer observations could show nothing, and would only blunt other tests.
    averaged: bool = False  # It is worded as a percentage for each observation, and not as a total.


class Luck(NamedTuple):
    """One contender's run-out, in parts of the main pot."""

    name: str
    won: float
    expected: float
    variance: float


class RunOut(NamedTuple):
    time: str | None
    contenders: tuple[Luck, ...]
    favourite: Luck | None


class Deal(NamedTuple):
    """Some of a hand's cards, which may turn out to be another's too."""

    kind: tuple[str | None, str, float]  # The format, which cards, and how often two would match.
    given: int  # Only deals that agree in this are compared.
    cards: int
    place: str


@define
class Sample:
    """Counts by dealer, who may be `None`, and by deck. A tally is of one player, or of all."""

    counts: dict[tuple[str | None, Cards], Counts] = field(factory=dict)
    left_out: Counter[str] = field(factory=Counter)  # Hands, by the reason.
    doors: dict[tuple[str | None, Cards], Counts] = field(factory=dict)  # Stud's first upcards.
    tallies: dict[tuple[str | None, Test, str | None], Tally] = field(
        factory=lambda: defaultdict(Tally)
    )
    sizes: Counter[tuple[str | None, Part]] = field(factory=Counter)
    run_outs: list[RunOut] = field(factory=list)
    deals: list[Deal] = field(factory=list)
    wanted: set[Part] = field(factory=set)  # Parts that only some of the games have.
    unusable_all_ins: int = 0

    def add(self, dealer: str | None, deck: Cards, holdings: Sequence[Holding]) -> None:
        counts_of(self.counts, dealer, deck).add(holdings)

    def absorb(self, other: "Sample") -> None:
        for ours, theirs in ((self.counts, other.counts), (self.doors, other.doors)):
            for key, counts in theirs.items():
                counts_of(ours, *key).absorb(counts)
        for subject, tally in other.tallies.items():
            self.tallies[subject].absorb(tally)
        self.sizes.update(other.sizes)
        self.run_outs += other.run_outs
        self.deals += other.deals

    @property
    def hands(self) -> int:
        """Those that gave starting hands."""
        return sum(counts.hands for counts in self.counts.values())

    @property
    def dealers(self) -> set[str | None]:
        return {dealer for dealer, *_ in self.counts | self.doors} | {
            key[0] for key in self.tallies
        }


def counts_of(
    counts: dict[tuple[str | None, Cards], Counts], dealer: str | None, deck: Cards
) -> Counts:
    if (found := counts.get((dealer, deck))) is None:
        found = counts[dealer, deck] = Counts(deck)
    return found
