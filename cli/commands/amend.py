"""`floorcall amend`."""

from typing import Annotated

from typer import Argument

from cli import options
from cli.lookup import is_path, open_for_decision, resolve_hand
from cli.terminal.rulings import show_decision
from ledger.errors import FloorcallError
from replay.rules.book_files import book_from
from replay.rulings import decisions


def amend(
    stored: options.StoredHand,
    file: Annotated[str, Argument(metavar="FILE", help="The hand as it should have been typed.")],
    by: options.By,
    why: options.Why,
    at: options.At = None,
    hand: options.HandOption = None,
    rules: options.OwnRules = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Supersede a mistyped hand with a corrected one. The original stays in the ledger.

    Example: floorcall amend 2286 corrected.hand --by Eve --why "Ben called 5, not 50"
    """
    if not is_path(file):
        raise FloorcallError(f"there is no file {file}")
    book = book_from(rules)
    corrected = resolve_hand(file, ledger, hand, from_, encoding).hand
    with open_for_decision(stored, ledger) as (store, key):
        decided = decisions.amend(store, key, corrected, by=by, why=why, at=at, book=book)
    show_decision(key, decided)
