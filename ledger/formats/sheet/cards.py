"""The cards in a statement."""

from functools import lru_cache
from typing import Final

from ledger.cards import UNKNOWN, Cards, parse_cards
from ledger.errors import BadRecord
from ledger.formats.sheet.lexing import is_chinese, narrow
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Words, is_number

SUITS: Final = Vocabulary({"黑桃": "s", "红桃|红心": "h", "草花|梅花": "c", "方片|方块": "d"})


def some_cards(words: Words, end: int | None = None) -> Cards:
    """Cards, or just how many, or `nothing`."""
    words.skip(":")
    if words.skip("nothing|none|no cards"):
        return ()
    count = words.peek()
    if len(count) == 1 and is_number(count) and words.ahead()[1:] in ((), ("card",), ("cards",)):
        words.at = len(words.keys)
        return (UNKNOWN,) * int(count)
    if not words.left:
        raise words.mistake("cards", "write them as in Ks 10h, with ?? for one that nobody saw")
    return cards_in(words, end)


def cards_in(words: Words, end: int | None = None) -> Cards:
    """Take the words up to `end`, or all that are left, as cards."""
    stop = len(words.keys) if end is None else end
    cards: list[str] = []
    while (start := words.at) < stop:
        run = _cards(words.keys[start])
        if run is None and (suit := words.take(SUITS)):
            rank = words.peek()  # Run together with any cards that follow it.
            size = 2 if rank.startswith("10") else 1
            run = _cards(rank[:size] + suit + rank[size:]) if words.at < stop else None
        if run is None:
            words.at = start
            raise _not_a_card(words)
        cards += run
        words.at += 1
    return tuple(cards)


def are_cards(text: str) -> bool:
    return _cards(narrow(text)) is not None


@lru_cache(maxsize=1 << 10)
def _cards(run: str) -> Cards | None:
    try:
        return parse_cards(run) if run else None
    except BadRecord:
        return None


def _not_a_card(words: Words) -> BadRecord:
    typed = words.peek()
    advice = "rank then suit (c, d, h or s), as in Ks, 10h or ??"
    if is_chinese(typed):
        return words.mistake("a card", f"write suit then rank, as in 黑桃K or 红桃10, or {advice}")
    turned = typed[1:] + typed[:1]
    for guess in (turned, typed.replace("1o", "t"), typed.replace("1", "a"), typed[:2]):
        if len(typed) < 4 and "x" not in guess and len(cards := _cards(guess) or ()) == 1:
            return words.mistake("a card", f"did you mean '{cards[0]}'? A card is {advice}")
    return words.mistake("a card", f"write {advice}")
