"""Lines for programs and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from cli.terminal.streams import say, write_data
from cli.terminal.text import plain

_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_encode = json.JSONEncoder(check_circular=False).encode


def json_line(value: object) -> str:
    """It is all ASCII, so that it survives any console and holds nothing that one would obey."""
    return f"{_encode(value)}\n"


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_never_a_formula, cells))
    return line.getvalue()


def _never_a_formula(cell: object) -> str:
    """A leading apostrophe tells a spreadsheet that a cell is text."""
    text = "" if cell is None else plain(str(cell))
    is_formula = text.lstrip().startswith(_FORMULA_SIGNS) and not _NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


def show_summary(
    format: str, lines: Iterable[str], rows: Iterable[Iterable[object]], data: object
) -> None:
    """Print one answer as text, CSV or JSON. `lines`, `rows` and `data` give it in each form."""
    if format == "text":
        say(lines)
    else:
        write_data(json_line(data) if format == "json" else "".join(map(csv_line, rows)))


def write_lines(lines: Iterator[str]) -> None:
    """Many at a time, since there may be millions and each write waits for the one before."""
    while some := "".join(islice(lines, 500)):
        write_data(some)
