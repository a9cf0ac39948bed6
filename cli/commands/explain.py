"""`floorcall explain`."""

from typing import Annotated

from typer import Argument

from cli.terminal.colour import stdout_paint
from cli.terminal.streams import say
from cli.terminal.text import table
from ledger.errors import FloorcallError, suggest
from ledger.findings import Blame
from replay.checks.codes import CODES, Code
from replay.rules.book import Book
from replay.rules.book_files import book_names, shipped_book

_WHOSE = {
    Blame.DEALER: "counted as the dealer's fault",
    Blame.PLAYER: "counted as a player's fault",
    Blame.RECORD: "counted as a gap in the record",
}


def explain(
    name: Annotated[str | None, Argument(metavar="CODE", help="A finding's code.")] = None,
) -> None:
    """List the finding codes, or explain one with each book's rule.

    Example: floorcall explain raise-past-cap
    """
    if name is None:
        say(table((code.name, code.severity, _first_sentence(code)) for code in CODES.values()))
        return
    if name not in CODES:
        raise FloorcallError(f"there is no code '{name}'; {suggest(name, sorted(CODES))}")
    code, paint = CODES[name], stdout_paint()
    cited = [(book, rule) for book in book_names() for rule in _rules(shipped_book(book), code)]
    say([f"{paint(code.name, 'bold')} ({code.severity}, {_WHOSE[code.blame]})", ""])
    say([code.explanation, ""])
    say(table(cited) or ["No shipped book has a confirmed rule for it."])


def _first_sentence(code: Code) -> str:
    return " ".join(code.explanation.split()).partition(". ")[0].removesuffix(".")


def _rules(book: Book, code: Code) -> list[str]:
    keys = (code.name, *code.settings)
    return list(dict.fromkeys(book.citations[key] for key in keys if key in book.citations))
