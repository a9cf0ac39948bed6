from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.errors import BadRecord
from ledger.events import (
    Action,
    Bet,
    BroughtIn,
    Called,
    Checked,
    Commented,
    Dealt,
    Discarded,
    Folded,
    Mucked,
    Post,
    Posted,
    Raised,
    Seated,
    Shown,
    StackCounted,
    Won,
)
from ledger.formats.files.reading import read_paths, read_text
from ledger.formats.phh.fields import parse, scan
from ledger.formats.phh.readings import possible_readings
from ledger.hand import Hand, Unreadable
from replay import audit

FIXTURES = Path(__file__).parents[4] / "fixtures" / "formats" / "phh"
MIXED = (FIXTURES / "mixed.phhs").read_text(encoding="utf-8")
PLAIN = {
    "variant": "'NT'",
    "antes": "[0, 0, 0]",
    "blinds_or_straddles": "[1, 2, 0]",
    "min_bet": "2",
    "starting_stacks": "[100, 100, 100]",
    "actions": "[]",
}


def phh(**fields):
    text = "".join(f"{key} = {value}\n" for key, value in (PLAIN | fields).items() if value)
    (reading,) = read_text(text)
    return reading


def only(kind, hand):
    return [event for event in hand.events if isinstance(event, kind)]


def test_the_header_is_transcribed():
    (hand,) = read_paths([FIXTURES / "holdem.phh"])
    header = hand.header
    assert (header.hand, header.game, header.betting) == ("2286", "holdem", "no-limit")
    assert (header.scale, header.small_blind, header.big_blind, header.min_bet) == (2, 25, 50, 50)
    assert (header.time, header.zone) == ("2024-03-09T21:05:00", "Europe/Paris")
    assert (header.button, header.table, header.currency) == (3, "Juniper", "USD")
    assert only(Seated, hand) == [
        Seated(5, "Ana", 5000),
        Seated(1, "Ben", 4025),
        Seated(3, "Chen", 6200),
    ]


def test_each_event_has_the_line_of_its_action_or_field():
    (hand,) = read_paths([FIXTURES / "holdem.phh"])
    line = dict(zip(hand.events, hand.lines, strict=True))
    assert line[Posted(1, Post.BIG_BLIND, 50)] == 4
    assert line[Raised(3, 150)] == 12
    assert only(Commented, hand) == [Commented("She thinks for a while.")]
    assert line[Commented("She thinks for a while.")] == 13
    assert line[Bet(3, 200)] == 18
    assert (line[Shown(5)], line[Mucked(3)]) == (26, 27)
    assert line[StackCounted(1, 3975)] == 39


def test_the_big_blind_checks_or_raises_where_others_call():
    limped = "['p3 cc', 'p1 cc', 'p2 {}']"
    assert only(Action, phh(actions=limped.format("cc"))) == [Called(3), Called(1), Checked(2)]
    assert only(Action, phh(actions=limped.format("cbr 6")))[-1] == Raised(2, 6)


def test_stud_cards_lie_up_or_down_by_their_place():
    stud = next(read_text(MIXED))
    assert [event for event in only(Dealt, stud) if event.seat == 1] == [
        Dealt(1, ("As", "Ad"), ("Kh",)),
        Dealt(1, up=("4s",)),
        Dealt(1, up=("7d",)),
        Dealt(1, up=("5c",)),
        Dealt(1, ("Qs",)),
    ]
    assert only(Action, stud)[:5] == [BroughtIn(2), Folded(3), Raised(1, 5), Called(2), Bet(1, 5)]
    assert stud.header.button is None


def test_a_draw_begins_a_new_round():
    draw = list(read_text(MIXED))[1]
    assert only(Discarded, draw) == [Discarded(1, ()), Discarded(2, ("Kd",))]
    assert only(Action, draw) == [Called(2), Checked(1), Bet(1, 4), Called(2)]


@pytest.mark.parametrize(
    ("fields", "posts"),
    [
        (
            {"antes": "[0, 3]", "blinds_or_straddles": "[1, 2]", "starting_stacks": "[9, 9]"},
            [(1, "ante", 3), (2, "small-blind", 1), (1, "big-blind", 2)],
        ),
        (
            {"antes": "[0, 3, 0]", "starting_stacks": "[9, 4, 9]"},
            [(2, "ante", 3), (1, "small-blind", 1), (2, "big-blind", 1)],
        ),
        (
            {"blinds_or_straddles": "[1, 2, 4]"},
            [(1, "small-blind", 1), (2, "big-blind", 2), (3, "straddle", 4)],
        ),
        (
            {"blinds_or_straddles": "[1, 2, -2]"},
            [(1, "small-blind", 1), (2, "big-blind", 2), (3, "entry", 2)],
        ),
        ({"blinds_or_straddles": "[2, 0, 0]"}, [(1, "big-blind", 2)]),
        ({"blinds_or_straddles": "[0, 1, 2]"}, [(2, "small-blind", 1), (3, "big-blind", 2)]),
        ({"blinds_or_straddles": "[0, 2, 4]"}, [(2, "big-blind", 2), (3, "straddle", 4)]),
        ({"variant": "'NS'", "blinds_or_straddles": "[0, 0, 2]"}, [(3, "button-blind", 2)]),
    ],
)
def test_forced_bets(fields, posts):
    assert [(p.seat, p.kind, p.amount) for p in only(Posted, phh(**fields))] == posts


