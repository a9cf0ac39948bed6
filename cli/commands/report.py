"""`floorcall report`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.filters import filtered
from cli.terminal.data import show_summary
from cli.terminal.rates import rate_lines, rate_rows
from ledger.store import GROUPINGS, Filters, Ledger
from replay.statistics.rates import fault_rates


@filtered
def report(
    by: Annotated[
        str, Option(metavar="WHAT", help=f"What to count by: {', '.join(GROUPINGS)}.")
    ] = "dealer",
    format: options.SummaryOption = options.SummaryFormat.TEXT,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    *,
    filters: Filters,
) -> None:
    """Count faults in the ledger, and say whether a dealer or a table has more than its share.

    A dealer's faults are kept apart from the players', and from gaps in the log.

    Example: floorcall report --by table --since 2025-03-01
    """
    with Ledger(ledger) as store:
        rates = fault_rates(store, by, filters)
    show_summary(format, rate_lines(rates), rate_rows(rates), rates.as_dict())
