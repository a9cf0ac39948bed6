"""A worker's part of sessions and results: it replays hands, and packs what each came to."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import define, field

from ledger.errors import BadRecord
from ledger.events import Decision, Renamed, Voided
from ledger.formats.buy_in_sheet import BuyInSheet, read_buy_in_sheet
from ledger.formats.files.reading import Piece
from ledger.hand import Hand, Reading, Source, Unreadable
from replay.batch.chunks import Chunk
from replay.batch.opening import failed, mishap, readings_in, stored_in
from replay.batch.small_files import SmallFile
from replay.batch.spool import Spooled, pack
from replay.batch.totals import Totals
from replay.judging.auditor import open_hand, report_as_played, unreadable
from replay.judging.floor_decisions import ending, merged, with_trail
from replay.judging.replayer import Replayer
from replay.judging.report import Report, Verdict
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.sessions.hand_result import HandResult, hand_result

if TYPE_CHECKING:
    from ledger.store import Filters, Parcel


@define
class Share:
    hands: list[Spooled] = field(factory=list)
    new_names: list[tuple[str, str]] = field(factory=list)
    sheets: list[BuyInSheet] = field(factory=list)
    unreadable: list[Report] = field(factory=list)
    totals: Totals = field(factory=Totals)

    def add(
        self, result: HandResult, replayer: Replayer, is_asked: bool, first_key: int | None = None
    ) -> None:
        self.hands.append(pack(result, replayer, first_key, is_asked))
        for _, event in result.before + result.after if result.site else ():
            if isinstance(event, Renamed):
                self.new_names.append((event.name, event.new_name))


def of_chunk(book: Book | None, filters: "Filters | None", chunk: Chunk) -> Share:
    share = Share()
    pieces = [piece for piece in chunk if not _takes_as_sheet(share, piece)]
    for reading in list(readings_in(pieces, share.totals, book)):
        _guarded(share, reading, _add_read, book, filters)
    return share


def of_parcel(book: Book | None, work: tuple["Parcel", set[int]]) -> Share:
    share, (parcel, asked) = Share(), work
    for key, reading in stored_in(parcel):
        _guarded(share, reading, _add_stored, book, key, parcel.remarks.get(key), key in asked)
    return share


def _guarded(share: Share, reading: Reading, add: Callable[..., None], *settings: object) -> None:
    """One hand's trouble costs only that hand."""
    if isinstance(reading, Unreadable):
        share.unreadable.append(unreadable(reading))
        return
    try:
        add(share, reading, *settings)
    except Exception as error:
        share.unreadable.append(unreadable(failed(reading, error)))


def _add_read(share: Share, hand: Hand, book: Book | None, filters: "Filters | None") -> None:
    replayer = open_hand(hand, book).run()
    trail = replayer.trail
    if trail and _is_withdrawn(trail):
        return
    report = with_trail(report_as_played(replayer), trail) if replayer.found or trail else None
    result = hand_result(replayer, report, trail=trail, with_luck=True)
    share.add(result, replayer, filters is None or _matches(result, report, filters))


def _add_stored(
    share: Share, hand: Hand, book: Book | None, key: int, said: str | None, is_asked: bool
) -> None:
    from replay.index.remarks import Remarks
    from replay.index.stored_books import as_stored

    replayer = open_hand(hand, book_for(hand, book)).run()
    remarks, report = Remarks.decode(said), None
    trail = merged(replayer.trail, remarks.shared)
    if trail and _is_withdrawn(trail):
        return
    if replayer.found or trail or remarks.findings:
        played = report_as_played(replayer) if book else as_stored(replayer)
        report = remarks.added_to(played, replayer.trail)
    result = hand_result(replayer, report, key, trail, with_luck=True)
    share.add(result, replayer, is_asked, min((key, *remarks.records)))


def _takes_as_sheet(share: Share, piece: Piece | SmallFile) -> bool:
    if not isinstance(piece, SmallFile):
        return False
    try:
        sheet = read_buy_in_sheet(piece.data, piece.name)
    except BadRecord as error:
        share.unreadable.append(unreadable(mishap(Source(piece.name, None), None, error)))
        return True
    share.sheets += [sheet] if sheet else []
    return sheet is not None


def _is_withdrawn(trail: list[Decision]) -> bool:
    """Such a record is of no hand, or of one that another record stands for."""
    end = ending(trail)
    return isinstance(end, Voided) and end.record_only


def _matches(hand: HandResult, report: Report | None, filters: "Filters") -> bool:
    """As the ledger's index would answer. An empty name asks for the hands that give none."""
    for name in ("dealer", "table", "site", "game"):
        if getattr(filters, name) not in (None, getattr(hand, name) or ""):
            return False
    time = (hand.time or "").replace(" ", "T", 1)
    if (filters.since or filters.until) and not time[:4].isdigit():
        return False
    if time < (filters.since or "") or (filters.until and time >= f"{filters.until}~"):
        return False
    codes = [finding.code for finding in report.findings] if report else []
    verdict = report.verdict if report else Verdict.CLEAN
    return filters.verdict in (None, verdict) and filters.code in (None, *codes)
