"""Lays text out for a console of any width and encoding."""

import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import Final

from cli.terminal.colour import Paint, Style, stdout_paint
from cli.terminal.text import plain, table, width

_WIDEST: Final = 100
_NARROWEST: Final = 30


class Page:
    """Each method takes users' text as it is, and gives lines that are safe to print."""

    def __init__(self, columns: int, paint: Paint, encoding: str) -> None:
        self.columns = max(_NARROWEST, min(_WIDEST, columns))
        self.paint = paint
        self._encoding = encoding

    @classmethod
    def of_stdout(cls) -> "Page":
        columns = shutil.get_terminal_size((_WIDEST, 0)).columns
        return cls(columns, stdout_paint(), sys.stdout.encoding or "utf-8")

    def _printable(self, text: str) -> str:
        """What the console lacks is spelt out now, so that it is measured as it will appear."""
        return plain(text).encode(self._encoding, "backslashreplace").decode(self._encoding)

    def text(self, text: str, style: Style | None = None, lead: str = "") -> Iterator[str]:
        """A paragraph that hangs from `lead`."""
        for line in _wrapped(self._printable(text), self.columns - len(lead)):
            start = self.paint(lead, "dim") if lead.strip() else lead
            yield start + (self.paint(line, style) if style else line)
            lead = " " * len(lead)

    def heading(self, text: str) -> Iterator[str]:
        yield ""
        yield from self.text(text, "bold")

    def table(
        self, heads: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()
    ) -> Iterator[str]:
        """Columns that are empty go. Where the rest do not fit, each row becomes a sentence."""
        used = [n for n in range(len(heads)) if any(row[n] for row in rows)]
        cells = [[self._printable(row[n]) for n in used] for row in (heads, *rows)]
        head, *lines = table(cells, [place for place, n in enumerate(used) if n in right])
        if max(map(width, (head, *lines))) + 2 <= self.columns:
            yield from [f"  {self.paint(head, 'dim')}"] if head else []
            yield from (f"  {line}" for line in lines)
            return
        for row in rows:
            parts = (f"{heads[n].lower()} {row[n]}".strip() for n in used if row[n])
            yield from self.text(", ".join(parts), lead="  - ")


def _wrapped(text: str, columns: int) -> Iterator[str]:
    line = ""
    for word in text.split(" "):
        if line and width(f"{line} {word}") > columns:
            yield line.rstrip()
            line = ""
        line = f"{line} {word}" if line else word
        while width(line) > columns:  # Chinese has no spaces to break at.
            end = next(n for n in range(columns, 0, -1) if width(line[:n]) <= columns)
            yield line[:end]
            line = line[end:]
    yield line
