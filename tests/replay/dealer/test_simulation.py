"""Streams of simulated hands, from the library and the command."""

from itertools import pairwise

import pytest

from cli.main import main
from ledger import events as ev
from ledger.errors import FloorcallError
from ledger.formats.files.reading import read_text
from replay import Verdict, audit
from replay.dealer import simulate, simulate_table


def test_a_seed_decides_the_hands():
    hands = list(simulate("razz", 5, seed=7))
    assert hands == list(simulate("razz", 8, seed=7))[:5]
    assert hands[0].events[1:] != next(simulate("razz", seed=-7)).events[1:]
    assert [int(hand.header.hand) % 10**6 for hand in hands] == [1, 2, 3, 4, 5]
    assert all(hand.header.table and hand.header.dealer and hand.header.time for hand in hands)


def test_different_runs_share_no_number_and_no_table():
    runs = [
        simulate("holdem", 2),
        simulate("holdem", 2, seed=1),
        simulate("razz", 2),
        simulate("holdem", 2, fault="wrong-winner"),
        simulate("holdem", 2, betting="limit"),
        simulate("holdem", 2, players=3),
        simulate("holdem", 2, book="tda"),
        simulate("holdem", 2, options=["bomb-pot"]),
        simulate_table("holdem", 1),
    ]
    headers = [hand.header for run in runs for hand in run]
    assert len({h.hand for h in headers}) == len({h.table for h in headers}) == 17


def test_the_tables_vary():
    events = [
        event
        for betting in ("limit", "no-limit")
        for hand in simulate("holdem", 120, betting=betting)
        for event in hand.events
    ]
    posts = {event.kind for event in events if type(event) is ev.Posted}
    assert posts == {"ante", "small-blind", "big-blind", "straddle", "kill"}
    assert any(type(event) is ev.RunsAgreed for event in events)
    assert any(type(event) is ev.Won and event.pot for event in events)


@pytest.mark.parametrize("game", ["holdem", "suoha", "three-card-holdem"])
def test_at_one_table_stacks_carry_over_and_the_button_moves(game):
    hands = list(simulate_table(game, 40, seed=3, players=4))
    seats = sorted(hands[0].names)
    for hand, following in pairwise(hands):
        report = audit(hand)
        assert report.verdict is Verdict.CLEAN
        stacks = {e.seat: e.stack for e in hand.events if type(e) is ev.Seated}
        bought = {e.seat: e.amount for e in following.events if type(e) is ev.BoughtIn}
        assert [e.stack for e in following.events if type(e) is ev.Seated] == [
            stacks[p.seat] + p.recorded_net + bought.get(p.seat, 0) for p in report.players
        ]
        assert following.header.table == hand.header.table
        assert following.header.time > hand.header.time
        if game == "holdem":
            assert following.header.button == seats[(seats.index(hand.header.button) + 1) % 4]


@pytest.mark.parametrize(
    ("fault", "betting", "rules"),
    [
        ("raise-past-cap", "limit", "wsop-live"),
        ("over-pot-limit", "pot-limit", "wsop-live"),
        ("needless-fold", "no-limit", "tda"),
    ],
)
def test_the_betting_and_the_book_are_chosen_to_suit_the_fault(fault, betting, rules):
    header = next(simulate("holdem", fault=fault)).header
    assert (header.betting, header.rules) == (betting, rules)


@pytest.mark.parametrize(
    ("game", "asked", "message"),
    [
        ("holdem", {"fault": "wrong-bring-in"}, "It can occur in five-card-stud, asian-stud"),
        ("holdem", {"fault": "raise-past-cap", "betting": "no-limit"}, "needs fixed-limit"),
        ("holdem", {"fault": "needless-fold", "book": "roberts"}, "needs a tournament book"),
        ("suoha", {"fault": "wrong-odd-chip"}, "equal hands split the pot"),
        ("holdem", {"fault": "wrong-winer"}, "did you mean 'wrong-winner'"),
        ("holdem", {"betting": "fixed"}, "the choices are no-limit"),
        ("suoha", {"players": 5}, "suoha seats 2 to 4 players"),
        ("razz", {"options": ["bomb-pot"]}, "razz has no option"),
        ("three-card-holdem", {"betting": "limit"}, "against the house"),
    ],
)
def test_an_impossible_request_is_refused_before_any_hand(game, asked, message):
    with pytest.raises(FloorcallError, match=message):
        simulate(game, **asked)


@pytest.mark.parametrize("to", ["sheet", "events"])
@pytest.mark.parametrize("fault", [None, "wrong-bring-in"])
def test_the_command_writes_hands_that_read_back(capsys, to, fault):
    words = f"simulate --game razz --hands 4 --seed 2 --players 3 --rules roberts --to {to}"
    with pytest.raises(SystemExit) as exit:
        main(words.split() + (["--fault", fault] if fault else []))
    reports = [audit(reading) for reading in read_text(capsys.readouterr().out)]
    assert exit.value.code == 0
    assert [(r.rules, len(r.players), [f.code for f in r.findings]) for r in reports] == 4 * [
        ("roberts", 3, [fault] if fault else [])
    ]
