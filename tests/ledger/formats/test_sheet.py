"""What each statement of a sheet means, and where its hands begin."""

import pytest

from ledger import events as ev
from ledger.events import HOUSE, Betting, Mishap, Outcome, Post, Spot
from ledger.formats.catalog import detect
from ledger.formats.files.reading import read_text
from ledger.formats.sheet import FORMAT
from ledger.hand import Hand

TABLE = "game: holdem\nseat 1: Ana 200; seat 2: Ben 200; seat 3: 张三 200\n"
TWO = ("??", "??")


def hand_of(text):
    [hand] = read_text(text)
    assert isinstance(hand, Hand), hand.cause
    return hand


STATEMENTS = {
    "Ana antes 1": ev.Posted(1, Post.ANTE, 1),
    "ante: 2; everyone antes": [ev.Posted(seat, Post.ANTE, 2) for seat in (1, 2, 3)],
    "Ana posts small blind 2": ev.Posted(1, Post.SMALL_BLIND, 2),
    "ANA  Posts the Big-Blind 4 all in": ev.Posted(1, Post.BIG_BLIND, 4, True),
    "Ana posts button blind 1": ev.Posted(1, Post.BUTTON_BLIND, 1),
    "Ana straddles 8": ev.Posted(1, Post.STRADDLE, 8),
    "Ana posts kill 6": ev.Posted(1, Post.KILL, 6),
    "Ana posts 2 dead": ev.Posted(1, Post.DEAD, 2),
    "Ana posts 4": ev.Posted(1, Post.ENTRY, 4),
    "Ben brings in 2": ev.BroughtIn(2, 2),
    "Ben brings in": ev.BroughtIn(2),
    "deal Ana Ks 10h": ev.Dealt(1, ("Ks", "Th")),
    "deal to Ana K♠️ up 9h": ev.Dealt(1, ("Ks",), ("9h",)),
    "deal Ana up 9c": ev.Dealt(1, (), ("9c",)),
    "deal house ?? ??": ev.Dealt(HOUSE, TWO),
    "board 9s,8d 7c": ev.BoardDealt(("9s", "8d", "7c")),
    "board 2: 9s": ev.BoardDealt(("9s",), 2),
    "second board 9s": ev.BoardDealt(("9s",), 2),
    "burn": ev.Burned(("??",)),
    "next street": ev.StreetBegan(),
    "run it twice": ev.RunsAgreed(2),
    "run it 3 times for main pot and side pot 2": ev.RunsAgreed(3, (0, 2)),
    "Ana discards 2": ev.Discarded(1, TWO),
    "Ana discards Ks Qd": ev.Discarded(1, ("Ks", "Qd")),
    "Ana stands pat": ev.Discarded(1, ()),
    "Ana draws 2": [ev.Discarded(1, TWO), ev.Dealt(1, TWO)],
    "Ana discards 2; Ana draws 2c 3c": [ev.Discarded(1, TWO), ev.Dealt(1, ("2c", "3c"))],
    "Ana shows KsQd": ev.Shown(1, ("Ks", "Qd")),
    "house shows 3c 3d": ev.Shown(HOUSE, ("3c", "3d")),
    "Ana mucks": ev.Mucked(1),
    "Ana: folds # at once; Ben folds": ev.Folded(1),
    '"ben" checks': ev.Checked(2),
    "Ana bets 5 on ante; dealer shows 3c": [ev.Wagered(1, Spot.ANTE, 5), ev.Shown(HOUSE, ("3c",))],
    "seat 2 checks": ev.Checked(2),
    "Ana calls": ev.Called(1),
    "Ana calls $5, all-in": ev.Called(1, 5, True),
    "Ana bets 1,500": ev.Bet(1, 1500),
    "Ana bets 1 500": ev.Bet(1, 1500),
    "Ana raises to 10": ev.Raised(1, 10),
    "Ana raises 6 to 10": ev.Raised(1, 10),
    "Ana completes to 5": ev.Raised(1, 5, completes=True),
    "Ana all-in": ev.WentAllIn(1),
    "Ana shows hand": ev.Moved(1, ev.Move.SHOW_HAND),
    "Ana 梭哈；张三梭了。": [ev.WentAllIn(1), ev.WentAllIn(3)],
    "张三加注到４０": ev.Raised(3, 40),
    "张三 跟注 20 全下": ev.Called(3, 20, True),
    "发牌 张三 黑桃A 明牌 红桃10": ev.Dealt(3, ("As",), ("Th",)),
    "發牌 张三 方塊10黑桃A；张三棄牌": [ev.Dealt(3, ("Td", "As")), ev.Folded(3)],
    "Ana takes back 4": ev.BetReturned(1, 4),
    "rake 2": ev.Raked(2),
    "rake: 2": ev.Raked(2),
    "jackpot 1": ev.Raked(1, "jackpot"),
    "Ana wins 42": ev.Won(1, 42),
    "Ana wins 42 from main pot": ev.Won(1, 42, 0),
    "Ana wins 42 from the side pot 2": ev.Won(1, 42, 2),
    "side pot 40": ev.PotStated(40, 1),
    "side pot 2 400 after rake": ev.PotStated(400, 2, True),
    "Ana buys in for 40": ev.BoughtIn(1, 40),
    "Ana cashes out 30 fee 1": ev.CashedOut(1, 30, 1),
    "Ana pays 5 for insurance": ev.PaidAside(1, -5, "insurance"),
    "Ana ends with 180": ev.StackCounted(1, 180),
    "house adds 10": ev.HouseMoneyAdded(10),
    "Ana wagers 10 on pair-or-suited": ev.Wagered(1, Spot.PAIR_OR_SUITED, 10),
    "Ana wins 20 on raise": ev.WagerSettled(1, Spot.RAISE, Outcome.WIN, 20),
    "Ana pushes ante": ev.WagerSettled(1, Spot.ANTE, Outcome.PUSH),
    "Ana loses straight or up": ev.WagerSettled(1, Spot.STRAIGHT_OR_UP, Outcome.LOSE),
    "misdeal: two cards flashed": ev.DealerErred(Mishap.MISDEAL, remark="two cards flashed"),
    "exposed card Ana Ks": ev.DealerErred(Mishap.EXPOSED_CARD, 1, ("Ks",)),
    "misdeal: Ana": ev.DealerErred(Mishap.MISDEAL, remark="Ana"),
    "missed burn": ev.DealerErred(Mishap.MISSED_BURN),
    "premature board 9s": ev.DealerErred(Mishap.PREMATURE_BOARD, None, ("9s",)),
    "fouled deck": ev.DealerErred(Mishap.FOULED_DECK),
    "betting capped": ev.RaiseCapHit(),
    "showdown Ana and Ben": ev.Showdown((1, 2)),
    'note: "table #2; late"': ev.Commented("table #2; late"),
    "voided by Dana Li at 21:40 because of a fire": ev.Voided(
        by="Dana Li", at="21:40", why="of a fire"
    ),
}

