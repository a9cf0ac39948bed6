"""Readies the table for an action: whose it is to make, and what it amounts to."""

from ledger.events import Action, Bet, BroughtIn, Called, Checked, Folded, Raised, WentAllIn
from replay.table.player import BOTTOMLESS, NOT_YET, Player
from replay.table.round import Round
from replay.table.streets import end_round, next_street
from replay.table.table import Table


def cue(table: Table, action: Action) -> Action:
    """Make ready for an action, and return it with any implied amount worked out."""
    make_ready(table, action)
    player, round = table.players[action.seat], table.round
    if round.to_act is not player and may_act(table, player, action):
        round.to_act, round.turn = player, None
    if type(action) is Folded or type(action) is Checked:
        return action
    return _spell_out(table, action, player, round)


def make_ready(table: Table, action: Action) -> None:
    """Bring the table to the round in which this action is made."""
    player = table.players[action.seat]
    if table.overtaken and not _finishes_round(table, player, action):
        end_round(table)
    if player.overdrawn and player.live:
        _play_on(table, player)
    if table.is_stud and _skips_unseen_card(table, player):
        next_street(table)
    if player.lapsed:
        round = table.round
        round.readmit(player)
        round.to_act, round.turn = player, None


def may_act(table: Table, player: Player, action: Action) -> bool:
    """Whether it is this player's turn, or the record leaves it open that it is."""
    round = table.round
    if round.to_act is player or (round.bring_in == NOT_YET and type(action) is not BroughtIn):
        return True
    if table.street in table.account.any_order and player.live and not player.all_in:
        return True
    return _may_step_in(player, round, action)


def _play_on(table: Table, player: Player) -> None:
    """Players who went past their chips, and yet act again, evidently had more."""
    overdrawn = [each for each in table.order if each.overdrawn and each.live]
    for each in overdrawn:
        each.behind, each.overdrawn = BOTTOMLESS, False
    if not table.betting_started:
        table.forget_round()
    else:
        table.round.active += len(overdrawn)
        table.round.start_from(table.order.index(table.round.to_act or player))


def _skips_unseen_card(table: Table, player: Player) -> bool:
    """A record that gives no down cards has nothing to show for a street of them."""
    round = table.round
    if round.to_act or table.on_last_street or round.active < 2 or player.down_dealt:
        return False
    return table.game.streets[table.street + 1].down > 0


def _finishes_round(table: Table, player: Player, action: Action) -> bool:
    owes = player.put < table.round.level
    if type(action) is Checked:
        return not owes and player is table.round.to_act and table.round.started
    return owes and type(action) is not Bet


def _may_step_in(player: Player, round: Round, action: Action) -> bool:
    if type(action) in (Called, Folded) and player.put < player.seen == round.level:
        return player.live and not player.all_in  # They make up a short call, or forfeit it.
    if round.to_act is not None:
        return not round.started and player in round.openers
    # Some rooms give the last player with chips a turn, though nobody can bet against them.
    alone = round.active == 1 and round.live > 1
    return alone and player.live and not player.all_in and player.seen < round.level


def _spell_out(table: Table, action: Action, player: Player, round: Round) -> Action:
    seat = action.seat
    if type(action) is Called:
        if action.amount is not None:
            return action
        call = round.call_for(player)
        return Called(seat, call, action.all_in) if call else Checked(seat)
    if type(action) is BroughtIn:
        due = min(table.stakes.bring_in, player.behind)
        return BroughtIn(seat, due, action.all_in) if action.amount is None else action
    if type(action) is WentAllIn:
        to = table.turn_for(player).all_in
        to = to if to < BOTTOMLESS // 2 else round.level + round.step  # They were overdrawn.
        action = Raised(seat, to) if round.level else Bet(seat, to - player.put)
    assert isinstance(action, (Bet, Raised))
    to = player.put + action.amount if isinstance(action, Bet) else action.to
    all_in = action.all_in or to - player.put == player.behind
    if round.bring_in and to < round.step and (to == round.bring_in or all_in):
        return BroughtIn(seat, to, action.all_in)
    if player.put <= to <= round.level and all_in:
        return Called(seat, to - player.put, action.all_in)
    return action
