"""How much the house takes, and from which pot."""

from decimal import Decimal

import pytest

from replay import load_book
from replay.rules.book import RakeSchedule
from tests.replay.harness import (
    ACES,
    QUEENS,
    all_in,
    assert_audit,
    awards,
    blinds,
    debts,
    flop,
    house,
    notes,
    pots,
    river,
    shows,
    violations,
)

SIDE_POT = (
    blinds(10, 30, 30)
    + "Chen all-in; Ana calls; Ben calls; board Kd 8s 3c 2h 9d\n"
    + f"{ACES}; {QUEENS}; Chen shows Jc Jd\n"
)


@pytest.mark.parametrize("from_main", range(5))
def test_the_rake_may_come_from_either_pot(from_main):
    ana, ben = 30 - from_main, 36 + from_main
    report = assert_audit(
        SIDE_POT + f"rake 4; Ana wins {ana}; Ben wins {ben}", nets=[ana - 10, ben - 30, -30]
    )
    assert pots(report) == [(30, ("Ana", "Ben", "Chen")), (40, ("Ben", "Chen"))]


def test_rake_does_not_excuse_a_short_stack_paid_from_the_side_pot():
    assert_audit(SIDE_POT + "rake 4; Ana wins 31; Ben wins 35  # finding: wrong-winner")


@pytest.mark.parametrize(
    ("won", "mark"),
    [(18, ""), (17, "# undecided: rake-not-stated"), (21, "# finding: chips-not-conserved")],
)
def test_an_unstated_rake_may_be_a_tenth(won, mark):
    report = assert_audit(river(more="rake: unstated") + f"{ACES}; Ana wins {won}  {mark}")
    assert notes(report) == (["rake-not-stated"] if won == 18 else [])


def test_a_tournament_pot_has_no_rake():
    report = assert_audit(
        river(more="tournament: yes") + f"{ACES}; rake 1  # finding: wrong-rake\nAna wins 19"
    )
    assert debts(report) == [("the house", "Ana", 1)]
    sheet = river(more="tournament: yes; rake: unstated")
    assert_audit(sheet + f"{ACES}; Ana wins 19  # finding: chips-not-conserved")


@pytest.mark.parametrize(
    ("schedule", "due"),
    [
        ("percent = 10", 2),
        ("percent = 10\ncap = 1", 1),
        ("percent = 12.5", 2),
        ("percent = 12.5\nrounding = 'half-up'", 3),
        ("percent = 14\nrounding = 'down'", 2),
        ("percent = 11\nrounding = 'up'", 3),
        ("percent = 20\nunit = 5", 5),
        ("percent = 20\ncap_by_players = { 2 = 3, 5 = 9 }", 3),
    ],
)
def test_a_rooms_own_rake_is_checked_exactly(tmp_path, schedule, due):
    (tmp_path / "room.toml").write_text(f"[rake]\n{schedule}", encoding="utf-8")
    book = load_book(tmp_path / "room.toml")
    assert_audit(river() + f"{ACES}; rake {due}; Ana wins {20 - due}", book=book)
    over = f"{ACES}; rake {due + 1}  # finding: wrong-rake\nAna wins {19 - due}"
    assert_audit(river() + over, book=book, nets=[10 - due, -10])


def test_no_flop_no_drop(tmp_path):
    (tmp_path / "room.toml").write_text(
        "[rake]\npercent = 50\nno_flop_no_drop = true", encoding="utf-8"
    )
    assert_audit(blinds(9, 9) + "Ben folds; Ana wins 2", book=load_book(tmp_path / "room.toml"))


def room(percent, **terms):
    return house(rake=RakeSchedule(percent=Decimal(percent), **terms))


def test_only_no_flop_no_drop_spares_a_pot_and_only_before_the_flop():
    assert_audit(blinds(9, 9) + "Ben folds; rake 1; Ana wins 1", book=room(50))
    assert_audit(river() + f"{ACES}; rake 2; Ana wins 18", book=room(10, no_flop_no_drop=True))


def test_rake_is_taken_in_whole_chips():
    sheet = all_in(50, 50, more="chip: 5") + f"{ACES}; rake 5; Ana wins 95"
    assert_audit(sheet, book=room(7))


def test_a_jackpot_drop_comes_on_top_of_the_rooms_rake():
    assert_audit(river() + f"{ACES}; rake 2; jackpot 1; Ana wins 17", book=room(10), nets=[7, -10])


