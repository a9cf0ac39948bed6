from math import comb

import pytest

from replay.statistics.chance import Tally, draws, how_often


def tally(trials, chance, wins):
    counted = Tally()
    for number in range(trials):
        counted.add(number < wins, ((0, 1 - chance), (1, chance)))
    return counted


@pytest.mark.parametrize(
    ("trials", "chance", "wins"), [(10, 0.05, 4), (12, 0.5, 12), (200, 0.02, 14), (500, 0.45, 280)]
)
def test_a_tail_is_the_binomial_one_even_for_a_few_long_shots(trials, chance, wins):
    terms = (comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1))
    exact = 2 * sum(list(terms)[wins:])
    assert 0.9 * exact < tally(trials, chance, wins).p() < 1.5 * exact
    assert tally(trials, 1 - chance, trials - wins).p() == pytest.approx(exact, rel=0.5)


def test_what_the_record_leaves_open_is_taken_in_the_deals_favour():
    doubted = tally(100, 0.5, 30)
    doubted.doubt(0, 10)
    assert doubted.p() == pytest.approx(tally(100, 0.5, 40).p())
    doubted.doubt(0, 10)
    assert doubted.p() == 1


def test_draws_are_without_replacement():
    assert dict(draws(52, 4, 2))[2] == pytest.approx(1 / 221)


def test_a_chance_is_never_rounded_to_seem_rarer():
    assert how_often(1 / 2599.5) == "at most 1 time in 2,500"
