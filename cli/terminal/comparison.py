"""One hand's verdict under each rule book."""

from collections.abc import Iterator

from cli.terminal.findings import debt_lines
from cli.terminal.page import Page
from ledger.findings import Severity
from replay.judging.report import Report
from replay.story import Comparison


def comparison_lines(comparison: Comparison, page: Page) -> Iterator[str]:
    yield from page.heading("Under each rule book")
    rows = [(r.rules or "", r.verdict.value, _codes(r), _money(r)) for r in comparison.reports]
    yield from page.table(("", "", "", ""), rows)
    for difference in comparison.differences:
        yield from page.heading(f"They differ on {difference.setting}")
        yield from page.text(f"{difference.summary}.", lead="  ")
        positions = [
            (each.book, each.value, each.citation or "(no confirmed source)")
            for each in difference.positions
        ]
        yield from page.table(("", "", ""), positions)
    if not comparison.differences:
        yield ""
        yield from page.text("The books agree on this hand.")


def _codes(report: Report) -> str:
    return ", ".join(dict.fromkeys(f.code for f in report.findings if f.severity != Severity.NOTE))


def _money(report: Report) -> str:
    """Who owes whom; or, where the record pays nobody, who wins what."""
    if any(player.recorded_net is not None for player in report.players):
        return "; ".join(debt_lines(report))
    wins = (each for pot in report.pots for each in pot.awards.items())
    return ", ".join(f"{name} wins {report.money(chips)}" for name, chips in wins)
