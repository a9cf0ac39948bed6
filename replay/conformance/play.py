"""A scenario in the making: a hand that notes, at each turn, what is allowed and what is not."""

from collections.abc import Sequence
from random import Random

from attrs import evolve

from ledger.events import Bet, Checked, Discarded, Folded, PlayerEvent, Raised, Seat, Wagered
from ledger.hand import Hand
from ledger.money import Chips
from replay.conformance.open_rules import odd_chip_is_open, other_readings, turn_is_open
from replay.conformance.refusals import refusals
from replay.conformance.scenario import Scenario, Turn
from replay.dealer.offer import Offer
from replay.dealer.setup import Setup
from replay.dealer.stacked import Layout, StackedDealer
from replay.judging.auditor import open_hand
from replay.settlement.settlement import Settlement
from replay.table.player import Player
from replay.table.round import Raising


class Unsuitable(Exception):
    """This hand does not come to what it was to test, or the book gives it two answers."""


class Restack(Exception):
    """The hand must be played again from this setup, in which a stack has changed."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup


def need(condition: object) -> None:
    if not condition:
        raise Unsuitable


class Play:
    """The hand is dealt under every reading of the book at once, and they must all agree."""

    def __init__(self, setup: Setup, layout: Layout, seed: int) -> None:
        self.setup, self.rng = setup, Random(seed)
        self._dealers = [StackedDealer(s, layout, seed) for s in (setup, *other_readings(setup))]
        self.dealer, self.table = self._dealers[0], self._dealers[0].table
        self.turns: list[Turn] = []
        # At some turn a raise was neither asked for nor refused, since nobody could match it.
        self.left_a_raise_open = False

    @property
    def is_over(self) -> bool:
        return self.dealer.offer is None

    @property
    def offer(self) -> Offer:
        if self.dealer.offer is None:
            raise Unsuitable
        return self.dealer.offer

    @property
    def player(self) -> Player:
        return self.table.players[self.offer.seat]

    @property
    def faces_a_bet(self) -> bool:
        return type(self.offer.moves[0]) is Folded and type(self.offer.moves[-1]) is not Checked

    @property
    def totals(self) -> Sequence[Chips]:
        """What a wager may surely come to."""
        totals = () if self._nobody_could_match() else self.offer.totals
        for dealer in self._dealers[1:]:
            other = dealer.offer.totals if dealer.offer else ()
            if isinstance(totals, range) and isinstance(other, range):
                totals = range(max(totals.start, other.start), min(totals.stop, other.stop))
            else:
                totals = [to for to in totals if to in other] if other else ()
        return totals

    def _nobody_could_match(self) -> bool:
        turn, round = self.table.turn, self.table.round
        if turn is None or turn.raising is not Raising.OPEN or self.offer.cards:
            return False
        return round.covers_everyone(self.player, max(round.level, turn.bring_in))

    def call(self) -> None:
        """Stay in as cheaply as may be: check, call, bring in or stand pat."""
        moves = self.offer.moves
        self.act(moves[0] if self.table.is_banked and not self.faces_a_bet else moves[-1])

    def fold(self) -> None:
        """One who has nothing to call stays in, since some engines allow no other fold."""
        if self.faces_a_bet:
            self.act(self.offer.moves[0])
        else:
            self.call()

    def wager(self, to: Chips) -> None:
        need(to in self.totals)
        self.act(self.dealer.wager(to))

    def wager_near(self, to: Chips) -> None:
        """The allowed wager that is nearest to this, or a call if there is none."""
        totals = self.totals
        if not totals:
            self.call()
        elif isinstance(totals, range):
            self.wager(max(totals[0], min(to, totals[-1])))
        else:
            self.wager(min(totals, key=lambda size: abs(size - to)))

    def go_all_in(self, to: Chips) -> None:
        """The player to act turns out to have had just the stack that comes to this total."""
        player = self.player
        need(to > player.put)
        if to != player.put + player.behind:
            self.restack(player.seat, player.paid_in - player.put + to)
        if to > self.table.round.level:
            self.wager(to)
        else:
            self.call()

    def restack(self, seat: Seat, stack: Chips) -> None:
        seats = [evolve(s, stack=stack) if s.seat == seat else s for s in self.setup.seats]
        raise Restack(evolve(self.setup, seats=seats))

    def draw(self, count: int) -> None:
        """Throw this many cards, or as many as the deck can replace with no reshuffle."""
        spare = len(self.dealer.stub) - len(self.table.game.streets)
        cards = self.offer.cards[: max(0, min(count, spare))]
        self.act(Discarded(self.offer.seat, cards))

    def call_to_street(self, street: int) -> None:
        """Call, and stand pat, until the betting of that street or a later one."""
        while not self.is_over and (self.offer.cards or self.table.street < street):
            self.call()

    def call_down(self) -> None:
        while not self.is_over:
            self.call()

    def act(self, action: PlayerEvent) -> None:
        turn = self.turn()
        others = tuple([each for each in turn.also_allow if each != action])
        self.turns.append(evolve(turn, also_allow=others))
        self.left_a_raise_open |= self._nobody_could_match()
        if isinstance(action, Bet | Raised) and (
            self.table.round.completing or self.table.round.bring_in
        ):
            # No book covers an all-in that falls between the bring-in and a full bet.
            need(self.player.put + self.player.behind >= self.table.round.step)
        for dealer in self._dealers:
            dealer.act(action)

    def repeat(self, actions: Sequence[PlayerEvent]) -> None:
        """Catch up with a hand whose turns were noted before."""
        for dealer in self._dealers:
            for action in actions:
                dealer.act(action)

    def final_stacks(self) -> dict[Seat, Chips]:
        stacks = [_final_stacks(dealer) for dealer in self._dealers]
        need(all(each == stacks[0] for each in stacks))
        return stacks[0]

    def turn(self) -> Turn:
        """What is asked of an engine now."""
        offer = self.offer
        tables = [dealer.table for dealer in self._dealers]
        need(all(each.offer and each.offer.moves == offer.moves for each in self._dealers))
        need(offer.cards or not any(map(turn_is_open, tables)))
        stay, totals = offer.moves[-1], self.totals
        ends: Sequence[Chips] = (totals[0], totals[-1]) if totals else ()
        wagers: tuple[PlayerEvent, ...] = tuple(map(self.dealer.wager, dict.fromkeys(ends)))
        call = getattr(stay, "amount", 0)
        if isinstance(stay, Wagered):
            call, ends, wagers = 0, (stay.amount, stay.amount), (stay,)
        least, greatest = ends or (None, None)
        position = len(self.dealer.events)
        return Turn(position, offer.seat, call, least, greatest, refusals(tables, offer), wagers)

    def scenario(self, name: str, rule: str) -> Scenario:
        """Of a hand that is over."""
        need(all(dealer.offer is None for dealer in self._dealers))
        events, turns, stacks = tuple(self.dealer.events), tuple(self.turns), self.final_stacks()
        return Scenario(name, rule, self.dealer.deck, events, stacks, turns, self.setup.book)


def _final_stacks(dealer: StackedDealer) -> dict[Seat, Chips]:
    table = dealer.table
    if table.is_banked:
        nets = open_hand(Hand(tuple(dealer.events)), table.book).run().nets()
        return {p.seat: (p.stack or 0) + (nets[p.seat][0] or 0) for p in table.seated}
    settlement = Settlement(table, finished=True)
    need(not odd_chip_is_open(settlement))
    return {p.seat: (p.stack or 0) + (settlement.net(p)[0] or 0) for p in table.seated}
