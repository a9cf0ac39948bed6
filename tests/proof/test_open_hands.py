"""A violation that is reported while a hand is being recorded is in its final report."""

from random import Random

import pytest
from attrs import evolve

from ledger.events import HandStarted, Seated
from ledger.hand import Hand
from replay import Severity, audit, simulate
from replay.dealer import FAULTS
from replay.dealer.faults import Planter, can_occur
from replay.dealer.lineup import Lineup
from replay.live.progress import progress
from replay.rules.games import GAMES
from tests.proof.tables import DEPTH

ONE_OF_EACH_KIND = ("holdem", "five-card-stud", "badugi", "three-card-holdem")


def violations(findings):
    return {(f.code, f.player, f.event) for f in findings if f.severity is Severity.VIOLATION}


def assert_never_withdrawn(hand):
    final = violations(audit(hand).findings)
    seated = sum(isinstance(event, HandStarted | Seated) for event in hand.events)
    for length in range(seated, len(hand.events)):
        now = progress(evolve(hand, events=hand.events[:length]))
        told = violations(now.findings) | violations(now.report.findings)
        assert told <= final, (length, hand.events)


@pytest.mark.parametrize("code", [code for code in FAULTS if code != "unreadable"])
def test_a_faulted_hand(code):
    for game in GAMES if DEPTH > 1 else ONE_OF_EACH_KIND:
        if can_occur(code, Lineup(game)):
            assert_never_withdrawn(next(Planter(code, Lineup(game)).attempts(Random(code + game))))


@pytest.mark.parametrize("game", GAMES)
def test_a_legal_hand(game):
    for hand in simulate(game, 2 * DEPTH, seed=12):
        assert_never_withdrawn(Hand(hand.events))
