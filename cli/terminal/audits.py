"""A run of audits in each output format. Workers render, and `print_results` prints."""

import sys
from collections import Counter
from collections.abc import Iterable
from typing import Final, TypeAlias

from attrs import evolve, frozen

from cli.terminal.colour import Paint, Style
from cli.terminal.data import csv_line, json_line
from cli.terminal.findings import debt_lines, is_quiet, report_lines, unreadable_line
from cli.terminal.progress import ProgressBar
from cli.terminal.streams import error_line, write_data
from cli.terminal.text import counted
from replay.batch.totals import Totals
from replay.batch.waiving import WAIVED
from replay.judging.report import Finding, Report, Verdict

Printed: TypeAlias = tuple[str, str | None]  # For standard output, and for standard error.

_OF_HAND = ("source", "hand", "game", "rules", "verdict")
_OF_FINDING = ("line", "code", "severity", "player", "message", "rule", "remedy", "settled")
CSV_HEADER: Final = csv_line([*_OF_HAND, *_OF_FINDING, "debts"])


@frozen
class AsText:
    paint: Paint
    notes: bool = False

    def findings(self, report: Report) -> tuple[Finding, ...]:
        """A waived finding is shown only with the notes."""
        return tuple([f for f in report.findings if self.notes or f.settled != WAIVED])

    def __call__(self, report: Report, key: int | None) -> Printed:
        if report.findings and (shown := self.findings(report)) != report.findings:
            report = evolve(report, findings=shown)
        if is_quiet(report) and not (self.notes and report.findings):
            return "", None
        if report.verdict is Verdict.UNREADABLE:
            return "", "\n".join(report_lines(report, Paint(on=False)))
        return "\n".join([*report_lines(report, self.paint, key), "", ""]), None


def as_jsonl(report: Report, key: int | None) -> Printed:
    return json_line(report.as_dict()), _complaint(report)


def as_csv(report: Report, key: int | None) -> Printed:
    """A row for each finding, or one for a hand with none. Debts are given once."""
    hand = (report.source.name, report.hand, report.game, report.rules, report.verdict)
    debts = "; ".join(debt_lines(report))
    findings = [f.as_dict() | {"line": f.line or report.line} for f in report.findings]
    rows = [
        csv_line([*hand, *map(finding.get, _OF_FINDING), None if number else debts])
        for number, finding in enumerate(findings or [{"line": report.line}])
    ]
    return "".join(rows), _complaint(report)


def only_trouble(report: Report, key: int | None) -> Printed:
    return AsText(Paint())(report, key) if report.verdict is Verdict.UNREADABLE else ("", None)


def _complaint(report: Report) -> str | None:
    return error_line(unreadable_line(report)) if report.verdict is Verdict.UNREADABLE else None


def print_results(results: Iterable[Printed], bar: ProgressBar, *, is_data: bool) -> None:
    write = write_data if is_data else sys.stdout.write
    held: list[str] = []

    def release() -> None:
        if text := "".join(held):
            if sys.stdout.isatty():
                bar.clear()
            write(text)
            sys.stdout.flush()
        held.clear()

    for text, complaint in results:
        held.append(text)
        if complaint:
            release()
            bar.clear()
            print(complaint, file=sys.stderr)
    release()


def verdicts_text(verdicts: Counter[Verdict], paint: Paint) -> str:
    """`12 clean, 1 with a violation`."""
    wording: dict[Verdict, tuple[str, Style]] = {
        Verdict.CLEAN: ("clean", "green"),
        Verdict.VIOLATION: ("with a violation", "red"),
        Verdict.UNVERIFIABLE: ("unverifiable", "yellow"),
        Verdict.UNREADABLE: ("unreadable", "red"),
    }
    return ", ".join(
        paint(f"{verdicts[verdict]:,} {words}", style)
        for verdict, (words, style) in wording.items()
        if verdicts[verdict]
    )


def file_sentences(totals: Totals, paint: Paint) -> list[str]:
    sentences = []
    if totals.unreadable_files:
        sentences.append(
            paint(f"{counted(totals.unreadable_files, 'file')} could not be read.", "red")
        )
    if totals.skipped_files:
        sentences.append(f"Skipped {counted(totals.skipped_files, 'file')} with no hands.")
    return sentences


def waived_sentence(totals: Totals) -> str:
    """`Ignored 12 findings: 9 wrong-odd-chip, 3 raise-too-small.`"""
    codes = ", ".join(f"{count:,} {code}" for code, count in totals.waived.most_common())
    return f"Ignored {counted(totals.waived.total(), 'finding')}: {codes}."


def summary(totals: Totals, paint: Paint, notes: bool = False) -> str:
    verdicts = f": {verdicts_text(totals.verdicts, paint)}" if totals.hands else ""
    sentences = [f"Audited {counted(totals.hands, 'hand')}{verdicts}."]
    if totals.waived:
        sentences.append(waived_sentence(totals))
    if totals.settled:
        sentences.append(f"{counted(totals.settled, 'hand has', 'hands have')} a settled finding.")
    if totals.noted and not notes:
        noted = counted(totals.noted, "clean hand has", "clean hands have")
        sentences.append(f"{noted} notes; see them with --notes.")
    return " ".join(sentences + file_sentences(totals, paint))
