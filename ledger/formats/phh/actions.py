"""PHH's action notation: `d dh p1 AsKs`, `p3 cbr 225 # A small raise`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Final, TypeAlias

from ledger.cards import parse_cards
from ledger.errors import BadRecord
from ledger.events import (
    Bet,
    BoardDealt,
    BroughtIn,
    Called,
    Checked,
    Commented,
    Dealt,
    Discarded,
    Event,
    Folded,
    Mucked,
    Raised,
    Seat,
    Shown,
)
from ledger.formats.phh.amounts import chips_of
from ledger.hand import MAX_SEATS

# An event; what it is instead when the player faces a wager; and the commentary.
Meanings: TypeAlias = tuple[Event | None, Event | None, Commented | None]

_PLAYERS: Final = {f"p{index + 1}": index for index in range(MAX_SEATS)}
_AMOUNT = re.compile(r"[0-9]{1,30}(?:\.[0-9]{0,60})?(?:[eE][-+]?[0-9]{1,2})?")


def parse_action(text: str, order: tuple[Seat, ...], scale: int) -> Meanings:
    """PHH has one word for a check or a call, and one for a bet or a raise."""
    return _parse(text, order, scale) if text.startswith("d") else _parse_move(text, order, scale)


def _parse(text: str, order: tuple[Seat, ...], scale: int) -> Meanings:
    words, _, commentary = text.partition("#")
    remark = Commented(commentary.strip()) if commentary.strip() else None
    match words.split():
        case ["d", "dh", player, *cards] if cards:
            return Dealt(_seat(player, order), parse_cards("".join(cards))), None, remark
        case ["d", "db", *cards] if cards:
            return BoardDealt(parse_cards("".join(cards))), None, remark
        case [player, "cc"]:
            return Checked(seat := _seat(player, order)), Called(seat), remark
        case [player, "cbr", amount]:
            if not _AMOUNT.fullmatch(amount):
                raise BadRecord(f"'{amount[:40]}' is not an amount")
            chips = chips_of(int(amount) if amount.isdigit() else Decimal(amount), scale)
            return Bet(seat := _seat(player, order), chips), Raised(seat, chips), remark
        case [player, "f"]:
            return Folded(_seat(player, order)), None, remark
        case [player, "pb"]:
            return BroughtIn(_seat(player, order)), None, remark
        case [player, "sd", *cards]:
            return Discarded(_seat(player, order), parse_cards("".join(cards))), None, remark
        case [player, "sm"]:
            return Mucked(_seat(player, order)), None, remark
        case [player, "sm", *cards]:
            shown = () if cards == ["-"] else parse_cards("".join(cards))
            return Shown(_seat(player, order), shown), None, remark
        case []:
            return None, None, remark
    raise BadRecord(f"'{words.strip()[:60]}' is not a PHH action")


_parse_move: Final = lru_cache(maxsize=1 << 10)(_parse)  # Moves recur, and deals seldom do.


def _seat(player: str, order: tuple[Seat, ...]) -> Seat:
    if (index := _PLAYERS.get(player, MAX_SEATS)) >= len(order):
        raise BadRecord(f"'{player[:40]}' is not a player; this hand has p1 to p{len(order)}")
    return order[index]
