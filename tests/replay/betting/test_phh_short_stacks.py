"""What PHH leaves open is settled by the record's own results, and never against a player."""

import pytest

from ledger import read_text
from replay import audit, export_hand

DEAL = ["d dh p1 7c2d", "d dh p2 AsAh", "d dh p3 KsKh"]
RUN_OUT = ["p2 sm -", "p3 sm -", "d db 2c7d9h", "d db 3s", "d db Jc"]


def phh(ante, stack, actions, final):
    """A tournament at 10/20. The big blind is short, and holds the best hand."""
    (hand,) = read_text(
        f"variant = 'NT'\nantes = [0, {ante}, 0]\nblinds_or_straddles = [10, 20, 0]\nmin_bet = 20\n"
        f"starting_stacks = [500, {stack}, 500]\nactions = {DEAL + actions}\n"
        f"finishing_stacks = {final}\nlevel = 1\n"
    )
    return hand


def codes(hand, book=None):
    return [finding.code for finding in audit(hand, book).findings]


RAISED = ["p3 cbr 40", "p1 f", *RUN_OUT]
BLIND_FIRST = [490, 10 + 10 + 20 + 20, 480]  # The ante, the small blind, the blind and its match.
ANTE_FIRST = [490, 20 + 10 + 10 + 10, 490]


@pytest.mark.parametrize("final", [BLIND_FIRST, ANTE_FIRST])
def test_either_order_of_ante_and_blind_is_right(final):
    assert codes(phh(20, 30, RAISED, final)) == []


def test_a_named_book_s_order_is_held_against_the_stacks():
    assert codes(phh(20, 30, RAISED, BLIND_FIRST), "tda") == []
    assert codes(phh(20, 30, RAISED, ANTE_FIRST), "tda") == ["wrong-forced-bet"]


def test_a_wrong_winner_is_wrong_in_any_order():
    assert codes(phh(20, 30, RAISED, [490, 0, 540])) == ["wrong-winner"]


@pytest.mark.parametrize("to", ["sheet", "events", "phh", "ohh"])
def test_a_copy_keeps_the_order(to):
    (copy,) = read_text(export_hand(phh(20, 30, RAISED, BLIND_FIRST), to)[0])
    assert codes(copy) == []


@pytest.mark.parametrize(("call", "faults"), [(15, ["wrong-call-amount"] * 2), (20, [])])
def test_cc_matches_the_largest_bet_unless_the_stacks_show_a_full_call(call, faults):
    actions = ["p3 cc", "p1 cc", "d db 2c7d9h", "p1 f", *RUN_OUT[:2], *RUN_OUT[3:]]
    final = [500 - call, 3 * 15, 500 - call + 2 * (call - 15)]
    found = codes(phh(0, 15, actions, final))
    assert [code for code in found if code != "needless-fold"] == faults


def test_a_partial_history_may_give_its_stacks_so_far():
    assert codes(phh(0, 500, ["p3 cbr 60", "p1 f"], [490, 480, 440])) == ["hand-cut-short"]


def test_a_pot_that_was_won_must_still_be_paid():
    hand = phh(0, 500, ["p3 cbr 60", "p1 f", "p2 f"], [490, 480, 480])
    assert codes(hand) == ["chips-not-conserved"]
