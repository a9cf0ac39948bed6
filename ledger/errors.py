"""The errors that a user can cause, and mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class FloorcallError(Exception):
    """Something was asked that cannot be done. The message is written for the user."""


class BadRecord(FloorcallError):
    """Text that cannot be read as part of a hand."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a mistyped word: the nearest choice, then all of them."""
    known = list(choices)
    nearest = get_close_matches(word, known, n=1)
    guess = f"did you mean '{nearest[0]}'? The" if nearest else "the"
    return f"{guess} choices are {', '.join(known)}"
