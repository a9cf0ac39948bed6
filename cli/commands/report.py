"""`floorcall report`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.terminal.summaries import Shape, ShapeOption, rate_lines, rate_rows, show
from ledger.store import GROUPINGS, Filters, Ledger
from replay.room.rates import fault_rates


@options.filtered
def report(
    by: Annotated[str, Option(metavar="|".join(GROUPINGS), help="What to count by.")] = "dealer",
    format: ShapeOption = Shape.TEXT,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    *,
    filters: Filters,
) -> None:
    """Count faults in the ledger, and say whether any dealer errs more than the others.

    A dealer's faults are kept apart from the players', and from gaps in the log.

    Example: floorcall report --by dealer --since 2025-03-01
    """
    with Ledger(ledger) as store:
        rates = fault_rates(store, by, filters)
    show(format, rate_lines(rates), rate_rows(rates), rates.as_dict())
