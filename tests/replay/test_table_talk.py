"""Hands as the table tells them, whole or in part."""

import re
from decimal import Decimal
from pathlib import Path

import pytest

from ledger import read_text
from ledger.errors import FloorcallError
from ledger.events import Betting
from replay import Verdict, audit, export_hand, tell, who_wins
from tests.replay.harness import read, violations

THREE = "players: Ana 200, Ben 200, Chen 200; button: Chen\n"
NO_LIMIT = f"game: NLHE; blinds: 1/2; {THREE}"
LIMIT = f"game: 4/8 limit hold'em; blinds: 2/4; {THREE}"
BOARD = "2c 7d 9h 3s Jd"
SUOHA = "game: 梭哈; ante: 5; maximum: 100; players: Ana 500, Ben 500\n"


def nets(report):
    return [player.correct_net for player in report.players]


@pytest.mark.parametrize(
    ("name", "game", "betting"),
    [
        ("NLHE", "holdem", Betting.NO_LIMIT),
        ("LHE", "holdem", Betting.LIMIT),
        ("Limit Hold’em", "holdem", Betting.LIMIT),
        ("holdem, pot limit", "holdem", Betting.POT_LIMIT),
        ("PLO", "omaha", Betting.POT_LIMIT),
        ("PLO8", "omaha-hi-lo", Betting.POT_LIMIT),
        ("Fixed Limit Omaha 8 or Better", "omaha-hi-lo", Betting.LIMIT),
        ("6+", "short-deck", Betting.NO_LIMIT),
        ("Stud 8", "stud-hi-lo", Betting.LIMIT),
        ("无限注德州扑克", "holdem", Betting.NO_LIMIT),
        ("5 Card Stud", "five-card-stud", None),
    ],
)
def test_a_game_s_name_carries_its_structure(name, game, betting):
    hand = read(f"game: {name}; {THREE}")
    assert (audit(hand).game, hand.header.betting) == (game, betting)


@pytest.mark.parametrize(
    ("name", "book"),
    [("Robert's Rules of Poker", "roberts"), ("TDA 2024", "tda"), ("WSOP cash", "wsop-live")],
)
def test_a_book_s_name_as_people_write_it(name, book):
    assert audit(read(f"{NO_LIMIT}rules: {name}")).rules == book


@pytest.mark.parametrize(
    ("sheet", "won"),
    [
        (NO_LIMIT + "Chen makes it 6, the blinds fold. Chen takes the pot", [-1, -2, 3]),
        (
            NO_LIMIT + "Chen raises to 6; Ana calls 6; Ben raises to 20; all fold; Ben wins",
            [-6, 12, -6],
        ),
        (NO_LIMIT + "Ana posts 1; Ben posts 2; everyone folds; Ben wins", [-1, 1, 0]),
        (NO_LIMIT + "folds to the small blind; Ana and Ben chop", [0, 0, 0]),
        (NO_LIMIT + "no small blind; Ben raises to 6; Ana and Chen fold; Ben wins", [-2, 2, 0]),
        (
            NO_LIMIT + "bb ante: 2; Chen opens for 5 (a long think); all fold; Chen wins",
            [-1, -4, 5],
        ),
        (NO_LIMIT + "Chen加注到二十，Ana不跟，Ben弃牌了；Chen赢得底池", [-1, -2, 3]),
        (
            LIMIT + "Chen raises; Ana folds; Ben calls; flop Ks 8d 3c: checks around\n"
            "turn 2h; Ben bets; Chen raises 8; Ben folds; Chen wins the pot",
            [-2, -16, 18],
        ),
        (
            NO_LIMIT
            + f"Ana has AA; Chen has K K; Chen shoves; Ana calls; Ben folds; board {BOARD}\n"
            "Ana wins the pot; Ana cashes out 402",
            [202, -2, -200],
        ),
        (
            NO_LIMIT + "everyone limps; flop Ks Qs Js; checked down; turn Ts; river As\n"
            "Ana shows 2c 2d; Ben shows 3c 3d; Chen mucks; Ana and Ben split the pot",
            [1, 1, -2],
        ),
        (
            SUOHA + "deal Ana Qs Jh; deal Ben Qh Jd; Ana shows hand; Ben calls\n"
            "deal Ana Tc 9d 8s; deal Ben Ts 9h 8c; Ana shows hand; Ben shows hand; Ana wins",
            [100, -100],
        ),
        (
            "game: 3 Card Hold'em; seat 1: Ana 200; Ana antes 10; deal Ana Ks Kd; board Jh\n"
            "Ana raises; board 4h; Ana raises to 20; board 2s; dealer shows 9c 9d; Ana wins both",
            [30],
        ),
    ],
)
def test_what_the_table_knows_need_not_be_typed(sheet, won):
    hand = read(sheet)
    report = audit(hand)
    assert (report.verdict, nets(report)) == (Verdict.CLEAN, won)
    assert len(tell(hand).frames) == len(hand.events)
    for format in ("sheet", "events"):
        (copy,) = read_text(export_hand(hand, format)[0])
        assert copy.events == hand.events


