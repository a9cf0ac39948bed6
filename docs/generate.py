"""Writes the parts of the manual that come from the code. Run it with `make docs`."""

import inspect
import re
from enum import StrEnum
from pathlib import Path
from typing import get_args

import attrs

from ledger.codec import EVENT_TYPES
from ledger.events.fields import SomeCards
from ledger.strict import is_money
from replay.checks.codes import CODES
from replay.rules.book import Book
from replay.rules.book_files import LIVE_BOOKS, shipped_book
from replay.rules.games import GAMES

FOLDER = Path(__file__).parent
COMPARED = (*LIVE_BOOKS, "pokerstars")


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def findings():
    rows = [
        (f"`{code.name}`", code.severity, code.blame, " ".join(code.explanation.split()))
        for code in CODES.values()
    ]
    return table(("Code", "Usually", "Whose", "Means"), rows)


def games():
    rows = [
        (f"`{game.name}`", game.title, len(game.deck), game.most_players, ticked(game.options))
        for game in GAMES.values()
    ]
    return table(("Name", "Game", "Cards", "Seats", "Options"), rows)


def options():
    found = {(name, o.summary): None for game in GAMES.values() for name, o in game.options.items()}
    return table(("Option", "Means"), [(f"`{name}`", summary) for name, summary in found])


def ticked(names):
    return ", ".join(f"`{name}`" for name in names)


def _settings():
    return [field for field in attrs.fields(Book) if "summary" in field.metadata]


def settings():
    def choices(field):
        literals = [each for each in getattr(field.type, "__args__", ()) if isinstance(each, str)]
        return ticked(literals) or ("`true`, `false`" if field.type is bool else "")

    rows = [(f"`{each.name}`", each.metadata["summary"], choices(each)) for each in _settings()]
    return table(("Setting", "Means", "Choices"), rows)


def differences():
    books, rows = [shipped_book(name) for name in COMPARED], []
    for name in (field.name for field in _settings()):
        values = [getattr(book, name) for book in books]
        if any(value != values[0] for value in values[:-1]):
            cells = [str(value).lower() for value in values]
            marks = ["" if name in book.citations else "°" for book in books]
            rows.append((f"`{name}`", *map(str.__add__, cells, marks)))
    return table(("Setting", *COMPARED), rows)


def events():
    """A section for each module of events, in the order in which a hand meets the first few."""
    first = ["seating", "wagers", "dealing", "payouts"]
    modules = {inspect.getmodule(kind) for kind in EVENT_TYPES.values()}
    by_name = {module.__name__.rpartition(".")[2]: module for module in modules}
    sections = []
    for name in dict.fromkeys([*first, *sorted(by_name)]):
        module = by_name[name]
        kinds = [kind for kind in EVENT_TYPES.values() if kind.__module__ == module.__name__]
        kinds.sort(key=lambda kind: list(vars(module)).index(kind.__name__))
        rows = [
            (f"`{kind.tag}`", f"`{kind.__name__}`", _one_line(kind.__doc__), _fields(kind))
            for kind in kinds
        ]
        heading = f"### {name.replace('_', ' ').capitalize()}\n\n{_one_line(module.__doc__)}\n\n"
        sections.append(heading + table(("`type`", "Class", "Means", "Fields"), rows))
    return "\n".join(sections)


def _one_line(text):
    return " ".join((text or "").split()).replace("|", "\\|")


def _fields(kind):
    """Those that are needed are bold. The comment on a field's line explains it."""
    source = "".join(inspect.getsource(base) for base in kind.__mro__[:-1])
    described = []
    for field in attrs.fields(kind):
        name = f"**`{field.name}`**" if field.default is attrs.NOTHING else f"`{field.name}`"
        default = f", by default `{field.default}`" if field.default else ""
        comment = re.search(rf"(?m)^    {field.name}: .*  # (.*)", source)
        note = f". {_one_line(comment[1])}" if comment else ""
        described.append(f"{name}: {_holds(field.type)}{default}{note}")
    return "<br>".join(described)


def _holds(kind):
    if is_money(kind):
        return "chips"
    if kind == SomeCards:
        return "cards"
    if parts := get_args(kind):
        return f"list, each {_holds(parts[0])}" if parts[-1] is ... else _holds(parts[0])
    if attrs.has(kind):
        return f"object with {ticked(attrs.fields_dict(kind))}"
    if issubclass(kind, StrEnum):
        return f"one of {ticked(kind)}"
    return {int: "number", str: "text", bool: "true or false"}.get(kind, kind.__name__)


def generated(text):
    """A page, with each stretch between `<!-- name -->` and `<!-- end -->` written afresh."""

    def fresh(match):
        return f"<!-- {match[1]} -->\n{globals()[match[1]]()}<!-- end -->"

    return re.sub(r"(?s)<!-- (?!end)(\w+) -->\n.*?<!-- end -->", fresh, text)


if __name__ == "__main__":
    for page in FOLDER.glob("*.md"):
        page.write_text(generated(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
