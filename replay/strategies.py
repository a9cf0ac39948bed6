"""Hypothesis strategies for scenarios, and for legal and faulted hands, for testing other poker software.

A failing example shrinks towards the first game and book on offer, no options and few players.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from hypothesis import reject
from hypothesis import strategies as st

from ledger.events import Betting
from ledger.hand import Hand
from replay.conformance.places.deals import any_deal
from replay.conformance.places.extras import arrangements
from replay.conformance.places.mixed import MOVES, Move, in_turn
from replay.conformance.plan import BET, DEEP, Plan, Spread
from replay.conformance.scenario import Scenario
from replay.dealer import FAULTS, CannotDeal, simulate
from replay.dealer.faults import can_occur
from replay.dealer.lineup import Lineup
from replay.dealer.setup import fewest_players
from replay.dealer.simulation import lineup_for
from replay.rules.book_files import BookChoice, book_from, book_names
from replay.rules.games import GAMES, find_game

__all__ = ["FaultedHand", "faulted_hands", "legal_hands", "scenarios"]

_EVERY_GAME = tuple(GAMES)
_EVERY_STRUCTURE = tuple(Betting)
_SEEDS = st.integers(0, 10**9 - 1)


class FaultedHand(NamedTuple):
    code: str
    hand: Hand


@st.composite
def legal_hands(
    draw: st.DrawFn,
    games: Sequence[str] = _EVERY_GAME,
    *,
    books: Sequence[BookChoice] | None = None,
    betting: Sequence[Betting | str] = _EVERY_STRUCTURE,
    options: Sequence[str] | None = None,
    players: int | None = None,
    plain: bool = False,
) -> Hand:
    """Hands that break no rule. By default, of every game, option, structure and shipped book.

    `games`, `books` and `betting` are choices to draw from. `options` apply to every hand.
    `plain` keeps to two blinds or the game's own forced bets, whole chips and one board.
    """
    game = find_game(draw(st.sampled_from(games)))
    if options is None:
        options = [option for option in game.options if not plain and draw(st.integers(0, 3)) == 3]
    hands = simulate(
        game.name,
        options=options,
        book=draw(st.sampled_from(books or book_names())),
        betting=None if game.is_banked else draw(st.sampled_from(betting)),
        players=players or draw(st.integers(fewest_players(game), game.most_players)),
        seed=draw(_SEEDS),
        plain=plain,
    )
    return next(hands)


@st.composite
def faulted_hands(
    draw: st.DrawFn,
    codes: Sequence[str] = FAULTS,
    games: Sequence[str] = _EVERY_GAME,
    *,
    book: BookChoice = None,
    plain: bool = False,
) -> FaultedHand:
    """Hands with one planted fault, each with the code that an audit should find.

    The betting, and the book unless one is given, are chosen to suit the fault.
    """
    book = book_from(book)
    lineups = [Lineup(game, book=book) for game in games]
    possible = [code for code in codes if any(can_occur(code, each) for each in lineups)]
    if not possible:
        raise CannotDeal(f"none of {', '.join(codes)} can occur in those games and rules")
    code = draw(st.sampled_from(possible))
    game = draw(st.sampled_from([each.name for each in lineups if can_occur(code, each)]))
    hands = simulate(game, seed=draw(_SEEDS), book=book, fault=code, plain=plain)
    return FaultedHand(code, next(hands))


def scenarios(
    game: str = "holdem",
    *,
    betting: Betting | str | None = None,
    book: BookChoice = None,
    options: Sequence[str] = (),
    plain: bool = False,
) -> st.SearchStrategy[Scenario]:
    """Hands for `replay.conformance.check`, each with the actions that an engine must refuse.

    Every stack and decision is drawn, so a failure shrinks to few players and few actions.
    """
    return _scenarios(Spread.of(lineup_for(game, options, betting, None, book, plain)))


@st.composite
def _scenarios(draw: st.DrawFn, spread: Spread) -> Scenario:
    game, deep = spread.game, st.just(DEEP * BET)
    short = st.integers(BET if game.is_banked else 1, 4 * BET)
    # Short stacks come mostly from the all-in move, which makes the stack fit the wager.
    stack = st.integers(0, 4).flatmap(lambda roll: short if roll == 4 else deep)
    stacks = draw(st.lists(stack, min_size=fewest_players(game), max_size=spread.most_players))
    kinds = st.sampled_from((*MOVES, "call", "call", "all-in"))
    moves = draw(st.lists(st.builds(Move, kinds, st.integers(0, 2 * BET)), max_size=40))
    ending = draw(st.sampled_from(("fold", "greatest", "call")))
    seed = draw(st.integers(0, 999))
    twins = draw(st.sampled_from((0, 2, 3)))
    # The deal goes back from the button, so that dropping a player leaves the others their cards.
    hands, board = any_deal(game, Random(seed), len(stacks), twins)
    extras = [None] if spread.plain else [None, *arrangements(spread, len(stacks))]
    plan = Plan(
        "drawn",
        "",
        stacks,
        partial(in_turn, moves=moves, ending=ending),
        hands=hands[::-1],
        board=board,
        arrange=draw(st.sampled_from(extras)),
    )
    scenario = plan.scenario(spread, str(seed), button=-1 - draw(st.integers(0, 2)))
    return scenario or reject()
