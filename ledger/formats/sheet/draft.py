"""A hand as far as its sheet has been read, and whom the names in a statement mean."""

from typing import Any

from ledger.errors import BadRecord
from ledger.events import (
    HOUSE,
    Dealt,
    Discarded,
    Event,
    HandStarted,
    Posted,
    Seat,
    Seated,
    TakenBack,
    Wagered,
)
from ledger.events.seating import started_with
from ledger.formats.sheet.amounts import amount_in
from ledger.formats.sheet.lexing import Key, key_of
from ledger.formats.sheet.words import Words, is_number
from ledger.money import Chips


class NotSeated(BadRecord):
    """A statement names somebody who has no seat. The name begins at its word `at`."""

    def __init__(self, words: Words) -> None:
        super().__init__(str(words.mistake("a seated player", "name one")))
        self.at = words.at


class Clash(BadRecord):
    """A statement is well made, but contradicts an earlier one."""


class Draft:
    def __init__(self, scale: int = 0) -> None:
        self.scale = scale
        self.header: dict[str, Any] = {}  # The fields of `HandStarted`.
        self.events: list[Event] = []  # Those that follow it.
        self.players: dict[Seat, Seated] = {}
        self.posted: dict[Seat, Chips] = {}
        self.drawing: set[Seat] = set()  # Who has discarded, and waits for cards.
        self.banked = False
        self.seats_by_name: dict[Key, list[Seat]] = {}
        self._longest_name = 0  # In words.

    def add(self, event: Event) -> None:
        if type(event) is Dealt:
            self.drawing.discard(event.seat)
        elif type(event) is Seated:
            self._unseat(event.seat)
            self.players[event.seat] = event
            name = key_of(event.name)
            self.seats_by_name.setdefault(name, []).append(event.seat)
            self._longest_name = max(self._longest_name, len(name))
        elif type(event) is Posted:
            self.posted[event.seat] = self.posted.get(event.seat, 0) + event.amount
        elif type(event) is Discarded:
            self.drawing.add(event.seat)
        elif type(event) is Wagered:
            self.banked = True
        elif type(event) is TakenBack and 0 < event.position <= len(self.events):
            self._forget(self.events[event.position - 1])
        self.events.append(event)

    def _forget(self, slip: Event) -> None:
        if type(slip) is Posted:
            self.posted[slip.seat] -= slip.amount
        elif type(slip) is Discarded:
            self.drawing.discard(slip.seat)
        elif type(slip) is Seated:
            self._unseat(slip.seat)

    def _unseat(self, seat: Seat) -> None:
        if seat in self.players:
            self.seats_by_name[key_of(self.players.pop(seat).name)].remove(seat)

    def free_seat(self) -> Seat:
        return min(set(range(1, len(self.players) + 2)) - set(self.players))

    def omissions(self) -> dict[str, str]:
        """The keys that a hand needs and this one lacks, each with what to do about it."""
        lacking = {}
        if "game" not in self.header:
            lacking["game"] = (
                "the hand does not say which game it is; add one, as in 'game: holdem'"
            )
        if not self.players:
            lacking["seat"] = "the hand seats no players; add each, as in 'seat 1: Ana 200'"
        return lacking

    def started(self) -> HandStarted:
        return started_with({**self.header, "scale": self.scale})

    def amount(self, words: Words) -> Chips:
        return amount_in(words, self.scale)

    def named(self, words: Words) -> list[tuple[Seat, int]]:
        """Whom the next words may name, each with where the name ends. The longest comes first."""
        at, first = words.at, words.peek()
        if first == "the" and words.peek(1) == "house":
            return [(HOUSE, at + 2)]
        if first == "seat" and is_number(number := words.peek(1)):
            return [(int(number), at + 2)] if int(number) in self.players else []
        if not first:
            seats = self.seats_by_name.get(key_of(words.said(at, at + 1))) if words.left else None
            return [(self._tell_apart(seats, words, at + 1), at + 1)] if seats else []
        found: list[tuple[Seat, int]] = []
        for end in range(min(at + self._longest_name, len(words.keys)), at, -1):
            if seats := self.seats_by_name.get(words.keys[at:end]):
                found.append((self._tell_apart(seats, words, end), end))
        if words.stop and len(words.keys) - at <= self._longest_name:  # As in `Dana Jr.`
            seats = self.seats_by_name.get(key_of(words.written(at) + words.stop))
            if seats:
                found.insert(0, (self._tell_apart(seats, words, len(words.keys)), len(words.keys)))
        # Where nobody bets against the house, "dealer" more likely means the button.
        if first == "house" or (self.banked and first == "dealer"):
            found.append((HOUSE, at + 1))
        elif self.banked and words.ahead(2) == ("庄", "家"):
            found.append((HOUSE, at + 2))
        return found

    def _tell_apart(self, seats: list[Seat], words: Words, end: int) -> Seat:
        if len(seats) == 1:
            return seats[0]
        text = words.said(words.at, end)
        exact = [seat for seat in seats if self.players[seat].name == text] or seats
        if len(exact) > 1:
            raise Clash(f"'{text}' fits several players; did you mean 'seat {exact[0]}'?")
        return exact[0]

    def player(self, words: Words) -> Seat:
        found = self.named(words)
        if not found:
            raise NotSeated(words)
        seat, words.at = found[0]
        return seat
