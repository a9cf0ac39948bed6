"""Processes for the work that would otherwise keep live tables waiting."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Final, TypeVar

from starlette.exceptions import HTTPException

T = TypeVar("T")

_MOST: Final = 3  # They start as they are needed. Spare ones keep small jobs from queueing.
_SPAWN = get_context("spawn")


class Workers:
    """Each watches a pipe that only the server holds open, and so ends however the server does."""

    def __init__(self) -> None:
        self._lifeline, self._held = _SPAWN.Pipe(duplex=False)
        self._pool = self._new_pool()

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        try:
            future = self._pool.submit(job, *arguments)
        except BrokenProcessPool:  # A worker was killed, perhaps for want of memory.
            self._pool = self._new_pool()
            future = self._pool.submit(job, *arguments)
        try:
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            raise HTTPException(503, "the worker process was killed; try again") from None
        except asyncio.CancelledError:  # Nothing but a shutdown cancels a request.
            raise HTTPException(503, "the server is stopping; try again later") from None

    def close(self) -> None:
        self._held.close()
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(_MOST, _SPAWN, _begin, (self._lifeline,))
        pool.submit(os.getpid)  # So that the first job finds one ready.
        return pool


def _begin(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on.
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    import_module("cli.web.jobs")


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
