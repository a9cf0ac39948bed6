"""What a plain engine cannot set up: antes, straddles, kills, larger chips and second boards."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from attrs import evolve

from ledger.events import Kill
from replay.conformance.places.deals import any_deal, ranked_deal
from replay.conformance.places.pots import pile_in
from replay.conformance.places.scripts import script
from replay.conformance.plan import BET, Plan, Spread, clockwise, deep, with_header
from replay.dealer.setup import Setup
from replay.dealer.setup_errors import most_runs, straddle_seats

_PLAYS = {"call": "", "raise": "min min", "most": "max", "cap": "cap", "next-street": "| min"}


def extras(spread: Spread, rng: Random) -> Iterator[Plan]:
    if spread.plain:
        return
    for name, rule, setting, arrange in _agreements(spread, 4):
        for case, words in _PLAYS.items():
            yield Plan(f"{name}-and-{case}", rule, deep(4), script(words), setting, arrange=arrange)
    yield from _short_antes(spread, rng)
    yield from _other_tables(spread, rng)


def _with_ante(setup: Setup, one_for_all: bool) -> Setup:
    return evolve(with_header(setup, ante=BET if one_for_all else 3), big_blind_ante=one_for_all)


def _with_two_blinds(setup: Setup) -> Setup:
    return with_header(setup, ante=None, button_blind=None, small_blind=BET // 2, big_blind=BET)


def _with_straddle(setup: Setup, choice: int) -> Setup:
    return evolve(setup, straddler=straddle_seats(setup)[choice])


def _with_kill(setup: Setup, kill: Kill) -> Setup:
    return evolve(with_header(setup, kill=kill), killer=clockwise(setup)[-1])


class Extra(NamedTuple):
    name: str
    rule: str
    setting: str | None
    arrange: Callable[[Setup], Setup]


def arrangements(spread: Spread, players: int) -> list[Callable[[Setup], Setup]]:
    """Each further forced bet or limit that such a table may have."""
    return [extra.arrange for extra in _agreements(spread, players)]


def _agreements(spread: Spread, players: int) -> Iterator[Extra]:
    sample, game = spread.table(deep(players)), spread.game
    # No book says whether antes count in the pot before the flop.
    if sample.header.big_blind and not spread.pot_limit:
        rule = "An ante is dead money, and no part of anybody's wager"
        yield Extra("antes/each", rule, None, partial(_with_ante, one_for_all=False))
        yield Extra("antes/big-blind", rule, None, partial(_with_ante, one_for_all=True))
    if sample.header.button_blind:
        yield Extra("two-blinds/posted", "The order is that of hold'em", None, _with_two_blinds)
    rule = "A straddle is a live blind of two big blinds, and its owner acts last"
    setting = "limit_straddles" if spread.fixed else "straddles"
    for name, choice in (("under-the-gun", 0), ("button", -1))[: len(straddle_seats(sample))]:
        yield Extra(f"straddle/{name}", rule, setting, partial(_with_straddle, choice=choice))
    if spread.fixed and spread.book.kills and (sample.header.big_blind or game.is_stud):
        rule = "A kill is a live blind, and raises the limits for the hand"
        for kill in Kill if players > 2 else ():
            yield Extra(f"kill/{kill}", rule, "kills", partial(_with_kill, kill=kill))
    if game.suits_break_ties and not spread.fixed:
        rule = "Nobody may put in more than the table's maximum, ante included"
        yield Extra("maximum/stated", rule, None, partial(with_header, maximum=8 * BET))


def _short_antes(spread: Spread, rng: Random) -> Iterator[Plan]:
    if not spread.table(deep(4)).header.big_blind or spread.pot_limit:
        return
    hands, board = ranked_deal(spread.game, rng, 4)
    hands.insert(1, hands.pop(0))
    cases = [
        (False, stack, "A player who is short wins only what they matched") for stack in (2, 3, 8)
    ]
    if "big_blind_ante" in spread.book.citations:
        cases += [
            (True, stack, "The book says which a short stack pays first") for stack in (7, 14)
        ]
    for one_for_all, stack, rule in cases:
        name = f"antes/{'big-blind' if one_for_all else 'each'}-and-a-stack-of-{stack}"
        setting, stacks = "big_blind_ante" if one_for_all else None, [*deep(1), stack, *deep(2)]
        arrange = partial(_with_ante, one_for_all=one_for_all)
        yield Plan(name, rule, stacks, setting=setting, hands=hands, board=board, arrange=arrange)


def _spaced_out(setup: Setup) -> Setup:
    seats = [evolve(each, seat=2 * each.seat) for each in setup.seats]
    button = setup.header.button
    return evolve(with_header(setup, button=button and 2 * button), seats=seats)


def _in_fives(setup: Setup) -> Setup:
    return with_header(setup, chip=5)


def _other_tables(spread: Spread, rng: Random) -> Iterator[Plan]:
    game, sample = spread.game, spread.table(deep(3))
    if game.most_players >= 6:
        yield Plan("order/empty-seats", "Empty seats are passed over", deep(3), arrange=_spaced_out)
    for number in range(1, 4):
        hands, board = any_deal(game, rng, 3, twins=2)
        name, rule = (
            f"odd-chip/chips-of-5-{number}",
            "A pot is divided in the smallest chips in play",
        )
        stacks = [*deep(2), 2 * BET + 5]
        if not game.is_stud:
            yield Plan(name, rule, stacks, pile_in, None, hands, board, arrange=_in_fives)
        if game.board_size and not game.is_stud and not spread.fixed and game.boards == 1:
            rule = "Each board takes an equal part of each pot, and the first has the odd chip"
            for runs in range(2, min(3, most_runs(sample)) + 1):
                name, again = f"boards/{runs}-runs-{number}", partial(evolve, runs=runs)
                yield Plan(
                    name, rule, [BET + 3, 2 * BET, *deep(1)], pile_in, "most_runs", arrange=again
                )
