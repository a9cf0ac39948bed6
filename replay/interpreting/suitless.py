"""Cards of which only the rank is told. The table takes them as unseen, and keeps the ranks by."""

from ledger.cards import SUITLESS, UNKNOWN, Cards
from ledger.events import BoardDealt, Burned, Dealt, Discarded, Event, Mucked, Seat, Shown
from replay.table.card_places import ON_BOARD
from replay.table.table import Table


def without_suitless(table: Table, event: Event) -> Event:
    ranks = table.deal.suitless
    if isinstance(event, Dealt):
        _keep(table, event.seat, ranks.get(event.seat, ()) + event.down + event.up)
        return Dealt(event.seat, _unseen(event.down), _unseen(event.up))
    if isinstance(event, BoardDealt):
        if event.board == 1:
            ranks[ON_BOARD] = table.deal.board_as_told + table.deal.new_cards(event)
        return BoardDealt(_unseen(event.cards), event.board)
    if isinstance(event, Shown | Mucked):
        if event.cards:
            _keep(table, event.seat, _once_shown(table, event.seat, event.cards))
        return type(event)(event.seat, _unseen(event.cards))
    if isinstance(event, Discarded):
        if event.cards:
            ranks.pop(event.seat, None)
        return Discarded(event.seat, _unseen(event.cards))
    return Burned(_unseen(event.cards)) if isinstance(event, Burned) else event


def _unseen(cards: Cards) -> Cards:
    return tuple([UNKNOWN if card in SUITLESS else card for card in cards])


def _keep(table: Table, seat: Seat, cards: Cards) -> None:
    table.deal.suitless[seat] = tuple([card for card in cards if card in SUITLESS])


def _once_shown(table: Table, seat: Seat, shown: Cards) -> Cards:
    """A card that is shown may be one that the record has already given, more fully or less."""
    given = [card for card in table.players[seat].cards if card not in shown]
    earlier, new = list(table.deal.suitless.get(seat, ())), []
    for card in shown:
        same = [each for each in earlier if each[0] == card[0]]
        fuller = [each for each in given if each[0] == card[0] and card in SUITLESS]
        whole = len(shown) >= table.game.held_by[-1] or not table.is_stud
        # In stud, down cards that are shown alone may pair an upcard.
        if fuller and (whole or fuller[0] not in table.players[seat].up):
            given.remove(fuller[0])
            continue
        if same and (whole or len(earlier) > table.players[seat].up_dealt):
            earlier.remove(same[0])
        new.append(card)
    return (*earlier, *new)
