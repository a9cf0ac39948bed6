"""Sessions and results, as the API words them."""

from itertools import islice

from attrs import evolve

from cli.web.jobs.desk import Data, Desk
from ledger.store import Filters
from replay.batch.sessions import evenings_of
from replay.checks.codes import CODES
from replay.sessions.session import PlacedFinding

_WITHHELD = "the details are in this hand's own report"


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


def _for_players(placed: PlacedFinding) -> PlacedFinding:
    """A finding about a payout, or the words of a ruling, may name cards that were never shown."""
    finding = placed.finding
    if not CODES[finding.code].tells_no_cards:
        finding = evolve(finding, message=_WITHHELD, remedy=None)
    return placed._replace(finding=evolve(finding, settled=finding.settled and _WITHHELD))
