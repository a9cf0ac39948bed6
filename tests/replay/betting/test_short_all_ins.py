"""All-ins for less than a call, a blind or a raise."""

import pytest

from ledger.events import RaiseCapHit, ShortAllIn
from replay import audit
from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    assert_play,
    blinds,
    flop,
    house,
    limit,
    notes,
    pots,
    read,
    seats,
    table_after,
    turn_after,
    violations,
)


def announced(sheet):
    return [event for _, event in table_after(sheet).milestones]


@pytest.mark.parametrize(
    ("rules", "to", "sizes"),
    [
        ("wsop-live", 29, (40,)),
        ("wsop-live", 30, (50,)),
        ("pokerstars", 29, (40,)),
        ("pokerstars", 30, (40,)),
        ("pokerstars", 40, (60,)),
        ("online", 29, (40, 49)),
        ("online", 30, (40, 50)),
    ],
)
def test_the_next_fixed_raise_after_an_all_in(rules, to, sizes):
    sheet = flop(500, 20 + to, 500, **limit(20), rules=rules) + "Ana bets 20; Ben all-in"
    assert turn_after(sheet).sizes == sizes


def test_a_short_all_in_is_announced_against_the_last_full_bet():
    sheet = flop(500, 25 + 20, 28 + 20, 40 + 20, 500, **limit(20))
    sheet += "Ana bets 20; Ben all-in; Chen all-in; Dana all-in"
    assert announced(sheet) == [ShortAllIn(2, 25, 40), ShortAllIn(3, 28, 40)]


def test_the_cap_is_announced_once_and_only_when_it_is_certain():
    sheet = flop(500, 500, 500, 21, **limit(4), rules="roberts") + "Ana checks; Ben checks\n"
    sheet += "Chen bets 4; Dana calls; Ana raises to 8; Ben raises to 12; Chen raises to 16\n"
    assert announced(sheet + "Dana all-in").count(RaiseCapHit(16)) == 1
    assert RaiseCapHit(17) not in announced(sheet + "Dana all-in")
    war = "Ana bets 4; Ben raises to 8; Ana raises to 12; Ben raises to 16; Ana raises to 20"
    assert announced(flop(500, 500, **limit(4), rules="tda") + war) == []


@pytest.mark.parametrize(
    ("rule", "to", "raising"),
    [
        ("half", 29, Raising.NOT_REOPENED),
        ("half", 30, Raising.OPEN),
        ("full", 39, Raising.NOT_REOPENED),
        ("full", 40, Raising.OPEN),
        ("any", 21, Raising.OPEN),
    ],
)
def test_what_reopens_a_fixed_limit_round(rule, to, raising):
    sheet = flop(500, 20 + to, 500, **limit(20)) + "Ana bets 20; Ben all-in; Chen calls"
    assert turn_after(sheet, house(limit_reopens=rule)).raising is raising


@pytest.mark.parametrize(("to", "size"), [(39, 40), (40, 60)])
def test_under_the_full_bet_rule_anything_less_is_completed(to, size):
    sheet = flop(500, 20 + to, 500, **limit(20)) + "Ana bets 20; Ben all-in"
    assert turn_after(sheet, house(limit_reopens="full")).sizes == (size,)


def test_a_full_raise_after_a_short_all_in_is_measured_from_the_all_in():
    sheet = flop(500, 16, 500) + "Ana bets 10; Ben all-in; Chen raises to 30"
    assert turn_after(sheet).least == 30 + (30 - 14)


def test_a_room_may_ask_only_a_big_blind_of_any_raise():
    assert turn_after(flop(*DEEP) + "Ana bets 10", house(min_raise="big-blind")).least == 12


def test_a_player_who_can_at_most_call_cannot_raise():
    assert turn_after(flop(500, 12, 500) + "Ana bets 10").raising is Raising.NO_CHIPS
    assert turn_after(flop(500, 13, 500) + "Ana bets 10").raising is Raising.OPEN


def test_a_player_with_one_chip_behind_is_still_in_the_betting():
    sheet = flop(3, 500) + "Ana checks"
    assert turn_after(sheet).raising is Raising.OPEN
    assert turn_after(flop(3, 500) + "Ana all-in").raising is Raising.NOBODY_TO_CALL
    assert turn_after(flop(500, 3, 500) + "Ana checks; Ben folds; Chen folds") is None


def test_a_folded_stack_cannot_call_a_raise():
    assert_play(flop(17, 500, 500) + "Ana bets 10; Ben folds; Chen raises to 15")


def test_a_bet_over_the_pot_is_harmless_if_nobody_can_call_the_excess():
    assert_play(flop(500, 6, betting="pot-limit") + "Ana bets 100")
    assert_play(flop(500, 7, betting="pot-limit") + "Ana bets 100  # finding: over-pot-limit")


@pytest.mark.parametrize("action", ["bets 6", "raises to 6", "bets 6 all-in", "all-in"])
def test_an_all_in_for_less_is_a_call_however_it_is_worded(action):
    assert_play(flop(500, 8, 500) + f"Ana bets 10; Ben {action}; Chen calls 10")


