"""The rule book that a stored hand is judged under, which is part of the record.

To the ledger a book is only text: a shipped book's name, or all the settings of a room's own. It
travels with the hand's source, so that whatever is given the hand can judge it rightly.
"""

from attrs import evolve

from ledger.hand import Source


class _PreambleWithBook(str):
    """Compiled code takes no subclass of `Source`, so the book rides on one of its texts."""

    book = ""


def book_text(source: Source) -> str:
    return source.preamble.book if isinstance(source.preamble, _PreambleWithBook) else ""


def with_book(source: Source, book: str) -> Source:
    if book == book_text(source):
        return source
    preamble = _PreambleWithBook(source.preamble)
    preamble.book = book
    return evolve(source, preamble=preamble)
