"""Cards: repeats, counts, timing, draws and recorded dealing errors."""

import pytest

from tests.replay.harness import (
    ACES,
    BOARD,
    NAMES,
    QUEENS,
    all_in,
    assert_audit,
    assert_play,
    awards,
    blinds,
    check_down,
    checks,
    debts,
    flop,
    limit,
    river,
    seats,
    stud,
    turn_after,
    ups,
    violations,
)

DEEP = (500, 500, 500)


def test_a_repeated_card_voids_the_hand_and_is_one_fault():
    report = assert_audit(
        blinds(50, 50)
        + """deal Ana As Kd; deal Ben Qc Qd; Ben calls; Ana checks
        board As 8s 3c  # finding: duplicate-card
        Ana bets 4; Ben folds; Ana shows As Kd
        Ana takes back 4; Ana wins 4""",
        nets=[0, 0],
    )
    assert debts(report) == [("Ana", "Ben", 2)]


@pytest.mark.parametrize(
    "cards",
    [
        "deal Ana As As  # finding: duplicate-card",
        "deal Ana As Kd\nBen shows As 2c  # finding: duplicate-card",
        "burn As\ndeal Ana As Kd  # finding: duplicate-card",
        "deal Ana As Kd\nAna shows As Qd  # finding: shown-cards-differ",
        "deal Ana As ??; Ana shows As Qd; Ana shows Qd",
        "deal Ana As Kd Qd  # finding: wrong-card-count",
        "deal Ana As  # finding: wrong-card-count\nChen folds",
        "deal Ana As; deal Ben 2c; deal Ana Kd; deal Ben 2d; Chen folds",
        "deal Ana As up Kd  # finding: wrong-card-count",
        "deal Ana As Jk  # finding: card-not-in-deck",
        "Ana discards 1  # finding: wrong-card-count",
    ],
)
def test_hole_cards(cards):
    assert_play(blinds(*DEEP) + cards)


@pytest.mark.parametrize("cards", ["Kd 8s", "Kd 8s 3c 2h"])
def test_a_flop_of_the_wrong_size_is_one_fault(cards):
    sheet = flop(*DEEP, cards=f"{cards}  # finding: wrong-card-count")
    assert_play(sheet + checks("Ana", "Ben", "Chen") + "board 9d; Ana checks")


def test_a_card_dealt_early_is_one_fault_whether_or_not_the_betting_is_finished():
    sheet = flop(*DEEP) + "Ana bets 4; Ben calls\nboard 2h  # finding: premature-card\n"
    assert_play(sheet + "Chen calls 4; Ana bets 8; Ben folds; Chen calls 8")
    assert_play(sheet + "Ana bets 8; Ben folds; Chen calls 8")


def test_an_all_in_board_may_be_given_at_once():
    sheet = (
        blinds(9, 9)
        + "Ben all-in; Ana calls; board 2c 7d 9h 4s 3h; Ana shows Ac Ad; Ben shows Kc Kd\n"
    )
    assert_audit(sheet + "Ana wins 18", nets=[9, -9])


@pytest.mark.parametrize(
    ("rules", "runs", "mark"),
    [
        ("wsop-live", 3, ""),
        ("wsop-live", 4, "illegal-run"),
        ("pokerstars", 3, "illegal-run"),
        ("tda", 2, "illegal-run"),
    ],
)
def test_how_often_a_pot_may_be_run(rules, runs, mark):
    sheet = (
        flop(9, 9, rules=rules)
        + "Ana checks; Ben checks; board 2h; Ana all-in; Ben calls; Ana mucks"
    )
    sheet += "".join(f"\nboard {run}: {run + 3}d" for run in range(1, runs + 1))
    assert_play(sheet + (f"  # finding: {mark}" if mark else ""))


def test_a_second_run_needs_the_betting_to_be_over():
    assert_play(flop(*DEEP) + "board 2: 2c 2d 2h  # finding: illegal-run")


def test_each_board_of_a_double_board_takes_half():
    sheet = seats(5, 5, game="holdem, bomb-pot, double-board") + "everyone antes 5\n"
    sheet += "board Ah 7d 9h; board 2: Kh 7c 8s; board 4s; board 2: 2d; board 3h; board 2: Jd\n"
    assert awards(sheet + "Ana shows Ac Ad; Ben shows Kc Kd") == {"Ana": 5, "Ben": 5}


