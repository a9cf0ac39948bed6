"""The best hand that a player makes."""

from collections.abc import Sequence
from typing import Any

from ledger.cards import ANY_SUIT, UNKNOWN, Card, Cards
from replay.ranking.ranking import Ranking, Strength, unpack
from replay.rules.game import Game
from replay.rules.suits import by_weight, suits_by_weight
from replay.table.player import Player


def _in_deck(game: Game, cards: Cards) -> Cards:
    """A card from outside the deck is a scrap of paper."""
    deck = game.cards
    return cards if deck.issuperset(cards) else tuple([card for card in cards if card in deck])


def makes_a_hand(game: Game, held: Cards, board: Cards) -> bool:
    """Whether all these cards are known, and enough of them are the deck's own to be ranked."""
    if game.cards.issuperset(held + board):
        return True
    own, shared, used = len(_in_deck(game, held)), len(_in_deck(game, board)), game.hole_cards_used
    size = max(half.ranking.size for half in game.halves)
    enough = own + shared >= size if used is None else own >= used and shared >= size - used
    return enough and UNKNOWN not in board


class Play:
    """One player's hand, on one board, under one ranking."""

    def __init__(
        self,
        game: Game,
        ranking: Ranking,
        player: Player,
        board: Cards,
        stand_ins: Cards = (),
        board_stand_ins: Cards = (),
    ) -> None:
        """Stand-ins are for cards of which only the rank is known, where any suit would do."""
        self.game, self.ranking, self.player = game, ranking, player
        self.held, self.board = _in_deck(game, player.cards + stand_ins), _in_deck(game, board)
        self.stand_ins = stand_ins + board_stand_ins
        self.strength: Strength = ranking.strength_using(
            self.held, self.board, game.hole_cards_used
        )
        self._cards: list[Card] = []

    @property
    def cards(self) -> list[Card]:
        """The cards that play, as they are read out. Of equal choices, the best suits."""
        if self._cards:
            return self._cards
        game, ranking = self.game, self.ranking
        choices = ranking.choices(self.held, self.board, game.hole_cards_used)
        best = [cards for cards in choices if ranking.strength(cards) == self.strength]
        if game.suits_break_ties:
            chosen = max(best, key=lambda cards: suits_by_weight(game, cards, self.strength))
        else:
            chosen = max(best, key=self.from_the_top)
        self._cards = by_weight(game, ranking, chosen, self.strength)
        return self._cards

    @property
    def cards_as_known(self) -> list[Card]:
        return [card[0] + ANY_SUIT if card in self.stand_ins else card for card in self.cards]

    @property
    def description(self) -> str:
        return self.ranking.describe(self.strength)

    def from_the_top(self, cards: Sequence[Card]) -> list[tuple[int, int, Card]]:
        """Cards from the highest down, by rank as they play and then by suit."""
        heights = [(self.ranking.value(c, self.strength), self.game.suit_rank(c), c) for c in cards]
        return sorted(heights, reverse=True)

    def standing(self) -> Any:
        """Orders the hands for a pot. Where suits break ties, no two are equal."""
        if not self.game.suits_break_ties:
            return self.strength
        suits = [self.game.suit_rank(card) for card in self.cards]
        if not self.game.suit_before_kickers:
            return self.strength, suits
        tier, ranks = unpack(self.strength)
        paired = len(self.cards) - len(ranks) if len(ranks) > 1 else 0
        return tier, ranks[: max(1, paired)], suits[0], ranks, suits
