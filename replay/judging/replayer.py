"""Replays one hand under one book: each event is judged, and then applied."""

from collections.abc import Iterator
from typing import Final, cast

from ledger.events import (
    Action,
    BoardDealt,
    Cancelled,
    DealerErred,
    Dealt,
    Event,
    Mishap,
    Seat,
    Won,
)
from ledger.hand import Hand
from ledger.money import Chips
from replay.checks.registry import Check, Code, Fault, checks_for
from replay.judging.floor_decisions import PAYOUT_CODES
from replay.judging.report import Finding
from replay.judging.sifting import Found, sift
from replay.rules.book import Book
from replay.rules.game import Game
from replay.settlement.house import HouseSettlement
from replay.settlement.settlement import Settlement
from replay.table.apply import ACTIONS, apply_cued
from replay.table.corrections import end_of_early_cards
from replay.table.cues import cue
from replay.table.house import against_the_house
from replay.table.player import Player
from replay.table.seating import Seating
from replay.table.streets import finish
from replay.table.table import Table

_VOIDS = frozenset({"duplicate-card", "fouled-deck"})
_OF_THE_PAYOUT = PAYOUT_CODES - _VOIDS
_MOST_REDEALS: Final = 4  # Each costs two more replays, so a long record must not ask for many.
_NO_CHECKS: Final[list[tuple[Code, Check]]] = []


class Replayer:
    """Call `run`; or step through `steps`, reading `table` after each event, and then `settle`."""

    settlement: Settlement | HouseSettlement

    def __init__(self, hand: Hand, game: Game, book: Book, assumed: bool = False) -> None:
        self.hand = hand
        seating = Seating(hand, game)
        self.events = (
            list(against_the_house(seating.play, game)) if game.is_banked else seating.play
        )
        self.table = Table(hand.header, game, book, list(seating.players.values()))
        self.table.play = self.events
        self.table.book_is_assumed = assumed
        self.table.actions_end_at = seating.last_action
        self.table.betting_omitted = seating.omits_betting()
        self.trail = seating.trail
        self._checks = checks_for(game, book, hand.header.betting)
        self._faults: list[Found] = []
        self._dealt_again: dict[int, int] = {}  # Early cards: their first position, and their last.
        self._set_aside_to = 0
        self._on_trial = False
        self.void = False
        self.findings: tuple[Finding, ...] = ()

    def run(self) -> "Replayer":
        for position, event in self.events:
            self._step(position, event)
        return self.settle()

    def steps(self) -> Iterator[tuple[int, Event]]:
        """Each event of play once it is applied, with its position and any implied amount."""
        for position, event in self.events:
            yield position, self._step(position, event)

    def _step(self, position: int, event: Event) -> Event:
        table = self.table
        table.position = position
        if type(event) in ACTIONS:
            event = cue(table, cast(Action, event))
        self._judge(event)
        if position > self._set_aside_to:
            apply_cued(table, event)
        return event

    def _judge(self, subject: object) -> None:
        for code, check in self._checks.get(type(subject)) or _NO_CHECKS:
            found = check(self.table, subject)
            if found:
                self._record(code, found)
                if code.name == "premature-card" and isinstance(subject, BoardDealt | Dealt):
                    self._set_aside_early_cards()

    def _set_aside_early_cards(self) -> None:
        """A record may deal them again without saying so. It did if the rest then reads better."""
        first = self.table.position
        if first <= self._set_aside_to:
            return
        may_try = not self._on_trial and len(self._dealt_again) < _MOST_REDEALS
        if may_try and (last := end_of_early_cards(self.table)):
            redealt = {**self._dealt_again, first: last}
            if self._faults_of_play(redealt) < self._faults_of_play(self._dealt_again):
                self._dealt_again = redealt
        self._set_aside_to = self._dealt_again.get(first, 0)

    def _faults_of_play(self, dealt_again: dict[int, int]) -> int:
        trial = Replayer(self.hand, self.table.game, self.table.book)
        trial._dealt_again, trial._on_trial = dealt_again, True
        aside = {at for first, last in dealt_again.items() for at in range(first + 1, last + 1)}
        return sum(
            each.code.name not in _OF_THE_PAYOUT and each.at not in aside
            for each in trial.run()._faults
        )

    def settle(self) -> "Replayer":
        table = self.table
        finished = finish(table)
        self.settlement = HouseSettlement(table) if table.is_banked else Settlement(table, finished)
        self.void = self._is_void()
        if not self.void:
            self._judge(self.settlement)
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
