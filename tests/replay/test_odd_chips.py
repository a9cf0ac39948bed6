"""Pots that do not divide evenly."""

from decimal import Decimal

import pytest

from replay import Verdict, audit
from tests.replay.harness import (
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
