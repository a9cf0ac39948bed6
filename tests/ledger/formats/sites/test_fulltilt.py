import pytest

from ledger.events import (
    BoardDealt,
    Cancelled,
    Checked,
    Dealt,
    Folded,
    LineUnread,
    Post,
    Posted,
    PotStated,
    StreetBegan,
    Won,
)
from tests.ledger.formats.samples import events, read, refusal, sample

CASH, CAPPED = sample("fulltilt/cash.txt"), sample("fulltilt/cash.txt", 1)
STUD = sample("fulltilt/five-card-stud.txt")


def test_the_game_and_the_stakes_come_in_either_order():
    for text, size in ((CASH, 6), (CAPPED, 2)):
        header = read(text).header
        assert (header.game, header.big_blind, header.table_size) == ("holdem", 100, size)


def test_a_tournaments_name_may_hold_dashes():
    header = read(STUD, ("Sunday Mix", "Sunday - Mix - $5/$10")).header
    assert (header.tournament, header.table, header.currency) == ("600001", "2", None)
    assert (header.small_bet, header.big_bet, header.ante) == (200, 400, 40)


def test_shortened_stakes_are_spelt_out():
    header = read(STUD, ("200/400 Ante 40", "1.5K/3M Ante 2B")).header
    assert (header.small_bet, header.big_bet, header.ante) == (1500, 3 * 10**6, 2 * 10**9)


@pytest.mark.parametrize("game", ["$30 Cap No Limit", "$30 No Limit", "CAP NL"])
def test_a_cap_comes_from_the_header_or_from_the_first_to_reach_it(game):
    assert read(CAPPED, ("$30 Cap No Limit", game)).header.maximum == 3000


def test_a_game_that_we_lack_is_named():
    assert "'NL Irish' is not a game" in refusal(CASH, ("Hold'em", "Irish")).cause


def test_missed_blinds_are_posted_on_two_lines():
    posts = events(read(CASH), Posted)
    assert posts[2:] == [Posted(4, Post.DEAD, 50), Posted(4, Post.ENTRY, 100)]


def test_chat_is_never_play():
    hand = read(CASH, ("Ben: folds again, as ever", "Ana: folds\nFay (Observer): Ana folds"))
    assert events(hand, Folded, LineUnread) == [Folded(2), Folded(4)]


def test_five_card_stud_starts_on_second_street():
    hand = read(STUD)
    assert events(hand, Dealt)[:2] == [Dealt(1, ("Ks",), ("Kc",)), Dealt(2, up=("Qh",))]
    assert len(events(hand, StreetBegan)) == 3


def test_a_check_in_place_of_a_blind_is_no_action():
    hand = read(STUD, ("Chen antes 40", "Chen antes 40, and is all in\nChen checks"))
    assert events(hand, Checked) == [Checked(1), Checked(2)]


def test_single_pots_are_itemised_before_the_rake():
    hand = read(CASH, ("$22 |", "$22 Main pot $12. Side pot 1 $6. Side pot 2 $4. |"))
    stated = [PotStated(2200), PotStated(1200, 0), PotStated(600, 1), PotStated(400, 2)]
    assert events(hand, PotStated) == stated


def test_the_number_after_pot_is_a_run_and_no_side_pot():
    second = "*** RIVER 2 *** [8h 5s 2d Kc] [Ah]\nBen wins pot 2 ($29.75)\nAna wins pot 1 ($29.75)"
    hand = read(
        CAPPED,
        ("RIVER ***", "RIVER 1 ***"),
        ("Ana wins the pot ($59.50)", second),
        ("Board:", "*** SUMMARY 2 ***\nPot 2 $29.75\nBoard: [8h 5s 2d Kc Ah]\nBoard:"),
    )
    assert events(hand, BoardDealt)[-1] == BoardDealt(("Ah",), 2)
    assert events(hand, Won, LineUnread) == [Won(2, 2975), Won(1, 2975)]


def test_a_hand_that_never_began_is_cancelled():
    text = CAPPED.partition("Ben posts")[0] + "*** SUMMARY ***\nTotal pot $0 | Rake $0\n"
    assert events(read(text), Cancelled, PotStated) == [Cancelled()]