def test_only_a_side_pot_may_be_run_twice():
    sheet = blinds(30, 30, 10) + "Chen all-in; Ana all-in; Ben calls; run it twice for side pot 1\n"
    sheet += "board 2c 7d 9h 4s 3h; board 2: Kh 8c 8s 2d Jd\n"
    sheet += "Ana shows Ac Ad; Ben shows Kc Kd; Chen shows Qc Qd"
    assert awards(sheet) == {"Ana": 30 + 20, "Ben": 20}


DRAW = (
    blinds(50, 50, **limit(4), game="2-7-single-draw")
    + "deal Ana 7c 5d 4h 3s Kc; Ben calls; Ana checks\n"
)


def test_a_draw_replaces_the_discards():
    sheet = DRAW + "Ana discards Kc; Ben stands pat; deal Ana 2c; Ana bets 8; Ben calls\n"
    assert_audit(
        sheet + "Ana shows 7c 5d 4h 3s 2c; Ben shows 8c 5s 4d 3d 2d; Ana wins 24", nets=[12, -12]
    )


@pytest.mark.parametrize(
    "draw",
    [
        "Ana discards Kc\ndeal Ana 2c 2d  # finding: wrong-card-count",
        "Ana discards Kc 7c\ndeal Ana 2c  # finding: wrong-card-count\nBen stands pat; Ana checks",
        "Ana discards Kc\ndeal Ana Kc  # finding: duplicate-card",
        "Ana discards Qc  # finding: shown-cards-differ",
        "Ana discards 6  # finding: wrong-card-count",
        "Ben discards 1\nAna discards 1  # finding: out-of-turn",
        "Ana discards 2; Ben stands pat; Ana shows 7c 5d 4h 9d 8d",
    ],
)
def test_draws(draw):
    assert_play(DRAW + draw)


def test_a_discard_may_come_again_once_the_deck_has_run_out():
    sheet = seats(*[1] * 6, game="a-5-triple-draw") + "everyone antes 1; deal Ana Kc Kd Kh Ks Qc\n"
    others = "; ".join(f"{name} discards 4" for name in NAMES[1:6]) + "\n"
    assert_play(sheet + "Ana discards Kc; deal Ana 2c\n" + others + "Ana discards Kd; deal Ana Kc")


@pytest.mark.parametrize(
    ("game", "shares"), [("badacey", (2, 3)), ("badacey, odd-chip-to-low", (3, 2))]
)
def test_badacey_splits_between_the_low_and_the_badugi(game, shares):
    sheet = seats(2, 2, game=game, more="chip: 1").replace("button: 2", "button: 1")
    sheet += "everyone antes 2; house adds 1; Ana shows 5c 4c 3c 2c Ac; Ben shows Kc Qd Jh Ts 9s"
    assert awards(sheet) == dict(zip(NAMES, shares, strict=False))


@pytest.mark.parametrize(
    ("play", "code", "remedy"),
    [
        ("misdeal", "misdeal", "dealt again"),
        ("Chen calls; Ana folds\nmisdeal", "misdeal", "play stands"),
        ("Chen folds\nmisdeal", "misdeal", "dealt again"),
        ("exposed card Ana Ks", "exposed-card", "first burn"),
        ("exposed card Ana Ks Qd", "exposed-card", "misdeal"),
        ("missed burn", "wrong-burn", "scramble"),
        ("double burn", "wrong-burn", "corrected"),
        ("premature board 9s", "premature-card", "never plays"),
        ("fouled deck", "fouled-deck", "void"),
    ],
)
def test_a_recorded_error_gets_the_remedy(play, code, remedy):
    report = assert_play(blinds(*DEEP) + f"{play}  # finding: {code}")
    assert remedy in report.findings[0].remedy


@pytest.mark.parametrize(
    ("rules", "remedy"), [("wsop-live", "becomes the upcard"), ("wsop-tournament", "misdeal")]
)
def test_books_differ_on_an_exposed_stud_card(rules, remedy):
    sheet = seats(*DEEP, game="razz", rules=rules) + "exposed card Ana Ks  # finding: exposed-card"
    assert remedy in assert_play(sheet).findings[0].remedy


