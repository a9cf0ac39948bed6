import json
from pathlib import Path

import pytest

from ledger import events as ev
from ledger.events import Betting, Post
from ledger.formats.files.reading import read_text
from ledger.formats.ohh import FORMAT
from ledger.hand import Hand, Unreadable
from replay import audit

CASH = (Path(__file__).parents[4] / "fixtures/formats/ohh/cash.ohh").read_text(encoding="utf-8")
DOCUMENTS = [json.loads(text) for text in CASH.split("\n\n")]


def events(text):
    return [hand.events for hand in read_text(text)]


def of_kind(hand, kind):
    return [event for event in hand.events if type(event) is kind]


def changed(number=0, **fields):
    (reading,) = read_text(json.dumps({"ohh": DOCUMENTS[number]["ohh"] | fields}))
    return reading


def with_action(**action):
    preflop, *rest = DOCUMENTS[0]["ohh"]["rounds"]
    actions = [{"action_number": 0, **action}, *preflop["actions"]]
    return changed(rounds=[preflop | {"actions": actions}, *rest])


def test_the_header():
    assert changed().header == ev.HandStarted(
        hand="8001",
        game="holdem",
        betting=Betting.NO_LIMIT,
        scale=2,
        currency="USD",
        small_blind=50,
        big_blind=100,
        button=1,
        table="Sample",
        table_size=6,
        time="2024-03-09T20:00:05+00:00",
        zone="UTC",
        hero=1,
    )


def test_a_missing_zone_is_not_invented():
    header = changed(start_date_utc="2024-03-09T20:00:05").header
    assert (header.time, header.zone) == ("2024-03-09T20:00:05", None)


def test_a_raise_is_the_chips_added():
    assert of_kind(changed(1), ev.Raised) == [ev.Raised(3, 50 + 550), ev.Raised(1, 200 + 1800)]


def test_every_event_points_at_its_own_object():
    lines = CASH.split("\n")
    hand = list(read_text(CASH))[1]
    quoted = {type(e): lines[n - 1] for e, n in zip(hand.events, hand.lines, strict=True)}
    assert '"amount": 18' in quoted[ev.Raised]
    assert '"Chen"' in quoted[ev.Seated]
    assert '"win_amount": 13' in quoted[ev.Won]