def test_a_raise_to_the_same_amount_is_a_call_only_if_it_is_all_in():
    sheet = "Chen raises to 10; Ana raises to 10"
    assert_play(blinds(10, 500, 500) + sheet + "; Ben calls 8")
    assert_play(blinds(*DEEP) + sheet + "  # finding: raise-too-small")


def test_with_no_stack_given_the_word_all_in_is_believed():
    sheet = flop(*DEEP).replace("Ben 500", "Ben") + "Ana bets 10\n"
    assert_play(sheet + "Ben calls 6 all-in; Chen calls; board 2h; Ana checks; Chen checks")
    assert_play(sheet + "Ben raises to 12 all-in; Chen calls; Ana calls; board 2h; Ana bets 2")
    assert_play(sheet + "Ben calls 6  # finding: wrong-call-amount")
    assert_play(sheet + "Ben calls 11 all-in  # finding: wrong-call-amount")
    assert_play(sheet + "Ben raises to 12  # finding: raise-too-small")


def test_a_blind_posted_all_in_from_an_unknown_stack_takes_no_turn():
    sheet = seats(*DEEP, more="blinds: 5/10").replace("Ben 500", "Ben")
    sheet += "Ana posts small blind 5; Ben posts big blind 7 all-in; Chen calls 10; Ana calls 5"
    assert_play(sheet)
    assert turn_after(sheet) is None


def test_an_all_in_that_leaves_chips_behind_does_not_excuse_a_small_raise():
    assert_play(flop(*DEEP) + "Ana bets 10\nBen raises to 12 all-in  # finding: raise-too-small")


def test_an_all_in_may_not_pass_the_fixed_size():
    sheet = flop(500, 13, 500, **limit(4))
    assert_play(sheet + "Ana bets 4\nBen raises to 9  # finding: wrong-bet-size")


def test_calling_a_bet_in_full_with_too_few_chips_is_one_fault():
    assert_play(blinds(9, 500, 500) + "Chen raises to 10\nAna calls 9  # finding: over-stack")
    assert_play(
        blinds(9, 500, 500) + "Chen raises to 10\nAna calls 20  # finding: wrong-call-amount"
    )


def test_one_who_plays_on_past_their_stack_is_accused_once():
    sheet = flop(12, 500) + "Ana bets 11  # finding: over-stack\n"
    assert_play(sheet + "Ben calls; board 2h; Ana bets 5; Ben calls")


@pytest.mark.parametrize("action", ["checks", "folds"])
def test_a_check_or_fold_logged_for_an_all_in_player_is_no_fault(action):
    sheet = flop(2, 500, 500) + f"Ana {action}; Ben bets 2; Chen raises to 4"
    assert notes(assert_play(sheet)) == []


def test_the_last_player_with_chips_may_be_given_a_turn():
    sheet = flop(10, 500) + "Ana all-in; Ben calls; board 2h\n"
    assert_play(sheet + "Ben checks")
    assert_play(sheet + "Ben checks\nBen checks  # finding: out-of-turn")
    assert_play(sheet + "Ana bets 2  # finding: out-of-turn")


SHORT_BLIND = "Ana posts small blind 50; Ben posts big blind 70\n"


@pytest.mark.parametrize(
    ("rule", "call", "legal"),
    [
        ("either", 69, False),
        ("either", 70, True),
        ("either", 100, True),
        ("either", 101, False),
        ("call-in-full", 70, False),
    ],
)
def test_a_room_may_let_a_short_big_blind_set_the_call(rule, call, legal):
    sheet = seats(500, 70, 500, more="blinds: 50/100") + SHORT_BLIND + f"Chen calls {call}"
    assert (not violations(sheet, house(short_big_blind=rule))) == legal


def test_a_call_that_covers_every_opponent_is_enough():
    sheet = seats(80, 70, 500, more="blinds: 50/100") + SHORT_BLIND
    assert_play(sheet + "Chen calls 80")
    assert_play(sheet + "Chen calls 79  # finding: wrong-call-amount")


def test_a_small_blind_that_covers_a_short_big_blind_may_check_or_complete():
    sheet = seats(500, 30, 500, more="blinds: 50/100")
    sheet += "Ana posts small blind 50; Ben posts big blind 30; Chen folds\n"
    for action in ("checks", "calls", "calls 50"):
        assert_play(sheet + f"Ana {action}")
    assert_play(sheet + "Ana calls 60  # finding: wrong-call-amount")


def test_a_lone_short_stack_may_match_a_short_blind_or_call_all_in():
    sheet = (
        seats(55, 70, more="blinds: 50/100") + "Ben posts small blind 50; Ana posts big blind 55\n"
    )
    assert_play(sheet + "Ben calls 5")
    assert_play(sheet + "Ben calls 20")
    assert_play(sheet + "Ben calls 4  # finding: wrong-call-amount")


def test_a_call_where_nothing_is_owed_is_a_check():
    assert_play(flop(*DEEP) + "Ana calls; Ben calls 0; Chen bets 2")


