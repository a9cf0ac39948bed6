"""Payouts: winners, returns, odd chips, rake, and what the record cannot prove."""

import pytest

from replay import Verdict, audit, load_book
from tests.replay.harness import assert_audit, blinds, checks, debts, flop, notes, pots, read, seats

# Ana and Ben put in 10 each, and the board is Kd 8s 3c 2h 9d.
RIVER = (
    "Ana bets 8; Ben calls; board 2h; Ana checks; Ben checks; board 9d; Ana checks; Ben checks\n"
)
ACES, QUEENS = "Ana shows Ac Ad", "Ben shows Qc Qd"
TIE = "Ana shows Ac Qd; Ben shows Ad Qc"


def river(**header):
    return flop(100, 100, **header) + RIVER


@pytest.mark.parametrize(
    ("ending", "nets"),
    [
        (f"{ACES}; {QUEENS}; Ana wins 20", [10, -10]),
        (f"{ACES}; {QUEENS}; Ben wins 20  # finding: wrong-winner", [10, -10]),
        (f"{ACES}; {QUEENS}; Ana wins 10; Ben wins 10  # finding: wrong-winner", [10, -10]),
        (f"{ACES}; Ana mucks; {QUEENS}; Ben wins 20  # finding: wrong-winner", [10, -10]),
        (f"{ACES}; Ben mucks; Ben wins 20  # finding: wrong-winner", [10, -10]),
        (f"{TIE}; Ana wins 20  # finding: wrong-winner", [0, 0]),
        (f"{TIE}; Ana wins 13; Ben wins 7  # finding: wrong-payout", [0, 0]),
        (f"{TIE}; Ana wins 11; Ben wins 9  # finding: wrong-payout", [0, 0]),
        (f"{ACES}; Ana wins 19  # finding: chips-not-conserved", [10, -10]),
        (f"{ACES}; Ana wins 21  # finding: chips-not-conserved", [10, -10]),
        (f"{ACES}; rake 1; Ana wins 19", [9, -10]),
        (f"{ACES}; rake 1; jackpot 1; Ana wins 18", [8, -10]),
        (f"{QUEENS}; Ben wins 20", [-10, 10]),
        ("Ana mucks; Ben wins 20", [-10, 10]),
        ("Ana mucks; Ben mucks; Ben wins 20", [-10, 10]),
        (f"{ACES}; Ben wins 20  # undecided: unknown-cards", [None, None]),
        (f"{ACES}; Ben shows ?? ??; Ana wins 20  # undecided: unknown-cards", [None, None]),
        ("Ana wins 20  # undecided: unknown-cards", [None, None]),
        (f"{ACES}; {QUEENS}  # undecided: no-payout", [10, -10]),
        (f"{ACES}; {QUEENS}; Ana cashes out for 15", [5, -10]),
        (f"{ACES}; {QUEENS}; Ben cashes out for 3; Ana wins 20", [10, -7]),
        (
            f"{ACES}; {QUEENS}; Ana cashes out for 15; Ana wins 20  # finding: wrong-payout",
            [5, -10],
        ),
        (f"{ACES}; {QUEENS}; Ana pays 2 for insurance; Ana wins 20", [8, -10]),
        (f"{ACES}; {QUEENS}; Ana ends with 110; Ben ends with 90", [10, -10]),
        (
            f"{ACES}; {QUEENS}; Ana ends with 90; Ben ends with 110  # finding: wrong-winner",
            [10, -10],
        ),
    ],
)
def test_showdowns(ending, nets):
    assert_audit(river() + ending, nets=nets)


def test_winnings_that_disagree_with_the_final_stacks_prove_nothing():
    ending = f"{ACES}; Ana wins 19; Ana ends with 110; Ben ends with 90"
    assert_audit(river() + ending + "  # undecided: pot-misstated")


def test_the_report_says_who_owes_whom():
    assert debts(audit(read(river() + f"{ACES}; {QUEENS}; Ben wins 20"))) == [("Ben", "Ana", 20)]
    assert debts(audit(read(river() + f"{ACES}; Ana wins 19"))) == [("the house", "Ana", 1)]
    assert debts(audit(read(river() + f"{ACES}; Ana wins 21"))) == [("Ana", "the house", 1)]


