"""Forced bets and betting actions. `all_in` is what the source said, not what the stack shows."""

from attrs import frozen

from ledger.events.base import Event, PlayerEvent
from ledger.events.fields import (
    Amount,
)
from ledger.events.terms import Post, Spot


@frozen
class Posted(PlayerEvent):
    """A player put up a blind, an ante or another forced bet."""

    tag = "posted"
    kind: Post
    amount: Amount
    all_in: bool = False


@frozen
class HouseMoneyAdded(Event):
    """The house put promotional money into the main pot."""

    tag = "house-money"
    amount: Amount


@frozen
class Action(PlayerEvent):
    """A player's move in a betting round."""


@frozen
class BroughtIn(Action):
    """A player opened a stud hand. With no amount, it was the table's bring-in."""

    tag = "bring-in"
    amount: Amount | None = None
    all_in: bool = False


@frozen
class Folded(Action):
    """A player gave up their hand."""

    tag = "folded"


@frozen
class Checked(Action):
    """A player passed the turn without a wager."""

    tag = "checked"


@frozen
class Called(Action):
    """A player called by adding `amount`. With no amount, it was whatever the call cost."""

    tag = "called"
    amount: Amount | None = None
    all_in: bool = False


@frozen
class Bet(Action):
    """A player opened the betting by adding `amount`."""

    tag = "bet"
    amount: Amount
    all_in: bool = False


@frozen
class Raised(Action):
    """A player raised. `to` is their whole wager on this street, not the increase."""

    tag = "raised"
    to: Amount
    all_in: bool = False
    completes: bool = False  # The source's word for it was "completes".


@frozen
class WentAllIn(Action):
    """A player wagered all that they could, with no amount stated: 梭哈's "show hand"."""

    tag = "went-all-in"


@frozen
class Wagered(PlayerEvent):
    """A player bet against the house."""

    tag = "wagered"
    spot: Spot
    amount: Amount
