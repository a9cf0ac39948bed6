"""Compares newly stored hands with the rest of the ledger, and keeps the results in its index."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from attrs import evolve

from ledger.errors import BadRecord
from ledger.findings import Severity
from ledger.hand import Hand
from ledger.store import Ledger, LedgerError, Listing, Review, Reviews, Spot
from replay.checks.across_hands import CONFLICTING_RECORDS
from replay.index.assessing import mark_of
from replay.index.remarks import Remarks
from replay.judging.auditor import open_hand, report_as_played
from replay.judging.floor_decisions import is_open
from replay.judging.report import Finding, Report
from replay.records.identity import one_hand
from replay.records.record import Record
from replay.records.same_hand import SameHand
from replay.records.traces import may_not_join
from replay.rules.book import Book
from replay.rules.book_files import book_names, shipped_book
from replay.sessions.kills import kill_findings
from replay.sessions.next_hand import button_findings, follows, stack_findings

_AT_A_TIME = 2000  # Hands to a transaction. Live tables get their turn between two.
_READ_AT_A_TIME = 200
_KEPT_OPEN = 256
_MOST_RECORDS = 32  # Of one hand, compared each with each.
_REACH = 3  # A change to a hand can bear on this many after it.


def review(ledger: Ledger, book: Book | None = None) -> dict[int, tuple[Finding, ...]]:
    """Bring the findings across hands up to date. Returns the open ones of the hands it looked at.

    Call it after appending, and before reading. A ledger that is open for reading only is opened
    again to write, and if it may not be written to, is left as it is.
    """
    found: dict[int, tuple[Finding, ...]] = {}
    while ledger.awaits_review():
        if not ledger.is_writable:
            with suppress(LedgerError), Ledger(ledger.path, "write") as writable:
                return review(writable, book)
            break
        with ledger.reviewing() as reviews:
            for key, findings in _Round(ledger, reviews, book).run().items():
                found[key] = findings
                if not findings:
                    del found[key]
    return found


def book_of(listing: Listing, hand: Hand, given: Book | None) -> Book | None:
    """The book that a hand was stored under, as far as it can be had. `None` is the hand's own."""
    if given and given.name == listing.book:
        return given
    if listing.book in book_names():
        with suppress(BadRecord):
            if open_hand(hand).table.book.name == listing.book:
                return None
        return shipped_book(listing.book)
    return None


