import pytest

from ledger.events import (
    Betting,
    BoardDealt,
    Cancelled,
    CutShort,
    Dealt,
    Post,
    Posted,
    PotStated,
    Raised,
    Raked,
    Seated,
    Shown,
    Won,
)
from ledger.formats.files.reading import read_text
from tests.ledger.formats.samples import events, read, refusal, sample

CASH = "wpn/cash.txt"
CLASSIC = "wpn-classic/cash.txt"


def test_the_pot_is_stated_after_rake_and_jackpot_fee():
    assert events(read(sample(CASH)), PotStated, Raked) == [
        PotStated(1425, after_rake=True),
        Raked(69),
        Raked(6, "jackpot"),
    ]


def test_a_pot_is_won_once_whether_the_play_or_the_summary_pays_it():
    assert events(read(sample(CASH)), Won) == [Won(1, 1425, 0)]
    assert events(read(sample(CASH, 1)), Won) == [Won(5, 150)]


def test_one_who_waits_for_the_blind_is_not_dealt_in():
    assert [seat.name for seat in events(read(sample(CASH)), Seated) if seat.sitting_out] == [
        "Dana"
    ]


def test_run_twice():
    hand = read(sample(CASH, 2))
    assert [deal.board for deal in events(hand, BoardDealt)] == [1, 1, 1, 2, 2, 2]
    assert (len(events(hand, Shown)), hand.header.options) == (2, ())
    assert events(hand, Won) == [Won(1, 4900, 0), Won(2, 4900, 0)]


@pytest.mark.parametrize(
    ("line", "posts"),
    [
        ("posts $1.00", [Posted(5, Post.ENTRY, 100)]),
        ("posts dead $0.50", [Posted(5, Post.DEAD, 50)]),
        ("posts dead $1.50", [Posted(5, Post.DEAD, 50), Posted(5, Post.ENTRY, 100)]),
    ],
)
def test_posts_out_of_position(line, posts):
    assert events(read(sample(CASH), ("waits for big blind", line)), Posted)[2:] == posts


def test_antes_and_then_a_flop_are_a_bomb_pot():
    hand = read(
        sample(CASH),
        ("posts the small blind $0.50", "posts ante $2.00"),
        ("Chen posts the big blind $1.00", "Ana posts ante $2.00"),
        ("Ana raises $3.00 to $3.00\nBen calls $2.50\nChen folds\n", ""),
    )
    assert hand.header.options == ("bomb-pot",)


@pytest.mark.parametrize(
    ("words", "game", "betting"),
    [
        ("5Card Omaha H/L(Pot Limit)", "five-card-omaha-hi-lo", Betting.POT_LIMIT),
        ("Omaha H/L (No Limit)", "omaha-hi-lo", Betting.NO_LIMIT),
        ("Omaha(All-in or Fold Limit)", "omaha", Betting.NO_LIMIT),
        ("7Stud(Fixed Limit)", "seven-card-stud", Betting.LIMIT),
    ],
)
def test_games(words, game, betting):
    header = read(sample(CASH), ("Holdem(No Limit)", words)).header
    assert (header.game, header.betting) == (game, betting)


def test_a_tournament_header():
    header = read(sample("wpn/tournament.txt")).header
    assert (header.tournament, header.table, header.currency) == ("29000001", "3", None)
    assert (header.time, header.zone) == ("2024-05-07T02:00:45", "UTC")


def test_an_unknown_game_is_named():
    assert "Pineapple" in refusal(sample(CASH), ("Holdem", "Pineapple")).cause
    assert "Pineapple" in refusal(sample(CLASSIC), ("Hold'em", "Pineapple")).cause


def test_classic_hands_share_the_book_and_state_no_zone():
    header = read(sample(CLASSIC)).header
    assert (header.site, header.time, header.zone) == ("wpn", "2016-03-04T09:05:07", None)


def test_classic_single_cards_make_one_deal():
    hand = read(sample(CLASSIC))
    assert events(hand, Dealt)[2:] == [Dealt(4, ("??", "??")), Dealt(1, ("Th", "Ts"))]
    assert hand.header.hero == 1
    assert events(read(sample("wpn-classic/stud.txt")), Dealt) == [
        Dealt(2, ("Kh", "Kd"), ("9c",)),
        Dealt(6, ("??", "??"), ("4s",)),
        Dealt(2, up=("Qs",)),
        Dealt(6, up=("7d",)),
    ]


def test_classic_cap_is_what_the_capping_player_has_put_in():
    hand = read(sample(CLASSIC))
    assert hand.header.maximum == 600 + 2400
    assert events(hand, Raised)[-1] == Raised(1, 2400)


def test_classic_limit_shows_only_in_the_blinds():
    header = read(sample(CLASSIC)).header
    assert (header.betting, header.big_blind) == (None, 100)
    header = read(sample(CLASSIC, 1)).header
    assert (header.betting, header.small_bet, header.big_bet) == (Betting.LIMIT, 2, 4)


def test_classic_short_big_blind_does_not_make_a_limit_game():
    hand = read(sample(CLASSIC, 1), ("Ben (80)", "Ben (2)"), ("small blind (1)", "small blind (2)"))
    assert (hand.header.betting, hand.header.big_blind) == (None, 4)


def test_classic_pot_with_no_word_of_rake_is_a_tournament():
    assert read(sample(CLASSIC, 1)).header.tournament is None
    assert read(sample(CLASSIC, 1), ("Pot: 5. Rake 0", "Pot: 5")).header.tournament == ""


def test_classic_summary_can_be_cut_short():
    assert events(read(sample(CLASSIC), ("Game ended at: 2016/3/4 9:6:12", "")), CutShort)


def test_classic_hand_that_was_never_dealt():
    [hand] = read_text("""Game started at: 2016/3/4 9:5:7
        Game ID: 600000009 1/2 Sample (Hold'em)
        Seat 1 is the button
        Seat 1: Ana (100).
        Seat 2: Ben (80).
        Player Ana has small blind (1)
        Player Ben sitting out
        Uncalled bet (1) returned to Ana
        ------ Summary ------
        Pot: 0. Rake 0
        Game ended at: 2016/3/4 9:5:8""")
    assert events(hand, Cancelled)


def test_the_draw_for_the_button_is_no_part_of_the_hand():
    draw = ("Ana posts ante", "Dealt to Ana [9c]\nDealt to Ben [4s]\nAna posts ante")
    assert events(read(sample("wpn/tournament.txt"), draw), Dealt) == [Dealt(4, ("9c", "4d"))]
