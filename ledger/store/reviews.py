"""The part of the index that relates hands to each other.

An append only leaves its hand's trace in a queue. A review files traces many at a time, which
touches far fewer pages, and keeps what it concludes beside the hand's own assessment. Once the
queue is empty, these tables are the same in whatever steps the hands came.

A run is the hands of one table, in the order of play. A clue is a checksum of some part of a hand,
which another record of that hand is likely to share.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Final, NamedTuple

from attrs import frozen

from ledger.codec import compact_json
from ledger.hand import Hand
from ledger.store.assessment import IndexedFinding, Trace
from ledger.store.database import Database
from ledger.store.entries import fetch
from ledger.store.index import finding_row

_MOST_A_CLUE: Final = 8  # Hands to compare for one clue, so that no file makes a review quadratic.
_PLACE = "run, moment, ordinal, hand, carry_over"
_FORWARDS = "moment, ordinal, hand"
_BACKWARDS = "moment DESC, ordinal DESC, hand DESC"
_EARLIER = "run = ? AND (moment, ordinal) < (?, ?)"
_LATER = "run = ? AND (moment, ordinal) > (?, ?)"
_AMONG = "hand IN (SELECT value FROM json_each(?))"
_SHARES_A_CLUE = """hand <= ? AND EXISTS (
    SELECT 1 FROM json_each(unreviewed.clues) CROSS JOIN clues AS other
    ON clue = value AND other.hand != unreviewed.hand
)"""


class Place(NamedTuple):
    """Where a hand stands in its run. Hands with the same first three fields share a place."""

    run: int
    moment: int
    ordinal: int
    hand: int
    carry_over: bytes


class _Queued(NamedTuple):
    """A row of `unreviewed`: a hand's key and its `Trace`."""

    hand: int
    clues: str  # As JSON.
    run: int | None
    moment: int
    ordinal: int
    carry_over: bytes
    is_kill: bool

    def place(self) -> Place:
        return Place(self.run or 0, self.moment, self.ordinal, self.hand, self.carry_over)


class Filed(NamedTuple):
    """The hands that were taken off the queue in one step."""

    keys: list[int]
    alike: list[int]  # Those that share a clue with another hand.
    places: list[Place]  # Of those that are in a run, or have left one, in its order.
    kills: list[Place]  # Of those that are kill pots, or were.


@frozen
class Review:
    """What other hands show about one. Most hands need none."""

    verdict: str
    counted: bool  # False if another record stands for this hand, so that it counts once.
    owing: bool
    findings: tuple[IndexedFinding, ...]
    remarks: str  # The reviewer's own, handed back with the hand.


