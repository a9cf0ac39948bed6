"""`floorcall ruling`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.lookup import open_for_decision
from cli.terminal.rulings import show_decision
from replay.rules.book_files import book_from
from replay.rulings.decisions import rule


def ruling(
    hand: options.StoredHand,
    by: options.By,
    why: options.Why,
    at: options.At = None,
    pay: Annotated[
        list[str] | None,
        Option(
            metavar="FROM:TO:AMOUNT", help="Chips moved; either side may be 'house'. Repeatable."
        ),
    ] = None,
    code: Annotated[
        list[str] | None,
        Option("--code", metavar="CODE", help="Settle only this finding. Repeatable."),
    ] = None,
    rules: options.OwnRules = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
) -> None:
    """Record a floor decision, which settles the hand's open findings.

    With no --pay, what is still owed is forgiven. Too little leaves the rest owed, and too much is
    owed back. The same ruling again is an instalment, and is refused if less than that is owed.

    Example: floorcall ruling 2286 --by Eve --why "Straight beats kings" --pay Ben:Ana:2.85
    """
    # A Chinese keyboard types a full-width colon.
    payments = [each if ":" in each else each.replace("\uff1a", ":") for each in pay or ()]
    book = book_from(rules)
    with open_for_decision(hand, ledger) as (store, key):
        decided = rule(
            store, key, by=by, why=why, at=at, payments=payments, codes=code or (), book=book
        )
    show_decision(key, decided)
