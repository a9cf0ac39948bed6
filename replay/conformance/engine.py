"""Runs scenarios through an engine's adapter, and says where it first goes wrong."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Real
from typing import Final, Protocol, TypeAlias

from attrs import define, evolve, field

from ledger.codec import multiplied
from ledger.errors import FloorcallError
from ledger.events import BetReturned, Event, HandStarted, PlayerEvent, Seat, StackCounted, Won
from ledger.findings import Severity
from ledger.formats.sheet import statement, write_sheet
from ledger.hand import Hand
from ledger.money import MAX_CHIPS
from replay.conformance.scenario import Deal, Scenario, Turn
from replay.judging.auditor import audit
from replay.rules.book import Book

REFUSED: Final = "refused-legal-action"
WRONG_STACKS: Final = "wrong-stacks"
CRASHED: Final = "engine-crashed"

_PAYOUTS: Final = (Won, BetReturned)
_FINEST_SCALE: Final = 3  # Eighths of a chip.

Amount: TypeAlias = int | float | Decimal | Fraction


class Engine(Protocol):
    """The adapter. One object plays every hand, so `start` forgets the last."""

    def start(self, deal: Deal) -> object:
        """Seat the players, post the forced bets and deal."""

    def act(self, action: PlayerEvent) -> bool:
        """Take the action and deal on to the next decision, or change nothing and say `False`."""

    def stacks(self) -> Mapping[Seat, Amount]:
        """Each seat's chips, once the hand is paid."""


class EngineFault(AssertionError):
    """`code` is a finding's, or one of the three above. `hand` goes as far as the fault."""

    def __init__(
        self, code: str, message: str, hand: Hand, scenario: str = "", rule: str = ""
    ) -> None:
        super().__init__(code, message, hand, scenario, rule)
        self.code, self.message, self.hand = code, message, hand
        self.scenario, self.rule = scenario, rule

    def __str__(self) -> str:
        lines = [f"{self.code}: {self.message}"]
        lines += [f"scenario: {self.scenario}"] * bool(self.scenario)
        lines += [f"rule: {self.rule}"] * bool(self.rule)
        return "\n".join([*lines, "", write_sheet(self.hand)])


@define(repr=False)
class Results:
    hands: list[Hand] = field(factory=list)  # Each as far as the engine played it.
    faults: list[EngineFault] = field(factory=list)
    ignored: int = 0

    @property
    def by_cause(self) -> dict[str, list[EngineFault]]:
        """The faults of each code, the shortest hand first."""
        causes: dict[str, list[EngineFault]] = {}
        for fault in sorted(self.faults, key=lambda each: len(each.hand.events)):
            causes.setdefault(fault.code, []).append(fault)
        return causes

    def add(self, fault: EngineFault, ignore: Collection[str]) -> None:
        self.hands.append(fault.hand)
        if is_ignored(fault, ignore):
            self.ignored += 1
        else:
            self.faults.append(fault)

    def __repr__(self) -> str:
        """Each cause once, with its count and its shortest hand."""
        causes = [f"{len(faults):,} × {faults[0]}" for faults in self.by_cause.values()]
        ignored = f", and {self.ignored:,} more that are ignored" if self.ignored else ""
        total = f"Played {len(self.hands):,} hands: {len(self.faults):,} with a fault{ignored}."
        return "\n".join([*causes, total])


def check(engine: Engine, scenario: Scenario, *, ignore: Collection[str] = ()) -> None:
    """Raises `EngineFault` where the engine first departs from the scenario.

    `ignore` waives known departures: by code, or by a scenario's name or place, as `odd-chip`.
    """
    __tracebackhide__ = True
    fault = _first_fault(engine, scenario)
    if fault and not is_ignored(fault, ignore):
        raise fault.with_traceback(None)  # Where we noticed it is no help to the engine's author.


def check_all(
    engine: Engine, scenarios: Iterable[Scenario], *, ignore: Collection[str] = ()
) -> Results:
    """As `check`, but it goes on to the end and gathers the faults."""
    results = Results()
    for scenario in scenarios:
        if fault := _first_fault(engine, scenario):
            results.add(fault, ignore)
        else:
            results.hands.append(scenario.hand)
    return results


def is_ignored(fault: EngineFault, ignore: Collection[str]) -> bool:
    words = [ignore] if isinstance(ignore, str) else ignore
    return any(word == fault.code or f"{fault.scenario}/".startswith(f"{word}/") for word in words)


def _first_fault(engine: Engine, scenario: Scenario) -> EngineFault | None:
    trial, deal, events = Trial(engine, scenario.book), scenario.deal, scenario.events
    try:
        trial.start(deal)
        for turn in scenario.turns:
            trial.expect_refusals(events[: turn.position], turn)
            trial.expect_taken(events[: turn.position], events[turn.position])
        trial.expect_stacks(events, scenario.final_stacks)
        # A wager cannot be taken back, so the hand is played again for each that it did not make.
        for number, wager in _untried_wagers(scenario.turns):
            trial.start(deal)
            for turn in scenario.turns[:number]:
                trial.expect_taken(events[: turn.position], events[turn.position])
            trial.expect_taken(events[: scenario.turns[number].position], wager)
    except EngineFault as fault:
        fault.scenario, fault.rule = scenario.name, scenario.rule
        return fault
    return None


