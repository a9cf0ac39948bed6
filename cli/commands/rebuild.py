"""`floorcall rebuild`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.filters import filtered
from cli.terminal.streams import say
from cli.terminal.text import counted, plain
from ledger.errors import FloorcallError
from ledger.store import Filters, Ledger
from replay.index.stored_books import hands_to_put_under
from replay.rules.book_files import book_from


@filtered
def rebuild(
    rules: Annotated[
        str | None,
        Option(
            "--rules",
            metavar="NAME|FILE",
            help="Record that every hand is judged under this book from now on; or, if some"
            " hands lack a book of this name, only those.",
        ),
    ] = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    jobs: options.JobsOption = None,
    *,
    filters: Filters,
) -> None:
    """Audit every stored hand again under its own book, and make the index afresh.

    The filters choose which hands are put under --rules.

    Example: floorcall rebuild --ledger room.db
    """
    book = book_from(rules)
    if not book and filters != Filters():
        raise FloorcallError("the whole index is rebuilt; filters only choose hands for --rules")
    with Ledger(ledger, "write") as store:
        books = hands_to_put_under(store, book, filters) if book else {}
        hands = store.rebuild(jobs=jobs, books=books)
    say([f"Rebuilt the index of {counted(hands, 'hand')}."])
    if book and books:
        changed = counted(len(books), "hand is", "hands are")
        say([plain(f"The record now says that {changed} judged under '{book.name}'.")])