def test_another_format_is_given_the_plain_events():
    text, _ = export_hand(read(LIMIT + "Chen raises; everyone folds; Chen wins the pot"), "phh")
    assert nets(audit(*read_text(text))) == [-2, -4, 6]


@pytest.mark.parametrize(
    ("sheet", "readings"),
    [
        (NO_LIMIT + "Chen raises 10", ("to 10", "by 10")),
        (NO_LIMIT + "rules: WSOP", ("wsop-live", "wsop-tournament")),
        (NO_LIMIT + "Chen all in for 150", ("150 with chips left", "all-in for 200")),
        (NO_LIMIT + "Chen silently puts in 100,100", ("100100", "100, 100")),
        (NO_LIMIT + "Ana and Ben win 10", ("each", "between them")),
        (NO_LIMIT + "Ana shows JK", ("a jack and a king", "the joker")),
        (f"game: holdem; stakes: 1/2; {THREE}", ("blinds", "bets")),
        (f"game: NLHE; blinds: 1/2/2; {THREE}", ("ante", "straddle")),
        (
            f"game: NLHE; players: Ana 50, Ben 200, Chen 200; all shove; board {BOARD}; Ana wins",
            ("main pot", "everything"),
        ),
    ],
)
def test_what_could_mean_two_things_gets_a_question_that_names_both(sheet, readings):
    report = audit(*read_text(sheet, format="sheet"))
    assert report.verdict is Verdict.UNREADABLE
    assert all(each in report.findings[0].message for each in readings)


def test_a_word_that_is_no_slip_gets_no_suggestion():
    assert "did you mean" not in audit(*read_text(NO_LIMIT + "Ana ponders")).findings[0].message


@pytest.mark.parametrize(
    ("hand", "board", "winner"),
    [
        ("AQ", "Ks 8s 3s 2h 7d", None),
        ("AQo", "Ks 8s 3s 2h 7d", "Ben"),
        ("AK", "Ks 8s 3c 2h 7d", "Ben"),
    ],
)
def test_missing_suits_leave_a_pot_undecided_only_if_they_matter(hand, board, winner):
    answer = who_wins({"Ana": hand, "Ben": "8c 8d"}, board)
    assert answer.winners == ((winner,) if winner else ())


@pytest.mark.parametrize(
    "all_ins", ["Ana all-in; Ben all-in; Chen calls", "Chen calls; Ben all in for 420; Ana shoves"]
)
@pytest.mark.parametrize(("start", "main"), [("blinds: 2/5; button: 3", 367), ("pot is 75", 435)])
def test_all_ins_in_any_order_accuse_nobody(start, all_ins, main):
    sheet = f"game: NLHE; players: Ana 120, Ben 420, Chen 900, Dana 300, Eli 300; {start}\n"
    sheet += f"{all_ins}; board {BOARD}; Ana shows As Ah; Ben shows Ks Kh; Chen shows Qs Qh"
    assert violations(sheet) == []
    assert [pot.awards for pot in audit(read(sheet)).pots] == [{"Ana": main}, {"Ben": 600}]


def test_a_hand_that_begins_on_the_river_still_has_a_right_winner():
    sheet = f"game: PLO; {THREE}board {BOARD}; Ben bets 50; Ana calls\n"
    sheet += "Ana shows As Ah 4d 4c; Ben shows Ks Kh 5d 5c; Ben wins 300"
    report = audit(read(sheet))
    assert [finding.code for finding in violations(sheet)] == ["wrong-winner"]
    assert [(debt.payer, debt.payee, debt.amount) for debt in report.debts()] == [(2, 1, 300)]


