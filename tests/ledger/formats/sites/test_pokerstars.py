import pytest

from ledger.events import (
    BoardDealt,
    Cancelled,
    CashedOut,
    Dealt,
    HouseMoneyAdded,
    LineUnread,
    Mucked,
    PaidAside,
    Post,
    Posted,
    PotStated,
    Raked,
    Seated,
    Won,
)
from tests.ledger.formats.samples import events, read, refusal, sample

SHOWDOWN, MISSED_BLINDS = sample("pokerstars/cash.txt"), sample("pokerstars/cash.txt", 1)
STUD, TOURNAMENT = sample("pokerstars/stud.txt"), sample("pokerstars/tournament.txt")


def test_a_limit_header_gives_bets_and_a_mixed_game_brackets_the_one_in_play():
    header = read(STUD).header
    assert (header.game, header.small_bet, header.big_bet) == ("seven-card-stud", 200, 400)
    assert header.big_blind is None


def test_a_tournaments_buy_in_is_not_its_currency():
    header = read(TOURNAMENT).header
    assert (header.tournament, header.currency, header.big_blind) == ("700001", None, 100)


def test_a_home_games_club_name_says_nothing_about_the_game():
    opening = "PokerStars Home Game Hand #100000001: {Zoom Razz Fusion (1/2) 2020/01/01}"
    header = read(SHOWDOWN, ("PokerStars Hand #100000001:", opening)).header
    assert (header.game, header.big_blind, header.fast_fold) == ("holdem", 100, False)
    assert header.time == "2024-03-09T21:05:10"


def test_a_cap_is_the_most_that_a_player_may_put_in():
    assert read(SHOWDOWN, ("$1.00 USD", "$1.00 - $20 Cap -  USD")).header.maximum == 2000


@pytest.mark.parametrize("game", ["Swap Hold'em", "Fusion", "Pineapple"])
def test_a_game_that_we_lack_is_named(game):
    refused = refusal(SHOWDOWN, ("Hold'em", game))
    assert game in refused.cause
    assert "not a game that floorcall knows" in refused.cause
    assert refused.hand == "100000001"


def test_the_small_part_of_both_blinds_is_dead():
    posts = events(read(MISSED_BLINDS), Posted)
    assert posts[2:] == [Posted(6, Post.DEAD, 50), Posted(6, Post.ENTRY, 100)]


def test_a_player_out_of_the_hand_is_sitting_out():
    assert events(read(TOURNAMENT), Seated)[-1] == Seated(4, "Dana", 1500, sitting_out=True)


@pytest.mark.parametrize("flop", ["[Kd] [7c 2s]", "[Kd 7c 2s]", "[7c 2s]"])
def test_courchevels_early_card_is_dealt_once(flop):
    hand = read(
        SHOWDOWN,
        ("Hold'em No", "Courchevel Pot"),
        ("Ana: raises", "*** PRE-FLOP *** [Kd]\nAna: raises"),
        ("FLOP *** [Kd 7c 2s]", f"FLOP *** {flop}"),
    )
    assert events(hand, BoardDealt)[:2] == [BoardDealt(("Kd",)), BoardDealt(("7c", "2s"))]
    assert not events(hand, LineUnread)


def test_stud_players_may_share_the_last_card():
    hand = read(STUD, ("***\nDealt to Ana [Ah Ad 9c Kd 2h 6s] [4c]", "*** [4c]"))
    assert events(hand, BoardDealt, Dealt)[-1] == BoardDealt(("4c",))


@pytest.mark.parametrize("words", ["the ante", "the bomb pot"])
def test_a_bomb_pot_goes_from_the_antes_to_the_flop(words):
    hand = read(
        SHOWDOWN,
        ("Ben: posts small blind $0.50", f"Ana: posts {words} $3"),
        ("big blind $1", f"{words} $3"),
        ("Ana: raises $2 to $3\nBen: folds\nChen: calls $2\n", ""),
    )
    assert hand.header.options == ("bomb-pot",)
    assert events(hand, Posted) == [Posted(1, Post.ANTE, 300), Posted(3, Post.ANTE, 300)]


def test_a_cancelled_hand_says_so():
    text = SHOWDOWN.partition("*** HOLE")[0] + "Hand cancelled\n*** SUMMARY ***\n"
    assert events(read(text), Cancelled, LineUnread) == [Cancelled()]


def test_a_pot_given_up_for_a_cash_out_is_not_won():
    hand = read(
        SHOWDOWN,
        ("collected $25.25 from pot", "cashed out the hand for $19.80 | Cash Out Fee $0.20"),
        ("($25.25) with a pair of Kings", "($25.25) (pot not awarded as player cashed out)"),
    )
    assert events(hand, Won, CashedOut) == [CashedOut(1, 1980, 20)]


def test_the_summary_names_the_winner_only_if_no_line_did():
    assert events(read(SHOWDOWN), Won) == [Won(1, 2525)]
    assert events(read(SHOWDOWN, ("Ana collected $25.25 from pot\n", "")), Won) == [Won(1, 2525)]


def test_the_summary_reveals_mucked_cards():
    cards = ("Qs", "Qh", "3d", "7s", "Jc", "8h", "2d")
    assert events(read(STUD), Mucked)[-1] == Mucked(2, cards)


def test_single_pots_are_itemised_after_the_rake():
    figures = "$26.50 Main pot $20. Side pot-1 $4. Side pot-2 $1.25. |"
    assert events(read(SHOWDOWN, ("$26.50 |", figures)), PotStated) == [
        PotStated(2650),
        PotStated(2000, 0, after_rake=True),
        PotStated(400, 1, after_rake=True),
        PotStated(125, 2, after_rake=True),
    ]


def test_run_it_once_has_its_own_book_and_splashes_the_pot():
    hand = read(sample("pokerstars/other-rooms.txt"))
    assert hand.header.site == "run-it-once"
    assert events(hand, HouseMoneyAdded, PotStated) == [HouseMoneyAdded(100), PotStated(125)]


def test_a_club_calls_a_straddle_a_big_blind_and_every_omaha_by_one_name():
    hand = read(sample("pokerstars/other-rooms.txt", 1))
    assert (hand.header.site, hand.header.game) == ("poker-club", "five-card-omaha")
    assert events(hand, Posted)[-1] == Posted(3, Post.STRADDLE, 400)


def test_mpl_winnings_are_before_the_rake():
    hand = read(SHOWDOWN, ("PokerStars", "MPLPoker"), ("$25.25", "$26.50"))
    assert events(hand, Won, PaidAside, Raked) == [
        Won(1, 2650),
        PaidAside(1, -125, "rake"),
        Raked(0),
    ]
