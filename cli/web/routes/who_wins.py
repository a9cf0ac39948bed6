"""Who wins, from the cards alone. Nothing is stored, so these are all `GET`."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from cli.web.jobs.who_wins import Showdown
from cli.web.routes.parameters import Judge
from cli.web.schemas import shape_of
from cli.web.shapes import Amount, Shape
from cli.web.wire import Json, Page
from ledger.errors import FloorcallError
from ledger.hand import MAX_SEATS
from replay.rules.game import Game
from replay.rules.games import GAMES, find_game
from replay.story.dispute import LONGEST_TEXT, PotAnswer

router = APIRouter(prefix="/who-wins", tags=["disputes"])

_Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
_Texts = list[_Text] | None


class NamedChoice(Shape):
    value: str
    label: str


class WhoWinsForm(Shape):
    games: list[NamedChoice]
    options: list[NamedChoice]
    deck: list[str]
    hand_cards: int
    board_cards: int
    boards: int
    against_house: bool = Field(description="The house has a hand too, and there is no pot.")
    fewest_players: int
    most_players: int
    order: str | None = Field(description="In what order to give the hands, if it matters.")


class WhoWins(Shape):
    game: str
    headline: str
    decided: bool
    winners: list[str]
    pots: list[shape_of(PotAnswer)]  # type: ignore[valid-type]
    returned: dict[str, Amount] = Field(description="What nobody could call.")
    assumptions: list[str]
    sheet: str = Field(description="The question as a hand sheet.")


async def _game(
    game: Annotated[str, Query(max_length=LONGEST_TEXT)] = "holdem",
    option: Annotated[_Texts, Query(max_length=20, description="One of the game's.")] = None,
) -> tuple[Game, list[str]]:
    return find_game(game, tuple(option or ())), option or []


_Chosen = Annotated[tuple[Game, list[str]], Depends(_game)]


async def _showdown(
    visit: Judge,
    chosen: _Chosen,
    hand: Annotated[list[_Text], Query(max_length=MAX_SEATS, description="As in `As Ah`.")],
    name: Annotated[_Texts, Query(description="One for each hand, or none.")] = None,
    house: Annotated[str | None, Query(description="Its hand, in a game against it.")] = None,
    board: Annotated[_Texts, Query(max_length=4, description="Again for a second board.")] = None,
    stack: Annotated[_Texts, Query(description="What each is all-in for, or none.")] = None,
    pot: Annotated[str | None, Query(description="What was in the middle before that.")] = None,
) -> Showdown:
    game, options = chosen
    if game.is_banked != bool(house):
        needs = "needs the house's hand" if game.is_banked else "is not played against the house"
        raise FloorcallError(f"{game.title} {needs}")
    return Showdown(
        game=", ".join([game.name, *options]),
        hands=hand,
        names=name or [],
        house=house,
        boards=board or [],
        stacks=stack or [],
        pot=pot or None,
        book=visit.book,
    )


_Asked = Annotated[Showdown, Depends(_showdown)]


@router.get("/form")
async def get_who_wins_form(chosen: _Chosen) -> WhoWinsForm:
    """The games, and for one of them its deck and how many cards go where."""
    game, _ = chosen
    first = "dealer" if game.is_stud else "button"
    return WhoWinsForm(
        games=[NamedChoice(value=each.name, label=each.title) for each in GAMES.values()],
        options=[NamedChoice(value=key, label=each.summary) for key, each in game.options.items()],
        deck=list(game.deck),
        hand_cards=game.held_by[-1],
        board_cards=game.board_size,
        boards=game.boards if game.board_size else 0,
        against_house=game.is_banked,
        fewest_players=1 if game.is_banked else 2,
        most_players=game.most_players,
        order=None if game.is_banked else f"Clockwise from the {first}'s left.",
    )


@router.get("", response_model=WhoWins)
async def get_who_wins(visit: Judge, showdown: _Asked) -> Json:
    """The pots, their winners, the reasons, and what had to be assumed."""
    return Json(await visit.service.clerks.run(showdown.answer))


@router.get("/dispute", response_class=Page)
async def get_who_wins_dispute(visit: Judge, showdown: _Asked) -> Page:
    """The same answer as a dispute page."""
    return Page(await visit.service.clerks.run(showdown.dispute))
