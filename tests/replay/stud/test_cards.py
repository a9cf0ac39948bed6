"""Stud cards that come early, face the wrong way, are miscounted or are shared."""

import pytest

from tests.replay.harness import (
    NAMES,
    assert_audit,
    assert_play,
    seats,
    stud,
    ups,
)


def test_a_street_dealt_early():
    sheet = stud("five-card-stud", "2c", "9d") + "Ana brings in\n"
    assert_play(
        sheet + "deal Ana up 3d  # finding: premature-card\ndeal Ben up 4d; Ben calls; Ben checks"
    )


BOARDS = {"Ana": "Kh 9h 5h 3h", "Ben": "Qc Qd 8s 4c", "Chen": "2d 7s Jc 6d"}


def sixth_street(players, **folds):
    """Seven-card stud, played up to the last card. `folds` gives the street of each fold."""
    live = list(NAMES[:players])
    sheet = seats(*[99] * players, game="seven-card-stud", more="ante: 1") + "everyone antes 1\n"
    for street in (3, 4, 5, 6):
        for name in live:
            sheet += f"deal {name} up {BOARDS.get(name, '?? ' * 4).split()[street - 3]}\n"
        for name in (*live[1:], live[0]):
            sheet += f"{name} {'folds' if folds.get(name) == street else 'checks'}\n"
        live = [name for name in live if folds.get(name) != street]
    return sheet


@pytest.mark.parametrize(
    ("players", "folds", "shared"),
    [
        (7, {}, False),  # 10 cards are left with the burns, and seven players need 9.
        (8, {}, True),  # 4 are left.
        (8, {"Gus": 4, "Hal": 4}, False),  # 8 are left, and six players need 8.
        (8, {"Gus": 4, "Hal": 5}, True),  # 7 are left.
    ],
)
def test_the_last_card_is_shared_only_if_the_deck_is_short(players, folds, shared):
    mark = "" if shared else "# finding: wrong-card-count"
    assert_play(sixth_street(players, **folds) + f"board Kc  {mark}")


THREE_LEFT = sixth_street(8, **dict.fromkeys(NAMES[3:8], 6))


def test_a_shared_last_card_does_not_change_who_opens():
    assert_play(THREE_LEFT + "board Kc; Ben checks")
    assert_play(THREE_LEFT + "board Kc; Ana checks  # finding: out-of-turn")


@pytest.mark.parametrize("ana", ["As 2c", "As 2c Kh 9h 5h 3h", "As 2c Kh 9h 5h 3h Th", "As 2c Th"])
def test_a_shared_last_card_plays_in_every_hand(ana):
    sheet = THREE_LEFT + "board Th; Ben checks; Chen folds; Ana checks\n"
    sheet += f"Ben shows Qs 2s; Ana shows {ana}\n"
    assert_audit(sheet + "Ana wins 8")
    assert_audit(sheet + "Ben wins 8  # finding: wrong-winner")


def test_beside_a_shared_card_it_takes_both_down_cards_to_table_a_hand():
    sheet = THREE_LEFT + "board Th; Ben checks; Chen folds; Ana checks; Ben shows Qs 2s\n"
    assert_audit(sheet + "Ana shows As; Ben wins 8")


def test_a_shared_last_card_must_wait_for_the_betting():
    assert_play(THREE_LEFT.removesuffix("Ana checks\n") + "board Kc  # finding: premature-card")


@pytest.mark.parametrize(("players", "mark"), [(7, ""), (6, "# finding: duplicate-card")])
def test_a_burned_card_may_come_last_only_if_the_burns_had_to_go_back_in(players, mark):
    sheet = sixth_street(players).replace("deal Ana up 9h", "burn 2c; deal Ana up 9h")
    assert_play(sheet + f"deal Ana 2c  {mark}")


MISCOUNT = "  # finding: wrong-card-count\n"


@pytest.mark.parametrize("extra", ["up Qc Jc", "Jc up Qc"])
def test_an_extra_card_is_not_reported_again_on_later_streets(extra):
    sheet = stud("razz", "Kc", "2d") + "deal Ana 9h 8h; Ana brings in; Ben calls\n"
    sheet += f"deal Ana {extra}{MISCOUNT}deal Ben up 3d; Ben bets 5; Ana calls\n"
    for cards in (("Tc", "4d"), ("Ts", "5d")):
        sheet += ups(*cards) + "Ben bets 10; Ana calls\n"
    assert_play(sheet + "deal Ana 7h; deal Ben ??; Ben bets 10")


def to_fifth_street(game, holes=""):
    sheet = stud(game, "Kh", "3c") + f"{holes}; Ben brings in; Ana calls\n"
    for cards in (("9h", "4c"), ("8d", "7d")):
        sheet += ups(*cards) + "Ana checks; Ben checks\n"
    return sheet


FIFTH_STREET = "Ana bets 10; Ben calls; Ana shows As 2s; Ben shows 2d 3s; Ben wins 26"


@pytest.mark.parametrize("holes", ["", "deal Ana As; deal Ben 2d"])
def test_a_last_card_dealt_down_without_the_option_is_one_fault(holes):
    sheet = to_fifth_street("five-card-stud", holes) + f"deal Ana 2s{MISCOUNT}deal Ben 3s\n"
    report = assert_audit(sheet + FIFTH_STREET, nets=[-13, 13])
    assert "last-card-down" in report.findings[0].message


def test_a_last_card_dealt_up_against_the_option_is_one_fault():
    sheet = to_fifth_street("five-card-stud, last-card-down")
    sheet += f"deal Ana up 2s{MISCOUNT}deal Ben up 3s\n"
    assert_audit(sheet + FIFTH_STREET, nets=[-13, 13])


def test_a_hole_card_may_be_named_late():
    sheet = to_fifth_street("five-card-stud") + "deal Ana As; deal Ben 2d\n" + ups("2s", "3s")
    assert_audit(sheet + FIFTH_STREET.replace("Ana bets 10; Ben", "Ben bets 10; Ana"))


@pytest.mark.parametrize(("last", "winner"), [("", "Ana"), ("deal Ana 5d", "Ben")])
def test_an_exposed_last_card_plays_unless_it_is_replaced(last, winner):
    sheet = to_fifth_street("seven-card-stud", "deal Ana As 2h; deal Ben Qs Qh")
    sheet += ups("Td", "Jd") + "Ana checks; Ben checks; deal Ana Ad\n"
    sheet += f"exposed card Ana Ad  # finding: exposed-card\ndeal Ben 2s; {last}\n"
    assert_audit(sheet + f"Ana checks; Ben checks; Ana shows; Ben shows; {winner} wins 6")


def test_a_stud_player_who_is_passed_over_for_one_upcard_is_a_card_short():
    sheet = "game: razz; betting: limit 5/10; bring-in: 2; seat 1: Ana 99; seat 2: Ben 99\n"
    sheet += "deal Ana 3c 4c up Kc; deal Ben 3d 4d up 2d; Ana brings in 2; Ben calls\n"
    sheet += "deal Ben up 5d; Ben checks; Ana checks\n"
    sheet += "deal Ana up Qc; deal Ben up 6h; Ben checks; Ana checks\n"
    sheet += "deal Ana up Jc; deal Ben up 7h; Ben checks; Ana checks\n"
    sheet += "deal Ana 9c  # finding: wrong-card-count\n"
    assert_audit(sheet + "deal Ben 9d; Ben bets 10; Ana folds; Ben takes back 10; Ben wins 4")
