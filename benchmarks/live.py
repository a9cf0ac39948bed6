"""Live tables append at once, one event a request, to a server that this script starts.

    python benchmarks/live.py [--tables 20] [--seconds 30] [--import-hands 20000]

Each table sends its next event as soon as the last is acknowledged. At the end, the ledger must
hold exactly the events that were sent. Exits with 1 if it does not, or if a target is missed.
"""

import argparse
import asyncio
import json
import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from attrs import define, evolve, field

from ledger.codec import encode_event
from ledger.events import Event
from ledger.hand import Hand
from ledger.store import Ledger
from replay.dealer import simulate
from replay.judging.ending import SENT

LEAST_RATE = 300  # Events a second.
MOST_P99 = 100  # Milliseconds.
PATIENCE = 300  # Seconds beyond the run's own, after which it is given up.
TOKEN = secrets.token_urlsafe()


@define
class Connection:
    """HTTP/1.1, kept alive. A full client would use more of the machine than the server does."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def post(self, path: str, text: str) -> Any:
        body = text.encode()
        head = f"POST /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {TOKEN}"
        self.writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        (length,) = re.findall(rb"(?i)content-length: ([0-9]+)", headers)
        reply = await self.reader.readexactly(int(length))
        if not headers.startswith(b"HTTP/1.1 2"):
            raise SystemExit(f"POST {path} failed: {reply.decode()}")
        return reply


@define
class Room:
    port: int
    deals: Iterator[Hand]
    sent: dict[int, list[Event]] = field(factory=dict)  # By the hand's key.
    numbers: Iterator[int] = field(factory=count)
    waits: list[float] = field(factory=list)  # In seconds.

    async def connect(self) -> Connection:
        return Connection(*await asyncio.open_connection("127.0.0.1", self.port))

    async def play(self, table: int, until: float) -> None:
        connection = await self.connect()
        while time.perf_counter() < until:
            hand, path, position = next(self.deals), "/hands", ""
            header = evolve(hand.header, hand=str(next(self.numbers)), table=str(table), time=None)
            for event in (header, *hand.events[1:]):
                reply = await self.send(connection, path, position, event)
                path = f"/hands/{reply['ref']}/events"
                position = f'"expected_position":{reply["position"]},'
                if time.perf_counter() > until:
                    break
        connection.writer.close()

    async def send(self, connection: Connection, path: str, position: str, event: Event) -> Any:
        began = time.perf_counter()
        answer = await connection.post(path, f'{{{position}"events":[{encode_event(event)}]}}')
        self.waits.append(time.perf_counter() - began)
        reply = json.loads(answer)
        self.sent.setdefault(reply["key"], []).append(event)
        return reply

    async def upload(self, text: str) -> tuple[bytes, float]:
        began, connection = time.perf_counter(), await self.connect()
        reply = await connection.post("/imports", text)
        connection.writer.close()
        return reply, time.perf_counter() - began


@contextmanager
def serving(ledger: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "cli", "serve", "--port", "0", "--ledger", str(ledger)]
    environment = os.environ | {"FLOORCALL_TOKEN": TOKEN}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            if not (port := re.search(r":([0-9]+)/$", server.stdout.readline())):
                raise SystemExit("the server did not start")
            yield int(port[1])
        finally:
            server.terminate()


async def run(room: Room, tables: int, seconds: float, file: str) -> float:
    """Returns how long the tables played."""
    async with asyncio.timeout(seconds + PATIENCE):
        ready = await room.connect()
        await ready.post("/audit", "")  # The server and its workers have now started.
        ready.writer.close()
        began = time.perf_counter()
        upload = asyncio.create_task(room.upload(file)) if file else None
        await asyncio.gather(*(room.play(table + 1, began + seconds) for table in range(tables)))
        elapsed = time.perf_counter() - began
        if upload:
            reply, took = await upload
            print(f"meanwhile: {json.loads(reply)['added']:,} hands imported in {took:.1f} s")
        return elapsed


def is_faithful(path: Path, sent: dict[int, list[Event]]) -> bool:
    with Ledger(path) as ledger:
        stored = {
            key: [event for _, event in hand.standing()]
            for key, hand in ledger.stream()
            if hand.source.name == SENT
        }
        return stored == sent and not ledger.verify().problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--import-hands", type=int, default=0, help="import as many meanwhile")
    asked = parser.parse_args()

    deals = list(simulate("holdem", 200, seed=1))
    imported = simulate("holdem", asked.import_hands, seed=2) if asked.import_hands else ()
    file = "".join(f"{encode_event(event)}\n" for hand in imported for event in hand.events)
    with TemporaryDirectory() as folder:
        ledger = Path(folder, "live.db")
        with serving(ledger) as port:
            room = Room(port, cycle(deals))
            elapsed = asyncio.run(run(room, asked.tables, asked.seconds, file))
        faithful = is_faithful(ledger, room.sent)

    waits = sorted(1000 * wait for wait in room.waits)
    rate, p99 = len(waits) / elapsed, waits[len(waits) * 99 // 100]
    print(
        f"{asked.tables} tables, {elapsed:.1f} s: {len(waits):,} events, {len(room.sent):,} hands"
    )
    print(f"{rate:,.0f} events/s (target: {LEAST_RATE} or more)")
    print(f"p99 {p99:.0f} ms (target: under {MOST_P99})", end="; ")
    print(f"median {waits[len(waits) // 2]:.0f} ms, longest {waits[-1]:.0f} ms")
    print("no event was lost or doubled" if faithful else "THE LEDGER DIFFERS FROM WHAT WAS SENT")
    sys.exit(not (faithful and rate >= LEAST_RATE and p99 < MOST_P99))


if __name__ == "__main__":
    main()