LAYOUTS = {
    "one a line": "\n".join(map(json.dumps, DOCUMENTS)),
    "run together": "".join(json.dumps(d, separators=(",", ":")) for d in DOCUMENTS),
    "an array": json.dumps(DOCUMENTS),
    "a pretty array": json.dumps(DOCUMENTS, indent=4, sort_keys=True),
    "with outer fields": "\n".join(json.dumps({"id": {"n": 1}} | d) for d in DOCUMENTS),
    "in an e-mail": f"Is this right? :-{{\n{CASH}\nThanks",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same(layout):
    text = LAYOUTS[layout]
    assert events(text) == events(CASH)
    assert list(FORMAT.split(text.splitlines(keepends=True))) == list(FORMAT.split([text]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"8002",', '"8002', "not valid JSON"),
        ('"8002",', '"8002", "x": [', "not valid JSON"),
        ('"8002",', '"8002", "game_number": "1",', "same key twice"),
        ('"8002",', '"8002", "x": ' + "[" * 5000, "nested more than 32"),
        ('"amount": 18', '"amount": NaN', "'amount' should be a number"),
        ('"amount": 18', '"amount": true', "'amount' should be a number"),
        ('"amount": 18', '"amount": -18', "not an amount"),
        ('"amount": 18', '"amount": 1e30', "largest amount"),
        ('"amount": 18', '"amount": ' + "9" * 5000, "too many digits"),
        ('0, "action": "Straddle"', '9, "action": "Straddle"', "id of one of the players"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_hand_costs_that_hand_only(old, new, cause):
    readings = list(read_text(CASH.replace(old, new)))
    assert [type(reading) for reading in readings] == [Hand, Unreadable, Hand, Hand]
    assert cause in readings[1].cause


def test_a_hand_that_has_lost_its_wrapper_is_reported():
    text = json.dumps(DOCUMENTS[0]) + "\n" + json.dumps(DOCUMENTS[1]["ohh"])
    _, lost = read_text(text)
    assert (lost.line, "not wrapped" in lost.cause) == (2, True)


@pytest.mark.parametrize(
    ("written", "chips", "scale"),
    [
        ("1.005", 1005, 3),
        ("4e1", 4000, 2),
        ('"40.10"', 4010, 2),
        ("40.100000", 4010, 2),
        ("0.30000000000000004", 30, 2),
        ("123456789012345.67", 12345678901234567, 2),
    ],
)
def test_decimals_are_exact(written, chips, scale):
    hand = next(read_text(CASH.replace('"starting_stack": 40', f'"starting_stack": {written}')))
    assert (of_kind(hand, ev.Seated)[2].stack, hand.header.scale) == (chips, scale)


@pytest.mark.parametrize(
    ("name", "site"),
    [("PokerStars.eu", "pokerstars"), ("America's Cardroom", "wpn"), ("Sample Room", None)],
)
def test_the_site_is_one_with_a_book(name, site):
    assert changed(site_name=name).header.site == site


def test_after_a_cash_out_the_win_is_not_paid():
    assert of_kind(changed(3), ev.CashedOut) == [ev.CashedOut(1, 4158, 42)]
    assert not of_kind(changed(3), ev.Won)


def test_drops_and_a_rake_that_is_not_stated():
    assert of_kind(changed(), ev.Raked) == [ev.Raked(80), ev.Raked(20, "jackpot")]
    assert changed(pots=[{"amount": 16.5, "player_wins": []}]).header.rake_unstated


def test_a_repeated_street_is_a_second_run():
    assert of_kind(changed(2), ev.BoardDealt)[-1] == ev.BoardDealt(("Kh",), 2)
    assert changed(2).header.options == ()


def test_boards_with_betting_after_them_were_dealt_together():
    rounds = DOCUMENTS[0]["ohh"]["rounds"]
    both = [rounds[0], {"id": 1, "street": "Flop", "cards": ["3c", "3d", "3h"]}, *rounds[1:]]
    assert changed(rounds=both, flags=["Bomb_Pot"]).header.options == ("bomb-pot", "double-board")


@pytest.mark.parametrize(
    ("word", "event"),
    [
        ("Post Dead", ev.Posted(1, Post.DEAD, 100)),
        ("Post Extra Blind", ev.Posted(1, Post.ENTRY, 100)),
        ("Added To Pot", ev.Posted(1, Post.DEAD, 100)),
        ("Player Adjustment", ev.PaidAside(1, 100, "adjustment")),
        ("Added Chips", ev.Seated(1, "Ana", None)),
        ("Insure", ev.LineUnread("Insure", "this action is not one that floorcall knows")),
    ],
)
def test_rarer_actions(word, event):
    assert event in with_action(player_id=0, action=word, amount=1).events


def test_a_game_that_we_lack_is_named():
    assert changed(game_type="Pineapple").cause == "'Pineapple' is not a game that floorcall knows"


def test_an_adjustment_may_be_a_charge():
    hand = with_action(player_id=0, action="Player Adjustment", amount=-1.5)
    assert of_kind(hand, ev.PaidAside) == [ev.PaidAside(1, -150, "adjustment")]


def test_what_no_player_adds_to_the_pot_is_the_house_s():
    assert ev.HouseMoneyAdded(100) in with_action(action="Add to Pot", amount=1).events


def codes_of(actions, pot, winner, ana=None, button=1, limit="NL", rake=0):
    """Blinds of 1 and 2 from seats 2 and 3, and Ana on the button. A player's id is their seat."""
    players = [{"id": n, "seat": n, "name": f"P{n}", "starting_stack": 100} for n in (1, 2, 3)]
    players[0] |= ana or {}
    played = [(2, "Post SB", 1), (3, "Post BB", 2), *actions]
    hand = changed(
        dealer_seat=button,
        bet_limit={"bet_type": limit},
        small_blind_amount=1,
        big_blind_amount=2,
        players=players,
        rounds=[{"actions": [{"player_id": p, "action": a, "amount": n} for p, a, n in played]}],
        pots=[
            {
                "amount": pot,
                "rake": rake,
                "player_wins": [{"player_id": winner, "win_amount": pot - rake}],
            }
        ],
    )
    return {(finding.code, finding.severity.value) for finding in audit(hand).findings}


def test_a_listed_player_was_dealt_in_unless_the_record_says_otherwise():
    steal = [(2, "Raise", 5), (3, "Fold", 0)]
    assert ("out-of-turn", "violation") in codes_of(steal, 4, 2)
    for absence in ({"is_sitting_out": True}, {"starting_stack": 0}):
        assert codes_of(steal, 4, 2, absence) == set()
    assert codes_of([(1, "Sits Down", 0), *steal], 4, 2) == set()


def test_a_call_that_is_given_as_a_total_accuses_nobody():
    def squeeze(call, winner):
        play = [
            (1, "Raise", 6),
            (2, "Call", call),
            (3, "Raise", 28),
            (1, "Fold", 0),
            (2, "Fold", 0),
        ]
        return codes_of(play, 18, winner)

    assert squeeze(5, 3) == set()
    assert ("wrong-winner", "violation") in squeeze(5, 1)
    assert ("record-inconsistent", "undecided") in squeeze(6, 3)
    assert {severity for _, severity in squeeze(6, 3)} == {"undecided"}


def test_heads_up_an_unknown_site_may_mark_the_big_blind_as_the_dealer():
    found = codes_of([(2, "Fold", 0)], 2, 3, {"is_sitting_out": True}, button=3)
    assert found == {("wrong-forced-bet", "undecided")}


def test_an_uncalled_raise_that_may_be_a_total_accuses_nobody():
    play = [(1, "Fold", 0), (2, "Raise", 4), (3, "Fold", 0)]
    assert codes_of(play, 4, 2, limit="FL") == {("wrong-bet-size", "undecided")}


def test_a_misreading_as_large_as_the_rake_is_still_caught():
    play = [(1, "Call", 2), (2, "Raise", 8), (3, "Fold", 0), (1, "Raise", 20), (2, "Fold", 0)]
    assert ("record-inconsistent", "undecided") in codes_of(play, 18, 1, rake=2)
