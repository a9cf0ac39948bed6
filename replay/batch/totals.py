"""The count of a run so far."""

from collections import Counter
from typing import Final, NamedTuple

from attrs import define, field

from ledger.findings import Severity
from ledger.formats.files.folders import Skipped
from replay.batch.waiving import WAIVED
from replay.judging.report import Report, Verdict

MOST_NAMED: Final = 1_000  # Skipped files. An archive may hold any number.


class Grade(NamedTuple):
    """As much of a report as counting needs."""

    verdict: Verdict | None  # A file that could not be read has none.
    is_settled: bool = False
    is_noted: bool = False
    waived: tuple[str, ...] = ()  # A code for each such finding.


def grade(report: Report) -> Grade:
    if report.verdict is Verdict.UNREADABLE:
        return Grade(report.verdict if report.hand or report.source.text else None)
    if not report.findings:
        return Grade(report.verdict)
    waived = tuple([f.code for f in report.findings if f.settled == WAIVED])
    rest = [f for f in report.findings if f.settled != WAIVED]
    is_settled = any(f.settled and f.severity is not Severity.NOTE for f in rest)
    is_noted = bool(rest) and not is_settled and report.verdict is Verdict.CLEAN
    return Grade(report.verdict, is_settled, is_noted, waived)


@define
class Totals:
    verdicts: Counter[Verdict] = field(factory=Counter)  # Of hands, unreadable ones included.
    unreadable_files: int = 0
    skipped_files: int = 0  # Found in a folder or an archive, and plainly not hand histories.
    skipped: list[Skipped] = field(factory=list)  # The first of those, each with its cause.
    settled: int = 0  # Hands with a settled finding.
    noted: int = 0  # Clean hands with a note.
    duplicates: int = 0  # Hands that an import found already stored. They count as nothing else.
    across: int = 0  # Stored hands in which an import's comparison of hands found a violation.
    waived: Counter[str] = field(factory=Counter)  # Findings that were ignored, by code.

    @property
    def hands(self) -> int:
        return self.verdicts.total()

    def count(self, grade: Grade) -> None:
        if grade.verdict is None:
            self.unreadable_files += 1
        else:
            self.verdicts[grade.verdict] += 1
        self.settled += grade.is_settled
        self.noted += grade.is_noted
        if grade.waived:
            self.waived.update(grade.waived)

    def skip(self, file: Skipped) -> None:
        self.add(Totals(skipped_files=1, skipped=[file]))

    def add(self, other: "Totals") -> None:
        self.verdicts += other.verdicts
        self.unreadable_files += other.unreadable_files
        self.skipped_files += other.skipped_files
        self.skipped += other.skipped[: MOST_NAMED - len(self.skipped)]
        self.settled += other.settled
        self.noted += other.noted
        self.duplicates += other.duplicates
        self.across += other.across
        self.waived += other.waived

    def exit_status(self, strict: bool = False) -> int:
        """2 if anything was unreadable, else 1 for a violation or, if strict, for any doubt."""
        if self.unreadable_files or self.verdicts[Verdict.UNREADABLE]:
            return 2
        doubted = strict and self.verdicts[Verdict.UNVERIFIABLE]
        return 1 if self.verdicts[Verdict.VIOLATION] or self.across or doubted else 0
