"""Every format that can be read, and which of them a text is in.

A reader is imported only when a text gives cause, since a run seldom needs more than one.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Final

from ledger.errors import FloorcallError, suggest
from ledger.formats.format import Format, line_around
from ledger.hand import legible

# Each format's module, which exports it as `FORMAT`, then its clues: plain words, one of which is
# in the line that opens a hand or a file. Formats are tried in this order.
_READERS: Final = {
    "sheet": ("sheet", "hand:", "game:"),
    "pokerstars": ("sites.pokerstars", "Hand #", "Game #"),
    "ggpoker": ("sites.ggpoker", "Hand #"),
    "ignition": ("sites.ignition", "Hand #"),
    "winamax": ("sites.winamax", "HandId"),
    "wpn": ("sites.wpn", "Hand #"),
    "wpn-classic": ("sites.wpn_classic", "Game started"),
    "coinpoker": ("sites.coinpoker", "Hand #"),
    "888": ("sites.poker888", "Hand History"),
    "partypoker": ("sites.partypoker", "Hand History"),
    "fulltilt": ("sites.fulltilt", "Game #"),
    "ipoker": ("sites.ipoker", "<session"),
    "pokernow": ("sites.pokernow", "entry,at"),
    "pokernow-json": ("sites.pokernow.download", '"generatedAt"'),
    "phh": ("phh", "variant ="),
    "ohh": ("ohh", '"ohh"'),
    "events": ("jsonl", '"hand-started"'),
}
FORMAT_NAMES: Final = tuple(_READERS)
_CLUES: Final = frozenset(clue for _, *clues in _READERS.values() for clue in clues)
_FIRST_LOOK = 2_000  # Characters. Most files declare themselves at once.
_HEADER_LENGTH = 300


def formats() -> dict[str, Format]:
    """All the formats by name. This imports every reader."""
    return {name: format_named(name) for name in _READERS}


@cache
def format_named(name: str) -> Format:
    if name not in _READERS:
        raise FloorcallError(f"'{name}' is not a format; {suggest(name, sorted(_READERS))}")
    format: Format = import_module(f"ledger.formats.{_READERS[name][0]}").FORMAT
    return format


@cache
def _signature(name: str) -> re.Pattern[str]:
    return re.compile(format_named(name).signature, re.MULTILINE)


def _suggested_by(text: str) -> Iterator[str]:
    return (name for name, (_, *clues) in _READERS.items() if any(c in text for c in clues))


def detect(text: str) -> Format | None:
    """The format whose signature comes first in some legible text."""
    first = len(text) - len(text.lstrip("\n"))
    for name in _suggested_by(text[:_FIRST_LOOK]):
        if _signature(name).match(text, first):
            return format_named(name)
    for end in sorted({min(_FIRST_LOOK, len(text)), len(text)}):
        matches = [
            (m.start(), name) for name in _READERS if (m := _signature(name).search(text, 0, end))
        ]
        if matches:
            return format_named(min(matches)[1])
    return None


def label_blocks(blocks: Iterable[str], format: Format) -> Iterator[tuple[Format, str]]:
    """Each block with its format, which changes where a line opens a hand of another."""
    for block in blocks:
        start = 0
        for at in _possible_headers(block):
            if _signature(format.name).match(block, at):
                continue
            if (other := _opened_at(block, at, format)) is not format:
                if at > start:
                    yield format, block[start:at]
                format, start = other, at
        yield format, block[start:]


def _opened_at(block: str, at: int, current: Format) -> Format:
    """The format of the hand or file that a line opens, or else the current one."""
    text = legible(block[at : at + _HEADER_LENGTH]).lstrip(" \t")
    starts = (0, len(text) - len(text.lstrip("{ \t\n"))) if text.startswith("{") else (0,)
    line = text[: starts[-1]] + text[starts[-1] :].partition("\n")[0]
    for name in (current.name, *_suggested_by(line)):
        # A sheet's other lines are too like a site's to go by.
        if name == "sheet" and not text.startswith(_READERS[name][1:]):
            continue
        if any(_signature(name).match(text, start) for start in starts):
            return format_named(name)
    return current


def _possible_headers(block: str) -> list[int]:
    """Where lines that may be headers begin.

    Trying every signature on all the text would make an audit three times as slow.
    """
    starts = set()
    for word in _CLUES:
        at = block.find(word)
        while at >= 0:
            start, end = line_around(block, at)
            starts.add(_with_brace(block, start))
            at = block.find(word, end)
    return sorted(starts)


def _with_brace(block: str, start: int) -> int:
    """Indented JSON has its brace on the line before."""
    brace = block.rfind("{", max(0, start - 3), start)
    alone = brace >= 0 and not block[max(0, brace - 1) : start].replace("{", "", 1).strip("\r\n")
    return brace if alone else start
