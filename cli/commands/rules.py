"""`floorcall rules`."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated

import attrs
from typer import Argument

from cli.terminal.colour import Paint, stdout_paint
from cli.terminal.streams import say
from cli.terminal.text import plain, table
from replay.rules.book import Book
from replay.rules.book_files import DEFAULT_BOOK, book_names, load_book


def rules(
    name: Annotated[
        str | None, Argument(metavar="NAME|FILE", help="A shipped book, or a room's own.")
    ] = None,
) -> None:
    """List the rule books, or show one: each setting, what it means and where it is written.

    Example: floorcall rules roberts
    """
    if name is None:
        say(table((each, load_book(each).title) for each in book_names()))
        say([f"\nA hand that names no book and no site is judged under {DEFAULT_BOOK}."])
    else:
        say(_book_lines(load_book(name), stdout_paint()))


def _book_lines(book: Book, paint: Paint) -> Iterator[str]:
    yield paint(plain(f"{book.title} ({book.name})"), "bold")
    yield "A setting with no rule beneath it has no confirmed source."
    for setting in attrs.fields(Book):
        if summary := setting.metadata.get("summary"):
            yield ""
            yield paint(plain(f"{setting.name} = {_toml(getattr(book, setting.name))}"), "bold")
            yield f"  {summary}"
            if citation := book.citations.get(setting.name):
                yield f"  {paint('rule:', 'cyan')} {plain(citation)}"


def _toml(value: object) -> str:
    """A value as a room would write it in its own book."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, filter=lambda _, each: each not in (None, {}))  # type: ignore[arg-type]
    if value is None or value == {}:
        return "(not set)"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{key} = {_toml(each)}' for key, each in value.items())} }}"
    return json.dumps(value) if isinstance(value, bool | str) else str(value)
