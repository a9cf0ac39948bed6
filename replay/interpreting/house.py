"""Reads a hand against the house, where some of a pot game's words mean other things."""

from collections.abc import Iterator
from typing import Final

from ledger import events as ev
from ledger.cards import UNKNOWN, known
from ledger.errors import BadRecord
from ledger.events import Bet, BoardDealt, DealerErred, Event, Mishap, Post, Posted, Spot, Wagered
from ledger.hand import Hand
from ledger.money import Chips
from replay.interpreting.look_ahead import Play
from replay.rules.game import Game
from replay.table.account import Account
from replay.table.house import is_decision

_ONLY_FOR_POTS: Final = (ev.Declared, ev.PushedOut, ev.JumpedIn, ev.TookBack, ev.YetToAct)
_SPOTS_WON: Final = {
    ev.Share.ANTE: (Spot.ANTE,),
    ev.Share.RAISE: (Spot.RAISE,),
    ev.Share.POT: (Spot.RAISE,),
    ev.Share.EVERY_POT: (Spot.ANTE, Spot.RAISE),
}


def against_the_house(play: Play, game: Game) -> Iterator[tuple[int, Event]]:
    """The play, with antes and bets as wagers on spots, and the board as only its turned cards."""
    card_due, card_out = True, False
    for index, (position, recorded) in enumerate(play):
        event = recorded
        if card_out and isinstance(recorded, Bet):
            event = Wagered(recorded.seat, Spot.RAISE, recorded.amount)  # No other spot is open.
        card_out |= isinstance(event, BoardDealt)
        card_due |= is_decision(event) or isinstance(event, ev.Raised | ev.Moved | ev.Measured)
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


def in_plain_wagers(hand: Hand, play: Play, account: Account, is_talk: bool) -> Play:
    """Against the house every raise is the ante, and the ante and the raises pay even money."""
    stakes = _Stakes(hand, is_talk)
    plain: Play = []
    if is_talk:
        _require_decisions(hand, play)
        play = _with_bets_of_no_size(hand, play)
    for at, event in play:
        if isinstance(event, ev.Awarded) and event.share is ev.Share.POT:
            account.outright.add(at)
        if (told := stakes.plain(event)) is None:
            message = "against the house, give each player's ante, raises and result by name"
            raise BadRecord(message, hand.line_of(at))
        for each in told:
            stakes.follow(each)
            plain.append((at, each))
    return plain


def _require_decisions(hand: Hand, play: Play) -> None:
    """One who antes and is not heard to raise has folded, unless the record has them play on."""
    anted = {e.seat for _, e in play if isinstance(e, Wagered) and e.spot is Spot.ANTE}
    decided = {
        e.seat
        for _, e in play
        if isinstance(e, ev.Action) or (isinstance(e, Wagered) and e.spot is Spot.RAISE)
    }
    for at, event in play:
        for seat in event.seats if isinstance(event, ev.Awarded) else ():
            if seat in anted - decided:
                name = hand.names[seat]
                question = f"did {name} raise or fold? Add '{name} raises' or '{name} folds'"
                raise BadRecord(question, hand.line_of(at))


def _with_bets_of_no_size(hand: Hand, play: Play) -> Play:
    """A record of the cards alone asks who wins, as a pot of no known size does."""
    chips = (Wagered, Posted, ev.PostedDue, ev.Action, ev.WagerSettled, ev.Won)
    if hand.header.ante or any(isinstance(event, chips) for _, event in play):
        return play
    seats = {e.seat for _, e in play if isinstance(e, ev.Dealt | ev.Shown)}
    if ev.HOUSE not in seats:
        return play
    spots = [(seat, spot) for spot in (Spot.ANTE, Spot.RAISE) for seat in sorted(seats)]
    bets: Play = [(play[0][0], Wagered(seat, spot, 0)) for seat, spot in spots if seat != ev.HOUSE]
    # With no chips there is no payment to check, so the answer says how each bet should go.
    return bets + [each for each in play if not isinstance(each[1], ev.Awarded)]