def test_an_unpaid_hand_is_not_accused_of_a_missing_rake():
    assert violations(river() + ACES, room(10)) == []
    assert awards(river() + ACES, room(10)) == {"Ana": 18}


def test_an_unstated_rake_is_not_read_into_a_hand_that_pays_nobody():
    assert awards(river(more="rake: unstated") + ACES) == {"Ana": 20}


@pytest.mark.parametrize(
    ("ending", "nets"),
    [
        ("Ana cashes out for 27; Ben wins 40", [17, 10, -30]),
        ("Chen cashes out for 2; Ana wins 29; Ben wins 38", [19, 8, -28]),
    ],
)
def test_a_pot_that_the_house_bought_is_not_taken_for_rake(ending, nets):
    sheet = all_in(10, 30, 30, more="rake: unstated") + shows("Ac Ad", "Qc Qd", "Jc Jd")
    assert_audit(sheet + ending, nets=nets)


@pytest.mark.parametrize("rake", [1, 5, 7, 69])
def test_the_awards_and_the_rake_add_up_to_the_pots(rake):
    assert sum(awards(SIDE_POT + f"rake {rake}").values()) == 70 - rake


@pytest.mark.parametrize(("main", "side"), [(30, 36), (29, 37), (26, 40)])
def test_the_records_own_figures_say_where_the_rake_fell(main, side):
    sheet = SIDE_POT + f"rake 4; main pot is {main} after rake; side pot 1 is {side} after rake\n"
    assert awards(sheet) == {"Ana": main, "Ben": side}
    assert violations(sheet + "Ana wins 28; Ben wins 38")


@pytest.mark.parametrize(("main", "side"), [(29, 40), (31, 35)])
def test_figures_that_cannot_be_right_do_not_place_the_rake(main, side):
    sheet = SIDE_POT + f"rake 4; main pot is {main} after rake; side pot 1 is {side} after rake\n"
    assert violations(sheet + "Ana wins 28; Ben wins 38") == []


@pytest.mark.parametrize(
    ("sheet", "shares"),
    [
        # The winners of the main pot, and of each side pot.
        (shows("Ac Qd", "Ad Qc", "4c 5d", "4d 5c"), ["Ana Ben", "Ben", "Chen Dana"]),
        (shows("Ac Qd", "Ad Qc", "Ah Qs", "4d 5c"), ["Ana Ben Chen", "Ben Chen", "Chen"]),
        (shows("Ac Ad", "4c 5d", "Qc Qd", "Qh Qs"), ["Ana", "Chen Dana", "Chen Dana"]),
        (
            "board 2: Qh 7c 7s 4d Td\n" + shows("Ac Ad", "Qc Qd", "Jc Jd", "5c 6d"),
            ["Ana Ben", "Ben", "Chen"],
        ),
    ],
)
@pytest.mark.parametrize("rakes", [(36, 0, 0), (0, 36, 0), (0, 0, 36), (6, 24, 6), (12, 6, 18)])
def test_any_way_of_raking_split_side_pots_that_adds_up_is_allowed(sheet, shares, rakes):
    paid = ""
    for pot, rake, winners in zip((240, 180, 120), rakes, map(str.split, shares), strict=True):
        paid += "".join(f"; {name} wins {(pot - rake) // len(winners)}" for name in winners)
    assert_audit(all_in(60, 120, 180, 180, more="chip: 1") + sheet + "rake 36" + paid)


@pytest.mark.parametrize("rakes", [(24, 0, 0), (0, 24, 0), (0, 0, 24), (4, 16, 4), (12, 4, 8)])
def test_any_way_of_raking_hi_lo_side_pots_that_adds_up_is_allowed(rakes):
    sheet = all_in(60, 120, 180, 180, game="omaha-hi-lo", more="chip: 1")
    sheet += shows("Ac 4d Jc Jd", "Kc Kh Qc Qd", "Ad 5c Tc Td", "9c 9h Qh Qs")
    main, first, second = (pot - rake for pot, rake in zip((240, 180, 120), rakes, strict=True))
    sheet += f"rake 24; Ana wins {main // 2}; Ben wins {(main + first) // 2}\n"
    assert_audit(sheet + f"Chen wins {(first + second) // 2}; Dana wins {second // 2}")


def test_a_rake_larger_than_the_main_pot_leaves_no_award_below_nothing():
    sheet = all_in(1, 51, 51) + shows("Ac Ad", "Qc Qd", "Jc Jd") + "rake 5\n"
    assert_audit(sheet + "Ben wins 98")
    assert violations(sheet + "Ben wins 100")


