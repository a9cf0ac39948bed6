"""Whether `verify` keeps up with `import`, and whether a kill in an upgrade loses anything.

python -m benchmarks.upkeep verify [HANDS]
python -m benchmarks.upkeep kills OLD_LEDGER
"""

import random
import shutil
import subprocess
import sys
import time
from collections import Counter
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
    """Kill a migration, and then `reread`. Once run again, each must end as if left alone."""
    start = shutil.copy(old, folder / "old.db")
    with Ledger(start) as ledger:
        kept = ledger.checkpoint()
    for command in ("rebuild", "reread"):
        calm = shutil.copy(start, folder / f"{command}.db")
        with _running(command, calm) as process:
            began = time.monotonic()
            process.wait()
        longest, right = time.monotonic() - began, _outcome(calm, kept)
        chance, states = random.Random(1), []
        while len(states) < KILLS:
            killed = shutil.copy(start, folder / "killed.db")
            with _running(command, killed) as process:
                time.sleep(chance.uniform(0, longest))
                process.kill()
            if process.returncode < 0:
                with Ledger(killed) as ledger:
                    found = ledger.verify(kept)
                assert found.ok
                states.append(found.entries)
                _running(command, killed).wait()
                assert _outcome(killed, kept) == right
        lengths = ", ".join(f"{n} at {length:,}" for length, n in sorted(Counter(states).items()))
        row(f"{KILLS} kills of {command}", "nothing lost", f"entries left: {lengths}")
        start = calm


def _running(command, path):
    """The process, once it has the ledger open."""
    words = [*FLOORCALL, command, "--jobs", "1", "--ledger", path]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None and not Path(f"{path}-wal").exists():
        time.sleep(0.005)
    return process


def _outcome(path, kept):
    with Ledger(path) as ledger:
        assert ledger.verify(kept).ok
        return ledger.count(), ledger.hands(Filters(counted=True)), who_owes(ledger)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        {"verify": time_verify, "kills": kill_upgrades}[sys.argv[1]](Path(scratch), *sys.argv[2:])
