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
    told = table.account.side_pots
    if told and table.house_money == table.account.carried:
        dead -= sum([chips for chips, _ in told])
    else:
        told = []  # There are none, or the table has not been told of them all yet.
    pooled = _antes_are_pooled(table)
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
    for chips, seats in told if pots else ():
        live = tuple([player.seat for player in players if player.live and player.seat in seats])
        pots.append(Pot(len(pots), chips, live or pots[0].eligible))
    if not pots and (table.betting_omitted or table.account.pot_unknown):
        # Nothing is known of its size, but the cards still say whose it is.
        return [Pot(0, 0, tuple([player.seat for player in players if player.live]))]
    return pots


def _layer_tops(players: list[Player], pooled: bool) -> list[Chips]:
    """An all-in tops a layer, as does one who was skipped. A short call binds, and covers all."""
    highest = 0
    for player in players:
        if player.live:
            highest = max(highest, _stake(player, pooled))
    all_ins = [_stake(p, pooled) for p in players if p.live and _is_capped(p)]
    return sorted({*all_ins, highest}) if all_ins else [highest]


def _stake(player: Player, pooled: bool) -> Chips:
    return player.stake if pooled else player.stake + player.ante


def _is_capped(player: Player) -> bool:
    return (player.behind <= 0 or player.skipped) and not player.put


def with_abandoned_pot(table: Table, pots: list[Pot], last_to_fold: Player) -> list[Pot]:
    """Part off the chips that no live player matched, as a side pot that its last hand had won."""
    pooled = _antes_are_pooled(table)
    top = max(_stake(player, pooled) for player in table.order if player.live)
    above = sum(max(0, _stake(player, pooled) - top) for player in table.order)
    if not above or not pots:
        return pots
    *lower, last = pots
    matched = Pot(last.number, last.amount - above, last.eligible)
    return [*lower, matched, Pot(len(pots), above, (last_to_fold.seat,))]


def _antes_are_pooled(table: Table) -> bool:
    """One ante for the whole table is dead money, and no part of its poster's stake."""
    return table.header.pooled_antes or sum(player.ante > 0 for player in table.order) == 1
