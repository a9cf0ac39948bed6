"""Disputes with no seats, and asides, as somebody who has not read the manual types them."""

import pytest

from ledger.formats.files.reading import read_text
from ledger.hand import Unreadable
from replay import Verdict, audit, tell
from tests.replay.harness import DEEP, flop, violations

BOARD = "game: no-limit holdem\nboard Kd 8s 3c 2h 9d\n"
SHOWS = "Ana shows Ac Ad\nBen shows Qc Qd\n"


def audited(sheet):
    [reading] = read_text(sheet)
    return audit(reading)


def nets(sheet):
    return {player.name: player.correct_net for player in audited(sheet).players}


@pytest.mark.parametrize(
    "cards", [SHOWS, "Ana: Ac Ad\nBen: Qc Qd\n", "deal Ana Ac Ad; deal Ben Qc Qd\n" + SHOWS]
)
@pytest.mark.parametrize("aside", ["who gets it?", "主池怎么分？", "Ben says he has a set"])
def test_the_players_are_those_who_are_named(cards, aside):
    assert nets(f"{BOARD}pot is 300\n{cards}{aside}\n") == {"Ana": 300, "Ben": 0}


def test_all_ins_with_no_seats_make_side_pots():
    wagers = "Ana all in for 80\nBen all in for 250\nChen all in for 600\n"
    sheet = BOARD.replace("board", f"{wagers}board") + SHOWS + "Chen shows Jc Jd\n"
    assert nets(sheet) == {"Ana": 3 * 80 - 80, "Ben": 2 * 170 - 250, "Chen": -250}


@pytest.mark.parametrize(
    "paid", ["dealer pushed the pot to Ben", "判Ben赢", "floor rules Ben wins"]
)
def test_a_wrong_winner_is_found_with_no_seats(paid):
    report = audited(f"{BOARD}pot is 300\n{SHOWS}{paid}\n")
    assert [f.code for f in report.findings if f.severity == "violation"] == ["wrong-winner"]


def test_a_slip_in_the_winners_name_seats_nobody():
    assert audited(f"{BOARD}pot is 300\n{SHOWS}Anna wins\n").verdict is Verdict.UNREADABLE


def test_three_who_bet_in_turn_are_asked_for_their_seats():
    [reading] = read_text(f"{BOARD}Ana bets 10; Ben calls; Chen calls\n{SHOWS}")
    assert isinstance(reading, Unreadable)
    assert "seats no players" in reading.cause


def test_a_house_rule_is_an_option_of_the_game():
    sheet = "game: short deck\n{}pot is 50\nboard 9c Td Jh 6s 6d\nAna: Qs Kh\nBen: 6h Ac\n"
    assert nets(sheet.format("house rule: trips beat a straight\n")) == {"Ana": 0, "Ben": 50}
    assert nets(sheet.format("")) == {"Ana": 50, "Ben": 0}


@pytest.mark.parametrize(
    "manner", ["before Ana and Ben have acted", "ahead of Ana", "when it was Ana's turn"]
)
def test_an_action_before_another_players_is_out_of_turn(manner):
    [fault] = violations(flop(*DEEP) + f"Chen bets 20 {manner}")
    assert (fault.code, fault.player) == ("out-of-turn", "Chen")


def test_a_doubt_about_an_action_is_not_passed_over_as_a_question():
    assert audited(flop(*DEEP) + "Ana bets twenty or so?").verdict is Verdict.UNREADABLE


def test_a_side_pot_that_is_only_stated_goes_to_the_best_of_those_who_are_in_it():
    sheet = f"{BOARD}{SHOWS}Chen shows Jc Jd\nmain pot is 600\nside pot is 500"
    assert nets(f"{sheet} between Ben and Chen") == {"Ana": 600, "Ben": 500, "Chen": 0}
    [hand] = read_text(f"{sheet} between Ben and Chen")
    assert "Pay Ana 600 and Ben 500" in tell(hand).ruling.headline
    assert "who is in that side pot?" in audited(sheet).findings[0].message


def test_one_card_after_the_word_for_a_hole_card_gets_a_question():
    sheet = "游戏：梭哈\n座位1：张三 50\n座位2：李四 50\n发牌 张三 暗牌 黑桃A{}\n张三下注5"
    assert "'发牌 张三 ?? As'" in audited(sheet.format("")).findings[0].message
    assert audited(sheet.format(" 明牌 红桃K")).verdict is not Verdict.UNREADABLE
