"""Reads a sheet line by line, while the hand is being played."""

from collections.abc import Iterable
from typing import cast

from attrs import asdict

from ledger.errors import BadRecord
from ledger.events import BetweenHands, BoughtIn, CapStated, Commented, Event, HandStarted, Seated
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.grammar import read_statement
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.slips.advice import advise
from ledger.formats.sheet.words import Words, statements_in
from ledger.hand import legible
from ledger.money import FinerScale

_BEFORE_PLAY = (Seated, BoughtIn, BetweenHands, Commented, CapStated)


class LiveSheet:
    """One hand, typed a line at a time.

    `feed` returns the events that a line adds. If the line holds a mistake, it raises
    `BadRecord` and none of the line counts, so the user can simply type it again.

    The header, seats, buy-ins and notes are held back, and a key may be given again to correct
    it. The first statement of play releases them, with `HandStarted` first. From then on the
    header is closed and the scale is fixed: `precision: 2` makes room for cents that come later.

    To resume a hand, pass all its stored events. Events that are stored with it from elsewhere,
    such as derived milestones or a `TakenBack`, go to `extend`, so that positions agree. Make a
    new `LiveSheet` for each hand; `starts_hand(line)` tells when a line begins one.
    """

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._events = list(events)
        self._held: list[Words] = []
        self._draft: Draft | None = None  # Of the first events, so that they are not read again.

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has been released or resumed. It is empty until play begins."""
        return tuple(self._events)

    @property
    def holding(self) -> bool:
        """Whether statements have been accepted that are not yet events."""
        return bool(self._held)

    def extend(self, events: Iterable[Event]) -> None:
        self._events += events

    def feed(self, line: str) -> list[Event]:
        statements = [words for part in legible(line).split("\n") for words in statements_in(part)]
        new = self._play(statements) if self._events else self._set_up(self._held + statements)
        self._events += new
        return new

    def _set_up(self, statements: list[Words], scale: int = 0) -> list[Event]:
        draft = Draft(scale)
        try:
            for words in statements:
                _read(words, draft, restate=True)
        except FinerScale as finer:
            return self._set_up(statements, finer.scale)
        if all(isinstance(event, _BEFORE_PLAY) for event in draft.events):
            self._held = statements
            return []
        for cause in draft.omissions().values():
            raise BadRecord(cause)
        self._held = []
        return [draft.started(), *draft.events]

    def _play(self, statements: list[Words]) -> list[Event]:
        header = cast(HandStarted, self._events[0])
        draft, self._draft = self._draft or Draft(header.scale), None  # A mistake may spoil it.
        draft.header = asdict(header)
        for event in self._events[len(draft.events) + 1 :]:
            draft.add(event)
        for words in statements:
            if (key := key_in(words)) not in (None, "seat", "players", "cap", "remark"):
                raise BadRecord(f"play has begun, so it is too late for '{key}:' in this hand")
            try:
                _read(words, draft)
                if draft.header != asdict(header):
                    raise BadRecord("play has begun, so it is too late for the header in this hand")
            except FinerScale as finer:
                raise BadRecord(
                    f"this hand is kept to {draft.scale} decimal places; "
                    f"a finer amount needs 'precision: {finer.scale}' before play begins"
                ) from None
        self._draft = draft
        return draft.events[len(self._events) - 1 :]


def _read(words: Words, draft: Draft, restate: bool = False) -> None:
    try:
        read_statement(words, draft, restate)
    except BadRecord as error:
        raise BadRecord(advise(words, draft, error).cause) from None
