"""The part of the index that relates hands to each other.

An append only leaves its hand's trace in a queue. A review files traces many at a time, which
touches far fewer pages, and keeps what it concludes beside the hand's own assessment. Once the
queue is empty, these tables are the same in whatever steps the hands came.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, Final, NamedTuple

from attrs import frozen

from ledger.codec import compact_json
from ledger.hand import Hand
from ledger.store.assessment import Mark, Trace
from ledger.store.database import Database
from ledger.store.entries import fetch
from ledger.store.index import finding_row

_MOST_A_CLUE: Final = 8  # Hands to compare for one clue, so that no file makes a review quadratic.
_SPOT = "run, moment, ordinal, hand, seam"
_FORWARDS = "moment, ordinal, hand"
_BACKWARDS = "moment DESC, ordinal DESC, hand DESC"
_EARLIER = "run = ? AND (moment, ordinal) < (?, ?)"
_LATER = "run = ? AND (moment, ordinal) > (?, ?)"
_AMONG = "hand IN (SELECT value FROM json_each(?))"
_WITH_COMPANY = """hand <= ? AND EXISTS (
    SELECT 1 FROM json_each(unreviewed.clues) CROSS JOIN clues AS other
    ON clue = value AND other.hand != unreviewed.hand
)"""


class Spot(NamedTuple):
    """A hand's place in a run of hands."""

    run: int
    moment: int
    ordinal: int
    hand: int
    seam: bytes


class Filed(NamedTuple):
    keys: list[int]
    alike: list[int]  # Those that share a clue with another hand.
    spots: list[Spot]  # Of those that are in a run, or have left one, in its order.
    kills: list[Spot]  # Of those that are kill pots, or were.


@frozen
class Review:
    """What other hands show about one. Most hands need none."""

    verdict: str
    counted: bool  # False if another record stands for this hand, so that it counts once.
    owing: bool
    findings: tuple[Mark, ...]
    remarks: str  # The reviewer's own, handed back with the hand.