def test_cards_that_were_taken_back_may_be_dealt_again():
    start = blinds(*DEEP) + "deal Ana As Kd\n"
    assert_play(start + "misdeal  # finding: misdeal\ndeal Ben As Kd; deal Ana 2c 2d")
    assert_play(start + "exposed card Ana Kd  # finding: exposed-card\ndeal Ana 2c; Chen folds")
    assert_play(
        flop(*DEEP)
        + "premature board 9s  # finding: premature-card\n"
        + checks(*NAMES[:3])
        + "board 9s"
    )


THIRD = stud("razz", "Kc", "2d") + "Ana brings in; Ben calls\n"
FOURTH = THIRD + ups("Qc", "3d") + checks("Ben", "Ana")
MISCOUNT = "  # finding: wrong-card-count\n"


def test_a_street_may_be_announced_with_none_of_its_cards():
    sheet = THIRD + "next street; Ben bets 5; Ana calls; next street; Ben bets 10\n"
    assert_play(sheet)
    assert_play(sheet + "next street  # finding: premature-card")


def test_upcards_that_went_unrecorded_do_not_hold_the_streets_back():
    sheet = THIRD.replace(ups("Kc", "2d"), "") + ups("Qc", "3d") + "Ben bets 5; Ana calls\n"
    assert_play(sheet + ups("Jc", "4d") + "Ben bets 10")


def test_down_cards_that_are_recorded_late_are_not_the_last_card():
    assert_play(stud("razz", "Kc", "2d") + "deal Ana 7c 6c; Ana brings in; Ben completes to 5")
    assert_play(THIRD + ups("Qc", "3d") + "Ben checks; deal Ana 7c 6c; Ana bets 5")


def test_a_hole_card_may_be_recorded_beside_a_later_upcard():
    sheet = stud("five-card-stud", "2c", "Kd") + "Ana brings in; Ben calls\n"
    assert_play(sheet + "deal Ana 9s up 3d; deal Ben 9h up 4d; Ben bets 5")


def test_an_upcard_too_many_skips_no_street():
    sheet = THIRD + f"deal Ana up Qc Jc{MISCOUNT}deal Ben up 3d; Ben bets 5; Ana calls\n"
    assert_play(sheet)
    assert turn_after(sheet + ups("Tc", "4d")).sizes == (10,)


def test_all_in_stud_hands_may_be_dealt_out_at_once():
    sheet = stud("razz", "Kc", "2d").replace("Ana 500", "Ana 3")
    sheet += "deal Ana 7c 6c; deal Ben 7d 6d; Ana brings in; Ben calls\n"
    sheet += "deal Ana 2c up Qc Jc Tc; deal Ben Kd up 3d 4d 5d\n"
    assert_audit(sheet + "Ben wins 6", nets=[-3, 3])


def test_a_stud_hand_that_stops_with_chips_left_to_bet_is_cut_short():
    assert_audit(FOURTH.rstrip() + "  # undecided: hand-cut-short", nets=[None, None])


def test_a_board_card_in_the_middle_of_a_stud_hand_begins_no_street():
    assert_play(THIRD + ups("Qc", "3d") + f"Ben bets 5; board 9s{MISCOUNT}Ana calls 5")
    sheet = stud("five-card-stud", "2c", "Kd") + "Ana brings in; Ben calls\n"
    sheet += ups("3d", "8s") + checks("Ben", "Ana") + ups("4h", "9c")
    assert_play(sheet + f"Ben bets 10; board 9s{MISCOUNT}Ana calls 10")


def last_card_down(down=""):
    sheet = seats(99, 99, game="five-card-stud, last-card-down, high-card-opens") + down
    return sheet + ups("Kh", "3c") + checks("Ana", "Ben") + ups("9h", "4c") + checks("Ana", "Ben")


