"""Deals in which rare hands, near misses and ties are common."""

from collections.abc import Collection, Sequence
from random import Random
from typing import TypeAlias

from ledger.cards import SUITS, Card, Cards
from replay.ranking.ranking import Strength
from replay.rules.game import Game

Strengths: TypeAlias = tuple[Strength, ...]  # One for each half of the pot.


def strengths(game: Game, hand: Cards, board: Cards) -> Strengths:
    use = game.hole_cards_used
    return tuple([half.ranking.strength_using(hand, board, use) for half in game.halves])


def ranks_of(game: Game) -> list[str]:
    """From the lowest to the ace."""
    return list(dict.fromkeys(card[0] for card in game.deck))


def theme(game: Game, rng: Random) -> list[Card]:
    """A part of the deck: a few ranks, a run of them, or a suit."""
    ranks, suits = ranks_of(game), rng.sample(SUITS, rng.choice((1, 1, 2, 4, 4)))
    start = rng.choice((-1, -1, -2, -3, -5, rng.randrange(len(ranks)), rng.randrange(len(ranks))))
    run = [ranks[(start + step) % len(ranks)] for step in range(rng.choice((5, 6, 7)))]
    if any(half.ranking.low for half in game.halves) and rng.random() < 0.4:
        ranks, suits = ["A", *ranks[:8]], list(SUITS)
    elif (kind := rng.random()) < 0.45:
        ranks = run
    elif kind < 0.75:
        ranks, suits = rng.sample(ranks, rng.choice((2, 3, 3, 4))), list(SUITS)
    return [card for card in game.deck if card[0] in ranks and card[1] in suits]


def draw(game: Game, rng: Random, count: int, pool: Sequence[Card], out: Collection[Card]) -> Cards:
    """Cards that are not `out`: mostly from the pool, and otherwise from anywhere."""
    free = [card for card in pool if card not in out]
    wanted = count - rng.choice((0, 0, 0, 1, 2))
    cards = rng.sample(free, max(0, min(wanted, len(free))))
    while len(cards) < count:
        if (card := rng.choice(game.deck)) not in out and card not in cards:
            cards.append(card)
    rng.shuffle(cards)
    return tuple(cards)


def twin(game: Game, rng: Random, hand: Cards, keep: int, out: Collection[Card]) -> Cards:
    """The first `keep` ranks of a hand again, with its suits changed round, and any other cards."""
    shift, cards = rng.randint(1, 3), list[Card]()
    for own in hand[:keep]:
        rank, suit = own[0], own[1]
        others = [rank + SUITS[(SUITS.index(suit) + shift + step) % 4] for step in range(4)]
        cards += [card for card in others if card not in out and card not in cards][:1]
    return (*cards, *draw(game, rng, len(hand) - len(cards), (), {*out, *cards}))


def any_deal(game: Game, rng: Random, players: int, twins: int = 0) -> tuple[list[Cards], Cards]:
    """Each player's cards and the board. The first few are dealt alike, or alike in low cards."""
    splits = len(game.halves) > 1
    pool = [card for card in game.deck if not splits or card[0] in "A2345678"]
    board = draw(game, rng, game.board_size, pool, ())
    hands: list[Cards] = []
    size, out = game.held_by[-1], set(board)
    for place in range(players):
        if 0 < place < twins:
            lowest_first = tuple(sorted(hands[0], key=game.halves[-1].ranking.value))
            fewer = game.hole_cards_used or size - 2 + (size < 7)
            hand = twin(game, rng, lowest_first, rng.choice((size, fewer)) if splits else size, out)
        else:
            hand = draw(game, rng, size, pool if rng.random() < 0.7 else game.deck, out)
        hands.append(tuple(rng.sample(hand, size)))
        out.update(hand)
    return hands, board


def ranked_deal(game: Game, rng: Random, players: int) -> tuple[list[Cards], Cards]:
    """The best hand comes first."""
    hands, board = any_deal(game, rng, players)
    return sorted(hands, key=lambda hand: strengths(game, hand, board), reverse=True), board
