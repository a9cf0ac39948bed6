"""Every way in which the rest of the cards can fall, and who wins what on each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from math import comb, prod, sqrt
from typing import Any, Final, NamedTuple, TypeAlias
from zlib import crc32

import numpy as np

from ledger.cards import FULL_DECK, Card, Cards
from replay.equity import strengths as tables
from replay.equity.strengths import Array, Column, leaders, numbers, strengths, subsets, winners
from replay.equity.whole_boards import BOARD, count_whole_boards
from replay.ranking.ranking import NO_HAND, Ranking
from replay.rules.game import Game
from replay.settlement.plays import Play
from replay.table.player import Player

Shares: TypeAlias = tuple[float, ...]  # Each contender's part of a pot.
_Ranked: TypeAlias = list[list[Array]]  # By half and by contender, a strength for each run-out.

MOST_COUNTED: Final = 100_000  # Run-outs that are gone through one by one. More are sampled.
SAMPLED: Final = 20_000
_DEARER: Final = 10  # Hands that must use two hole cards, or have no table, get fewer of both.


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
    if is_tabled and game.board_size == BOARD and not contest.board and not game.suits_break_ties:
        counts = [count_whole_boards(game, contest.hands, contest.stub(), pot) for pot in pots]
    else:
        owed = [game.held_by[-1] - len(hand) for hand in contest.hands]
        owed.append(game.board_size - len(contest.board))
        dearness = _DEARER if roughly or game.hole_cards_used or not is_tabled else 1
        columns, sampled = _rest_of_cards(contest, owed, dearness)
        ranked = _rank(contest, owed, columns)
        counts = [_count(ranked, pot) for pot in pots]
    return [Outcomes(_chances(contest, each), sampled) for each in counts]


def shares_on(game: Game, hands: Sequence[Cards], board: Cards) -> Shares:
    """How whole hands divide a pot that all of them can win, odd chips aside."""
    won = []
    for half in game.halves:
        plays = [_play(game, half.ranking, hand, board) for hand in hands]
        best = max(play.standing() for play in plays)
        won.append([play.strength != NO_HAND and play.standing() == best for play in plays])
    return _shares(won)


def _play(game: Game, ranking: Ranking, hand: Cards, board: Cards) -> Play:
    player = Player(0, "", None)
    player.down = hand
    return Play(game, ranking, player, board)


def _shares(won: list[list[bool]]) -> Shares:
    """A pot goes in equal parts to the halves that somebody qualifies for."""
    halves = [half for half in won if any(half)]
    places = range(len(won[0]))
    return tuple(sum(half[at] / sum(half) for half in halves) / len(halves) for at in places)


def _chances(contest: Contest, counts: Array) -> dict[Shares, float]:
    """`counts` is of the run-outs, by their `winners`."""
    players, whole = len(contest.hands), float(counts.sum())
    chances: dict[Shares, float] = defaultdict(float)
    for code in np.flatnonzero(counts).tolist():
        chances[_shares_of(code, len(contest.game.halves), players)] += float(counts[code]) / whole
    return dict(chances)


@lru_cache(maxsize=1024)
def _shares_of(code: int, halves: int, players: int) -> Shares:
    bits = [bool(code >> bit & 1) for bit in range(halves * players)]
    return _shares([bits[start : start + players] for start in range(0, len(bits), players)])


def _rest_of_cards(contest: Contest, owed: list[int], dearness: int) -> tuple[list[Array], int]:
    """A column for each card to come, and the size of the sample if it is one."""
    stub = np.array(numbers(contest.stub()))
    ways = prod(comb(len(stub) - sum(owed[:at]), cards) for at, cards in enumerate(owed))
    if ways > MOST_COUNTED // dearness:
        size, seed = SAMPLED // dearness, crc32(repr((contest.hands, contest.board)).encode())
        stubs = np.broadcast_to(stub, (size, len(stub)))
        return tables.drawn(stubs, sum(owed), np.random.default_rng(seed)), size
    return list(stub.take(_every_deal(len(stub), tuple(filter(None, owed))))), 0


@lru_cache(maxsize=64)
def _every_deal(stub: int, owed: tuple[int, ...]) -> Array:
    """A row for each card to come, which gives its place in the stub in each run-out."""
    columns: list[Array] = []
    taken = np.zeros(1, np.int64)
    for cards in owed:
        draws = subsets(stub, cards)
        bits = (1 << draws.astype(np.int64)).sum(axis=1)
        earlier, later = np.nonzero(taken[:, None] & bits == 0)
        columns = [*(column[earlier] for column in columns), *draws[later].T]
        taken = taken[earlier] | bits[later]
    return np.array(columns, np.uint8)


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


def _count(ranked: _Ranked, pot: tuple[int, ...]) -> Array:
    return np.bincount(winners([leaders(half, pot) for half in ranked], len(ranked[0])))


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
