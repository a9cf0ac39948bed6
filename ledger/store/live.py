"""Appends a few events at a time: a hand as it is played, or a decision about one."""

import zlib
from collections.abc import Iterable
from typing import Final

from attrs import evolve, field, frozen

from ledger.errors import BadRecord
from ledger.events import Amended, Decision, Event, Milestone, Seated
from ledger.hand import Hand
from ledger.store import index
from ledger.store.assessment import Assessment
from ledger.store.batch import Bundle, bundled, draft
from ledger.store.chain import chain
from ledger.store.database import Database
from ledger.store.entries import SELECT_ENTRIES, Entry, entries_of, fetch, joined
from ledger.store.errors import RequestReused, StalePosition
from ledger.store.outline import Outline
from ledger.validation import incoherence

_KEPT: Final = 64  # Hands. A room with more tables than this only reads its hands more often.


@frozen
class Receipt:
    """Where an append left its hand. A retry gets the same receipt, marked as `repeated`."""

    key: int
    position: int  # How many events the hand then held, which the next append must expect.
    repeated: bool = field(default=False, eq=False)


@frozen
class Growing:
    """A hand, and the appends that made it."""

    hand: Hand
    entries: tuple[Entry, ...]
    outline: Outline


class GrowingHands:
    """The hands that were lately added to, so that an append need not read all those before it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[int, Growing] = {}

    def __contains__(self, key: int) -> bool:
        return key in self._kept

    def get(self, key: int) -> Growing:
        """As the ledger has it now. Call this within a transaction."""
        kept = self._kept.pop(key, None)
        self._kept[key] = now = (kept and self._caught_up(kept)) or self._read(key)
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return now

    def _read(self, key: int) -> Growing:
        parcel = fetch(self._db, [key])
        ((_, hand),) = parcel.open()
        return Growing(hand, parcel.entries[0], Outline.of(hand))

    def _caught_up(self, kept: Growing) -> Growing | None:
        """`None` if what was kept has been rolled back, or what follows it cannot be read."""
        last, hand = kept.entries[-1], kept.hand
        query = f"{SELECT_ENTRIES} WHERE hand = ? AND seq >= ? ORDER BY seq"
        entries = tuple(map(Entry._make, self._db.run(query, last.hand, last.seq)))
        if entries[:1] != (last,):
            return None
        if not entries[1:]:
            return kept
        for entry in entries[1:]:
            chunk = self._db.value("SELECT max(data) FROM chunks WHERE id = ?", entry.chunk)
            try:
                hand = joined(hand, entry, zlib.decompress(chunk) if chunk else b"")
            except (ValueError, TypeError, LookupError, zlib.error):
                return None
        new, outline = hand.events[len(kept.hand.events) :], kept.outline
        outline = outline.grown(new) if outline.admits(new) else Outline.of(hand)
        return Growing(hand, kept.entries + entries[1:], outline)


def started_by(db: Database, first: str, last: str, limit: int) -> dict[int, str]:
    query = "SELECT hand, request FROM entries WHERE request BETWEEN ? AND ? AND position = 0"
    return dict(db.run(f"{query} ORDER BY seq DESC LIMIT ?", first, last, limit))


def start(db: Database, hand: Hand, request: str | None, assessment: Assessment) -> Receipt:
    index.require_current(db)
    earlier = db.run(f"{SELECT_ENTRIES} WHERE request = ? AND position = 0", request).fetchone()
    if earlier:
        return _retried(Entry._make(earlier), hand.events)
    bundle = _bundle(db, hand, assessment)
    (key,) = chain(db, bundle, request=request)
    index.insert(db, [(key, bundle.drafts[0].projection)])
    return Receipt(key, len(hand.events))


def extend(
    db: Database,
    held: Growing,
    more: Hand,
    expected: int,
    request: str | None,
    assessment: Assessment,
) -> Receipt:
    """Add `more`, which holds only the new events with their lines and text."""
    entries, before, key = held.entries, held.hand.events, held.entries[0].hand
    if not more.events:
        raise BadRecord("there are no events to append")
    if request is not None:
        query = f"{SELECT_ENTRIES} WHERE request = ? AND hand = ?"
        if earlier := db.run(query, request, key).fetchone():
            return _retried(Entry._make(earlier), more.events)
    if expected != len(before):
        for entry in entries:  # With no request id, the same events at the same place are a retry.
            is_there = entry.position == expected and entry.texts()
            if is_there and _as_sent(entry.decode()) == _as_sent(more.events):
                return _retried(entry, more.events)
        raise StalePosition(key, expected, len(before))
    outline, length = held.outline, expected + len(more.events)
    is_outlined = outline.admits(more.events)
    known = outline.events if is_outlined else before
    hand = Hand(known + more.events, (0,) * len(known) + more.lines, more.source)
    bundle = _bundle(db, hand, assessment, key, len(known))
    chain(db, bundle, key=key, position=expected, request=request)
    projection = bundle.drafts[0].projection
    if is_outlined:
        fingerprint = outline.grown(more.events).fingerprint
        facts = projection.facts._replace(fingerprint=fingerprint, length=length)
        projection = projection._replace(facts=facts)
    index.update(db, key, projection, (event.name for event in known if type(event) is Seated))
    return Receipt(key, length)


def _bundle(
    db: Database,
    hand: Hand,
    assessment: Assessment,
    key: int | None = None,
    position: int = 0,
) -> Bundle:
    if fault := incoherence(hand):
        raise BadRecord(f"at position {fault[0]}, {fault[1]}")
    for event in hand.events[position:]:
        if type(event) is Amended:
            if event.successor == key:
                raise BadRecord("a hand cannot be amended by itself")
            entries_of(db, [event.successor])
    (bundle,) = bundled([(draft(hand, assessment, position), hand.source)])
    return bundle


def _retried(entry: Entry, events: Iterable[Event]) -> Receipt:
    stored = entry.decode()
    if _as_sent(stored) != _as_sent(events):
        raise RequestReused(f"the request {entry.request!r} was already made, with other events")
    return Receipt(entry.hand, entry.position + len(stored), repeated=True)


def _as_sent(events: Iterable[Event]) -> list[Event]:
    """What the sender said, without what is worked out afresh for each try."""
    return [
        evolve(event, at="") if isinstance(event, Decision) else event
        for event in events
        if not (isinstance(event, Milestone) and event.derived)
    ]
