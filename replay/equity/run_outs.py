"""Every way in which the rest of the cards can fall, and who wins what on each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from math import comb, prod, sqrt
from typing import Any, Final, NamedTuple, TypeAlias
from zlib import crc32

import numpy as np

from ledger.cards import FULL_DECK, Card, Cards
from replay.equity import strengths as tables
from replay.equity.strengths import RANK_COUNT, Array, Column, numbers, strengths, subsets
from replay.ranking.ranking import NO_HAND, Ranking
from replay.rules.game import Game
from replay.settlement.plays import Play
from replay.table.player import Player

Shares: TypeAlias = tuple[float, ...]  # Each contender's part of a pot.
_Ranked: TypeAlias = list[list[Array]]  # By half and by contender, a strength for each run-out.

MOST_COUNTED: Final = 100_000  # Run-outs that are gone through one by one. More are sampled.
SAMPLED: Final = 20_000
_DEARER: Final = 10  # Hands that must use two hole cards, or have no table, get fewer of both.
_BOARD: Final = 5
_FLUSH_DRAWS: Final = (3, 4, 5)  # The cards of one suit on a board that allows a flush.
_CHOOSE: Final = np.array([[comb(have, want) for want in range(8)] for have in range(5)], float)


class Contest(NamedTuple):
    """The cards that are out, on one board."""

    game: Game
    hands: tuple[Cards, ...]
    board: Cards
    dead: frozenset[Card] = frozenset()  # Others that cannot come.

    def stub(self) -> list[Card]:
        out = self.dead.union(self.board, *self.hands)
        return [card for card in self.game.deck if card not in out]


class Outcomes(NamedTuple):
    """How one pot can be divided, with the chance of each way."""

    chances: dict[Shares, float]
    sampled: int  # How many run-outs were drawn; 0 if all were counted.

    def equity(self, contender: int) -> float:
        return sum(shares[contender] * chance for shares, chance in self.chances.items())

    def error(self, contender: int) -> float:
        """The standard error that sampling leaves in an equity."""
        mean = self.equity(contender)
        spread = sum((s[contender] - mean) ** 2 * chance for s, chance in self.chances.items())
        return sqrt(spread / self.sampled) if self.sampled else 0.0


@lru_cache(maxsize=1024)
def outcomes(
    contest: Contest, pots: tuple[tuple[int, ...], ...], roughly: bool = False
) -> list[Outcomes]:
    """For each pot, which is given as the places in `hands` of those who can win it."""
    game, sampled = contest.game, 0
    is_tabled = all(tables.is_tabled(half.ranking) for half in game.halves)
    if is_tabled and game.board_size == _BOARD and not contest.board and not game.suits_break_ties:
        ranked, weights = _whole_boards(contest)
    else:
        owed = [game.held_by[-1] - len(hand) for hand in contest.hands]
        owed.append(game.board_size - len(contest.board))
        dearness = _DEARER if roughly or game.hole_cards_used or not is_tabled else 1
        columns, sampled = _rest_of_cards(contest, owed, dearness)
        ranked = _rank(contest, owed, columns)
        weights = np.ones(len(ranked[0][0]))
    return [Outcomes(_divisions(ranked, weights, pot), sampled) for pot in pots]


def shares_on(game: Game, hands: Sequence[Cards], board: Cards) -> Shares:
    """How whole hands divide a pot that all of them can win, odd chips aside."""
    winners = []
    for half in game.halves:
        plays = [_play(game, half.ranking, hand, board) for hand in hands]
        best = max(play.standing() for play in plays)
        winners.append([play.strength != NO_HAND and play.standing() == best for play in plays])
    return _shares(winners)


def _play(game: Game, ranking: Ranking, hand: Cards, board: Cards) -> Play:
    player = Player(0, "", None)
    player.down = hand
    return Play(game, ranking, player, board)


def _shares(winners: list[list[bool]]) -> Shares:
    """A pot goes in equal parts to the halves that somebody qualifies for."""
    halves = [half for half in winners if any(half)]
    places = range(len(winners[0]))
    return tuple(sum(half[at] / sum(half) for half in halves) / len(halves) for at in places)


def _divisions(ranked: _Ranked, weights: Array, pot: tuple[int, ...]) -> dict[Shares, float]:
    players = len(ranked[0])
    codes = np.zeros(len(weights), np.intp)  # A bit for each contender who wins in each half.
    for number, half in enumerate(ranked):
        best = reduce(np.maximum, [half[at] for at in pot], np.asarray(NO_HAND + 1, np.int32))
        for at in pot:
            codes += (half[at] == best) * (1 << number * players + at)
    totals, whole = np.bincount(codes, weights), float(weights.sum())
    chances: dict[Shares, float] = defaultdict(float)
    for code in np.flatnonzero(totals).tolist():
        bits = [bool(code >> bit & 1) for bit in range(len(ranked) * players)]
        winners = [bits[start : start + players] for start in range(0, len(bits), players)]
        chances[_shares(winners)] += float(totals[code]) / whole
    return dict(chances)


# Card by card


def _rest_of_cards(contest: Contest, owed: list[int], dearness: int) -> tuple[list[Array], int]:
    """A column for each card to come, and the size of the sample if it is one."""
    stub = np.array(numbers(contest.stub()))
    ways = prod(comb(len(stub) - sum(owed[:at]), cards) for at, cards in enumerate(owed))
    if ways > MOST_COUNTED // dearness:
        size, seed = SAMPLED // dearness, crc32(repr((contest.hands, contest.board)).encode())
        stubs = np.broadcast_to(stub, (size, len(stub)))
        return tables.drawn(stubs, sum(owed), np.random.default_rng(seed)), size
    columns: list[Array] = []
    taken = np.zeros(1, np.int64)
    for cards in filter(None, owed):
        draws = stub[subsets(len(stub), cards)]
        bits = (1 << draws.astype(np.int64)).sum(axis=1)
        earlier, later = np.nonzero(taken[:, None] & bits == 0)
        columns = [*(column[earlier] for column in columns), *draws[later].T]
        taken = taken[earlier] | bits[later]
    return columns, 0


def _rank(contest: Contest, owed: list[int], columns: list[Array]) -> _Ranked:
    game, coming = contest.game, iter(columns)
    whole: list[list[Column]] = [
        [*numbers(cards), *(next(coming) for _ in range(count))]
        for cards, count in zip((*contest.hands, contest.board), owed, strict=True)
    ]
    *hands, board = whole
    ranked = [
        [np.atleast_1d(strengths(half.ranking, own, board, game.hole_cards_used)) for own in hands]
        for half in game.halves
    ]
    return [_with_ties_broken(game, ranked[0], hands, board)] if game.suits_break_ties else ranked


def _with_ties_broken(
    game: Game, ranked: list[Array], hands: list[list[Column]], board: list[Column]
) -> list[Array]:
    """Where suits may decide, hands are put in order just as they are at a showdown."""
    # If suits count before kickers, only the category and the top rank are sure to come first.
    leading = [each >> 16 if game.suit_before_kickers else each for each in ranked]
    close = np.flatnonzero(reduce(np.logical_or, [a == b for a, b in combinations(leading, 2)]))

    @cache
    def standing(hand: Cards, shared: Cards) -> Any:
        return _play(game, game.ranking, hand, shared).standing()

    def named(columns: list[Column]) -> list[Cards]:
        cards = [np.broadcast_to(column, ranked[0].shape)[close].tolist() for column in columns]
        return [tuple(sorted(FULL_DECK[each[row]] for each in cards)) for row in range(len(close))]

    order = np.array(ranked)
    for row, shared, *held in zip(close, named(board), *map(named, hands), strict=True):
        standings = [standing(hand, shared) for hand in held]
        order[:, row] = [1 + sum(other < own for other in standings) for own in standings]
    return list(order)


# Before the flop


def _whole_boards(contest: Contest) -> tuple[_Ranked, Array]:
    """Counts all the boards exactly, in groups that are alike for every contender.

    Boards of the same ranks are alike unless somebody makes a flush. Those are grouped again, by
    the suit and its ranks, and are taken out of the first count.
    """
    game, hands = contest.game, [numbers(hand) for hand in contest.hands]
    use, rankings = game.hole_cards_used, [half.ranking for half in game.halves]
    left = np.zeros((RANK_COUNT, 4), np.intp)
    left.flat[numbers(contest.stub())] = 1
    plain = [
        _without_flush(r, tuple(sorted(c >> 2 for c in h)), use) for r in rankings for h in hands
    ]
    parts, weights = [[each] for each in plain], [_ways(left.sum(axis=1), _BOARD)]
    for suit in range(4):
        flushes = [
            _flushes(ranking, tuple(sorted(c >> 2 for c in hand if c & 3 == suit)), use)
            for ranking in rankings
            for hand in hands
        ]
        gone = sum(1 << rank for rank in range(RANK_COUNT) if not left[rank, suit])
        for sets, places, ways in _groups(reduce(np.maximum, flushes), gone, left, suit):
            for part, mixed, flush in zip(parts, plain, flushes, strict=True):
                part.append(np.maximum(mixed[places], flush[sets, None]).ravel())
            weights.append(np.tile(ways, len(sets)))
            weights[0] -= np.bincount(places.ravel(), weights[-1], len(weights[0]))
    ranked = [np.concatenate(part) for part in parts]
    halves = [ranked[start : start + len(hands)] for start in range(0, len(ranked), len(hands))]
    return halves, np.concatenate(weights)


def _groups(best: Array, gone: int, left: Array, suit: int) -> Iterator[tuple[Array, Array, Array]]:
    """Sets of a suit's ranks that give a flush, their boards, and the ways to deal the rest."""
    for size in _FLUSH_DRAWS:
        sets = tables.rank_sets(size)
        wanted = (sets & gone == 0) & (best[sets] > NO_HAND)
        if wanted.any():
            others = left.sum(axis=1) - left[:, suit]
            yield sets[wanted], _boards_with(size)[wanted], _ways(others, _BOARD - size)


