"""The decisions and payouts of a game against the house."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from attrs import evolve

from ledger.cards import Cards
from ledger.events import Spot, Wagered
from replay.conformance.places.deals import any_deal, draw, theme
from replay.conformance.plan import BET, Plan, Spread, deep
from replay.conformance.play import Play
from replay.dealer.setup import Setup
from replay.ranking.ranking import unpack
from replay.rules.pay_tables import lines_made
from replay.settlement.house import QUALIFIER

_DEALS = 4_000


def _raising(play: Play, times: int) -> None:
    while not play.is_over:
        play.act(play.offer.moves[-1 if play.table.street < times else 0])


def _at_random(play: Play) -> None:
    while not play.is_over:
        play.act(play.rng.choice(play.offer.moves))


def decisions(spread: Spread, rng: Random) -> Iterator[Plan]:
    rule = "A player first folds or raises, and then checks or raises. Each raise is one ante"
    for antes, times in product((1, 2, 3), range(3)):
        name = f"decisions/{times}-raises-with-{antes}-antes"
        if times < antes:
            yield Plan(name, rule, [antes * BET], partial(_raising, times=times))
    for players in range(2, spread.most_players + 1):
        yield Plan(f"decisions/{players}-players", rule, deep(players), _at_random)


def payouts(spread: Spread, rng: Random) -> Iterator[Plan]:
    game, found = spread.game, dict[str, tuple[Cards, Cards, Cards]]()
    for _ in range(_DEALS):
        (hand, house), board = any_deal(game, rng, 2, twins=rng.choice((0, 0, 0, 2)))
        own, theirs = (game.ranking.strength(cards + board) for cards in (hand, house))
        result = "wins" if own > theirs else "ties" if own == theirs else "loses"
        tier, ranks = unpack(theirs)
        held = "qualifies" if theirs >= QUALIFIER else "does-not-qualify"
        if tier == unpack(QUALIFIER)[0] and ranks[0] in (3, 4):
            held = f"has-a-pair-of-{ranks[0]}s"
        found.setdefault(f"house-{held}-and-player-{result}", (hand, house, board))
    rule = "A winner's ante is paid only against a pair of fours or better. A loser loses all"
    for (name, (hand, house, board)), times in product(sorted(found.items()), (1, 2)):
        run = partial(_raising, times=times)
        yield Plan(f"payouts/{name}-{times}", rule, deep(1), run, None, [hand], board, house)
    if not spread.plain:
        yield from _side_bets(spread, rng)


def _side_bets(spread: Spread, rng: Random) -> Iterator[Plan]:
    """Only a room's own pay table says what one wins."""
    game, rule = spread.game, "A side bet is paid by the book's table, even after a fold"
    for spot in map(Spot, spread.book.pay_tables):
        found: dict[str, Cards] = {}
        for _ in range(_DEALS):
            cards = draw(game, rng, 5, theme(game, rng), ())
            lines = lines_made(spot, cards[:2] if spot is Spot.PAIR_OR_SUITED else cards)
            found.setdefault(lines[0] if lines else "loses", cards)
        for (line, cards), times in product(sorted(found.items()), (0, 1)):
            name, run = f"side-bets/{spot}-{line}-{times}", partial(_raising, times=times)
            arrange = partial(_with_side_bet, spot=spot)
            yield Plan(
                name, rule, deep(1), run, "pay_tables", [cards[:2]], cards[2:], arrange=arrange
            )


def _with_side_bet(setup: Setup, spot: Spot) -> Setup:
    return evolve(setup, side_bets=(Wagered(setup.seats[0].seat, spot, BET),))
