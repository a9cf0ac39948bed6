"""Blinds and antes: who posts them, and how much."""

import pytest

from replay import Verdict, audit
from tests.replay.harness import (
    DEEP,
    assert_play,
    blinds,
    house,
    read,
    seats,
    turn_after,
    violations,
)


def test_a_small_blind_may_be_rounded_down():
    assert_play(blinds(*DEEP, betting="limit 5/10", small=2, big=5) + "Chen calls 5; Ana calls 3")


@pytest.mark.parametrize(
    "posts",
    [
        "Ana posts small blind 1\nBen posts big blind 3  # finding: wrong-forced-bet\nChen folds",
        "Ana posts small blind 1  # finding: wrong-forced-bet\nBen folds",
        "Ben posts big blind 2  # finding: wrong-forced-bet\nChen folds",
        "Ben posts small blind 1  # finding: wrong-forced-bet\nChen posts big blind 2\nDana folds",
        "Ana posts big blind 2; Ben folds",  # A dead small blind.
        "Ana posts small blind 1; Ana posts big blind 2; Ben calls 2",  # Buying the button.
        "Ana posts small blind 1; Ben posts big blind 2; Dana posts 2; Chen folds; Dana checks",
        "Dana posts big blind 2; Ana posts small blind 1; Ben posts big blind 2; Chen folds",
        "Ana posts small blind 1; Ben posts big blind 2\n"
        "Dana posts 1  # finding: wrong-forced-bet\nChen folds",
    ],
)
def test_blinds(posts):
    assert_play(seats(*DEEP, 500, more="blinds: 1/2") + posts)


def test_a_missed_small_blind_is_dead():
    assert turn_after(blinds(*DEEP) + "Chen posts small blind 1").call == 2


def test_everyone_must_ante_unless_one_antes_for_all():
    start = seats(*DEEP, more="blinds: 1/2; ante: 1")
    posts = "Ana posts small blind 1; Ben posts big blind 2"
    assert_play(f"{start}Ben antes 3; {posts}; Chen folds")
    assert_play(
        f"{start}Ana antes 1; Ben antes 1; {posts}  # finding: wrong-forced-bet\nChen folds"
    )


def test_a_sheet_that_posts_nothing_accuses_nobody():
    report = audit(read(seats(*DEEP, more="blinds: 1/2") + "Chen calls 2; Ana calls 1; Ben checks"))
    assert report.verdict is Verdict.UNVERIFIABLE
    assert report.findings[0].code == "taken-as-read"


@pytest.mark.parametrize("ante", ["8", "8 all-in"])
def test_nothing_is_assumed_of_a_blind_whom_the_ante_put_all_in(ante):
    sheet = f"""game: short-deck; betting: no-limit; button-blind: 10; ante: 10
        seat 1: Ana 8; seat 2: Ben 200; seat 3: Chen 200; button: 1
        Ben antes 10; Chen antes 10; Ana antes {ante}; Ben calls 10; Chen calls 10"""
    assert "taken-as-read" not in [finding.code for finding in assert_play(sheet).findings]


def test_only_the_blind_who_has_chips_left_is_taken_to_have_posted():
    sheet = """game: holdem; betting: no-limit; blinds: 5/10; ante: 1
        seat 1: Ana 1; seat 2: Ben 200; seat 3: Chen 200; button: 3
        Ana antes 1; Ben antes 1; Chen antes 1; Chen calls 10; Ben checks"""
    assert audit(read(sheet)).findings[0].message == "the blind is taken as posted: Ben 10"


BIG = "Ben posts big blind 4"
POSTED = f"Ana posts small blind 2; {BIG}"


@pytest.mark.parametrize(
    ("posts", "message", "rule"),
    [
        ("Ben posts big blind 5", "Ben posted 5, but the big blind was 4", None),
        ("Chen posts big blind 4", "the big blind was Ben's, but Chen posted it", "rule 155"),
        ("", "the big blind was Ben's, but nobody posted it", "rule 155"),
        (f"{BIG}; Dana posts 3", "Dana posted 3, but the blind to come in was 4", None),
        (f"{BIG}; Dana posts kill 9", "Dana posted 9, but the kill was 8", "rules 193-207"),
        (f"{BIG}; Chen posts straddle 9", "straddled for 9, but a straddle is 8", "rule 165"),
        (f"{BIG}; Dana posts kill 8; Chen posts straddle 8", "allowed in a kill pot", "rule 165"),
    ],
)
def test_a_wrong_post_is_told_its_figures_and_its_rule(posts, message, rule):
    sheet = seats(*DEEP, 500, betting="limit 4/8", more="blinds: 2/4")
    finding = violations(f"{sheet}Ana posts small blind 2; {posts}; Chen folds")[0]
    assert finding.message.endswith(message)
    assert finding.rule == (rule and f"WSOP Live Action Rules 2026, {rule}")


def test_heads_up_the_button_must_post_the_small_blind():
    sheet = seats(50, 50, more="blinds: 1/2") + "Ana posts small blind 1; Ben posts big blind 2\n"
    (finding,) = violations(sheet + "Ana folds")
    assert (finding.code, finding.player, finding.rule) == ("wrong-forced-bet", "Ana", None)


