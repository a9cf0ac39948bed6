"""What the posts and bets show, where the header leaves the stakes or the button out."""

import pytest

from replay import audit
from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    assert_play,
    blinds,
    checks,
    flop,
    house,
    limit,
    pots,
    read,
    seats,
    stud,
    turn_after,
    ups,
)

POSTS = "Ana posts small blind 5; Ben posts big blind 10\n"


def test_the_big_blind_as_posted_is_the_minimum():
    assert turn_after(seats(*DEEP) + POSTS).least == 20
    assert_play(seats(*DEEP) + POSTS + "Chen raises to 19  # finding: raise-too-small")
    assert_play(seats(*DEEP) + POSTS + "Chen calls 9  # finding: wrong-call-amount")


def test_a_big_blind_that_is_all_in_may_have_been_short():
    sheet = seats(500, 10, 500, 500) + POSTS
    assert_play(sheet + "Chen calls 20  # undecided: wrong-call-amount")
    assert_play(sheet + "Chen raises to 15")


def test_a_second_big_blind_shows_the_full_size():
    sheet = seats(500, 7, 500, 500) + "Ana posts small blind 5; Ben posts big blind 7\n"
    assert_play(sheet + "Dana posts big blind 10\nChen calls 7  # finding: wrong-call-amount")


def test_in_fixed_limit_the_big_blind_and_the_small_bet_imply_each_other():
    short = seats(500, 7, 500, betting="limit 10/20") + POSTS.replace("10", "7")
    assert (turn_after(short).call, turn_after(short).sizes) == (10, (20,))
    sheet = seats(*DEEP, betting="limit ?/?") + POSTS
    assert turn_after(sheet).sizes == (20,)
    sheet += f"Chen folds; Ana calls; Ben checks; board Kd 8s 3c; {checks('Ana', 'Ben')}board 2h"
    assert turn_after(sheet).sizes == (20,)


def test_the_big_bet_need_not_be_double():
    sheet = flop(50, 50, betting="limit 2/6") + checks("Ana", "Ben") + "board 2h"
    assert turn_after(sheet).sizes == (6,)


def test_with_no_limits_given_the_first_full_bet_sets_the_size():
    sheet = (
        stud("razz", "Kc", "9d", "2d", betting="limit ?/?") + "Ana brings in; Ben completes to 5\n"
    )
    assert_play(sheet + "Chen raises to 10")
    assert_play(sheet + "Chen raises to 11  # finding: wrong-bet-size")


def test_with_no_structure_given_a_short_all_in_may_have_reopened_the_betting():
    sheet = flop(500, 17, 500).replace("betting: no-limit;", "")
    assert_play(
        sheet
        + "Ana bets 10; Ben all-in; Chen calls\nAna raises to 25  # undecided: raise-not-reopened"
    )


@pytest.mark.parametrize(
    ("betting", "more", "least"),
    [
        ("betting: no-limit", "ante: 3; bring-in: 4", 4),
        ("betting: no-limit", "ante: 3", 3),
        ("betting: no-limit", "", 1),
        ("", "ante: 3; bring-in: 4", 1),  # It may be fixed limit, of any size.
        ("", "ante: 3; min-bet: 6", 6),
    ],
)
def test_the_minimum_stud_bet_is_the_tables_then_the_bring_in_then_the_ante(betting, more, least):
    sheet = seats(50, 50, game="five-card-stud, high-card-opens", more=more)
    sheet = sheet.replace("betting: no-limit", betting) + "everyone antes 3\n" + ups("Kd", "2c")
    assert turn_after(sheet).least == least


def test_a_high_card_brings_in_for_two_antes():
    assert turn_after(stud("soko", "As", "2c", more="")).bring_in == 2


@pytest.mark.parametrize(("kill", "raise_to"), [(6, 12), (8, 16)])
def test_the_kill_as_posted_shows_whether_it_is_half_or_full(kill, raise_to):
    assert turn_after(blinds(*DEEP, **limit(4)) + f"Chen posts kill {kill}").sizes == (raise_to,)


