"""The hands that the properties are tried on."""

from functools import cache
from itertools import cycle
from random import Random

from hypothesis import given, settings

from ledger.events import Betting
from ledger.formats.sheet import write_sheet
from replay.dealer import simulate
from replay.rules.book_files import book_names
from replay.rules.games import GAMES
from replay.strategies import legal_hands

DEPTH = settings.default.max_examples // 50  # 1 in the quick profile.


@cache
def grid(books):
    """Every game under each of these books, in every structure and with options at random."""
    rng, structures = Random(1), cycle([*Betting, Betting.LIMIT])
    return [
        hand
        for game in GAMES.values()
        for book in books
        for _ in range(DEPTH * max(1, 18 // len(books)))
        for hand in simulate(
            game.name,
            seed=rng.randrange(10**9),
            options=[option for option in game.options if rng.random() < 0.2],
            betting=None if game.is_banked else next(structures),
            book=book,
        )
    ]


def for_all_hands(books=None):
    """Makes a test of a property: on the grid, and then on whatever Hypothesis draws."""
    books = tuple(books or book_names())

    def decorate(holds):
        def with_sheet(hand):
            try:
                holds(hand)
            except Exception as error:
                error.add_note(write_sheet(hand))
                raise

        def test():
            for hand in grid(books):
                with_sheet(hand)
            given(legal_hands(books=books))(with_sheet)()

        return test

    return decorate
