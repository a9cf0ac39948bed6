"""A hand as it was recorded: its events, and the text that they came from."""

import re
from typing import Final, TypeAlias, cast

from attrs import frozen

from ledger.events import (
    Event,
    HandStarted,
    Milestone,
    PotStated,
    RaiseCapHit,
    Restated,
    Seat,
    Seated,
    ShortAllIn,
    Showdown,
    SidePotFormed,
    TakenBack,
)

MAX_SEATS: Final = 24
UNPLACED: Final = 100  # Seats from here up stand for players whose real seat a log does not give.

# A byte that is not valid in the file's encoding is nearly always Windows-1252.
_STRAY_BYTES = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(0x80, 0x100)}
_ODD_SPACES = dict.fromkeys((0xA0, 0xDCA0, 0x2007, 0x2009, 0x202F, 0x3000), " ")
_LEGIBLE = {chr(code): text for code, text in (_STRAY_BYTES | _ODD_SPACES).items()}
_LEGIBLE["\ufeff"] = ""
_ILLEGIBLE = re.compile(f"[{''.join(_LEGIBLE)}]")
_INVISIBLE: Final = ("\ufeff", *map(chr, _ODD_SPACES))
_NOT_LINE_ENDS: Final = tuple("\v\f\x1c\x1d\x1e\x85\u2028\u2029")  # But `splitlines` cuts there.
# Word and Pages end a line with these when Shift is held. In quotes, as in JSON, they are text.
_SOFT_BREAK = re.compile(r'("(?:[^"\\\r\n]|\\.){0,500}+")|[\v\u2028\u2029]')
_AUTHORED: Final = (None, "sheet", "events", "phh")
_MAY_NOT_STAND: Final = frozenset({TakenBack, RaiseCapHit, ShortAllIn, SidePotFormed, Showdown})


def with_hard_breaks(text: str) -> str:
    """A line feed for each vertical tab or Unicode separator that ends a line. Offsets hold."""
    if "\v" in text or "\u2028" in text or "\u2029" in text:
        return _SOFT_BREAK.sub(lambda found: found[1] or "\n", text)
    return text


def legible(text: str) -> str:
    """Text as a reader should see it: one kind of line end and of space, and no stray bytes."""
    text = with_hard_breaks(text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _has_plain_characters(text):
        return text
    text = text.replace("Â\xa0", " ")  # A no-break space that was encoded twice.
    return _ILLEGIBLE.sub(lambda found: _LEGIBLE[found[0]], text)


def _has_plain_characters(text: str) -> bool:
    if text.isascii():
        return True
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return not any(mark in text for mark in _INVISIBLE)


@frozen
class Source:
    """One hand's stretch of a file.

    `text` is verbatim: encoded with `encoding` and `surrogateescape`, it gives the file's bytes.
    """

    name: str
    format: str | None
    line: int = 1
    text: str = ""
    encoding: str = "utf-8"
    preamble: str = ""  # Text from the top of the file that the hand cannot be read without.

    def lines(self) -> list[str]:
        text = self.text
        is_plain = "\r" in text and _has_plain_characters(text)
        if not is_plain or any(mark in text for mark in _NOT_LINE_ENDS):
            return legible(text).split("\n")
        lines = text.splitlines()  # Much quicker than mending the line ends first.
        return [*lines, ""] if text[-1] in "\r\n" else lines

    def quote(self, line: int) -> str | None:
        """The text of a line, by its number in the file."""
        lines = self.lines()
        return lines[line - self.line] if self.text and 0 <= line - self.line < len(lines) else None


@frozen
class Hand:
    """Events in the order in which they happened, the first being `HandStarted`.

    `lines` gives each event's line in the source. It is empty for a hand that had no file.
    """

    events: tuple[Event, ...]
    lines: tuple[int, ...] = ()
    source: Source = Source("", None)

    @property
    def header(self) -> HandStarted:
        return cast(HandStarted, self.events[0])

    @property
    def names(self) -> dict[Seat, str]:
        return {event.seat: event.name for event in self.events if type(event) is Seated}

    @property
    def is_site_log(self) -> bool:
        """Whether these events are our reading of a site's words, which may be a misreading.

        A sheet, events and PHH are their author's own statement, unless they copy a log: they
        then name its site, and carry its own figures.
        """
        if self.source.format not in _AUTHORED:
            return True
        return bool(self.header.site) and any(type(e) in (PotStated, Restated) for e in self.events)

    def line_of(self, position: int) -> int | None:
        """The source line of the event at a position, if it came from one."""
        return (self.lines[position] or None) if position < len(self.lines) else None

    def standing(self) -> list[tuple[int, Event]]:
        """The events that count, with their positions: neither derived nor taken back."""
        return [(position, self.events[position]) for position in self.standing_positions()]

    def standing_positions(self, start: int = 0) -> list[int]:
        events = self.events[start:]
        if not any(type(event) in _MAY_NOT_STAND for event in events):
            return list(range(start, len(self.events)))
        slips = {event.position for event in events if type(event) is TakenBack}
        return [
            position
            for position, event in enumerate(events, start)
            if position not in slips
            and type(event) is not TakenBack
            and not (isinstance(event, Milestone) and event.derived)
        ]


@frozen
class Unreadable:
    """Text of which no hand could be made, and why. For a whole file, `hand` is `None`."""

    source: Source
    cause: str
    line: int | None = None
    hand: str | None = None


Reading: TypeAlias = Hand | Unreadable
