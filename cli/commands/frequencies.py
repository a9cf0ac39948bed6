"""`floorcall frequencies`."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from cli import options
from cli.terminal.data import json_line
from cli.terminal.streams import say, write_data
from cli.terminal.text import table
from replay.ranking.frequencies import count_hands
from replay.ranking.high import STANDARD
from replay.ranking.ranking import Category
from replay.rules.games import find_game


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def frequencies(
    name: Annotated[str, Argument(metavar="GAME", help="Any that `floorcall games` lists.")],
    cards: Annotated[
        int | None,
        Option(metavar="N", help="Take the best hand among this many. By default, a hand's size."),
    ] = None,
    option: options.GameOptions = None,
    format: Annotated[Format, Option("--format", help="How to print the counts.")] = Format.TEXT,
) -> None:
    """Count every hand that a game's deck can deal, through the evaluator that settles pots.

    Example: floorcall frequencies suoha --option ace-low
    """
    game = find_game(name, tuple(option or ()))
    size = game.ranking.size if cards is None else cards
    counts = count_hands(game.deck, game.ranking, size)
    if format is Format.JSON:
        write_data(json_line(counts | {each: 0 for each in STANDARD if each not in counts}))
        return
    say([f"{game.title}: {size} cards from {len(game.deck)}", *_table(counts)])


def _table(counts: dict[Category, int]) -> list[str]:
    total = sum(counts.values())
    rows = [
        (category.replace("-", " "), f"{hands:,}", f"{hands / total:.4%}")
        for category, hands in (*counts.items(), ("total", total))
    ]
    return table(rows, right={1, 2})
