"""The sizes of bets and raises, and the cap on their number."""

import pytest

from ledger.events import RaiseCapHit, ShortAllIn
from replay import audit
from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    assert_play,
    blinds,
    checks,
    flop,
    limit,
    notes,
    read,
    seats,
    table_after,
    turn_after,
    violations,
)


def test_the_minimum_bet_and_raise():
    assert_play(flop(*DEEP) + "Ana bets 2; Ben raises to 4")
    assert_play(flop(*DEEP) + "Ana bets 1  # finding: raise-too-small")
    report = assert_play(flop(*DEEP) + "Ana bets 10\nBen raises to 19  # finding: raise-too-small")
    assert "brought up to 20" in report.findings[0].remedy
    report = assert_play(flop(*DEEP) + "Ana bets 10\nBen raises to 14  # finding: raise-too-small")
    assert "taken as a call" in report.findings[0].remedy


def test_a_small_raise_that_puts_every_opponent_all_in_is_enough():
    assert_play(flop(17, 500) + "Ana bets 10; Ben raises to 15")
    assert_play(flop(18, 500) + "Ana bets 10\nBen raises to 15  # finding: raise-too-small")


def test_a_checker_cannot_raise_an_all_in_below_the_minimum_bet():
    sheet = flop(500, 3, 500) + "Ana checks; Ben bets 1\n"
    assert turn_after(sheet).least == 3
    assert_play(sheet + "Chen calls\nAna raises to 10  # finding: raise-not-reopened")
    assert table_after(sheet).milestones[0][1] == ShortAllIn(2, 1, 2)


def test_an_all_in_of_exactly_a_raise_reopens():
    assert_play(flop(500, 22, 500) + "Ana bets 10; Ben all-in; Chen calls; Ana raises to 30")


def test_raising_when_all_others_are_all_in_is_only_a_note():
    assert notes(assert_play(flop(12, 500) + "Ana all-in; Ben raises to 50")) == ["needless-raise"]


def test_the_pot_limit_is_exact():
    sheet = flop(*DEEP, betting="pot-limit")
    assert_play(sheet + "Ana bets 6; Ben raises to 24")
    assert_play(sheet + "Ana bets 7  # finding: over-pot-limit")


def test_the_small_blind_counts_as_a_big_blind_only_until_the_big_blind_acts():
    sheet = blinds(*DEEP, 500, small=5, big=10, betting="pot-limit") + "Chen calls; Dana calls\n"
    assert turn_after(sheet).most == 50
    assert turn_after(sheet + "Ana folds").most == 50
    assert turn_after(sheet + "Ana folds; Ben raises to 20").most == 20 + 45 + 10


def test_pot_limit_before_the_flop_only():
    assert_play(
        blinds(*DEEP, betting="pot-limit-preflop") + "Chen raises to 9  # finding: over-pot-limit"
    )
    assert_play(flop(*DEEP, betting="pot-limit-preflop") + "Ana bets 400")


WAR = """Ana bets 4; Ben raises to 8; Ana raises to 12; Ben raises to 16; Ana raises to 20
    Ben raises to 24"""


@pytest.mark.parametrize(
    ("more", "mark"),
    [
        ("players-left: 2", ""),
        ("players-left: 9", "# finding: raise-past-cap"),
        ("", "# undecided: raise-past-cap"),
    ],
)
def test_a_tournament_lifts_the_cap_only_for_its_last_two(more, mark):
    assert_play(flop(500, 500, **limit(4), rules="tda", more=more) + f"{WAR}  {mark}")


def test_a_capped_round_stays_capped_after_a_fold():
    sheet = flop(*DEEP, **limit(4), rules="roberts")
    sheet += "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16; Ben folds\n"
    assert [event for _, event in table_after(sheet).milestones] == [RaiseCapHit(16)]
    assert_play(sheet + "Chen raises to 20  # finding: raise-past-cap")


def test_roberts_allows_a_fourth_raise_in_two_round_games():
    sheet = blinds(*DEEP, **limit(4), game="five-card-draw", rules="roberts")
    assert_play(sheet + "Chen raises to 8; Ana raises to 12; Ben raises to 16; Chen raises to 20")


def test_an_announced_cap_is_a_claim_to_check():
    sheet = (
        flop(*DEEP, **limit(4))
        + "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
    )
    assert_play(sheet + "betting capped  # finding: wrong-cap")
    assert_play(sheet + "Ben raises to 20; betting capped")


