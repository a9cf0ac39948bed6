"""Sessions and results, from files or a ledger. Workers replay; the caller keeps the accounts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING, Final, NamedTuple, Self

from attrs import define, evolve, field

from ledger.errors import BadRecord, FloorcallError
from ledger.events import Decision, Renamed, Voided
from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import Paths
from ledger.formats.files.reading import Piece
from ledger.formats.sites.pokernow.buy_in_sheet import BuyInSheet, read_buy_in_sheet
from ledger.hand import Hand, Reading, Source, Unreadable
from replay.batch.chunks import Chunk, chunks_of, gathered
from replay.batch.opening import failed, mishap, readings_in, stored_in
from replay.batch.small_files import SmallFile
from replay.batch.spool import Spool, Spooled, pack
from replay.batch.totals import Totals
from replay.batch.workers import Jobs, in_order
from replay.judging.auditor import open_hand, report_as_played, unreadable
from replay.judging.floor_decisions import ending, merged, with_trail
from replay.judging.report import Report, Verdict
from replay.records.people import answers_to, person
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_for, book_from, text_of_book
from replay.sessions.buy_ins import compare_with_sheet, is_sheet_of
from replay.sessions.hand_result import HandResult, hand_result
from replay.sessions.links import company_of
from replay.sessions.results import Result, results_of
from replay.sessions.session import Session

if TYPE_CHECKING:
    from ledger.store import Filters, Ledger, Parcel

_MARGIN: Final = timedelta(days=7)  # Read around the dates asked for, to have sessions whole.


class _Summed(NamedTuple):
    result: HandResult
    is_asked: bool
    first_key: int | None = None  # Of all the hand's records in a ledger.


@define
class _Share:
    hands: list[Spooled] = field(factory=list)
    new_names: list[tuple[str, str]] = field(factory=list)
    sheets: list[BuyInSheet] = field(factory=list)
    unreadable: list[Report] = field(factory=list)
    totals: Totals = field(factory=Totals)


class Evenings:
    """Hands that have been replayed and put in order. Close it, or use it in a `with`.

    Ask it for `sessions` or `results`. The filters choose hands for results. A session is given
    whole if any hand of it matches, since its accounts would not balance in part.
    """

    def __init__(self, player: str | None, originals: Mapping[int, int] | None = None) -> None:
        self.hands = 0  # That were read, some perhaps twice.
        self.unreadable = 0
        self.skipped_files = 0
        self.sheets: list[BuyInSheet] = []  # Those that no session has claimed so far.
        self._player = player
        self._new_names: dict[str, str] = {}
        self._spool = Spool(originals or {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._spool.close()

    def sessions(self, keep_stacks: bool = False) -> Iterator[Session]:
        """Table by table. With `keep_stacks`, each has every player's stack hand by hand."""
        session, is_asked = None, False
        for hand, matches in self._spool.in_order():
            if session is None or not session.takes(hand):
                yield from self._closed(session, is_asked)
                session, is_asked = Session(hand, keep_stacks), False
            session.add(hand)
            is_asked = is_asked or (matches and self._has_player(hand))
        yield from self._closed(session, is_asked)

    def results(self) -> Iterator[Result]:
        hands = (hand for hand, matches in self._spool.in_order() if matches)
        return results_of(hands, self._new_names, self._player)

    def _has_player(self, hand: HandResult) -> bool:
        asked = self._player
        return asked is None or any(answers_to(player.name, asked) for player in hand.players)

    def _closed(self, session: Session | None, is_asked: bool) -> Iterator[Session]:
        if session is None:
            return
        session.close()
        for sheet in [each for each in self.sheets if is_sheet_of(each, session)]:
            compare_with_sheet(session, sheet)
            self.sheets.remove(sheet)
        if is_asked and session.hands:
            yield session

    def fill(self, shares: Iterable[_Share], told: Callable[[Report], object] | None) -> Self:
        try:
            for share in shares:
                books = {each.book for each in share.hands}
                self._spool.add(share.hands, {book: text_of_book(book) for book in books})
                self.hands += len(share.hands)
                self.unreadable += len(share.unreadable)
                self.skipped_files += share.totals.skipped_files
                self.sheets += share.sheets
                for old, new in share.new_names:
                    self._rename(old, new)
                if told:
                    for report in share.unreadable:
                        told(report)
        except BaseException:
            self.close()
            raise
        return self

    def _rename(self, old: str, new: str) -> None:
        """Every id that a player has had leads straight to the same name."""
        names = self._new_names
        was, now = names.get(person(old), old), names.get(person(new), new)
        if person(was) != person(now):
            names |= {id: now for id, name in names.items() if name == was} | {person(was): now}


def evenings_in(
    paths: Paths,
    book: BookChoice = None,
    *,
    filters: "Filters | None" = None,
    format: str | None = None,
    encoding: str | None = None,
    jobs: Jobs = 1,
    on_unreadable: Callable[[Report], object] | None = None,
    on_progress: Progress | None = None,
) -> Evenings:
    """The hands in files, folders and archives, with any buy-in sheets that lie beside them."""
    if filters and (filters.status or filters.figure):
        raise FloorcallError("only the ledger's hands have a status or a figure; give no PATH")
    chunks = chunks_of(paths, format, encoding, on_progress)
    with closing(in_order(partial(_of_chunk, book_from(book), filters), chunks, jobs)) as shares:
        return Evenings(filters.player if filters else None).fill(shares, on_unreadable)


