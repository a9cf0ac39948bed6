"""`floorcall simulate`."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from cli import options
from cli.terminal.streams import write_data
from ledger.errors import FloorcallError
from ledger.events import Betting
from ledger.formats.jsonl import write_events
from ledger.formats.sheet import write_sheet
from replay import dealer
from replay.dealer.scenarios import Scenario, simulate_scenario
from replay.dealer.simulation import lineup_for
from replay.rules.book_files import DEFAULT_BOOK, book_names
from replay.rules.games import GAMES


class Output(StrEnum):
    SHEET = "sheet"
    EVENTS = "events"


def simulate(
    game: Annotated[
        str,
        Option(metavar="NAME", autocompletion=lambda: list(GAMES), help="See `floorcall games`."),
    ] = "holdem",
    hands: Annotated[int, Option(min=0, metavar="N", help="How many hands to deal.")] = 1,
    seed: Annotated[int, Option(metavar="N", help="The same seed deals the same hands.")] = 0,
    fault: Annotated[
        str | None,
        Option(
            metavar="CODE",
            autocompletion=lambda: list(dealer.FAULTS),
            help="Plant this finding in every hand. See `floorcall explain`.",
        ),
    ] = None,
    betting: Annotated[
        Betting | None, Option(help="By default, what suits the game and the fault.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="N", help="By default, it varies from hand to hand.")
    ] = None,
    option: options.GameOptions = None,
    rules: Annotated[
        str | None,
        Option(
            metavar="NAME|FILE",
            autocompletion=lambda: list(book_names()),
            help=f"The rule book. By default {DEFAULT_BOOK}, or one that suits the fault.",
        ),
    ] = None,
    plain: options.PlainOption = False,
    scenario: Annotated[
        Scenario | None,
        Option(help="One table of players who look at their cards, to try `fairness` and `leads`."),
    ] = None,
    rate: Annotated[
        float | None,
        Option(min=0, max=1, metavar="PART", help="The part of the deals that a scenario affects."),
    ] = None,
    to: Annotated[Output, Option(help="The format to write.")] = Output.SHEET,
) -> None:
    """Deal sample hands: legal ones, or each with one planted fault.

    Example: floorcall simulate --game razz --hands 20 --fault wrong-bring-in | floorcall audit -
    """
    dealt = dealer.simulate(
        game,
        hands,
        seed,
        options=option or (),
        betting=betting,
        players=players,
        book=rules,
        fault=fault,
        plain=plain,
    )
    if scenario and not fault:
        lineup = lineup_for(game, option or (), betting, players, rules, plain)
        dealt = simulate_scenario(lineup, scenario, hands, seed, rate)
    elif scenario or rate is not None:
        raise FloorcallError("--rate needs a --scenario, and a scenario takes no --fault")
    for hand in dealt:
        write_data(f"{write_sheet(hand)}\n" if to is Output.SHEET else write_events(hand))
