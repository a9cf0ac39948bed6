import json
from decimal import Decimal
from pathlib import Path

import pytest
from attrs import evolve

from ledger import events as ev
from ledger.errors import FloorcallError
from ledger.events import Betting, Post
from ledger.formats.files.reading import read_paths, read_text
from ledger.formats.ohh import write_ohh
from ledger.hand import Hand
from replay import audit, export_hand

FIXTURES = Path(__file__).parents[4] / "fixtures/formats"
HEADER = ev.HandStarted(game="holdem", betting=Betting.NO_LIMIT, scale=2, currency="USD", button=1)
STEAL = (
    ev.Seated(1, 'Ana "♠"', 10_000),
    ev.Seated(2, "Ben", 10_000),
    ev.Posted(1, Post.SMALL_BLIND, 50),
    ev.Posted(2, Post.BIG_BLIND, 100),
    ev.Raised(1, 310),
    ev.Folded(2),
)
PAID = (ev.BetReturned(1, 210), ev.Won(1, 200))


def hand_of(*events, **header):
    return Hand((evolve(HEADER, **header), *STEAL, *events))


def written(hand):
    return json.loads(write_ohh(hand)[0], parse_float=Decimal)["ohh"]


def nets(hand):
    return {player["name"]: player["recorded_net"] for player in audit(hand).as_dict()["players"]}


def read_back(hand):
    (again,) = read_text(write_ohh(hand)[0])
    return again


@pytest.mark.parametrize("folder", ["ohh", "ipoker", "pokernow"])
def test_what_is_written_reads_back_clean_and_to_the_same_nets(folder):
    for hand in read_paths([FIXTURES / folder]):
        again = read_back(hand)
        assert nets(again) == nets(hand)
        assert audit(again).verdict == "clean"
        assert (again.header.game, again.header.options) == (hand.header.game, hand.header.options)


def test_a_raise_is_written_as_the_chips_added():
    raised = written(hand_of(*PAID))["rounds"][0]["actions"][2]
    assert (raised["action"], raised["amount"]) == ("Raise", Decimal("2.60"))


@pytest.mark.parametrize("payout", [PAID, [ev.Won(1, 200)], [ev.Won(1, 410)]])
def test_the_uncalled_bet_is_left_out_of_the_pot_and_the_win(payout):
    (pot,) = written(hand_of(*payout))["pots"]
    assert pot["amount"] == pot["player_wins"][0]["win_amount"] == 2


def test_names_and_money_outside_the_pot_read_back():
    hand = hand_of(*PAID, ev.PaidAside(2, -25, "insurance"))
    assert nets(read_back(hand)) == {'Ana "♠"': "1.00", "Ben": "-1.25"}


def test_an_overpayment_is_not_mistaken_for_the_uncalled_bet():
    hand = hand_of(ev.BetReturned(1, 210), ev.Won(1, 500))
    assert nets(read_back(hand)) == {'Ana "♠"': "4.00", "Ben": "-1.00"}


def test_what_is_left_out_is_said():
    assert write_ohh(hand_of(*PAID))[1] == []
    hand = hand_of(*PAID, ev.Burned(("2c",)), ev.Commented("Well played"), rules="tda")
    assert write_ohh(hand)[1] == ["the rule book", "burned cards", "comments"]


@pytest.mark.parametrize(
    ("time", "zone", "stated", "losses"),
    [
        ("2024-03-09T21:00:00+01:00", None, "2024-03-09T20:00:00Z", 0),
        ("2024-03-09T21:00:00", "UTC", "2024-03-09T21:00:00Z", 0),
        ("2024-03-09T21:00:00", None, "2024-03-09T21:00:00", 1),
    ],
)
def test_a_time_is_called_utc_only_if_it_is(time, zone, stated, losses):
    hand = hand_of(*PAID, time=time, zone=zone)
    assert (written(hand)["start_date_utc"], len(write_ohh(hand)[1])) == (stated, losses)


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (hand_of(*PAID, game="razz"), "no game type for razz"),
        (hand_of(ev.Cancelled()), "cancelled hand"),
        (hand_of(ev.Posted(2, Post.KILL, 200)), "kill pot"),
        (hand_of(ev.Called(2)), "chips that each wager added"),
        (hand_of(ev.BetReturned(1, 200), ev.Won(1, 210)), "differs from the uncalled"),
    ],
)
def test_a_hand_that_cannot_be_expressed_is_refused(hand, cause):
    with pytest.raises(FloorcallError, match=cause):
        write_ohh(hand)


def test_hands_are_shown_in_a_round_of_their_own_and_an_all_in_is_marked():
    (hand,) = read_text(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        "starting_stacks = [50, 20]\nfinishing_stacks = [70, 0]\nlevel = 3\n"
        "actions = ['p2 cbr 20', 'p1 cc', 'p2 sm KsKh', 'p1 sm AsAh', 'd db 2c7d9h', 'd db Jc', "
        "'d db 3h']"
    )
    ohh = json.loads(export_hand(hand, "ohh")[0])["ohh"]
    preflop, *board, showdown = ohh["rounds"]
    assert [action["is_allin"] for action in preflop["actions"]] == [False, False, True, False]
    assert [round["street"] for round in (*board, showdown)] == [
        "Flop",
        "Turn",
        "River",
        "Showdown",
    ]
    assert [action["action"] for action in showdown["actions"]] == ["Shows Cards"] * 2
    required = {"tournament_number", "name", "start_date_utc", "currency", "initial_stack", "type"}
    assert required | {"speed"} <= ohh["tournament_info"].keys()


def test_only_the_standard_s_values_are_written():
    hands = [h for h in read_paths([FIXTURES / "phh"]) if h.header.game == "seven-card-stud"]
    hands += [hand_of(*PAID, button=None, betting=None, currency="USDT", options=("bomb-pot",))]
    assert len(hands) > 1
    for hand in hands:
        text = export_hand(hand, "ohh")[0]
        ohh = json.loads(text)["ohh"]
        assert "null" not in text
        assert "??" not in text
        assert {r["street"] for r in ohh["rounds"]} <= {
            "Preflop",
            "Flop",
            "Turn",
            "River",
            "Showdown",
        }
        assert (ohh["flags"], ohh["currency"], "tournament" in ohh) == ([], "XXX", False)
    assert (ohh["dealer_seat"], ohh["bet_limit"]["bet_type"]) == (1, "NL")
