"""Payouts: winners, returns, and what the record cannot prove."""

import pytest

from replay import audit
from tests.replay.harness import (
    ACES,
    BOARD,
    QUEENS,
    TIE,
    all_in,
    assert_audit,
    blinds,
    check_down,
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
    stud,
    ups,
    violations,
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


def test_a_hand_with_nothing_in_the_pot_needs_no_payout():
    assert_audit(seats(9, 9) + "Ana folds", nets=[0, 0])


def test_a_chip_too_many_is_not_taken_for_the_uncalled_bet():
    report = assert_audit(FOLDED_TO + "Ana wins 5  # finding: chips-not-conserved", nets=[2, -2])
    assert debts(report) == [("Ana", "the house", 1)]


def test_a_final_stack_may_be_short_by_more_than_the_uncalled_bet():
    report = audit(read(FOLDED_TO + "Ana ends with 85; Ben ends with 98"))
    assert [player.recorded_net for player in report.players] == [-15, -2]
    assert debts(report) == [("the house", "Ana", 17)]


def test_a_return_of_nothing_is_no_return_to_the_wrong_player():
    assert_audit(FOLDED_TO + "Ben takes back 0; Ana wins 4", nets=[2, -2])


def test_what_a_bettor_is_given_back_after_a_short_call_leaves_the_pot():
    sheet = flop(100, 100) + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\n"
    sheet += "Ana takes back 2; board 2h; Ana bets 5; Ben folds; Ana takes back 5\n"
    report = assert_audit(sheet + "pot is 20; Ana wins 20", nets=[10, -10])
    assert (pots(report), notes(report)) == ([(20, ("Ana",))], [])


def test_a_later_uncalled_bet_is_not_taken_for_what_a_short_call_left():
    sheet = flop(100, 100) + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\n"
    sheet += "board 2h; Ana bets 5; Ben folds; Ana takes back 5; Ana wins 22"
    assert pots(assert_audit(sheet, nets=[10, -10])) == [(22, ("Ana",))]


def test_a_share_divided_among_the_other_winners_is_still_a_share_taken():
    sheet = all_in(10, 10, 10) + shows("Ac Qd", "Ad Qc", "Ah Qs")
    report = assert_audit(sheet + "Ana wins 15; Ben wins 15  # finding: wrong-winner")
    assert debts(report) == [("Ana", "Chen", 5), ("Ben", "Chen", 5)]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("Ana wins 19", "the pot was 20, but 19 was paid: 1 is missing"),
        ("Ana wins 23", "the pot was 20, but 23 was paid: 3 too much"),
        ("rake 2; Ana wins 15", "the pot was 20, but 15 was paid and 2 raked: 3 is missing"),
    ],
)
def test_chips_that_are_not_conserved_are_counted_out(ending, message):
    (finding,) = violations(river() + f"{ACES}; {ending}")
    assert finding.message == message


def test_chips_that_are_not_conserved_are_marked_at_the_last_payout():
    assert_audit(river() + f"{TIE}; Ana wins 10\nBen wins 9  # finding: chips-not-conserved")


def test_a_wrong_winner_is_marked_at_their_own_payout():
    sheet = all_in(10, 30, 30) + shows("Ac Ad", "Qc Qd", "Jc Jd") + "Ben wins 10 from main pot\n"
    assert_audit(sheet + "Chen wins 60 from side pot 1  # finding: wrong-winner")


def test_the_payout_of_a_record_that_is_cut_short_is_not_counted():
    assert violations(flop(50, 50) + "Ana takes back 1; Ana wins 1; cut short") == []


@pytest.mark.parametrize(
    ("won", "owing"),
    [(40, []), (39, [("the house", "Ben", 1)]), (41, [("Ben", "the house", 1)])],
)
def test_beside_a_cash_out_the_other_pots_must_still_add_up(won, owing):
    sheet = all_in(10, 30, 30) + shows("Ac Ad", "Qc Qd", "Jc Jd")
    mark = "# finding: chips-not-conserved" if owing else ""
    report = assert_audit(sheet + f"Ana cashes out for 27; Ben wins {won}  {mark}")
    assert debts(report) == owing
    assert all(("missing" in each.message) == (won < 40) for each in report.findings)


def test_what_the_house_kept_is_not_counted_while_a_hand_is_unknown():
    sheet = all_in(10, 30, 30) + shows("?? ??", "Qc Qd", "Jc Jd")
    assert violations(sheet + "Ana cashes out for 27; Ben wins 40") == []
    sheet = all_in(10, 30, 30) + shows("Ac Ad", "?? ??", "Jc Jd")
    assert violations(sheet + "Chen cashes out for 5; Ana wins 30") == []


def test_a_player_paid_from_a_pot_that_they_had_sold_is_one_fault():
    sheet = all_in(10, 30, 30) + shows("Ac Ad", "Qc Qd", "Jc Jd") + "Ana cashes out for 27\n"
    report = assert_audit(sheet + "Ben wins 40; Ana wins 5  # finding: wrong-payout")
    assert debts(report) == [("Ana", "the house", 5)]


LOOSE_RETURNS = house(exact_returns=False)


