"""Tells a wager that the dealer cut back from one that went uncalled. Both are `takes back`."""

from ledger.events import (
    Action,
    BetReturned,
    BoardDealt,
    Cancelled,
    Chopped,
    DealerErred,
    Dealt,
    Discarded,
    Event,
    Folded,
    Seat,
    Shown,
    Won,
)
from ledger.money import Chips
from replay.interpreting.look_ahead import LookAhead
from replay.table.meanings import CutBack, Told
from replay.table.player import Player
from replay.table.table import Table


class Returns:
    def __init__(self, ahead: LookAhead) -> None:
        self.ahead = ahead
        self._read_to = 0  # The last of several lines that take chips back, and are read as one.

    def meaning(self, event: BetReturned) -> Told:
        table = self.ahead.table
        if table.chopped and table.position <= self._read_to:
            return Chopped()  # The other blind's line, which is already counted.
        if table.round.live < 2 or table.position <= self._read_to:
            return event
        if only_blinds_left(table) and _both_take_blinds_back(table, event, self.ahead):
            self._read_to = _returns_next(self.ahead)[0][0]
            return Chopped()
        cuts = _cut_backs(table, event, self.ahead)
        if len(cuts) != 1:
            self._read_to = max([0, *[at for at, _ in _returns_next(self.ahead)]])
        return CutBack(event, cuts) if cuts else event


def only_blinds_left(table: Table) -> bool:
    """Whether all have folded to the blinds, and the pot holds nothing but their own chips."""
    if table.street or table.wagers:
        return False
    live = [player for player in table.order if player.live]
    blinds = len(live) == 2 and table.small_blind in live and table.big_blind in live
    return blinds and table.pot == sum(player.put for player in live)


def _both_take_blinds_back(table: Table, event: BetReturned, ahead: LookAhead) -> bool:
    backs = {back.seat: back.amount for back in (event, *[e for _, e in _returns_next(ahead)])}
    goes_on = any(
        _is_play(later) or isinstance(later, Won | Cancelled | DealerErred)
        for _, later in ahead.rest()
    )
    return not goes_on and backs == {p.seat: p.put for p in table.order if p.live}


def _cut_backs(table: Table, event: BetReturned, ahead: LookAhead) -> dict[Seat, Chips]:
    """The chips that come back here and on the next lines, if they correct this street's wagers."""
    player = table.players[event.seat]
    if not (player.live and 0 < event.amount <= player.put):
        return {}
    cuts = {event.seat: event.amount}
    for _, back in _returns_next(ahead):
        cuts[back.seat] = cuts.get(back.seat, 0) + back.amount
    left = {each.seat: each.put - cuts.get(each.seat, 0) for each in table.order if each.live}
    level = max(left.values())
    if len(cuts) > 1 and all(left.get(seat) == level >= 0 for seat in cuts):
        # A bettor and those who had called come down together, unless the hand is called off.
        goes_on = level > 0 or any(_is_play(later) for _, later in ahead.rest())
        return cuts if goes_on else {}
    corrects = _is_correction(table, player, player.put - event.amount, ahead)
    return {event.seat: event.amount} if corrects else {}


def _returns_next(ahead: LookAhead) -> list[tuple[int, BetReturned]]:
    run = []
    for at, event in ahead.rest():
        if not isinstance(event, BetReturned):
            break
        run.append((at, event))
    return run


def _is_correction(table: Table, player: Player, to: Chips, ahead: LookAhead) -> bool:
    round = table.round
    if player.put > round.level == to or (player.overdrawn and to == player.put + player.left):
        return True  # They called too much, or put in more than they had.
    if round.to_act is None:
        return False
    matched = max(other.put for other in table.order if other is not player)
    if to == matched and _goes_uncalled(table, player, ahead):
        return False
    return player.put > matched or not round.started or player in round.jumped_in


def _goes_uncalled(table: Table, player: Player, ahead: LookAhead) -> bool:
    """A record may return a bet before the last folds, or leave them out."""
    rivals = {other.seat for other in table.order if other.live and not other.all_in}
    rivals.discard(player.seat)
    at_first = len(rivals)
    for _, event in ahead.rest():
        if isinstance(event, Folded):
            rivals.discard(event.seat)
        elif isinstance(event, Won):
            return True
        elif _is_play(event):
            return not rivals
    if rivals:
        ahead.not_yet()
    return len(rivals) < at_first or not rivals


def _is_play(event: Event) -> bool:
    return isinstance(event, Action | BoardDealt | Dealt | Discarded | Shown)
