"""The count of a run so far."""

from collections import Counter

from attrs import define, field

from replay.report import Report, Severity, Verdict


@define
class Totals:
    verdicts: Counter[Verdict] = field(factory=Counter)  # Of hands, unreadable ones included.
    unreadable_files: int = 0
    skipped_files: int = 0  # Found in a folder or an archive, and plainly not hand histories.
    settled: int = 0  # Hands with a settled finding.
    noted: int = 0  # Clean hands with a note.

    @property
    def hands(self) -> int:
        return self.verdicts.total()

    def count(self, report: Report) -> None:
        if report.verdict is Verdict.UNREADABLE and not (report.hand or report.source.text):
            self.unreadable_files += 1
            return
        self.verdicts[report.verdict] += 1
        if any(f.settled and f.severity is not Severity.NOTE for f in report.findings):
            self.settled += 1
        elif report.findings and report.verdict is Verdict.CLEAN:
            self.noted += 1

    def add(self, other: "Totals") -> None:
        self.verdicts += other.verdicts
        self.unreadable_files += other.unreadable_files
        self.skipped_files += other.skipped_files
        self.settled += other.settled
        self.noted += other.noted

    def exit_status(self, strict: bool = False) -> int:
        """2 if anything was unreadable, else 1 for a violation or, if strict, for any doubt."""
        if self.unreadable_files or self.verdicts[Verdict.UNREADABLE]:
            return 2
        doubted = strict and self.verdicts[Verdict.UNVERIFIABLE]
        return 1 if self.verdicts[Verdict.VIOLATION] or doubted else 0
