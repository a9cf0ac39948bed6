"""Five-card showdowns, and how suits decide them."""

import pytest

from tests.replay.harness import (
    awards,
    house,
    seats,
    shows,
)


@pytest.mark.parametrize(
    ("game", "ana", "ben", "winner"),
    [
        ("梭哈", "Ac Kc Qc Jc 9c", "Ad Kd Qd Jd 9d", "Ana"),
        ("suoha, diamonds-over-clubs", "Ac Kc Qc Jc 9c", "Ad Kd Qd Jd 9d", "Ben"),
        ("suoha", "Kc Kh 9s 9h As", "Kd Ks 9c 9d Ad", "Ben"),
        ("suoha", "Kc Kh As 9h 8c", "Kd Ks Qc 9d 8d", "Ana"),
        ("suoha, suit-before-kickers", "Kc Kh As 9h 8c", "Kd Ks Qc 9d 8d", "Ben"),
        ("suoha, suit-before-kickers", "Kc Kh Ts Th 8c", "Kd Ks 9c 9d Ad", "Ana"),
        ("suoha, ace-low", "As 8c 9c Tc Jd", "Ad 8d 9d Td Jh", "Ben"),
        ("suoha-52", "5s 4c 3c 2c Ad", "5h 4d 3d 2d As", "Ana"),
        ("asian-stud", "Ac Ad Ah Kd Ks", "7c 8c 9c Tc Qc", "Ben"),
    ],
)
def test_five_card_showdowns(game, ana, ben, winner):
    sheet = (
        seats(5, 5, game=game)
        + f"everyone antes 5; deal Ana {ana[:2]} up {ana[3:]}; deal Ben {ben[:2]} up {ben[3:]}"
    )
    assert awards(sheet) == {winner: 10}


@pytest.mark.parametrize(
    ("game", "shares"), [("telesina", {"Ben": 10}), ("telesina, split-ties", {"Ana": 5, "Ben": 5})]
)
def test_in_telesina_a_shared_top_card_passes_the_decision_down(game, shares):
    sheet = (
        seats(5, 5, game=game)
        + "everyone antes 5; deal Ana Ks up Qh Jh Th 7c; deal Ben Kd up Qs Js Tc 7s\n"
    )
    assert awards(sheet + "board Ah") == shares


@pytest.mark.parametrize(
    ("ana", "ben"),
    [
        ("Ah Kd Jh 9d 8d", "As Qd Jd 9c 8c"),
        ("Ks Qd Jh 9d 8d", "Ad Qc Jd 9c 8c"),
        ("Ks Qd Jh Td 9d", "Ad Kc Qc Jd Tc"),
    ],
)
def test_with_no_pair_the_top_card_counts_by_rank_and_then_by_suit(ana, ben):
    sheet = seats(5, 5, game="suoha, suit-before-kickers") + "everyone antes 5\n"
    sheet += f"Ana shows {ana}; Ben shows {ben}"
    assert awards(sheet) == {"Ben": 10}


def test_in_telesina_a_player_uses_the_better_suit_of_their_card_and_the_vela():
    sheet = seats(5, 5, game="telesina") + "everyone antes 5; deal Ana Ah up Kd Qd Jc Ts\n"
    assert awards(sheet + "deal Ben Ad up Kh Qh Jh Tc; board As") == {"Ana": 10}


def test_a_rooms_own_order_of_suits_decides():
    sheet = seats(5, 5, game="suoha") + "everyone antes 5\n"
    sheet += shows("Ac Kc Qc Jc 9c", "Ad Kd Qd Jd 9d")
    assert awards(sheet, house(suit_order="shdc")) == {"Ben": 10}
