"""Cuts a line into statements and words, and reads those words from left to right."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from ledger.errors import BadRecord
from ledger.formats.format import MAX_LINE

T = TypeVar("T")
Key: TypeAlias = tuple[str, ...]  # Words, without regard to case, width or hyphens.

# One character for another, so that a word keeps its place in the line.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "。、￥‐‑–—\ufeff\u200b\udca0", ";,¥----   "
)
_HAN = r"\u3400-\u9fff"  # Chinese is written without spaces, so each character is a word.
_WORD = re.compile(
    rf"""(?P<quoted>"(?:[^"\\]|\\.)*+"|[“„][^“”"]*+[”“"]|「[^「」]*+」|'[^']*+'(?!\w)|‘[^‘’]*+’)
    |(?P<unclosed>["“„「].*)
    |(?<=[a-zA-Z])[-_](?=[a-zA-Z])
    |(?P<plain>[;\#:,/{_HAN}]
      |(?:(?!(?<=[a-zA-Z])[-_][a-zA-Z])[^\s;\#:,/"“「{_HAN}]|(?<=[0-9]),(?=[0-9]))++)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\(["\\n]|u[0-9a-f]{4}|U(?:000[0-9a-f]|0010)[0-9a-f]{4})')


class Word(NamedTuple):
    key: str  # Empty if it was quoted, for quoted text is never a keyword.
    text: str
    start: int
    end: int


def narrow(text: str) -> str:
    """Text with ordinary letters, digits and punctuation in place of full-width ones."""
    return text if text.isascii() else text.translate(_NARROW)


def quote(text: str) -> str:
    """Any text at all as one word."""
    return f'"{"".join(map(_escape, text))}"'


def _escape(char: str) -> str:
    if narrow(char) in '"\\':
        return f"\\{char}" if char.isascii() else f"\\u{ord(char):04x}"
    if char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else code.replace("n", "\n")


def _words_in(line: str) -> Iterator[Word]:
    for match in _WORD.finditer(narrow(line)):
        start, end = match.span()
        if match["plain"]:
            yield Word(match[0].casefold(), line[start:end], start, end)
        elif match["quoted"]:
            yield Word("", _ESCAPE.sub(_unescape, line[start + 1 : end - 1]), start, end)
        elif match["unclosed"]:
            raise BadRecord(f"the quote at {line[start : start + 20]} is never closed; close it")


def key_of(text: str) -> Key:
    return tuple(m[0].casefold() for m in _WORD.finditer(narrow(text)) if m.lastgroup)


class Vocabulary(Generic[T]):
    """Phrases and what they mean. Synonyms are parted by `|`, and the first is the usual one."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self._entries = entries

    @cached_property
    def usual(self) -> dict[Key, str]:
        return {key_of(p): all_.split("|")[0] for all_ in self._entries for p in all_.split("|")}

    @cached_property
    def meanings(self) -> dict[Key, T]:
        return {key_of(p): it for all_, it in self._entries.items() for p in all_.split("|")}

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.meanings))

    def nearest(self, key: Key, cutoff: float = 0.6) -> str | None:
        """The usual phrase for the one that the first of these words most resemble."""
        spellings = {" ".join(phrase): usual for phrase, usual in self.usual.items()}
        for least in (max(cutoff, 0.8), cutoff):
            for size in (3, 2, 1):
                alike = [phrase for phrase in spellings if phrase.count(" ") == size - 1]
                typed = " ".join(key[:size])[:40]
                if guesses := get_close_matches(typed, alike, 1, least if size == 1 else 0.85):
                    return spellings[guesses[0]]
        return None

    def advice(self, key: Key) -> str:
        choices = list(dict.fromkeys(self.usual.values()))
        if key and not key[0].isascii():
            # Chinese words are too short to guess from, so those that share a character are listed.
            chinese = [phrase for phrase in self.usual if not phrase[0].isascii()]
            alike = [phrase for phrase in chinese if set(phrase) & set(key)]
            choices = ["".join(phrase) for phrase in alike or chinese] or choices
        elif guess := self.nearest(key):
            return f"did you mean '{guess}'?"
        return f"the choices are {', '.join(choices)}"


class Words:
    """One statement, and how much of it has been read."""

    def __init__(self, line: str, words: list[Word]) -> None:
        self.line = line
        self.words = words
        self.keys = tuple(word.key for word in words)
        self.at = 0

    @property
    def left(self) -> int:
        return len(self.words) - self.at

    def without_last(self, count: int) -> "Words":
        shorter = Words(self.line, self.words[: len(self.words) - count])
        shorter.at = self.at
        return shorter

    def peek(self, ahead: int = 0) -> str:
        return self.keys[self.at + ahead] if ahead < self.left else ""

    def ahead(self, count: int = 3) -> Key:
        return self.keys[self.at : self.at + count]

    def written(self, start: int, end: int | None = None) -> str:
        """A run of words as it was typed."""
        run = self.words[start:end]
        return self.line[run[0].start : run[-1].end] if run else ""

    def quoted(self) -> str | None:
        """Take the next word, if it is in quotes."""
        if not self.left or self.peek():
            return None
        self.at += 1
        return self.words[self.at - 1].text

    def text(self, end: int | None = None) -> str:
        """Take the words up to `end`, or all that are left, as free text."""
        start, self.at = self.at, len(self.words) if end is None else end
        return self.words[start].text if self.at == start + 1 else self.written(start, end)

    def find(self, *keys: str) -> int:
        """Where the next of these words is, or else the end."""
        places = range(self.at, len(self.keys))
        return next((place for place in places if self.keys[place] in keys), len(self.keys))

    def skip(self, phrases: str) -> bool:
        """Take the first of these phrases, parted by `|` and spaces, that comes next."""
        for phrase in phrases.split("|"):
            key = tuple(phrase.split())
            if self.ahead(len(key)) == key:
                self.at += len(key)
                return True
        return False

    def take(self, vocabulary: Vocabulary[T]) -> T | None:
        """Take the longest phrase of a vocabulary that comes next, if any does."""
        for size in range(min(vocabulary.longest, self.left), 0, -1):
            if (meaning := vocabulary.meanings.get(self.ahead(size))) is not None:
                self.at += size
                return meaning
        return None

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
        if self.peek() == "," and self.left > 1:
            parted = f"{self.written(0, self.at)[:80]}; {self.written(self.at + 1)[:40]}"
            raise BadRecord(f"a comma does not end a statement; did you mean '{parted}'?")
        if self.left:
            extra, read = self.written(self.at)[:40], self.written(0, self.at)[:80]
            raise BadRecord(
                f"'{extra}' does not belong here; did you mean '{read}'? "
                "Part statements with ';', and begin a comment with '#'"
            )

    def mistake(self, what: str, advice: str) -> BadRecord:
        """The error for when `what` should come next, and does not."""
        if not self.left:
            return BadRecord(f"'{self.written(0)[:80]}' needs {what}; {advice}")
        end = self.at + 1
        while end < len(self.words) and self.joined(end) and self.keys[end] not in (":", ",", "/"):
            end += 1
        return BadRecord(f"'{self.written(self.at, end)[:40]}' is not {what}; {advice}")

    def joined(self, place: int) -> bool:
        """Whether no space parts a word from the one before it."""
        gap = self.line[self.words[place - 1].end : self.words[place].start]
        return not narrow(gap).isspace()


def is_number(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < 19


def statements_in(line: str) -> list[Words]:
    if len(line) > MAX_LINE:
        raise BadRecord(f"the line is longer than {MAX_LINE:,} characters; break it up")
    runs: list[list[Word]] = [[]]
    for word in _words_in(line):
        if word.key == "#":
            break
        if word.key == ";":
            runs.append([])
        else:
            runs[-1].append(word)
    return [Words(line, run) for run in runs if run]
