"""The part of the index that relates hands to each other.

An append only leaves its hand's trace in a queue. A review files traces many at a time, which
touches far fewer pages, and keeps what it concludes beside the hand's own assessment.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Final, NamedTuple

from attrs import frozen

from ledger.codec import compact_json
from ledger.findings import Blame
from ledger.store.assessment import Mark, Trace
from ledger.store.database import Database
from ledger.store.index import FINDING_COLUMNS, finding_row

_MOST_A_CLUE: Final = 8  # Hands to compare for one clue, so that no file makes a review quadratic.
_SPOTS = "SELECT run, moment, ordinal, hand, seam FROM runs"
_BACKWARDS = "ORDER BY moment DESC, ordinal DESC, hand DESC"
_WITH_COMPANY = """SELECT hand FROM unreviewed AS own WHERE hand <= ? AND EXISTS (
    SELECT 1 FROM json_each(own.clues) CROSS JOIN clues ON clue = value AND clues.hand != own.hand
) ORDER BY hand LIMIT ?"""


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
    spots: list[Spot]  # Of those that are in a run, in its order.


@frozen
class Review:
    """What other hands show about one. Most hands need none."""

    verdict: str
    counted: bool  # False if another record stands for this hand, so that it counts once.
    findings: tuple[Mark, ...]
    remarks: str  # The reviewer's own, handed back with the hand.


class Reviews:
    """The queries of a review. They are made within one transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._ask = db.connection.execute  # Asked for every hand, so without the wrapper.

    def file(self, limit: int, most_alike: int) -> Filed:
        """Take hands off the queue, and file their traces. It stops at either limit."""
        sql = "SELECT hand, clues, run, moment, ordinal, seam, is_kill FROM unreviewed"
        rows = self._ask(f"{sql} ORDER BY hand LIMIT ?", (limit,)).fetchall()
        keys = [row[0] for row in rows]
        clues = sorted((clue, key) for key, clues, *_ in rows for clue in json.loads(clues))
        placed = sorted((*row[2:5], row[0], *row[5:]) for row in rows if row[2] is not None)
        self._db.run_many("INSERT OR IGNORE INTO clues VALUES (?, ?)", clues)
        self._db.run_many(
            "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)", [p for p in placed if p[4]]
        )
        self._db.run_many(
            "DELETE FROM runs WHERE (run, moment, ordinal, hand) = (?, ?, ?, ?)",
            [place[:4] for place in placed if not place[4]],
        )
        last = max(keys, default=0)
        alike = [key for (key,) in self._ask(_WITH_COMPANY, (last, most_alike))]
        if len(alike) == most_alike:
            last = alike[-1]
        self._ask("DELETE FROM unreviewed WHERE hand <= ?", (last,))
        spots = [Spot(*place[:5]) for place in placed if place[3] <= last]
        return Filed([key for key in keys if key <= last], alike, spots)

    def alike(self, key: int, trace: Trace) -> list[int]:
        """Other hands that share a clue with this one; if many do, those stored nearest to it."""
        sql = "SELECT hand FROM clues WHERE clue = ? AND hand {} ? ORDER BY hand {} LIMIT ?"
        return sorted(
            {
                other
                for clue in trace.clues
                for side in (("<", "DESC"), (">", ""))
                for (other,) in self._ask(sql.format(*side), (clue, key, _MOST_A_CLUE))
            }
        )

    def neighbours(self, spots: Sequence[Spot]) -> Iterator[tuple[Spot, Spot]]:
        """Pairs of these that follow one another, with no other hand between them or beside them.

        Hands mostly arrive a run at a time, so this spares most of them `before` and `after`.
        """
        sql = f"{_SPOTS} WHERE run = ? AND (moment, ordinal) BETWEEN (?, ?) AND (?, ?) LIMIT ?"
        for run, in_run in groupby(spots, attrgetter("run")):
            given = list(in_run)
            ends = (*given[0][1:3], *given[-1][1:3])
            stored = self._ask(sql, (run, *ends, len(given) + 1)).fetchall()
            if stored == given and len({spot[1:3] for spot in given}) == len(given):
                yield from pairwise(given)

    def before(self, spot: Spot) -> list[Spot]:
        """The hands at the place before. If there are many, those stored nearest to this one."""
        sql = f"{_SPOTS} WHERE run = ? AND (moment, ordinal) < (?, ?) {_BACKWARDS} LIMIT 2"
        rows = self._ask(sql, spot[:3]).fetchall()
        if len(rows) == 2 and rows[0][:3] == rows[1][:3]:
            sql = f"{_SPOTS} WHERE (run, moment, ordinal) = (?, ?, ?) AND hand {{}} LIMIT 2"
            return [
                Spot(*row)
                for side in ("< ? ORDER BY hand DESC", "> ? ORDER BY hand")
                for row in self._ask(sql.format(side), (*rows[0][:3], spot.hand))
            ]
        return [Spot(*row) for row in rows[:1]]

    def after(self, spot: Spot, limit: int) -> list[Spot]:
        sql = f"{_SPOTS} WHERE run = ? AND (moment, ordinal) > (?, ?)"
        rows = self._ask(f"{sql} ORDER BY moment, ordinal, hand LIMIT ?", (*spot[:3], limit))
        return [Spot(*row) for row in rows]

    def last_kill(self, spot: Spot) -> int | None:
        """The latest kill pot that came earlier in the run."""
        sql = f"""SELECT hand FROM runs INDEXED BY runs_with_kills
            WHERE is_kill AND run = ? AND (moment, ordinal) < (?, ?) {_BACKWARDS} LIMIT 1"""
        row = self._ask(sql, spot[:3]).fetchone()
        return row[0] if row else None

    def reviewed(self, keys: Sequence[int]) -> list[int]:
        """Those of these hands that have a review."""
        return list(remarks_on(self._db, keys))

    def faulted(self, keys: Sequence[int]) -> set[int]:
        """Those of these hands in which a review found something."""
        sql = """SELECT hand FROM findings
            WHERE ordinal < 0 AND hand IN (SELECT value FROM json_each(?))"""
        return {key for (key,) in self._ask(sql, (compact_json(list(keys)),))}

    def own_marks(self, key: int) -> list[Mark]:
        """What the hand's own audit found, under whichever book it was stored with."""
        sql = f"SELECT {FINDING_COLUMNS} FROM findings WHERE hand = ? AND ordinal >= 0"
        return [
            Mark(code, severity, player, Blame(blame), bool(settled))
            for _, code, severity, player, blame, settled in self._ask(sql, (key,))
        ]

    def keep(self, key: int, review: Review | None) -> None:
        self._ask("DELETE FROM reviews WHERE hand = ?", (key,))
        self._ask("DELETE FROM findings WHERE hand = ? AND ordinal < 0", (key,))
        if review:
            row = (key, review.verdict, review.counted, review.remarks)
            self._ask("INSERT INTO reviews VALUES (?, ?, ?, ?)", row)
            self._db.run_many(
                f"INSERT INTO findings (hand, {FINDING_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(key, *finding_row(-n, mark)) for n, mark in enumerate(review.findings, 1)],
            )


def remarks_on(db: Database, keys: Sequence[int]) -> dict[int, str]:
    sql = "SELECT hand, remarks FROM reviews WHERE hand IN (SELECT value FROM json_each(?))"
    return dict(db.run(sql, compact_json(list(keys))))


def is_behind(db: Database) -> bool:
    return bool(db.value("SELECT EXISTS (SELECT 1 FROM unreviewed)"))
