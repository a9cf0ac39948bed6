"""Hypothesis strategies for testing other poker software: scenarios, legal and faulted hands.

A failing example shrinks towards the first game and book on offer, no options and few players.
"""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from random import Random
from typing import NamedTuple

from hypothesis import reject
from hypothesis import strategies as st

from ledger.events import Betting
from ledger.hand import Hand
from replay.conformance.places.deals import any_deal
from replay.conformance.places.extras import arrangements
from replay.conformance.places.mixed import Move
from replay.conformance.plan import BET, DEEP, Plan, Spread
from replay.conformance.play import Play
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
_MOVES = st.sampled_from(
    [
        *map(Move, ("call", "fold", "least", "greatest", "least", "fold")),
        *(Move("all-in", chips) for chips in (1, 3, 4, 5, 9, 10, 13)),
        *(Move("more", chips) for chips in (1, 4, 12)),
        *(Move("call", cards % 6) for cards in range(12)),
    ]
)
_MOST_PLAYERS = 6  # More add little, and slow the shrinking.


class _Player(NamedTuple):
    hand: int  # Which of the deal's.
    stack: int
    moves: list[Move]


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
    game, most = spread.game, min(spread.most_players, _MOST_PLAYERS)
    seed, twins = draw(st.integers(0, 999)), draw(st.sampled_from((0, 2, 3)))
    hands, board = any_deal(game, Random(seed), most, twins)
    players = draw(_players(fewest_players(game), most))
    extras = [] if spread.plain else arrangements(spread, len(players))
    # One who has no moves left ends the hand soonest, so fewer moves make a shorter hand.
    last_resort = Move("call" if spread.fixed else "greatest")

    def script(play: Play) -> None:
        moves = {at.seat: iter(p.moves) for at, p in zip(play.table.order, players, strict=True)}
        while not play.is_over:
            next(moves[play.offer.seat], last_resort).make(play)

    plan = Plan(
        "drawn",
        "",
        [max(player.stack, BET * game.is_banked) for player in players],
        script,
        hands=[hands[player.hand] for player in players],
        board=board,
        arrange=draw(st.sampled_from([None, *extras])),
        may_leave_raises_open=True,
    )
    return plan.scenario(spread, "", button=-1 - draw(st.integers(0, 2))) or reject()


@cache
def _players(fewest: int, most: int) -> st.SearchStrategy[list[_Player]]:
    """Cards and moves belong to a player, so that one can be shrunk away and the rest play on."""
    # Most short stacks come from the all-in move, which makes the stack fit the wager.
    stacks = st.sampled_from([*[DEEP * BET] * 16 * BET, *range(1, 4 * BET)])
    moves = st.lists(_MOVES, max_size=8)
    player = st.tuples(st.integers(0, most - 1), stacks, moves).map(_Player._make)
    return st.lists(player, min_size=fewest, max_size=most, unique_by=attrgetter("hand"))
