"""Replays a hand, and notes each decision with what could be known when it was made."""

from typing import Final, NamedTuple

from ledger import events as ev
from ledger.cards import Cards
from ledger.errors import FloorcallError
from replay.judging.auditor import open_hand
from replay.rules.book_files import book_for
from replay.rules.game import Game
from replay.statistics.glance import Glance
from replay.statistics.leads.lead import Example, Person
from replay.table.table import Table

FOLD, CHECK, CALL, RAISE = range(4)
_MOVES: Final[dict[type, int]] = {
    ev.Folded: FOLD,
    ev.Checked: CHECK,
    ev.Called: CALL,
    ev.Bet: RAISE,
    ev.Raised: RAISE,
}


class Decision(NamedTuple):
    seat: ev.Seat
    street: int
    move: int
    price: float  # What a call cost, as a part of the pot before the bet. It is 0 with no bet.
    raises: int  # On this street so far.
    calls: int
    rival: ev.Seat | None  # Who made that bet; with none, the only opponent left.
    waiting: tuple[ev.Seat, ...]  # At a player's first decision, the others who have had none.


class Played(NamedTuple):
    """A hand's decisions, with the cards that the log gives whatever their owners did."""

    example: Example
    game: Game
    people: dict[ev.Seat, Person | None]  # `None` for a player who is named only by their place.
    first: dict[ev.Seat, Cards]
    cards: dict[ev.Seat, Cards]  # In the order of dealing, as far as they are known.
    board: Cards
    decisions: list[Decision]

    def board_on(self, street: int) -> Cards:
        return self.board[: sum(each.board for each in self.game.streets[: street + 1])]


def played(glance: Glance, people: dict[ev.Seat, Person | None]) -> Played | None:
    """`None` for a hand that cannot be replayed."""
    try:
        replayer = open_hand(glance.hand, book_for(glance.hand, None))
        table, decisions = replayer.table, list[Decision]()
        acted: set[ev.Seat] = set()
        for position, event in replayer.events:
            if not isinstance(event, ev.Action):
                replayer.interpreter.tell(position, event)
                acted.update([event.seat] if isinstance(event, ev.Mucked | ev.Shown) else ())
                continue
            price, rival = _facing(table, event.seat)
            told = replayer.interpreter.tell(position, event)
            is_first = event.seat not in acted and not table.street
            acted.add(event.seat)
            if (move := _MOVES.get(type(told))) is not None:
                so_far = [each.move for each in decisions if each.street == table.street]
                waiting = [p.seat for p in table.order if is_first and p.seat not in acted]
                counts = so_far.count(RAISE), so_far.count(CALL)
                decisions.append(
                    Decision(event.seat, table.street, move, price, *counts, rival, (*waiting,))
                )
    except FloorcallError:
        return None
    cards: dict[ev.Seat, Cards] = {}
    for dealt in glance.dealt:
        cards[dealt.seat] = cards.get(dealt.seat, ()) + dealt.down + dealt.up
    board = glance.board if glance.game.boards == 1 else ()
    example = Example(glance.header.hand, glance.place)
    return Played(example, glance.game, people, glance.first, cards, board, decisions)


def _facing(table: Table, seat: ev.Seat) -> tuple[float, ev.Seat | None]:
    player = table.players[seat]
    others = [each for each in table.order if each.live and each is not player]
    if not others:
        return 0, None
    top = max(each.put for each in others)
    call = min(top - player.put, player.behind)
    if call <= 0:
        return 0, others[0].seat if len(others) == 1 else None
    bettors = [each.seat for each in others if each.put == top]
    # What they cannot match is no part of the pot that they can win.
    excess = sum(max(0, each.put - player.put - call) for each in others)
    return call / max(1, table.pot - excess - call), bettors[0] if len(bettors) == 1 else None
