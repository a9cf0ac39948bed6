"""Two faults that have nothing to do with each other give two findings."""

from itertools import product
from random import Random

import pytest
from attrs import evolve

from ledger.hand import Hand
from replay import CannotDeal, Severity, audit
from replay.dealer import play_out
from replay.dealer.faults import Planter, can_occur
from replay.dealer.faults.planter import CarelessDealer
from replay.dealer.lineup import Lineup, plain_setup
from tests.proof.tables import DEPTH

IN_PLAY = (
    *("wrong-forced-bet", "out-of-turn", "raise-too-small", "wrong-bet-size"),
    *("over-pot-limit", "wrong-call-amount", "raise-past-cap", "wrong-bring-in"),
)
AFTERWARDS = ("wrong-winner", "chips-not-conserved", "wrong-card-count", "wrong-burn")
GAMES = ("holdem", "omaha", "five-card-stud")


def tables(first, second):
    """Each game's table, where one suits both faults."""
    for game in GAMES:
        if can_occur(first, Lineup(game)):
            planter = Planter(first, Lineup(game))
            if can_occur(second, planter.lineup):
                yield planter.lineup, planter.recipe, Planter(second, planter.lineup).recipe


def played(lineup, recipe, rng):
    """Dealers who have made the recipe's slip."""
    for _ in range(400):
        try:
            dealer = CarelessDealer(plain_setup(lineup, rng), recipe, rng)
            play_out(dealer, rng, recipe.style)
        except CannotDeal:
            continue
        if dealer.slipped:
            yield dealer


def assert_both_found(hands, first, second, book):
    seen = 0
    for seen, hand in enumerate(hands, 1):
        proved = [f.code for f in audit(hand, book).findings if f.severity is Severity.VIOLATION]
        assert sorted(proved) == sorted([first, second]), hand.events
        if seen == 3 * DEPTH:
            break
    return seen


# A blind that is a chip too large may be why the payout is a chip short, so that is one fault.
PAIRS = sorted(set(product(IN_PLAY, AFTERWARDS)) - {("wrong-forced-bet", "chips-not-conserved")})


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_slip_in_play_hides_no_fault_of_the_deal_or_the_payout(first, second):
    rng, checked = Random(first + second), 0
    for lineup, slip, later in tables(first, second):
        edited = (later.edit(dealer, rng) for dealer in played(lineup, slip, rng))
        hands = (Hand(tuple(events)) for events in edited if events)
        checked += assert_both_found(hands, first, second, lineup.book)
    assert checked


class SecondSlip:
    """Slips once more, on a later street than the first slip."""

    def __init__(self, recipe):
        self.recipe, self.made, self.first_street = recipe, set(), {}

    def __call__(self, dealer, event, rng):
        if not dealer.slipped:
            self.first_street[dealer] = dealer.table.street
            return None
        later = dealer.table.street > self.first_street[dealer] and dealer not in self.made
        instead = (
            later and isinstance(event, self.recipe.on) and self.recipe.slip(dealer, event, rng)
        )
        if instead:
            self.made.add(dealer)
        return instead or None


@pytest.mark.parametrize("first", IN_PLAY)
def test_a_slip_hides_none_on_a_later_street(first):
    rng, checked = Random(first), 0
    for second in ("out-of-turn", "raise-too-small", "wrong-bet-size", "wrong-call-amount"):
        for lineup, slip, later in tables(first, second):
            again = SecondSlip(later)
            dealers = played(lineup, evolve(slip, steer=again), rng)
            hands = (dealer.hand for dealer in dealers if dealer in again.made)
            checked += assert_both_found(hands, first, second, lineup.book)
    assert checked
