"""Building the pots, and who may claim each."""

import pytest

from replay import audit
from replay.story import tell
from tests.replay.harness import (
    ACES,
    QUEENS,
    TIE,
    all_in,
    assert_audit,
    assert_play,
    awards,
    blinds,
    check_down,
    flop,
    pots,
    read,
    river,
    seats,
    shows,
    violations,
)


def test_a_short_caller_with_a_chip_behind_still_plays_for_the_whole_pot():
    sheet = flop(100, 11) + "Ana bets 10\nBen calls 8  # finding: wrong-call-amount\n"
    assert pots(assert_play(sheet + check_down("Ana", "Ben"))) == [(22, ("Ana", "Ben"))]


def test_a_folded_stake_starts_no_pot_and_joins_the_top_layer():
    sheet = blinds(10, 99, 99) + "Chen raises to 30; Ana calls; Ben calls; board Kd 8s 3c\n"
    report = assert_audit(sheet + "Ben folds; Chen folds; Ana wins 70", nets=[60, -30, -30])
    assert pots(report) == [(70, ("Ana",))]


def test_buying_the_button_leaves_the_small_blind_dead_in_the_pot():
    sheet = seats(50, 50, 50, more="blinds: 2/5") + "Ana posts small blind 2; Ana posts big blind 5"
    assert_audit(sheet + "; Ben raises to 10; Chen folds; Ana folds; Ben wins 12", nets=[-7, 7, 0])


def test_the_last_live_hand_has_won_even_if_it_then_folds():
    sheet = blinds(50, 50, 50) + "Chen folds; Ana folds; Ben folds; Ben wins 2"
    assert_audit(sheet, nets=[-1, 1, 0])


def test_a_second_fold_by_one_player_puts_nobody_else_out():
    sheet = blinds(50, 50, 50) + "Chen folds; Chen folds; Ana calls; Ben checks; board Kd 8s 3c\n"
    assert_audit(sheet + "Ana bets 2; Ben folds; Ana wins 4", nets=[2, -2, 0])


def test_of_hands_all_mucked_the_last_one_had_already_won():
    sheet = all_in(5, 5, 5) + "Chen mucks; Ana mucks; Ben mucks\n"
    assert_audit(sheet + "Ben wins 15", nets=[-5, 10, -5])
    assert_audit(sheet + "Ana wins 15  # finding: wrong-winner", nets=[-5, 10, -5])


def test_a_side_pot_goes_to_the_hand_that_was_not_mucked():
    sheet = all_in(10, 30, 30) + f"{ACES}; Chen mucks\n"
    assert awards(sheet) == {"Ana": 30, "Ben": 40}


def test_a_mucked_hand_has_no_claim_against_a_tabled_one():
    ending = f"{QUEENS}; Ana mucks Ac Ad; Ana wins 20  # finding: wrong-winner"
    assert_audit(river() + ending, nets=[-10, 10])


def test_a_site_may_pay_a_hand_that_its_log_calls_mucked():
    assert_audit(river(rules="online") + f"{QUEENS}; Ana mucks Ac Ad; Ana wins 20", nets=[10, -10])


def test_a_dealt_hand_competes_until_the_record_passes_it_over():
    sheet = river().replace("Ben calls;", "deal Ana Ac Ad; deal Ben Qc Qd; Ben calls;", 1) + QUEENS
    assert awards(sheet) == {"Ana": 20}
    assert_audit(sheet + "; Ben wins 20", nets=[-10, 10])


def test_a_hand_that_was_never_seen_loses_to_one_that_was_tabled():
    assert awards(river() + QUEENS) == {"Ben": 20}


def test_cards_shown_by_a_folded_player_beat_nobody():
    sheet = flop(9, 9, 9) + "Ana bets 7; Ben calls; Chen folds; Chen shows 4c 4d; board 2h 9d\n"
    assert_audit(sheet + "Ana wins 20  # undecided: unknown-cards", nets=[None, None, -2])


def test_an_unknown_board_card_proves_no_winner():
    sheet = all_in(5, 5, board="Kd 8s 3c 2h ??") + f"{ACES}; {QUEENS}; Ben wins 10"
    assert_audit(sheet + "  # undecided: unknown-cards", nets=[None, None])


def test_an_unknown_hand_can_win_no_more_than_the_pots_that_it_is_in():
    sheet = all_in(10, 30, 30) + shows("?? ??", "?? ??", "?? ??")
    assert violations(sheet + "Ana wins 30; Ben wins 40") == []
    assert violations(sheet + "Ben wins 70") == []
    (finding,) = violations(sheet + "Ana wins 31; Ben wins 39")
    assert (finding.code, finding.player) == ("wrong-winner", "Ana")
    assert [finding.code for finding in violations(sheet + "Ben wins 71")] == [
        "chips-not-conserved"
    ]


