"""Pots that do not divide evenly."""

from decimal import Decimal

import pytest

from replay import Verdict, audit
from replay.story import tell
from tests.replay.harness import (
    BOARD,
    NAMES,
    TIE,
    all_in,
    assert_audit,
    awards,
    blinds,
    check_down,
    flop,
    house,
    read,
    river,
    seats,
    shows,
    violations,
)


def odd_pot(more="", **header):
    """A pot of 175, made of wagers that are all in chips of 25."""
    sheet = blinds(75, 75, 75, small=25, big=50, more=more, **header)
    sheet += "Chen all-in; Ana folds; Ben calls; board As Ks Qs Js Ts\n"
    return sheet + "Ben shows 2c 2d; Chen shows 3c 3d\n"


@pytest.mark.parametrize(
    ("more", "ben", "chen", "right"),
    [
        ("", "100", "75", True),
        ("", "90", "85", True),
        ("", "88", "87", True),
        ("", "87.5", "87.5", True),
        ("", "75", "100", False),
        ("", "87", "88", False),
        ("chip: 25", "88", "87", False),
    ],
)
def test_with_no_chip_stated_any_unit_that_fits_the_wagers_will_do(more, ben, chen, right):
    mark = "" if right else "# finding: wrong-odd-chip"
    report = assert_audit(odd_pot(more) + f"Ben wins {ben}; Chen wins {chen}  {mark}")
    assert all(player.owed == 0 for player in report.players) == right


def test_a_site_may_leave_the_odd_chip_open():
    assert_audit(odd_pot(rules="online") + "Ben wins 87; Chen wins 88", nets=[-25, 12, 13])
    report = audit(read(odd_pot(rules="online") + "Ben wins 86; Chen wins 89"))
    assert report.verdict is Verdict.VIOLATION


def test_a_site_that_rakes_winners_unevenly_proves_nothing_either_way():
    sheet = odd_pot(rules="pokerstars") + "rake 5\n"
    assert_audit(sheet + "Ben wins 84; Chen wins 86  # undecided: uneven-rake")
    assert_audit(sheet + "Ben wins 82; Chen wins 88  # finding: wrong-payout")


def test_a_site_that_rakes_unevenly_is_allowed_no_more_than_its_percentage():
    # Shares of 1,000 that differ by 2% are 10 out each way, and rounding adds a chip.
    sheet = all_in(1050, 1050) + f"{TIE}; rake 100\n"
    book = house(uneven_rake=Decimal(2), chip=Decimal(1))
    assert_audit(sheet + "Ana wins 989; Ben wins 1011  # undecided: uneven-rake", book=book)
    assert_audit(sheet + "Ana wins 988; Ben wins 1012  # finding: wrong-payout", book=book)
    assert_audit(sheet + "Ana wins 995; Ben wins 1000  # finding: chips-not-conserved", book=book)


def test_uneven_rake_excuses_nothing_in_a_pot_that_was_not_raked():
    sheet = all_in(1000, 1000) + f"{TIE}; Ana wins 999; Ben wins 1001  # finding: wrong-payout"
    assert_audit(sheet, book=house(uneven_rake=Decimal(2), chip=Decimal(1)))


def test_an_odd_chip_that_is_open_stays_among_the_winners():
    sheet = all_in(5, 5, 5, rules="online") + shows("Ac Qd", "Ad Qc", "4c 5d")
    assert_audit(sheet + "Ana wins 7; Ben wins 7; Chen wins 1  # finding: wrong-winner")
    assert_audit(sheet + "Ana wins 7; Ben wins 7  # finding: chips-not-conserved")


def test_a_chip_must_divide_the_bets_as_well_as_the_blinds():
    sheet = flop(500, 500, 500, small=5, big=10) + "Ana bets 11; Ben calls; Chen calls\n"
    sheet += check_down("Ana", "Ben", "Chen")
    sheet += f"{TIE}; Chen mucks\n"
    assert_audit(sheet + "Ana wins 32; Ben wins 31")
    assert violations(sheet + "Ana wins 33; Ben wins 30")  # Right only in chips of 5.


def test_what_the_rake_leaves_of_a_chip_is_still_paid():
    assert awards(river(more="chip: 5") + f"{TIE}; rake 1") == {"Ana": 10, "Ben": 9}


