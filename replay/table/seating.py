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
    Event,
    Post,
    Posted,
    Seat,
    Seated,
    Shown,
    WentAllIn,
)
from ledger.events.trail import DECISIONS
from ledger.hand import Hand
from replay.rules.game import Game
from replay.table.fold import ACTIONS

_NAME_A_SEAT: Final = frozenset(
    kind for kind in vars(events).values() if isinstance(kind, type) and hasattr(kind, "seat")
)


def _seat_of(event: Event) -> Seat | None:
    seat: Seat | None = getattr(event, "seat") if type(event) in _NAME_A_SEAT else None  # noqa: B009
    return seat


class Seating:
    """Parts a hand's players from its play. Raises `BadRecord` if they do not fit together."""

    def __init__(self, hand: Hand, game: Game) -> None:
        self.seats: list[Seated] = []
        self.play: list[tuple[int, Event]] = []
        self.last_action = 0  # Its position, if there is any action.
        self.trail: list[Decision] = []
        self._heard: set[Seat] = set()
        self._taken: set[Seat] = set()
        self._names: set[str] = set()
        recorded = hand.events
        for position in hand.standing_positions()[1:]:
            event = recorded[position]
            if type(event) is Seated:
                self._sit(event)
                continue
            self.play.append((position, event))
            if type(event) in ACTIONS:
                self.last_action = position
                self._heard.add(cast(Action, event).seat)
                if type(event) is WentAllIn and hand.header.maximum is None:
                    self._require_stack(event.seat, hand.line_of(position))
            elif (seat := _seat_of(event)) is not None:
                self._heard.add(seat)
            elif type(event) in DECISIONS:
                self.trail.append(cast(Decision, event))
        if not self.seats:
            raise BadRecord("the hand seats no players")
        if not self._heard <= self._taken:
            self._refuse_strangers(hand, game)

    def _sit(self, seated: Seated) -> None:
        seat, name = seated.seat, seated.name
        if seat < 0 or seat in self._taken or name in self._names:
            raise BadRecord("a seat or a name is taken twice")
        self.seats.append(seated)
        self._taken.add(seat)
        self._names.add(name)

    def _require_stack(self, seat: Seat, line: int | None) -> None:
        for seated in self.seats:
            if seated.seat == seat and seated.stack is None:
                raise BadRecord(f"an all-in needs its amount, or {seated.name}'s stack", line)

    def _refuse_strangers(self, hand: Hand, game: Game) -> None:
        for position, event in self.play:
            seat = _seat_of(event)
            if seat is None or seat in self._taken:
                continue
            if seat != HOUSE:
                raise BadRecord(f"nobody sits in seat {seat}", hand.line_of(position))
            if not game.is_banked or not isinstance(event, Dealt | Shown | DealerErred):
                raise BadRecord(f"the house cannot do that in {game.name}", hand.line_of(position))

    def omits_betting(self) -> bool:
        """Whether the record goes from the cards to the showdown, only asking who wins."""
        if self.last_action:
            return False
        return len({event.seat for _, event in self.play if type(event) is Shown}) > 1

    def absent(self) -> list[Seat]:
        """The seats that were not dealt in."""
        silent = [seated for seated in self.seats if self._is_silent(seated)]
        if silent and not self._deals_to_everyone():
            return [seated.seat for seated in silent if seated.sitting_out]
        return [seated.seat for seated in silent]

    def _is_silent(self, seated: Seated) -> bool:
        if seated.seat not in self._heard:
            return True
        # Dead money alone does not deal a player in.
        return seated.sitting_out and all(
            type(event) is Posted and event.kind is Post.DEAD
            for _, event in self.play
            if _seat_of(event) == seated.seat
        )

    def _deals_to_everyone(self) -> bool:
        """Whether all who play are dealt cards in the record, so that a seat with none sat out."""
        dealt = {event.seat for _, event in self.play if type(event) is Dealt}
        return self.last_action > 0 and len(dealt) >= max(2, len(self._heard))