def test_a_side_pot_is_decided_even_if_the_main_pot_is_not():
    sheet = all_in(10, 30, 30) + shows("?? ??", "Qc Qd", "Jc Jd")
    assert [pot.awards for pot in audit(read(sheet)).pots] == [{}, {"Ben": 40}]
    (finding,) = violations(sheet + "Ana wins 30; Chen wins 40")
    assert (finding.code, finding.player) == ("wrong-winner", "Chen")


def test_an_agreement_that_names_no_pot_runs_them_all_twice():
    sheet = blinds(30, 30, 10) + "Chen all-in; Ana all-in; Ben calls; run it twice\n"
    sheet += "board 2c 7d 9h 4s 3h; board 2: Qh 8c 8s 2d Jd\n" + shows("Ac Ad", "Kc Kd", "Qc Qd")
    assert awards(sheet) == {"Ana": 15 + 40, "Chen": 15}


def test_a_double_board_with_one_board_missing_proves_no_winner():
    sheet = all_in(5, 5, game="holdem, double-board") + f"{ACES}; {QUEENS}; Ana wins 5; Ben wins 5"
    assert [player.correct_net for player in audit(read(sheet)).players] == [None, None]


@pytest.mark.parametrize(
    ("sheet", "player", "facts"),
    [
        (river() + f"{ACES}; {QUEENS}; Ben wins 20", "Ben", ["main pot Ana", "aces", "queens"]),
        (river() + f"{TIE}; Ana wins 20", "Ana", ["Ana and Ben tied"]),
        (river() + f"{ACES}; Ben mucks; Ben wins 20", "Ben", ["mucking", "Ana"]),
        (flop(9, 9) + "Ana bets 2; Ben folds; Ben wins 4", "Ben", ["folded"]),
        (
            river() + shows("Kc Qd", "Kh Jd") + "Ben wins 20",
            "Ben",
            ["(Kd Kc Qd 9d 8s)", "(Kh Kd Jd 9d 8s)"],
        ),
        (
            all_in(10, 30, 30) + shows("Ac Ad", "Qc Qd", "Jc Jd") + "Ana wins 70",
            "Ana",
            ["all-in for less", "side pot 1", "Ben had a pair of queens"],
        ),
        (
            all_in(5, 5, 5) + shows("Ac Ad", "Qc Qd", "Jc Jd") + "Ben wins 5; Chen wins 10",
            "Chen",
            ["aces", "jacks"],
        ),
        (
            all_in(5, 5, game="omaha-hi-lo") + shows("Ac 4d Jc Jd", "Kc Kh Qc Qd") + "Ben wins 10",
            "Ben",
            ["low half", "8-4-3-2-A", "Ben no low"],
        ),
        (
            all_in(5, 5) + f"board 2: Qh 7c 7s 4d Jd; {ACES}; {QUEENS}; Ana wins 10",
            "Ana",
            ["board 2", "queens full of sevens"],
        ),
        (
            seats(5, 5, game="suoha") + "everyone antes 5; deal Ana Ac up Kc Qd Jc 9c\n"
            "deal Ben Ad up Kd Qc Jd 9d; Ben wins 10",
            "Ben",
            ["Ac beats Ad"],
        ),
    ],
)
def test_a_wrong_winner_is_told_which_pot_and_which_hand(sheet, player, facts):
    (finding,) = [each for each in violations(sheet) if each.code == "wrong-winner"]
    assert finding.player == player
    assert [fact for fact in facts if fact not in finding.message] == []


def test_a_wrong_winner_is_told_no_more_than_tells_the_hands_apart():
    (finding,) = violations(river() + f"{ACES}; {QUEENS}; Ben wins 20")
    assert finding.message.endswith(
        "but for the main pot Ana had a pair of aces against Ben's pair of queens"
    )


@pytest.mark.parametrize(
    ("game", "ana", "ben", "by_suit"),
    [
        ("suoha", "Ac Kc Qd Jc 9c", "Ad Kd Qc Jd 9d", True),
        ("suoha", "Kc Kh As 9h 8c", "Kd Ks Qc 9d 8d", False),
        ("suoha", "Kc Kh 9s 9h 8c", "Kd Ks Qc 9d 8d", False),
        ("five-card-stud", "Kc Kh As 9h 8c", "Kd Ks Qc 9d 8d", False),
    ],
)
def test_suits_are_given_as_the_reason_only_between_equal_hands(game, ana, ben, by_suit):
    sheet = seats(5, 5, game=game) + "everyone antes 5\n" + shows(ana, ben) + "Ben wins 10"
    (finding,) = violations(sheet)
    assert "Ana had" in finding.message
    assert ("by suit" in finding.message) == by_suit


