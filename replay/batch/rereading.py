"""Reads each stored hand's source again, and amends those that today's reader reads otherwise."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, Final, NamedTuple

from attrs import define, field

from ledger.errors import FloorcallError
from ledger.events import Amended, Decision, Event
from ledger.hand import Hand, Unreadable
from ledger.recorded_book import book_text, with_book
from ledger.store import Filters, Ledger, LedgerError, Parcel
from ledger.store.origins import origin_of, read_again
from ledger.store.search import EVERY_HAND
from replay.batch.opening import failed, stored_in
from replay.batch.workers import Jobs, in_order
from replay.index.assessing import for_storing
from replay.index.review import review
from replay.index.stored_hands import whole_trail
from replay.judging.ending import is_live
from replay.judging.floor_decisions import ending, trail_of
from replay.judging.report import Verdict
from replay.rulings.decisions import keep_standing, signature, supersede

# Written to ledgers. It tells these amendments from a person's, which are never undone.
WHY: Final = "its source was read again"


class Change(NamedTuple):
    """A hand whose verdict changed. If it was not itself amended, the two keys are the same."""

    key: int
    successor: int
    hand: str | None
    was: str
    now: str


@define
class Reread:
    hands: int = 0  # That were read again.
    amended: dict[int, int] = field(factory=dict)  # By key, the record that now stands for each.
    changes: list[Change] = field(factory=list)
    failed: dict[int, str] = field(factory=dict)  # By key, why a hand was left as it was.


def reread(
    ledger: Ledger,
    *,
    by: str = "floorcall",
    filters: Filters = EVERY_HAND,
    jobs: Jobs = 1,
    on_progress: Callable[[int], object] | None = None,
) -> Reread:
    """Rulings, payments and the rule book pass to each new record.

    It commits as it goes, and a hand is amended whole or not at all, so to resume, run it again.
    """
    signed, result = signature(by, WHY, None), Reread()
    review(ledger)
    before = _not_clean(ledger)
    with closing(in_order(_read_parcel, ledger.parcels(filters), jobs)) as work:
        for read, differing, failures in work:
            result.hands += read
            result.failed |= failures
            if differing:
                _amend_all(ledger, differing, signed, result)
            if on_progress:
                on_progress(result.hands)
    review(ledger)
    after = _not_clean(ledger)
    predecessors = {new: old for old, new in result.amended.items()}
    for key in sorted({predecessors.get(key, key) for key in before.keys() | after.keys()}):
        successor = result.amended.get(key, key)
        was, now = before.get(key, Verdict.CLEAN.value), after.get(successor, Verdict.CLEAN.value)
        if was != now:
            result.changes.append(
                Change(key, successor, ledger.listing(successor).number, was, now)
            )
    return result


def _not_clean(ledger: Ledger) -> dict[int, str]:
    verdicts = [verdict for verdict in Verdict if verdict is not Verdict.CLEAN]
    return {each.key: each.verdict for v in verdicts for each in ledger.hands(Filters(verdict=v))}


def _read_parcel(parcel: Parcel) -> tuple[int, dict[int, Hand], dict[int, str]]:
    read, differing, failures = 0, {}, {}
    for key, hand in stored_in(parcel):
        if isinstance(hand, Unreadable):
            failures[key] = hand.cause
        elif hand.source.text and hand.source.format and not is_live(hand):
            if ending(trail_of(hand)):
                continue
            read += 1
            try:
                again = read_again(hand)
            except Exception as error:  # One hand's trouble costs only that hand.
                failures[key] = failed(hand, error).cause
                continue
            play = _play(again)
            if list(play.values()) != list(_play(hand).values()):
                lines = tuple(again.line_of(at) or 0 for at in play)
                source = with_book(again.source, book_text(hand.source))
                differing[key] = Hand(tuple(play.values()), lines, source)
    return read, differing, failures


def _play(hand: Hand) -> dict[int, Event]:
    return {at: event for at, event in hand.standing() if not isinstance(event, Decision)}


def _amend_all(
    ledger: Ledger, readings: dict[int, Hand], signed: dict[str, Any], result: Reread
) -> None:
    with ledger.together(bulk=True):
        review(ledger)
        for key, reading in readings.items():
            hand = ledger.hand(key)
            trail = whole_trail(ledger, key, hand)
            if ending(trail) or _was_corrected_by_hand(ledger, key, hand):
                continue
            try:
                stored, assessment, _ = for_storing(reading)
                with ledger.together():
                    successor = ledger.start(stored, assessment=assessment).key
                    supersede(ledger, key, hand, trail, successor, signed)
                result.amended[key] = successor
            except LedgerError:
                raise
            except FloorcallError as error:
                result.failed[key] = str(error)
        keep_standing(ledger, filter(None, map(result.amended.get, readings)), signed)


def _was_corrected_by_hand(ledger: Ledger, key: int, hand: Hand) -> bool:
    """A program may amend a hand's events and keep its source, which then no longer gives them."""
    origin = origin_of(hand.source)
    others = [other for other in ledger.read_from(origin) if other != key] if origin else []
    ends = [ending(trail_of(ledger.hand(other))) for other in others]
    return any(isinstance(e, Amended) and e.successor == key and e.why != WHY for e in ends)
