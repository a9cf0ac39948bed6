"""Which street a stud player's cards belong to. Logs often leave the down cards out."""

from bisect import bisect_left

from ledger.events import Action, Dealt
from replay.interpreting.look_ahead import LookAhead
from replay.table.player import Player
from replay.table.table import Table


def street_of(table: Table, event: Dealt, ahead: LookAhead) -> int:
    """The stud street that these cards bring a player to."""
    game, player = table.game, table.players[event.seat]
    behind_on_cards = player.up_dealt < game.upcards_by[table.street]
    if event.up:
        street = bisect_left(game.upcards_by, player.up_dealt + len(event.up))
        last_down = event.down and player.up_dealt and game.streets[-1].down
    else:
        street = table.street
        last_down = event.down and player.up_dealt >= game.upcards_by[-1]
    if last_down:
        street = max(index for index, each in enumerate(game.streets) if each.down)
    elif event.up and behind_on_cards and table.betting_started and _round_is_over(table):
        street = table.street + 1  # Their earlier upcards went unrecorded.
    elif not event.up and _is_next_card(table, player, ahead):
        street = table.street + 1
    miscounted = player.up_dealt > game.upcards_by[table.street] or street > table.street + 1
    if miscounted and table.round.active > 1:
        return table.street + table.betting_started  # Only the betting tells the streets apart.
    return street


def _round_is_over(table: Table) -> bool:
    """While it is not, a card that a player lacks is this street's, named late."""
    return not table.overtaken and table.round.to_act in (None, table.round.passed_over)


def _is_next_card(table: Table, player: Player, ahead: LookAhead) -> bool:
    """Whether a down card comes in place of the next upcard, and is no hole card named late."""
    if table.on_last_street or player.dealt_on < table.street or not player.up_dealt:
        return False
    if table.round.to_act:
        return False
    if player.down_dealt >= table.game.downcards_by[table.street]:
        return True
    for _, event in ahead.rest():
        if isinstance(event, Action) or (isinstance(event, Dealt) and event.up):
            return isinstance(event, Action) and table.betting_started
    ahead.not_yet()
    return False
