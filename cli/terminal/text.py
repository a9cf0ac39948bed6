"""Users' text made safe for a terminal, and laid out in columns and paragraphs."""

import re
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from textwrap import wrap

from ledger.money import money_text

_WIDTH = 88  # Of a paragraph, in columns.

# Control characters, whatever reorders or breaks a line, and stand-ins for undecodable bytes.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def plain(text: str) -> str:
    """One line that can only be read. What a terminal would obey is spelt out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\t", " "))


def plain_lines(text: str) -> str:
    """As `plain`, for text whose line ends are meant."""
    return "\n".join(map(plain, re.split("\r\n|\r|\n", text)))


def width(text: str) -> int:
    """The columns that text takes. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(rows: Iterable[Sequence[object]], right: Collection[int] = ()) -> list[str]:
    """Rows as aligned lines of plain text. `right` holds the columns that are aligned right."""
    cells = [["" if cell is None else plain(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        space = " " * (widths[column] - width(cell))
        return space + cell if column in right else cell + space

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 hand`, `1,200 hands`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def place(file: str, line: int | None) -> str:
    """`monday.txt:31`, as editors and terminals know how to open."""
    return f"{file}:{line}" if file and line else file


def paragraph(text: str) -> list[str]:
    return wrap(plain(text), _WIDTH)


def money(amount: Decimal, currency: str | None) -> str:
    whole, _, fraction = f"{amount:f}".partition(".")
    return money_text(int(whole + fraction), len(fraction), currency or "chips")