def test_a_winner_who_got_nothing_lost_more_than_an_odd_chip():
    sheet = all_in(25, 25, 25) + shows("Ac Qd", "Ad Qc", "4c 5d")
    assert_audit(sheet + "Ben wins 75  # finding: wrong-winner")


def test_a_pot_of_one_chip_is_all_odd_chip():
    sheet = all_in(1, 1) + f"{TIE}; rake 1\n"
    assert_audit(sheet + "Ana wins 1")
    assert_audit(sheet + "Ben wins 1  # finding: wrong-odd-chip")


def test_more_than_the_odd_chip_is_a_wrong_payout():
    sheet = odd_pot("chip: 5")
    assert_audit(sheet + "Ben wins 85; Chen wins 90  # finding: wrong-odd-chip")
    assert_audit(sheet + "Ben wins 80; Chen wins 95  # finding: wrong-payout")


@pytest.mark.parametrize(
    ("rule", "allowed"), [("evenly", [7]), ("half-by-half", [8]), ("either", [7, 8])]
)
@pytest.mark.parametrize("ana", [7, 8])
def test_players_who_tie_both_high_and_low(rule, allowed, ana):
    sheet = all_in(7, 7, game="omaha-hi-lo", more="chip: 1") + shows("Ac 4d Jc Jd", "Ad 4c Jh Js")
    found = violations(sheet + f"Ana wins {ana}; Ben wins {14 - ana}", house(identical_hi_lo=rule))
    assert (not found) == (ana in allowed)


def test_the_high_half_takes_the_odd_chip_wherever_it_sits():
    sheet = all_in(5, 5, game="omaha-hi-lo", more="chip: 1") + shows("Ac 4d Jc Jd", "Kc Kh Qc Qd")
    sheet += "rake 1\n"
    assert_audit(sheet + "Ana wins 4; Ben wins 5")
    assert_audit(sheet + "Ana wins 5; Ben wins 4  # finding: wrong-odd-chip")
    assert_audit(sheet + "Ana wins 5; Ben wins 4", book=house(odd_chip="any"))


@pytest.mark.parametrize(
    ("game", "rules", "ana", "ben", "cards"),
    [
        # Of his two aces, the one that helps him plays.
        ("seven-card-stud", "wsop-live", "Ah Kc Qc Jc Ts 5d 4d", "Ac As Kd Qd Jd Th 2c", "As Ah"),
        ("seven-card-stud", "roberts", "Ah Kc Qc Jc Ts 5d 4d", "As Kd Qd Jd Th 3c 2c", "As Ah"),
        ("razz", "roberts", "Ad 2h 3h 4h 5h 9c 9d", "Ac 2d 3d 4d 5d Ks Kh", "Ac Ad"),
        ("razz", "wsop-live", "Ac 2d 3d 4d 5d Ks Kh", "Ad 2h 3h 4h 5h 9c 9d", "5h 5d"),
        # In a wheel the ace is low, so the five is the highest card.
        ("seven-card-stud", "wsop-live", "As 2d 3d 4d 5c 9s Jh", "Ad 2h 3h 4h 5s 9c Jd", "5s 5c"),
    ],
)
def test_in_stud_one_card_decides_the_odd_chip(game, rules, ana, ben, cards):
    sheet = seats(5, 5, game=game, rules=rules) + "everyone antes 5\n" + shows(ana, ben)
    sheet += "rake 1\n"
    assert awards(sheet) == {"Ana": 4, "Ben": 5}
    report = assert_audit(sheet + "Ana wins 5; Ben wins 4  # finding: wrong-odd-chip")
    assert "goes to Ben" in report.findings[0].message
    assert cards.replace(" ", " against ") in report.findings[0].message


THREE_TIE = shows("Ac Qd", "Ad Qc", "Ah Qs", "4d 5c")


def wins(*amounts):
    pairs = zip(NAMES, amounts, strict=False)
    return "; ".join(f"{name} wins {chips}" for name, chips in pairs if chips)


