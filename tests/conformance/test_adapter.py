"""The Python adapter: under pytest, under Hypothesis, driven at random, and for real engines."""

from pathlib import Path

import pytest
from hypothesis import Phase, given, settings

from examples.pokerkit_adapter import PokerKitAdapter
from examples.texasholdem_adapter import TexasHoldemAdapter
from ledger import read_text
from ledger.errors import FloorcallError
from ledger.events import Action
from replay import audit
from replay.conformance import EngineFault, check, check_all, drive
from replay.strategies import scenarios
from tests.conformance.adapters import Adapter, at


def test_a_fault_is_told_with_its_rule_and_a_sheet_that_audits_the_same():
    with pytest.raises(EngineFault) as caught:
        check(Adapter("any all-in reopens"), at("short-all-in")[1])
    story, sheet = str(caught.value).split("\n\n")
    assert story.startswith("raise-not-reopened: the engine allowed this")
    assert "rules 175-177" in story
    [hand] = read_text(sheet)
    assert audit(hand).findings[0].code == "raise-not-reopened"


def test_faults_are_gathered_by_cause_and_may_be_ignored():
    hands, engine = at("odd-chip")[:12], Adapter("odd chip to the lowest seat")
    results = check_all(engine, hands)
    [(code, faults)] = results.by_cause.items()
    assert code == "wrong-odd-chip"
    assert len(faults[0].hand.events) == min(len(fault.hand.events) for fault in faults)
    assert str(results).count("scenario:") == 1 < len(faults)
    for word in ("wrong-odd-chip", "odd-chip"):
        waived = check_all(engine, hands, ignore=[word])
        assert (waived.faults, waived.ignored) == ([], len(faults))
    assert check_all(engine, hands, ignore=["odd"]).ignored == 0


def test_the_greatest_raise_is_tried_though_the_hand_does_not_make_it():
    class NoAllIns(Adapter):
        def act(self, action):
            return not getattr(action, "all_in", False) and super().act(action)

    scenario = at("heads-up")[0]
    assert [e.tag for e in scenario.events if isinstance(e, Action)] == ["folded"]
    with pytest.raises(EngineFault, match=r"refused-legal-action: .* raises to 1000"):
        check(NoAllIns(), scenario)


def test_a_crash_is_a_fault_and_a_slip_in_the_adapter_is_not():
    scenario, engine = at("heads-up")[0], Adapter()
    engine.stacks = lambda: [995, 1005]
    with pytest.raises(FloorcallError, match="must map seats"):
        check(engine, scenario)
    engine.act = lambda action: None
    with pytest.raises(FloorcallError, match="must return True"):
        check(engine, scenario)
    engine.act = lambda action: 1 // 0
    with pytest.raises(EngineFault, match=r"engine-crashed: .*ZeroDivisionError"):
        check(engine, scenario)


@settings(max_examples=10)
@given(scenarios("holdem", plain=True))
def test_a_sound_engine_passes_drawn_hands(scenario):
    check(Adapter(), scenario)


def test_hypothesis_shrinks_to_the_shortest_hand():
    @settings(phases=[Phase.generate, Phase.shrink], derandomize=True)
    @given(scenarios("holdem", plain=True))
    def run(scenario):
        check(Adapter("minimum is a chip short"), scenario)

    with pytest.raises(EngineFault) as caught:
        run()
    assert "<Scenario drawn>" in "".join(caught.value.__notes__)
    hand = caught.value.hand
    assert len(hand.names) == 2
    assert [event.to for event in hand.events if isinstance(event, Action)] == [19]


def test_an_engine_with_its_own_deck_is_driven_and_audited():
    sound = drive(Adapter(), "holdem", 10)
    assert sound.faults == []
    assert {audit(hand).verdict for hand in sound.hands} == {"clean"}
    assert "wrong-winner" in drive(Adapter("no side pots"), "holdem", 10).by_cause


def test_a_driven_engine_is_not_judged_on_cards_that_it_never_gave():
    engine = Adapter()
    engine.cards = lambda: (engine.engine.hole, [])
    assert [*drive(engine, "holdem", 3).by_cause] == ["wrong-card-count"]


class Halving(Adapter):
    """An odd chip is cut in two."""

    def start(self, deal):
        super().start(deal)
        engine = self.engine
        engine.share = lambda pot, seats: engine.chips.update(
            {seat: engine.chips[seat] + pot / len(seats) for seat in seats}
        )


def test_half_chips_are_an_odd_chip_fault_only_where_the_chip_is_whole():
    scenario = next(each for each in at("odd-chip") if "2-of-3" in each.name)
    [fault] = check_all(Halving(), [scenario]).faults
    assert (fault.code, fault.hand.header.scale) == ("wrong-odd-chip", 1)


def test_texasholdem_reopens_the_betting_and_misplaces_odd_chips():
    hands = [*at("short-all-in")[:12], *at("odd-chip")[:12], *at("kickers")[:3]]
    assert {*check_all(TexasHoldemAdapter(), hands).by_cause} == {
        "raise-not-reopened",
        "wrong-odd-chip",
    }
    assert len(drive(TexasHoldemAdapter(), "holdem", 3).hands) == 3


def test_pokerkit_plays_the_ordinary_hands():
    assert check_all(PokerKitAdapter(), [*at("heads-up"), *at("side-pots")[:2]]).faults == []
    assert "wrong-odd-chip" in check_all(PokerKitAdapter(), at("odd-chip")[:8]).by_cause


def test_the_examples_are_short():
    examples = list((Path(__file__).parents[2] / "examples").glob("*_adapter.py"))
    assert [len(each.read_text("utf-8").splitlines()) < 60 for each in examples] == [True] * 2
