"""The other hands that a PHH record may mean, when a stack falls short of its forced bets.

PHH does not say whether such a stack pays the ante or the blind first. And `cc` matches the largest
bet, though it is also the only way to write the full call that rooms ask for. All these readings
have the same events in the same places, and differ only in amounts and in what a post is called.
"""

from collections import Counter
from typing import cast

from attrs import evolve

from ledger.errors import BadRecord
from ledger.events import (
    Action,
    BroughtIn,
    Called,
    Checked,
    Commented,
    Event,
    Folded,
    Post,
    Posted,
    Seat,
    Seated,
    StackCounted,
    Won,
)
from ledger.formats.phh.opening import opening_of
from ledger.formats.phh.reader import fields_of
from ledger.hand import Hand
from ledger.money import Chips


def possible_readings(hand: Hand) -> list[Hand]:
    """The hand as it was read comes first. A full call is possible only if results may show it."""
    if not _has_short_stack(hand):
        return [hand]
    orders = [hand.events, _blinds_first(hand)]
    has_results = any(isinstance(event, Won | StackCounted) for event in hand.events)
    readings = orders * has_results + [_calling_the_largest_bet(hand, each) for each in orders]
    return [evolve(hand, events=events) for events in dict.fromkeys(readings)]


def _has_short_stack(hand: Hand) -> bool:
    stacks: dict[Seat, Chips] = {}
    for event in hand.events[1:]:
        if type(event) is Seated and event.stack is not None:
            stacks[event.seat] = event.stack
        elif type(event) is Posted and event.seat in stacks:
            stacks[event.seat] -= event.amount
        elif type(event) is not Seated and type(event) is not Posted:
            break
    return min(stacks.values(), default=1) < (hand.header.bring_in or 1)


def _blinds_first(hand: Hand) -> tuple[Event, ...]:
    try:
        short = opening_of(fields_of(hand.source), hand.header.scale).short_blinds
    except BadRecord:  # The events have been parted from their text.
        return hand.events
    events = list(hand.events)
    for seat, due in short.items():
        places = [at for at, e in enumerate(events) if type(e) is Posted and e.seat == seat]
        stack = sum(cast(Posted, events[at]).amount for at in places)
        blind = evolve(due, amount=min(stack, due.amount))
        if len(places) == 2:
            events[places[0]] = Posted(seat, Post.ANTE, stack - blind.amount)
        if len(places) == 2 or (places and blind.amount == stack):
            events[places[-1]] = blind
    return tuple(events)


def _calling_the_largest_bet(hand: Hand, events: tuple[Event, ...]) -> tuple[Event, ...]:
    """The calls that come before any raise get their amounts, if those are less than a full one."""
    header, spelt = hand.header, list(events)
    full = header.big_blind or header.button_blind or header.bring_in or 0
    stacks = {e.seat: e.stack for e in events if type(e) is Seated and e.stack is not None}
    paid: Counter[Seat] = Counter()
    wagers: Counter[Seat] = Counter()

    def wager(seat: Seat, chips: Chips) -> Chips:
        chips = min(chips, stacks[seat] - paid[seat]) if seat in stacks else chips
        paid[seat] += chips
        wagers[seat] += chips
        return chips

    has_begun = False
    for at, event in enumerate(events):
        largest = max(wagers.values(), default=0)
        if type(event) is Posted:
            paid[event.seat] += event.amount
            wagers[event.seat] += 0 if event.kind is Post.ANTE else event.amount
        elif type(event) is BroughtIn:
            wager(event.seat, full)
        elif type(event) is Called and event.amount is None and largest < full:
            spelt[at] = Called(event.seat, wager(event.seat, largest - wagers[event.seat]))
        elif not isinstance(event, Folded | Checked | Commented) and (
            has_begun or isinstance(event, Action)
        ):
            break
        has_begun = has_begun or isinstance(event, Action)
    return tuple(spelt)
