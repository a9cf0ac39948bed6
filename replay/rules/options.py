"""The variations that a table may choose, each as a change to a game."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from replay.ranking.high import High
from replay.ranking.ranking import Category
from replay.rules.game import Game, Half, Opener, Option, Size


def setting(summary: str, **fields: Any) -> Option:
    return Option(summary, lambda game: evolve(game, **fields))


def ranking(summary: str, order: Sequence[Category], low_ace: int | None) -> Option:
    return setting(summary, halves=(Half("high", High(order, low_ace)),))


def _on_streets(summary: str, which: slice, **fields: Any) -> Option:
    def apply(game: Game) -> Game:
        streets = list(game.streets)
        streets[which] = [evolve(street, **fields) for street in streets[which]]
        return evolve(game, streets=tuple(streets))

    return Option(summary, apply)


FLOP_OPTIONS = {
    "bomb-pot": _on_streets(
        "Everyone antes, and betting starts on the flop", slice(1), betting=False
    ),
    "double-board": setting("Two boards are dealt together, each for half the pot", boards=2),
}

LAST_CARD_DOWN = {
    "last-card-down": _on_streets("The fifth card is dealt face down", slice(3, 4), up=0, down=1),
}

FIVE_STUD_OPTIONS = LAST_CARD_DOWN | {
    "high-card-opens": setting(
        "No bring-in: the highest upcard opens, and may check", opener=Opener.BEST_SHOWING
    ),
    "high-card-brings-in": setting(
        "The highest upcard brings in, for two antes unless the table says otherwise",
        opener=Opener.BEST_CARD_BRINGS_IN,
        bring_in_antes=2,
    ),
    "low-card-brings-in": setting(
        "The lowest upcard brings in", opener=Opener.WORST_CARD_BRINGS_IN
    ),
    "small-bets-late": _on_streets(
        "The later rounds take either bet, as in home games", slice(2, None), size=Size.EITHER
    ),
}

SUOHA_OPTIONS = LAST_CARD_DOWN | {
    "diamonds-over-clubs": setting("Suits rank spades, hearts, diamonds, clubs", suits="shdc"),
    "suit-before-kickers": setting(
        "The deciding suit counts before the kickers", suit_before_kickers=True
    ),
    "shortest-stack-maximum": setting(
        "Nobody may bet more than the shortest live stack", capped_by_shortest_stack=True
    ),
    "show-hand-last-round": setting(
        "The table maximum may be reached only in the last round", show_hand_last_only=True
    ),
    "limits-by-round": setting(
        "The rounds are limited to one minimum bet, then a quarter, half and all of the maximum",
        maximum_by_round=True,
    ),
}
