"""One hand under each of the main rule books, and the settings that make them disagree."""

from collections.abc import Iterator
from typing import Any, Final

from attrs import evolve, fields, frozen

from ledger.findings import Severity
from ledger.hand import Hand
from ledger.validation import vetted
from replay.judging.auditor import judge, open_hand
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import LIVE_BOOKS, BookChoice, book_for, book_from, shipped_book
from replay.story.wire import to_json

BOOKS: Final = (*LIVE_BOOKS, "pokerstars")


@frozen
class Position:
    book: str
    value: str
    citation: str | None


@frozen
class Difference:
    """A setting that changes what is found in this hand, or who is due what."""

    setting: str
    summary: str
    positions: tuple[Position, ...]


@frozen
class Comparison:
    reports: tuple[Report, ...]  # Each names its book in `rules`. Nothing in them is redacted.
    differences: tuple[Difference, ...]

    def as_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = to_json(self)
        return data


def compare(hand: Hand, book: BookChoice = None) -> Comparison:
    """The six books, and the one in force if it is another."""
    hand, book = vetted(hand), book_for(hand, book_from(book))
    books = [shipped_book(name) for name in BOOKS]
    if (own := open_hand(hand, book).table.book) not in books:
        books.append(own)
    reports = {each: judge(hand, each) for each in books}
    deciding = {
        setting
        for ours in books
        for theirs in books
        if _outcome(reports[ours]) != _outcome(reports[theirs])
        for setting in _deciding(hand, ours, theirs, reports[ours])
    }
    differences = (
        Difference(
            setting.name,
            setting.metadata["summary"],
            tuple(_position(each, setting.name) for each in books),
        )
        for setting in fields(Book)
        if setting.name in deciding
    )
    return Comparison(tuple(reports.values()), tuple(differences))


def _outcome(report: Report) -> object:
    faults = {(f.code, f.severity) for f in report.findings if f.severity is not Severity.NOTE}
    return faults, [player.correct_net for player in report.players]


def _deciding(hand: Hand, ours: Book, theirs: Book, report: Report) -> Iterator[str]:
    """Found by trial: take their settings one after another, and see which move the outcome."""
    last = _outcome(report)
    for setting in fields(Book):
        value = getattr(theirs, setting.name)
        if "summary" in setting.metadata and value != getattr(ours, setting.name):
            ours = evolve(ours, **{setting.name: value})
            before, last = last, _outcome(judge(hand, ours))
            if last != before:
                yield setting.name


def _position(book: Book, setting: str) -> Position:
    value = getattr(book, setting)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif setting in ("rake", "pay_tables"):
        value = "its own" if value else None
    return Position(book.name, "none" if value is None else str(value), book.citations.get(setting))
