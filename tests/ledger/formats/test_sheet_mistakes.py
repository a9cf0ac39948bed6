"""Every mistake in a sheet is answered with its line and a suggestion."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.formats.files.reading import read_text
from ledger.formats.format import MAX_LINE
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
    "张三丰 根注 5": "did you mean '张三丰 跟注 5' or '张三丰 下注 5'",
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
    "Ana posts 2 smal blind": "did you mean 'small blind'?",
    "Ana wins 5 form main pot": "did you mean 'Ana wins 5 from main pot'?",
    "everyone antes": "needs an amount",
    "colour: red": "'colour' is not a key; the choices are hand, game",
    "saet 4: Dana 200": "did you mean 'seat 4:'?",
    "seat 1 cals 20": "'cals' is not an action; did you mean 'calls'?",
    "seat 2: Dana 200": "seat 2 is taken twice; did you mean 'seat 4'?",
    "seat 4: ANA 200": "'ANA' is seated twice",
    "seat 4: 200": "'200' is not a name",
    "seat 4: Dana 2O0": "'2O0' is not an amount; did you mean '200'?",
    "board sK": "'sK' is not a card; did you mean 'Ks'?",
    "board 1h": "did you mean 'Ah'?",
    "board Kx": "'Kx' is not a card; write rank then suit",
    "deal Ana": "needs cards",
    "deal Ana Ks 9h up": "'up' goes before the face-up cards",
    "Ana bets": "'Ana bets' needs an amount",
    "Ana bets -5": "did you mean 'Ana bets 5'?",
    "Ana bets 1.2.3": "'1.2.3' is not an amount",
    f"Ana bets {10**18}": "beyond the largest amount",
    "Ana bets 1.500; rake 0.5": "did you mean '1500'?",
    "Ana raises 10": "did you mean 'Ana raises to 10' or 'Ana raises by 10'?",
    "Ana calls 5 al-in": "did you mean 'all-in'?",
    "Ana posts smal blind 1": "did you mean 'small blind'?",
    "Ana wins 5 from mian pot": "did you mean 'main pot'?",
    "Ana wagers 5 on antee": "did you mean 'ante'?",
    "betting: no-limt": "did you mean 'no-limit'?",
    "blinds: 2": "needs the big blind",
    "kill: haf": "did you mean 'half'?",
    "game: razz": "'game:' contradicts an earlier statement",
    "bets 20": "does not say who",
    "deal Ana Qx up 8s": "'Qx' is not a card",
    "张三丰加注40": "did you mean '张三丰加注到40' or '张三丰再加40'?",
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


MENDS = {
    "ante; 10": "ante: 10",
    "seat 4: Dana 200 seat 5: Eli 200": "seat 4: Dana 200; seat 5: Eli 200",
    "座位4：李四：200": "座位4：李四 200",
    "Ana bets20": "Ana bets 20",
    "deal Ana K s": "deal Ana Ks",
    "deal Ana Ks upp 9h": "deal Ana Ks up 9h",
    "Ana raises too 40": "Ana raises to 40",
    "上线：500": "上限：500",
    "张三丰下20": "张三丰下注20",
    "发牌 张三丰 黑逃8": "发牌 张三丰 黑桃8",
}


@pytest.mark.parametrize(("text", "meant"), MENDS.items())
def test_a_statement_is_offered_whole_where_one_change_puts_it_right(text, meant):
    [cause] = refusal(TABLE + text).cause.splitlines()
    assert cause.endswith(f"did you mean '{meant}'?")
    assert [type(reading) for reading in read_text(TABLE + meant)] == [Hand]


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("Ana calls five", "Ana calls 5"),
        ("Ana bets 2.5k", "Ana bets 2500"),
        ("Ana bets two thousand four hundred and ten", "Ana bets 2410"),
        ("Ana bets 5 and Ben calls 5", "Ana bets 5; Ben calls 5"),
        ("Ana bets 20 (200 behind; tired)", "Ana bets 20"),
        ("Ana raises (to 40)", "Ana raises to 40"),
        ("deal: Ana Ks Kd, Ben 9h 9d", "deal Ana Ks Kd; deal Ben 9h 9d"),
        ("Ana shows Ks Kd for two pair", "Ana shows Ks Kd"),
        ("min bet 10", "min bet: 10"),
        ("betting: no-limit 1/2", "betting: no-limit; blinds: 1/2"),
        ("上限：2万", "maximum: 20000"),
        ("张三丰下注二十五，Ben跟了", "张三丰 bets 25; Ben calls"),
        ("张三丰下注一千五", "张三丰 bets 1500"),
        ("张三丰下注一千零五", "张三丰 bets 1005"),
        ("张三丰下注十二万", "张三丰 bets 120000"),
        ("张三丰梭哈！", "张三丰 all-in"),
    ],
)
def test_what_can_mean_only_one_thing_is_no_mistake(loose, plain):
    [told], [written] = read_text(TABLE + loose), read_text(TABLE + plain)
    assert told.events == written.events


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ana", "seat 1; Ana 200"),
        ("Ana", "seat #1: Ana 200"),
        ("Ana", "sit 1: Ana 200"),
        ("Ana", "Ana 200"),
        ("Ana", "seat 1: Anna 200"),
        ("Ana", "seat 1: Ana200"),
        ("Ana", "seat 1: 200 Ana"),
        ("Li Wei", "seat 1: Li 200"),
        ("Li Wei", "seat 1: LiWei 200"),
        ("王小明", "作为1：王小明 200"),
        ("王小明", "座位1：王晓明 200"),
        ("王小明", "座位1：小明 200"),
    ],
)
def test_a_slip_in_a_seat_is_told_once_and_on_that_line(name, typed):
    play = f"deal {name} ?? up 9c\n{name} bets 5\nBen calls 5\n{name} checks"
    unreadable = refusal(f"game: suoha\n{typed}\nseat 2: Ben 200\n{play}")
    [cause] = unreadable.cause.splitlines()
    meant = f"seat 1: {name} 200" if name.isascii() else f"座位1：{name} 200"
    assert unreadable.line == 2
    assert cause.endswith(f"did you mean '{meant}'?")


def test_a_name_with_no_seat_is_told_once_with_all_its_lines():
    unreadable = refusal(TABLE + "Zoe checks\nAna bets 5\nZoe calls 5\nZoe folds")
    [cause] = unreadable.cause.splitlines()
    assert unreadable.line == 3
    assert cause.startswith("'Zoe' is not a seated player (also on lines 5, 6)")


@pytest.mark.parametrize("opening", ["hand 10", "hnad: 10", ""])
def test_a_hand_that_runs_into_the_next_is_one_mistake(opening):
    second = "game: razz\nseat 1: Ana 200\nseat 2: Zoe 200\nZoe folds"
    unreadable = refusal(f"{TABLE}Ana folds\n{opening}\n{second}")
    [cause] = unreadable.cause.splitlines()
    assert unreadable.line == (4 if opening else 5)
    assert "'hand:" in cause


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
        ("游系：梭哈\n座位1：张三 200", "did you mean '游戏：梭哈'?"),
        ("game: suoha\nante: 1O\nseat 1: Ana 200\neveryone antes", "did you mean '10'?"),
        ("game: suoha\nseat 1: Ben 200\nseat 2: Ben 200\nAna folds", "'Ben' is seated twice"),
        ('game: suoha\nseat 1: Ben 200\nseat 2: "Ana 200\nAna folds', "is never closed"),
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