@pytest.mark.parametrize(
    ("paid", "mark"),
    [
        ((14, 13, 13), ""),
        ((14, 14, 12), ""),
        ((15, 15, 10), ""),
        ((20, 10, 10), ""),
        ((13, 13, 14), "# finding: wrong-odd-chip"),
        ((10, 10, 20), "# finding: wrong-odd-chip"),
        ((20, 20, 0), "# finding: wrong-winner"),
    ],
)
def test_wagers_of_ten_may_be_split_in_ones_twos_fives_or_tens(paid, mark):
    assert_audit(all_in(10, 10, 10, 10) + THREE_TIE + f"{wins(*paid)}  {mark}")


def test_a_winner_is_not_two_chips_short_by_way_of_one_odd_chip():
    sheet = all_in(10, 10, 10, 10, more="chip: 1") + THREE_TIE
    assert_audit(sheet + wins(12, 14, 14) + "  # finding: wrong-payout")


def test_a_split_that_does_not_add_up_is_no_matter_of_odd_chips():
    found = violations(odd_pot("chip: 5") + "Ben wins 85; Chen wins 89")
    assert {finding.code for finding in found} == {"chips-not-conserved", "wrong-payout"}


@pytest.mark.parametrize(
    ("paid", "mark"),
    [
        ((25, 25, 8, 7), ""),
        ((25, 25, 7, 8), "# finding: wrong-odd-chip"),
        ((26, 24, 8, 7), "# finding: wrong-payout"),
        ((26, 25, 7, 7), "# finding: wrong-payout"),
    ],
)
def test_an_odd_chip_in_the_side_pot_is_nothing_to_the_main_pots_winners(paid, mark):
    sheet = all_in(10, 10, 15, 15, 15, more="chip: 1")
    sheet += shows("Ac Qd", "Ad Qc", "Jc Td", "Jd Tc", "4c 5d")
    assert_audit(sheet + f"{wins(*paid)}  {mark}")


def test_a_rooms_own_chip_applies_where_the_record_states_none():
    book = house(chip=Decimal(25))
    assert awards(odd_pot(), book) == {"Ben": 100, "Chen": 75}
    assert_audit(odd_pot() + "Ben wins 88; Chen wins 87  # finding: wrong-odd-chip", book=book)
    assert awards(odd_pot("chip: 5"), book) == {"Ben": 90, "Chen": 85}


@pytest.mark.parametrize("paid", [(8, 7), (7, 8)])
def test_with_no_button_either_winner_may_have_the_odd_chip(paid):
    sheet = all_in(5, 5, 5, more="chip: 1").replace("button: 3;", "")
    assert_audit(sheet + shows("Ac Qd", "Ad Qc", "4c 5d") + wins(*paid))


def test_a_room_that_splits_identical_hands_either_way_still_gives_high_the_odd_chip():
    sheet = all_in(5, 5, game="omaha-hi-lo", more="chip: 1") + shows("Ac 4d Jc Jd", "Kc Kh Qc Qd")
    sheet += "rake 1; Ana wins 5; Ben wins 4  # finding: wrong-odd-chip"
    assert_audit(sheet, book=house(identical_hi_lo="either"))


UNEVEN = house(uneven_rake=Decimal(2), chip=Decimal(1))


def test_high_and_low_may_be_raked_unevenly_too():
    sheet = all_in(1050, 1050, game="omaha-hi-lo") + shows("Ac 4d Jc Jd", "Kc Kh Qc Qd")
    assert_audit(sheet + f"rake 100; {wins(995, 1005)}  # undecided: uneven-rake", book=UNEVEN)


def test_uneven_rake_gives_nobody_a_share_of_a_pot_that_another_won_alone():
    sheet = all_in(1000, 2000, 2000) + shows("Ac Ad", "Qc Qd", "Jc Jd")
    sheet += "rake 100; main pot is 3000 after rake; side pot 1 is 1900 after rake\n"
    assert_audit(sheet + wins(3005, 1895) + "  # finding: wrong-winner", book=UNEVEN)


def test_uneven_rake_is_measured_for_the_winner_who_is_short_as_well():
    # Shares of 1,000 may be 11 out, as above.
    sheet = all_in(775, 775, 775, 775) + THREE_TIE + "rake 100\n"
    assert_audit(sheet + wins(990, 1005, 1005) + "  # undecided: uneven-rake", book=UNEVEN)
    assert_audit(sheet + wins(980, 1010, 1010) + "  # finding: wrong-payout", book=UNEVEN)


