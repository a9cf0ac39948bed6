"""Replays one hand under one book: each event is judged, and then applied."""

from collections.abc import Iterator
from typing import Final

from ledger.events import (
    Cancelled,
    DealerErred,
    Event,
    Mishap,
    Seat,
    Won,
)
from ledger.hand import Hand
from ledger.money import Chips
from replay.checks.registry import Check, Code, Fault, checks_for
from replay.interpreting.early_cards import RecordInterpreter
from replay.interpreting.interpreter import Observer
from replay.interpreting.seating import Seating
from replay.judging.report import Finding
from replay.judging.sifting import Found, sift
from replay.rules.book import Book
from replay.rules.game import Game
from replay.settlement.house import HouseSettlement
from replay.settlement.settlement import Settlement
from replay.table.player import Player
from replay.table.streets import finish
from replay.table.table import Table

_VOIDS = frozenset({"duplicate-card", "fouled-deck"})
_NO_CHECKS: Final[list[tuple[Code, Check]]] = []


class Replayer(Observer):
    """Call `run`; or step through `steps`, reading `table` after each event, and then `settle`."""

    settlement: Settlement | HouseSettlement

    def __init__(self, hand: Hand, game: Game, book: Book, assumed: bool = False) -> None:
        self.hand = hand
        seating = Seating(hand, game)
        self.events, self.trail = seating.play, seating.trail
        self._checks = checks_for(game, book, hand.header.betting)
        self._faults: list[Found] = []
        self.interpreter = RecordInterpreter(seating, book, self)
        self.table = self.interpreter.table
        self.table.book_is_assumed = assumed
        self.void = False
        self.findings: tuple[Finding, ...] = ()

    def run(self) -> "Replayer":
        for position, event in self.events:
            self.interpreter.tell(position, event)
        return self.settle()

    def steps(self) -> Iterator[tuple[int, Event]]:
        """Each event of play once it is applied, with its position and any implied amount."""
        for position, event in self.events:
            yield position, self.interpreter.tell(position, event)

    def see(self, table: Table, subject: object) -> None:
        for code, check in self._checks.get(type(subject)) or _NO_CHECKS:
            found = check(table, subject)
            if found:
                self._record(code, found)

    def settle(self) -> "Replayer":
        table = self.table
        finished = finish(table)
        self.settlement = HouseSettlement(table) if table.is_banked else Settlement(table, finished)
        self.void = self._is_void()
        if not self.void:
            self.see(table, self.settlement)
        if self._faults:
            self.findings = tuple(sift(self._faults, table, self.hand))
        return self

    def net(self, player: Player) -> tuple[Chips | None, Chips | None]:
        """A player's result, as recorded and as it should have been."""
        recorded, correct = self.settlement.net(player)
        return recorded, 0 if self.void else correct

    def nets(self) -> dict[Seat, tuple[Chips | None, Chips | None]]:
        return {player.seat: self.net(player) for player in self.table.seated}

    def _is_void(self) -> bool:
        table = self.table
        if table.noted(Cancelled):
            return not table.noted(Won)
        if not self._faults:
            return False
        misdeals = [at for at, error in table.noted(DealerErred) if error.mishap is Mishap.MISDEAL]
        abandoned = bool(misdeals) and table.last_action_at < misdeals[-1] and not table.noted(Won)
        return abandoned or any(each.code.name in _VOIDS for each in self._faults)

    def _record(self, code: Code, found: Fault | list[Fault]) -> None:
        for fault in (found,) if isinstance(found, Fault) else found:
            at = self.table.position if fault.at is None else fault.at
            street = self.table.street_at(at) if fault.street is None else fault.street
            self._faults.append(Found(at, street, code, fault))
