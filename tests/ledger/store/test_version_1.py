"""A ledger from the first release, which every later one must open. Never make it afresh."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.events import Transfer, Won
from ledger.formats.files.reading import read_text
from ledger.store import Checkpoint, Ledger
from replay import audit_ledger, void
from tests.ledger.store.samples import sql, store

ROOT = Path(__file__).parents[3]
KEPT = Checkpoint.read(ROOT / "fixtures/ledgers/version-1.checkpoint")
MANUAL = (ROOT / "docs/ledger.md").read_text("utf-8")


@pytest.fixture
def old(path):
    return shutil.copy(ROOT / "fixtures/ledgers/version-1.db", path)


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_it_verifies_and_reads(old):
    with Ledger(old) as ledger:
        assert ledger.verify(KEPT).ok
        assert [listing.number for listing in ledger.hands()] == ["101", "102", "103"]
        assert ledger.hand(2).lines == tuple(range(13, 36))
        *_, won, ruling = ledger.hand(ledger.find("103")).events
    assert (won, ruling.transfers) == (Won(3, 570), (Transfer(3, 2, 570),))


def test_it_audits(old):
    with Ledger(old) as ledger:
        reports = list(audit_ledger(ledger))
    assert [[finding.code for finding in r.findings] for r in reports] == [[], [], ["wrong-winner"]]
    assert "Kings beat nines" in reports[2].findings[0].settled


def test_it_knows_its_hands_again_and_takes_more(old):
    with Ledger(old, "write") as ledger:
        text = ledger.hand(1).source.text + ledger.hand(2).source.text
        assert store(ledger, *read_text(text)).duplicates == 2
        void(ledger, 1, by="Eve", why="Fouled deck")
        assert ledger.verify(KEPT).ok


def test_the_manuals_queries(old):
    one_hand, rake, winners, decisions = (sql(old, query) for query in examples("sql"))
    assert [row[0] for row in one_hand] == list(range(12))
    assert one_hand[7] == (7, "raised", 3, '{"type":"raised","seat":3,"to":300}')
    assert rake == [("USD", 2, 60)]
    assert winners == [("Chen", 2), ("Ben", 1)]
    assert decisions == [(3, "ruling", "Eve", "Kings beat nines")]


def test_the_manuals_own_check_of_the_chain(old):
    names = {}
    exec(*examples("python"), names)
    with closing(sqlite3.connect(old)) as connection:
        assert names["head"](connection) == KEPT.head
