from ledger.events import (
    Bet,
    BetReturned,
    Called,
    HouseMoneyAdded,
    Post,
    Posted,
    PotStated,
    Raised,
    Raked,
)
from tests.ledger.formats.samples import events, read, sample

SPLASH, BOMB_POT = sample("coinpoker/cash.txt"), sample("coinpoker/cash.txt", 1)


def test_the_header_is_not_taken_for_ggpokers():
    header = read(SPLASH).header
    assert (header.site, header.currency, header.zone) == ("coinpoker", "USDT", "CET")


def test_an_all_in_gives_the_chips_added():
    assert events(read(SPLASH), Bet, Called, BetReturned)[1:] == [
        Bet(1, 1170, all_in=True),
        Called(2, 370, all_in=True),
        BetReturned(1, 800),
    ]
    shove = read(SPLASH, ("raises ₮0.20 to ₮0.30", "ALLIN ₮11.95"))
    assert events(shove, Raised) == [Raised(1, 1195 + 5, all_in=True)]


def test_a_splash_is_no_part_of_the_pot_that_is_played_for_but_its_fee_is():
    assert events(read(SPLASH), HouseMoneyAdded, PotStated, Raked) == [
        PotStated(900 - 100),
        Raked(40),
        Raked(2, "splash fee"),
    ]


def test_an_automatic_big_blind_buys_a_newcomer_in():
    hand = read(SPLASH, ("*** HOLE", "Chen: posts auto big blind ₮0.10\n*** HOLE"))
    assert events(hand, Posted)[-1] == Posted(3, Post.ENTRY, 10)


def test_a_bomb_pot_may_deal_two_boards_together():
    header = read(BOMB_POT).header
    assert (header.options, header.ante) == (("bomb-pot", "double-board"), 40)


def test_a_tournament_is_named_in_place_of_the_table():
    header = read(SPLASH, ("Table '200001'", "Tournament 'Daily ₮5' '4711'")).header
    assert (header.tournament, header.currency, header.button) == ("4711", None, 3)
