"""Ranks many hands at once, from tables that are filled by the evaluator that settles pots.

A card is its place in `FULL_DECK`, and a hand is a list of columns. A column is one card that every
hand holds, or an array with a card for each hand.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations
from typing import Any, Final, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ledger.cards import FULL_DECK, RANKS, Card
from replay.ranking.high import Soko
from replay.ranking.ranking import NO_HAND, Ranking
from replay.ranking.tally import TalliedRanking

Array: TypeAlias = NDArray[Any]
Column: TypeAlias = Array | int

NUMBERS: Final = {card: number for number, card in enumerate(FULL_DECK)}
RANK_COUNT: Final = len(RANKS)
_RANK_SETS: Final = 1 << RANK_COUNT  # A set of ranks has a bit for each.
_CATEGORY_AT: Final = 20  # A strength has four bits for each of five cards, and then its category.
_CATEGORIES: Final = 16
_BITS: Final = np.array([1 << RANK_COUNT * (n % 4) + n // 4 for n in range(52)], np.int64)


def numbers(cards: Iterable[Card]) -> list[int]:
    return [NUMBERS[card] for card in cards]


def is_tabled(ranking: Ranking) -> bool:
    """Whether ranks and flushes alone decide. Other rankings are asked hand by hand."""
    kinds = type(ranking).__mro__  # `isinstance` confuses abstract classes once they are compiled.
    return TalliedRanking in kinds and Soko not in kinds


def strengths(
    ranking: Ranking, own: Sequence[Column], shared: Sequence[Column], use: int | None
) -> Array:
    """As `Ranking.strength_using`."""
    if not is_tabled(ranking):
        return _one_by_one(ranking, own, shared, use)
    if use is None:
        return _of_any(ranking, [*own, *shared])
    cards = np.array(np.broadcast_arrays(*own, *shared))
    mine, board = _choices(cards[: len(own)], use), _choices(cards[len(own) :], ranking.size - use)
    hands = _of_any(ranking, [*(c[None] for c in board), *(c[:, None] for c in mine)])
    best: Array = hands.max(axis=(0, 1))
    return best


def leaders(ranked: Sequence[Array], pot: Sequence[int]) -> Array:
    """A bit for each of a pot's contenders who has the best hand, and above those its category.

    The numbers are kept as narrow as they can be, since numpy then works on more at a time.
    """
    kind = np.min_scalar_type((_CATEGORIES << len(ranked)) - 1).type
    best = reduce(np.maximum, [ranked[at] for at in pot])
    led: Array = (best >> _CATEGORY_AT).astype(kind) * kind(1 << len(ranked))
    for at in pot:
        led += (ranked[at] == best) * kind(1 << at)
    led *= best > NO_HAND
    return led


def winners(halves: Sequence[Array], players: int) -> Array:
    """From each half's `leaders`, a bit for each contender who wins in each half."""
    bits: list[Array] = [half & (1 << players) - 1 for half in halves]
    return reduce(lambda later, half: later.astype(np.intp) << players | half, reversed(bits))


def _choices(cards: Array, taken: int) -> list[Array]:
    """Columns with a new first axis, which runs over the ways to take so many of the cards."""
    return [cards[places] for places in subsets(len(cards), taken).T]


def _of_any(ranking: Ranking, cards: Sequence[Column]) -> Array:
    best: Array = mixed(ranking, len(cards))[tally_of([card >> 2 for card in cards])]
    held = [card & 3 for card in cards if isinstance(card, int)]
    suits = [suit for suit in range(4) if held.count(suit) + len(cards) - len(held) >= ranking.size]
    if ranking.low or not suits:
        return best
    bits, table = sum(_BITS[card] for card in cards), suited(ranking)
    for suit in suits:
        best = np.maximum(best, table[bits >> RANK_COUNT * suit & _RANK_SETS - 1])
    return best


def _one_by_one(
    ranking: Ranking, own: Sequence[Column], shared: Sequence[Column], use: int | None
) -> Array:
    cards = np.stack(np.broadcast_arrays(*own, *shared), axis=-1)
    hands = cards.reshape(-1, cards.shape[-1]).tolist()

    @cache
    def strength(held: tuple[int, ...], board: tuple[int, ...]) -> int:
        named = [[FULL_DECK[card] for card in part] for part in (held, board)]
        return ranking.strength_using(named[0], named[1], use)

    each = [strength(tuple(sorted(hand[: len(own)])), tuple(hand[len(own) :])) for hand in hands]
    return np.array(each).reshape(cards.shape[:-1])


