"""Reads a site's text a line at a time, by that site's table of patterns.

A pattern is a regular expression for a whole line, with these words in braces:

    {player}  a seated player's name, at the start of the line; passed on as `seat`
    {name}    the same, anywhere else in the line
    {amount}  money in any notation; `{amount:fee}` passes it as `fee`, and `{amount:}` not at all
    {cards}   cards, without their brackets; renamed in the same way

Its verb is called with the builder, and with the named groups as keywords.
"""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from ledger.errors import BadRecord
from ledger.events import CutShort, Post, Raked, Seat, Won
from ledger.formats.builder import Builder, build
from ledger.formats.format import MAX_LINE, Format, split_at
from ledger.formats.implied import board_options
from ledger.hand import Reading, Source, Unreadable, legible
from ledger.money import CODES

Verb: TypeAlias = Callable[..., None]
Rows: TypeAlias = tuple[tuple[str, Verb], ...]
Match: TypeAlias = tuple[Verb, dict[str, Any]]

# U+FFFD is what is left of a sign once a file has been saved in the wrong encoding.
_SIGN = rf"(?:[A-Z]{{0,2}}[$£¥฿元円\u20a0-\u20bf\ufffd]|Rs\.|kr\.?|zł|Kč|{CODES})"
_FIGURE = r"[0-9]{1,20}(?:[,.'’][0-9]{1,8}| [0-9]{3}(?![0-9])){0,7}"
AMOUNT: Final = rf"(?:{_SIGN} ?)?{_FIGURE}(?: ?{_SIGN})?"
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")  # What a mail program makes of plain marks.
_WORDS = {"amount": AMOUNT, "cards": r"[^\[\]]{0,120}", "name": r".{1,100}"}


def expand(pattern: str) -> str:
    """The regular expression that a pattern stands for."""

    def group(word: re.Match[str]) -> str:
        label = word[1] if word[2] is None else word[2]
        return f"(?P<{label}>{_WORDS[word[1]]})" if label else f"(?:{_WORDS[word[1]]})"

    return re.sub(r"\{(amount|cards|name)(?::(\w*))?\}", group, pattern)


class Patterns:
    """A table of patterns and their verbs. The first that fits wins, so put common lines first."""

    def __init__(self, *rows: tuple[str, Verb]) -> None:
        self.rows = rows
        self.names_players = any(pattern.startswith("{player}") for pattern, _ in rows)
        # Logs repeat themselves so much that most lines never reach a regular expression.
        self.after_name = lru_cache(1 << 13)(lambda rest: _first_fit(self._compiled[True], rest))
        self.whole_line = lru_cache(1 << 13)(lambda line: _first_fit(self._compiled[False], line))

    @cached_property
    def _compiled(self) -> dict[bool, list[tuple[re.Pattern[str], Verb]]]:
        compiled: dict[bool, list[tuple[re.Pattern[str], Verb]]] = {True: [], False: []}
        for pattern, verb in self.rows:
            rest = pattern.removeprefix("{player}")
            compiled[rest != pattern].append((re.compile(expand(rest)), verb))
        return compiled


def _first_fit(rows: list[tuple[re.Pattern[str], Verb]], text: str) -> Match | None:
    for pattern, verb in rows:
        if match := pattern.fullmatch(text):
            return verb, match.groupdict()
    return None


