"""`floorcall owed`."""

from cli import options
from cli.terminal.summaries import Shape, ShapeOption, debt_lines, debt_rows, show
from ledger.store import Filters, Ledger
from replay.room.debts import who_owes


@options.filtered
def owed(
    format: ShapeOption = Shape.TEXT,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    *,
    filters: Filters,
) -> None:
    """Net the ledger's open findings into who owes whom, the house included.

    Example: floorcall owed --player Ana
    """
    book = options.book_from(rules)
    with Ledger(ledger) as store:
        debts = who_owes(store, filters, book)
    show(format, debt_lines(debts), debt_rows(debts), debts.as_dict())
