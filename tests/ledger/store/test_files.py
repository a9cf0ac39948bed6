"""Files that cannot serve as a ledger are refused in plain words, and left alone."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ledger.store import Ledger, LedgerDamaged, LedgerError, LedgerLocked, NoLedger
from ledger.store.record_tables import PAGE_SIZE
from tests.ledger.store.samples import RULING, add, assess, hand, make, sql, store

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def contents(folder):
    return {f.name: f.read_bytes() for f in folder.iterdir() if not f.name.endswith("-shm")}


def assert_refused(path, cause):
    before = contents(path.parent)
    for mode in ("read", "write", "create"):
        with pytest.raises(LedgerError, match=cause):
            Ledger(path, mode)
    assert contents(path.parent) == before


@pytest.mark.parametrize("mode", ["read", "write"])
def test_only_creating_makes_a_file(path, mode):
    with pytest.raises(NoLedger):
        Ledger(path, mode)
    assert not contents(path.parent)


def test_reading_leaves_no_trace_and_cannot_write(path):
    before = contents(make(path, hand(1)).parent)
    with Ledger(path) as ledger:
        assert ledger.verify(assess=assess).ok
        with pytest.raises(LedgerError, match="reading only"):
            store(ledger, hand(2))
    assert contents(path.parent) == before


def test_an_empty_file_can_become_a_ledger(path):
    path.touch()
    with pytest.raises(NoLedger):
        Ledger(path)
    assert sql(make(path, hand(1)), "PRAGMA journal_mode") == [("wal",)]


def test_a_path_that_can_hold_no_file_is_explained(tmp_path):
    with pytest.raises(LedgerError, match="is a folder"):
        Ledger(tmp_path, "create")
    with pytest.raises(LedgerError, match="folder does not exist"):
        Ledger(tmp_path / "absent" / "floorcall.db", "create")


@pytest.mark.parametrize("data", [b"x", b"hand: 1\n", b"hand: 1\n" * 999], ids=len)
def test_a_file_that_is_no_database_is_refused(path, data):
    path.write_bytes(data)
    assert_refused(path, "not a floorcall ledger")


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_another_programs_database_is_refused(path, journal):
    sql(path, f"PRAGMA journal_mode = {journal}")
    sql(path, "CREATE TABLE entries (note)")
    assert_refused(path, "another program's database")


def test_a_newer_ledger_is_refused(path):
    with Ledger(make(path, hand(1)), "write") as ledger:
        sql(path, "PRAGMA user_version = 99")
        with pytest.raises(LedgerError, match="version 99"):
            store(ledger, hand(2))
    assert_refused(path, "use a newer floorcall")


@posix
def test_a_newer_ledger_keeps_the_log_that_a_crash_left(path):
    crashed = path.parent / "crashed"
    crashed.mkdir()
    with closing(sqlite3.connect(make(path, hand(1)))) as connection:
        connection.execute("PRAGMA user_version = 99")
        for suffix in ("", "-wal"):
            shutil.copy(f"{path}{suffix}", crashed)
    assert_refused(crashed / path.name, "version 99")


def test_a_file_cut_short_is_refused(path):
    path.write_bytes(make(path, hand(1)).read_bytes()[: 3 * PAGE_SIZE])
    assert_refused(path, "is damaged")


def test_a_ruined_page_fails_verification_and_takes_no_append(path):
    [(page,)] = sql(make(path, hand(1)), "SELECT rootpage FROM sqlite_master WHERE name='entries'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE_SIZE)
        file.write(b"\xff" * PAGE_SIZE)
    before = contents(path.parent)
    with Ledger(path, "write") as ledger:
        assert ledger.verify().problems[0].kind == "file"
        with pytest.raises(LedgerDamaged):
            ledger.hand(1)
        with pytest.raises(LedgerDamaged):
            store(ledger, hand(2))
    assert contents(path.parent) == before


def test_a_lock_stops_writers_and_not_readers(path):
    with (
        Ledger(make(path, hand(1)), "write", timeout=0.05) as ledger,
        closing(sqlite3.connect(path)) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LedgerLocked, match="locked by another program"):
            add(ledger, 1, RULING)
        other.rollback()
        assert add(ledger, 1, RULING).position == 6


@contextmanager
def ordinary_user():
    """Permissions do not bind the superuser."""
    if os.getuid():
        yield
        return
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_ledger_can_be_read_and_verified(file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as folder:
        path = make(Path(folder, "floorcall.db"), hand(1))
        before = contents(path.parent)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with ordinary_user():
            with pytest.raises(LedgerError, match="read-only"):
                Ledger(path, "write")
            with Ledger(path) as ledger:
                assert ledger.verify(assess=assess).hands == 1
        assert contents(path.parent) == before


def test_a_backup_never_overwrites(ledger, path, tmp_path):
    store(ledger, hand(1))
    ledger.backup(tmp_path / "copy.db")
    store(ledger, hand(2))
    for taken in (tmp_path / "copy.db", path):
        with pytest.raises(LedgerError, match="already exists"):
            ledger.backup(taken)
    with pytest.raises(LedgerError, match="absent"):
        ledger.backup(tmp_path / "absent" / "copy.db")
    with Ledger(tmp_path / "copy.db") as copy:
        assert (copy.id, copy.count(), copy.verify(assess=assess).ok) == (ledger.id, 1, True)
        assert ledger.verify(copy.checkpoint(), assess).ok


def test_an_unknown_mode_is_not_taken_for_writing(path):
    with pytest.raises(LedgerError, match="read, write, create"):
        Ledger(path, "r")
