"""`floorcall void`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.lookup import open_for_decision
from cli.terminal.rulings import show_decision
from ledger.errors import FloorcallError
from replay.index.stored_hands import find_record, find_standing, find_void
from replay.rules.book_files import book_from
from replay.rulings import decisions


def void(
    hand: options.StoredHand,
    by: options.By,
    why: options.Why,
    at: options.At = None,
    record_only: Annotated[
        bool,
        Option("--record-only", help="Withdraw this one record, and leave the hand's others."),
    ] = False,
    undo: Annotated[
        bool, Option("--undo", help="Reverse a void that was made by mistake, by a new event.")
    ] = False,
    rules: options.OwnRules = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
) -> None:
    """Cancel a hand with every record that agrees with this one, or withdraw one record.

    It stays in the ledger, but no longer fails the audit or counts in `report` and `owed`. For a
    hand that was entered twice, give the second copy's @key and --record-only.

    Example: floorcall void 2286 --by Eve --why "Fouled deck; all bets returned"
    """
    if undo and record_only:
        raise FloorcallError("--undo reverses either kind of void; give it without --record-only")
    book = book_from(rules)
    find = find_void if undo else find_record if record_only else find_standing
    with open_for_decision(hand, ledger, find) as (store, key):
        if undo:
            decided = decisions.reinstate(store, key, by=by, why=why, at=at, book=book)
        else:
            decided = decisions.void(
                store, key, by=by, why=why, at=at, book=book, record_only=record_only
            )
    show_decision(key, decided)
