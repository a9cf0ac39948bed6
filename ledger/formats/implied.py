"""What a log shows plainly without saying it, read from the events collected so far."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from ledger.events import (
    Action,
    Bet,
    BetReturned,
    BoardDealt,
    BroughtIn,
    Called,
    Dealt,
    Event,
    Folded,
    Post,
    Posted,
    Raised,
    Seat,
    StreetBegan,
)
from ledger.money import Chips

# Many sources call every size of Omaha by the one name, and only the hole cards tell them apart.
BIG_OMAHA: Final = {5: "five-card-", 6: "six-card-"}


def paid_in(events: Sequence[Event]) -> Counter[Seat]:
    """All that each seat has put into the hand."""
    paid: Counter[Seat] = Counter()
    street: Counter[Seat] = Counter()
    for event in events:
        match event:
            case BoardDealt() | StreetBegan():
                paid.update(street)
                street.clear()
            case Posted(kind=Post.ANTE | Post.DEAD):
                paid[event.seat] += event.amount
            case Posted() | BroughtIn() | Called() | Bet():
                street[event.seat] += event.amount or Chips(0)
            case Raised():
                street[event.seat] = event.to
            case BetReturned():
                street[event.seat] -= event.amount
    paid.update(street)
    return paid


def round_is_over(events: Sequence[Event]) -> bool:
    """Whether everyone who can act has answered the last bet. Amounts play no part in it."""
    dealt_in: set[Seat] = set()
    done: set[Seat] = set()  # Folded or all-in.
    answered: set[Seat] = set()
    for event in events:
        if isinstance(event, BoardDealt | Bet | Raised):
            answered.clear()
        if isinstance(event, Posted | Dealt | Action):
            dealt_in.add(event.seat)
            if isinstance(event, Action):
                answered.add(event.seat)
            if isinstance(event, Folded) or getattr(event, "all_in", False):
                done.add(event.seat)
    return bool(answered) and dealt_in <= done | answered


def board_options(events: Sequence[Event]) -> tuple[str, ...]:
    """The game options that a cash hand's course reveals.

    A bomb pot goes from the antes straight to the flop and is bet from there. Two boards are
    dealt together, and not run one after the other, if the betting goes on after the second.
    """
    forced = {event.kind for event in events if type(event) is Posted}
    play = [event for event in events if isinstance(event, Action | BoardDealt)]
    boards = {0}
    bet_on = {0}  # The boards that some action followed.
    for event in play:
        if type(event) is BoardDealt:
            boards.add(event.board)
        else:
            bet_on |= boards
    bomb_pot = forced == {Post.ANTE} and 1 in bet_on and type(play[0]) is BoardDealt
    return ("bomb-pot",) * bomb_pot + ("double-board",) * (2 in bet_on)
