import csv
import io
from pathlib import Path

import pytest

from ledger import events as ev
from ledger.events import Betting, Post
from ledger.formats.files.reading import read_text
from ledger.formats.sites.pokernow import FORMAT
from ledger.hand import Hand, Unreadable

FIXTURES = Path(__file__).parents[4] / "fixtures/formats/pokernow"
CASH = (FIXTURES / "cash.csv").read_text(encoding="utf-8")
HOUSE_GAMES = (FIXTURES / "house-games.csv").read_text(encoding="utf-8")
HEADINGS, *ROWS = csv.reader(io.StringIO(CASH))


def hands(text):
    return {hand.header.hand: hand for hand in read_text(text)}


def events(text):
    return {number: stated(hand) for number, hand in hands(text).items()}


def stated(hand):
    """Whether a break is logged to its end depends on what else the file holds."""
    return tuple(event for event in hand.events if type(event) is not ev.BreakLogged)


def play(hand):
    return tuple(event for event in hand.events if not isinstance(event, ev.BetweenHands))


def of_kind(hand, kind):
    return [event for event in hand.events if type(event) is kind]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def without(text, words):
    return "".join(line for line in text.splitlines(keepends=True) if words not in line)


def test_the_header_comes_from_the_starting_row():
    hand = hands(CASH)["1"]
    assert hand.names == {1: "Ana @ aaaaaaaaa1", 3: "Ben @ bbbbbbbbb2", 6: "Chen @ ccccccccc3"}
    assert hand.header == ev.HandStarted(
        hand="1",
        game="holdem",
        betting=Betting.NO_LIMIT,
        scale=2,
        button=1,
        site="pokernow",
        time="2024-03-09T20:00:09.125+00:00",
        zone="UTC",
    )


def test_a_call_is_a_total_for_the_street():
    assert of_kind(hands(CASH)["1"], ev.Called)[0] == ev.Called(6, 60 - 20)


def test_every_event_points_at_its_own_row():
    lines = CASH.split("\n")
    hand = hands(CASH)["2"]
    quoted = {type(e): lines[n - 1] for e, n in zip(hand.events, hand.lines, strict=True)}
    assert "starting hand #2" in quoted[ev.HandStarted]
    assert "raises to 1.20" in quoted[ev.Raised]
    assert "Uncalled bet of 0.80" in quoted[ev.BetReturned]


def test_a_card_shown_after_the_end_stays_with_its_hand():
    assert hands(CASH)["2"].events[-1] == ev.Shown(3, ("Qs",))
    assert not of_kind(hands(CASH)["2"], ev.BoardDealt)  # The rabbit hunt is no board.


RESAVED = {
    "oldest first": saved([HEADINGS, *reversed(ROWS)]),
    "semicolons": saved([HEADINGS, *ROWS], delimiter=";"),
    "tabs": saved([HEADINGS, *ROWS], delimiter="\t"),
    "all quoted": saved([HEADINGS, *ROWS], quoting=csv.QUOTE_ALL),
    "pasted from cells": "".join("\t".join(row) + "\n" for row in ROWS),
    "never quoted": "".join(",".join(row) + "\n" for row in ROWS),
    "order rounded": saved([entry, at, "1.71001E+14"] for entry, at, _ in ROWS),
    "order zeroed": saved([entry, at, "171001000000000"] for entry, at, _ in reversed(ROWS)),
    "dates rewritten": saved([entry, "3/9/24 20:00", order] for entry, _, order in ROWS),
    "title": saved([["Friday's game", "", ""], [], HEADINGS, *ROWS]),
    "columns moved": saved(row[::-1] for row in [HEADINGS, *ROWS]),
    "two rows swapped": saved([*ROWS[:6], ROWS[7], ROWS[6], *ROWS[8:]]),
    "suits garbled": CASH.encode().decode("cp1252"),
    "old Mac line ends": CASH.replace("\n", "\r"),
}


@pytest.mark.parametrize("change", RESAVED)
def test_a_log_saved_again_reads_the_same(change):
    assert events(RESAVED[change]) == events(CASH)


@pytest.mark.parametrize("text", [CASH, RESAVED["oldest first"]])
def test_the_cuts_do_not_depend_on_how_the_text_arrives(text):
    passages = list(FORMAT.split(text.splitlines(keepends=True)))
    assert passages == list(FORMAT.split([text]))
    assert "".join(passage.text for passage in passages) == text


def test_a_time_that_is_lost_is_not_guessed():
    text = saved([entry, "3/9/24 20:00", "1.71E+14"] for entry, _, _ in ROWS)
    assert hands(text)["1"].header.time is None


