import json
from decimal import Decimal
from pathlib import Path

import pytest
from attrs import evolve

from ledger.events import Derivation, PaidAside, RaiseCapHit, Ruled, Transfer
from ledger.formats.files.reading import read_paths
from ledger.hand import Hand
from replay.story import compare, tell
from tests.replay.harness import blinds, limit, read

FIXTURES = Path(__file__).parents[3] / "fixtures"


def case(name):
    return next(read_paths([FIXTURES / "cases" / name]))


def frame_of(story, sentence):
    return next(frame for frame in story.frames if frame.sentence.startswith(sentence))


def sums(entries):
    return {entry.name: entry.amount for entry in entries}


def test_pots_form_when_the_wagers_are_gathered():
    story = tell(case("odd-chips-pot-by-pot.hand"))
    closing, flop = frame_of(story, "Ben calls 23"), frame_of(story, "The board takes Ad")
    assert [seat.wager for seat in closing.seats] == [1, 25, 25, 25, 25]
    assert (closing.pots, closing.total) == ((), 101)
    assert [seat.state for seat in flop.seats] == ["folded", "to-act", "all-in", "in", "in"]
    river = frame_of(story, "The board takes 6s")
    assert [(pot.amount, pot.eligible) for pot in river.pots] == [(101, (2, 3, 4)), (51, (2, 4))]


def test_the_arithmetic_and_the_odd_chip_are_explained():
    main, side = tell(case("odd-chips-pot-by-pot.hand")).showdown.pots
    assert sums(main.put_in) == {"Ana": 1, "Ben": 25, "Chen": 25, "Dana": 25, "Eli": 25}
    assert sums(side.put_in) == {"Ben": 23, "Dana": 23, "Eli": 5}
    assert sums(side.parts[0].shares) == {"Ben": 26, "Dana": 25}
    assert "Ben, the first winner left of the button" in side.parts[0].odd_chip


def test_a_suit_tiebreak_names_the_cards_that_decide_it():
    (part,) = tell(case("suoha-clubs-beat-diamonds.hand")).showdown.pots[0].parts
    assert "Qc beats Qd" in part.why
    assert [hand.cards[0] for hand in part.hands] == ["Qc", "Qd"]


def test_a_house_game_has_its_spots_and_the_houses_hand():
    story = tell(case("three-card-ante-pushes.hand"))
    flop, last = frame_of(story, "The board takes Jh"), story.frames[-1]
    assert [choice.action for choice in flop.to_act.choices] == ["fold", "wager"]
    assert [card.card for card in flop.house] == ["??", "??"]
    assert [(bet.spot, bet.result) for bet in last.seats[0].bets] == [("ante", 0), ("raise", 20)]
    assert last.seats[0].stack == 220
    assert [hand.description for hand in story.showdown.hands] == [
        "a pair of jacks",
        "a pair of threes",
    ]


def test_a_draw_shows_the_hand_shrink_and_fill():
    sheet = blinds(50, 50, game="five-card-draw") + (
        "deal Ana Ks Kd Qc 4h 2s; Ben calls; Ana checks; Ana discards 4h 2s; Ana draws Kh 3d"
    )
    *_, thrown, drawn = tell(read(sheet), reveal=True).frames
    assert [card.card for card in thrown.seats[0].cards] == ["Ks", "Kd", "Qc"]
    assert [card.card for card in drawn.seats[0].cards] == ["Ks", "Kd", "Qc", "Kh", "3d"]
    assert [card.card for card in drawn.seats[1].cards] == ["??"] * 5


def test_a_cap_is_derived_afresh_and_a_stored_one_is_not_believed():
    raises = "Chen raises to 8; Ana raises to 12; Ben raises to 16; Chen raises to 20"
    hand = read(blinds(99, 99, 99, **limit(4)) + raises)
    forged = RaiseCapHit(8, derived=Derivation("wsop-live", "0"))
    frames = tell(evolve(hand, events=(*hand.events[:7], forged, *hand.events[7:]))).frames
    assert [frame.event for frame in frames if frame.milestones] == [10]
    assert frames[7].minor
    assert frames[7].to_act.closed is None
    assert frames[10].to_act.closed == "the round is capped after a bet and 4 raises"


def test_a_ruling_on_record_clears_the_debt():
    hand = case("three-card-ante-overpaid.hand")
    (debt,) = tell(hand).ruling.debts
    assert (debt.payer, debt.payee, debt.amount) == ("Ana", "the house", 10)
    ruled = Ruled(by="Mei", at="2025-03-01", why="overpaid", transfers=(Transfer(1, -1, 10),))
    story = tell(evolve(hand, events=(*hand.events, ruled)))
    assert not story.ruling.debts
    assert story.trail[0].transfers[0].words == "Ana pays the house 10"


