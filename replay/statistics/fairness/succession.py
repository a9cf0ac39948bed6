"""Whether a deal owes anything to an earlier one: the same cards again, or a poor shuffle."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import comb, factorial, perm, prod
from typing import Final, NamedTuple

from ledger.cards import Card, Cards
from replay.statistics.chance import draws, mean
from replay.statistics.copies import holdings_of, in_order
from replay.statistics.fairness.counts import Holding, high_cards
from replay.statistics.fairness.evidence import Deal, Part, Sample, Test
from replay.statistics.fairness.trials import Trial
from replay.statistics.glance import Glance

CARRIED: Final = Test(
    Part.SEQUENCE,
    "cards from the hand before",
    "{seen} starting cards had been out in the hand before, against {expected} expected",
    least=50,
)
FLOPS: Final = Test(
    Part.SEQUENCE,
    "flops from the hand before",
    "{seen} cards of a flop had been out in the hand before, against {expected} expected",
    least=50,
)
KEPT: Final = Test(
    Part.SEQUENCE,
    "a player's cards again",
    "players were dealt a card of their last hand {seen} times, against {expected} expected",
    least=50,
)
STREAKS: Final = Test(
    Part.SEQUENCE,
    "high and low streaks",
    "{seen} cards were high after a player's high hand or low after a low one, "
    "against {expected} expected",
    least=50,
)

# Players choose which boards are dealt out, so those match more often than all boards would.
_FLOP_MARGIN, _RIVER_MARGIN = 2, 4
_FLOP_LEEWAY: Final = 0.03
_MOST_BY_CHANCE: Final = 0.02  # Of the deals. Cards that match more often than this tell nothing.


class Before(NamedTuple):
    """The last hand at a table."""

    deck: Cards
    cards: set[Card]
    holdings: dict[str, Cards]


def count_succession(
    sample: Sample, dealer: str | None, before: Before, holdings: Sequence[Holding]
) -> None:
    """However the hand before was played, a fair shuffle makes its cards no likelier in this."""
    size, high = len(before.deck), high_cards(before.deck)
    cards = [card for _, held in holdings for card in held]
    odds = draws(size, len(before.cards), len(cards))
    sample.tallies[dealer, CARRIED, None].add(len(before.cards.intersection(cards)), odds)
    # Holdings from one deck pull slightly against each other, which only makes these cautious.
    kept, streaks = sample.tallies[dealer, KEPT, None], sample.tallies[dealer, STREAKS, None]
    for name, held in holdings:
        if last := before.holdings.get(name):
            kept.add(len({*last}.intersection(held)), draws(size, len(last), len(held)))
            if lean := 2 * len(high.intersection(last)) - len(last):
                highs = len(high.intersection(held))
                hits, alike = (
                    (len(high), highs) if lean > 0 else (size - len(high), len(held) - highs)
                )
                streaks.add(alike, draws(size, hits, len(held)))


def count_flop(sample: Sample, dealer: str | None, before: Before, flop: Cards) -> None:
    """Players see flops with high cards, which leaves a little fewer of those for the board."""
    odds = draws(len(before.deck), len(before.cards), len(flop))
    seen = len(before.cards.intersection(flop))
    sample.tallies[dealer, FLOPS, None].add(seen, odds, _FLOP_LEEWAY * mean(odds))


def whole_deal(glance: Glance) -> Deal:
    """Everybody's first cards, in whatever seats. It is for a log that always gives them."""
    chance = _same_holdings(len(glance.game.deck), len(glance.first), glance.game.held_by[0])
    kind = glance.hand.source.format, "starting hands", chance
    return Deal(kind, 0, hash(holdings_of(glance)), glance.place)


@cache
def _same_holdings(deck: int, players: int, each: int) -> float:
    return factorial(players) / prod(comb(deck - each * n, each) for n in range(players))


def board_deals(glance: Glance) -> Iterator[Deal]:
    """Boards are compared only where the known holdings agree, so it matters not why those are."""
    if not (board := in_order(glance.board)) or glance.game.is_banked:
        return
    hero = glance.hero
    held = holdings_of(glance) if hero is None else frozenset([tuple(sorted(glance.first[hero]))])
    left, format = len(glance.game.deck) - sum(map(len, held)), glance.hand.source.format
    if left < len(board):
        return
    flops, given = comb(left, 3), hash(held)
    yield Deal((format, "flop", _FLOP_MARGIN / flops), given, hash(board[:3]), glance.place)
    if len(board) == 5:
        chance = _RIVER_MARGIN / (flops * perm(left - 3, 2))
        yield Deal((format, "board", chance), given, hash(board), glance.place)


class _Matches(NamedTuple):
    deals: int = 0
    expected: float = 0
    pairs: tuple[tuple[str, str], ...] = ()


class Repeats(NamedTuple):
    trial: Trial
    hands: int
    fewest: int  # Repeats among them that would be sure to stand out.


def repeats(deals: Iterable[Deal]) -> Repeats | None:
    """`None` if no two deals can be compared."""
    from scipy.special import pdtrc

    kinds = _matches(deals)
    if not kinds:
        return None

    def p(count: int, expected: float) -> float:
        return min(1.0, len(kinds) * float(pdtrc(count - 1, expected))) if count else 1.0

    name = min(kinds, key=lambda k: (p(len(kinds[k].pairs), kinds[k].expected), -kinds[k].deals))
    count, expected, pairs = kinds[name]
    what = f"{name} of an earlier hand" + " that showed the same holdings" * (name[0] != "s")
    usual = f"{expected:,.2f}" if expected >= 0.01 else "next to none"
    detail = f"{len(pairs):,} of {count:,} hands had the {what}, against {usual} expected"
    if pairs:
        detail += f" (compare {pairs[0][0]} with {pairs[0][1]})"
    if p(len(pairs), expected) < 0.01:
        detail += ". Copies of a hand under new numbers, or duplicate poker, would show the same"
    fewest = next(n for n in range(1, count + 99) if p(n, expected) < 1e-4)
    return Repeats(Trial("repeated deals", p(len(pairs), expected), detail), count, fewest)


def _matches(deals: Iterable[Deal]) -> dict[str, _Matches]:
    """By which cards were compared, how many hands matched an earlier one, and how many should."""
    groups: dict[tuple[tuple[str | None, str, float], int], list[Deal]] = defaultdict(list)
    for deal in deals:
        groups[deal.kind, deal.given].append(deal)
    counts, expected = Counter[str](), defaultdict[str, float](float)
    pairs: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for ((_, name, chance), _), group in groups.items():
        if len(group) > 1 and len(group) * chance <= 2 * _MOST_BY_CHANCE:
            name += " of two players" * (name[0] == "s" and chance > 1e-7)  # Or they hide the rest.
            counts[name] += len(group)
            expected[name] += comb(len(group), 2) * chance
            firsts: dict[int, Deal] = {}
            for deal in group:
                if (first := firsts.setdefault(deal.cards, deal)) is not deal:
                    pairs[name].append((first.place, deal.place))
    return {name: _Matches(counts[name], expected[name], tuple(pairs[name])) for name in counts}
