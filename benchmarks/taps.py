"""How long a tap at the Table page takes on loopback, as one hand grows longer.

    python benchmarks/taps.py [--taps 4000]

Two deep stacks raise each other in fixed limit, where heads-up has no cap. The same hand is then
typed into `record`. Exits with 1 if the taps of any stretch miss the target.
"""

import argparse
import asyncio
import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from live import Connection, serving

from ledger.store import Ledger
from replay.live.recording import Recorder

MOST = 100  # Milliseconds, for the median of a stretch.
STRETCH = 25  # Taps.
STAKES = {"small_bet": "4", "big_bet": "8", "small_blind": "2", "big_blind": "4"}
SHEET = """game: holdem; betting: limit 4/8; blinds: 2/4; seat 1: Ana 1000000; seat 2: Ben 1000000
button: 1; Ana posts small blind 2; Ben posts big blind 4"""


async def tap(port: int, taps: int) -> list[float]:
    connection = Connection(*await asyncio.open_connection("127.0.0.1", port))
    players = [{"name": name, "stack": "1000000"} for name in ("Ana", "Ben")]
    table = {"id": "1", "game": "holdem", "betting": "limit", "stakes": STAKES, "players": players}
    scene, waits = json.loads(await connection.post("/tables", json.dumps(table))), []
    for _ in range(taps):
        events = scene["prompt"]["moves"][-1]["events"]
        body = json.dumps({"events": events, "expected_position": scene["position"]})
        began = time.perf_counter()
        answer = await connection.post(f"/tables/@{scene['key']}/taps", body)
        waits.append(1000 * (time.perf_counter() - began))
        scene = json.loads(answer)
    connection.writer.close()
    return waits


def record(path: Path, statements: int) -> list[float]:
    """In CPU time, since no server is waited for."""
    with Ledger(path, "create") as ledger:
        recorder, costs = Recorder(ledger), []
        for each in SHEET.replace("\n", "; ").split("; "):
            recorder.take(each)
        for number in range(statements):
            began = time.process_time()
            recorder.take(f"seat {number % 2 + 1} raises to {8 + 4 * number}")
            costs.append(1000 * (time.process_time() - began))
        return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--taps", type=int, default=4000)
    taps = parser.parse_args().taps
    with TemporaryDirectory() as folder:
        with serving(Path(folder, "tapped.db")) as port:
            waits = asyncio.run(tap(port, taps))
        costs = record(Path(folder, "typed.db"), taps)

    print("actions so far   a tap, ms   a statement, ms of CPU")
    worst = 0.0
    for end in sorted({*(n for n in (25, 100, 250, 500, 1000, 2000, 4000) if n < taps), taps}):
        wait, cost = (median(each[max(0, end - STRETCH) : end]) for each in (waits, costs))
        worst = max(worst, wait)
        print(f"{end:>14,}{wait:>12.1f}{cost:>25.1f}")
    print(f"the slowest stretch took {worst / MOST:.2f} of the {MOST} ms allowed")
    sys.exit(worst >= MOST)


if __name__ == "__main__":
    main()
