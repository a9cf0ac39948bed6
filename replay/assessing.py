"""What the ledger's index keeps of an audit."""

from ledger.events import Amended
from ledger.hand import Hand
from ledger.store import Assessment, Blame, Mark, Status
from replay.auditor import audit
from replay.milestones import ENGINE
from replay.report import Report
from replay.rules.book import Book
from replay.trail import ending, trail_of


def assess(hand: Hand, book: Book | None = None) -> Assessment:
    return assessment_of(hand, audit(hand, book))


def assessment_of(hand: Hand, report: Report) -> Assessment:
    return Assessment(
        book=report.rules or "",
        engine=ENGINE,
        verdict=report.verdict.value,
        findings=tuple(
            Mark(f.code, f.severity.value, f.player, Blame(f.blame.value), bool(f.settled))
            for f in report.findings
        ),
        misdirected=sum(debt.amount for debt in report.debts()) if report.findings else 0,
        status=_status(hand),
    )


def _status(hand: Hand) -> Status:
    trail = trail_of(hand)
    if end := ending(trail):
        return Status.SUPERSEDED if isinstance(end, Amended) else Status.VOID
    return Status.SETTLED if trail else Status.CLOSED
