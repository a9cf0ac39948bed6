"""3 Card Hold'em: what is no fault, what is one, and what is only one."""

from decimal import Decimal

import pytest

from replay import load_book
from tests.replay.harness import assert_audit, assert_play, debts, house

SEAT = "game: three-card-holdem; seat 1: Ana 200\n"
DEALT = f"{SEAT}Ana wagers 10 on ante; deal Ana As Jd\n"
RAISE = "Ana wagers 10 on raise"
HOUSE = "house shows 4c 4d"  # It qualifies, and loses to Ana's jacks.
PLAY = f"board Jh; {RAISE}; board 8s; Ana checks; board 6d; {HOUSE}\n"
PAID = "Ana wins 10 on ante; Ana wins 10 on raise"
UNSEEN = DEALT.replace("As Jd", "?? ??")
EARLY = "  # finding: premature-card\n"
MISCOUNT = "  # finding: wrong-card-count\n"
MISPAID = "  # finding: wrong-payout\n"


@pytest.mark.parametrize(
    "laid", ["Jh ?? ??", "?? ?? Jh", "Jh; board ?? ??", "?? ?? ??; board Jh", "Jh; board ??"]
)
def test_face_down_board_cards_are_not_turned(laid):
    assert_audit(DEALT + PLAY.replace("Jh", laid) + PAID, nets=[20])


@pytest.mark.parametrize("first", ["Jh", "??", "?? ?? ??"])
def test_a_card_that_the_record_missed_still_opens_its_decision(first):
    report = assert_play(f"{DEALT}board {first}; {RAISE}; board ??; {RAISE}; board 6d; {HOUSE}")
    assert report.verdict == "unverifiable"


@pytest.mark.parametrize("ante", ["Ana antes 10", "Ana posts ante 10", "everyone antes 10"])
def test_an_ante_is_the_ante_wager(ante):
    assert_audit(f"{SEAT}{ante}; deal Ana As Jd; {PLAY}{PAID}", nets=[20])


@pytest.mark.parametrize(
    "play",
    [
        f"board Jh 8s{EARLY}{RAISE}; Ana checks; board 6d; {HOUSE}",
        f"board Jh\nboard 8s{EARLY}{RAISE}; board 6d; {HOUSE}",
        f"board Jh\nboard 8s{EARLY}board 6d; {HOUSE}; {RAISE}; Ana checks",
        f"board Jh; {RAISE}; board 8s\nboard 6d{EARLY}Ana checks; {HOUSE}",
        f"board Jh\n{HOUSE}{EARLY}{RAISE}; board 8s; Ana checks; board 6d",
        f"board Jh; {RAISE}; board 8s\n{HOUSE}{EARLY}Ana checks; board 6d",
        f"board Jh; board 2c\npremature board 2c{EARLY}{RAISE}; board 8s; board 6d; {HOUSE}",
    ],
)
def test_a_card_turned_early_is_one_fault_of_the_dealer(play):
    assert_audit(f"{DEALT}{play}\n{PAID}", nets=[20])


def test_an_early_card_is_one_fault_however_many_had_to_act():
    assert_audit(
        f"""{SEAT}seat 2: Ben 200; seat 3: Chen 200; everyone antes 10; deal Ana As Jd
        board Jh; {RAISE}
        board 8s{EARLY}Ben folds; Chen folds; Ana checks; board 6d; {HOUSE}; {PAID}""",
        nets=[20, -10, -10],
    )


def test_a_card_that_the_record_calls_early_is_reported_after_a_fold():
    raises = f"{RAISE}; Chen wagers 10 on raise"
    assert_play(
        f"""{SEAT}seat 2: Ben 200; seat 3: Chen 200; everyone antes 10; deal Ana As Jd
        board Jh; {raises}; Ben folds; board 8s; {raises}
        premature board 2c{EARLY}board 6d; {HOUSE}"""
    )


@pytest.mark.parametrize(
    "play",
    [
        f"board Jh; {RAISE}; board 8s; Ana checks; {HOUSE}; board 6d",
        f"board Jh; {RAISE}; board 8s 6d; {HOUSE}",
        f"{RAISE}; Ana checks; board Jh 8s 6d; {HOUSE}",
    ],
)
def test_a_card_is_not_early_if_no_decision_follows_it(play):
    assert_audit(f"{DEALT}{play}\n{PAID}", nets=[20])


