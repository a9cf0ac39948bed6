"""Builders for sites whose list of seats may hold players who were not dealt in.

Such a player takes no part, and neither does one whom the dealer skipped. Only the site's habits
tell the two apart.
"""

from attrs import evolve

from ledger.events import Cancelled, PlayerEvent, Seat, Seated, StackCounted
from ledger.formats.builder import Builder
from ledger.hand import Hand, Source

_LISTS = (Seated, StackCounted)  # These name everyone at the table.


class QuietAbsences(Builder):
    """The site says nothing of who was left out, so whoever takes no part was."""

    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.dealt_in: set[Seat] = set()  # By the record's word, whether or not they took part.

    def silent(self) -> set[Seat]:
        heard = {
            e.seat for e in self.events if isinstance(e, PlayerEvent) and type(e) not in _LISTS
        }
        return {*self.seats.values()} - heard - self.dealt_in

    def finish(self) -> Hand:
        if silent := self.silent():
            self.events = [
                evolve(e, sitting_out=True) if type(e) is Seated and e.seat in silent else e
                for e in self.events
            ]
        return super().finish()


class NotedAbsences(QuietAbsences):
    """The site notes somewhere who was left out, so any other silence is in doubt."""

    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.excused: set[Seat] = set()

    def excuse(self, seat: Seat) -> None:
        self.excused.add(seat)

    def finish(self) -> Hand:
        doubtful = self.silent() - self.excused
        if doubtful and self.in_summary and not self.has(Cancelled):
            for event, line in list(zip(self.events, self.lines, strict=True)):
                if type(event) is Seated and event.seat in doubtful and not event.sitting_out:
                    self.line = line
                    self.unread(event.name, "this player never acts, and is not said to sit out")
        return super().finish()
