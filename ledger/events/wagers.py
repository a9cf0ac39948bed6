"""Forced bets and betting actions. `all_in` is what the source said, not what the stack shows."""

from enum import StrEnum

from attrs import frozen

from ledger.events.base import Event, PlayerEvent
from ledger.money import Chips


class Post(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small-blind"
    BIG_BLIND = "big-blind"
    BUTTON_BLIND = "button-blind"
    STRADDLE = "straddle"
    KILL = "kill"
    ENTRY = "entry"  # A live blind, posted out of position to be dealt in.
    DEAD = "dead"  # Goes to the main pot, and is no part of the player's wager.


@frozen
class Posted(PlayerEvent):
    tag = "posted"
    kind: Post
    amount: Chips
    all_in: bool = False


@frozen
class HouseMoneyAdded(Event):
    """The house put promotional money into the main pot."""

    tag = "house-money"
    amount: Chips


@frozen
class Action(PlayerEvent):
    """A player's move in a betting round."""


@frozen
class BroughtIn(Action):
    """A player opened a stud hand. With no amount, it was the table's bring-in."""

    tag = "bring-in"
    amount: Chips | None = None
    all_in: bool = False


@frozen
class Folded(Action):
    tag = "folded"


@frozen
class Checked(Action):
    tag = "checked"


@frozen
class Called(Action):
    """A player called by adding `amount`. With no amount, it was whatever the call cost."""

    tag = "called"
    amount: Chips | None = None
    all_in: bool = False


@frozen
class Bet(Action):
    """A player opened the betting by adding `amount`."""

    tag = "bet"
    amount: Chips
    all_in: bool = False


@frozen
class Raised(Action):
    """A player raised. `to` is their whole wager on this street, not the increase."""

    tag = "raised"
    to: Chips
    all_in: bool = False
    completes: bool = False  # The source's word for it was "completes".


@frozen
class WentAllIn(Action):
    """A player wagered all that they could, with no amount stated: 梭哈's "show hand"."""

    tag = "went-all-in"


class Spot(StrEnum):
    """Where a bet against the house is placed."""

    ANTE = "ante"
    RAISE = "raise"
    PAIR_OR_SUITED = "pair-or-suited"
    STRAIGHT_OR_UP = "straight-or-up"


@frozen
class Wagered(PlayerEvent):
    """A player bet against the house."""

    tag = "wagered"
    spot: Spot
    amount: Chips
