"""3 Card Hold'em."""

from collections import Counter
from decimal import Decimal
from itertools import combinations

import pytest

from ledger.cards import FULL_DECK
from ledger.events import Spot
from replay import audit, load_book
from replay.rules.pay_tables import lines_made
from tests.replay.harness import assert_audit, debts, notes, read
from tests.replay.harness import house as house_rules

START = "game: three-card-holdem; seat 1: Ana 200\nAna wagers 10 on ante\n"


def hand(ana, house, board="Jh 8s 6d", side=""):
    first, second, third = board.split()
    return (
        f"{START}{side}; deal Ana {ana}; deal house ?? ??; board {first}; Ana wagers 10 on raise\n"
        f"board {second}; Ana checks; board {third}; house shows {house}\n"
    )


@pytest.mark.parametrize(
    ("ana", "house", "settled", "net"),
    [
        ("As Jd", "4c 4d", "Ana wins 10 on ante; Ana wins 10 on raise", 20),
        ("As Jd", "Ac Kd", "Ana pushes ante; Ana wins 10 on raise", 10),
        ("2c 3d", "2d 4c", "Ana pushes ante; Ana pushes raise", 0),  # Both play the board.
        ("Ac Ad", "2s 3s", "Ana loses ante; Ana loses raise", -20),  # A flush beats a pair.
        ("7c 2d", "As Ks", "Ana wins 10 on ante; Ana wins 10 on raise", 20),  # A straight beats it.
    ],
)
def test_the_main_bet(ana, house, settled, net):
    assert_audit(hand(ana, house) + settled, nets=[net])


def test_the_house_owes_for_a_winner_that_it_took():
    report = assert_audit(
        hand("As Jd", "Ac Kd") + "Ana pushes ante\nAna loses raise  # finding: wrong-payout"
    )
    assert debts(report) == [("the house", "Ana", 20)]


def test_an_unsettled_hand_is_answered():
    assert_audit(hand("As Jd", "4c 4d").rstrip() + "  # undecided: no-payout", nets=[20])


def test_each_player_is_settled_alone():
    assert_audit(
        """game: three-card-holdem; seat 1: Ana 200; seat 2: Ben 200
        Ana wagers 10 on ante; Ben wagers 5 on ante; deal Ana As Jd; deal Ben 2c 3d; board Jh
        Ana wagers 10 on raise; Ben folds; board 8s; Ana checks; board 6d; house shows 4c 4d
        Ana wins 10 on ante; Ana wins 10 on raise""",
        nets=[20, -5],
    )


@pytest.mark.parametrize(
    "play",
    [
        "Ana wagers 20 on raise  # finding: wrong-bet-size",
        "Ana checks  # finding: illegal-action",
        "Ana wagers 10 on raise; board 8s\nAna folds  # finding: illegal-action",
        "Ana wagers 10 on raise\nAna wagers 10 on raise  # finding: illegal-wager",
        "Ana folds\nAna wagers 10 on raise  # finding: illegal-wager",
        # A card that comes before a decision is the dealer's fault, not the player's.
        "board 8s  # finding: premature-card\nAna wagers 10 on raise",
        "Ana wagers 10 on raise; board 8s\n"
        "board 6d  # finding: premature-card\nAna wagers 10 on raise",
        "Ana wagers 5 on pair-or-suited  # finding: illegal-wager",
    ],
)
def test_the_two_decisions(play):
    report = assert_audit(START + "deal Ana As Jd; board Jh\n" + play, unfinished=True)
    assert report.verdict == "violation"


SIDE_BETS = "Ana wagers 5 on pair-or-suited; Ana wagers 2 on straight-or-up"
FOLDED = f"{START}{SIDE_BETS}; deal Ana Kc Kd; board Kh; Ana folds; board 8s; board 6d\n"


def test_side_bets_survive_a_fold_and_are_priced_only_by_a_pay_table():
    paid = "Ana wins 55 on pair-or-suited{}\nAna wins 18 on straight-or-up"
    assert notes(assert_audit(FOLDED + paid.format(""), nets=[63])) == ["no-pay-table"] * 2
    book = load_book("example-pay-tables")
    assert_audit(FOLDED + paid.format("  # finding: wrong-payout"), book=book, nets=[50 + 18 - 10])


def test_whether_a_side_bet_won_is_always_checked():
    assert_audit(
        FOLDED + "Ana loses pair-or-suited  # finding: wrong-payout\nAna wins 18 on straight-or-up"
    )
    lost = hand("As Jd", "4c 4d", side="Ana wagers 5 on pair-or-suited")
    lost += "Ana wins 10 on ante; Ana wins 10 on raise\n"
    lost += "Ana wins 5 on pair-or-suited  # finding: wrong-payout"
    assert_audit(lost, nets=[15])


def test_the_lines_of_pair_or_suited():
    best = Counter(
        next(iter(lines_made(Spot.PAIR_OR_SUITED, hole)), None)
        for hole in combinations(FULL_DECK, 2)
    )
    assert best == {
        "ace-king-suited": 4,
        "aces": 6,
        "kings": 6,
        "pair": 66,
        "suited": 308,
        None: 936,
    }


