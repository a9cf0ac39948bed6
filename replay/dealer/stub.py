"""The cards that are still to come."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from ledger.cards import Card, Cards
from replay.dealer.setup import CannotDeal
from replay.rules.game import Game


class Stub:
    def __init__(self, game: Game, rng: Random, top: Sequence[Card] = ()) -> None:
        """The cards of `top` come first, in that order, and then the rest, shuffled."""
        for place, card in enumerate(top):
            if card not in game.cards:
                raise CannotDeal(f"{card} is not in the deck of {game.name}")
            if card in top[:place]:
                raise CannotDeal(f"{card} is in the deck twice")
        self._rng = rng
        self._cards = [card for card in game.deck if card not in top]
        rng.shuffle(self._cards)
        self._cards += reversed(top)
        self.burns: list[Card] = []

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return reversed(self._cards)

    def take(self, count: int) -> Cards:
        if count > len(self._cards):
            raise CannotDeal("the deck has run out")
        return tuple([self._cards.pop() for _ in range(count)])

    def take_ranks(self, cards: Cards) -> Cards:
        """Search out other cards of the same ranks, or none if any is missing."""
        found: list[Card] = []
        for card in cards:
            found += [c for c in self._cards if c[0] == card[0] and c not in found][:1]
        if len(found) < len(cards):
            return ()
        self._cards = [card for card in self._cards if card not in found]
        return tuple(found)

    def round_the_table(self, players: int, each: int) -> list[Cards]:
        """Each player's cards, dealt one at a time."""
        cards = self.take(players * each)
        return [cards[place::players] for place in range(players)]

    def burn(self) -> None:
        self.burns += self.take(1)

    def shuffle_in(self, cards: Iterable[Card] = ()) -> None:
        """Shuffle these cards and the burns together with what is left."""
        self._cards += (*cards, *self.burns)
        self.burns = []
        self._rng.shuffle(self._cards)
