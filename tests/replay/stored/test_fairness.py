from random import Random

import pytest

from ledger.cards import FULL_DECK
from ledger.formats.files.reading import read_text
from replay.rules.games import find_game
from replay.statistics.fairness import Outcome, Sample, judge_deal, sample_of
from tests.replay.stored.samples import SHOWDOWN, headed

NAMES = ("Ana", "Ben", "Chen", "Dana", "Eli", "Fay")


def dealt(rng, hands, rig=None, deck=FULL_DECK, size=2, dealers=("Lena", "Marco")):
    """Marco's deals go through `rig`."""
    sample = Sample()
    for number in range(hands):
        dealer, cards = dealers[number % len(dealers)], rng.sample(deck, size * len(NAMES))
        holdings = [tuple(cards[at : at + size]) for at in range(0, len(cards), size)]
        if rig and dealer == "Marco":
            holdings = rig(holdings, rng)
        sample.add(dealer, deck, list(zip(NAMES, holdings, strict=True)))
    return sample


def redealing(unless, chance):
    def rig(holdings, rng):
        while not unless(holdings) and rng.random() < chance:
            cards = rng.sample(FULL_DECK, 12)
            holdings = list(zip(cards[::2], cards[1::2], strict=True))
        return holdings

    return rig


def best_to_ana(holdings, rng):
    best = sorted(holdings, key=lambda cards: -sum(map(FULL_DECK.index, cards)))
    return best if rng.random() < 0.3 else holdings


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("short-deck", 2), ("omaha", 4)])
def test_an_honest_deck_is_flagged_at_about_the_stated_rate(game, size):
    """At 1 in 5, so that few rooms measure it. Overlapping tests leave it somewhat below."""
    rng, deck = Random(game), find_game(game, ()).deck
    rooms = [judge_deal(dealt(rng, 60, None, deck, size, ["Lena"]), 0.2) for _ in range(120)]
    assert 0.05 <= sum(room.outcome is Outcome.UNEVEN for room in rooms) / 120 <= 0.27


@pytest.mark.parametrize(
    ("rig", "test"),
    [
        (redealing(lambda deal: all("As" not in cards for cards in deal), 0.95), "cards"),
        (redealing(lambda deal: sum(c[0] == "A" for h in deal for c in h) > 1, 0.6), "ranks"),
        (redealing(lambda deal: any(a[0] == b[0] for a, b in deal), 0.6), "pairs"),
        (redealing(lambda deal: sum(a[1] == b[1] for a, b in deal) > 1, 0.6), "suited cards"),
        (redealing(lambda deal: deal[0][0][0] == deal[0][1][0], 0.7), "a player's pairs"),
        (best_to_ana, "a player's high cards"),
    ],
)
def test_a_rigged_deal_is_caught_and_traced_to_its_dealer(rig, test):
    fairness = judge_deal(dealt(Random(test), 1600, rig))
    lena, marco = fairness.dealers
    assert test in [trial.name for trial in marco.failed]
    assert lena.outcome is Outcome.RANDOM
    assert "from Marco does not look random" in fairness.conclusion


def test_a_small_sample_is_not_passed():
    fairness = judge_deal(dealt(Random(1), 20))
    assert (fairness.outcome, "too small" in fairness.conclusion) == (Outcome.TOO_FEW, True)


FULL_LOG = SHOWDOWN.replace("Chen ?? ??", "Chen 4c 5d")
HEADS_UP = """hand: 1
game: holdem; betting: no-limit; blinds: 1/2; seat 1: Ana 50; seat 2: Ben 50; button: 1
Ana posts small blind 1; Ben posts big blind 2; deal Ana As Ah; deal Ben Ks Kh
Ana raises to 50 all-in; Ben calls 48 all-in; board 2c 7d 9h 3s Jd; Ana wins 100
"""


@pytest.mark.parametrize(
    ("text", "holdings"),
    [
        (FULL_LOG, 3),
        (FULL_LOG * 2, 3),
        (headed(FULL_LOG.replace("Ks Kh; deal", "?? ??; deal"), "hero: 3"), 1),
        (SHOWDOWN, 0),
        (HEADS_UP, 0),
        (FULL_LOG + headed(SHOWDOWN, "", 2), 0),
    ],
    ids=["a full log", "twice", "a hero", "shown", "only showdowns", "full only at times"],
)
def test_only_cards_that_the_play_did_not_select_are_used(text, holdings):
    assert judge_deal(sample_of(read_text(text))).overall.holdings == holdings
