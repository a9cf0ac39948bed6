"""PokerNow's own sheet of buy-ins, which it calls the ledger: a row for each stay at the table."""

import csv
import re
from datetime import UTC, datetime
from typing import Final, NamedTuple

from ledger.errors import BadRecord
from ledger.formats.files.decoding import choose_encoding
from ledger.hand import legible

_HEADINGS = re.compile(r"(?im)^(?=.*player_nickname)(?=.*player_id)(?=.*buy_in).*$")
_WHOLE = re.compile(r"(-?[0-9]{1,17})(?:[.,]0+)?")
_NEEDED: Final = ("player_nickname", "player_id", "buy_in", "net")
_GLANCE: Final = 2000  # Bytes within which the headings must come.


class Stay(NamedTuple):
    """Amounts are whole numbers, and count cents in a game that has them."""

    name: str  # As the log writes it: `name @ id`.
    line: int
    began: int | None  # In seconds since 1970, unless a spreadsheet has rewritten it.
    buy_in: int
    cashed_out: int  # With the chips that were still on the table.
    net: int


class BuyInSheet(NamedTuple):
    source: str
    stays: list[Stay]


def read_buy_in_sheet(data: bytes, source: str) -> BuyInSheet | None:
    """`None` for any other file. Raises `BadRecord` for a sheet that is damaged."""
    if b"player_nickname" not in data[:_GLANCE].replace(b"\0", b"").lower():
        return None
    text = legible(data.decode(choose_encoding(data), "replace"))
    if not (headings := _HEADINGS.search(text)):
        return None
    first = text.count("\n", 0, headings.start()) + 1
    lines = text[headings.start() :].split("\n")
    delimiter = max(",;\t|", key=lines[0].count)
    names, *rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    names = [name.strip().lower() for name in names]
    for needed in _NEEDED:
        if needed not in names:
            raise BadRecord(f"this buy-in sheet has no column '{needed}'", first)
    cells = [dict(zip(names, map(str.strip, row), strict=False)) for row in rows]
    stays = [_stay(row, line) for line, row in enumerate(cells, first + 1) if row.get("player_id")]
    return BuyInSheet(source, stays)


def _stay(row: dict[str, str], line: int) -> Stay:
    def amount(column: str) -> int:
        cell = row.get(column) or ("" if column in _NEEDED else "0")
        if not (found := _WHOLE.fullmatch(cell)):
            raise BadRecord(f"'{cell[:40]}' under {column} is not a whole number", line)
        return int(found[1])

    try:
        moment = datetime.fromisoformat(row.get("session_start_at", ""))
        began = int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except ValueError:
        began = None
    name = f"{row.get('player_nickname', '')} @ {row['player_id']}"
    out = amount("buy_out") + amount("stack")
    return Stay(name, line, began, amount("buy_in"), out, amount("net"))
