"""Puts a statement that the grammar cannot read into words that it can.

This is tried only after the statement has failed as it stands, so it never changes what a readable
sheet means. The rows are in `phrasings`.
"""

import re
from functools import cache, lru_cache
from typing import Final

from ledger.events import HOUSE
from ledger.formats.sheet import phrasings
from ledger.formats.sheet.draft import POSITIONS, Draft
from ledger.formats.sheet.lexing import key_of, simplified
from ledger.formats.sheet.words import Words

_LONGEST: Final = 240  # Characters. Some patterns take time that grows with the square of that.

# Each name is hidden behind one private character, so that no pattern takes it for a word.
_FIRST_MASK: Final = 0xE000
_MASK: Final = re.compile("[\ue000-\ue0ff]")
_TERM: Final = re.compile("<([a-z]+)>")


def reworded(words: Words, draft: Draft) -> str | None:
    """The same thing in plainer words, which may be several statements or none at all."""
    text = words.written()
    if len(text) > _LONGEST or _MASK.search(text):
        return None
    masked, names = _masked(words, draft)
    plain = _plainly(masked, draft.banked)
    if plain == masked:
        return None
    return _MASK.sub(lambda mask: names[ord(mask[0]) - _FIRST_MASK], plain)


def _masked(words: Words, draft: Draft) -> tuple[str, list[str]]:
    spans, names = words.words, list[str]()
    text, done, at = "", spans[0].start, 0
    while at < len(words.keys):
        start = spans[at].start
        if (end := _end_of_name(words, draft, at)) is None:
            at += 1
            continue
        name = re.sub("['’]s$|(?<=s)['’]$|(?<=[a-z]{3})[.]$", "", words.written(at, end))
        if end == len(words.keys) and key_of(name + words.stop) in draft.seats_by_name:
            name += words.stop  # As in `Dana Jr.`
        names += [name] * (name not in names)
        text += words.line[done:start] + chr(_FIRST_MASK + names.index(name))
        done, at = start + len(name), end
    text = simplified(text + words.line[done : spans[-1].end]).replace("’", "'")
    return " ".join(text.split()).rstrip(".! "), names


def _end_of_name(words: Words, draft: Draft, at: int) -> int | None:
    words.at = at
    for seat, end in draft.named(words):
        # Further on, "the big blind" is more often the bet than the player.
        is_position = words.keys[at:end] in POSITIONS.meanings
        if seat != HOUSE and not (is_position and at and words.keys[at - 1] != "to"):
            return end
    for name in draft.seats_by_name:
        owner = words.keys[at : at + len(name)]
        if name and owner in (key_of(" ".join(name) + "'s"), key_of(" ".join(name) + "'")):
            return at + len(name)
    return None


@lru_cache(maxsize=1 << 8)
def _plainly(text: str, banked: bool) -> str:
    for pattern, plain in _rows(banked):
        text = " ".join(pattern.sub(plain, text).split())
    return text


@cache
def _rows(banked: bool) -> list[tuple[re.Pattern[str], str]]:
    """Most sheets need none of them, so they are compiled only when one does."""
    return [(re.compile(_spelt(said), re.I), plain) for said, plain in phrasings.rows(banked)]


def _spelt(pattern: str) -> str:
    spelt = _TERM.sub(lambda term: f"(?:{_spelt(phrasings.TERMS[term[1]])})", pattern)
    return spelt.replace("@", _MASK.pattern)