@pytest.mark.parametrize(
    ("cards", "line"),
    [
        ("As Ks Qs 2c 2d", "mini-royal-and-pair"),
        ("As Ks Qs Ac 2d", "mini-royal"),
        ("As 2s 3s 9c 9d", "straight-flush"),
        ("2s 2c 2d 3h 4h", "three-of-a-kind"),
        ("As 2c 3d 9h Jh", "straight"),
        ("Ks Ac 2d 9s Js", None),
    ],
)
def test_the_lines_of_straight_or_up(cards, line):
    assert next(iter(lines_made(Spot.STRAIGHT_OR_UP, cards.split())), None) == line


@pytest.mark.parametrize(("house", "ante"), [("4c 4d", 10), ("3c 3d", 0)])
def test_the_house_qualifies_with_fours_and_not_with_threes(house, ante):
    report = assert_audit(hand("As Jd", house), unfinished=True)
    assert report.players[0].correct_net == 10 + ante


@pytest.mark.parametrize(
    ("house", "settled", "net"),
    [
        ("4c 4d", "Ana wins 10 on ante; Ana wins 10 on raise; Ana wins 10 on raise", 30),
        ("2s 3s", "Ana loses ante; Ana loses raise; Ana loses raise", -30),
    ],
)
def test_two_raises_may_be_settled_one_at_a_time(house, settled, net):
    sheet = hand("Ac Ad", house).replace("Ana checks", "Ana wagers 10 on raise")
    assert assert_audit(sheet + settled, nets=[net]).players[0].recorded_net == net


@pytest.mark.parametrize(("ana", "house"), [("?? ??", "4c 4d"), ("As Jd", "4c ??")])
def test_a_bet_on_unknown_cards_is_not_judged(ana, house):
    sheet = hand(ana, house) + "Ana loses ante; Ana loses raise"
    assert_audit(sheet, nets=[None], unfinished=True)


def test_side_bets_on_unknown_cards_are_not_judged():
    sheet = FOLDED.replace("Kc Kd", "Kc ??") + "Ana wins 5 on pair-or-suited"
    assert_audit(sheet + "; Ana wins 2 on straight-or-up", nets=[None], unfinished=True)


def test_a_player_who_folds_loses_the_ante_whatever_the_cards():
    sheet = START + "deal Ana Kc Kd; board Kh; Ana folds\n"
    assert_audit(sheet, nets=[-10])
    report = assert_audit(sheet + "Ana wins 10 on ante  # finding: wrong-payout", nets=[-10])
    assert debts(report) == [("Ana", "the house", 20)]


def test_a_player_who_makes_no_first_raise_has_folded():
    sheet = START + "deal Ana Kc Kd; board Kh; board 8s; board 6d; house shows 4c 4d\n"
    assert_audit(sheet + "Ana loses ante", nets=[-10])


def test_a_hand_that_stops_before_the_first_decision_is_not_lost():
    assert_audit(START + "deal Ana Kc Kd; board Kh", nets=[None], unfinished=True)


def test_a_winning_side_bet_with_no_price_is_owed_an_unknown_amount():
    sheet = FOLDED + "Ana pushes pair-or-suited  # finding: wrong-payout\n"
    assert_audit(sheet + "Ana wins 18 on straight-or-up", nets=[None])


def test_each_wager_comes_out_of_the_stack():
    sheet = START.replace("200", "19") + "deal Ana Kc Kd; board Kh\n"
    assert_audit(sheet + "Ana wagers 10 on raise  # finding: over-stack", unfinished=True)


def test_one_raise_paid_and_one_pushed_leaves_one_owing():
    sheet = hand("Ac Ad", "4c 4d").replace("Ana checks", "Ana wagers 10 on raise")
    sheet += "Ana wins 10 on ante; Ana wins 10 on raise; Ana pushes raise  # finding: wrong-payout"
    assert debts(assert_audit(sheet, nets=[30])) == [("the house", "Ana", 10)]


def test_no_hand_is_judged_on_part_of_the_board():
    sheet = hand("As Jd", "4c 4d").replace("board 6d; ", "")
    assert_audit(sheet, nets=[None], unfinished=True)


def test_a_third_hole_card_does_not_stand_in_for_the_board():
    sheet = hand("As Jd Jc", "4c 4d 2h").replace("board 6d; ", "")
    assert audit(read(sheet)).players[0].correct_net is None


def test_a_side_bet_on_a_joker_is_not_judged():
    sheet = START + "Ana wagers 5 on pair-or-suited; deal Ana Kc Jk; board Kh; Ana folds"
    assert audit(read(sheet)).players[0].correct_net is None


def test_one_who_never_raises_has_lost_the_ante_before_it_is_taken():
    sheet = START + "deal Ana Kc Kd; board Kh; board 8s; board 6d; house shows 4c 4d"
    assert_audit(sheet, nets=[-10])


def test_a_side_bet_is_paid_by_the_best_line_that_the_room_lists():
    book = house_rules(pay_tables={"pair-or-suited": {"pair": Decimal(4)}})
    sheet = FOLDED + "Ana wins 50 on pair-or-suited  # finding: wrong-payout\n"
    report = assert_audit(sheet + "Ana wins 1 on straight-or-up", book=book, nets=[20 + 1 - 10])
    assert "Kc Kd counts as pair, which pays 4 to 1" in report.findings[0].message


def test_a_winning_side_bet_that_was_taken_is_told_what_it_made():
    findings = audit(read(FOLDED + "Ana loses pair-or-suited")).findings
    assert any("Kc Kd counts as kings" in finding.message for finding in findings)
