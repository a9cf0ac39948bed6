import pytest

from ledger.events import (
    Action,
    Bet,
    Betting,
    BoardDealt,
    BroughtIn,
    Dealt,
    Post,
    Posted,
    Raised,
    Raked,
    Shown,
    StreetBegan,
    Won,
)
from replay import Verdict, audit
from tests.ledger.formats.samples import events, read, refusal, sample, unread

CASH = "ignition/cash.txt"
TOURNAMENT = "ignition/tournament.txt"
OLD = "ignition/unmarked-streets.txt"


def test_players_go_by_position_and_the_hero_is_marked():
    hand = read(sample(CASH))
    assert hand.names == {1: "Dealer", 2: "Small Blind", 4: "Big Blind", 6: "UTG"}
    assert (hand.header.hero, hand.header.button) == (2, 1)


def test_what_the_header_omits_stays_unknown():
    header = read(sample(CASH)).header
    assert (header.time, header.zone) == ("2024-03-09T20:15:07", None)
    assert (header.big_blind, header.currency, header.rake_unstated) == (None, "USD", True)
    header = read(sample(TOURNAMENT)).header
    assert (header.zone, header.big_blind, header.betting) == ("UTC", 200, None)


def test_zone_poker_is_fast_fold():
    assert [read(sample(CASH, n)).header.fast_fold for n in (0, 1)] == [False, True]


def test_a_dead_chip_is_a_live_big_blind_and_a_dead_small_one():
    assert events(read(sample(CASH)), Posted)[2:] == [
        Posted(6, Post.DEAD, 25),
        Posted(6, Post.ENTRY, 50),
    ]


def test_a_showdown_shows_the_cards_dealt_and_not_the_best_five():
    assert events(read(sample(CASH)), Shown) == [Shown(2, ("Qs", "Qc")), Shown(1, ("Ah", "Kd"))]


def test_a_best_five_with_a_card_from_nowhere_is_reported():
    hand = read(sample(CASH), ("Showdown [Kd Kc Ah", "Showdown [Kd Kc Kh"))
    assert unread(hand) == ["Kd Kc Kh Jd 8d"]


def test_entry_numbers_are_not_seats():
    hand = read(sample(TOURNAMENT))
    assert hand.names == {1: "Small Blind", 2: "Big Blind", 3: "UTG", 4: "Dealer"}
    assert hand.header.button == 4


def test_an_all_in_before_the_deal_is_the_forced_bet_that_was_due():
    assert [post for post in events(read(sample(TOURNAMENT)), Posted) if post.all_in] == [
        Posted(3, Post.ANTE, 15, all_in=True),
        Posted(2, Post.BIG_BLIND, 130, all_in=True),
    ]


def test_a_bounty_is_not_pot_money():
    assert events(read(sample(TOURNAMENT)), Won) == [Won(4, 375), Won(3, 60)]


def test_unmarked_streets_begin_where_the_rounds_end():
    hand = read(sample(OLD))
    course = "".join(
        "|" if type(e) is BoardDealt else "a" for e in events(hand, Action, BoardDealt)
    )
    assert course == "aaa|aaa|aaaaaa|"
    assert [e.cards for e in events(hand, BoardDealt)] == [("Kd", "9s", "2c"), ("5d",), ("Tc",)]
    assert events(hand, Raised) == [Raised(2, 600), Raised(5, 3400, all_in=True)]


def test_a_wrong_call_does_not_move_the_end_of_a_round():
    hand = read(sample(OLD), ("Big Blind : Calls $4", "Big Blind : Calls $3"))
    assert type(events(hand, Action, BoardDealt)[3]) is BoardDealt


def test_an_all_in_raise_of_nothing_is_a_bet():
    hand = read(sample(OLD), ("Dealer : Bets $12", "Dealer : All-in(raise) $12"))
    assert events(hand, Bet) == [Bet(2, 1200, all_in=True)]


@pytest.mark.parametrize("wording", ["Bring_in chip", "Big blind/Bring in(timeout)"])
def test_stud(wording):
    hand = read(sample(OLD, 1), ("Bring_in chip", wording))
    assert (hand.header.game, hand.header.betting) == ("seven-card-stud", Betting.LIMIT)
    assert events(hand, Dealt)[::2] == [
        Dealt(1, ("9d", "9h"), ("3c",)),
        Dealt(1, up=("7s",)),
        Dealt(1, up=("2d",)),
    ]
    assert len(events(hand, StreetBegan)) == 2
    assert events(hand, BroughtIn, Raked) == [BroughtIn(1, 100), Raked(40)]


def test_an_unknown_game_is_named():
    assert "PINEAPPLE" in refusal(sample(CASH), ("HOLDEM No", "PINEAPPLE No")).cause


def test_the_first_raise_after_a_bring_in_completes_it():
    assert events(read(sample(OLD, 1)), Raised) == [Raised(3, 200, completes=True)]


@pytest.mark.parametrize("line", ["Dealer : Bets $3", "Dealer : Hand result $10.69"])
def test_a_line_written_twice_is_damage_and_not_play(line):
    hand = read(sample(CASH), (line, f"{line}\n{line}"))
    assert unread(hand) == [line]
    assert events(hand, Action, Won) == events(read(sample(CASH)), Action, Won)


def test_unmarked_streets_that_are_cut_off_from_their_board_accuse_nobody():
    hand = read(sample("ignition/unmarked-streets.txt").partition("*** SUMMARY")[0])
    assert audit(hand).verdict is Verdict.UNVERIFIABLE


def test_a_best_five_cannot_hold_one_card_twice():
    assert unread(read(sample("ignition/cash.txt"), ("[Kd Kc Ah Jd 8d]", "[Kd Kc Ah Jd Jd]")))
