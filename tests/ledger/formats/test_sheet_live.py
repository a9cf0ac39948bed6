"""A sheet that is typed a line at a time."""

import pytest

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.formats.sheet import LiveSheet, starts_hand

STORED = (ev.HandStarted(game="holdem"), ev.Seated(1, "Ana", 200), ev.Checked(1))


def test_the_header_is_held_until_play_begins_and_may_be_corrected():
    sheet = LiveSheet()
    for line in ("seat 1: Ana 200", "game: razz", "", "game: holdem  # sorry"):
        assert sheet.feed(line) == []
    assert sheet.holding
    assert sheet.feed("Ana checks\n") == list(STORED)
    assert sheet.feed("Ana bets 5; Ana folds") == [ev.Bet(1, 5), ev.Folded(1)]
    assert not sheet.holding


def test_held_amounts_follow_a_finer_one():
    sheet = LiveSheet()
    sheet.feed("game: holdem; seat 1: Ana 200")
    header, seated, bet = sheet.feed("Ana bets 0.25")
    assert (header.scale, seated.stack, bet.amount) == (2, 20000, 25)


def test_play_cannot_begin_without_a_game_and_none_of_a_refused_line_is_held():
    sheet = LiveSheet()
    with pytest.raises(BadRecord, match="which game"):
        sheet.feed("seat 1: Ben 5; Ben checks")
    assert sheet.feed("game: holdem; seat 1: Ana 200; Ana checks") == list(STORED)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Ana bets 5; Ana flods", "did you mean 'folds'"),
        ("Ana bets 0.25", "precision: 2"),
        ("blinds: 1/2", "too late"),
        ("hand: 2", "too late"),
    ],
)
def test_a_refused_line_changes_nothing(line, advice):
    sheet = LiveSheet(STORED)
    with pytest.raises(BadRecord, match=advice):
        sheet.feed(line)
    assert sheet.events == STORED
    assert sheet.feed("ana folds") == [ev.Folded(1)]


def test_a_discard_that_was_taken_back_is_not_drawn_to():
    sheet = LiveSheet(STORED)
    sheet.feed("Ana discards 3")
    sheet.extend([ev.TakenBack(3)])
    assert sheet.feed("Ana draws 1") == [ev.Discarded(1, ("??",)), ev.Dealt(1, ("??",))]


def test_the_line_that_starts_a_hand_is_told_from_others():
    assert starts_hand(" Hand：12; game: razz")
    assert not starts_hand("Ana shows hand")
