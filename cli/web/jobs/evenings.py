"""Sessions and results, as the API words them."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from attrs import evolve

from cli.web.jobs.desk import Data, Desk
from cli.web.jobs.upload import Upload
from ledger.errors import FloorcallError
from ledger.formats.files.reading import Piece, split_stream
from ledger.hand import Unreadable
from ledger.store import Filters
from replay.batch.sessions import evenings_among, evenings_of
from replay.batch.small_files import SmallFile
from replay.checks.codes import CODES
from replay.judging.report import Report
from replay.sessions.session import PlacedFinding

_WITHHELD = "the details are in this hand's own report"
_MOST_SESSIONS = 1000
_MOST_PROBLEMS = 20
_LARGEST_SHEET = 1 << 16  # Bytes.


def sessions(desk: Desk, filters: Filters, limit: int, offset: int, stacks: bool) -> Data:
    page = []
    with evenings_of(desk.ledger, desk.book, filters=desk.as_spelt(filters)) as evenings:
        for session in islice(evenings.sessions(stacks), offset, offset + limit + 1):
            if not desk.view.sees_all:
                session.findings = list(map(_for_players, session.findings))
            page.append(session.as_dict())
    following = offset + limit if page[limit:] else None
    return {"sessions": page[:limit], "next": following, "unreadable": evenings.unreadable}


def results(desk: Desk, filters: Filters, limit: int, offset: int) -> Data:
    with evenings_of(desk.ledger, desk.book, filters=desk.as_spelt(filters)) as evenings:
        page = [each.as_dict() for each in islice(evenings.results(), offset, offset + limit + 1)]
    following = offset + limit if page[limit:] else None
    return {"results": page[:limit], "next": following, "unreadable": evenings.unreadable}


def sessions_in(upload: Upload, files: list[tuple[str, int]], stacks: bool) -> Data:
    """The body is these files one after another, each with its name and size, or else one file."""
    size = upload.body.stat().st_size
    files = files or [(upload.name, size)]
    if (promised := sum(each for _, each in files)) != size:
        raise FloorcallError(f"the files come to {promised:,} bytes, but the body has {size:,}")
    problems: list[Data] = []

    def tell(report: Report) -> None:
        if len(problems) < _MOST_PROBLEMS:
            unread = Unreadable(report.source, "")
            finding = upload.view.report(report, unread, upload.book).findings[0]
            problems.append(
                {"source": report.source.name, "line": finding.line, "message": finding.message}
            )

    with evenings_among(_pieces(upload, files), upload.book, tell) as evenings:
        found = []
        for session in islice(evenings.sessions(stacks), _MOST_SESSIONS + 1):
            if not upload.view.sees_all:
                session.findings = list(map(_for_players, session.findings))
            found.append(session.as_dict())
    if found[_MOST_SESSIONS:]:
        raise FloorcallError(f"there are over {_MOST_SESSIONS:,} sessions here; send fewer files")
    return {
        "sessions": found,
        "unreadable": evenings.unreadable,
        "problems": problems,
        "skipped_files": evenings.skipped_files,
        "unmatched_sheets": [sheet.source for sheet in evenings.sheets],
    }


def _pieces(upload: Upload, files: list[tuple[str, int]]) -> Iterator[Piece | SmallFile]:
    format, encoding = upload.format, upload.encoding
    with upload.body.open("rb") as body:
        for name, size in files:
            data = body.read(size)
            if size < _LARGEST_SHEET and not data.startswith((b"PK", b"\x1f\x8b")):
                yield SmallFile(name, data, True, format, encoding)
            else:
                yield from split_stream(BytesIO(data), name, format=format, encoding=encoding)


def _for_players(placed: PlacedFinding) -> PlacedFinding:
    """A finding about a payout, or the words of a ruling, may name cards that were never shown."""
    finding = placed.finding
    if not CODES[finding.code].tells_no_cards:
        finding = evolve(finding, message=_WITHHELD, remedy=None)
    return placed._replace(finding=evolve(finding, settled=finding.settled and _WITHHELD))
