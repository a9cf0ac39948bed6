"""How a hand was told: what was left out and assumed, and how words and chips were taken.

`replay.interpreting` writes it. The table and the checks only read it.
"""

from enum import Enum, auto
from typing import Final

from ledger.events import Action, Seat, Spoken
from ledger.money import Chips


class Assumption:
    def __init__(self, at: int, words: str, is_gap: bool) -> None:
        self.at, self.words = at, words
        self.is_gap = is_gap  # It stands for betting, which may have gone otherwise.


class Ground(Enum):
    """Why a wager counts as it does."""

    PLAIN = auto()  # It is a proper wager just as it was made.
    SAID_CALL = auto()
    SAID_CALL_WITH_NO_BET = auto()
    SAID_CHECK_TO_A_BET = auto()
    SAID_RAISE = auto()  # And it fell short.
    SAID_NO_AMOUNT = auto()
    SAID_MORE = auto()  # Than the chips that followed.
    POT_OUTSIDE_POT_LIMIT = auto()
    POT_MISCOUNTED = auto()
    ONE_CHIP = auto()
    EVERY_CHIP_NEEDED = auto()
    UNDER_HALF = auto()
    HALF_OR_MORE = auto()
    LAST_CHIPS = auto()
    SMALL_BET = auto()
    OVER_THE_LIMIT = auto()
    RAISING_CLOSED = auto()
    UNDERCALL = auto()


class Construal:
    """What a player's words and chips come to under the book. Sums are totals for the street."""

    word: Spoken | None = None
    silent = False  # They are known to have said nothing first.
    pushed: Chips = 0  # Or named, if they only spoke.
    to: Chips = 0
    if_announced: Chips = 0  # What it would be had they spoken first, where the record is silent.
    if_other_chips: Chips = 0  # What it would be in other chips, where only the total is given.
    strung_to: Chips = 0  # With the chips of their later motions.
    instead: Action | None = None  # What they went on to do, though they were bound.
    played_as_pushed = False  # The table took the chips at their face, whatever the book says.

    def __init__(self, seat: Seat, level: Chips, least: Chips) -> None:
        self.seat, self.level, self.least = seat, level, least
        self.ground = Ground.PLAIN


class Jump:
    """An action out of turn, which was held until its player's turn came."""

    withdrawn = False

    def __init__(self, at: int, action: Action, waiting: Seat, level: Chips) -> None:
        self.at, self.action, self.waiting, self.level = at, action, waiting, level


class Account:
    in_part = False  # The record does not set out to give every action.
    pot_unknown = False
    pot_told_at = 0  # The position at which a pot that was unknown is given.
    blinds_gathered = False  # It begins with the forced bets already in the pot.
    has_suitless = False
    carried: Chips = 0  # From betting that is not recorded.
    unposted = ""  # Why the header's forced bets cannot be taken as posted.

    def __init__(self) -> None:
        self.assumptions: list[Assumption] = []
        self.unplayed: set[int] = set()  # Streets whose betting is left out.
        self.any_order: set[int] = set()  # Streets whose all-ins are told in no set order.
        self.construals: dict[int, Construal] = {}  # By position.
        self.outright: set[int] = set()  # Positions of wins against the house that name no bet.
        self.jumps: list[Jump] = []
        self.side_pots: list[tuple[Chips, tuple[Seat, ...]]] = []  # From unrecorded betting too.
        self.unawarded: dict[int, Chips] = {}  # Pots that nobody is said to have won.

    @property
    def has_gaps(self) -> bool:
        return any(each.is_gap for each in self.assumptions)


AS_WRITTEN: Final = Account()  # For every hand that needs no spelling out. Nothing writes to it.