def test_only_a_street_of_down_cards_may_go_unrecorded_and_only_where_none_is_given():
    assert_play(last_card_down() + "Ana bets 5  # finding: out-of-turn")
    ending = ups("8d", "5d") + checks("Ana", "Ben") + "Ana bets 5"
    assert_play(last_card_down("deal Ana Kd\n") + ending + "  # finding: out-of-turn")
    sheet = last_card_down() + ending + "; Ben calls\n"
    assert_play(sheet + "Ana bets 5  # finding: out-of-turn")


def test_the_round_before_an_unrecorded_card_is_played_to_its_end():
    sheet = last_card_down() + ups("8d", "5d") + "Ana bets 5; Ben raises to 10; Ana calls 5\n"
    assert_play(sheet + "Ana checks; Ben bets 1")


def test_a_flop_may_be_given_a_card_at_a_time():
    assert_play(flop(*DEEP, cards="Kd; board 8s; board 3c") + "Ana bets 2")


def test_a_flop_of_one_card_is_over_once_it_has_been_bet():
    sheet = flop(*DEEP, **limit(4), cards=f"Kd{MISCOUNT}") + checks("Ana", "Ben", "Chen")
    assert_play(sheet + "board 9d; Ana bets 8")


def test_two_players_with_chips_may_not_be_given_the_turn_with_the_flop():
    assert_play(flop(50, 50, cards=f"Kd 8s 3c 2h{MISCOUNT}") + "Ana bets 2")


def test_an_all_in_board_may_be_broken_anywhere():
    sheet = blinds(9, 9) + "Ben all-in; Ana calls; board Kd; board 8s 3c 2h; board 9d\n"
    assert_audit(sheet + f"{ACES}; {QUEENS}; Ana wins 18")


def test_an_all_in_board_may_not_run_to_six_cards():
    sheet = blinds(9, 9) + f"Ben all-in; Ana calls; board {BOARD} 4s"
    assert_play(sheet + MISCOUNT)


def test_in_courchevel_the_first_card_may_be_recorded_late():
    sheet = blinds(*DEEP, game="courchevel") + "Chen calls; board Kd; Ana calls; Ben checks\n"
    assert_play(sheet + "board 8s 3c; Ana bets 2")


def test_a_draw_begins_with_the_first_discard_even_if_the_last_was_not_recorded():
    sheet = blinds(50, 50, **limit(4), game="2-7-triple-draw") + "Ben calls; Ana checks\n"
    sheet += "Ben draws 1; Ana bets 4; Ben calls\n"
    assert_play(sheet + "Ana draws 1; Ben stands pat; Ana bets 8")


def test_a_discard_that_was_never_seen_dealt_may_not_come_again():
    assert_play(DRAW + "Ana stands pat; Ben discards 9s\ndeal Ben 9s  # finding: duplicate-card")


SHORT_OF_CARDS = seats(*[1] * 6, game="a-5-triple-draw") + "everyone antes 1\n"
SHORT_OF_CARDS += "deal Ana Kc Kd Kh Ks Qc\n"
OTHERS_DRAW = "; ".join(f"{name} discards 4" for name in NAMES[1:6]) + "\n"


def test_any_card_may_have_been_the_unnamed_discard_that_comes_again():
    sheet = SHORT_OF_CARDS + "Ana discards 1; deal Ana 2c\n" + OTHERS_DRAW
    assert_play(sheet + "Ana stands pat; Ben discards 1; deal Ben Kc")


def test_a_discard_comes_again_only_once():
    sheet = SHORT_OF_CARDS + "Ana discards Kc; deal Ana 2c\n" + OTHERS_DRAW
    sheet += "Ana discards Kd; deal Ana Kc; Ben discards 1\n"
    assert_play(sheet + "deal Ben Kc  # finding: duplicate-card")


def test_two_players_cannot_show_the_same_card():
    assert_play(river() + f"{ACES}\nBen shows Ac Qd  # finding: duplicate-card")


def test_a_hole_card_that_is_also_on_the_board_is_a_duplicate():
    assert_play(river() + "Ana shows Kd Ac  # finding: duplicate-card")


def test_an_omaha_hand_shown_with_a_board_card_among_its_four_is_a_duplicate():
    assert_play(all_in(5, 5, game="omaha") + "Ana shows Kd Ac Ad Ah  # finding: duplicate-card")


