"""A worker's part of sessions and results: it replays hands, and packs what each came to."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Final, NamedTuple

from ledger.errors import BadRecord
from ledger.events import Decision, Renamed, Seat, Voided
from ledger.formats.buy_in_sheet import BuyInSheet, read_buy_in_sheet
from ledger.formats.files.reading import Piece
from ledger.hand import Hand, Reading, Source, Unreadable
from ledger.money import Chips
from replay.batch.chunks import Chunk
from replay.batch.opening import failed, mishap, readings_in, stored_in
from replay.batch.small_files import SmallFile
from replay.batch.spool import Spooled, pack
from replay.batch.totals import Totals
from replay.equity.all_ins import all_in_luck
from replay.judging.auditor import open_hand, report_as_played, unreadable
from replay.judging.floor_decisions import ending, merged, with_trail
from replay.judging.replayer import Replayer
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.sessions.hand_result import HandResult, hand_result

if TYPE_CHECKING:
    from ledger.store import Filters, Parcel

_BATCH: Final = 256


class Share(NamedTuple):
    hands: list[Spooled]
    new_names: list[tuple[str, str]]
    sheets: list[BuyInSheet]
    unreadable: list[Report]
    totals: Totals


def _new_share() -> Share:
    return Share([], [], [], [], Totals())


class _Job:
    """One hand on its way through the stages."""

    replayer: Replayer
    trail: list[Decision]
    luck: dict[Seat, Chips]
    result: HandResult
    report: Report | None = None
    first_key: int | None = None  # Of all the hand's records in a ledger.

    def __init__(self, reading: Reading, key: int | None = None, is_asked: bool = True) -> None:
        self.reading, self.key, self.is_asked = reading, key, is_asked


def of_chunk(book: Book | None, filters: "Filters | None", chunk: Chunk) -> Share:
    share = _new_share()
    pieces = [piece for piece in chunk if not _takes_as_sheet(share, piece)]
    jobs = map(_Job, readings_in(pieces, share.totals, book))
    return _work_through(share, jobs, partial(_replay_read, book), filters)


def of_parcel(book: Book | None, work: tuple["Parcel", set[int]]) -> Share:
    parcel, asked = work
    jobs = (_Job(reading, key, key in asked) for key, reading in stored_in(parcel))
    return _work_through(_new_share(), jobs, partial(_replay_stored, book, parcel), None)


def _work_through(
    share: Share, jobs: Iterator[_Job], replay: Callable[[_Job], None], filters: "Filters | None"
) -> Share:
    """A batch passes each stage together, which keeps the stage in the processor's cache."""
    while batch := list(islice(jobs, _BATCH)):
        refused = [job.reading for job in batch if isinstance(job.reading, Unreadable)]
        share.unreadable.extend(map(unreadable, refused))
        batch = [job for job in batch if isinstance(job.reading, Hand)]
        batch = [job for job in _through(replay, batch, share) if not _is_withdrawn(job.trail)]
        for stage in (_weigh_luck, _sum_up, partial(_pack, share, filters)):
            batch = _through(stage, batch, share)
    return share


def _through(stage: Callable[[_Job], None], jobs: list[_Job], share: Share) -> list[_Job]:
    """One hand's trouble costs only that hand."""
    passed = []
    for job in jobs:
        try:
            stage(job)
            passed.append(job)
        except Exception as error:
            share.unreadable.append(unreadable(failed(job.reading, error)))
    return passed


def _replay_read(book: Book | None, job: _Job) -> None:
    assert isinstance(job.reading, Hand)
    job.replayer = replayer = open_hand(job.reading, book).run()
    job.trail = trail = replayer.trail
    if replayer.found or trail:
        job.report = with_trail(report_as_played(replayer), trail)


def _replay_stored(book: Book | None, parcel: "Parcel", job: _Job) -> None:
    from replay.index.remarks import Remarks
    from replay.index.stored_books import as_stored

    assert isinstance(job.reading, Hand) and job.key is not None
    job.replayer = replayer = open_hand(job.reading, book_for(job.reading, book)).run()
    remarks = Remarks.decode(parcel.remarks.get(job.key))
    job.trail = trail = merged(replayer.trail, remarks.shared)
    job.first_key = min((job.key, *remarks.records))
    if replayer.found or trail or remarks.findings:
        played = report_as_played(replayer) if book else as_stored(replayer)
        job.report = remarks.added_to(played, replayer.trail)


def _weigh_luck(job: _Job) -> None:
    job.luck = all_in_luck(job.replayer)


def _sum_up(job: _Job) -> None:
    job.result = hand_result(job.replayer, job.report, job.key, job.trail, job.luck)


def _pack(share: Share, filters: "Filters | None", job: _Job) -> None:
    result = job.result
    is_asked = job.is_asked and (filters is None or _matches(result, filters))
    share.hands.append(pack(result, job.replayer, job.first_key, is_asked))
    for _, event in result.before + result.after if result.site else ():
        if isinstance(event, Renamed):
            share.new_names.append((event.name, event.new_name))


def _takes_as_sheet(share: Share, piece: Piece | SmallFile) -> bool:
    if not isinstance(piece, SmallFile):
        return False
    try:
        sheet = read_buy_in_sheet(piece.data, piece.name)
    except BadRecord as error:
        share.unreadable.append(unreadable(mishap(Source(piece.name, None), None, error)))
        return True
    if sheet:
        share.sheets.append(sheet)
    return sheet is not None


def _is_withdrawn(trail: list[Decision]) -> bool:
    """Such a record is of no hand, or of one that another record stands for."""
    end = ending(trail) if trail else None
    return isinstance(end, Voided) and end.record_only


def _matches(hand: HandResult, filters: "Filters") -> bool:
    """As the ledger's index would answer. An empty name asks for the hands that give none."""
    for name in ("dealer", "table", "site", "game"):
        if getattr(filters, name) not in (None, getattr(hand, name) or ""):
            return False
    time = (hand.time or "").replace(" ", "T", 1)
    if (filters.since or filters.until) and not time[:4].isdigit():
        return False
    return time >= (filters.since or "") and not (filters.until and time >= f"{filters.until}~")
