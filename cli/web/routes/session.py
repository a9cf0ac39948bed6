"""The server itself."""

from fastapi import APIRouter, Request

from cli.web import shapes
from cli.web.routes.parameters import Visitor
from ledger.formats.catalog import FORMAT_NAMES
from replay.rules.book_files import book_names
from replay.rules.games import GAMES

router = APIRouter(tags=["service"])


@router.get("/session")
async def get_session(request: Request, visit: Visitor) -> shapes.Session:
    """What this token may do, and how the server is set up."""
    settings = visit.service.settings
    return shapes.Session(
        can_write=visit.view.sees_all,
        ledger=settings.ledger.name,
        rules=settings.book.name if settings.book else None,
        max_body=settings.max_body,
        version=request.app.version,
        books=list(book_names()),
        games=list(GAMES),
        game_titles={name: game.title for name, game in GAMES.items()},
        formats=list(FORMAT_NAMES),
    )
