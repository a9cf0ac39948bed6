"""Were the right cards dealt, at the right time?"""

from collections.abc import Iterator

from ledger.cards import UNKNOWN, Card, Cards, known
from ledger.events import BoardDealt, Burned, Dealt, Discarded, Event, Mucked, Shown, StreetBegan
from replay.checks.registry import Fault, Scope, check
from replay.checks.turns import WRONG_SIZE
from replay.report import Severity
from replay.settlement.settlement import Settlement
from replay.table.deal import BURNED, ON_BOARD
from replay.table.streets import begins_street, street_of
from replay.table.table import Table

CardEvent = Dealt | BoardDealt | Burned | Discarded | Shown | Mucked
_WITH_CARDS = (Dealt, BoardDealt, Burned, Discarded, Shown, Mucked)
VOID = "The hand is void, and all chips go back."


def _cards(event: CardEvent) -> Cards:
    return event.down + event.up if isinstance(event, Dealt) else event.cards


def _count(cards: int) -> str:
    return f"{cards} card{'' if cards == 1 else 's'}"


@check("duplicate-card", *_WITH_CARDS, scope=Scope.ANY)
def duplicate_card(table: Table, event: CardEvent) -> Fault | None:
    """The same card came twice. The deck is fouled, so the hand is void however far it went.

    In draw games a discard may come again once the deck has run out and been reshuffled.
    """
    cards, places = _cards(event), table.deal.places
    if places.keys().isdisjoint(cards) and len(set(cards)) == len(cards):
        return None
    seat = getattr(event, "seat", None)
    for card in known(cards):
        place = places.get(card)
        if cards.count(card) > 1:
            return Fault(f"{card} is there twice", seat, remedy=VOID)
        if place is None or _may_come_again(table, event, card):
            continue
        where = {ON_BOARD: "on the board", BURNED: "burned"}.get(place) or f"{table.name(place)}'s"
        return Fault(f"{card} came twice: it was already {where}", seat, remedy=VOID)
    return None


def _may_come_again(table: Table, event: CardEvent, card: Card) -> bool:
    place, deal = table.deal.places[card], table.deal
    if isinstance(event, Shown | Mucked | Discarded):
        if place == event.seat:
            return True
        if place == ON_BOARD and not isinstance(event, Discarded):
            return table.game.is_stud  # A stud hand is shown with its shared card.
    if place == BURNED:
        return cards_left(table) <= len(table.order)
    if not table.game.is_draw or place == ON_BOARD or cards_left(table) > 1:
        return False
    return card in deal.thrown or not table.players[place].live


def cards_left(table: Table) -> int:
    """The stub: the deck, less all that was dealt or asked for, and a burn for each street."""
    game, deal = table.game, table.deal
    dealt = len(table.order) * game.held_by[0] + deal.drawn + len(deal.board)
    later = sum(max(0, player.up_dealt - 1) for player in table.order)
    return len(game.deck) - dealt - later - table.street


@check("card-not-in-deck", *_WITH_CARDS, scope=Scope.ANY)
def card_not_in_deck(table: Table, event: CardEvent) -> Fault | None:
    """A card appeared that this game's deck does not hold, such as a five in short deck.

    It is a misdeal before substantial action; after that, play stands.
    """
    deck, cards = table.game.cards, _cards(event)
    if deck.issuperset(cards):
        return None
    strays = [card for card in known(cards) if card not in deck and card not in table.deal.places]
    if not strays:
        return None
    return Fault(
        f"{strays[0]} is not in the {len(deck)}-card deck of {table.game.name}",
        getattr(event, "seat", None),
        remedy="Play stands." if table.substantial_action else "It is a misdeal.",
    )


@check(
    "premature-card",
    BoardDealt, Dealt, Discarded, StreetBegan,
    echoes=("out-of-turn", "wrong-bring-in", "premature-card", "wrong-card-count", *WRONG_SIZE),
)  # fmt: skip
def premature_card(table: Table, event: Event) -> Fault | None:
    """The next street was dealt while a player still had to act.

    A premature card never plays: the betting is finished, and the card is shuffled back in.
    """
    if table.overtaken or not begins_street(table, event) or not (waiting := table.round.to_act):
        return None
    street = table.game.streets[table.street + 1].name
    return Fault(
        f"{'' if 'street' in street else 'the '}{street} was dealt while {waiting.name} still had to act",
        remedy="The card does not play. Finish the betting, shuffle it back, and deal with no burn.",
    )


@check("wrong-card-count", Dealt, echoes=("wrong-card-count",), scope=Scope.ANY)
def too_many_cards(table: Table, event: Dealt) -> Fault | None:
    """A player or the board had too many cards or too few, or a card came the wrong way up."""
    game, player = table.game, table.players[event.seat]
    if game.streets[table.street].draw:
        if len(event.down) <= player.draw_due or not event.down:
            return None
        thrown = _count(player.draw_due if player.drew_on == table.street else 0)
        return Fault(
            f"{player.name} drew {_count(len(event.down))}, but was due {thrown}", event.seat
        )
    street = min(street_of(table, event), len(game.streets) - 1) if game.is_stud else table.street
    up_due = game.upcards_by[street]
    for way, got, had, due in (
        ("down", len(event.down), player.down_dealt, game.held_by[street] - up_due),
        ("up", len(event.up), player.up_dealt, up_due),
    ):
        if got and had <= due < had + got:
            return Fault(f"{player.name} had {_count(had + got)} face {way}, not {due}", event.seat)
    return None


