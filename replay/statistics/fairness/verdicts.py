"""Weighs all the tests together, and says in plain words what they show."""

from collections.abc import Iterable
from enum import StrEnum
from math import sqrt
from typing import Any, Final

from attrs import frozen

from ledger.cards import Cards
from replay.statistics.fairness.counts import Counts
from replay.statistics.fairness.sampling import Sample
from replay.statistics.fairness.trials import Trial, trials

FALSE_ALARMS: Final = 0.01
ENOUGH_HOLDINGS: Final = 500

_USUAL_PAIRS = 1 / 17
_SURE_TO_SHOW = 4.5  # Standard errors: past the corrected threshold about nine times in ten.


class Outcome(StrEnum):
    RANDOM = "looks-random"
    UNEVEN = "not-random"
    TOO_FEW = "too-few-cards"


@frozen
class Scope:
    """One dealer's hands, or with no dealer all of them. Each trial's `p` is corrected."""

    dealer: str | None
    hands: int
    holdings: int
    outcome: Outcome
    trials: tuple[Trial, ...]
    failed: tuple[Trial, ...]

    def as_dict(self) -> dict[str, Any]:
        return {
            "dealer": self.dealer,
            "hands": self.hands,
            "holdings": self.holdings,
            "outcome": self.outcome.value,
            "tests": [each._asdict() | {"failed": each in self.failed} for each in self.trials],
        }


@frozen
class Fairness:
    overall: Scope
    dealers: tuple[Scope, ...]
    left_out: dict[str, int]
    false_alarms: float

    @property
    def outcome(self) -> Outcome:
        uneven = any(dealer.failed for dealer in self.dealers)
        return Outcome.UNEVEN if uneven else self.overall.outcome

    @property
    def conclusion(self) -> str:
        holdings = self.overall.holdings
        if self.outcome is Outcome.UNEVEN:
            dealers = [str(scope.dealer) for scope in self.dealers if scope.failed]
            whose = f" from {', '.join(dealers)}" if dealers else ""
            return (
                f"The deal{whose} does not look random. An honest deck would fail these tests at "
                f"most 1 time in {1 / self.false_alarms:.0f}. That is a reason to look into the "
                "deck, the shuffle and how these hands were chosen; it is no proof of cheating."
            )
        if not holdings:
            return (
                "Nothing can be said: these records give no cards but those that the play "
                "revealed, and those are never a fair sample."
            )
        if self.outcome is Outcome.TOO_FEW:
            return (
                f"The sample is too small to tell. Nothing stands out in {holdings:,} starting "
                f"hands, but it takes {ENOUGH_HOLDINGS} to see even a crude bias."
            )
        visible = _SURE_TO_SHOW * sqrt((1 - _USUAL_PAIRS) / (_USUAL_PAIRS * holdings))
        return (
            f"The deal looks random. Nothing in {holdings:,} starting hands is more uneven than "
            f"chance explains. A sample of this size would show, say, {visible:.0%} too many "
            "pairs; a smaller bias could go unseen."
        )

    def as_dict(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "conclusion": self.conclusion,
            "false_alarms": self.false_alarms,
            "overall": self.overall.as_dict(),
            "dealers": [dealer.as_dict() for dealer in self.dealers],
            "left_out": self.left_out,
        }


def judge_deal(sample: Sample, false_alarms: float = FALSE_ALARMS) -> Fairness:
    """`false_alarms` is the most that an honest deal risks, over all the tests together.

    Half of that risk goes to the hands as a whole, and half is shared among the dealers.
    """
    names = sorted({dealer for dealer, _ in sample.counts if dealer is not None})
    compared = len({dealer for dealer, _ in sample.counts}) > 1
    overall = _scope(None, sample.counts.values(), 2 if compared else 1, false_alarms)
    dealers = [
        _scope(
            name,
            (counts for (dealer, _), counts in sample.counts.items() if dealer == name),
            2 * len(names) if compared else 1,
            false_alarms,
        )
        for name in names
    ]
    return Fairness(overall, tuple(dealers), dict(sample.left_out), false_alarms)


def _scope(dealer: str | None, parts: Iterable[Counts], shares: int, false_alarms: float) -> Scope:
    decks: dict[Cards, Counts] = {}
    for part in parts:
        decks.setdefault(part.deck, Counts(part.deck)).absorb(part)
    made = [(deck, trial) for deck, counts in decks.items() for trial in trials(counts)]
    corrected = tuple(
        Trial(
            f"{name}, {len(deck)}-card deck" if len(decks) > 1 else name,
            min(1.0, p * len(made) * shares),
            detail,
        )
        for deck, (name, p, detail) in made
    )
    failed = tuple(trial for trial in corrected if trial.p < false_alarms)
    holdings = sum(counts.everyone().holdings for counts in decks.values())
    passed = Outcome.RANDOM if holdings >= ENOUGH_HOLDINGS else Outcome.TOO_FEW
    hands = sum(counts.hands for counts in decks.values())
    return Scope(dealer, hands, holdings, Outcome.UNEVEN if failed else passed, corrected, failed)
