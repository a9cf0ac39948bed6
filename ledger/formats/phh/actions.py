"""PHH's action notation: `d dh p1 AsKs`, `p3 cbr 225 # A small raise`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ledger.cards import Cards, parse_cards
from ledger.errors import BadRecord

_PLAYER = re.compile(r"p([1-9][0-9]?)")
_AMOUNT = re.compile(r"[0-9]{1,30}(?:\.[0-9]{0,30})?(?:[eE][-+]?[0-9]{1,2})?")


class Move(NamedTuple):
    verb: str  # PHH's own, or `muck` for a bare `sm`, or empty for mere commentary.
    player: int = 0  # Counted from 0.
    cards: Cards = ()
    amount: int | Decimal = 0
    commentary: str = ""


@lru_cache(maxsize=1 << 14)
def parse_action(text: str) -> Move:
    words, _, commentary = text.partition("#")
    move = _parse_words(words.split())
    return move._replace(commentary=commentary.strip()) if commentary else move


def _parse_words(words: list[str]) -> Move:
    match words:
        case ["d", "db", *cards] if cards:
            return Move("db", cards=parse_cards("".join(cards)))
        case ["d", "dh", player, *cards] if cards:
            return Move("dh", _index(player), parse_cards("".join(cards)))
        case [player, "f" | "cc" | "pb" as verb]:
            return Move(verb, _index(player))
        case [player, "cbr", amount]:
            if not _AMOUNT.fullmatch(amount):
                raise BadRecord(f"'{amount[:40]}' is not an amount")
            chips = int(amount) if amount.isdigit() else Decimal(amount)
            return Move("cbr", _index(player), amount=chips)
        case [player, "sm"]:
            return Move("muck", _index(player))
        case [player, "sm", "-"]:
            return Move("sm", _index(player))
        case [player, "sm" | "sd" as verb, *cards]:
            return Move(verb, _index(player), parse_cards("".join(cards)))
        case []:
            return Move("")
    raise BadRecord(f"'{' '.join(words)[:60]}' is not a PHH action")


def _index(player: str) -> int:
    if not (number := _PLAYER.fullmatch(player)):
        raise BadRecord(f"'{player[:40]}' is not a player; PHH calls them p1, p2 and so on")
    return int(number[1]) - 1
