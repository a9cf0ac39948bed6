"""A file that was sent to the service, and what can be done with it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import frozen

from cli.web.dispute import dispute_page
from cli.web.jobs.view import View
from ledger.codec import compact_json
from ledger.errors import BadRecord
from ledger.formats.reading import Piece, split_stream
from ledger.hand import Reading, Unreadable
from ledger.store import NoSuchHand
from replay.batch.importing import Imported, import_pieces
from replay.batch.opening import failed, readings_in
from replay.batch.totals import Totals
from replay.judging.auditor import judge, unreadable
from replay.judging.report import Report
from replay.rules.book import Book
from replay.story import Story, tell


@frozen
class Upload:
    folder: Path  # Holds the body, and a reply that may be as large.
    name: str  # Only a label.
    format: str | None
    encoding: str | None
    book: Book | None
    view: View

    @property
    def body(self) -> Path:
        return self.folder / "body"

    def audit(self) -> Path:
        return self._reply((self._report(each).as_dict() for each in self._readings()), {})

    def store(self, ledger: Path) -> Path:
        counts = {"added": 0, "duplicates": 0, "unreadable": 0}

        def hands() -> Iterator[dict[str, Any]]:
            run: Iterable[Imported[Report]] = import_pieces(self._pieces(), ledger, self.book)
            for report, key, is_new in run:
                counts["added" if is_new else "duplicates" if key else "unreadable"] += 1
                yield report.as_dict() | {"ref": key and f"@{key}", "added": is_new}

        return self._reply(hands(), counts)

    def frames(self, index: int, reveal: bool) -> dict[str, Any]:
        return self._story(index, reveal).as_dict()

    def dispute(self, index: int, reveal: bool) -> str:
        return dispute_page(self._story(index, reveal))

    def _pieces(self) -> Iterator[Piece]:
        with self.body.open("rb") as file:
            yield from split_stream(file, self.name, format=self.format, encoding=self.encoding)

    def _readings(self) -> Iterator[Reading]:
        uncounted = Totals()
        return (reading for piece in self._pieces() for reading in readings_in([piece], uncounted))

    def _report(self, reading: Reading) -> Report:
        try:
            return self.view.report(judge(reading, self.book), reading, self.book)
        except Exception as error:  # One hand's trouble costs only that hand.
            return self.view.report(unreadable(failed(reading, error)), reading, self.book)

    def _story(self, index: int, reveal: bool) -> Story:
        reading = next(islice(self._readings(), index, None), None)
        if reading is None:
            raise NoSuchHand(f"{self.name} has no hand at index {index}; the first is at 0")
        with self.view.discreetly():
            if isinstance(reading, Unreadable):
                raise BadRecord(reading.cause, reading.line)
            return tell(reading, self.book, reveal=reveal)

    def _reply(self, hands: Iterable[dict[str, Any]], counts: dict[str, int]) -> Path:
        """Written a hand at a time. The counts come last, when they are complete."""
        path = self.folder / "reply.json"
        with path.open("w", encoding="ascii") as file:
            file.write('{"hands":[')
            for place, hand in enumerate(hands):
                file.write(f"{',' if place else ''}{compact_json(hand)}")
            rest = "".join(f',"{name}":{count}' for name, count in counts.items())
            file.write(f"]{rest}}}")
        return path
