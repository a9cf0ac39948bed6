"""Finds hands through the index."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Final, NamedTuple

from attrs import field, frozen

from ledger.errors import FloorcallError
from ledger.money import decimal_text
from ledger.store.database import Database
from ledger.store.entries import Parcel, fetch, head
from ledger.store.errors import AmbiguousHand, NoSuchHand
from ledger.store.index import require_current
from ledger.store.schema import ERA, MAX_INTEGER

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d)?)?")

_VERDICT = "coalesce((SELECT verdict FROM reviews WHERE reviews.hand = hands.key), hands.verdict)"
# Void and superseded records are out of account, and of a hand's other records one counts.
COUNTED: Final = """hands.status NOT IN ('void', 'superseded')
    AND NOT EXISTS (SELECT 1 FROM reviews WHERE reviews.hand = hands.key AND NOT counted)"""

_LISTING = f"""SELECT key, number, site, game, table_name, dealer, time, currency, scale, length,
    book, {_VERDICT}, status, misdirected,
    (SELECT group_concat(DISTINCT code) FROM findings WHERE findings.hand = hands.key)"""
_ERAS = f"""WITH RECURSIVE eras (n) AS (
    SELECT 0 UNION ALL SELECT n + 1 FROM eras WHERE n < (SELECT max(key) FROM hands) / {ERA}
) SELECT n FROM eras"""
_CONDITIONS = {
    "dealer": "hands.dealer = ?",
    "table": "hands.table_name = ?",
    "site": "hands.site = ?",
    "game": "hands.game = ?",
    "since": "hands.time >= ?",
    "until": "hands.time < ? || '~'",  # Sorts after every time that begins so.
    "verdict": f"{_VERDICT} = ?",
    "status": "hands.status = ?",
    "code": "EXISTS (SELECT 1 FROM findings WHERE findings.hand = hands.key AND code = ?)",
}


def _moment(text: str | None) -> str | None:
    if text is None:
        return None
    moment = text.strip().replace(" ", "T")
    try:
        datetime.fromisoformat(moment if _MOMENT.fullmatch(moment) else "")
    except ValueError:
        raise FloorcallError(
            f"{text!r} is not a date; write 2025-03-31 or 2025-03-31T21:30"
        ) from None
    return moment


@frozen(kw_only=True)
class Filters:
    """What a hand must match. Times are the table's own clock, and both ends are included."""

    player: str | None = None
    dealer: str | None = None
    table: str | None = None
    site: str | None = None
    game: str | None = None
    since: str | None = field(default=None, converter=_moment)
    until: str | None = field(default=None, converter=_moment)
    verdict: str | None = None
    code: str | None = None
    status: str | None = None
    counted: bool = False  # Each hand once, and no void or superseded one.

    @property
    def picks_by_outcome(self) -> bool:
        """Such hands are no sample to take a rate from."""
        return bool(self.verdict or self.code or self.status)


EVERY_HAND = Filters()


@frozen
class Listing:
    """A hand's line in the index."""

    key: int
    number: str | None
    site: str | None
    game: str
    table: str | None
    dealer: str | None
    time: str | None
    currency: str | None
    scale: int
    length: int  # In events, and so the position at which to extend it.
    book: str
    verdict: str
    status: str
    misdirected: int
    codes: tuple[str, ...]

    @property
    def ref(self) -> str:
        return f"@{self.key}"

    def as_dict(self) -> dict[str, Any]:
        return {
            "ref": self.ref,
            "key": self.key,
            "hand": self.number,
            "site": self.site,
            "game": self.game,
            "table": self.table,
            "dealer": self.dealer,
            "time": self.time,
            "currency": self.currency,
            "rules": self.book,
            "verdict": self.verdict,
            "status": self.status,
            "misdirected": decimal_text(self.misdirected, self.scale),
            "codes": list(self.codes),
            "position": self.length,
        }


class Selection(NamedTuple):
    """The parts of a query for the hands that match some filters."""

    tables: str
    conditions: str
    values: list[object]
    order: str