@pytest.mark.parametrize("seats", ["[3, 2, 1]", "[1, 1, 2]", "[1, 2]", "['a', 'b', 'c']"])
def test_seats_that_contradict_the_order_of_play_are_passed_over(seats):
    assert phh(seats=seats).names == {1: "p1", 2: "p2", 3: "p3"}


def test_amounts_are_exact():
    hand = phh(starting_stacks="[0.30000000000000004, 1e2, inf]", winnings="[0, 2.25, 0.0]")
    assert [player.stack for player in only(Seated, hand)] == [30, 10000, None]
    assert only(Won, hand) == [Won(2, 225)]


THREE_WAYS = {
    "antes": "[0, 0, 0, 0]",
    "blinds_or_straddles": "[1.0, 2.0, 0, 0]",
    "starting_stacks": "[2.0, 2.0, 2.0, 2.0]",
    "actions": str(
        [
            "d dh p1 AcKd",
            "d dh p2 AdKh",
            "d dh p3 AhKs",
            "d dh p4 7c2d",
            "p3 cc",
            "p4 cc",
            "p1 cc",
            "p1 sm -",
            "p2 sm -",
            "p3 sm -",
            "p4 sm -",
            "d db As9d5h",
            "d db Jc",
            "d db 3h",
        ]
    ),
}


@pytest.mark.parametrize("level", ["", "1"])
@pytest.mark.parametrize("field", ["finishing_stacks", "winnings"])
@pytest.mark.parametrize(
    ("paid", "codes"),
    [
        ([8 / 3, 8 / 3, 8 / 3, 2e-16], []),
        ([8 / 3, 8 / 3, 0, 8 / 3], ["wrong-winner"]),
        ([8 / 3 + 0.01, 8 / 3 - 0.01, 8 / 3, 0], ["wrong-payout"]),
    ],
)
def test_a_third_of_a_pot_is_a_legal_amount(paid, codes, field, level):
    report = audit(phh(**THREE_WAYS, **{field: str(paid)}, level=level))
    assert [finding.code for finding in report.findings] == codes


@pytest.mark.parametrize(
    ("unit", "ends", "codes"),
    [
        (100, (107, 106), []),
        (100, (108, 105), []),
        (100, (106, 107), ["wrong-odd-chip"]),
        (1, (107, 106), ["wrong-odd-chip"]),
    ],
)
def test_only_decimals_may_split_two_odd_pots_exactly(unit, ends, codes):
    """p1 and p2 put in 8 and 9, and tie for pots of 21 and 9."""

    def amounts(*chips):
        return str([each / unit if unit > 1 else each for each in chips])

    deals = [f"d dh p{n} {cards}" for n, cards in enumerate(["AsKs", "AdKd", "2c3h", "2d3s"], 1)]
    play = ["p3 cbr {}", "p4 cbr {}", "p1 cc", "p2 cc", "d db Ah9c7h"]
    play += ["p1 cc", "p2 cc", "d db Jc", "p1 cc", "p2 cc", "d db 6h", "p1 cc", "p2 cc"]
    hand = phh(
        antes=amounts(0, 1, 0, 0),
        blinds_or_straddles=amounts(1, 2, 0, 0),
        min_bet=amounts(2)[1:-1],
        starting_stacks=amounts(100, 100, 5, 8),
        actions=str(deals + play).format(*amounts(5, 8)[1:-1].split(", ")),
        finishing_stacks=amounts(*ends, 0, 0),
    )
    assert [finding.code for finding in audit(hand).findings] == codes


def test_a_rounded_all_in_is_still_the_whole_stack():
    actions = [
        "p3 cbr 4.333333333333333",
        "p1 cc",
        "p2 f",
        "d db As9d5h",
        "p1 cbr 6.333333333333333",
    ]
    hand = phh(starting_stacks="[10.666666666666666, 100, 100]", actions=str(actions))
    assert only(Bet, hand)[0].amount == only(Seated, hand)[0].stack - only(Raised, hand)[0].to


