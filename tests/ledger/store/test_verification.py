import shutil
import sqlite3

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ledger.errors import FloorcallError
from ledger.store import Checkpoint, Ledger
from ledger.store.entries import Entry
from tests.ledger.store.samples import RULING, add, assess, hand, make, sql, store, tamper

OWNERS = {1: 1, 2: 2, 3: 3, 4: 2, 5: 5}  # The hand of each entry.


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / "floorcall.db"
    with Ledger(path, "create") as ledger:
        store(ledger, hand(101), hand(102, "wrong-winner"), hand(103))
        add(ledger, 2, RULING, request_id="r")
        store(ledger, hand(104))
    return path


@pytest.fixture
def copy(original, path):
    return shutil.copy(original, path)


def problems(path, **options):
    with Ledger(path) as ledger:
        return ledger.verify(**options).problems


def first(path, **options):
    problem = problems(path, **options)[0]
    return problem.kind, problem.entry, problem.hand


def checkpoint(path):
    with Ledger(path) as ledger:
        return ledger.checkpoint()


def test_an_untouched_ledger_passes(original):
    with Ledger(original) as ledger:
        result = ledger.verify(ledger.checkpoint(), assess)
    assert (result.ok, result.entries, result.hands) == (True, 5, 4)


@pytest.mark.parametrize(
    ("table", "column"), [("entries", "seq"), ("chunks", "id"), ("ledger", "id")]
)
@pytest.mark.parametrize(
    "statement",
    ["UPDATE {0} SET {1} = {1}", "DELETE FROM {0}", "REPLACE INTO {0} SELECT * FROM {0} LIMIT 1"],
)
def test_the_record_refuses_changes(copy, table, column, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(copy, statement.format(table, column))


@settings(max_examples=120, deadline=None)
@given(st.sampled_from(list(OWNERS)), st.sampled_from(Entry._fields), st.data())
def test_any_change_to_any_entry_is_caught_there(original, seq, column, data):
    path = shutil.copy(original, original.with_name("altered.db"))
    read = f"SELECT {column} FROM entries WHERE seq = {seq}"
    [(old,)] = before = sql(path, read)
    blank, new = "?", data.draw(st.none() | st.integers(-9, 99) | st.text() | st.binary())
    if isinstance(old, str | bytes) and data.draw(st.booleans()):
        new = bytearray(old.encode() if isinstance(old, str) else old)
        new[data.draw(st.integers(0, len(new) - 1))] ^= data.draw(st.integers(1, 255))
        blank = "CAST(? AS TEXT)" if isinstance(old, str) else "?"
    try:
        tamper(path, (f"UPDATE entries SET {column} = {blank} WHERE seq = {seq}", [new]))
    except sqlite3.IntegrityError:
        assume(False)
    assume(blank != "?" or sql(path, read) != before)
    _, entry, key = first(path)
    if sql(path, "SELECT seq FROM entries WHERE seq < 1"):
        assert entry == 1  # It now stands before the first.
    else:
        assert entry == seq
        assert key == OWNERS[seq] or (seq, column) == (4, "hand")


@pytest.mark.parametrize("seq", [1, 3, 4, 5])
def test_a_removed_entry_is_named_with_its_hand(copy, seq):
    tamper(copy, f"DELETE FROM entries WHERE seq = {seq}")
    assert first(copy) == ("removed", seq, OWNERS[seq])
    assert f"number '{ {1: 101, 3: 103, 4: 102, 5: 104}[seq] }'" in problems(copy)[0].message


def test_swapped_entries_are_named(copy):
    moves = [(2, 99), (3, 2), (99, 3)]
    tamper(copy, *(f"UPDATE entries SET seq = {new} WHERE seq = {old}" for old, new in moves))
    assert first(copy) == ("reordered", 2, 2)


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ("UPDATE chunks SET data = x'00' WHERE id = 2", ("source", 5, 5)),
        ("DELETE FROM chunks WHERE id = 1", ("source", 1, 1)),
        ("INSERT INTO chunks VALUES (3, x'00')", ("source", None, None)),
        ("UPDATE entries SET events = CAST(events AS BLOB) WHERE seq = 3", ("altered", 3, 3)),
        ("UPDATE ledger SET id = 'another'", ("altered", 1, 1)),
        ("DELETE FROM ledger", ("altered", None, None)),
    ],
)
def test_all_that_the_record_holds_is_covered(copy, change, found):
    tamper(copy, change)
    assert first(copy) == found


@pytest.mark.parametrize(
    "change",
    [
        "DROP TRIGGER entries_no_delete",
        "DROP VIEW events",
        "DROP TABLE players",
        "DROP TABLE entries",
        "ALTER TABLE entries ADD COLUMN note",
        "CREATE TRIGGER quiet BEFORE INSERT ON entries BEGIN SELECT RAISE(IGNORE); END",
    ],
)
def test_a_changed_schema_is_noticed(copy, change):
    sql(copy, change)
    assert first(copy)[0] == "schema"


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ("UPDATE hands SET dealer = 'Dana' WHERE key = 3", 3),
        ("UPDATE hands SET verdict = 'clean'", 2),
        ("UPDATE hands SET misdirected = 0", 2),
        ("UPDATE findings SET settled = 1", 2),
        ("DELETE FROM findings", 2),
        ("DELETE FROM hands WHERE key = 3", 3),
        ("DELETE FROM players WHERE name = 'Ben' AND hand = 5", 5),
        ("INSERT INTO players VALUES (0, 'Chen', 1)", 1),
        ("INSERT INTO players VALUES (7, 'Chen', 1)", 1),
        ("UPDATE findings SET hand = 77", 77),
    ],
)
def test_an_index_that_disagrees_is_noticed_and_mended(copy, change, key):
    sql(copy, change)
    assert first(copy, assess=assess) == ("index", None, key)
    with Ledger(copy, "write") as ledger:
        ledger.rebuild(assess)
    assert not problems(copy, assess=assess)


def test_only_a_checkpoint_catches_truncation(copy):
    kept = checkpoint(copy)
    tamper(copy, "DELETE FROM entries WHERE seq = 5", "DELETE FROM chunks WHERE id = 2")
    with Ledger(copy, "write") as ledger:
        ledger.rebuild(assess)
        assert ledger.verify(assess=assess).ok
        assert "cut short from 5 entries to 4" in ledger.verify(kept).problems[0].message
        store(ledger, hand(104, won=99))
        assert ledger.verify(assess=assess).ok
        assert "rewritten" in ledger.verify(kept).problems[0].message


def test_a_checkpoint_holds_as_its_own_ledger_grows(ledger, tmp_path):
    kept = [ledger.checkpoint()]
    store(ledger, hand(1))
    kept.append(ledger.checkpoint())
    store(ledger, hand(2))
    assert all(ledger.verify(each, assess).ok for each in kept)
    assert first(make(tmp_path / "other.db", hand(1)), against=kept[1])[0] == "checkpoint"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_checkpoint_survives_being_saved(original, path, encoding):
    kept = checkpoint(original)
    path.write_text(f"For your files:\n{kept}\n", encoding, newline="\r\n")
    assert Checkpoint.read(path) == kept
    with pytest.raises(FloorcallError, match="no checkpoint"):
        Checkpoint.parse(str(kept)[:-1])
