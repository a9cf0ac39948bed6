"""Puts in order the spooled hands that name no table or give no time.

A stretch is a run of one place's hands that is not to be mixed with any other.
"""

import sqlite3
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, Final

from replay.sessions.links import LONGEST_HAND

_LARGEST_COUNT: Final = 10**6  # A larger number is a site's, and does not come round again.
_LOOSE: Final = """SELECT place, rowid, file, moment, ordinal, is_named, is_void, stretch,
    max(worth) FROM hands WHERE place IN (SELECT place FROM hands WHERE NOT (moment AND is_named))
    GROUP BY identity ORDER BY place, turn"""
_COUNTED: Final = f"""SELECT place, stretch, ordinal, moment, max(worth) FROM hands
    WHERE moment AND NOT is_named AND ordinal BETWEEN 1 AND {_LARGEST_COUNT - 1}
    GROUP BY identity ORDER BY place, stretch, ordinal"""
_JOIN: Final = """UPDATE hands SET stretch = coalesce((SELECT whole FROM joined
    WHERE (joined.place, part) = (hands.place, stretch)), stretch)"""


def place_loose_hands(db: sqlite3.Connection, has_times: bool) -> None:
    # A query has sorted all its rows before it gives one, so they may be changed.
    update = "UPDATE hands SET stretch = ?, moment = ? WHERE rowid = ?"
    for _, rows in groupby(db.execute(_LOOSE), itemgetter(0)):
        db.executemany(update, _stretches(rows))
    if not has_times:
        return
    for _, rows in groupby(db.execute(f"{_LOOSE} DESC"), itemgetter(0)):
        db.executemany(update, _backdated(rows))
    places = groupby(db.execute(_COUNTED), itemgetter(0))
    if joined := [(place, *pair) for place, rows in places for pair in _parts_of_one(rows)]:
        db.execute("CREATE TABLE joined (place, part, whole, PRIMARY KEY (place, part))")
        db.executemany("INSERT INTO joined VALUES (?, ?, ?)", joined)
        db.execute(_JOIN)
        db.execute("DROP TABLE joined")


def _stretches(rows: Iterator[Any]) -> Iterator[tuple[int, int, int]]:
    """Keeps apart the files that name no table, and the evenings that give no time.

    The rows are of one place, in the order in which they were given. A hand with no time, which
    carries on the numbers of the one before it in its file, goes by that one's time.
    """
    stretch, numbers = 1, set[int]()
    last_file, last_moment, last_ordinal = None, 0, 0
    for _, row, file, stated, ordinal, is_named, is_void, _, _ in rows:
        is_same_file = file is None or last_file is None or file == last_file
        moment = stated or (last_moment if is_same_file and ordinal > last_ordinal else 0)
        if not (is_same_file or is_named) or (not (moment or is_void) and ordinal in numbers):
            stretch, numbers = stretch + 1, set[int]()
        if not (moment or is_void) and 0 < ordinal < _LARGEST_COUNT:
            numbers.add(ordinal)
        last_file, last_moment, last_ordinal = file or last_file, moment, ordinal
        yield 0 if moment and is_named else stretch, moment, row


def _backdated(rows: Iterator[Any]) -> Iterator[tuple[int, int, int]]:
    """A hand that still has no time goes with the one that follows on from it in its file.

    The rows are of one place, the last that was given first.
    """
    next_file, next_stretch, next_moment, next_ordinal = None, 0, 0, 0
    for _, row, file, moment, ordinal, _, _, stretch, _ in rows:
        leads_on = ordinal < next_ordinal if ordinal else not next_ordinal
        if not moment and next_moment and leads_on and file == next_file:
            stretch, moment = next_stretch, next_moment
            yield stretch, moment, row
        next_file, next_stretch, next_moment, next_ordinal = file, stretch, moment, ordinal


class _Run:
    """Hands of one stretch whose numbers are consecutive."""

    def __init__(self, stretch: int, ordinal: int, moment: int) -> None:
        self.stretch = stretch
        self.first = self.last = ordinal
        self.began = self.ended = moment


def _parts_of_one(rows: Iterator[Any]) -> list[tuple[int, int]]:
    """Two downloads of one game fit together: one's numbers stop just where the other's go on.

    Gives each stretch that is such a part, with the stretch that it is to join.
    """
    runs: list[_Run] = []
    for _, stretch, ordinal, moment, _ in rows:
        if not runs or (runs[-1].stretch, runs[-1].last + 1) != (stretch, ordinal):
            runs.append(_Run(stretch, ordinal, moment))
        runs[-1].last, runs[-1].ended = ordinal, moment
    games: dict[int, list[_Run]] = {}  # By each of its stretches, all the runs of a game.
    ending: dict[int, list[_Run]] = {}
    for run in runs:
        games.setdefault(run.stretch, []).append(run)
        ending.setdefault(run.last, []).append(run)
    for run in runs:
        for before in ending.get(run.first - 1, []):
            ours, theirs = games[run.stretch], games[before.stretch]
            if 0 <= run.began - before.ended <= LONGEST_HAND and _are_apart(ours + theirs):
                theirs += ours
                games |= {each.stretch: theirs for each in ours}
    return [(part, game[0].stretch) for part, game in games.items() if part != game[0].stretch]


def _are_apart(runs: list[_Run]) -> bool:
    """One game has each number once."""
    spans = sorted([(run.first, run.last) for run in runs])
    return all(earlier[1] < later[0] for earlier, later in pairwise(spans))
