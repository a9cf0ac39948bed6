"""Which rule book a stored hand is judged under, and what is said when the ledger lacks it."""

from attrs import evolve

from ledger.findings import Severity
from ledger.hand import Hand
from ledger.recorded_book import book_text, with_book
from ledger.store import Filters, Ledger
from replay.checks.codes import CODES
from replay.checks.gaps import UNREADABLE
from replay.judging.auditor import open_hand, report_as_played, results
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report, verdict_of
from replay.rules.book import Book, other_values
from replay.rules.book_files import book_names, is_whole_book, text_of_book


def under(hand: Hand, book: Book | None) -> Hand:
    """The hand as it is to be stored, so that it is judged under this book from now on."""
    if book is None:
        return hand
    return Hand(hand.events, hand.lines, with_book(hand.source, text_of_book(book)))


def missing_book(hand: Hand) -> str | None:
    """The name of a room's own book that the hand needs. Version 1 ledgers kept only that."""
    name = book_text(hand.source) or hand.header.rules
    return name if name and not is_whole_book(name) and name not in book_names() else None


def lacking(name: str) -> str:
    return (
        f"it was stored under the rule book '{name}', which the ledger does not hold;"
        " store that with `floorcall rebuild --rules FILE`"
    )


def as_stored(replayer: Replayer) -> Report:
    """The report before any decision.

    Without its own book, a hand is never called clean, nor accused of what that book might allow.
    """
    report, name = report_as_played(replayer), missing_book(replayer.hand)
    if name is None:
        return report
    doubt = Finding(code=UNREADABLE.name, severity=Severity.UNDECIDED, message=lacking(name))
    allowed = f". The rule book '{name}' may allow it"
    own = tuple(
        evolve(each, severity=Severity.UNDECIDED, message=each.message + allowed, rule=None)
        if each.severity is Severity.VIOLATION and _turns_on_a_setting(each, replayer)
        else each
        for each in report.findings
    )
    findings, players = (*own, doubt), results(replayer, own)
    return evolve(report, findings=findings, verdict=verdict_of(findings), players=players)


def _turns_on_a_setting(finding: Finding, replayer: Replayer) -> bool:
    book, place = replayer.table.book, (finding.code, finding.event)
    for setting in CODES[finding.code].settings:
        values = other_values(book, setting)
        if not values:  # Such as a rake, which may be anything.
            return True
        for value in values:
            other = open_hand(replayer.hand, evolve(book, **{setting: value})).run()
            if place not in [(each.code, each.event) for each in report_as_played(other).findings]:
                return True
    return False


def hands_to_put_under(ledger: Ledger, book: Book, filters: Filters) -> dict[int, str]:
    """By key, the book as text: for the hands that lack it by name if any do, and else for all."""
    text, others, lacked = text_of_book(book), [], []
    for key, hand in ledger.stream(filters):
        if missing_book(hand) == book.name:
            lacked.append(key)
        elif book_text(hand.source) != text:
            others.append(key)
    return dict.fromkeys(lacked or others, text)
