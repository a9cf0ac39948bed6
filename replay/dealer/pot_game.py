"""The order of a hand that is played for pots.

These generators yield the dealer's own events and the players' offers. Each event is applied to
the table before they go on, so they always see the hand as it stands.
"""

from collections.abc import Iterator
from typing import TypeAlias

from ledger.cards import Card
from ledger.events import (
    BetReturned,
    BoardDealt,
    Dealt,
    Discarded,
    Event,
    Raked,
    RunsAgreed,
    Seat,
    Shown,
    Won,
)
from replay.dealer.offer import Offer, betting_offer
from replay.dealer.posts import forced_bets
from replay.dealer.setup import Setup
from replay.dealer.stub import Stub
from replay.settlement.division import awards
from replay.settlement.settlement import Settlement
from replay.table.player import Player
from replay.table.streets import finish
from replay.table.table import Table

Steps: TypeAlias = Iterator[Event | Offer]


def deal_for_pots(table: Table, setup: Setup, stub: Stub) -> Steps:
    yield from forced_bets(table, setup)
    streets, to_run_again = table.game.streets, 0
    first_to_show: Seat | None = None
    for number, street in enumerate(streets):
        if street.board and number and not to_run_again and _may_run_again(table, setup, stub):
            to_run_again = number
            yield RunsAgreed(setup.runs)
        yield from _draw(table, stub) if street.draw else _deal(table, stub, number)
        while turn := table.turn:
            opens, level = not table.betting_started, table.round.level
            yield betting_offer(table, turn)
            if opens or table.round.level > level:
                first_to_show = turn.seat
        if len(_live(table)) < 2:
            break
    for run in range(2, setup.runs + 1) if to_run_again else ():
        cards: list[Card] = []
        for street in streets[to_run_again:]:
            stub.burn()
            cards += stub.take(street.board)
        yield BoardDealt(tuple(cards), run)
    yield from _settle(table, first_to_show)


def _live(table: Table) -> list[Player]:
    return [player for player in table.order if player.live]


def _may_run_again(table: Table, setup: Setup, stub: Stub) -> bool:
    game = table.game
    if setup.runs < 2 or table.round.active > 1 or game.boards > 1 or game.is_stud:
        return False
    return len(stub) >= setup.runs * sum(s.board + 1 for s in game.streets[table.street + 1 :])


def _deal(table: Table, stub: Stub, number: int) -> Steps:
    game, live = table.game, _live(table)
    street = game.streets[number]
    if game.shared_last_card and street is game.streets[-1] and len(stub) < len(live) + 2:
        enough = len(stub) + len(stub.burns) >= len(live) + 2
        if enough or len(stub) < 3:
            stub.shuffle_in()
        if not enough:
            stub.burn()
            yield BoardDealt(stub.take(1))
            return
    # A full table leaves no cards to burn, though seven-card stud can take its burns back.
    needed = sum(len(live) * (s.down + s.up) + game.boards * s.board for s in game.streets[number:])
    if number and (len(stub) > needed or game.shared_last_card):
        stub.burn()
    if street.down or street.up:
        hands = stub.round_the_table(len(live), street.down + street.up)
        for player, cards in zip(live, hands, strict=True):
            yield Dealt(player.seat, cards[: street.down], cards[street.down :])
    for board in range(1, game.boards + 1) if street.board else ():
        yield BoardDealt(stub.take(street.board), board)


def _draw(table: Table, stub: Stub) -> Steps:
    if len(stub) > 1:
        stub.burn()
    for player in _live(table):
        held = player.down
        yield Offer(player.seat, (Discarded(player.seat, ()),), cards=held)
        due = player.draw_due
        cards = stub.take(min(due, max(0, len(stub) - 1)))  # The last card is never dealt.
        if len(cards) < due:
            stub.shuffle_in(_muck(table, stub, {*held, *cards}, due - len(cards)))
            cards += stub.take(due - len(cards))
        if cards:
            yield Dealt(player.seat, cards)


def _muck(table: Table, stub: Stub, barred: set[Card], needed: int) -> list[Card]:
    """Folded hands and earlier discards. This draw's own go in only if nothing else is left."""
    barred = barred.union(stub, stub.burns, *(player.down for player in _live(table)))
    muck = [card for card in table.game.deck if card not in barred]
    earlier = [card for card in muck if table.deal.thrown.get(card) != table.street]
    return earlier if len(earlier) + len(stub) + len(stub.burns) >= needed else muck


def _settle(table: Table, first_to_show: Seat | None) -> Steps:
    finish(table)
    for player in table.order:
        if player.uncalled:
            yield BetReturned(player.seat, player.uncalled)
    if len(live := _live(table)) > 1:
        first = next((place for place, p in enumerate(live) if p.seat == first_to_show), 0)
        for player in live[first:] + live[:first]:
            yield Shown(player.seat, player.down)
    settlement = Settlement(table, finished=True)
    if settlement.right_rake:
        yield Raked(settlement.right_rake)
    pots = settlement.division
    for number in reversed(range(len(pots))):
        for seat, chips in awards(pots[number]).items():
            if chips:
                yield Won(seat, chips, number if len(pots) > 1 else None)
