"""Applies an event to a table. It never raises on anything that a log can hold."""

from collections.abc import Callable
from typing import Any, Final, cast

from ledger import events
from replay.table import betting, blinds, cards, meanings
from replay.table.meanings import Told
from replay.table.table import Table

ACTIONS: Final = frozenset(events.Action.__subclasses__())

# Against the house nobody has a turn, so only their order shows that a card came early.
_ORDER_MATTERS: Final = frozenset({events.Checked, events.Folded, events.BoardDealt, events.Shown})

_HANDLERS: Final[dict[type, Callable[[Table, Any], None]]] = {
    events.Posted: blinds.post,
    events.HouseMoneyAdded: blinds.add_house_money,
    events.Wagered: blinds.wager_with_house,
    events.Folded: betting.fold,
    events.Checked: betting.check,
    events.Called: betting.call,
    events.BroughtIn: betting.bring_in,
    events.Bet: betting.bet,
    events.Raised: betting.raise_to,
    events.HandKilled: betting.kill_hand,
    events.Chopped: betting.chop,
    events.StreetBegan: cards.announce_street,
    events.Dealt: cards.deal,
    events.BoardDealt: cards.turn_board,
    events.Discarded: cards.discard,
    events.Burned: cards.burn,
    events.Shown: cards.show,
    events.Mucked: cards.muck,
    events.DealerErred: cards.dealer_erred,
    meanings.DoubleAnte: blinds.post_double_ante,
    meanings.EarlyCards: betting.leave_behind,
    meanings.CutBack: betting.cut_back,
    meanings.StudCards: cards.deal_stud,
    meanings.MuckedInTurn: cards.muck_in_turn,
    meanings.CardsExposed: cards.expose,
}


def apply(table: Table, told: Told) -> None:
    """An action must give its amount, and come from `replay.interpreting`."""
    handler = _HANDLERS.get(type(told))
    if handler is not None:
        handler(table, told)
    if handler is None or (table.is_banked and type(told) in _ORDER_MATTERS):
        table.note(cast(events.Event, told))