def test_a_killer_who_is_short_leaves_the_full_kill_to_call():
    sheet = blinds(*DEEP, 5, **limit(4), more="kill: full") + "Dana posts kill 5"
    assert turn_after(sheet).call == 8
    sheet = stud("razz", "Kc", "9d", "2c", more="bring-in: 2; kill: full")
    assert turn_after(sheet.replace("Ben 500", "Ben 4") + "Ben posts kill 3").call == 10


@pytest.mark.parametrize(
    ("players", "posts", "before", "after"),
    [
        (4, "Ben posts small blind 1; Chen posts big blind 2", "Dana Ana Ben Chen", 2),
        (3, "Chen posts small blind 1; Ana posts big blind 2", "Ben Chen Ana", 3),
        (2, "Ana posts small blind 1; Ben posts big blind 2", "Ana Ben", 2),
        (4, "Chen posts big blind 2", "Dana Ana Ben Chen", 3),
        (3, "Ben posts button blind 2", "Chen Ana Ben", 3),
    ],
)
def test_with_no_button_given_the_blinds_place_it(players, posts, before, after):
    sheet = seats(*[500] * players).replace(f"button: {players};", "") + posts
    sheet += "".join(f"; {name} calls" for name in before.split()) + "; board Kd 8s 3c"
    assert_play(sheet)
    assert turn_after(sheet).seat == after


def test_with_no_button_and_no_blinds_anyone_may_open():
    sheet = seats(*DEEP).replace("button: 3;", "") + "everyone antes 1\n"
    sheet += checks("Ben", "Chen", "Ana") + "board Kd 8s 3c; Chen checks\n"
    assert_play(sheet + "Ana checks")
    assert_play(sheet + "Ben checks  # finding: out-of-turn")


def test_with_antes_alone_the_seat_left_of_the_button_opens():
    sheet = seats(*DEEP, more="ante: 1") + "everyone antes 1\n"
    assert_play(sheet + "Ana checks")
    assert_play(sheet + "Ben checks  # finding: out-of-turn")


@pytest.mark.parametrize(
    "posts",
    [
        "Chen posts small blind 1; Dana posts big blind 2; Ana posts big blind 2",
        "Chen posts small blind 1; Ana posts big blind 2; Dana posts big blind 2",
    ],
)
def test_of_two_big_blinds_the_real_one_follows_the_small_blind(posts):
    turn = turn_after(seats(*DEEP, 500).replace("button: 4;", "") + posts)
    assert (turn.seat, turn.call) == (1, 0)


@pytest.mark.parametrize(
    "posts",
    [
        "Ben posts big blind 2; Chen posts small blind 1; Ana posts small blind 1",
        "Ana posts small blind 1; Chen posts small blind 1; Ben posts big blind 2",
    ],
)
def test_a_missed_small_blind_is_dead_whenever_it_is_posted(posts):
    sheet = seats(*DEEP, 500, more="blinds: 1/2") + posts
    assert turn_after(sheet).call == 2
    assert turn_after(sheet + "; Chen folds; Dana folds").call == 1


def test_a_room_may_keep_the_big_blind_as_the_raise_over_a_straddle():
    sheet = blinds(*DEEP, 500) + "Chen posts straddle 4"
    assert turn_after(sheet).least == 8
    assert turn_after(sheet, house(raise_over_straddle="big-blind")).least == 6


def test_antes_that_count_towards_the_bet_add_to_the_minimum_raise():
    wsop = {"game": "short-deck", "rules": "wsop-tournament"}
    # A call makes 3 + 2 in all and a raise twice that, of which 3 was the ante.
    sheet = seats(*DEEP, **wsop, more="ante: 3; button-blind: 2")
    assert turn_after(sheet + "everyone antes 3; Chen posts button blind 2").least == 7
    assert turn_after(blinds(*DEEP, **wsop)).least == 4


