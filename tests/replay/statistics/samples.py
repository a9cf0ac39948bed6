"""Small logs whose cards are drawn at random, or as a test wants them."""

from functools import cache
from random import Random

from attrs import evolve

from ledger import events as ev
from ledger.cards import FULL_DECK
from ledger.hand import Hand, Source
from replay.dealer.lineup import Lineup
from replay.dealer.scenarios import simulate_scenario
from replay.ranking.high import HIGH
from replay.statistics.fairness import judge_deal, sample_of

LOG = Source("log", "events")


def header(number, game="holdem", **more):
    return ev.HandStarted(hand=str(number), game=game, betting=ev.Betting.NO_LIMIT, **more)


def turn_all_ins(count, wanted=None, losers_muck=False):
    """Ana and Ben are all-in on the turn. Decks are shuffled until `wanted` likes the cards."""
    rng = Random(count)
    for number in range(count):
        while True:
            cards = rng.sample(FULL_DECK, 9)
            ana, ben, board = tuple(cards[:2]), tuple(cards[2:4]), tuple(cards[4:])
            lead = HIGH.strength(ana + board) - HIGH.strength(ben + board)
            if lead and (not wanted or wanted(lead, ana, board, rng)):
                break
        checks = ev.Checked(1), ev.Checked(2)
        events = (
            header(number, options=("bomb-pot",), button=2),
            *(ev.Seated(1, "Ana", 10), ev.Seated(2, "Ben", 10)),
            *(ev.Posted(seat, ev.Post.ANTE, 1) for seat in (1, 2)),
            *(ev.BoardDealt(board[:3]), *checks, ev.BoardDealt(board[3:4])),
            *(ev.Bet(1, 9, True), ev.Called(2, 9, True), ev.BoardDealt(board[4:])),
            ev.Shown(1, ana),
            ev.Mucked(2) if losers_muck and lead > 0 else ev.Shown(2, ben),
            ev.Won(1 if lead > 0 else 2, 20),
        )
        yield Hand(events, source=LOG)


def folded_deals(decks):
    """Four players whose cards are all logged, and who always fold to the big blind."""
    for number, deck in enumerate(decks):
        events = (
            header(number, button=4),
            *(ev.Seated(seat, f"Player{seat}", 100) for seat in (1, 2, 3, 4)),
            *(ev.Dealt(seat, tuple(deck[2 * seat - 2 : 2 * seat])) for seat in (1, 2, 3, 4)),
            *map(ev.Folded, (3, 4, 1)),
        )
        yield Hand(events, source=LOG)


def shuffles(count, seed=0):
    rng = Random(seed)
    return [rng.sample(FULL_DECK, 52) for _ in range(count)]


def copied(hands, source, renumber=0, rename=""):
    for hand in hands:
        first = evolve(hand.header, hand=str(int(hand.header.hand) + renumber))
        rest = [evolve(e, name=e.name + rename) if type(e) is ev.Seated else e for e in hand.events]
        yield Hand((first, *rest[1:]), source=source)


@cache
def table(scenario, hands, game="holdem", players=3, rate=None):
    dealt = simulate_scenario(Lineup(game, players=players), scenario, hands, rate=rate)
    return [Hand((evolve(hand.header, dealer=None), *hand.events[1:])) for hand in dealt]


def judged(hands):
    return judge_deal(sample_of(hands))


def failed(hands):
    return {trial.name: trial.detail for trial in judged(hands).overall.failed}
