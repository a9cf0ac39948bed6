"""What a ruling, a void or an amendment left behind."""

from collections.abc import Iterator

from cli.terminal.colour import Paint, stdout_paint
from cli.terminal.findings import is_quiet, report_lines
from cli.terminal.streams import complain, say
from cli.terminal.text import counted, plain
from ledger.events import Ruled
from replay.judging.floor_decisions import describe, is_open
from replay.rulings.decisions import Decided


def show_decision(key: int, decided: Decided) -> None:
    say(_lines(key, decided, stdout_paint()))
    for warning in decided.warnings:
        complain(f"warning: {warning}")


def _lines(key: int, decided: Decided, paint: Paint) -> Iterator[str]:
    report = decided.report
    yield plain(f"Hand @{key} was {describe(decided.decision, report)}.")
    if not is_quiet(report):
        yield ""
        yield from report_lines(report, paint, decided.key)
        yield ""
    yield from map(plain, decided.notes)
    if isinstance(decided.decision, Ruled) and decided.decision.forgiven:
        yield "The payout stands as it was made. To move chips, rule again with --pay."
    still_open = sum(map(is_open, report.findings))
    left = counted(still_open, "finding is", "findings are") if still_open else "No finding is"
    yield f"{left} open on hand @{decided.key}."