def _untried_wagers(turns: Sequence[Turn]) -> Iterator[tuple[int, PlayerEvent]]:
    """Of turns with the same bounds, as in a round of checks, the first stands for all."""
    seen = set()
    for number, turn in enumerate(turns):
        if (bounds := (turn.call, turn.least_raise, turn.greatest_raise)) not in seen:
            seen.add(bounds)
            yield from ((number, wager) for wager in turn.also_allow)


class Trial:
    """Calls the adapter. Each method is given the hand so far, for the fault that it may raise."""

    def __init__(self, engine: Engine, book: Book) -> None:
        self.engine, self.book = engine, book

    def start(self, deal: Deal) -> None:
        with self.crashes(deal.events, "start the hand"):
            self.engine.start(deal)

    def expect_refusals(self, before: Sequence[Event], turn: Turn) -> None:
        for action in turn.refuse:
            if self._takes(before, action):
                hand = Hand((*before, action))
                code, why = self._violation(hand) or ("illegal-action", _worded(before, action))
                raise EngineFault(code, f"the engine allowed this: {why}", hand)

    def expect_taken(self, before: Sequence[Event], action: Event) -> None:
        assert isinstance(action, PlayerEvent)
        if not self._takes(before, action):
            message = f"the engine refused the last line, which is legal: {_worded(before, action)}"
            raise EngineFault(REFUSED, message, Hand((*before, action)))

    def expect_stacks(self, events: Sequence[Event], due: Mapping[Seat, int]) -> None:
        stacks = self.stacks(events)
        if stacks == due:
            return
        hand, names = Hand(tuple(events)), Hand(tuple(events)).names
        message = "; ".join(
            f"{names[seat]} ended with {stacks[seat]}, not {chips}"
            for seat, chips in due.items()
            if stacks[seat] != chips
        )
        by_fractions = all(chips - 1 < stacks[seat] < chips + 1 for seat, chips in due.items())
        code = "wrong-odd-chip" if by_fractions else WRONG_STACKS
        if counted := with_counted_stacks(events, stacks):
            hand = counted
            if violation := self._violation(hand):
                code, message = violation[0], f"{message}. {violation[1]}"
        raise EngineFault(code, message, hand)

    def stacks(self, events: Sequence[Event]) -> dict[Seat, Amount]:
        with self.crashes(events, "give the stacks"):
            stacks = self.engine.stacks()
        names = Hand(tuple(events)).names
        if not isinstance(stacks, Mapping) or not all(_is_amount(stacks.get(s)) for s in names):
            raise FloorcallError(
                f"the adapter's `stacks` must map seats {[*names]} to chips, not {stacks!r}"
            )
        return {seat: stacks[seat] for seat in names}

    def _takes(self, before: Sequence[Event], action: PlayerEvent) -> bool:
        try:
            taken = self.engine.act(action)
        except Exception as error:
            message = f"the engine raised {error!r} at the last line"
            raise EngineFault(CRASHED, message, Hand((*before, action))) from error
        if taken is None:
            raise FloorcallError(
                "the adapter's `act` must return True if it took the action, and False if not"
            )
        return bool(taken)

    @contextmanager
    def crashes(self, events: Sequence[Event], task: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            message = f"the engine raised {error!r} when asked to {task}"
            raise EngineFault(CRASHED, message, Hand(tuple(events))) from error

    def _violation(self, hand: Hand) -> tuple[str, str] | None:
        findings = audit(hand, self.book).findings
        return next(
            ((f.code, f.message) for f in findings if f.severity is Severity.VIOLATION), None
        )


def _is_amount(chips: object) -> bool:
    return isinstance(chips, Real | Decimal) and not isinstance(chips, bool) and isfinite(chips)


def with_counted_stacks(events: Sequence[Event], stacks: Mapping[Seat, Amount]) -> Hand | None:
    """The hand with the engine's stacks for its payouts, at a scale that can hold them."""
    exact = {seat: Fraction(str(chips)) for seat, chips in stacks.items()}
    for scale in range(_FINEST_SCALE + 1):
        units = {seat: chips * 10**scale for seat, chips in exact.items()}
        if all(each.denominator == 1 and 0 <= each <= MAX_CHIPS for each in units.values()):
            header, *played = [
                multiplied(e, 10**scale) for e in events if not isinstance(e, _PAYOUTS)
            ]
            assert isinstance(header, HandStarted)
            counted = [StackCounted(seat, int(each)) for seat, each in units.items()]
            return Hand((evolve(header, scale=scale), *played, *counted))
    return None


def _worded(before: Sequence[Event], action: Event) -> str:
    return statement(action, Hand(tuple(before)).names, 0)
