"""Opens gzip, tar and zip archives, found by their content, a chunk at a time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BufferedIOBase, BufferedReader, RawIOBase
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, Final, TypeAlias, cast

from attrs import frozen

from ledger.errors import BadRecord
from ledger.formats.files.folders import name_of

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_NESTING: Final = 5  # Archives within archives.
MAX_EXPANSION: Final = 500  # Times the size of the file. Hand histories reach about 20.
FREE_EXPANSION: Final = 1 << 24  # Bytes that any archive may hold, however small it is.
CHUNK: Final = 1 << 17
DAMAGED: Final = "the archive is cut short or damaged, so hands may be missing or garbled"

Chunks: TypeAlias = Iterator[bytes]  # Raises `BadRecord` on reaching damage.
Progress: TypeAlias = Callable[[int], None]

_GZIP = b"\x1f\x8b\x08"
_ZIP_END = b"PK\x05\x06"
_ZIP = (b"PK\x03\x04", _ZIP_END)
_ZIP_END_SIZE = 22  # Without the comment, of up to 64 KiB, that may follow.
_TAR, _TAR_MARK_AT = (b"ustar\0", b"ustar  \0"), 257
_TAR_BLOCK = 512
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}


@frozen
class Member:
    """A plain file, perhaps out of an archive. Read its chunks before asking for the next."""

    name: str
    chunks: Chunks
    parts: tuple[str, ...] = ()  # An office document is a zip of these, and has no chunks.


def is_archive(start: bytes) -> bool:
    return start.startswith((_GZIP, *_ZIP)) or start.startswith(_TAR, _TAR_MARK_AT)


class Unpacker:
    """Unpacks one file, within the limits on nesting and expansion."""

    def __init__(self, file: IO[bytes], on_progress: Progress | None = None) -> None:
        self._file = file
        self._on_progress = on_progress
        self._done = 0  # Bytes of the file itself.
        self._expanded = 0

    def members(self, name: str) -> Iterator[Member]:
        in_place = self._file.seekable() and not self._file.tell()
        yield from self._open(name, self._raw_chunks(), 0, self._file if in_place else None)
        if in_place:
            self._reach(self._file.seek(0, 2))

    def _raw_chunks(self) -> Chunks:
        try:
            while chunk := self._file.read(CHUNK):
                self._reach(self._done + len(chunk))
                yield chunk
        except OSError as error:
            raise BadRecord(f"the file cannot be read: {error.strerror or error}") from None

    def _reach(self, position: int) -> None:
        if position > self._done:
            if self._on_progress:
                self._on_progress(position - self._done)
            self._done = position

    def _check_expansion(self) -> None:
        if self._expanded > FREE_EXPANSION + MAX_EXPANSION * self._done:
            raise BadRecord(f"the archive expands to more than {MAX_EXPANSION} times its size")

    def _metered(self, chunks: Chunks) -> Chunks:
        for chunk in chunks:
            self._expanded += len(chunk)
            self._check_expansion()
            yield chunk

    def _open(
        self, name: str, chunks: Chunks, depth: int, file: IO[bytes] | None = None
    ) -> Iterator[Member]:
        try:
            first, chunks = peek(chunks, _TAR_BLOCK)
            if not is_archive(first):
                yield Member(name, chunks)
            elif depth == MAX_NESTING:
                raise BadRecord(f"archives are nested more than {MAX_NESTING} deep")
            elif first.startswith(_GZIP):
                yield from self._open(name, self._metered(_gunzip(chunks)), depth + 1)
            else:
                is_zip = first.startswith(_ZIP)
                for member in self._unzip(name, chunks, file) if is_zip else _untar(name, chunks):
                    if member.parts:
                        yield member
                        continue
                    yield from self._open(member.name, self._metered(member.chunks), depth + 1)
                    self._check_expansion()
        except BadRecord as error:
            yield Member(name, _failing(error))

    def _unzip(self, name: str, chunks: Chunks, file: IO[bytes] | None) -> Iterator[Member]:
        from tempfile import TemporaryFile
        from zipfile import ZipFile

        with ExitStack() as stack:
            if file is None:  # A zip's index is at its end, so it cannot be read as a stream.
                try:
                    file = stack.enter_context(TemporaryFile())
                    file.writelines(chunks)
                except OSError as error:
                    raise BadRecord(f"the archive cannot be opened: {error.strerror}") from None
            with _as_damage():
                archive = stack.enter_context(ZipFile(file))
                is_whole = _is_all_indexed(archive, file)
            if _OFFICE_PARTS.intersection(parts := archive.namelist()):
                yield Member(name, iter(()), tuple(parts))
            else:
                for entry in sorted(archive.infolist(), key=lambda each: each.filename.split("/")):
                    if not entry.filename.endswith("/"):
                        unzipped = self._tracked(_extract(archive, entry), file)
                        yield Member(f"{name}/{entry.filename}", unzipped)
            if not is_whole:
                raise BadRecord(DAMAGED)

    def _tracked(self, chunks: Chunks, file: IO[bytes]) -> Chunks:
        for chunk in chunks:
            if file is self._file:
                self._reach(file.tell())
            yield chunk


def peek(chunks: Chunks, size: int) -> tuple[bytes, Chunks]:
    """At least `size` bytes of a file's start, and the whole of it. Damage is left for later."""
    start = b""
    try:
        while len(start) < size and (chunk := next(chunks, None)) is not None:
            start += chunk
    except BadRecord as error:
        chunks = _failing(error)
    return start, chain([start], chunks)


