"""`floorcall verify`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from cli import options
from cli.terminal.colour import stdout_paint
from cli.terminal.streams import say
from cli.terminal.text import counted, plain
from ledger.store import Checkpoint, Ledger, LedgerDamaged, Verification
from replay.rules.book_files import book_from


def verify(
    against: Annotated[
        Path | None, Option(metavar="FILE", help="A checkpoint that was kept elsewhere.")
    ] = None,
    rules: Annotated[
        str | None,
        Option("--rules", metavar="NAME|FILE", help="Not needed: the ledger holds its books."),
    ] = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    jobs: options.JobsOption = None,
) -> None:
    """Check the record, and that every answer follows from it. Exits with 1 if not.

    The index is made again from the record and compared, findings across hands included. The
    chain alone catches damage and careless edits. Only a checkpoint kept elsewhere catches
    truncation or a full rewrite, and nothing proves that a log was true.

    Example: floorcall verify --against last-week.txt
    """
    kept = Checkpoint.read(against) if against else None
    book_from(rules)  # A mistyped one is still an error.
    try:
        with Ledger(ledger) as store:
            result = store.verify(kept, jobs=jobs)
            problems = [problem.message for problem in result.problems]
    except LedgerDamaged as damage:
        problems = [str(damage)]
    paint, name = stdout_paint(), plain(str(ledger))
    if problems:
        say([*map(plain, problems), paint(f"{name} fails verification.", "red")])
        raise Exit(1)
    size = f"{counted(result.hands, 'hand')} in {counted(result.entries, 'entry', 'entries')}"
    say(
        [
            f"{name} is {paint('intact', 'green')}: {size}.",
            _checkpoint_sentence(result, kept),
            _index_sentence(result),
        ]
    )


def _checkpoint_sentence(result: Verification, kept: Checkpoint | None) -> str:
    if not kept:
        return "Only a checkpoint (--against) would show truncation or a full rewrite."
    added = result.entries - kept.length
    since = counted(added, "entry has", "entries have") if added else "Nothing has"
    covers = f"It matches the checkpoint, which covers entries up to {kept.length:,}."
    return f"{covers} {since} been added since."


def _index_sentence(result: Verification) -> str:
    if not result.holds_books:
        return (
            "It is a version 1 ledger, whose index is stale and was not checked. Only that index"
            " says which --rules some hands were imported with, so that is not proved. The next"
            " command remakes it; see each hand's book with `floorcall hands --format jsonl`."
        )
    if result.stale:
        return (
            "Its index is stale: another version of floorcall made it. No answer is taken from"
            " it, and the next command that needs it makes it again."
        )
    return "Its index follows from the record, findings across hands included."
