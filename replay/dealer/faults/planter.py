"""Deals hands that each hold one chosen fault."""

from collections.abc import Iterator
from itertools import product
from random import Random

from attrs import evolve

from ledger.errors import suggest
from ledger.events import Betting, Event
from ledger.findings import Severity
from ledger.hand import Hand
from replay.dealer.dealer import Dealer
from replay.dealer.faults.needs import Need, Scene
from replay.dealer.faults.recipe import RECIPES, Recipe
from replay.dealer.lineup import Lineup, plain_setup, usual_betting
from replay.dealer.players import play_out
from replay.dealer.setup import CannotDeal, Setup
from replay.judging.auditor import audit
from replay.rules.book_files import DEFAULT_BOOK, shipped_book
from replay.rules.games import GAMES

_BOOKS_TO_TRY = (DEFAULT_BOOK, "tda", "pokerstars")
_MOST_DEALS = 3_000  # For one hand, before a table is taken to give no occasion.
_SLIP_CHANCE = 0.4  # At each occasion, so that faults do not all come at the first.


class CarelessDealer(Dealer):
    def __init__(self, setup: Setup, recipe: Recipe, rng: Random) -> None:
        self.recipe, self.rng, self.slipped = recipe, rng, False
        super().__init__(setup, rng)

    @staticmethod
    def _vet(setup: Setup) -> None:
        """The fault may lie in the setup itself."""

    def _record(self, event: Event) -> None:
        recipe, rng = self.recipe, self.rng
        instead = recipe.steer(self, event, rng) if recipe.steer else None
        may_slip = isinstance(event, recipe.on) and not self.slipped
        if recipe.slip and may_slip and rng.random() < _SLIP_CHANCE:
            instead = recipe.slip(self, event, rng)
            self.slipped = instead is not None
        for each in instead or [event]:
            super()._record(each)


class Planter:
    """Raises `CannotDeal`, and says where the fault can occur, if it cannot at such a table."""

    def __init__(self, code: str, lineup: Lineup) -> None:
        self.code = code
        self.recipe, self.lineup = _suit(code, lineup)

    def hand(self, rng: Random) -> Hand:
        """A hand in which the audit finds the fault, and no other violation."""
        for hand in self.attempts(rng):
            findings = audit(hand, self.lineup.book).findings
            strays = [
                f for f in findings if f.severity is Severity.VIOLATION and f.code != self.code
            ]
            if not strays and any(finding.code == self.code for finding in findings):
                return hand
        raise CannotDeal(
            f"{_MOST_DEALS:,} hands of {self.lineup.game.name} gave no occasion for {self.code}; "
            "try other players, options or rules"
        )

    def attempts(self, rng: Random) -> Iterator[Hand]:
        """Hands in which the fault was made, before any audit."""
        recipe = self.recipe
        for _ in range(_MOST_DEALS):
            setup = plain_setup(self.lineup, rng)
            try:
                dealer = CarelessDealer(
                    recipe.arrange(setup, rng) if recipe.arrange else setup, recipe, rng
                )
                play_out(dealer, rng, recipe.style)
            except CannotDeal:
                continue  # The fault used up the deck.
            if dealer.slipped:
                yield dealer.hand
            elif recipe.edit and (events := recipe.edit(dealer, rng)):
                yield Hand(tuple(events))


def _scenes(lineup: Lineup) -> Iterator[Scene]:
    """The tables that fit what was asked for, the most usual first."""
    game = lineup.game
    books = [lineup.book] if lineup.book else map(shipped_book, _BOOKS_TO_TRY)
    structures = [lineup.betting or usual_betting(game)]
    if not lineup.betting and not game.is_banked:
        structures += Betting
    for book, betting in product(books, structures):
        yield Scene(game, book, betting, lineup.players)


def _ways(code: str, lineup: Lineup) -> Iterator[tuple[Recipe, Scene]]:
    if code not in RECIPES:
        raise CannotDeal(f"no fault '{code}' can be planted; {suggest(code, sorted(RECIPES))}")
    return product(RECIPES[code], _scenes(lineup))


def _unmet(recipe: Recipe, scene: Scene) -> list[Need]:
    return [need for need in recipe.needs if not need.met(scene)]


def can_occur(code: str, lineup: Lineup) -> bool:
    return any(not _unmet(*way) for way in _ways(code, lineup))


def _suit(code: str, lineup: Lineup) -> tuple[Recipe, Lineup]:
    recipe, scene = min(_ways(code, lineup), key=lambda way: len(_unmet(*way)))
    if not (unmet := _unmet(recipe, scene)):
        return recipe, evolve(lineup, betting=scene.betting, book=scene.book)
    message = f"{code} cannot occur here: it needs {' and '.join(need.words for need in unmet)}"
    if not can_occur(code, Lineup(lineup.name)):
        games = [name for name in GAMES if can_occur(code, Lineup(name))]
        message += f". It can occur in {', '.join(games)}"
    raise CannotDeal(message)
