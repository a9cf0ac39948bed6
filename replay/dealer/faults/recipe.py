"""How a fault is planted: where it can happen, and what is changed to make it."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias, TypeVar

from attrs import frozen

from ledger.events import Event
from ledger.money import Chips
from replay.dealer.dealer import Dealer
from replay.dealer.faults.needs import POTS, Need
from replay.dealer.players import LOOSE, Style
from replay.dealer.setup import Setup

Events: TypeAlias = list[Event]
Arrange: TypeAlias = Callable[[Setup, Random], Setup]
# What to record in place of an event, or `None` to let it be.
Slip: TypeAlias = Callable[[Dealer, Any, Random], Events | None]
# The record of a finished hand with the fault in it, or `None` if this hand gave no occasion.
Edit: TypeAlias = Callable[[Dealer, Random], Events | None]

S = TypeVar("S", bound=Slip)
E = TypeVar("E", bound=Edit)


@frozen(kw_only=True)
class Recipe:
    needs: tuple[Need, ...] = (POTS,)
    style: Style = LOOSE
    arrange: Arrange | None = None
    steer: Slip | None = None  # Legal changes, all through the hand, that bring the occasion about.
    on: tuple[type, ...] = ()
    slip: Slip | None = None  # Made once, in play. The hand goes on from what was recorded.
    edit: Edit | None = None


RECIPES: dict[str, list[Recipe]] = {}  # By finding code. The first that suits the table is used.


def slip(code: str, *on: type, **how: Any) -> Callable[[S], S]:
    def register(function: S) -> S:
        RECIPES.setdefault(code, []).append(Recipe(on=on, slip=function, **how))
        return function

    return register


def edit(code: str, **how: Any) -> Callable[[E], E]:
    def register(function: E) -> E:
        RECIPES.setdefault(code, []).append(Recipe(edit=function, **how))
        return function

    return register


def as_dealt(dealer: Dealer, rng: Random) -> Events:
    """The edit for a fault that lies wholly in the setup."""
    return dealer.events


def chip_of(dealer: Dealer) -> Chips:
    return dealer.table.header.chip or 1


def places(dealer: Dealer, *kinds: type) -> list[tuple[int, Any]]:
    """The events of these kinds, after their positions."""
    return [(at, event) for at, event in enumerate(dealer.events) if isinstance(event, kinds)]


def replaced(dealer: Dealer, changes: dict[int, Events]) -> Events:
    """The record, with the events at some positions each replaced by any number of others."""
    return [new for at, event in enumerate(dealer.events) for new in changes.get(at, [event])]
