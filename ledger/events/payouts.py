"""Events that say where the chips went. Pots are numbered from 0, the main pot."""

from attrs import frozen

from ledger.events.base import Event, PlayerEvent
from ledger.events.fields import (
    Amount,
    PotNumber,
    SignedAmount,
)
from ledger.events.terms import Outcome, Spot


@frozen
class BetReturned(PlayerEvent):
    """A player took back the part of a wager that nobody called."""

    tag = "bet-returned"
    amount: Amount


@frozen
class Raked(Event):
    """The house took chips from the pot: its rake, or a drop such as `jackpot`."""

    tag = "raked"
    amount: Amount
    kind: str = "rake"


@frozen
class Won(PlayerEvent):
    """A player collected chips, after rake."""

    tag = "won"
    amount: Amount
    pot: PotNumber | None = None


@frozen
class PotStated(Event):
    """The source gave the size of one pot, or with no `pot` of all of them together."""

    tag = "pot-stated"
    amount: Amount
    pot: PotNumber | None = None
    after_rake: bool = False


@frozen
class CashedOut(PlayerEvent):
    """A player sold their claim on the pot to the house, and received `amount` after its fee."""

    tag = "cashed-out"
    amount: Amount
    fee: Amount = 0


@frozen
class PaidAside(PlayerEvent):
    """Money moved between a player and the house outside the pot, as insurance does.

    A negative amount went from the player to the house.
    """

    tag = "paid-aside"
    amount: SignedAmount
    reason: str


@frozen
class StackCounted(PlayerEvent):
    """A player's stack when the hand was over."""

    tag = "stack-counted"
    stack: Amount


@frozen
class WagerSettled(PlayerEvent):
    """The house settled a bet. `winnings` come on top of the stake."""

    tag = "wager-settled"
    spot: Spot
    outcome: Outcome
    winnings: Amount = 0


@frozen
class Cancelled(Event):
    """The room called the hand off."""

    tag = "cancelled"
    reason: str = ""
