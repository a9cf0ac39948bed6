"""Payouts: winners, returns, and what the record cannot prove."""

import pytest

from replay import audit
from tests.replay.harness import (
    ACES,
    QUEENS,
    TIE,
    all_in,
    assert_audit,
    blinds,
    checks,
    debts,
    flop,
    house,
    notes,
    pots,
    read,
    river,
    seats,
    shows,
)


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


def test_a_hand_cut_short_decides_only_the_folded():
    assert_audit(
        flop(9, 9, 9) + "Ana bets 2; Ben folds  # undecided: hand-cut-short", nets=[None, -2, None]
    )
    assert_audit(flop(9, 9) + checks("Ana", "Ben").rstrip() + "  # undecided: hand-cut-short")


def test_nothing_is_proved_after_an_unread_line():
    sheet = (
        flop(9, 9)
        + 'unread "Ana ...": smudged  # undecided: unread-line\n'
        + "Ben bets 2  # undecided: out-of-turn"
    )
    assert_audit(sheet, unfinished=True)


def test_with_pooled_antes_a_short_ante_wins_them_all():
    sheet = (
        seats(4, 50, 50, game="holdem, bomb-pot", more="pooled-antes: yes") + "everyone antes 10"
    )
    assert pots(audit(read(sheet))) == [(24, ("Ana", "Ben", "Chen"))]


def test_a_misstated_pot_is_only_a_note():
    assert notes(assert_audit(FOLDED_TO + "Ana wins 4; pot is 5")) == ["pot-misstated"]


@pytest.mark.parametrize(
    ("ending", "nets"),
    [
        ("Ana ends with 102; Ben ends with 98", [2, -2]),
        ("Ana wins 4; Ana ends with 102; Ben ends with 98", [2, -2]),
        ("Ana wins 12; Ana ends with 102; Ben ends with 98", [2, -2]),
        ("Ana pays 1 for insurance; Ana ends with 101; Ben ends with 98", [1, -2]),
        ("Ana wins 4; Ana ends with 102", [2, -2]),
    ],
)
def test_final_stacks_take_in_the_uncalled_bet_and_side_deals(ending, nets):
    report = assert_audit(FOLDED_TO + ending, nets=nets)
    assert [player.recorded_net for player in report.players] == nets
    assert notes(report) == []


def test_a_final_stack_proves_nothing_without_the_first():
    sheet = FOLDED_TO.replace("Ana 100", "Ana") + "Ana wins 4; Ana ends with 70; Ben ends with 98"
    assert_audit(sheet, nets=[2, -2])


@pytest.mark.parametrize("kept", [1, 20, 42])
def test_final_stacks_show_an_uncalled_bet_that_went_to_the_winner(kept):
    sheet = flop(100, 10) + f"Ana bets 50; Ben calls; board 2h 9d; {ACES}; Ben shows Kc Kh\n"
    sheet += f"Ana ends with {90 - kept}; Ben ends with {20 + kept}  # finding: wrong-uncalled-bet"
    report = assert_audit(sheet, nets=[-10, 10])
    assert debts(report) == [("Ben", "Ana", kept)]
    assert f"got back {42 - kept}," in report.findings[0].message


@pytest.mark.parametrize(
    ("more", "ending", "net"),
    [
        ("", "rake 5; Ana wins 17", 5),
        ("", "rake 5; Ana wins 15", 5),
        ("rake: unstated", "Ana wins 21", 9),
        ("rake: unstated", "Ana wins 19", 9),
        ("rake: unstated; uncalled-in-winnings: yes", "Ana wins 20", 8),
    ],
)
def test_winnings_with_or_without_the_uncalled_bet_come_to_the_same(more, ending, net):
    sheet = flop(100, 100, small=5, big=10, more=more).replace("Ana 100", "Ana 12")
    assert_audit(sheet + f"Ana all-in; Ben folds; {ending}", nets=[net, -10])


def test_a_loser_may_be_paid_just_the_uncalled_bet_as_a_win():
    sheet = flop(100, 10) + f"Ana bets 50; Ben calls; board 2h 9d; {ACES}; Ben shows Kc Kh\n"
    assert_audit(sheet + "Ana wins 42; Ben wins 20", nets=[-10, 10])


def test_a_bettor_gets_back_no_more_than_a_short_call_left():
    sheet = flop(100, 100) + "Ana bets 10\nBen calls 9  # finding: wrong-call-amount\n"
    ending = "\nboard 2h; Ana folds; Ben wins {}"
    assert_audit(sheet + "Ana takes back 1" + ending.format(22), nets=[-11, 11])
    sheet += "Ana takes back 5  # finding: wrong-uncalled-bet"
    assert_audit(sheet + ending.format(18), nets=[-11, 11])


def test_a_hand_that_pays_nobody_has_no_recorded_result():
    report = audit(read(FOLDED_TO))
    assert [(p.recorded_net, p.correct_net) for p in report.players] == [(None, 2), (None, -2)]


def test_a_hand_cut_short_has_no_winner_whatever_was_shown():
    report = audit(read(flop(9, 9) + f"Ana bets 2; {ACES}"))
    assert [player.correct_net for player in report.players] == [None, None]


def test_a_wrong_payout_is_marked_where_it_was_made():
    assert_audit(river() + f"{TIE}\nAna wins 13  # finding: wrong-payout\nBen wins 7")
    sheet = all_in(10, 30, 30) + shows("Ac Ad", "Qc Qd", "Jc Jd") + "Ana wins 30 from main pot\n"
    assert_audit(sheet + "Ana wins 40 from side pot 1  # finding: wrong-winner")


def test_a_site_that_hides_cash_outs_leaves_a_short_all_in_pot_undecided():
    book = house(unmarked_cash_outs=True)
    sheet = flop(10, 10) + f"Ana all-in; Ben calls; board 2h 9d; {ACES}; {QUEENS}\n"
    assert_audit(sheet + "Ana wins 19  # undecided: chips-not-conserved", book=book)
    assert_audit(sheet + "Ana wins 21  # finding: chips-not-conserved", book=book)
    assert_audit(sheet + "Ana wins 19  # finding: chips-not-conserved")
    assert_audit(river() + f"{ACES}; Ana wins 19  # finding: chips-not-conserved", book=book)
