"""Errors that the record names: exposed cards, early cards and misdeals."""

import pytest

from tests.replay.harness import (
    ACES,
    BOARD,
    DEEP,
    NAMES,
    assert_audit,
    assert_play,
    awards,
    blinds,
    check_down,
    checks,
    flop,
    limit,
    seats,
    turn_after,
    violations,
)


@pytest.mark.parametrize(
    ("play", "code", "remedy"),
    [
        ("misdeal", "misdeal", "dealt again"),
        ("Chen calls; Ana folds\nmisdeal", "misdeal", "play stands"),
        ("Chen folds\nmisdeal", "misdeal", "dealt again"),
        ("exposed card Ana Ks", "exposed-card", "first burn"),
        ("exposed card Ana Ks Qd", "exposed-card", "misdeal"),
        ("missed burn", "wrong-burn", "scramble"),
        ("double burn", "wrong-burn", "corrected"),
        ("premature board 9s", "premature-card", "never plays"),
        ("fouled deck", "fouled-deck", "void"),
    ],
)
def test_a_recorded_error_gets_the_remedy(play, code, remedy):
    report = assert_play(blinds(*DEEP) + f"{play}  # finding: {code}")
    assert remedy in report.findings[0].remedy


@pytest.mark.parametrize(
    ("rules", "remedy"), [("wsop-live", "becomes the upcard"), ("wsop-tournament", "misdeal")]
)
def test_books_differ_on_an_exposed_stud_card(rules, remedy):
    sheet = seats(*DEEP, game="razz", rules=rules) + "exposed card Ana Ks  # finding: exposed-card"
    assert remedy in assert_play(sheet).findings[0].remedy


def test_cards_that_were_taken_back_may_be_dealt_again():
    start = blinds(*DEEP) + "deal Ana As Kd\n"
    assert_play(start + "misdeal  # finding: misdeal\ndeal Ben As Kd; deal Ana 2c 2d")
    assert_play(start + "exposed card Ana Kd  # finding: exposed-card\ndeal Ana 2c; Chen folds")
    assert_play(
        flop(*DEEP)
        + "premature board 9s  # finding: premature-card\n"
        + checks(*NAMES[:3])
        + "board 9s"
    )


def test_an_exposed_hole_card_does_not_play():
    sheet = blinds(9, 9) + "deal Ana Qh Kc\nexposed card Ana Kc  # finding: exposed-card\n"
    sheet += f"deal Ana 4c; deal Ben Jc Jd; Ben all-in; Ana calls; board {BOARD}"
    assert awards(sheet) == {"Ben": 18}


def test_an_exposed_stud_card_plays():
    sheet = seats(5, 5, game="five-card-stud") + "everyone antes 5; deal Ana Ac up Ad 7h 9c 2d\n"
    sheet += "exposed card Ana Ac  # finding: exposed-card\ndeal Ben Kc up Kd Qc 8d 3s"
    assert awards(sheet) == {"Ana": 10}


def test_a_second_exposed_card_is_a_misdeal():
    sheet = blinds(*DEEP) + "exposed card Ana Ks; exposed card Ben Qd"
    assert ["Two exposed" in finding.remedy for finding in violations(sheet)] == [False, True]


def test_after_a_misdeal_only_the_new_cards_play():
    sheet = blinds(9, 9) + "deal Ana Ac Ad\nmisdeal  # finding: misdeal\n"
    sheet += f"deal Ana 4c 5d; deal Ben Jc Jd; Ben all-in; Ana calls; board {BOARD}\n"
    assert_audit(sheet + "Ben wins 18", nets=[-9, 9])


def test_a_misdeal_before_any_action_excuses_nothing_in_the_new_deal():
    sheet = blinds(*DEEP) + "misdeal  # finding: misdeal\n"
    assert_play(sheet + "Ana calls 1  # finding: out-of-turn")


def test_a_misdeal_after_some_action_leaves_what_follows_in_doubt():
    sheet = blinds(*DEEP) + "Chen folds\nmisdeal  # finding: misdeal\n"
    assert_play(sheet + "Ben checks  # undecided: out-of-turn")


def test_a_misdeal_called_too_late_takes_no_cards_back():
    sheet = blinds(9, 9) + "deal Ana Ac Ad; deal Ben Jc Jd; Ben all-in; Ana calls\n"
    sheet += f"misdeal  # finding: misdeal\nboard {BOARD}; Ana wins 18"
    assert_audit(sheet, nets=[9, -9])


def test_a_hand_abandoned_for_a_misdeal_is_void():
    assert_audit(blinds(*DEEP) + "misdeal  # finding: misdeal", nets=[0, 0, 0])


EARLY_TURN = flop(50, 50, **limit(4)) + "Ana bets 4\nboard Jh  # finding: premature-card\n"


def test_once_an_early_card_is_taken_back_the_street_goes_on():
    sheet = EARLY_TURN + "premature board Jh; Ben raises to 8; Ana calls; board 4d\n"
    assert_play(sheet + "Ana bets 8; Ben calls; board 9d; Ana bets 8; Ben calls 8")
    assert_play(sheet + "Ana bets 4  # finding: wrong-bet-size")
    sheet = EARLY_TURN + "premature board Jh\n"
    assert_play(sheet + "Ben calls; board 4d; Ana bets 8\nboard 9d  # finding: premature-card")


def test_taking_back_an_early_card_leaves_the_flop_where_it_is():
    sheet = EARLY_TURN + "premature board Jh; Ben calls\n"
    assert_play(sheet + "board 8s  # finding: duplicate-card")


def test_no_other_error_takes_an_early_card_back():
    sheet = EARLY_TURN + "missed burn  # finding: wrong-burn\nBen calls\n"
    assert turn_after(sheet).sizes == (8,)


def test_a_card_called_premature_before_it_is_recorded_takes_nothing_back():
    sheet = flop(50, 50) + "premature board  # finding: premature-card\nAna bets 2; Ben calls\n"
    assert awards(sheet + check_down("Ana", "Ben") + f"{ACES}; Ben shows Kc Kh") == {"Ben": 8}


def test_calling_another_card_premature_takes_back_none_that_was_turned():
    assert turn_after(EARLY_TURN + "premature board 5s; Ben calls").sizes == (8,)


EXPOSED = "  # finding: exposed-card\n"


@pytest.mark.parametrize(("dealt", "replacement"), [("As Ad", "7h"), ("?? ??", "??")])
def test_an_exposed_hole_card_is_replaced_and_burned(dealt, replacement):
    sheet = blinds(50, 50) + f"deal Ana {dealt}; deal Ben ?? ??\nexposed card Ana As{EXPOSED}"
    sheet += f"deal Ana {replacement}; Ben calls; Ana checks; burn As; board Kd 8s 3c\n"
    assert_audit(sheet + "Ana folds; Ben wins 4", nets=[-2, 2])


def test_a_card_exposed_in_a_draw_is_replaced_after_it():
    sheet = blinds(50, 50, game="five-card-draw") + "deal Ana Js Jd Kc 3d 2c\n"
    sheet += "deal Ben Qs Qd 9c 8d 4c; Ben calls; Ana checks; Ana discards 3d 2c; deal Ana 7h 7d\n"
    sheet += f"exposed card Ana 7d{EXPOSED}Ben stands pat; deal Ana 5h; Ana checks; Ben checks\n"
    assert_audit(sheet + "Ana shows; Ben shows; Ben wins 4", nets=[-2, 2])
