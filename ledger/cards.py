"""Cards, spelt as players write them: rank then suit, as in `Ks`, or `??` when unknown."""

import re
from collections.abc import Iterable
from typing import Final, TypeAlias

from ledger.errors import BadRecord

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
UNKNOWN: Final = "??"
JOKER: Final = "Jk"
FULL_DECK: Final[Cards] = tuple(rank + suit for rank in RANKS for suit in SUITS)
# In place of a suit that a sheet does not give. Within one hand, or the board, those that are
# marked as suited share a suit, and no two that are marked as offsuit do.
ANY_SUIT: Final = "*"
SUITED: Final = "="
OFFSUIT: Final = "!"
SUITLESS: Final = frozenset(rank + mark for rank in RANKS for mark in (ANY_SUIT, SUITED, OFFSUIT))
EVERY_CARD: Final = frozenset((*FULL_DECK, UNKNOWN, JOKER, *SUITLESS))
SUIT_NAMES: Final = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

# One string a card, hashed only once.
_SHARED: Final = {card: card for card in EVERY_CARD - SUITLESS}
_GLYPHS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_TOKEN = re.compile(r"joker|jk|(?:10|[2-9tjqka?])[cdhs?]|xx|x|[^\s,\[\]]+")


def parse_cards(text: str) -> Cards:
    """Read cards that are spaced or run together: `Ks 10h`, `KsTh`, `K♠, ??`."""
    words = (text.replace("[", " ").replace("]", " ") if "[" in text else text).split()
    if len(words) == 1:
        words = [words[0][at : at + 2] for at in range(0, len(words[0]), 2)]
    cards = tuple(_SHARED.get(word, "") for word in words)
    if all(card for card in cards):
        return cards
    return tuple(map(_parse_card, _TOKEN.findall(text.translate(_GLYPHS).lower())))


def _parse_card(token: str) -> Card:
    if token in ("joker", "jk"):
        return JOKER
    if token in ("x", "xx") or (len(token) == 2 and "?" in token):
        return UNKNOWN
    card = token.replace("10", "t").capitalize()
    if card not in _SHARED:
        raise BadRecord(f"'{token}' is not a card; write rank then suit, as in Ks, 10h or ??")
    return card


def known(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card != UNKNOWN]
