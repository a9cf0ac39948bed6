"""The real `floorcall import`, killed and raced. FLOORCALL_KILLS=25 runs it at full length."""

import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from ledger.formats.jsonl import write_events
from ledger.store import Ledger, NoLedger
from replay.dealer import simulate_table
from replay.index.assessing import assess

KILLS = int(os.environ.get("FLOORCALL_KILLS", "2"))
HANDS = 200 * KILLS


@pytest.fixture(scope="module")
def bulk(tmp_path_factory):
    path = tmp_path_factory.mktemp("bulk") / "hands.jsonl"
    path.write_text("".join(map(write_events, simulate_table("holdem", HANDS))), "utf-8")
    return path


def importer(bulk, ledger):
    command = [sys.executable, "-m", "cli", "import", bulk, "--ledger", ledger]
    return subprocess.Popen(command, cwd=Path(__file__).parents[3], stdout=subprocess.DEVNULL)


def stored(path):
    with suppress(NoLedger), Ledger(path) as ledger:
        return ledger.count()
    return 0


def assert_whole(path):
    with Ledger(path) as ledger:
        places = [int(each.number) % 10**6 for each in ledger.hands()]
        assert sorted(places) == list(range(1, HANDS + 1))
        assert ledger.verify(assess=assess).ok
        assert not ledger.awaits_review()


def test_an_import_that_is_killed_at_random_loses_and_doubles_nothing(bulk, tmp_path):
    path, chance = tmp_path / "room.db", random.Random(1)
    for _ in range(KILLS):
        seen = before = stored(path)
        with importer(bulk, path) as process:
            while seen == before and process.poll() is None:
                time.sleep(0.02)
                seen = stored(path)
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
        assert stored(path) >= seen
    assert importer(bulk, path).wait() == 0
    assert_whole(path)


def test_two_importers_at_once_store_each_hand_once(bulk, tmp_path):
    both = [importer(bulk, tmp_path / "room.db") for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert_whole(tmp_path / "room.db")