@pytest.mark.parametrize("folder", ["formats", "cases"])
def test_every_story_adds_up(folder):
    for hand in read_paths(p for p in (FIXTURES / folder).iterdir() if p.suffix != ".json"):
        story, where = tell(hand, reveal=True), (hand.source.name, hand.source.line)
        json.dumps(story.as_dict())
        assert [frame.event for frame in story.frames] == list(range(len(hand.events)))
        assert sum(len(frame.findings) for frame in story.frames) == len(story.report.findings)
        for pot in story.showdown.pots:
            assert sum(each.amount for each in pot.put_in) == pot.amount, where
        for first, last, result in zip(
            story.frames[0].seats, story.frames[-1].seats, story.report.players, strict=True
        ):
            if first.stack is not None and result.recorded_net is not None:
                net = Decimal(result.recorded_net).scaleb(-story.report.scale)
                assert last.stack - first.stack == net, where


def test_a_comparison_names_the_setting_on_which_the_books_part():
    comparison = compare(case("limit-cap-shrinks-no-book.hand"))
    verdicts = {report.rules: report.verdict for report in comparison.reports}
    assert len(verdicts) == 6
    assert (verdicts["wsop-live"], verdicts["roberts"]) == ("violation", "clean")
    assert "heads_up" in [difference.setting for difference in comparison.differences]
    assert not compare(case("suoha-clubs-beat-diamonds.hand")).differences


def test_the_table_maximum_is_not_called_all_in():
    story = tell(read(blinds(100, 40, more="maximum: 40") + "Ben raises to 40; Ana calls"))
    *_, raised, called = story.frames
    assert raised.sentence == "Ben raises to 40 and is all-in"
    assert raised.to_act.words.startswith("Ana may fold or call 38.")
    assert called.sentence == "Ana calls 38 and is in for the maximum"
    assert [seat.state for seat in called.seats] == ["at-maximum", "all-in"]


def test_a_raise_against_the_house_that_is_cut_back_returns_to_the_stack_once():
    sheet = "game: three-card-holdem; seat 1: Ana 200; Ana wagers 10 on ante; deal Ana As Jd\n"
    story = tell(read(sheet + "board Jh; Ana wagers 25 on raise; Ana takes back 15"))
    assert story.frames[-1].seats[0].stack == 200 - 10 - 10


HI_LO = """game: omaha-hi-lo; betting: pot-limit; blinds: 2/4
seat 1: Ana 4; seat 2: Ben 4; button: 1
Ana posts small blind 2; Ben posts big blind 4; Ana calls 2
board Ks 7d 4c 8h Qd
Ana shows Kd Kh 9c Jd; Ben shows As 2d Tc Th
"""
AGAINST_THE_HOUSE = """game: three-card-holdem; seat 1: Ana 200
Ana wagers 10 on ante
deal Ana As Jd; deal house {}; board Jh
Ana wagers 10 on raise; board 8s; Ana wagers 10 on raise
board 6d; house shows 4c 4d
Ana loses ante; Ana loses raise
"""


@pytest.mark.parametrize(
    ("paid", "half"),
    [("Ana wins 8", "low"), ("Ben wins 8", "high"), ("Ana wins 5; Ben wins 3", "low")],
)
def test_the_half_in_dispute_is_the_one_whose_winner_went_short(paid, half):
    assert tell(read(HI_LO + paid)).disputed == f"the {half} half of the main pot"


def test_nothing_is_in_dispute_when_both_halves_are_paid():
    assert tell(read(HI_LO + "Ana wins 4; Ben wins 4")).disputed is None


def test_a_charge_on_an_all_in_player_comes_out_of_their_winnings():
    hand = read(HI_LO + "Ana wins 4; Ben wins 4")
    events = (*hand.events[:-2], PaidAside(1, -3, "cash-out"), *hand.events[-2:])
    assert [f.seats[0].stack for f in tell(Hand(events)).frames[-3:]] == [0, 1, 1]


@pytest.mark.parametrize("dealt", ["4c 4d", "?? ??"])
def test_cards_that_are_shown_later_are_named_in_the_deal(dealt):
    story = tell(read(AGAINST_THE_HOUSE.format(dealt)))
    deals = [frame.deed for frame in story.frames if frame.kind == "dealt"]
    assert deals == ["is dealt 2 cards", "is dealt 4c 4d"]
    assert f"deal Ana ?? ??; deal house {dealt}; board Jh" in story.source.lines
    assert "right players" not in story.ruling.paragraphs[0]
