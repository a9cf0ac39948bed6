"""The statistical tests. Each asks how often an honest deck would look at least this uneven."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from ledger.cards import Card, Cards
from replay.statistics.chance import Tally
from replay.statistics.fairness.counts import Counts, Luck, height
from replay.statistics.fairness.evidence import Test

_LEAST_EXPECTED = 5  # In every cell, for the chi-square distribution to hold.
_LEAST_HOLDINGS = 50  # For a player to be looked at alone.
_MANY = 300  # Couples.
_RANKS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces"
_RANK_WORDS = dict(zip("23456789TJQKA", _RANKS.split(), strict=True))
_SUIT_WORDS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


class Trial(NamedTuple):
    name: str
    p: float  # Already corrected for the players, if it is the most extreme of several.
    detail: str


def trials(counts: Counts) -> Iterator[Trial]:
    """Every test that the sample is large enough for."""
    yield from _frequencies(counts, "cards", lambda card: f"the {card}")
    yield from _frequencies(counts, "ranks", lambda card: _RANK_WORDS[card[0]])
    yield from _frequencies(counts, "suits", lambda card: _SUIT_WORDS[card[1]])
    deck, everyone = counts.deck, counts.everyone()
    # Three of a kind is three pairs at once, which a handful of larger holdings cannot absorb.
    if everyone.couples and (everyone.couples == everyone.holdings or everyone.couples >= _MANY):
        yield Trial("pairs", *_matches("pairs came", everyone.pairs, everyone, _chance(deck, 0)))
        yield Trial(
            "suited cards",
            *_matches("suited cards came", everyone.suited, everyone, _chance(deck, 1)),
        )
    regulars = {n: luck for n, luck in counts.players.items() if luck.holdings >= _LEAST_HOLDINGS}
    if regulars:
        heights = [_height(name, luck, deck) for name, luck in regulars.items()]
        yield _most_extreme("a player's high cards", heights)
    if regulars and everyone.couples:
        pairing = _chance(deck, 0)
        pairs = [_matches(f"{n} had pairs", x.pairs, x, pairing) for n, x in regulars.items()]
        yield _most_extreme("a player's pairs", pairs)


def tally_trial(test: Test, tallies: dict[str | None, Tally]) -> Trial | None:
    """Of everybody together or of each player, if there is enough to go by."""
    results = []
    for who, tally in tallies.items():
        if (count := tally.count) >= test.least and tally.deviation:
            figures = (tally.seen, tally.expected)
            seen, expected = (f"{n / count:.1%}" if test.averaged else figure(n) for n in figures)
            words = test.words.format(who=who, seen=seen, expected=expected, count=f"{count:,}")
            results.append((tally.p(), words))
    return _most_extreme(test.name, results) if results else None


def figure(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _frequencies(counts: Counts, name: str, kind: Callable[[Card], str]) -> Iterator[Trial]:
    """Pearson's test, with the smaller variance of cards that are drawn without replacement."""
    from scipy.special import chdtrc

    size, drawn = len(counts.deck), counts.cards.total()
    kinds = Counter(map(kind, counts.deck))
    seen = Counter[str]()
    for card, times in counts.cards.items():
        seen[kind(card)] += times
    expected = {each: drawn * cards / size for each, cards in kinds.items()}
    if min(expected.values()) < _LEAST_EXPECTED or not counts.spread:
        return
    variance = counts.spread / (size * (size - 1))
    terms = {each: (seen[each] - expected[each]) ** 2 / (kinds[each] * variance) for each in kinds}
    worst = max(terms, key=terms.__getitem__)
    detail = _against(f"{worst} came", seen[worst], expected[worst])
    yield Trial(name, float(chdtrc(len(kinds) - 1, sum(terms.values()))), detail)


def _chance(deck: Cards, part: int) -> float:
    """That two cards share their rank (part 0) or their suit (part 1)."""
    alike = Counter(card[part] for card in deck).values()
    return sum(n * (n - 1) for n in alike) / (len(deck) * (len(deck) - 1))


def _matches(what: str, seen: int, luck: Luck, chance: float) -> tuple[float, str]:
    """Couples from one deck are so nearly independent that their count is binomial."""
    from scipy.special import bdtr, bdtrc

    tails = bdtr(seen, luck.couples, chance), bdtrc(seen - 1, luck.couples, chance)
    return min(1.0, 2 * float(min(tails))), _against(what, seen, luck.couples * chance)


def _height(name: str, luck: Luck, deck: Cards) -> tuple[float, str]:
    from scipy.special import ndtr

    heights = list(map(height, deck))
    mean = fmean(heights)
    deviation = sqrt(pvariance(heights, mean) * luck.spread / (len(deck) - 1))
    p = 2 * float(ndtr(-abs(luck.height - mean * luck.cards) / deviation))
    average = luck.height / luck.cards
    return p, f"{name}'s cards averaged {average:.2f}, with an ace as 14, against {mean:.2f}"


def _most_extreme(name: str, results: list[tuple[float, str]]) -> Trial:
    p, detail = min(results)
    return Trial(name, min(1.0, p * len(results)), detail)


def _against(what: str, seen: int, expected: float) -> str:
    return f"{what} {seen:,} times, against {expected:,.0f} expected"
