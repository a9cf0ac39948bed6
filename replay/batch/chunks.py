"""Cuts the input into chunks, each enough work to be worth sending to another process."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, TypeAlias

from ledger.formats.files.archives import Progress
from ledger.formats.reading import Piece, split_paths
from ledger.hand import Source

CHUNK_SIZE: Final = 160_000  # Characters: some 150 hands.
_LEAST_WEIGHT = 300  # Of a piece, however short its text.

Paths: TypeAlias = str | Path | Iterable[str | Path]
Chunk: TypeAlias = list[Piece]


def chunks_of(
    paths: Paths, format: str | None, encoding: str | None, on_progress: Progress | None
) -> Iterator[Chunk]:
    paths = [paths] if isinstance(paths, str | Path) else paths
    return gathered(split_paths(paths, format=format, encoding=encoding, on_progress=on_progress))


def gathered(pieces: Iterable[Piece]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for piece in pieces:
        chunk.append(piece)
        size += max(_LEAST_WEIGHT, len(piece.text) if isinstance(piece, Source) else 0)
        if size >= CHUNK_SIZE:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
