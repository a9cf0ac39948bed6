"""Events that set the scene: the game, its stakes and its players."""

from enum import StrEnum

from attrs import frozen

from ledger.events.base import Event, PlayerEvent
from ledger.events.fields import (
    Amount,
    Count,
    Scale,
    SeatNumber,
)
from ledger.events.terms import Betting, Kill


class AnteFrom(StrEnum):
    BIG_BLIND = "big-blind"
    BUTTON = "button"


# With this many fields, a dict is far quicker to fill. Its parent's way of pickling would drop it.
@frozen(kw_only=True, slots=False, getstate_setstate=True)
class HandStarted(Event):
    """The first event of every hand. What the source does not state is `None`."""

    tag = "hand-started"
    hand: str | None = None  # The source's own number, which need not be unique.
    game: str
    options: tuple[str, ...] = ()
    betting: Betting | None = None
    scale: Scale = 0  # Decimal places: at 2, every amount in the hand counts cents.
    currency: str | None = None
    small_bet: Amount | None = None
    big_bet: Amount | None = None
    small_blind: Amount | None = None
    big_blind: Amount | None = None
    button_blind: Amount | None = None
    ante: Amount | None = None
    bring_in: Amount | None = None
    min_bet: Amount | None = None
    maximum: Amount | None = None  # The most that one player may put in, ante included.
    kill: Kill | None = None  # The stakes above are the normal ones, before the kill.
    chip: Amount | None = None  # The smallest chip in play.
    button: SeatNumber | None = None
    rules: str | None = None  # The rule book that the record names.
    site: str | None = None  # The room that dealt it, by the name of its rule book.
    table: str | None = None
    table_size: SeatNumber | None = None
    dealer: str | None = None
    time: str | None = None  # ISO 8601, with an offset only if the source gave one.
    zone: str | None = None  # As the source wrote it: `ET`, `Europe/Paris`.
    tournament: str | None = None  # Its number or name; empty for an unnamed tournament.
    players_left: Count | None = None  # In the whole tournament.
    hero: SeatNumber | None = None  # Whose view this is: their cards are logged whatever they do.
    fast_fold: bool = False  # Players are drawn from a pool for each hand.
    pooled_antes: bool = False  # Even a player short of the ante can win all the antes.
    rake_unstated: bool = False  # The house may have taken a rake that the record omits.
    uncalled_in_winnings: bool = False  # An uncalled bet is paid out as part of the pot.
    ante_from: AnteFrom | None = None  # One player pays the ante, for the whole table.


@frozen
class Seated(PlayerEvent):
    """A player was at the table. One who is sitting out is dealt in only if they take part."""

    tag = "seated"
    name: str
    stack: Amount | None = None
    sitting_out: bool = False


@frozen
class BoughtIn(PlayerEvent):
    """A player bought into the game before this hand. The stack already includes it."""

    tag = "bought-in"
    amount: Amount
