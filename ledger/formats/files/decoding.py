"""Works out a file's encoding, and decodes it in blocks of whole lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Final

from ledger.errors import BadRecord, FloorcallError

MAX_FILE_LINE: Final = 50_000_000  # Characters. A whole JSON or XML file may be one line.

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    "\ufeff".encode("gb18030"): "gb18030",
}
# Western words have accents among plain letters. Other scripts fill whole words with high bytes.
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]{2,}+(?![A-Za-z])")
_RUSSIAN_WORD = re.compile(rb"\xb9|(?:[\xc0-\xdf\xa8]?[\xe0-\xff\xb8]{2,}+)++|[\xc0-\xdf\xa8]++")
_HIGH_BYTES = bytes(range(0x80, 0x100))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def check_encoding(name: str) -> str:
    """The standard name of an encoding that the user asked for."""
    try:
        "".encode(name)
        b"\n\0\0\0".decode(name, "replace")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise FloorcallError(
            f"'{name}' is not an encoding; try utf-8, utf-16, cp1252, cp1251 or gb18030"
        ) from None


def choose_encoding(sample: bytes, asked: str | None = None) -> str:
    """The encoding of a file that begins with `sample`. Any byte order mark stays in the text."""
    marked = next((name for mark, name in _MARKS.items() if sample.startswith(mark)), None)
    if asked in ("utf-16", "utf-32"):
        big_endian = marked == f"{asked}-be" or (not marked and sample.startswith(b"\0"))
        return f"{asked}-be" if big_endian else f"{asked}-le"
    if asked:
        return asked.removesuffix("-sig")
    return marked or _wide_encoding(sample[:2048]) or _narrow_encoding(sample)


def _wide_encoding(sample: bytes) -> str | None:
    """In UTF-16, every other byte of plain text is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 6 + 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _narrow_encoding(sample: bytes) -> str:
    """UTF-8 serves for Windows-1252 too, because `legible` reads stray bytes that way."""
    if sample.isascii():
        return "utf-8"
    high = len(sample) - len(sample.translate(None, _HIGH_BYTES))
    stray = len(sample) - len(sample.decode("utf-8", "ignore").encode())
    if 3 * stray <= high:
        return "utf-8"
    words = _FOREIGN_WORD.findall(sample)
    in_russian = [word for word in words if _RUSSIAN_WORD.fullmatch(word)]
    russian = 2 * sum(map(len, in_russian)) > high and max(map(len, in_russian)) > 2
    glyphs = _as_gb18030(sample)
    common = sum(map(_is_common_in_chinese, glyphs))
    chinese = 5 * common > 3 * len(glyphs) and bool(words or set(glyphs) & set("♠♥♦♣"))
    if russian != chinese:
        return "cp1251" if russian else "gb18030"
    if russian or (glyphs and 2 * sum(len(word) for word in words if len(word) > 3) > high):
        raise BadRecord(
            "the file is not UTF-8, and its bytes fit several encodings; "
            "name the right one, as in --encoding gb18030 or --encoding cp1251"
        )
    return "utf-8"


def _as_gb18030(sample: bytes) -> str:
    """The characters beyond ASCII if the sample is read as GB18030, or none if it cannot be."""
    try:
        text = codecs.getincrementaldecoder("gb18030")().decode(sample)
    except UnicodeError:
        return ""
    return re.sub(r"[\x00-\x7f]+", "", text)


def _is_common_in_chinese(glyph: str) -> bool:
    """GB2312 puts punctuation and the everyday characters first."""
    return glyph in "♠♥♦♣" or b"\xa1" < glyph.encode("gb2312", "ignore") < b"\xd8"


def is_binary(sample: bytes, encoding: str) -> bool:
    """Whether control codes are too frequent for text. A crash may pad a log with zeros."""
    text = sample[:2048].decode(encoding, "replace")
    if "\n" in text:
        text = text.rstrip("\0")
    return 50 * len(_CONTROL.findall(text)) > len(text)


def decode(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Blocks that end at a line end. At damage, the line that it cuts is dropped."""
    # Broken UTF-16 and UTF-32 cannot be escaped byte by byte.
    errors = "replace" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    held: list[str] = []
    length = 0
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            # A last carriage return may be half of a line end.
            if end := max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1:
                yield "".join([*held, text[:end]])
                held, length = [], 0
            held.append(text[end:])
            length += len(text) - end
            if length > MAX_FILE_LINE:
                raise BadRecord(f"a line is longer than {MAX_FILE_LINE:,} characters")
        held.append(decoder.decode(b"", final=True))
    except UnicodeError:
        raise BadRecord(f"the file is not in {encoding}; name another with --encoding") from None
    if last := "".join(held):
        yield last
