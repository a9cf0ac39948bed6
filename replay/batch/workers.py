"""Runs independent chunks of work on an executor, and gives the results in the chunks' order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import AbstractContextManager, suppress
from itertools import chain, islice
from typing import Final, TypeAlias, TypeVar

from replay.batch.executors import Workers

C = TypeVar("C")
R = TypeVar("R")

WORTH_WORKERS: Final = 16  # Chunks. Fewer are done about as soon as a worker has started.
_BACKLOG = 3  # Chunks in a worker's hands, so that it never waits for the next.
_SLOW = 1  # Seconds that a result may take before the workers are looked in on.
_WINDOW = 8  # Chunks a core that may wait for an earlier one. This bounds the memory.


# A number of cores, workers from elsewhere, or `None` for every core if the input is large.
Jobs: TypeAlias = int | AbstractContextManager[Workers] | None


def in_order(work: Callable[[C], R], chunks: Iterable[C], jobs: Jobs) -> Generator[R, None, None]:
    """As `map`. The work, the chunks and the results must all pickle."""
    if jobs is None or isinstance(jobs, int):
        cores, least = (jobs, 2) if jobs else (_cores(), WORTH_WORKERS)
        chunks = iter(chunks)
        first = list(islice(chunks, least if cores > 1 else 0))
        chunks = chain(first, chunks)
        if len(first) < least:
            yield from map(work, chunks)
            return
        from replay.batch.processes import local_workers  # Most runs never need it.

        jobs = local_workers(cores - 1, work)
    with jobs as workers:
        yield from _shared_out(work, chunks, workers)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _shared_out(work: Callable[[C], R], chunks: Iterable[C], workers: Workers) -> Iterator[R]:
    waiting: deque[tuple[C, Future[R]]] = deque()

    def begin(chunk: C) -> Future[R]:
        busy = sum(not future.done() for _, future in waiting) >= _BACKLOG * workers.size
        if workers.is_ready() and not (busy and workers.shares_cores):
            with suppress(BrokenExecutor):
                return workers.executor.submit(work, chunk)
        done: Future[R] = Future()
        done.set_result(work(chunk))
        return done

    def finish() -> R:
        chunk, future = waiting.popleft()
        while not wait([future], _SLOW).done:
            workers.check()
        try:
            return future.result()
        except (BrokenExecutor, CancelledError):
            return work(chunk)  # A worker was killed, which must not cost its hands.

    for chunk in chunks:
        waiting.append((chunk, begin(chunk)))
        while waiting and (waiting[0][1].done() or len(waiting) > _WINDOW * (workers.size + 1)):
            yield finish()
    while waiting:
        yield finish()
