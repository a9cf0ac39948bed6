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


THREE = "game: NLHE; blinds: 5/10; players: Ana 200, Ben 200, Chen 200; button: Chen\n"
FLOP = THREE + "Chen calls; Ana calls; Ben checks; flop Kd 8s 3c\n"
HOUSE = "game: 3 card holdem\n{}board Jh 4h 8s\nMary has Ks Kd\ndealer has {}\n"


def ruling(sheet):
    [hand] = read_text(sheet)
    return tell(hand).ruling


def proved(sheet):
    return [f.code for f in audited(sheet).findings if f.severity == "violation"]


@pytest.mark.parametrize("names", [("Mary Ann", "Old Joe"), ("seat 3", "seat 7"), ("al", "bo")])
def test_whoever_has_cards_is_a_player(names):
    sheet = BOARD + "pot is 300\n{} has Ac Ad, {} has Qc Qd".format(*names)
    assert nets(sheet) == dict(zip(names, (300, 0), strict=True))


def test_a_side_pot_leaves_out_the_one_who_is_said_to_be_all_in():
    cards = "Bob (all in) has Ac Ad; Ben has Qc Qd; Chen has Jc Jd\n"
    pots = "main pot is 300; side pot is 200"
    assert nets(BOARD + cards + pots) == {"Bob": 300, "Ben": 200, "Chen": 0}


def test_an_answered_dispute_says_why_it_is_unverifiable():
    assert ruling(f"{BOARD}pot is 300\n{SHOWS}Ana wins").headline == (
        "No fault is proved. The right players were paid. "
        "It is unverifiable only because the record does not give all the betting."
    )


def test_an_odd_chip_with_no_button_is_said_to_be_counted_to_somebody():
    said = ruling(f"{BOARD}pot is 301; Ana has As Qs; Ben has Ah Qh").paragraphs
    assert any("which the record does not place" in each for each in said)


def test_a_split_among_three_that_names_nobody_is_asked_about():
    sheet = f"{BOARD}pot is 300; Ana has As Qs; Ben has Ah Qh; Chen has 6c 4c; split the pot"
    assert "did all 3 share the pot" in audited(sheet).findings[0].message


def test_chips_that_nobody_called_are_no_side_pot():
    short = THREE.replace("Chen 200", "Chen 60") + "Chen all in; Ana all in"
    [hand] = read_text(short)
    assert [(pot.name, pot.amount) for pot in tell(hand).showdown.pots][-1] == (
        "not yet called",
        200 - 60,
    )
    end = "; Ben folds; board Kd 8s 3c 2h 9d; Chen has As Ah; Ana has Qs Qh\n"
    paid = short + end + "Chen wins the main pot; Ana wins the side pot"
    assert (proved(paid), nets(paid)) == ([], {"Ana": -60, "Ben": -10, "Chen": 70})


def test_a_misdeal_pays_nobody_and_one_called_too_late_gives_nothing_back():
    assert "Pay" not in ruling(THREE + "Chen folds; misdeal").headline
    assert "Pay" not in ruling(THREE + "deal Ana As Ks Qs; Chen folds; Ana folds").headline
    assert nets(THREE + "Chen raises to 30; Ana folds; misdeal")["Ana"] == -5


def test_a_wrong_blind_does_not_hide_a_fold_out_of_turn():
    sheet = THREE + "Ana posts small blind 3; Ben posts big blind 10; Ana folds; Chen calls"
    assert proved(sheet) == ["wrong-forced-bet", "out-of-turn"]


def test_a_fold_out_of_turn_leaves_the_skipped_player_their_turn():
    assert nets(FLOP + "Ana bets 10; Chen folds out of turn") == {
        "Ana": None,
        "Ben": None,
        "Chen": -10,
    }


@pytest.mark.parametrize(
    ("play", "codes"),
    [
        ("Ben bets 10", []),
        ("Ben bets 10; Ana has not acted", ["out-of-turn"]),
        ("Ana还没说话，Ben就下注10", ["out-of-turn"]),
    ],
)
def test_a_player_is_skipped_only_if_the_sheet_says_so(play, codes):
    assert proved(FLOP + play) == codes


def test_a_call_may_be_named_by_what_it_cost():
    assert proved(THREE + "Chen raises to 30; Ana calls for 25; Ben calls the 30") == []


def test_to_pass_is_to_fold_only_when_facing_a_bet():
    assert nets(FLOP + "Ana bets 10; Ben passes; Chen passes")["Ana"] == 20
    assert "check or fold" in audited(FLOP + "Ana passes").findings[0].message


def test_nobody_is_out_of_turn_merely_because_the_blinds_are_not_given():
    assert proved(THREE.replace("blinds: 5/10; ", "") + "Chen raises to 30; Ana calls") == []


