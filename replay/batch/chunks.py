"""Cuts the input into chunks, each enough work to be worth sending to another process."""

from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias

from ledger.errors import FloorcallError
from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import Paths, each_path
from ledger.formats.files.reading import Piece, split_paths
from ledger.hand import Source
from replay.batch.small_files import SmallFile, split_all_but_small

CHUNK_SIZE: Final = 160_000  # Characters: some 150 hands.
_LEAST_WEIGHT = 300  # Of a piece, however short its text.
_FILE_WEIGHT = 2_000  # What finding a file's format costs, as so many characters.

Chunk: TypeAlias = list[Piece | SmallFile]


def chunks_of(
    paths: Paths, format: str | None, encoding: str | None, on_progress: Progress | None
) -> Iterator[Chunk]:
    split_paths([], format=format, encoding=encoding)  # Refuses a mistyped name before any work.
    given = list(each_path(paths))
    if not given:  # A pattern that matched nothing must not pass for a clean audit.
        raise FloorcallError("no file or folder was given")
    return gathered(
        part for path in given for part in split_all_but_small(path, format, encoding, on_progress)
    )


def gathered(parts: Iterable[Piece | SmallFile]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for part in parts:
        chunk.append(part)
        size += _weight(part)
        if size >= CHUNK_SIZE:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _weight(part: Piece | SmallFile) -> int:
    if isinstance(part, SmallFile):
        return len(part.data) + _FILE_WEIGHT
    return max(_LEAST_WEIGHT, len(part.text) if isinstance(part, Source) else 0)
