"""Counts of hands and faults, by dealer or otherwise."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import Final, TypeAlias

from attrs import frozen

from ledger.errors import FloorcallError, suggest
from ledger.money import to_decimal
from ledger.store.database import Database
from ledger.store.index import require_current
from ledger.store.search import COUNTED, COUNTS, Filters, Selection, has_finding, select

_Group: TypeAlias = tuple[str | None, str | None]  # Its name and its site.

# For each grouping: the group's name, what else to join, and which findings count for it.
_GROUPS = {
    "dealer": ("hands.dealer", "", "1"),
    "table": ("hands.table_name", "", "1"),
    "site": ("hands.site", "", "1"),
    "game": ("hands.game", "", "1"),
    "code": ("g.code", "(SELECT DISTINCT hand, code FROM findings) AS g", "f.code = g.code"),
    "player": ("g.name", "players AS g", "f.player = g.name"),
    "day": ("substr(hands.time, 1, 10)", "", "1"),
}
GROUPINGS: Final = tuple(_GROUPS)
_LOCAL = ("dealer", "table", "player")  # At another site, such a name means somebody else.


@frozen(kw_only=True)
class Tally:
    """One group's hands, and how many of them had each kind of finding.

    By code or by player, a hand belongs to several groups, so their rows do not add up.
    """

    group: str | None  # `None` gathers the hands that do not say.
    site: str | None  # Of a named dealer, table or player.
    hands: int
    violations: int
    faults: int  # A dealer's or a player's.
    dealer_faults: int
    player_faults: int
    gaps: int
    settled: int
    misdirected: dict[str | None, Decimal]  # By currency, in the hands counted as `violations`.


def tally(db: Database, by: str, filters: Filters) -> list[Tally]:
    if by not in _GROUPS:
        raise FloorcallError(f"hands cannot be grouped by {by!r}; {suggest(by, _GROUPS)}")
    require_current(db)
    counts: dict[_Group, Counter[str]] = defaultdict(Counter)
    money: dict[_Group, dict[str | None, Decimal]] = defaultdict(dict)
    of = select(filters)
    for name, site, currency, scale, high, low, *numbers in db.run(_query(by, of), *of.values):
        group = name, site
        counts[group].update(dict(zip(("hands", *COUNTS), numbers, strict=True)))
        if chips := (high << 32) + low:
            money[group][currency] = money[group].get(currency, 0) + to_decimal(chips, scale)
    return [
        Tally(group=name, site=site, misdirected=money[name, site], **counts[name, site])
        for name, site in counts
    ]


def _query(by: str, of: Selection) -> str:
    name, joined, own = _GROUPS[by]
    site = f"CASE WHEN {name} NOT NULL THEN hands.site END" if by in _LOCAL else "NULL"
    tables, conditions = of.tables, of.conditions
    if joined:  # Players cannot be looked up by hand, so make one pass over them.
        conditions = f"+g.hand IN (SELECT hands.key FROM {tables} WHERE {conditions})"
        tables = f"{joined} CROSS JOIN hands ON hands.key = g.hand"
    had = {count: has_finding(f"{own} AND {test}") for count, test in COUNTS.items()}
    chips = f"(CASE WHEN hands.misdirected THEN hands.misdirected * {had['violations']} ELSE 0 END)"
    # Chips are summed in halves, because a whole sum could pass 64 bits.
    return f"""SELECT {name}, {site}, hands.currency, hands.scale,
        sum({chips} >> 32), sum({chips} & 0xFFFFFFFF),
        count(*), {", ".join(f"sum({test})" for test in had.values())}
        FROM {tables} WHERE {conditions} AND {COUNTED}
        GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"""
