"""`floorcall results`."""

from functools import partial
from typing import TYPE_CHECKING

from typer import Exit

from cli import options
from cli.evenings import read_evenings
from cli.filters import filtered
from cli.options import Format
from cli.terminal.colour import stdout_paint
from cli.terminal.data import csv_line, json_line, write_lines
from cli.terminal.sessions import result_lines
from cli.terminal.streams import say, write_data
from replay.sessions.results import Result

if TYPE_CHECKING:
    from ledger.store import Filters


@partial(filtered, checks_names=False)
def results(
    paths: options.PathsArgument = None,
    format: options.FormatOption = Format.TEXT,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    jobs: options.JobsOption = None,
    *,
    filters: "Filters | None" = None,
) -> None:
    """Give each player's hands, net, big blinds per 100 hands and rake.

    A hand that is seen twice counts once, and sites and currencies stay apart.

    Example: floorcall results histories/ --player ben --since 2025-03-01
    """
    with read_evenings(paths, ledger, rules, filters, from_, encoding, jobs) as evenings:
        if format is Format.TEXT:
            say(result_lines(evenings.results(), stdout_paint()))
        elif format is Format.JSONL:
            write_lines(json_line(each.as_dict()) for each in evenings.results())
        else:
            write_data(csv_line(Result._fields))
            rows = (map(each.as_dict().get, Result._fields) for each in evenings.results())
            write_lines(map(csv_line, rows))
    raise Exit(2 if evenings.unreadable else 0)
