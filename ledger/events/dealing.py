"""Events about cards."""

from attrs import frozen

from ledger.events.base import Event, PlayerEvent
from ledger.events.fields import (
    BoardNumber,
    PotNumber,
    SeatOrHouse,
    SomeCards,
)
from ledger.events.terms import Mishap


@frozen
class StreetBegan(Event):
    """The source announced the next street of a stud or draw game.

    A log may show none of that street's cards. The first street and board cards need no notice.
    """

    tag = "street"


@frozen
class Dealt(PlayerEvent):
    """A player received new cards. Down cards that the source passes over are left out."""

    tag = "dealt"
    down: SomeCards = ()
    up: SomeCards = ()


@frozen
class BoardDealt(Event):
    """New shared cards. A second run holds only the cards that the first does not share."""

    tag = "board"
    cards: SomeCards
    board: BoardNumber = 1


@frozen
class Burned(Event):
    """The dealer put cards aside before a street."""

    tag = "burned"
    cards: SomeCards


@frozen
class Discarded(PlayerEvent):
    """A player threw cards in a draw, unknown ones included. No cards means standing pat."""

    tag = "discarded"
    cards: SomeCards


@frozen
class RunsAgreed(Event):
    """The players agreed to several boards: for the pots named (0 is the main), else for all."""

    tag = "runs-agreed"
    boards: BoardNumber
    pots: tuple[PotNumber, ...] = ()


@frozen
class Shown(PlayerEvent):
    """A player turned cards face up: some, the down cards or all. None means those dealt."""

    tag = "shown"
    cards: SomeCards = ()


@frozen
class Mucked(PlayerEvent):
    """A player gave up their hand unshown. A log may still reveal the cards."""

    tag = "mucked"
    cards: SomeCards = ()


@frozen
class DealerErred(Event):
    """The record itself reports a dealing error. Its `cards` are named, and do not play."""

    tag = "dealing-error"
    mishap: Mishap
    seat: SeatOrHouse | None = None
    cards: SomeCards = ()
    remark: str = ""
