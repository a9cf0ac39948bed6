"""`floorcall suite`."""

from typing import Annotated

from typer import Option

from cli import options
from cli.terminal.data import json_line
from cli.terminal.streams import write_data
from ledger.events import Betting
from replay import conformance
from replay.rules.book_files import DEFAULT_BOOK, book_names
from replay.rules.games import GAMES


def suite(
    game: Annotated[
        str,
        Option(metavar="NAME", autocompletion=lambda: list(GAMES), help="See `floorcall games`."),
    ] = "holdem",
    betting: Annotated[Betting | None, Option(help="By default, what suits the game.")] = None,
    rules: Annotated[
        str,
        Option(
            metavar="NAME|FILE",
            autocompletion=lambda: list(book_names()),
            help="The rule book that the engine is meant to follow.",
        ),
    ] = DEFAULT_BOOK,
    plain: options.PlainOption = False,
    option: options.GameOptions = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same suite.")] = 0,
) -> None:
    """Write a conformance suite for a poker engine, as JSON Lines: a scenario a line.

    Each is a hand to play, the actions to refuse at each turn, and the final stacks.

    Example: floorcall suite --game holdem --betting no-limit --plain > suite.jsonl
    """
    scenarios = conformance.suite(
        game, seed, options=option or (), betting=betting, book=rules, plain=plain
    )
    for scenario in scenarios:
        write_data(json_line(scenario.as_dict()))
