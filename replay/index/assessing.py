"""What the ledger's index keeps of an audit."""

from typing import NamedTuple

from ledger.errors import BadRecord
from ledger.events import Amended, Decision, Ruled
from ledger.findings import Severity
from ledger.hand import Hand
from ledger.store import Assessment, IndexedFinding, Status
from ledger.store.origins import origin_of
from replay.checks.codes import moves_chips
from replay.index.stored_books import as_stored, missing_book, under
from replay.judging.auditor import judge, open_hand
from replay.judging.ending import is_live, is_over
from replay.judging.floor_decisions import ending, trail_of, with_trail
from replay.judging.milestones import ENGINE, with_milestones
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report, Verdict
from replay.records.traces import trace_of
from replay.rules.book import Book
from replay.rules.book_files import book_for


class Assessed(NamedTuple):
    hand: Hand  # As it is to be stored, with its milestones.
    assessment: Assessment
    report: Report


def assess(hand: Hand) -> Assessment:
    """It rests on nothing but the stored hand, so the index can be made again from the record."""
    book = book_for(hand)
    try:
        return assess_replayed(open_hand(hand, book).run())
    except BadRecord:
        return of_unreadable(hand, judge(hand, book))


def of_unreadable(hand: Hand, report: Report) -> Assessment:
    return Assessment(
        book="",
        engine=ENGINE,
        verdict=report.verdict.value,
        findings=tuple(map(mark_of, report.findings)),
        status=_ruled(trail_of(hand)) or Status.CLOSED,
        owing=bool(missing_book(hand)),
        origin=_origin(hand),
    )


def assess_replayed(replayer: Replayer) -> Assessment:
    return _judged(replayer)[0]


def for_storing(hand: Hand, book: Book | None = None) -> Assessed:
    """All that an import needs, from one replay. Raises `BadRecord` if there can be none."""
    hand = under(hand, book)
    replayer = open_hand(hand, book_for(hand, book)).run()
    return Assessed(with_milestones(replayer), *_judged(replayer))


def mark_of(finding: Finding) -> IndexedFinding:
    settled = bool(finding.settled)
    return IndexedFinding(
        finding.code, finding.severity.value, finding.player, finding.blame, settled
    )


def may_hold_debt(report: Report, hand: Hand) -> bool:
    return any(player.owed for player in report.players) or bool(missing_book(hand))


def _origin(hand: Hand) -> bytes | None:
    return None if is_live(hand) else origin_of(hand.source)


def _judged(replayer: Replayer) -> tuple[Assessment, Report]:
    played, trail = as_stored(replayer), replayer.trail
    report = with_trail(played, trail)
    # A ruling puts chips back, but they were misdirected all the same.
    mispaid = any(moves_chips(f.code) and f.severity is Severity.VIOLATION for f in played.findings)
    assessment = Assessment(
        book=missing_book(replayer.hand) or report.rules or "",
        engine=ENGINE,
        verdict=report.verdict.value,
        findings=tuple(map(mark_of, report.findings)),
        misdirected=sum(debt.amount for debt in played.debts()) if mispaid else 0,
        status=_ruled(trail) or (Status.OPEN if _is_open(replayer, report) else Status.CLOSED),
        owing=may_hold_debt(report, replayer.hand),
        origin=_origin(replayer.hand),
        trace=trace_of(replayer, stands=not ending(trail)),
    )
    return assessment, report


def _ruled(trail: list[Decision]) -> Status | None:
    if end := ending(trail):
        return Status.SUPERSEDED if isinstance(end, Amended) else Status.VOID
    return Status.SETTLED if any(isinstance(each, Ruled) for each in trail) else None


def _is_open(replayer: Replayer, report: Report) -> bool:
    return is_live(replayer.hand) and report.verdict is not Verdict.CLEAN and not is_over(replayer)
