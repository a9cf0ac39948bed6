"""Appends a few events at a time: a hand as it is played, or a decision about one."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from ledger.errors import BadRecord
from ledger.events import Amended, Decision, Event, Milestone, Seated
from ledger.hand import Hand
from ledger.store import index
from ledger.store.assessment import Assessment
from ledger.store.batch import Bundle, bundled, draft
from ledger.store.chain import chain
from ledger.store.database import Database
from ledger.store.entries import SELECT_ENTRIES, Entry, entries_of
from ledger.store.errors import RequestReused, StalePosition
from ledger.validation import incoherence


@frozen
class Receipt:
    """Where an append left its hand. A retry gets the same receipt, marked as `repeated`."""

    key: int
    position: int  # How many events the hand then held, which the next append must expect.
    repeated: bool = field(default=False, eq=False)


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
    db: Database, key: int, more: Hand, expected: int, request: str | None, assessment: Assessment
) -> Receipt:
    """Add `more`, which holds only the new events with their lines and text."""
    (entries,) = entries_of(db, [key])
    if not more.events:
        raise BadRecord("there are no events to append")
    for entry in entries:
        if request is not None and entry.request == request:
            return _retried(entry, more.events)
    for entry in entries:
        if (
            entry.position == expected
            and entry.texts()
            and _gist(entry.decode()) == _gist(more.events)
        ):
            return _retried(entry, more.events)
    before = tuple(event for entry in entries for event in entry.decode())
    if expected != len(before):
        raise StalePosition(key, expected, len(before))
    hand = Hand(before + more.events, (0,) * expected + more.lines, more.source)
    bundle = _bundle(db, hand, assessment, key, expected)
    chain(db, bundle, key=key, position=expected, request=request)
    seated = (event.name for event in before if type(event) is Seated)
    index.update(db, key, bundle.drafts[0].projection, seated)
    return Receipt(key, len(hand.events))


def _bundle(
    db: Database, hand: Hand, assessment: Assessment, key: int | None = None, position: int = 0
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
    if _gist(stored) != _gist(events):
        raise RequestReused(f"the request {entry.request!r} was already made, with other events")
    return Receipt(entry.hand, entry.position + len(stored), repeated=True)


def _gist(events: Iterable[Event]) -> list[Event]:
    """What the sender said, without what is worked out afresh for each try."""
    return [
        evolve(event, at="") if isinstance(event, Decision) else event
        for event in events
        if not (isinstance(event, Milestone) and event.derived)
    ]
