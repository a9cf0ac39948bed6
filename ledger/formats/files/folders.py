"""Finds the files under a path."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, TypeAlias

from attrs import frozen

STDIN: Final = "-"
Paths: TypeAlias = str | Path | Iterable[str | Path]


@frozen
class Skipped:
    """Something in a folder or an archive that is plainly not a hand history."""

    name: str
    cause: str


def walk(top: Path) -> Iterator[Path | Skipped | OSError]:
    """Every file under a path, in order of name. Links never lead into a folder twice."""
    entered: set[str] = set()
    waiting = [top]
    while waiting:
        path = waiting.pop()
        try:
            if not path.is_dir():
                path.stat()  # A link to nothing is an error: it may have led to hands.
                plain = path is top or path.is_file()  # Opening a pipe might wait for ever.
                yield path if plain else Skipped(name_of(path), "this is not a file")
            elif path is not top and path.name.startswith("."):
                yield Skipped(name_of(path), "this is a hidden folder")
            elif (real := os.path.realpath(path)) not in entered:
                entered.add(real)
                waiting += sorted(path.iterdir(), key=lambda entry: entry.name, reverse=True)
        except OSError as error:
            yield error


def name_of(path: str | Path) -> str:
    """A path as text that can be printed and stored, even if its bytes are not Unicode."""
    return str(path).encode(errors="replace").decode()


def each_path(paths: Paths) -> Iterable[str | Path]:
    return [paths] if isinstance(paths, str | Path) else paths


def total_size(paths: Paths) -> int:
    """The bytes that reading these paths will report as progress. Pipes count for nothing."""
    total = 0
    for path in (Path(path) for path in each_path(paths) if str(path) != STDIN):
        for file in walk(path):
            if isinstance(file, Path):
                with suppress(OSError):
                    total += file.stat().st_size
    return total
