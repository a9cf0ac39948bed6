"""Showdowns that turn on one point of the ranking.

Many deals are searched. For each point, the pair of hands that lie closest together is kept, so
that an engine which values either a little too high or too low pays the wrong player.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from typing import Final, NamedTuple, TypeAlias

from ledger.cards import SUITS, Card, Cards
from replay.conformance.places import deals
from replay.conformance.places.deals import Strengths
from replay.conformance.plan import Plan, Spread, deep
from replay.conformance.play import Play
from replay.ranking.high import STANDARD, High
from replay.ranking.low import AceToFive, Badugi
from replay.ranking.ranking import NO_HAND, Ranking, Strength, unpack
from replay.rules.game import Game
from replay.rules.suits import by_weight

_MOST_ROUNDS: Final = 1_000
_PATIENCE: Final = 300
_ORDINALS: Final = ("first", "second", "third", "fourth", "fifth")
_SHAPES: Final = {
    (2, 2, 2): "three-pairs",
    (3, 3): "two-sets",
    (3, 2, 2): "a-set-and-two-pairs",
    (4, 2): "quads-and-a-pair",
    (4, 3): "quads-and-a-set",
}

Misreading: TypeAlias = Callable[[Cards, Cards], Strength]


class Valued(NamedTuple):
    """A hand under one ranking."""

    cards: Cards
    strengths: Strengths
    strength: Strength
    tier: int
    kind: str
    ranks: list[int]
    traits: set[str]


class Lesson(NamedTuple):
    gap: int
    better: Valued
    worse: Valued
    board: Cards


def showdowns(spread: Spread, rng: Random) -> Iterator[Plan]:
    game = spread.game
    for half, lessons in zip(game.halves, _search(game, rng), strict=True):
        for name, (_, better, worse, board) in sorted(lessons.items()):
            place, _, case = name.partition("/")
            case = f"{half.name}-{case}" if len(game.halves) > 1 else case
            rule = _verdict(game, half.ranking, better.strength, worse.strength)
            first, second = rng.sample((better.cards, worse.cards), 2)
            hands, house = ([first], second) if game.is_banked else ([first, second], ())
            stacks = deep(len(hands))
            yield Plan(f"{place}/{case}", rule, stacks, _show, "wrong-winner", hands, board, house)


def _show(play: Play) -> None:
    """Where a player can be all-in at once, that is the shortest way to a showdown."""
    if play.totals and play.totals[-1] == play.player.put + play.player.behind:
        play.wager(play.totals[-1])


def _verdict(game: Game, ranking: Ranking, better: Strength, worse: Strength) -> str:
    if better != worse:
        verdict = f"{ranking.describe(better)} beats {ranking.describe(worse)}"
    elif better == NO_HAND:
        verdict = "neither hand makes a low, so the high hand takes all"
    else:
        result = "suits decide" if game.suits_break_ties else "they tie"
        verdict = f"both have {ranking.describe(better)}, and {result}"
    if game.hole_cards_used:
        verdict = f"with exactly {game.hole_cards_used} hole cards, {verdict}"
    return verdict[0].upper() + verdict[1:]


def _search(game: Game, rng: Random) -> list[dict[str, Lesson]]:
    """It goes on for as long as new points keep turning up."""
    halves = [_Lessons(game, half) for half in range(len(game.halves))]
    points = last_new = 0
    for number in range(_MOST_ROUNDS):
        hands, board = _round_of_hands(game, rng)
        values = [deals.strengths(game, hand, board) for hand in hands]
        for half, lessons in enumerate(halves):
            valued = [_valued(game, half, *each, board) for each in zip(hands, values, strict=True)]
            lessons.compare(valued, board)
        if (now := sum(len(lessons.found) for lessons in halves)) > points:
            points, last_new = now, number
        elif number - last_new > _PATIENCE:
            break
    for lessons in halves if not game.board_size else ():
        lessons.compare_across_rounds()
    return [lessons.found for lessons in halves]


class _Lessons:
    """The closest pair of hands so far for each point, in one half of the pot."""

    def __init__(self, game: Game, half: int) -> None:
        self.game, self.half = game, half
        self.found: dict[str, Lesson] = {}
        self._misreadings = _misreadings(game, game.halves[half].ranking)
        self._samples: dict[str, dict[Strength, Valued]] = {}  # Of each kind and trait.

    def compare(self, hands: list[Valued], board: Cards) -> None:
        found = self.found
        hands.sort(key=lambda each: each.strength, reverse=True)
        pairs = [p for p in combinations(hands, 2) if set(p[0].cards).isdisjoint(p[1].cards)]
        for better, worse in pairs:
            gap = better.strength - worse.strength or _same_ranks(better, worse)
            for name in _points(self.game, better, worse):
                if name not in found or gap < found[name].gap:
                    found[name] = Lesson(gap, better, worse, board)
        for name, misread in self._misreadings.items():
            if name not in found:
                wrong = {each.cards: misread(each.cards, board) for each in hands}
                for better, worse in pairs:
                    if _changes_shares(self.half, better, worse, wrong):
                        found[name] = Lesson(0, better, worse, board)
        for each in hands if not board else ():
            for group in (each.kind, *each.traits):
                self._samples.setdefault(group, {})[each.strength] = each

    def compare_across_rounds(self) -> None:
        """With no board any two hands can meet, so the best and worst of each kind do."""
        extremes: dict[Cards, Valued] = {}
        for _, group in sorted(self._samples.items()):
            ranked = [group[strength] for strength in sorted(group)]
            extremes |= {each.cards: each for each in (*ranked[:4], *ranked[-4:])}
        self.compare(list(extremes.values()), ())


def _round_of_hands(game: Game, rng: Random) -> tuple[list[Cards], Cards]:
    """Hands on one board, which may have cards in common with each other."""
    pool, size = deals.theme(game, rng), game.held_by[-1]
    board = _any_board(game, rng, pool)
    ranks = [card[0] for card in board]
    pairing = [card for card in game.deck if card[0] in ranks]
    hands = []
    for _ in range(3 if size > 4 and board else 6):
        if board:
            rank = rng.choice(ranks)
            pools = [pool, pool, pairing, [c for c in pairing if c[0] == rank], [*game.deck]]
        else:
            pools = [pool, deals.theme(game, rng)]
        hand = deals.draw(game, rng, size, rng.choice(pools), board)
        keep = rng.choice((size, size - 1, size - 1, max(1, size - 2)))
        hands += [hand, deals.twin(game, rng, hand, keep, {*board, *hand})]
    return hands, board


def _any_board(game: Game, rng: Random, pool: list[Card]) -> Cards:
    size, roll = game.board_size, rng.random()
    if roll < 0.08:  # A straight, or a straight flush.
        ranks = deals.ranks_of(game)
        start, suits = rng.randint(-1, len(ranks) - 5), rng.choice((SUITS, rng.choice(SUITS)))
        return tuple(rng.sample([ranks[start + n] + rng.choice(suits) for n in range(size)], size))
    board = deals.draw(game, rng, size, game.deck if roll < 0.25 else pool, ())
    if size > 1 and roll > 0.75:
        return (*deals.twin(game, rng, board[1:2], 1, board), *board[1:])
    return board


def _same_ranks(first: Valued, second: Valued) -> int:
    """A tie teaches more if the cards that do not play differ."""
    return sorted(c[0] for c in first.cards) == sorted(c[0] for c in second.cards)


def _points(game: Game, better: Valued, worse: Valued) -> Iterator[str]:
    if better.strength == NO_HAND:
        return
    if better.strength == worse.strength:
        yield f"ties/{better.kind}"
        yield from (f"{trait}-ties" for trait in better.traits | worse.traits)
        if game.suits_break_ties and not game.board_size:
            tops = [by_weight(game, game.ranking, v.cards, v.strength)[0] for v in (better, worse)]
            yield f"suits/{'-and-'.join(sorted(card[1] for card in tops))}"
            yield f"suits/{better.kind}-{tops[0][1]}"
        return
    if better.kind == worse.kind:
        pairs = enumerate(zip(better.ranks, worse.ranks, strict=True))
        place = next(place for place, (own, other) in pairs if own != other)
        yield f"kickers/{better.kind}-{_ORDINALS[place]}-rank"
    elif abs(better.tier - worse.tier) <= 2 or worse.strength == NO_HAND:
        yield f"ranking/{better.kind}-over-{worse.kind}"
    yield from (f"{trait}-wins" for trait in better.traits - worse.traits)
    yield from (f"{trait}-loses" for trait in worse.traits - better.traits)


def _valued(game: Game, half: int, cards: Cards, strengths: Strengths, board: Cards) -> Valued:
    ranking, strength = game.halves[half].ranking, strengths[half]
    if strength == NO_HAND:
        return Valued(cards, strengths, strength, 0, "no-low", [], set())
    tier, ranks = unpack(-strength % (1 << 24) if ranking.low else strength)
    if isinstance(ranking, High):
        kind = ranking.category(strength).value
    elif isinstance(ranking, Badugi):
        kind = f"{ranking.size - tier}-card-hand"
    else:
        kind = STANDARD[tier].value if tier else "no-pair"
    traits = set(_traits(game, ranking, kind, ranks, (*cards, *board)))
    if (
        len(board) >= ranking.size
        and not game.hole_cards_used
        and ranking.strength(board) == strength
    ):
        traits.add(f"playing-the-board/{kind}")
    return Valued(cards, strengths, strength, tier, kind, ranks, traits)


def _traits(
    game: Game, ranking: Ranking, kind: str, ranks: list[int], cards: Cards
) -> Iterator[str]:
    """What is odd about a holding."""
    order, size = deals.ranks_of(game), ranking.size
    if "straight" in kind and not ranking.low:
        lowest = ranking.value(game.deck[0]) + (3 if kind == "four-straight" else size - 1)
        if ranks[0] < lowest or ranks[0] == 14:
            yield f"ranking/ace-{'high' if ranks[0] == 14 else 'low'}-{kind}"
    if ranking.low and ranking.ace in ranks:
        yield f"ranking/{kind}-with-an-ace"
    if game.hole_cards_used:
        return
    counts, suits = Counter(card[0] for card in cards), Counter(card[1] for card in cards)
    held = "".join("x" if rank in counts else "." for rank in order)
    run, suited, made = "x" * size, max(suits.values()), kind.startswith(("straight", "flush"))
    if held[-1] + held[: size - 1] == run and not made:
        yield "ranking/ace-and-the-lowest-ranks"
    elif run in held[1 - size :] + held[: size - 1] and not made:
        yield "ranking/round-the-corner"
    if ranking.low:
        yield from ["ranking/low-in-a-row"] * (run in held[-1] + held and not made)
        yield from ["ranking/low-of-one-suit"] * (suited >= size and not made)
        yield from ["ranking/low-beside-a-pair"] * (len(ranks) == size < len(cards) > len(counts))
        return
    if shape := _SHAPES.get(tuple(sorted((n for n in counts.values() if n > 1), reverse=True))):
        kicker = (
            next(rank for rank in counts if ranking.value(rank + "s") == ranks[-1])
            if not made
            else ""
        )
        yield f"best-five/{shape}{'-and-a-lone-kicker' * (counts[kicker] == 1)}"
    yield from ["best-five/long-flush"] * (suited > size and made)
    yield from ["best-five/one-short-of-a-flush"] * (suited == size - 1)
    yield from ["best-five/long-straight"] * (run + "x" in held[-1] + held and kind == "straight")
    yield from ["best-five/straight-with-a-pair"] * (
        kind == "straight" and len(counts) < len(cards)
    )
    yield from ["best-five/straight-with-a-set"] * (kind == "straight" and 3 in counts.values())
    yield from ["best-five/flush-and-another-straight"] * (
        kind == "flush" and run in held[-1] + held
    )
    if (
        kind == "straight-flush"
        and ranks[0] < 14
        and order[ranks[0] + 1 - ranking.value(game.deck[0])] in counts
    ):
        yield "best-five/straight-flush-under-a-straight"


def _misreadings(game: Game, ranking: Ranking) -> dict[str, Misreading]:
    """Wrong ways to value a hand, which no look at the right value would suggest."""
    use, wrong = game.hole_cards_used, dict[str, Misreading]()

    def allowing(other: int | None) -> Misreading:
        return lambda cards, board: max(
            ranking.strength_using(cards, board, n) for n in (use, other)
        )

    def qualifying(highest: int) -> Misreading:
        low = AceToFive(highest)
        return lambda cards, board: low.strength_using(cards, board, use)

    if use:
        wrong |= {f"hole-cards/not-{n}": allowing(n) for n in (0, 1, 3, 4)}
        wrong["hole-cards/the-first-plays"] = lambda c, board: ranking.strength_using(
            c[1:], board, use
        )
        wrong["hole-cards/the-last-plays"] = lambda c, board: ranking.strength_using(
            c[:-1], board, use
        )
    if isinstance(ranking, AceToFive) and ranking.qualifier:
        wrong["qualifier/nine-is-no-low"] = qualifying(ranking.qualifier + 1)
        wrong["qualifier/eight-is-a-low"] = qualifying(ranking.qualifier - 1)
    return wrong


def _changes_shares(half: int, first: Valued, second: Valued, wrong: dict[Cards, Strength]) -> bool:
    misread = [
        (*each.strengths[:half], wrong[each.cards], *each.strengths[half + 1 :])
        for each in (first, second)
    ]
    return _quarters(first.strengths, second.strengths) != _quarters(*misread)


def _quarters(own: Strengths, other: Strengths) -> int:
    """How much of the pot the first hand takes."""
    halves = [(a > b) + (a >= b) for a, b in zip(own, other, strict=True) if a or b]
    return 2 * sum(halves) // len(halves)
