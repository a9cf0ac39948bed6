"""The text that a hand was read from, which stays the same when a better reader comes."""

import re
from hashlib import sha256

from attrs import evolve

from ledger.errors import BadRecord
from ledger.hand import Hand, Source, Unreadable, legible

_FIGURES = re.compile(r"[0-9]{4,18}")
_AUTHORED = ("sheet", "events", "phh", "ohh")  # The formats that are no site's.


def origin_of(source: Source) -> bytes | None:
    """A digest of the text, whatever its line ends and whatever file it is in."""
    text = legible(source.text).strip()
    if not text or not source.format:
        return None
    # The first long figure is mostly the hand's number. Beginning with it keeps the digests of
    # hands that are imported together on the same few pages of the index.
    figure = _FIGURES.search(text, 0, 200)
    prefix = int(figure[0]) % 2**32 if figure else 0
    return prefix.to_bytes(4) + sha256(text.encode("utf-8", "surrogatepass")).digest()[:12]


def read_again(hand: Hand) -> Hand:
    """What today's reader makes of a hand's source. Raises `BadRecord` if it makes no one hand."""
    from ledger.formats.catalog import detect
    from ledger.formats.files.reading import read_source

    source = hand.source
    sources = [source]
    if source.format not in _AUTHORED:  # A site that was taken for another may now have a reader.
        found = detect(legible(source.preamble + source.text))
        if found and found.name not in (source.format, *_AUTHORED):
            sources.insert(0, evolve(source, format=found.name))
    cause = "its text no longer reads as one hand"
    for each in sources:
        readings = read_source(each)
        hands = [reading for reading in readings if isinstance(reading, Hand)]
        if hands[1:]:
            hands = [other for other in hands if other.header.hand == hand.header.hand]
        if len(hands) == 1:
            return hands[0]
        cause = next((r.cause for r in readings if isinstance(r, Unreadable)), cause)
    raise BadRecord(cause, source.line)
