"""The fixed words that events use. Ledgers hold their values, so those are permanent."""

from enum import StrEnum


class Betting(StrEnum):
    NO_LIMIT = "no-limit"
    POT_LIMIT = "pot-limit"
    LIMIT = "limit"
    POT_LIMIT_PREFLOP = "pot-limit-preflop"  # No limit from the flop on.


class Kill(StrEnum):
    HALF = "half"
    FULL = "full"


class Post(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small-blind"
    BIG_BLIND = "big-blind"
    BUTTON_BLIND = "button-blind"
    STRADDLE = "straddle"
    KILL = "kill"
    ENTRY = "entry"  # A live blind, posted out of position to be dealt in.
    DEAD = "dead"  # Goes to the main pot, and is no part of the player's wager.


class Spot(StrEnum):
    """Where a bet against the house is placed."""

    ANTE = "ante"
    RAISE = "raise"
    PAIR_OR_SUITED = "pair-or-suited"
    STRAIGHT_OR_UP = "straight-or-up"


class Outcome(StrEnum):
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"


class Mishap(StrEnum):
    MISDEAL = "misdeal"
    EXPOSED_CARD = "exposed-card"
    MISSED_BURN = "missed-burn"
    DOUBLE_BURN = "double-burn"
    PREMATURE_BOARD = "premature-board"
    FOULED_DECK = "fouled-deck"


class Fact(StrEnum):
    """What a site's log may say a second time."""

    RAISE_BY = "raise-by"  # Over the last wager, for the raise just before.
    RAISE_ADDING = "raise-adding"  # The chips that the raise just before put in.
    PUT_IN = "put-in"  # Over the whole hand.
    WON = "won"
    FOLDED = "folded"
    CARDS = "cards"
    BOARD = "board"
