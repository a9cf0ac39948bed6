"""Cuts one plain file into the text of each hand, without reading the hands."""

import re
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import Final

from ledger.errors import BadRecord
from ledger.formats.catalog import detect, label_blocks
from ledger.formats.files.archives import CHUNK, Member, peek
from ledger.formats.files.decoding import choose_encoding, decode, is_binary
from ledger.formats.files.unknown_files import (
    UnknownFile,
    identify_binary,
    identify_container,
    identify_text,
)
from ledger.formats.format import Format, count_lines
from ledger.hand import Source, legible

MAX_PREFACE: Final = 1_000_000  # Characters that may come before a file's first hand.
_GLANCE = 20_000  # Characters that are enough to say what a strange file is.


def split_member(
    member: Member, format: Format | None, encoding: str | None
) -> Iterator[Source | UnknownFile]:
    """A file's hands as far as any damage, then whatever kept the rest from being read."""
    damage: list[BadRecord] = []

    def until_damage(blocks: Iterator[str]) -> Iterator[str]:
        try:
            yield from blocks
        except BadRecord as error:
            damage.append(error)

    sample, chunks = peek(member.chunks, CHUNK)
    if container := identify_container(member.name, sample, member.parts):
        yield container
        return
    try:
        encoding = choose_encoding(sample, encoding)
    except BadRecord as doubt:
        # The encoding is worth asking about only if there are hands to read.
        encoding = "latin-1"
        if format or detect(sample.decode(encoding)):
            yield UnknownFile(str(doubt), True)
            return
    if is_binary(sample, encoding):
        yield identify_binary(member.name)
        return
    blocks = until_damage(decode(chunks, encoding))
    for piece in split_blocks(blocks, member.name, format, encoding):
        if isinstance(piece, Source) or not damage:
            yield piece
    for error in damage:
        yield UnknownFile(str(error), True)


def split_blocks(
    blocks: Iterator[str], name: str, format: Format | None, encoding: str = "utf-8"
) -> Iterator[Source | UnknownFile]:
    """The hands in a text, or else one `UnknownFile`. With no `format`, it is detected."""
    opening = [next(blocks, "")]
    if format:
        labelled: Iterable[tuple[Format, str]] = ((format, b) for b in chain(opening, blocks))
    elif format := _detect_ahead(opening, blocks):
        labelled = _labelled(chain(opening, blocks), format)
    else:
        labelled = ()
    if not (yield from _sources(labelled, name, encoding)):
        yield identify_text(name, legible(opening[0][:_GLANCE]), format.title if format else None)


def _labelled(blocks: Iterable[str], format: Format) -> Iterator[tuple[Format, str]]:
    """Each block with its format. A hand that the file only quotes does not change the format."""
    for block in blocks:
        start = 0
        for quoted in re.finditer(format.quotation, block) if format.quotation else ():
            yield from (parts := list(label_blocks([block[start : quoted.start()]], format)))
            format, start = parts[-1][0], quoted.end()
            yield format, quoted[0]
        yield from (parts := list(label_blocks([block[start:]], format)))
        format = parts[-1][0]


def _detect_ahead(opening: list[str], blocks: Iterator[str]) -> Format | None:
    """Look through any preface for a format, adding the blocks that it takes to `opening`."""
    while not (format := detect(legible(opening[-1][:MAX_PREFACE]))):
        if sum(map(len, opening)) > MAX_PREFACE or not (block := next(blocks, "")):
            break
        opening.append(block)
    return format


def _sources(
    labelled: Iterable[tuple[Format, str]], name: str, encoding: str
) -> Generator[Source, None, bool]:
    """Each hand's text. Returns whether there was any."""
    found, before = False, 0
    for format, run in groupby(labelled, itemgetter(0)):
        line, text = 1, ""
        for line, text, preamble in format.split(map(itemgetter(1), run)):
            source = Source(name, format.name, before + line, text, encoding, preamble)
            # Only reading tells a hand from a preface, so read as far as the first.
            found = found or bool(format.read(source))
            if found:
                yield source
        before += line - 1 + count_lines(text)
    return found
