"""Moving from street to street. Most records never announce it, so the cards must tell."""

from ledger.events import BoardDealt, CutShort, Discarded, Event, StackCounted, StreetBegan, Won
from ledger.money import MAX_SCALE, ROUNDING
from replay.table.player import NOT_YET
from replay.table.table import Table


def begins_street(table: Table, event: Event) -> bool:
    """Whether shared cards, a draw or an announcement belong to a later street than this one."""
    if table.on_last_street:
        return False
    game, street = table.game, table.game.streets[table.street]
    if type(event) is BoardDealt:
        if event.board != 1:
            return False
        if not game.board_size:
            return game.shared_last_card and table.street == len(game.streets) - 2
        turned = table.deal.board_counts.get(table.street, (0, 0))[0]
        return turned >= street.board or (turned > 0 and table.betting_started)
    if type(event) is Discarded:
        drew = table.players[event.seat].drew_on == table.street
        return game.is_draw and (drew or table.betting_started)
    return type(event) is StreetBegan


def end_round(table: Table) -> None:
    """Gather the wagers, and give back the part of the highest that nobody called."""
    round = table.round
    top = second = 0
    leader = None
    for player in table.order:
        if player.put > top:
            leader, top, second = player, player.put, top
        elif player.put > second:
            second = player.put
    skipped = round.to_act
    if skipped and skipped is round.passed_over and skipped.put < round.level:
        skipped.live, skipped.lapsed = False, True
    unanswered = [p for p in table.order if p.seen < round.level and p.put < top] if skipped else []
    for player in unanswered:
        player.skipped |= player.behind > 0
    if leader and top > second:
        short_callers = (p for p in table.order if p.live and p.behind > 0 and p not in unanswered)
        if leader.live and any(p is not leader for p in short_callers):
            table.unmatched[leader.seat] = table.unmatched.get(leader.seat, 0) + top - second
        else:
            leader.put -= top - second
            leader.uncalled += top - second
    for player in table.order:
        player.stake += player.put
        player.put, player.seen = 0, NOT_YET
    table.forget_round()
    table.overtaken = False


def next_street(table: Table) -> None:
    if table.overtaken or table.round.to_act in (None, table.round.passed_over):
        end_round(table)
    else:
        table.overtaken = True
    if table.game.shared_last_card:
        # It takes a card each, a burn and one to spare, and the earlier burns can go back in.
        live = len([player for player in table.order if player.live])
        table.deal.ran_short = table.stub + table.street < live + 2
    table.street += 1
    table.street_starts.append(table.position)


def is_paid(table: Table) -> bool:
    """Whether the record pays a pot or gives the final stacks, so that the hand is over."""
    if table.noted(Won):
        return not table.noted(CutShort)
    return has_final_stacks(table) and not table.noted(CutShort)


def has_final_stacks(table: Table) -> bool:
    counted = {event.seat: event.stack for _, event in table.noted(StackCounted)}
    if not counted or any(p.stack is None or p.seat not in counted for p in table.order):
        return False
    # A record may give the stacks so far, unless it must account for a pot that is decided.
    slack = ROUNDING if table.header.scale == MAX_SCALE else 0
    so_far = all(
        min(abs(counted[p.seat] - p.left - back) for back in (0, p.uncalled)) <= slack
        for p in table.order
    )
    if not so_far or table.noted(Won):
        return True
    rivals = [p for p in table.order if p.live and not p.mucked_at]
    is_decided = len(rivals) < 2 or (table.on_last_street and all(p.tabled for p in rivals))
    return is_decided and not table.header.rake_unstated


def _stops_for_a_ruling(table: Table) -> bool:
    """One who was passed over keeps their turn, unless the record goes on without them."""
    return not (is_paid(table) or any(player.tabled for player in table.order))


def finish(table: Table) -> bool:
    """Close the last round, and say whether the hand was played out."""
    if table.overtaken:
        end_round(table)
    round = table.round
    # A last round with no bet may go unrecorded when the showdown follows.
    checked_down = table.on_last_street and not round.started and not round.level
    shown = checked_down and any(player.tabled for player in table.order)
    waiting = round.to_act
    if waiting and not shown and (waiting is not round.passed_over or _stops_for_a_ruling(table)):
        table.left_to_act = waiting
    if table.left_to_act and not is_paid(table):
        # Their opponent's bet is neither called nor uncalled, so it stays in the pot.
        for player in table.order:
            player.stake, player.put = player.stake + player.put, 0
        return False
    end_round(table)
    if table.left_to_act:
        return False
    live = [player for player in table.order if player.live]
    if len(live) < 2 or table.on_last_street:
        return True
    # A log may pass over all-in players' last cards until they show, and a loser may concede.
    cards_dealt_unseen = not table.game.board_size and round.active < 2
    return cards_dealt_unseen or sum(not player.mucked_at for player in live) < 2
