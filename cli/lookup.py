"""Finds the hand that a HAND argument means: one in the ledger, or one in a file."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from typer import Exit

from cli.terminal.colour import Paint
from cli.terminal.findings import mistake_lines
from ledger.errors import FloorcallError
from ledger.hand import Hand, Reading, Unreadable

if TYPE_CHECKING:
    from ledger.store import Ledger
    from replay.rules.book import Book

_LISTED = 8  # Hands to offer, when one must be chosen.


class Found(NamedTuple):
    hand: Hand
    key: int | None  # In the ledger. A file's hand has none.


def is_path(ref: str) -> bool:
    """Whether a HAND names a file or a folder, and not a stored hand."""
    return ref == "-" or (bool(ref) and os.path.exists(ref))  # noqa: PTH110 (never raises)


def resolve_hand(
    ref: str,
    ledger: Path,
    hand: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    book: "Book | None" = None,
) -> Found:
    """The one hand that a HAND means: an id or `@key` in the ledger, or a file with `--hand`."""
    if is_path(ref):
        from replay.batch.reading import read_paths

        return Found(
            _pick(read_paths([ref], book, format=format, encoding=encoding), ref, hand), None
        )
    from ledger.store import Ledger, NoLedger, NoSuchHand
    from replay.index.stored_hands import find_standing

    try:
        with Ledger(ledger) as store:
            key = find_standing(store, ref)
            return Found(store.hand(key), key)
    except (NoLedger, NoSuchHand) as error:
        if ref.startswith("@") or ref.isdecimal():
            raise
        is_file = isinstance(error, NoLedger) and Path(ref).suffix
        also = "" if is_file else f", and {error}"
        raise FloorcallError(f"there is no file {ref}{also}{_nearest_file(ref)}") from None


@contextmanager
def open_for_decision(
    ref: str, ledger: Path, find: Callable[["Ledger", str], int] | None = None
) -> Iterator[tuple["Ledger", int]]:
    """The ledger, open for writing, and the key of the stored hand that a decision is about."""
    from ledger.store import Ledger, NoLedger, NoSuchHand
    from replay.index.stored_hands import find_standing

    with ExitStack() as stack:
        try:
            store = stack.enter_context(Ledger(ledger, "write"))
            key = (find or find_standing)(store, ref)
        except (NoLedger, NoSuchHand):
            if not is_path(ref):
                raise
            raise FloorcallError(
                f"{ref} is a file, and a decision is made on a stored hand; import it, and give"
                " the number or @key that `floorcall hands` shows"
            ) from None
        yield store, key


def _nearest_file(ref: str) -> str:
    """Notepad adds `.txt` to a name, and Windows then hides it."""
    path = Path(ref)
    with suppress(OSError, ValueError):
        names = [each.name for each in path.parent.iterdir()]
        for name in get_close_matches(path.name, names, 1, 0.7):
            return f"; did you mean {path.with_name(name)}?"
    return ""


def _pick(readings: Iterator[Reading], name: str, wanted: str | None) -> Hand:
    """A hand by its id, or else by its first line, as `:120`: ids can be missing or repeated."""
    found: list[Reading] = []
    others: list[Reading] = []
    for reading in readings:
        names = (None, _id_of(reading), f"#{_id_of(reading)}", f":{reading.source.line}")
        kept = found if wanted in names else others
        if len(kept) <= _LISTED:
            kept.append(reading)
        if len(found) > _LISTED:
            break
    if len(found) > 1:
        which = "several hands" if wanted is None else f"several hands with the id {wanted}"
        raise FloorcallError(f"{name} holds {which}; choose with --hand: {_choices(found)}")
    if not found and any(isinstance(each, Hand) for each in others):
        raise FloorcallError(f"{name} has no hand {wanted}; it has {_choices(others)}")
    reading = (found or others)[0]
    if isinstance(reading, Unreadable):
        mistakes = mistake_lines(reading.source, reading.cause, reading.line, Paint(on=False))
        print(*mistakes, sep="\n", file=sys.stderr)
        raise Exit(2)
    return reading


def _id_of(reading: Reading) -> str | None:
    return reading.hand if isinstance(reading, Unreadable) else reading.header.hand


def _choices(readings: list[Reading]) -> str:
    ids = list(map(_id_of, readings))
    names = [
        id if id and ids.count(id) == 1 else f":{reading.source.line}"
        for id, reading in zip(ids, readings, strict=True)
    ]
    return ", ".join(names[:_LISTED]) + (" and more" if len(names) > _LISTED else "")
