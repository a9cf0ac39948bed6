"""What `report`, `owed` and `fairness` print with."""

from collections.abc import Iterable
from decimal import Decimal
from textwrap import wrap

from cli.terminal.data import csv_line, json_line
from cli.terminal.streams import say, write_data
from cli.terminal.text import plain
from ledger.money import money_text

_WIDTH = 88


def show(format: str, lines: Iterable[str], rows: Iterable[Iterable[object]], data: object) -> None:
    if format == "text":
        say(lines)
    else:
        write_data(json_line(data) if format == "json" else "".join(map(csv_line, rows)))


def paragraph(text: str) -> list[str]:
    return wrap(plain(text), _WIDTH)


def money(amount: Decimal, currency: str | None) -> str:
    whole, _, fraction = f"{amount:f}".partition(".")
    return money_text(int(whole + fraction), len(fraction), currency or "chips")
