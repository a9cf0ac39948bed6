"""Events about the record, not the play."""

from attrs import frozen

from ledger.events.base import Event
from ledger.events.fields import (
    Amount,
    SeatOrHouse,
    SomeCards,
)
from ledger.events.terms import Fact


@frozen
class Commented(Event):
    """A remark, which changes nothing."""

    tag = "comment"
    text: str


@frozen
class LineUnread(Event):
    """A line that might matter was not understood, or contradicts the rest of the record."""

    tag = "unread-line"
    text: str
    cause: str


@frozen
class Restated(Event):
    """A log said something of the play a second time. It moves nothing, and is a claim to check.

    A reader leaves out one that is the plain sum of the lines before it, since that adds nothing.
    """

    tag = "restated"
    fact: Fact
    seat: SeatOrHouse | None = None
    amount: Amount | None = None
    cards: SomeCards = ()


@frozen
class CutShort(Event):
    """The source stops before the section that closes a hand."""

    tag = "cut-short"
