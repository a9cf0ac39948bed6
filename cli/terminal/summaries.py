"""Fault rates, debts and fairness, for a person or for a program."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import StrEnum
from itertools import groupby
from textwrap import wrap
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from cli.terminal.data import csv_line, json_line
from cli.terminal.streams import say, write_data
from cli.terminal.text import counted, plain, table
from ledger.money import money_text

if TYPE_CHECKING:
    from replay.room.debts import Owed
    from replay.room.fairness import Fairness
    from replay.room.rates import Rates

_WIDTH = 88
_HANDS_LISTED = 6
_OUTCOMES = {"looks-random": "looks random", "not-random": "NOT RANDOM", "too-few-cards": "too few"}


class Shape(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


ShapeOption = Annotated[Shape, Option("--format", help="How to print the results.")]


def show(shape: Shape, lines: Iterable[str], rows: Iterable[Iterable[object]], data: Any) -> None:
    if shape is Shape.TEXT:
        say(lines)
    else:
        write_data(json_line(data) if shape is Shape.JSON else "".join(map(csv_line, rows)))


def rate_lines(rates: "Rates") -> Iterator[str]:
    if not rates.rows:
        yield "No hands match."
        return
    head = (rates.by, "hands", "faults", "per 1,000", "95% interval")
    rows = [
        (
            "(not named)" if row.name is None else row.name,
            f"{row.hands:,}",
            f"{row.faults:,}",
            f"{row.rate:.1f}",
            f"{row.low:.1f} to {row.high:.1f}",
            f"{row.tally.dealer_faults:,}",
            f"{row.tally.player_faults:,}",
            f"{row.tally.gaps:,}",
            ", ".join(_money(amount, currency) for currency, amount in row.misdirected.items()),
        )
        for row in rates.rows
    ]
    yield from table([(*head, "dealer's", "players'", "log's", "misdirected"), *rows], range(1, 8))
    yield ""
    yield f"Counts are of hands. The rate is of {rates.measure}."
    yield from _paragraph(rates.conclusion or "")


def rate_rows(rates: "Rates") -> Iterator[list[object]]:
    """Each currency has a column of its own, so that a spreadsheet cannot add them together."""
    currencies = list(dict.fromkeys(c for row in rates.rows for c in row.misdirected))
    columns = ["hands", "faults", "rate", "low", "high", "dealer_faults", "player_faults", "gaps"]
    columns += ["settled", "stands_out"]
    yield [rates.by, *columns, *(f"misdirected_{c or 'chips'}" for c in currencies)]
    for row in rates.rows:
        amounts = [f"{row.misdirected.get(c, Decimal(0)):f}" for c in currencies]
        yield [row.name, *map(row.as_dict().get, columns), *amounts]


def debt_lines(owed: "Owed") -> Iterator[str]:
    for (currency, where), debts in groupby(owed.debts, lambda debt: (debt.currency, debt.where)):
        yield plain(f"In {currency or 'chips'}{f', {where}' if where else ''}:")
        rows = [
            (
                "",
                f"{_party(debt.payer)} owes {_party(debt.payee)}",
                _money(debt.amount, currency),
                _listed(debt.hands),
            )
            for debt in debts
        ]
        yield from table(rows, right={2})
    if not owed.debts:
        yield "No debt is proved." if owed.left_out else "Nobody owes anything."
    for key, why in owed.left_out.items():
        yield plain(f"Hand @{key} may hold a debt that is not counted: {why}.")


def debt_rows(owed: "Owed") -> Iterator[list[object]]:
    columns = ["payer", "payee", "amount", "currency", "where", "house"]
    yield [*columns, "hands"]
    for debt in owed.debts:
        yield [*map(debt.as_dict().get, columns), " ".join(map(str, debt.hands))]


def fairness_lines(fairness: "Fairness") -> Iterator[str]:
    yield from _paragraph(fairness.conclusion)
    scopes = [(scope.dealer or "(all)", scope) for scope in (fairness.overall, *fairness.dealers)]
    if fairness.overall.hands:
        rows = [
            (name, f"{s.hands:,}", f"{s.holdings:,}", len(s.trials), _OUTCOMES[s.outcome])
            for name, s in scopes
        ]
        yield ""
        yield from table(
            [("dealer", "hands", "starting hands", "tests", "result"), *rows], {1, 2, 3}
        )
    details = [f"{name}: {trial.detail}." for name, scope in scopes for trial in scope.failed]
    details += [f"Left out {counted(n, 'hand')} {why}." for why, n in fairness.left_out.items()]
    if details:
        yield ""
        yield from map(plain, details)


def fairness_rows(fairness: "Fairness") -> Iterator[list[object]]:
    yield ["dealer", "hands", "holdings", "outcome", "test", "p", "detail"]
    for scope in (fairness.overall, *fairness.dealers):
        for trial in scope.trials or [(None, None, None)]:
            yield [scope.dealer, scope.hands, scope.holdings, scope.outcome, *trial]


def _paragraph(text: str) -> list[str]:
    return wrap(plain(text), _WIDTH)


def _party(name: str | None) -> str:
    return "the house" if name is None else name


def _money(amount: Decimal, currency: str | None) -> str:
    whole, _, fraction = f"{amount:f}".partition(".")
    return money_text(int(whole + fraction), len(fraction), currency or "chips")


def _listed(keys: tuple[int, ...]) -> str:
    more = f" and {len(keys) - _HANDS_LISTED:,} more" if keys[_HANDS_LISTED:] else ""
    return ", ".join(f"@{key}" for key in keys[:_HANDS_LISTED]) + more
