"""What a table must be like for a fault to be possible there."""

from collections.abc import Callable

from attrs import frozen

from ledger.events import Betting
from replay.rules.book import Book
from replay.rules.game import Game, Opener


@frozen
class Scene:
    game: Game
    book: Book
    betting: Betting | None
    players: int | None

    @property
    def fixed(self) -> bool:
        return self.betting is Betting.LIMIT


@frozen
class Need:
    words: str
    met: Callable[[Scene], object]


def _odd_chips_are_placed(scene: Scene) -> bool:
    game, book = scene.game, scene.book
    stud_rule = book.stud_low_odd_chip if game.ranking.low else book.stud_odd_chip
    return (stud_rule if game.is_stud else book.odd_chip) != "any"


POTS = Need("a game played for pots", lambda s: not s.game.is_banked)
HOUSE_GAME = Need("a game against the house", lambda s: s.game.is_banked)
BOARD = Need("a game with a board", lambda s: s.game.board_size)
BLINDS = Need("a game with blinds", lambda s: not s.game.is_stud and s.game.streets[0].betting)
BRING_IN = Need(
    "a stud game with a bring-in", lambda s: s.game.is_stud and s.game.opener != Opener.BEST_SHOWING
)
SPLITS = Need("a game in which equal hands split the pot", lambda s: not s.game.suits_break_ties)

LIMIT = Need("fixed-limit betting", lambda s: s.fixed)
BIG_BET = Need("no-limit or pot-limit betting", lambda s: not s.fixed)
POT_LIMIT = Need(
    "pot-limit betting", lambda s: s.betting in (Betting.POT_LIMIT, Betting.POT_LIMIT_PREFLOP)
)

ANY_NUMBER = Need("the number of players left open", lambda s: s.players is None)
CAP = Need(
    "three players, or a book that caps heads-up play (such as pokerstars)",
    lambda s: s.players != 2 or s.book.heads_up in ("never", "event-final-two"),
)

TOURNAMENT = Need("a tournament book (such as tda)", lambda s: s.book.tournament)
OPEN_RAKE = Need(
    "a cash book with no rake schedule (such as wsop-live)",
    lambda s: not s.book.tournament and s.book.rake is None,
)
UNEVEN_RAKE = Need(
    "a book that rakes winners unevenly (such as pokerstars)", lambda s: s.book.uneven_rake
)
ODD_CHIP_RULE = Need("a book that places odd chips (such as wsop-live)", _odd_chips_are_placed)
STRADDLE_RULE = Need(
    "a book that restricts straddles (such as wsop-live)",
    lambda s: (s.book.limit_straddles if s.fixed else s.book.straddles) != "any",
)
BUY_IN_RULE = Need(
    "a book with a minimum buy-in (such as wsop-live)", lambda s: s.book.buy_in != "any"
)
ALL_INS_SHOWN = Need(
    "a book that has all-in hands turned up (such as tda)",
    lambda s: s.book.all_in_hands_shown != "to-win",
)
NO_PAY_TABLES = Need(
    "a book with no pay tables (such as wsop-live)", lambda s: not s.book.pay_tables
)
