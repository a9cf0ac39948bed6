"""Real processes that race for one file, are killed, or run out of disk."""

import multiprocessing
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress

import pytest

from ledger.events import Commented
from ledger.store import Ledger, NoLedger, StalePosition
from tests.ledger.store.samples import assess, hand, make, store
from tests.ledger.store.workers import fill_the_disk, import_and_report, import_hands, open_at

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(["sqlite_utils", "cattrs", "ledger.store"])
else:
    PROCESSES = multiprocessing.get_context("spawn")


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(3, PROCESSES) as pool:
        yield pool


def numbers(ledger):
    return [int(listing.number) for listing in ledger.hands()]


def test_an_acknowledged_append_survives_a_kill(path):
    chance, stored = random.Random(1), 0
    for _ in range(25):
        hear, tell = PROCESSES.Pipe(duplex=False)
        importer = PROCESSES.Process(target=import_and_report, args=(path, stored, tell))
        importer.start()
        tell.close()
        acknowledged = hear.recv()
        time.sleep(chance.uniform(0, 0.02))
        importer.kill()
        importer.join()
        with hear, suppress(EOFError, OSError):
            while True:
                acknowledged = hear.recv()
        with suppress(NoLedger), Ledger(path) as ledger:
            stored = ledger.count()
        assert stored >= acknowledged
        assert stored % 10 == 0  # A batch is stored whole or not at all.
    import_hands(path, stored + 20)
    with Ledger(path) as ledger:
        assert numbers(ledger) == list(range(1, stored + 21))
        assert ledger.verify(assess=assess).ok


def test_racing_creators_agree_on_one_ledger(pool, tmp_path):
    for attempt in range(10):
        path, moment = tmp_path / f"{attempt}.db", time.time() + 0.02
        assert len(set(pool.map(open_at, [path] * 3, [moment] * 3))) == 1


def test_importers_a_live_table_readers_and_backups_work_at_once(pool, path, tmp_path):
    with Ledger(make(path, hand(1)), "write") as ledger:
        importers = [pool.submit(import_hands, path, 600) for _ in range(2)]
        position = 5
        while not all(importer.done() for importer in importers):
            said = [Commented(str(position))]
            position = ledger.extend(1, said, position, assessment=assess(hand(1))).position
            ledger.backup(copy := tmp_path / f"{position}.db")
            with Ledger(copy) as backup:
                assert backup.verify(assess=assess).ok
                assert ledger.verify(backup.checkpoint(), assess).ok
        # Hand 1 has grown into another hand, so an importer may store it once more.
        assert sum(importer.result() for importer in importers) == ledger.count() - 1
        assert [n for n in numbers(ledger) if n > 1] == list(range(2, 601))
        assert len(ledger.hand(1).events) == position


@pytest.mark.parametrize("shared", [True, False])
def test_of_writers_at_one_position_exactly_one_wins(ledger, path, shared):
    def speak(n):
        with Ledger(path, "write") as own, suppress(StalePosition):
            writer = ledger if shared else own
            return writer.extend(1, [Commented(str(n))], 5, assessment=assess(hand(1)))

    store(ledger, hand(1))
    with ThreadPoolExecutor(8) as threads:
        assert sum(map(bool, threads.map(speak, range(8)))) == 1
    assert len(ledger.hand(1).events) == 6


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("room", [0, 40_000, 600_000])
def test_a_full_disk_is_explained_and_loses_nothing(pool, path, room):
    acknowledged, error = pool.submit(fill_the_disk, make(path, hand(1)), room).result()
    assert "disk is full" in str(error)
    with Ledger(path, "write") as ledger:
        assert numbers(ledger) == list(range(1, acknowledged + 1))
        assert ledger.verify(assess=assess).ok
        assert store(ledger, hand(10**6)).added == 1
