"""Honest players who look at their cards. Some play them far better than others."""

from bisect import bisect_left
from collections import Counter
from functools import cache
from random import Random
from typing import Final

from attrs import frozen

from ledger.cards import Cards
from ledger.events import Called, Folded, PlayerEvent
from replay.dealer.dealer import Dealer
from replay.dealer.lineup import NAMES, base_bet
from replay.dealer.offer import Offer
from replay.dealer.players import TIGHT, choose_blindly
from replay.rules.game import Game
from replay.table.player import Player
from replay.table.table import Table


@frozen
class Manner:
    """A hand's worth is the part of all hands that it beats."""

    plays: float  # The least worth with which they call.
    raises: float
    bluffs: float  # The chance of betting anyway.
    reads: float = 0  # How far they allow for the manner of whoever bet.


SOLID: Final = Manner(plays=0.62, raises=0.8, bluffs=0.08, reads=1)
MANNERS: Final = (
    SOLID,
    Manner(plays=0.55, raises=0.75, bluffs=0.1, reads=0.5),
    Manner(plays=0.25, raises=0.92, bluffs=0.01),  # Calls with anything.
    Manner(plays=0.78, raises=0.9, bluffs=0),  # Bets only the best.
    Manner(plays=0.4, raises=0.55, bluffs=0.3),  # Bets anything.
    Manner(plays=0.5, raises=0.85, bluffs=0.05, reads=1),
)

_RIVALS: Final = 10  # Imagined hands, against which a made hand is weighed.
_MOODS: Final = 0.06  # The standard deviation of a player's errors of judgement.
_SHORT: Final = 15  # Bets, with which a player's only raise is all-in.


def manner_of(player: Player) -> Manner:
    """It goes by the name, so that a player is the same from hand to hand."""
    place = NAMES.index(player.name) if player.name in NAMES else player.seat
    return MANNERS[place % len(MANNERS)]


def choose_by_cards(dealer: Dealer, offer: Offer, rng: Random) -> PlayerEvent:
    table = dealer.table
    if offer.cards:
        return choose_blindly(dealer, offer, rng, TIGHT)
    player = table.players[offer.seat]
    manner, worth = manner_of(player), _worth(table, player, rng) + rng.gauss(0, _MOODS)
    if table.is_banked:
        return offer.moves[-1] if worth > manner.plays - 0.3 else offer.moves[0]
    caution = 0.0
    if type(offer.moves[-1]) is Called and table.wagers:
        bettor = manner_of(max(table.order, key=lambda each: each.put))
        caution = 0.07 * min(3, table.round.count - 1)
        caution += manner.reads * (bettor.raises - bettor.bluffs - 0.7) / 2
    if worth > manner.raises + max(0, caution) or rng.random() < manner.bluffs / (1 + table.wagers):
        return attack(dealer, offer)
    return offer.moves[-1] if worth > manner.plays + caution else give_up(offer)


def attack(dealer: Dealer, offer: Offer) -> PlayerEvent:
    """Bet or raise by most of the pot, or call if that is all that is open."""
    table, totals = dealer.table, offer.totals
    if not totals:
        return offer.moves[-1]
    to = totals[-1]
    if isinstance(totals, range) and to > _SHORT * base_bet(table.header):
        to = max(totals[0], min(to, table.round.level + table.pot * 3 // 4))
    to -= to % (table.header.chip or 1)
    return dealer.wager(to) if to in totals else offer.moves[-1]


def give_up(offer: Offer) -> PlayerEvent:
    """Fold, unless it costs nothing to stay or the bet is forced."""
    return Folded(offer.seat) if type(offer.moves[-1]) is Called else offer.moves[-1]


def promise(game: Game, cards: Cards) -> float:
    """A rule of thumb for a hand that is not yet whole. Greater is better."""
    values = sorted(map(game.ranking.value, cards), reverse=True)
    pairs = len(cards) - len({*values})
    if game.ranking.low:
        return -sum(values) - 9 * pairs
    suited = max(Counter(card[1] for card in cards).values()) - 1
    return sum(values) + values[0] / 2 + 12 * pairs + 1.5 * suited


def starting_worth(game: Game, cards: Cards) -> float:
    usual = _usual_promises(game, len(cards))
    return bisect_left(usual, promise(game, cards)) / len(usual)


@cache
def _usual_promises(game: Game, cards: int) -> list[float]:
    rng = Random(cards)
    return sorted(promise(game, tuple(rng.sample(game.deck, cards))) for _ in range(500))


def made_strength(table: Table, cards: Cards) -> int | None:
    """`None` while there are too few cards to rank."""
    game, board = table.game, table.deal.board
    needed = game.ranking.size - (game.hole_cards_used or len(cards))
    if len(board) < needed:
        return None
    return game.ranking.strength_using(cards, board, game.hole_cards_used)


def _worth(table: Table, player: Player, rng: Random) -> float:
    """From nothing but the player's own cards and the board."""
    game, cards = table.game, player.cards
    own = made_strength(table, cards)
    if own is None:
        return starting_worth(game, cards)
    unseen = [card for card in game.deck if card not in cards and card not in table.deal.board]
    rivals = (made_strength(table, tuple(rng.sample(unseen, len(cards)))) for _ in range(_RIVALS))
    return sum(own >= (rival or 0) for rival in rivals) / _RIVALS
