"""Leaves small files for the workers to split.

Finding a file's encoding and format costs as much as auditing a few hands. With thousands of
files, one process doing it for all the others would set the pace.
"""

import os
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from attrs import frozen

from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import STDIN, Skipped, name_of, walk
from ledger.formats.files.reading import Piece, split_paths, split_stream
from ledger.hand import Source

_SMALL = 1 << 16  # Bytes.
_ARCHIVES = (b"PK", b"\x1f\x8b")  # These may be small only until they are opened.


@frozen
class SmallFile:
    name: str
    data: bytes
    chosen: bool  # By the user, and not merely found in a folder.
    format: str | None
    encoding: str | None

    def split(self) -> Iterator[Piece]:
        return split_stream(
            BytesIO(self.data),
            self.name,
            format=self.format,
            encoding=self.encoding,
            chosen=self.chosen,
        )


def split_all_but_small(
    path: str | Path, format: str | None, encoding: str | None, on_progress: Progress | None
) -> Iterator[Piece | SmallFile]:
    """Once each `SmallFile` is split, the pieces are those of `split_paths`."""

    def as_usual(path: str | Path, told: Progress | None = on_progress) -> Iterator[Piece]:
        return split_paths([path], format=format, encoding=encoding, on_progress=told)

    def file(path: Path, chosen: bool) -> Iterator[Piece | SmallFile]:
        try:
            with path.open("rb") as opened:
                data = opened.read(_SMALL)
                if len(data) < _SMALL and not data.startswith(_ARCHIVES):
                    if on_progress:
                        on_progress(len(data))
                    yield SmallFile(name_of(path), data, chosen, format, encoding)
                    return
                opened.seek(0)
                yield from split_stream(
                    opened,
                    name_of(path),
                    format=format,
                    encoding=encoding,
                    on_progress=on_progress,
                    chosen=chosen,
                )
        except OSError:
            yield from as_usual(path)

    top = Path(path)
    if str(path) == STDIN:
        yield from as_usual(path)
    elif os.path.isfile(top):  # noqa: PTH113 (never raises)
        yield from file(top, chosen=True)
    elif os.path.isdir(top) and Source in map(type, as_usual(top, None)):  # noqa: PTH112
        for found in walk(top):
            if isinstance(found, Path):
                yield from file(found, chosen=False)
            else:
                yield from [found] if isinstance(found, Skipped) else as_usual(found.filename)
    else:  # A pipe, or something with no hands, which gets the usual refusal.
        yield from as_usual(path)