@frozen(kw_only=True)
class Site:
    """A site's text layout."""

    name: str  # Of the format, and of the site's rule book.
    title: str
    header: str  # Matches where a hand begins.
    hint: str  # Plain text that every header line contains.
    landmark: str  # Matches only in a hand's body, and so reveals one that has lost its header.
    play: Patterns  # From the header line on.
    summary: Patterns | None = None  # After `Builder.begin_summary`. Without it, a hand is cut.
    after_name: str = " "  # What usually follows a name at the start of a line.
    builder: type[Builder] = field(default=Builder)

    @property
    def format(self) -> Format:
        split = split_at(self.header, self.hint)
        return Format(
            name=self.name, title=self.title, signature=self.header, split=split, read=self.read
        )

    def read(self, source: Source) -> list[Reading]:
        if not re.match(self.header, legible(source.text[:MAX_LINE].partition("\n")[0])):
            return self._headless(source, source.lines(), source.line)
        lines = source.lines()
        lines[0] = lines[0].translate(_TYPOGRAPHY)
        end = len(lines)

        def fill(hand: Builder) -> None:
            nonlocal end
            end = self._scan(hand, lines)

        reading = build(source, self.builder, fill)
        return [reading, *self._headless(source, lines[end:], source.line + end)]

    def _headless(self, source: Source, lines: list[str], first: int) -> list[Reading]:
        """Text around the hands is passed over, unless it is the body of another."""
        for number, line in enumerate(lines, first):
            if line and re.search(self.landmark, line[:MAX_LINE]):
                rest = Source(source.name, source.format, first, "\n".join(lines), source.encoding)
                return [Unreadable(rest, "these lines belong to a hand with no header", number)]
        return []

    def _scan(self, hand: Builder, lines: list[str]) -> int:
        """Feed the builder, and return how many of the lines belong to the hand."""
        hand.header["site"] = self.name
        first, patterns, end = hand.source.line, self.play, len(lines)
        strange: list[int] = []  # Not understood, and perhaps only text after the hand.
        for number, line in enumerate(lines, first):
            line = line.strip()
            if not line:
                continue
            if len(line) > MAX_LINE:
                raise BadRecord(f"the line is longer than {MAX_LINE:,} characters", number)
            seat, match = self._match(hand.seats, patterns, line)
            if match is None and not line.isascii():
                seat, match = self._match(hand.seats, patterns, line.translate(_TYPOGRAPHY))
            if match is None:
                if seat is None and hand.in_summary and re.search(self.landmark, line):
                    end, strange = (strange or [number])[0] - first, []
                    break
                strange.append(number)
                continue
            verb, words = match
            if verb is Builder.ignore:
                continue
            if strange:
                _report(hand, lines, strange)
            hand.line = number
            if seat is None:
                verb(hand, **words)
            else:
                verb(hand, seat, **words)
            if hand.in_summary and self.summary:
                patterns = self.summary
        if strange and (hand.in_summary or (not self.summary and hand.has(Won))):
            end = strange[0] - first
            strange = self._spoken(hand, lines, strange)
        _report(hand, lines, strange)
        self._close(hand)
        return end

    def _close(self, hand: Builder) -> None:
        """Note what only the whole of a hand can show."""
        if self.summary and not hand.in_summary:
            hand.add(CutShort())
        if hand.header.get("tournament") is None and not hand.has(Raked):
            hand.header.setdefault("rake_unstated", True)
        if len(hand.boards) > 1 or (hand.boards and hand.poster_of(Post.BIG_BLIND) is None):
            for option in board_options(hand.events):
                hand.add_option(option)

    def _match(
        self, seats: dict[str, Seat], patterns: Patterns, line: str
    ) -> tuple[Seat | None, Match | None]:
        """The seat that a line is about, and its verb. Names may look like anything at all."""
        name = line.partition(self.after_name)[0]
        if name in seats and (match := patterns.after_name(line[len(name) :])):
            if match[0] is not Builder.ignore:
                return seats[name], match
        elif (match := patterns.whole_line(line)) and match[0] is not Builder.ignore:
            if "name" not in match[1]:
                return None, match
            words = dict(match[1])
            if (seat := seats.get(words.pop("name"))) is not None:
                return seat, (match[0], words)
            match = None
        if patterns.names_players:
            for name in sorted(filter(line.startswith, seats), key=len, reverse=True):
                if spoken := patterns.after_name(line[len(name) :]):
                    return seats[name], spoken
        return None, match

    def _spoken(self, hand: Builder, lines: list[str], numbers: list[int]) -> list[int]:
        """Of the lines after a hand, those that put a figure to a player's name may be its own."""
        names = "|".join(re.escape(name + self.after_name) for name in hand.seats)
        spoken = re.compile(rf"\s*(?:{names}).*[0-9]")
        return [n for n in numbers if spoken.match(lines[n - hand.source.line])]


def _report(hand: Builder, lines: list[str], numbers: list[int]) -> None:
    for hand.line in numbers:
        hand.unread(lines[hand.line - hand.source.line].strip())
    numbers.clear()
