"""A dealer who gives each seat the cards that were chosen for it, whoever folds."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import evolve, field, frozen

from ledger.cards import Card, Cards
from ledger.events import BoardDealt, Dealt, Event, Seat
from replay.dealer.dealer import Dealer
from replay.dealer.setup import Setup
from replay.rules.game import Game


@frozen
class Layout:
    """Cards in the order in which they come. `None`, or a list that ends, leaves them to chance."""

    hands: Mapping[Seat, Sequence[Card | None]] = field(factory=dict)
    board: Sequence[Card | None] = ()


def most_without_reshuffle(game: Game) -> int:
    """The most players for whom one pass through the deck is enough, with every burn."""
    shared = game.boards * game.board_size + len(game.streets)
    return min(game.most_players, (len(game.deck) - shared) // game.held_by[-1])


class StackedDealer(Dealer):
    """The stub's own cards only mark places in the deck, and others are dealt in their stead."""

    def __init__(self, setup: Setup, layout: Layout, seed: int) -> None:
        deck = setup.game.deck
        chosen = {card for cards in (*layout.hands.values(), layout.board) for card in cards}
        self._spare = [card for card in deck if card not in chosen]
        Random(seed).shuffle(self._spare)
        self._waiting = {seat: list(cards) for seat, cards in layout.hands.items()}
        self._board = list(layout.board)
        self._in_place_of: dict[Card, Card] = {}
        super().__init__(setup, seed, deck)

    @property
    def deck(self) -> Cards:
        """The deck, from the top, with which any `Dealer` would have dealt this hand."""
        marks, dealt = self.table.game.deck, set(self._in_place_of.values())
        rest = dict.fromkeys(card for card in (*self._spare, *marks) if card not in dealt)
        unseen = iter(rest)
        return tuple([self._in_place_of.get(mark) or next(unseen) for mark in marks])

    def _record(self, event: Event) -> None:
        if isinstance(event, Dealt):
            waiting = self._waiting.setdefault(event.seat, [])
            down = self._swap(event.down, waiting)
            event = Dealt(event.seat, down, self._swap(event.up, waiting))
        elif isinstance(event, BoardDealt):
            event = evolve(event, cards=self._swap(event.cards, self._board))
        super()._record(event)

    def _swap(self, marks: Cards, waiting: list[Card | None]) -> Cards:
        for mark in marks:
            self._in_place_of[mark] = (waiting.pop(0) if waiting else None) or self._spare.pop()
        return tuple([self._in_place_of[mark] for mark in marks])
