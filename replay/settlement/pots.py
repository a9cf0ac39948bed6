"""Builds the main pot and the side pots from what each player put in."""

from attrs import define

from ledger.events import Seat
from ledger.money import Chips
from replay.table.player import Player
from replay.table.table import Table


@define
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
    dead = table.house_money + sum([player.dead for player in table.seated])
    # One ante for the whole table is dead money too, and no part of its poster's stake.
    pooled = table.header.pooled_antes or len([p for p in players if p.ante]) == 1
    if pooled:
        dead += sum([player.ante for player in players])
    stakes = [player.stake if pooled else player.stake + player.ante for player in players]
    highest = 0
    tops = set()  # Only an all-in tops a layer: one who called short by mistake plays for it all.
    for player, stake in zip(players, stakes, strict=True):
        if player.live:
            highest = max(highest, stake)
            if _is_capped(player):
                tops.add(stake)
    pots: list[Pot] = []
    floor = 0
    for top in sorted(tops | {highest}):
        amount, eligible = dead, []
        for player, stake in zip(players, stakes, strict=True):
            # Folded chips above the top layer join it.
            amount += max(0, (stake if top == highest else min(stake, top)) - floor)
            if player.live and (stake >= top or not _is_capped(player)):
                eligible.append(player.seat)
        if amount:
            pots.append(Pot(len(pots), amount, tuple(eligible)))
        floor, dead = top, 0
    return pots


def _is_capped(player: Player) -> bool:
    return player.behind <= 0 and not player.put
