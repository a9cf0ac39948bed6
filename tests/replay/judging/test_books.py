"""Which book applies, what it cites, and a room's own."""

import re

import attrs
import pytest

from ledger.errors import FloorcallError
from replay import Verdict, audit, load_book
from replay.checks.codes import CODES
from replay.rules.book import Book
from replay.rules.book_files import book_names
from replay.rules.games import find_game
from tests.replay.harness import assert_play, awards, blinds, flop, limit, read, seats, violations

FOURTH_RAISE = "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\nBen raises to 20"


@pytest.fixture
def room(tmp_path):
    def load(text, name="room"):
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return load_book(tmp_path / f"{name}.toml")

    return load


def test_the_book_is_the_one_given_then_the_records_then_the_sites():
    hand = read(blinds(9, 9, rules="tda", more="site: pokerstars"))
    assert audit(hand, load_book("roberts")).rules == "roberts"
    assert audit(hand).rules == "tda"
    assert audit(read(blinds(9, 9, rules=None, more="site: pokerstars"))).rules == "pokerstars"
    assert audit(read(blinds(9, 9, rules=None))).rules == "wsop-live"


def test_an_assumed_book_accuses_only_of_what_every_room_forbids():
    sheet = blinds(99, 99, 99, 99, **limit(4), rules=None)
    report = assert_play(sheet + "Dana posts straddle 8  # undecided: illegal-straddle")
    assert "cardroom would allow it" in report.findings[0].message
    assert_play(sheet + "Chen raises to 9  # finding: wrong-bet-size")


@pytest.mark.parametrize(("rules", "mark"), [("pokerstars", "finding"), ("online", "undecided")])
def test_a_site_whose_short_deck_order_is_unknown_is_given_both(rules, mark):
    sheet = seats(1, 1, game="short-deck, bomb-pot", rules=rules) + "everyone antes 1\n"
    sheet += "board 9s 8d 7c Kh Kd; Ana shows Ts 6d; Ben shows Ks Qc\n"
    assert_play(sheet + f"Ben wins 2  # {mark}: wrong-winner")


@pytest.mark.parametrize("name", book_names())
def test_every_citation_is_of_a_setting_or_a_code(name):
    assert set(load_book(name).citations) <= {*attrs.fields_dict(Book), *CODES}


@pytest.mark.parametrize(
    ("rules", "rule"), [("roberts", "Robert's Rules of Poker, Betting 3"), ("cardroom", None)]
)
def test_only_a_confirmed_rule_is_cited(rules, rule):
    report = assert_play(
        flop(99, 99, 99, **limit(4), rules=rules) + f"{FOURTH_RAISE}  # finding: raise-past-cap"
    )
    assert report.findings[0].rule == rule


def test_a_room_changes_a_setting_and_is_cited_for_it(room):
    room('extends = "wsop-live"\ntitle = "Sample Club"\nraise_cap = 3', "club")
    sheet = flop(99, 99, 99, **limit(4)) + f"{FOURTH_RAISE}  # finding: raise-past-cap"
    assert (
        assert_play(sheet, room('extends = "club.toml"')).findings[0].rule
        == "Sample Club (house rule)"
    )


