"""Follows a file that another program is still writing, and reads only what is new."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Final

from attrs import evolve

from ledger.formats.files.archives import is_archive
from ledger.formats.files.folders import name_of
from ledger.formats.files.reading import Piece, split_stream
from ledger.hand import Source, Unreadable

WINDOW: Final = 1 << 22  # Bytes read at a time.
_ANCHOR = 512  # Bytes that show whether the file is still the one that was read.


class Tail:
    """A hand is surely whole once another follows it. `last` is the one that none follows yet."""

    def __init__(self, path: Path, format: str | None = None, encoding: str | None = None) -> None:
        self.path = path
        self.last: Piece | None = None
        self._asked = format, encoding
        self._stamp: tuple[int, int] | None = None
        self._rewind()

    def _rewind(self) -> None:
        self._format, self._encoding = self._asked
        self._offset = self._lines = 0  # Of all that lies before `last`.
        self._anchor = b""

    def has_changed(self) -> bool:
        status = self.path.stat()
        return (status.st_size, status.st_mtime_ns) != self._stamp

    def read(self) -> Iterator[Piece]:
        """The pieces before `last`. A file that cannot be entered midway gives them all again."""
        status = self.path.stat()
        with self.path.open("rb") as file:
            file.seek(self._offset - len(self._anchor))
            if file.read(len(self._anchor)) != self._anchor:
                self._rewind()
            size = WINDOW
            while True:
                file.seek(start := self._offset)
                data = file.read(size)
                yield from self._split(data)
                is_history = isinstance(self.last, Source) or is_archive(data)
                if len(data) < size or not is_history:
                    break
                size = WINDOW if self._offset > start else max(2 * size, status.st_size + 1)
        self._stamp = status.st_size, status.st_mtime_ns

    def _split(self, data: bytes) -> Iterator[Piece]:
        self.last = None
        name = name_of(self.path)
        for piece in split_stream(
            BytesIO(data), name, format=self._format, encoding=self._encoding
        ):
            # An archive that is half written ends in half a hand, and then in its damage.
            damaged = isinstance(piece, Unreadable) and isinstance(self.last, Source)
            if self.last and not (damaged and _name(piece) in (name, _name(self.last))):
                yield self.last
            if isinstance(piece, Source):
                piece = evolve(piece, line=piece.line + self._lines)
            self.last = piece
        if isinstance(self.last, Source) and not is_archive(data):
            self._move_up_to(self.last, data)

    def _move_up_to(self, last: Source, data: bytes) -> None:
        if last.preamble:
            return  # Each hand needs the top of the file, which its writer keeps changing.
        # The final character may be half written, and so not be what its bytes will become.
        start = data.rfind(last.text[:-1].encode(last.encoding, "surrogateescape"))
        if start > 0 and last.text.count("\n") > 2:
            self._offset += start
            self._lines = last.line - 1
            self._anchor = (self._anchor + data[:start])[-_ANCHOR:]
            self._format, self._encoding = last.format, last.encoding


def _name(piece: Piece) -> str:
    return piece.source.name if isinstance(piece, Unreadable) else piece.name