class Reviews:
    """The queries of a review. They are made within one transaction."""

    def __init__(self, record: Database, index: Database) -> None:
        self._record, self._db = record, index

    def hand(self, key: int) -> Hand:
        ((_, hand),) = fetch(self._record, [key]).open()
        return hand

    def file(self, limit: int, most_alike: int) -> Filed:
        """Take hands off the queue, and file their traces. It stops at either limit."""
        db = self._db
        rows = db.rows("unreviewed", "*", order="hand", limit=limit)
        keys = [row[0] for row in rows]
        was, were_kills = self._take_out(rows)
        placed = sorted((*row[2:5], row[0], *row[5:]) for row in rows if row[2] is not None)
        db.add("filed", [row[:5] for row in rows])
        db.add(
            "clues", sorted((clue, key) for key, clues, *_ in rows for clue in json.loads(clues))
        )
        db.add("runs", [place for place in placed if place[4]])
        db.add("kills", [place[:4] for place in placed if place[4] and place[5]])
        last = max(keys, default=0)
        company = db.rows("unreviewed", "hand", _WITH_COMPANY, last, order="hand", limit=most_alike)
        alike = [key for (key,) in company]
        if len(alike) == most_alike:
            last = alike[-1]
        db.table("unreviewed").delete_where("hand <= ?", [last])
        now = {place[:4] for place in placed}
        spots = [Spot(*place[:5]) for place in placed if place[3] <= last]
        spots += [spot for spot in was if spot[:4] not in now]
        kills = [Spot(*place[:5]) for place in placed if place[5]]
        return Filed([key for key in keys if key <= last], alike, sorted(spots), kills + were_kills)

    def _take_out(self, rows: list[tuple[Any, ...]]) -> tuple[list[Spot], list[Spot]]:
        """Forget how these hands were filed before. Gives the places that they had, and kills."""
        db, spots = self._db, []
        now = {row[0]: row for row in rows}
        filed = db.rows("filed", "*", _AMONG, compact_json(list(now)))
        again = compact_json([row[0] for row in filed])
        kills = (
            [Spot._make((*row, b"")) for row in db.rows("kills", "*", _AMONG, again)]
            if filed
            else []
        )
        if kills:
            db.table("kills").delete_where(_AMONG, [again])
        for key, clues, run, moment, ordinal in filed:
            if clues != now[key][1]:
                where = "clue IN (SELECT value FROM json_each(?)) AND hand = ?"
                db.table("clues").delete_where(where, [clues, key])
            if run is not None and not (now[key][5] and now[key][2:5] == (run, moment, ordinal)):
                spots.append(spot := Spot(run, moment, ordinal, key, b""))
                where = "(run, moment, ordinal, hand) = (?, ?, ?, ?)"
                db.table("runs").delete_where(where, spot[:4])
        return spots, kills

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

    def neighbours(self, spots: Sequence[Spot]) -> Iterator[tuple[Spot, Spot]]:
        """Pairs of these that follow one another, with no other hand between them or beside them.

        Hands mostly arrive a run at a time, so this spares most of them `before` and `after`.
        """
        where = "run = ? AND (moment, ordinal) BETWEEN (?, ?) AND (?, ?)"
        for run, in_run in groupby(spots, attrgetter("run")):
            given = list(in_run)
            ends = (*given[0][1:3], *given[-1][1:3])
            stored = self._spots(where, run, *ends, limit=len(given) + 1) if given[1:] else []
            if stored == given and len({spot[1:3] for spot in given}) == len(given):
                yield from pairwise(given)

    def before(self, spot: Spot) -> list[Spot]:
        """The hands at the place before. If there are many, those stored nearest to this one."""
        last = self._spots(_EARLIER, *spot[:3], order=_BACKWARDS, limit=2)
        if len(last) < 2 or last[0][:3] != last[1][:3]:
            return last[:1]
        where, values = "(run, moment, ordinal) = (?, ?, ?) AND hand", (*last[0][:3], spot.hand)
        return [
            *self._spots(f"{where} < ?", *values, order="hand DESC", limit=2),
            *self._spots(f"{where} > ?", *values, order="hand", limit=2),
        ]

    def after(self, spot: Spot, places: int) -> list[Spot]:
        """Every hand at the next so many places."""
        limit = places + 1
        while True:
            later = self._spots(_LATER, *spot[:3], limit=limit)
            groups = [list(group) for _, group in groupby(later, lambda each: each[1:3])]
            if len(later) < limit or len(groups) > places:
                return [each for group in groups[:places] for each in group]
            limit *= 4

    def last_kill(self, spot: Spot) -> int | None:
        """The latest kill pot that came earlier in the run."""
        rows = self._db.rows("kills", "hand", _EARLIER, *spot[:3], order=_BACKWARDS, limit=1)
        return rows[0][0] if rows else None

    def until_next_kill(self, spot: Spot) -> list[Spot]:
        """The hands for which a kill pot at this place would be the latest."""
        rows = self._db.rows(
            "kills", "moment, ordinal", _LATER, *spot[:3], order=_FORWARDS, limit=1
        )
        where = f"{_LATER} AND (moment, ordinal) <= (?, ?)" if rows else _LATER
        return self._spots(where, *spot[:3], *(rows[0] if rows else ()))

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

    def _spots(
        self, where: str, *values: object, order: str = _FORWARDS, limit: int | None = None
    ) -> list[Spot]:
        rows = self._db.rows("runs", _SPOT, where, *values, order=order, limit=limit)
        return list(map(Spot._make, rows))


def remarks_on(db: Database, keys: Sequence[int]) -> dict[int, str]:
    return dict(db.rows("reviews", "hand, remarks", _AMONG, compact_json(list(keys))))


def is_behind(db: Database) -> bool:
    return bool(db.rows("unreviewed", "hand", limit=1))
