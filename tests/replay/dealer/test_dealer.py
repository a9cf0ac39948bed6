"""The dealer, hand by hand, from stacked decks."""

from decimal import Decimal
from random import Random

import pytest
from attrs import evolve

from ledger import events as ev
from ledger.cards import parse_cards
from ledger.events import Betting, Kill, Post, Spot
from replay import Verdict, audit, load_book
from replay.dealer import CannotDeal, Dealer, IllegalAction, Setup, play_out
from replay.dealer.lineup import NAMES
from replay.dealer.players import Style
from replay.rules.book import RakeSchedule

NO_LIMIT = {"game": "holdem", "betting": Betting.NO_LIMIT, "small_blind": 1, "big_blind": 2}
LIMIT = NO_LIMIT | {"betting": Betting.LIMIT, "small_bet": 2, "big_bet": 4}
STUD = {"betting": Betting.LIMIT, "small_bet": 5, "big_bet": 10, "ante": 1, "bring_in": 2}
CALLING = Style(folds=0, raises=0, breaks=1)


def table(header, stacks=(100, 100, 100), **agreed):
    """The last seat has the button."""
    seats = [ev.Seated(seat, NAMES[seat - 1], stack) for seat, stack in enumerate(stacks, 1)]
    return Setup(ev.HandStarted(**{"button": len(stacks), **header}), seats, **agreed)


def of_kind(events, *kinds):
    return [event for event in events if isinstance(event, kinds)]


def nets(dealer, book=None):
    report = audit(dealer.hand, book)
    assert report.verdict is Verdict.CLEAN
    return [player.recorded_net for player in report.players]


def test_all_ins_make_side_pots_and_the_excess_goes_back():
    deck = parse_cards("As Ks Qs Ah Kh Qh  2c 3d 7c 8d  2d 9c  2h 4s")
    dealer = Dealer(table(NO_LIMIT, (25, 70, 120)), deck=deck)
    for seat in (3, 1, 2):
        followed = dealer.act(ev.WentAllIn(seat))
    assert of_kind(followed, ev.BetReturned, ev.Won) == [
        ev.BetReturned(3, 50),
        ev.Won(2, 90, pot=1),
        ev.Won(1, 75, pot=0),
    ]
    assert dealer.table.deal.board == parse_cards("3d 7c 8d 9c 4s")
    assert (dealer.offer, dealer.legal_actions()) == (None, [])


def test_the_offer_is_what_the_rules_allow():
    dealer = Dealer(table(NO_LIMIT))
    assert dealer.offer.totals == range(4, 101)
    assert dealer.legal_actions() == [
        ev.Folded(3),
        ev.Called(3, 2),
        ev.Raised(3, 4),
        ev.Raised(3, 100, all_in=True),
    ]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (ev.Folded(1), "it is Chen's turn, to fold, call 2 or raise to 4 up to 100"),
        (ev.Checked(3), "Chen cannot check; they may fold, call 2 or"),
        (ev.Called(3, 1), "Chen cannot call 1"),
        (ev.Raised(3, 3), "Chen cannot raise to 3"),
        (ev.Raised(3, 101), "Chen cannot raise to 101"),
        (ev.Bet(3, 4), "Chen cannot bet 4"),
        (ev.Discarded(3, ()), "Chen cannot stand pat"),
        (ev.BoardDealt(("As",)), "it is Chen's turn"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, message):
    dealer = Dealer(table(NO_LIMIT))
    before = dealer.hand
    with pytest.raises(IllegalAction, match=message):
        dealer.act(action)
    assert dealer.hand == before
    assert dealer.act(ev.Called(3)) == [ev.Called(3, 2)]


def test_a_raise_past_the_cap_is_refused_with_the_reason():
    dealer = Dealer(table(LIMIT))
    for to in (4, 6, 8, 10):
        dealer.act(dealer.wager(to))
    with pytest.raises(IllegalAction, match="the round is capped; they may fold or call 4"):
        dealer.act(dealer.wager(12))


def test_nothing_is_taken_after_the_hand():
    dealer = Dealer(table(NO_LIMIT, (100, 100)))
    assert dealer.act(ev.Folded(2))[1:] == [ev.BetReturned(1, 1), ev.Won(1, 2)]
    with pytest.raises(IllegalAction, match="the hand is over"):
        dealer.act(ev.Checked(1))


def test_a_short_stack_pays_the_blind_before_the_big_blind_ante():
    header = NO_LIMIT | {"small_blind": 500, "big_blind": 1_000, "ante": 1_000}
    dealer = Dealer(table(header, (9_000, 1_400, 9_000), big_blind_ante=True))
    assert of_kind(dealer.events, ev.Posted)[1:] == [
        ev.Posted(2, Post.BIG_BLIND, 1_000),
        ev.Posted(2, Post.ANTE, 400, all_in=True),
    ]
    dealer.act(ev.Called(3))
    dealer.act(ev.Folded(1))
    assert [pot.amount for pot in audit(dealer.hand).pots] == [2_900]


def test_action_starts_left_of_a_straddle():
    dealer = Dealer(table(NO_LIMIT, [100] * 5, straddler=3))
    assert (dealer.offer.seat, dealer.offer.totals[0]) == (4, 8)


def test_a_killer_in_a_blind_posts_only_the_kill():
    dealer = Dealer(table(LIMIT | {"kill": Kill.FULL}, [100] * 4, killer=2))
    posts = [ev.Posted(1, Post.SMALL_BLIND, 1), ev.Posted(2, Post.KILL, 4)]
    assert of_kind(dealer.events, ev.Posted) == posts
    assert dealer.legal_actions() == [ev.Folded(3), ev.Called(3, 4), ev.Raised(3, 8)]


