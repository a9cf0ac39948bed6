"""The engine against a model and an evaluator that were written apart from it."""

from random import Random

import pytest

from ledger.events import Action
from replay import audit
from replay.dealer.offer import betting_offer
from replay.judging.auditor import open_hand
from replay.rules.games import GAMES, find_game
from tests.proof.model import betting, hands, house, pots, rules
from tests.proof.tables import DEPTH, for_all_hands

HOUSE_GAME = "three-card-holdem"
# The rules name these limits, but not how they meet a short stack or a minimum raise.
UNMODELLED = {"shortest-stack-maximum", "show-hand-last-round", "limits-by-round"}


def test_the_model_knows_every_game():
    assert {*rules.GAMES, HOUSE_GAME} == set(GAMES)


@for_all_hands(rules.BOOKS)
def test_pots_and_winners_equal_the_models(hand):
    report = audit(hand)
    nets = {player.seat: player.correct_net for player in report.players}
    if hand.header.game == HOUSE_GAME:
        assert nets == house.nets(hand)
        return
    model_pots, model_nets = pots.settle(hand)
    seat_of = {name: seat for seat, name in hand.names.items()}
    assert [
        (
            pot.amount,
            {seat_of[name] for name in pot.eligible},
            {seat_of[name]: chips for name, chips in pot.awards.items() if chips},
        )
        for pot in report.pots
    ] == [(amount, set(seats), dict(awards)) for amount, seats, awards in model_pots]
    assert nets == model_nets


def engine_choices(hand):
    replayer = open_hand(hand)
    table = replayer.table
    for position, event in replayer.steps():
        following = hand.events[(position + 1) % len(hand.events)]
        if not isinstance(event, Action) and not isinstance(following, Action):
            continue
        if not (turn := table.turn):
            yield None
            continue
        totals = betting_offer(table, turn).totals
        ends = tuple(sorted({totals[0], totals[-1]})) if totals else ()
        wagers = tuple(totals) if turn.sizes else ends
        yield betting.Choice(turn.seat, turn.call, min(turn.bring_in, turn.all_in), wagers)


@for_all_hands(rules.BOOKS)
def test_legal_actions_equal_the_models(hand):
    if hand.header.game != HOUSE_GAME and UNMODELLED.isdisjoint(hand.header.options):
        assert list(engine_choices(hand)) == list(betting.choices(hand))


RANKING_OPTIONS = ("trips-beat-straight", "ace-low", "ace-high-only")
RANKED = [
    (name, options)
    for name in rules.GAMES
    if not name.startswith(("five-card-omaha", "six-card-omaha", "courchevel"))
    for options in [(), *((each,) for each in RANKING_OPTIONS if each in GAMES[name].options)]
]


@pytest.mark.parametrize(("name", "options"), RANKED)
def test_the_evaluator_orders_hands_as_brute_force_does(name, options):
    game, rng = find_game(name, options), Random(name)
    model = rules.game_named(name, options)
    for half, order in zip(game.halves, model.orders, strict=True):
        pairs = set()
        for _ in range(150 * DEPTH):
            # A few ranks or suits at a time, so that the rare hands come often.
            ranks = sorted({card[0] for card in game.deck}, key="A23456789TJQK".index) * 2
            first, suits = rng.randrange(len(ranks) // 2), rng.sample("cdhs", rng.choice((2, 4)))
            ranks = ranks[first : first + rng.choice((5, 6, len(ranks) // 2))]
            deck = [rank + suit for rank in ranks for suit in suits]
            cards = tuple(rng.sample(deck, game.held_by[-1] + game.board_size))
            hole, board = cards[: game.held_by[-1]], cards[game.held_by[-1] :]
            value = hands.best(order, hole, board, model.two_from_hand)[0] or ()
            pairs.add((value, half.ranking.strength_using(hole, board, game.hole_cards_used)))
        values, strengths = zip(*sorted(pairs), strict=True)
        assert len(set(values)) == len(values), "equal hands have different strengths"
        assert list(strengths) == sorted(set(strengths))
