"""Sheets that come out of word processors, and times as people write them."""

import re

import pytest

from ledger import events as ev
from ledger.formats.files.reading import read_text
from ledger.formats.jsonl import write_events
from ledger.formats.sheet import LiveSheet
from replay import audit

LINES = [
    "hand: 7",
    "game: holdem",
    "blinds: 1/2.50",
    "dealer: Dana",
    "time: 2026-03-01 21:40",
    "seat 1: Ana 200; seat 2: Ben",
    "Ana posts small blind 1; Ben posts big blind 2.50",
    "deal Ana As Kd",
    "Ana folds",
    "Ben wins 2 from main pot",
]
SEATS = "game: holdem\nseat 1: Ana 200\nseat 2: Ben 200\n"


def read(text):
    (reading,) = read_text(text)
    return reading


@pytest.mark.parametrize(
    "layout",
    [
        "• {}\n",
        "\uf0b7\t{}\n",
        "- {}\n",
        " * {}\n",
        "{n}. {}\n",
        "{n}) {}\n",
        "({n})\t{}.\n",
        "{}.\n",
        "{} .\n",
        "{}. # Really.\n",
        "{}\u2028",
        "{}\u2029",
        "{}\x0b",
    ],
)
def test_a_word_processor_s_layout_changes_neither_events_nor_lines(layout):
    typed = "".join(layout.format(line, n=n) for n, line in enumerate(LINES * 2, 1))
    plain = read_text("\n".join(LINES * 2))
    assert [(h.events, h.lines) for h in read_text(typed)] == [(h.events, h.lines) for h in plain]


def test_a_live_sheet_takes_them_too():
    sheet = LiveSheet()
    sheet.feed(SEATS + "Ana checks")
    assert sheet.feed("2. Ben bets 4.\u2028• Ana folds.") == [ev.Bet(2, 4), ev.Folded(1)]


def test_a_separator_in_quotes_is_only_text():
    hand = read(SEATS + 'note: "one\u2028two"')
    assert hand.events[-1] == ev.Commented("one\u2028two")
    assert read(write_events(hand)).events == hand.events


def test_an_abbreviation_and_a_note_keep_their_full_stops():
    hand = read(SEATS + "seat 3: Chen Jr.\ndealer: Dana K.\nmisdeal Chen Jr.\nnote: It flipped.")
    assert (hand.names[3], hand.header.dealer) == ("Chen Jr.", "Dana K.")
    assert (hand.events[-2].seat, hand.events[-1].text) == (3, "It flipped.")


@pytest.mark.parametrize(
    ("seated", "typed"),
    [("O'Neil", "O’Neil"), ("O’Neil", "O'Neil"), ("D'Arcy", "D‘Arcy"), ("José", "Jose\u0301")],
)
def test_typography_makes_no_new_name(seated, typed):
    hand = read(SEATS + f"seat 3: {seated} 200\n{typed} checks; {typed} folds")
    assert (hand.names[3], hand.events[-2:]) == (seated, (ev.Checked(3), ev.Folded(3)))
    assert "seated twice" in read(SEATS + f"seat 3: {seated} 200\nseat 4: {typed} 200").cause


@pytest.mark.parametrize(
    "slip",
    [
        "seat 3: Jose 200\nJosé checks\nJosé folds",
        "seat 3: 张三丰 200\n张三 checks\n张三 folds",
        "3 Zoë 200\nZoë folds",
        "seat 3: Zoë 200\nZoë checks rake 2",
        "seat 3: 张三 200\n张三 checks rake 2",
        "Ana «folds»",
        "Ana ñ",
        "deal Ana é Ks",
        "Émile: hello",
        "李四: hello",
    ],
)
def test_an_english_sheet_gets_its_advice_in_english(slip):
    assert set(re.findall(r"[\u3400-\u9fff：；]", read(SEATS + slip).cause)) <= set(slip)


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("3/25/2026 9:40 PM", "2026-03-25T21:40"),
        ("25.03.2026 21.40", "2026-03-25T21:40"),
        ("3/3/2026", "2026-03-03"),
        ("2026/03/01 21:40:05", "2026-03-01T21:40:05"),
        ("2026-3-1 9:40", "2026-03-01T09:40"),
        ("2026–03–01 21:40", "2026-03-01T21:40"),
        ("2026-03-01 09:40 pm", "2026-03-01T21:40"),
        ("March 1, 2026", "2026-03-01"),
        ("Sunday 1st March 2026 at 9pm", "2026-03-01T21:00"),
        ("1 Mar 2026 21:40 UTC+8", "2026-03-01T21:40+08:00"),
        ("2026年3月1日 晚上9点40分", "2026-03-01T21:40"),
        ("2026-03-01 evening", "2026-03-01 evening"),
        ("21:40", "21:40"),
        ('"3/1"', "3/1"),
    ],
)
def test_the_usual_spellings_of_a_time(typed, time):
    assert read(f"{SEATS}time: {typed}").header.time == time


def test_a_zone_s_name_gives_no_offset():
    header = read(f"{SEATS}time: March 1, 2026 9:40 PM EST").header
    assert (header.time, header.zone) == ("2026-03-01T21:40", "EST")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/1/2026", "day and month could swap; did you mean '2026-01-03' or '2026-03-01'?"),
        ("01.03.2026 21:40", "day and month could swap"),
        ("25/03/26", "day and year could swap"),
        ("March 1", "not a date with a day, a month and a year"),
        ("30/02/2026", "not a date"),
    ],
)
def test_a_day_is_never_guessed(typed, cause):
    hand = read(f"{SEATS}time: {typed}")
    [note] = [finding for finding in audit(hand).findings if finding.code == "time-unclear"]
    assert (hand.header.time, cause in note.message) == (typed, True)
