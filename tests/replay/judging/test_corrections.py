"""What the dealer puts right as play goes on is one finding, and the pots follow the correction."""

import pytest

from ledger.events import RaiseCapHit
from tests.replay.harness import (
    ACES,
    DEEP,
    QUEENS,
    assert_audit,
    assert_play,
    blinds,
    check_down,
    checks,
    flop,
    limit,
    notes,
    pots,
    seats,
    stud,
    table_after,
    turn_after,
    ups,
    violations,
)

OVER_THE_POT = flop(*DEEP, betting="pot-limit") + "Ana bets 20  # finding: over-pot-limit\n"
CAPPED = flop(*DEEP, **limit(4), rules="roberts")
CAPPED += "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
EARLY = "  # finding: premature-card\n"


@pytest.mark.parametrize(
    "correction",
    [
        "Ana takes back 14; Ben calls 6; Chen folds",
        "Ana takes back 14; Ben calls; Chen folds",
        "Ana takes back 20; Ana bets 6; Ben calls; Chen folds",
        "Ben calls 20; Ana takes back 14; Ben takes back 14; Chen folds",
        "Ben calls 20; Chen folds; Ben takes back 14; Ana takes back 14",
    ],
)
@pytest.mark.parametrize("paid", ["Ana takes back 18; Ana wins 18", "Ana wins 18", "Ana wins 36"])
def test_a_bet_cut_back_to_the_pot_plays_as_the_pot(correction, paid):
    sheet = OVER_THE_POT + f"{correction}\nboard 2h; Ana bets 18; Ben folds; {paid}"
    assert pots(assert_audit(sheet, nets=[10, -8, -2])) == [(18, ("Ana",))]


@pytest.mark.parametrize("paid", ["Ana takes back 6; Ana wins 6", "Ana wins 6", "Ana wins 12"])
def test_a_bet_that_is_cut_back_may_then_go_uncalled(paid):
    sheet = OVER_THE_POT + f"Ana takes back 14; Ben folds; Chen folds; {paid}"
    assert_audit(sheet, nets=[4, -2, -2])


def test_what_is_left_of_a_bet_sets_the_next_raise_and_the_next_pot():
    turn = turn_after(OVER_THE_POT + "Ana takes back 14")
    assert (turn.seat, turn.call, turn.least, turn.most) == (2, 6, 12, 24)
    sheet = OVER_THE_POT + "Ana takes back 14; Ben calls; Chen folds; board 2h\n"
    assert_play(sheet + "Ana bets 19  # finding: over-pot-limit")


def test_a_correction_excuses_no_wrong_return_later():
    sheet = OVER_THE_POT + "Ana takes back 14; Ben calls; Chen folds; board 2h; Ana bets 18\n"
    sheet += "Ben folds; Ana takes back 10  # finding: wrong-uncalled-bet\nAna wins 18"
    assert assert_audit(sheet).findings[1].message == "Ana got back 10, but 18 was uncalled"


def test_a_called_bet_that_only_the_bettor_takes_back_is_no_correction():
    sheet = OVER_THE_POT + "Ben calls; Chen folds\n"
    sheet += "Ana takes back 14  # finding: wrong-uncalled-bet\n"
    assert_audit(sheet + "board 2h; Ana bets 2; Ben folds; Ana takes back 2; Ana wins 32")


@pytest.mark.parametrize("correction", ["Ben takes back 4", "Ben takes back 12; Ben calls 8"])
def test_a_raise_past_the_cap_is_cut_back_to_a_call(correction):
    sheet = CAPPED + f"Ben raises to 20  # finding: raise-past-cap\n{correction}; Chen calls 4\n"
    assert [type(event) for _, event in table_after(sheet).milestones] == [RaiseCapHit]
    assert_audit(sheet + "board 2h; Ana folds; Ben folds; Chen wins 60", nets=[-20, -20, 40])


def test_a_raise_cut_back_to_a_call_may_close_the_round():
    sheet = CAPPED + "Ben calls\nChen raises to 20  # finding: raise-past-cap\nChen takes back 4\n"
    assert_audit(sheet + "board 2h; Ana folds; Ben folds; Chen wins 60", nets=[-20, -20, 40])


