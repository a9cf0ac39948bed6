"""Each kind of phrasing comes to the same events as the plain words for it."""

import pytest

from ledger.events import WentAllIn
from ledger.formats.files.reading import read_text
from ledger.hand import Unreadable

SEATS = "seat 1: Ana 200; seat 2: Ben 200; seat 3: 张三 200"
POKER = f"game: NLHE; blinds: 1/2; {SEATS}\n"
SHOWDOWN = POKER + "Ana shows As Ah; Ben shows Ks Kh\n"
STUD = f"game: five-card stud; {SEATS}\n"
HOUSE = "game: 3 card holdem; seat 1: Ana 200; Ana antes 10; Ana raises 10\n"


def read(text):
    [reading] = read_text(text)
    return reading


def pairs(scene, table):
    rows = [line.split("=>") for line in table.strip().splitlines()]
    return [pytest.param(scene + said, scene + plain, id=said.strip()) for said, plain in rows]


PLAY = """
Ana bets 10 Ben calls 张三 folds => Ana bets 10; Ben calls; 张三 folds
turn 2h checks around => turn 2h; checks around
Ana thinks for a long time, then reluctantly folds => Ana folds
Ana says raise; Ben objects; Ana puts in 30 => Ana says raise; Ana puts in 30
Ana bets 10; floor is called; whats the min raise for Ben => Ana bets 10
Ana claims Ben said call, and Ben folds => Ben folds
Ana throws her hand in => Ana folds
Ana bets pot (47) => Ana bets 47
Ana calls, as does Ben => Ana calls; Ben calls
Ana bets 5bb => Ana bets 10
Ana bets 50p => Ana bets 0.50
Ana bets her last 40 => Ana is all in for 40
Ana calls with Qs Qh => Ana calls; Ana has Qs Qh
Ana calls with a 25 chip => Ana says call; Ana puts in a 25 chip
Ana puts in 25 (one chip, says nothing) => Ana silently puts in a 25 chip
Ana puts out 10, goes back to her stack and adds 20 => Ana puts in 10 then 20
before Ana acts, Ben bets 10 => Ben bets 10 out of turn
Ben bets 10 on the turn => turn; Ben bets 10
dealer burns and turns the 9s before Ana has acted => premature board 9s
dealer flashes Ana's first card, the Kd, on the deal => exposed card Ana Kd
dealer mucks Ana's hand by mistake => Ana's hand is dead
10 returned to Ana => Ana takes back 10
张三想了很久，弃牌 => 张三 folds
还没轮到张三，张三抢先加注到60 => 张三 raises to 60 out of turn
张三下注20（还没轮到他） => 张三 bets 20 out of turn
张三一声不吭扔出一枚100筹码 => 张三 silently puts in a 100 chip
张三先放20，又回手拿了40 => 张三 puts in 20 then 40
荷官把底池推给了张三 => 张三 wins the pot
张三三条A赢800 => 张三 wins 800
"""
PAYOUTS = """
Ana is paid 50 => Ana wins 50
dealer ships the pot to Ana => Ana wins the pot
side pot 280 goes to Ben => Ben wins 280 from side pot 1
Ana gets 150 => Ana wins 150
Ana wins the pot with a better kicker => Ana wins the pot
Ana wins 14 (1 rake) => Ana wins 14; rake 1
Ana wins 14 after rake => Ana wins 14; rake: unstated
chopped pot, 220 each => Ana wins 220; Ben wins 220
Ana and Ben split 300 => Ana wins 150; Ben wins 150
Ana wins the main, Ben the side => Ana wins main pot; Ben wins side pot
there's 60 quid in the middle => pot is 60
"""
DEALS = """
third street: Ana 2c; Ben 9h => third street; deal Ana 2c; deal Ben 9h
deal Ana Ks down, 9h up => deal Ana Ks up 9h
door cards: Ana 9d, Ben 2c => deal Ana up 9d; deal Ben up 2c
deal Ana (??) 9d => deal Ana ?? 9d
deal Ana ?? 9d; Ana shows Ks in the hole => deal Ana ?? 9d; Ana shows Ks
deal 2c to Ana => deal Ana 2c
"""
BETS = """
dealer pays Ana's ante and raise => Ana wins both
dealer pays Ana 10 on the ante and 10 on the raise => Ana wins 10 on ante; Ana wins 10 on raise
Ana loses the ante and both raises => Ana loses ante; Ana loses raise
dealer pays Ana 30 => Ana wins 30
house takes Ana's ante and raise => Ana loses ante; Ana loses raise
Ana loses 20 => Ana loses ante; Ana loses raise
dealer doesn't qualify so the ante pushes => note: "dealer doesn't qualify"; Ana pushes ante
"""
HEADERS = [
    ("game plo\nblinds are 1/2\ns1 Ana 200\nbtn Ana\n", "game: PLO; blinds: 1/2; button: 1"),
    ("1/2 NLHE\nseat 1 Ana 200\n", "game: NLHE; blinds: 1/2"),
    ("game: NLHE\nblinds: 1/2 (ante 1)\nseat 1: Ana - 200", "game: NLHE; blinds: 1/2; ante: 1"),
    ("game: razz\nstakes: 4/8\nseat 1: Ana 200", "game: razz; betting: limit 4/8"),
]


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        *pairs(POKER, PLAY),
        *pairs(SHOWDOWN, PAYOUTS),
        *pairs(STUD, DEALS),
        *pairs(HOUSE, BETS),
        *[(said, f"{plain}; seat 1: Ana 200") for said, plain in HEADERS],
        ("游戏：梭哈\n座位1：张三200\n张三过", "游戏：梭哈\n座位1：张三 200\n张三过"),
    ],
)
def test_a_phrasing_means_what_its_plain_words_do(said, plain):
    assert read(said).events == read(plain).events


@pytest.mark.parametrize(
    ("sheet", "advice"),
    [
        (POKER + "Ana calls Ben all in", "Ben all in"),
        (POKER + "Ana shows Ben Ks Kd", "Ben"),
        (POKER + "Ana nearly folds", "'nearly' is not an action"),
        (POKER + "Ana tanks and raises 30", "raises to 30' or"),
        (POKER + "he folds", "the players are Ana, Ben"),
        (POKER + "dealer drops the stub on the floor", "put 'note:' before it"),
        (POKER + "cap: 4", "'cap: 4 bets' or 'cap: 3 raises'"),
        (SHOWDOWN + "split three ways", "who shared it?"),
        (HOUSE + "Ana loses 15", "which bets were taken?"),
        (POKER + "pot is 300; Ana (all in) has As Ah", "does the pot already hold Ana's all-in?"),
    ],
)
def test_what_is_in_doubt_is_refused(sheet, advice):
    reading = read(sheet)
    assert isinstance(reading, Unreadable)
    assert advice in reading.cause


@pytest.mark.parametrize("name", ["Dark", "Pot", "Quickly", "Flop"])
def test_a_name_is_never_reworded(name):
    scene = f'game: NLHE; seat 1: "{name}" 200; seat 2: Ben 200\n'
    assert read(f"{scene}dealer ships 20 to {name}").events == read(f"{scene}seat 1 wins 20").events


def test_a_player_is_not_taken_for_a_game_s_name():
    assert read("game: 梭哈; seat 1: Lo 200\nLo 梭哈").events[-1] == WentAllIn(1)