@pytest.mark.parametrize(
    "own",
    [
        "_sponsors = ['', 'Owl']\n_seen.actions = [\n1]\n",
        "[_notes]\nvariant = 'home'\nactions = 3\nwinnings = 'a lot'\n",
        "[[_notes]]\ntext = 'one'\n[[_notes]]\ntext = 'two'\n",
        "_grid = [\n  [1],\n  [2]\n]\n",
        "_story = '''\n[2]\nvariant = 'PO'\n'''\n",
        '_log = """\nPokerStars Hand #1: Hold\'em No Limit ($1/$2) - 2024/03/09 21:05:00 ET\n"""\n',
    ],
)
@pytest.mark.parametrize("heading", ["", "[{}]\n"])
def test_a_user_s_fields_and_tables_are_ignored(own, heading):
    text = "".join(f"{key} = {value}\n" for key, value in PLAIN.items())
    both = "".join(heading.format(number) + text + own for number in (1, 2))
    assert [reading.events for reading in read_text(both)] == [phh().events] * 2


def test_a_short_stack_may_pay_in_either_order_and_be_called_either_way():
    def amounts(**results):
        hand = phh(antes="[0, 2, 0]", starting_stacks="[9, 3, 9]", actions="['p3 cc']", **results)
        return [[e.amount for e in only(Posted | Called, r)] for r in possible_readings(hand)]

    ante_first, blind_first = [2, 1, 1], [1, 1, 2]  # The ante, the small blind, the big blind.
    assert amounts() == [[*ante_first, 1], [*blind_first, None]]
    assert [*ante_first, None] in amounts(finishing_stacks="[8, 0, 7]")


def test_only_a_tournament_is_known_to_be_unraked():
    assert phh().header.rake_unstated
    assert not phh(level="4").header.rake_unstated


def test_omaha_is_named_by_the_cards_that_everyone_is_dealt():
    def game(*counts):
        deals = [f"d dh p{n} {'??' * count}" for n, count in enumerate(counts, 1)]
        return phh(variant="'PO'", actions=str(deals)).header.game

    assert (game(5, 5, 5), game(4, 5, 4)) == ("five-card-omaha", "omaha")


@pytest.mark.parametrize(
    ("fields", "line", "cause"),
    [
        ({"variant": "'NX'"}, 1, "not a PHH variant"),
        ({"min_bet": ""}, 1, "no 'min_bet' field"),
        ({"min_bet": "nan"}, 4, "not an amount"),
        ({"min_bet": "1e999999"}, 4, "not an amount"),
        ({"min_bet": "-2"}, 4, "not an amount"),
        ({"min_bet": "'2'"}, 4, "must be a number"),
        ({"antes": "[0, 0]"}, 2, "each of the 3 players"),
        ({"actions": "[\n'p3 f',\n'p4 f']"}, 8, "p1 to p3"),
        ({"actions": "['p3 jumps']"}, 6, "not a PHH action"),
        ({"actions": "['d db Zz']"}, 6, "not a card"),
        ({"actions": "[['p3 f']]"}, 6, "list of actions"),
        ({"actions": "[" * 5000}, 1, "nested too deeply"),
        ({"players": "['Ana', 'Ana', 'Ben']"}, 7, "seated twice"),
        ({"hand": "'open"}, 7, "not valid TOML"),
    ],
)
def test_a_broken_hand_names_its_line_and_cause(fields, line, cause):
    broken = phh(**fields)
    assert (broken.line, cause in broken.cause) == (line, True)


def test_a_broken_table_costs_only_itself():
    readings = list(read_text(MIXED.replace("antes = [0, 0]", "antes = [0, 0")))
    assert [type(reading) for reading in readings] == [Hand, Unreadable, Hand]
    assert readings[2].source.line == 26


def test_single_hands_may_be_joined_or_pasted_into_a_message():
    text = (FIXTURES / "holdem.phh").read_text(encoding="utf-8")
    (alone,) = read_text(text)
    readings = read_text(f"Hello Dana,\n\n{text}{text}\nBest wishes\n")
    assert [reading.events for reading in readings] == [alone.events] * 2


def test_the_scanner_reads_what_programs_write():
    lines = MIXED.split("\n\n")[0].split("\n")
    scanned, parsed = scan(lines, 1), parse(lines, 1)
    assert (scanned.values, scanned.lines) == (parsed.values, parsed.lines)


PIECES = ["[", "]", "'", "', '", '"', ", ", "0", "12", ".5", "x", " # ", "\\", "\t", "'''", "é"]
VALUES = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
KEYS = st.sampled_from(["a = ", "b = ", "a.b = ", "a = [", "b = ['", ""])


@settings(max_examples=300, deadline=None)
@given(st.lists(st.tuples(KEYS, VALUES, st.sampled_from(["", "]", "']"])).map("".join), max_size=2))
def test_the_scanner_never_disagrees_with_the_toml_parser(lines):
    try:
        expected = parse(lines, 1).values
    except BadRecord:
        expected = None
    scanned = scan(lines, 1)
    assert scanned is None or scanned.values == expected
