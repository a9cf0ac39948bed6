"""Faults in the dealing."""

from random import Random

from attrs import evolve

from ledger.cards import FULL_DECK, JOKER, Card
from ledger.events import (
    Action,
    BoardDealt,
    Called,
    DealerErred,
    Dealt,
    Discarded,
    Mishap,
    Seated,
    Shown,
    Wagered,
)
from replay.dealer.dealer import Dealer
from replay.dealer.faults import needs
from replay.dealer.faults.needs import HOUSE_GAME, POTS
from replay.dealer.faults.recipe import Events, as_dealt, edit, places, replaced, slip
from replay.dealer.lineup import NAMES
from replay.dealer.players import TIGHT
from replay.dealer.setup import Setup
from replay.table.player import Player

_CARD_EVENTS = (Dealt, BoardDealt, Discarded)


def _unseen(dealer: Dealer, rng: Random) -> Card | None:
    """A card that the record does not mention."""
    table = dealer.table
    spare = [card for card in table.game.deck if card not in table.deal.places]
    return rng.choice(spare) if spare else None


def _folded(dealer: Dealer) -> list[Player]:
    """Those whose cards never played, so that a change to them leaves the hand as it was."""
    table = dealer.table
    return [
        player
        for player in table.order
        # A draw may have shuffled their cards back in, and dealt them to another.
        if not player.live and all(table.deal.places[c] == player.seat for c in player.down)
    ]


def _first_deal_of_a_folded_hand(dealer: Dealer) -> tuple[int, Dealt] | None:
    seats = {player.seat for player in _folded(dealer) if not player.drew_on}
    return next((each for each in places(dealer, Dealt) if each[1].seat in seats), None)


@slip("duplicate-card", Dealt, needs=())
def deal_a_card_again(dealer: Dealer, dealt: Dealt, rng: Random) -> Events | None:
    first = dealer.table.order[0]
    if dealer.table.street or dealer.table.actions or not first.down:
        return None
    return [evolve(dealt, down=(first.down[0], *dealt.down[1:]))]


@edit("card-not-in-deck", needs=(), style=TIGHT)
def deal_a_stray(dealer: Dealer, rng: Random) -> Events | None:
    if not (found := _first_deal_of_a_folded_hand(dealer)):
        return None
    at, dealt = found
    stray = rng.choice(
        [card for card in FULL_DECK if card not in dealer.table.game.cards] or [JOKER]
    )
    return replaced(dealer, {at: [evolve(dealt, down=(stray, *dealt.down[1:]))]})


@edit("wrong-card-count", needs=(), style=TIGHT)
def deal_one_too_many(dealer: Dealer, rng: Random) -> Events | None:
    found, extra = _first_deal_of_a_folded_hand(dealer), _unseen(dealer, rng)
    if not found or not extra:
        return None
    at, dealt = found
    return replaced(dealer, {at: [evolve(dealt, down=(*dealt.down, extra))]})


@edit("shown-cards-differ", needs=())
def show_a_stranger(dealer: Dealer, rng: Random) -> Events | None:
    stranger = _unseen(dealer, rng)
    for player in _folded(dealer):
        if stranger and len(player.cards) == dealer.table.game.held_by[-1]:
            return [*dealer.events, Shown(player.seat, (stranger, *player.down[1:]))]
    return None


@edit("premature-card")
def deal_before_the_call(dealer: Dealer, rng: Random) -> Events | None:
    events = dealer.events
    closing = [at for at, _ in places(dealer, Called) if isinstance(events[at + 1], _CARD_EVENTS)]
    if not closing:
        return None
    at = rng.choice(closing)
    return replaced(dealer, {at: [events[at + 1]], at + 1: [events[at]]})


@slip("illegal-run", BoardDealt, needs=(POTS, needs.BOARD))
def deal_another_river(dealer: Dealer, dealt: BoardDealt, rng: Random) -> Events | None:
    table, game = dealer.table, dealer.table.game
    cards_out = len(table.deal.boards()[-1]) + (game.boards == 1)
    last = dealt.board == game.boards and cards_out == game.board_size
    if not last or table.round.active < 2 or not len(dealer.stub):
        return None
    return [dealt, BoardDealt(dealer.stub.take(1), game.boards + 1)]


def _overfull(setup: Setup, rng: Random) -> Setup:
    names = NAMES[: setup.game.most_players + 1]
    stack = setup.seats[0].stack
    return evolve(setup, seats=[Seated(seat, name, stack) for seat, name in enumerate(names, 1)])


edit("too-many-players", needs=(POTS, needs.ANY_NUMBER), arrange=_overfull, style=TIGHT)(as_dealt)


@edit("misdeal", needs=())
def call_a_misdeal(dealer: Dealer, rng: Random) -> Events:
    at, dealt = places(dealer, Dealt)[0]
    error = DealerErred(Mishap.MISDEAL, remark="the first card went to the wrong seat")
    return replaced(dealer, {at: [error, dealt]})


@edit("exposed-card", needs=())
def flash_a_card(dealer: Dealer, rng: Random) -> Events | None:
    at, dealt = places(dealer, Dealt)[len(dealer.table.order) - 1]
    card = dealt.up[0] if dealt.up else _unseen(dealer, rng)  # In stud it becomes the upcard.
    if not card:
        return None
    return replaced(dealer, {at: [DealerErred(Mishap.EXPOSED_CARD, dealt.seat, (card,)), dealt]})


def _before_a_later_street(dealer: Dealer, error: DealerErred, rng: Random) -> Events | None:
    events, first_deal = dealer.events, places(dealer, Dealt)[0][0]
    starts = [
        at
        for at, _ in places(dealer, *_CARD_EVENTS)
        if at > first_deal and isinstance(events[at - 1], Action | Wagered)
    ]
    if not starts:
        return None
    at = rng.choice(starts)
    return replaced(dealer, {at: [error, events[at]]})


@edit("wrong-burn", needs=())
def burn_wrongly(dealer: Dealer, rng: Random) -> Events | None:
    error = DealerErred(rng.choice((Mishap.MISSED_BURN, Mishap.DOUBLE_BURN)))
    return _before_a_later_street(dealer, error, rng)


@edit("premature-card", needs=(HOUSE_GAME,))
def turn_a_card_early(dealer: Dealer, rng: Random) -> Events | None:
    error = DealerErred(Mishap.PREMATURE_BOARD, cards=dealer.stub.take(1))
    return _before_a_later_street(dealer, error, rng)


@edit("fouled-deck", needs=())
def find_a_strange_back(dealer: Dealer, rng: Random) -> Events | None:
    error = DealerErred(Mishap.FOULED_DECK, remark="a card has a different back")
    return _before_a_later_street(dealer, error, rng)
