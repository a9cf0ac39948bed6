"""From paths to hands, a little at a time."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path

from ledger.formats.catalog import detect, formats
from ledger.hand import Reading, Source, Unreadable, legible


def split_paths(paths: Iterable[str | Path]) -> Iterator[Source | Unreadable]:
    """Cut files, folders and archives into the text of each hand, in order."""
    for path in map(Path, paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            data = file.read_bytes()
            data = gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
            encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
            yield from split_text(data.decode(encoding, "surrogateescape"), str(file))


def split_text(text: str, name: str = "<text>") -> Iterator[Source | Unreadable]:
    format = detect(legible(text[:65536]))
    if format is None:
        yield Unreadable(Source(name, None), "this is no hand-history format that floorcall knows")
        return
    for passage in format.split([text]):
        yield Source(name, format.name, passage.line, passage.text, preamble=passage.preamble)


def read_source(source: Source | Unreadable) -> list[Reading]:
    if isinstance(source, Unreadable):
        return [source]
    assert source.format
    return formats()[source.format].read(source)


def read_paths(paths: Iterable[str | Path]) -> Iterator[Reading]:
    for source in split_paths(paths):
        yield from read_source(source)


def read_text(text: str, name: str = "<text>") -> Iterator[Reading]:
    for source in split_text(text, name):
        yield from read_source(source)