@pytest.mark.parametrize(
    ("shown", "winner"),
    [
        ("Ana shows Ac", "Ben"),
        ("Ana shows Ac; Ana shows Ad", "Ana"),
        ("deal Ana Ac Ad; Ana shows Ac", "Ben"),
        ("deal Ana Ac Ad; Ana shows", "Ana"),
    ],
)
def test_it_takes_every_hole_card_to_table_a_hand(shown, winner):
    assert awards(river() + f"{shown}; Ana mucks; {QUEENS}") == {winner: 20}


def test_a_hand_shown_with_no_cards_named_stays_tabled():
    sheet = river() + f"Ana shows; Ana shows Ac; {QUEENS}; Ben wins 20  # undecided: unknown-cards"
    assert_audit(sheet)


def test_upcards_alone_do_not_table_a_stud_hand():
    sheet = seats(5, 5, game="five-card-stud") + "everyone antes 5; deal Ana Ac up Ad Ah 9c 2d\n"
    assert awards(sheet + "Ana shows Ad Ah; Ana mucks; Ben shows Kc Kd Qc 8d 3s") == {"Ben": 10}


def test_an_exposed_hole_card_does_not_play():
    sheet = blinds(9, 9) + "deal Ana Qh Kc\nexposed card Ana Kc  # finding: exposed-card\n"
    sheet += f"deal Ana 4c; deal Ben Jc Jd; Ben all-in; Ana calls; board {BOARD}"
    assert awards(sheet) == {"Ben": 18}


def test_an_exposed_stud_card_plays():
    sheet = seats(5, 5, game="five-card-stud") + "everyone antes 5; deal Ana Ac up Ad 7h 9c 2d\n"
    sheet += "exposed card Ana Ac  # finding: exposed-card\ndeal Ben Kc up Kd Qc 8d 3s"
    assert awards(sheet) == {"Ana": 10}


def test_a_second_exposed_card_is_a_misdeal():
    sheet = blinds(*DEEP) + "exposed card Ana Ks; exposed card Ben Qd"
    assert ["Two exposed" in finding.remedy for finding in violations(sheet)] == [False, True]


def test_after_a_misdeal_only_the_new_cards_play():
    sheet = blinds(9, 9) + "deal Ana Ac Ad\nmisdeal  # finding: misdeal\n"
    sheet += f"deal Ana 4c 5d; deal Ben Jc Jd; Ben all-in; Ana calls; board {BOARD}\n"
    assert_audit(sheet + "Ben wins 18", nets=[-9, 9])


def test_a_misdeal_before_any_action_excuses_nothing_in_the_new_deal():
    sheet = blinds(*DEEP) + "misdeal  # finding: misdeal\n"
    assert_play(sheet + "Ana calls 1  # finding: out-of-turn")


def test_a_misdeal_after_some_action_leaves_what_follows_in_doubt():
    sheet = blinds(*DEEP) + "Chen folds\nmisdeal  # finding: misdeal\n"
    assert_play(sheet + "Ben checks  # undecided: out-of-turn")


def test_a_misdeal_called_too_late_takes_no_cards_back():
    sheet = blinds(9, 9) + "deal Ana Ac Ad; deal Ben Jc Jd; Ben all-in; Ana calls\n"
    sheet += f"misdeal  # finding: misdeal\nboard {BOARD}; Ana wins 18"
    assert_audit(sheet, nets=[9, -9])


def test_a_hand_abandoned_for_a_misdeal_is_void():
    assert_audit(blinds(*DEEP) + "misdeal  # finding: misdeal", nets=[0, 0, 0])


EARLY_TURN = flop(50, 50, **limit(4)) + "Ana bets 4\nboard Jh  # finding: premature-card\n"


def test_once_an_early_card_is_taken_back_the_street_goes_on():
    sheet = EARLY_TURN + "premature board Jh; Ben raises to 8; Ana calls; board 4d\n"
    assert_play(sheet + "Ana bets 8; Ben calls; board 9d; Ana bets 8; Ben calls 8")
    assert_play(sheet + "Ana bets 4  # finding: wrong-bet-size")
    sheet = EARLY_TURN + "premature board Jh\n"
    assert_play(sheet + "Ben calls; board 4d; Ana bets 8\nboard 9d  # finding: premature-card")