class _Round:
    def __init__(self, ledger: Ledger, reviews: Reviews, book: Book | None) -> None:
        self.ledger, self.reviews, self.book = ledger, reviews, book
        self.record = lru_cache(_KEPT_OPEN)(self._record)
        self.same_hand = lru_cache(_KEPT_OPEN)(self._same_hand)
        self.found: dict[int, tuple[Finding, ...]] = {}
        self.previous: dict[int, Spot] = {}

    def run(self) -> dict[int, tuple[Finding, ...]]:
        keys, alike, spots = self.reviews.file(_AT_A_TIME, _READ_AT_A_TIME)
        self.previous = {later.hand: earlier for earlier, later in self.reviews.neighbours(spots)}
        followed = {earlier.hand for earlier in self.previous.values()}
        for key in sorted({*alike, *self.reviews.reviewed(keys)}):
            if key not in self.found:
                spots += filter(None, (record.spot for record in self._judge(key)))
        nearby = {spot.hand: spot for spot in spots}
        for spot in spots:
            if spot.hand not in followed:
                nearby |= {later.hand: later for later in self.reviews.after(spot, _REACH)}
        faulted = self.reviews.faulted(list(nearby))
        for key, spot in nearby.items():
            if key not in self.found and (key in faulted or self._is_suspect(spot)):
                self._judge(key)
        self.record.cache_clear()  # They refer back to this round, so nothing else would free them.
        self.same_hand.cache_clear()
        return self.found

    def _is_suspect(self, spot: Spot) -> bool:
        if not spot.seam:
            return False
        known = self.previous.get(spot.hand)
        earlier = [known] if known else self.reviews.before(spot)
        return any(may_not_join(each, spot, self.reviews.last_kill) for each in earlier)

    def _record(self, key: int) -> Record | None:
        hand = self.ledger.hand(key)
        try:
            return Record(key, hand, book_of(self.ledger.listing(key), hand, self.book))
        except BadRecord:
            return None

    def _same_hand(self, key: int) -> SameHand:
        records = list(filter(None, [self.record(key)]))
        for record in records:
            for other_key in self.reviews.alike(record.key, record.trace):
                if len(records) < _MOST_RECORDS and all(r.key != other_key for r in records):
                    other = self.record(other_key)
                    if other and one_hand(record, other):
                        records.append(other)
        return SameHand(records)

    def _judge(self, key: int) -> list[Record]:
        """Review every record of one hand, and return them."""
        same_hand = self.same_hand(key)
        remarks = {
            record: Remarks(
                tuple(same_hand.conflicts(record) or self._across(record, same_hand)),
                tuple(view.key for view in same_hand.views[record]),
                tuple(same_hand.shared(record)),
            )
            for record in same_hand.records
        }
        reports = {record: self._report(record, remarks[record]) for record in same_hand.records}
        counted = min(same_hand.standing, key=lambda r: _rank(reports[r]), default=None)
        for record, report in reports.items():
            across = report.findings[len(report.findings) - len(remarks[record].findings) :]
            counts = record is counted or bool(record.ending)
            kept = Review(
                report.verdict, counts, tuple(map(mark_of, across)), remarks[record].encode()
            )
            self.reviews.keep(record.key, None if counts and remarks[record] == Remarks() else kept)
            self.found[record.key] = tuple(filter(is_open, across))
        return same_hand.records

    def _report(self, record: Record, remarks: Remarks) -> Report:
        """Its own findings come from the index, since a room's own book may not be to hand."""
        own = tuple(
            Finding(code=mark.code, severity=Severity(mark.severity), message="")
            for mark in self.reviews.own_marks(record.key)
        )
        played = evolve(report_as_played(record.replayer), findings=own)
        return remarks.added_to(played, record.trail)

    def _across(self, record: Record, same_hand: SameHand) -> list[Finding]:
        """If the hand could follow any of several, it is enough that it follows one rightly."""
        spot = record.spot
        if not spot or record not in same_hand.standing or record.replayer.void:
            return []
        if not self._is_suspect(spot):
            return []
        last_kill = self.record(key) if (key := self.reviews.last_kill(spot)) else None
        verdicts = [
            [
                *stack_findings(earlier, record),
                *button_findings(earlier, record),
                *kill_findings(record, self._history(earlier), last_kill),
            ]
            for earlier in self._predecessors(record)
        ]
        return min(verdicts, key=len, default=[])

    def _predecessors(self, record: Record) -> list[Record]:
        """Nothing is proved by a record that another contradicts."""
        found = []
        for spot in self.reviews.before(record.spot) if record.spot else ():
            same_hand = self.same_hand(spot.hand)
            for earlier in same_hand.standing:
                if earlier.key == spot.hand and not same_hand.rivals(earlier):
                    found += [earlier] if follows(earlier, record) else []
        return found

    def _history(self, record: Record) -> Iterator[Record]:
        while True:
            yield record
            if not (earlier := self._predecessors(record)):
                return
            record = earlier[0]


def _rank(report: Report) -> tuple[int, int]:
    """Of views, the one that proves most counts. Of rivals, the one ruled on, or else the first."""
    conflicts = [f for f in report.findings if f.code == CONFLICTING_RECORDS.name]
    if conflicts:
        return any(map(is_open, conflicts)), 0
    severities = {finding.severity for finding in report.findings}
    return 0, -1 if Severity.VIOLATION in severities else Severity.UNDECIDED in severities