@pytest.mark.parametrize(("cap", "codes"), [("4 bets", ["raise-past-cap"]), ("4 raises", [])])
def test_a_stated_cap_overrules_the_book(cap, codes):
    sheet = THREE.replace("NLHE", f"10/20 limit holdem; rules: roberts; cap: {cap}")
    assert proved(sheet + "Chen raises; Ana raises; Ben raises; Chen raises") == codes


def test_a_street_that_is_named_takes_its_cards_from_a_board_given_later():
    sheet = "game: NLHE; players: Ana 100, Ben 300; flop; Ana all in; Ben calls\n"
    assert nets(f"{sheet}board Kd 8s 3c 2h 9d\n{SHOWS}") == {"Ana": 100, "Ben": -100}


@pytest.mark.parametrize(
    "deal",
    [
        "deal Ana 暗牌 Ks; deal Ben 暗牌 9d",
        "Ana has As Ks; Ben has Qd 9d",
        "Ana has Ks up; Ben has 9d up",
    ],
)
def test_the_first_stud_cards_say_who_opens_however_they_are_given(deal):
    sheet = f"game: 梭哈; ante: 5; players: Ana 99, Ben 99; {deal}\n{{}} out of turn\n"
    assert proved(
        sheet.format("Ana bets 10; Ben calls; deal Ana 8c; deal Ben 9h; Ana bets 10")
    ) == ["out-of-turn"]


@pytest.mark.parametrize(("house", "won"), [("9c 9d", 10 + 10), ("Qc 2d", 10)])
def test_a_bare_win_against_the_house_settles_the_ante_too(house, won):
    report = audited(HOUSE.format("Mary antes 10; Mary raises 10\n", house) + "Mary wins")
    assert (report.verdict, report.players[0].recorded_net) == (Verdict.CLEAN, won)


def test_cards_alone_say_how_the_bets_against_the_house_go():
    headline = ruling(HOUSE.format("", "Qc 2d")).headline
    assert "Mary's ante pushes" in headline
    assert "Mary's raise wins" in headline


def test_a_raise_that_is_left_out_is_not_taken_for_a_fold():
    report = audited(HOUSE.format("Mary antes 10\n", "9c 9d") + "Mary wins")
    assert "did Mary raise or fold?" in report.findings[0].message


def test_a_player_who_deals_has_the_button_if_nobody_else_is_given_it():
    sheet = THREE.replace("button", "dealer") + "Chen folds; Ana folds; Ben wins"
    assert nets(sheet) == {"Ana": -5, "Ben": 5, "Chen": 0}


@pytest.mark.parametrize(
    "told",
    [
        "Ana is all in for 100; main pot 330; side pot 200",
        "main pot 330; side pot 200 (Ben and Chen); Ana is all in for 100",
        "Ana is all in for 100; Ben calls; Chen calls; main pot 330; side pot 200",
    ],
)
def test_stated_pots_already_hold_a_lone_all_in(told):
    sheet = f"{BOARD}{SHOWS}Chen shows Jc Jd\n{told}"
    assert nets(sheet) == {"Ana": 330, "Ben": 200, "Chen": 0}


def test_less_put_in_than_the_others_may_be_an_all_in():
    report = audited(f"{BOARD}Ana put in 100; Ben put in 250\n{SHOWS}")
    assert "was Ana all-in for 100, or did they call" in report.findings[0].message


def test_an_all_in_out_of_turn_that_stands_was_not_withdrawn():
    [fault] = violations(FLOP + "Ana bets 10; Chen is all in out of turn; Ben calls")
    assert fault.remedy.endswith("so Chen's all-in binds.")


def test_in_fixed_limit_a_call_may_be_counted_in_bets():
    limit = THREE.replace("NLHE", "10/20 limit holdem")
    assert proved(limit + "Chen raises; Ana makes it three bets; Ben calls two cold") == []
    assert proved(limit + "Chen raises; Ana raises; Ben folds; Chen calls one more") == []


@pytest.mark.parametrize("told", ["missed burn; turn 2h", "turn 2h (no burn)"])
def test_a_burn_that_is_missed_on_the_turn_does_not_get_the_remedy_for_a_flop(told):
    [fault] = violations(f"{FLOP}checks around; {told}")
    assert (fault.code, "flop" in fault.remedy) == ("wrong-burn", False)


@pytest.mark.parametrize(("book", "notes"), [("wsop-live", 1), ("tda", 0)])
def test_a_pot_raise_says_so_where_the_book_counts_more_than_the_chips(book, notes):
    seats = "seat 1: Ana 200; seat 2: Ben 200; seat 3: Chen 200; button: Chen"
    report = audited(f"game: PLO; blinds: 1/2; rules: {book}; {seats}\nChen pots it\n")
    said = "could make it 8; by the chips alone it would be 7"
    assert sum(said in finding.message for finding in report.findings) == notes
