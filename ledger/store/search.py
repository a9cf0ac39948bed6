"""Finds hands through the index."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Final, NamedTuple

from attrs import field, frozen

from ledger.errors import FloorcallError, suggest
from ledger.money import decimal_text
from ledger.store.database import Database
from ledger.store.entries import Parcel, fetch, head
from ledger.store.errors import AmbiguousHand, NoSuchHand
from ledger.store.index import require_current
from ledger.store.index_tables import ERA
from ledger.store.record_tables import MAX_INTEGER

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d)?)?")

_VERDICT = "coalesce((SELECT verdict FROM reviews WHERE reviews.hand = hands.key), hands.verdict)"
# Void and superseded records are out of account, and of a hand's other records one counts.
COUNTED: Final = """hands.status NOT IN ('void', 'superseded')
    AND NOT EXISTS (SELECT 1 FROM reviews WHERE reviews.hand = hands.key AND NOT counted)"""

_OWING = f"""({_VERDICT} = 'violation'
    OR coalesce((SELECT owing FROM reviews WHERE reviews.hand = hands.key), hands.owing))"""

# A hand counts once in each of these for which it has such a finding, `f`.
COUNTS: Final = {
    "violations": "f.severity = 'violation'",
    "faults": "f.severity = 'violation' AND f.blame != 'record'",
    "dealer_faults": "f.severity = 'violation' AND f.blame = 'dealer'",
    "player_faults": "f.severity = 'violation' AND f.blame = 'player'",
    "gaps": "f.severity != 'note' AND f.blame = 'record'",
    "settled": "f.settled",
}
# What `--figure` takes: each figure of `floorcall report`, and which of `COUNTS` gives it.
FIGURES: Final = {
    "hands": None,
    "dealer-faults": "dealer_faults",
    "player-faults": "player_faults",
    "all-faults": "faults",
    "gaps": "gaps",
    "settled": "settled",
    "misdirected": "violations",
}

_LISTING = f"""key, number, site, game, table_name, dealer, time, currency, scale, length,
    book, {_VERDICT}, status, misdirected,
    (SELECT group_concat(DISTINCT code) FROM findings WHERE findings.hand = hands.key)"""
_TIME = "coalesce(hands.time, '')"
_ERAS = f"""WITH RECURSIVE eras (n) AS (
    SELECT 0 UNION ALL SELECT n + 1 FROM eras WHERE n < (SELECT max(key) FROM hands) / {ERA}
) SELECT n FROM eras"""
_CONDITIONS = {
    "number": "hands.number = ?",
    "successor": "hands.successor = ?",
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


def _figure(name: str | None) -> str | None:
    figure = name and name.replace("_", "-")
    if figure is not None and figure not in FIGURES:
        raise FloorcallError(f"there is no figure '{name}'; {suggest(figure, FIGURES)}")
    return figure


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
    figure: str | None = field(default=None, converter=_figure)  # Those that a report counts so.
    own: bool = False  # Only findings of `player`, or with `code`, count towards `figure`.
    owing: bool = False  # Those with a violation, or in which chips may be owed without one.
    number: str | None = None  # The source's, which several hands may share.
    successor: int | None = None  # The key of the record that amended them.

    @property
    def picks_by_outcome(self) -> bool:
        """Such hands are no sample to take a rate from."""
        return bool(self.verdict or self.code or self.status or FIGURES[self.figure or "hands"])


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
    order: str  # `{0}` stands where ` DESC` may go.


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
    for name, value in given.items():
        if value == "" and name in ("dealer", "table", "site"):  # The hands that name none.
            conditions += f" AND {_CONDITIONS[name].replace('= ?', 'IS NULL')}"
        else:
            conditions += f" AND {_CONDITIONS[name]}"
            values.append(str(value))
    if filters.counted or filters.figure:
        conditions += f" AND {COUNTED}"
    if filters.owing:
        conditions += f" AND {_OWING}"
    if count := FIGURES[filters.figure or "hands"]:
        test = COUNTS[count]
        for column in ("player", "code") if filters.own else ():
            if (value := getattr(filters, column)) is not None:
                test += f" AND f.{column} = ?"
                values.append(value)
        conditions += f" AND {has_finding(test)}"
    if filters.figure == "misdirected":
        conditions += " AND hands.misdirected"
    return Selection(tables, conditions, values, order)


def has_finding(test: str) -> str:
    return f"EXISTS (SELECT 1 FROM findings AS f WHERE f.hand = hands.key AND {test})"


def _integer(number: int) -> int:
    """The nearest number that SQLite can hold, and that is not negative."""
    return max(0, min(number, MAX_INTEGER))


def _page(
    db: Database, columns: str, of: Selection, limit: int, offset: int, way: str
) -> list[Any]:
    require_current(db)
    order = of.order.format(way)
    limit, offset = _integer(limit), _integer(offset)
    if of.tables == "hands":
        where = of.conditions
        return db.rows("hands", columns, where, *of.values, order=order, limit=limit, offset=offset)
    # The table API has no joins.
    sql = f"SELECT {columns} FROM {of.tables} WHERE {of.conditions} ORDER BY {order}"
    return db.run(f"{sql} LIMIT ? OFFSET ?", *of.values, limit, offset).fetchall()


def listings(
    db: Database, filters: Filters, limit: int | None, offset: int, after: int | None, newest: bool
) -> list[Listing]:
    bound = {} if after is None else {"before" if newest else "after": after}
    limit = MAX_INTEGER if limit is None else limit
    rows = _page(db, _LISTING, select(filters, **bound), limit, offset, " DESC" if newest else "")
    return list(map(_listing, rows))


def listings_by_time(
    db: Database, filters: Filters, limit: int | None, offset: int, after: int | None, newest: bool
) -> list[Listing]:
    """In the order of play. A hand that states no time counts as older than any that does."""
    of = select(filters)._replace(order=f"{_TIME}{{0}}, hands.key{{0}}")
    if after is not None:
        beyond = f"{of.conditions} AND ({_TIME}, hands.key) {'<' if newest else '>'} (?, ?)"
        values = [*of.values, listing(db, after).time or "", after]
        of = of._replace(conditions=beyond, values=values)
    limit = MAX_INTEGER if limit is None else limit
    # Keys alone are sorted, or every hand's whole line would be worked out first.
    keys = _page(db, "key", of, limit, offset, " DESC" if newest else "")
    return [listing(db, key) for (key,) in keys]


def listing(db: Database, key: int) -> Listing:
    rows = db.rows("hands", _LISTING, "key = ?", _integer(key))
    if not rows:
        raise NoSuchHand(f"the ledger has no hand @{key}")
    return _listing(rows[0])


def _listing(row: Sequence[Any]) -> Listing:
    columns: list[Any] = [*row[:-1], tuple(row[-1].split(",")) if row[-1] else ()]
    return Listing(*columns)


def count(db: Database, filters: Filters) -> int:
    require_current(db)
    of = select(filters)
    if of.tables == "hands":
        return db.table("hands").count_where(of.conditions, of.values)
    return int(db.value(f"SELECT count(*) FROM {of.tables} WHERE {of.conditions}", *of.values))


def parcels(record: Database, index: Database, filters: Filters, size: int) -> Iterator[Parcel]:
    """The hands that were there at the start. No transaction stays open between parcels."""
    with record.reading():
        after, before = 0, head(record)[0] + 1
    while True:
        with record.reading(), index.reading():
            if filters == EVERY_HAND:  # From the record, so that no fault in the index hides one.
                sql = "SELECT DISTINCT hand FROM entries WHERE hand > ? AND hand < ?"
                rows = record.run(f"{sql} ORDER BY hand LIMIT ?", after, before, size).fetchall()
            else:
                rows = _page(index, "key", select(filters, after, before), size, 0, "")
            keys = [key for (key,) in rows]
            parcel = fetch(record, keys)
        if not keys:
            return
        yield parcel
        after = keys[-1]


def find_key(record: Database, ref: str) -> int | None:
    """The key that is written as `@17`, if this is one."""
    if not (key := re.fullmatch(r"@([0-9]{1,18})", ref)):
        return None
    if not record.value("SELECT 1 FROM entries WHERE hand = ? LIMIT 1", int(key[1])):
        raise NoSuchHand(f"the ledger has no hand @{int(key[1])}")
    return int(key[1])


def with_origin(db: Database, origin: bytes) -> list[int]:
    return [key for (key,) in db.rows("hands", "key", "origin = ?", origin, order="key")]


def originals(db: Database) -> dict[int, int]:
    # Only these need their place in the ledger to be put in order, and there may be many others.
    where = "successor IS NOT NULL AND (table_name IS NULL OR coalesce(time, '') NOT LIKE '____-%')"
    first: dict[int, int] = {}
    for key, successor in db.rows("hands", "key, successor", where, order="key"):
        if key < successor:
            first.setdefault(successor, first.get(key, key))
    return first


def find_number(db: Database, ref: str) -> int:
    """A record that another with its number has superseded is passed over."""
    require_current(db)
    for number in (ref, ref.removeprefix("#")):
        successors = dict(db.rows("hands", "key, successor", "number = ?", number, order="key"))
        keys = [key for key in successors if successors[key] not in successors] or list(successors)
        if len(keys) > 1:
            raise AmbiguousHand(number, keys)
        if keys:
            return int(keys[0])
    hint = f"; for the hand with that key, write @{ref}" if re.fullmatch("[0-9]{1,7}", ref) else ""
    raise NoSuchHand(f"the ledger has no hand with the number {ref!r}{hint}")