class Reviews:
    """The queries of a review. They are made within one transaction."""

    def __init__(self, record: Database, index: Database) -> None:
        self._record, self._db = record, index

    def hand(self, key: int) -> Hand:
        ((_, hand),) = fetch(self._record, [key]).open()
        return hand

    def file_traces(self, limit: int, most_alike: int) -> Filed:
        """Take hands off the queue, and file their traces. It stops at either limit."""
        db = self._db
        queued = list(map(_Queued._make, db.rows("unreviewed", "*", order="hand", limit=limit)))
        vacated, former_kills = self._unfile(queued)
        placed = sorted((each.place(), each.is_kill) for each in queued if each.run is not None)
        db.add("filed", [(q.hand, q.clues, q.run, q.moment, q.ordinal) for q in queued])
        db.add("clues", sorted((clue, q.hand) for q in queued for clue in json.loads(q.clues)))
        db.add("runs", [(*place, is_kill) for place, is_kill in placed if place.carry_over])
        db.add("kills", [place[:4] for place, is_kill in placed if place.carry_over and is_kill])
        last = queued[-1].hand if queued else 0
        sharing = db.rows(
            "unreviewed", "hand", _SHARES_A_CLUE, last, order="hand", limit=most_alike
        )
        alike = [key for (key,) in sharing]
        if len(alike) == most_alike:  # The hands after it stay in the queue, for the next step.
            last = alike[-1]
        db.table("unreviewed").delete_where("hand <= ?", [last])
        occupied = {place[:4] for place, _ in placed}
        places = [place for place, _ in placed if place.hand <= last]
        places += [place for place in vacated if place[:4] not in occupied]
        kills = [place for place, is_kill in placed if is_kill]
        keys = [each.hand for each in queued if each.hand <= last]
        return Filed(keys, alike, sorted(places), kills + former_kills)

    def _unfile(self, queued: list[_Queued]) -> tuple[list[Place], list[Place]]:
        """Forget how these hands were filed before. Gives the places left, and the old kills."""
        db = self._db
        by_key = {each.hand: each for each in queued}
        filed = db.rows("filed", "*", _AMONG, compact_json(list(by_key)))
        if not filed:
            return [], []
        keys = compact_json([row[0] for row in filed])
        kills = [Place._make((*row, b"")) for row in db.rows("kills", "*", _AMONG, keys)]
        if kills:
            db.table("kills").delete_where(_AMONG, [keys])
        vacated = []
        for key, clues, run, moment, ordinal in filed:
            now = by_key[key]
            if clues != now.clues:
                where = "clue IN (SELECT value FROM json_each(?)) AND hand = ?"
                db.table("clues").delete_where(where, [clues, key])
            stays = now.carry_over and (now.run, now.moment, now.ordinal) == (run, moment, ordinal)
            if run is not None and not stays:
                vacated.append(Place(run, moment, ordinal, key, b""))
                where = "(run, moment, ordinal, hand) = (?, ?, ?, ?)"
                db.table("runs").delete_where(where, [run, moment, ordinal, key])
        return vacated, kills

    def alike(self, key: int, trace: Trace) -> list[int]:
        """Other hands that share a clue with this one; if many do, those stored nearest to it."""
        return sorted(
            {
                other
                for clue in trace.clues
                for side, order in (("hand < ?", "hand DESC"), ("hand > ?", "hand"))
                for (other,) in self._db.rows(
                    "clues",
                    "hand",
                    f"clue = ? AND {side}",
                    clue,
                    key,
                    order=order,
                    limit=_MOST_A_CLUE,
                )
            }
        )

    def neighbours(self, places: Sequence[Place]) -> Iterator[tuple[Place, Place]]:
        """Pairs of these that follow one another, with no other hand between them or beside them.

        Hands mostly arrive a run at a time, so this spares most of them `before` and `after`.
        """
        where = "run = ? AND (moment, ordinal) BETWEEN (?, ?) AND (?, ?)"
        for run, in_run in groupby(places, attrgetter("run")):
            given = list(in_run)
            ends = (*given[0][1:3], *given[-1][1:3])
            stored = self._places(where, run, *ends, limit=len(given) + 1) if given[1:] else []
            if stored == given and len({place[1:3] for place in given}) == len(given):
                yield from pairwise(given)

    def before(self, place: Place) -> list[Place]:
        """The hands at the place before. If there are many, those stored nearest to this one."""
        last = self._places(_EARLIER, *place[:3], order=_BACKWARDS, limit=2)
        if len(last) < 2 or last[0][:3] != last[1][:3]:
            return last[:1]
        where, values = "(run, moment, ordinal) = (?, ?, ?) AND hand", (*last[0][:3], place.hand)
        return [
            *self._places(f"{where} < ?", *values, order="hand DESC", limit=2),
            *self._places(f"{where} > ?", *values, order="hand", limit=2),
        ]

    def after(self, place: Place, count: int) -> list[Place]:
        """Every hand at the next `count` places."""
        limit = count + 1
        while True:
            later = self._places(_LATER, *place[:3], limit=limit)
            groups = [list(group) for _, group in groupby(later, lambda each: each[1:3])]
            if len(later) < limit or len(groups) > count:
                return [each for group in groups[:count] for each in group]
            limit *= 4

    def last_kill(self, place: Place) -> int | None:
        """The latest kill pot that came earlier in the run."""
        rows = self._db.rows("kills", "hand", _EARLIER, *place[:3], order=_BACKWARDS, limit=1)
        return rows[0][0] if rows else None

    def until_next_kill(self, place: Place) -> list[Place]:
        """The hands for which a kill pot at this place would be the latest."""
        rows = self._db.rows(
            "kills", "moment, ordinal", _LATER, *place[:3], order=_FORWARDS, limit=1
        )
        where = f"{_LATER} AND (moment, ordinal) <= (?, ?)" if rows else _LATER
        return self._places(where, *place[:3], *(rows[0] if rows else ()))

    def remarks(self, keys: Sequence[int]) -> dict[int, str]:
        return remarks_on(self._db, keys)

    def faulted(self, keys: Sequence[int]) -> set[int]:
        """Those of these hands in which a review found something."""
        where = f"ordinal < 0 AND {_AMONG}"
        return {
            key for (key,) in self._db.rows("findings", "hand", where, compact_json(list(keys)))
        }

    def keep(self, key: int, review: Review | None) -> None:
        db = self._db
        if db.table("reviews").count_where("hand = ?", [key]):
            db.table("reviews").delete_where("hand = ?", [key])
            db.table("findings").delete_where("hand = ? AND ordinal < 0", [key])
        if review:
            db.add("reviews", [(key, review.verdict, review.counted, review.owing, review.remarks)])
            marks = enumerate(review.findings, 1)
            db.add("findings", [(key, *finding_row(-n, mark)) for n, mark in marks])

    def _places(
        self, where: str, *values: object, order: str = _FORWARDS, limit: int | None = None
    ) -> list[Place]:
        rows = self._db.rows("runs", _PLACE, where, *values, order=order, limit=limit)
        return list(map(Place._make, rows))


def remarks_on(db: Database, keys: Sequence[int]) -> dict[int, str]:
    return dict(db.rows("reviews", "hand, remarks", _AMONG, compact_json(list(keys))))


def is_behind(db: Database) -> bool:
    return bool(db.rows("unreviewed", "hand", limit=1))
