"""Fault rates, as lines for a person and as rows for a spreadsheet."""

from collections.abc import Iterator
from decimal import Decimal

from cli.terminal.text import money, paragraph, table
from replay.statistics.rates import Rates, Row

_LONG_LIST = 20  # Rows. Past these, a table or a player is listed only if something was found.


def rate_lines(rates: Rates) -> Iterator[str]:
    if not rates.rows:
        yield "No hands match."
        return
    rows, quiet = list(rates.rows), []
    if rates.by in ("table", "player"):
        quiet = [row for row in rows[_LONG_LIST:] if _is_quiet(row)]
        rows[_LONG_LIST:] = [row for row in rows[_LONG_LIST:] if not _is_quiet(row)]
    yield from _table(rates.by, rows)
    if quiet:
        yield f"Nothing was found in {len(quiet):,} more; --format csv lists them all."
    yield ""
    order = "" if rates.by == "day" else " The worst come first, by the low end of the interval."
    yield from paragraph(f"Counts are of hands. The rate is of {rates.measure}.{order}")
    yield from paragraph(rates.conclusion or "")
    flags = "--site SITE " * any(row.site for row in rows) + _listing_flags(rates.by)
    yield from paragraph(f"To list the faults: `floorcall hands {flags}`.")


def _listing_flags(by: str) -> str:
    flags = {
        "dealer": "--dealer NAME --figure dealer-faults",
        "player": "--player NAME --figure player-faults --own",
        "code": "--code CODE --figure hands",
        "day": "--since DAY --until DAY --figure all-faults",
    }
    return flags.get(by, f"--{by} NAME --figure all-faults")


def _is_quiet(row: Row) -> bool:
    return not (row.tally.violations or row.tally.gaps)


def _table(by: str, rows: list[Row]) -> list[str]:
    sited = any(row.site for row in rows)
    counts = ("hands", "faults", "per 1,000", "95% interval", "dealer's", "players'", "log's")
    cells = [
        (
            "(not named)" if row.name is None else row.name,
            *[row.site] * sited,
            f"{row.hands:,}",
            f"{row.faults:,}",
            f"{row.rate:.1f}",
            f"{row.low:.1f} to {row.high:.1f}",
            f"{row.tally.dealer_faults:,}",
            f"{row.tally.player_faults:,}",
            f"{row.tally.gaps:,}",
            ", ".join(money(amount, currency) for currency, amount in row.misdirected.items()),
        )
        for row in rows
    ]
    head = (by, *["site"] * sited, *counts, "misdirected")
    return table([head, *cells], range(1 + sited, len(head) - 1))


def rate_rows(rates: Rates) -> Iterator[list[object]]:
    """Each currency has a column of its own, so that a spreadsheet cannot add them together."""
    currencies = list(dict.fromkeys(c for row in rates.rows for c in row.misdirected))
    columns = ["hands", "faults", "rate", "low", "high", "dealer_faults", "player_faults", "gaps"]
    columns += ["settled", "stands_out", *["site"] * (rates.by != "site")]
    yield [rates.by, *columns, *(f"misdirected_{c or 'chips'}" for c in currencies)]
    for row in rates.rows:
        amounts = [f"{row.misdirected.get(c, Decimal(0)):f}" for c in currencies]
        yield [row.name, *map(row.as_dict().get, columns), *amounts]
