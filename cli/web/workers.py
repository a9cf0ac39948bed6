"""Processes for the work that would otherwise keep live tables waiting."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from importlib import import_module
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Final, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Receive

T = TypeVar("T")

# What the present request's client sends. The gate sets it, so that no route can forget to.
CLIENT: Final = ContextVar[Receive]("client")

_MOST: Final = 3  # They start as they are needed. Spare ones keep small jobs from queueing.
_GRACE: Final = 1.0  # Seconds that an abandoned job may still take, since a new process costs that.
_SPAWN = get_context("spawn")


class Workers:
    """Each does one job at a time, so that a job can be ended without harm to any other."""

    def __init__(self) -> None:
        self._idle = [_Worker()]
        self._busy: set[_Worker] = set()
        self._vacancies = asyncio.Semaphore(_MOST)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Call this once the request's body is read. The job ends if its client hangs up."""
        work = asyncio.ensure_future(self._run(job, *arguments))
        hang_up = asyncio.ensure_future(_hang_up(CLIENT.get()))
        try:
            await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                return work.result()
            work.cancel()
            await asyncio.wait([work])  # Its files must outlast it.
            raise ClientDisconnect
        except BrokenProcessPool:
            raise HTTPException(503, "the worker process was killed; try again") from None
        finally:
            work.cancel()
            hang_up.cancel()

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.end(wait=True)

    async def _run(self, job: Callable[..., T], *arguments: object) -> T:
        async with self._vacancies:
            worker = self._idle.pop() if self._idle else _Worker()
            try:
                submitted = worker.submit(job, *arguments)
            except BrokenProcessPool:  # It was killed, perhaps for want of memory.
                worker.end()
                submitted = (worker := _Worker()).submit(job, *arguments)
            self._busy.add(worker)
            outcome = asyncio.wrap_future(submitted)
            try:
                return await asyncio.shield(outcome)
            except asyncio.CancelledError:
                await asyncio.wait([outcome], timeout=_GRACE)
                raise
            finally:
                self._busy.remove(worker)
                if outcome.cancel():  # It is still at work. The ledger undoes an unfinished write.
                    worker.end()
                else:
                    outcome.exception()  # Or asyncio would log one that nobody waited for.
                    self._idle.append(worker)


class _Worker:
    """It watches a pipe that only the server holds open, and so ends however the server does."""

    def __init__(self) -> None:
        lifeline, self._held = _SPAWN.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, _SPAWN, _begin, (lifeline,))
        self._pool.submit(os.getpid)  # So that the first job finds it ready.

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        return self._pool.submit(job, *arguments)

    def end(self, wait: bool = False) -> None:
        self._held.close()
        self._pool.shutdown(wait)


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _begin(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on.
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    import_module("cli.web.jobs")


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
