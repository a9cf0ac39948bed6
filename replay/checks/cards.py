"""Was every card one that the deck could have given?"""

from typing import Final, TypeAlias

from ledger.cards import JOKER, UNKNOWN, Card, Cards, known
from ledger.events import BoardDealt, Burned, DealerErred, Dealt, Discarded, Mucked, Shown
from replay.checks.codes import Caveat, Fault, Upset
from replay.checks.registry import anywhere, check
from replay.table.card_places import BURNED, ON_BOARD
from replay.table.table import Table

CardEvent: TypeAlias = Dealt | BoardDealt | Burned | Discarded | Shown | Mucked

_WITH_CARDS: Final = (Dealt, BoardDealt, Burned, Discarded, Shown, Mucked)
VOID: Final = "The hand is void, and all chips go back."


def _cards(event: CardEvent) -> Cards:
    return event.down + event.up if isinstance(event, Dealt) else event.cards


def count_of(cards: int) -> str:
    return f"{cards} card{'' if cards == 1 else 's'}"


@check(
    "duplicate-card",
    _WITH_CARDS,
    where=anywhere,
    moves_chips=True,
    voids=True,
    on_its_face=True,
    upsets=Upset.DECK,
    echoes=Upset.DECK,
)
def duplicate_card(table: Table, event: CardEvent) -> Fault | None:
    """The same card came twice. The deck is fouled, so the hand is void however far it went.

    In draw games a discard may come again once the deck has run out and been reshuffled.
    """
    cards, places = _cards(event), table.deal.places
    for card in cards:
        if card != UNKNOWN and sum(other == card for other in cards) > 1:
            return Fault(f"{card} is there twice", getattr(event, "seat", None), remedy=VOID)
        if card in places and not _may_come_again(table, event, card):
            place = places[card]
            where = {ON_BOARD: "on the board", BURNED: "burned"}.get(place)
            where = where or f"{table.name(place)}'s"
            message = f"{card} came twice: it was already {where}"
            return Fault(message, getattr(event, "seat", None), remedy=VOID)
    return None


def _may_come_again(table: Table, event: CardEvent, card: Card) -> bool:
    place, deal = table.deal.places[card], table.deal
    if isinstance(event, Shown | Mucked | Discarded) and place == event.seat:
        return True
    if isinstance(event, Burned) and any(card in e.cards for _, e in table.noted(DealerErred)):
        return True  # A card that was exposed serves as the burn.
    if place == ON_BOARD and isinstance(event, BoardDealt):
        return card not in deal.new_cards(event)
    if place == ON_BOARD:
        return isinstance(event, Shown | Mucked) and card not in deal.without_shared(event.cards)
    if place == BURNED:
        return table.stub <= len(table.order) + 1
    reshuffled = table.game.is_draw and table.stub <= 1
    return reshuffled and (card in deal.thrown or not table.players[place].live)


@check("card-not-in-deck", _WITH_CARDS, where=anywhere, on_its_face=True, settings=("joker",))
def card_not_in_deck(table: Table, event: CardEvent) -> Fault | None:
    """A card appeared that this game's deck does not hold, such as a five in short deck.

    It is a misdeal before substantial action; after that, play stands, and the card is no part of
    any hand. Some books have a joker replaced, and kill a hand that is played with one.
    """
    deck = table.game.cards
    for card in _cards(event):
        if card not in deck and card != UNKNOWN and card not in table.deal.places:
            message = f"{card} is not in the {len(deck)}-card deck of {table.game.name}"
            seat = getattr(event, "seat", None)
            if card == JOKER and table.book.joker == "dead-hand":
                remedy = (
                    "It is no misdeal. It is replaced, but a hand that is played with it is dead."
                )
                return Fault(message, seat, rule="joker", remedy=remedy)
            stands = "Play stands, and the card is no part of any hand."
            return Fault(
                message, seat, remedy=stands if table.substantial_action else "It is a misdeal."
            )
    return None


@check("shown-cards-differ", (Shown, Mucked, Discarded), where=anywhere, echoes=Upset.DECK)
def shown_cards_differ(table: Table, event: Shown | Mucked | Discarded) -> Fault | None:
    """A player showed or discarded a card that they were not dealt."""
    game, player = table.game, table.players[event.seat]
    held = player.cards
    strangers = [card for card in known(table.deal.without_shared(event.cards)) if card not in held]
    # All-in stud hands may be shown whole before the log has dealt them out.
    most = game.held_by[table.street if table.round.active > 1 else -1]
    if not strangers or len(held) + len(strangers) <= most:
        return None
    if len(held) > most or any(card in table.deal.places for card in strangers):
        return None  # The miscount or the duplicate is the fault.
    did = f"{player.name} {'discarded' if isinstance(event, Discarded) else 'showed'}"
    if len(event.cards) > most:
        message = f"{did} {count_of(len(event.cards))}, more than a hand holds"
        return Fault(message, event.seat, Caveat.LEFT_OPEN if game.is_stud else None)
    return Fault(f"{did} {' '.join(event.cards)}, but held {' '.join(held)}", event.seat)