SETTINGS = {
    "betting: Fixed Limit 4 / 8": {"betting": Betting.LIMIT, "small_bet": 4, "big_bet": 8},
    "betting: no limit": {"betting": Betting.NO_LIMIT},
    "betting: pot-limit": {"betting": Betting.POT_LIMIT},
    "blinds: $0.5/$1": {"scale": 1, "small_blind": 5, "big_blind": 10},
    "Button Blind: 1; bring-in: 2; min-bet: 5": {"button_blind": 1, "bring_in": 2, "min_bet": 5},
    "底注：１０；maximum: 500; chip: 25": {"ante": 10, "maximum": 500, "chip": 25},
    "kill: half; rules: WSOP Live": {"kill": ev.Kill.HALF, "rules": "wsop-live"},
    "table: Main 1; dealer: Eli": {"table": "Main 1", "dealer": "Eli"},
    "time: 2026-03-01 21:40+08:00": {"time": "2026-03-01T21:40+08:00"},
    "currency: €": {"currency": "EUR"},
    "precision: 2": {"scale": 2},
    "precision: 0.001; ante: 1.500": {"scale": 3, "ante": 1500},
    "tournament:; players-left: 9": {"tournament": "", "players_left": 9},
    "rake: unstated": {"rake_unstated": True},
    "button: 7; hero: Ben": {"button": 7, "hero": 2},
}


@pytest.mark.parametrize(("text", "expected"), STATEMENTS.items())
def test_a_statement_makes_its_events(text, expected):
    made = list(hand_of(TABLE + text).events[4:])
    assert made == (expected if isinstance(expected, list) else [expected])


@pytest.mark.parametrize(("text", "fields"), SETTINGS.items())
def test_a_key_sets_its_field_before_or_after_the_seats(text, fields):
    expected = ev.HandStarted(game="holdem", **fields)
    assert hand_of(TABLE + text).header == expected
    assert hand_of(f"{text}\n{TABLE}").header == expected


