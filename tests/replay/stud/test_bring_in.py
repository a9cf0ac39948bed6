"""Who brings in, for how much, and what the others may then do."""

import pytest

from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    assert_audit,
    assert_play,
    blinds,
    house,
    second_round,
    stud,
    turn_after,
    ups,
    violations,
)


@pytest.mark.parametrize(
    ("game", "cards", "seat"),
    [
        ("five-card-stud", "As 2d 2c", 3),
        ("stud-hi-lo", "Ac 3d 2s", 3),
        ("razz", "As Kh Ks", 3),
        ("soko", "Ah As 2c", 2),
        ("telesina", "As Ah 7c", 2),
        ("asian-stud", "As 7h 7s", 2),
        ("asian-stud, high-card-brings-in", "7h 7s As", 3),
    ],
)
def test_who_brings_in(game, cards, seat):
    turn = turn_after(stud(game, *cards.split()))
    assert (turn.seat, turn.bring_in) == (seat, 2)


def test_the_bring_in_is_compulsory_and_may_be_a_full_bet():
    sheet = stud("five-card-stud", "2c", "9d", "Kd")
    assert_play(sheet + "Ana bets 5; Ben raises to 10")
    assert_play(sheet + "Ana brings in 5; Ben raises to 10")
    assert_play(sheet + "Ana checks  # finding: wrong-bring-in")
    assert_play(sheet + "Ana brings in 3  # finding: wrong-bring-in")
    assert_play(sheet + "Ben bets 5  # finding: wrong-bring-in\nChen calls; Ana folds")


def test_the_bring_in_has_no_option_but_may_raise_a_completion():
    sheet = (
        stud("five-card-stud", "2c", "9d", "Kd", betting="limit 3/6") + "Ana brings in; Ben calls\n"
    )
    assert turn_after(sheet + "Chen calls") is None
    assert turn_after(sheet + "Chen completes to 3").raising is Raising.OPEN


def test_a_partial_bring_in_leaves_the_full_one_to_call():
    sheet = stud("five-card-stud", "2c", "9d", "Kd").replace("Ana 500", "Ana 2")
    assert turn_after(sheet + "Ana brings in 1").call == 2


@pytest.mark.parametrize(("stack", "size"), [(10, 20), (11, 30)])
def test_an_all_in_beyond_the_bring_in_follows_the_half_bet_rule(stack, size):
    sheet = stud("razz", "Kc", "9d", "2d", betting="limit 20/40").replace("Ana 500", f"Ana {stack}")
    assert turn_after(sheet + "Ana all-in").sizes == (size,)


def test_a_stud_kill_replaces_the_bring_in():
    turn = turn_after(
        stud("razz", "Kc", "9d", "2c", more="bring-in: 2; kill: full") + "Ben posts kill 10"
    )
    assert (turn.seat, turn.call, turn.sizes) == (3, 10, (20,))


@pytest.mark.parametrize(("stack", "action"), [(500, "bets 2"), (2, "bets 1"), (2, "brings in")])
def test_a_bet_of_the_bring_in_or_all_in_for_less_is_the_bring_in(stack, action):
    sheet = stud("razz", "Kc", "9d", "2d").replace("Ana 500", f"Ana {stack}") + f"Ana {action}"
    assert_play(sheet)
    assert (turn_after(sheet).call, turn_after(sheet).sizes) == (2, (5,))


@pytest.mark.parametrize("action", ["brings in 2", "bets 5"])
def test_play_goes_on_from_a_wrong_bring_in(action):
    assert turn_after(stud("razz", "Kc", "9d", "2d") + f"Ben {action}").seat == 3


@pytest.mark.parametrize(("rule", "seat", "due"), [("next-seat", 2, 0), ("next-card", 3, 2)])
def test_when_the_bring_in_is_all_in_for_the_ante(rule, seat, due):
    sheet = stud("razz", "Kc", "2d", "9d").replace("Ana 500", "Ana 1")
    turn = turn_after(sheet, house(all_in_bring_in=rule))
    assert (turn.seat, turn.bring_in, turn.call) == (seat, due, 2 - due)


def test_in_no_limit_a_lapsed_bring_in_is_completed_to_the_minimum_bet():
    sheet = stud("razz", "Kc", "2d", "9d", betting="no-limit", more="bring-in: 2; min-bet: 5")
    sheet = sheet.replace("Ana 500", "Ana 1")
    assert turn_after(sheet).least == 5
    assert turn_after(sheet + "Ben completes to 6").least == 12


def test_a_stud_kill_is_the_first_wager_towards_the_cap():
    sheet = stud("razz", "Kc", "9d", "2c", more="bring-in: 2; kill: full") + "Ben posts kill 10\n"
    sheet += "Chen raises to 20; Ana raises to 30; Ben raises to 40"
    assert turn_after(sheet).raising is Raising.OPEN
    assert turn_after(sheet + "; Chen raises to 50").raising is Raising.CAPPED
    fourth = turn_after(sheet + "; Chen calls; Ana calls\n" + ups("Qc", "8d", "3c"))
    assert (fourth.seat, fourth.call) == (3, 0)


