"""Counts who wins on every board that can come after an all-in before the flop, exactly.

There are millions, but boards of the same ranks are alike unless somebody makes a flush. So they
are counted by their ranks, and then those with a flush are grouped again, by the suit and its
ranks, and moved to whoever really wins them.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from math import comb
from typing import Final

import numpy as np

from ledger.cards import SUITS, Card, Cards
from replay.equity import strengths as tables
from replay.equity.strengths import RANK_COUNT, Array, leaders, numbers, subsets, winners
from replay.ranking.ranking import Ranking
from replay.rules.game import Game

BOARD: Final = 5
_SUITED: Final = (3, 4, 5)  # The cards of one suit on a board that allows a flush.
_SETS: Final = np.concatenate([tables.rank_sets(size) for size in _SUITED]).astype(np.int16)
_RANKS: Final = np.arange(RANK_COUNT)
_SUITS: Final = range(len(SUITS))


def count_whole_boards(
    game: Game, hands: Sequence[Cards], stub: list[Card], pot: tuple[int, ...]
) -> Array:
    """How many boards there are, by their `winners`."""
    held, players = [sorted(numbers(hand)) for hand in hands], len(hands)
    use, rankings = game.hole_cards_used, [half.ranking for half in game.halves]
    left = np.zeros((RANK_COUNT, len(SUITS)), np.int64)
    left.flat[numbers(stub)] = 1
    in_all = left.sum(axis=1)

    ranks = [tuple([card >> 2 for card in hand]) for hand in held]
    by_suit = [[tuple([c >> 2 for c in h if c & 3 == suit]) for suit in _SUITS] for h in held]
    mixed = [leaders([_without_flush(r, own, use) for own in ranks], pot) for r in rankings]
    flushes = [
        leaders([np.array([_flushes(r, own, use) for own in hand]) for hand in by_suit], pot)
        for r in rankings
    ]
    gone = (1 - left.T) @ (1 << _RANKS)
    matters = (reduce(np.maximum, flushes) > 0) & (_SETS & gone.astype(np.int16)[:, None] == 0)

    codes, start = 1 << len(rankings) * players, 0
    counts, unflushed = np.zeros(codes), _ways(in_all, BOARD)
    for size in _SUITED:
        boards = _boards_with(size)
        these = slice(start, start + len(boards))
        chosen = np.flatnonzero(matters[:, these])
        suits = chosen // len(boards)
        places = boards.take(chosen - suits * len(boards), axis=0).ravel()
        ways = _ways(in_all - left.T, BOARD - size).take(suits, axis=0).ravel()
        best = [
            np.maximum(plain.take(places), flush[:, these].take(chosen).repeat(boards.shape[1]))
            for plain, flush in zip(mixed, flushes, strict=True)
        ]
        counts += np.bincount(winners(best, players), ways, codes)
        unflushed -= np.bincount(places, ways, len(unflushed))
        start += len(boards)
    return counts + np.bincount(winners(mixed, players), unflushed, codes)


@cache
def _boards_with(size: int) -> Array:
    """By a set of so many ranks and by a tally of the other cards, the whole board's tally."""
    whole = tables.unpaired(size)[:, None] + tables.tallies(BOARD - size)
    return np.asarray(np.searchsorted(tables.tallies(BOARD), whole))


def _held(cards: int) -> Array:
    """By rank, how many of it each tally holds."""
    held: Array = tables.tallies(cards) >> 3 * _RANKS[:, None] & 7
    return held


@cache
def _choices(cards: int) -> Array:
    """By the cards left of a rank and by rank, the ways to deal each tally's cards of that rank."""
    ways = [[comb(left, held) for held in range(cards + 1)] for left in range(len(SUITS) + 1)]
    return np.array(ways, np.int16).take(_held(cards), axis=1)


def _ways(left: Array, cards: int) -> Array:
    """In how many ways each tally can be dealt, with so many cards of each rank left."""
    ways: Array = np.multiply.reduce(_choices(cards)[left, _RANKS], -2, np.int16).astype(float)
    return ways


@lru_cache(maxsize=256)
def _without_flush(ranking: Ranking, ranks: tuple[int, ...], use: int | None) -> Array:
    """A hand's strength on each tally of a board."""
    boards = np.arange(len(tables.tallies(BOARD)))
    if use is None:
        places = tables.tally_of(ranks, boards, BOARD)
        return np.asarray(tables.mixed(ranking, BOARD + len(ranks))[places])
    shared = ranking.size - use
    parts, table = np.arange(len(tables.tallies(shared))), tables.mixed(ranking, ranking.size)
    best = [table[tables.tally_of(own, parts, shared)] for own in {*combinations(ranks, use)}]
    return np.asarray(np.max(best, axis=0)[_parts_of_boards(shared)].max(axis=0))


@cache
def _parts_of_boards(taken: int) -> Array:
    """For each way to take so many cards of a board, and each board's tally, the part's tally."""
    held = _held(BOARD).T
    ranks = np.repeat(np.tile(_RANKS, len(held)), held.ravel()).reshape(-1, BOARD)
    return np.array([tables.tally_of(list(ranks.T[at])) for at in subsets(BOARD, taken)])


@lru_cache(maxsize=256)
def _flushes(ranking: Ranking, ranks: tuple[int, ...], use: int | None) -> Array:
    """The flush that these ranks of a suit make with each of `_SETS` on the board."""
    return np.asarray(tables.suited_with(ranking, ranks, use)[_SETS])
