"""`floorcall rebuild`."""

from functools import partial

from cli import options
from cli.terminal.text import counted
from ledger.store import Ledger
from replay.index.assessing import assess
from replay.index.review import review
from replay.rules.book_files import book_from


def rebuild(
    rules: options.RulesOption = None, ledger: options.LedgerOption = options.DEFAULT_LEDGER
) -> None:
    """Audit every stored hand again, and make the index afresh. The record is not touched.

    Example: floorcall rebuild --rules our-room.toml
    """
    book = book_from(rules)
    with Ledger(ledger, "write") as store:
        hands = store.rebuild(partial(assess, book=book))
        review(store, book)
    print(f"Rebuilt the index of {counted(hands, 'hand')}.")
