"""Applies the money that goes in outside the betting, and works out who holds the blinds."""

from ledger.events import HouseMoneyAdded, Post, Posted, Wagered
from replay.table.meanings import DoubleAnte
from replay.table.player import Player
from replay.table.state import seat_around_button
from replay.table.table import Table


def post_double_ante(table: Table, double: DoubleAnte) -> None:
    event, blind = double.post, table.header.ante or 0
    if event.amount > blind:
        post(table, Posted(event.seat, Post.ANTE, blind))
    post(table, Posted(event.seat, Post.BUTTON_BLIND, blind, event.all_in))


def post(table: Table, event: Posted) -> None:
    player = table.players[event.seat]
    table.posts.append(event)
    table.note(event)
    player.pay(event.amount, event.all_in and player.stack is None)
    player.posted_all = player.all_in
    if event.all_in:
        player.behind = 0
    if event.kind is Post.ANTE:
        player.ante += event.amount
    elif event.kind is Post.DEAD or (event.kind is Post.SMALL_BLIND and _is_missed(table, player)):
        player.dead += event.amount
    else:
        _post_live(table, player, event)
    if not table.betting_started:
        table.forget_stakes()
        table.forget_round()


def _is_missed(table: Table, player: Player) -> bool:
    """A small blind is dead when another player holds that position."""
    if table.small_blind or table.big_blind is player:
        return True
    blind = table.big_blind
    if blind is None or table.header.button is None or table.blind_seats()[0] is player:
        return False
    return table.order[table.order.index(blind) - 1] is not player


def _post_live(table: Table, player: Player, event: Posted) -> None:
    player.put += event.amount
    if event.kind is Post.SMALL_BLIND:
        table.small_blind = player
    elif event.kind is Post.BIG_BLIND or event.kind is Post.BUTTON_BLIND:
        if table.small_blind is player:
            player.dead += player.put - event.amount  # They bought the button.
            player.put, table.small_blind = event.amount, None
        player.posted_button_blind = event.kind is Post.BUTTON_BLIND
        table.big_blind = _nearer_blind(table, player)
    else:
        return
    if table.header.button is None and not table.is_stud and table.big_blind:
        _infer_button(table, event)


def _nearer_blind(table: Table, player: Player) -> Player:
    """Of two who post a big blind, the real one sits first after the small blind."""
    if table.big_blind is None:
        return player
    start = table.order.index(table.small_blind) if table.small_blind else 0
    return min(
        table.big_blind, player, key=lambda p: (table.order.index(p) - start) % len(table.order)
    )


def _infer_button(table: Table, event: Posted) -> None:
    first = table.small_blind or table.big_blind
    assert first
    on_button = event.kind is Post.BUTTON_BLIND or (len(table.order) == 2 and table.small_blind)
    table.button = (first if on_button else table.order[table.order.index(first) - 1]).seat
    table.order = seat_around_button(table.order, table.button)


def add_house_money(table: Table, event: HouseMoneyAdded) -> None:
    table.house_money += event.amount


def wager_with_house(table: Table, event: Wagered) -> None:
    table.players[event.seat].pay(event.amount, all_in=False)
    table.note(event)