def test_uneven_rake_is_measured_on_the_largest_share():
    sheet = all_in(1025, 1025, 1025, 1025, game="omaha-hi-lo")
    sheet += shows("Ac 4d Jc Jd", "Ad 4c Jh Js", "Kc Kh Qc Qd") + "Dana mucks; rake 100\n"
    assert_audit(sheet + wins(990, 990, 2020) + "  # undecided: uneven-rake", book=UNEVEN)


@pytest.mark.parametrize(
    ("game", "hands", "words"),
    [
        ("holdem", ("Ac Qd", "Ad Qc"), "left of the button"),
        (
            "razz",
            ("Ad 2h 3h 4h 5h 9c 9d", "Ac 2d 3d 4d 5s Ks Kh"),
            "left of the dealer",
        ),
    ],
)
def test_an_odd_chip_by_position_is_explained(game, hands, words):
    start = all_in(5, 5) if game == "holdem" else seats(5, 5, game=game) + "everyone antes 5\n"
    sheet = start + shows(*hands) + "rake 1; " + wins(4, 5)
    (finding,) = violations(sheet, house(stud_low_odd_chip="first-seat"))
    assert "Ben was paid 5 and due 4" in finding.message
    assert finding.message.endswith(words)


@pytest.mark.parametrize(
    ("rake", "chip", "high", "low"),
    [
        (0, 1, [8, 7], [7, 8]),
        (1, 1, [8, 7], [7, 7]),
        (2, 1, [7, 7], [7, 7]),
        (3, 1, [7, 7], [7, 6]),
        (0, 5, [10, 5], [5, 10]),
        (10, 5, [5, 5], [5, 5]),
    ],
)
def test_a_pot_split_evenly_is_still_told_as_a_high_and_a_low_half(rake, chip, high, low):
    sheet = all_in(15, 15, game="omaha-hi-lo", more=f"chip: {chip}")
    story = tell(read(sheet + shows("Ac 4d Jc Jd", "Ad 4c Jh Js") + f"rake {rake}"))
    parts = story.showdown.pots[0].parts
    assert [[share.amount for share in part.shares] for part in parts] == [high, low]


def test_the_odd_chip_that_is_explained_is_in_the_pot_that_had_one():
    sheet = all_in(10, 15, 15, 15, more="chip: 1") + shows("Ac Ad", "Jc Td", "Jd Tc", "4c 5d")
    (finding,) = violations(sheet + wins(40, 7, 8))
    assert finding.message.startswith(
        "Chen was paid 8 and due 7; Ben was paid 7 and due 8: the odd chip goes to Ben"
    )
    assert finding.rule.endswith("rule 153")


@pytest.mark.parametrize(
    ("game", "ana", "ben", "cited"),
    [
        ("five-card-stud", "Ah Kc Qc Jc 9s", "As Kd Qd Jd 9h", False),
        ("seven-card-stud", "Ah Kc Qc Jc 9s 3d 2d", "As Kd Qd Jd 9h 3c 2c", True),
    ],
)
def test_the_books_give_the_odd_chip_only_for_seven_card_stud(game, ana, ben, cited):
    sheet = seats(5, 5, game=game) + "everyone antes 5\n" + shows(ana, ben)
    (finding,) = violations(sheet + "rake 1; " + wins(5, 4))
    assert (finding.code, finding.rule is not None) == ("wrong-odd-chip", cited)


def test_a_winner_whose_whole_share_was_the_odd_chip_is_said_to_have_had_nothing():
    (finding,) = violations(all_in(1, 1) + f"{TIE}; rake 1; Ben wins 1")
    assert finding.message.startswith("Ben was paid 1 and due 0; Ana was paid 0 and due 1")


def test_a_pot_that_only_the_house_paid_for_is_split_in_ones():
    sheet = (
        seats(5, 5, game="holdem, bomb-pot") + f"house adds 5; board {BOARD}; {TIE}; {wins(2, 3)}"
    )
    assert "wrong-odd-chip" in [finding.code for finding in audit(read(sheet)).findings]
