"""Sessions and results, from files or a ledger."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING, Final, Self

from attrs import evolve

from ledger.errors import FloorcallError
from ledger.formats.buy_in_sheet import BuyInSheet
from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import Paths
from ledger.formats.files.reading import Piece
from replay.batch.chunks import chunks_of, gathered
from replay.batch.small_files import SmallFile
from replay.batch.spool import Spool
from replay.batch.summing import Share, of_chunk, of_parcel
from replay.batch.workers import Jobs, in_order
from replay.judging.report import Finding, Report, Verdict, verdict_of
from replay.records.people import answers_to, person
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from
from replay.sessions.buy_ins import compare_with_sheet, is_sheet_of
from replay.sessions.hand_result import HandResult
from replay.sessions.results import Result, results_of
from replay.sessions.session import Session

if TYPE_CHECKING:
    from ledger.store import Filters, Ledger, Parcel

_GRAVITY: Final = (Verdict.CLEAN, Verdict.UNVERIFIABLE, Verdict.VIOLATION)
_MARGIN: Final = timedelta(days=7)  # Read around the dates asked for, to have sessions whole.


class Evenings:
    """Hands that have been replayed and put in order. Close it, or use it in a `with`.

    Ask it for `sessions` or `results`. The filters choose hands for results. A session is given
    whole if any hand of it matches, since its accounts would not balance in part.
    """

    def __init__(
        self, filters: "Filters | None", originals: Mapping[int, int] | None = None
    ) -> None:
        """Of the `filters`, it applies the player, the code and the verdict."""
        self.hands = 0  # That were read, some perhaps twice.
        self.unreadable = 0
        self.skipped_files = 0
        self.sheets: list[BuyInSheet] = []  # Those that no session has claimed so far.
        self._player = filters.player if filters else None
        self._code = filters.code if filters else None
        self._verdict = filters.verdict if filters else None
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
        session, is_asked, is_near = None, False, False
        for current, hand, matches, found in self._in_sessions(keep_stacks):
            if current is not session:
                yield from self._closed(session, is_asked, is_near)
                session, is_asked, is_near = current, False, False
            if matches and not is_asked and self._has_player(hand):
                is_asked, is_near = self._has_findings(hand, found), True
        yield from self._closed(session, is_asked, is_near)

    def results(self) -> Iterator[Result]:
        hands = (hand for hand, matches in self._spool.in_order() if matches)
        if self._code or self._verdict:
            every = self._in_sessions(keep_stacks=False)
            hands = (
                h for _, h, matches, found in every if matches and self._has_findings(h, found)
            )
        return results_of(hands, self._new_names, self._player)

    def _in_sessions(
        self, keep_stacks: bool
    ) -> Iterator[tuple[Session, HandResult, bool, list[Finding]]]:
        """Each hand, with whether it matches the filters and what its session has found in it."""
        session = None
        for hand, matches in self._spool.in_order():
            if session is None or not session.takes(hand):
                session = Session(hand, keep_stacks)
            yield session, hand, matches, session.add(hand)

    def _has_findings(self, hand: HandResult, across: list[Finding]) -> bool:
        verdict = max(Verdict(hand.verdict), verdict_of(tuple(across)), key=_GRAVITY.index)
        codes = (*hand.codes, *[finding.code for finding in across])
        return self._verdict in (None, verdict) and self._code in (None, *codes)

    def _has_player(self, hand: HandResult) -> bool:
        asked = self._player
        return asked is None or any(answers_to(player.name, asked) for player in hand.players)

    def _closed(self, session: Session | None, is_asked: bool, is_near: bool) -> Iterator[Session]:
        """It `is_near` if it lacks only the findings asked for, which may come at its close."""
        if session is None:
            return
        earlier = len(session.findings)
        session.close()
        for sheet in [each for each in self.sheets if is_sheet_of(each, session)]:
            compare_with_sheet(session, sheet)
            self.sheets.remove(sheet)
        last = [each.finding for each in session.findings[earlier:]]
        if session.hands and (
            is_asked or (is_near and last and self._has_findings(session.last, last))
        ):
            yield session

    def fill(self, shares: Iterable[Share], told: Callable[[Report], object] | None) -> Self:
        try:
            for share in shares:
                self._spool.add(share.hands)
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
    with closing(in_order(partial(of_chunk, book_from(book), filters), chunks, jobs)) as shares:
        return Evenings(filters).fill(shares, on_unreadable)


def evenings_among(
    parts: Iterable[Piece | SmallFile], book: Book | None, on_unreadable: Callable[[Report], object]
) -> Evenings:
    """As `evenings_in`, for files that are open already. A buy-in sheet must be a `SmallFile`."""
    return Evenings(None).fill(map(partial(of_chunk, book, None), gathered(parts)), on_unreadable)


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

    with closing(in_order(partial(of_parcel, book_from(book)), parcels(), jobs)) as shares:
        evenings = Evenings(Filters(player=filters.player if filters else None), ledger.originals())
        return evenings.fill(shares, on_unreadable)


def _shifted(moment: str | None, by: timedelta) -> str | None:
    try:
        return moment and (date.fromisoformat(moment[:10]) + by).isoformat()
    except OverflowError:
        return None
