"""Checks that each decision which the index shares between views of a hand is in the record.

Such a decision settles findings, so a forged one would turn a violation into a clean hand.
"""

from collections.abc import Iterator

from ledger.errors import BadRecord, FloorcallError
from ledger.events import Decision, Ruled
from ledger.store import Ledger
from replay.index.remarks import Remarks
from replay.index.review import book_of
from replay.judging.floor_decisions import trail_of
from replay.records.conflicts import differences
from replay.records.record import Record
from replay.records.same_hand import reseated
from replay.rules.book import Book


def with_forged_decisions(ledger: Ledger, book: Book | None = None) -> Iterator[int]:
    """The keys of the hands to which the index gives a decision that nobody recorded."""
    for key, text in ledger.every_remark():
        try:
            remarks = Remarks.decode(text)
            if remarks.shared and not set(remarks.shared) <= _recorded(ledger, key, remarks, book):
                yield key
        except (FloorcallError, ValueError, TypeError, KeyError, AttributeError):
            yield key  # No review wrote this.


def _recorded(ledger: Ledger, key: int, remarks: Remarks, book: Book | None) -> set[Decision]:
    def record(key: int) -> Record:
        hand = ledger.hand(key)
        return Record(key, hand, book_of(ledger.listing(key), hand, book))

    try:
        own, others = record(key), list(map(record, remarks.views))
    except BadRecord:  # They name a room's own book, which is not to hand.
        on_record = {(d.by, d.at, d.why) for k in remarks.views for d in trail_of(ledger.hand(k))}
        return {d for d in remarks.shared if (d.by, d.at, d.why) in on_record}
    return {
        reseated(decision, view, own) if isinstance(decision, Ruled) else decision
        for view in others
        if not (differences(own, view) and differences(view, own))
        for decision in view.trail
    }
