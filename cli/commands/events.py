"""`floorcall events`."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from cli import options
from cli.lookup import resolve_hand
from cli.terminal.colour import stdout_paint
from cli.terminal.streams import say, write_data
from cli.terminal.text import plain
from ledger.events import Milestone
from ledger.formats.jsonl import write_events
from ledger.formats.sheet import statement
from replay.judging.auditor import open_hand
from replay.judging.milestones import with_milestones
from replay.rules.book_files import book_from


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def events(
    ref: options.HandArgument,
    format: Annotated[Format, Option("--format", help="How to print the events.")] = Format.TEXT,
    hand: options.HandOption = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """List a hand's stored events. For a file, they are those that an import would store.

    Example: floorcall events @17 --format jsonl
    """
    found, key = resolve_hand(ref, ledger, hand, from_, encoding)
    if key is None:
        found = with_milestones(open_hand(found, book_from(rules)).run())
    if format is Format.JSONL:
        write_data(write_events(found))
        return
    paint, names, digits = stdout_paint(), found.names, len(str(len(found.events) - 1))
    for position, event in enumerate(found.events):
        words = plain(statement(event, names, found.header.scale))
        if isinstance(event, Milestone) and event.derived:
            words = paint(f"{words}  # derived under {plain(event.derived.book)}", "cyan")
        say([f"{paint(f'{position:{digits}}', 'dim')}  {words}"])
