"""The index's tables. They can be dropped and made again from the record."""

import sqlite3
from functools import cache
from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    import sqlite_utils

# Players are filed by era, a run of keys, before their name. An import then writes to the same
# few pages however large the ledger is, and a search costs one seek an era.
ERA: Final = 4096


class Layout(NamedTuple):
    key: dict[str, type]
    rest: dict[str, type]
    lookups: tuple[tuple[str, ...], ...] = ()

    @property
    def columns(self) -> dict[str, type]:
        return self.key | self.rest


INDEX: Final = {
    "index_version": Layout({"version": str}, {}),
    "hands": Layout(
        {"key": int},
        {
            "number": str,
            "fingerprint": bytes,
            "site": str,
            "game": str,
            "table_name": str,
            "dealer": str,
            "time": str,
            "currency": str,
            "scale": int,
            "length": int,
            "successor": int,
            "book": str,
            "engine": str,
            "verdict": str,
            "status": str,
            "misdirected": int,
            "owing": int,
            "origin": bytes,
        },
        # Numbers mostly rise, so the first grows at its end, where fingerprints would scatter.
        (("number", "time", "fingerprint"), ("table_name",), ("origin",)),
    ),
    "players": Layout({"era": int, "name": str, "hand": int}, {}),
    # A review's findings have ordinals below zero.
    "findings": Layout(
        {"hand": int, "ordinal": int},
        {"code": str, "severity": str, "player": str, "blame": str, "settled": int},
    ),
    "unreviewed": Layout(
        {"hand": int},
        {
            "clues": str,
            "run": int,
            "moment": int,
            "ordinal": int,
            "carry_over": bytes,
            "is_kill": int,
        },
    ),
    # Where a review last filed each hand, so that one that has grown can be taken out again.
    "filed": Layout({"hand": int}, {"clues": str, "run": int, "moment": int, "ordinal": int}),
    "clues": Layout({"clue": int, "hand": int}, {}),
    "runs": Layout(
        {"run": int, "moment": int, "ordinal": int, "hand": int},
        {"carry_over": bytes, "is_kill": int},
    ),
    "kills": Layout({"run": int, "moment": int, "ordinal": int, "hand": int}, {}),
    "reviews": Layout(
        {"hand": int}, {"verdict": str, "counted": int, "owing": int, "remarks": str}
    ),
}


def create(db: "sqlite_utils.Database") -> None:
    """Empty tables, in place of whatever has their names."""
    views = db.view_names()
    for name, layout in INDEX.items():
        (db.view(name) if name in views else db.table(name)).drop(ignore=True)
        key = tuple(layout.key)
        if list(layout.key.values()) == [int]:
            db.table(name).create(layout.columns, pk=key[0])
        else:  # With row ids, each row would be stored twice.
            sql = db.create_table_sql(name, layout.columns, pk=key if key[1:] else key[0])
            db.execute(f"{sql.strip().removesuffix(';')} WITHOUT ROWID")
        for columns in layout.lookups:
            db.table(name).create_index(columns, f"{name}_by_{columns[0]}")


def schema_of(connection: sqlite3.Connection) -> dict[tuple[str, str], list[str]]:
    rows = connection.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL")
    return {(kind, name): sql.split() for kind, name, sql in rows}


@cache
def index_schema() -> dict[tuple[str, str], list[str]]:
    import sqlite_utils

    blank = sqlite_utils.Database(memory=True, execute_plugins=False)
    create(blank)
    schema = schema_of(blank.conn)
    blank.close()
    return schema


def open_tables(db: "sqlite_utils.Database") -> dict[str, "sqlite_utils.db.Table"]:
    from sqlite_utils.db import Table

    class Required(Table):
        def exists(self) -> bool:
            return True  # Or a lost table would read as empty, and be made anew by an insert.

    return {name: Required(db, name) for name in INDEX}


def insertion(name: str) -> str:
    """Stores a row that gives every column in its order, in place of any with the same key.

    The table API's `insert_all` looks into every value, which made an import a seventh slower.
    """
    return f"INSERT OR REPLACE INTO {name} VALUES ({', '.join('?' * len(INDEX[name].columns))})"
