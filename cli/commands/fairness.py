"""`floorcall fairness`."""

from collections.abc import Iterable, Iterator

from typer import Exit

from cli import options
from cli.filters import filtered
from cli.terminal.fairness import fairness_lines, fairness_rows
from cli.terminal.streams import complain
from cli.terminal.summaries import show
from cli.terminal.text import place
from ledger.errors import FloorcallError
from ledger.formats.reading import read_paths
from ledger.hand import Hand, Reading, Unreadable
from ledger.store import Filters, Ledger
from replay.statistics.fairness import Outcome, judge_deal, sample_of, stored_sample


@filtered
def fairness(
    paths: options.PathsArgument = None,
    format: options.SummaryOption = options.SummaryFormat.TEXT,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    *,
    filters: Filters | None = None,
) -> None:
    """Test whether the deal looks random, overall and by dealer.

    Exits with 1 if it does not, and 2 if some input was unreadable.

    Example: floorcall fairness histories/
    """
    if paths and filters:
        raise FloorcallError("filters choose among the ledger's hands; give filters or a PATH")
    unreadable: list[Unreadable] = []
    if paths:
        sample = sample_of(_hands(read_paths(paths, format=from_, encoding=encoding), unreadable))
    else:
        with Ledger(ledger) as store:
            sample = stored_sample(store, filters or Filters())
    result = judge_deal(sample)
    show(format, fairness_lines(result), fairness_rows(result), result.as_dict())
    raise Exit(2 if unreadable else int(result.outcome is Outcome.UNEVEN))


def _hands(readings: Iterable[Reading], unreadable: list[Unreadable]) -> Iterator[Hand]:
    """Complains of what cannot be read, and keeps the last of it."""
    for reading in readings:
        if isinstance(reading, Hand):
            yield reading
        else:
            complain(f"{place(reading.source.name, reading.line)}: {reading.cause}")
            unreadable[:] = [reading]
