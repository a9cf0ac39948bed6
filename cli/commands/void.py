"""`floorcall void`."""

from cli import options
from cli.lookup import to_decide
from cli.terminal.colour import stdout_paint
from cli.terminal.decisions import decision_lines
from cli.terminal.streams import say
from replay.rules.book_files import book_from
from replay.rulings import decisions


def void(
    hand: options.StoredHand,
    by: options.By,
    why: options.Why,
    at: options.At = None,
    rules: options.OwnRules = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
) -> None:
    """Cancel a hand, or throw out a false record of one. This cannot be undone.

    It stays in the ledger, but no longer fails the audit or counts in `report` and `owed`.

    Example: floorcall void 2286 --by Eve --why "Fouled deck; all bets returned"
    """
    book = book_from(rules)
    with to_decide(hand, ledger) as (store, key):
        decided = decisions.void(store, key, by=by, why=why, at=at, book=book)
    say(decision_lines(key, decided, stdout_paint()))
