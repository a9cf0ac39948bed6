"""Discards, and the cards that replace them."""

import pytest

from tests.replay.harness import (
    NAMES,
    assert_audit,
    assert_play,
    awards,
    blinds,
    limit,
    seats,
)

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


def test_a_draw_begins_with_the_first_discard_even_if_the_last_was_not_recorded():
    sheet = blinds(50, 50, **limit(4), game="2-7-triple-draw") + "Ben calls; Ana checks\n"
    sheet += "Ben draws 1; Ana bets 4; Ben calls\n"
    assert_play(sheet + "Ana draws 1; Ben stands pat; Ana bets 8")


def test_a_discard_that_was_never_seen_dealt_may_not_come_again():
    assert_play(DRAW + "Ana stands pat; Ben discards 9s\ndeal Ben 9s  # finding: duplicate-card")


SHORT_OF_CARDS = seats(*[1] * 6, game="a-5-triple-draw") + "everyone antes 1\n"
SHORT_OF_CARDS += "deal Ana Kc Kd Kh Ks Qc\n"
OTHERS_DRAW = "; ".join(f"{name} discards 4" for name in NAMES[1:6]) + "\n"


def test_any_card_may_have_been_the_unnamed_discard_that_comes_again():
    sheet = SHORT_OF_CARDS + "Ana discards 1; deal Ana 2c\n" + OTHERS_DRAW
    assert_play(sheet + "Ana stands pat; Ben discards 1; deal Ben Kc")


def test_a_discard_comes_again_only_once():
    sheet = SHORT_OF_CARDS + "Ana discards Kc; deal Ana 2c\n" + OTHERS_DRAW
    sheet += "Ana discards Kd; deal Ana Kc; Ben discards 1\n"
    assert_play(sheet + "deal Ben Kc  # finding: duplicate-card")
