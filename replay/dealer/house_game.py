"""The order of a hand that is played against the house."""

from ledger.events import (
    HOUSE,
    BoardDealt,
    Checked,
    Dealt,
    Folded,
    Outcome,
    Shown,
    Spot,
    Wagered,
    WagerSettled,
)
from ledger.money import Chips
from replay.dealer.offer import Offer
from replay.dealer.pot_game import Steps
from replay.dealer.setup import Setup
from replay.dealer.stub import Stub
from replay.rules.book_files import shipped_book
from replay.rules.pay_tables import lines_made
from replay.settlement.house import HouseBet, settle_with_house
from replay.table.table import Table

EXAMPLE_ODDS = "example-pay-tables"


def deal_against_house(table: Table, setup: Setup, stub: Stub) -> Steps:
    ante, players, streets = table.header.ante or 0, table.order, table.game.streets
    for player in players:
        yield Wagered(player.seat, Spot.ANTE, ante)
        yield from (bet for bet in setup.side_bets if bet.seat == player.seat)
    *hands, house = stub.round_the_table(len(players) + 1, streets[0].down)
    for player, cards in zip(players, hands, strict=True):
        yield Dealt(player.seat, cards)
    yield Dealt(HOUSE, house)
    for decline, street in zip((Folded, Checked), streets, strict=False):
        yield BoardDealt(stub.take(street.board))
        for player in players:
            if player.live:
                raises = (Wagered(player.seat, Spot.RAISE, ante),) if player.behind >= ante else ()
                yield Offer(player.seat, (decline(player.seat), *raises))
    yield BoardDealt(stub.take(streets[-1].board))  # Side bets survive a fold, and need it.
    yield Shown(HOUSE, table.players[HOUSE].down)
    for bet in settle_with_house(table):
        assert bet.outcome, "every card is known"
        winnings = _winnings(table, bet) if bet.outcome is Outcome.WIN else 0
        yield WagerSettled(bet.seat, bet.spot, bet.outcome, winnings)


def _winnings(table: Table, bet: HouseBet) -> Chips:
    """Where the book does not price a side bet, it pays the example odds."""
    if bet.due is not None:
        return bet.due
    board = table.deal.board if bet.spot is Spot.STRAIGHT_OR_UP else ()
    line = lines_made(bet.spot, table.players[bet.seat].cards + board)[0]
    return int(bet.stake * shipped_book(EXAMPLE_ODDS).pay_tables[bet.spot][line])
