"""Tables at which to try `fairness` and `leads`: honest ones, tilted decks, and players who cheat.

Every hand is legal, so no audit finds anything. The player in the first seat is the one who is
favoured or who cheats, and the one in the second is their partner.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from random import Random
from typing import Final

from attrs import evolve

from ledger.cards import Card
from ledger.errors import suggest
from ledger.events import Action, PlayerEvent
from ledger.hand import Hand
from replay.dealer.card_players import (
    attack,
    choose_by_cards,
    give_up,
    made_strength,
    promise,
    starting_worth,
)
from replay.dealer.dealer import Dealer
from replay.dealer.lineup import Lineup, plain_setup
from replay.dealer.offer import Offer
from replay.dealer.setup import CannotDeal, Setup
from replay.dealer.simulation import _run_number, _stamped
from replay.rules.game import Game
from replay.table.player import Player, player_at
from replay.table.state import seat_around_button


class Scenario(StrEnum):
    HONEST = "honest"
    RIVER_PAIRS = "river-pairs"  # The last card of the board pairs one of theirs.
    BEST_CARDS = "best-cards"  # They get the best first cards. In a banked game, the house does.
    REPEATED_DECK = "repeated-deck"  # An earlier deck comes again.
    POOR_SHUFFLE = "poor-shuffle"  # The top half of the deck stays on top.
    SEES_CARDS = "sees-cards"  # They play only when no better hand is yet to act.
    SEES_BOARD = "sees-board"  # They play only when the next cards will pair theirs.
    SHARES_CARDS = "shares-cards"  # They keep out of the way of their partner's better hands.
    PASSES_CHIPS = "passes-chips"  # They pay off their partner, and fold the best hand to them.


TILTS: Final = frozenset(
    {Scenario.RIVER_PAIRS, Scenario.BEST_CARDS, Scenario.REPEATED_DECK, Scenario.POOR_SHUFFLE}
)
_TILTED_DEALS: Final = 0.2
_USUAL_PLAYERS: Final = 6
_REMEMBERED: Final = 1000  # Decks.
_NEEDS_A_BOARD: Final = (Scenario.RIVER_PAIRS, Scenario.SEES_BOARD)


class Regulars:
    """Players who look at their cards, hand after hand.

    `rate` is the part of the deals in which the scenario is at work: by default one in five for a
    tilted deck, and all of them for a player.
    """

    def __init__(self, game: Game, scenario: Scenario | str, rate: float | None = None) -> None:
        if scenario not in list(Scenario):
            raise CannotDeal(f"there is no scenario '{scenario}'; {suggest(scenario, Scenario)}")
        self.scenario = Scenario(scenario)
        self.rate = rate if rate is not None else _TILTED_DEALS if scenario in TILTS else 1
        if not 0 <= self.rate <= 1:
            raise CannotDeal(f"a scenario's rate is from 0 to 1, not {self.rate}")
        if game.is_banked and scenario not in {Scenario.HONEST, *TILTS} - {Scenario.RIVER_PAIRS}:
            raise CannotDeal(f"{scenario} needs a game that is played for pots")
        if scenario in _NEEDS_A_BOARD and (game.is_stud or not game.board_size):
            raise CannotDeal(f"{scenario} needs a game with a flop, and {game.name} has none")
        self._decks: list[list[Card]] = []

    def play(self, setup: Setup, rng: Random) -> Hand:
        is_at_work = rng.random() < self.rate
        deck = rng.sample(setup.game.deck, len(setup.game.deck))
        if is_at_work:
            deck = self._tilted(setup, deck, rng)
        self._decks = [*self._decks[-_REMEMBERED:], deck]
        dealer = Dealer(setup, rng, deck)
        while offer := dealer.offer:
            cheats = is_at_work and offer.seat == setup.seats[0].seat and not offer.cards
            action = self._cheat(dealer, offer) if cheats else None
            dealer.act(action or choose_by_cards(dealer, offer, rng))
        return dealer.hand

    def _tilted(self, setup: Setup, deck: list[Card], rng: Random) -> list[Card]:
        match self.scenario:
            case Scenario.RIVER_PAIRS:
                _pair_the_river(setup, deck, rng)
            case Scenario.BEST_CARDS:
                _give_the_best(setup, deck)
            case Scenario.REPEATED_DECK if self._decks:
                return rng.choice(self._decks)
            case Scenario.POOR_SHUFFLE if self._decks:
                top = set(self._decks[-1][: len(deck) // 2])
                return sorted(deck, key=lambda card: card not in top)
        return deck

    def _cheat(self, dealer: Dealer, offer: Offer) -> PlayerEvent | None:
        """`None` where the cheat plays like anybody else."""
        table = dealer.table
        if self.scenario in TILTS or self.scenario is Scenario.HONEST:
            return None
        player, partner = table.seated[:2]
        if self.scenario is Scenario.SEES_BOARD:
            return _by_the_board(dealer, offer, player)
        if self.scenario is Scenario.PASSES_CHIPS:
            return _lose_to(dealer, offer, player, partner)
        acted = {event.seat for event in dealer.events if isinstance(event, Action)}
        waiting = [each for each in table.order if each is not player and each.seat not in acted]
        if self.scenario is Scenario.SHARES_CARDS:
            waiting = [each for each in waiting if each is partner]
        if player.seat in acted or not waiting:
            return None
        own = promise(table.game, player.cards)
        if any(promise(table.game, each.cards) > own for each in waiting):
            return give_up(offer)
        return attack(dealer, offer) if self.scenario is Scenario.SEES_CARDS else None


def simulate_scenario(
    lineup: Lineup, scenario: Scenario | str, hands: int, seed: int = 0, rate: float | None = None
) -> Iterator[Hand]:
    """Consecutive hands at one table. The button moves, and stacks are reset for each hand."""
    regulars, rng = Regulars(lineup.game, scenario, rate), Random(f"{seed} {scenario}")
    players = lineup.players or min(_USUAL_PLAYERS, lineup.game.most_players)
    setup = plain_setup(evolve(lineup, players=players), rng)
    run = _run_number(lineup, seed, f"{scenario} {regulars.rate}")

    def hand(number: int) -> Hand:
        button = setup.header.button and setup.seats[number % players].seat
        moved = evolve(setup, header=evolve(setup.header, button=button))
        return _stamped(regulars.play(moved, rng), run, number, table=1)

    return map(hand, range(1, hands + 1))


def _places(setup: Setup) -> tuple[list[range], int]:
    """Where in the deck each first holding lies, and which of them is the favoured one."""
    game, seated = setup.game, list(map(player_at, setup.seats))
    order = seat_around_button(seated, None if game.is_stud else setup.header.button)
    hands = len(order) + game.is_banked
    places = [range(first, hands * game.held_by[0], hands) for first in range(hands)]
    return places, hands - 1 if game.is_banked else order.index(seated[0])


def _pair_the_river(setup: Setup, deck: list[Card], rng: Random) -> None:
    game, (places, favoured) = setup.game, _places(setup)
    burns = len(game.streets) - 1
    river = len(places) * game.held_by[0] + game.boards * (game.board_size - 1) + burns
    ranks = {deck[at][0] for at in places[favoured]}
    if outs := [at for at in range(river, len(deck)) if deck[at][0] in ranks]:
        out = rng.choice(outs)
        deck[river], deck[out] = deck[out], deck[river]


def _give_the_best(setup: Setup, deck: list[Card]) -> None:
    places, favoured = _places(setup)
    best = max(places, key=lambda each: promise(setup.game, tuple(deck[at] for at in each)))
    for one, other in zip(best, places[favoured], strict=True):
        deck[one], deck[other] = deck[other], deck[one]


def _by_the_board(dealer: Dealer, offer: Offer, player: Player) -> PlayerEvent | None:
    table = dealer.table
    if table.on_last_street:
        return None
    coming = islice(dealer.stub, 1, 1 + table.game.streets[table.street + 1].board)  # After a burn.
    if {card[0] for card in coming} & {card[0] for card in player.cards}:
        return offer.moves[-1] if table.wagers else attack(dealer, offer)
    is_good_anyway = table.street or starting_worth(table.game, player.cards) > 0.9
    return None if is_good_anyway else give_up(offer)


def _lose_to(dealer: Dealer, offer: Offer, player: Player, partner: Player) -> PlayerEvent | None:
    table = dealer.table
    if not partner.live or partner.put <= player.put or not table.wagers:
        return None
    own, theirs = (made_strength(table, each.cards) for each in (player, partner))
    is_ahead = own is not None and theirs is not None and own > theirs
    return give_up(offer) if is_ahead and table.on_last_street else offer.moves[-1]
