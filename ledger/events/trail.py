"""Events that are added to a stored hand afterwards. They never erase what stands."""

from typing import Final

from attrs import frozen

from ledger.events.base import Event, Seat
from ledger.money import Chips


@frozen
class Transfer:
    payer: Seat
    payee: Seat
    amount: Chips


@frozen(kw_only=True)
class Decision(Event):
    """Somebody's decision about a hand: who made it, when (ISO 8601) and why."""

    by: str
    at: str
    why: str


@frozen(kw_only=True)
class Ruled(Decision):
    """The floor settled the findings with these codes, or with none named all of them."""

    tag = "ruling"
    codes: tuple[str, ...] = ()
    transfers: tuple[Transfer, ...] = ()


@frozen(kw_only=True)
class Voided(Decision):
    tag = "voided"


@frozen(kw_only=True)
class Amended(Decision):
    """The hand was mistyped, and the stored hand with the key `successor` stands for it."""

    tag = "amended"
    successor: int


DECISIONS: Final = frozenset({Ruled, Voided, Amended})


@frozen
class TakenBack(Event):
    """The event at `position` (counted from 0) was a slip in the typing, and never happened."""

    tag = "taken-back"
    position: int
