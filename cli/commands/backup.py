"""`floorcall backup`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from cli import options
from cli.terminal.text import plain
from ledger.store import Ledger


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="The copy, which must not exist yet.")],
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
) -> None:
    """Copy the ledger. It is safe while others are writing to it.

    Example: floorcall backup friday.db
    """
    with Ledger(ledger) as store:
        store.backup(file)
    print(plain(f"Copied {ledger} to {file}."))