@pytest.mark.parametrize(
    ("game", "message", "cited"),
    [
        ("seven-card-stud", "Ben opened with 9d, but the bring-in was Ana's with 2c", True),
        ("soko", "Ben opened with 9d, but the bring-in was Chen's with Kd", False),
    ],
)
def test_a_wrong_bring_in_is_told_by_its_cards(game, message, cited):
    (finding,) = violations(stud(game, "2c", "9d", "Kd") + "Ben brings in 2")
    assert (finding.message, finding.rule is not None) == (message, cited)


@pytest.mark.parametrize(
    ("betting", "stack", "chips", "legal"),
    [
        ("limit 5/10", 500, "6", False),
        ("limit 5/10", 7, "6", False),
        ("limit 5/10", 500, "1 all-in", False),
        ("limit 5/10", "", "1 all-in", True),
        ("limit 5/10", "", "1", False),
        ("no-limit", 500, "6", True),
        ("no-limit", 500, "4", False),
    ],
)
def test_a_bring_in_of_another_size_must_be_a_bet_or_all_in(betting, stack, chips, legal):
    sheet = stud("razz", "Kc", "9d", betting=betting, more="bring-in: 2; min-bet: 5")
    mark = "" if legal else "# finding: wrong-bring-in"
    assert_play(sheet.replace("Ana 500", f"Ana {stack}") + f"Ana brings in {chips}  {mark}")


def test_there_is_one_bring_in_to_a_hand():
    sheet = stud("razz", "Kc", "9d", "2d") + "Ana brings in\n"
    assert_play(sheet + "Ben brings in 2  # finding: wrong-bring-in")
    assert_play(sheet + "Chen brings in 2  # finding: out-of-turn")
    assert_play(
        second_round("razz", "Kc 2d", "Qc 3d") + "Ben brings in 2  # finding: wrong-bring-in"
    )
    assert_play(blinds(*DEEP) + "Chen brings in 2  # finding: wrong-bring-in")


def test_after_a_lapsed_bring_in_the_next_players_call_may_be_worded_as_one():
    sheet = stud("razz", "Kc", "2d", "9d").replace("Ana 500", "Ana 1")
    assert_play(sheet + "Ben brings in 2; Chen calls 2")


def test_the_others_match_a_bring_in_that_was_short_by_mistake():
    sheet = stud("razz", "Kc", "9d", "2d") + "Ana brings in 1  # finding: wrong-bring-in\n"
    assert_play(sheet + "Ben calls 1; Chen completes to 5")


def test_a_bring_in_that_was_too_large_is_still_no_bet():
    sheet = stud("razz", "Kc", "9d", "2d") + "Ana brings in 3  # finding: wrong-bring-in\n"
    assert_play(sheet + "Ben completes to 5")


def test_an_all_in_bring_in_for_a_full_bet_is_the_bet():
    sheet = stud("razz", "Kc", "9d", "2d").replace("Ana 500", "Ana 6")
    assert turn_after(sheet + "Ana all-in").sizes == (10,)


def test_an_opening_bet_of_the_wrong_size_is_not_taken_for_the_bring_in():
    assert_play(stud("razz", "Kc", "9d", "2d") + "Ana bets 3  # finding: wrong-bet-size")


def test_with_unknown_upcards_one_all_in_player_does_not_excuse_the_bring_in():
    sheet = stud("razz", "??", "??", "??").replace("Chen 500", "Chen 1")
    assert_play(sheet + "Ana checks  # finding: wrong-bring-in")


def test_where_a_joker_is_showing_anyone_may_bring_in():
    sheet = stud("razz", "Kc", "9d", "Jk").rstrip() + "  # finding: card-not-in-deck\n"
    assert_play(sheet + "Ben brings in 2")


def test_an_opening_all_in_for_more_than_a_bet_is_the_wrong_size():
    sheet = stud("razz", "Kc", "9d", "2d").replace("Ana 500", "Ana 9")
    assert_play(sheet + "Ana all-in  # finding: wrong-bet-size")


def test_where_everyone_is_all_in_for_the_ante_no_card_brings_in():
    assert turn_after(stud("razz", "Kc", "2d", stack=1), house(all_in_bring_in="next-card")) is None


@pytest.mark.parametrize("again", ["checks", "completes to 5  # finding: out-of-turn"])
def test_a_bring_in_that_is_called_has_no_option_but_may_be_checked(again):
    assert_play(stud("razz", "Kh", "3c") + f"Ana brings in; Ben calls\nAna {again}")


def test_an_ante_taken_twice_is_found():
    sheet = stud("razz", "Kh", "3c") + "Ana antes 1  # finding: wrong-forced-bet\n"
    assert_audit(sheet + "Ana brings in; Ben folds; Ana wins 3")
