"""Reads a hand against the house, where some of a pot game's words mean other things."""

from collections.abc import Iterator

from ledger.cards import UNKNOWN, known
from ledger.events import Bet, BoardDealt, DealerErred, Event, Mishap, Post, Posted, Spot, Wagered
from replay.interpreting.look_ahead import Play
from replay.rules.game import Game
from replay.table.house import is_decision


def against_the_house(play: Play, game: Game) -> Iterator[tuple[int, Event]]:
    """The play, with antes and bets as wagers on spots, and the board as only its turned cards."""
    card_due, card_out = True, False
    for index, (position, recorded) in enumerate(play):
        event = recorded
        if card_out and isinstance(recorded, Bet):
            event = Wagered(recorded.seat, Spot.RAISE, recorded.amount)  # No other spot is open.
        card_out |= isinstance(event, BoardDealt)
        card_due |= is_decision(event)
        if isinstance(event, Posted) and event.kind is Post.ANTE:
            yield position, Wagered(event.seat, Spot.ANTE, event.amount)
        elif isinstance(event, BoardDealt) and len(event.cards) <= game.board_size:
            later = [each for _, each in play[index + 1 :]]
            turned = tuple(card for card in known(event.cards) if not _is_withdrawn(card, later))
            if card_due and not known(event.cards) and not _is_turned_next(event, later):
                turned = (UNKNOWN,)  # One card was due, and the record did not catch it.
            if turned:
                card_due = False
                yield position, BoardDealt(turned, event.board)
        else:
            yield position, event


def _is_turned_next(laid: BoardDealt, later: list[Event]) -> bool:
    """Whether several cards were laid face down, and one is named before anybody decides."""
    following = next((e for e in later if is_decision(e) or isinstance(e, BoardDealt)), None)
    return len(laid.cards) > 1 and isinstance(following, BoardDealt)


def _is_withdrawn(card: str, later: list[Event]) -> bool:
    """A card that the record itself calls premature never plays."""
    return any(
        isinstance(e, DealerErred) and e.mishap is Mishap.PREMATURE_BOARD and card in e.cards
        for e in later
    )
