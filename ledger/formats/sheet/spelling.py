"""Writes names and free text bare where they read back the same, and in quotes where not."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from ledger.events import HOUSE, Seat
from ledger.formats.sheet.cards import are_cards
from ledger.formats.sheet.lexing import key_of, quote
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.table import OPENINGS

PHRASE = r"\w+(?:[ .:+/-]\w+)*"
SLUG = r"[a-z0-9]+(?:-[a-z0-9]+)*"


def spelt(text: str, bare: str = PHRASE) -> str:
    """Text as it is, if it fits the pattern `bare`, and otherwise in quotes."""
    return text if re.fullmatch(bare, text) else quote(text)


def spelt_word(text: str) -> str:
    """Text that stands among keywords, and must not be taken for one."""
    return quote(text) if _keywords() & set(key_of(text)) else spelt(text, r"\w+(?:[.:+-]\w+)*")


@cache
def _keywords() -> frozenset[str]:
    firsts = {key[0] for known in (VERBS, OPENINGS) for key in known.usual}
    links = {"and", "at", "because", "between", "by", "for", "the", "to", "with"}
    return frozenset(
        firsts
        | links
        | {"seat", "empty", "dealer", "庄", "yes", "no", "true", "false", "on", "off", "是", "否"}
    )


def spelt_new_name(name: str) -> str:
    """A name that ends a statement, where a word such as "to" may come first."""
    return spelt(name, r"(?!(?:To|As|Is|And)$)[A-Z][a-z]+")


def spelt_name(name: str, names: Mapping[Seat, str]) -> str:
    return _spelt_name(name, tuple(names.values()))


@lru_cache(maxsize=256)
def _spelt_name(name: str, names: tuple[str, ...]) -> str:
    key = key_of(name)
    rivals = sum(key_of(other)[: len(key)] == key for other in names) > (name in names)
    if rivals or not key or key[0] in _keywords() or are_cards(name):
        return quote(name)
    return spelt(name, r"[^\W\d]\w*")


def who(seat: Seat, names: Mapping[Seat, str]) -> str:
    """The words that mean one seat and no other."""
    if seat == HOUSE:
        taken = any(key_of(name)[:1] == ("house",) for name in names.values())
        return "the house" if taken else "house"
    if seat not in names or list(names.values()).count(names[seat]) > 1:
        return f"seat {seat}"
    return spelt_name(names[seat], names)
