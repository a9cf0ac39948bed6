"""Who opens each later street of stud, and for how much."""

import pytest

from tests.replay.harness import (
    assert_play,
    house,
    second_round,
    stud,
    suoha,
    turn_after,
    ups,
    violations,
)


def test_high_card_opens_and_may_check():
    sheet = stud("five-card-stud, high-card-opens", "Kh", "Ks", "2c", more="")
    assert_play(sheet + "Ben checks; Chen checks; Ana checks")
    assert_play(sheet + "Ben brings in 2  # finding: wrong-bring-in")


@pytest.mark.parametrize(
    ("game", "rules", "seat"),
    [
        ("seven-card-stud", "wsop-live", 1),
        ("seven-card-stud", "tda", 2),
        ("seven-card-stud", "wsop-tournament", 2),
        ("stud-hi-lo", "wsop-tournament", 1),
        ("suoha", "wsop-live", 2),
    ],
)
def test_equal_boards(game, rules, seat):
    assert turn_after(second_round(game, "Kd Ks", "9s 9d", rules=rules)).seat == seat


def test_the_lowest_board_opens_in_razz_and_a_pair_is_bad():
    assert turn_after(second_round("razz", "Ac Kd", "Ad Qd")).seat == 2


@pytest.mark.parametrize(
    ("game", "second", "sizes"),
    [
        ("five-card-stud", "2d 8s", (5, 10)),
        ("five-card-stud", "3d 8s", (5,)),
        ("seven-card-stud", "2d 8s", (5, 10)),
        ("stud-hi-lo", "2d 8s", (5,)),
        ("razz", "2d 8s", (5,)),
    ],
)
def test_an_open_pair(game, second, sizes):
    assert turn_after(second_round(game, "2c 9d", second)).sizes == sizes


def test_an_all_in_between_the_two_sizes_leaves_a_grid_where_it_was():
    sheet = second_round("seven-card-stud", "Ks 2c 9d", "Kd 5c 4d", rules="pokerstars")
    sheet = sheet.replace("Ben 500", "Ben 14") + "Ana bets 5; Ben raises to 11"
    assert turn_after(sheet).sizes == (15, 20)


def test_home_games_may_bet_small_late_until_someone_bets_big():
    sheet = second_round("five-card-stud, small-bets-late", "2c Kd", "3d 8s")
    sheet += "Ben checks; Ana checks\n" + ups("4h", "9c")
    assert turn_after(sheet).sizes == (5, 10)
    assert turn_after(sheet + "Ben bets 10").sizes == (20,)


def test_a_last_card_dealt_down_changes_no_board():
    sheet = (
        second_round("five-card-stud, last-card-down", "2c Kd", "3d 8s")
        + "Ben checks; Ana checks\n"
    )
    sheet += ups("4h", "9c") + "Ben checks; Ana checks\n"
    assert_play(sheet + "deal Ana 2d; deal Ben 5s; Ben bets 10")
    assert_play(sheet + "deal Ana up 2d  # finding: wrong-card-count")


def test_no_limit_stud_takes_its_minimum_from_the_table_or_the_bring_in():
    def least(more):
        return turn_after(
            stud("five-card-stud", "2c", "9d", betting="no-limit", more=more) + "Ana brings in"
        ).least

    assert least("bring-in: 2") == 4
    assert least("bring-in: 2; min-bet: 5") == 5


def test_unknown_upcards_let_anyone_open():
    assert_play(stud("five-card-stud", "??", "9d", "2c") + "Ben brings in 2; Chen calls; Ana calls")


@pytest.mark.parametrize(("rule", "legal"), [("any", True), ("first-seat", False)])
def test_a_room_may_let_either_of_two_equal_boards_open(rule, legal):
    sheet = second_round("seven-card-stud", "Kd Ks", "9s 9d") + "Ben checks"
    assert (not violations(sheet, house(equal_showing=rule))) == legal


def test_equal_razz_boards_go_by_seat_where_only_stud_high_goes_by_suit():
    assert turn_after(second_round("razz", "Kd Ks", "9s 9d", rules="wsop-tournament")).seat == 1


def test_an_unknown_upcard_lets_anyone_open_and_may_be_a_pair():
    sheet = second_round("seven-card-stud", "2c Kd", "?? 9d")
    assert_play(sheet + "Ana bets 10")
    assert_play(sheet + "Ben bets 10")


def test_the_vela_is_part_of_every_hand_showing():
    sheet = second_round("telesina", "Ah 7c", "Kd 8d")
    for cards in ("Qc 9s", "Js Td"):
        sheet += "Ana checks; Ben checks\n" + ups(*cards.split())
    assert turn_after(sheet + "Ana checks; Ben checks; board 7h").seat == 2


def test_a_button_means_nothing_in_stud():
    sheet = second_round("seven-card-stud", "Kd Ks", "9s 9d").replace("button: 2", "button: 1")
    assert turn_after(sheet).seat == 1


def test_the_opener_is_worked_out_again_as_each_upcard_comes():
    sheet = second_round("seven-card-stud", "Kd 2c 9s", "3s")
    assert_play(sheet + "deal Ben up 2d; deal Chen up 4s\nAna checks  # finding: out-of-turn")


@pytest.mark.parametrize(
    ("second", "play", "rule"),
    [
        ("9s 9d 3c", "Ben checks", "rules 219, 239 and 244"),
        ("9s 8d 3c", "Ben checks", "rule 136"),
        ("As 9s 9d", "Ana checks; Chen checks", "rule 136"),
    ],
)
def test_the_rule_on_equal_boards_is_cited_only_against_the_wrong_opener(second, play, rule):
    (finding,) = violations(second_round("seven-card-stud", "Kd Ks Kh", second) + play)
    assert finding.rule.endswith(rule)


@pytest.mark.parametrize(
    ("sheet", "cited"),
    [
        (second_round("seven-card-stud", "2c Kd", "3d 8s") + "Ben bets 10", True),
        (second_round("five-card-stud", "2c Kd", "3d 8s") + "Ben bets 10", False),
        (stud("seven-card-stud", "2c", "Kd") + "Ana bets 10", False),
    ],
)
def test_the_open_pair_rule_is_cited_only_on_fourth_street_of_seven_card_stud(sheet, cited):
    (finding,) = violations(sheet)
    assert (finding.rule or "").endswith("rule 224") == cited


def test_no_book_is_cited_for_the_minimum_bet_in_stud():
    sheet = suoha("Ac", "Kd")
    assert violations(sheet + "Ana bets 9")[0].rule is None
    assert violations(sheet + "Ana bets 10; Ben raises to 19")[0].rule.endswith("rule 175")


def test_a_joker_for_a_vela_leaves_the_best_board_to_open():
    sheet = second_round("telesina", "Ah 7c", "Kd 8d")
    for cards in ("Qc 9s", "Js Td"):
        sheet += "Ana checks; Ben checks\n" + ups(*cards.split())
    assert turn_after(sheet + "Ana checks; Ben checks; board Jk").seat == 1
