"""Where suits decide: the order in which a hand's cards are looked at."""

from collections import Counter
from collections.abc import Sequence

from ledger.cards import Card
from replay.ranking.ranking import NO_HAND, Ranking, Strength
from replay.rules.game import Game


def by_weight(
    game: Game, ranking: Ranking, cards: Sequence[Card], strength: Strength
) -> list[Card]:
    """A hand's cards as they are read out: sets and pairs first, then by rank, then by suit."""
    held = Counter(card[0] for card in cards)
    return sorted(
        cards,
        key=lambda card: (held[card[0]], ranking.value(card, strength), game.suit_rank(card)),
        reverse=True,
    )


def suits_by_weight(game: Game, cards: Sequence[Card], strength: Strength = NO_HAND) -> list[int]:
    """Orders hands of equal ranks. A shared card ties with itself, so the next one decides."""
    return [game.suit_rank(card) for card in by_weight(game, game.ranking, cards, strength)]
