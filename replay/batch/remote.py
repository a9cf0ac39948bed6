"""Workers on a Dask cluster, each of which needs the same version of floorcall."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module

from ledger.errors import FloorcallError
from replay.batch.executors import Workers

_PATIENCE = 10  # Seconds to wait for the scheduler, and again for its first worker.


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
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise FloorcallError(f"the Dask scheduler at {address} has no workers") from None
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (CancelledError, dask.KilledWorker, ImportError) as error:
            raise FloorcallError(f"the cluster at {address} gave up the work: {error}") from None
