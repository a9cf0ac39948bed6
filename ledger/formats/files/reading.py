"""From paths to hands, a little at a time.

Splitting is cheap and runs in order. Reading is most of the work, and can run in any process.
`format` and `encoding` overrule detection; `on_progress` is told of each further run of bytes.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

from attrs import frozen

from ledger.formats.catalog import format_named
from ledger.formats.files.archives import Progress, Unpacker
from ledger.formats.files.decoding import check_encoding
from ledger.formats.files.folders import STDIN, Paths, Skipped, each_path, name_of, total_size, walk
from ledger.formats.files.splitting import split_blocks, split_member
from ledger.formats.files.unknown_files import UnknownFile
from ledger.formats.format import Format
from ledger.hand import Reading, Source, Unreadable

__all__ = [
    "Piece",
    "Skipped",
    "read_paths",
    "read_source",
    "read_text",
    "split_paths",
    "split_stream",
    "split_text",
    "total_size",
]

Piece: TypeAlias = Source | Unreadable | Skipped


def split_paths(
    paths: Paths,
    *,
    format: str | None = None,
    encoding: str | None = None,
    on_progress: Progress | None = None,
) -> Iterator[Piece]:
    """Cut files, folders, archives and `-` (standard input) into the text of each hand."""
    intake = _Intake.asked(format, encoding, on_progress)
    return (
        piece
        for path in each_path(paths)
        for piece in _never_nothing(intake.path(path), name_of(path))
    )


def split_stream(
    file: IO[bytes],
    name: str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    on_progress: Progress | None = None,
    chosen: bool = True,
) -> Iterator[Piece]:
    """Cut an open file or archive, which need not be seekable, into the text of each hand.

    A file that was not `chosen`, but found in a folder, is skipped if it plainly holds no hands.
    """
    pieces = _Intake.asked(format, encoding, on_progress).stream(file, name, chosen)
    return _never_nothing(pieces, name) if chosen else pieces


def split_text(
    text: str, name: str = "<text>", *, format: str | None = None
) -> Iterator[Source | Unreadable]:
    pieces = split_blocks(iter([text]), name, format_named(format) if format else None)
    return (_refusal(name, p.cause) if isinstance(p, UnknownFile) else p for p in pieces)


def read_source(source: Piece) -> list[Reading]:
    """The hands in one piece of a split. There are none in a preface or a skipped file."""
    if isinstance(source, Source):
        assert source.format
        return format_named(source.format).read(source)
    return [source] if isinstance(source, Unreadable) else []


def read_paths(
    paths: Paths,
    *,
    format: str | None = None,
    encoding: str | None = None,
    on_progress: Progress | None = None,
) -> Iterator[Reading]:
    for piece in split_paths(paths, format=format, encoding=encoding, on_progress=on_progress):
        yield from read_source(piece)


def read_text(text: str, name: str = "<text>", *, format: str | None = None) -> Iterator[Reading]:
    for piece in split_text(text, name, format=format):
        yield from read_source(piece)


@frozen
class _Intake:
    """One run's way of opening files."""

    format: Format | None
    encoding: str | None
    on_progress: Progress | None

    @classmethod
    def asked(cls, format: str | None, encoding: str | None, told: Progress | None) -> "_Intake":
        return cls(
            format_named(format) if format else None, encoding and check_encoding(encoding), told
        )

    def path(self, path: str | Path) -> Iterator[Piece]:
        if str(path) == STDIN:
            yield from self.stream(sys.stdin.buffer, "<stdin>")
            return
        top = Path(path)
        for found in walk(top):
            if isinstance(found, OSError):
                yield _cannot_open(found.filename, found)
            elif isinstance(found, Skipped):
                yield found
            else:
                yield from self._file(found, chosen=found is top)

    def _file(self, path: Path, chosen: bool) -> Iterator[Piece]:
        try:
            with path.open("rb") as file:
                yield from self.stream(file, name_of(path), chosen)
        except OSError as error:
            yield _cannot_open(path, error)

    def stream(self, file: IO[bytes], name: str, chosen: bool = True) -> Iterator[Piece]:
        """A file that the user chose is never skipped, unlike one that was merely found."""
        last = None
        for member in Unpacker(file, self.on_progress).members(name):
            for piece in split_member(member, self.format, self.encoding):
                if isinstance(piece, Source):
                    yield piece
                elif member.name == name and piece == last:
                    continue  # An archive's damage, already met in its last member.
                elif piece.matters or (chosen and member.name == name):
                    yield _refusal(member.name, piece.cause)
                else:
                    yield Skipped(member.name, piece.cause)
                last = piece


def _never_nothing(pieces: Iterable[Piece], name: str) -> Iterator[Piece]:
    """Silence about a folder or an archive would pass for a clean audit."""
    heard = False
    for piece in pieces:
        heard = heard or not isinstance(piece, Skipped)
        yield piece
    if not heard:
        yield _refusal(name, "there are no hand histories in here")


def _cannot_open(path: str | Path, error: OSError) -> Unreadable:
    missing = isinstance(error, FileNotFoundError)
    cause = "there is no such file or folder" if missing else f"cannot be opened: {error.strerror}"
    return _refusal(name_of(path), cause)


def _refusal(name: str, cause: str) -> Unreadable:
    return Unreadable(Source(name, None), cause)