def test_a_shared_card_is_not_given_as_the_suit_that_decides():
    sheet = seats(5, 5, game="telesina") + "everyone antes 5; deal Ana Ks up Qh Jh Th 7c\n"
    (finding,) = violations(sheet + "deal Ben Kd up Qs Js Tc 7s; board Ah; Ana wins 10")
    assert finding.message.endswith("Kd beats Ks (suits rank hearts, diamonds, clubs, spades)")


def test_an_omaha_hand_is_spelled_out_with_two_cards_from_the_hand():
    sheet = all_in(5, 5, game="omaha", board="Kd Ks 9c 8h 3d")
    (finding,) = violations(sheet + shows("Ac Qd 5h 4s", "Ad Jc Th 2s") + "Ben wins 10")
    assert "(Ks Kd Ac Qd 9c)" in finding.message
    assert "(Ks Kd Ad Jc 9c)" in finding.message


def test_one_undecided_pot_keeps_the_hand_from_being_clean():
    sheet = all_in(10, 30, 30) + shows("?? ??", "Qc Qd", "Jc Jd")
    assert_audit(sheet + "Ana wins 30; Ben wins 40  # undecided: unknown-cards")


def test_a_big_blind_ante_and_other_dead_money_all_join_the_main_pot():
    sheet = blinds(50, 50, 6) + "Ben antes 3; Ana posts dead 1; Ana posts dead 1\n"
    sheet += "house adds 4; house adds 3; Chen all-in; Ana raises to 10; Ben calls"
    assert pots(assert_play(sheet)) == [
        (3 + 2 + 7 + 3 * 6, ("Ana", "Ben", "Chen")),
        (2 * 4, ("Ana", "Ben")),
    ]


def test_where_nobody_shows_a_mucked_hand_that_was_paid_is_judged_on_its_cards():
    sheet = river() + "Ana mucks Ac Ad; Ben mucks Qc Qd; Ana wins 20"
    assert_audit(sheet.replace("Ben mucks Qc Qd", "deal Ben Qc Qd"), nets=[10, -10])


def test_a_hand_that_collects_one_chip_unshown_may_have_won_it():
    sheet = all_in(1, 1) + f"{ACES}; Ana wins 1; Ben wins 1  # undecided: unknown-cards"
    assert_audit(sheet, nets=[None, None])


def test_a_second_board_with_a_card_too_many_proves_no_winner():
    sheet = all_in(5, 5) + f"board 2: Qh 7c 7s 4d Jd 5s; {ACES}; {QUEENS}"
    assert [player.correct_net for player in audit(read(sheet)).players] == [None, None]


def test_an_agreement_for_every_pot_is_not_narrowed_by_one_for_a_side_pot():
    sheet = blinds(30, 30, 10) + "Chen all-in; Ana all-in; Ben calls\n"
    sheet += "run it twice for side pot 1; run it twice\n"
    sheet += "board 2c 7d 9h 4s 3h; board 2: Qh 8c 8s 2d Jd\n" + shows("Ac Ad", "Kc Kd", "Qc Qd")
    assert awards(sheet) == {"Ana": 15 + 40, "Chen": 15}


def test_of_equal_omaha_hands_the_one_shown_takes_exactly_two_from_the_hand():
    sheet = all_in(5, 5, game="omaha", board="9c 8h 7d Ks 2d") + shows("Jd Th 9s 4c", "Ac Ad 3c 3d")
    (part,) = tell(read(sheet)).showdown.pots[0].parts
    assert part.hands[0].cards == ("Jd", "Th", "9c", "8h", "7d")


def test_a_hand_mucked_twice_was_given_up_the_first_time():
    assert awards(all_in(5, 5) + "Ana mucks; Ben mucks; Ana mucks") == {"Ben": 10}


def test_a_player_who_mucked_is_told_who_was_left():
    (finding,) = violations(river() + f"{ACES}; Ben mucks; Ben wins 20")
    assert finding.message.endswith("by mucking: Ana had the last live hand")


ABANDONED = flop(10, 100, 100) + "Ana all-in; Ben raises to 20; Chen calls; board 2h\n"
ABANDONED += f"Ben folds; Chen folds; board 9d; {ACES}\n"


def test_a_side_pot_that_all_its_players_fold_from_joins_the_main_pot():
    assert awards(ABANDONED) == {"Ana": 54}
    assert_audit(ABANDONED + "Ana wins 54", nets=[44, -22, -22])


def test_the_last_hand_in_a_side_pot_may_be_paid_it_though_it_then_folds():
    report = assert_audit(ABANDONED + "Chen wins 24; Ana wins 30", nets=[20, -22, 2])
    assert pots(report) == [(30, ("Ana",)), (24, ("Chen",))]


@pytest.mark.parametrize("paid", ["Ben wins 24; Ana wins 30", "Chen wins 54"])
def test_a_folded_hand_can_win_nothing_else(paid):
    assert_audit(ABANDONED + f"{paid}  # finding: wrong-winner")
