"""Straddles and kill pots."""

import pytest

from tests.replay.harness import (
    DEEP,
    assert_play,
    blinds,
    limit,
    seats,
    stud,
    turn_after,
    violations,
)


@pytest.mark.parametrize(
    ("rules", "straddle", "legal"),
    [
        ("wsop-live", "Chen posts straddle 4", True),
        ("wsop-live", "Eli posts straddle 4", True),
        ("wsop-live", "Chen posts straddle 4; Dana posts straddle 8", True),
        ("wsop-live", "Dana posts straddle 4", False),
        ("wsop-live", "Chen posts straddle 5", False),
        ("roberts", "Eli posts straddle 4", False),
        ("tda", "Chen posts straddle 4", False),
        ("cardroom", "Dana posts straddle 5", True),
    ],
)
def test_straddles(rules, straddle, legal):
    mark = "" if legal else "# finding: illegal-straddle"
    assert_play(blinds(*DEEP, 500, 500, rules=rules) + f"{straddle}  {mark}")


def test_a_full_kill_doubles_the_limits_and_the_killer_acts_in_turn():
    sheet = blinds(*DEEP, 500, **limit(4), more="kill: full") + "Dana posts kill 8\n"
    assert (turn_after(sheet).seat, turn_after(sheet).sizes) == (3, (16,))
    assert_play(
        sheet + "Chen calls 8; Dana checks; Ana folds; Ben calls 4; board Kd 8s 3c; Ben bets 8"
    )


def test_a_kill_must_be_posted_in_full_where_kills_are_played():
    start = blinds(*DEEP, **limit(4), more="kill: full")
    assert_play(start + "Chen posts kill 6  # finding: wrong-forced-bet\nChen calls 2")
    assert_play(start.rstrip() + "  # finding: wrong-forced-bet\nChen folds")
    tda = blinds(*DEEP, **limit(4), rules="tda")
    assert_play(tda + "Chen posts kill 8  # finding: wrong-forced-bet\nChen checks")


BIG = "Ben posts big blind 4"
POSTED = f"Ana posts small blind 2; {BIG}"


@pytest.mark.parametrize(
    ("posts", "legal"),
    [
        ("Ana posts small blind 2; Ben posts kill 8", True),
        (f"{POSTED}; Ben posts kill 4", True),
        (f"{POSTED}; Ana posts kill 6", True),
        (f"{POSTED}; Ben posts kill 8", True),
        (f"{POSTED}; Dana posts kill 8; Chen posts 8", True),
        (f"{POSTED}; Dana posts kill 2", False),
        ("Ana posts small blind 2; Dana posts kill 8", False),
        ("Ana posts small blind 2; Chen posts big blind 4; Ben posts kill 8", False),
    ],
)
def test_a_killer_in_a_blind_posts_only_the_kill(posts, legal):
    sheet = seats(*DEEP, 500, betting="limit 4/8", more="blinds: 2/4; kill: full")
    found = violations(f"{sheet}{posts}; Chen folds")
    assert [each.code for each in found][:1] == ([] if legal else ["wrong-forced-bet"])


@pytest.mark.parametrize(("stack", "codes"), [(1, []), (2, ["wrong-forced-bet"])])
def test_a_killer_whom_the_ante_put_all_in_posts_no_kill(stack, codes):
    sheet = seats(*DEEP, stack, betting="limit 4/8", more="blinds: 2/4; ante: 1; kill: full")
    found = violations(f"{sheet}everyone antes 1; {POSTED}; Chen folds")
    assert [each.code for each in found] == codes


@pytest.mark.parametrize(
    ("header", "straddles", "legal"),
    [
        ({"betting": "limit 2/4"}, "Chen posts straddle 4; Dana posts straddle 6", True),
        ({"betting": "limit 2/4"}, "Chen posts straddle 5", False),
        ({"betting": "limit 2/4", "rules": "roberts"}, "Chen posts straddle 4", False),
        ({"rules": "roberts"}, "Chen posts straddle 4", True),
        ({}, "Chen posts straddle 4; Dana posts straddle 10", False),
    ],
)
def test_straddles_in_fixed_limit_have_their_own_rules(header, straddles, legal):
    mark = "" if legal else "# finding: illegal-straddle"
    assert_play(blinds(*DEEP, 500, 500, **header) + f"{straddles}  {mark}")


def test_a_straddle_may_be_all_in_for_less():
    assert_play(blinds(500, 500, 3, 500) + "Chen posts straddle 3")


def test_nobody_straddles_in_stud():
    assert_play(stud("razz", "Kc", "2d") + "Ana posts straddle 4  # finding: illegal-straddle")


def test_a_straddle_is_not_judged_against_a_blind_that_is_not_known():
    assert_play(seats(*DEEP, 500) + "Ben posts straddle 4")


def test_the_largest_straddle_acts_last_whenever_it_was_posted():
    sheet = blinds(*DEEP, 500, 500, rules="online") + "Dana posts straddle 8; Chen posts straddle 4"
    assert turn_after(sheet).seat == 5
