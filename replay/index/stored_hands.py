"""The audit of a stored hand: its own findings, those across hands, and the floor's decisions."""

from ledger.errors import BadRecord
from ledger.hand import Hand
from ledger.store import AmbiguousHand, Ledger, Status
from replay.index.remarks import Remarks
from replay.index.review import book_of, review
from replay.judging.auditor import judge, open_hand, report_as_played
from replay.judging.floor_decisions import trail_of
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from


def audit_with_remarks(hand: Hand, remarks: str | None, book: Book | None = None) -> Report:
    """`remarks` are what `Ledger.remarks` or a `Parcel` holds for the hand, if anything."""
    if remarks:
        try:
            played = report_as_played(open_hand(hand, book).run())
        except BadRecord:
            return judge(hand, book)
        return Remarks.decode(remarks).added_to(played, trail_of(hand))
    return judge(hand, book)


def audit_stored(ledger: Ledger, key: int, book: BookChoice = None) -> Report:
    """Judge a stored hand under `book`, or else the one that it was stored under."""
    book = book_from(book)
    review(ledger, book)
    hand = ledger.hand(key)
    book = book or stored_book(ledger, key, hand)
    return audit_with_remarks(hand, ledger.remarks([key]).get(key), book)


def stored_book(ledger: Ledger, key: int, hand: Hand) -> Book | None:
    """The shipped book that a hand was stored under, where that is not the hand's own."""
    return book_of(ledger.listing(key), hand, None)


def remarks_of(ledger: Ledger, key: int) -> Remarks:
    return Remarks.decode(ledger.remarks([key]).get(key))


def find_standing(ledger: Ledger, ref: str) -> int:
    """As `Ledger.find`, but a number is not ambiguous for being on views or on ended records."""
    try:
        return ledger.find(ref)
    except AmbiguousHand as several:
        review(ledger)
        ended = (Status.VOID, Status.SUPERSEDED)
        keys = [key for key in several.keys if ledger.listing(key).status not in ended]
        if keys and set(keys[1:]) <= set(remarks_of(ledger, keys[0]).views):
            return keys[0]
        raise AmbiguousHand(several.number, keys or several.keys) from None
