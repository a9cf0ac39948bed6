"""Sheets lose nothing: whatever is written reads back the same."""

import types
import typing
from enum import Enum
from pathlib import Path

import attrs
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from ledger import events as ev
from ledger.cards import EVERY_CARD, Cards
from ledger.formats.files.reading import read_text
from ledger.formats.sheet import LiveSheet, statement, write_sheet
from ledger.hand import Hand
from ledger.money import MAX_CHIPS, MAX_SCALE

FIXTURES = Path(__file__).parents[3] / "fixtures" / "formats" / "sheet"

AWKWARD = [
    *["Ana", "ana", "Ana Maria", "Ana up", "Ana calls 5", "O'Brien", "Mary-Jane", "Player 2", "7"],
    *["house", "the house", "dealer", "everyone", "deal", "board", "rake", "seat 1", "folds"],
    *["Ks", "x", "up", "to", "and", "at", "by", "yes", "hand: 2", "sitting out", "USD", "?", ""],
    *[
        "张三",
        "张三丰",
        "庄家",
        "梭哈",
        "Ａｎａ",
        "a;b",
        "a#b",
        '"',
        "＂",
        "\\",
        "“a”",
        " a\xa0",
        "a\nb",
    ],
]
TEXT = st.sampled_from(AWKWARD) | st.text(max_size=6) | st.text("aZ1_ -:.,/'中", max_size=6)
CHIPS = st.integers(0, 2000) | st.integers(0, MAX_CHIPS)
CARDS = st.lists(st.sampled_from(sorted(EVERY_CARD)) | st.just("??"), max_size=4).map(tuple)
SEATS = (0, 1, 2, 10)
SEAT_FIELDS = {"seat", "seats", "eligible", "payer", "payee"}
KINDS = [
    kind
    for kind in (getattr(ev, name) for name in ev.__all__)
    if hasattr(kind, "tag") and kind not in (ev.HandStarted, ev.Seated)
]


def values(hint, name):
    """Anything that a field can hold, from its type alone, so that a new field is covered too."""
    inner = typing.get_args(hint)
    if types.NoneType in inner:
        return st.none() | values(inner[0], name)
    if hint == Cards and name in ("cards", "down", "up"):
        return CARDS
    if inner:
        return st.lists(values(inner[0], name), max_size=3).map(tuple)
    if attrs.has(hint):
        return instances(hint)
    if hint is int:
        return st.sampled_from([*SEATS, ev.HOUSE]) if name in SEAT_FIELDS else CHIPS
    return (
        st.sampled_from(hint) if issubclass(hint, Enum) else {str: TEXT, bool: st.booleans()}[hint]
    )


def instances(kind, **fixed):
    hints = typing.get_type_hints(kind)
    fields = {n: values(hints[n], n) for n in attrs.fields_dict(kind) if n != "derived"}
    if kind is ev.PaidAside:
        fields["amount"] = st.integers(-500, 500)
    if kind is ev.DealtDown:
        fields["up"] = st.just(())
    return st.builds(kind, **(fields | fixed))


HEADERS = instances(ev.HandStarted, scale=st.integers(0, MAX_SCALE))
TABLES = st.tuples(*(instances(ev.Seated, seat=st.just(seat)) for seat in SEATS))
PLAY = st.lists(st.one_of([instances(kind) for kind in KINDS]), min_size=1, max_size=12)
PLAIN = (ev.HandStarted(game="holdem"), ev.Seated(1, "Ana", 200))


def quick(examples):
    return settings(
        max_examples=examples,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )


def read_back(*hands):
    readings = list(read_text("".join(write_sheet(Hand(events)) for events in hands)))
    return [getattr(reading, "events", None) or reading.cause for reading in readings]


@quick(80)
@given(HEADERS, TABLES, PLAY)
def test_any_hand_reads_back_the_same(header, table, play):
    # With `bets:` and no structure, a wager that has no size tells the reader that it is limit.
    unsized = any(isinstance(event, ev.Moved | ev.Measured) for event in play)
    assume(header.betting or not (header.small_bet and unsized))
    events = (header, *table, *play)
    assert read_back(events, events) == [events, events]


@pytest.mark.parametrize("kind", KINDS)
@quick(5)
@given(data=st.data())
def test_each_kind_of_event_has_a_statement(kind, data):
    event = data.draw(instances(kind))
    table = [ev.Seated(seat, f"p{seat}") for seat in SEATS]
    sheet = LiveSheet([ev.HandStarted(game="holdem", scale=2), *table])
    assert sheet.feed(statement(event, {p.seat: p.name for p in table}, 2)) == [event]


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_is_never_mistaken(name):
    events = (
        *PLAIN,
        ev.Seated(2, name),
        *(ev.Posted(2, ev.Post.ANTE, 1), ev.Dealt(2, ("Ks",), ("9h",)), ev.Dealt(1, (), ("9c",))),
        *(ev.Called(1, 5, True), ev.Shown(ev.HOUSE, ("3c",)), ev.Showdown((1, 2)), ev.Won(2, 9)),
        *(ev.DealerErred(ev.Mishap.EXPOSED_CARD, seat, ("Ks",)) for seat in (2, None)),
    )
    assert read_back(events) == [events]


@pytest.mark.parametrize(("name", "stack"), [("张三1", None), ("张三有", 200)])
@pytest.mark.parametrize("play", [ev.Folded(2), ev.Folded(3)])
def test_the_end_of_a_name_is_not_read_back_as_a_stack(name, stack, play):
    events = (*PLAIN, ev.Seated(2, "张三"), ev.Seated(3, name, stack), play)
    assert read_back(events) == [events]


def test_derived_events_are_left_out_and_a_slip_is_still_the_one_taken_back():
    derived = ev.RaiseCapHit(20, derived=ev.Derivation("tda", "1"))
    events = (*PLAIN, derived, ev.Folded(1), ev.TakenBack(3), ev.TakenBack(2))
    assert read_back(events) == [(*PLAIN, ev.Folded(1), ev.TakenBack(2))]


def test_a_sheet_is_written_in_plain_words():
    header = ev.HandStarted(hand="7", game="holdem", scale=2, small_blind=50, big_blind=100)
    events = (header, ev.Seated(1, "张三", 20000), ev.Raised(1, 250, all_in=True), ev.Won(1, 5, 0))
    assert write_sheet(Hand(events)).splitlines() == [
        "hand: 7",
        "game: holdem",
        "blinds: 0.50/1.00",
        "precision: 2",
        "seat 1: 张三 200.00",
        "张三 raises to 2.50 all-in",
        "张三 wins 0.05 from main pot",
    ]
