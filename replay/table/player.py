"""One seat's chips and cards."""

from typing import Final

from mypy_extensions import mypyc_attr

from ledger.cards import UNKNOWN, Card, Cards
from ledger.events import Seat, Seated
from ledger.money import MAX_CHIPS, Chips

BOTTOMLESS: Final[Chips] = 10**6 * MAX_CHIPS  # Stands for a stack that the record does not give.
NOT_YET: Final[Chips] = -1


@mypyc_attr(serializable=True)  # Or `copy` fails once compiled.
class Player:
    # Plain defaults, since a table makes several of these for each of millions of hands.
    put: Chips = 0  # Live chips on this street.
    stake: Chips = 0  # Live chips on earlier streets, less any that nobody called.
    ante: Chips = 0
    dead: Chips = 0
    uncalled: Chips = 0
    cut_back: Chips = 0  # The part of that which came back while the betting was open.
    seen: Chips = NOT_YET  # The level just after their last action on this street.
    live = True  # Dealt in, and not folded.
    posted_all = False  # Forced bets took all that they had.
    posted_button_blind = False
    overdrawn = False  # Put in more than they could, and all-in unless they act again.
    skipped = False  # A round ended before they could answer a wager, so they never covered it.
    lapsed = False  # Passed over while facing a bet, and out unless they act again.

    down: Cards = ()  # Only the cards that are known, as with `up`.
    up: Cards = ()
    down_dealt = 0  # How many the record dealt, known or not.
    up_dealt = 0
    dealt_on = 0  # In stud, the last street on which they were dealt a card.
    first_down = 0  # How many came face down on the first street, and the position of the last.
    first_dealt_at = 0
    drew_on = 0  # The last street on which they drew or stood pat.
    draw_due = 0  # Replacements still to come.
    drew_short_at = 0
    showed_too_many = False
    tabled = False  # Turned up a whole hand, or one that the record could not make out.
    shown: Cards = ()
    mucked_at = 0  # The position of the event, so that the last to give up is known.

    def __init__(self, seat: Seat, name: str, stack: Chips | None) -> None:
        self.seat = seat
        self.name = name
        self.stack = stack  # When the hand began.
        self.behind = BOTTOMLESS if stack is None else stack  # What they may still wager.

    @property
    def all_in(self) -> bool:
        return self.behind <= 0

    @property
    def paid_in(self) -> Chips:
        """Everything that they pushed forward, called or not."""
        return self.ante + self.dead + self.stake + self.put + self.uncalled

    @property
    def left(self) -> Chips:
        """What remains of their stack, whatever the table's maximum."""
        return BOTTOMLESS if self.stack is None else self.stack - self.paid_in + self.cut_back

    @property
    def cards(self) -> Cards:
        return self.down + self.up

    def pay(self, chips: Chips, all_in: bool) -> None:
        """Chips follow the log, even past the stack or the table's maximum."""
        self.overdrawn = chips > self.behind and not all_in
        self.behind = 0 if all_in or self.overdrawn else self.behind - chips

    def take_back(self, chips: Chips, maximum: Chips | None) -> None:
        """Have part of this street's wager to play with again."""
        self.put -= chips
        self.uncalled += chips
        self.cut_back += chips
        staked = self.paid_in - self.cut_back
        room = self.left if maximum is None else min(self.left, maximum - staked)
        self.behind, self.overdrawn = max(0, room), room < 0

    def learn(self, cards: tuple[Card, ...]) -> None:
        self.down += tuple(c for c in dict.fromkeys(cards) if c != UNKNOWN and c not in self.cards)


def player_at(seated: Seated) -> Player:
    return Player(seated.seat, seated.name, seated.stack)
