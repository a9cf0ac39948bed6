"""The sizes that a hand is played for, from its header or else from what was posted."""

from collections.abc import Sequence
from decimal import Decimal

from attrs import define

from ledger.events import Betting, HandStarted, Kill, Post, Posted
from ledger.money import Chips
from replay.rules.game import Game
from replay.table.player import Player

_KILL_HALVES = {None: 2, Kill.HALF: 3, Kill.FULL: 4}


@define
class Stakes:
    """A size of 0 is one that the table does not use, or that the record does not give."""

    betting: Betting
    small_blind: Chips
    big_blind: Chips  # In full, whatever a short stack posted. A button blind counts as one.
    bring_in: Chips
    small_bet: Chips  # In no limit and pot limit, the minimum bet. Raised in a kill pot.
    big_bet: Chips
    kill: Chips  # The kill blind, in a kill pot.
    certain: bool  # False if the only sign of the blind's size is an all-in for perhaps less.


def stakes_of(
    header: HandStarted, game: Game, posts: Sequence[Posted], blind: Player | None
) -> Stakes:
    betting = header.betting or Betting.NO_LIMIT
    fixed = betting is Betting.LIMIT
    big_blind = header.big_blind or header.button_blind or 0
    certain = True
    if not big_blind and not game.is_stud:
        blinds = [post for post in posts if post.kind in (Post.BIG_BLIND, Post.BUTTON_BLIND)]
        if blinds and fixed and header.small_bet:
            big_blind = header.small_bet
        elif blinds:
            big_blind = max(post.amount for post in blinds)
            certain = len(blinds) > 1 or not (blind and blind.posted_all)
    bring_in = header.bring_in or (game.bring_in_antes or 0) * (header.ante or 0)
    if fixed:
        small_bet = header.small_bet or big_blind
    elif header.betting is None and game.is_stud:
        small_bet = header.min_bet or 1  # It may be fixed limit, so the bring-in is no guide.
    else:
        small_bet = header.min_bet or big_blind or bring_in or header.ante or 1
    big_bet = header.big_bet or 2 * small_bet

    kill, unit = header.kill, big_blind or small_bet
    for post in posts:
        if post.kind is Post.KILL and kill is None:
            kill = Kill.HALF if abs(2 * post.amount - 3 * unit) <= 1 < unit else Kill.FULL
    halves = _KILL_HALVES[kill]
    # Half as much again of an odd amount is rounded whichever way the killer did.
    up = any(post.kind is Post.KILL and 2 * post.amount == unit * halves + 1 for post in posts)
    return Stakes(
        betting,
        header.small_blind or 0,
        big_blind,
        bring_in,
        (small_bet * halves + up) // 2,
        big_bet * halves // 2 + up,
        (unit * halves + up) // 2 if kill else 0,
        certain,
    )


def in_chips(amount: Decimal, scale: int) -> Chips:
    """A book's amount in a hand's units, dropping whatever is finer than the record."""
    return int(amount.scaleb(scale))
