"""The audit of a stored hand: its own findings, those across hands, and the floor's decisions."""

from ledger.errors import BadRecord
from ledger.events import Decision
from ledger.hand import Hand
from ledger.store import AmbiguousHand, Ledger, Status
from replay.index.remarks import Remarks
from replay.index.review import review
from replay.index.stored_books import as_stored
from replay.judging.auditor import judge, open_hand, report_as_played
from replay.judging.floor_decisions import merged, trail_of
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_for, book_from

_ENDED = (Status.VOID, Status.SUPERSEDED)


def audit_with_remarks(hand: Hand, remarks: str | None, book: Book | None = None) -> Report:
    """`remarks` are what `Ledger.remarks` or a `Parcel` holds for the hand, if anything."""
    try:
        replayer = open_hand(hand, book_for(hand, book)).run()
    except BadRecord:
        return judge(hand, book_for(hand, book))
    played = report_as_played(replayer) if book else as_stored(replayer)
    return Remarks.decode(remarks).added_to(played, replayer.trail)


def audit_stored(ledger: Ledger, key: int, book: BookChoice = None) -> Report:
    """Judge a stored hand under `book`, or else the one that it was stored under."""
    book = book_from(book)
    review(ledger)
    return audit_with_remarks(ledger.hand(key), ledger.remarks([key]).get(key), book)


def remarks_of(ledger: Ledger, key: int) -> Remarks:
    return Remarks.decode(ledger.remarks([key]).get(key))


def whole_trail(ledger: Ledger, key: int, hand: Hand) -> list[Decision]:
    """Every decision that holds for a record, on whichever of the hand's records it was made."""
    return merged(trail_of(hand), remarks_of(ledger, key).shared)


def find_standing(ledger: Ledger, ref: str) -> int:
    """As `Ledger.find`, but a number is not ambiguous for being on views or on ended records."""
    try:
        return find_record(ledger, ref)
    except AmbiguousHand as several:
        review(ledger)
        first, *others = several.keys
        stands = ledger.listing(first).status not in _ENDED
        if stands and set(others) <= set(remarks_of(ledger, first).views):
            return first
        raise


def find_record(ledger: Ledger, ref: str) -> int:
    """The one record with this number that has not ended."""
    return _find(ledger, ref, [status for status in Status if status not in _ENDED])


def find_void(ledger: Ledger, ref: str) -> int:
    """The one record with this number that was voided or withdrawn."""
    return _find(ledger, ref, [Status.VOID])


def _find(ledger: Ledger, ref: str, statuses: list[Status]) -> int:
    try:
        return ledger.find(ref)
    except AmbiguousHand as several:
        keys = [key for key in several.keys if ledger.listing(key).status in statuses]
        if len(keys) == 1:
            return keys[0]
        raise AmbiguousHand(several.number, keys or several.keys) from None
