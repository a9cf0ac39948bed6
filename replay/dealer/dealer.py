"""Deals one hand, and stops whenever a player has a decision to make."""

from collections.abc import Sequence
from random import Random

from attrs import evolve

from ledger.cards import Card
from ledger.events import Bet, Event, PlayerEvent, Raised
from ledger.hand import Hand
from ledger.money import Chips
from replay.dealer.house_game import deal_against_house
from replay.dealer.offer import IllegalAction, Offer, accept, every_action, wager
from replay.dealer.pot_game import deal_for_pots
from replay.dealer.setup import Setup
from replay.dealer.setup_errors import vet
from replay.dealer.stub import Stub
from replay.interpreting.interpreter import Interpreter, Observer
from replay.table.player import player_at
from replay.table.table import Table


class Dealer:
    """While there is an `offer`, answer it with `act`. The dealer does everything else.

    `deck` gives the top cards in order. Any others lie under them, shuffled by `seed`.
    """

    offer: Offer | None = None

    def __init__(
        self, setup: Setup, seed: int | Random | None = None, deck: Sequence[Card] = ()
    ) -> None:
        self._vet(setup)
        game, header = setup.game, setup.header
        if header.rules != setup.book.name:
            header = evolve(header, rules=setup.book.name)
        self.table = Table(header, game, setup.book, list(map(player_at, setup.seats)))
        self._interpreter = Interpreter(self.table, [], Observer())
        self.stub = Stub(game, seed if isinstance(seed, Random) else Random(seed), deck)
        self.events: list[Event] = [header, *setup.seats, *setup.buy_ins]
        procedure = deal_against_house if game.is_banked else deal_for_pots
        self._steps = procedure(self.table, setup, self.stub)
        self._go_on()

    @property
    def hand(self) -> Hand:
        """The record so far."""
        return Hand(tuple(self.events))

    def legal_actions(self) -> list[PlayerEvent]:
        """Of a range of wagers this lists the two ends; `offer.totals` has them all."""
        return every_action(self.table, self.offer) if self.offer else []

    def wager(self, to: Chips) -> Bet | Raised:
        """The bet or raise that would bring the player to act to this total for the street."""
        return wager(self.table, self._open_offer().seat, to)

    def act(self, action: Event) -> list[Event]:
        """Take a player's action, and return it with the events that followed from it."""
        start = len(self.events)
        self._record(accept(self.table, self._open_offer(), action))
        self._go_on()
        return self.events[start:]

    @staticmethod
    def _vet(setup: Setup) -> None:
        vet(setup)

    def _open_offer(self) -> Offer:
        if self.offer is None:
            raise IllegalAction("the hand is over")
        return self.offer

    def _go_on(self) -> None:
        self.offer = None
        for step in self._steps:
            if isinstance(step, Offer):
                self.offer = step
                return
            self._record(step)

    def _record(self, event: Event) -> None:
        self._interpreter.tell(len(self.events), event)
        self.events.append(event)
