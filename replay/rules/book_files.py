"""Loads rule books: those that ship in `replay/books`, and a room's own."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final, TypeAlias

import tomli
from attrs import asdict, evolve, fields_dict

from ledger.errors import FloorcallError, suggest
from ledger.hand import Hand
from ledger.recorded_book import book_text
from replay.rules.book import Book, RakeSchedule
from replay.rules.pay_tables import PAY_LINES
from replay.rules.toml_values import BadSetting, convert_fields

DEFAULT_BOOK: Final = "wsop-live"
LIVE_BOOKS: Final = (DEFAULT_BOOK, "wsop-tournament", "tda", "roberts", "cardroom")
MAX_BOOK: Final = 1 << 18  # Characters, in the form in which a ledger stores a book.

_SHELF = Path(__file__).parent.parent / "books"


@cache
def book_names() -> tuple[str, ...]:
    others = sorted(path.stem for path in _SHELF.glob("*.toml") if path.stem not in LIVE_BOOKS)
    return (*LIVE_BOOKS, *others)


@cache
def shipped_book(name: str) -> Book:
    """A shipped book. Records can name only these, so that no hand makes us open a file."""
    if name not in book_names():
        raise FloorcallError(f"there is no rule book '{name}'; {suggest(name, book_names())}")
    return _read(_SHELF / f"{name}.toml", ())


def load_book(name: str | Path) -> Book:
    """A shipped book by its name, or a room's own by its path."""
    return _find(str(name), Path(), ())


def _find(name: str, folder: Path, extending: tuple[Path, ...]) -> Book:
    path = folder / name
    if name not in book_names() and (path.suffix == ".toml" or path.is_file()):
        return _read(path, extending)
    return shipped_book(name)


def _read(path: Path, extending: tuple[Path, ...]) -> Book:
    if path.resolve() in extending:
        raise FloorcallError(f"{path}: this book extends itself")
    try:
        data = path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        table = tomli.loads(text, parse_float=Decimal)
    except OSError as error:
        raise FloorcallError(f"{path}: {error.strerror}") from None
    except (UnicodeError, tomli.TOMLDecodeError) as error:
        raise FloorcallError(f"{path}: not a TOML rule book: {error}") from None
    if not table:
        raise FloorcallError(f'{path}: this rule book is empty; begin with extends = "wsop-live"')
    try:
        parent = table.pop("extends", None)
        own: dict[str, Any] = {"name": path.stem, **convert_fields(table, Book)}
        _check_choices(own)
    except BadSetting as error:
        line = _line_of(error.keys, text)
        raise FloorcallError(f"{path}{f':{line}' if line else ''}: {error}") from None
    own.setdefault("title", own["name"])
    if path.parent == _SHELF:
        # A shipped book cites only what its own source says, whatever settings it shares.
        own.setdefault("citations", {})
        return evolve(shipped_book(parent), **own) if parent else Book(**own)
    base = _find(str(parent or DEFAULT_BOOK), path.parent, (*extending, path.resolve()))
    changed = dict.fromkeys(own, f"{own['title']} (house rule)")
    own["citations"] = {**base.citations, **changed, **own.get("citations", {})}
    if "raise_cap" in own:
        own.setdefault("two_round_raise_cap", None)
    return evolve(base, **own)


def _line_of(keys: list[str], text: str) -> int | None:
    """Each key is sought after the one that holds it, since two tables may have the same."""
    text, at = re.sub("#.*", "", text), -1
    for key in keys:
        pattern = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?[ \t]*[=.\]]""")
        if found := pattern.search(text, at + 1):
            at = found.start()
    return text.count("\n", 0, at) + 1 if at >= 0 else None


def _check_choices(own: dict[str, Any]) -> None:
    if sorted(own.get("suit_order", "shdc")) != list("cdhs"):
        raise BadSetting("suit_order", 'suit_order must give each suit once, as in "shdc"')
    if "rake" in own:
        _check_rake(own["rake"])
    if "kill" in own and not own.setdefault("kills", True):
        raise BadSetting("kills", "a book with a [kill] game cannot have kills = false")
    for spot, lines in own.get("pay_tables", {}).items():
        if spot not in PAY_LINES:
            raise BadSetting(spot, f"there is no side bet '{spot}'; {suggest(spot, PAY_LINES)}")
        for line in lines:
            if line not in PAY_LINES[spot]:
                raise BadSetting(line, f"{spot} has no '{line}'; {suggest(line, PAY_LINES[spot])}")


def _check_rake(rake: RakeSchedule) -> None:
    for blind in rake.by_big_blind:
        if not re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]{1,8})?", blind):
            cause = f"by_big_blind takes amounts in quotes, such as \"0.50\", not '{blind}'"
            raise BadSetting("by_big_blind", cause)
    for caps in (rake.cap_by_players, *(at.cap_by_players for at in rake.by_big_blind.values())):
        for players in caps:
            if not players.isdecimal():
                cause = f"cap_by_players takes numbers of players, not '{players}'"
                raise BadSetting(players, cause)


# A book, a shipped book's name, or the path of a room's own. `None` leaves it to the hand.
BookChoice: TypeAlias = Book | str | Path | None


def book_from(choice: BookChoice) -> Book | None:
    return None if choice is None else as_book(choice)


def as_book(choice: Book | str | Path) -> Book:
    return choice if isinstance(choice, Book) else load_book(choice)


def book_for(hand: Hand, given: Book | None = None) -> Book | None:
    """The book that was asked for, or else the one that a ledger holds for the hand, if any."""
    text = book_text(hand.source)
    return given or (_book_in(text) if text else None)


def is_whole_book(text: str) -> bool:
    return text.startswith('{"name":')


@lru_cache(maxsize=16)
def text_of_book(book: Book) -> str:
    """A book as a ledger stores it: a shipped one's name, or every setting of any other."""
    text = _settings_of(book)
    if book.name in book_names() and text == _settings_of(shipped_book(book.name)):
        return book.name
    if len(text) > MAX_BOOK:
        raise FloorcallError(f"the rule book '{book.name}' is over {MAX_BOOK:,} characters long")
    _book_in(text)  # A book that a program made may hold what could not be read back.
    return text


def _settings_of(book: Book) -> str:
    return json.dumps(asdict(book), default=_exactly, separators=(",", ":"))


def _exactly(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else str(value)


@lru_cache(maxsize=16)
def _book_in(text: str) -> Book | None:
    """A setting that is newer than the text has its default. A bare name may be of no book."""
    if not is_whole_book(text):
        return shipped_book(text) if text in book_names() else None
    table = json.loads(text, object_hook=lambda t: {k: v for k, v in t.items() if v is not None})
    known = {name: value for name, value in table.items() if name in fields_dict(Book)}
    return Book(**convert_fields(known, Book))
