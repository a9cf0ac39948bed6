"""`floorcall reread`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Exit, Option

from cli import options
from cli.filters import filtered
from cli.terminal.findings import debt_lines
from cli.terminal.progress import ProgressBar
from cli.terminal.streams import complain, say
from cli.terminal.text import counted, plain
from ledger.store import Filters, Ledger
from replay.batch import rereading
from replay.index.stored_hands import audit_stored, whole_trail
from replay.judging.floor_decisions import rulings_in


@filtered
def reread(
    by: Annotated[str, Option(metavar="WHO", help="Who signs the amendments.")] = "floorcall",
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    jobs: options.JobsOption = None,
    *,
    filters: Filters,
) -> None:
    """Read each hand's stored source again, and amend the hands that now give other events.

    Rulings and payments pass to the new records, and old checkpoints still hold. If it is
    interrupted, run it again. Exits with 2 if some hand could not be read, and was left as it was.

    Example: floorcall reread --ledger room.db
    """
    with Ledger(ledger, "write") as store:
        with ProgressBar("read", lambda: 0) as bar:
            result = rereading.reread(
                store, by=by, filters=filters, jobs=jobs, on_progress=bar.show
            )
        say([*_changes(result), *_debts_after_payments(store, result)])
    for key, cause in result.failed.items():
        complain(f"hand @{key} was left as it was: {cause}")
    amended = counted(len(result.amended), "was", "were") if result.amended else "none was"
    changed = counted(len(result.changes), "verdict") if result.changes else "No verdict"
    say([f"Read {counted(result.hands, 'hand')} again, and {amended} amended. {changed} changed."])
    raise Exit(2 if result.failed else 0)


def _changes(result: rereading.Reread) -> Iterator[str]:
    for key, successor, number, was, now in result.changes:
        keys = f"@{key}, now @{successor}" if successor != key else f"@{key}"
        yield plain(f"Hand {f'{number} ({keys})' if number else keys}: {was} -> {now}")


def _debts_after_payments(store: Ledger, result: rereading.Reread) -> Iterator[str]:
    """Chips that were moved on the old reading may now be owed back."""
    for key in result.amended.values():
        if any(each.transfers for each in rulings_in(whole_trail(store, key, store.hand(key)))):
            for debt in debt_lines(audit_stored(store, key)):
                yield f"After the payments on hand @{key}, {debt}."
