"""`floorcall ruling`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.lookup import to_decide
from cli.terminal.colour import stdout_paint
from cli.terminal.decisions import decision_lines
from cli.terminal.streams import say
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

    With no --pay, the result stands. If a payment leaves somebody short, the rest stays owed.

    Example: floorcall ruling 2286 --by Eve --why "Straight beats kings" --pay Ben:Ana:2.85
    """
    # A Chinese keyboard types a full-width colon.
    payments = [each if ":" in each else each.replace("\uff1a", ":") for each in pay or ()]
    book = book_from(rules)
    with to_decide(hand, ledger) as (store, key):
        decided = rule(
            store, key, by=by, why=why, at=at, payments=payments, codes=code or (), book=book
        )
    say(decision_lines(key, decided, stdout_paint()))