def _is_all_indexed(archive: "ZipFile", file: IO[bytes]) -> bool:
    """`zipfile` takes the last index that it finds, and passes over what lies before or after."""
    entries = archive.infolist()
    size = file.seek(0, 2)
    file.seek(max(0, size - _ZIP_END_SIZE - (1 << 16)))
    end = _ZIP_END + file.read().rpartition(_ZIP_END)[2]
    return (
        min((entry.header_offset for entry in entries), default=archive.start_dir) == 0
        and int.from_bytes(end[10:12], "little") in (len(entries) & 0xFFFF, 0xFFFF)
        and not end[_ZIP_END_SIZE + len(archive.comment) :].strip(b"\0\r\n")
    )


def _extract(archive: "ZipFile", entry: "ZipInfo") -> Chunks:
    if entry.flag_bits & 1:
        raise BadRecord("the file is locked with a password; unpack it first")
    try:
        with archive.open(entry) as member:
            yield from iter(partial(member.read, CHUNK), b"")
    except NotImplementedError as error:
        raise BadRecord(f"the file cannot be unpacked: {error}") from None
    except Exception as error:  # Each method of compression has errors of its own.
        raise BadRecord(f"the file is damaged, and cannot be unpacked: {error}") from None


def _gunzip(chunks: Chunks) -> Chunks:
    from gzip import GzipFile

    return _chunks_of(GzipFile(fileobj=BufferedReader(_ChunkFile(chunks))))


def _untar(name: str, chunks: Chunks) -> Iterator[Member]:
    import tarfile

    file = BufferedReader(_ChunkFile(chunks))
    with _as_damage(), tarfile.open(fileobj=file, mode="r|", bufsize=_TAR_BLOCK) as archive:
        for entry in archive:
            if entry.isfile():
                content = _chunks_of(cast(BufferedIOBase, archive.extractfile(entry)))
                yield Member(f"{name}/{name_of(entry.name).removeprefix('./')}", content)
    # `tarfile` stops in silence at a header that is missing or broken. A true end is all zeros.
    rest = _chunks_of(file)
    if not (end := next(rest, b"")) or any(chunk.strip(b"\0") for chunk in chain([end], rest)):
        raise BadRecord(DAMAGED)


class _ChunkFile(RawIOBase):
    """Chunks as the file that a library reads from."""

    def __init__(self, chunks: Chunks) -> None:
        self._chunks = filter(None, chunks)
        self._held = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._held = self._held or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._held))
        buffer[:size], self._held = self._held[:size], self._held[size:]
        return size


def _chunks_of(file: BufferedIOBase) -> Chunks:
    with _as_damage():
        yield from iter(partial(file.read1, CHUNK), b"")


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except BadRecord:
        raise
    except Exception:  # The libraries raise errors of many kinds for bytes that make no sense.
        raise BadRecord(DAMAGED) from None


def _failing(error: BadRecord) -> Chunks:
    yield b""
    raise error
