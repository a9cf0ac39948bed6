"""Opens gzip and zip archives, found by their content, a chunk at a time."""

import struct
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import IO, Final, TypeAlias

from attrs import frozen

from ledger.errors import BadRecord

MAX_NESTING: Final = 5  # Archives within archives.
MAX_EXPANSION: Final = 500  # Times the size of the file. Hand histories reach about 20.
FREE_EXPANSION: Final = 1 << 24  # Bytes that any archive may hold, however small it is.
CHUNK: Final = 1 << 17

Chunks: TypeAlias = Iterator[bytes]  # Raises `BadRecord` on reaching damage.
Progress: TypeAlias = Callable[[int], None]

_GZIP = b"\x1f\x8b\x08"
_ZIP_MEMBER = b"PK\x03\x04"
_EMPTY_ZIP = b"PK\x05\x06"
_MEMBER_HEADER = struct.Struct("<4s4xH8xI4xHH")  # Mark, method, size, two lengths of text.
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_CUT_SHORT = "the archive is cut short, so its last hands are missing"


@frozen
class Member:
    """A plain file, perhaps out of an archive. Read its chunks before asking for the next."""

    name: str
    chunks: Chunks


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

    @property
    def _too_large(self) -> bool:
        return self._expanded > FREE_EXPANSION + MAX_EXPANSION * self._done

    def _metered(self, chunks: Chunks) -> Chunks:
        for chunk in chunks:
            self._expanded += len(chunk)
            if self._too_large:
                raise BadRecord(f"the archive expands to more than {MAX_EXPANSION} times its size")
            yield chunk

    def _open(
        self, name: str, chunks: Chunks, depth: int, file: IO[bytes] | None = None
    ) -> Iterator[Member]:
        try:
            first = next(chunks, b"")
            while len(first) < len(_ZIP_MEMBER) and (more := next(chunks, b"")):
                first += more
            chunks = chain([first], chunks)
            if not first.startswith((_GZIP, _ZIP_MEMBER, _EMPTY_ZIP)):
                yield Member(name, chunks)
            elif depth == MAX_NESTING:
                raise BadRecord(f"archives are nested more than {MAX_NESTING} deep")
            elif first.startswith(_GZIP):
                yield from self._open(name, self._metered(_gunzip(chunks)), depth + 1)
            else:
                for member in self._unzip(name, chunks, file):
                    yield from self._open(member.name, self._metered(member.chunks), depth + 1)
                    if self._too_large:
                        break
        except BadRecord as error:
            yield Member(name, _failing(error))

    def _unzip(self, name: str, chunks: Chunks, file: IO[bytes] | None) -> Iterator[Member]:
        from tempfile import TemporaryFile
        from zipfile import BadZipFile, ZipFile

        with ExitStack() as stack:
            try:
                if file is None:  # A zip's index is at its end, so it cannot be read as a stream.
                    file = stack.enter_context(TemporaryFile())
                    file.writelines(chunks)
                archive = stack.enter_context(ZipFile(file))
            except (BadZipFile, BadRecord, NotImplementedError, ValueError) as error:
                if file and not self._too_large:
                    yield from self._salvage(name, file)
                raise error if isinstance(error, BadRecord) else BadRecord(_CUT_SHORT) from None
            except OSError as error:
                raise BadRecord(f"the archive cannot be opened: {error.strerror}") from None
            if _OFFICE_PARTS.intersection(archive.namelist()):
                yield Member(name, iter([bytes(4)]))  # An office document is just binary to us.
                return
            for entry in sorted(archive.infolist(), key=lambda entry: entry.filename.split("/")):
                if not entry.filename.endswith("/"):
                    unzipped = _extract(partial(archive.open, entry), bool(entry.flag_bits & 1))
                    yield Member(f"{name}/{entry.filename}", self._tracked(unzipped, file))

    def _tracked(self, chunks: Chunks, file: IO[bytes]) -> Chunks:
        for chunk in chunks:
            if file is self._file:
                self._reach(file.tell())
            yield chunk

    def _salvage(self, name: str, file: IO[bytes]) -> Iterator[Member]:
        """The members of a zip that has lost its index, found by their own headers."""
        file.seek(0)
        while len(header := file.read(_MEMBER_HEADER.size)) == _MEMBER_HEADER.size:
            mark, method, size, name_length, extra_length = _MEMBER_HEADER.unpack(header)
            if mark != _ZIP_MEMBER:
                return
            inner = file.read(name_length).decode(errors="replace")
            file.seek(extra_length, 1)
            chunks = self._tracked(_loose_member(file, method == zlib.DEFLATED, size), file)
            if not inner.endswith("/"):
                yield Member(f"{name}/{inner}", chunks)
            for _ in self._metered(chunks):
                pass  # The next header follows whatever was left unread.
            gap = file.read(28)  # A member's sizes may follow it, in up to 24 bytes.
            file.seek(max(gap.find(_ZIP_MEMBER), 0) - len(gap), 1)


def _extract(open_member: Callable[[], IO[bytes]], encrypted: bool) -> Chunks:
    if encrypted:
        raise BadRecord("the file is locked with a password; unpack it first")
    try:
        with open_member() as member:
            yield from iter(partial(member.read, CHUNK), b"")
    except Exception as error:  # Each method of compression has errors of its own.
        raise BadRecord(f"the file cannot be unpacked: {error}") from None


def _loose_member(file: IO[bytes], deflated: bool, size: int) -> Chunks:
    """A member's data, up to a last whole line if the archive ends within it."""
    if deflated:
        unused = yield from _inflate(iter(partial(file.read, CHUNK), b""), -zlib.MAX_WBITS)
        file.seek(-len(unused), 1)
        return
    while size:
        if not (chunk := file.read(min(size, CHUNK))):
            raise BadRecord(_CUT_SHORT)
        size -= len(chunk)
        yield chunk


def _gunzip(chunks: Chunks) -> Chunks:
    """The content of one gzip stream, or of several that were joined."""
    rest = b""
    while rest or (rest := next(filter(None, (c.lstrip(b"\0") for c in chunks)), b"")):
        rest = yield from _inflate(chain([rest], chunks), zlib.MAX_WBITS | 16)
        rest = rest.lstrip(b"\0")


def _inflate(chunks: Chunks, window: int) -> Generator[bytes, None, bytes]:
    """Decompress one stream, and return the bytes that were read beyond its end."""
    inflater = zlib.decompressobj(window)
    try:
        for chunk in chunks:
            while not inflater.eof and (data := inflater.decompress(chunk, CHUNK)):
                yield data
                chunk = inflater.unconsumed_tail
            if inflater.eof:
                return inflater.unused_data
    except zlib.error:
        raise BadRecord("the archive is damaged, so hands may be missing or garbled") from None
    raise BadRecord(_CUT_SHORT)


def _failing(error: BadRecord) -> Chunks:
    yield b""
    raise error
