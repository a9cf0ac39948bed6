"""Checks, by the type of event that they look at.

A check is a small read-only function. It sees the table as it stood just before its event, or
the settlement of a finished hand. Its docstring is the manual's entry for its code.
"""

import ast
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from inspect import cleandoc
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar

from attrs import frozen

from ledger.events import Betting, Seat
from ledger.findings import Blame, Severity
from ledger.money import Chips
from replay.rules.book import Book
from replay.rules.game import Game
from replay.table.table import Table

UNCITED: Final = "uncited"  # As a fault's `rule`: the code's usual citation does not cover it.


@frozen
class Fault:
    """What a check found. `message` says what happened, and what should have."""

    message: str
    seat: Seat | None = None
    severity: Severity | None = None  # If not the code's usual one.
    rule: str | None = None  # The book's setting to cite, in place of the code's own citation.
    remedy: str | None = None
    at: int | None = None  # The position of the event at fault, if not the current one.
    street: int | None = None  # Where a card is at fault on the street that it begins.
    slip: Chips = 0  # By how much a wager was wrong, which upsets later sums by as much.
    off_by: Chips = 0  # By how much this sum is out, if an earlier slip could account for it.


Check: TypeAlias = Callable[[Table, Any], Fault | list[Fault] | None]
C = TypeVar("C", bound=Check)


@frozen
class Code:
    """A kind of finding. Its name is permanent."""

    name: str
    severity: Severity
    blame: Blame
    echoes: frozenset[str]  # After one of these on the same street, this is the same fault again.
    entry: str | Check  # Its entry in the manual, or the check whose docstring that is.

    @property
    def explanation(self) -> str:
        return cleandoc(self.entry if isinstance(self.entry, str) else docstring_of(self.entry))


@frozen
class Setup:
    """What decides which checks a hand needs."""

    game: Game
    book: Book
    betting: Betting | None


Where: TypeAlias = Callable[[Setup], bool]


def anywhere(setup: Setup) -> bool:
    return True


def for_pots(setup: Setup) -> bool:
    return not setup.game.is_banked


def against_house(setup: Setup) -> bool:
    return setup.game.is_banked


def in_limit(setup: Setup) -> bool:
    return for_pots(setup) and setup.betting is Betting.LIMIT


CODES: dict[str, Code] = {}
_CHECKS: list[tuple[Code, Check, tuple[type, ...], Where]] = []


def declare(
    name: str,
    explanation: str | Check,
    severity: Severity = Severity.VIOLATION,
    blame: Blame = Blame.DEALER,
    echoes: Iterable[str] = (),
) -> Code:
    """Add a code to the manual. The first declaration of a name stands."""
    return CODES.setdefault(name, Code(name, severity, blame, frozenset(echoes), explanation))


def check(
    name: str,
    on: type | tuple[type, ...],
    *,
    where: Where = for_pots,
    severity: Severity = Severity.VIOLATION,
    blame: Blame = Blame.DEALER,
    echoes: Iterable[str] = (),
) -> Callable[[C], C]:
    """Register a check for some types of event. Later checks for a code need give only `where`."""

    def register(function: C) -> C:
        code = declare(name, function, severity, blame, echoes)
        _CHECKS.append((code, function, on if isinstance(on, tuple) else (on,), where))
        checks_for.cache_clear()
        return function

    return register


@lru_cache(maxsize=256)
def checks_for(
    game: Game, book: Book, betting: Betting | None
) -> dict[type, list[tuple[Code, Check]]]:
    """The checks that can find anything in such a hand, by the type that they look at."""
    checks: dict[type, list[tuple[Code, Check]]] = {}
    for code, function, kinds, where in _CHECKS:
        if where(Setup(game, book, betting)):
            for kind in kinds:
                checks.setdefault(kind, []).append((code, function))
    return checks


def docstring_of(function: Callable[..., Any]) -> str:
    if function.__doc__:
        return function.__doc__
    compiled = Path(sys.modules[function.__module__].__file__ or "")
    source = compiled.with_name(compiled.name.partition(".")[0] + ".py")
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and node.name == function.__name__:
            return ast.get_docstring(node) or ""
    return ""