def test_with_no_limits_given_an_all_in_does_not_set_the_size():
    sheet = stud("razz", "Kc", "9d", "2d", betting="limit ?/?").replace("Ben 500", "Ben 4")
    assert_play(sheet + "Ana brings in; Ben all-in; Chen raises to 5; Ana raises to 10")


def test_with_no_limits_given_a_first_bet_may_still_be_raised_by_the_big_bet():
    sheet = stud("seven-card-stud", "Kc", "2d", betting="limit ?/?") + "Ben brings in; Ana calls\n"
    sheet += ups("Kd", "3d") + "Ana bets 5"
    assert turn_after(sheet).sizes == (10, 15)


def test_a_stud_game_may_have_no_bring_in_and_no_ante():
    sheet = seats(50, 50, game="soko") + ups("As", "2c")
    assert_play(sheet + "Ana checks; Ben checks")


def test_with_no_structure_given_the_big_blind_is_still_the_minimum():
    sheet = flop(*DEEP, small=5, big=10).replace("betting: no-limit;", "")
    assert turn_after(sheet).least == 10


def test_a_button_blind_that_is_short_leaves_the_whole_to_call():
    sheet = seats(500, 500, 3, game="short-deck", more="ante: 2; button-blind: 2")
    assert turn_after(sheet + "everyone antes 2; Chen posts button blind 1").call == 2


def test_with_limits_and_antes_alone_nobody_owes_a_blind():
    sheet = seats(*DEEP, betting="limit 4/8", more="ante: 1") + "everyone antes 1\n"
    assert_play(sheet + "Ana checks; Ben bets 4")
    war = "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16; Ben raises to 20"
    assert_play(sheet + war)
    assert turn_after(sheet + war).raising is Raising.CAPPED


def test_blinds_below_the_small_bet_leave_a_bet_and_every_raise():
    sheet = blinds(*DEEP, betting="limit 4/8") + "Chen calls; Ana completes to 4; Ben raises to 8\n"
    sheet += "Chen raises to 12; Ana raises to 16"
    assert turn_after(sheet).raising is Raising.OPEN
    assert turn_after(sheet + "; Ben raises to 20").raising is Raising.CAPPED


def test_a_small_blind_of_one_is_completed_too():
    sheet = seats(*DEEP, betting="limit 2/4", more="blinds: ?/1") + "Ana posts big blind 1"
    assert turn_after(sheet).sizes == (2,)


def test_completing_a_blind_reopens_the_betting_however_little_it_adds():
    sheet = blinds(500, 500, 500, 6, betting="limit 8/16", small=2, big=4)
    assert (
        turn_after(sheet + "Chen calls; Dana all-in; Ana calls; Ben calls").raising is Raising.OPEN
    )


def test_a_minimum_bet_above_the_blind_is_added_to_it():
    assert turn_after(blinds(*DEEP, more="min-bet: 5")).least == 2 + 5


def test_antes_count_towards_the_bet_where_the_game_says_so():
    sheet = seats(*DEEP, game="short-deck, antes-count", more="ante: 1; button-blind: 1")
    assert turn_after(sheet + "everyone antes 1; Chen posts button blind 1").least == 3


def test_the_kill_as_posted_sets_both_limits():
    sheet = blinds(*DEEP, **limit(4)) + "Chen posts kill 6; Chen checks; Ana calls; Ben calls\n"
    assert_play(sheet + "board Kd 8s 3c; Ana bets 6; Ben calls; Chen calls; board 2h; Ana bets 12")


@pytest.mark.parametrize(("big", "kill"), [(1, 2), (2, 4)])
def test_twice_a_tiny_blind_is_a_full_kill_and_no_rounded_half(big, kill):
    sheet = seats(*DEEP, betting=f"limit {big}/{2 * big}") + f"Ana posts big blind {big}\n"
    assert turn_after(sheet + f"Chen posts kill {kill}").call == 2 * big


def test_a_kill_is_measured_in_big_blinds():
    sheet = blinds(*DEEP, 500, betting="limit 4/8", more="kill: full") + "Dana posts kill 4"
    assert_play(sheet)


