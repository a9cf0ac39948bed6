"""The hand that follows another at the same table."""

from random import Random

import pytest
from attrs import evolve

from ledger.errors import BadRecord
from ledger.events import (
    BlindsChanged,
    ChargePaid,
    ChipsBought,
    DealerChanged,
    Folded,
    Kill,
    LeftTable,
    Posted,
    SatDown,
    Seated,
    StoodUp,
    Wagered,
    Won,
)
from ledger.hand import Hand
from replay import audit
from replay.dealer import Dealer
from replay.dealer.lineup import Lineup, plain_setup
from replay.dealer.next_hand import next_hand
from replay.judging.auditor import open_hand, report_on
from replay.live.progress import progress
from replay.rules.book import KillGame
from replay.rules.book_files import shipped_book
from replay.rules.games import GAMES
from replay.sessions.button import button_fault
from replay.sessions.hand_result import hand_result
from tests.replay.harness import read

LIVE = shipped_book("wsop-live")
HEADER = """
    hand: A-09; game: holdem; betting: limit 4/8; blinds: 2/4; table: Oak; dealer: Mo
    time: 2026-03-01 21:40
    seat 1: Ana 200; seat 2: Ben 200; seat 4: Chen 200; seat 5: Dana 200; button: 5
    Ana posts small blind 2; Ben posts big blind 4
"""
WALK = HEADER + "Chen folds; Dana folds; Ana folds; Ben takes back 2; Ben wins 4\n"


def posted(events):
    names = Hand(tuple(events)).names
    return [(names[e.seat], e.kind.value, e.amount) for e in events if type(e) is Posted]


def stacks(events):
    return {e.name: e.stack for e in events if type(e) is Seated}


def folded_round(events, book=None):
    """Everybody folds in turn, and the last is paid."""
    hand = Hand(tuple(events))
    while turn := progress(hand, book).to_act:
        hand = Hand((*hand.events, Folded(turn.seat)))
    seats = {name: seat for seat, name in hand.names.items()}
    pots = audit(hand, book).pots
    won = [Won(seats[name], chips) for pot in pots for name, chips in pot.awards.items()]
    return Hand((*hand.events, *won))


def test_the_game_stacks_and_dealer_stay_and_the_button_moves():
    hand = read(WALK)
    events = next_hand([hand])
    assert events[0] == evolve(hand.header, hand="A-10", button=1)
    assert stacks(events) == {"Ana": 198, "Ben": 202, "Chen": 200, "Dana": 200}
    assert posted(events) == [("Ben", "small-blind", 2), ("Chen", "big-blind", 4)]
    assert next_hand([hand], time="2026-03-01T21:43:00")[0].time == "2026-03-01T21:43:00"


def test_what_happened_between_hands_counts_wherever_it_is_stored():
    hand = read(WALK)
    hand = Hand((*hand.events, ChipsBought("Ana", 50), LeftTable("Dana")))
    between = [ChargePaid("Ben", 1), DealerChanged("Lou"), BlindsChanged(5, 10)]
    events = next_hand([hand], [*between, Seated(6, "Eli", 300)])
    assert stacks(events) == {"Ana": 248, "Ben": 201, "Chen": 200, "Eli": 300}
    assert (events[0].dealer, events[0].small_bet, events[0].big_bet) == ("Lou", 10, 20)
    assert events[5:8] == between
    assert posted(events) == [("Ben", "small-blind", 5), ("Chen", "big-blind", 10)]


def test_the_small_blind_and_then_the_button_are_dead_when_the_big_blind_leaves():
    first = read(WALK)
    second = next_hand([first], [LeftTable("Ben")])
    assert (second[0].button, posted(second)) == (1, [("Chen", "big-blind", 4)])
    third = next_hand([first, folded_round(second)])
    assert third[0].button == 2
    assert posted(third) == [("Chen", "small-blind", 2), ("Dana", "big-blind", 4)]


def test_a_moving_button_goes_to_the_next_player():
    events = next_hand([read(WALK)], [LeftTable("Ben")], evolve(LIVE, button="moving"))
    assert posted(events) == [("Chen", "small-blind", 2), ("Dana", "big-blind", 4)]


def test_nobody_has_the_big_blind_twice_on_going_heads_up():
    events = next_hand([read(WALK)], [LeftTable("Chen"), StoodUp("Dana")])
    assert events[0].button == 2
    assert posted(events) == [("Ben", "small-blind", 2), ("Ana", "big-blind", 4)]


