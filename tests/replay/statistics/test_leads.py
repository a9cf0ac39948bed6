from random import Random

import pytest
from attrs import evolve

from ledger import events as ev
from ledger.cards import FULL_DECK, parse_cards
from ledger.hand import Hand, Source
from replay import CannotDeal, audit
from replay.dealer.lineup import Lineup
from replay.dealer.scenarios import simulate_scenario
from replay.statistics.leads import find_leads
from tests.replay.statistics.samples import LOG, copied, header, table

SEATS = {"Ana": 1, "Ben": 2, "Chen": 3}


def named(hands):
    return [(lead.kind, *lead.players) for lead in find_leads(hands).leads]


@pytest.mark.parametrize(
    ("scenario", "hands", "leads"),
    [
        ("honest", 120, []),
        ("sees-cards", 150, [("sees-cards", "Ana")]),
        ("sees-board", 90, [("sees-cards", "Ana")]),
    ],
)
def test_a_cheat_is_a_lead_and_nobody_else_is(scenario, hands, leads):
    assert named(table(scenario, hands)) == leads
    assert audit(table(scenario, hands)[0]).verdict == "clean"


def first_in(count, plays):
    """Ana is first to act, and the hand ends there. `plays` sees everybody's top ranks."""
    rng = Random(2)
    for number in range(count):
        deck = rng.sample(FULL_DECK, 8)
        held = [tuple(deck[at : at + 2]) for at in range(0, 8, 2)]
        heights = [sum(map(FULL_DECK.index, cards)) for cards in held]
        events = (
            header(number, button=2, small_blind=1, big_blind=2),
            *(ev.Seated(s, name, 100) for s, name in enumerate(("Ana", "Ben", "Chen", "Dana"), 1)),
            *(ev.Posted(3, ev.Post.SMALL_BLIND, 1), ev.Posted(4, ev.Post.BIG_BLIND, 2)),
            *(ev.Dealt(seat, cards) for seat, cards in enumerate(held, 1)),
            ev.Raised(1, 6) if plays(*heights) else ev.Folded(1),
            *(ev.Folded(2), ev.Folded(3)),
        )
        yield Hand(events, source=LOG)


def test_one_who_knows_a_single_hand_is_a_lead_by_pair():
    hands = list(first_in(150, lambda ana, ben, chen, dana: ana > chen))
    [lead] = find_leads(hands).leads
    assert (lead.kind, lead.players) == ("shares-cards", ("Ana", "Chen"))
    assert "says nothing of what Chen knew" in lead.evidence
    assert find_leads([*hands, *copied(hands[:40], Source("b", "phh"), 900)]).leads == (lead,)


def test_perfect_play_of_ones_own_cards_is_no_lead():
    assert named(first_in(150, lambda ana, *others: ana > 55)) == []


def test_a_log_without_everybodys_cards_says_so():
    def shown_only(hand):
        return Hand(tuple(event for event in hand.events if type(event) is not ev.Dealt))

    found = find_leads(map(shown_only, table("sees-cards", 150)))
    assert (found.leads, found.full_hands) == ((), 0)
    assert "need a log with everybody's cards" in found.notes[0]
    assert "Nothing could be tested" in found.conclusion


def river_bets(spots):
    """In each, a rival bets the river with `theirs`, and Ana answers with `own`."""
    rng = Random(3)
    for number, (rival, own, theirs, calls) in enumerate(spots):
        seat, (other,) = SEATS[rival], {2, 3} - {SEATS[rival]}
        own, theirs, board = map(parse_cards, (own, theirs, "Ks Qs 9s 7d 2c"))
        rest = rng.sample([card for card in FULL_DECK if card not in own + theirs + board], 2)
        checks = ev.Checked(seat), ev.Checked(1)
        events = (
            header(number, options=("bomb-pot",), button=1),
            *(ev.Seated(s, name, 100) for name, s in SEATS.items()),
            *(ev.Posted(s, ev.Post.ANTE, 4) for s in SEATS.values()),
            *(ev.Dealt(1, own), ev.Dealt(seat, theirs), ev.Dealt(other, tuple(rest))),
            ev.BoardDealt(board[:3]),
            *(ev.Folded(s) if s == other else ev.Checked(s) for s in (2, 3, 1)),
            *(ev.BoardDealt(board[3:4]), *checks, ev.BoardDealt(board[4:])),
            *(ev.Bet(seat, 12), ev.Called(1, 12) if calls else ev.Folded(1)),
        )
        yield Hand((evolve(events[0], hand=str(10**7 + number)), *events[1:]), source=LOG)


def against(rival, count, own, theirs, calls):
    """Suits vary, so that no two deals are the same."""
    mixes = [(a, b, c) for a in "cdh" for b in "cdh" for c in "cdh"] * 2
    return [(rival, own.format(a, b), theirs.format(c), calls) for a, b, c in mixes[:count]]


NUTS, WEAK, GOOD, AIR = "As Js", "6{} 5{}", "Kh T{}", "4{} 3s"


def test_folding_the_best_hand_to_one_opponent_is_a_lead():
    others = against("Chen", 9, NUTS, GOOD, True)
    assert named(river_bets(against("Ben", 9, NUTS, GOOD, False) + others)) == [
        ("passes-chips", "Ana", "Ben")
    ]


def test_paying_one_opponent_off_is_a_lead_but_calling_a_bluffer_is_not():
    spots = against("Ben", 24, WEAK, GOOD, True) + against("Chen", 20, WEAK, GOOD, False)
    assert named(river_bets(spots)) == [("passes-chips", "Ana", "Ben")]
    assert named(river_bets(spots + against("Ben", 12, WEAK, AIR, True))) == []


def test_paying_everybody_off_is_no_lead_however_much_one_of_them_wins():
    spots = against("Ben", 27, WEAK, GOOD, True) + against("Chen", 4, WEAK, GOOD, True)
    assert named(river_bets(spots)) == []


@pytest.mark.parametrize(
    ("game", "scenario", "rate", "cause"),
    [
        ("razz", "river-pairs", None, "needs a game with a flop"),
        ("three-card-holdem", "sees-cards", None, "played for pots"),
        ("holdem", "sees-card", None, "sees-cards"),
        ("holdem", "honest", 2, "from 0 to 1"),
    ],
)
def test_a_scenario_that_cannot_be_dealt_is_refused(game, scenario, rate, cause):
    with pytest.raises(CannotDeal, match=cause):
        simulate_scenario(Lineup(game), scenario, 1, rate=rate)


@pytest.mark.parametrize("game", ["holdem", "courchevel"])
def test_the_tilted_river_pairs_the_first_player(game):
    rivers = []
    for hand in table("river-pairs", 12, game, 4, rate=1):
        board = [card for e in hand.events if type(e) is ev.BoardDealt for card in e.cards]
        [own] = [e.down for e in hand.events if type(e) is ev.Dealt and hand.names[e.seat] == "Ana"]
        rivers += [card[0] in {each[0] for each in own} for card in board[4:]]
    assert set(rivers) == {True}
