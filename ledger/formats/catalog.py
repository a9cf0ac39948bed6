"""Every format that can be read, and which of them a text is in."""

import pkgutil
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module

from ledger.errors import FloorcallError, suggest
from ledger.formats.format import Format
from ledger.hand import legible

_FIRST_LOOK = 2_000  # Characters. Most files declare themselves at once.
# The line that opens a hand, or a file, has one of these words.
_HEADER_WORDS = ("Hand", "Game", "variant =", '"ohh"', '"hand-started"', "<session", "entry,at")
_SHEET_HEADERS = ("hand:", "game:")  # A sheet's other lines are too like a site's to go by.
_HEADER_LENGTH = 300


@cache
def formats() -> dict[str, Format]:
    """The formats by name. A module offers one by exporting it as `FORMAT`."""
    import ledger.formats as package

    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    modules = [import_module(module.name) for module in found]
    return {m.FORMAT.name: m.FORMAT for m in modules if hasattr(m, "FORMAT")}


def format_named(name: str) -> Format:
    if name not in formats():
        raise FloorcallError(f"'{name}' is not a format; {suggest(name, sorted(formats()))}")
    return formats()[name]


@cache
def _signature(name: str) -> re.Pattern[str]:
    return re.compile(formats()[name].signature, re.MULTILINE)


def detect(text: str) -> Format | None:
    """The format whose signature comes first in some legible text."""
    names = sorted(formats())
    if first := next((name for name in names if _signature(name).match(text)), None):
        return formats()[first]
    for end in sorted({min(_FIRST_LOOK, len(text)), len(text)}):
        matches = [
            (m.start(), name) for name in names if (m := _signature(name).search(text, 0, end))
        ]
        if matches:
            return formats()[min(matches)[1]]
    return None


def label_blocks(blocks: Iterable[str], format: Format) -> Iterator[tuple[Format, str]]:
    """Each block with its format, which changes where a line opens a hand of another."""
    for block in blocks:
        start = 0
        for at in _possible_headers(block):
            if (other := _opened_at(block, at, format)) is not format:
                if at > start:
                    yield format, block[start:at]
                format, start = other, at
        yield format, block[start:]


def _opened_at(block: str, at: int, current: Format) -> Format:
    """The format of the hand or file that a line opens, or else the current one."""
    if _signature(current.name).match(block, at):
        return current
    text = legible(block[at : at + _HEADER_LENGTH]).lstrip(" \t")
    starts = (0, len(text) - len(text.lstrip("{ \t\n"))) if text.startswith("{") else (0,)
    for format in (current, *formats().values()):
        if format.name == "sheet" and not text.startswith(_SHEET_HEADERS):
            continue
        if any(_signature(format.name).match(text, start) for start in starts):
            return format
    return current


def _possible_headers(block: str) -> list[int]:
    """Where lines that may be headers begin. Plain words are found far faster than patterns."""
    lined = block.replace("\r", "\n") if "\r" in block else block
    starts = set()
    for word in _HEADER_WORDS + _SHEET_HEADERS:
        found = lined.find(word)
        while found >= 0:
            start = lined.rfind("\n", 0, found) + 1
            before = lined[max(0, start - 4) : start].rstrip("\n")
            # Indented JSON has its brace on the line before.
            starts.add(lined.rfind("{", 0, start) if before[-2:] in ("{", "\n{") else start)
            end = lined.find("\n", found)
            found = lined.find(word, end) if end >= 0 else -1
    return sorted(starts)
