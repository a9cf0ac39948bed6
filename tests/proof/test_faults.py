"""Every finding has a planted fault that yields it, and no unrelated violation."""

from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from replay import Severity, audit
from replay.checks import across_hands
from replay.checks.codes import CODES, Code
from replay.dealer import FAULTS
from replay.dealer.faults import Planter, can_occur
from replay.dealer.lineup import Lineup
from replay.rules.games import GAMES
from tests.proof.tables import DEPTH

ONE_OF_EACH_KIND = ("holdem", "omaha-hi-lo", "razz", "suoha", "badugi", "three-card-holdem")


def assert_only_fault(code, hand):
    findings = audit(hand).findings
    assert code in {finding.code for finding in findings}
    assert {finding.code for finding in findings if finding.severity is Severity.VIOLATION} <= {
        code
    }


def test_every_code_that_one_hand_can_have_is_planted():
    of_several = {code.name for code in vars(across_hands).values() if isinstance(code, Code)}
    assert set(FAULTS) == set(CODES) - of_several


@pytest.mark.parametrize("code", FAULTS)
def test_the_audit_finds_each_fault_the_first_time_that_it_is_made(code):
    """`attempts` has not asked the audit, so a fault that it misses fails here."""
    games = [g for g in (GAMES if DEPTH > 1 else ONE_OF_EACH_KIND) if can_occur(code, Lineup(g))]
    assert games
    for game in games:
        planter, rng = Planter(code, Lineup(game)), Random(f"{code} {game}")
        for _ in range(2):
            assert_only_fault(code, next(planter.attempts(rng)))


@given(st.sampled_from(FAULTS), st.sampled_from(list(GAMES)), st.integers(0, 10**9))
def test_faulted_hands_hold_their_fault(code, game, seed):
    """Any game and seed, and again before the planter has had the audit sift them."""
    assume(can_occur(code, Lineup(game)))
    assert_only_fault(code, next(Planter(code, Lineup(game)).attempts(Random(seed))))
