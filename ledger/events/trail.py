"""Events that are added to a stored hand afterwards. They never erase what stands."""

from typing import Final

from attrs import frozen

from ledger.events.base import Event
from ledger.events.fields import (
    Amount,
    Count,
    SeatOrHouse,
)


@frozen
class Transfer:
    payer: SeatOrHouse
    payee: SeatOrHouse
    amount: Amount


@frozen(kw_only=True)
class Decision(Event):
    """Somebody's decision about a hand: who made it, when (ISO 8601) and why."""

    by: str
    at: str
    why: str


@frozen(kw_only=True)
class Ruled(Decision):
    """The floor settled the findings with these codes, moved chips, or let a debt go.

    A ledger numbers a hand's rulings from 1. Such a ruling settles only the findings that it names,
    and forgives only what it lists. One with no `number` settles all findings if it names none,
    and if it moves no chips, forgives whatever those findings left owing.
    """

    tag = "ruling"
    codes: tuple[str, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    forgiven: tuple[Transfer, ...] = ()
    number: Count = 0


@frozen(kw_only=True)
class Voided(Decision):
    """The hand is cancelled. With `record_only`, this record is withdrawn and its others stand."""

    tag = "voided"
    record_only: bool = False


@frozen(kw_only=True)
class Reinstated(Decision):
    """The void before this was a mistake, and no longer holds."""

    tag = "reinstated"


@frozen(kw_only=True)
class Amended(Decision):
    """The hand was mistyped, and the stored hand with the key `successor` stands for it."""

    tag = "amended"
    successor: Count


DECISIONS: Final = frozenset({Ruled, Voided, Reinstated, Amended})


@frozen
class TakenBack(Event):
    """The event at `position` (counted from 0) was a slip in the typing, and never happened."""

    tag = "taken-back"
    position: Count
