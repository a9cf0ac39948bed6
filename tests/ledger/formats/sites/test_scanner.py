import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.events import Bet, CutShort, LineUnread
from ledger.formats.catalog import formats
from ledger.formats.files.reading import read_text
from ledger.formats.format import MAX_LINE, count_lines, split_at
from ledger.formats.sites.shared.patterns import Patterns
from ledger.hand import Hand, Source, Unreadable
from replay import audit
from tests.ledger.formats.samples import events, read, refusal, sample

SAMPLES = [
    "pokerstars/cash.txt",
    "ggpoker/cash.txt",
    "coinpoker/cash.txt",
    "winamax/cash.txt",
    "fulltilt/cash.txt",
]
CASH = "pokerstars/cash.txt"


@pytest.mark.parametrize("change", [(" - ", " – "), ("'", "’")])
@pytest.mark.parametrize("path", SAMPLES)
def test_a_mail_programs_typography_changes_nothing(path, change):
    text = sample(path)
    assert read(text.replace(*change)).events == read(text).events


@pytest.mark.parametrize("amount", ["$1,234.50", "1.234,50 €", "1\xa0234,50 kr", "CHF 1'234.50"])
def test_an_amount_may_be_in_any_notation(amount):
    hand = read(sample(CASH), ("bets $6", f"bets {amount}"))
    assert events(hand, Bet)[-1] == Bet(3, 123450)


def test_an_unknown_line_is_reported_with_its_number():
    hand = read(sample(CASH), ("Ben: folds", "Ben: dithers"))
    [unread] = events(hand, LineUnread)
    assert unread.text == "Ben: dithers"
    assert hand.line_of(hand.events.index(unread)) == 11


def test_a_last_line_that_puts_a_figure_to_a_player_is_not_taken_for_prose():
    hand = read(sample(CASH) + "Ana: is refunded $5\n")
    assert [unread.text for unread in events(hand, LineUnread)] == ["Ana: is refunded $5"]


def test_a_hand_without_its_summary_is_cut_short():
    assert read(sample(CASH).partition("*** TURN")[0]).events[-1] == CutShort()


@pytest.mark.parametrize("path", SAMPLES)
def test_a_hand_that_lost_its_header_is_reported_and_spoils_no_other(path):
    first, headless = sample(path), sample(path, 1).partition("\n")[2]
    hand, lost = read_text(first + headless)
    assert isinstance(hand, Hand)
    assert hand.events == read(first).events
    assert isinstance(lost, Unreadable)
    assert "no header" in lost.cause


def test_an_overlong_line_is_refused():
    refused = refusal(sample(CASH), ("good luck", "a" * MAX_LINE))
    assert refused.line == 16
    assert "longer than" in refused.cause


def test_splitting_loses_no_text_and_counts_every_kind_of_line_end():
    blocks = ["note\r\nHand #1\rx\n", "y\ncut offHand #2\n"]
    passages = list(split_at(r"Hand #\d", "#")(blocks))
    assert [(passage.line, passage.text) for passage in passages] == [
        (1, "note\r\n"),
        (2, "Hand #1\rx\ny\ncut off"),
        (5, "Hand #2\n"),
    ]


@pytest.mark.parametrize("end", ["small blind $0.", "raises $2 to $3", "Rake $1."])
def test_a_figure_at_which_the_file_stops_is_not_believed(end):
    hand = read("".join(sample(CASH).partition(end)[:2]))
    assert [unread.text.endswith(end) for unread in events(hand, LineUnread)] == [True]


@pytest.mark.parametrize("path", [*SAMPLES, "wpn/cash.txt", "ignition/cash.txt"])
def test_a_file_that_stops_at_any_character_accuses_nobody(path):
    text = sample(path)
    for end in range(text.index("*** FLOP"), len(text)):
        assert audit(next(read_text(text[:end]))).verdict != "violation", text[:end][-60:]


def test_a_last_line_that_accounts_for_the_pot_needs_no_line_end():
    text = sample(CASH)
    assert audit(read(text[: text.index("\n", text.index("| Rake"))].rstrip())).verdict == "clean"


@given(st.text(st.sampled_from("a\r\n\v\x1c\x85\u2028é"), max_size=12))
def test_lines_are_cut_and_counted_at_the_same_ends(text):
    lines = re.split(r"\r?[\n\v\u2028]|\r", text)
    assert (Source("", None, text=text).lines(), count_lines(text)) == (lines, len(lines) - 1)


def test_every_group_of_every_pattern_is_a_parameter_of_its_verb():
    formats()
    tables = [
        table
        for name, module in list(sys.modules.items())
        if name.startswith("ledger.formats.sites.")
        for table in vars(module).values()
        if isinstance(table, Patterns)
    ]
    rows = [row for table in tables for row in (*table.after_name.rows, *table.whole_line.rows)]
    assert len(rows) > 300
    assert [row.pattern for row in rows if row.fit("\n")] == []  # Binds each, or raises.
