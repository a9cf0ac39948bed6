"""A live table's hands in the ledger, each leading to the next.

The request that begins a hand names the hand before it. So only one hand can follow another,
however many devices ask for it and however often. A hand that was begun by mistake is withdrawn,
and the next request names that one instead.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any, Final

from attrs import evolve, frozen

from ledger.errors import BadRecord
from ledger.events import BetweenHands, ChipsBought, Event, SatDown, Seated, Voided
from ledger.formats.sheet.carrying import Change, opened
from ledger.hand import Hand, Source
from ledger.store import Filters, Ledger, RequestReused, StalePosition, Status
from replay.dealer.next_hand import keeps_typed_clock, next_hand, seats_after, time_now
from replay.judging.ending import SENT, is_live
from replay.live.appending import Reply, append, start
from replay.live.moves import events_from
from replay.live.opening import NewTable, first_hand
from replay.live.progress import follow
from replay.live.scene import Scene, scene
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.rules.games import find_game
from replay.rulings.decisions import void
from replay.sessions.kills import LOOK_BACK
from replay.sessions.links import LONGEST_BREAK

_ANY: Final = "table:"
_NEW: Final = "table:new:"
_AFTER: Final = "table:after:"
_UNDONE_BY: Final = "the Table page"
_LOOK_AMONG: Final = 500  # Of the latest hands, for tables to go back to.
_MOST_LISTED: Final = 8
_NAME_IS_HELD: Final = timedelta(seconds=LONGEST_BREAK)


@frozen
class OpenTable:
    key: int  # Of its latest hand.
    hand: str | None
    game: str
    table: str | None
    time: str | None
    players: tuple[str, ...]


def open_table(ledger: Ledger, asked: NewTable, request_id: str, book: Book | None = None) -> int:
    """Begin a table's first hand, and give its key."""
    request = _NEW + request_id
    earlier = _started_by(ledger, request)
    name = ledger.hand(earlier).header.table if earlier else _unused_name(ledger, asked.table)
    events = first_hand(evolve(asked, table=name), book, _time_of(ledger, request))
    return _start(ledger, events, request, book).key


def _unused_name(ledger: Ledger, wanted: str | None) -> str:
    """Hands are compared by their table's name, so two games must not share one."""
    names = (
        (f"{wanted} ({n})" if n > 1 else wanted for n in count(1)) if wanted else map(str, count(1))
    )
    since = (datetime.now() - _NAME_IS_HELD).isoformat(timespec="minutes")
    return next(name for name in names if not ledger.count(Filters(table=name, since=since)))


def start_next(
    ledger: Ledger,
    key: int,
    between: Sequence[BetweenHands | Seated] = (),
    book: Book | None = None,
) -> Reply:
    """Begin the hand after this one. Asking again stores nothing, and gets the same reply."""
    return _Following(ledger, key, book).start(between)


def say_next(ledger: Ledger, key: int, said: list[str], book: Book | None) -> tuple[Reply, int]:
    """As `start_next`, given the statements after `next hand`. With how many come before play."""
    after = _Following(ledger, key, book)
    source = Source(SENT, "sheet", text="\n".join(("next hand", *said)))
    _, events, taken, _ = opened(source, after.hands, after.carry)
    return after.store(events) if taken > 1 else after.start(()), taken - 1


class _Following:
    def __init__(self, ledger: Ledger, key: int, book: Book | None) -> None:
        self.ledger, self.key, self.book = ledger, key, book
        self.request = _request_after(ledger, key)
        self.hands = list(map(ledger.hand, _hands_up_to(ledger, key)))

    def carry(
        self, hands: Sequence[Hand], between: Sequence[Change], changes: Mapping[str, Any]
    ) -> list[Event]:
        is_typed = keeps_typed_clock(hands[-1].header)
        time = None if is_typed else _time_of(self.ledger, self.request)
        return next_hand(hands, between, self.book, time, changes)

    def start(self, between: Sequence[Change]) -> Reply:
        return self.store(self.carry(self.hands, between, {}))

    def store(self, events: list[Event]) -> Reply:
        ledger, key = self.ledger, self.key
        try:
            return _start(ledger, events, self.request, book_for(self.hands[-1], self.book))
        except RequestReused:
            raise RequestReused(f"hand @{following(ledger, key)} already follows @{key}") from None


