"""What a source of workers provides, on this machine or on a cluster."""

from collections.abc import Callable
from concurrent.futures import Executor

from attrs import frozen


@frozen
class Workers:
    """An executor's workers. `is_ready` says whether they have started."""

    executor: Executor
    size: int
    is_ready: Callable[[], bool] = lambda: True
    check: Callable[[], None] = lambda: None  # Raises if a slow result can now never come.
    shares_cores: bool = False  # A core was left for this process, so it should take chunks too.
