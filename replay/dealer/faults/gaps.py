"""Faults in the record, not the play."""

from random import Random

from attrs import evolve

from ledger.cards import UNKNOWN
from ledger.events import (
    Action,
    Bet,
    BetReturned,
    Cancelled,
    Dealt,
    Discarded,
    Event,
    Fact,
    LineUnread,
    Posted,
    Raked,
    Restated,
    Seated,
    Shown,
    WagerSettled,
    Won,
)
from replay.dealer.dealer import Dealer
from replay.dealer.faults.recipe import Events, edit, places, replaced
from replay.dealer.players import PASSIVE


def _without(dealer: Dealer, *kinds: type) -> Events:
    return [event for event in dealer.events if not isinstance(event, kinds)]


@edit("unreadable", needs=())
def seat_a_player_twice(dealer: Dealer, rng: Random) -> Events:
    at, seated = places(dealer, Seated)[-1]
    return replaced(dealer, {at: [seated, seated]})


@edit("unread-line", needs=())
def smudge_a_line(dealer: Dealer, rng: Random) -> Events:
    at, dealt = rng.choice(places(dealer, Dealt))
    return replaced(dealer, {at: [dealt, LineUnread("~~~", "the line is smudged")]})


@edit("hand-cut-short")
def stop_before_an_action(dealer: Dealer, rng: Random) -> Events:
    return dealer.events[: rng.choice(places(dealer, Action))[0]]


@edit("wager-taken-back")
def take_a_bet_back_and_make_it_again(dealer: Dealer, rng: Random) -> Events | None:
    if not (bets := places(dealer, Bet)):
        return None
    at, bet = rng.choice(bets)
    return replaced(dealer, {at: [bet, BetReturned(bet.seat, bet.amount), bet]})


@edit("hand-cancelled", needs=())
def call_the_hand_off(dealer: Dealer, rng: Random) -> Events | None:
    actions = places(dealer, Action)
    if not actions:
        return None
    return [*dealer.events[: rng.choice(actions)[0]], Cancelled("the table was closed")]


@edit("blinds-not-recorded", style=PASSIVE)
def omit_the_betting(dealer: Dealer, rng: Random) -> Events | None:
    if len({shown.seat for _, shown in places(dealer, Shown)}) < 2:
        return None
    return _without(dealer, Posted, Action)


@edit("no-payout", needs=())
def omit_the_payouts(dealer: Dealer, rng: Random) -> Events | None:
    if not any(player.live for player in dealer.table.order):
        return None  # A fold against the house settles itself.
    return _without(dealer, BetReturned, Raked, Won, WagerSettled)


@edit("unknown-cards", needs=(), style=PASSIVE)
def hide_a_contender(dealer: Dealer, rng: Random) -> Events | None:
    if not (shows := places(dealer, Shown)):
        return None
    seat = rng.choice(shows)[1].seat

    def hidden(event: Event) -> Event:
        if isinstance(event, Dealt) and event.seat == seat:
            return evolve(event, down=(UNKNOWN,) * len(event.down))
        if isinstance(event, Shown | Discarded) and event.seat == seat:
            return evolve(event, cards=(UNKNOWN,) * len(event.cards))
        return event

    return [hidden(event) for event in dealer.events]


@edit("record-inconsistent")
def restate_a_win_wrongly(dealer: Dealer, rng: Random) -> Events:
    paid_in = sum(player.paid_in for player in dealer.table.order)
    return [*dealer.events, Restated(Fact.WON, places(dealer, Won)[0][1].seat, paid_in + 1)]


@edit("time-unclear", needs=())
def date_it_either_way(dealer: Dealer, rng: Random) -> Events:
    return [evolve(dealer.table.header, time="3/1/2026"), *dealer.events[1:]]
