"""The table as somebody standing over it would see it at one moment."""

from collections import Counter
from copy import copy
from decimal import Decimal

from attrs import frozen

from ledger import events as ev
from ledger.cards import UNKNOWN, Card, Cards
from ledger.money import Chips
from replay.settlement.house import settle_with_house
from replay.settlement.payments import Payments
from replay.settlement.pots import build_pots
from replay.story.secrets import Secrets
from replay.story.sentences import at_maximum
from replay.story.wire import amount, amount_if_known
from replay.table.player import Player
from replay.table.streets import end_round
from replay.table.table import Table


@frozen
class CardView:
    card: Card  # `??` is a back: unknown, or never shown.
    up: bool  # Dealt face up.
    shown: bool  # Dealt face down, and turned over by now.


@frozen
class SpotView:
    spot: str
    stake: Decimal
    result: Decimal | None  # Net of the stake, once the house has settled it.


@frozen
class SeatView:
    seat: ev.Seat
    name: str
    state: str  # in, to-act, all-in, at-maximum, folded, mucked or sitting-out.
    stack: Decimal | None
    wager: Decimal  # In front of them, and not yet in a pot.
    won: Decimal  # Paid to them from the pots so far, and already in the stack.
    cards: tuple[CardView, ...]
    drew: int | None  # Cards thrown in this street's draw; 0 is standing pat.
    bets: tuple[SpotView, ...]  # Against the house.


@frozen
class PotView:
    name: str
    amount: Decimal
    eligible: tuple[ev.Seat, ...]


def gathered(table: Table) -> Table:
    """A copy of a table whose round is over, with the wagers pulled into the pots."""
    after = copy(table)
    after.players = {seat: copy(player) for seat, player in table.players.items()}
    after.seated = [after.players[player.seat] for player in table.seated]
    after.order = [after.players[player.seat] for player in table.order]
    after.unmatched = dict(table.unmatched)
    end_round(after)
    return after


def pots(table: Table) -> tuple[PotView, ...]:
    return tuple(
        PotView(pot.name, amount(table, pot.amount), pot.eligible) for pot in build_pots(table)
    )


class Viewer:
    """Follows the chips that come back to the players, which the table leaves to the settlement."""

    def __init__(self, events: list[ev.Event], payments: Payments | None, secrets: Secrets) -> None:
        self.secrets = secrets
        self.dealt = False  # Whether a player whom the record deals nothing has cards by now.
        self._won: Counter[ev.Seat] = Counter()
        self._other: Counter[ev.Seat] = Counter()
        self._returned: Counter[ev.Seat] = Counter()
        self._counted: dict[ev.Seat, Chips] = {}
        self._drew: dict[ev.Seat, int] = {}
        # Some records have no line for an uncalled bet, but pay it out with the winnings.
        self._returned_in_words = {e.seat for e in events if type(e) is ev.BetReturned}
        self._returned_in_all = payments.returned if payments else {}
        self._returned_as_winnings: Counter[ev.Seat] = Counter()
        for event in events if payments else ():
            if type(event) is ev.Won:
                self._returned_as_winnings[event.seat] += event.amount
        self._returned_as_winnings -= Counter(payments.won if payments else {})

    def follow(self, event: ev.Event) -> None:
        self.dealt |= isinstance(event, ev.Action | ev.BoardDealt)
        match event:
            case ev.Won(seat, chips):
                self._won[seat] += chips - self._returned_as_winnings.pop(seat, 0)
            case ev.BetReturned(seat, chips):
                self._returned[seat] += chips
            case ev.CashedOut(seat, chips) | ev.PaidAside(seat, chips):
                self._other[seat] += chips
            case ev.StackCounted(seat, stack):
                self._counted[seat] = stack
            case ev.Discarded(seat, cards):
                self._drew[seat] = len(cards)

    def seat(self, table: Table, player: Player, to_act: ev.Seat | None) -> SeatView:
        seat = player.seat
        said = seat in self._returned_in_words
        implied = min(player.uncalled, self._returned_in_all.get(seat, player.uncalled))
        # Against the house, what is taken back has already left the bet's stake.
        back = 0 if table.is_banked else self._returned[seat] if said else implied
        bets = [bet for bet in settle_with_house(table) if bet.seat == seat]
        with_house = sum(-bet.stake if bet.paid is None else bet.paid for bet in bets)
        change = back + self._won[seat] + with_house - player.paid_in
        # What an all-in player pays for a cash-out or insurance comes out of the pot, once won.
        change += max(self._other[seat], -max(0, (player.stack or 0) + change))
        stack = self._counted.get(seat, None if player.stack is None else player.stack + change)
        return SeatView(
            seat,
            player.name,
            _state(table, player, to_act),
            amount_if_known(table, stack),
            amount(table, max(0, player.put + player.uncalled - back)),
            amount(table, self._won[seat]),
            self.cards(table, player) if player in table.order else (),
            self._drew.get(seat) if player.drew_on == table.street else None,
            tuple(
                SpotView(bet.spot.value, amount(table, bet.stake), amount_if_known(table, bet.paid))
                for bet in bets
            ),
        )

    def cards(self, table: Table, player: Player) -> tuple[CardView, ...]:
        """Down cards, then up. Backs stand for those that the record passes over."""
        game, street = table.game, table.street
        downs = player.down_dealt - player.draw_due
        if table.betting_started or not game.is_draw:
            downs = player.down_dealt
        if self.dealt or player.up_dealt:
            reached = street if player.live else 0
            due = game.downcards_by[reached]
            shared = game.is_stud and not game.board_size and bool(table.deal.board)
            waiting = player.draw_due if not table.betting_started else 0
            downs = max(downs, due - shared - waiting)
        down = _padded(self.secrets.veil(player.seat, player.down), downs)
        up = _padded(player.up, player.up_dealt)
        return (
            *(CardView(card, False, card in player.shown) for card in down),
            *(CardView(card, True, False) for card in up),
        )


def _padded(cards: Cards, count: int) -> Cards:
    return cards + (UNKNOWN,) * (count - len(cards))


def _state(table: Table, player: Player, to_act: ev.Seat | None) -> str:
    if player not in table.order:
        return "sitting-out"
    if not player.live:
        return "folded"
    if player.mucked_at and not player.tabled and sum(p.live for p in table.order) > 1:
        return "mucked"
    if player.seat == to_act:
        return "to-act"
    if player.all_in:
        return "at-maximum" if at_maximum(table, player) else "all-in"
    return "in"
