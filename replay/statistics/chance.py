"""How often chance would give a total, when the odds of each thing that it counts are known."""

from collections import Counter
from functools import cache
from math import comb, erfc, log, sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, Final, TypeAlias

from attrs import define, field

if TYPE_CHECKING:
    from replay.equity.strengths import Array

Odds: TypeAlias = tuple[tuple[float, float], ...]  # Each value that was possible, with its chance.

FALSE_ALARMS: Final = 0.01
NINE_IN_TEN: Final = 1.28  # Standard errors past a limit, for a bias to show that often.

_RAREST: Final = 1e-30
_ORDINARY: Final = 1.0  # Standard errors, within which the normal curve will do.
_STEPS: Final = 60


@define
class Tally:
    """What was seen, beside what might have been.

    Whatever the record leaves open is added to `low` and `high`, and is taken in the deal's favour.
    """

    seen: float = 0
    odds: Counter[Odds] = field(factory=Counter)
    low: float = 0
    high: float = 0

    def add(self, seen: float, odds: Odds, leeway: float = 0) -> None:
        """`leeway` is how far the mean of these odds may be out."""
        self.seen += seen
        self.odds[odds] += 1
        if leeway:
            self.doubt(-leeway, leeway)

    def doubt(self, low: float, high: float) -> None:
        """Allow that `seen - expected` should be greater by something in this range."""
        self.low += low
        self.high += high

    def absorb(self, other: "Tally") -> None:
        self.seen += other.seen
        self.odds.update(other.odds)
        self.doubt(other.low, other.high)

    @property
    def count(self) -> int:
        return self.odds.total()

    @property
    def expected(self) -> float:
        return sum(times * mean(odds) for odds, times in self.odds.items())

    @property
    def deviation(self) -> float:
        return sqrt(sum(times * variance(odds) for odds, times in self.odds.items()))

    def p(self) -> float:
        """The chance of a total as far out as this, on either side."""
        import numpy as np

        excess = self.seen - self.expected
        if excess + self.low <= 0 <= excess + self.high:
            return 1.0
        width = max(map(len, self.odds))
        table = np.array([odds + ((odds[0][0], 0.0),) * (width - len(odds)) for odds in self.odds])
        values, chances = table[:, :, 0], table[:, :, 1]
        # A total moves in steps, and half of one belongs to the tail.
        step = float(np.diff(np.sort(values), prepend=values.min(axis=1, keepdims=True)).max())
        side, least = (1, excess + self.low) if excess + self.low > 0 else (-1, -excess - self.high)
        times = np.array(list(self.odds.values()))
        return min(1.0, 2 * upper_tail(side * values, chances, times, least - step / 2))


def mean(odds: Odds) -> float:
    return sum(value * chance for value, chance in odds)


def variance(odds: Odds) -> float:
    return max(0.0, sum(value * value * chance for value, chance in odds) - mean(odds) ** 2)


@cache
def draws(cards: int, hits: int, taken: int) -> Odds:
    """How many hits there are among cards that are taken from so many, without replacement."""
    ways = [(n, comb(hits, n) * comb(cards - hits, taken - n)) for n in range(taken + 1)]
    return tuple((n, each / comb(cards, taken)) for n, each in ways if each)


def upper_tail(values: "Array", chances: "Array", times: "Array", excess: float) -> float:
    """The chance that a total passes its mean by so much. Each row is drawn from so many `times`.

    This is the saddlepoint method. The normal curve would make a few long shots that came in look
    hundreds of times rarer than they are.
    """
    import numpy as np

    values = values - (values * chances).sum(axis=1, keepdims=True)
    spread = sqrt(float(times @ (values**2 * chances).sum(axis=1)))
    if spread < 1e-9:
        return 1.0
    if excess < _ORDINARY * spread:
        return _beyond(excess / spread)
    tops = np.where(chances > 0, values, -np.inf).max(axis=1)
    below = np.minimum(values - tops[:, None], 0)
    # No total is rarer than that of every draw at its greatest.
    rarest = float(np.exp(times @ np.log((chances * (below > -1e-9)).sum(axis=1))))
    room = float(times @ tops) - excess
    if room < 1e-6 * spread:
        return max(rarest, _RAREST)
    low, high, tilt = 0.0, np.inf, excess / spread**2
    for _ in range(_STEPS):
        weights = chances * np.exp(tilt * below)
        totals = weights.sum(axis=1)
        means = (weights * below).sum(axis=1) / totals
        curve = float(times @ ((weights * below**2).sum(axis=1) / totals - means**2))
        gap = float(times @ means) + room
        if abs(gap) < 1e-4 * min(spread, room):
            break
        low, high = (tilt, high) if gap < 0 else (low, tilt)
        guess = tilt - gap / max(curve, 1e-12)
        tilt = guess if low < guess < min(high, 4 * tilt) else min(2 * tilt, (low + high) / 2)
    exponent = max(1e-12, -tilt * room - float(times @ np.log(totals)))
    w, u = sqrt(2 * exponent), tilt * sqrt(max(curve, 1e-300))
    tail = min(_beyond(w + log(u / w) / w), float(np.exp(-exponent)))  # The second is a bound.
    return max(tail, rarest, _RAREST)


def _beyond(errors: float) -> float:
    return erfc(errors / sqrt(2)) / 2


def standard_errors(p: float) -> float:
    """How far from the middle of the normal curve a result is that is as rare, on either side."""
    return abs(NormalDist().inv_cdf(max(p, _RAREST) / 2))


def how_often(p: float) -> str:
    """`1 time in 2,500`. The figure is rounded down, so it never makes a thing seem rarer."""
    if p < 1e-9:
        return "less than 1 time in a billion"
    times = int(1 / p)
    unit = 10 ** max(0, len(str(times)) - 2)
    return f"at most 1 time in {times // unit * unit:,}"
