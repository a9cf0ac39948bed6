"""Works out a file's encoding, and decodes it in blocks of whole lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Final

from ledger.errors import BadRecord, FloorcallError

MAX_FILE_LINE: Final = 50_000_000  # Characters. A whole JSON or XML file may be one line.

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A log is English around a few names, so chardet would take any of them for Windows-1252.
# It is shown only the words of other scripts, and offered only the code pages that they fit.
_ALONE = rb"(?<![A-Za-z\x80-\xff])(?:%b)(?![A-Za-z\x80-\xff])"
_WORDS_IN = {
    "gb18030": rb"[\x80-\xff]{4,}|[\x81-\x84][0-9][\x81-\xfe][0-9]|"
    + _ALONE % rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp1251": _ALONE % rb"\xb9|(?:[\xc0-\xdf\xa8]?[\xe0-\xff\xb8]{2,}+)++|[\xc0-\xdf\xa8]{3,}+",
}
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
    name = asked or _detected(sample)
    if name in ("utf-16", "utf-32"):
        # Without a mark, the zeros of plain letters show the order.
        big_endian = sample.startswith(codecs.BOM_UTF16_BE) or (
            not sample.startswith(codecs.BOM_UTF16_LE)
            and sample[:2048:2].count(0) > sample[1:2048:2].count(0)
        )
        return f"{name}-be" if big_endian else f"{name}-le"
    return name.removesuffix("-sig")


def _detected(sample: bytes) -> str:
    """UTF-8 serves for Windows-1252 too, because `legible` reads stray bytes that way."""
    evidence = sample
    code_pages: list[str] = []
    if b"\0" not in sample[:64]:  # UTF-16 and UTF-32 are full of zeros.
        evidence, code_pages = _foreign_words(sample)
    if not evidence or sample.startswith(codecs.BOM_UTF8):
        return "utf-8"  # Most files are spared the import, which is slow.
    import chardet

    found = chardet.detect(
        evidence,
        include_encodings=code_pages or _UNICODE,
        no_match_encoding=code_pages[-1] if code_pages else "utf-8",
        compat_names=False,
    )["encoding"]
    if code_pages and found != code_pages[-1]:
        raise BadRecord(
            "the file is not UTF-8, and its bytes fit several encodings; "
            "name the right one, as in --encoding gb18030 or --encoding cp1251"
        )
    return (found or "utf-8").removesuffix("-le").removesuffix("-be")  # It often has them swapped.


def _foreign_words(sample: bytes) -> tuple[bytes, list[str]]:
    """The words that are neither UTF-8 nor Western, and the code pages that most of them fit."""
    high = len(sample) - len(sample.translate(None, _HIGH_BYTES))
    if 3 * (len(sample) - len(sample.decode("utf-8", "ignore").encode())) <= high:
        return b"", []
    words = {name: re.findall(word, sample) for name, word in _WORDS_IN.items()}
    fitting = [name for name in words if 2 * sum(map(len, words[name])) > high]
    if max(map(len, words["cp1251"]), default=0) < 3:  # `çà` is French.
        fitting = [name for name in fitting if name != "cp1251"]
    return b" ".join(words[fitting[-1]]) if fitting else b"", fitting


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
