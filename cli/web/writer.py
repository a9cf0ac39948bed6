"""The one thread in which live appends take turns."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Final, TypeVar

from ledger.store import Ledger

T = TypeVar("T")

_MOST: Final = 32  # Appends to a commit. The first of them waits for the last.
_REST: Final = 0.004  # Seconds. An import asks for the ledger a little more often than this.


class Writer:
    """Appends that are waiting share one flush to the disk, so a slow disk costs each little.

    None is acknowledged before that flush, and one that fails takes no other with it.
    """

    def __init__(self, path: Path) -> None:
        self._ledger = Ledger(path, "create")
        self._ledger.awaits_review()  # Remakes a stale index now, and not while a table waits.
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: deque[tuple[Future[Any], Callable[[], object]]] = deque()

    async def run(self, append: Callable[..., T], *arguments: object) -> T:
        """Call `append` with the ledger and these arguments."""
        outcome = Future[T]()
        outcome.set_running_or_notify_cancel()  # It goes ahead even if its sender leaves.
        self._waiting.append((outcome, partial(append, self._ledger, *arguments)))
        self._thread.submit(self._commit)
        return await asyncio.wrap_future(outcome)

    def close(self) -> None:
        self._thread.shutdown()
        self._ledger.close()

    def _commit(self) -> None:
        group = [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST))]
        if not group:
            return
        try:
            with self._ledger.together():
                answers = [_attempt(outcome, append) for outcome, append in group]
        except Exception as error:
            answers = [partial(outcome.set_exception, error) for outcome, _ in group]
        for answer in answers:
            answer()
        if group[1:] or self._waiting:
            time.sleep(_REST)  # Busy tables would otherwise never let another writer in.


def _attempt(outcome: Future[T], append: Callable[[], T]) -> Callable[[], None]:
    """Make an append now, and return what will tell its sender."""
    try:
        return partial(outcome.set_result, append())
    except Exception as error:
        return partial(outcome.set_exception, error)