def test_running_it_twice_shares_the_cards_already_out():
    deck = parse_cards("As Ks Ah Kh  2c 3d 7c 8d  2d 9c  2h 4s  2s Kd  5c Jh")
    dealer = Dealer(table(NO_LIMIT, (50, 50), runs=2), deck=deck)
    for action in (ev.Called(2), ev.Checked(1), ev.WentAllIn(1), ev.Called(2)):
        dealer.act(action)
    assert of_kind(dealer.events, ev.BoardDealt)[-1] == ev.BoardDealt(("Kd", "Jh"), board=2)
    assert nets(dealer) == [0, 0]


def test_a_double_board_bomb_pot_starts_on_two_flops():
    options = ("bomb-pot", "double-board")
    header = {"game": "omaha", "options": options, "betting": Betting.POT_LIMIT, "ante": 5}
    dealer = Dealer(table(header))
    assert [len(board) for board in dealer.table.deal.boards()] == [3, 3]
    assert (dealer.offer.seat, dealer.offer.totals) == (1, range(5, 16))


@pytest.mark.parametrize(("players", "shared"), [(6, 0), (7, 0), (8, 1)])
def test_stud_shares_a_last_card_only_when_the_deck_runs_short(players, shared):
    """Seven players leave 52 - 42 - 3 = 7 cards and 3 burns, for the 9 needed."""
    dealer = Dealer(table(STUD | {"game": "seven-card-stud"}, [100] * players), seed=1)
    play_out(dealer, Random(1), CALLING)
    assert len(dealer.table.deal.board) == shared
    assert sum(nets(dealer)) == 0


def test_a_draw_reshuffles_and_never_deals_a_card_that_is_held():
    dealer = Dealer(table(LIMIT | {"game": "2-7-triple-draw"}, [100] * 6), seed=1)
    while offer := dealer.offer:
        followed = dealer.act(
            ev.Discarded(offer.seat, offer.cards) if offer.cards else offer.moves[1]
        )
        held = [card for player in dealer.table.order for card in player.cards]
        assert len(set(held)) == 30
        assert not {*offer.cards} & {c for each in of_kind(followed, ev.Dealt) for c in each.down}
    assert sum(nets(dealer)) == 0


def test_only_held_cards_may_be_thrown():
    header = NO_LIMIT | {"game": "five-card-draw"}
    dealer = Dealer(table(header, (2, 1)), deck=parse_cards("As 2c Ks 3c Qs 4c Js 5c 9d 7h"))
    assert len(dealer.legal_actions()) == 2**5
    for cards in (("2c",), ("As", "As")):
        with pytest.raises(IllegalAction, match="may stand pat or discard any of As Ks Qs Js 9d"):
            dealer.act(ev.Discarded(1, cards))


def test_show_hand_bets_what_is_left_of_the_maximum():
    header = {"game": "suoha", "betting": Betting.NO_LIMIT, "ante": 10, "maximum": 500}
    dealer = Dealer(table(header, (900, 900)), deck=parse_cards("8s 8h Kc Kd"))
    assert dealer.act(ev.WentAllIn(1)) == [ev.Bet(1, 490)]  # Clubs beat diamonds, so Ana opens.


def test_a_side_bet_survives_a_fold():
    bet = ev.Wagered(1, Spot.PAIR_OR_SUITED, 5)
    setup = table({"game": "three-card-holdem", "ante": 10}, (100,), side_bets=(bet,))
    dealer = Dealer(setup, deck=parse_cards("9s 2c 9h 3d"))
    assert dealer.legal_actions() == [ev.Folded(1), ev.Wagered(1, Spot.RAISE, 10)]
    dealer.act(ev.Folded(1))
    assert nets(dealer) == [4 * 5 - 10]


def test_a_rake_schedule_is_followed():
    book = evolve(load_book("wsop-live"), rake=RakeSchedule(percent=Decimal(10), cap=Decimal(6)))
    for stack, rake in ((20, 4), (50, 6)):
        dealer = Dealer(table(NO_LIMIT, (stack, stack), book=book), seed=1)
        dealer.act(ev.WentAllIn(2))
        assert of_kind(dealer.act(ev.Called(1)), ev.Raked) == [ev.Raked(rake)]
        assert sum(nets(dealer, book)) == -rake


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        (table(NO_LIMIT, (100,)), "holdem seats 2 to 10 players, not 1"),
        (table(NO_LIMIT, (100, 0)), "Ben needs a seat and a stack"),
        (table(NO_LIMIT | {"button": 9}), "the button must be on a player's seat"),
        (table(NO_LIMIT | {"big_blind": None}), "needs either a big blind or a button blind"),
        (table(STUD | {"game": "razz", "bring_in": None}), "razz needs a bring-in"),
        (table(LIMIT, [100] * 4, straddler=4), "seat 4 may not straddle"),
        (table(LIMIT | {"kill": Kill.HALF, "rules": "tda"}, killer=1), "tda has no kill pots"),
        (table(NO_LIMIT | {"rules": "tda"}, runs=2), "only once"),
    ],
)
def test_an_impossible_table_is_refused(setup, message):
    with pytest.raises(CannotDeal, match=message):
        Dealer(setup)


@pytest.mark.parametrize(("deck", "message"), [("As As", "twice"), ("2c", "not in the deck")])
def test_a_bad_deck_is_refused(deck, message):
    with pytest.raises(CannotDeal, match=message):
        Dealer(table(NO_LIMIT | {"game": "short-deck"}), deck=parse_cards(deck))


def test_a_setup_takes_a_book_by_its_name():
    assert table(NO_LIMIT, book="tda").book is load_book("tda")
