"""Whatever a record holds, the audit ends in a report."""

import json
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from ledger.formats.jsonl import write_events
from replay import Verdict
from replay.judging.auditor import judge
from tests.proof.nonsense import any_hand, damaged
from tests.proof.tables import for_all_hands


def assert_reported(hand):
    try:
        report = judge(hand)  # Unvetted, so that even nonsense reaches the engine.
        assert json.loads(json.dumps(report.as_dict()))["verdict"] in list(Verdict)
        assert report.findings or report.verdict is Verdict.CLEAN
        assert all(debt.amount > 0 for debt in report.debts())
    except Exception as error:
        error.add_note(write_events(hand))
        raise


@given(st.integers())
def test_arbitrary_events_are_audited(seed):
    rng = Random(seed)
    for _ in range(30):
        assert_reported(any_hand(rng))


@for_all_hands()
def test_damaged_hands_are_audited(hand):
    rng = Random(hand.header.hand)
    for _ in range(4):
        assert_reported(damaged(hand, rng))