def test_a_winner_mucked_unshown_has_no_claim():
    report = assert_audit(river() + f"{QUEENS}; Ana mucks Ac Ad; Ben wins 20", nets=[-10, 10])
    assert notes(report) == ["winner-mucked"]


def test_cards_that_the_record_deals_are_known():
    sheet = river().replace("Ben calls;", "deal Ana Ac Ad; deal Ben Qc Qd; Ben calls;", 1)
    assert_audit(sheet + "Ana wins 20", nets=[10, -10])
    assert_audit(sheet + "Ben wins 20  # finding: wrong-winner")


def test_a_known_loser_is_wrongly_paid_even_if_a_third_hand_is_unknown():
    sheet = blinds(9, 9, 9) + "Chen all-in; Ana calls; Ben calls; board Kd 8s 3c 2h 9d\n"
    report = audit(read(sheet + f"{ACES}; {QUEENS}; Chen shows ?? ??; Ben wins 27"))
    assert {finding.code for finding in report.findings} == {"wrong-winner", "unknown-cards"}
    assert [player.correct_net for player in report.players] == [None, -9, None]


FOLDED_TO = flop(100, 100) + "Ana bets 8; Ben folds\n"


@pytest.mark.parametrize(
    "ending",
    [
        "Ana takes back 8; Ana wins 4",
        "Ana wins 4",
        "Ana wins 12",
        "Ana takes back 7  # finding: wrong-uncalled-bet\nAna wins 4",
        "Ana takes back 7  # finding: wrong-uncalled-bet\nAna wins 5",
        "Ana takes back 8; Ben wins 4  # finding: wrong-winner",
        "Ben wins 12  # finding: wrong-winner",
    ],
)
def test_uncalled_bets(ending):
    assert_audit(FOLDED_TO + ending, nets=[2, -2])


def test_an_uncalled_bet_that_goes_to_the_winner_is_owed_back_once():
    sheet = flop(100, 10) + f"Ana bets 50; Ben calls; board 2h 9d; {ACES}; Ben shows Kc Kh\n"
    assert debts(assert_audit(sheet + "Ben wins 62  # finding: wrong-uncalled-bet")) == [
        ("Ben", "Ana", 42)
    ]


def odd_pot(more="", **header):
    """A pot of 175, made of wagers that are all in chips of 25."""
    sheet = blinds(75, 75, 75, small=25, big=50, more=more, **header)
    return (
        sheet
        + "Chen all-in; Ana folds; Ben calls; board As Ks Qs Js Ts; Ben shows 2c 2d; Chen shows 3c 3d\n"
    )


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


SIDE_POT = (
    blinds(10, 30, 30)
    + f"Chen all-in; Ana calls; Ben calls; board Kd 8s 3c 2h 9d\n{ACES}; {QUEENS}; Chen shows Jc Jd\n"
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


def test_a_hand_cut_short_decides_only_the_folded():
    assert_audit(
        flop(9, 9, 9) + "Ana bets 2; Ben folds  # undecided: hand-cut-short", nets=[None, -2, None]
    )
    assert_audit(flop(9, 9) + checks("Ana", "Ben").rstrip() + "  # undecided: hand-cut-short")


def test_nothing_is_proved_after_an_unread_line():
    sheet = (
        flop(9, 9)
        + 'unread "Ana ...": smudged  # undecided: unread-line\nBen bets 2  # undecided: out-of-turn'
    )
    assert_audit(sheet, unfinished=True)


def test_with_pooled_antes_a_short_ante_wins_them_all():
    sheet = (
        seats(4, 50, 50, game="holdem, bomb-pot", more="pooled-antes: yes") + "everyone antes 10"
    )
    assert pots(audit(read(sheet))) == [(24, ("Ana", "Ben", "Chen"))]


def test_a_misstated_pot_is_only_a_note():
    assert notes(assert_audit(FOLDED_TO + "Ana wins 4; pot is 5")) == ["pot-misstated"]