def test_a_small_raise_on_the_river_is_cut_back_to_a_call():
    sheet = flop(50, 50) + checks("Ana", "Ben") + "board 2h; Ana checks; Ben checks; board 9d\n"
    sheet += "Ana bets 10\nBen raises to 12  # finding: raise-too-small\nBen takes back 2\n"
    assert_audit(sheet + f"{ACES}; {QUEENS}; Ana wins 24", nets=[12, -12])


def test_a_player_whose_all_in_is_cut_back_has_chips_again():
    sheet = flop(22, 500, betting="pot-limit") + "Ana bets 20 all-in  # finding: over-pot-limit\n"
    sheet += "Ana takes back 16; Ben calls 4; board 2h; Ana bets 12; Ben calls; board 9d\n"
    assert_audit(sheet + f"Ana bets 4; Ben calls; {ACES}; {QUEENS}; Ana wins 44", nets=[22, -22])


def test_a_bet_cut_back_to_the_maximum_is_all_in():
    sheet = flop(500, 500, more="maximum: 50") + "Ana bets 100  # finding: over-maximum\n"
    sheet += f"Ana takes back 52; Ben calls 48; board 2h; board 9d; {ACES}; {QUEENS}\n"
    assert_audit(sheet + "Ana wins 100", nets=[50, -50])


@pytest.mark.parametrize(
    ("call", "mended"), [(13, "Ben takes back 3; Chen calls"), (7, "Chen calls; Ben calls 3")]
)
def test_a_wrong_call_is_put_right(call, mended):
    sheet = flop(*DEEP) + f"Ana bets 10\nBen calls {call}  # finding: wrong-call-amount\n{mended}\n"
    assert_audit(sheet + "board 2h; Ana folds; Ben folds; Chen wins 36", nets=[-12, -12, 24])


def test_a_small_bet_that_is_brought_up_counts_once_towards_the_cap():
    sheet = flop(*DEEP, **limit(4), rules="roberts") + "Ana bets 2  # finding: wrong-bet-size\n"
    sheet += "Ana raises to 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
    assert_play(sheet + "Ben raises to 20  # finding: raise-past-cap")


def test_a_call_out_of_turn_comes_back_when_the_action_changes():
    sheet = flop(*DEEP) + "Ana bets 10\nChen calls 10  # finding: out-of-turn\n"
    sheet += "Ben raises to 30; Chen takes back 10; Chen folds; Ana folds\n"
    assert_audit(sheet + "Ben takes back 20; Ben wins 26", nets=[-12, 14, -2])


def test_a_wrong_bring_in_is_taken_back_and_made_by_its_owner():
    sheet = stud("seven-card-stud", "Kh", "3c", "9d") + "Ana brings in  # finding: wrong-bring-in\n"
    sheet += "Ana takes back 2; Ben brings in; Chen completes to 5; Ana folds; Ben folds\n"
    assert_audit(sheet + "Chen takes back 3; Chen wins 7", nets=[-1, -3, 4])


def test_a_blind_that_was_too_large_is_cut_back():
    sheet = seats(*DEEP, more="blinds: 1/2") + "Ana posts small blind 1\n"
    sheet += "Ben posts big blind 5  # finding: wrong-forced-bet\nBen takes back 3\n"
    sheet += "Chen calls; Ana folds; Ben checks; board Kd 8s 3c; Ben folds; Chen wins 5"
    assert_audit(sheet, nets=[-1, -2, 3])


def test_a_legal_bet_that_is_cut_back_may_have_been_ruled_on():
    sheet = flop(50, 50) + "Ana bets 20\nAna takes back 10  # undecided: wager-taken-back\n"
    assert_audit(sheet + "Ben calls 10; board 2h; Ana folds; Ben wins 24", nets=[-12, 12])


def test_a_bet_that_was_raised_cannot_be_taken_back():
    sheet = flop(50, 50) + "Ana bets 10; Ben raises to 30\n"
    sheet += "Ana takes back 10  # finding: wrong-uncalled-bet\n"
    assert_audit(sheet + "Ana folds; Ben takes back 20; Ben wins 14", nets=[-12, 12])


def test_an_uncalled_bet_may_be_returned_before_the_last_fold():
    sheet = flop(*DEEP) + "Ana bets 8; Ben folds; Ana takes back 8; Chen folds; Ana wins 6"
    assert notes(assert_audit(sheet, nets=[4, -2, -2])) == []


