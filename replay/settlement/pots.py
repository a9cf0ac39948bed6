"""Builds the main pot and the side pots from what each player put in."""

from attrs import frozen

from ledger.events import Seat
from ledger.money import Chips
from replay.table.player import Player
from replay.table.table import Table


@frozen
class Pot:
    number: int  # The main pot is 0.
    amount: Chips
    eligible: tuple[Seat, ...]  # Clockwise from the button's left.

    @property
    def name(self) -> str:
        return f"side pot {self.number}" if self.number else "the main pot"


def build_pots(table: Table) -> list[Pot]:
    """The pots of the rounds that are over. Wagers still in front of the players are left out."""
    players = table.order
    live = [player for player in players if player.live]
    dead = table.house_money + sum([player.dead for player in table.seated])
    # One ante for the whole table is dead money too, and no part of its poster's stake.
    pooled = table.header.pooled_antes or len([p for p in players if p.ante]) == 1
    if pooled:
        dead += sum([player.ante for player in players])
    stakes = {p: p.stake if pooled else p.stake + p.ante for p in players}

    def capped(player: Player) -> bool:
        return player.behind <= 0 and not player.put

    # Only an all-in tops a layer: a player who called short by mistake still plays for it all.
    highest = max([stakes[player] for player in live], default=0)
    tops = sorted({stakes[p] for p in live if capped(p) and stakes[p] < highest})
    pots: list[Pot] = []
    floor = 0
    for top in (*tops, None):
        layer = [(stake if top is None else min(stake, top)) - floor for stake in stakes.values()]
        amount = dead + sum([chips for chips in layer if chips > 0])
        reach = highest if top is None else top
        eligible = tuple([p.seat for p in live if stakes[p] >= reach or not capped(p)])
        if amount:
            pots.append(Pot(len(pots), amount, eligible))
        floor, dead = reach, 0
    return pots
