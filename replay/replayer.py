"""Replays one hand under one book: each event is judged, and then applied."""

from collections.abc import Iterator

from attrs import evolve

from ledger.errors import BadRecord
from ledger.events import (
    HOUSE,
    Action,
    Cancelled,
    DealerErred,
    Dealt,
    Event,
    LineUnread,
    Mishap,
    Post,
    Posted,
    Seat,
    Seated,
    Shown,
    Won,
)
from ledger.hand import Hand
from ledger.money import Chips
from replay.checks.registry import Code, Fault, checks_for
from replay.report import Finding, Severity
from replay.rules.book import Book
from replay.rules.game import Game
from replay.settlement.house import HouseSettlement
from replay.settlement.settlement import Settlement
from replay.table.cues import cue
from replay.table.fold import HANDLERS
from replay.table.streets import finish
from replay.table.table import Table

# After these the record may be missing something, or the cards may not be the ones that played.
_CLOUDS = frozenset({"unread-line", "blinds-not-recorded", "misdeal", "hand-cancelled"})
_PLAIN_ON_THE_FACE = frozenset({"duplicate-card", "card-not-in-deck", "misdeal", "fouled-deck"})
_VOIDS = frozenset({"duplicate-card", "fouled-deck"})


class Replayer:
    """Call `run`; or step through `steps`, reading `table` after each event, and then `settle`."""

    settlement: Settlement | HouseSettlement

    def __init__(self, hand: Hand, game: Game, book: Book, assumed: bool = False) -> None:
        self.hand = hand
        seats, self.events, absent = _take_seats(hand, game)
        self.table = Table(hand.header, game, book, seats, absent)
        self.table.book_is_assumed = assumed
        self._checks = checks_for(game, book, hand.header.betting)
        self._faults: list[tuple[int, int, Code, Fault]] = []  # With their positions and streets.
        self.void = False
        self.findings: tuple[Finding, ...] = ()

    def run(self) -> "Replayer":
        for _ in self.steps():
            pass
        return self.settle()

    def steps(self) -> Iterator[tuple[int, Event]]:
        """Each event of play once it is applied, with its position and any implied amount."""
        table, checks = self.table, self._checks
        for position, event in self.events:
            table.position = position
            if isinstance(event, Action):
                event = cue(table, event)
            kind = type(event)
            for code, check in checks.get(kind, ()):
                if found := check(table, event):
                    self._record(code, found)
            HANDLERS.get(kind, Table.note)(table, event)
            yield position, event

    def settle(self) -> "Replayer":
        table = self.table
        finished = finish(table)
        self.settlement = (
            HouseSettlement(table) if table.game.is_banked else Settlement(table, finished)
        )
        self.void = self._is_void()
        for code, check in self._checks.get(type(self.settlement), []) if not self.void else ():
            if found := check(table, self.settlement):
                self._record(code, found)
        if self._faults:
            self.findings = tuple(self._findings())
        return self

    def nets(self) -> dict[Seat, tuple[Chips | None, Chips | None]]:
        """Each seat's result, as recorded and as it should have been."""
        nets = self.settlement.nets()
        return {seat: (recorded, 0) for seat, (recorded, _) in nets.items()} if self.void else nets

    def _is_void(self) -> bool:
        table = self.table
        if table.noted(Cancelled):
            return not table.noted(Won)
        if not self._faults:
            return False
        misdeals = [at for at, error in table.noted(DealerErred) if error.mishap is Mishap.MISDEAL]
        abandoned = bool(misdeals) and table.last_action_at < misdeals[-1] and not table.noted(Won)
        return abandoned or any(code.name in _VOIDS for _, _, code, _ in self._faults)

    def _record(self, code: Code, found: Fault | list[Fault]) -> None:
        for fault in (found,) if isinstance(found, Fault) else found:
            at = self.table.position if fault.at is None else fault.at
            self._faults.append((at, self.table.street_at(at), code, fault))

    def _findings(self) -> Iterator[Finding]:
        """The faults in order, without those that only echo an earlier one."""
        table, citations = self.table, self.table.book.citations
        earlier: set[tuple[int, str]] = set()
        clouded = fouled = False
        in_doubt = bool(table.noted(LineUnread))
        for at, street, code, fault in sorted(self._faults, key=lambda each: each[0]):
            echo = any((street, cause) in earlier for cause in code.echoes)
            if echo or (fouled and code.name in ("duplicate-card", "shown-cards-differ")):
                continue
            earlier.add((street, code.name))
            finding = Finding(
                code=code.name,
                severity=fault.severity or code.severity,
                message=fault.message,
                blame=code.blame,
                line=self.hand.line_of(at),
                event=at,
                player=None if fault.seat is None else table.name(fault.seat),
                rule=citations.get(fault.rule or code.name),
                remedy=fault.remedy,
            )
            # A fault found at the end rests on the whole record, wherever it points.
            doubted = clouded or (in_doubt and fault.at is not None)
            proved = not doubted or code.name in _PLAIN_ON_THE_FACE
            if finding.severity is Severity.VIOLATION and not proved:
                message = f"{fault.message}; but the record is in doubt"
                finding = evolve(finding, severity=Severity.UNDECIDED, message=message)
            yield finding
            clouded |= code.name in _CLOUDS and (
                code.name != "misdeal" or 0 < table.first_action_at < at
            )
            fouled |= code.name == "duplicate-card"


def _take_seats(hand: Hand, game: Game) -> tuple[list[Seated], list[tuple[int, Event]], list[Seat]]:
    """The players, the events of play, and the seats that were not dealt in."""
    seats: list[Seated] = []
    events: list[tuple[int, Event]] = []
    for position, event in hand.standing()[1:]:
        if type(event) is Seated:
            seats.append(event)
        else:
            events.append((position, event))
    taken = {seated.seat for seated in seats}
    if len(taken) < len(seats) or len({s.name for s in seats}) < len(seats) or HOUSE in taken:
        raise BadRecord("a seat or a name is taken twice")
    if not seats:
        raise BadRecord("the hand seats no players")
    heard = {getattr(event, "seat", None) for _, event in events}
    heard.discard(None)
    for position, event in events if not heard <= taken else ():
        seat = getattr(event, "seat", None)
        is_house = seat == HOUSE and game.is_banked and isinstance(event, Dealt | Shown)
        if seat is not None and seat not in taken and not is_house:
            who = (
                f"{game.name} has no house hand" if seat == HOUSE else f"nobody sits in seat {seat}"
            )
            raise BadRecord(who, hand.line_of(position))
    silent = [s for s in seats if s.seat not in heard or (s.sitting_out and _only_paid(s, events))]
    if silent and not _deal_is_whole(events, len(heard)):
        silent = [seated for seated in silent if seated.sitting_out]
    return seats, events, [seated.seat for seated in silent]


def _only_paid(seated: Seated, events: list[tuple[int, Event]]) -> bool:
    """Dead money alone does not deal a player in."""
    own = (event for _, event in events if getattr(event, "seat", None) == seated.seat)
    return all(type(event) is Posted and event.kind is Post.DEAD for event in own)


def _deal_is_whole(events: list[tuple[int, Event]], players: int) -> bool:
    """Whether the record deals to everyone who plays, so that a seat with no cards sat out."""
    dealt = {event.seat for _, event in events if type(event) is Dealt}
    return len(dealt) >= max(2, players) and any(isinstance(e, Action) for _, e in events)
