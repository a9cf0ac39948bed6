"""Hypothesis strategies for legal and faulted hands, for testing other poker software.

A failing example shrinks towards the first game and book on offer, no options and few players.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hypothesis import strategies as st

from ledger.events import Betting
from ledger.hand import Hand
from replay.dealer import FAULTS, CannotDeal, simulate
from replay.dealer.faults import can_occur
from replay.dealer.lineup import Lineup
from replay.dealer.setup import fewest_players
from replay.rules.book_files import BookChoice, book_from, book_names
from replay.rules.games import GAMES, find_game

__all__ = ["FaultedHand", "faulted_hands", "legal_hands"]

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
) -> Hand:
    """Hands that break no rule. By default, of every game, option, structure and shipped book.

    `games`, `books` and `betting` are choices to draw from. `options` apply to every hand.
    """
    game = find_game(draw(st.sampled_from(games)))
    if options is None:
        options = [option for option in game.options if draw(st.integers(0, 3)) == 3]
    hands = simulate(
        game.name,
        options=options,
        book=draw(st.sampled_from(books or book_names())),
        betting=None if game.is_banked else draw(st.sampled_from(betting)),
        players=players or draw(st.integers(fewest_players(game), game.most_players)),
        seed=draw(_SEEDS),
    )
    return next(hands)


@st.composite
def faulted_hands(
    draw: st.DrawFn,
    codes: Sequence[str] = FAULTS,
    games: Sequence[str] = _EVERY_GAME,
    *,
    book: BookChoice = None,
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
    return FaultedHand(code, next(simulate(game, seed=draw(_SEEDS), book=book, fault=code)))