@cache
def subsets(things: int, taken: int) -> Array:
    """A row for each way to take so many of these places."""
    return np.array(list(combinations(range(things), taken)), np.intp)


@cache
def tallies(cards: int) -> Array:
    """Each way to hold so many cards, suits aside, in order. A rank has three bits of a tally."""
    if not cards:
        return np.zeros(1, np.int64)
    fewer = tallies(cards - 1)
    # A rank is added only to tallies with none above it, which gives each once and in order.
    return np.concatenate([fewer[fewer < 8 << 3 * r] + (1 << 3 * r) for r in range(RANK_COUNT)])


@cache
def _steps(cards: int) -> Array:
    """By rank and by a tally's place, the place of the tally with one more card of that rank."""
    added = 1 << 3 * np.arange(RANK_COUNT, dtype=np.int64)
    return np.asarray(np.searchsorted(tallies(cards + 1), added[:, None] + tallies(cards)))


def tally_of(ranks: Sequence[Column], start: Column = 0, held: int = 0) -> Any:
    """The place among `tallies` of these ranks, added to the `held` cards of the tally `start`."""
    for count, rank in enumerate(ranks, held):
        steps = _steps(count)
        start = steps.take(rank * steps.shape[1] + start)
    return start


@cache
def mixed(ranking: Ranking, cards: int) -> Array:
    """For each of `tallies(cards)`, its best hand if there is no flush."""
    if cards == ranking.size:
        return _scores(ranking, tallies(cards), suited=False)
    table = np.zeros(len(tallies(cards)), np.int32)
    for places in _steps(cards - 1):
        table[places] = np.maximum(table[places], mixed(ranking, cards - 1))
    return table


@cache
def suited(ranking: Ranking) -> Array:
    """For each set of ranks in one suit, its best flush, or 0."""
    table = np.zeros(_RANK_SETS, np.int32)
    if not ranking.low:
        table[rank_sets(ranking.size)] = _scores(ranking, unpaired(ranking.size), suited=True)
    return _with_supersets(table)


def suited_with(ranking: Ranking, ranks: Sequence[int], use: int | None) -> Array:
    """For each set of ranks that a board has in one suit, the flush that these ranks of it make."""
    if use is None:
        table: Array = suited(ranking)[np.arange(_RANK_SETS) | sum(1 << rank for rank in ranks)]
        return table
    table, rest = np.zeros(_RANK_SETS, np.int32), rank_sets(ranking.size - use)
    taken = [sum(1 << rank for rank in each) for each in combinations(ranks, use)]
    if not taken:
        return table
    table[rest] = reduce(np.maximum, [suited(ranking)[rest | own] for own in taken])
    return _with_supersets(table)


@cache
def rank_sets(size: int) -> Array:
    sets: Array = (1 << subsets(RANK_COUNT, size)).sum(axis=1)
    return sets


def unpaired(size: int) -> Array:
    """The tally of each of `rank_sets`."""
    counted: Array = (1 << 3 * subsets(RANK_COUNT, size).astype(np.int64)).sum(axis=1)
    return counted


def _with_supersets(table: Array) -> Array:
    """Give each set of ranks the best that any part of it has."""
    for rank in range(RANK_COUNT):
        halves = table.reshape(-1, 2, 1 << rank)
        halves[:, 1] = np.maximum(halves[:, 0], halves[:, 1])
    return table


def _scores(ranking: Ranking, hands: Array, suited: bool) -> Array:
    return np.array(cast(TalliedRanking, ranking).of_tallies(hands.tolist(), suited), np.int32)


def drawn(stubs: Array, cards: int, rng: "np.random.Generator") -> list[Array]:
    """Columns of cards that are drawn at random from each row, without replacement."""
    count, size = stubs.shape
    left, starts = stubs.astype(np.int8).ravel(), np.arange(count) * size
    columns = []
    for gone in range(cards):
        places = starts + rng.integers(gone, size, count)
        columns.append(left[places].astype(np.intp))
        left[places] = left[starts + gone]
    return columns
