"""Turning points that most logs leave unsaid, and that a replay derives."""

from attrs import field, frozen

from ledger.events.base import Event
from ledger.events.fields import Amount, PotNumber, SeatOrHouse


@frozen
class Derivation:
    """Which rule book and engine worked an event out."""

    book: str
    engine: str


@frozen
class Milestone(Event):
    """If `derived`, it is outside the hand's identity and no audit trusts it.

    Otherwise the source announced it, and it is a claim to check.
    """

    derived: Derivation | None = field(default=None, kw_only=True)


@frozen
class RaiseCapHit(Milestone):
    """A fixed-limit round reached its last raise."""

    tag = "raise-cap-hit"
    level: Amount | None = None


@frozen
class ShortAllIn(Milestone):
    """A player went all-in above the call, but for less than a full bet or raise."""

    tag = "short-all-in"
    seat: SeatOrHouse
    to: Amount
    full_to: Amount


@frozen
class SidePotFormed(Milestone):
    """An all-in left chips that only some players can win."""

    tag = "side-pot"
    pot: PotNumber
    amount: Amount
    eligible: tuple[SeatOrHouse, ...]


@frozen
class Showdown(Milestone):
    """The betting ended with several hands still live."""

    tag = "showdown"
    seats: tuple[SeatOrHouse, ...] = ()
