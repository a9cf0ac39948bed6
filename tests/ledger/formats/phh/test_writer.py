from decimal import Decimal
from pathlib import Path

import pytest
from pokerkit import HandHistory

from ledger.errors import FloorcallError
from ledger.formats.files.reading import read_paths, read_text
from ledger.formats.phh.writer import write_phh
from replay import audit

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FIXTURES = Path(__file__).parents[4] / "fixtures" / "formats" / "phh"
TITLE = "PokerStars Hand #7: {} - 2024/03/09 21:05:00 ET\nTable 'Juniper' 6-max{}\n"
HOLDEM = (
    TITLE.format("Hold'em No Limit ($1/$2 USD)", " Seat #4 is the button")
    + """\
Seat 1: Ana ($100 in chips)
Seat 2: Ben ($100 in chips)
Seat 3: Eve ($100 in chips) is sitting out
Seat 4: Chen ($20 in chips)
Seat 6: Dana ($100 in chips)
Dana: posts small blind $1
Ana: posts big blind $2
Ben: posts small & big blinds $3
*** HOLE CARDS ***
Dealt to Ana [Ks Kd]
Ben: checks
Chen: raises $18 to $20 and is all-in
Dana: folds
Ana: calls $18
Ben: folds
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Ana: shows [Ks Kd]
Chen: shows [As Ad]
Chen collected $44 from pot
*** SUMMARY ***
Total pot $44 | Rake $0
"""
)
STUD = (
    TITLE.format("7 Card Stud Limit ($4/$8 USD)", "")
    + """\
Seat 1: Ana ($100 in chips)
Seat 2: Ben ($100 in chips)
Ana: posts the ante $1
Ben: posts the ante $1
*** 3rd STREET ***
Dealt to Ana [As Ad Kh]
Dealt to Ben [2d]
Ben: brings in for $2
Ana: calls $2
*** 4th STREET ***
Dealt to Ana [As Ad Kh] [4s]
Dealt to Ben [2d] [Jc]
Ana: checks
Ben: checks
*** 5th STREET ***
Dealt to Ana [As Ad Kh 4s] [7d]
Dealt to Ben [2d Jc] [3h]
Ana: checks
Ben: checks
*** 6th STREET ***
Dealt to Ana [As Ad Kh 4s 7d] [5c]
Dealt to Ben [2d Jc 3h] [6d]
Ana: checks
Ben: checks
*** RIVER ***
Dealt to Ana [As Ad Kh 4s 7d 5c] [Qs]
Ana: bets $8
Ben: calls $8
*** SHOW DOWN ***
Ana: shows [As Ad Kh 4s 7d 5c Qs]
Ben: shows [2c 2h 2d Jc 3h 6d 9s]
Ben collected $22 from pot
*** SUMMARY ***
Total pot $22 | Rake $0
"""
)
DRAW = (
    TITLE.format("Single Draw 2-7 Lowball No Limit ($1/$2 USD)", " Seat #1 is the button")
    + """\
Seat 1: Ana ($100 in chips)
Seat 2: Ben ($100 in chips)
Ana: posts small blind $1
Ben: posts big blind $2
*** DEALING HANDS ***
Dealt to Ben [Kd 9c 7h 5d 2c]
Ana: calls $1
Ben: checks
*** DRAW ***
Ben: discards 1 card [Kd]
Dealt to Ben [9c 7h 5d 2c] [4d]
Ana: discards 2 cards
Ben: bets $4
Ana: calls $4
*** SHOW DOWN ***
Ben: shows [9c 7h 5d 2c 4d]
Ana: shows [8s 6d 4c 3h 2s]
Ana collected $12 from pot
*** SUMMARY ***
Total pot $12 | Rake $0
"""
)


def written(text, finishing=None):
    (hand,) = read_text(text)
    return write_phh(hand, finishing)


def pokerkit_stacks(text):
    history = HandHistory.loads(text)
    *_, state = history
    return dict(zip(history.players, state.stacks, strict=True))


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        (HOLDEM, {"Dana": 99, "Ana": 80, "Ben": 97, "Chen": 44}),
        (STUD, {"Ana": 89, "Ben": 111}),
        (DRAW, {"Ana": 106, "Ben": 94}),
    ],
    ids=["holdem", "stud", "draw"],
)
def test_pokerkit_reaches_the_same_stacks(text, stacks):
    assert pokerkit_stacks(written(text)[0]) == stacks


@pytest.mark.parametrize("hand", list(read_paths([FIXTURES])), ids=lambda hand: hand.header.game)
def test_phh_survives_a_round_trip(hand):
    text, lost = write_phh(hand)
    (again,) = read_text(text)
    assert (again.header, lost) == (hand.header, [])
    assert len(again.events) == len(hand.events)
    assert list(pokerkit_stacks(text).values()) == HandHistory.loads(text).finishing_stacks


def test_finishing_stacks_are_in_the_order_of_the_players():
    text, _ = written(DRAW, {1: 10600, 2: 9450})
    assert HandHistory.loads(text).finishing_stacks == [Decimal("94.50"), 106]


def test_what_is_left_out_is_named():
    _, lost = written(HOLDEM.replace("Rake $0", "Rake $2").replace("calls $18", "calls $17"))
    assert lost == [
        "dead blinds, which are written as antes",
        "rake",
        "posts out of position, which are written as calls or as antes",
        "players who were not dealt in",
        "a check or call of the wrong amount, which will look right",
    ]


@pytest.mark.parametrize("name", ["O'Neil", 'Ana "A" \\', "陈伟", "a\x7fb"])
def test_any_name_is_quoted(name):
    assert name in HandHistory.loads(written(DRAW.replace("Ana", name))[0]).players


def test_a_game_without_a_code_is_refused():
    with pytest.raises(FloorcallError, match="no variant for pot-limit holdem"):
        written(HOLDEM.replace("No Limit", "Pot Limit"))


@pytest.mark.parametrize(
    "log",
    [HOLDEM, HOLDEM.replace("Ben: folds\n", "").replace("Ben: checks", "Ben: folds")],
    ids=["poster checks", "poster folds"],
)
def test_a_post_out_of_position_is_no_negative_blind(log):
    text, _ = written(log)
    assert HandHistory.loads(text).blinds_or_straddles == [1, 2, 0, 0]
    assert pokerkit_stacks(text) == {"Dana": 99, "Ana": 80, "Ben": 97, "Chen": 44}
    assert audit(next(read_text(text))).verdict == "clean"


def test_a_pot_sized_raise_that_counts_such_a_post_is_refused():
    sheet = """game: omaha; betting: pot-limit; blinds: 1/2; button: 4
        seat 1: Ana 99; seat 2: Ben 99; seat 3: Chen 99; seat 4: Dana 99
        Ana posts small blind 1; Ben posts big blind 2; Dana posts 2
        Chen raises to {}; Dana calls"""
    assert "p3 cbr 7" in written(sheet.format(2 + (1 + 2 + 2)))[0]
    with pytest.raises(FloorcallError, match="pot-sized raise"):
        written(sheet.format(2 + (1 + 2 + 2 + 2)))


@pytest.mark.parametrize(("event", "verdict"), [("no", "clean"), ("yes", "violation")])
def test_a_tournament_reads_back_as_one_so_that_no_rake_excuses_it(event, verdict):
    sheet = f"""game: holdem; betting: no-limit; blinds: 10/20; button: 1; tournament: {event}
        seat 1: Ana 500; seat 2: Ben 500
        Ana posts small blind 10; Ben posts big blind 20; Ana folds; Ben wins 19"""
    assert audit(next(read_text(written(sheet)[0]))).verdict == verdict
