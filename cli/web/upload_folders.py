"""Where uploads wait. They may hold unshown cards, so none must outlive its request."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Final

_PREFIX: Final = "floorcall-upload-"


@contextmanager
def upload_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name, _held(Path(name)):
        yield Path(name)


def clear_stale_uploads() -> None:
    """Remove what a killed server left behind, but nothing that a running one still holds."""
    for body in Path(gettempdir()).glob(f"{_PREFIX}*/body"):  # It is made after the lock is taken.
        with suppress(sqlite3.Error):
            with _held(body.parent):
                pass
            shutil.rmtree(body.parent, ignore_errors=True)


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and goes with its process however that ends."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
