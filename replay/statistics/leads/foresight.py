"""Whether a player's decisions went with cards that nobody could yet know.

Until a player has acted, nothing depends on their cards, and nothing ever depends on a board that
is still in the deck. So given all the other cards, these are as likely to be any that are left.
They are dealt again at random, several times, and an honest player's decisions fit the real cards
no better than the others. That holds however well or badly they play.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Final, NamedTuple, cast

import numpy as np

from ledger.cards import FULL_DECK, Cards
from replay.equity.strengths import Array, drawn, is_tabled, numbers, strengths
from replay.ranking.high import High
from replay.ranking.ranking import Category
from replay.rules.game import Game
from replay.statistics.chance import upper_tail
from replay.statistics.leads.decisions import Decision, Played
from replay.statistics.leads.lead import MOST_EXAMPLES, Example, Kind, Person, Result

LEAST_DECISIONS: Final = 40

_DEALS: Final = 24  # Of the unknown cards. The first is the real one.
_BATCH: Final = 2000  # Decisions.
_BANDS: Final = (0.2, 0.4, 0.55, 0.7, 0.8, 0.9, 0.95)  # Of a starting hand's worth.
_STRONG: Final = 0.8
_BOLDNESS: Final = (0, 0.3, 0.7, 1)  # By the move.
_MADE: Final = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)


class _Subject(NamedTuple):
    """What decisions are held against. The words fit `... {happened} in 40 of 90 hands`."""

    kind: Kind
    name: str
    happened: str
    side: int  # Whether a player who knew would be bolder when it happened. 0 is either.


_BETTER: Final = _Subject(
    Kind.SEES_CARDS, "a better hand yet to act", "a better starting hand was yet to act", -1
)
_STRONG_WAITS: Final = _Subject(
    Kind.SEES_CARDS, "a strong hand yet to act", "one of the best fifth of hands was yet to act", -1
)
_FLOP: Final = _Subject(Kind.SEES_CARDS, "the flop", "the flop then helped their hand", 1)
_NEXT_CARD: Final = _Subject(Kind.SEES_CARDS, "the next card", "the next card helped their hand", 1)
_THEIRS_BETTER: Final = _Subject(
    Kind.SHARES_CARDS, "a better hand", "{other}, who was yet to act, had the better hand", 0
)
_THEIRS_STRONG: Final = _Subject(
    Kind.SHARES_CARDS, "a strong hand", "{other}, yet to act, had one of the best fifth of hands", 0
)
BOARD_SUBJECTS: Final = (_FLOP.name, _NEXT_CARD.name)


class _Row(NamedTuple):
    spot: tuple[object, ...]  # What the player could see, roughly. Like is compared with like.
    move: int
    real: bool | None  # Whether it happened. `None` if the hand ended before it could.
    share: float  # The part of all the deals, the real one included, in which it did.
    example: Example


_Rows = dict[tuple[_Subject, tuple[Person, ...]], list[_Row]]
_Case = tuple[Played, Decision]


def foresight(hands: Iterable[Played]) -> Iterator[Result]:
    """For each player, pair and subject with decisions enough. All first cards must be known."""
    rng = np.random.default_rng(0)
    rows: _Rows = defaultdict(list)
    firsts: dict[tuple[Game, int, int], list[_Case]] = defaultdict(list)
    boards: dict[tuple[Game, int, int], list[_Case]] = defaultdict(list)
    for hand in hands:
        last = {(each.seat, each.street): each for each in hand.decisions if hand.people[each.seat]}
        for each in hand.decisions:
            if each.waiting and hand.people[each.seat]:
                firsts[hand.game, len(hand.first), len(each.waiting)].append((hand, each))
        if hand.game.board_size and not hand.game.is_stud and hand.game.boards == 1:
            for each in last.values():
                if each.street < len(hand.game.streets) - 1:
                    boards[hand.game, len(hand.first), each.street].append((hand, each))
    for groups, add in ((firsts, _add_waiting_hands), (boards, _add_next_cards)):
        for cases in groups.values():
            for start in range(0, len(cases), _BATCH):
                add(rows, cases[start : start + _BATCH], rng)
    for (subject, people), found in rows.items():
        if sum(row.real is not None for row in found) >= LEAST_DECISIONS:
            yield _result(subject, people, found)


# Starting hands


@cache
def _couples(game: Game) -> Array:
    """A rule of thumb for any two cards together. It need only resemble what players value."""
    values = np.array([game.ranking.value(card) for card in FULL_DECK])
    high, low = np.maximum.outer(values, values), np.minimum.outer(values, values)
    if game.ranking.low:
        return np.asarray(-2 * high - low - 20 * (high == low))
    suited = np.equal.outer(np.arange(52) & 3, np.arange(52) & 3)
    return np.asarray(2 * high + low + (high == low) * (26 - high // 2) + 2 * suited)


def _score(game: Game, cards: Sequence[Array]) -> Array:
    return np.asarray(sum(_couples(game)[a, b] for a, b in combinations(cards, 2)))


@cache
def _usual_scores(game: Game) -> Array:
    decks = np.broadcast_to(np.array(numbers(game.deck)), (4000, len(game.deck)))
    return np.sort(_score(game, drawn(decks, game.held_by[0], np.random.default_rng(0))))


def _worth(game: Game, cards: Sequence[Array]) -> Array:
    """The part of all starting hands that these beat."""
    usual = _usual_scores(game)
    return np.asarray(np.searchsorted(usual, _score(game, cards)) / len(usual))


@lru_cache(maxsize=4096)
def starting_worth(game: Game, cards: Cards) -> float:
    return float(_worth(game, _columns([cards]))[0, 0])


def _columns(holdings: Sequence[Cards]) -> list[Array]:
    """A column for each card, with a row for each case."""
    return list(np.array([numbers(cards) for cards in holdings], np.intp).T[:, :, None])


def _deals(
    game: Game, real: list[Array], out: Sequence[Cards], rng: np.random.Generator
) -> list[Array]:
    """The real cards, and beside them others from all but those that are `out`."""
    left = np.zeros((len(out), len(FULL_DECK)), bool)
    left[:, numbers(game.deck)] = True
    for column in _columns(out):
        np.put_along_axis(left, column, False, axis=1)
    stubs = np.repeat(np.nonzero(left)[1].reshape(len(out), -1), _DEALS - 1, axis=0)
    others = drawn(stubs, len(real), rng)
    return [np.hstack([a, b.reshape(len(out), -1)]) for a, b in zip(real, others, strict=True)]


def _add_waiting_hands(rows: _Rows, cases: list[_Case], rng: np.random.Generator) -> None:
    game, players = cases[0][0].game, len(cases[0][1].waiting)
    downs, ups = game.downcards_by[0], game.upcards_by[0]
    hidden = [sum((h.first[seat][:downs] for seat in d.waiting), ()) for h, d in cases]
    showing = _columns([sum((h.first[seat][downs:] for seat in d.waiting), ()) for h, d in cases])
    out = [
        tuple(card for card in sum(hand.first.values(), hand.board_on(0)) if card not in unknown)
        for (hand, _), unknown in zip(cases, hidden, strict=True)
    ]
    dealt = _deals(game, _columns(hidden), out, rng)
    own = _worth(game, _columns([hand.first[each.seat] for hand, each in cases]))
    theirs = np.array(
        [
            _worth(game, [*dealt[n * downs : (n + 1) * downs], *showing[n * ups : (n + 1) * ups]])
            for n in range(players)
        ]
    )
    bands = np.searchsorted(_BANDS, own[:, 0]).tolist()
    spots = [
        (game.name, band, min(2, d.raises), bool(d.calls), players > 2, bool(d.price))
        for (_, d), band in zip(cases, bands, strict=True)
    ]
    for happened, anybody, somebody in (
        (theirs > own, _BETTER, _THEIRS_BETTER),
        (theirs >= _STRONG, _STRONG_WAITS, _THEIRS_STRONG),
    ):
        _add(rows, anybody, cases, spots, happened.max(axis=0), None)
        for place in range(players):
            _add(rows, somebody, cases, spots, happened[place], place)


def _add(
    rows: _Rows,
    subject: _Subject,
    cases: list[_Case],
    spots: Sequence[tuple[object, ...]],
    happened: Array,
    place: int | None,
) -> None:
    """`place` picks one of the waiting players, as the second of a pair."""
    reals, shares = happened[:, 0].tolist(), happened.mean(axis=1).tolist()
    for (hand, each), spot, real, share in zip(cases, spots, reals, shares, strict=True):
        seats = (each.seat,) if place is None else (each.seat, each.waiting[place])
        people = tuple(filter(None, (hand.people[seat] for seat in seats)))
        if len(people) == len(seats):
            rows[subject, people].append(_Row(spot, each.move, real, share, hand.example))


# The board


def _add_next_cards(rows: _Rows, cases: list[_Case], rng: np.random.Generator) -> None:
    """Cards help if they pair a hole card, or complete a straight or a flush."""
    game, street = cases[0][0].game, cases[0][1].street
    size = sum(each.board for each in game.streets[: street + 2])
    seen = [case for case in cases if len(case[0].board) >= size]
    subject = _NEXT_CARD if street else _FLOP
    if not street:
        # A fold may end the hand before the flop. Those folds still show what is usual.
        unseen = [case for case in cases if len(case[0].board) < size]
        for (hand, each), spot in zip(unseen, _opening_spots(unseen), strict=True):
            people = tuple(filter(None, [hand.people[each.seat]]))
            rows[subject, people].append(_Row(spot, each.move, None, 0, hand.example))
    if not seen:
        return
    own = _columns([hand.first[each.seat] for hand, each in seen])
    boards = _columns([hand.board[:size] for hand, _ in seen])
    old = boards[: size - game.streets[street + 1].board]
    out = [sum(hand.first.values(), hand.board[: len(old)]) for hand, _ in seen]
    new = _deals(game, boards[len(old) :], out, rng)
    helped = np.logical_or.reduce([card >> 2 == held >> 2 for card in new for held in own])
    spots, ranking, use = _opening_spots(seen), game.ranking, game.hole_cards_used
    if is_tabled(ranking) and not ranking.low:
        is_made = np.array([category in _MADE for category in cast(High, ranking).order])
        before = strengths(ranking, own, old, use) >> 20 if street else np.zeros_like(own[0])
        after = strengths(ranking, own, [*old, *new], use) >> 20
        helped |= is_made[after] & (after > before)
        if street:
            tiers = np.minimum(2, before[:, 0]).tolist()
            spots = [(street, t, bool(d.price)) for (_, d), t in zip(seen, tiers, strict=True)]
    _add(rows, subject, seen, spots, helped, None)


def _opening_spots(cases: list[_Case]) -> list[tuple[object, ...]]:
    if not cases:
        return []
    game = cases[0][0].game
    own = _worth(game, _columns([hand.first[each.seat] for hand, each in cases]))
    bands = np.searchsorted(_BANDS, own[:, 0]).tolist()
    return [
        (game.name, each.street, band, min(2, each.raises), bool(each.price))
        for (_, each), band in zip(cases, bands, strict=True)
    ]


# The test


def _result(subject: _Subject, people: tuple[Person, ...], rows: list[_Row]) -> Result:
    """Each decision weighs by how much bolder it was than the player's usual one in that spot."""
    usual: dict[tuple[object, ...], list[float]] = defaultdict(list)
    for row in rows:
        usual[row.spot].append(_BOLDNESS[row.move])
    means = {spot: sum(moves) / len(moves) for spot, moves in usual.items()}
    rows = [row for row in rows if row.real is not None]
    weights = np.array([_BOLDNESS[row.move] - means[row.spot] for row in rows])
    real, shares = np.array([row.real for row in rows]), np.array([row.share for row in rows])
    terms = weights * (real - shares)
    side = subject.side or (1 if terms.sum() > 0 else -1)
    values = np.column_stack([np.zeros(len(rows)), side * weights])
    chances = np.column_stack([1 - shares, shares])
    excess = side * terms.sum() - np.abs(weights).max() / 4  # A total moves in steps.
    p = upper_tail(values, chances, np.ones(len(rows)), excess) * (1 if subject.side else 2)
    telling = np.argsort(-side * terms, kind="stable")[:MOST_EXAMPLES].tolist()
    examples = tuple(dict.fromkeys(rows[at].example for at in telling if side * terms[at] > 0))
    evidence = _evidence(subject, people, weights, real, shares)
    distance = side * float(terms.sum()) / (float(weights**2 @ (shares * (1 - shares))) ** 0.5 or 1)
    return Result(subject.kind, people, subject.name, min(1.0, p), distance, evidence, examples)


def _evidence(
    subject: _Subject, people: tuple[Person, ...], weights: Array, real: Array, shares: Array
) -> str:
    def counted(which: Array) -> str:
        seen, expected = real[which].sum(), shares[which].sum()
        return f"{seen:,} of {which.sum():,} times, against {expected:,.0f} expected"

    bold, meek = weights > 1e-9, weights < -1e-9
    words = (
        f"When {people[0].name} played more boldly than they usually do with such cards, "
        f"{subject.happened.format(other=people[-1].name)} {counted(bold)}"
    )
    words += f"; when more timidly, {counted(meek)}." if meek.any() else "."
    if subject.name in BOARD_SUBJECTS:
        return f"{words} A deck that favoured them could show the same."
    return words + f" This says nothing of what {people[-1].name} knew." * (len(people) > 1)
