import pytest

from ledger.events import Betting, Dealt, Folded, Post, Posted, Raised, Seated, Won
from tests.ledger.formats.samples import events, read, refusal, sample, unread

CASH = "888/cash.txt"
GERMAN = "888/tournament-in-german.txt"


def test_the_date_is_day_first_and_has_no_zone():
    header = read(sample(CASH)).header
    assert (header.time, header.zone) == ("2024-02-03T21:05:09", None)
    assert read(sample(GERMAN), (" 04 02 2024 19:00:41", "")).header.time is None


def test_a_raise_is_the_chips_added():
    assert events(read(sample(CASH)), Raised) == [Raised(1, 400), Raised(2, 1200)]


def test_a_dead_blind_gives_its_dead_part_first():
    assert events(read(sample(CASH)), Posted)[2:] == [
        Posted(6, Post.DEAD, 50),
        Posted(6, Post.ENTRY, 100),
    ]
    assert events(read(sample(CASH), ("+ $1]", "+ $0]")), Posted)[2:] == [Posted(6, Post.DEAD, 50)]


def test_a_limit_header_gives_the_blinds():
    header = read(sample(CASH, 1)).header
    assert (header.betting, header.small_blind, header.big_blind) == (Betting.LIMIT, 100, 200)


def test_a_rounded_small_blind_is_not_believed():
    header = read(sample(CASH), ("$0.50/$1 Blinds", "$0.12/$0.25 Blinds")).header
    assert (header.small_blind, header.big_blind) == (None, 25)


def test_tournament_chips_are_not_money_whatever_their_sign():
    hand = read(sample(GERMAN))
    assert (hand.header.currency, hand.header.scale) == (None, 0)
    assert (hand.header.tournament, hand.header.table) == ("150000001", "7")
    assert events(hand, Won) == [Won(5, 17_300)]


@pytest.mark.parametrize("written", ["$1,204.50", "1.204,50 $", "1 204,50$", "€ 1.204,50"])
def test_local_amounts(written):
    assert events(read(sample(CASH), ("$1,204.50", written)), Seated)[0].stack == 120_450


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        ("10Herz, QKreuz", ("Th", "Qc")),
        ("Bh, Vs", ("Jh", "Qs")),
        ("Hh, Td", ("Kh", "Td")),
        ("Kns, Dd", ("Js", "Qd")),
        ("Ec, Kc", ("Ac", "Kc")),
        ("Тh, Дd", ("Ah", "Qd")),
        ("Òh, Âs", ("Ah", "Js")),
    ],
)
def test_local_cards(written, cards):
    assert events(read(sample(CASH), ("Ah, Kd", written)), Dealt) == [Dealt(1, cards)]


def test_players_without_names_cannot_be_told_apart():
    assert "no name" in refusal(sample(CASH), ("Ben", ""), ("Chen", "")).cause


def test_an_unknown_payment_at_the_end_is_reported():
    hand = read(sample(CASH), ("[ $51.78 ]", "[ $51.78 ]\nBen was refunded [ $3 ]"))
    assert unread(hand) == ["Ben was refunded [ $3 ]"]


def test_an_unknown_game_is_named():
    assert "Pineapple" in refusal(sample(CASH), ("Holdem", "Pineapple")).cause


def test_a_fold_before_the_deal_declines_the_blind():
    hand = read(
        sample(CASH),
        ("Seat 4: Chen ( $87", "Seat 3: Eli ( $50 )\nSeat 4: Chen ( $87"),
        ("Chen posts big", "Eli folds\nChen posts big"),
    )
    assert Seated(3, "Eli", 5000, sitting_out=True) in hand.events
    assert events(hand, Folded) == [Folded(4), Folded(6)]


def test_limit_blinds_of_twelve_cents_mean_big_bets_of_a_quarter():
    assert read(sample(CASH, 1), ("$1/$2 Blinds", "$0.06/$0.12 Blinds")).header.big_bet == 25
    assert read(sample(CASH, 1)).header.big_bet is None