def test_a_raise_after_checking_is_the_fault_of_the_player():
    assert_play(f"{DEALT}{PLAY}{RAISE}  # finding: illegal-wager")


@pytest.mark.parametrize(
    "sheet",
    [
        f"{SEAT}Ana antes 10\ndeal Ana As{MISCOUNT}{PLAY}",
        f"{DEALT}deal house 4c{MISCOUNT}{PLAY.replace(HOUSE, '')}",
        f"{DEALT}{PLAY}board 2c{MISCOUNT}board 2d\n",
        f"{DEALT}{PLAY}second board 2c{MISCOUNT}",
    ],
)
def test_cards_are_counted(sheet):
    assert_audit(sheet + PAID)


def test_a_deal_in_progress_is_no_miscount():
    assert assert_play(f"{SEAT}Ana antes 10; deal Ana As").verdict == "unverifiable"


def test_a_side_bet_needs_an_ante_by_the_deal():
    side, lost = f"{SEAT}Ana wagers 5 on pair-or-suited", "Ana loses pair-or-suited"
    assert_audit(f"{side}  # finding: illegal-wager\ndeal Ana As Jd; board Jh\n{lost}", nets=[-5])
    assert_audit(f"{side}; Ana antes 10; deal Ana As Jd; {PLAY}{PAID}; {lost}", nets=[15])
    assert_play(side)


def test_a_missing_ante_is_one_fault():
    assert_audit(
        f"""{SEAT}deal Ana As Jd; board Jh; {RAISE}  # finding: illegal-wager
        board 8s; {RAISE}; board 6d; {HOUSE}; Ana wins 10 on ante; Ana wins 20 on raise"""
    )


@pytest.mark.parametrize(
    ("house", "settled"),
    [
        ("4c 4d", f"Ana wins 30 on ante{MISPAID}Ana loses raise"),
        ("?? ??", f"Ana wins 10 on ante\nAna loses raise{MISPAID}"),
        ("?? ??", f"Ana loses ante\nAna pushes raise{MISPAID}"),
        ("4c 4d", f"Ana pushes ante\nAna wins 10 on raise{MISPAID}"),
        ("3c 3d", f"Ana wins 10 on ante{MISPAID}Ana wins 10 on raise"),
        ("4c 4d", f"Ana wins 500{MISPAID}"),
        ("4c 4d", PAID),
        ("3c 3d", "Ana pushes ante; Ana wins 10 on raise"),
        ("?? ??", "Ana pushes ante; Ana pushes raise"),
    ],
)
def test_unknown_cards_excuse_only_what_some_cards_would_pay(house, settled):
    assert_play(UNSEEN + PLAY.replace("4c 4d", house) + settled)


def test_a_side_bet_on_unknown_cards_never_pushes_and_keeps_to_its_pay_table():
    sheet = f"{SEAT}Ana antes 10; Ana wagers 5 on pair-or-suited; board Jh; Ana folds\n"
    book = load_book("example-pay-tables")
    assert_play(f"{sheet}Ana pushes pair-or-suited{MISPAID}")
    assert_play(f"{sheet}Ana wins 35 on pair-or-suited")
    assert_play(f"{sheet}Ana wins 35 on pair-or-suited{MISPAID}", book)
    assert_play(f"{sheet}Ana wins 20 on pair-or-suited", book)


@pytest.mark.parametrize(
    ("settled", "recorded"),
    [
        ("Ana wins 20", 20),
        ("Ana wins 10 on ante; Ana wins 10", 20),
        ("Ana wins 40  # undecided: no-payout", None),  # Perhaps with the stakes.
        (f"Ana wins 500{MISPAID}", 500),
        (f"{PAID}\nAna wins 500{MISPAID}", 520),
    ],
)
def test_a_win_with_no_spot(settled, recorded):
    assert assert_audit(DEALT + PLAY + settled, nets=[20]).players[0].recorded_net == recorded


@pytest.mark.parametrize(
    ("second", "settled", "net"),
    [
        (RAISE, PAID, 20),
        ("Ana checks", "Ana wins 10 on ante", 10),
        ("", "Ana loses ante", -10),
    ],
)
def test_checking_the_first_decision_is_one_fault(second, settled, net):
    assert_audit(
        f"""{DEALT}board Jh; Ana checks  # finding: illegal-action
        board 8s; {second}; board 6d; {HOUSE}; {settled}""",
        nets=[net],
    )


