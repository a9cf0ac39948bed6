"""Finds the hands that a poker client has finished writing.

Silence proves nothing, since a player may think for minutes. The last hand of a file is taken
only when its own text shows that it is whole.
"""

import json
import re
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Final

from attrs import Factory, define, frozen

from ledger.errors import BadRecord
from ledger.events import CutShort
from ledger.formats.files.folders import walk
from ledger.formats.files.reading import Piece, Skipped
from ledger.formats.files.tailing import Tail
from ledger.hand import Hand, Reading, Source, legible
from replay.batch.reading import read_source
from replay.judging.auditor import open_hand
from replay.judging.ending import is_over, is_played_out

QUIET: Final = 2.0  # Seconds, for formats in which nothing marks a hand's end.
ABANDONED: Final = 300.0  # Seconds, after which a last line needs no end, and a sheet no payout.

_UNMARKED = ("sheet", "phh", "events")
_SUMMARY = re.compile(r"^\W*summary\W*$", re.I | re.M)
_END_MARK = re.compile(r"</game>|-- ending hand #")
_BLANK_LINE_AT_END = re.compile(r"\n[ \t]*\n\s*\Z")


@frozen
class Arrival:
    reading: Reading
    earlier: Hand | None = None  # As it was taken before, if its writer has since added to it.


@define
class _File:
    tail: Tail
    taken: set[int] = Factory(set)  # Hashes of pieces that may be met again.
    taken_last: Hand | None = None
    waiting: bool = False
    judged: tuple[bool, bool] | None = None  # Which waits had passed when it was last looked at.


class Watcher:
    def __init__(
        self,
        paths: Collection[Path],
        *,
        format: str | None = None,
        encoding: str | None = None,
        ignore: Path | None = None,
    ) -> None:
        """`ignore` is the ledger, which may lie in the same folder, with its journals."""
        self._paths, self._format, self._encoding = paths, format, encoding
        self._ignore = str(ignore.absolute()) if ignore else None
        self._files: dict[Path, _File] = {}

    @property
    def waiting(self) -> list[Piece]:
        """The end of each file that is no whole hand yet."""
        ends = (file.tail.last for file in self._files.values() if file.waiting)
        return [end for end in ends if end and read_source(end)]

    def poll(self, now: float | None = None) -> Iterator[Arrival]:
        """What has been finished since the last poll, each hand once."""
        known, self._files = self._files, {}
        for path in (found for top in self._paths for found in walk(top)):
            if not isinstance(path, Path) or self._is_ledger(path):
                continue
            file = known.get(path) or _File(Tail(path, self._format, self._encoding))
            self._files[path] = file
            try:
                yield from _news(file, (now or time.time()) - path.stat().st_mtime)
            except OSError:
                continue  # It is gone, or on Windows its writer has it locked for a moment.

    def _is_ledger(self, path: Path) -> bool:
        return re.sub(r"-(wal|shm|journal)$", "", str(path.absolute())) == self._ignore


def _news(file: _File, idle: float) -> Iterator[Arrival]:
    if file.tail.has_changed():
        for piece in file.tail.read():
            yield from _take(file, piece)
        file.waiting, file.judged = not isinstance(file.tail.last, Skipped), None
    last, waited = file.tail.last, (idle >= QUIET, idle >= ABANDONED)
    is_news, file.judged = waited != file.judged, waited
    if file.waiting and is_news and isinstance(last, Source) and _is_whole(last, idle):
        file.waiting = False
        for arrival in _take(file, last):
            yield arrival
            file.taken_last = arrival.reading if isinstance(arrival.reading, Hand) else None


def _take(file: _File, piece: Piece) -> Iterator[Arrival]:
    if (mark := hash(piece)) in file.taken:
        return
    file.taken.add(mark)
    for reading in read_source(piece):
        earlier = file.taken_last
        if not earlier or not _is_continuation(reading.source, earlier.source):
            yield Arrival(reading)
        elif not isinstance(reading, Hand) or reading.events != earlier.events:
            yield Arrival(reading, earlier)


def _is_continuation(source: Source, earlier: Source) -> bool:
    ours, theirs = source.text.rstrip(), earlier.text.rstrip()
    return source.line == earlier.line and (ours.startswith(theirs) or theirs.startswith(ours))


def _is_whole(source: Source, idle: float) -> bool:
    readings, text = read_source(source), legible(source.text)
    if not readings or not isinstance(hand := readings[-1], Hand):
        return False
    try:
        replayer = open_hand(hand).run()
    except BadRecord:
        return False
    if replayer.table.noted(CutShort):
        return False
    if _END_MARK.search(text) or _is_one_json_document(text):
        return True
    if not text.endswith("\n") and idle < ABANDONED:
        return False
    if source.format in _UNMARKED:
        return idle >= QUIET if is_over(replayer) else idle >= ABANDONED and is_played_out(replayer)
    summary = _SUMMARY.split(text)[1:]
    if _BLANK_LINE_AT_END.search(text):
        return bool(summary and summary[-1].strip()) or is_over(replayer)
    names = [player.name for player in replayer.table.order]
    paid = is_over(replayer) or text.rstrip().rpartition("\n")[2].startswith("Seat ")
    return bool(summary) and paid and _gives_a_line_to_each(summary[-1], names)


def _is_one_json_document(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _gives_a_line_to_each(summary: str, names: list[str]) -> bool:
    """Most summaries end with a line a seat. Long names go first, as `Ann` is in `Anna`."""
    lines = summary.split("\n")
    for name in sorted(names, key=len, reverse=True):
        own = next((line for line in lines if name in line), None)
        if own is None:
            return False
        lines.remove(own)
    return True
