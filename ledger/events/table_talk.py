"""Events as the table tells them, which leave unsaid whatever the table knows.

A replay works out the plain events that each amounts to. The record keeps them as they were told.
"""

from enum import StrEnum
from typing import Final

from attrs import frozen

from ledger.events.base import Event, PlayerEvent
from ledger.events.dealing import Dealt
from ledger.events.fields import (
    Amount,
    Count,
    PotNumber,
    SeatOrHouse,
)
from ledger.events.terms import Post
from ledger.events.wagers import Action


class Move(StrEnum):
    """A wager that is named with no amount."""

    BET = "bet"
    RAISE = "raise"
    COMPLETE = "complete"
    MINIMUM = "minimum"
    HALF_POT = "half-pot"
    POT = "pot"
    PASS = "pass"  # Facing a bet, it is a fold.
    SHOW_HAND = "show-hand"  # In 梭哈 it may be all-in. Otherwise the cards are tabled.


class Measure(StrEnum):
    """What the figure in a wager counts."""

    ALL_IN_FOR = "all-in-for"
    CALL_TO = "call-to"
    RAISE_BY = "raise-by"
    RAISE_BY_OR_TO = "raise-by-or-to"  # Only a fixed limit can tell which.


class Spoken(StrEnum):
    """A word that binds the player who says it."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    POT = "pot"
    ALL_IN = "all-in"


class Around(StrEnum):
    """What one player after another did."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    CHECK_DOWN = "check-down"  # On this street and on every later one.
    ALL_IN = "all-in"
    SHOW = "show"


class Share(StrEnum):
    """How much of a pot was won."""

    POT = "pot"
    HIGH = "high"
    LOW = "low"
    EVERY_POT = "every-pot"
    ANTE = "ante"  # Against the house, these two pay even money.
    RAISE = "raise"


class StreetName(StrEnum):
    PRE_FLOP = "pre-flop"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"
    SECOND = "second street"
    THIRD = "third street"
    FOURTH = "fourth street"
    FIFTH = "fifth street"
    SIXTH = "sixth street"
    SEVENTH = "seventh street"


@frozen
class PostedDue(PlayerEvent):
    """A player posted a forced bet of the table's own size."""

    tag = "posted-due"
    kind: Post


@frozen
class SmallBlindDead(Event):
    """Nobody owes the small blind in this hand."""

    tag = "small-blind-dead"


@frozen
class CapStated(Event):
    """The room allows this many raises after a fixed-limit bet, whatever the book says."""

    tag = "cap-stated"
    raises: Count


@frozen
class Moved(Action):
    tag = "moved"
    move: Move


@frozen
class Measured(Action):
    """A wager with a figure that is not the one that `Bet`, `Called` or `Raised` holds."""

    tag = "measured"
    measure: Measure
    amount: Amount


@frozen
class Declared(Action):
    """A player said a word, an amount or both. With neither, they are known to have been silent."""

    tag = "declared"
    word: Spoken | None = None
    amount: Amount | None = None


@frozen
class PushedOut(Action):
    """A player put chips forward in one motion, and the rules say what kind of wager that is.

    `chips` lists each chip. A lone figure is the total, unless it is said to be `one_chip`.
    """

    tag = "pushed-out"
    chips: tuple[Amount, ...]
    silently: bool = False  # If not, the record does not say whether they spoke.
    one_chip: bool = False
    onto: Amount | None = None  # Their earlier chips on this street, if worth more than the wager.


@frozen
class JumpedIn(PlayerEvent):
    """The record says that this player's next action was out of turn."""

    tag = "jumped-in"


@frozen
class YetToAct(PlayerEvent):
    """The record says that this player has not acted, so no action of theirs was left out."""

    tag = "yet-to-act"


@frozen
class WentAround(Event):
    """Each player in turn did the same: up to `seat`, or else until the round was over."""

    tag = "went-around"
    did: Around
    seat: SeatOrHouse | None = None


@frozen
class Together(Event):
    """The next `count` actions are told in one breath, and so in no particular order."""

    tag = "together"
    count: Count


@frozen
class StreetNamed(Event):
    """The record says which street it is on, and may have left out those before."""

    tag = "street-named"
    name: StreetName


@frozen
class Held(Dealt):
    """A player has these cards. The record does not say when they were dealt, or shown."""

    tag = "held"


@frozen
class DealtDown(Dealt):
    """The record says that these cards came face down, whichever way up the game has them."""

    tag = "dealt-down"


@frozen
class HandKilled(PlayerEvent):
    """A player's hand was declared dead. It is no action, and may come at anybody's turn."""

    tag = "hand-killed"


@frozen
class TookBack(PlayerEvent):
    """A player took back what nobody had called, or else what they had just put in."""

    tag = "took-back"


@frozen
class Awarded(Event):
    """These players shared a pot evenly. With none named, all who were left in it did."""

    tag = "awarded"
    seats: tuple[SeatOrHouse, ...] = ()
    pot: PotNumber | None = None
    share: Share = Share.POT


@frozen
class Chopped(Event):
    """Everybody folded to the blinds, who took their chips back."""

    tag = "chopped"


KINDS: Final = frozenset(
    {
        *(PostedDue, SmallBlindDead, Moved, Measured, Declared, PushedOut, JumpedIn, WentAround),
        *(StreetNamed, Held, DealtDown, HandKilled, TookBack, Awarded, Chopped, Together),
        *(CapStated, YetToAct),
    }
)
