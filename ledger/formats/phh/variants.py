"""The games that PHH has a code for."""

from typing import Final

from attrs import frozen

from ledger.events import Betting


@frozen
class Variant:
    game: str
    betting: Betting
    hole_cards: int  # On the first street.
    stud: bool = False

    @property
    def stakes(self) -> tuple[str, ...]:
        """The single amounts that a hand must state. PHH and `HandStarted` name them alike."""
        if self.stud:
            return ("bring_in", "small_bet", "big_bet")
        return ("small_bet", "big_bet") if self.betting is Betting.LIMIT else ("min_bet",)


VARIANTS: Final = {
    "NT": Variant("holdem", Betting.NO_LIMIT, 2),
    "FT": Variant("holdem", Betting.LIMIT, 2),
    "NS": Variant("short-deck", Betting.NO_LIMIT, 2),
    "PO": Variant("omaha", Betting.POT_LIMIT, 4),
    "FO/8": Variant("omaha-hi-lo", Betting.LIMIT, 4),
    "N2L1D": Variant("2-7-single-draw", Betting.NO_LIMIT, 5),
    "F2L3D": Variant("2-7-triple-draw", Betting.LIMIT, 5),
    "FB": Variant("badugi", Betting.LIMIT, 4),
    "F7S": Variant("seven-card-stud", Betting.LIMIT, 3, stud=True),
    "F7S/8": Variant("stud-hi-lo", Betting.LIMIT, 3, stud=True),
    "FR": Variant("razz", Betting.LIMIT, 3, stud=True),
}


STUD_UP_CARDS: Final = range(2, 6)  # Of a player's seven, counted from 0.
