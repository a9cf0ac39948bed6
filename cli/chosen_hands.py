"""The hands that a statistical command is to test: those in files, or those in the ledger."""

from collections.abc import Iterator
from pathlib import Path

from attrs import define

from cli.terminal.streams import complain
from cli.terminal.text import place
from ledger.errors import FloorcallError
from ledger.hand import Hand
from ledger.store import Filters, Ledger
from replay.batch.reading import read_paths
from replay.statistics.glance import stored_hands


@define
class ChosenHands:
    """Iterate for the hands. It complains of what cannot be read, and counts that."""

    paths: list[str] | None
    ledger: Path
    filters: Filters | None
    format: str | None
    encoding: str | None
    unreadable: int = 0

    def __iter__(self) -> Iterator[Hand | tuple[int, Hand]]:
        if self.paths and self.filters:
            raise FloorcallError("filters choose among the ledger's hands; give filters or a PATH")
        if not self.paths:
            with Ledger(self.ledger) as store:
                yield from stored_hands(store, self.filters or Filters())
            return
        for reading in read_paths(self.paths, format=self.format, encoding=self.encoding):
            if isinstance(reading, Hand):
                yield reading
            else:
                complain(f"{place(reading.source.name, reading.line)}: {reading.cause}")
                self.unreadable += 1
