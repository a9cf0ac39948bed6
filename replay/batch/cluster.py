"""Workers on a Dask cluster, each of which needs the same version of floorcall."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from ledger.errors import FloorcallError
from replay.batch.executors import Workers

_PATIENCE = 10  # Seconds to wait for the scheduler, and for a worker whenever it has none.


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Give this as `jobs`. The scheduler runs a lost worker's chunks again on another."""
    try:
        dask = import_module("distributed")
    except ImportError:
        raise FloorcallError("a cluster needs Dask: pip install 'floorcall[cluster]'") from None
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FloorcallError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            _await_worker(client, f"the Dask scheduler at {address} has no workers")
            lost = f"the cluster at {address} lost its last worker, so the work is unfinished"
            yield Workers(
                client.get_executor(pure=False),
                sum(client.nthreads().values()),
                check=lambda: _await_worker(client, lost),
            )
        except Exception as error:
            if client.status != "running":  # Dask has many ways of saying so.
                gone = f"the Dask scheduler at {address} was lost, so the work is unfinished"
                raise FloorcallError(gone) from None
            if isinstance(error, CancelledError | dask.KilledWorker | ImportError):
                cause = f"the cluster at {address} gave up the work: {error}"
                raise FloorcallError(cause) from None
            raise


def _await_worker(client: Any, complaint: str) -> None:
    """Dask itself would hold a chunk for ever, in case another worker joins."""
    try:
        client.sync(client.wait_for_workers, 1, callback_timeout=_PATIENCE)
    except TimeoutError:
        raise FloorcallError(complaint) from None
