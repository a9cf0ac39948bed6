"""Opens a table: what each game needs to be told, and the first hand's events."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from attrs import field, frozen

from ledger.errors import BadRecord
from ledger.events import Betting, Event, HandStarted, Seat, Seated
from ledger.events.seating import AnteFrom
from ledger.money import MAX_SCALE
from replay.dealer.lineup import usual_betting
from replay.dealer.next_hand import posts
from replay.dealer.setup import Setup, check_players, fewest_players
from replay.dealer.setup_errors import vet
from replay.live.moves import Answer, chips_in
from replay.rules.book import Book
from replay.rules.book_files import DEFAULT_BOOK, book_names, shipped_book
from replay.rules.game import Game, Opener
from replay.rules.games import GAMES, find_game

_STRUCTURES: Final = (Betting.LIMIT, Betting.NO_LIMIT, Betting.POT_LIMIT)


@frozen
class Stake:
    name: str  # The header's field.
    label: str
    usual: str  # Empty for one that may be left out.


@frozen(kw_only=True)
class Form:
    """What to ask for one game, with these options and this betting."""

    games: tuple[Answer, ...]
    books: tuple[Answer, ...]
    options: tuple[Answer, ...]
    structures: tuple[Answer, ...]
    betting: Betting | None
    stakes: tuple[Stake, ...]
    has_button: bool
    may_share_ante: bool
    fewest_players: int
    most_players: int


@frozen(kw_only=True)
class NewTable:
    """Amounts are decimal strings. The players sit in seats 1, 2 and so on."""

    game: str
    players: Sequence[tuple[str, str]]  # Each name with its stack.
    options: Sequence[str] = ()
    betting: Betting | None = None
    stakes: Mapping[str, str] = field(factory=dict)
    big_blind_ante: bool = False
    button: Seat | None = None  # With none it is the last seat's.
    rules: str | None = None
    currency: str | None = None
    table: str | None = None
    dealer: str | None = None


def form(name: str, options: Sequence[str], betting: Betting | None, book: Book | None) -> Form:
    """A server that has a `book` of its own offers no other."""
    game = find_game(name, tuple(options))
    betting = None if game.is_banked else betting or usual_betting(game)
    shipped = map(shipped_book, sorted(book_names(), key=lambda each: each != DEFAULT_BOOK))
    books = [book] if book else [each for each in shipped if not each.online]
    stakes = _stakes(game, betting)
    return Form(
        games=tuple(Answer(each.title, each.name) for each in GAMES.values()),
        books=tuple(Answer(each.title, each.name) for each in books),
        options=tuple(Answer(each.summary, key) for key, each in game.options.items()),
        structures=tuple(
            Answer(each.replace("-", " ").capitalize(), each.value)
            for each in (_STRUCTURES if betting else ())
        ),
        betting=betting,
        stakes=tuple(stakes),
        has_button=not (game.is_stud or game.is_banked),
        may_share_ante=any(stake.name == "big_blind" and stake.usual for stake in stakes),
        fewest_players=fewest_players(game),
        most_players=game.most_players,
    )


def _stakes(game: Game, betting: Betting | None) -> list[Stake]:
    if game.is_banked:
        return [Stake("ante", "Ante", "10")]
    is_limit = betting is Betting.LIMIT
    stakes = [Stake("small_bet", "Small bet", "4"), Stake("big_bet", "Big bet", "8")] * is_limit
    if game.is_stud or not game.streets[0].betting:
        stakes.append(Stake("ante", "Ante", "1"))
        if game.is_stud and game.opener is not Opener.BEST_SHOWING:
            stakes.append(Stake("bring_in", "Bring-in", "2"))
        stakes += [Stake("min_bet", "Least bet", "4")] * (not is_limit)
    elif game.button_blind:
        stakes += [Stake("ante", "Ante", "4"), Stake("button_blind", "Button blind", "4")]
        stakes += [Stake("small_blind", "Small blind", ""), Stake("big_blind", "Big blind", "")]
    else:
        stakes += [Stake("small_blind", "Small blind", "2"), Stake("big_blind", "Big blind", "4")]
        stakes.append(Stake("ante", "Ante", ""))
    usual_maximum = "100" if game.suits_break_ties or game.maximum_by_round else ""
    stakes += [Stake("maximum", "Most in a hand", usual_maximum)] * (not is_limit)
    return [*stakes, Stake("chip", "Smallest chip", "")]


def first_hand(asked: NewTable, book: Book | None, time: str | None) -> list[Event]:
    """The header, the seats and the forced bets. Raises a `FloorcallError` if they do not fit."""
    game = find_game(asked.game, tuple(asked.options))
    book = book or shipped_book(asked.rules or DEFAULT_BOOK)
    betting = None if game.is_banked else asked.betting or usual_betting(game)
    check_players(game, len(asked.players))
    given = {name: text.strip() for name, text in asked.stakes.items() if text.strip()}
    if unknown := given.keys() - {stake.name for stake in _stakes(game, betting)}:
        raise BadRecord(f"this game has no stake called '{min(unknown)}'")
    amounts = [*given.values(), *(stack.strip() for _, stack in asked.players)]
    places = max(len(text.partition(".")[2]) for text in amounts)
    scale = min(MAX_SCALE, max(places, 2) if places and asked.currency else places)
    sizes: dict[str, Any] = {
        name: _chips(text, scale, name) or None for name, text in given.items()
    }
    has_button = not (game.is_stud or game.is_banked)
    header = HandStarted(
        hand="1",
        game=game.name,
        options=tuple(asked.options),
        betting=betting,
        scale=scale,
        currency=asked.currency or None,
        button=(asked.button or len(asked.players)) if has_button else None,
        rules=book.name,
        table=asked.table or None,
        dealer=asked.dealer or None,
        time=time,
        ante_from=AnteFrom.BIG_BLIND if asked.big_blind_ante and "ante" in given else None,
        **sizes,
    )
    seats = []
    for seat, (name, stack) in enumerate(asked.players, 1):
        if not name.strip():
            raise BadRecord(f"seat {seat} needs a name")
        seats.append(Seated(seat, name.strip(), _chips(stack, scale, f"stack in seat {seat}")))
    setup = Setup(header, seats, book=book, big_blind_ante=asked.big_blind_ante)
    vet(setup)
    return [header, *seats, *posts(setup)]


def _chips(text: str, scale: int, what: str) -> int:
    whole, _, fraction = text.strip().partition(".")
    if not (whole + fraction).isdecimal():
        raise BadRecord(f"the {what.replace('_', ' ')} must be a number, such as 200 or 2.50")
    return chips_in(text.strip(), scale)