def select(filters: Filters, after: int = 0, before: int = MAX_INTEGER) -> Selection:
    """Hands whose keys lie strictly between two. Only our own words go into the SQL."""
    given = {name: value for name in _CONDITIONS if (value := getattr(filters, name)) is not None}
    after, before = _integer(after), _integer(before)
    if filters.player is None:
        tables, order, conditions = "hands", "hands.key{0}", "hands.key > ? AND hands.key < ?"
        values: list[object] = [after, before]
    else:
        tables, order = "players AS p CROSS JOIN hands ON hands.key = p.hand", "p.era{0}, p.hand{0}"
        conditions = (
            f"p.era IN ({_ERAS} WHERE n BETWEEN ? AND ?)"
            " AND p.name = ? AND p.hand > ? AND p.hand < ?"
        )
        values = [after // ERA, before // ERA, filters.player, after, before]
    conditions = " AND ".join([conditions, *(_CONDITIONS[name] for name in given)])
    if filters.counted:
        conditions += f" AND {COUNTED}"
    return Selection(tables, conditions, [*values, *map(str, given.values())], order)


def _integer(number: int) -> int:
    return max(0, min(number, MAX_INTEGER))


def _page(
    db: Database, columns: str, of: Selection, limit: int, offset: int, way: str
) -> list[Any]:
    require_current(db)
    order = of.order.format(way)
    sql = f"{columns} FROM {of.tables} WHERE {of.conditions} ORDER BY {order} LIMIT ? OFFSET ?"
    return db.run(sql, *of.values, _integer(limit), _integer(offset)).fetchall()


def listings(
    db: Database, filters: Filters, limit: int | None, offset: int, after: int | None, newest: bool
) -> list[Listing]:
    bound = {} if after is None else {"before" if newest else "after": after}
    limit = MAX_INTEGER if limit is None else limit
    rows = _page(db, _LISTING, select(filters, **bound), limit, offset, " DESC" if newest else "")
    return list(map(_listing, rows))


def listing(db: Database, key: int) -> Listing:
    row = db.run(f"{_LISTING} FROM hands WHERE key = ?", _integer(key)).fetchone()
    if row is None:
        raise NoSuchHand(f"the ledger has no hand @{key}")
    return _listing(row)


def _listing(row: Sequence[Any]) -> Listing:
    columns: list[Any] = [*row[:-1], tuple(row[-1].split(",")) if row[-1] else ()]
    return Listing(*columns)


def count(db: Database, filters: Filters) -> int:
    require_current(db)
    of = select(filters)
    return int(db.value(f"SELECT count(*) FROM {of.tables} WHERE {of.conditions}", *of.values))


def parcels(db: Database, filters: Filters, size: int) -> Iterator[Parcel]:
    """The hands that were there at the start. No transaction stays open between parcels."""
    with db.reading():
        after, before = 0, head(db)[0] + 1
    while True:
        with db.reading():
            keys = _next_keys(db, filters, after, before, size)
            parcel = fetch(db, keys)
        if not keys:
            return
        yield parcel
        after = keys[-1]


def _next_keys(db: Database, filters: Filters, after: int, before: int, size: int) -> list[int]:
    if filters == EVERY_HAND:  # From the record itself, so that no fault in the index hides one.
        sql = "SELECT DISTINCT hand FROM entries WHERE hand > ? AND hand < ? ORDER BY hand LIMIT ?"
        return [key for (key,) in db.run(sql, after, before, size)]
    return [key for (key,) in _page(db, "SELECT key", select(filters, after, before), size, 0, "")]


def find(db: Database, ref: str) -> int:
    if key := re.fullmatch(r"@([0-9]{1,18})", ref):
        if not db.value("SELECT 1 FROM entries WHERE hand = ? LIMIT 1", int(key[1])):
            raise NoSuchHand(f"the ledger has no hand @{int(key[1])}")
        return int(key[1])
    require_current(db)
    for number in (ref, ref.removeprefix("#")):
        keys = [k for (k,) in db.run("SELECT key FROM hands WHERE number = ? ORDER BY key", number)]
        if len(keys) > 1:
            raise AmbiguousHand(number, keys)
        if keys:
            return int(keys[0])
    hint = f"; for the hand with that key, write @{ref}" if re.fullmatch("[0-9]{1,7}", ref) else ""
    raise NoSuchHand(f"the ledger has no hand with the number {ref!r}{hint}")
