"""Weighs all the tests together, and says in plain words what they show."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from math import sqrt
from typing import Any, Final, NamedTuple, TypeAlias

from attrs import evolve, field, frozen

from ledger.cards import Cards
from replay.settlement.reasons import listed
from replay.statistics.chance import FALSE_ALARMS, NINE_IN_TEN, Tally, standard_errors
from replay.statistics.fairness.counts import Counts
from replay.statistics.fairness.evidence import Part, Sample, Test
from replay.statistics.fairness.open_cards import HOUSE_PAIRS
from replay.statistics.fairness.run_outs import FAVOURITES, through_time
from replay.statistics.fairness.succession import CARRIED, FLOPS, repeats
from replay.statistics.fairness.trials import Trial, tally_trial, trials

ENOUGH_HOLDINGS: Final = 500

_USUAL_PAIRS, _USUAL_ACES = 1 / 17, 1 / 13
# What each part counts, how many it takes to pass, and why there may be none.
_PARTS: Final = {
    Part.STARTING_HANDS: (
        "",
        ENOUGH_HOLDINGS,
        "these records give none but those that the play revealed",
    ),
    Part.RUN_OUTS: ("", 100, "there is none with everybody's cards"),
    Part.REPEATS: (" hands", 100, "no two hands give enough cards to compare"),
    Part.SEQUENCE: (" pairs of hands", 200, "that takes starting hands or flops"),
    Part.UPCARDS: (" first upcards", 500, "these records do not give everybody's"),
    Part.HOUSE: (" hands", 200, "these records do not always give them"),
}
_CAN_PASS: Final = (Part.STARTING_HANDS, Part.RUN_OUTS, Part.UPCARDS, Part.HOUSE)
_NEVER_TESTED: Final = "boards and draws that came while players still had decisions to make"

_Tallies: TypeAlias = dict[Test, dict[str | None, Tally]]


class Outcome(StrEnum):
    RANDOM = "looks-random"
    UNEVEN = "not-random"
    TOO_FEW = "too-few-cards"


class Gauge(NamedTuple):
    """Where a test lies on the normal curve, and where the range of chance ends."""

    part: Part
    distance: float
    limit: float


@frozen
class Coverage:
    """How much of one part of the deal was seen. `words` say what could hide in it, or why not."""

    part: Part
    size: int
    outcome: Outcome | None  # `None` if it was not tested.
    words: str

    def as_dict(self) -> dict[str, Any]:
        outcome = self.outcome.value if self.outcome else "not-tested"
        return {"part": self.part.value, "size": self.size, "outcome": outcome, "words": self.words}


@frozen
class Scope:
    """One dealer's hands, or with no dealer all of them. Each trial's `p` is corrected."""

    dealer: str | None
    hands: int  # Those that gave starting hands.
    holdings: int
    outcome: Outcome
    trials: tuple[Trial, ...]
    failed: tuple[Trial, ...]
    all_ins: int = 0
    gauges: tuple[Gauge, ...] = ()  # One for each trial.
    coverage: tuple[Coverage, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        tests = [
            trial._asdict()
            | {"failed": trial in self.failed, "part": part.value}
            | {"distance": round(distance, 2), "limit": round(limit, 2)}
            for trial, (part, distance, limit) in zip(self.trials, self.gauges, strict=True)
        ]
        return {
            "dealer": self.dealer,
            "hands": self.hands,
            "holdings": self.holdings,
            "all_ins": self.all_ins,
            "outcome": self.outcome.value,
            "tests": tests,
        }


@frozen
class Fairness:
    overall: Scope
    dealers: tuple[Scope, ...]
    left_out: dict[str, int]
    false_alarms: float
    unusable_all_ins: int = 0
    luck: list[dict[str, Any]] = field(factory=list)  # Running totals of the all-ins.

    @property
    def outcome(self) -> Outcome:
        uneven = any(dealer.failed for dealer in self.dealers)
        return Outcome.UNEVEN if uneven else self.overall.outcome

    @property
    def conclusion(self) -> str:
        reach = [f"{title}: {'; '.join(items)}." for title, items in self.reach.items()]
        caveat = ["A smaller bias could go unseen."] * ("Tested" in self.reach)
        return " ".join([self.headline, *reach, *caveat])

    @property
    def headline(self) -> str:
        coverage = self.overall.coverage
        if self.outcome is Outcome.UNEVEN:
            dealers = [str(scope.dealer) for scope in self.dealers if scope.failed]
            whose = f" from {', '.join(dealers)}" if dealers else ""
            failed = [t.name for scope in (self.overall, *self.dealers) for t in scope.failed]
            return (
                f"The deal{whose} does not look random. It fails on "
                f"{listed(list(dict.fromkeys(failed)))}. An honest deck would fail any of these "
                f"tests at most 1 time in {1 / self.false_alarms:.0f}. That is a reason to look "
                "into the deck, the shuffle and how these hands were chosen; it is no proof of "
                "cheating."
            )
        is_tested = any(each.outcome for each in coverage if each.part in _CAN_PASS)
        if not (is_tested or self.overall.holdings):
            return (
                "Nothing can be said: these records give few cards or none but those that the "
                "play revealed, and those are never a fair sample."
            )
        if self.outcome is Outcome.TOO_FEW:
            return "The sample is too small to tell, though nothing in it stands out."
        passed = [e.part for e in coverage if e.outcome is Outcome.RANDOM and e.part in _CAN_PASS]
        what = listed([part.removeprefix("the ") for part in passed])
        return f"What could be tested looks random: nothing in the {what} is beyond chance."

    @property
    def reach(self) -> dict[str, list[str]]:
        """What was tested and how keenly, and what was not and why."""
        parts = [(each.outcome, f"{each.part} ({each.words})") for each in self.overall.coverage]
        tested = [words for outcome, words in parts if outcome]
        untested = [*(words for outcome, words in parts if not outcome), _NEVER_TESTED]
        return ({"Tested": tested} if tested else {}) | {"Not tested": untested}

    def as_dict(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "conclusion": self.conclusion,
            "headline": self.headline,
            "false_alarms": self.false_alarms,
            "overall": self.overall.as_dict(),
            "dealers": [dealer.as_dict() for dealer in self.dealers],
            "left_out": self.left_out,
            "coverage": [each.as_dict() for each in self.overall.coverage],
            "never_tested": _NEVER_TESTED,
            "unusable_all_ins": self.unusable_all_ins,
            "luck": self.luck,
        }


def judge_deal(sample: Sample, false_alarms: float = FALSE_ALARMS) -> Fairness:
    """`false_alarms` is the most that an honest deal risks, over all the tests together.

    Half of that risk goes to the hands as a whole, and half is shared among the dealers.
    """
    names = sorted(dealer for dealer in sample.dealers if dealer is not None)
    compared = len(sample.dealers) > 1
    overall = _Judge(sample, None, 2 if compared else 1, false_alarms).scope()
    dealers = [
        _Judge(sample, name, 2 * len(names), false_alarms).scope()
        if compared
        else evolve(overall, dealer=name)
        for name in names
    ]
    luck, left_out = through_time(sample.run_outs), dict(sample.left_out)
    return Fairness(overall, tuple(dealers), left_out, false_alarms, sample.unusable_all_ins, luck)


class _Judge:
    """Makes one scope's tests, with Bonferroni's correction for them and for its `shares`."""

    def __init__(
        self, sample: Sample, dealer: str | None, shares: int, false_alarms: float
    ) -> None:
        self.sample, self.dealer, self.false_alarms = sample, dealer, false_alarms
        self.decks, self.doors = self._by_deck(sample.counts), self._by_deck(sample.doors)
        self.tallies: _Tallies = defaultdict(lambda: defaultdict(Tally))
        for (whose, test, player), tally in sample.tallies.items():
            if dealer in (None, whose):
                self.tallies[test][player].absorb(tally)
        self.sizes = {
            part: sum(
                n for (whose, p), n in sample.sizes.items() if p is part and dealer in (None, whose)
            )
            for part in Part
        }
        self.sizes[Part.STARTING_HANDS] = sum(c.everyone().holdings for c in self.decks.values())
        self.carried = max(CARRIED, FLOPS, key=lambda test: self.tallies[test][None].count)
        self.sizes[Part.SEQUENCE] = self.tallies[self.carried][None].count
        self.repeats = repeats(sample.deals) if dealer is None else None  # Two dealers share one.
        self.sizes[Part.REPEATS] = self.repeats.hands if self.repeats else 0
        self.made = sorted(self._trials(), key=lambda each: list(Part).index(each[0]))
        self.factor = max(1, len(self.made)) * shares
        self.limit = standard_errors(false_alarms / self.factor)

    def _by_deck(self, parts: dict[tuple[str | None, Cards], Counts]) -> dict[Cards, Counts]:
        decks: dict[Cards, Counts] = {}
        for (whose, deck), counts in parts.items():
            if self.dealer in (None, whose):
                decks.setdefault(deck, Counts(deck)).absorb(counts)
        return decks

    def _trials(self) -> Iterator[tuple[Part, Trial]]:
        for part, decks in ((Part.STARTING_HANDS, self.decks), (Part.UPCARDS, self.doors)):
            lead = "first upcards: " * (part is Part.UPCARDS)
            for deck, counts in decks.items():
                which = f", {len(deck)}-card deck" * (len(decks) > 1)
                for name, p, detail in trials(counts):
                    yield part, Trial(f"{lead}{name}{which}", p, detail)
        for test in sorted(self.tallies):
            if trial := tally_trial(test, self.tallies[test]):
                yield test.part, trial
        if self.repeats:
            yield Part.REPEATS, self.repeats.trial

    def scope(self) -> Scope:
        corrected = tuple(each._replace(p=min(1.0, each.p * self.factor)) for _, each in self.made)
        failed = tuple(trial for trial in corrected if trial.p < self.false_alarms)
        usual = [part for part in Part if part not in (Part.UPCARDS, Part.HOUSE)]
        coverage = tuple(map(self._coverage, [*usual, *sorted(self.sample.wanted)]))
        passes = any(each.outcome is Outcome.RANDOM and each.part in _CAN_PASS for each in coverage)
        return Scope(
            self.dealer,
            sum(counts.hands for counts in self.decks.values()),
            self.sizes[Part.STARTING_HANDS],
            Outcome.UNEVEN if failed else Outcome.RANDOM if passes else Outcome.TOO_FEW,
            corrected,
            failed,
            self.sizes[Part.RUN_OUTS],
            tuple(Gauge(part, standard_errors(trial.p), self.limit) for part, trial in self.made),
            coverage,
        )

    def _coverage(self, part: Part) -> Coverage:
        size, (noun, enough, why_none) = self.sizes[part], _PARTS[part]
        results = [trial.p * self.factor for each, trial in self.made if each is part]
        if part is Part.RUN_OUTS and self.sample.unusable_all_ins:
            why_none = "losers' cards are often missing, so those that are given are no fair sample"
        if not results:
            return Coverage(part, size, None, f"{size:,} is too few" if size else why_none)
        counted = f"{size:,}{noun}"
        if min(results) < self.false_alarms:
            return Coverage(part, size, Outcome.UNEVEN, f"{counted}, beyond chance")
        if size < enough:
            words = f"{counted}, but it takes {enough} to see even a crude bias"
            return Coverage(part, size, Outcome.TOO_FEW, words)
        return Coverage(part, size, Outcome.RANDOM, f"{counted}, enough to show {self._bias(part)}")

    def _bias(self, part: Part) -> str:
        """One that would fail its test about nine times in ten."""
        errors, size = self.limit + NINE_IN_TEN, self.sizes[part]

        def of_chance(usual: float) -> float:
            return errors * sqrt((1 - usual) / (usual * size))

        def of_tally(test: Test, whole: Callable[[Tally], float]) -> float:
            tally = self.tallies[test][None]
            return (errors * tally.deviation + max(-tally.low, tally.high)) / (whole(tally) or 1)

        match part:
            case Part.STARTING_HANDS:
                return f"{of_chance(_USUAL_PAIRS):.0%} too many pairs"
            case Part.RUN_OUTS:
                points = 100 * of_tally(FAVOURITES, lambda tally: tally.count)
                return f"favourites winning {points:.0f} more or fewer in 100"
            case Part.REPEATS:
                fewest = self.repeats.fewest if self.repeats else 0
                return f"{fewest:,} repeat{'s' * (fewest != 1)} among them"
            case Part.SEQUENCE:
                more = of_tally(self.carried, lambda tally: tally.expected)
                return f"{more:.0%} too many cards from the hand before"
            case Part.UPCARDS:
                return f"{of_chance(_USUAL_ACES):.0%} too many aces"
            case Part.HOUSE:
                return f"{of_tally(HOUSE_PAIRS, lambda tally: tally.expected):.0%} too many pairs"
