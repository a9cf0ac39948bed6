"""Workers on this machine.

Each has a pipe of its own, so either end learns at once of the other's death. The libraries' pools
share one pipe, and hang if a worker is killed while it sends a result: `ProcessPoolExecutor` did in
20 trials of 20, and loky in 7 of 10. These did in none of 20.
"""

import gc
import multiprocessing
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import wait
from queue import SimpleQueue
from typing import Any, TypeVar

from replay.batch.executors import Workers

R = TypeVar("R")

_IN_THE_PIPE = 2  # Calls to a worker at once, so that the next is waiting when one is done.


@contextmanager
def local_workers(size: int, work: object) -> Iterator[Workers]:
    """Processes that are spawned, as on Windows, and that end when this one does."""
    with _deaf_to_interrupts():
        pool = _Pool([_Worker() for _ in range(size)])
    try:
        # Unpickling the work imports all that it needs.
        started = [pool.submit(bool, work) for _ in range(size)]
        yield Workers(pool, size, lambda: any(each.done() for each in started), shares_cores=True)
    finally:
        for worker in pool.workers:
            worker.process.kill()  # They hold nothing that is still wanted.
            worker.process.join()
        pool.shutdown(cancel_futures=True)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(
            target=_serve, args=(theirs, gc.get_threshold()[0]), daemon=True
        )
        self.process.start()
        theirs.close()
        self._sending, self._receiving = threading.Lock(), threading.Lock()
        self._has_started = False

    def call(self, task: Callable[[], R]) -> R:
        try:
            with self._sending:
                self._await_start()
                self._pipe.send_bytes(pickle.dumps(task))  # If `send` fails, it leaks a buffer.
                self._receiving.acquire()  # Before the next call is sent, to keep replies in order.
            try:
                result: R = self._pipe.recv()
            finally:
                self._receiving.release()
        except (EOFError, OSError) as error:
            raise BrokenExecutor("a worker has ended") from error
        return result

    def _await_start(self) -> None:
        """On Windows, the far end stays open in this process until the worker has taken it.

        So the pipe says nothing of a worker that dies as it starts, and would block for ever.
        """
        if not self._has_started:
            if self._pipe not in wait([self._pipe, self.process.sentinel]):
                raise EOFError
            self._has_started = self._pipe.recv()


class _Pool(ThreadPoolExecutor):
    """Its threads only carry calls to the workers."""

    def __init__(self, workers: list[_Worker]) -> None:
        super().__init__(_IN_THE_PIPE * len(workers))
        self.workers = workers
        self._free: SimpleQueue[_Worker] = SimpleQueue()
        for worker in workers * _IN_THE_PIPE:
            self._free.put(worker)

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        return super().submit(self._carry, partial(fn, *args, **kwargs))

    def _carry(self, task: Callable[[], R]) -> R:
        worker = self._free.get()
        try:
            return worker.call(task)
        finally:
            self._free.put(worker)


def _serve(pipe: Any, gc_threshold: int) -> None:
    """A worker that fails simply ends. The parent does its chunk, and meets any error itself."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    gc.set_threshold(gc_threshold)
    with suppress(Exception):
        pipe.send(True)
        while True:
            pipe.send(pipe.recv()())


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A child inherits this, so that Ctrl-C gives no traceback even while it is starting."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
