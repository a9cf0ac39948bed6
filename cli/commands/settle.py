"""`floorcall settle`."""

from typing import Annotated

from typer import Argument, Option

from cli import options
from cli.filters import filtered
from cli.terminal.rulings import settled_lines
from cli.terminal.streams import say
from ledger.store import Filters, Ledger
from replay.rules.book_files import book_from
from replay.rulings import settling


@filtered
def settle(
    payer: Annotated[str, Argument(metavar="FROM", help="Who pays: a player, or 'house'.")],
    payee: Annotated[str, Argument(metavar="TO", help="Who is paid.")],
    by: options.By,
    why: options.Why,
    amount: Annotated[
        str | None, Argument(metavar="AMOUNT", help="What was paid. It must be what is owed.")
    ] = None,
    at: options.At = None,
    currency: Annotated[
        str | None, Option(metavar="CODE", help="Which debt, if they deal in several currencies.")
    ] = None,
    where: Annotated[
        str | None, Option(metavar="TEXT", help="Which debt, by the site or tournament in `owed`.")
    ] = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    *,
    filters: Filters,
) -> None:
    """Record the payment of a debt as `owed` shows it, netted across hands, in one step.

    Each of its hands gets a ruling for its own part. Give the filters that `owed` was given.

    Example: floorcall settle Ben Ana 15 --by Eve --why "Paid at the cage"
    """
    book = book_from(rules)
    with Ledger(ledger, "write") as store:
        settled = settling.settle(
            store,
            payer,
            payee,
            amount,
            by=by,
            why=why,
            at=at,
            filters=filters,
            currency=currency,
            where=where,
            book=book,
        )
    say(settled_lines(settled))
