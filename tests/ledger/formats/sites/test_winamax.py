import pytest

from ledger.events import HouseMoneyAdded, Post, Posted, PotStated, Raised, Raked, Seated
from tests.ledger.formats.samples import events, read, sample

CASH, TOURNAMENT = sample("winamax/cash.txt"), sample("winamax/tournament.txt")
STUD = """\
Winamax Poker - CashGame - HandId: #1-2-3 - 7-Card Stud fixed limit (1€/5€/10€) - 2016/11/14 02:56
Table: 'Arles' 6-max (real money) Seat #0 is the button
Seat 1: Ana (9€)
Seat 2: Ben (200€)
*** ANTE/BLINDS ***
Ana posts ante 1€
Ben posts ante 1€
*** 3rd STREET ***
Dealt to Ana [X X 3h]
Dealt to Ben [Kd 3s 9h]
Ana brings in 2€
Ben raises 5€ to 5€
"""


def test_the_stated_pot_is_after_the_rake_and_holds_the_uncalled_bet():
    hand = read(CASH)
    assert hand.header.uncalled_in_winnings
    assert events(hand, PotStated, Raked) == [PotStated(5150, after_rake=True), Raked(200)]


def test_a_rounded_total_is_no_claim():
    assert events(read(TOURNAMENT), PotStated, Raked) == [Raked(0)]


def test_three_stakes_begin_with_the_ante():
    header = read(TOURNAMENT).header
    assert (header.ante, header.small_blind, header.big_blind) == (25, 150, 300)
    assert (header.tournament, header.currency) == ("Night - Owl", None)


@pytest.mark.parametrize(("written", "stack"), [("(55€)", 5500), ("()", None)])
def test_a_listed_player_who_takes_no_part_is_sitting_out(written, stack):
    hand = read(CASH, ("(55€)", written))
    assert events(hand, Seated)[-1] == Seated(4, "Dana", stack, sitting_out=True)


def test_out_of_position_a_big_blind_is_live_and_a_small_one_dead():
    posts = "Dana posts big blind 1€ out of position\nDana posts small blind 0.50€ out of position"
    hand = read(CASH, ("Dealt to", f"{posts}\nDealt to"))
    assert events(hand, Posted)[2:] == [Posted(4, Post.ENTRY, 100), Posted(4, Post.DEAD, 50)]


def test_a_hold_up_adds_house_money_at_a_fast_fold_table():
    hand = read(
        CASH, ("CashGame", 'Go Fast "Nice"'), ("*** ANTE", "Hold-up to Pot: total 10€\n*** ANTE")
    )
    assert hand.header.fast_fold
    assert events(hand, HouseMoneyAdded) == [HouseMoneyAdded(1000)]


@pytest.mark.parametrize(
    ("stack", "line", "to"),
    [
        ("(6.50€)", "raises -1.50€ to 3.50€", 550),
        ("(90€)", "raises 3€ to 8€", 1000),
        ("(90€)", "raises 5€ to 10€", 1000),
        ("(90€)", "raises 8€ to 13€", 1300),
    ],
)
def test_a_total_leaves_out_the_bring_in_only_where_the_stack_or_the_limit_shows_it(
    stack, line, to
):
    hand = read(f"{STUD}Ana {line}\n", ("(9€)", stack))
    assert events(hand, Raised)[-1] == Raised(1, to)
    assert hand.header.button is None