def test_lost_suits_are_named_as_the_cause():
    readings = list(read_text(CASH.encode("cp1252", "replace").decode()))
    assert len(readings) == 3
    assert all("suits were lost" in reading.cause for reading in readings)


def test_sorting_by_the_wrong_column_is_named_as_the_cause():
    readings = list(read_text(saved([HEADINGS, *sorted(ROWS)])))
    assert all(isinstance(reading, Unreadable) for reading in readings)
    assert any("sort it by 'order'" in reading.cause for reading in readings)


@pytest.mark.parametrize("text", [CASH, RESAVED["oldest first"]])
@pytest.mark.parametrize("lost", ["starting hand #2", "(22.50)"])
def test_a_broken_hand_costs_that_hand_only(text, lost):
    readings = list(read_text(without(text, lost)))
    assert [type(reading) for reading in readings] == [Hand, Unreadable, Hand]
    assert {play(readings[0]), play(readings[2])} == {play(hands(CASH)[n]) for n in "13"}


def test_a_hand_with_no_ending_row_is_cut_short():
    assert hands(without(CASH, "ending hand #3"))["3"].events[-1] == ev.CutShort()


def test_strange_wording_is_reported():
    hand = hands(CASH.replace("posts a straddle of", "buys insurance for"))["2"]
    (unread,) = of_kind(hand, ev.LineUnread)
    assert unread.text == '"Ana @ aaaaaaaaa1" buys insurance for 0.40'


def test_a_change_of_settings_may_span_lines():
    change = ["Game Config Changes\n* Allow Run it Twice: off » ask\n", *ROWS[0][1:]]
    assert events(saved([HEADINGS, change, *ROWS])) == events(CASH)


@pytest.mark.parametrize("name", ['A" folds', "a @ b, c", '"A"', "#2 (5) | #3"])
def test_a_name_may_look_like_anything(name):
    text = saved([entry.replace("Ana @", f"{name} @"), *rest] for entry, *rest in ROWS)
    assert hands(text)["1"].names[1] == f"{name} @ aaaaaaaaa1"
    assert play(hands(text)["1"])[2:] == play(hands(CASH)["1"])[2:]


def test_a_player_who_logs_in_keeps_their_seat():
    login = 'The player "Ana @ new" changed the ID from aaaaaaaaa1 to new because authenticated.'
    entries = [entry for entry, _, _ in reversed(ROWS)]
    at = entries.index('"Ana @ aaaaaaaaa1" bets 0.80')
    entries[at : at + 1] = [login, '"Ana @ new" bets 0.80']
    hand = hands(saved([entry] for entry in entries))["1"]
    assert play(hand)[1:] == play(hands(CASH)["1"])[1:]
    assert of_kind(hand, ev.Renamed) == [ev.Renamed("Ana @ aaaaaaaaa1", "Ana @ new")]


def test_the_savers_own_card_on_the_board_is_reported():
    (unread,) = of_kind(hands(CASH.replace("is A♥, K♦", "is 7♦, K♦"))["1"], ev.LineUnread)
    assert "7d" in unread.cause


def test_a_missed_small_blind_is_dead_and_a_missed_big_blind_live():
    hand = hands(HOUSE_GAMES)["1"]
    assert (hand.header.game, hand.header.betting) == ("omaha-hi-lo", Betting.POT_LIMIT)
    assert of_kind(hand, ev.Posted)[2:] == [ev.Posted(4, Post.DEAD, 1), ev.Posted(4, Post.ENTRY, 2)]


def test_a_bomb_pot_is_all_antes():
    hand = hands(HOUSE_GAMES)["2"]
    assert hand.header.options == ("bomb-pot", "double-board")
    assert {(post.kind, post.amount) for post in of_kind(hand, ev.Posted)} == {(Post.ANTE, 10)}
    assert [deal.board for deal in of_kind(hand, ev.BoardDealt)] == [1, 2] * 3


@pytest.mark.parametrize(
    "text",
    [
        HOUSE_GAMES,
        without(HOUSE_GAMES, "from the 7-2"),
        HOUSE_GAMES.replace('bounty to ""Ben @ bbbbbbbbb2""', "bounty"),
    ],
)
def test_the_bounty_counts_once(text):
    paid = of_kind(hands(text)["3"], ev.PaidAside)
    nets = {seat: sum(p.amount for p in paid if p.seat == seat) for seat in (1, 2, 4)}
    assert nets == {1: -5, 2: 10, 4: -5}


def test_a_game_that_we_lack_is_named():
    reading = next(read_text(CASH.replace("Texas Hold'em", "Pineapple")))
    assert reading.cause == "'No Limit Pineapple' is not a game that floorcall knows"