def test_where_nobody_posts_the_big_blind_the_record_does_not_say_who_opens():
    sheet = seats(*DEEP, 500, rules="online", more="blinds: 1/2") + "Ana posts small blind 1\n"
    assert_play(sheet + "Ben calls 2")


@pytest.mark.parametrize(
    ("stack", "posts"),
    [
        (500, "Ana posts big blind 1"),
        (1, "Ana posts small blind 1"),
    ],
)
def test_a_big_blind_of_one_chip_or_none_left_still_says_who_opens(stack, posts):
    sheet = (
        seats(500, stack, 500, 500, more="blinds: 1/1; ante: 1") + f"everyone antes 1; {posts}\n"
    )
    assert_play(sheet + "Dana calls 1  # finding: out-of-turn")


def test_with_no_button_given_a_lone_big_blind_heads_up_is_not_on_it():
    sheet = seats(50, 50).replace("button: 2;", "") + "Ana posts big blind 2\n"
    assert turn_after(sheet + "Ben calls; Ana checks; board Kd 8s 3c").seat == 1


def test_of_two_big_blinds_the_real_one_follows_a_small_blind_in_any_seat():
    sheet = seats(*DEEP, 500, 500, rules="online") + "Chen posts small blind 1\n"
    assert turn_after(sheet + "Ben posts big blind 2; Dana posts big blind 2").seat == 5


def test_with_no_small_blind_the_real_big_blind_is_first_after_the_button():
    sheet = seats(*DEEP, 500) + "Chen posts big blind 2; Ana posts big blind 2"
    assert turn_after(sheet).seat == 2


def test_the_button_may_be_bought_with_the_big_blind_first():
    sheet = seats(*DEEP, more="blinds: 2/5") + "Ana posts big blind 5; Ana posts small blind 2"
    assert turn_after(sheet).call == 5


def test_a_small_blind_posted_after_the_big_one_is_live_in_the_seat_before_it():
    sheet = seats(*DEEP, 500, rules="online", more="blinds: 1/2")
    sheet += "Chen posts big blind 2; Ben posts small blind 1; Dana folds; Ana folds"
    assert (turn_after(sheet).seat, turn_after(sheet).call) == (2, 1)


def test_an_ante_may_be_paid_in_two_parts():
    sheet = seats(*DEEP) + "everyone antes 1; everyone antes 2"
    assert pots(audit(read(sheet))) == [(9, ("Ana", "Ben", "Chen"))]


def test_a_post_in_the_middle_of_the_betting_does_not_start_it_again():
    sheet = blinds(*DEEP, 500) + "Chen raises to 10; Dana posts dead 1"
    assert (turn_after(sheet).seat, turn_after(sheet).least) == (4, 18)


@pytest.mark.parametrize(("kill", "sizes"), [(8, (15, 16)), (7, (14, 15))])
def test_a_rounded_half_kill_may_round_the_big_bet_or_not(kill, sizes):
    sheet = blinds(*DEEP, betting="limit 5/10", small=2, big=5, more="kill: half")
    sheet += f"Chen posts kill {kill}; Chen checks; Ana calls; Ben calls; board Kd 8s 3c\n"
    assert turn_after(sheet + checks("Ana", "Ben", "Chen") + "board 2h").sizes == sizes


@pytest.mark.parametrize("button", ["Chen antes 2", "Chen antes 1; Chen antes 1"])
@pytest.mark.parametrize(("rules", "least"), [("wsop-live", 2), ("wsop-tournament", 3)])
def test_a_short_deck_button_blind_may_be_written_as_a_double_ante(button, rules, least):
    sheet = seats(*DEEP, game="short-deck", rules=rules, more="ante: 1")
    sheet += f"Ana antes 1; Ben antes 1; {button}\n"
    assert (turn_after(sheet).call, turn_after(sheet).least) == (1, least)
    assert pots(assert_play(sheet + "Ana calls 1; Ben folds; Chen checks"))[0][0] == 5
