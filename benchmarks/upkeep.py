"""Whether `verify` keeps up with `import`, and whether a kill in an upgrade loses anything.

python -m benchmarks.upkeep verify [HANDS]
python -m benchmarks.upkeep kills OLD_LEDGER
"""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import samples
from benchmarks.measure import FLOORCALL, measure, row
from ledger import Filters, Ledger
from replay import who_owes

KILLS = 25


def time_verify(folder, hands="100000"):
    texts = [samples.as_pokerstars([hand]) for hand in samples.plain_holdem(2000)]
    samples.write_copies(texts, int(hands), folder / "hands.txt")
    for work in (("import", folder / "hands.txt"), ("verify",)):
        cost = measure(*FLOORCALL, *work, "--ledger", folder / "hands.db")
        row(f"{work[0]} {int(hands):,} hands", f"{cost.wall:.1f} s wall, {cost.cpu:.1f} s CPU", "")


def kill_upgrades(folder, old):
    """Kill `reread`, which first migrates the ledger. It must end as one that was left alone."""
    calm, killed = (shutil.copy(old, folder / name) for name in ("calm.db", "killed.db"))
    with Ledger(calm) as ledger:
        kept = ledger.checkpoint()
    began = time.monotonic()
    _reread(calm).wait()
    longest, chance, seen, kills = time.monotonic() - began, random.Random(1), [], 0
    while kills < KILLS:
        with _reread(killed) as process:
            try:
                process.wait(chance.uniform(0.1, 1) * longest)
            except subprocess.TimeoutExpired:
                process.kill()
        if process.returncode < 0:
            kills += 1
            with Ledger(killed) as ledger:
                assert ledger.verify(kept).ok
            with closing(sqlite3.connect(killed)) as connection:
                seen += connection.execute("PRAGMA user_version").fetchone()
        else:
            assert _outcome(killed, kept) == _outcome(calm, kept)
            shutil.copy(old, killed)
    _reread(killed).wait()
    assert _outcome(killed, kept) == _outcome(calm, kept)
    row(f"{KILLS} kills", "nothing lost", f"{seen.count(1)} before the migration was done")


def _reread(path):
    command = [*FLOORCALL, "reread", "--jobs", "1", "--ledger", path]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _outcome(path, kept):
    with Ledger(path) as ledger:
        assert ledger.verify(kept).ok
        return ledger.count(), ledger.hands(Filters(counted=True)), who_owes(ledger)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        {"verify": time_verify, "kills": kill_upgrades}[sys.argv[1]](Path(scratch), *sys.argv[2:])
