"""Cards: repeats, counts, timing, draws and recorded dealing errors."""

import pytest

from tests.replay.harness import (
    NAMES,
    assert_audit,
    assert_play,
    awards,
    blinds,
    checks,
    debts,
    flop,
    limit,
    seats,
)

DEEP = (500, 500, 500)


def test_a_repeated_card_voids_the_hand_and_is_one_fault():
    report = assert_audit(
        blinds(50, 50)
        + """deal Ana As Kd; deal Ben Qc Qd; Ben calls; Ana checks
        board As 8s 3c  # finding: duplicate-card
        Ana bets 4; Ben folds; Ana shows As Kd
        Ana takes back 4; Ana wins 4""",
        nets=[0, 0],
    )
    assert debts(report) == [("Ana", "Ben", 2)]


@pytest.mark.parametrize(
    "cards",
    [
        "deal Ana As As  # finding: duplicate-card",
        "deal Ana As Kd\nBen shows As 2c  # finding: duplicate-card",
        "burn As\ndeal Ana As Kd  # finding: duplicate-card",
        "deal Ana As Kd\nAna shows As Qd  # finding: shown-cards-differ",
        "deal Ana As ??; Ana shows As Qd; Ana shows Qd",
        "deal Ana As Kd Qd  # finding: wrong-card-count",
        "deal Ana As  # finding: wrong-card-count\nChen folds",
        "deal Ana As; deal Ben 2c; deal Ana Kd; deal Ben 2d; Chen folds",
        "deal Ana As up Kd  # finding: wrong-card-count",
        "deal Ana As Jk  # finding: card-not-in-deck",
        "Ana discards 1  # finding: wrong-card-count",
    ],
)
def test_hole_cards(cards):
    assert_play(blinds(*DEEP) + cards)


@pytest.mark.parametrize("cards", ["Kd 8s", "Kd 8s 3c 2h"])
def test_a_flop_of_the_wrong_size_is_one_fault(cards):
    sheet = flop(*DEEP, cards=f"{cards}  # finding: wrong-card-count")
    assert_play(sheet + checks("Ana", "Ben", "Chen") + "board 9d; Ana checks")


def test_a_card_dealt_early_is_one_fault_whether_or_not_the_betting_is_finished():
    sheet = flop(*DEEP) + "Ana bets 4; Ben calls\nboard 2h  # finding: premature-card\n"
    assert_play(sheet + "Chen calls 4; Ana bets 8; Ben folds; Chen calls 8")
    assert_play(sheet + "Ana bets 8; Ben folds; Chen calls 8")


def test_an_all_in_board_may_be_given_at_once():
    sheet = (
        blinds(9, 9)
        + "Ben all-in; Ana calls; board 2c 7d 9h 4s 3h; Ana shows Ac Ad; Ben shows Kc Kd\n"
    )
    assert_audit(sheet + "Ana wins 18", nets=[9, -9])


@pytest.mark.parametrize(
    ("rules", "runs", "mark"),
    [
        ("wsop-live", 3, ""),
        ("wsop-live", 4, "illegal-run"),
        ("pokerstars", 3, "illegal-run"),
        ("tda", 2, "illegal-run"),
    ],
)
def test_how_often_a_pot_may_be_run(rules, runs, mark):
    sheet = (
        flop(9, 9, rules=rules)
        + "Ana checks; Ben checks; board 2h; Ana all-in; Ben calls; Ana mucks"
    )
    sheet += "".join(f"\nboard {run}: {run + 3}d" for run in range(1, runs + 1))
    assert_play(sheet + (f"  # finding: {mark}" if mark else ""))


def test_a_second_run_needs_the_betting_to_be_over():
    assert_play(flop(*DEEP) + "board 2: 2c 2d 2h  # finding: illegal-run")


def test_each_board_of_a_double_board_takes_half():
    sheet = seats(5, 5, game="holdem, bomb-pot, double-board") + "everyone antes 5\n"
    sheet += "board Ah 7d 9h; board 2: Kh 7c 8s; board 4s; board 2: 2d; board 3h; board 2: Jd\n"
    assert awards(sheet + "Ana shows Ac Ad; Ben shows Kc Kd") == {"Ana": 5, "Ben": 5}


def test_only_a_side_pot_may_be_run_twice():
    sheet = blinds(30, 30, 10) + "Chen all-in; Ana all-in; Ben calls; run it twice for side pot 1\n"
    sheet += "board 2c 7d 9h 4s 3h; board 2: Kh 8c 8s 2d Jd\n"
    sheet += "Ana shows Ac Ad; Ben shows Kc Kd; Chen shows Qc Qd"
    assert awards(sheet) == {"Ana": 30 + 20, "Ben": 20}


DRAW = (
    blinds(50, 50, **limit(4), game="2-7-single-draw")
    + "deal Ana 7c 5d 4h 3s Kc; Ben calls; Ana checks\n"
)


def test_a_draw_replaces_the_discards():
    sheet = DRAW + "Ana discards Kc; Ben stands pat; deal Ana 2c; Ana bets 8; Ben calls\n"
    assert_audit(
        sheet + "Ana shows 7c 5d 4h 3s 2c; Ben shows 8c 5s 4d 3d 2d; Ana wins 24", nets=[12, -12]
    )


@pytest.mark.parametrize(
    "draw",
    [
        "Ana discards Kc\ndeal Ana 2c 2d  # finding: wrong-card-count",
        "Ana discards Kc 7c\ndeal Ana 2c  # finding: wrong-card-count\nBen stands pat; Ana checks",
        "Ana discards Kc\ndeal Ana Kc  # finding: duplicate-card",
        "Ana discards Qc  # finding: shown-cards-differ",
        "Ana discards 6  # finding: wrong-card-count",
        "Ben discards 1\nAna discards 1  # finding: out-of-turn",
        "Ana discards 2; Ben stands pat; Ana shows 7c 5d 4h 9d 8d",
    ],
)
def test_draws(draw):
    assert_play(DRAW + draw)


def test_a_discard_may_come_again_once_the_deck_has_run_out():
    sheet = seats(*[1] * 6, game="a-5-triple-draw") + "everyone antes 1; deal Ana Kc Kd Kh Ks Qc\n"
    others = "; ".join(f"{name} discards 4" for name in NAMES[1:6]) + "\n"
    assert_play(sheet + "Ana discards Kc; deal Ana 2c\n" + others + "Ana discards Kd; deal Ana Kc")


@pytest.mark.parametrize(
    ("game", "shares"), [("badacey", (2, 3)), ("badacey, odd-chip-to-low", (3, 2))]
)
def test_badacey_splits_between_the_low_and_the_badugi(game, shares):
    sheet = seats(2, 2, game=game, more="chip: 1").replace("button: 2", "button: 1")
    sheet += "everyone antes 2; house adds 1; Ana shows 5c 4c 3c 2c Ac; Ben shows Kc Qd Jh Ts 9s"
    assert awards(sheet) == dict(zip(NAMES, shares, strict=False))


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
