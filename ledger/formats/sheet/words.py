"""Reads the words of a statement from left to right."""

import re
from typing import Final, TypeVar

from ledger.errors import BadRecord
from ledger.formats.sheet.lexing import (
    Key,
    Word,
    keys_in,
    narrow,
    unquote,
    without_bullet,
    words_in,
)
from ledger.formats.sheet.vocabulary import Vocabulary

T = TypeVar("T")

_ABBREVIATION: Final = re.compile(r"(?i)(?:^|[ .])(?:[^\W\d_]|jr|sr)\.$")
_SKIPPED: Final[dict[str, Vocabulary[bool]]] = {}


class Ambiguous(BadRecord):
    """A statement could mean two things. The message names both, and needs no more advice."""


class Words:
    """One statement, and how much of it has been read."""

    def __init__(self, line: str, keys: Key, first: int) -> None:
        self.line = line
        self.stop = ""  # The full stop that closed it, which is in neither the line nor the keys.
        self.keys = keys
        self.first = first  # Among the words of its line.
        self.at = 0

    @property
    def words(self) -> list[Word]:
        return words_in(self.line)[self.first : self.first + len(self.keys)]

    @property
    def left(self) -> int:
        return len(self.keys) - self.at

    def without_last(self, count: int) -> "Words":
        shorter = Words(self.line, self.keys[:-count], self.first)
        shorter.at = self.at
        return shorter

    def part(self, start: int, end: int | None = None) -> "Words":
        """Some of these words as a statement of their own, without any full stop after them."""
        keys = self.keys[start:end]
        if end is not None and keys[-1].endswith(".") and len(keys[-1]) > 1:
            keys = (*keys[:-1], keys[-1][:-1])
        part = Words(self.line, keys, self.first + start)
        part.stop = self.stop if end is None else ""
        return part

    def peek(self, ahead: int = 0) -> str:
        place = self.at + ahead
        return self.keys[place] if place < len(self.keys) else ""

    def ahead(self, count: int = 3) -> Key:
        return self.keys[self.at : self.at + count]

    def written(self, start: int = 0, end: int | None = None) -> str:
        """A run of words as it was typed."""
        run = self.words[start:end]
        return self.line[run[0].start : run[-1].end] if run else ""

    def said(self, start: int, end: int) -> str:
        """A run of words as free text: as it was typed, unless it is all in quotes."""
        text = self.written(start, end)
        return unquote(text) if end == start + 1 and text and not self.keys[start] else text

    def quoted(self) -> str | None:
        """Take the next word, if it is in quotes."""
        return self.text(self.at + 1) if self.left and not self.peek() else None

    def text(self, end: int | None = None) -> str:
        """Take the words up to `end`, or all that are left, as free text with its full stop."""
        start, self.at = self.at, len(self.keys) if end is None else end
        is_last = start < self.at == len(self.keys)
        return self.said(start, self.at) + (self.stop if is_last and self.keys[-1] else "")

    def label(self, end: int | None = None) -> str:
        """Take a name or a value. It keeps a full stop only as an abbreviation: `Dana Jr.`"""
        text = self.text(end)
        closed = self.stop and not self.left and self.keys[-1] and not _ABBREVIATION.search(text)
        return text.removesuffix(self.stop) if closed else text

    def find(self, *keys: str) -> int:
        """Where the next of these words is, or else the end."""
        for place in range(self.at, len(self.keys)):
            if self.keys[place] in keys:
                return place
        return len(self.keys)

    def skip(self, phrases: str) -> bool:
        """Take one of these phrases, parted by `|`, if it comes next."""
        if self.at >= len(self.keys):
            return False
        known = _SKIPPED.get(phrases)
        if known is None:
            known = _SKIPPED[phrases] = Vocabulary({phrases: True})
        return self.take(known) is not None

    def take(self, vocabulary: Vocabulary[T]) -> T | None:
        """Take the longest phrase of a vocabulary that comes next, if any does."""
        phrase = vocabulary.phrase_at(self.keys, self.at)
        if phrase is None:
            return None
        self.at += len(phrase)
        return vocabulary.meanings[phrase]

    def choose(self, vocabulary: Vocabulary[T], what: str) -> T:
        meaning = self.take(vocabulary)
        if meaning is None:
            raise self.mistake(what, vocabulary.advice(self.ahead()))
        return meaning

    def number(self, what: str) -> int:
        key = self.peek()
        if not is_number(key):
            raise self.mistake(what, "write it in digits, as in 2")
        self.at += 1
        return int(key)

    def finish(self) -> None:
        """Refuse words that are left over."""
        if self.at < len(self.keys):
            raise BadRecord(
                f"'{self.written(self.at)[:40]}' does not belong after "
                f"'{self.written(0, self.at)[:80]}'; remove it, "
                "or put ';' before another statement and '#' before a comment"
            )

    def mistake(self, what: str, advice: str) -> BadRecord:
        """The error for when `what` should come next, and does not."""
        if not self.left:
            return BadRecord(f"'{self.written()[:80]}' needs {what}; {advice}")
        return BadRecord(f"'{self.written(self.at, self.gap())[:40]}' is not {what}; {advice}")

    def gap(self) -> int:
        """Where the next space or mark parts the words."""
        end = self.at + 1
        while end < len(self.keys) and self.joined(end) and self.keys[end] not in (":", ",", "/"):
            end += 1
        return end

    def joined(self, place: int) -> bool:
        """Whether no space parts a word from the one before it."""
        before, word = self.words[place - 1 : place + 1]
        return not narrow(self.line[before.end : word.start]).isspace()


def is_number(key: str) -> bool:
    return key.isdigit() and key.isascii() and len(key) < 19


def statements_in(line: str) -> list[Words]:
    """The statements in a line, without any bullet before them or full stop after each."""
    line = without_bullet(line)
    statements = _parted(line)
    if "." not in line and "．" not in line:
        return statements
    bare = list(line)
    stops = {}  # By where each statement begins.
    for words in statements:
        if words.keys[-1].endswith(".") and not words.keys[-1].endswith(".."):
            spans = words.words
            stops[spans[0].start], bare[spans[-1].end - 1] = line[spans[-1].end - 1], " "
    if stops:
        statements = _parted("".join(bare))
        for words in statements:
            words.stop = stops.get(words.words[0].start, "")
    return statements


def _parted(line: str) -> list[Words]:
    keys = keys_in(line)
    if ";" not in keys:
        return [Words(line, keys, 0)] if keys else []
    keys += (";",)
    statements: list[Words] = []
    first = 0
    while first < len(keys):
        end = _end_of_statement(keys, first)
        if end > first:
            statements.append(Words(line, keys[first:end], first))
        first = end + 1
    return statements


def _end_of_statement(keys: Key, first: int) -> int:
    """The next `;`, unless that is inside a remark in brackets."""
    end = keys.index(";", first)
    opened = [key for key in keys[first:end] if key[:1] == "(" or key[-1:] == ")"]
    if opened and opened[-1][-1] != ")" and keys[first + 1 : first + 2] != (":",):
        closed = next((n for n in range(end, len(keys)) if "(" in keys[n] or ")" in keys[n]), 0)
        if closed and "(" not in keys[closed]:
            return keys.index(";", closed)
    return end
