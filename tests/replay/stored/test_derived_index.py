"""The index is a function of the record, and `verify` holds it to that."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Filters, Ledger, read_text
from ledger.events import Seated
from ledger.store import prepare
from ledger.store.index_tables import INDEX
from replay import audit_stored, live, rule, simulate_table, void, who_owes
from replay.batch.indexer import digest_of
from replay.index.assessing import for_storing
from replay.index.review import review
from tests.ledger.store.samples import sql
from tests.ledger.store.test_files import ordinary_user, posix
from tests.replay.stored.samples import EVE, MISPAID, SHOWDOWN, Room, headed

KILL_POT = """hand: 70
game: holdem; betting: limit 4/8; blinds: 2/4; kill: full; table: Elm; rules: wsop-live
seat 1: Ana 200; seat 2: Ben 200; seat 3: Chen 200; button: 3
Ana posts small blind 2; Ben posts big blind 4; Chen posts kill 8
Ana folds; Ben folds; Chen takes back 4; Chen wins 10
"""


def unreviewed(ledger, text):
    ledger.append(prepare(for_storing(hand)[:2] for hand in read_text(text, "late.hand")))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """It has a row in every table of the index."""
    path = tmp_path_factory.mktemp("original") / "room.db"
    with Room(path, "create") as room:
        room.add(MISPAID).add(SHOWDOWN).add(KILL_POT)
        rule(room, 1, **EVE, payments=["Ben:Ana:5"], codes=["wrong-winner"])
        unreviewed(room, headed(MISPAID, "table: Oak", 9))
        assert room.verify().ok
    return path


@pytest.fixture
def copy(original, tmp_path):
    return shutil.copy(original, tmp_path / "copy.db")


def problems(path):
    with Ledger(path) as ledger:
        return [problem.kind for problem in ledger.verify().problems]


TABLES = [table for table in INDEX if table != "index_version"]


@pytest.mark.parametrize("table", TABLES)
def test_a_change_to_any_column_of_any_table_is_caught(original, tmp_path, table):
    key = ", ".join(INDEX[table].key)
    first = f"({key}) IN (SELECT {key} FROM {table} LIMIT 1)"
    changes = [f"DELETE FROM {table} WHERE {first}"]
    for _, column, kind, *_ in sql(original, f"PRAGMA table_info({table})"):
        other = {"INTEGER": f"coalesce({column}, 0) + 100", "TEXT": "'[7]'", "BLOB": "x'07'"}[kind]
        changes.append(f"UPDATE {table} SET {column} = {other} WHERE {first}")
    for change in changes:
        path = shutil.copy(original, tmp_path / "copy.db")
        sql(path, change)
        assert problems(path) in (["index"], ["removed"]), change


def test_the_index_has_no_other_table(original):
    tables = {
        name for (name,) in sql(original, "SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    assert tables == {*INDEX, "ledger", "chunks", "entries"}


def test_a_stale_index_is_neither_trusted_nor_taken_for_tampering(copy):
    sql(copy, "UPDATE index_version SET version = 'older'")
    sql(copy, "UPDATE hands SET verdict = 'clean'")
    with Ledger(copy) as ledger:
        assert (ledger.verify().ok, ledger.verify().stale) == (True, True)
        assert ledger.listing(5).verdict == "violation"
        assert (ledger.verify().ok, ledger.verify().stale) == (True, False)


@pytest.mark.parametrize("file", ["checks/new.py", "books/tda.toml", "formats/phh.py"])
def test_the_version_follows_the_source(tmp_path, file):
    path = tmp_path / file
    path.parent.mkdir()
    digests = set()
    for text in (b"cap = 3\n", b"cap = 3\r\n", b"cap = 4\n"):
        path.write_bytes(text)
        digests.add(digest_of([tmp_path]))
    assert len(digests) == 2


@posix
@pytest.mark.parametrize("stale", [False, True])
@pytest.mark.parametrize("writer_is_first", [False, True])
def test_a_reader_that_may_not_write_is_right_while_another_does(original, stale, writer_is_first):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(original, folder))
        if stale:
            sql(path, "UPDATE index_version SET version = 'older'")
            sql(path, "DELETE FROM reviews")
        path.parent.chmod(0o755)
        writer = Room(path, "write") if writer_is_first else None
        path.chmod(0o444)
        with ordinary_user():
            reader = Ledger(path)
        path.chmod(0o644)
        with reader:
            with ordinary_user():
                assert [debt.amount for debt in who_owes(reader).debts] == [20]
                assert list(who_owes(reader).left_out) == [1]
            with writer or Room(path, "write") as writer:
                writer.keep(simulate_table("holdem", 40, seed=1))
            assert reader.verify().ok
            assert reader.count() == (44 if writer_is_first else 4)


def test_a_reader_finishes_the_comparing_by_itself_while_the_ledger_is_locked(copy):
    with closing(sqlite3.connect(copy)) as other, Ledger(copy, timeout=0.05) as reader:
        other.execute("BEGIN IMMEDIATE")
        assert [debt.amount for debt in who_owes(reader).debts] == [20]


def doctored(hand):
    """With chips gone from a stack, so that it follows from no hand and conflicts with its twin."""
    at = next(at for at, event in enumerate(hand.events) if type(event) is Seated)
    seated = evolve(hand.events[at], stack=hand.events[at].stack + 1)
    return evolve(hand, events=(*hand.events[:at], seated, *hand.events[at + 1 :]))


EVENING = list(simulate_table("holdem", 12, seed=3, betting="limit", players=4))
STEPS = st.tuples(
    st.sampled_from(EVENING), st.sampled_from(["store", "doctor", "live", "void"]), st.booleans()
)


@settings(max_examples=settings().max_examples // 8, deadline=None)
@given(st.lists(STEPS, min_size=6, max_size=16))
def test_the_index_is_the_same_in_whatever_steps_the_record_grew(steps):
    with tempfile.TemporaryDirectory() as folder, Room(Path(folder, "a.db"), "create") as room:
        for hand, way, is_read in steps:
            if way == "live":
                half = len(hand.events) // 2
                begun = live.start(room, type(hand)(hand.events[:half]))
                review(room)
                live.append(room, begun.key, hand.events[half:], begun.position)
            elif way == "void":
                review(room)
                for listing in room.hands(Filters(counted=True), 1):
                    void(room, listing.key, **EVE, record_only=is_read)
            else:
                room.append(prepare([for_storing(doctored(hand) if way == "doctor" else hand)[:2]]))
            if is_read:
                review(room)
        assert room.verify().problems == ()


def test_more_copies_than_are_compared_each_with_each_still_count_once(room):
    for copy in range(36):
        unreviewed(room, f"{MISPAID}note: copy {copy}\n")
        if copy in (20, 31):
            review(room)
    assert [debt.amount for debt in who_owes(room).debts] == [20]
    assert audit_stored(room, 36).verdict == "violation"
