"""Work on many hands, which is done as its results are asked for."""

from collections import deque
from collections.abc import Generator, Iterator
from typing import Generic, TypeVar

from attrs import define, field

from replay.batch.totals import Totals

T = TypeVar("T")


@define
class Share(Generic[T]):
    """One chunk's results."""

    results: list[T] = field(factory=list)
    totals: Totals = field(factory=Totals)


class Run(Generic[T]):
    """Iterate, once, for a result a hand in the input's order. `finish` gives the totals.

    Asking for results that are gone is an error, since none at all would pass for a clean audit.
    """

    def __init__(self, shares: Generator[Share[T], None, None]) -> None:
        self.so_far = Totals()
        self._shares = shares
        self._has_begun = self._is_broken = False

    def __iter__(self) -> Iterator[T]:
        return (result for results in self.by_chunk() for result in results)

    def by_chunk(self) -> Iterator[list[T]]:
        if self._has_begun:
            raise RuntimeError("a run gives its results only once; keep them with list(run)")
        self._has_begun = True
        return self._rest()

    def finish(self) -> Totals:
        """Do what is left of the work, without looking at the results."""
        self._has_begun = True
        deque(self._rest(), maxlen=0)
        return self.so_far

    def close(self) -> None:
        """Give up what is left, and let any workers go."""
        self._is_broken = True
        self._shares.close()

    def _rest(self) -> Iterator[list[T]]:
        while share := self._next():
            self.so_far.add(share.totals)
            yield share.results

    def _next(self) -> Share[T] | None:
        if self._is_broken:
            raise RuntimeError("this run was stopped before its end; start another")
        try:
            return next(self._shares, None)
        except BaseException:
            self._is_broken = True
            raise
