"""A hand in play. `replay.table.apply` changes it, one event at a time."""

from mypy_extensions import mypyc_attr

from replay.table.limits import ceiling, pot_limit
from replay.table.opening import open_round
from replay.table.player import Player
from replay.table.round import Round, Turn
from replay.table.state import TableState


@mypyc_attr(serializable=True)  # Or `copy` fails once compiled.
class Table(TableState):
    _round: Round | None = None

    @property
    def round(self) -> Round:
        if self._round is None:
            self._round = open_round(self)
        return self._round

    @property
    def turn(self) -> Turn | None:
        """What the player to act may do; `None` when the betting is over."""
        round = self.round
        if round.turn is None and round.to_act:
            round.turn = self.turn_for(round.to_act)
        return round.turn

    def turn_for(self, player: Player) -> Turn:
        """What a player could do if it were their turn."""
        round = self.round
        return Turn(round, player, pot_limit(self, player, round.level), ceiling(self, player))

    @property
    def betting_started(self) -> bool:
        return self._round is not None and self._round.started

    def forget_round(self) -> None:
        """Have the round set up afresh when it is next needed."""
        self._round = None
