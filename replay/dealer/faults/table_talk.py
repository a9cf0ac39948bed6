"""Faults and gaps that only a hand in the table's own words can have."""

from random import Random

from attrs import evolve

from ledger.events import (
    Action,
    Bet,
    Called,
    Checked,
    Declared,
    Post,
    Posted,
    PotStated,
    PushedOut,
    Shown,
    Spoken,
)
from replay.dealer.dealer import Dealer
from replay.dealer.faults.recipe import Events, edit, places, replaced
from replay.dealer.players import PASSIVE

_OWED_BY_POSITION = (Post.ANTE, Post.SMALL_BLIND, Post.BIG_BLIND, Post.BUTTON_BLIND)


@edit("taken-as-read")
def omit_the_posts(dealer: Dealer, rng: Random) -> Events | None:
    table, posts = dealer.table, places(dealer, Posted)
    antes = len([post for _, post in posts if post.kind is Post.ANTE])
    if antes not in (0, len(table.order)) or any(p.kind not in _OWED_BY_POSITION for _, p in posts):
        return None
    if not (posts and table.actions) or (table.big_blind and table.header.button is None):
        return None
    return replaced(dealer, {at: [] for at, _ in posts})


@edit("betting-left-out", style=PASSIVE)
def give_only_the_pot(dealer: Dealer, rng: Random) -> Events | None:
    shows = places(dealer, Shown)
    if len(shows) < 2 or any(player.all_in or player.uncalled for player in dealer.table.order):
        return None
    pot = PotStated(sum(player.paid_in for player in dealer.table.order))
    changes: dict[int, Events] = {at: [] for at, _ in places(dealer, Posted, Action)}
    return replaced(dealer, changes | {shows[0][0]: [pot, shows[0][1]]})


@edit("wager-ruled")
def say_call_and_expect_change(dealer: Dealer, rng: Random) -> Events | None:
    if not (calls := [(at, call) for at, call in places(dealer, Called) if call.amount]):
        return None
    at, call = rng.choice(calls)
    chips = PushedOut(call.seat, (2 * (call.amount or 0),))
    return replaced(dealer, {at: [Declared(call.seat, Spoken.CALL), chips]})


@edit("string-bet")
def call_and_then_raise(dealer: Dealer, rng: Random) -> Events | None:
    if not (calls := [(at, call) for at, call in places(dealer, Called) if call.amount]):
        return None
    at, call = rng.choice(calls)
    said = Declared(call.seat, Spoken.CALL)
    return replaced(dealer, {at: [said, evolve(said, word=Spoken.RAISE)]})


@edit("declaration-broken")
def say_check_and_then_bet(dealer: Dealer, rng: Random) -> Events | None:
    if not (bets := [*places(dealer, Bet), *places(dealer, Checked)]):
        return None
    at, action = rng.choice(bets)
    word = Spoken.CHECK if isinstance(action, Bet) else Spoken.FOLD
    return replaced(dealer, {at: [Declared(action.seat, word), action]})
