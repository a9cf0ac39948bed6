"""`floorcall audit`."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from cli import options
from cli.filters import filtered
from cli.options import Format
from cli.terminal import audits
from cli.terminal.causes import Causes, WithCauses
from cli.terminal.colour import stdout_paint
from cli.terminal.progress import ProgressBar
from cli.terminal.streams import complain, say, write_data
from cli.terminal.text import counted
from ledger.errors import FloorcallError
from ledger.formats.files.reading import total_size
from replay.batch.auditing import Render, audit_ledger, audit_paths
from replay.batch.workers import Jobs
from replay.rules.book_files import book_from

if TYPE_CHECKING:
    from ledger.store import Filters


@filtered
def audit(
    paths: options.PathsArgument = None,
    format: options.FormatOption = Format.TEXT,
    strict: Annotated[
        bool, Option("--strict", help="Fail on an unverifiable hand too, and name skipped files.")
    ] = False,
    notes: Annotated[
        bool, Option("--notes", help="Show the notes on clean hands, and name skipped files.")
    ] = False,
    group: Annotated[
        bool,
        Option("--group", help="Give each kind of finding once, with its count and an example."),
    ] = False,
    all_: Annotated[
        bool, Option("--all", help="Show every finding, and not just the first few of each kind.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        Option(metavar="CODE", help="Waive this finding, and only count it. May be repeated."),
    ] = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    jobs: options.JobsOption = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Do the work on this Dask scheduler's workers.")
    ] = None,
    *,
    filters: "Filters | None" = None,
) -> None:
    """Say what was done wrong, by which rule, and who owes whom. Nothing is stored.

    Exits with 0 if nothing is wrong, 1 for a violation, and 2 if some input was unreadable.

    Example: floorcall audit histories/ --rules roberts
    """
    if paths and filters:
        raise FloorcallError("filters choose among the ledger's hands; give filters or a PATH")
    if group and all_:
        raise FloorcallError("--group gives each kind once and --all every finding; choose one")
    if group and format is not Format.TEXT:
        complain(f"--group applies only to text, so the {format} output is whole")
    waived = [code.strip() for codes in ignore or () for code in codes.split(",")]
    book, paint = book_from(rules), stdout_paint()
    workers = _quiet_cluster(cluster) if cluster else jobs
    as_text, causes = audits.AsText(paint, notes), Causes(paint)
    by_cause = format is Format.TEXT and not all_
    sift = causes.gather if group else causes.first_few
    renders: dict[Format, Render[Any]] = {
        Format.TEXT: WithCauses(as_text, examples=group) if by_cause else as_text,
        Format.JSONL: audits.as_jsonl,
        Format.CSV: audits.as_csv,
    }
    with ExitStack() as stack:
        if paths:
            bar = ProgressBar("audited", lambda: total_size(paths))
            run = audit_paths(
                paths,
                book,
                format=from_,
                encoding=encoding,
                jobs=workers,
                render=renders[format],
                on_progress=bar.advance,
                ignore=waived,
                flawless=format is not Format.TEXT,
            )
        else:
            from ledger.store import Filters, Ledger

            store = stack.enter_context(Ledger(ledger))
            bar = ProgressBar("audited", lambda: store.count(filters or Filters()))
            run = audit_ledger(
                store, book, filters=filters, jobs=workers, render=renders[format], ignore=waived
            )
        stack.enter_context(bar)
        if format is Format.CSV:
            write_data(audits.CSV_HEADER)
        for results in stack.enter_context(closing(run)).by_chunk():
            printed = sift(results) if by_cause else results
            audits.print_results(printed, bar, is_data=format is not Format.TEXT)
            bar.advance(0 if paths else len(results))
            bar.show(run.so_far.hands)
        totals = run.finish()
    skipped = totals.skipped_files
    if strict or notes:
        for each in totals.skipped:
            complain(f"skipped {each.name}: {each.cause}")
        if unnamed := skipped - len(totals.skipped):
            complain(f"skipped {counted(unnamed, 'more file')} with no hands")
    elif skipped and format is not Format.TEXT:
        complain(f"skipped {counted(skipped, 'file')} with no hands; --notes says which")
    if format is Format.TEXT:
        say(causes.group_lines() if group else causes.withheld_lines())
        hint = " --notes says which." if skipped and not (strict or notes) else ""
        say([audits.summary(totals, paint, notes) + hint])
    elif totals.waived:
        complain(audits.waived_sentence(totals))
    raise Exit(totals.exit_status(strict))


def _quiet_cluster(address: str) -> Jobs:
    import logging

    from replay.batch.cluster import cluster

    logging.disable()  # Dask logs a traceback for each broken connection, even as the process ends.
    return cluster(address)
