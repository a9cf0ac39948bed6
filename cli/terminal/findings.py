"""A hand's report for a person, in the manner of a compiler."""

import re
from collections.abc import Iterator
from typing import Final

from cli.terminal.colour import Paint, Style
from cli.terminal.text import place, plain, table
from ledger.findings import Severity
from ledger.hand import Source
from replay.judging.report import Finding, Report, Verdict

_LONGEST_QUOTE = 200  # Characters. Some formats put a whole hand on a line.
_LATER_MISTAKE = re.compile(r"line ([0-9]{1,12}): (.*)")
_STYLES: Final[dict[str, Style]] = {
    "violation": "red",
    "undecided": "yellow",
    "note": "cyan",
    "settled": "green",
}


def is_quiet(report: Report) -> bool:
    """Whether a hand has nothing but notes, if that, and nothing is owed in it."""
    only_notes = all(finding.severity is Severity.NOTE for finding in report.findings)
    owing = any(player.owed for player in report.players)
    return report.verdict is Verdict.CLEAN and only_notes and not owing


def report_lines(report: Report, paint: Paint, key: int | None = None) -> Iterator[str]:
    """Each finding, and then the hand with what is to be paid."""
    if report.verdict is Verdict.UNREADABLE:
        [finding, *_] = report.findings
        yield from mistake_lines(report.source, finding.message, finding.line, paint)
        return
    for finding in report.findings:
        yield from finding_lines(finding, report, paint)
    yield f"  {paint(plain(_title(report, key)), 'dim')}"
    yield from (f"    {line}" for line in _answer(report))
    yield from (f"    {paint(debt, 'bold')}" for debt in debt_lines(report))


def label_of(finding: Finding) -> tuple[str, Style]:
    """`violation[wrong-winner]`, and its colour."""
    state = "settled" if finding.settled else finding.severity.value
    return f"{state}[{finding.code}]", _STYLES[state]


def finding_lines(finding: Finding, report: Report, paint: Paint) -> Iterator[str]:
    message = f"{paint(*label_of(finding))}: {plain(finding.message)}"
    yield from _pointing_at(finding.line, report.source, message, paint)
    remedy = None if finding.settled else finding.remedy
    for name, text in (("rule", finding.rule), ("remedy", remedy), ("settled", finding.settled)):
        if text:
            yield f"  {paint(f'{name}:', 'cyan')} {plain(text)}"


def mistake_lines(source: Source, causes: str, first: int | None, paint: Paint) -> Iterator[str]:
    """A reader that found several mistakes gives each later one as `line N: ...`."""
    for cause in causes.split("\n"):
        later = _LATER_MISTAKE.fullmatch(cause)
        line, cause = (int(later[1]), later[2]) if later else (first, cause)
        yield from _pointing_at(
            line, source, f"{paint('unreadable', 'red')}: {plain(cause)}", paint
        )


def _pointing_at(line: int | None, source: Source, message: str, paint: Paint) -> Iterator[str]:
    where = place(source.name, line or (source.line if source.text else None))
    yield f"{paint(plain(where), 'bold')}: {message}" if where else message
    if line and (quote := (source.quote(line) or "").strip()):
        quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}..."
        yield f"  {paint(f'{line} |', 'dim')} {plain(quote)}"


def debt_lines(report: Report) -> list[str]:
    """`Ben owes Ana $2.85`."""
    name = report.name
    return [
        plain(f"{name(debt.payer)} owes {name(debt.payee)} {report.money(debt.amount)}")
        for debt in report.debts()
    ]


def unreadable_line(report: Report) -> str:
    finding = report.findings[0]
    hand = f"hand {report.hand}: " if report.hand else ""
    where = place(report.source.name, finding.line or report.line)
    return f"{where}{': ' if where else ''}{hand}{finding.message}"


def _title(report: Report, key: int | None) -> str:
    names = " ".join(filter(None, (report.hand, f"@{key}" if key else None)))
    return f"hand {names or f'at line {report.line}'} ({report.game}, {report.rules} rules)"


def _answer(report: Report) -> Iterator[str]:
    """Who wins what, where the record does not say."""
    if not any(finding.code == "no-payout" and not finding.settled for finding in report.findings):
        return
    for number, pot in enumerate(report.pots):
        name = f"side pot {number}" if number else "the main pot" if report.pots[1:] else "the pot"
        for winner, chips in pot.awards.items():
            share = (
                f"{report.money(chips)} from "
                if pot.amount
                else "a share of " * (len(pot.awards) > 1)
            )
            yield plain(f"{winner} wins {share}{name}")
    nets = [
        ("net", player.name, f"{'+' if net > 0 else ''}{report.money(net)}")
        for player in report.players
        if (net := player.correct_net)
    ]
    yield from table(nets, right={2})