def evenings_among(
    parts: Iterable[Piece | SmallFile], book: Book | None, on_unreadable: Callable[[Report], object]
) -> Evenings:
    """As `evenings_in`, for files that are open already. A buy-in sheet must be a `SmallFile`."""
    return Evenings(None).fill(map(partial(_of_chunk, book, None), gathered(parts)), on_unreadable)


def evenings_of(
    ledger: "Ledger",
    book: BookChoice = None,
    *,
    filters: "Filters | None" = None,
    jobs: Jobs = 1,
    on_unreadable: Callable[[Report], object] | None = None,
) -> Evenings:
    """As `evenings_in`, for stored hands, with the floor's decisions allowed for."""
    from ledger.store import Filters
    from replay.index.review import review

    review(ledger)
    asked = evolve(filters or Filters(), player=None, counted=True)
    around = Filters(
        site=asked.site,
        table=asked.table,
        since=_shifted(asked.since, -_MARGIN),
        until=_shifted(asked.until, _MARGIN),
    )

    def parcels() -> Iterator[tuple["Parcel", set[int]]]:
        for parcel in ledger.parcels(counted := evolve(around, counted=True)):
            keys = [entries[0].hand for entries in parcel.entries]
            if asked != counted:
                keys = [each.key for each in ledger.hands(asked, len(keys), after=keys[0] - 1)]
            yield parcel, set(keys)
        # A void hand has no result, but without it the hands around it would seem to have a gap.
        yield from ((parcel, set()) for parcel in ledger.parcels(evolve(around, status="void")))

    with closing(in_order(partial(_of_parcel, book_from(book)), parcels(), jobs)) as shares:
        evenings = Evenings(filters.player if filters else None, ledger.originals())
        return evenings.fill(shares, on_unreadable)


def _shifted(moment: str | None, by: timedelta) -> str | None:
    try:
        return moment and (date.fromisoformat(moment[:10]) + by).isoformat()
    except OverflowError:
        return None


def _of_chunk(book: Book | None, filters: "Filters | None", chunk: Chunk) -> _Share:
    share = _Share()
    pieces = [piece for piece in chunk if not _takes_as_sheet(share, piece)]
    for reading in list(readings_in(pieces, share.totals, book)):
        _add(share, reading, partial(_of_file, book, filters))
    return share


def _takes_as_sheet(share: _Share, piece: Piece | SmallFile) -> bool:
    if not isinstance(piece, SmallFile):
        return False
    try:
        sheet = read_buy_in_sheet(piece.data, piece.name)
    except BadRecord as error:
        share.unreadable.append(unreadable(mishap(Source(piece.name, None), None, error)))
        return True
    share.sheets += [sheet] if sheet else []
    return sheet is not None


def _of_file(book: Book | None, filters: "Filters | None", hand: Hand) -> _Summed | None:
    replayer = open_hand(hand, book).run()
    trail = replayer.trail
    if trail and _is_withdrawn(trail):
        return None
    report = with_trail(report_as_played(replayer), trail) if replayer.found or trail else None
    result = hand_result(replayer, report, trail=trail, with_luck=True)
    return _Summed(result, filters is None or _matches(result, report, filters))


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


def _of_parcel(book: Book | None, work: tuple["Parcel", set[int]]) -> _Share:
    from replay.index.remarks import Remarks
    from replay.index.stored_books import as_stored

    share, (parcel, asked) = _Share(), work

    def of_stored(key: int, hand: Hand) -> _Summed | None:
        replayer = open_hand(hand, book_for(hand, book)).run()
        remarks, report = Remarks.decode(parcel.remarks.get(key)), None
        trail = merged(replayer.trail, remarks.shared)
        if trail and _is_withdrawn(trail):
            return None
        if replayer.found or trail or remarks.findings:
            played = report_as_played(replayer) if book else as_stored(replayer)
            report = remarks.added_to(played, replayer.trail)
        result = hand_result(replayer, report, key, trail, with_luck=True)
        return _Summed(result, key in asked, min((key, *remarks.records)))

    for key, reading in stored_in(parcel):
        _add(share, reading, partial(of_stored, key))
    return share


def _add(share: _Share, reading: Reading, sum_up: Callable[[Hand], _Summed | None]) -> None:
    if isinstance(reading, Unreadable):
        share.unreadable.append(unreadable(reading))
        return
    try:
        if (summed := sum_up(reading)) is None:
            return
        result, is_asked, first_key = summed
        packed = pack(result, reading, first_key)
        share.hands.append(Spooled(packed, company_of(result), result.book, is_asked))
    except Exception as error:
        share.unreadable.append(unreadable(failed(reading, error)))
        return
    for _, event in result.before + result.after if result.site else ():
        if isinstance(event, Renamed):
            share.new_names.append((event.name, event.new_name))
