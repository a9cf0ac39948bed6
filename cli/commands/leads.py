"""`floorcall leads`."""

from typer import Exit

from cli import options
from cli.chosen_hands import ChosenHands
from cli.filters import filtered
from cli.terminal.leads import show_leads
from ledger.store import Filters
from replay.statistics.leads import find_leads


@filtered
def leads(
    paths: options.PathsArgument = None,
    format: options.FormatOption = options.Format.TEXT,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    *,
    filters: Filters | None = None,
) -> None:
    """List play that deserves a closer look, strongest first. A lead is no proof of anything.

    Exits with 0 whatever it lists, or 2 if some input was unreadable.

    Example: floorcall leads histories/
    """
    hands = ChosenHands(paths, ledger, filters, from_, encoding)
    show_leads(format, find_leads(hands))
    raise Exit(2 if hands.unreadable else 0)
