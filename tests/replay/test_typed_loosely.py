"""Sheets as people really type them: a gap is no fault, and one mistake is one finding."""

import pytest

from replay import Verdict, audit
from tests.replay.harness import (
    assert_audit,
    assert_play,
    blinds,
    checks,
    debts,
    flop,
    limit,
    read,
    seats,
    turn_after,
)

RIVER = flop(100, 100) + checks("Ana", "Ben") + "board 2h\n" + checks("Ana", "Ben") + "board 9d\n"
SHOWS = "Ana shows Ac Ad; Ben shows Qc Qd"
STUD = seats(99, 99, 99, game="five-card-stud", betting="limit 5/10", more="ante: 1")


@pytest.mark.parametrize(
    ("more", "ben", "code"), [("maximum: 50", 200, "over-maximum"), ("", 50, "over-stack")]
)
def test_one_who_goes_past_their_chips_is_all_in(more, ben, code):
    sheet = blinds(200, ben, more=more) + f"Ben raises to 80  # finding: {code}\nAna calls 78\n"
    assert_audit(
        sheet + f"board Kd 8s 3c; board 2h; board 9d; {SHOWS}; Ana wins 160", nets=[80, -80]
    )


def test_unless_they_play_on():
    sheet = blinds(200, 50) + "Ben raises to 80  # finding: over-stack\nAna calls 78\n"
    assert_audit(sheet + "board Kd 8s 3c; Ana checks; Ben bets 10; Ana folds; Ben wins 160")


def test_a_last_round_of_checks_may_be_left_out():
    assert_audit(RIVER + f"{SHOWS}; Ben wins 4  # finding: wrong-winner", nets=[2, -2])


def test_earlier_checks_that_are_left_out_accuse_nobody():
    sheet = (
        flop(9, 9) + "board 2h  # undecided: premature-card\n" + f"board 9d; {SHOWS}; Ana wins 4"
    )
    assert audit(read(sheet)).verdict is Verdict.UNVERIFIABLE


def test_whole_hands_with_no_betting_only_ask_who_wins():
    hands = "deal Ana As up 9h 9c 2d 5s; deal Ben Ad up Qs Ts Js Kd; Ana shows; Ben shows"
    report = audit(read(seats(9, 9, game="five-card-stud") + f"everyone antes 1; {hands}"))
    assert (report.verdict, report.pots[0].awards) == (Verdict.UNVERIFIABLE, {"Ben": 2})


def test_an_all_in_needs_an_amount_or_a_stack():
    report = audit(read("game: holdem; seat 1: Ana; seat 2: Ben\nAna all-in"))
    assert (report.verdict, report.findings[0].line) == (Verdict.UNREADABLE, 2)


@pytest.mark.parametrize(
    "ending",
    [
        "Ben mucks Kc Kh; Ana shows Ac Ad; Ben wins 4",
        f"{SHOWS}; Ana folds; Ben wins 4",
        "Ana shows Ac Ad Kd 9d 8s; Ben shows Qc Qd; Ben wins 4",
    ],
)
def test_a_tabled_winner_wins(ending):
    assert_audit(RIVER + checks("Ana", "Ben") + ending + "  # finding: wrong-winner", nets=[2, -2])


def test_a_premature_card_that_is_taken_back_may_come_again():
    sheet = flop(50, 50) + "Ana bets 2\nboard Jh  # finding: premature-card\n"
    sheet += "premature board Jh; Ben calls; board 4d\n" + checks("Ana", "Ben") + "board Jh\n"
    assert_audit(sheet + checks("Ana", "Ben") + f"{SHOWS}; Ana wins 8", nets=[4, -4])


def test_a_second_run_that_is_not_recorded_leaves_the_pot_undecided():
    sheet = blinds(9, 9) + f"Ben all-in; Ana calls; run it twice; board Kd 8s 3c 2h 9d; {SHOWS}\n"
    assert_audit(sheet + "Ana wins 9; Ben wins 9  # undecided: unknown-cards")


def test_a_bet_returned_to_the_wrong_player_is_owed_to_its_owner():
    sheet = flop(50, 50) + "Ana bets 8; Ben folds; Ben takes back 8; Ana wins 4"
    assert debts(audit(read(sheet))) == [("Ben", "Ana", 8)]


def test_with_no_bring_in_stated_the_high_card_may_open():
    ups = "everyone antes 1; deal Ana up Kh; deal Ben up 3c; deal Chen up Ks\n"
    assert_play(STUD + ups + "Chen checks; Ana checks; Ben bets 5")


def test_a_street_of_down_cards_may_go_unrecorded():
    sheet = seats(99, 99, game="five-card-stud, last-card-down, high-card-opens")
    for ana, ben in (("Kh", "3c"), ("9h", "4c"), ("8d", "5d")):
        sheet += f"deal Ana up {ana}; deal Ben up {ben}; " + checks("Ana", "Ben")
    assert_audit(sheet + "Ana bets 5; Ben calls; Ana shows Kd 2s; Ben shows 9c 9d; Ana wins 10")


def test_a_newcomer_may_post_before_the_blinds_with_no_button_given():
    sheet = seats(99, 99, 99, 99, more="blinds: 1/2").replace("button: 4;", "")
    posts = "Dana posts big blind 2; Ana posts small blind 1; Ben posts big blind 2\n"
    assert turn_after(sheet + posts).seat == 3


def test_a_misplaced_button_is_one_fault():
    sheet = flop(99, 99, 99).replace("button: 3", "button: 1")
    sheet = sheet.replace("big blind 2", "big blind 2  # finding: wrong-forced-bet")
    assert_play(sheet + checks("Ana", "Ben", "Chen"))


@pytest.mark.parametrize("kill", [7, 8])
def test_a_half_kill_of_an_odd_blind_is_rounded_either_way(kill):
    sheet = blinds(99, 99, 99, betting="limit 5/10", small=2, big=5, more="kill: half")
    assert_play(sheet + f"Chen posts kill {kill}; Chen checks; Ana raises to {2 * kill}")


def test_blinds_below_the_small_bet_are_completed():
    assert turn_after(blinds(99, 99, 99, **limit(4) | {"small": 1, "big": 2})).sizes == (4,)


def test_rake_cannot_explain_a_folded_players_short_stack():
    sheet = blinds(50, 50, 50, rules=None, more="rake: unstated") + "Chen folds; Ana folds\n"
    sheet += "Ana ends with 49; Ben ends with 51; Chen ends with 45  # finding: chips-not-conserved"
    assert debts(assert_audit(sheet, nets=[-1, 1, 0])) == [("the house", "Chen", 5)]


def test_a_player_who_was_passed_over_may_act_on_the_next_street():
    sheet = flop(99, 99, 99) + "Ana bets 2\nChen calls 2  # finding: out-of-turn\n"
    assert_play(sheet + "board 2h; " + checks("Ana", "Ben", "Chen"))
