"""The suite asks only what the book asks, and a simple engine fails it under each planted bug."""

import json
from functools import cache
from itertools import islice

import pytest

from ledger.events import Discarded, Post, Posted, Raised
from replay.conformance.places import betting, extras, house, mixed, pots, rankings, stud
from replay.conformance.plan import Spread
from replay.conformance.planning import plans, scenarios_from
from replay.dealer import Dealer, Setup
from replay.dealer.simulation import lineup_for
from replay.rules.games import GAMES
from tests.conformance.adapters import at, no_limit_holdem
from tests.conformance.simple_engine import SimpleEngine, first_departure
from tests.conformance.soundness import objections


def part(game, places, *, betting=None, book=None, plain=True, seed=0, every=1, named=""):
    """Some of a suite, since a whole one takes seconds. `benchmarks.suites` audits them whole."""
    spread = Spread.of(lineup_for(game, (), betting, None, book, plain))
    chosen = (plan for plan in plans(spread, seed, places) if named in plan.name)
    return list(scenarios_from(spread, islice(chosen, 0, None, every), seed))


@cache
def lines(place):
    """As JSON, from the suite of no-limit hold'em or from the one that has the place."""
    if place == "cap":
        scenarios = part("holdem", [betting.caps], betting="limit")
    elif place == "fixed-sizes":
        scenarios = part("holdem", [betting.sizes], betting="limit")
    elif place == "pot-limit":
        scenarios = part("holdem", [betting.pot_limit], betting="pot-limit")
    elif place == "split-pot":
        scenarios = part("omaha-hi-lo", [pots.split_pots], every=7)
    else:
        scenarios = at(place)
    return [scenario.as_dict() for scenario in scenarios]


# Each is to be caught by the place that is there for it, and not by the luck of a random hand.
BUGS = {
    "heads-up": ["heads-up blinds swapped", "heads-up button always first"],
    "order": ["anybody may act", "big blind has no option", "check against a bet", "short calls"],
    "minimum-raise": [
        "minimum is a big blind",
        "minimum is twice the bet",
        "minimum is a chip short",
        "minimum carries over",
        "cap in no limit",
        "bets beyond the stack",
    ],
    "short-all-in": [
        "any all-in reopens",
        "half a raise reopens",
        "a check is no action",
        "exactly enough does not reopen",
        "no short all-ins",
        "short all-in lowers the minimum",
    ],
    "all-ins-added-up": ["all-ins do not add up", "all-ins add up for everybody"],
    "short-blind": ["short blind lowers the call", "uncalled bet stays in"],
    "side-pots": ["no side pots", "one side pot"],
    "odd-chip": [
        "odd chip is lost",
        "odd chips all to one",
        "odd chip to the lowest seat",
        "odd chip starts at the button",
        "side pots are pooled",
        "folded stakes make pots",
    ],
    "kickers": [
        "no last kicker",
        "flush by its top card",
        "no kicker with quads",
        "no kicker with two pair",
        "full house by its pair",
    ],
    "ranking": ["no wheel", "wheel is ace high", "straights wrap", "straight beats flush"],
    "playing-the-board": ["board does not play"],
    "ties": ["sixth card plays"],
    "cap": [
        "blind is not the first bet",
        "a fold lifts the cap",
        "heads-up cap",
        "any all-in counts as a bet",
    ],
    "fixed-sizes": ["small bets on the turn"],
    "pot-limit": ["pot leaves out the call", "pot leaves out folded chips"],
    "split-pot": ["no quarters", "odd chip goes low", "any five in Omaha"],
}


@pytest.mark.parametrize("place", [*BUGS, "best-five", "random"])
def test_the_simple_engine_passes(place):
    assert lines(place)
    departures = {line["name"]: first_departure(SimpleEngine(), line) for line in lines(place)}
    assert {name: why for name, why in departures.items() if why} == {}


@pytest.mark.parametrize(("place", "bug"), [(place, bug) for place in BUGS for bug in BUGS[place]])
def test_a_planted_bug_is_caught(place, bug):
    assert any(first_departure(SimpleEngine(bug), line) for line in lines(place))


