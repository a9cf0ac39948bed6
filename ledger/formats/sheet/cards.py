"""The cards in a statement."""

import re
from functools import lru_cache
from typing import Final

from ledger.cards import (
    ANY_SUIT,
    JOKER,
    OFFSUIT,
    RANKS,
    SUIT_NAMES,
    SUITED,
    SUITLESS,
    UNKNOWN,
    Cards,
    parse_cards,
)
from ledger.errors import BadRecord
from ledger.formats.sheet.lexing import is_chinese, narrow
from ledger.formats.sheet.numerals import CHINESE, ENGLISH
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words, is_number

SUITS: Final = Vocabulary(
    {"黑桃|黑": "s", "红桃|红心|红": "h", "草花|梅花|梅": "c", "方片|方块|方": "d"}
)
_NAMES: Final = "two three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES: Final = dict(zip(_NAMES.split(), RANKS, strict=True)) | {"deuce": "2", "sixe": "6"}
_SUIT_NAMES: Final = {name.removesuffix("s"): suit for suit, name in SUIT_NAMES.items()}
_HOW_SUITED: Final = dict.fromkeys(("s", "suited"), SUITED) | dict.fromkeys(
    ("o", "off", "offsuit", "r", "rainbow"), OFFSUIT
)
_BETWEEN: Final = ("and", "/", "-", "和")


def some_cards(words: Words, end: int | None = None) -> Cards:
    """Cards, or just how many, or `nothing`."""
    words.skip(":")
    if words.skip("nothing|none|no cards"):
        return ()
    if (count := count_of_cards(words)) is not None:
        return (UNKNOWN,) * count
    if not words.left:
        raise words.mistake("cards", "write them as in Ks 10h, with ?? for one that nobody saw")
    return cards_in(words, end)


def count_of_cards(words: Words) -> int | None:
    """Take `2`, `three cards` or `三张牌`, if that is all that is left."""
    key, rest = words.peek(), words.keys[words.at + 1 :]
    count = int(key) if len(key) == 1 and is_number(key) else ENGLISH.get(key, CHINESE.get(key))
    if count is None or count > 9 or rest not in ((), ("card",), ("cards",), ("张",), ("张", "牌")):
        return None
    words.at = len(words.keys)
    return count


def cards_in(words: Words, end: int | None = None) -> Cards:
    """Take the words up to `end`, or all that are left, as cards."""
    stop = len(words.keys) if end is None else end
    cards: list[str] = []
    while (start := words.at) < stop:
        if words.keys[start] in _BETWEEN and cards and start + 1 < stop:
            words.at += 1
            continue
        if (
            words.keys[start] in _HOW_SUITED
            and len(words.keys[start]) > 1
            and cards
            and all(c in SUITLESS for c in cards)
        ):
            cards = [card[0] + _HOW_SUITED[words.keys[start]] for card in cards]
            words.at += 1
            continue
        if words.keys[start] == "the" and start + 1 < stop and _cards(words.keys[start + 1]):
            words.at += 1
            continue
        suit = _SUIT_NAMES.get(words.peek(1).removesuffix("s")) if words.peek() == "of" else None
        if suit and len(cards) > 1 and all(card in SUITLESS for card in cards):  # `AK of hearts`
            cards = [card[0] + suit for card in cards]
            words.at += 2
            continue
        if named := _in_words(words):
            cards += named
            continue
        run = _cards(words.keys[start])
        run = _loose_cards(words.keys[start]) if run is None else run
        if run is None and (suit := words.take(SUITS)):
            rank = words.peek()  # Run together with any cards that follow it.
            size = 2 if rank.startswith("10") else 1
            run = _cards(rank[:size] + suit + rank[size:]) if words.at < stop else None
        if run is None:
            words.at = start
            raise _not_a_card(words)
        cards += run
        words.at += 1
    if cards == [JOKER] and words.written(stop - 1, stop) == "JK":
        raise Ambiguous("is 'JK' a jack and a king, or the joker? Write 'KJ' or 'joker'")
    return tuple(cards)


def _in_words(words: Words) -> Cards:
    """`pocket queens`, `the ace of spades`, or `ace` with no suit."""
    start = words.at
    if words.skip("pocket") and (rank := _RANK_NAMES.get(words.peek().removesuffix("s"))):
        words.at += 1
        return (rank + ANY_SUIT,) * 2
    words.at = start
    words.skip("the")
    key = words.peek()
    rank = _RANK_NAMES.get(key) or ("T" if key == "10" else key.upper() if len(key) == 1 else "")
    suit = _SUIT_NAMES.get(words.peek(2).removesuffix("s")) if words.peek(1) == "of" else None
    if rank and rank in RANKS and (suit or key in _RANK_NAMES):
        words.at += 3 if suit else 1
        return (rank + (suit or ANY_SUIT),)
    words.at = start
    return ()


@lru_cache(maxsize=1 << 8)
def _loose_cards(run: str) -> Cards | None:
    """`QQ`, `AKs`, `K-8-3` or `Q*` with no suits, `Ks-8d` with hyphens, or `♠K` suit first."""
    run = run.replace("10", "t").replace("-", "").strip("[]")
    if ranks := re.fullmatch(r"([2-9tjqka]{2})([so])|([2-9tjqka]{3})(r)|([2-9tjqka]{1,7})", run):
        mark = _HOW_SUITED.get(ranks[2] or ranks[4], ANY_SUIT)
        return tuple([rank + mark for rank in (ranks[1] or ranks[3] or ranks[5]).upper()])
    if run.upper() in SUITLESS:
        return (run.upper(),)
    return _cards(re.sub("([♣♦♥♠])\ufe0f?([2-9tjqka])", r"\2\1", run) if run[:1] in "♣♦♥♠" else run)


def are_cards(text: str) -> bool:
    return (
        _cards(narrow(" ".join([UNKNOWN if w in SUITLESS else w for w in text.split()])))
        is not None
    )


@lru_cache(maxsize=1 << 10)
def _cards(run: str) -> Cards | None:
    try:
        return parse_cards(run) if run else None
    except BadRecord:
        return None


def _not_a_card(words: Words) -> BadRecord:
    typed = words.peek()
    advice = "rank then suit (c, d, h or s), as in Ks, 10h or ??"
    if typed in ("pair", "aces", "kings", "queens", "jacks"):
        return words.mistake(
            "a card", "give the cards themselves, as in Ks Kh, or KK with no suits"
        )
    if is_chinese(typed):
        return words.mistake("a card", f"write suit then rank, as in 黑桃K or 红桃10, or {advice}")
    turned = typed[1:] + typed[:1]
    for guess in (turned, typed.replace("1o", "t"), typed.replace("1", "a"), typed[:2]):
        cards = _cards(guess) or ()
        if len(typed) < 4 and "x" not in guess and len(cards) == 1 and cards != (JOKER,):
            return words.mistake("a card", f"did you mean '{cards[0]}'? A card is {advice}")
    return words.mistake("a card", f"write {advice}")
