"""Applies events about cards."""

from ledger.cards import Cards
from ledger.events import (
    BoardDealt,
    Burned,
    DealerErred,
    Dealt,
    Discarded,
    Folded,
    Mishap,
    Mucked,
    Shown,
    StreetBegan,
)
from replay.table.betting import fold
from replay.table.card_places import Deal
from replay.table.meanings import CardsExposed, MuckedInTurn, StudCards
from replay.table.player import Player
from replay.table.streets import begins_street, next_street
from replay.table.table import Table


def announce_street(table: Table, event: StreetBegan) -> None:
    if not table.on_last_street:
        next_street(table)


def deal_stud(table: Table, cards: StudCards) -> None:
    for _ in range(cards.street - table.street):
        next_street(table)
    if not (table.overtaken or table.betting_started):
        table.forget_round()  # The upcards decide who opens.
    table.players[cards.dealt.seat].dealt_on = table.street
    deal(table, cards.dealt)


def deal(table: Table, event: Dealt) -> None:
    player = table.players[event.seat]
    table.deal.give(player, event, table.game.streets[table.street].draw)
    if event.down and table.street == 0:
        player.first_down, player.first_dealt_at = player.down_dealt, table.position
    elif event.down:
        player.drew_short_at = table.position if player.draw_due > 0 else 0
    table.last_card_at = table.position


def turn_board(table: Table, event: BoardDealt) -> None:
    left = len(table.deal.new_cards(event)) if event.board == 1 else 0
    while left:
        if begins_street(table, event):
            next_street(table)
        turned = table.deal.board_counts.get(table.street, (0, 0))[0]
        room = table.game.streets[table.street].board - turned
        # With no betting left, one line may run out several streets.
        runs_on = 0 < room < left and not table.on_last_street and table.round.active < 2
        taken = room if runs_on else left
        table.deal.board_counts[table.street] = (turned + taken, table.position)
        left -= taken
    table.deal.turn_board(event)
    table.last_card_at = table.position


def discard(table: Table, event: Discarded) -> None:
    if begins_street(table, event):
        next_street(table)
    table.deal.discard(table.players[event.seat], event, table.street)
    table.last_card_at = table.position


def burn(table: Table, event: Burned) -> None:
    table.deal.burn(event)


def show(table: Table, event: Shown) -> None:
    table.deal.show(table.players[event.seat], event, table.street)


def muck(table: Table, event: Mucked) -> None:
    player = table.players[event.seat]
    table.deal.reveal(player, event.cards)
    player.mucked_at = player.mucked_at or table.position


def muck_in_turn(table: Table, thrown: MuckedInTurn) -> None:
    muck(table, thrown.muck)
    fold(table, Folded(thrown.muck.seat))


def dealer_erred(table: Table, event: DealerErred) -> None:
    table.note(event)
    if event.mishap is Mishap.MISDEAL and not table.actions:
        _take_cards_back(table)
    if event.mishap is Mishap.PREMATURE_BOARD and table.overtaken:
        _take_board_back(table, event.cards)


def expose(table: Table, exposed: CardsExposed) -> None:
    table.note(exposed.error)
    for player in table.order:
        _take_exposed_cards(table, player, exposed.error, player.seat in exposed.replaced)


def _take_exposed_cards(table: Table, player: Player, event: DealerErred, replaced: bool) -> None:
    """Make room for their replacements. In stud only a last card is ever replaced."""
    if table.is_stud and not (replaced and table.on_last_street):
        return
    kept = tuple(card for card in player.down if card not in event.cards)
    taken, player.down = len(player.down) - len(kept), kept
    if not taken and replaced and event.seat == player.seat and _holds_unseen_cards(table, player):
        taken = len(event.cards) or 1
    if table.game.streets[table.street].draw:
        player.draw_due += taken
    elif taken and replaced:  # Otherwise it was kept, or its replacement goes unrecorded.
        player.down_dealt -= taken
        player.first_down -= 0 if table.street else taken


def _holds_unseen_cards(table: Table, player: Player) -> bool:
    """Whether their hand has been dealt in full, with cards that the record does not name."""
    due = table.game.downcards_by[table.street]
    return player.down_dealt >= due > len(player.down) and player.draw_due <= 0


def _take_board_back(table: Table, named: Cards) -> None:
    """The record turned the early cards before it called the error. They never play."""
    deal = table.deal
    turned = deal.board_counts.get(table.street, (0, 0))[0]
    if turned and named in ((), deal.board[-turned:]):
        for card in deal.board[-turned:]:
            deal.places.pop(card, None)
        deal.board = deal.board[:-turned]
        del deal.board_counts[table.street]
        table.street_starts.pop()
        table.street, table.overtaken = table.street - 1, False


def _take_cards_back(table: Table) -> None:
    table.deal = Deal(table.game)
    for player in table.players.values():
        player.down = player.up = ()
        player.down_dealt = player.up_dealt = player.first_down = 0