def test_the_bet_doubles_on_the_turn():
    assert_play(flop(*DEEP, **limit(4)) + "Ana bets 8  # finding: wrong-bet-size\nBen calls 8")
    turn = flop(*DEEP, **limit(4)) + checks("Ana", "Ben", "Chen") + "board 2h\n"
    assert_play(turn + "Ana bets 4  # finding: wrong-bet-size")


@pytest.mark.parametrize(("rules", "least"), [("wsop-live", 2), ("wsop-tournament", 3)])
def test_short_deck_opens_left_of_the_button_blind(rules, least):
    sheet = seats(*DEEP, game="short-deck", rules=rules, more="ante: 1; button-blind: 1")
    sheet += "everyone antes 1; Chen posts button blind 1\n"
    ana = turn_after(sheet)
    assert (ana.seat, ana.call, ana.least) == (1, 1, least)
    assert turn_after(sheet + "Ana calls; Ben calls").raising is Raising.OPEN


@pytest.mark.parametrize(
    ("sheet", "message", "rule"),
    [
        (flop(*DEEP) + "Ana bets 1", "Ana bet 1, but the minimum was 2", "rule 175"),
        (
            flop(*DEEP, **limit(4)) + "Ana bets 4; Ben raises to 9",
            "Ben raised to 9, but the fixed size was 8",
            None,
        ),
        (
            flop(500, 48, 500, **limit(20)) + "Ana bets 20; Ben all-in; Chen raises to 48",
            "Chen raised to 48, but the fixed size was 40",
            "rule 133",
        ),
        (
            flop(500, 4, 500, **limit(4)) + "Ana bets 4; Chen raises to 9",
            "Chen raised to 9, but the fixed size was 8",
            None,
        ),
        (
            flop(500, 48, 500, **limit(20))
            + "Ana bets 20; Ben all-in; Chen calls; Ana raises to 40",
            "risen by 8 since they acted, less than half a bet of 20",
            "rule 133",
        ),
        (
            flop(500, 17, 500) + "Ana bets 10; Ben all-in; Chen calls; Ana raises to 26",
            "risen by 5 since they acted, less than a full raise of 10",
            "rules 175-177",
        ),
        (
            flop(*DEEP, **limit(4)) + WAR.replace("to 8;", "to 8; Chen folds;"),
            "capped at 20 after a bet and 4 raises",
            "rule 131",
        ),
        (
            flop(*DEEP, **limit(4)) + "Ana bets 4; Ben raises to 8; betting capped",
            "capped after 1 raises, with more allowed",
            "rule 130",
        ),
        (
            flop(*DEEP, **limit(4)) + "betting capped",
            "after 0 raises, with more allowed",
            "rule 130",
        ),
        (blinds(*DEEP) + "Chen calls 1", "Chen called 1, but the call was 2", "rules 139 and 142"),
        (
            flop(*DEEP) + "Ana bets 4; Ben calls 3",
            "Ben called 3, but the call was 4",
            "rules 139 and 142",
        ),
        (
            blinds(500, 1, 500, 500).replace("big blind 2", "big blind 1")
            + "Chen raises to 6; Dana calls 5",
            "Dana called 5, but the call was 6",
            "rules 139 and 142",
        ),
    ],
)
def test_a_wrong_wager_is_told_its_figures_and_its_rule(sheet, message, rule):
    (finding,) = violations(sheet)
    assert finding.message.endswith(message)
    assert finding.rule == (rule and f"WSOP Live Action Rules 2026, {rule}")


def test_a_cap_that_may_have_been_lifted_says_so():
    report = audit(read(flop(500, 500, **limit(4), rules="tda") + WAR))
    assert "capped at 20 after a bet and 4 raises, unless only two" in report.findings[0].message


@pytest.mark.parametrize(
    ("play", "remedy"),
    [
        ("Ana bets 10; Ben calls 7", "Ben adds 3"),
        ("Ana bets 10; Ben calls 13", "Ben takes back 3"),
        ("Ana bets 4", "brought up to 10"),
        ("Ana bets 10; Ben raises to 15", "brought up to 20"),  # Exactly half a raise.
    ],
)
def test_a_wrong_wager_is_put_right(play, remedy):
    (finding,) = violations(flop(*DEEP, small=5, big=10) + play)
    assert remedy in finding.remedy


def test_a_raise_past_the_cap_is_not_also_the_wrong_size():
    sheet = flop(*DEEP, **limit(4), rules="roberts")
    sheet += "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
    assert_play(sheet + "Ben raises to 21  # finding: raise-past-cap")
