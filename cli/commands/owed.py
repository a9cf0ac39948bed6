"""`floorcall owed`."""

from cli import options
from cli.filters import filtered
from cli.terminal.data import show_summary
from cli.terminal.rulings import owed_lines, owed_rows
from ledger.store import Filters, Ledger
from replay.rules.book_files import book_from
from replay.rulings.debts import who_owes


@filtered
def owed(
    format: options.SummaryOption = options.SummaryFormat.TEXT,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    *,
    filters: Filters,
) -> None:
    """Net the ledger's open findings into who owes whom, the house included.

    Example: floorcall owed --player Ana
    """
    book = book_from(rules)
    with Ledger(ledger) as store:
        debts = who_owes(store, filters, book)
    show_summary(format, owed_lines(debts), owed_rows(debts), debts.as_dict())