@pytest.mark.parametrize("again", ["7h", "2h"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Ana bets 4; Ben calls", "Chen calls"),
        ("Ana checks; Ben checks", "Chen bets 4; Ana calls; Ben calls"),
        ("", "Ana bets 4; Ben calls; Chen calls"),
    ],
)
def test_an_early_turn_that_is_dealt_again_never_plays(before, after, again):
    sheet = flop(*DEEP, **limit(4)) + f"{before}\nboard 2h{EARLY}{after}\nboard {again}\n"
    sheet += "Ana bets 8; Ben calls; Chen folds; board 9d; Ana checks; Ben checks\n"
    winner = "Ben" if again == "2h" else "Ana"
    assert_audit(sheet + f"{ACES}; Ben shows 2c 2d; {winner} wins 40")


def test_a_pot_won_with_an_early_card_that_was_dealt_again_went_to_the_wrong_player():
    sheet = flop(50, 50) + f"Ana bets 4\nboard 2h{EARLY}Ben calls; board 7h\n"
    sheet += checks("Ana", "Ben") + "board 9d; " + checks("Ana", "Ben")
    assert_audit(sheet + f"{ACES}; Ben shows 2c 2d; Ben wins 12  # finding: wrong-winner")


def test_an_early_flop_is_dealt_again():
    sheet = blinds(*DEEP) + f"Chen calls; Ana calls\nboard 2h 3h 4h{EARLY}Ben checks\n"
    assert_audit(sheet + "board Kd 8s 3h; Ana bets 4; Ben folds; Chen folds; Ana wins 6")


@pytest.mark.parametrize("rest", ["board 7h; board 9d", "board 9d"])
def test_the_size_of_an_all_in_board_shows_whether_an_early_card_played(rest):
    sheet = flop(50, 50) + f"Ana all-in\nboard 2h{EARLY}Ben calls; {rest}\n"
    winner = "Ana" if "7h" in rest else "Ben"
    assert_audit(sheet + f"{ACES}; Ben shows 2c 2d; {winner} wins 100")


def test_an_early_card_may_be_called_after_the_round_is_finished():
    sheet = flop(50, 50) + f"Ana bets 4\nboard Jh{EARLY}Ben calls; premature board Jh\n"
    assert_audit(sheet + check_down("Ana", "Ben") + f"{ACES}; Ben shows Jc Jd; Ana wins 12")


def test_early_stud_cards_are_dealt_again():
    sheet = stud("razz", "Kh", "3c", "9d") + "Ana brings in; Ben calls\n"
    sheet += f"deal Ana up 2h{EARLY}deal Ben up Qd\nChen calls\n" + ups("5h", "4c", "8d")
    assert_audit(sheet + "Ben bets 5; Chen folds; Ana folds; Ben wins 9", nets=[-3, 6, -3])


def test_two_early_cards_in_one_hand_are_two_faults():
    sheet = flop(50, 50) + "Ana bets 4; board Jh; Ben calls; board 2h\n"
    sheet += f"Ana bets 4; board Js; Ben calls; board 9d; Ana checks; Ben checks; {ACES}\n"
    found = violations(sheet + "Ben shows Jc Jd; Ana wins 20")
    assert [finding.code for finding in found] == ["premature-card"] * 2


def test_chips_that_go_back_in_a_void_hand_are_no_correction():
    sheet = blinds(50, 50) + "deal Ana As Ad; deal Ben As 2c  # finding: duplicate-card\n"
    assert_audit(sheet + "Ana takes back 2; Ben takes back 1", nets=[0, 0])


def test_a_call_of_more_than_the_stack_is_cut_back_to_all_in():
    sheet = flop(50, 12) + "Ana bets 30\nBen calls 30  # finding: over-stack\nBen takes back 20\n"
    sheet += f"board 2h 9d; {ACES}; Ben shows Kc Kh; Ana takes back 20; Ben wins 24"
    assert_audit(sheet, nets=[-12, 12])


def test_an_uncalled_bet_may_be_returned_straight_after_a_correction():
    sheet = flop(50, 12) + "Ana bets 30\nBen calls 11  # finding: over-stack\n"
    sheet += f"Ben takes back 1; Ana takes back 20; board 2h 9d; {ACES}; {QUEENS}; Ana wins 24"
    assert_audit(sheet, nets=[12, -12])
