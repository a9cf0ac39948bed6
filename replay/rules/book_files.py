"""Loads rule books: those that ship in `replay/books`, and a room's own."""

import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeAlias

import tomli
from attrs import evolve

from ledger.errors import FloorcallError, suggest
from replay.rules.book import Book
from replay.rules.pay_tables import PAY_LINES
from replay.rules.toml_values import BadSetting, convert_fields

DEFAULT_BOOK: Final = "wsop-live"
LIVE_BOOKS: Final = (DEFAULT_BOOK, "wsop-tournament", "tda", "roberts", "cardroom")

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
    try:
        parent = table.pop("extends", None)
        own: dict[str, Any] = {"name": path.stem, **convert_fields(table, Book)}
        _check_choices(own)
    except BadSetting as error:
        found = re.search(rf"^[ \t\[\w.]*\b{re.escape(error.key)}\b", text, re.MULTILINE)
        line = f":{text.count(chr(10), 0, found.start()) + 1}" if found else ""
        raise FloorcallError(f"{path}{line}: {error}") from None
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


def _check_choices(own: dict[str, Any]) -> None:
    if sorted(own.get("suit_order", "shdc")) != list("cdhs"):
        raise BadSetting("suit_order", 'suit_order must give each suit once, as in "shdc"')
    for players in own["rake"].cap_by_players if "rake" in own else ():
        if not players.isdecimal():
            raise BadSetting(players, f"cap_by_players takes numbers of players, not '{players}'")
    for spot, lines in own.get("pay_tables", {}).items():
        if spot not in PAY_LINES:
            raise BadSetting(spot, f"there is no side bet '{spot}'; {suggest(spot, PAY_LINES)}")
        for line in lines:
            if line not in PAY_LINES[spot]:
                raise BadSetting(line, f"{spot} has no '{line}'; {suggest(line, PAY_LINES[spot])}")


# A book, a shipped book's name, or the path of a room's own. `None` leaves it to the hand.
BookChoice: TypeAlias = Book | str | Path | None


def book_from(choice: BookChoice) -> Book | None:
    return None if choice is None else as_book(choice)


def as_book(choice: Book | str | Path) -> Book:
    return choice if isinstance(choice, Book) else load_book(choice)
