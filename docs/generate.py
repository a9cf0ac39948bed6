"""Writes the parts of the manual that come from the code. Run it with `make docs`."""

import re
from pathlib import Path

import attrs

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


def generated(text):
    """A page, with each stretch between `<!-- name -->` and `<!-- end -->` written afresh."""

    def fresh(match):
        return f"<!-- {match[1]} -->\n{globals()[match[1]]()}<!-- end -->"

    return re.sub(r"(?s)<!-- (?!end)(\w+) -->\n.*?<!-- end -->", fresh, text)


if __name__ == "__main__":
    for page in FOLDER.glob("*.md"):
        page.write_text(generated(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
