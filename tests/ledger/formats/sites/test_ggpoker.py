from ledger.events import (
    Bet,
    BoardDealt,
    HouseMoneyAdded,
    LineUnread,
    Mucked,
    PaidAside,
    Post,
    Posted,
    Raked,
)
from tests.ledger.formats.samples import events, read, sample

RUSH, TWO_RUNS = sample("ggpoker/cash.txt"), sample("ggpoker/cash.txt", 1)
TOURNAMENT = sample("ggpoker/tournament.txt")
CASH_OUT = "Ana: Pays Cashout Risk ($8.2)"


def test_rush_and_cash_is_fast_fold_and_no_zone_is_invented():
    header = read(RUSH).header
    assert header.site == "ggpoker"
    assert (header.fast_fold, header.time, header.zone) == (True, "2025-02-01T10:09:35", None)


def test_a_game_in_a_tournaments_name_is_not_the_game():
    header = read(TOURNAMENT).header
    assert (header.game, header.tournament, header.big_blind) == ("holdem", "800001", 1200)


def test_a_level_may_give_its_ante():
    assert read(TOURNAMENT, ("(600/1,200)", "(600/1,200(150))")).header.ante == 150


def test_short_deck_gives_only_its_button_blind():
    header = read(RUSH, ("Hold'em No Limit ($0.5/$1)", "ShortDeck No Limit ($2)")).header
    assert (header.game, header.button_blind, header.big_blind) == ("short-deck", 200, None)


def test_a_cash_drop_goes_in_and_every_fee_comes_out():
    hand = read(RUSH, ("Tax $0", "Tax $0.25"))
    assert events(hand, HouseMoneyAdded, Raked) == [
        HouseMoneyAdded(1000),
        Raked(300),
        Raked(150, "jackpot"),
        Raked(25, "tax"),
    ]


def test_a_cash_out_is_settled_beside_the_pot():
    assert events(read(RUSH), PaidAside) == [PaidAside(1, -820, "cash-out")]
    lost = read(RUSH, (CASH_OUT, "Chen: Receives Cashout ($8.2)"))
    assert events(lost, PaidAside) == [PaidAside(3, 820, "cash-out")]


def test_insurance_costs_its_premium():
    lines = (
        "Ana: get an all-in insurance (premium ($0/$4/$0) for ($0/$9/$0) - (Mandatory/Main/Sub))\n"
        "Ana: pay premium of all-in insurance ($4)"
    )
    hand = read(RUSH, (CASH_OUT, lines))
    assert events(hand, PaidAside, LineUnread) == [PaidAside(1, -400, "insurance")]


def test_a_straddle_is_the_players_total():
    hand = read(TWO_RUNS, ("Ana: straddle $4", "Ben: straddle $4\nBen: straddle $8"))
    assert events(hand, Posted)[2:] == [
        Posted(2, Post.STRADDLE, 400 - 100),
        Posted(2, Post.STRADDLE, 800 - 400),
    ]


def test_a_missed_blind_is_dead_and_the_big_blind_with_it_is_live():
    posts = "Ana: posts missed blind $1\nAna: posts big blind $2"
    hand = read(TWO_RUNS, ("Ana: straddle $4", posts))
    assert events(hand, Posted)[2:] == [Posted(1, Post.DEAD, 100), Posted(1, Post.ENTRY, 200)]


def test_a_second_run_holds_only_its_own_cards():
    hand = read(TWO_RUNS)
    assert events(hand, BoardDealt)[-2:] == [BoardDealt(("Qc",), 2), BoardDealt(("6h",), 2)]
    assert hand.header.options == ()


def test_a_boards_run_may_be_named_on_the_line_before():
    assert not events(read(TWO_RUNS, ("T Board", "T\nBoard"), ("D Board", "D\nBoard")), LineUnread)


def test_bet_and_muck_is_a_bet_and_then_a_muck():
    hand = read(TOURNAMENT, ("bets 2,000", "Bet & Muck 2,000\nChen: Bet & Muck folds"))
    assert events(hand, Bet, Mucked) == [Bet(3, 2000), Mucked(3)]


def test_a_flop_with_no_line_of_its_own_is_doubted_unless_the_betting_was_over():
    assert not events(read(RUSH, ("*** FLOP *** [Kd 7c 2s]\n", "")), LineUnread)
    assert events(read(TOURNAMENT, ("FLOP *** [Js 8d 3h]", "TURN *** [Js 8d 3h] [2c]")), LineUnread)
