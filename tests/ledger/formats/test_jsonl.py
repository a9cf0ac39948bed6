import json
from pathlib import Path

import pytest

from ledger.events import Derivation, Showdown, Won
from ledger.formats.jsonl import write_events
from ledger.formats.reading import read_text
from ledger.hand import Hand, Unreadable

TEXT = (Path(__file__).parents[3] / "fixtures/formats/events/two-hands.jsonl").read_text("utf-8")
LINES = TEXT.splitlines()


def with_line(number, text):
    return list(read_text("\n".join([*LINES[: number - 1], text, *LINES[number:]])))


def test_hands_are_read_with_their_lines_and_derived_events():
    first, second = read_text(TEXT)
    assert (first.source.format, first.header.hand, second.header.hand) == ("events", "101", "102")
    assert (first.lines, second.lines) == (tuple(range(1, 13)), tuple(range(13, 36)))
    assert first.events[-1] == Won(3, 250)
    assert Showdown((2, 3), derived=Derivation("wsop-live", "1.0.0")) in second.events


def test_writing_gives_the_file_back_even_with_no_source():
    assert "".join(write_events(Hand(hand.events)) for hand in read_text(TEXT)) == TEXT


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n\n", " \n"])
def test_spacing_key_order_and_line_ends_are_free(end):
    text = end.join(json.dumps(json.loads(line), sort_keys=True) for line in LINES)
    assert [h.events for h in read_text(text)] == [h.events for h in read_text(TEXT)]


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        (8, '{"type":"raised","seat":3,"to":3.00}', "'to' must be a whole number"),
        (8, '{"type":"raised","se', "not JSON"),
        (8, '{"type":"folded","seat":7}', "nobody is seated in seat 7"),
        (8, '{"type":"taken-back","position":7}', "only an earlier event"),
        (3, '{"type":"seated","seat":1,"name":"Ben"}', "seat 1 is taken twice"),
        (3, '{"type":"seated","seat":2,"name":"Ana"}', "'Ana' is seated twice"),
        (1, '{"type":"hand-started"}', "'game' is missing"),
        (1, '{"type":"street"}', "must begin with a 'hand-started'"),
    ],
)
def test_a_bad_line_costs_its_own_hand_only(line, text, cause):
    bad, good = with_line(line, text)
    assert (type(bad), bad.line, good.header.hand) == (Unreadable, line, "102")
    assert cause in bad.cause


def test_a_garbled_first_line_does_not_cost_the_hand_before():
    good, bad = with_line(13, '{"type":"hand-st')
    assert (len(good.events), good.source.text.splitlines()) == (12, LINES[:12])
    assert (type(bad), bad.line, bad.source.line) == (Unreadable, 13, 13)


def test_a_comment_that_quotes_a_header_begins_no_hand():
    first, _ = with_line(7, json.dumps({"type": "comment", "text": LINES[0]}))
    assert first.events[6].text == LINES[0]


def test_a_hand_needs_players():
    (reading,) = read_text(LINES[0])
    assert (reading.cause, reading.hand) == ("the hand seats no players", "101")