def test_a_misread_hand_is_one_fault_but_two_wrong_amounts_are_two():
    report = assert_audit(f"{DEALT}{PLAY}Ana loses ante{MISPAID}Ana loses raise", nets=[20])
    assert debts(report) == [("the house", "Ana", 40)]
    assert_audit(f"{DEALT}{PLAY}Ana wins 15 on ante{MISPAID}Ana wins 5 on raise{MISPAID}")


UNSEEN_SIDE_BET = f"{SEAT}Ana antes 10; Ana wagers 5 on pair-or-suited; board Jh; Ana folds\n"


def test_a_side_bet_on_unknown_cards_may_lose():
    assert_play(f"{UNSEEN_SIDE_BET}Ana loses pair-or-suited", load_book("example-pay-tables"))


def test_a_pay_table_with_a_line_missing_rules_out_no_price():
    book = house(pay_tables={"pair-or-suited": {"pair": Decimal(4)}})
    assert_play(f"{UNSEEN_SIDE_BET}Ana wins 35 on pair-or-suited", book)


def test_a_win_with_no_spot_may_be_a_side_bet_that_has_no_price():
    assert_play(f"{UNSEEN_SIDE_BET}Ana wins 37")


@pytest.mark.parametrize("won", [1, 11])
def test_a_win_with_no_spot_must_be_made_of_whole_bets(won):
    assert_play(f"{UNSEEN}{PLAY}Ana wins {won}{MISPAID}")


def test_a_win_with_no_spot_is_only_for_the_player_that_it_names():
    report = assert_audit(
        f"""{SEAT}seat 2: Ben 200; everyone antes 10; deal Ana As Jd
        board Jh; {RAISE}; Ben folds; board 8s; Ana checks; board 6d; {HOUSE}
        Ana wins 500{MISPAID}"""
    )
    assert [player.recorded_net for player in report.players] == [500, -10]


def test_a_tables_maximum_is_no_limit_on_a_stack_against_the_house():
    assert_audit(DEALT.replace("seat 1", "maximum: 15; seat 1") + PLAY + PAID, nets=[20])


def test_two_cards_laid_face_down_may_be_named_afterwards():
    sheet = DEALT + PLAY.replace("Jh", "?? ??; board Jh") + PAID
    assert_audit(sheet, nets=[20])


def test_one_card_that_the_record_missed_is_not_named_by_the_next():
    assert_play(f"{DEALT}board ??\nboard 8s{EARLY}{RAISE}")


def test_a_board_card_that_was_only_exposed_still_plays():
    sheet = DEALT + PLAY + "exposed card 6d  # finding: exposed-card\n"
    assert_audit(sheet + PAID, nets=[20])


def test_a_win_with_no_spot_cannot_be_a_side_bet_that_is_known_to_have_lost():
    sheet = UNSEEN_SIDE_BET.replace("board Jh", "deal Ana As Jd; board Jh")
    assert_play(f"{sheet}Ana wins 37{MISPAID}")


def test_a_raise_that_is_cut_back_to_the_ante_is_paid_as_one():
    sheet = DEALT + "board Jh; Ana wagers 25 on raise  # finding: wrong-bet-size\n"
    sheet += f"Ana takes back 15; board 8s; Ana checks; board 6d; {HOUSE}; {PAID}"
    assert_audit(sheet, nets=[20])


def test_a_hand_that_is_mucked_unshown_loses():
    assert_audit(DEALT + "board Jh; Ana mucks; Ana loses ante", nets=[-10])
    assert_audit(UNSEEN + PLAY + "Ana mucks; Ana loses ante; Ana loses raise", nets=[-20])


@pytest.mark.parametrize(("stack", "mark"), [(220, ""), (230, "# undecided: pot-misstated")])
def test_a_final_stack_must_agree_with_the_bets(stack, mark):
    assert_audit(DEALT + PLAY + f"{PAID}; Ana ends with {stack}  {mark}")


def test_a_bet_once_the_cards_are_out_is_a_raise():
    assert_audit(DEALT + PLAY.replace(RAISE, "Ana bets 10") + PAID, nets=[20])
    assert_play(DEALT + "board Jh; Ana bets 15  # finding: wrong-bet-size")
