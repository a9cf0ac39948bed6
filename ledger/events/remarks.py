"""Events about the record, not the play."""

from attrs import frozen

from ledger.events.base import Event


@frozen
class Commented(Event):
    tag = "comment"
    text: str


@frozen
class LineUnread(Event):
    """A line that might matter was not understood, or contradicts the rest of the record."""

    tag = "unread-line"
    text: str
    cause: str


@frozen
class CutShort(Event):
    """The source stops before the section that closes a hand."""

    tag = "cut-short"
