"""The part of a record that the table has not been told yet."""

from bisect import bisect_right
from operator import itemgetter
from typing import Final, TypeAlias

from ledger.events import Action, Event
from replay.table.table import Table

Play: TypeAlias = list[tuple[int, Event]]  # Events, after their positions in the hand.

_POSITION: Final = itemgetter(0)


class LookAhead:
    """A record may stop before it shows what an event meant. The answer is then "not yet".

    The table is still told the likelier meaning, so that play can go on. But while the hand is
    open, nothing that is found from `not_yet_from` on can be relied upon.
    """

    def __init__(self, table: Table, play: Play) -> None:
        self.table, self.play = table, play
        self.not_yet_from: int | None = None

    def rest(self) -> Play:
        return self.play[bisect_right(self.play, self.table.position, key=_POSITION) :]

    def has_more_action(self) -> bool:
        return any(isinstance(event, Action) for _, event in self.rest())

    def until_action(self) -> Play:
        """What comes before anybody next acts."""
        rest = self.rest()
        for place, (_, event) in enumerate(rest):
            if isinstance(event, Action):
                return rest[:place]
        return rest

    def not_yet(self, after: int = 0) -> None:
        """The meaning of this event is open, and so is whatever follows it or `after`."""
        position = max(self.table.position, after + 1)
        self.not_yet_from = min(position, self.not_yet_from or position)
