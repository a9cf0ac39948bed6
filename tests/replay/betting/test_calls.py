"""Calls of the wrong size, and how much of what follows a wrong wager it excuses."""

import pytest

from tests.replay.harness import (
    DEEP,
    assert_audit,
    assert_play,
    blinds,
    flop,
    pots,
    seats,
    turn_after,
)


def test_a_short_call_is_one_fault_and_makes_no_side_pot():
    report = assert_audit(
        flop(100, 100)
        + """Ana bets 10
        Ben calls 8  # finding: wrong-call-amount
        board 2h; Ana checks; Ben bets 5; Ana folds
        Ben takes back 5; Ben wins 22""",
        nets=[-12, 12],
    )
    assert pots(report) == [(22, ("Ben",))]


def test_the_bettor_may_be_given_back_what_a_short_call_left():
    sheet = (
        flop(100, 100)
        + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\nAna takes back 2\n"
    )
    assert_audit(sheet + "board 2h; Ana folds; Ben wins 20", nets=[-10, 10])


def test_what_follows_from_a_wrong_wager_is_no_new_fault():
    short = "Chen calls 1  # finding: wrong-call-amount\nAna folds; Ben raises to 6; Chen calls 4\n"
    assert_audit(blinds(*DEEP) + short + "board Kd 8s 3c; Ben folds; Chen wins 13")
    assert_play(blinds(*DEEP, betting="pot-limit") + short + "board Kd 8s 3c; Ben bets 13")
    blind = seats(*DEEP, more="blinds: 5/10") + "Ana posts small blind 5\n"
    blind += "Ben posts big blind 9  # finding: wrong-forced-bet\n"
    blind += "Chen raises to 30; Ana folds; Ben folds\n"
    assert_audit(blind + "Chen takes back 20; Chen wins 25")


def test_a_wrong_wager_excuses_no_more_than_its_own_size():
    sheet = blinds(*DEEP) + "Chen calls 1  # finding: wrong-call-amount\nAna folds; Ben checks\n"
    assert_audit(sheet + "board Kd 8s 3c; Ben folds; Chen wins 6  # finding: chips-not-conserved")
    large = flop(*DEEP) + "Ana bets 90\nBen calls 1  # finding: wrong-call-amount\nChen folds\n"
    assert_audit(large + "board 2h; Ana folds; Chen wins 97  # finding: wrong-winner")


def test_a_call_made_before_its_bet_leaves_the_next_street_in_order():
    sheet = flop(50, 50) + "Ben calls 4  # finding: out-of-turn\nAna bets 4\n"
    assert_play(sheet + "board 2h; Ana bets 4")


def test_calling_too_much_and_checking_a_bet():
    assert_play(flop(*DEEP) + "Ana bets 10\nBen calls 12  # finding: wrong-call-amount")
    assert_play(flop(*DEEP) + "Ana bets 10\nBen checks  # finding: illegal-check")


def test_a_call_for_less_needs_the_whole_stack():
    assert_play(flop(500, 8) + "Ana bets 10; Ben calls 6")
    assert_play(flop(500, 9) + "Ana bets 10\nBen calls 6 all-in  # finding: wrong-call-amount")


def test_only_chips_on_the_table_play():
    assert_play(flop(12, 500) + "Ana bets 10")
    assert_play(flop(12, 500) + "Ana bets 11  # finding: over-stack")
    assert_play(flop(500, 12) + "Ana bets 11\nBen calls 11  # finding: over-stack")


def test_a_lone_player_need_only_match_a_short_blind():
    sheet = (
        seats(500, 30, more="blinds: 50/100")
        + "Ben posts small blind 30; Ana posts big blind 100\n"
    )
    assert turn_after(sheet) is None
    sheet = (
        seats(70, 500, more="blinds: 50/100") + "Ben posts small blind 50; Ana posts big blind 70\n"
    )
    assert turn_after(sheet).call == 20
    assert_play(sheet + "Ben calls 50")


def test_others_call_a_short_big_blind_in_full():
    sheet = (
        seats(500, 30, 500, more="blinds: 50/100")
        + "Ana posts small blind 50; Ben posts big blind 30\n"
    )
    report = assert_play(sheet + "Chen calls 50  # finding: wrong-call-amount")
    assert report.findings[0].rule.endswith("rule 154")


def test_a_short_call_may_be_followed_by_a_call_of_just_the_raise():
    sheet = flop(*DEEP) + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\n"
    sheet += "Chen raises to 30; Ana calls 20\n"
    assert_play(sheet + "Ben calls 20")
    assert_play(sheet + "Ben calls 22")
    assert_play(sheet + "Ben calls 21  # finding: wrong-call-amount")


def test_a_call_that_was_too_large_excuses_as_much_as_a_short_one():
    sheet = flop(*DEEP) + "Ana bets 10\nBen calls 12  # finding: wrong-call-amount\nChen calls 10\n"
    assert_audit(sheet + "board 2h; Ana folds; Ben folds; Chen wins 36")


SHORT_CALL = "Chen calls 1  # finding: wrong-call-amount\nAna calls; Ben checks; board Kd 8s 3c\n"


@pytest.mark.parametrize(
    ("betting", "play", "code"),
    [
        ("no-limit", "Ana bets 10; Ben folds; Chen calls 3 all-in", "wrong-call-amount"),
        ("no-limit", "Ana bets 2; Ben folds; Chen raises to 3 all-in", "raise-too-small"),
        ("limit 2/4", "Ana bets 2; Ben folds; Chen raises to 3 all-in", "wrong-bet-size"),
    ],
)
def test_an_all_in_that_is_out_by_an_earlier_slip_is_no_new_fault(betting, play, code):
    assert_play(blinds(50, 50, 5, betting=betting) + SHORT_CALL + play)
    sheet = blinds(50, 50, 6, betting=betting) + SHORT_CALL
    assert_play(sheet + f"{play}  # finding: {code}")
    sheet = blinds(50, 50, 5, betting=betting) + SHORT_CALL
    assert_play(sheet + f"{play.removesuffix(' all-in')}  # finding: {code}")


def test_a_stack_that_is_out_by_an_earlier_slip_is_no_new_fault():
    sheet = (
        blinds(50, 50, 10) + SHORT_CALL.replace("calls 1", "calls 3") + "Ana checks; Ben checks\n"
    )
    assert_play(sheet + "Chen bets 8")
    assert_play(sheet + "Chen bets 10  # finding: over-stack")


def test_a_wrong_blind_excuses_no_more_than_it_was_wrong_by():
    sheet = (
        seats(*DEEP, more="blinds: 5/10") + "Ana posts small blind 4  # finding: wrong-forced-bet\n"
    )
    sheet += "Ben posts big blind 10; Chen raises to 30; Ana folds; Ben folds; Chen takes back 20\n"
    assert_audit(sheet + "Chen wins 27  # finding: chips-not-conserved")
