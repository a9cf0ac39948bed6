"""`floorcall sessions`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from cli import options
from cli.evenings import read_evenings
from cli.filters import filtered
from cli.options import Format
from cli.terminal.colour import stdout_paint
from cli.terminal.data import csv_line, json_line, write_lines
from cli.terminal.sessions import SESSION_COLUMNS, session_lines, session_rows
from cli.terminal.streams import complain, say, write_data
from cli.terminal.text import counted
from ledger.findings import Severity
from replay.sessions.session import Session

if TYPE_CHECKING:
    from ledger.store import Filters


@partial(filtered, checks_names=False)
def sessions(
    paths: options.PathsArgument = None,
    format: options.FormatOption = Format.TEXT,
    stacks: Annotated[
        bool, Option("--stacks", help="In JSON Lines, add each player's stack hand by hand.")
    ] = False,
    strict: Annotated[bool, Option("--strict", help="Fail on an undecided finding too.")] = False,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    jobs: options.JobsOption = None,
    *,
    filters: "Filters | None" = None,
) -> None:
    """Account for each table's evening: buy-ins, results, who pays whom, and chips astray.

    A session is shown whole if any of its hands matches the filters.

    Exits with 0 if nothing is wrong, 1 for a violation, and 2 if some input was unreadable.

    Example: floorcall sessions friday.csv friday-ledger.csv
    """
    failing = (Severity.VIOLATION, Severity.UNDECIDED) if strict else (Severity.VIOLATION,)
    shown, hands, fails = 0, 0, False

    def counting(every: Iterator[Session]) -> Iterator[Session]:
        nonlocal shown, hands, fails
        for session in every:
            shown, hands = shown + 1, hands + session.hands
            for finding, *_ in session.findings:
                fails = fails or (finding.severity in failing and not finding.settled)
            yield session

    with read_evenings(paths, ledger, rules, filters, from_, encoding, jobs) as evenings:
        every = counting(evenings.sessions(keep_stacks=stacks and format is Format.JSONL))
        if format is Format.TEXT:
            paint = stdout_paint()
            say(line for session in every for line in session_lines(session, paint))
        elif format is Format.JSONL:
            write_lines(json_line(session.as_dict()) for session in every)
        else:
            write_data(csv_line(SESSION_COLUMNS))
            write_lines(csv_line(row) for session in every for row in session_rows(session))
    for sheet in evenings.sheets:
        complain(f"{sheet.source}: this buy-in sheet is of none of these games; give its log too")
    if format is Format.TEXT:
        total = f"{counted(shown, 'session')}, with {counted(hands, 'hand')}."
        say([total if shown else "No hands match."])
    raise Exit(2 if evenings.unreadable or (evenings.sheets and not evenings.hands) else int(fails))