@cache
def _boards_with(size: int) -> Array:
    """By a set of so many ranks and by a tally of the other cards, the whole board's tally."""
    suited = (1 << 3 * subsets(RANK_COUNT, size).astype(np.int64)).sum(axis=1)
    whole = suited[:, None] + tables.tallies(_BOARD - size)
    return np.asarray(np.searchsorted(tables.tallies(_BOARD), whole))


@cache
def _held(cards: int) -> Array:
    """By rank, how many of it each tally holds."""
    held: Array = tables.tallies(cards) >> 3 * np.arange(RANK_COUNT)[:, None] & 7
    return held


def _ways(left: Array, cards: int) -> Array:
    """In how many ways each tally can be dealt, with so many cards of each rank left."""
    places = _held(cards) + 8 * np.arange(RANK_COUNT)[:, None]
    ways: Array = _CHOOSE[left].ravel()[places].prod(axis=0)
    return ways


@lru_cache(maxsize=256)
def _without_flush(ranking: Ranking, ranks: tuple[int, ...], use: int | None) -> Array:
    """A hand's strength on each tally of a board."""
    boards = np.arange(len(tables.tallies(_BOARD)))
    if use is None:
        places = tables.tally_of(ranks, boards, _BOARD)
        return np.asarray(tables.mixed(ranking, _BOARD + len(ranks))[places])
    shared = ranking.size - use
    parts, table = np.arange(len(tables.tallies(shared))), tables.mixed(ranking, ranking.size)
    best = [table[tables.tally_of(own, parts, shared)] for own in {*combinations(ranks, use)}]
    return np.asarray(np.max(best, axis=0)[_parts_of_boards(shared)].max(axis=0))


@cache
def _parts_of_boards(taken: int) -> Array:
    """For each way to take so many cards of a board, and each board's tally, the part's tally."""
    held = _held(_BOARD).T
    ranks = np.repeat(np.tile(np.arange(RANK_COUNT), len(held)), held.ravel()).reshape(-1, _BOARD)
    return np.array([tables.tally_of(list(ranks.T[at])) for at in subsets(_BOARD, taken)])


_flushes = lru_cache(maxsize=256)(tables.suited_with)