def test_a_room_sets_its_chip_and_its_suit_order(room):
    tie = (
        seats(15, 15, game="holdem, bomb-pot")
        + "everyone antes 15; house adds 5; board As Ks Qs Js Ts\n"
    )
    assert awards(tie + "Ana shows 2c 2d; Ben shows 3c 3d", room("chip = 5")) == {
        "Ana": 20,
        "Ben": 15,
    }
    flushes = (
        seats(5, 5, game="suoha")
        + "everyone antes 5; deal Ana Ac up Kc Qc Jc 9c; deal Ben Ad up Kd Qd Jd 9d"
    )
    assert awards(flushes, room('suit_order = "shdc"')) == {"Ben": 10}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "\nraise_cpa = 3",
            "room.toml:2: there is no setting 'raise_cpa'; did you mean 'raise_cap'?",
        ),
        ('heads_up = "nevr"', "did you mean 'never'? The choices are round-start, before-cap"),
        ('raise_cap = "three"', "raise_cap must be a whole number"),
        ("raise_cap = -1", "raise_cap must be a whole number"),
        ("kills = 1", "kills must be true or false"),
        ("chip = 'five'", "chip must be an amount"),
        ("[rake]\ncap = 3", "rake needs a value for percent"),
        (
            '[rake]\npercent = 5\nunit = 1\n[rake.by_big_blind."2"]\nunit = 1',
            "room.toml:5: there is no setting 'unit'",
        ),
        ("rake = 5", "rake must be a table"),
        ("suit_order = 'sshd'", "each suit once"),
        ("[pay_tables.pair-or-suited]\npairs = 4", "did you mean 'pair'?"),
        ("extends = 'robert'", "did you mean 'roberts'?"),
        ("extends = 'room.toml'", "extends itself"),
        ("raise_cap =", "not a TOML rule book"),
    ],
)
def test_a_mistake_in_a_book_is_named(room, text, said):
    with pytest.raises(FloorcallError, match=re.escape(said)):
        room(text)


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("game: holdm", "did you mean 'holdem'?"),
        ("game: suoha, ace-lo", "'ace-low'?"),
        ("game: razz\nrules: tdaa", "'tda'?"),
    ],
)
def test_a_mistyped_game_or_book_is_unreadable_at_its_line(header, said):
    report = audit(read(f"seat 1: Ana 9\n{header}"))
    assert report.verdict is Verdict.UNREADABLE
    assert said in report.findings[0].message
    assert report.findings[0].line == 2 + header.count("\n")


def test_a_record_cannot_name_a_file_as_its_book(room, tmp_path):
    room("raise_cap = 9")
    assert (
        audit(read(f"game: razz; seat 1: Ana 9; rules: {tmp_path}/room.toml")).verdict
        is Verdict.UNREADABLE
    )


HOUSE_GAME = "game: three-card-holdem; rules: {rules}; seat 1: Ana 200; Ana wagers 10 on ante\n"
SHORT_DECK = seats(9, 9, game="short-deck", rules="{rules}", more="ante: 1; button-blind: 1")
SHORT_DECK += "everyone antes 1; Ben posts button blind 1\n"
RUN_OUT = "Ana all-in; Ben calls; board Kd 8s 7c Jh 9d; Ana shows Ac Ad; Ben shows Qc Qd\n"


@pytest.mark.parametrize(
    ("sheet", "rules", "rule"),
    [
        (HOUSE_GAME + "deal Ana As As", "wsop-live", None),
        (HOUSE_GAME + "deal Ana As Ks Qs", "tda", None),
        (HOUSE_GAME + "deal Ana As Ks; misdeal", "wsop-live", None),
        (SHORT_DECK + "deal Ana 5s As", "wsop-live", None),
        (SHORT_DECK + "deal Ana 5s As", "tda", "Poker TDA Rules 2024, rules 35A and 35D"),
        (SHORT_DECK + "deal Ana As As", "wsop-live", "WSOP Live Action Rules 2026, rule 116"),
        (SHORT_DECK + RUN_OUT + "Ben wins 18", "wsop-live", None),
        (SHORT_DECK + "Ana raises to 1.5", "wsop-live", None),
        (
            SHORT_DECK + "Ana raises to 2",
            "wsop-tournament",
            "WSOP Tournament Rules 2024, section IX",
        ),
    ],
)
def test_a_book_is_cited_only_for_what_it_covers(sheet, rules, rule):
    (finding,) = violations(sheet.format(rules=rules))
    assert finding.rule == rule


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("唆哈", "梭哈"),
        ("德州朴克", "德州扑克"),
        ("suoha ace-low", "suoha, ace-low"),
        ("梭哈 ace low", "梭哈, ace-low"),
        ("Five Card Stud small-bets-late last-card-down", "five-card-stud, small-bets-late, last-"),
        ("RAZ", "razz"),
        ("big o8", "big-o"),
    ],
)
def test_a_mistyped_game_gets_a_guess(typed, meant):
    with pytest.raises(FloorcallError, match=f"did you mean '{meant}"):
        find_game(typed)
