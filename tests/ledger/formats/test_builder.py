import pytest

from ledger.errors import BadRecord
from ledger.events import Bet, BoardDealt, Called, Dealt, Post, Posted, Raised, Restated
from ledger.formats.builder import Builder, build, pot_number
from ledger.hand import Source, Unreadable


def table(game="holdem", text="", scale=0):
    hand = Builder(Source("sample", None, text=text), scale)
    hand.header["game"] = game
    for seat, name in enumerate(("Ana", "Ben", "Chen"), 1):
        hand.sit(seat, name, "100")
    return hand


def test_raises_and_calls_are_converted_from_either_way_of_stating_them():
    hand = table()
    hand.post(1, Post.ANTE, 1)
    hand.post(1, Post.SMALL_BLIND, 2)
    hand.post(2, Post.BIG_BLIND, 4)
    hand.raise_adding(1, "10")
    hand.call_to(2, "12")
    assert hand.events[-2:] == [Raised(1, 12), Called(2, 8)]


def test_unnamed_chips_bet_raise_or_call_by_their_size():
    hand = table()
    for seat, amount in ((1, "10"), (2, "30"), (3, "25")):
        hand.put_in(seat, amount)
    assert hand.events[-3:] == [Bet(1, 10, True), Raised(2, 30, True), Called(3, 25, True)]


def test_a_new_street_clears_the_wagers_but_courchevels_first_card_does_not():
    hand = table("courchevel")
    hand.post(2, Post.BIG_BLIND, 4)
    hand.deal_board("9h")
    assert hand.wagers == {2: 4}
    hand.deal_board("9s Kd")
    assert hand.wagers == {}


def test_both_blinds_in_one_sum_are_a_dead_part_and_a_live_one():
    hand = table()
    hand.header["big_blind"] = 4
    hand.post_both_blinds(3, "6")
    assert hand.events[-2:] == [Posted(3, Post.DEAD, 2), Posted(3, Post.ENTRY, 4)]


def test_the_street_tells_which_stud_cards_are_up():
    hand = table("razz")
    hand.deal(1, "Ah 2d 9c")
    for card in ("3s", "4s", "5s", "6s"):
        hand.next_street()
        hand.deal(1, card)
    dealt = [event for event in hand.events if type(event) is Dealt]
    assert dealt[0] == Dealt(1, ("Ah", "2d"), ("9c",))
    assert dealt[3:] == [Dealt(1, up=("5s",)), Dealt(1, down=("6s",))]


def test_the_hero_is_the_only_player_whose_cards_are_logged():
    hand = table("five-card-draw")
    hand.deal(2, "Ah Kh Qh Jh 2c")
    hand.deal(2, "Th")
    assert hand.header["hero"] == 2
    hand.deal(3, "As Ks Qs Js 2d")
    assert hand.header["hero"] is None


def test_a_board_repeated_differently_is_reported_and_left_as_dealt():
    hand = table()
    hand.deal_board("2c 3c 4c")
    hand.deal_board("9d", earlier="2c 3c 5c")
    assert [type(event) for event in hand.events[3:]] == [BoardDealt, Restated, BoardDealt]
    assert hand.boards[1] == ("2c", "3c", "4c", "9d")


@pytest.mark.parametrize(
    ("text", "chips"), [("0.25", 3243), ("0,25", 3243000), ("$ 25 on 12.05.2015", 3243000)]
)
def test_the_rest_of_the_hand_tells_a_point_from_a_thousands_mark(text, chips):
    assert table(text=text, scale=3).chips("3.243") == chips


@pytest.mark.parametrize(("seat", "name"), [(4, "Ana"), (1, "Dana")])
def test_a_seat_or_a_name_cannot_be_used_twice(seat, name):
    with pytest.raises(BadRecord, match="twice"):
        table().sit(seat, name, "100")


def test_a_hand_is_read_again_at_the_scale_of_its_finest_amount():
    def fill(hand):
        hand.header["game"] = "holdem"
        hand.sit(1, "Ana", "5")
        hand.sit(2, "Ben", "0.125")

    hand = build(Source("sample", None), Builder, fill)
    assert hand.header.scale == 3
    assert [event.stack for event in hand.events[1:]] == [5000, 125]


def test_a_hand_with_no_players_is_unreadable():
    reading = build(Source("sample", None, 7), Builder, lambda hand: hand.header.update(game="x"))
    assert isinstance(reading, Unreadable)
    assert (reading.line, reading.cause) == (7, "the hand seats no players")


def test_pots_are_numbered_from_the_main_pot():
    words = ["pot", "main pot", "side pot", "Side pot-2"]
    assert [pot_number(pot) for pot in words] == [None, 0, 1, 2]