@check("wrong-card-count", Discarded)
def too_many_discards(table: Table, event: Discarded) -> Fault | None:
    name, held = table.name(event.seat), table.game.held_by[-1]
    if not table.game.is_draw:
        return Fault(f"{name} drew, but {table.game.name} has no draw", event.seat)
    if table.on_last_street and table.players[event.seat].drew_on == table.street:
        return Fault(f"{name} drew again after the last draw", event.seat)
    if len(event.cards) > held:
        return Fault(f"{name} discarded {_count(len(event.cards))}, of only {held}", event.seat)
    return None


@check("wrong-card-count", Settlement)
def too_few_cards(table: Table, _: Settlement) -> Iterator[Fault]:
    due = table.game.streets[0].down
    for player in table.order if table.actions else ():
        if 0 < player.down_dealt < due:
            message = f"{player.name} had {_count(player.down_dealt)} face down, not {due}"
            yield Fault(message, player.seat, at=player.dealt_at)
        elif player.drew_short and table.last_action_at > player.dealt_at:
            yield Fault(
                f"{player.name} drew fewer cards than they discarded",
                player.seat,
                at=player.dealt_at,
            )


@check("wrong-card-count", Settlement)
def wrong_board_count(table: Table, _: Settlement) -> Iterator[Fault]:
    game, deal = table.game, table.deal
    for number, (turned, at) in deal.board_counts.items():
        street = game.streets[number]
        played_on = number < table.street or table.last_action_at > at
        if turned == street.board or (turned < street.board and not played_on):
            continue
        if game.shared_last_card and turned == 1 and number == len(game.streets) - 1:
            needed = len([player for player in table.order if player.live or player.lapsed]) + 2
            # The burns go back in, and the shared card itself and its burn are counted as gone.
            if (
                cards_left(table) + table.street + 1 >= needed
                and table.book.blind_positions == "checked"
            ):
                yield Fault(
                    "a shared card was dealt, though there were cards enough for all", at=at
                )
            continue
        yield Fault(f"the board took {_count(turned)} on {street.name}, not {street.board}", at=at)


@check("illegal-run", BoardDealt, echoes=("illegal-run",))
def illegal_run(table: Table, event: BoardDealt) -> Fault | None:
    """The board was run more than once where that is not allowed, or while betting was open."""
    if event.board <= table.game.boards or event.board in table.deal.other_runs:
        return None
    most = 1 if table.is_tournament else table.book.most_runs
    if event.board > most * table.game.boards:
        allowed = "only once" if most == 1 else f"at most {most} times"
        return Fault(
            f"board {event.board} was dealt, but a pot may be run {allowed}", rule="most_runs"
        )
    if table.round.active > 1:
        return Fault("a second board was dealt while players could still bet", rule="most_runs")
    return None


@check("shown-cards-differ", Shown, Mucked, Discarded, scope=Scope.ANY)
def shown_cards_differ(table: Table, event: Shown | Mucked | Discarded) -> Fault | None:
    """A player showed or discarded a card that they were not dealt."""
    game, player = table.game, table.players[event.seat]
    held = player.cards
    # All-in stud hands may be shown whole before the log has dealt them out.
    most = game.held_by[table.street if table.round.active > 1 else -1]
    strangers = [card for card in event.cards if card not in held and card != UNKNOWN]
    if game.is_stud:
        strangers = [card for card in strangers if card not in table.deal.board]
    if len(held) + len(strangers) <= most or not strangers:
        return None
    if len(held) > most or any(c in table.deal.places for c in strangers):
        return None  # The miscount or the duplicate is the fault.
    did = "discarded" if isinstance(event, Discarded) else "showed"
    if not held or len(event.cards) > most:
        message = f"{player.name} {did} {_count(len(event.cards))}, more than a hand holds"
        return Fault(message, event.seat, Severity.UNDECIDED if game.is_stud else None)
    return Fault(
        f"{player.name} {did} {' '.join(event.cards)}, but held {' '.join(held)}", event.seat
    )


@check("too-many-players", Settlement, severity=Severity.NOTE)
def too_many_players(table: Table, _: Settlement) -> Fault | None:
    """More players were dealt in than the game seats.

    Rooms stretch these limits, so it is a violation only where the deck cannot serve them all.
    """
    game, players = table.game, len(table.order)
    if players <= game.most_players:
        return None
    overdrawn = players * game.held_by[-1] + game.board_size > len(game.deck)
    strict = game.suits_break_ties or (overdrawn and not game.shared_last_card)
    message = f"{players} players were dealt in, but {game.name} seats {game.most_players}"
    return Fault(message, severity=Severity.VIOLATION if strict else None, at=0)
