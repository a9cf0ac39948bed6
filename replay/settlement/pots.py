"""Builds the main pot and the side pots from what each player put in."""

from ledger.events import Seat
from ledger.money import Chips
from replay.table.player import Player
from replay.table.table import Table


class Pot:
    def __init__(self, number: int, amount: Chips, eligible: tuple[Seat, ...]) -> None:
        self.number = number  # The main pot is 0.
        self.amount = amount
        self.eligible = eligible  # Clockwise from the button's left.

    @property
    def name(self) -> str:
        return f"side pot {self.number}" if self.number else "the main pot"


def build_pots(table: Table) -> list[Pot]:
    """The pots of the rounds that are over. Wagers still in front of the players are left out."""
    players = table.order
    dead = table.house_money + sum(player.dead for player in table.seated)
    # One ante for the whole table is dead money too, and no part of its poster's stake.
    pooled = table.header.pooled_antes or sum(player.ante > 0 for player in players) == 1
    if pooled:
        dead += sum(player.ante for player in players)
    tops = _layer_tops(players, pooled)
    pots: list[Pot] = []
    floor = 0
    for top in tops:
        amount, eligible = dead, []
        for player in players:
            stake = _stake(player, pooled)
            # Folded chips above the top layer join it.
            amount += max(0, (stake if top == tops[-1] else min(stake, top)) - floor)
            if player.live and (stake >= top or not _is_capped(player)):
                eligible.append(player.seat)
        if amount:
            pots.append(Pot(len(pots), amount, tuple(eligible)))
        floor, dead = top, 0
    return pots


def _layer_tops(players: list[Player], pooled: bool) -> list[Chips]:
    """Only an all-in tops a layer: one who called short by mistake plays for it all."""
    highest = 0
    for player in players:
        if player.live:
            highest = max(highest, _stake(player, pooled))
    all_ins = [_stake(p, pooled) for p in players if p.live and _is_capped(p)]
    return sorted({*all_ins, highest}) if all_ins else [highest]


def _stake(player: Player, pooled: bool) -> Chips:
    return player.stake if pooled else player.stake + player.ante


def _is_capped(player: Player) -> bool:
    return player.behind <= 0 and not player.put