@pytest.mark.parametrize("back", [0, 7, 9])
def test_a_site_may_divide_a_winners_chips_freely_between_the_return_and_the_pot(back):
    sheet = FOLDED_TO + f"Ana takes back {back}; Ana wins {12 - back}"
    assert_audit(sheet, book=LOOSE_RETURNS, nets=[2, -2])
    assert [finding.code for finding in violations(sheet)] == ["wrong-uncalled-bet"]


def test_even_there_a_loser_must_get_back_all_that_was_uncalled():
    sheet = flop(100, 10) + f"Ana bets 50; Ben calls; board 2h 9d; {ACES}; Ben shows Kc Kh\n"
    sheet += "Ana takes back 40  # finding: wrong-uncalled-bet\nBen wins 22"
    assert debts(assert_audit(sheet, book=LOOSE_RETURNS)) == [("Ben", "Ana", 2)]


@pytest.mark.parametrize(("back", "right"), [(6, True), (5, False)])
def test_even_there_a_short_return_passes_for_rake_only_up_to_a_tenth(back, right):
    sheet = flop(100, 100, small=5, big=10, more="rake: unstated") + "Ana bets 18; Ben folds\n"
    found = violations(sheet + f"Ana takes back {back}; Ana wins 30", LOOSE_RETURNS)
    assert [finding.code for finding in found] == ([] if right else ["wrong-uncalled-bet"])


@pytest.mark.parametrize("back", [0, 1, 2])
def test_in_a_walk_the_big_blind_may_be_handed_back_or_won(back):
    sheet = blinds(50, 50, 50) + f"Chen folds; Ana folds; Ben takes back {back}\n"
    assert_audit(sheet + f"Ben wins {3 - back}", nets=[-1, 1, 0])


def test_a_side_pot_that_one_player_alone_can_win_may_be_handed_back():
    sheet = blinds(10, 99, 99) + "Chen raises to 30; Ana calls; Ben calls; board Kd 8s 3c\n"
    sheet += f"Ben folds; board 2h 9d; {ACES}; Chen shows Jc Jd; Ana wins 30\n"
    assert_audit(sheet + "Chen takes back 40", nets=[20, -30, 10])
    assert_audit(sheet + "Chen takes back 39  # finding: wrong-uncalled-bet\nChen wins 1")


def test_a_side_pot_that_was_contested_is_no_uncalled_bet():
    sheet = blinds(10, 30, 30) + f"Chen all-in; Ana calls; Ben calls; board {BOARD}\n"
    sheet += shows("Ac Ad", "Qc Qd", "Jc Jd") + "Ana wins 30\n"
    (finding,) = violations(sheet + "Ben takes back 40")
    assert finding.message == "Ben got back 40, but 0 was uncalled"


def test_each_wrong_return_is_marked_where_it_was_made():
    sheet = FOLDED_TO + "Ben takes back 1  # finding: wrong-uncalled-bet\n"
    assert_audit(sheet + "Ana takes back 7  # finding: wrong-uncalled-bet\nAna wins 4")


def test_a_wrong_return_and_a_wrong_winner_are_two_faults():
    sheet = FOLDED_TO + "Ana takes back 7  # finding: wrong-uncalled-bet\n"
    assert_audit(sheet + "Ben wins 5  # finding: wrong-winner")


def test_a_bettor_whose_hand_is_killed_still_gets_back_the_uncalled_bet():
    sheet = flop(50, 50) + "Ana bets 8\nAna folds  # finding: out-of-turn\n"
    assert_audit(sheet + "Ana takes back 8; Ben wins 4", nets=[-2, 2])
    assert debts(audit(read(sheet + "Ben wins 12"))) == [("Ben", "Ana", 8)]


def test_uncalled_bets_on_two_streets_both_go_back():
    sheet = flop(100, 10) + "Ana bets 20; Ben calls; board 2h; Ana bets 5; board 9d\n"
    sheet += f"{ACES}; Ben shows Kc Kh; Ana takes back 17; Ben wins 20"
    assert_audit(sheet, nets=[-10, 10])


def test_a_side_pot_that_only_a_slip_made_is_no_second_fault():
    # With the right calls there would have been one pot, and that is how the dealer paid it.
    sheet = flop(12, 50, 50) + "Ana bets 10\nBen calls 11  # finding: wrong-call-amount\n"
    sheet += "Chen calls 11  # finding: wrong-call-amount\n"
    sheet += check_down("Ben", "Chen") + shows("Ac Ad", "Qc Qd", "Jc Jd")
    assert_audit(sheet + "Ana wins 38")


@pytest.mark.parametrize(("game", "cited"), [("five-card-stud", True), ("suoha", False)])
def test_no_western_book_is_cited_for_a_pot_that_suits_could_decide(game, cited):
    sheet = seats(5, 5, game=game) + "everyone antes 5\n"
    (finding,) = violations(sheet + shows("Ac Ad Qd Jc 9c", "Kc Kd Qc Jd 9d") + "Ben wins 10")
    assert (finding.rule is not None) == cited


def test_a_site_that_hides_cash_outs_may_hide_one_in_stud():
    sheet = stud("five-card-stud", "2c", "Kd", stack=3) + "Ana brings in; Ben calls\n"
    sheet += ups("3d 4h 9s", "Kc 8s 7h") + "Ana shows Jc; Ben shows Qc\n"
    book = house(unmarked_cash_outs=True)
    assert_audit(sheet + "Ben wins 5  # undecided: chips-not-conserved", book=book)
