"""`floorcall amend`."""

from typing import Annotated

from typer import Argument

from cli import options
from cli.commands.deciding import At, By, OwnRules, StoredHand, Why, stored_key
from cli.terminal.colour import stdout_paint
from cli.terminal.decisions import decision_lines
from cli.terminal.streams import say
from ledger.errors import FloorcallError
from ledger.store import Ledger
from replay.room import decisions


def amend(
    stored: StoredHand,
    file: Annotated[str, Argument(metavar="FILE", help="The hand as it should have been typed.")],
    by: By,
    why: Why,
    at: At = None,
    hand: options.HandOption = None,
    rules: OwnRules = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Supersede a mistyped hand with a corrected one. The original stays in the ledger.

    Example: floorcall amend 2286 corrected.hand --by Eve --why "Ben called 5, not 50"
    """
    if not options.is_path(file):
        raise FloorcallError(f"there is no file {file}")
    book = options.book_from(rules)
    corrected = options.resolve_hand(file, ledger, hand, from_, encoding).hand
    with Ledger(ledger, "write") as store:
        key = stored_key(store, stored)
        decided = decisions.amend(store, key, corrected, by=by, why=why, at=at, book=book)
    say(decision_lines(key, decided, stdout_paint()))
