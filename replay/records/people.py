"""Which names in a record are people, and when two names are one person."""

import re
from functools import lru_cache
from typing import Final

from ledger.hand import Hand
from replay.table.player import Player

HERO: Final = "Hero"  # Stands for the owner of a log that calls everybody by their place.

_PLACE = re.compile(
    r"UTG(?:\+\d)?|(?:Small|Big) Blind|Dealer|Button|BTN|SB|BB|CO|HJ|MP\d?"
    r"|(?:p|Player ?|Seat[ +]?)(\d{1,2})"
)
_WITH_ID = re.compile(r"(.*) @ ([\w-]{1,40})", re.DOTALL)
_NAMED_BY_AUTHOR: Final = (None, "sheet", "events")


def people_in(hand: Hand, seated: list[Player]) -> list[tuple[str, Player]]:
    """Each player who is somebody, after their name. A place is somebody else in the next hand."""
    numbers_count = hand.source.format not in _NAMED_BY_AUTHOR
    people = [(p.name, p) for p in seated if not _is_place(p.name, p.seat, numbers_count)]
    if 2 * len(people) > len(seated):
        return [(player.name, player) for player in seated]  # One may well call himself Dealer.
    hero = [(HERO, player) for player in seated if player.seat == hand.header.hero]
    return people or hero


def _is_place(name: str, seat: int, numbers_count: bool) -> bool:
    found = _as_place(name)
    return found is not None and (found[1] is None or (numbers_count and int(found[1]) == seat))


@lru_cache(maxsize=4096)
def _as_place(name: str) -> re.Match[str] | None:
    return _PLACE.fullmatch(name)


def person(name: str) -> str:
    """What stays the same about a player. One who is `ben @ li0n` keeps the id, not the name."""
    found = _WITH_ID.fullmatch(name) if " @ " in name else None
    return f" @ {found[2]}" if found else name


def answers_to(name: str, asked: str) -> bool:
    """Whether a player is the one asked for, in any case, and by their name or id alone."""
    found = _WITH_ID.fullmatch(name)
    return asked.casefold() in [
        each.casefold() for each in (name, *(found.groups() if found else ()))
    ]
