"""`floorcall export`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from cli import options
from cli.filters import filtered
from cli.lookup import is_path, resolve_hand
from cli.terminal.findings import unreadable_line
from cli.terminal.streams import complain, write_data
from cli.terminal.text import counted
from ledger.errors import FloorcallError
from ledger.hand import Reading, Source, Unreadable
from ledger.store import Filters, Ledger
from replay.batch.exporting import Export, Target
from replay.batch.opening import stored_in
from replay.batch.reading import read_paths
from replay.judging.auditor import unreadable
from replay.rules.book_files import book_from


@filtered
def export(
    to: Annotated[Target, Option("--to", help="The format to write.")],
    refs: Annotated[
        list[str] | None,
        Argument(metavar="HAND", help="Ids, @keys, files or folders. With none, the ledger."),
    ] = None,
    anonymize: Annotated[
        bool, Option("--anonymize", help="Replace names, tables and hand numbers consistently.")
    ] = False,
    hand: options.HandOption = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    *,
    filters: Filters | None = None,
) -> None:
    """Write hands to standard output. What a format cannot carry is said on standard error.

    Example: floorcall export monday.txt --to phh --anonymize
    """
    if refs and filters:
        raise FloorcallError("filters choose among the ledger's hands; give filters or a HAND")
    if hand and not refs:
        refs = [hand]

    def named(ref: str) -> Iterator[Reading]:
        if is_path(ref) and hand is None:
            yield from read_paths([ref], book_from(rules), format=from_, encoding=encoding)
            return
        try:
            yield resolve_hand(ref, ledger, hand, from_, encoding, book_from(rules)).hand
        except FloorcallError as error:
            yield Unreadable(Source("", None), str(error))

    readings = (each for ref in refs for each in named(ref)) if refs else _stored(ledger, filters)
    job = Export(to, book_from(rules), anonymize)
    for text in job.write(readings, lambda refusal: complain(unreadable_line(unreadable(refusal)))):
        write_data(text)
    for what, hands in job.lost.most_common():
        complain(f"not carried into {to}, in {counted(hands, 'hand')}: {what}")
    raise Exit(2 if job.refused else 0)


def _stored(ledger: Path, filters: Filters | None) -> Iterator[Reading]:
    with Ledger(ledger) as store:
        for parcel in store.parcels(filters or Filters()):
            yield from (reading for _, reading in stored_in(parcel))
