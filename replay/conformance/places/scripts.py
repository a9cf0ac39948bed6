"""Betting in a few words, which mean the right amounts in any game and structure.

`raise all-in:short call` is a raise, an all-in that just fails to reopen the betting, and a call.
A raise with no bet to face is a bet, and a call with none is a check. `|` calls to the next street.
"""

from collections.abc import Callable
from typing import Final

from ledger.money import Chips
from replay.conformance.plan import Script
from replay.conformance.play import Play, need

_PAST_ANY_CAP: Final = 7

# What an all-in adds to the wager, from a full raise and from what reopens the betting.
_ALL_INS: Final[dict[str, Callable[[Chips, Chips], Chips]]] = {
    "less": lambda full, enough: -1,
    "level": lambda full, enough: 0,
    "one-chip": lambda full, enough: 1,
    "short": lambda full, enough: enough - 1,
    "enough": lambda full, enough: enough,
    "nearly-full": lambda full, enough: full - 1,
    "full": lambda full, enough: full,
    "over": lambda full, enough: full + 3,
    "half": lambda full, enough: enough // 2,
    "rest": lambda full, enough: enough - enough // 2,
    "rest-less-one": lambda full, enough: enough - enough // 2 - 1,
    "third": lambda full, enough: (enough + 2) // 3,
}


def script(words: str, street: int = 0) -> Script:
    """Everybody calls up to the street, and any bring-in is made, before the words begin."""

    def run(play: Play) -> None:
        play.call_to_street(street)
        if play.table.round.bring_in and not words.startswith("open"):
            play.call()
        for number, round in enumerate(words.split("|"), street):
            play.call_to_street(number)
            for word in round.split():
                need(not play.offer.cards and play.table.street == number)
                _do(play, word)

    return run


def _do(play: Play, word: str) -> None:
    round, totals = play.table.round, play.totals
    match word.partition(":"):
        case "call", _, _:
            play.call()
        case "fold", _, _:
            need(play.faces_a_bet)
            play.fold()
        case "min" | "open", _, _:
            need(totals)
            play.wager(totals[0])
        case "max", _, _:
            need(totals)
            play.wager(totals[-1])
        case "raise", _, _:  # More than the least, so that the least raise grows.
            need(totals)
            play.wager_near(totals[0] if round.fixed else totals[0] + round.step + 4)
        case "cap", _, _:
            for _ in range(_PAST_ANY_CAP):
                if play.totals:
                    play.wager(play.totals[0])
        case "all-in", _, size:
            halves = round.fixed and play.table.book.limit_reopens != "full"
            enough = (round.step + 1) // 2 if halves else round.step
            play.go_all_in(round.level + _ALL_INS[size](round.step, enough))
        case _:
            raise ValueError(word)
