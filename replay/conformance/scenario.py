"""One hand that an engine must play as written, with all that it must refuse along the way."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from ledger.cards import Cards
from ledger.codec import event_to_data
from ledger.events import BoardDealt, Dealt, Event, HandStarted, PlayerEvent, Seat, Seated
from ledger.formats.sheet import write_sheet
from ledger.hand import Hand
from ledger.money import Chips
from replay.rules.book import Book


@frozen
class Turn:
    """A decision. The two raises are totals for the street, and `None` if no wager is asked for."""

    position: int  # Of the action that was taken, among the scenario's events.
    seat: Seat
    call: Chips  # To add, or to bring in for.
    least_raise: Chips | None
    greatest_raise: Chips | None
    refuse: tuple[PlayerEvent, ...]
    # The wagers of those two sizes, as far as the hand does not play them itself.
    also_allow: tuple[PlayerEvent, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        return {
            "position": self.position,
            "seat": self.seat,
            "call": self.call,
            "least_raise": self.least_raise,
            "greatest_raise": self.greatest_raise,
            "refuse": [event_to_data(event) for event in self.refuse],
        }


@frozen
class Deal:
    """What an engine needs to start a hand. It may take its cards from `deck` or from the rest."""

    header: HandStarted
    stacks: Mapping[Seat, Chips]  # Clockwise from the button's left, or in stud from seat 1.
    deck: Cards  # From the top: a card at a time round the table, and a burn before each street.
    hands: Mapping[Seat, Cards]  # All that each seat is dealt, in order.
    board: Cards
    events: tuple[Event, ...]  # Up to the first decision, with the forced bets.


def deal_of(events: Sequence[Event], deck: Cards, first_action: int) -> Deal:
    header = events[0]
    assert isinstance(header, HandStarted)
    seated = [event for event in events if isinstance(event, Seated)]
    seated.sort(key=lambda each: (each.seat <= (header.button or 0), each.seat))
    hands: dict[Seat, Cards] = {}
    for event in events:
        if isinstance(event, Dealt):
            hands[event.seat] = (*hands.get(event.seat, ()), *event.down, *event.up)
    board = tuple(card for e in events if isinstance(e, BoardDealt) for card in e.cards)
    stacks = {each.seat: each.stack or 0 for each in seated}
    return Deal(header, stacks, deck, hands, board, tuple(events[:first_action]))


@frozen(repr=False)
class Scenario:
    name: str  # The place that it tests, a slash, and the case.
    rule: str
    deck: Cards
    events: tuple[Event, ...]
    final_stacks: Mapping[Seat, Chips]
    turns: tuple[Turn, ...]
    book: Book = field(eq=False)

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Or Hypothesis would print every field, and the whole book."""
        printer.text(repr(self))

    def __str__(self) -> str:
        return self.name

    @property
    def hand(self) -> Hand:
        return Hand(self.events)

    @property
    def sheet(self) -> str:
        return write_sheet(self.hand)

    @property
    def deal(self) -> Deal:
        first_action = self.turns[0].position if self.turns else len(self.events)
        return deal_of(self.events, self.deck, first_action)

    def as_dict(self) -> dict[str, Any]:
        """A line of `floorcall suite`."""
        return {
            "name": self.name,
            "rule": self.rule,
            "deck": list(self.deck),
            "events": [event_to_data(event) for event in self.events],
            "final_stacks": {str(seat): stack for seat, stack in self.final_stacks.items()},
            "turns": [turn.as_dict() for turn in self.turns],
        }
