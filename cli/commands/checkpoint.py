"""`floorcall checkpoint`."""

from cli import options
from cli.terminal.text import plain_lines
from ledger.store import Ledger


def checkpoint(ledger: options.LedgerOption = options.DEFAULT_LEDGER) -> None:
    """Print a checkpoint. Keep it with someone who cannot write to the ledger.

    Example: floorcall checkpoint > last-week.txt
    """
    with Ledger(ledger) as store:
        print(plain_lines(str(store.checkpoint())))
