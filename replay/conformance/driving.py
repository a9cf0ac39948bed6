"""Drives an engine that shuffles for itself, and audits the hands that it plays."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile
from random import Random
from typing import Protocol

from attrs import evolve

from ledger.cards import Card, parse_cards
from ledger.errors import FloorcallError
from ledger.events import Betting, BoardDealt, Dealt, PlayerEvent, Seat
from ledger.findings import Severity
from ledger.hand import Hand
from replay.conformance.engine import Engine, EngineFault, Results, Trial, with_counted_stacks
from replay.conformance.places.mixed import any_move, any_table
from replay.conformance.plan import Spread, with_header
from replay.conformance.play import Play, Unsuitable
from replay.conformance.scenario import deal_of
from replay.dealer.setup import Setup
from replay.dealer.simulation import lineup_for
from replay.dealer.stacked import Layout
from replay.judging.auditor import audit
from replay.rules.book_files import BookChoice


class ShufflingEngine(Engine, Protocol):
    def cards(self) -> tuple[Mapping[Seat, Sequence[Card]], Sequence[Card]]:
        """All that each seat has been dealt so far, in order, and then the board."""


def drive(
    engine: ShufflingEngine,
    game: str,
    hands: int = 200,
    seed: int = 0,
    *,
    options: Iterable[str] = (),
    betting: Betting | str | None = None,
    book: BookChoice = None,
    ignore: Collection[str] = (),
) -> Results:
    """Play plain hands at random. At each turn the engine is first offered the illegal actions."""
    if not hasattr(engine, "cards"):
        raise FloorcallError("to be driven, an adapter needs `cards`, which gives what was dealt")
    spread = Spread.of(lineup_for(game, options, betting, None, book))
    rng, results = Random(seed), Results()
    for number in range(1, hands + 1):
        stacks, bet = any_table(spread, rng)
        setup = spread.table(stacks, rng.randrange(len(stacks)), bet)
        hand = _DrivenHand(engine, with_header(setup, hand=str(number)))
        try:
            results.hands.append(hand.play_out(rng))
        except EngineFault as fault:
            results.add(fault, ignore)
        except Unsuitable:
            continue  # The book allows two ways on from here, so the hand is given up.
    return results


class _DrivenHand:
    """Our own table follows the engine's cards, to know whose turn it is and what is legal."""

    def __init__(self, engine: ShufflingEngine, setup: Setup) -> None:
        self.engine, self.setup, self.trial = engine, setup, Trial(engine, setup.book)
        self.actions: list[PlayerEvent] = []
        self.play = Play(setup, Layout(), 0)
        self.layout = Layout()

    def play_out(self, rng: Random) -> Hand:
        events = list(takewhile(lambda event: type(event) is not Dealt, self.play.dealer.events))
        self.trial.start(deal_of(events, (), len(events)))
        while not self._follow_cards().is_over:
            play, before = self.play, tuple(self.play.dealer.events)
            any_move(play, rng).make(play)
            action = play.dealer.events[len(before)]
            assert isinstance(action, PlayerEvent)
            self.trial.expect_refusals(before, play.turns[-1])
            self.trial.expect_taken(before, action)
            self.actions.append(action)
        return self._audited()

    def _follow_cards(self) -> Play:
        """Our own cards only stand in, so the hand is dealt again whenever the engine has dealt."""
        with self.trial.crashes(self.play.dealer.events, "give the cards"):
            hands, board = self.engine.cards()
            layout = Layout({seat: _spelt(cards) for seat, cards in hands.items()}, _spelt(board))
        if layout != self.layout:
            self.layout, self.play = layout, Play(self.setup, layout, 0)
            self.play.repeat(self.actions)
        # Some engines take every discard before they replace any.
        if self.play.is_over or not self.play.offer.cards:
            self._expect_cards()
        return self.play

    def _expect_cards(self) -> None:
        events, layout = self.play.dealer.events, self.layout
        for position, event in enumerate(events):
            if isinstance(event, Dealt):
                due, dealt = event.down + event.up, layout.hands.get(event.seat, ())
                whose = self.play.table.name(event.seat)
            elif isinstance(event, BoardDealt):
                due, dealt, whose = event.cards, layout.board, "the board"
            else:
                continue
            if not {*due} <= {*dealt}:
                message = f"more cards were due to {whose} here than `cards` gives"
                raise EngineFault("wrong-card-count", message, Hand(tuple(events[:position])))

    def _audited(self) -> Hand:
        events = self.play.dealer.events
        hand = with_counted_stacks(events, self.trial.stacks(events))
        if hand is None or self.setup.game.is_banked:
            self.trial.expect_stacks(events, self.play.final_stacks())
            return self.play.dealer.hand
        if hand.header.scale:  # The engine has smaller chips than those that were bet.
            hand = Hand((evolve(hand.header, chip=None), *hand.events[1:]))
        for finding in audit(hand, self.setup.book).findings:
            if finding.severity is not Severity.NOTE:
                raise EngineFault(finding.code, finding.message, hand, rule=finding.rule or "")
        return hand


def _spelt(cards: Iterable[object]) -> tuple[Card, ...]:
    return parse_cards(" ".join(map(str, cards)))
