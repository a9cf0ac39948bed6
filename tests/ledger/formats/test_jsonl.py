import json
from pathlib import Path

import pytest

from ledger.events import Derivation, Showdown, Won
from ledger.formats.files.reading import read_text
from ledger.formats.jsonl import write_events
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
        (8, '{"type":"raised","seat":3,"to":3.00}', "give every amount a decimal point, or none"),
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


def halved(scale, write):
    """Two play the board for a pot of 5, after the small blind folds, and each ends with 100.5."""
    events = [
        {
            "type": "hand-started",
            "game": "holdem",
            "betting": "no-limit",
            "button": 3,
            "scale": scale,
        }
        | {"small_blind": write(1), "big_blind": write(2)},
        *({"type": "seated", "seat": n, "name": f"P{n}", "stack": write(100)} for n in (1, 2, 3)),
        {"type": "posted", "seat": 1, "kind": "small-blind", "amount": write(1)},
        {"type": "posted", "seat": 2, "kind": "big-blind", "amount": write(2)},
        {"type": "called", "seat": 3, "amount": write(2)},
        {"type": "folded", "seat": 1},
        {"type": "stack-counted", "seat": 2, "stack": write(100.5)},
    ]
    [reading] = read_text("\n".join(map(json.dumps, events)))
    return reading


def test_half_chips_are_read_at_a_scale_that_holds_them():
    in_units = halved(1, lambda chips: int(chips * 10))
    assert halved(1, float).events == in_units.events
    assert (in_units.events[1].stack, in_units.events[-1].stack) == (1000, 1005)


def test_a_whole_float_is_whole_chips():
    assert halved(0, lambda chips: chips // 1).events == halved(0, int).events


@pytest.mark.parametrize(
    ("scale", "write", "cause"),
    [
        (0, lambda chips: chips, '"scale": 1, and write every amount either with a decimal point'),
        (1, lambda chips: chips, "100.5, which counts chips, and 1, which at a scale of 1 counts"),
        (8, lambda chips: chips / 3, "at most 8 decimal places"),
        (1, lambda chips: chips * 1e200, "too large or too small"),
        (1, lambda chips: -float(chips), "must be a whole number from 0"),
    ],
)
def test_an_amount_that_does_not_fit_says_what_would(scale, write, cause):
    assert cause in halved(scale, write).cause


def test_a_hand_needs_players():
    (reading,) = read_text(LINES[0])
    assert (reading.cause, reading.hand) == ("the hand seats no players", "101")
