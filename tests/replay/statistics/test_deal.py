"""Run-outs, repeats, the hand before, upcards and the house."""

from itertools import pairwise
from pathlib import Path

import pytest
from attrs import evolve

from ledger import events as ev
from ledger.cards import UNKNOWN
from ledger.formats.files.reading import read_text
from ledger.hand import Hand, Source
from replay.statistics.fairness import Outcome, sample_of
from tests.replay.statistics.samples import (
    copied,
    failed,
    folded_deals,
    judged,
    shuffles,
    table,
    turn_all_ins,
)

POKERNOW = (Path(__file__).parents[3] / "fixtures/formats/pokernow/cash.csv").read_text("utf-8")


def test_a_player_who_wins_every_all_in_is_beyond_chance():
    found = failed(turn_all_ins(80, lambda lead, *_: lead > 0))
    assert "80 all-ins" in found["a player's all-ins"]


def test_a_river_that_pairs_one_player_is_traced_to_them():
    def pairs(lead, ana, board, rng):
        return board[-1][0] in (ana[0][0], ana[1][0]) or rng.random() < 0.12

    assert "paired Ana" in failed(turn_all_ins(60, pairs))["a player's last cards"]


def test_honest_run_outs_pass_and_the_conclusion_claims_no_more():
    fairness = judged(turn_all_ins(110))
    tested, untested = fairness.conclusion.split("Not tested")
    assert (fairness.outcome, fairness.overall.all_ins) == (Outcome.RANDOM, 110)
    assert ("run-outs" in tested, "starting hands" in tested) == (True, False)
    assert "starting hands" in untested
    ana, ben = (line["points"][-1] for line in fairness.luck if line["player"])
    assert ana["expected"] + ben["expected"] == pytest.approx(110, abs=0.01)


def test_all_ins_that_were_shown_only_because_of_who_won_are_not_used():
    """Ben shows only to win, so he wins every all-in whose cards are known."""
    fairness = judged(turn_all_ins(60, losers_muck=True))
    assert (fairness.overall.all_ins, fairness.unusable_all_ins) == (0, 60)
    assert "losers' cards are often missing" in fairness.conclusion


def test_a_few_unshown_all_ins_are_allowed_for():
    hands = [
        *turn_all_ins(40),
        *copied(turn_all_ins(3, lambda lead, *_: lead > 0, True), Source("b", "events"), 50),
    ]
    [ben] = [
        t
        for (_, test, who), t in sample_of(hands).tallies.items()
        if (test.name, who) == ("a player's all-ins", "Ben")
    ]
    assert (ben.count, ben.low, ben.high) == (40, -3, 0)


def test_repeated_deals_are_found_and_count_once():
    decks = shuffles(100)
    fairness = judged(folded_deals(decks + decks[:7]))
    assert [trial.name for trial in fairness.overall.failed] == ["repeated deals"]
    assert fairness.overall.failed[0].detail.startswith("7 of 107 hands")
    assert fairness.overall.hands == 100


@pytest.mark.parametrize(
    "copy",
    [
        {"source": Source("log", "events")},
        {"source": Source("other", "events"), "renumber": 500, "rename": "x"},
        {"source": Source("other", "phh"), "renumber": 500},
    ],
    ids=["again", "anonymized", "converted"],
)
@pytest.mark.parametrize("hands", [list(folded_deals(shuffles(30))), list(turn_all_ins(12))])
def test_two_records_of_a_hand_are_one_hand(hands, copy):
    once, twice = judged(hands), judged([*hands, *copied(hands, **copy)])
    assert twice.overall == once.overall
    assert twice.left_out["seen before"] == len(hands)


def test_a_shuffle_that_leaves_cards_near_the_top_is_found():
    decks = shuffles(200)
    for last, deck in pairwise(decks):
        at = deck.index(last[7])
        deck[0], deck[at] = deck[at], deck[0]
    assert "cards from the hand before" in failed(folded_deals(decks))
    assert failed(folded_deals(shuffles(200))) == {}


def test_a_flop_that_draws_on_the_last_one_is_found():
    last = []

    def echoes(lead, ana, board, rng):
        is_wanted = not last or bool({*last[-1]} & {*board[:3]})
        last.extend([board] * is_wanted)
        return is_wanted

    assert "flops from the hand before" in failed(turn_all_ins(60, echoes))


def face_down(hand):
    def hidden(event):
        is_dealt = type(event) is ev.Dealt and event.seat != ev.HOUSE
        return evolve(event, down=(UNKNOWN,) * len(event.down)) if is_dealt else event

    return Hand(tuple(map(hidden, hand.events)))


def test_stud_upcards_are_tested_with_no_hole_cards():
    hands = table("best-cards", 100, "five-card-stud", 5, rate=1)
    assert "Ana" in failed(map(face_down, hands))["first upcards: a player's high cards"]


def test_the_houses_cards_are_tested():
    hands = table("best-cards", 40, "three-card-holdem", 4, rate=1)
    assert "the house's high cards" in failed(map(face_down, hands))
    honest = table("honest", 90, "three-card-holdem", 1)
    assert failed(honest) == {}
    loses = ev.Spot.RAISE, ev.Outcome.LOSE
    lost = [h for h in honest if ev.WagerSettled(min(h.names), *loses, 0) in h.events]
    assert "the house's hand" in failed(lost)


def test_the_owner_of_a_pokernow_log_has_unselected_cards():
    assert judged(read_text(POKERNOW)).overall.holdings == POKERNOW.count("Your hand is") > 0
