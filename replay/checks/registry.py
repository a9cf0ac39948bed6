"""Checks, by the type of event that they look at.

A check is a small read-only function. It sees the table as it stood just before its event, or
the settlement of a finished hand. Its docstring is the manual's entry for its code.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, Final, TypeAlias, TypeVar

from attrs import frozen

from ledger.events import Betting
from replay.checks.codes import CODES, Code, Fault, Found, Unchecked, declare
from replay.interpreting.interpreter import Observer
from replay.rules.book import Book
from replay.rules.game import Game
from replay.table.table import Table

Check: TypeAlias = Callable[[Table, Any], Fault | list[Fault] | None]
Lack: TypeAlias = Callable[[Table], str | None]
C = TypeVar("C", bound=Check)


@frozen
class Setup:
    """What decides which checks a hand needs."""

    game: Game
    book: Book
    betting: Betting | None
    is_site_log: bool


Where: TypeAlias = Callable[[Setup], bool]


def anywhere(setup: Setup) -> bool:
    return True


def for_pots(setup: Setup) -> bool:
    return not setup.game.is_banked


def against_house(setup: Setup) -> bool:
    return setup.game.is_banked


def in_site_log(setup: Setup) -> bool:
    return for_pots(setup) and setup.is_site_log


def in_limit(setup: Setup) -> bool:
    return for_pots(setup) and setup.betting is Betting.LIMIT


_unchecked: Final = cache(Unchecked)  # There are only a few, and most hands have one.
_NEEDS: Final[list[tuple[str, Lack]]] = []
_CHECKS: list[tuple[str, Check, tuple[type, ...], Where]] = []


def check(
    name: str, on: type | tuple[type, ...], *, where: Where = for_pots, **facts: Any
) -> Callable[[C], C]:
    """Declare a code, with the `facts` that `Code` lists, and register its first check."""

    def register(function: C) -> C:
        declare(Code(name, function, **facts))
        return also(name, on, where=where)(function)

    return register


def also(name: str, on: type | tuple[type, ...], *, where: Where = for_pots) -> Callable[[C], C]:
    """Register another check for a code that is declared elsewhere."""

    def register(function: C) -> C:
        _CHECKS.append((name, function, on if isinstance(on, tuple) else (on,), where))
        _checks_for.cache_clear()
        return function

    return register


def needs(name: str) -> Callable[[Lack], Lack]:
    """Register what says why a code cannot be checked in a hand, if it cannot."""

    def register(function: Lack) -> Lack:
        _NEEDS.append((name, function))
        return function

    return register


def unchecked(table: Table) -> tuple[Unchecked, ...]:
    return tuple([_unchecked(name, why) for name, lack in _NEEDS if (why := lack(table))])


@lru_cache(maxsize=256)
def _checks_for(
    game: Game, book: Book, betting: Betting | None, is_site_log: bool
) -> dict[type, list[tuple[Code, Check]]]:
    """The checks that can find anything in such a hand, by the type that they look at."""
    checks: dict[type, list[tuple[Code, Check]]] = {}
    for name, function, kinds, where in _CHECKS:
        if where(Setup(game, book, betting, is_site_log)):
            for kind in kinds:
                checks.setdefault(kind, []).append((CODES[name], function))
    return checks


class Checker(Observer):
    """Runs the checks on all that it is shown, and keeps what they find."""

    def __init__(self, game: Game, book: Book, betting: Betting | None, is_site_log: bool) -> None:
        self._checks = _checks_for(game, book, betting, is_site_log)
        self.found: list[Found] = []

    def see(self, table: Table, subject: object) -> None:
        checks = self._checks.get(type(subject))
        if checks is None:
            return
        for code, function in checks:
            faults = function(table, subject)
            if faults:
                for fault in [faults] if isinstance(faults, Fault) else faults:
                    at = table.position if fault.at is None else fault.at
                    street = table.street_at(at) if fault.street is None else fault.street
                    self.found.append(Found(at, street, code, fault))
