"""Builders for sites whose list of seats may hold players who were not dealt in.

Such a player takes no part, and neither does one whom the dealer skipped. Only the site's habits
tell the two apart.
"""

from attrs import evolve
from mypy_extensions import mypyc_attr

from ledger.events import Cancelled, Post, Posted, Restated, Seat, Seated, StackCounted, Won
from ledger.formats.builder import Builder
from ledger.hand import Hand, Source

_LISTS = (Seated, StackCounted, Restated)  # These may name anyone at the table.
_ROUND = 1000  # More than any seat's number, for counting clockwise.


@mypyc_attr(allow_interpreted_subclasses=True)
class QuietAbsences(Builder):
    """The site says nothing of who was left out, so whoever takes no part was."""

    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.dealt_in: set[Seat] = set()  # By the record's word, whether or not they took part.

    def silent(self) -> set[Seat]:
        heard = {getattr(e, "seat", None) for e in self.events if type(e) not in _LISTS}
        return {*self.seats.values()} - heard - self.dealt_in

    def doubt(self, seats: set[Seat]) -> None:
        """Report silence that the site's habits do not explain."""
        if not seats or self.has(Cancelled):
            return
        for event, line in list(zip(self.events, self.lines, strict=True)):
            if type(event) is Seated and event.seat in seats and not event.sitting_out:
                self.line = line
                self.unread(event.name, "this player never acts, and is not said to sit out")

    def finish(self) -> Hand:
        if silent := self.silent():
            self.events = [
                evolve(e, sitting_out=True) if type(e) is Seated and e.seat in silent else e
                for e in self.events
            ]
        return super().finish()


@mypyc_attr(allow_interpreted_subclasses=True)
class CashAbsences(QuietAbsences):
    """The site says nothing of who was left out, but only at a cash table may anybody be.

    A fast-fold table is made up for the hand. A tournament deals in even those who are away, and
    leaves out only a newcomer: one from the button to the big blind, or one who pays no ante.
    """

    def finish(self) -> Hand:
        if self.header.get("fast_fold") or self.header.get("tournament") is not None:
            silent = self.silent()
            if silent and self.has(Won) and not self._all_anted():
                self.doubt({seat for seat in silent if not self._may_wait(seat)})
        return super().finish()

    def _all_anted(self) -> bool:
        return len([e for e in self.events if type(e) is Posted and e.kind is Post.ANTE]) > 1

    def _may_wait(self, seat: Seat) -> bool:
        button: Seat | None = self.header.get("button")
        big_blind = self.poster_of(Post.BIG_BLIND)
        if button is None or big_blind is None:
            return True
        return (seat - button) % _ROUND < (big_blind - button) % _ROUND


@mypyc_attr(allow_interpreted_subclasses=True)
class NotedAbsences(QuietAbsences):
    """The site notes somewhere who was left out, so any other silence is in doubt."""

    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.excused: set[Seat] = set()

    def excuse(self, seat: Seat) -> None:
        self.excused.add(seat)

    def finish(self) -> Hand:
        if self.in_summary:
            self.doubt(self.silent() - self.excused)
        return super().finish()
