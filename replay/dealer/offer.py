"""What is open to the player whose turn it is."""

from collections.abc import Sequence

from attrs import evolve, frozen

from ledger.cards import Cards
from ledger.errors import FloorcallError
from ledger.events import (
    Bet,
    BroughtIn,
    Called,
    Checked,
    Discarded,
    Event,
    Folded,
    PlayerEvent,
    Raised,
    Seat,
    Wagered,
    WentAllIn,
)
from ledger.money import Chips
from replay.table.player import Player
from replay.table.round import Raising, Turn
from replay.table.table import Table

_VERBS: dict[type, str] = {Folded: "fold", Checked: "check", WentAllIn: "go all-in"}
_WHY_CLOSED = {
    Raising.CAPPED: "the round is capped",
    Raising.CAPPED_UNLESS_LAST_TWO: "the round is capped",
    Raising.NOT_REOPENED: "the betting has not been reopened",
    Raising.NOBODY_TO_CALL: "nobody is left to call",
    Raising.NO_CHIPS: "they have no chips to raise with",
}


class IllegalAction(FloorcallError):
    """The action is not open to that player now. The hand is as it was."""


@frozen
class Offer:
    seat: Seat
    moves: tuple[PlayerEvent, ...]  # Those with nothing to choose: a fold, a call, standing pat.
    totals: Sequence[Chips] = ()  # What a bet or raise may come to on this street, rising.
    cards: Cards = ()  # In a draw, those that may be thrown.


def betting_offer(table: Table, turn: Turn) -> Offer:
    seat, player = turn.seat, table.players[turn.seat]
    moves: tuple[PlayerEvent, ...]
    if turn.bring_in > 0:
        due = min(turn.bring_in, player.behind)
        moves = (BroughtIn(seat, due, empties(player, due)),)
    elif turn.call:
        moves = (Folded(seat), Called(seat, turn.call, empties(player, turn.call)))
    else:
        moves = (Folded(seat), Checked(seat))
    if turn.raising is not Raising.OPEN or turn.all_in <= turn.bring_in:
        return Offer(seat, moves)
    if not turn.sizes:
        totals = range(min(turn.least, turn.all_in), min(turn.most, turn.all_in) + 1)
        return Offer(seat, moves, totals)
    return Offer(seat, moves, sorted({min(size, turn.all_in) for size in turn.sizes}))


def empties(player: Player, chips: Chips) -> bool:
    return player.stack == player.paid_in + chips


def wager(table: Table, seat: Seat, to: Chips) -> Bet | Raised:
    """The bet or raise that brings a player's wager on this street to a total."""
    player, round = table.players[seat], table.round
    all_in = empties(player, to - player.put)
    if not round.level:
        return Bet(seat, to - player.put, all_in)
    return Raised(seat, to, all_in, completes=round.completing and to == round.step)


def accept(table: Table, offer: Offer, action: Event) -> PlayerEvent:
    """The action as it is to be recorded, with any amount that it left out."""
    if not isinstance(action, PlayerEvent) or action.seat != offer.seat:
        raise IllegalAction(f"it is {table.name(offer.seat)}'s turn, to {_choices(table, offer)}")
    if action in offer.moves:
        return action
    seat, player = offer.seat, table.players[offer.seat]
    match action:
        case Called(amount=amount) | BroughtIn(amount=amount):
            for move in offer.moves:
                if type(move) is type(action) and amount in (None, getattr(move, "amount", None)):
                    return move
        case Bet(amount=amount) if not table.round.level and amount in offer.totals:
            return wager(table, seat, amount)
        case Raised(to=to) if to in offer.totals:
            return wager(table, seat, to)
        case WentAllIn() if not offer.cards and (turn := table.turn):
            if turn.all_in in offer.totals:
                return wager(table, seat, turn.all_in)
            if player.behind <= max(turn.call, turn.bring_in):
                return offer.moves[-1]
        case Discarded(cards=cards) if len({*cards} & {*offer.cards}) == len(cards) > 0:
            return action
    turn = table.turn if isinstance(action, Bet | Raised) and not offer.cards else None
    why = f": {_WHY_CLOSED[turn.raising]}" if turn and turn.raising in _WHY_CLOSED else ""
    raise IllegalAction(
        f"{player.name} cannot {_worded(table, action)}{why}; they may {_choices(table, offer)}"
    )


def _worded(table: Table, action: PlayerEvent) -> str:
    def money(chips: Chips | None, lead: str = " ") -> str:
        return "" if chips is None else lead + table.money(chips)

    match action:
        case Called(amount=stated):
            return f"call{money(stated)}"
        case BroughtIn(amount=stated):
            return f"bring in{money(stated, ' for ')}"
        case Bet(amount=amount):
            return f"bet{money(amount)}"
        case Raised(to=to):
            return f"raise to{money(to)}"
        case Wagered(spot=spot, amount=amount):
            return f"wager{money(amount)} on {spot}"
        case Discarded(cards=cards):
            return f"discard {' '.join(cards)}" if cards else "stand pat"
    return _VERBS.get(type(action), "do that")


def _choices(table: Table, offer: Offer) -> str:
    choices = [_worded(table, move) for move in offer.moves]
    if offer.totals:
        ends = dict.fromkeys(map(table.money, (offer.totals[0], offer.totals[-1])))
        sizes = (" up to " if isinstance(offer.totals, range) else " or ").join(ends)
        choices.append(f"{'raise to' if table.round.level else 'bet'} {sizes}")
    if offer.cards:
        choices.append(f"discard any of {' '.join(offer.cards)}")
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))


def every_action(table: Table, offer: Offer) -> list[PlayerEvent]:
    """The moves, and the smallest and largest wager or every way to draw."""
    ends = sorted({offer.totals[0], offer.totals[-1]}) if offer.totals else ()
    totals = ends if isinstance(offer.totals, range) else offer.totals
    draws = [Discarded(offer.seat, ())]
    for card in offer.cards:
        draws += [evolve(draw, cards=(*draw.cards, card)) for draw in draws]
    return [*offer.moves, *(wager(table, offer.seat, to) for to in totals), *draws[1:]]