@pytest.mark.parametrize("game", GAMES)
def test_hands_are_clean_and_refusals_are_violations(game):
    number, places = list(GAMES).index(game), [betting.short_all_ins, stud.bring_ins, extras.extras]
    if GAMES[game].is_banked:
        scenarios = part(game, [house.decisions])
    else:
        structure = ("no-limit", "limit", "pot-limit")[number % 3]
        scenarios = part(game, places, betting=structure, plain=False, every=90 + number)
    assert any(turn.refuse for scenario in scenarios for turn in scenario.turns)
    assert [objection for scenario in scenarios for objection in objections(scenario)] == []


def test_a_line_has_the_agreed_shape():
    line = json.loads(json.dumps(lines("short-all-in")[1]))
    assert line["name"] == "short-all-in/short/pre-flop"
    assert [*line] == ["name", "rule", "deck", "events", "final_stacks", "turns"]
    assert len(set(line["deck"])) == 52
    # A raise of 24 to 34, and an all-in of 23 more. The big blind may raise, but not the raiser.
    *_, blind, raiser = line["turns"][:4]
    assert [*blind] == ["position", "seat", "call", "least_raise", "greatest_raise", "refuse"]
    assert (blind["call"], blind["least_raise"], blind["greatest_raise"]) == (47, 81, 1000)
    assert (raiser["call"], raiser["least_raise"], raiser["greatest_raise"]) == (23, None, None)
    assert {"type": "raised", "seat": raiser["seat"], "to": 81} in raiser["refuse"]
    called = {"type": "called", "seat": raiser["seat"], "amount": 23}
    assert line["events"][raiser["position"]] == called


def test_names_are_unique_and_a_plain_suite_is_plain():
    scenarios = no_limit_holdem()
    assert len({each.name for each in scenarios}) == len(scenarios)
    posts = {e.kind for each in scenarios for e in each.events if type(e) is Posted}
    assert posts == {Post.SMALL_BLIND, Post.BIG_BLIND}
    assert {(each.hand.header.chip, each.hand.header.scale) for each in scenarios} == {(1, 0)}


def test_the_seed_decides_the_suite():
    first, again, other = (
        part("holdem", [mixed.random_hands], seed=s, every=20) for s in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("game", "place"),
    [("badugi", betting.draws), ("razz", betting.order), ("omaha", betting.order)],
)
def test_the_deck_deals_the_hand(game, place):
    for scenario in part(game, [place], every=5):
        seats = [event for event in scenario.events if event.tag == "seated"]
        dealer = Dealer(Setup(scenario.events[0], seats), deck=scenario.deck)
        for turn in scenario.turns:
            dealer.act(scenario.events[turn.position])
        assert dealer.hand == scenario.hand


def test_a_draw_replaces_every_card():
    [scenario] = part("badugi", [betting.draws], named="4-cards")
    assert [len(e.cards) for e in scenario.events if type(e) is Discarded] == [4] * 6


def test_short_deck_has_its_own_rankings():
    spread = Spread.of(lineup_for("short-deck", (), None, None, None))
    rules = {plan.name: plan.rule for plan in plans(spread, 0, [rankings.showdowns])}
    assert "ranking/flush-over-full-house" in rules
    assert rules["ranking/ace-low-straight-loses"].endswith("beats a straight, nine high")


def test_a_house_option_is_neither_asked_for_nor_refused():
    """With blinds of 5 and 10 the pot allows 35, or 40 if the small blind counts as a big one."""
    for book, sure, refused in (("wsop-live", 40, 41), ("tda", 35, 36), ("roberts", 35, 41)):
        [scenario] = part("omaha", [betting.pot_limit], book=book, named="/pot/pre-flop")
        turn = scenario.turns[0]
        above = [each.to for each in turn.refuse if type(each) is Raised and each.to > sure]
        assert turn.greatest_raise == sure
        assert min(above) >= refused


def test_a_site_with_no_observed_rule_is_not_held_to_one():
    def uneven(book):
        scenarios = part("holdem", [pots.split_pots], book=book, named="2-of-3-tie-1/all-in")
        return [scenario.name for scenario in scenarios]

    assert (len(uneven("pokerstars")), uneven("online")) == (1, [])
    [capped] = part("holdem", [betting.caps], betting="limit", book="online", named="reached/flop")
    assert list(objections(capped)) == []


def test_no_call_is_asked_for_that_could_be_either_of_two():
    """Heads-up against a big blind of 7, the small blind may add 2, or add 5 and take 3 back."""
    names = {scenario.name for scenario in at("short-blind")}
    assert "short-blind/big-blind-of-7-among-3-and-call" in names
    assert "short-blind/big-blind-of-7-among-2-and-call" not in names
