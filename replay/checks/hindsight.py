"""What has happened since a fault. What the floor should do now depends on it."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from ledger.events import (
    Action,
    Bet,
    BroughtIn,
    Called,
    Checked,
    Event,
    Folded,
    Raised,
    Shown,
    WentAllIn,
    Won,
)
from ledger.money import Chips
from replay.settlement.reasons import listed
from replay.table.table import Table


class Step:
    """An event with its amounts spelt out, and for an action, the round as it left it."""

    level: Chips = 0
    least: Chips = 0  # The smallest raise after it.
    put: Chips = 0  # The player's whole wager on this street.

    def __init__(self, at: int, street: int, event: Event) -> None:
        self.at, self.street, self.event = at, street, event


class Since:
    """The record on either side of a fault. `table` is as the record left it."""

    def __init__(self, table: Table, steps: list[Step], at: int, street: int) -> None:
        self.table, self.steps, self.at = table, steps, at
        self.later = [step for step in steps if step.at > at]
        self.on_street = [step for step in self.later if step.street == street]
        ends = any(isinstance(step.event, Shown | Won) for step in self.later)
        self.too_late = table.street > street or (ends and table.left_to_act is None)
        self.is_last_street = street == table.last_street


class Remedy:
    """What to do, and the book's setting to cite if it is not the fault's own."""

    def __init__(self, words: str, rule: str | None = None) -> None:
        self.words, self.rule = words, rule


Hindsight: TypeAlias = Callable[[Since], Remedy]


def actions_in(steps: Iterable[Step]) -> list[Action]:
    """A bring-in is forced, like a blind, and so is no action."""
    events = [step.event for step in steps]
    return [e for e in events if isinstance(e, Action) and not isinstance(e, BroughtIn)]


def is_substantial(actions: list[Action]) -> bool:
    """Two actions of which one puts chips in, or any three."""
    with_chips = any(not isinstance(action, Checked | Folded) for action in actions)
    return len(actions) >= (2 if with_chips else 3)


def as_noun(table: Table, action: Action) -> str:
    if isinstance(action, Raised):
        return f"raise to {table.money(action.to)}"
    if isinstance(action, Bet):
        return f"bet of {table.money(action.amount)}"
    kinds: dict[type, str] = {Called: "call", Checked: "check", Folded: "fold"}
    return kinds.get(type(action), "all-in" if isinstance(action, WentAllIn) else "wager")


def in_words(table: Table, actions: list[Action]) -> str:
    """`Ana's fold and Ben's call`."""
    return listed([f"{table.name(each.seat)}'s {as_noun(table, each)}" for each in actions])


def while_it_lasts(since: Since, words: str) -> Remedy:
    """A wrong wager is put right only on its own street."""
    if since.too_late:
        return Remedy(f"The street is over, so it stands as it was played. Caught in time: {words}")
    callers = {step.event.seat for step in since.on_street if isinstance(step.event, Called)}
    names = [player.name for player in since.table.order if player.seat in callers]
    too = f", for {listed(names)} too," if names else ""
    by = "the showdown" if since.is_last_street else "the next cards are dealt"
    return Remedy(f"{words} Put it right{too} before {by}.")
