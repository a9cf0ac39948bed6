"""Applies betting actions. Chips follow the log, legal or not."""

from math import gcd

from ledger.events import (
    Bet,
    BetReturned,
    BroughtIn,
    Called,
    Checked,
    Chopped,
    Event,
    Folded,
    HandKilled,
    RaiseCapHit,
    Raised,
    Seat,
    ShortAllIn,
)
from ledger.money import Chips
from replay.table.meanings import CutBack, EarlyCards
from replay.table.player import NOT_YET, Player
from replay.table.round import Round
from replay.table.streets import end_round
from replay.table.table import Table


def fold(table: Table, event: Folded) -> None:
    player, round = table.players[event.seat], table.round
    active = player.live and player.behind > 0
    # The last live hand has already won, and cards that are tabled at the showdown speak.
    spoken_for = round.live < 2 or (player.tabled and table.on_last_street and not round.to_act)
    if player.live and (not spoken_for or table.is_banked):
        player.live = False
        round.live -= 1
        if active and round.active == 1 and not round.call_for(player):
            table.last_to_fold = player
    _pass(table, player, round, active)


def kill_hand(table: Table, event: HandKilled) -> None:
    """Their chips stay in the pot, as after a fold. But it is no action, and moves no turn."""
    player, round = table.players[event.seat], table.round
    table.note(event)
    if player.live and (round.live > 1 or table.is_banked):
        player.live = False
        round.live -= 1
        round.active -= player.behind > 0
        if round.to_act in table.order:
            round.start_from([each is round.to_act for each in table.order].index(True))


def chop(table: Table, event: Chopped) -> None:
    round = table.round
    for player in table.order:
        if player.live:
            table.note(BetReturned(player.seat, player.put))
            player.uncalled, player.put, player.live = player.uncalled + player.put, 0, False
    round.live = round.active = 0
    round.to_act = round.turn = None
    table.chopped = True


def leave_behind(table: Table, early: EarlyCards) -> None:
    """Those who were skipped and never play again are out, and hold up no later round."""
    round = table.round
    for seat in early.gone:
        player = table.players[seat]
        player.live, player.lapsed = False, True
        round.live -= 1
        round.active -= 1
    if early.gone:
        round.start_from(table.order.index(table.players[early.waiting]))


def check(table: Table, event: Checked) -> None:
    player, round = table.players[event.seat], table.round
    _pass(table, player, round, player.live and player.behind > 0)


def call(table: Table, event: Called) -> None:
    player, round, chips = table.players[event.seat], table.round, event.amount or 0
    _pass(table, player, round, _push(table, player, round, chips, event.all_in))


def bring_in(table: Table, event: BroughtIn) -> None:
    player, round, chips = table.players[event.seat], table.round, event.amount or 0
    active = _push(table, player, round, chips, event.all_in)
    if not round.started:
        round.to_act = player  # A wrong bring-in stands, and play goes on from it.
    level = max(player.put, table.stakes.bring_in if player.all_in else 0, round.level)
    if level < round.step or not round.step:
        round.completing = True
        if player.all_in and level > table.stakes.bring_in > 0:
            round.level = table.stakes.bring_in
            round.raise_to(level, all_in=True)  # Beyond the bring-in, it is a short bet.
        round.level = level
    elif level > round.base:
        round.raise_to(level, all_in=False)
    _pass(table, player, round, active)


def bet(table: Table, event: Bet) -> None:
    _wager(table, table.players[event.seat], event.amount, event.all_in)


def raise_to(table: Table, event: Raised) -> None:
    player = table.players[event.seat]
    _wager(table, player, max(0, event.to - player.put), event.all_in)


def _wager(table: Table, player: Player, chips: Chips, all_in: bool) -> None:
    round = table.round
    if round.bring_in:
        round.to_act = player
    elif round.to_act is not player and player.put == round.base > 0:
        round.count -= player.seen == round.level  # They make up their own wager, and add none.
    active = _push(table, player, round, chips, all_in)
    if player.put > round.level:
        if full := round.raise_to(player.put, player.behind <= 0):
            table.milestones.append((table.position, ShortAllIn(player.seat, player.put, full)))
        if round.cap == round.count > 0 and round.base == player.put and not round.cap_in_doubt:
            table.milestones.append((table.position, RaiseCapHit(round.level)))
    _pass(table, player, round, active)


def _push(table: Table, player: Player, round: Round, chips: Chips, all_in: bool) -> bool:
    """Move chips forward, and say whether the player could still act before that."""
    if not player.live:
        round.readmit(player)
    active = player.behind > 0
    table.level_before, table.last_added = round.level, chips
    player.put += chips
    player.pay(chips, all_in)
    table.wagers += 1
    table.wager_unit = gcd(table.wager_unit, chips)
    return active


def _pass(table: Table, player: Player, round: Round, was_active: bool) -> None:
    if not table.is_banked:  # Against the house nobody waits for a turn.
        round.pass_turn(player, was_active)
    table.actions += 1
    table.first_action_at = table.first_action_at or table.position
    table.last_action_at = table.position
    if table.overtaken and round.to_act is None:
        end_round(table)


def cut_back(table: Table, correction: CutBack) -> None:
    cuts = correction.cuts
    table.note(correction.back)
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
