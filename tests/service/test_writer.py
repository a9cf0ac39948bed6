import asyncio
import threading

import pytest

from cli.web.writer import Writer
from ledger.events import HandStarted
from ledger.hand import Hand
from ledger.store import Ledger, LedgerError
from replay import live


def start(ledger, number):
    return live.start(ledger, Hand((HandStarted(game="holdem", hand=number),))).key


def fail_halfway(ledger, number):
    with ledger._db.writing():
        start(ledger, number)
        raise LedgerError("only this append fails")


def lose_the_transaction(ledger, number):
    """As SQLite does when the disk is full."""
    with ledger._db.writing():
        ledger._db.connection.rollback()
        raise LedgerError("the disk is full")


async def in_one_commit(path, appends):
    writer, go = Writer(path), threading.Event()
    writer._thread.submit(go.wait)  # So that they all queue up.
    waiting = [asyncio.create_task(writer.run(each, str(n))) for n, each in enumerate(appends)]
    await asyncio.sleep(0)
    go.set()
    outcomes = await asyncio.gather(*waiting, return_exceptions=True)
    writer.close()
    return outcomes


@pytest.mark.parametrize(
    ("trouble", "stored"),
    [(start, ["0", "1", "2"]), (fail_halfway, ["0", "2"]), (lose_the_transaction, [])],
)
def test_exactly_the_acknowledged_appends_are_stored(tmp_path, trouble, stored):
    outcomes = asyncio.run(in_one_commit(tmp_path / "live.db", [start, trouble, start]))
    assert [str(n) for n, each in enumerate(outcomes) if isinstance(each, int)] == stored
    with Ledger(tmp_path / "live.db") as ledger:
        assert [listing.number for listing in ledger.hands()] == stored
        assert not ledger.verify().problems
