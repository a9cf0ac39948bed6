"""Records hands from hand-sheet statements, one at a time, as a person types them."""

import re

from attrs import frozen

from ledger.errors import BadRecord
from ledger.events import Event, Seated, TakenBack
from ledger.formats.sheet import LiveSheet, statement
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.words import statements_in
from ledger.hand import Hand, Source, legible
from ledger.store import Filters, Ledger, StalePosition, Status
from replay.judging.ending import TYPED
from replay.live.appending import Reply, append, start
from replay.live.progress import Progress, progress
from replay.rules.book import Book

_UNDO = ("undo", "撤销")
_LOOK_BACK = 50  # Hands among which to seek one that was typed.


@frozen
class Taken:
    """What became of one statement. With no `reply` it is part of a header, and not yet stored."""

    words: str
    reply: Reply | None = None
    undone: bool = False  # `words` is what was taken back.


def split_statements(line: str) -> list[str]:
    """Each statement of a line as it was written. The last keeps any comment."""
    line = legible(line).strip()
    starts = [words.words[0].start for words in statements_in(line)]
    ends = [*starts[1:], len(line)]
    return [line[start:end].rstrip(";； \t") for start, end in zip(starts, ends, strict=False)]


def _key(text: str) -> str | None:
    return next(map(key_in, statements_in(text)), None)


class Recorder:
    """`key` and `hand` are of the last hand stored. `held` is the header of the next, if begun."""

    def __init__(self, ledger: Ledger, book: Book | None = None) -> None:
        self.ledger, self.book = ledger, book
        self.key: int | None = None
        self.hand: Hand | None = None
        self.held: list[str] = []
        self._played_out = False

    def interrupted(self) -> int | None:
        """The key of the hand last typed, if it was left open."""
        statuses = {
            listing.key: listing.status
            for filters in (Filters(), Filters(status=Status.OPEN))
            for listing in self.ledger.hands(filters, _LOOK_BACK, newest_first=True)
        }
        for key in sorted(statuses, reverse=True):
            if self.ledger.hand(key).source.name == TYPED:
                return key if statuses[key] == Status.OPEN else None
        return None

    def resume(self, key: int) -> Progress:
        self.key, self.hand = key, self.ledger.hand(key)
        now = progress(self.hand, self.book)
        self._played_out = now.played_out
        return now

    def take(self, text: str) -> Taken:
        """Store one statement. A mistake raises `BadRecord`, and leaves all else as it was."""
        if text.partition("#")[0].strip().lower() in _UNDO:
            return self._undo(text)
        if self.hand is None or self.held or self._opens_header(text):
            return self._set_up(text)
        return Taken(text, self._append(self.hand, LiveSheet(self.hand.events).feed(text), text))

    def _opens_header(self, text: str) -> bool:
        key = _key(text)
        return key in ("hand", "game") or (key is not None and self._played_out)

    def _set_up(self, text: str) -> Taken:
        typed = [*self.held, text]
        events = LiveSheet().feed("\n".join(typed))
        if not events:
            self.held = typed
            return Taken(text)
        source = Source(TYPED, "sheet", text="".join(f"{each}\n" for each in typed))
        hand = Hand(tuple(events), _opening_lines(typed, events), source)
        reply = start(self.ledger, hand, book=self.book)
        self.held = []
        return Taken(text, self._follow(reply))

    def _append(self, hand: Hand, events: list[Event], text: str) -> Reply:
        assert self.key is not None
        if not events:
            raise BadRecord("that adds nothing to the hand")
        lead = "" if not hand.source.text or hand.source.text.endswith(("\n", "\r")) else "\n"
        line = hand.source.line + len(hand.source.lines()) - 1 + len(lead)
        try:
            reply = append(
                self.ledger,
                self.key,
                events,
                len(hand.events),
                book=self.book,
                lines=[line] * len(events),
                text=f"{lead}{text}\n",
            )
        except StalePosition:
            self.resume(self.key)
            raise BadRecord("somebody else has added to this hand; check, and retype") from None
        return self._follow(reply)

    def _follow(self, reply: Reply) -> Reply:
        self.key, self.hand = reply.key, self.ledger.hand(reply.key)
        self._played_out = reply.report is not None
        return reply

    def _undo(self, text: str) -> Taken:
        """Take back the last statement that stands, with all the events that it gave."""
        if self.held:
            return Taken(self.held.pop(), undone=True)
        hand = self.hand
        if hand is None or len(standing := hand.standing()) < 2:
            raise BadRecord("there is nothing to take back")
        last, event = standing[-1]
        line = hand.line_of(last)
        slips = [at for at, _ in standing[1:] if at == last or (line and hand.line_of(at) == line)]
        words = (line and hand.source.quote(line)) or statement(
            event, hand.names, hand.header.scale
        )
        reply = self._append(hand, [TakenBack(at) for at in slips], text)
        return Taken(words, reply, undone=True)


def _opening_lines(typed: list[str], events: list[Event]) -> tuple[int, ...]:
    """A header gives its events only once play begins, so each is traced back to its line."""
    seats = {n: text for n, text in enumerate(typed, 1) if _key(text) == "seat"}
    others = iter([n for n, text in enumerate(typed, 1) if _key(text) is None])

    def line_of(event: Event) -> int:
        if type(event) is Seated:
            return max((n for n, text in seats.items() if _seat(text) == event.seat), default=1)
        return next(others, len(typed))

    return (1, *map(line_of, events[1:]))


def _seat(text: str) -> int:
    return int(re.findall(r"\d+", text)[0])