def test_a_newcomer_between_the_button_and_the_small_blind_waits_one_hand():
    second = folded_round(next_hand([read(WALK)]))
    third = next_hand([second], [SatDown("Eli"), ChipsBought("Eli", 80)])
    assert Seated(3, "Eli", 80, sitting_out=True) in third
    assert Seated(3, "Eli", 80) in next_hand([folded_round(third)])


def test_a_player_with_no_chips_sits_out_until_they_buy_more():
    sheet = HEADER.replace("Ana 200", "Ana 2") + "Chen folds; Dana folds\n"
    hand = read(sheet + "flop 2c 3d 9h; turn Js; river Qs; Ben takes back 2; Ben wins 4")
    second = next_hand([hand])
    assert Seated(1, "Ana", 0, sitting_out=True) in second
    assert Seated(1, "Ana", 40) in next_hand([folded_round(second)], [ChipsBought("Ana", 40)])


def test_a_cancelled_hand_is_dealt_again():
    events = next_hand([read(HEADER + "Chen raises to 8; cancelled")])
    assert (events[0].button, set(stacks(events).values())) == (5, {200})


def test_one_ante_for_the_table_moves_with_the_big_blind():
    sheet = WALK.replace("Chen folds", "Ben antes 4; Chen folds").replace("wins 4", "wins 8")
    assert posted(next_hand([read(sheet)]))[1:] == [("Chen", "big-blind", 4), ("Chen", "ante", 4)]


def test_a_scoop_earns_the_books_kill():
    book = evolve(LIVE, kill=KillGame(size="half", earned_by="scoop"))
    sheet = HEADER + "Chen folds; Dana raises to 8; Ana calls; Ben calls; flop 2c 3d 9h\n"
    sheet += "Ana bets 4; Ben calls; Dana raises to 8; Ana calls; Ben calls; turn Js\n"
    sheet += "Ana checks; Ben checks; Dana bets 8; Ana folds; Ben folds; Dana takes back 8\n"
    hand = read(sheet + "Dana wins 48")
    events = next_hand([hand], book=book)
    assert (events[0].kill, posted(events)[-1]) == (Kill.HALF, ("Dana", "kill", 6))
    assert next_hand([hand])[0].kill is None
    assert next_hand([hand, folded_round(events, book)], book=book)[0].kill is None


@pytest.mark.parametrize(
    ("sheet", "between", "cause"),
    [
        (HEADER + "Chen calls", [], "not finished"),
        (WALK, [LeftTable(name) for name in ("Ana", "Ben", "Chen")], "two players with chips"),
        (WALK, [StoodUp("Zed")], "'Zed' has no seat"),
        (WALK, [Seated(2, "Eli", 50)], "seat 2 is taken"),
    ],
)
def test_no_hand_follows(sheet, between, cause):
    with pytest.raises(BadRecord, match=cause):
        next_hand([read(sheet)], between)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_opens_as_the_dealer_would_open_it(game):
    rng = Random(1)
    setup = plain_setup(Lineup(game, players=3, plain=True), rng)
    dealer = Dealer(setup, rng)
    while dealer.offer:
        dealer.act(dealer.offer.moves[-1])
    header, *events = next_hand([dealer.hand])
    seats = [event for event in events if type(event) is Seated]
    again = Dealer(evolve(setup, header=header, seats=seats)).events
    assert events[3:] == [event for event in again if type(event) in (Posted, Wagered)]
    assert setup.header.button is None or header.button == setup.header.button % 3 + 1


@pytest.mark.parametrize("button", ["dead", "moving"])
def test_no_check_objects_however_players_come_and_go(button):
    book, rng, hands = evolve(LIVE, button=button), Random(2), [read(WALK)]

    def result(hand):
        replayer = open_hand(hand, book).run()
        return hand_result(replayer, report_on(replayer))

    for number in range(60):
        names = hands[-1].names
        between = [LeftTable(rng.choice(list(names.values())))] * (rng.random() < 0.4)
        if len(names) - len(between) < 2 or rng.random() < 0.4:
            free = [seat for seat in range(1, 8) if seat not in names]
            between += [Seated(rng.choice(free), f"Sample {number}", 200)] if free else []
        hands.append(folded_round(next_hand(hands, between, book), book))
        assert not audit(hands[-1], book).findings
        assert not button_fault(result(hands[-2]), result(hands[-1]))
