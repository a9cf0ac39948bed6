"""Hole cards: how many, whether they repeat, and what tables a hand."""

import pytest

from tests.replay.harness import (
    ACES,
    DEEP,
    QUEENS,
    all_in,
    assert_audit,
    assert_play,
    awards,
    blinds,
    debts,
    river,
    seats,
)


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


def test_two_players_cannot_show_the_same_card():
    assert_play(river() + f"{ACES}\nBen shows Ac Qd  # finding: duplicate-card")


def test_a_hole_card_that_is_also_on_the_board_is_a_duplicate():
    assert_play(river() + "Ana shows Kd Ac  # finding: duplicate-card")


def test_an_omaha_hand_shown_with_a_board_card_among_its_four_is_a_duplicate():
    assert_play(all_in(5, 5, game="omaha") + "Ana shows Kd Ac Ad Ah  # finding: duplicate-card")


@pytest.mark.parametrize(
    ("shown", "winner"),
    [
        ("Ana shows Ac", "Ben"),
        ("Ana shows Ac; Ana shows Ad", "Ana"),
        ("deal Ana Ac Ad; Ana shows Ac", "Ben"),
        ("deal Ana Ac Ad; Ana shows", "Ana"),
    ],
)
def test_it_takes_every_hole_card_to_table_a_hand(shown, winner):
    assert awards(river() + f"{shown}; Ana mucks; {QUEENS}") == {winner: 20}


def test_a_hand_shown_with_no_cards_named_stays_tabled():
    sheet = river() + f"Ana shows; Ana shows Ac; {QUEENS}; Ben wins 20  # undecided: unknown-cards"
    assert_audit(sheet)


def test_upcards_alone_do_not_table_a_stud_hand():
    sheet = seats(5, 5, game="five-card-stud") + "everyone antes 5; deal Ana Ac up Ad Ah 9c 2d\n"
    assert awards(sheet + "Ana shows Ad Ah; Ana mucks; Ben shows Kc Kd Qc 8d 3s") == {"Ben": 10}
