"""Records hands from hand-sheet statements, one at a time, as a person types them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any

from attrs import evolve, frozen

from ledger.errors import BadRecord
from ledger.events import (
    BetweenHands,
    CashedOut,
    ChipsBought,
    Event,
    HandStarted,
    LeftTable,
    SatDown,
    Seated,
    TakenBack,
)
from ledger.formats.sheet import LiveSheet, statement
from ledger.formats.sheet.between import is_next_hand
from ledger.formats.sheet.carrying import LOOK_BACK, forced_bet, opened, read_opened
from ledger.formats.sheet.draft import is_play
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.words import statements_in
from ledger.hand import Hand, Source, Unreadable, legible
from ledger.store import Filters, Ledger, StalePosition, Status
from replay.dealer.next_hand import (
    TooFewPlayers,
    is_stamped,
    keeps_typed_clock,
    next_hand,
    time_now,
)
from replay.judging.ending import TYPED
from replay.live.appending import Reply, append, start
from replay.live.progress import Progress, progress
from replay.records.numbering import is_carried_over, stamp_of
from replay.rules.book import Book
from replay.sessions.links import LONGEST_BREAK

_UNDO = ("undo", "撤销")
_SOUGHT_AMONG = 50  # Hands among which to seek one that was typed.


@frozen
class Taken:
    """What became of one statement. With no `reply` it is part of a header, and not yet stored."""

    words: str
    reply: Reply | None = None
    undone: bool = False  # `words` is what was taken back.
    table: Hand | None = None  # After `next hand`, the opening as it now stands.


def split_statements(line: str) -> list[str]:
    """Each statement of a line as it was written. The last keeps any comment."""
    line = legible(line).strip()
    starts = [words.words[0].start for words in statements_in(line)]
    ends = [*starts[1:], len(line)]
    return [line[start:end].rstrip(";； \t") for start, end in zip(starts, ends, strict=False)]


def _key(text: str) -> str | None:
    return next(map(key_in, statements_in(text)), None)


def _is_next_hand(text: str) -> bool:
    return any(map(is_next_hand, statements_in(text)))


def _typed(statements: list[str]) -> Source:
    return Source(TYPED, "sheet", text="".join(f"{each}\n" for each in statements))


class Recorder:
    """`key` and `hand` are of the last hand stored. `held` is the header of the next, if begun."""

    def __init__(self, ledger: Ledger, book: Book | None = None) -> None:
        self.ledger, self.book = ledger, book
        self.key: int | None = None
        self.hand: Hand | None = None
        self.held: list[str] = []
        self._sheet: LiveSheet | None = None  # It has read the first events of `hand`.
        self._played_out = False
        self._before: list[Hand] = []  # The hands that a held `next hand` follows from.

    def interrupted(self) -> int | None:
        """The key of the hand last typed, if it was left open."""
        statuses = {
            listing.key: listing.status
            for filters in (Filters(), Filters(status=Status.OPEN))
            for listing in self.ledger.hands(filters, _SOUGHT_AMONG, newest_first=True)
        }
        for key in sorted(statuses, reverse=True):
            if self.ledger.hand(key).source.name == TYPED:
                return key if statuses[key] == Status.OPEN else None
        return None

    def resume(self, key: int) -> Progress:
        self.key, self.hand, self._sheet = key, self.ledger.hand(key), None
        now = progress(self.hand, self.book)
        self._played_out = now.played_out
        return now

    def take(self, text: str) -> Taken:
        """Store one statement. A mistake raises `BadRecord`, and leaves all else as it was."""
        if text.partition("#")[0].strip().lower() in _UNDO:
            return self._undo(text)
        carries_over = bool(self.held) and _is_next_hand(self.held[0])
        if _is_next_hand(text):
            if carries_over:
                raise BadRecord("the next hand has already begun, and waits for its play")
            self._before = self._hands_so_far()
            return self._carry_over([text, *self.held], text)
        if carries_over:
            return self._carry_over([*self.held, text], text)
        if self.hand is None and not self.held:
            self._resume_between_hands(text)
        if self.hand is None or self.held or self._opens_header(text):
            return self._set_up(text)
        return Taken(text, self._play(self.hand, text))

    def _play(self, hand: Hand, text: str) -> Reply:
        sheet, self._sheet = self._sheet or LiveSheet(), None  # It is kept only if it is stored.
        sheet.extend(hand.events[len(sheet.events) :])
        events = sheet.feed(text)
        replaced = _replaced(hand, events)
        reply = self._append(hand, [*replaced, *events], text)
        self._sheet = None if replaced else sheet
        return reply

    def _typed_hands(self, filters: Filters) -> Iterator[tuple[int, Hand]]:
        """The latest first."""
        for listing in self.ledger.hands(filters, _SOUGHT_AMONG, newest_first=True):
            if (hand := self.ledger.hand(listing.key)).source.name == TYPED:
                yield listing.key, hand

    def _resume_between_hands(self, text: str) -> None:
        for key, hand in islice(self._typed_hands(Filters()), 1):
            with suppress(BadRecord):
                events = LiveSheet(hand.events).feed(text)
                if events and all(_comes_after(hand, each) for each in events):
                    self.resume(key)

    def _hands_so_far(self) -> list[Hand]:
        key = self.key or next((key for key, _ in self._typed_hands(Filters())), None)
        if key is None:
            raise BadRecord("'next hand' needs a hand before it; begin with the game and the seats")
        last = self.ledger.hand(key)
        table = last.header.table
        earlier = (
            hand
            for other, hand in self._typed_hands(Filters(table=table))
            if other < key and hand.header.table == table
        )
        hands = [last]
        # A hand with a header of its own may be another evening's first.
        while (
            is_carried_over(hands[0].source)
            and len(hands) < LOOK_BACK
            and (hand := next(earlier, None))
        ):
            hands.insert(0, hand)
        return hands

    def _carry_over(self, typed: list[str], text: str) -> Taken:
        try:
            source, opening, _, has_play = opened(_typed(typed), self._before, self._next_hand)
        except TooFewPlayers:
            if opened(_typed(typed), self._before, _header_alone).has_play:
                raise
            self.held = typed
            return Taken(text)
        if not has_play:
            self.held = typed
            return Taken(text, table=Hand(tuple(opening)))
        hand = read_opened(source)
        if isinstance(hand, Unreadable):
            raise BadRecord(hand.cause)
        return self._start(hand, text)

    def _next_hand(
        self,
        hands: Sequence[Hand],
        between: Sequence[BetweenHands | Seated],
        changes: Mapping[str, Any],
    ) -> list[Event]:
        time = None if keeps_typed_clock(hands[-1].header) else time_now()
        return next_hand(hands, between, self.book, time, changes)

    def _opens_header(self, text: str) -> bool:
        key = _key(text)
        return key in ("hand", "game") or (key is not None and self._played_out)

    def _set_up(self, text: str) -> Taken:
        typed = [*self.held, text]
        events = LiveSheet().feed("\n".join(typed))
        if not events:
            self.held = typed
            return Taken(text)
        if isinstance(header := events[0], HandStarted) and header.time is None:
            events[0] = evolve(header, time=time_now())
        return self._start(Hand(tuple(events), _opening_lines(typed, events), _typed(typed)), text)

    def _start(self, hand: Hand, text: str) -> Taken:
        reply = start(self.ledger, hand, book=self.book)
        self.held, self._sheet = [], None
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
        if is_carried_over(hand.source) and line == hand.source.line:
            raise BadRecord("'next hand' is stored by now; 'cancelled' calls this hand off")
        slips = [at for at, _ in standing[1:] if at == last or (line and hand.line_of(at) == line)]
        words = (line and hand.source.quote(line)) or statement(
            event, hand.names, hand.header.scale
        )
        reply = self._append(hand, [TakenBack(at) for at in slips], text)
        return Taken(words, reply, undone=True)


def _header_alone(hands: Sequence[Hand], *_: object) -> list[Event]:
    """Stands for the carrying over, where we only ask how far the statements have come."""
    return [hands[-1].header]


def _comes_after(hand: Hand, event: Event) -> bool:
    """Chips may be counted long after a hand. But an arrival or a buy-in may begin a new game."""
    if not isinstance(event, ChipsBought | SatDown):
        return isinstance(event, BetweenHands | CashedOut)
    gone = [each.name for each in hand.events if isinstance(each, LeftTable)]
    gone += [hand.names.get(each.seat, "") for each in hand.events if isinstance(each, CashedOut)]
    return event.name in hand.names.values() and event.name not in gone and _is_recent(hand)


def _is_recent(hand: Hand) -> bool:
    """Whether it was given the time as it was typed, and its session is still going on."""
    dealt = stamp_of(hand.header).seconds
    return is_stamped(hand.header) and datetime.now().timestamp() - (dealt or 0) < LONGEST_BREAK


def _replaced(hand: Hand, events: list[Event]) -> list[Event]:
    """A post that is typed before any action takes the place of the one that `next hand` made."""
    bets = set(filter(None, map(forced_bet, events)))
    if not (bets and is_carried_over(hand.source)) or any(
        is_play(each) for _, each in hand.standing()
    ):
        return []
    return [
        TakenBack(at)
        for at, event in hand.standing()
        if forced_bet(event) in bets and hand.line_of(at) == hand.source.line
    ]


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
