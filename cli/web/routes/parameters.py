"""The parameters that several routes take."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from attrs import evolve, frozen
from fastapi import Depends, Header, Path, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict
from starlette.exceptions import HTTPException

from cli.filters import checked_filters
from cli.web.jobs.desk import at_desk
from cli.web.jobs.view import View
from cli.web.service import Service, service_of
from cli.web.settings import Access
from cli.web.wire import SLASH
from ledger.store import FIGURES, Filters, Status
from replay.judging.report import Verdict
from replay.rules.book import Book
from replay.rules.book_files import shipped_book

T = TypeVar("T")

HandId = Annotated[
    str,
    Path(description="The source's number for the hand, or a key such as @17."),
    AfterValidator(lambda id: id.replace(SLASH, "/")),
]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="Any unique text. A request that comes again with it is not stored twice.",
    ),
]
_Moment = Annotated[str | None, Query(description="2025-03-31 or 2025-03-31T21:30, inclusive.")]


class JsonBody(BaseModel):
    model_config = ConfigDict(extra="forbid")


@frozen
class Visit:
    """One request's dealings with the ledger."""

    service: Service
    view: View
    book: Book | None

    async def ask(self, question: Callable[..., T], *arguments: object) -> T:
        """Have a clerk call a function with a `Desk` and these arguments."""
        place = self.service.settings.ledger, self.book, self.view
        return await self.service.clerks.run(at_desk, *place, question, *arguments)


async def _visit(request: Request) -> Visit:
    service = service_of(request)
    return Visit(service, View(request.scope["access"] is Access.FULL), service.settings.book)


Visitor = Annotated[Visit, Depends(_visit)]


async def _judging(
    visit: Visitor,
    rules: Annotated[str | None, Query(description="The name of a shipped rule book.")] = None,
) -> Visit:
    # Never `load_book`: no request may make the server open a file.
    own = not rules or (visit.book and visit.book.name == rules)
    return visit if own else evolve(visit, book=shipped_book(rules or ""))


async def _reveal(
    visit: Visitor,
    reveal: Annotated[bool, Query(description="Include cards that were never shown.")] = False,
) -> bool:
    if reveal and not visit.view.sees_all:
        raise HTTPException(403, "this token may not see cards that were never shown")
    return reveal


async def _filters(
    visit: Visitor,
    player: str | None = None,
    dealer: str | None = None,
    table: str | None = None,
    site: str | None = None,
    game: str | None = None,
    since: _Moment = None,
    until: _Moment = None,
    verdict: Verdict | None = None,
    code: Annotated[str | None, Query(description="The code of a finding.")] = None,
    status: Status | None = None,
    figure: Annotated[
        str | None, Query(description=f"Those that the report counts as: {', '.join(FIGURES)}.")
    ] = None,
    own: Annotated[
        bool, Query(description="With `figure`, only findings of `player` or with `code`.")
    ] = False,
    number: Annotated[str | None, Query(description="The source's number for a hand.")] = None,
    without: Annotated[
        Literal["dealer", "table", "site"] | None, Query(description="Those that name none.")
    ] = None,
) -> Filters:
    if not visit.view.shows(code):
        raise HTTPException(403, f"this token may not search for '{code}', which is only a note")
    names = {"dealer": dealer, "table": table, "site": site}
    return checked_filters(
        **{kind: name or ("" if kind == without else None) for kind, name in names.items()},
        player=player or None,
        number=number or None,
        game=game or None,
        since=since or None,
        until=until or None,
        verdict=verdict,
        code=code or None,
        status=status,
        figure=figure or None,
        own=own,
    )


Judge = Annotated[Visit, Depends(_judging)]
Reveal = Annotated[bool, Depends(_reveal)]
HandFilters = Annotated[Filters, Depends(_filters)]
