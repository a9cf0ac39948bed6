"""A file that was sent to the service, and what can be done with it."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import asdict, frozen

from cli.web.dispute import dispute_page
from cli.web.jobs.view import View, payment
from ledger.codec import compact_json
from ledger.errors import BadRecord, FloorcallError
from ledger.formats.files.reading import Piece, split_stream
from ledger.formats.format import MAX_HAND
from ledger.hand import Reading, Source, Unreadable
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

    def audit(self, detail: bool = False) -> Path:
        totals = Totals()
        skipped: dict[str, Any] = {}

        def hands() -> Iterator[dict[str, Any]]:
            for reading in self.readings(totals):
                report = self._report(reading)
                yield report.as_dict() | (_details(report, reading) if detail else {})
            if detail:
                named = [{"name": each.name, "cause": each.cause} for each in totals.skipped]
                skipped.update(skipped=named, skipped_files=totals.skipped_files)

        return self._reply(hands(), skipped)

    def store(self, ledger: Path) -> Path:
        counts = {"added": 0, "duplicates": 0, "unreadable": 0}

        def hands() -> Iterator[dict[str, Any]]:
            run: Iterable[Imported[Report]] = import_pieces(self._pieces(), ledger, self.book)
            for report, key, is_new in run:
                counts["added" if is_new else "duplicates" if key else "unreadable"] += 1
                yield report.as_dict() | {"ref": key and f"@{key}", "added": is_new}

        return self._reply(hands(), counts)

    def readings(self, totals: Totals) -> Iterator[Reading]:
        return (
            reading
            for piece in self._pieces()
            for reading in readings_in([piece], totals, self.book)
        )

    def _pieces(self) -> Iterator[Piece]:
        with self.body.open("rb") as file:
            yield from split_stream(file, self.name, format=self.format, encoding=self.encoding)

    def _report(self, reading: Reading) -> Report:
        try:
            return self.view.report(judge(reading, self.book), reading, self.book)
        except Exception as error:  # One hand's trouble costs only that hand.
            return self.view.report(unreadable(failed(reading, error)), reading, self.book)

    def _reply(self, hands: Iterable[dict[str, Any]], counts: dict[str, Any]) -> Path:
        """Written a hand at a time. The counts come last, when they are complete."""
        path = self.folder / "reply.json"
        with path.open("w", encoding="ascii") as file:
            file.write('{"hands":[')
            for place, hand in enumerate(hands):
                file.write(f"{',' if place else ''}{compact_json(hand)}")
            rest = "".join(f',"{name}":{compact_json(count)}' for name, count in counts.items())
            file.write(f"]{rest}}}")
        return path


@frozen
class UploadedHand:
    upload: Upload
    index: int
    is_excerpt: bool

    def frames(self, reveal: bool) -> dict[str, Any]:
        return self._story(reveal).as_dict()

    def dispute(self, reveal: bool) -> str:
        return dispute_page(self._story(reveal))

    def _story(self, reveal: bool) -> Story:
        upload, totals = self.upload, Totals()
        readings = upload.readings(totals)
        if self.is_excerpt:
            readings = readings_in([_excerpt(upload.body)], totals)
        reading = next(islice(readings, self.index, None), None)
        if reading is None:
            raise NoSuchHand(f"{upload.name} has no hand at index {self.index}; the first is at 0")
        with upload.view.discreetly():
            if isinstance(reading, Unreadable):
                raise BadRecord(reading.cause, reading.line)
            return tell(reading, upload.book, reveal=reveal, reasons=upload.view.sees_all)


def _details(report: Report, reading: Reading) -> dict[str, Any]:
    """The excerpt is the caller's own text. With it, a hand is replayed without its whole file."""
    debts = [payment(debt, report) for debt in report.debts()]
    return {"debts": debts, "excerpt": asdict(reading.source)}


def _excerpt(body: Path) -> Source:
    blank = asdict(Source("", ""))
    try:
        fields = json.loads(body.read_bytes())
        kinds = {name: type(value) for name, value in fields.items()}
    except (ValueError, AttributeError, RecursionError):
        kinds = {}
    is_whole = kinds == {name: type(value) for name, value in blank.items()}
    if not (is_whole and fields["format"] and 0 < fields["line"] < 10**12):
        raise FloorcallError("the body must be the `excerpt` of a hand that `/audit` could read")
    if len(fields["text"]) > MAX_HAND:
        raise FloorcallError(f"an excerpt holds at most {MAX_HAND:,} characters")
    return Source(**fields)
