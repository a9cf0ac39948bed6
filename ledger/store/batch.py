"""The costly half of an append, which needs no ledger and so can run in any process."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import frozen

from ledger.codec import encode_event
from ledger.errors import BadRecord
from ledger.hand import Hand, Source, Unreadable
from ledger.store.assessment import Assessment
from ledger.store.entries import join_events, join_lines
from ledger.store.index import Projection, project
from ledger.store.sources import CHUNK_SIZE, Packer, unpack


class Draft(NamedTuple):
    """An entry that has no place in the chain yet."""

    lines: str
    events: str
    projection: Projection
    file: str
    line: int
    preamble: str = ""
    was_read: bool = False  # Its events are just what a reader made of its text.


@frozen
class Bundle:
    """Drafts that share a chunk, each with the description of its source."""

    drafts: tuple[Draft, ...]
    sources: tuple[str, ...]
    chunk: bytes | None

    def only(self, places: list[int]) -> Iterable["Bundle"]:
        """Some of the drafts, without the others' text."""
        if len(places) == len(self.drafts):
            return [self]
        inflated = zlib.decompress(self.chunk) if self.chunk and places else b""
        return bundled((self.drafts[at], unpack(self.sources[at], inflated)) for at in places)


@frozen
class Batch:
    """Hands that are ready to append, and those that cannot be stored, by their place."""

    bundles: tuple[Bundle, ...]
    refused: dict[int, Unreadable]


def prepare(hands: Iterable[tuple[Hand, Assessment]], were_read: bool = False) -> Batch:
    """Encode, identify and compress hands. A few hundred make a good batch.

    Hands that `were_read` from files are also known by their text, whatever events it once gave.
    """
    refused: dict[int, Unreadable] = {}
    given = list(hands)
    passages = Counter((h.source.name, h.source.line, a.origin) for h, a in given)

    def drafts() -> Iterator[tuple[Draft, Source]]:
        for place, (hand, assessment) in enumerate(given):
            try:
                alone = passages[hand.source.name, hand.source.line, assessment.origin] == 1
                yield draft(hand, assessment, 0, were_read and alone), hand.source
            except BadRecord as error:
                cause = f"the hand cannot be stored: {error}"
                refused[place] = Unreadable(hand.source, cause, hand.source.line, hand.header.hand)

    return Batch(tuple(bundled(drafts())), refused)


def draft(hand: Hand, assessment: Assessment, position: int = 0, was_read: bool = False) -> Draft:
    """The entry for a hand's events from a position on."""
    encoded = [encode_event(event) for event in hand.events]
    return Draft(
        join_lines(hand.lines[position:], hand.source.line),
        join_events(encoded[position:]),
        project(hand, assessment, encoded),
        hand.source.name,
        hand.source.line,
        hand.source.preamble,
        was_read,
    )


def bundled(sourced: Iterable[tuple[Draft, Source]]) -> Iterator[Bundle]:
    packer, drafts, sources = Packer(), [], []
    for each, source in sourced:
        drafts.append(each)
        sources.append(packer.add(source))
        if packer.size >= CHUNK_SIZE:
            yield Bundle(tuple(drafts), tuple(sources), packer.chunk())
            packer, drafts, sources = Packer(), [], []
    if drafts:
        yield Bundle(tuple(drafts), tuple(sources), packer.chunk())
