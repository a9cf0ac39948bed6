"""The rule book that a stored hand is judged under, which is part of the record.

To the ledger a book is only text: a shipped book's name, or all the settings of a room's own.
"""

from attrs import fields, frozen

from ledger.hand import Source


@frozen
class SourceWithBook(Source):
    """The source of a stored hand for which a book was chosen."""

    book: str = ""


def book_text(source: Source) -> str:
    return source.book if isinstance(source, SourceWithBook) else ""


def with_book(source: Source, book: str) -> Source:
    if book == book_text(source):
        return source
    parts = {field.name: getattr(source, field.name) for field in fields(Source)}
    return SourceWithBook(**parts, book=book) if book else Source(**parts)
