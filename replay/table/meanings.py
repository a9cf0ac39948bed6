"""What the table is told in place of an event whose words could mean two things."""

from typing import TypeAlias

from ledger.events import BetReturned, DealerErred, Dealt, Event, Mucked, Posted, Seat
from ledger.money import Chips


class Meaning:
    """`replay.interpreting` makes these. No record holds one."""


class DoubleAnte(Meaning):
    """The button's ante holds the button blind too, as short deck players say it."""

    def __init__(self, post: Posted) -> None:
        self.post = post


class StudCards(Meaning):
    """A stud player's cards, and the street that they bring the player to."""

    def __init__(self, dealt: Dealt, street: int) -> None:
        self.dealt, self.street = dealt, street


class EarlyCards(Meaning):
    """The next street is about to be dealt, although a player still has to act."""

    def __init__(self, waiting: Seat, checks_left_out: bool, gone: list[Seat]) -> None:
        self.waiting = waiting
        self.checks_left_out = checks_left_out  # The record gives no more betting at all.
        self.gone = gone  # Those who face a bet, and take no more part in the hand.


class CutBack(Meaning):
    """Chips were taken back to correct this street's wagers, and not for going uncalled."""

    def __init__(self, back: BetReturned, cuts: dict[Seat, Chips]) -> None:
        self.back = back
        self.cuts = cuts  # With those of the lines that follow it.


class MuckedInTurn(Meaning):
    """A player threw their hand away during the betting, which is to fold it."""

    def __init__(self, muck: Mucked) -> None:
        self.muck = muck


class CardsExposed(Meaning):
    """The dealer exposed cards, and goes on to deal these seats others."""

    def __init__(self, error: DealerErred, replaced: set[Seat]) -> None:
        self.error, self.replaced = error, replaced


Told: TypeAlias = Event | Meaning
