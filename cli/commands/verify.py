"""`floorcall verify`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from cli import options
from cli.terminal.colour import stdout_paint
from cli.terminal.streams import say
from cli.terminal.text import counted, plain
from ledger.store import Checkpoint, Ledger, LedgerDamaged, Verification
from ledger.store.database import REBUILD
from replay.index.assessing import assess
from replay.index.verifying import with_forged_decisions
from replay.rules.book_files import book_from


def verify(
    against: Annotated[
        Path | None, Option(metavar="FILE", help="A checkpoint that was kept elsewhere.")
    ] = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
) -> None:
    """Check that the ledger holds what was appended to it. Exits with 1 if it does not.

    The chain alone catches damage and careless edits. Only a checkpoint kept elsewhere catches
    truncation or a full rewrite, and nothing proves that a log was true.

    Example: floorcall verify --against last-week.txt
    """
    kept = Checkpoint.read(against) if against else None
    book = book_from(rules)
    try:
        with Ledger(ledger) as store:
            result = store.verify(kept, partial(assess, book=book))
            problems = [problem.message for problem in result.problems] or [
                f"the index gives hand @{key} a decision that is not on record; {REBUILD}"
                for key in with_forged_decisions(store, book)
            ]
    except LedgerDamaged as damage:
        problems = [str(damage)]
    paint, name = stdout_paint(), plain(str(ledger))
    if problems:
        say([*map(plain, problems), paint(f"{name} fails verification.", "red")])
        raise Exit(1)
    size = f"{counted(result.hands, 'hand')} in {counted(result.entries, 'entry', 'entries')}"
    say([f"{name} is {paint('intact', 'green')}: {size}.", *_scope(result, kept)])


def _scope(result: Verification, kept: Checkpoint | None) -> list[str]:
    lines = ["Only a checkpoint (--against) would show truncation or a full rewrite."]
    if kept:
        added = result.entries - kept.length
        since = counted(added, "entry has", "entries have") if added else "Nothing has"
        covers = f"It matches the checkpoint, which covers entries up to {kept.length:,}."
        lines = [f"{covers} {since} been added since."]
    if result.not_reassessed:
        lines.append(
            f"The indexed verdicts of {counted(result.not_reassessed, 'hand')} came from another"
            " rule book or version, and were not checked."
        )
    return [
        *lines,
        "Findings across hands were not checked; `floorcall rebuild` remakes them.",
    ]
