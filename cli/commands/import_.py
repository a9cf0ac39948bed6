"""`floorcall import`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from cli import options
from cli.terminal import audits
from cli.terminal.colour import Paint, stdout_paint
from cli.terminal.progress import ProgressBar
from cli.terminal.streams import say
from cli.terminal.text import counted, plain
from ledger.errors import FloorcallError
from ledger.formats.files.reading import total_size
from replay.batch.importing import import_by_steps
from replay.batch.totals import Totals
from replay.judging.report import Verdict
from replay.rules.book_files import book_from


def import_(
    paths: Annotated[list[str], Argument(metavar="PATH", help="Files, folders, .zip, .gz or -.")],
    watch: Annotated[
        bool, Option("--watch", help="Go on importing a folder's hands as they are written.")
    ] = False,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    jobs: options.JobsOption = None,
) -> None:
    """Append hands to the ledger. Importing again adds nothing, so that is also how to resume.

    Exits with 1 if a violation was imported, and 2 if some input was unreadable.

    Example: floorcall import histories.zip --ledger room.db
    """
    book = book_from(rules)
    if watch:
        if len(paths) > 1 or not Path(paths[0]).is_dir():
            raise FloorcallError("--watch takes one folder")
        from cli import watching

        watching.watch(Path(paths[0]), ledger, book, format=from_, encoding=encoding)
        return
    bar = ProgressBar("read", lambda: total_size(paths))
    run = import_by_steps(
        paths,
        ledger,
        book,
        format=from_,
        encoding=encoding,
        jobs=jobs,
        render=audits.only_trouble,
        on_progress=bar.advance,
    )
    with bar, closing(run):
        for results in run.by_chunk():
            audits.print_results((each.report for each in results), bar, is_data=False)
            bar.show(run.so_far.hands + run.so_far.duplicates)
        totals = run.finish()
    say([summary(totals, ledger, stdout_paint())])
    if book and totals.duplicates:
        say(["A stored hand keeps its rule book; `floorcall rebuild --rules` changes that."])
    raise Exit(totals.exit_status())


def summary(totals: Totals, ledger: Path, paint: Paint) -> str:
    stored = totals.verdicts.copy()
    refused = stored.pop(Verdict.UNREADABLE, 0)
    verdicts = f": {audits.verdicts_text(stored, paint)}" if stored else ""
    sentences = [f"Imported {counted(stored.total(), 'hand')} into {plain(str(ledger))}{verdicts}."]
    if totals.duplicates:
        sentences.append(f"{counted(totals.duplicates, 'hand was', 'hands were')} already there.")
    if refused:
        sentences.append(paint(f"{counted(refused, 'hand')} could not be read.", "red"))
    sentences += audits.file_sentences(totals, paint)
    if totals.across:
        hands = counted(totals.across, "hand")
        sentences.append(paint(f"Comparing hands shows a violation in {hands}.", "red"))
    if stored[Verdict.VIOLATION] or totals.across:
        sentences.append("`floorcall audit` gives the findings.")
    return " ".join(sentences)
