"""Source text, compressed many hands at a time. An entry says where in its chunk its text lies."""

import json
import zlib
from typing import Any, Final

from ledger.codec import compact_json
from ledger.hand import Source
from ledger.recorded_book import book_text, with_book

CHUNK_SIZE: Final = 1 << 18  # Of text, in bytes. Any one hand unpacks in about a millisecond.

# This gives back any string exactly, the stand-ins for a file's undecodable bytes included.
_CODING = ("utf-8", "surrogatepass")
_PACKED = ("name", "preamble", "text")


class Packer:
    """Fills one chunk. Text that several hands share, such as a file's name, goes in once."""

    def __init__(self) -> None:
        self.size = 0
        self._parts: list[bytes] = []
        self._spans: dict[str, tuple[int, int]] = {}

    def add(self, source: Source) -> str:
        """Take a source's text, and return the JSON that describes the source."""
        label: dict[str, Any] = {"format": source.format, "line": source.line}
        if source.encoding != "utf-8":
            label["encoding"] = source.encoding
        for part in _PACKED:
            if text := getattr(source, part):
                label[part] = self._place(text)
        if book := book_text(source):
            label["book"] = self._place(book)
        return compact_json(label)

    def chunk(self) -> bytes | None:
        return zlib.compress(b"".join(self._parts), 3) if self._parts else None

    def _place(self, text: str) -> tuple[int, int]:
        if text not in self._spans:
            data = text.encode(*_CODING)
            self._spans[text] = (self.size, self.size + len(data))
            self._parts.append(data)
            self.size += len(data)
        return self._spans[text]


def unpack(label: str, inflated: bytes) -> Source:
    """The source that `Packer.add` described, from its chunk once that is decompressed."""
    fields = json.loads(label)
    for part in _PACKED:
        start, end = fields.get(part, (0, 0))
        fields[part] = inflated[start:end].decode(*_CODING)
    start, end = fields.pop("book", (0, 0))
    source = Source(**fields)
    return with_book(source, inflated[start:end].decode(*_CODING)) if end else source
