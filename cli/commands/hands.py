"""`floorcall hands`."""

from collections.abc import Iterator
from typing import Annotated, Final

from typer import Option

from cli import options
from cli.filters import filtered
from cli.options import Format
from cli.terminal.colour import stdout_paint
from cli.terminal.data import csv_line, json_line
from cli.terminal.streams import say, write_data
from cli.terminal.text import counted, table
from ledger.store import Filters, Ledger, Listing, Status
from replay.index.review import review

_PAGE = 50  # Hands that text shows, unless --limit says otherwise.
_FETCH = 2_000  # Hands to ask the ledger for at a time.
_COLUMNS: Final = (
    *("key", "hand", "time", "site", "game", "table", "dealer", "rules"),
    *("verdict", "status", "codes", "misdirected", "currency"),
)


@filtered
def hands(
    format: options.FormatOption = Format.TEXT,
    limit: Annotated[
        int | None,
        Option(min=0, metavar="N", help=f"At most this many; 0 is all. Text shows {_PAGE}."),
    ] = None,
    offset: Annotated[int, Option(min=0, metavar="N", help="Pass over this many first.")] = 0,
    newest: Annotated[bool, Option("--newest", help="Start with the last to be stored.")] = False,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    *,
    filters: Filters,
) -> None:
    """List the stored hands, in the order in which they were stored.

    Example: floorcall hands --player Ana --verdict violation
    """
    if limit is None and format is Format.TEXT:
        limit = _PAGE
    with Ledger(ledger) as store:
        review(store)
        pages = _pages(store, filters, limit or None, offset, newest)
        if format is Format.TEXT:
            listings = [listing for page in pages for listing in page]
            say([*_table(listings), _closing(len(listings), offset, store.count(filters))])
            return
        if format is Format.CSV:
            write_data(csv_line(_COLUMNS))
        for page in pages:
            write_data("".join(map(_csv if format is Format.CSV else _json, page)))


def _pages(
    store: Ledger, filters: Filters, limit: int | None, offset: int, newest: bool
) -> Iterator[list[Listing]]:
    after = None
    while limit != 0:
        size = min(limit or _FETCH, _FETCH)
        page = store.hands(filters, size, offset=offset, after=after, newest_first=newest)
        yield page
        if len(page) < size:
            return
        after, offset, limit = page[-1].key, 0, limit and limit - size


def _json(listing: Listing) -> str:
    return json_line(listing.as_dict())


def _csv(listing: Listing) -> str:
    return csv_line(map((listing.as_dict() | {"codes": " ".join(listing.codes)}).get, _COLUMNS))


def _table(listings: list[Listing]) -> list[str]:
    columns = {
        "key": [each.ref for each in listings],
        "hand": [each.number or "" for each in listings],
        "time": [(each.time or "").replace("T", " ") for each in listings],
        "game": [each.game for each in listings],
        "table": [each.table or "" for each in listings],
        "dealer": [each.dealer or "" for each in listings],
        "verdict": [each.verdict for each in listings],
        "status": ["" if each.status == Status.CLOSED else each.status for each in listings],
        "findings": [", ".join(each.codes) for each in listings],
    }
    filled = [[name, *cells] for name, cells in columns.items() if any(cells)]
    lines = table(zip(*filled, strict=True))
    return [stdout_paint()(lines[0], "bold"), *lines[1:]] if lines else []


def _closing(shown: int, offset: int, total: int) -> str:
    if shown == total:
        return f"{counted(total, 'hand')}."
    more = f" The next page is --offset {offset + shown}." if offset + shown < total else ""
    return f"{shown:,} of {counted(total, 'hand')}.{more}"
