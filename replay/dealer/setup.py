"""All that is settled before the first card: the stakes, the seats and who has agreed to what."""

from collections.abc import Sequence

from attrs import field, frozen

from ledger.errors import FloorcallError
from ledger.events import BoughtIn, HandStarted, Seat, Seated, Wagered
from replay.rules.book import Book
from replay.rules.book_files import DEFAULT_BOOK, as_book, shipped_book
from replay.rules.game import Game
from replay.rules.games import find_game


class CannotDeal(FloorcallError):
    """No such hand can be dealt."""


@frozen
class Setup:
    """The book defaults to the one that the header names."""

    header: HandStarted
    seats: Sequence[Seated]
    book: Book = field(kw_only=True, converter=as_book)
    big_blind_ante: bool = field(default=False, kw_only=True)  # One ante serves the whole table.
    dead_small_blind: bool = field(default=False, kw_only=True)  # Its seat is empty.
    straddler: Seat | None = field(default=None, kw_only=True)
    killer: Seat | None = field(default=None, kw_only=True)  # The header gives the kill's size.
    runs: int = field(default=1, kw_only=True)  # Boards to run, should the betting end early.
    buy_ins: tuple[BoughtIn, ...] = field(default=(), kw_only=True)
    side_bets: tuple[Wagered, ...] = field(default=(), kw_only=True)  # Against the house.

    @book.default
    def _named_book(self) -> Book:
        return shipped_book(self.header.rules or DEFAULT_BOOK)

    @property
    def game(self) -> Game:
        return find_game(self.header.game, self.header.options)


def check_players(game: Game, players: int) -> None:
    if not fewest_players(game) <= players <= game.most_players:
        raise CannotDeal(
            f"{game.name} seats {fewest_players(game)} to {game.most_players} players, "
            f"not {players}"
        )


def fewest_players(game: Game) -> int:
    return 1 if game.is_banked else 2