def test_taking_back_an_early_card_leaves_the_flop_where_it_is():
    sheet = EARLY_TURN + "premature board Jh; Ben calls\n"
    assert_play(sheet + "board 8s  # finding: duplicate-card")


def test_no_other_error_takes_an_early_card_back():
    sheet = EARLY_TURN + "missed burn  # finding: wrong-burn\nBen calls\n"
    assert turn_after(sheet).sizes == (8,)


def test_a_card_called_premature_before_it_is_recorded_takes_nothing_back():
    sheet = flop(50, 50) + "premature board  # finding: premature-card\nAna bets 2; Ben calls\n"
    assert awards(sheet + check_down("Ana", "Ben") + f"{ACES}; Ben shows Kc Kh") == {"Ben": 8}


def test_calling_another_card_premature_takes_back_none_that_was_turned():
    assert turn_after(EARLY_TURN + "premature board 5s; Ben calls").sizes == (8,)


BOMB_POT = seats(50, 50, game="omaha", rules="pokerstars", more="blinds: 1/2")
BOMB_POT += "everyone antes 5\nboard Kd 8s 3c  # {0}: premature-card\n"
BOMB_POT += "board 2: 2h 2d 9c  # {0}: illegal-run\n"


def test_a_record_cut_before_the_betting_may_be_of_a_double_board_bomb_pot():
    assert_play(BOMB_POT.format("undecided") + "cut short")
    assert_play(BOMB_POT.format("undecided").replace("rules:", "site:"))
    assert_play(BOMB_POT.format("finding"))


def test_a_cut_excuses_no_early_flop_after_blinds():
    assert_play(blinds(50, 50) + "board Kd 8s 3c  # finding: premature-card\ncut short")


EXPOSED = "  # finding: exposed-card\n"


@pytest.mark.parametrize(("dealt", "replacement"), [("As Ad", "7h"), ("?? ??", "??")])
def test_an_exposed_hole_card_is_replaced_and_burned(dealt, replacement):
    sheet = blinds(50, 50) + f"deal Ana {dealt}; deal Ben ?? ??\nexposed card Ana As{EXPOSED}"
    sheet += f"deal Ana {replacement}; Ben calls; Ana checks; burn As; board Kd 8s 3c\n"
    assert_audit(sheet + "Ana folds; Ben wins 4", nets=[-2, 2])


def test_a_card_exposed_in_a_draw_is_replaced_after_it():
    sheet = blinds(50, 50, game="five-card-draw") + "deal Ana Js Jd Kc 3d 2c\n"
    sheet += "deal Ben Qs Qd 9c 8d 4c; Ben calls; Ana checks; Ana discards 3d 2c; deal Ana 7h 7d\n"
    sheet += f"exposed card Ana 7d{EXPOSED}Ben stands pat; deal Ana 5h; Ana checks; Ben checks\n"
    assert_audit(sheet + "Ana shows; Ben shows; Ben wins 4", nets=[-2, 2])


def test_a_board_may_be_given_whole_on_each_street():
    sheet = flop(50, 50) + checks("Ana", "Ben") + "board Kd 8s 3c 2h; " + checks("Ana", "Ben")
    sheet += f"board {BOARD}; " + checks("Ana", "Ben")
    assert_audit(sheet + f"{ACES}; Ben shows 9c 9h; Ben wins 4", nets=[-2, 2])


@pytest.mark.parametrize(
    ("second", "mark"),
    [
        ("Kd 8s 3c Qh 4s", ""),
        ("Kd 8s 3c 2h Qh", ""),
        ("Kd 8s 3c Qh 9d", "# finding: duplicate-card"),
        ("Kd 7s 4c Qh 4s", "# finding: duplicate-card"),
    ],
)
def test_a_second_board_may_be_given_with_the_cards_that_it_shares(second, mark):
    sheet = flop(9, 9) + f"Ana all-in; Ben calls; board 2h 9d; board 2: {second}  {mark}\n"
    assert_audit(sheet + f"{ACES}; {QUEENS}; Ana wins 9; Ben wins 9")
