"""The log as a table: where each hand's rows are, and which cell holds the sentence.

People open these logs in spreadsheets, which change the delimiter, the quoting, the columns and
the order of the rows. So the layout is learnt from the row that starts each hand.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from attrs import frozen

from ledger.errors import BadRecord
from ledger.formats.format import MAX_HAND, MAX_LINE, Passage, cut

HEADINGS = r"^\"?entry\"?[,;\t]\"?at\"?[,;\t]\"?order\b"
SIGNATURE = rf"-- (?:starting|ending) hand #[0-9]|{HEADINGS}"
MENDING = "download the log again, and audit it without opening it in a spreadsheet"

_MARK = re.compile(r"--.(starting|ending).hand.#([0-9]{1,9})")
_SEATING = re.compile(r"with.a.stack.of")
_LINE_END = re.compile(r"\r\n?|\n|\Z")
_START = re.compile(r"['=]?-- starting hand #.*--")
_BARE_QUOTES = re.compile(r' @ [\w-]{1,40}"(?: \([0-9]|\) --)')
_ORDER = re.compile(r"[0-9]{15}")
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)(Z?)")


class Row(NamedTuple):
    line: int
    entry: str
    cells: list[str]


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    """Cut next to each starting row, so that cards shown after a hand's end stay with it."""
    rest = iter(blocks)
    opening: list[str] = []
    marks: list[tuple[int, bool]] = []
    for block in rest:
        opening.append(block)
        marks += [(int(m[2]), m[1] == "ending") for m in islice(_MARK.finditer(block), 2)]
        if len(marks) > 1 or sum(map(len, opening)) > MAX_HAND:
            break
    if len(marks) > 1:
        oldest_first = marks[0] < marks[1]
    else:
        oldest_first = "stacks:" in "".join(opening).partition("starting")[2]
    passages = cut(chain(opening, rest), _before_starts if oldest_first else _after_starts)
    held: Passage | None = None
    for passage in passages:
        # The first buy-ins come before the first hand, and are kept with it.
        if held and _only_seats_players(held if oldest_first else passage):
            passage = Passage(held.line, held.text + passage.text)
        elif held:
            yield held
        held = passage
    if held:
        yield held


def _only_seats_players(passage: Passage) -> bool:
    text = passage.text
    is_of_a_hand = _MARK.search(text) or "stacks: #" in text
    return not is_of_a_hand and len(text) < MAX_HAND // 2 and bool(_SEATING.search(text))


def _starting_rows(block: str) -> Iterator[tuple[int, int]]:
    end = 0
    for mark in _MARK.finditer(block):
        if mark[1] == "starting" and mark.start() >= end:
            start = max(end, *(block.rfind(eol, end, mark.start()) + 1 for eol in "\r\n"))
            end = next(_LINE_END.finditer(block, mark.end())).end()
            yield start, end


def _before_starts(block: str) -> Iterator[int]:
    return (start for start, _ in _starting_rows(block))


def _after_starts(block: str) -> Iterator[int]:
    return (end for _, end in _starting_rows(block))


@frozen
class Layout:
    delimiter: str
    quoted: bool  # As CSV does it. Otherwise a quotation mark is only text.
    column: int  # Of the entry.
    width: int

    def cells(self, line: str) -> list[str]:
        if self.quoted:
            return next(csv.reader((line,), delimiter=self.delimiter, skipinitialspace=True))
        cells = line.split(self.delimiter)
        spill = slice(self.column, self.column + max(len(cells) - self.width, 0) + 1)
        cells[spill] = [self.delimiter.join(cells[spill])]
        return cells


def _layout(start: str, quoted: bool) -> Layout:
    for delimiter in ",;\t|":
        whole = Layout(delimiter, quoted, 0, MAX_LINE)
        cells = whole.cells(start)
        for column, cell in enumerate(cells):
            if _START.fullmatch(cell.strip()):
                return Layout(delimiter, quoted, column, len(cells))
    raise BadRecord(f"the row that starts the hand is cut short or wrongly quoted; {MENDING}")


def starting_line(lines: list[str]) -> int | None:
    """Which of a passage's lines starts its hand."""
    likeliest = chain((0,), range(len(lines) - 1, 0, -1))
    return next((i for i in likeliest if "-- starting hand #" in lines[i]), None)


def runs_backwards(lines: list[str], start: int) -> bool:
    """Whether a passage has its newest row first, as PokerNow itself writes it."""
    return bool(start) and not any("stacks: #" in line for line in lines[start:])


def rows_of(lines: list[str], first: int, start: int) -> list[Row]:
    """A passage's rows, in the order in which they were logged."""
    numbered = list(enumerate(lines, first))
    numbered = numbered[::-1] if runs_backwards(lines, start) else numbered
    for number, line in numbered:
        if len(line) > MAX_LINE:
            raise BadRecord(f"the line is longer than {MAX_LINE:,} characters", number)
    named = next((line for _, line in numbered if "stacks: #" in line), lines[start])
    layout = _layout(lines[start], quoted=not _BARE_QUOTES.search(named))
    rows = []
    for number, line in numbered:
        cells = layout.cells(line)
        entry = (cells[layout.column] if layout.column < len(cells) else line).strip()
        if entry:
            rows.append(Row(number, entry, cells))
    return _by_order(rows, layout.cells(lines[start]))


def _by_order(rows: list[Row], start: list[str]) -> list[Row]:
    """Sorted by the `order` column if that has survived, and otherwise left as they lie."""
    column = next((i for i, cell in enumerate(start) if _ORDER.fullmatch(cell)), None)
    if column is None:
        return rows
    keyed, order = [], ""
    for row in rows:
        if column < len(row.cells) and _ORDER.fullmatch(row.cells[column]):
            order = row.cells[column]
        keyed.append((order, row))
    keyed.sort(key=itemgetter(0))
    return [row for _, row in keyed]


def time_of(row: Row) -> tuple[str | None, str | None]:
    """A row's time and zone."""
    stated = next(filter(None, map(_TIME.fullmatch, row.cells)), None)
    if stated and stated[3]:
        return f"{stated[1]}T{stated[2]}+00:00", "UTC"
    # A spreadsheet has rewritten the date. `order` is Unix milliseconds and two more digits.
    order = next(filter(_ORDER.fullmatch, row.cells), None)
    if order and not order.endswith("0" * 8):
        time = datetime(1970, 1, 1) + timedelta(milliseconds=int(order[:-2]))
        return time.isoformat(timespec="milliseconds") + "+00:00", "UTC"
    return (f"{stated[1]}T{stated[2]}" if stated else None), None
