"""What all events share."""

from typing import ClassVar, Final, TypeAlias

from attrs import frozen

from ledger.events.fields import (
    SeatOrHouse,
)

Seat: TypeAlias = int

HOUSE: Final[Seat] = -1  # Holds the dealer's cards in a banked game, and pays or owes in any.


@frozen
class Event:
    """Something that happened, legal or not. It holds integer chips and knows no rules."""

    tag: ClassVar[str]  # Written to ledgers, so it outlives any rename.


@frozen
class PlayerEvent(Event):
    """Something that one seat did, or that was done to it."""

    seat: SeatOrHouse
