"""Who sat where, and who was really dealt in."""

from typing import Final, cast

from ledger import events
from ledger.errors import BadRecord
from ledger.events import (
    HOUSE,
    Action,
    DealerErred,
    Dealt,
    Decision,
    Discarded,
    Event,
    Mucked,
    PlayerEvent,
    Post,
    Posted,
    PotStated,
    Seat,
    Seated,
    Shown,
    Wagered,
    WentAllIn,
)
from ledger.events.between_hands import BETWEEN_HANDS
from ledger.events.trail import DECISIONS
from ledger.hand import UNPLACED, Hand
from replay.interpreting.house import against_the_house
from replay.interpreting.look_ahead import Play
from replay.interpreting.site_habits import as_meant, has_habits
from replay.rules.book import Book
from replay.rules.game import Game
from replay.table.apply import ACTIONS
from replay.table.player import Player, player_at
from replay.table.table import Table

_NAME_A_SEAT: Final = frozenset(
    kind for kind in vars(events).values() if isinstance(kind, type) and hasattr(kind, "seat")
)
# A buy-in, a payout or a count of chips names a player too, but does not deal them in.
_TAKE_PART: Final = frozenset({Posted, Wagered, Dealt, Discarded, Shown, Mucked})
_BLINDS: Final = (Post.SMALL_BLIND, Post.BIG_BLIND)


def _seat_of(event: Event) -> Seat | None:
    seat: Seat | None = getattr(event, "seat") if type(event) in _NAME_A_SEAT else None  # noqa: B009
    return seat


