"""The ledger's plug-in, through which it makes its index. See `ledger.store.indexing`."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

import ledger
import replay
from ledger.hand import Hand, Unreadable
from ledger.store import Assessment, Parcel, index
from ledger.store.assessment import Assess
from replay.batch.opening import failed, stored_in
from replay.batch.workers import in_order
from replay.index import assessing
from replay.index.review import review_some
from replay.judging.auditor import unreadable

__all__ = ["project", "review_some", "version"]


@cache
def version() -> str:
    """A digest of the source and the shipped books, so that nobody has to remember to bump it.

    No part is left out: even a reader can bear on the verdict of a hand that is already stored.
    """
    return digest_of(Path(package.__path__[0]) for package in (ledger, replay))


def digest_of(packages: Iterable[Path]) -> str:
    digest = sha256()
    for package in packages:
        for folder, inner, files in os.walk(package):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for name in sorted(each for each in files if each.endswith((".py", ".toml"))):
                text = Path(folder, name).read_bytes().replace(b"\r\n", b"\n")
                digest.update(b"%b %d %b" % (name.encode(), len(text), text))
    return digest.hexdigest()


def project(
    parcels: Iterable[Parcel], jobs: int | None, assess: Assess | None
) -> Iterator[list[tuple[int, index.Projection]]]:
    return in_order(partial(_project, assess or _assess), parcels, jobs)


def _assess(hand: Hand) -> Assessment:
    try:
        return assessing.assess(hand)
    except Exception as error:  # A bug that one hand meets must not close the whole ledger.
        return assessing.of_unreadable(hand, unreadable(failed(hand, error)))


def _project(assess: Assess, parcel: Parcel) -> list[tuple[int, index.Projection]]:
    projections = []
    # Opening them all first keeps each stage in the processor's cache.
    for (key, hand), entries in zip(list(stored_in(parcel)), parcel.entries, strict=True):
        if isinstance(hand, Unreadable):
            projections.append((key, index.of_damaged()))
        else:
            encoded = [text for entry in entries for text in entry.texts()]
            projections.append((key, index.project(hand, assess(hand), encoded)))
    return projections