def test_an_all_in_wager_of_the_same_amount_is_no_raise():
    sheet = flop(*DEEP).replace("Ben 500", "Ben") + "Ana bets 10; Ben raises to 10 all-in\n"
    assert_play(sheet + "Chen calls 10")
    assert announced(sheet) == []


def test_a_raise_that_adds_nothing_is_too_small_even_if_it_covers_everyone():
    assert_play(flop(12, 500, 8) + "Ana bets 10\nBen raises to 10  # finding: raise-too-small")


def test_a_raise_that_leaves_one_chip_behind_is_no_all_in():
    assert announced(flop(500, 18, 500) + "Ana bets 10; Ben raises to 15") == []


def test_a_wrong_raise_with_chips_behind_counts_as_a_full_one():
    sheet = flop(*DEEP, **limit(20)) + "Ana bets 20; Ben raises to 35"
    assert (turn_after(sheet).sizes, announced(sheet)) == ((55,), [])


def test_an_all_in_of_exactly_a_bet_counts_towards_the_cap_on_a_grid():
    sheet = flop(500, 12, 500, **limit(4), rules="pokerstars")
    sheet += "Ana bets 4; Ben all-in; Chen raises to 12; Ana raises to 16"
    assert turn_after(sheet).raising is Raising.CAPPED


def test_a_grid_moves_to_a_wrong_bet_that_was_let_stand():
    sheet = flop(*DEEP, **limit(4), rules="pokerstars") + "Ana bets 5"
    assert turn_after(sheet).sizes == (9,)


def test_where_either_raise_may_follow_an_all_in_the_bet_may_still_be_completed():
    sheet = flop(500, 500, 50, 55, 500, **limit(20), rules="online")
    sheet += "Ana checks; Ben bets 20; Chen all-in; Dana all-in"
    assert {40, 50} <= set(turn_after(sheet).sizes)


def test_a_player_who_has_not_acted_may_raise_any_short_all_in():
    sheet = flop(21, 500, 500, small=10, big=20) + "Ana all-in"
    assert turn_after(sheet).raising is Raising.OPEN


def test_a_short_big_blind_of_one_chip_may_set_the_call_too():
    sheet = (
        seats(500, 1, 500, more="blinds: 1/2") + "Ana posts small blind 1; Ben posts big blind 1\n"
    )
    assert_play(sheet + "Chen calls 1", house(short_big_blind="either"))


def test_a_post_that_the_record_calls_all_in_ends_that_players_betting():
    sheet = seats(*DEEP, more="blinds: 5/10") + "Ana posts small blind 5\n"
    assert_play(sheet + "Ben posts big blind 7 all-in  # finding: wrong-forced-bet")
    assert_play(sheet + "Ben posts big blind 10 all-in; Chen calls; Ana calls; board Kd 8s 3c")


def test_one_who_plays_on_past_their_stack_in_the_same_round_is_in_the_betting_again():
    sheet = flop(12, 500) + "Ana bets 11  # finding: over-stack\nBen raises to 30; Ana raises to 60"
    assert (turn_after(sheet).seat, turn_after(sheet).raising) == (2, Raising.OPEN)
    assert_play(sheet)


def test_one_who_plays_on_past_their_stack_does_not_lift_anyone_elses():
    sheet = flop(12, 20, 500) + "Ana bets 11  # finding: over-stack\nBen calls; Chen calls\n"
    assert turn_after(sheet + "board 2h; Ana bets 20").call == 20 - 2 - 11


def test_one_who_plays_on_past_their_stack_must_still_wait_their_turn():
    sheet = flop(12, 500, 500) + "Ana bets 11; Ben raises to 30; Ana calls"
    assert turn_after(sheet).seat == 3


def test_an_all_in_raise_takes_in_the_chips_already_out():
    sheet = flop(50, 500) + "Ana bets 10; Ben raises to 20; Ana all-in"
    assert turn_after(sheet).call == 48 - 20


def test_a_folded_player_is_given_no_turn_beside_the_last_one_with_chips():
    sheet = flop(10, 500, 500) + "Ana all-in; Ben calls; Chen folds; board 2h\n"
    assert_play(sheet + "Chen checks  # finding: out-of-turn")


def test_a_big_blind_that_may_have_been_short_excuses_no_later_call():
    sheet = seats(500, 10, 500, 500) + "Ana posts small blind 5; Ben posts big blind 10\n"
    assert_play(sheet + "Chen raises to 30; Dana calls 20  # finding: wrong-call-amount")


def test_an_all_in_needs_only_its_own_players_stack():
    assert turn_after(flop(50, 500).replace("Ben 500", "Ben") + "Ana all-in").call == 48


def test_a_raise_adds_one_bet_to_an_oversized_all_in_that_was_let_stand():
    sheet = flop(16, 500, 500, **limit(4), rules="pokerstars") + "Ana all-in"
    assert turn_after(sheet).sizes == (12 + 4,)


def test_an_all_in_by_one_who_went_past_their_stack_is_no_bottomless_bet():
    sheet = flop(12, 500) + "Ana bets 11; Ben calls; board 2h; Ana all-in; Ben calls"
    assert pots(audit(read(sheet)))[0][0] < 12 + 500
