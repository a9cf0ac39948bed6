"""One stored record of a hand, replayed so that it can be compared with others."""

from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ledger.events import Action, Folded, LineUnread, Seat, Seated
from ledger.hand import Hand
from ledger.money import Chips, to_decimal
from ledger.store import Place
from replay.checks.codes import Code, Fault
from replay.judging.auditor import open_hand
from replay.judging.floor_decisions import ending, trail_of
from replay.judging.report import Finding
from replay.judging.weighing import weigh_across_hands
from replay.records.numbering import stamp_of
from replay.records.traces import trace_of
from replay.rules.book import Book
from replay.table.player import Player


class Move(NamedTuple):
    """An action in a form that does not depend on the words of its source."""

    seat: Seat
    paid_in: Decimal | None  # All that the player has put in so far; `None` for a fold.
    position: int


class Record:
    """Raises `BadRecord` for a hand that cannot be replayed."""

    def __init__(self, key: int, hand: Hand, book: Book | None) -> None:
        self.key, self.hand, self.header = key, hand, hand.header
        self.stamp = stamp_of(hand.header)
        self.trail = trail_of(hand)
        self.ending = ending(self.trail)
        self.replayer = open_hand(hand, book)
        self.table = self.replayer.table
        self.moves = [
            Move(event.seat, None if type(event) is Folded else self._paid_in(event.seat), position)
            for position, event in self.replayer.steps()
            if isinstance(event, Action)
        ]
        self.nets = self.replayer.settle().nets()
        self.trace = trace_of(self.replayer, stands=not self.ending)

    @property
    def place(self) -> Place | None:
        _, run, moment, ordinal, carry_over, _ = self.trace
        return None if run is None else Place(run, moment, ordinal, self.key, carry_over)

    @cached_property
    def players(self) -> list[Player]:
        """Those who took part, from the button's left."""
        heard = {move.seat for move in self.moves}
        return [player for player in self.table.order if player.seat in heard or player.paid_in]

    @cached_property
    def named(self) -> dict[str, Player]:
        return {player.name: player for player in self.table.seated}

    @property
    def is_cut_short(self) -> bool:
        return self.replayer.settlement.cut_short

    @property
    def has_unread_lines(self) -> bool:
        return bool(self.table.noted(LineUnread))

    def finding(self, code: Code, fault: Fault) -> Finding:
        """What a comparison with other hands found in this one, weighed."""
        line = self.hand.line_of(fault.at or 0)
        return weigh_across_hands(code, fault, self.table.book, line, None, None)

    def exactly(self, chips: Chips) -> Decimal:
        """An amount that can be compared with one from a record of another precision."""
        return to_decimal(chips, self.header.scale)

    def stack_of(self, player: Player) -> Decimal | None:
        return None if player.stack is None else self.exactly(player.stack)

    def seated_at(self, seat: Seat) -> int:
        """The position of the event that seats a player."""
        return next(at for at, e in self.hand.standing() if type(e) is Seated and e.seat == seat)

    def _paid_in(self, seat: Seat) -> Decimal:
        return self.exactly(self.table.players[seat].paid_in)