class _Stakes:
    def __init__(self, hand: Hand, is_talk: bool) -> None:
        self.is_talk = is_talk
        self.ante, self.on = hand.header.ante, dict[tuple[ev.Seat, Spot], Chips]()
        self.dealt: set[ev.Seat] = set()
        self.turned = 0
        antes = (Wagered, Posted, ev.PostedDue)
        self.antes_unsaid = not any(_is_ante(e) for e in hand.events if isinstance(e, antes))

    def follow(self, event: Event) -> None:
        if isinstance(event, Wagered):
            self.on[event.seat, event.spot] = (
                self.on.get((event.seat, event.spot), 0) + event.amount
            )
        elif isinstance(event, ev.Dealt):
            self.dealt.add(event.seat)
        elif isinstance(event, BoardDealt):
            self.turned += len(event.cards)

    def plain(self, event: Event) -> list[Event] | None:
        """`None` for what means nothing against the house."""
        if isinstance(event, ev.StreetNamed | ev.Together):
            return []
        if isinstance(event, ev.Awarded):
            return self._results(event)
        if not isinstance(event, ev.PlayerEvent):
            return None if isinstance(event, ev.WentAround | ev.Chopped | ev.CapStated) else [event]
        seat = event.seat
        ante = self.on.get((seat, Spot.ANTE), 0)
        if self.antes_unsaid and self.ante and seat != ev.HOUSE and not (ante or self.turned):
            self.on[seat, Spot.ANTE] = self.ante
            rest = self.plain(event)
            self.on[seat, Spot.ANTE] = 0
            return None if rest is None else [Wagered(seat, Spot.ANTE, self.ante), *rest]
        if isinstance(event, ev.PostedDue):
            return [Wagered(seat, Spot.ANTE, self.ante)] if self.ante and _is_ante(event) else None
        if isinstance(event, ev.Held) and (seat in self.dealt or self.turned > 2):
            return [ev.Shown(seat, event.down + event.up)]
        if isinstance(event, ev.Held | ev.DealtDown):
            return [ev.Dealt(seat, event.down, event.up)]
        if isinstance(event, ev.Raised):
            # "Raises to" may give this raise alone, or both raises together.
            before = self.on.get((seat, Spot.RAISE), 0)
            return [Wagered(seat, Spot.RAISE, ante if event.to == before + ante else event.to)]
        if self.is_talk and isinstance(event, ev.Called) and ante:
            return [Wagered(seat, Spot.RAISE, event.amount or ante)]  # As other house games say.
        if isinstance(event, ev.Measured):
            return [Wagered(seat, Spot.RAISE, event.amount)]
        if isinstance(event, ev.Moved):
            if event.move is ev.Move.SHOW_HAND:
                return [ev.Shown(seat)]
            if event.move is ev.Move.PASS:
                return None
            return [Wagered(seat, Spot.RAISE, ante)] if ante else None
        return None if isinstance(event, _ONLY_FOR_POTS) else [event]

    def _results(self, award: ev.Awarded) -> list[Event] | None:
        if award.seats == (ev.HOUSE,):
            lost = [(seat, spot) for seat, spot in self.on if spot in (Spot.ANTE, Spot.RAISE)]
            return [ev.WagerSettled(seat, spot, ev.Outcome.LOSE) for seat, spot in lost]
        # A winner's ante may only push, so after a bare "wins" the settlement sees to that.
        spots = _SPOTS_WON.get(award.share, ())
        won = [(seat, spot) for seat in award.seats for spot in spots if (seat, spot) in self.on]
        return [ev.WagerSettled(*bet, ev.Outcome.WIN, self.on[bet]) for bet in won] or None


def _is_ante(event: Wagered | Posted | ev.PostedDue) -> bool:
    return event.spot is Spot.ANTE if isinstance(event, Wagered) else event.kind is Post.ANTE