def test_a_pot_stated_before_the_rake_does_not_place_it():
    sheet = SIDE_POT + "rake 4; main pot is 30; side pot 1 is 36\n"
    assert violations(sheet + "Ana wins 28; Ben wins 38") == []


def test_figures_that_do_not_add_up_leave_the_whole_rake_to_be_taken():
    sheet = SIDE_POT + "rake 4; main pot is 29 after rake; side pot 1 is 40 after rake"
    assert sum(awards(sheet).values()) == 70 - 4


@pytest.mark.parametrize(("rake", "ana", "ben"), [(2, 60, 58), (10, 60, 50)])
def test_a_chip_raked_from_each_of_two_split_pots_leaves_an_odd_chip_in_both(rake, ana, ben):
    # The pots are 80 and 40, and the chip may be 1 or 5.
    sheet = all_in(40, 40, 20, 20) + shows("Ac Qd", "Ad Qc", "Jc Td", "4d 5c") + f"rake {rake}\n"
    assert_audit(sheet + f"Ana wins {ana}; Ben wins {ben}")
    assert violations(sheet + f"Ana wins {ana + 21}; Ben wins {ben - 21}")


def test_an_unstated_rake_is_allowed_beside_a_bet_returned_as_a_win():
    sheet = flop(100, 10, more="rake: unstated") + "Ana bets 50; Ben calls; board 2h 9d\n"
    sheet += f"{ACES}; Ben shows Kc Kh; Ana wins 42; Ben wins 19"
    assert notes(assert_audit(sheet, nets=[-10, 9])) == ["rake-not-stated"]


def test_a_tournament_book_allows_no_rake_whatever_the_header_says():
    sheet = river(rules="tda") + f"{ACES}; rake 1  # finding: wrong-rake\nAna wins 19"
    assert assert_audit(sheet).findings[0].message == (
        "the house took 1, but a tournament pot has no rake"
    )


def test_a_wrong_rake_is_told_with_the_right_one():
    (finding,) = violations(river() + f"{ACES}; rake 3; jackpot 1; Ana wins 16", room(10))
    assert finding.message == "the house took 3, but 2 was due on 20"


def test_a_rake_that_was_due_and_not_taken_is_marked_at_the_payout():
    sheet = river() + f"{ACES}\nAna wins 20  # finding: wrong-rake"
    assert debts(assert_audit(sheet, book=room(10))) == [("Ana", "the house", 2)]


def test_the_rake_of_an_unfinished_hand_is_not_judged():
    assert violations(flop(50, 50) + "rake 3", room(10)) == []


@pytest.mark.parametrize(
    ("more", "ana", "ben", "mark"),
    [
        ("chip: 1", 38, 37, ""),
        ("chip: 1", 37, 38, "# finding: wrong-odd-chip"),
        ("chip: 1", 39, 36, "# finding: wrong-odd-chip"),
        ("", 40, 35, ""),
        ("", 35, 40, "# finding: wrong-odd-chip"),
    ],
)
def test_wherever_the_rake_fell_the_odd_chip_goes_left_of_the_button(more, ana, ben, mark):
    sheet = all_in(20, 20, 40, 40, more=more) + shows("Ac Qd", "Ad Qc", "Jc Td", "4d 5c")
    assert_audit(sheet + f"rake 5; Ana wins {ana}; Ben wins {ben}; Chen wins 40  {mark}")


BY_STAKES = """
[rake]
percent = 10
cap = 50
surcharge = 25
[rake.by_big_blind."2"]
percent = 4
[rake.by_big_blind."10"]
cap_by_players = { 2 = 12 }
"""


@pytest.mark.parametrize(
    ("big", "allowed"), [(1, {40, 50}), (2, {16, 20}), (4, {16, 20}), (10, {12, 15})]
)
def test_a_schedule_varies_by_stakes_and_a_winner_may_pay_a_surcharge(tmp_path, big, allowed):
    (tmp_path / "room.toml").write_text(BY_STAKES)
    book = load_book(tmp_path / "room.toml")
    pot_of_400 = blinds(200, 200, small=1, big=big) + "Ben all-in; Ana calls\n"
    pot_of_400 += f"board Kd 8s 3c 2h 9d; {ACES}; {QUEENS}\n"
    for rake in (12, 15, 16, 18, 20, 40, 50):
        found = violations(pot_of_400 + f"rake {rake}; Ana wins {400 - rake}", book)
        assert [each.code for each in found] == ([] if rake in allowed else ["wrong-rake"])