def undo_next(ledger: Ledger, key: int, expected_position: int, book: Book | None = None) -> None:
    """Withdraw a hand that has only been begun, so that its table is back at the one before."""
    if _is_undone(ledger, key):
        return
    if expected_position != (position := len(ledger.hand(key).events)):
        raise StalePosition(key, expected_position, position)
    if not scene_of(ledger, key, book).can_go_back:
        raise BadRecord(f"hand @{key} is under way, or follows no other, so it cannot be undone")
    void(ledger, key, by=_UNDONE_BY, why="It was begun by mistake", book=book, record_only=True)


def following(ledger: Ledger, key: int) -> int | None:
    return _started_by(ledger, _request_after(ledger, key))


def _request_after(ledger: Ledger, key: int) -> str:
    request = f"{_AFTER}{key}"
    while (begun := _started_by(ledger, request)) and _is_undone(ledger, begun):
        request = f"{_AFTER}{key}:{begun}"
    return request


def _preceding(ledger: Ledger, key: int) -> int | None:
    request = ledger.growing(key).entries[0].request or ""
    before = request.removeprefix(_AFTER).partition(":")[0]
    return int(before) if request.startswith(_AFTER) and before.isdecimal() else None


def _is_undone(ledger: Ledger, key: int) -> bool:
    if ledger.listing(key).status != Status.VOID:
        return False
    last = ledger.hand(key).events[-1]
    return isinstance(last, Voided) and last.by == _UNDONE_BY


def tap(
    ledger: Ledger,
    key: int,
    events: Sequence[Mapping[str, Any]],
    expected_position: int,
    book: Book | None = None,
) -> None:
    """Store a move that a scene offered. The same one at the same position is a retry."""
    hand = ledger.growing(key).hand
    tapped = events_from(events, hand.header.scale)
    if expected_position == len(hand.events):
        if following(ledger, key):  # Its stacks have gone on.
            raise StalePosition(key, expected_position, len(hand.events))
        _refuse_namesake(hand, tapped, book)
    append(ledger, key, tapped, expected_position, book=book)


def _refuse_namesake(hand: Hand, events: list[Event], book: Book | None) -> None:
    """A newcomer's chips would go to the player who has that name already."""
    match events:
        case [SatDown(name=name), ChipsBought()] if replayer := follow(hand, book).replayer:
            if name in [each.name for each in seats_after(replayer)]:
                raise BadRecord(f"{name} is already at the table; give the new player another name")


def latest(ledger: Ledger, key: int) -> int:
    """The hand that this hand's table is playing now."""
    if _is_undone(ledger, key):
        key = _preceding(ledger, key) or key
    while later := following(ledger, key):
        key = later
    return key


def scene_of(ledger: Ledger, key: int, book: Book | None = None) -> Scene:
    held = ledger.growing(key)
    if not is_live(held.hand):
        raise BadRecord(f"hand @{key} was imported, so it cannot be played on")
    appends = (entry.position for entry in reversed(held.entries))
    return scene(held.hand, appends, book, follows_another=bool(_preceding(ledger, key)))


def open_tables(ledger: Ledger) -> list[OpenTable]:
    """The tables that were last played at, the latest first."""
    requests = ledger.started_by(_ANY, f"{_ANY}~", _LOOK_AMONG)
    followed = set(requests.values())
    ends = (key for key in requests if f"{_AFTER}{key}" not in followed)
    tables = []
    for key in list(dict.fromkeys(latest(ledger, key) for key in ends))[:_MOST_LISTED]:
        hand = ledger.hand(key)
        header, names = hand.header, tuple(hand.names.values())
        title = find_game(header.game, header.options).title
        tables.append(OpenTable(key, header.hand, title, header.table, header.time, names))
    return tables


def _start(ledger: Ledger, events: list[Event], request: str, book: Book | None) -> Reply:
    return start(ledger, Hand(tuple(events), (), Source(SENT, "events")), request, book)


def _started_by(ledger: Ledger, request: str) -> int | None:
    return next(iter(ledger.started_by(request, request, 1)), None)


def _time_of(ledger: Ledger, request: str) -> str | None:
    """A retry must make the very events that the first try did."""
    earlier = _started_by(ledger, request)
    return ledger.hand(earlier).header.time if earlier else time_now()


def _hands_up_to(ledger: Ledger, key: int) -> list[int]:
    keys = [key]
    while len(keys) < LOOK_BACK and (before := _preceding(ledger, keys[0])):
        keys.insert(0, before)
    return keys