def test_game_and_options_are_passed_on_as_written():
    header = hand_of("Game：Five Card Stud，High Card Opens, 梭哈\nSeat 1: Ana").header
    assert (header.game, header.options) == ("five-card-stud", ("high-card-opens", "梭哈"))


@pytest.mark.parametrize(
    ("text", "name", "stack"),
    [
        ("Ana", "Ana", None),
        ("Ana Maria O'Neil-Li 200", "Ana Maria O'Neil-Li", 200),
        ("Player 2 200", "Player 2", 200),
        ("Ana, $1 000", "Ana", 1000),
        ("Ana 200 USD", "Ana", 200),
        ("“a#b;c” 5", "a#b;c", 5),
        ("玩家1", "玩家1", None),
        ("Board 50", "Board", 50),
        ("Rake 50", "Rake", 50),
        ("House 50", "House", 50),
    ],
)
def test_a_name_runs_up_to_the_stack(text, name, stack):
    called = f'"{name}"' if "#" in name else name.upper()
    hand = hand_of(f"game: holdem\nseat 1: {text}\n{called} wins 5")
    assert hand.events[1:] == (ev.Seated(1, name, stack), ev.Won(1, 5))


def test_everyone_antes_what_they_have_unless_sitting_out():
    hand = hand_of("""
        game: holdem
        seat 1: Ana 3; seat 2: Ben; seat 3: Chen 90 sitting out; seat 4: Dana 12
        Dana posts big blind 10; everyone antes 5
    """)
    assert [(e.seat, e.amount) for e in hand.events[6:]] == [(1, 3), (2, 5), (4, 2)]


def test_the_finest_amount_sets_the_scale_of_all():
    hand = hand_of(TABLE + "Ana bets 2.5; rake 0,25")
    assert (hand.header.scale, hand.events[1].stack) == (2, 20000)
    assert hand.events[4:] == (ev.Bet(1, 250), ev.Raked(25))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_holds_many_hands(end):
    text = end.join(
        [
            "",
            "# The first.",
            "game: holdem; seat 1: Ana",
            "Ana folds  # hand: no",
            "# Last words.",
            "",
            "# The second.",
            "HAND: b",
            'game: razz; seat 1: "x; hand: y"; hand: c; seat 2: Ben',
            "game: soko",
        ]
    )
    assert [(h.header.hand, h.source.line, h.lines) for h in read_text(text)] == [
        (None, 2, (3, 3, 4)),
        ("b", 7, (9, 9)),
        ("c", 9, (10, 9)),
    ]
    passages = list(FORMAT.split([text]))
    assert "".join(passage.text for passage in passages) == text
    assert list(FORMAT.split(text.splitlines(keepends=True))) == passages


def test_the_id_may_follow_the_rest_of_the_header():
    assert hand_of(TABLE + "hand: 12\nAna folds").header.hand == "12"


def test_the_top_of_an_email_is_passed_over():
    text = f"From: Dana\nDate: Monday\n\nHere is the hand that we spoke of.\n\nhand: 1\n{TABLE}"
    assert hand_of(text).source.line == 6


@pytest.mark.parametrize(
    "text",
    [
        "gmae: holdem\nseat 1: Ana 200",
        "seat 1: Ana 200\nAna folds",
        "Game: Holdem\r\n\r\nSeat 1: Ana 200",
        "game: holdem\nblinds: 1/2",
        "game: holdem",
        "游戏：梭哈\n座位1：张三 100",
        "# PokerStars Hand #1: Hold'em No Limit ($1/$2)\nhand: 1\ngame: holdem",
    ],
)
def test_a_sheet_is_recognised_even_with_slips(text):
    assert detect(text) is FORMAT


@pytest.mark.parametrize(
    "text",
    [
        "Game: Hold'em\nTable: Rome\nSeat 1: Ana ($200 in chips)\nSeat 2: Ben (200)",
        "Seat 1: Ana folded before Flop\nSeat 2: Ben mucked",
        "variant = 'NT'\nhand = 7\nseats = [1, 2]",
        "Game: poker night\nTime: 8 pm\nOn the other hand: bring chips.",
        "game: chess\ntime: 10\nboard: wood",
    ],
)
def test_other_text_is_not_claimed(text):
    assert detect(text) is not FORMAT
