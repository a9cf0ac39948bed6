"""What the dealer put right as play went on: a wager cut back, or early cards dealt again."""

from itertools import takewhile

from ledger.events import (
    Action,
    BetReturned,
    BoardDealt,
    Dealt,
    Discarded,
    Event,
    Folded,
    Seat,
    ShortAllIn,
    Shown,
    Won,
)
from ledger.money import Chips
from replay.table.player import NOT_YET, Player
from replay.table.table import Table


def take_back(table: Table, event: BetReturned) -> None:
    table.note(event)
    if table.round.live < 2 or table.position <= table.returns_end_at:
        return
    cuts = cut_backs(table, event)
    if cuts:
        _cut_back(table, cuts)
    if len(cuts) != 1:
        table.returns_end_at = max([0, *[at for at, _ in _returns_next(table)]])


def cut_backs(table: Table, event: BetReturned) -> dict[Seat, Chips]:
    """The chips that come back here and on the next lines, if they correct this street's wagers.

    An uncalled bet is taken back in the same words, and only the play can tell them apart.
    """
    if table.round.live < 2 or table.position <= table.returns_end_at:
        return {}
    player = table.players[event.seat]
    if not (player.live and 0 < event.amount <= player.put):
        return {}
    cuts = {event.seat: event.amount}
    for _, back in _returns_next(table):
        cuts[back.seat] = cuts.get(back.seat, 0) + back.amount
    left = {each.seat: each.put - cuts.get(each.seat, 0) for each in table.order if each.live}
    level = max(left.values())
    if len(cuts) > 1 and all(left.get(seat) == level >= 0 for seat in cuts):
        # A bettor and those who had called come down together, unless the hand is called off.
        goes_on = level > 0 or any(_is_play(later) for _, later in table.still_to_come())
        return cuts if goes_on else {}
    corrects = _is_correction(table, player, player.put - event.amount)
    return {event.seat: event.amount} if corrects else {}


def _returns_next(table: Table) -> list[tuple[int, BetReturned]]:
    run = takewhile(lambda each: type(each[1]) is BetReturned, table.still_to_come())
    return [(at, event) for at, event in run if isinstance(event, BetReturned)]


def _is_correction(table: Table, player: Player, to: Chips) -> bool:
    round = table.round
    if player.put > round.level == to or (player.overdrawn and to == player.put + player.left):
        return True  # They called too much, or put in more than they had.
    if round.to_act is None:
        return False
    matched = max(other.put for other in table.order if other is not player)
    if to == matched and _goes_uncalled(table, player):
        return False
    return player.put > matched or not round.started or player in round.jumped_in


def _goes_uncalled(table: Table, player: Player) -> bool:
    """A record may return a bet before the last folds, or leave them out."""
    rivals = {other.seat for other in table.order if other.live and not other.all_in}
    rivals.discard(player.seat)
    for _, event in table.still_to_come():
        if isinstance(event, Folded):
            rivals.discard(event.seat)
        elif isinstance(event, Won):
            return True
        elif _is_play(event):
            break
    return not rivals


def _is_play(event: Event) -> bool:
    return isinstance(event, Action | BoardDealt | Dealt | Discarded | Shown)


def _cut_back(table: Table, cuts: dict[Seat, Chips]) -> None:
    round, players = table.round, [table.players[seat] for seat in cuts]
    overcalled = len(players) == 1 and players[0].put > round.level
    for player in players:
        round.active -= player.behind > 0
        player.take_back(cuts[player.seat], table.header.maximum)
        round.active += player.behind > 0
    acted = [player for player in table.order if player.seen != NOT_YET]
    if not acted or (acted == players[:1] and not acted[0].put):
        for player in acted:
            player.seen = NOT_YET
        table.forget_round()  # Nothing is left of it.
        return
    if not overcalled:
        round.lower_to(max(player.put for player in table.order))
        table.milestones = [each for each in table.milestones if _stands(table, cuts, *each)]
    round.resume(players)


def _stands(table: Table, cuts: dict[Seat, Chips], at: int, milestone: Event) -> bool:
    if table.street_at(at) < table.street:
        return True
    return milestone.seat not in cuts if isinstance(milestone, ShortAllIn) else table.round.capped


def end_of_early_cards(table: Table) -> int:
    """The position of the last card that came with this early one; 0 if none could replace them."""
    last, later = table.position, list(table.still_to_come())
    for at, event in takewhile(lambda each: not isinstance(each[1], Action), later):
        if isinstance(event, BoardDealt | Dealt):
            last = at
    replaced = any(at > last and isinstance(event, BoardDealt | Dealt) for at, event in later)
    return last if replaced else 0
