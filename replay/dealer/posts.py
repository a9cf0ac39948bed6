"""Collects the antes, blinds, straddle and kill."""

from collections.abc import Iterator

from ledger.events import Post, Posted
from ledger.money import Chips
from replay.dealer.offer import empties
from replay.dealer.setup import Setup
from replay.table.player import Player
from replay.table.table import Table


def forced_bets(table: Table, setup: Setup) -> Iterator[Posted]:
    """Each post must be applied before the next is asked for, since a stack may run out."""
    for player, kind, due in _dues(table, setup):
        if (chips := min(due, player.behind)) > 0:
            yield Posted(player.seat, kind, chips, empties(player, chips))


def blind_seats(table: Table) -> tuple[Player, Player]:
    """Small and big. Heads-up, the button has the small blind."""
    first, second = table.order[:2]
    return (second, first) if len(table.order) == 2 else (first, second)


def _dues(table: Table, setup: Setup) -> list[tuple[Player, Post, Chips]]:
    header, game = table.header, table.game
    antes = [(player, Post.ANTE, header.ante or 0) for player in table.order]
    blinds: list[tuple[Player, Post, Chips]] = []
    if header.button_blind:
        blinds = [(table.order[-1], Post.BUTTON_BLIND, header.button_blind)]
    elif not game.is_stud and game.streets[0].betting:
        small, big = blind_seats(table)
        blinds = [
            (small, Post.SMALL_BLIND, header.small_blind or 0),
            (big, Post.BIG_BLIND, header.big_blind or 0),
        ]
        if setup.dead_small_blind:
            big, blinds = small, [(small, Post.BIG_BLIND, header.big_blind or 0)]
        if setup.big_blind_ante:
            antes = [(big, Post.ANTE, header.ante or 0)]
    if setup.killer is not None:
        # A killer in a blind posts only the kill.
        blinds = [blind for blind in blinds if blind[0].seat != setup.killer]
        blinds.append((table.players[setup.killer], Post.KILL, table.stakes.kill))
    if setup.straddler is not None:
        blinds.append((table.players[setup.straddler], Post.STRADDLE, 2 * table.stakes.big_blind))
    blind_first = setup.big_blind_ante and table.book.big_blind_ante != "ante-first"
    return blinds + antes if blind_first else antes + blinds
