"""Folds events into a table. It never raises on anything that a log can hold."""

from collections.abc import Callable
from typing import Any, Final

from ledger import events
from replay.table import betting, blinds, cards, corrections
from replay.table.cues import cue
from replay.table.table import Table

ACTIONS: Final = frozenset(events.Action.__subclasses__())

# Against the house nobody has a turn, so only their order shows that a card came early.
_ORDER_MATTERS: Final = frozenset({events.Checked, events.Folded, events.BoardDealt, events.Shown})

_HANDLERS: Final[dict[type[events.Event], Callable[[Table, Any], None]]] = {
    events.Posted: blinds.post,
    events.HouseMoneyAdded: blinds.add_house_money,
    events.Wagered: blinds.wager_with_house,
    events.Folded: betting.fold,
    events.Checked: betting.check,
    events.Called: betting.call,
    events.BroughtIn: betting.bring_in,
    events.Bet: betting.bet,
    events.Raised: betting.raise_to,
    events.BetReturned: corrections.take_back,
    events.StreetBegan: cards.announce_street,
    events.Dealt: cards.deal,
    events.BoardDealt: cards.turn_board,
    events.Discarded: cards.discard,
    events.Burned: cards.burn,
    events.Shown: cards.show,
    events.Mucked: cards.muck,
    events.DealerErred: cards.dealer_erred,
}


def apply(table: Table, event: events.Event) -> events.Event:
    """Apply one event, and return it with any implied amount worked out."""
    if isinstance(event, events.Action):
        event = cue(table, event)
    apply_cued(table, event)
    return event


def apply_cued(table: Table, event: events.Event) -> None:
    """Apply an event that is no action, or one that `cue` has already returned."""
    handler = _HANDLERS.get(type(event))
    if handler is None:
        table.note(event)
    else:
        handler(table, event)
        if table.is_banked and type(event) in _ORDER_MATTERS:
            table.note(event)
