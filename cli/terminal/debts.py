"""Who owes whom, as lines for a person and as rows for a spreadsheet."""

from collections.abc import Iterator
from itertools import groupby

from cli.terminal.summaries import money
from cli.terminal.text import plain, table
from replay.rulings.debts import Owed

_HANDS_LISTED = 6


def owed_lines(owed: Owed) -> Iterator[str]:
    for (currency, where), debts in groupby(owed.debts, lambda debt: (debt.currency, debt.where)):
        yield plain(f"In {currency or 'chips'}{f', {where}' if where else ''}:")
        rows = [
            (
                "",
                f"{_party(debt.payer)} owes {_party(debt.payee)}",
                money(debt.amount, currency),
                _listed(debt.hands),
            )
            for debt in debts
        ]
        yield from table(rows, right={2})
    if not owed.debts:
        yield "No debt is proved." if owed.left_out else "Nobody owes anything."
    for key, why in owed.left_out.items():
        yield plain(f"Hand @{key} may hold a debt that is not counted: {why}.")


def owed_rows(owed: Owed) -> Iterator[list[object]]:
    columns = ["payer", "payee", "amount", "currency", "where", "house"]
    yield [*columns, "hands"]
    for debt in owed.debts:
        yield [*map(debt.as_dict().get, columns), " ".join(map(str, debt.hands))]


def _party(name: str | None) -> str:
    return "the house" if name is None else name


def _listed(keys: tuple[int, ...]) -> str:
    more = f" and {len(keys) - _HANDS_LISTED:,} more" if keys[_HANDS_LISTED:] else ""
    return ", ".join(f"@{key}" for key in keys[:_HANDS_LISTED]) + more
