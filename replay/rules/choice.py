"""The ways in which a caller may say which rule book applies."""

from pathlib import Path
from typing import TypeAlias

from replay.rules.book import Book
from replay.rules.shelf import load_book

# A book, a shipped book's name, or the path of a room's own. `None` leaves it to the hand.
BookChoice: TypeAlias = Book | str | Path | None


def book_from(choice: BookChoice) -> Book | None:
    return None if choice is None else as_book(choice)


def as_book(choice: Book | str | Path) -> Book:
    return choice if isinstance(choice, Book) else load_book(choice)
