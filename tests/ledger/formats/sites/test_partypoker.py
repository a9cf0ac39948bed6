import pytest

from ledger.events import (
    Betting,
    Called,
    CutShort,
    Post,
    Posted,
    Raised,
    Raked,
    Seated,
    Shown,
    StackCounted,
    Won,
)
from replay import Verdict, audit
from tests.ledger.formats.samples import events, read, refusal, sample, unread

CLASSIC = "partypoker/classic.txt"
NEW = "partypoker/with-summary.txt"
TITLE = "$100 USD NL Texas Hold'em"


def test_a_single_figure_is_the_buy_in_and_not_a_blind():
    header = read(sample(CLASSIC)).header
    assert (header.small_blind, header.big_blind, header.currency) == (None, None, "USD")


@pytest.mark.parametrize(
    ("words", "game", "betting", "stakes"),
    [
        ("$0.50/$1 USD NL Texas Hold'em", "holdem", Betting.NO_LIMIT, (100, None)),
        ("$1/$2 USD FL Omaha Hi-Lo", "omaha-hi-lo", Betting.LIMIT, (None, 200)),
        ("$1/$2 USD 7 Card Stud Hi-Lo", "stud-hi-lo", Betting.LIMIT, (None, 200)),
        ("$1/$2 USD NL Short Deck", "short-deck", Betting.NO_LIMIT, (None, None)),
        ("€100 EUR fastforward PL  Omaha Hi", "omaha", Betting.POT_LIMIT, (None, None)),
    ],
)
def test_titles(words, game, betting, stakes):
    header = read(sample(CLASSIC), (TITLE, words)).header
    assert (header.game, header.betting) == (game, betting)
    assert (header.big_blind, header.big_bet) == stakes


def test_double_holdem_is_not_holdem():
    assert "Double Hold'em" in refusal(sample(CLASSIC), ("Texas", "Double")).cause


def test_times_keep_their_zone_or_lack_of_one():
    headers = [
        read(sample(CLASSIC)).header,
        read(sample(CLASSIC), ("CET", "")).header,
        read(sample(NEW)).header,
    ]
    assert [(header.time, header.zone) for header in headers] == [
        ("2013-03-09T20:15:07", "CET"),
        ("2013-03-09T20:15:07", None),
        ("2024-07-15T11:01:17", "EDT"),
    ]


def test_the_level_below_the_seats_outranks_the_title():
    header = read(sample(CLASSIC, 1)).header
    assert (header.tournament, header.big_blind, header.ante) == ("70000001", 1200, 100)


def test_big_blind_and_dead_are_one_sum():
    assert events(read(sample(CLASSIC)), Posted)[2:] == [
        Posted(4, Post.DEAD, 50),
        Posted(4, Post.ENTRY, 100),
    ]


def test_an_all_in_for_less_is_a_call_and_the_rest_comes_back_as_a_win():
    hand = read(sample(CLASSIC))
    assert events(hand, Called)[-1] == Called(2, 3600, all_in=True)
    assert events(hand, Won) == [Won(1, 1400), Won(2, 7950)]
    assert hand.header.uncalled_in_winnings


def test_a_listed_player_who_takes_no_part_was_not_dealt_in():
    assert [seat.name for seat in events(read(sample(CLASSIC)), Seated) if seat.sitting_out] == [
        "Eli"
    ]


def test_chat_is_never_an_action():
    hand = read(
        sample(CLASSIC), ("Chen: nice hand last time", "Chen: Ana posts big blind [$9 USD].")
    )
    assert hand.events == read(sample(CLASSIC)).events


def test_a_newcomer_missing_from_the_seats_is_reported_and_given_no_real_seat():
    hand = read(sample(CLASSIC), ("Seat 4: Dana ( $60 USD )\n", ""))
    assert unread(hand) == ["Dana"]
    assert Seated(104, "Dana", None) in hand.events
    assert [finding.code for finding in audit(hand).findings if finding.severity != "note"] == [
        "unread-line"
    ]


def test_a_line_end_lost_after_sitting_out():
    hand = read(sample(CLASSIC), ("Chen posts big", "Eli is sitting outChen posts big"))
    assert hand.events == read(sample(CLASSIC)).events


def test_the_summary_shows_pays_and_counts():
    hand = read(sample(NEW))
    assert events(hand, Raised) == [Raised(1, 75), Raised(2, 225)]
    assert [shown.seat for shown in events(hand, Shown)] == [1, 2]
    assert events(hand, Raked, Won) == [Raked(23), Won(2, 452)]
    assert [count.stack for count in events(hand, StackCounted)] == [2275, 452, 3115]


def test_a_summary_that_lacks_a_player_is_cut_short():
    assert not events(read(sample(NEW)), CutShort)
    assert events(read(sample(NEW), ("Chen balance $31.15, lost $0.25 (folded)", "")), CutShort)


def test_a_second_small_blind_is_live():
    hand = read(sample(CLASSIC), ("big blind + dead [$1.50]", "small blind [$0.50 USD]"))
    assert events(hand, Posted)[2:] == [Posted(4, Post.ENTRY, 50)]


def test_blinds_that_the_log_leaves_out_are_not_invented_by_the_reader():
    blinds = "Ben posts small blind [600].\nChen posts big blind [1,200].\n"
    hand = read(sample(CLASSIC, 1), (blinds, ""))
    assert {post.kind for post in events(hand, Posted)} == {Post.ANTE}
    assert audit(hand).verdict is Verdict.CLEAN


@pytest.mark.parametrize(
    ("path", "index", "end", "verdict"),
    [
        ("classic.txt", 1, "Ana wins 5,1", Verdict.UNVERIFIABLE),
        ("classic.txt", 1, "Ana wins 5,100 chips", Verdict.CLEAN),
        ("classic.txt", 0, "Ben wins $7", Verdict.UNVERIFIABLE),
        ("classic.txt", 0, "with a pair of Kings.\nBe", Verdict.UNVERIFIABLE),
        ("classic.txt", 0, "with three of a kind, Queens.", Verdict.CLEAN),
        ("with-summary.txt", 1, "Ana raises 250 to 2", Verdict.UNVERIFIABLE),
    ],
)
def test_a_last_line_with_no_line_end_counts_only_if_it_is_whole(path, index, end, verdict):
    text = sample(f"partypoker/{path}", index)
    assert audit(read(text[: text.rindex(end)] + end)).verdict is verdict
