"""Where a stud street begins, in records that leave some cards out."""

from tests.replay.harness import (
    assert_audit,
    assert_play,
    checks,
    seats,
    stud,
    turn_after,
    ups,
)

THIRD = stud("razz", "Kc", "2d") + "Ana brings in; Ben calls\n"
FOURTH = THIRD + ups("Qc", "3d") + checks("Ben", "Ana")
MISCOUNT = "  # finding: wrong-card-count\n"


def test_a_street_may_be_announced_with_none_of_its_cards():
    sheet = THIRD + "next street; Ben bets 5; Ana calls; next street; Ben bets 10\n"
    assert_play(sheet)
    assert_play(sheet + "next street  # finding: premature-card")


def test_upcards_that_went_unrecorded_do_not_hold_the_streets_back():
    sheet = THIRD.replace(ups("Kc", "2d"), "") + ups("Qc", "3d") + "Ben bets 5; Ana calls\n"
    assert_play(sheet + ups("Jc", "4d") + "Ben bets 10")


def test_down_cards_that_are_recorded_late_are_not_the_last_card():
    assert_play(stud("razz", "Kc", "2d") + "deal Ana 7c 6c; Ana brings in; Ben completes to 5")
    assert_play(THIRD + ups("Qc", "3d") + "Ben checks; deal Ana 7c 6c; Ana bets 5")


def test_a_hole_card_may_be_recorded_beside_a_later_upcard():
    sheet = stud("five-card-stud", "2c", "Kd") + "Ana brings in; Ben calls\n"
    assert_play(sheet + "deal Ana 9s up 3d; deal Ben 9h up 4d; Ben bets 5")


def test_an_upcard_too_many_skips_no_street():
    sheet = THIRD + f"deal Ana up Qc Jc{MISCOUNT}deal Ben up 3d; Ben bets 5; Ana calls\n"
    assert_play(sheet)
    assert turn_after(sheet + ups("Tc", "4d")).sizes == (10,)


def test_all_in_stud_hands_may_be_dealt_out_at_once():
    sheet = stud("razz", "Kc", "2d").replace("Ana 500", "Ana 3")
    sheet += "deal Ana 7c 6c; deal Ben 7d 6d; Ana brings in; Ben calls\n"
    sheet += "deal Ana 2c up Qc Jc Tc; deal Ben Kd up 3d 4d 5d\n"
    assert_audit(sheet + "Ben wins 6", nets=[-3, 3])


def test_a_stud_hand_that_stops_with_chips_left_to_bet_is_cut_short():
    assert_audit(FOURTH.rstrip() + "  # undecided: hand-cut-short", nets=[None, None])


def test_a_board_card_in_the_middle_of_a_stud_hand_begins_no_street():
    assert_play(THIRD + ups("Qc", "3d") + f"Ben bets 5; board 9s{MISCOUNT}Ana calls 5")
    sheet = stud("five-card-stud", "2c", "Kd") + "Ana brings in; Ben calls\n"
    sheet += ups("3d", "8s") + checks("Ben", "Ana") + ups("4h", "9c")
    assert_play(sheet + f"Ben bets 10; board 9s{MISCOUNT}Ana calls 10")


def last_card_down(down=""):
    sheet = seats(99, 99, game="five-card-stud, last-card-down, high-card-opens") + down
    return sheet + ups("Kh", "3c") + checks("Ana", "Ben") + ups("9h", "4c") + checks("Ana", "Ben")


def test_only_a_street_of_down_cards_may_go_unrecorded_and_only_where_none_is_given():
    assert_play(last_card_down() + "Ana bets 5  # finding: out-of-turn")
    ending = ups("8d", "5d") + checks("Ana", "Ben") + "Ana bets 5"
    assert_play(last_card_down("deal Ana Kd\n") + ending + "  # finding: out-of-turn")
    sheet = last_card_down() + ending + "; Ben calls\n"
    assert_play(sheet + "Ana bets 5  # finding: out-of-turn")


def test_the_round_before_an_unrecorded_card_is_played_to_its_end():
    sheet = last_card_down() + ups("8d", "5d") + "Ana bets 5; Ben raises to 10; Ana calls 5\n"
    assert_play(sheet + "Ana checks; Ben bets 1")
