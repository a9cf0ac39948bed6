"""Checks, by the type of event that they look at.

A check is a small read-only function. It sees the table as it stood just before its event, or
a finished hand, and its docstring is the manual's entry for its code.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from inspect import cleandoc
from typing import Any, TypeAlias, TypeVar

from attrs import frozen

from ledger.events import Seat
from replay.report import Blame, Severity
from replay.table.table import Table


@frozen
class Fault:
    """What a check found. `message` says what happened, and what should have."""

    message: str
    seat: Seat | None = None
    severity: Severity | None = None  # If not the code's usual one.
    rule: str | None = None  # The book's setting to cite, if it has no citation for the code.
    remedy: str | None = None
    at: int | None = None  # The position of the event at fault, if not the current one.


class Scope(StrEnum):
    POTS = "pots"
    HOUSE = "house"
    ANY = "any"


@frozen
class Code:
    """A kind of finding. Its name is permanent."""

    name: str
    severity: Severity
    blame: Blame
    explanation: str
    echoes: frozenset[str]  # After one of these on the same street, this is the same fault again.


Verdicts: TypeAlias = Fault | Iterator[Fault] | None
Check: TypeAlias = Callable[[Table, Any], Verdicts]
C = TypeVar("C", bound=Check)

CODES: dict[str, Code] = {}
# By whether the game is banked, and then by the type of event or of settlement.
CHECKS: dict[bool, dict[type, list[tuple[Code, Check]]]] = {
    banked: defaultdict(list) for banked in (False, True)
}


def declare(
    name: str,
    explanation: str,
    severity: Severity = Severity.VIOLATION,
    blame: Blame = Blame.DEALER,
    echoes: Iterable[str] = (),
) -> Code:
    """Add a code to the manual. The first declaration of a name stands."""
    code = Code(name, severity, blame, cleandoc(explanation), frozenset(echoes))
    return CODES.setdefault(name, code)


def check(
    name: str,
    *on: type,
    severity: Severity = Severity.VIOLATION,
    blame: Blame = Blame.DEALER,
    echoes: Iterable[str] = (),
    scope: Scope = Scope.POTS,
) -> Callable[[C], C]:
    def register(function: C) -> C:
        code = declare(name, function.__doc__ or "", severity, blame, echoes)
        for banked in {Scope.POTS: [False], Scope.HOUSE: [True], Scope.ANY: [False, True]}[scope]:
            for kind in on:
                CHECKS[banked][kind].append((code, function))
        return function

    return register