class Seating:
    """Parts a hand's players from its play. Raises `BadRecord` if they do not fit together."""

    def __init__(self, hand: Hand, game: Game, book: Book, only: list[int] | None = None) -> None:
        self.header, self.game = hand.header, game
        self.players: dict[Seat, Seated] = {}
        self.seated_at: dict[Seat, int] = {}  # The position of each of those events.
        self.play: Play = []
        self._has_action = False
        self.said_all_in: tuple[Seat, ...] = ()  # With no word of when, or for how much.
        self.trail: list[Decision] = []
        self.between: Play = []  # What happened before the deal or after the hand.
        self._sitting_out: list[Seat] = []
        self._names: set[str] = set()
        self._heard: set[Seat] = set()
        self._mentioned: set[Seat] = set()  # In events that are no part of the play.
        recorded = hand.events
        for position in (only or hand.standing_positions())[1:]:
            self._take(hand, position, recorded[position])
        if not self.players:
            raise BadRecord("the hand seats no players")
        if not (self._all_seated(self._heard) and self._all_seated(self._mentioned)):
            self._refuse_strangers(hand, game)
        self._away = self._absent()
        if game.is_banked:
            self.play = list(against_the_house(self.play, game))
        elif self.header.site and (has_habits(book) or (book.online and not self.header.big_blind)):
            self.header = as_meant(self.header, self._dealt_in(), self.play, book)

    def table(self, book: Book) -> Table:
        """A table that has been told nothing yet."""
        players = [player_at(seated) for seated in self.players.values()]
        for player in players if self._away else ():
            player.live = player.seat not in self._away
        table = Table(self.header, self.game, book, players)
        table.betting_omitted = self._omits_betting()
        for player in players:
            if player.seat >= UNPLACED and player.live:
                self._place_by_turn(table, player)
        return table

    def _place_by_turn(self, table: Table, newcomer: Player) -> None:
        """A player with no known seat sits next after whoever's first turn came before theirs."""
        posts = [event for _, event in self.play if type(event) is Posted]
        turns = [seat for kind in _BLINDS for seat in [e.seat for e in posts if e.kind is kind][:1]]
        turns += [event.seat for _, event in self.play if isinstance(event, Action)]
        turns = list(dict.fromkeys([*turns, newcomer.seat]))
        table.order.remove(newcomer)
        seats, place = [player.seat for player in table.order], turns.index(newcomer.seat)
        follows = turns[place - 1] if place else None
        table.order.insert(seats.index(follows) + 1 if follows in seats else 0, newcomer)

    def _dealt_in(self) -> list[Seated]:
        return [player for seat, player in self.players.items() if seat not in self._away]

    def _take(self, hand: Hand, position: int, event: Event) -> None:
        kind = type(event)
        if kind in ACTIONS:
            self._heard.add(seat := cast(Action, event).seat)
            if kind is WentAllIn and hand.header.maximum is None and self._lacks_stack(seat):
                self._describe_all_in(hand, seat, position)
                return
            self._has_action = True
        elif kind is Seated:
            self._sit(cast(Seated, event), position)
            return
        elif kind in _TAKE_PART:
            self._heard.add(cast(PlayerEvent, event).seat)
        elif (named := _seat_of(event)) is not None:
            self._mentioned.add(named)
        elif kind in DECISIONS:
            self.trail.append(cast(Decision, event))
        elif kind in BETWEEN_HANDS:
            self.between.append((position, event))
            return
        self.play.append((position, event))

    def _sit(self, player: Seated, position: int) -> None:
        if player.seat < 0 or player.seat in self.players or player.name in self._names:
            raise BadRecord("a seat or a name is taken twice")
        self.players[player.seat], self.seated_at[player.seat] = player, position
        self._names.add(player.name)
        if player.sitting_out:
            self._sitting_out.append(player.seat)

    def _all_seated(self, seats: set[Seat]) -> bool:
        return all(seat in self.players for seat in seats)

    def _lacks_stack(self, seat: Seat) -> bool:
        return seat in self.players and self.players[seat].stack is None

    def _describe_all_in(self, hand: Hand, seat: Seat, position: int) -> None:
        """In a dispute that gives the pots and no betting, "all-in" only describes a player."""
        wagers = [each for each in hand.events if isinstance(each, Action)]
        unsized = all(type(each) is WentAllIn and self._lacks_stack(each.seat) for each in wagers)
        if not (unsized and any(isinstance(each, PotStated) for each in hand.events)):
            name = self.players[seat].name
            raise BadRecord(
                f"an all-in needs its amount, or {name}'s stack", hand.line_of(position)
            )
        self.said_all_in += (seat,)

    def _refuse_strangers(self, hand: Hand, game: Game) -> None:
        for position, event in self.play:
            seat = _seat_of(event)
            if seat is None or seat in self.players:
                continue
            if seat != HOUSE:
                raise BadRecord(f"nobody sits in seat {seat}", hand.line_of(position))
            if not game.is_banked or not isinstance(event, Dealt | Shown | DealerErred):
                raise BadRecord(f"the house cannot do that in {game.name}", hand.line_of(position))

    def unheard(self) -> list[Seat]:
        """The seats that are taken to be dealt in, although the play never names them."""
        return [seat for seat in self.players if seat not in self._heard and seat not in self._away]

    def _omits_betting(self) -> bool:
        """Whether the record goes from the cards to the showdown, only asking who wins."""
        if self._has_action:
            return False
        return len({event.seat for _, event in self.play if type(event) is Shown}) > 1

    def _absent(self) -> list[Seat]:
        """The seats that were not dealt in."""
        away = [seat for seat in self._sitting_out if self._takes_no_part(seat)]
        if len(self._heard) == len(self.players) and HOUSE not in self._heard:
            return away
        silent = [seat for seat in self.players if seat not in self._heard]
        return away + silent if silent and self._deals_to_everyone() else away

    def _takes_no_part(self, seat: Seat) -> bool:
        """Dead money alone does not deal a player in."""
        return all(
            type(event) is Posted and event.kind is Post.DEAD
            for _, event in self.play
            if _seat_of(event) == seat and (type(event) in ACTIONS or type(event) in _TAKE_PART)
        )

    def _deals_to_everyone(self) -> bool:
        """Whether all who play are dealt cards in the record, so that a seat with none sat out."""
        dealt = {event.seat for _, event in self.play if type(event) is Dealt}
        return self._has_action and len(dealt) >= max(2, len(self._heard))
