"""Lines for programs and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable

from cli.terminal.text import plain

_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_encode = json.JSONEncoder(check_circular=False).encode


def json_line(value: object) -> str:
    """It is all ASCII, so that it survives any console and holds nothing that one would obey."""
    return f"{_encode(value)}\n"


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> str:
    """A leading apostrophe tells a spreadsheet that a cell is text."""
    text = "" if cell is None else plain(str(cell))
    is_formula = text.lstrip().startswith(_FORMULA_SIGNS) and not _NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text
