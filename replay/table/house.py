"""The decisions of a player against the house, where nobody has a turn."""

from ledger.events import (
    Checked,
    Event,
    Folded,
    Seat,
    Spot,
    Wagered,
)
from replay.table.table import Table


def is_decision(event: Event) -> bool:
    if isinstance(event, Wagered):
        return event.spot is Spot.RAISE
    return isinstance(event, Checked | Folded)


def decisions(table: Table, seat: Seat) -> list[tuple[int, Event]]:
    """A player's raises, checks and folds so far, in order and with their positions."""
    made: list[tuple[int, Event]] = []
    for kind in (Wagered, Checked, Folded):
        made += [(at, e) for at, e in table.noted(kind) if e.seat == seat and is_decision(e)]
    return sorted(made, key=lambda each: each[0])
