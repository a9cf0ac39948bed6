"""Hands in a dealer's words."""

from collections.abc import Sequence

from replay.ranking.ranking import Category

_NAMES = "ace two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_WORDING = {
    Category.HIGH_CARD: "{top} high",
    Category.ONE_PAIR: "a pair of {tops}",
    Category.FOUR_STRAIGHT: "a four-straight, {top} high",
    Category.FOUR_FLUSH: "a four-flush, {top} high",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three {tops}",
    Category.STRAIGHT: "a straight, {top} high",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four {tops}",
    Category.STRAIGHT_FLUSH: "a straight flush, {top} high",
}


def announce(category: Category, values: Sequence[int]) -> str:
    top, second = _NAMES[values[0] - 1], _NAMES[values[len(values) > 1] - 1]
    return _WORDING[category].format(top=top, tops=_plural(top), seconds=_plural(second))


def spell(values: Sequence[int]) -> str:
    """Low hands are read out rank by rank: `7-5-4-3-2`."""
    return "-".join("A23456789TJQKA"[value - 1] for value in values)


def _plural(name: str) -> str:
    return name + ("es" if name == "six" else "s")