@pytest.mark.parametrize(("small", "big"), [("Ana", "Ben"), ("Ben", "Ana")])
def test_heads_up_a_button_on_an_empty_seat_places_no_blind(small, big):
    sheet = seats(50, 50, more="blinds: 1/2").replace("button: 2", "button: 3")
    assert_play(sheet + f"{small} posts small blind 1; {big} posts big blind 2; {small} folds")


def test_three_handed_the_rule_on_the_button_is_cited():
    sheet = seats(*DEEP, more="blinds: 1/2") + "Ben posts small blind 1; Chen posts big blind 2\n"
    assert violations(sheet + "Ana folds")[0].rule.endswith("rule 155")


def test_a_button_blind_must_come_from_the_button():
    sheet = (
        seats(*DEEP, game="short-deck") + "everyone antes 1; Ben posts button blind 1; Chen folds"
    )
    (finding,) = violations(sheet)
    assert (finding.message, finding.rule) == (
        "the button blind was Chen's, but Ben posted it",
        None,
    )


def test_a_site_may_take_the_blinds_from_any_seats():
    sheet = seats(*DEEP, rules="online", more="blinds: 1/2")
    assert_play(sheet + "Ben posts small blind 1; Chen posts big blind 2; Ana folds")


@pytest.mark.parametrize("posts", ["Ana posts small blind 2", "Ana antes 1; Ben antes 1", POSTED])
def test_nothing_is_missing_until_the_betting_begins(posts):
    assert_play(seats(*DEEP, betting="limit 4/8", more="blinds: 2/4; ante: 1; kill: full") + posts)


@pytest.mark.parametrize(("post", "legal"), [(1, True), (2, True), (3, False)])
def test_a_site_may_deal_a_newcomer_in_for_either_blind(post, legal):
    sheet = blinds(*DEEP, 500) + f"Dana posts {post}; Chen folds"
    assert (not violations(sheet, house(entry_blind="either-blind"))) == legal


def test_being_all_in_excuses_only_a_post_that_is_too_small():
    sheet = seats(500, 3, 500, more="blinds: 1/2") + "Ana posts small blind 1\n"
    assert_play(sheet + "Ben posts big blind 3  # finding: wrong-forced-bet")


def test_a_big_blind_ante_does_not_excuse_the_blinds():
    sheet = seats(*DEEP, more="blinds: 1/2; ante: 2") + "Ben antes 2; Ana posts small blind 1\n"
    assert_play(sheet + "Ben posts big blind 3  # finding: wrong-forced-bet")


@pytest.mark.parametrize(
    ("antes", "missing"),
    [
        ("Chen antes 3", []),
        ("Ana antes 1", ["Ben", "Chen"]),
        ("Ben antes 1; Chen antes 1", ["Ana"]),
        ("", ["Ana", "Ben", "Chen"]),
    ],
)
def test_only_the_big_blind_or_the_button_antes_for_all(antes, missing):
    found = violations(blinds(*DEEP, more="ante: 1") + f"{antes}; Chen folds")
    assert [finding.player for finding in found] == missing


def test_a_blind_that_took_the_whole_stack_excuses_the_ante():
    assert_play(blinds(1, 500, 500, more="ante: 1") + "Ben antes 1; Chen antes 1; Chen folds")


@pytest.mark.parametrize(
    ("rule", "ante", "blind", "legal"),
    [
        ("blind-first", 4, 10, True),
        ("blind-first", 10, 4, False),
        ("ante-first", 10, 4, True),
        ("ante-first", 4, 10, False),
        ("as-recorded", 10, 4, True),
    ],
)
def test_which_a_short_big_blind_pays_first(rule, ante, blind, legal):
    sheet = seats(500, 14, 500, more="blinds: 5/10; ante: 10")
    sheet += f"Ben antes {ante}; Ana posts small blind 5; Ben posts big blind {blind}"
    assert (not violations(sheet, house(big_blind_ante=rule))) == legal


def test_with_no_book_named_either_may_be_paid_first():
    sheet = seats(500, 14, 500, rules=None, more="blinds: 5/10; ante: 10") + "Ben antes 10\n"
    assert_play(
        sheet + "Ana posts small blind 5; Ben posts big blind 4  # undecided: wrong-forced-bet"
    )


def test_a_short_blind_with_chips_behind_is_one_fault_beside_its_ante():
    sheet = seats(*DEEP, more="blinds: 5/10; ante: 10") + "Ben antes 10; Ana posts small blind 5\n"
    assert_play(sheet + "Ben posts big blind 4  # finding: wrong-forced-bet")


def test_a_site_that_lets_newcomers_post_less_still_wants_the_whole_big_blind():
    sheet = seats(*DEEP, rules="pokerstars", more="blinds: 1/2") + "Ana posts small blind 1\n"
    assert_play(sheet + "Ben posts big blind 1  # finding: wrong-forced-bet")


def test_a_newcomers_big_blind_is_not_taken_for_the_short_one():
    sheet = seats(500, 14, 500, 500, more="blinds: 5/10; ante: 10") + "Dana posts big blind 10\n"
    sheet += "Ben antes 10; Ana posts small blind 5\n"
    assert_play(sheet + "Ben posts big blind 4  # finding: wrong-forced-bet")
