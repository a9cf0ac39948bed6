"""Reads a ledger that may not be written to, while somebody else may be writing to it.

SQLite can share a file only through its log, which a reader without permission can join but not
make. Telling SQLite that the file is `immutable` would give torn pages once a writer came. So
where there is no log, the reader takes a private copy, and keeps it if nothing moved meanwhile.
"""

import shutil
from pathlib import Path


def log_of(file: Path, kind: str = "wal") -> Path:
    return file.with_name(f"{file.name}-{kind}")


def is_shared(file: Path) -> bool:
    return log_of(file).exists() and log_of(file, "shm").exists()


def copy_at_rest(file: Path, copy: Path) -> bool:
    """Copy the file, with any log that a crash left. False if a writer came meanwhile."""
    before = _sizes_and_times(file)
    log_of(copy).unlink(missing_ok=True)
    try:
        shutil.copyfile(file, copy)
        if before[1]:
            shutil.copyfile(log_of(file), log_of(copy))
    except FileNotFoundError:
        return False
    return _sizes_and_times(file) == before


def _sizes_and_times(file: Path) -> list[tuple[int, int, int] | None]:
    found: list[tuple[int, int, int] | None] = []
    for each in (file, log_of(file)):
        try:
            stat = each.stat()
            found.append((stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
        except FileNotFoundError:
            found.append(None)
    return found
