"""Replays one hand under one book: each event is interpreted, checked, and then applied."""

from collections.abc import Iterator
from operator import itemgetter

from ledger.events import Action, Cancelled, DealerErred, Event, Mishap, Seat, Won
from ledger.hand import Hand
from ledger.money import Chips
from replay.checks.hindsight import Step
from replay.checks.registry import Checker
from replay.interpreting.early_cards import RecordInterpreter
from replay.interpreting.seating import Seating
from replay.interpreting.table_talk.plain_play import PlainPlay
from replay.rules.book import Book
from replay.rules.game import Game
from replay.settlement.awards import as_wins
from replay.settlement.house import HouseSettlement
from replay.settlement.settlement import Settlement, VoidHand
from replay.table.player import Player
from replay.table.streets import finish


class Replayer:
    """Call `run`; or step through `steps`, reading `table` after each event, and then `settle`.

    `found` is then all that the checks saw. `replay.judging.weighing` makes findings of it.
    """

    settlement: Settlement | HouseSettlement

    def __init__(
        self,
        hand: Hand,
        game: Game,
        book: Book,
        assumed: bool = False,
        only: list[int] | None = None,
    ) -> None:
        self.hand = hand
        self.book_is_assumed = assumed
        self.is_site_log = hand.is_site_log
        self.seating = seating = Seating(hand, game, book, only)
        plain = PlainPlay(hand, seating, book)
        if plain.awards and plain.ended:
            wins = as_wins(hand, plain.ended, plain.awards)
            plain.play = sorted(plain.play + wins, key=itemgetter(0))
        self.events, self.trail = plain.play, seating.trail
        self._checker = Checker(game, book, hand.header.betting, self.is_site_log)
        self.found = self._checker.found
        self.interpreter = RecordInterpreter(plain, book, self._checker)
        self.table = self.interpreter.table
        self.void = False
        self._history: list[Step] = []

    def run(self) -> "Replayer":
        for position, event in self.events:
            self.interpreter.tell(position, event)
        return self.settle()

    def steps(self) -> Iterator[tuple[int, Event]]:
        """Each event of play once it is applied, with its position and any implied amount.

        One that was told loosely may come to several, or to none.
        """
        for position, event in self.events:
            yield position, self.interpreter.tell(position, event)

    def settle(self) -> "Replayer":
        table = self.table
        finished = finish(table)
        if table.is_banked:
            self.settlement = HouseSettlement(table)
        else:
            self.settlement = Settlement(table, finished, self.hand.source.format == "phh")
        self.void = self._is_void()
        if table.actions or not table.noted(Cancelled):  # Or the posts may be only begun.
            self._checker.see(table, table)
        self._checker.see(table, VoidHand() if self.void else self.settlement)
        return self

    def history(self) -> list[Step]:
        """Each event as it was applied. Only some faults ask, so the hand is replayed for it."""
        if not self._history:
            again = Replayer(self.hand, self.seating.game, self.table.book)
            table = again.table
            for position, event in again.steps():
                step = Step(position, self.table.street_at(position), event)
                if isinstance(event, Action):
                    player = table.players[event.seat]
                    step.put, step.level = player.put, table.round.level
                    step.least = table.turn_for(player).least
                self._history.append(step)
        return self._history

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
        if not self.found:
            return False
        misdeals = [at for at, error in table.noted(DealerErred) if error.mishap is Mishap.MISDEAL]
        abandoned = bool(misdeals) and table.last_action_at < misdeals[-1] and not table.noted(Won)
        return (abandoned and not table.substantial_action) or any(
            each.code.voids for each in self.found
        )
