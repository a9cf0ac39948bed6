"""A record that is being put into plain events, and the table as those have left it."""

from collections.abc import Iterator
from typing import Final

from ledger.errors import BadRecord
from ledger.events import (
    Action,
    Around,
    Awarded,
    BoardDealt,
    Chopped,
    Dealt,
    Discarded,
    Event,
    Held,
    Move,
    Moved,
    Shown,
    StreetBegan,
    StreetNamed,
    WentAround,
    Won,
)
from ledger.hand import Hand
from replay.interpreting.interpreter import Interpreter, Observer
from replay.interpreting.look_ahead import Play
from replay.rules.game import Game
from replay.table.account import Assumption
from replay.table.player import Player
from replay.table.table import Table

_BETWEEN_ROUNDS: Final = frozenset(
    {BoardDealt, Discarded, StreetBegan, StreetNamed, Shown, Won, Awarded, Chopped}
)


def shows_hand(event: Event) -> bool:
    return isinstance(event, Moved) and event.move is Move.SHOW_HAND


def is_betting(event: Event, game: Game) -> bool:
    if shows_hand(event):
        return game.show_hand_wagers
    if isinstance(event, WentAround):
        return event.did is not Around.SHOW
    return isinstance(event, Action | Chopped)


class Transcript:
    """Plain events take the position of the told one that they stand for, or that they precede."""

    def __init__(self, hand: Hand, table: Table, told: Play) -> None:
        self.hand, self.table, self.account = hand, table, table.account
        self.pending = told[::-1]  # The next is last.
        self.play: Play = []
        self.at = 0
        self._interpreter = Interpreter(table, told, Observer())

    def take(self) -> Event:
        self.at, event = self.pending.pop()
        return event

    def drop(self) -> None:
        """Pass over the next event, which only repeats or completes the one in hand."""
        self.pending.pop()

    def peek(self) -> Event | None:
        return self.pending[-1][1] if self.pending else None

    def rest(self) -> Iterator[Event]:
        return (event for _, event in reversed(self.pending))

    def rest_of_round(self) -> list[Event]:
        events = []
        for event in self.rest():
            new_cards = isinstance(event, Dealt) and self.table.is_stud and type(event) is not Held
            if type(event) in _BETWEEN_ROUNDS or new_cards:
                break
            events.append(event)
        return events

    def has_more_betting(self) -> bool:
        return any(is_betting(event, self.table.game) for event in self.rest())

    def write(self, event: Event) -> None:
        self.play.append((self.at, event))
        self._interpreter.tell(self.at, event)

    def assume(self, words: str, is_gap: bool = False) -> None:
        self.account.assumptions.append(Assumption(self.at, words, is_gap))

    def question(self, words: str) -> BadRecord:
        """The error for what the table cannot work out."""
        return BadRecord(words, self.hand.line_of(self.at))

    def live(self) -> list[Player]:
        return [player for player in self.table.order if player.live]
