"""Files, sent as the raw body of a request."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import FileResponse

from cli.web import shapes
from cli.web.jobs import Upload, UploadedHand
from cli.web.routes.parameters import Judge, Reveal, Visitor
from cli.web.schemas import shape_of
from cli.web.upload_folders import upload_folder
from cli.web.wire import Json, Page
from replay.story import Story

router = APIRouter(tags=["files"])

RAW_BODY: dict[str, Any] = {
    "requestBody": {
        "description": "A file in any format, or a zip or gz of some. Content-Type is ignored.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def _received(
    request: Request,
    visit: Judge,
    name: Annotated[str, Query(max_length=255, description="For the reports' `source`.")] = "",
    format: Annotated[str | None, Query(description="In place of detecting it.")] = None,
    encoding: Annotated[str | None, Query(description="In place of detecting it.")] = None,
) -> AsyncIterator[Upload]:
    """The body waits on disk until the reply is sent, so memory does not grow with a file."""
    with upload_folder() as folder:
        upload = Upload(folder, name or "upload", format, encoding, visit.book, visit.view)
        with upload.body.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        yield upload


Received = Annotated[Upload, Depends(_received)]
Index = Annotated[int, Query(ge=0, le=10**9, description="The hand's place in `/audit`'s reply.")]
Detail = Annotated[
    bool, Query(description="Add each hand's `debts` and `excerpt`, and the files `skipped`.")
]


async def _one_hand(
    upload: Received,
    index: Index = 0,
    excerpt: Annotated[
        bool, Query(description="The body is a hand's `excerpt` from `/audit`, and not a file.")
    ] = False,
) -> UploadedHand:
    return UploadedHand(upload, index, excerpt)


OneHand = Annotated[UploadedHand, Depends(_one_hand)]


@router.post("/audit", response_model=shapes.Audit, openapi_extra=RAW_BODY)
async def audit_file(visit: Visitor, upload: Received, detail: Detail = False) -> FileResponse:
    """A report for each hand, in the file's order. Nothing is stored."""
    return FileResponse(await visit.service.porters.run(upload.audit, detail))


@router.post("/audit/frames", response_model=shape_of(Story), openapi_extra=RAW_BODY)
async def replay_file(visit: Visitor, reveal: Reveal, hand: OneHand) -> Json:
    """The replay of one hand in a file. Nothing is stored."""
    return Json(await visit.service.porters.run(hand.frames, reveal))


@router.post("/audit/dispute", response_class=Page, openapi_extra=RAW_BODY)
async def dispute_file(visit: Visitor, reveal: Reveal, hand: OneHand) -> Page:
    """The dispute page of one hand in a file. Nothing is stored."""
    return Page(await visit.service.porters.run(hand.dispute, reveal))


@router.post("/imports", response_model=shapes.Import, openapi_extra=RAW_BODY)
async def import_file(visit: Visitor, upload: Received) -> FileResponse:
    """Store a file's hands, and report on each. Sending it again adds nothing."""
    service = visit.service
    return FileResponse(await service.porters.run(upload.store, service.settings.ledger))