def test_an_action_that_was_left_out_is_named_and_never_clean():
    report = audit(
        read(
            NO_LIMIT
            + "Chen raises to 6; Ben calls; flop Ks 8d 3c; Chen bets 8; Ben folds; Chen wins"
        )
    )
    assert (report.verdict, nets(report)) == (Verdict.UNVERIFIABLE, [-1, -6, 7])
    assert any("Ana is taken to have folded" in finding.message for finding in report.findings)


def test_the_players_report_shows_upcards_and_hides_a_folded_hand():
    stud = tell(read(SUOHA + "deal Ana Qs Ah; deal Ben Kh Jd; Ana bets 5; Ben folds; Ana wins"))
    assert "deal Ana ?? Ah" in "\n".join(stud.source.lines)
    told = tell(read(NO_LIMIT + "Chen has Qs Qd; Ana has KK; all fold; Ben wins"))
    assert not any(secret in str(told.as_dict()) for secret in ("Qs", "KK", "K*"))


@pytest.mark.parametrize(
    ("game", "hands", "board", "winners"),
    [
        ("holdem", ("As Ah", "Ks Kh"), BOARD, (1,)),
        ("short deck", ("Ah 7h", "Ks Kd"), "Kh 9h 6h 9c 8d", (1,)),
        ("PLO8", ("As 4h Kc Kd", "Js Jh Qc Qd"), BOARD, (2, 1)),
        ("five card stud", ("As Ah 2c 3d 4h", "Ks Kh Kc 5d 6h"), "", (2,)),
        ("razz", ("As 2h 3c 4d 6h Kc Kd", "Ah 2c 3d 4h 7s Qc Qd"), "", (1,)),
        ("badugi", ("As 2h 3c 4c", "Ks Qh Jc Td"), "", (2,)),
        ("梭哈", ("Qh Jd Ts 9h 8c", "Qs Jh Tc 9d 8s"), "", (2,)),
        ("3 card holdem", ("9c Td", "Kh 7c"), "Jh 4h 2s", (1,)),
    ],
)
@pytest.mark.parametrize("stacks", [(), (50, 80)])
def test_who_wins_in_every_kind_of_game(game, hands, board, winners, stacks):
    answer = who_wins(hands, board, game=game, stacks=() if "3" in game else stacks)
    assert answer.winners == tuple(f"Player {number}" for number in winners)


def test_who_wins_gives_each_pot_and_what_goes_back():
    answer = who_wins(["Ana: AA", "Ben: KK", "Chen: QQ"], BOARD, stacks=[120, 420, "900"], pot=75)
    assert [pot.shares for pot in answer.pots] == [{"Ana": 435}, {"Ben": 600}]
    assert answer.returned == {"Chen": Decimal(480)}


def test_a_suit_tiebreak_gives_the_order_of_suits():
    (reason,) = who_wins(["Qh Jd Ts 9h 8c", "Qs Jh Tc 9d 8s"], game="suoha").reasons
    assert "spades, hearts, clubs, diamonds" in reason


@pytest.mark.parametrize(
    ("hands", "board", "cause"),
    [
        (["As Ah"], BOARD, "from 2 to"),
        (["As Ah", "As Kh"], BOARD, "came twice"),
        (["As Ah Kd", "Ks Kh"], BOARD, "has 2 cards"),
        (["As Ah", "Ks Kh"], "2c 7d 9h", "board of 5 cards"),
        (["As Ah; seat 2 folds", "Ks Kh"], BOARD, "is not a game, cards or an amount"),
        (["As Ah, seat 2 folds", "Ks Kh"], BOARD, "only cards"),
    ],
)
def test_who_wins_refuses_what_makes_no_hand(hands, board, cause):
    with pytest.raises(FloorcallError, match=cause):
        who_wins(hands, board)


def test_the_manual_opens_with_a_clean_hand_in_each_core_game():
    page = (Path(__file__).parents[2] / "docs" / "hand-sheets.md").read_text(encoding="utf-8")
    reports = [audit(*read_text(sheet)) for sheet in re.findall(r"(?s)```text\n(.*?)```", page)]
    assert [(report.verdict, nets(report)[0]) for report in reports] == [
        (Verdict.CLEAN, won) for won in (-2, -600, 6, -50, 20)
    ] + [(Verdict.UNVERIFIABLE, 300), (Verdict.VIOLATION, None)]  # The dispute, and the ruling.
