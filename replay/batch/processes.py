"""Workers on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from ledger.formats.catalog import formats
from replay.batch.workers import Crew

_MOST = 61  # Windows can wait on no more.


@contextmanager
def local_crew(size: int, work: object) -> Iterator[Crew]:
    """Processes that are spawned, as on Windows, and that end when this one does."""
    size = min(size, _MOST)
    pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        with _deaf_to_interrupts():
            started = [pool.submit(_warm_up, work) for _ in range(size)]
        yield Crew(pool, size, lambda: any(each.done() for each in started), shares_cores=True)
    finally:
        pool.shutdown(cancel_futures=True)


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


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _warm_up(work: object) -> None:
    """Unpickling the work has imported what it needs, all but the readers."""
    formats()
