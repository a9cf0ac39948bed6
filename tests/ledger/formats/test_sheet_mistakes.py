"""Every mistake in a sheet is answered with its line and a suggestion."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.formats.format import MAX_LINE
from ledger.formats.reading import read_text
from ledger.formats.sheet import FORMAT
from ledger.hand import Hand, Source, Unreadable

TABLE = "hand: 9; game: holdem\nseat 1: Ana 200; seat 2: Ben 200; seat 3: 张三丰 200\n"

MISTAKES = {
    "Ana cals 5": "'cals' is not an action; did you mean 'calls'?",
    "Ana rasies to 5": "did you mean 'raises'?",
    "Ana brnigs in 5": "did you mean 'brings in'?",
    "Ana": "needs an action; the choices are folds, checks",
    "Anna calls 5": "'Anna' is not a seated player; did you mean 'Ana'?",
    "张三峰 弃牌": "'张三峰' is not a seated player; did you mean '张三丰'?",
    "张三丰 根注 5": "the choices are 跟注, 下注",
    "dealer posts small blind 1": "'dealer' is not a seated player",
    "note he was asleep": "did you mean 'note: he was asleep'?",
    "Zoe folds": "the players are Ana, Ben",
    "deal Bne Ks": "did you mean 'Ben'?",
    "dael Ana Ks": "did you mean 'deal'?",
    "baord Ks": "did you mean 'board'?",
    "evryone antes 1": "did you mean 'everyone antes'?",
    "blnds: 1/2": "did you mean 'blinds:'?",
    "button 3": "did you mean 'button: 3'?",
    "seat 9 folds": "the players are Ana, Ben",
    "Ana calls five": "'five' is not an amount",
    "Ana posts 2 smal blind": "did you mean 'small blind'?",
    "Ana folds, Ben calls 5": "did you mean 'Ana folds; Ben calls 5'?",
    "Ana wins 5 form main pot": "did you mean 'from'?",
    "everyone antes": "needs an amount",
    "colour: red": "'colour' is not a key; the choices are hand, game",
    "saet 4: Dana 200": "did you mean 'seat 4:'?",
    "seat 4 Dana 200": "did you mean 'seat 4:'?",
    "seat 2: Dana 200": "seat 2 is taken twice; did you mean 'seat 4'?",
    "seat 4: ANA 200": "'ANA' is seated twice",
    "seat 4: 200": "'200' is not a name",
    "seat 4: Dana 2O0": "'2O0' is not an amount; did you mean '200'?",
    "board sK": "'sK' is not a card; did you mean 'Ks'?",
    "board 1h": "did you mean 'Ah'?",
    "board Kx": "'Kx' is not a card; write rank then suit",
    "deal Ana": "needs cards",
    "deal Ana Ks 9h up": "'up' goes before the cards",
    "Ana bets": "'Ana bets' needs an amount",
    "Ana bets ten": "write it in digits",
    "Ana bets 2k": "did you mean '2000'?",
    "Ana bets -5": "did you mean '5'?",
    "Ana bets 1.2.3": "'1.2.3' is not an amount",
    f"Ana bets {10**18}": "beyond the largest amount",
    "Ana bets 1.500; rake 0.5": "did you mean '1500'?",
    "Ana raises 10": "did you mean 'Ana raises to 10'?",
    "Ana all-in 50": "did you mean 'bets 50 all-in'",
    "Ana calls 5 al-in": "did you mean 'all-in'?",
    "Ana folds Ben folds": "did you mean 'Ana folds'?",
    "Ana posts smal blind 1": "did you mean 'small blind'?",
    "Ana wins 5 from mian pot": "did you mean 'main pot'?",
    "Ana wagers 5 on antee": "did you mean 'ante'?",
    "betting: no-limt": "did you mean 'no-limit'?",
    "betting: limit": "needs two bets",
    "betting: no-limit 1/2": "blinds: 1/2",
    "blinds: 2": "needs the big blind",
    "kill: haf": "did you mean 'half'?",
    "game: razz": "'game:' contradicts an earlier statement",
    '"Ana folds': "is never closed",
    "x" * (MAX_LINE + 1): "longer than 10,000 characters",
}


def refusal(text):
    [reading] = read_text(text)
    assert isinstance(reading, Unreadable)
    return reading


@pytest.mark.parametrize(("text", "advice"), MISTAKES.items(), ids=lambda text: text[:24])
def test_a_mistake_gets_its_line_and_a_suggestion(text, advice):
    unreadable = refusal(TABLE + text)
    assert (unreadable.line, unreadable.hand) == (3, "9")
    assert advice in unreadable.cause
    assert "\n" not in unreadable.cause


def test_all_mistakes_are_told_at_once():
    unreadable = refusal(TABLE + "Ana cals 5; Bne folds\nAna checks\nblnds: 1/2")
    assert unreadable.line == 3
    assert unreadable.cause.splitlines() == [
        "'cals' is not an action; did you mean 'calls'?",
        "line 3: 'Bne' is not a seated player; did you mean 'Ben'?",
        "line 5: 'blnds' is not a statement; did you mean 'blinds:'?",
    ]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("seat 1: Ana 200", "'game: holdem'"),
        ("game: holdem\nblinds: 1/2", "'seat 1: Ana 200'"),
        ("game: holdem\nblinds: 1/2\nAna folds\nBen folds", "'seat 1: Ana 200'"),
        ("gmae: holdem\nseat 1: Ana 200", "did you mean 'game:'?"),
        ("game: holdem\nseat 1: Ana 2OO\ndeal Ana Ks\nAna folds", "did you mean '200'?"),
    ],
)
def test_one_slip_is_one_mistake(text, advice):
    [cause] = refusal(text).cause.splitlines()
    assert advice in cause


def test_a_mistake_costs_only_its_own_hand():
    readings = read_text(f"{TABLE}Ana flods\n{TABLE}Ana folds")
    assert [type(reading) for reading in readings] == [Unreadable, Hand]


PIECES = """Ana Ben seat 1 2.5 1,5 0 : ; , / ? " “ # deal up down Ks ?? board side pot posts calls
    raises to all-in on for by at because with ruling exposed card run it take back event draws
    hand game button precision blinds rake $ - ² 梭哈 底 sitting out"""


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7))
def test_no_jumble_of_words_raises_or_loses_the_hand(pieces):
    assert len(FORMAT.read(Source("jumble", "sheet", 1, TABLE + " ".join(pieces)))) == 1


@pytest.mark.parametrize(
    "last", ["Ana wnis 42", "Ana wnis 42 from side pot 1", "Ana fodls", "rak 2", "bord 9s 8d 7c"]
)
def test_a_slip_below_a_blank_line_is_not_taken_for_the_end_of_a_message(last):
    [reading] = FORMAT.read(Source("slip", "sheet", 1, f"{TABLE}\n\n{last}\n"))
    assert "did you mean" in reading.cause
