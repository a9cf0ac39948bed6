"""What a check may say: a `Fault`, of a kind that a `Code` describes.

Neither says how sure a finding is. `replay.judging.weighing` decides that, from what they declare.
"""

import ast
import sys
from collections.abc import Callable
from enum import Enum, Flag, auto
from inspect import cleandoc
from pathlib import Path
from typing import Any, Final, NamedTuple

from attrs import frozen

from ledger.events import Event, Seat
from ledger.findings import Blame, Severity
from ledger.money import Chips
from replay.checks.hindsight import Hindsight

UNCITED: Final = "uncited"  # As a fault's `rule`: the code's usual citation does not cover it.


class Upset(Flag):
    """What a fault throws off for the rest of its street, so that others may only echo it."""

    NOTHING = 0
    ORDER = 1  # Whose turn it is.
    SIZE = 2  # What the betting stands at.
    WAGER = 4  # Only the wager itself, which may be taken back.
    CARDS = 8  # How many cards are out.
    DECK = 16  # Where any card is, for the rest of the hand.
    BETTING = 3  # The first two together.


class Proved(Enum):
    """When no later event of the hand can withdraw a finding."""

    AT_ONCE = auto()
    ONCE_OVER = auto()


class Caveat(Enum):
    """What sets one fault apart from the usual run of its code."""

    LEFT_OPEN = auto()  # It turns on something that the record does not say.
    HARMLESS = auto()  # It has an everyday explanation.
    GRAVE = auto()  # What is usually harmless breaks a rule here.
    HOUSE_RULE = auto()  # Rooms differ on it, although the books agree.
    NOT_YET = auto()  # The next lines may still put it right.
    MAY_BE_LATE = auto()  # Something is missing, which whoever is recording may yet enter.
    DEALT_AGAIN = auto()  # The hand began afresh, so what follows is not in doubt.


@frozen
class Fault:
    """What a check saw. `message` says what happened, and what should have."""

    message: str
    seat: Seat | None = None
    caveat: Caveat | None = None
    rule: str | None = None  # The book's setting to cite, in place of the code's own citation.
    remedy: str | None = None
    at: int | None = None  # The position of the event at fault, if not the current one.
    street: int | None = None  # Where a card is at fault on the street that it begins.
    involves: tuple[Seat, ...] = ()  # Others whose play it turns on, or may throw off.
    error: Chips = 0  # By how much a wager was too large, or the pot was taken to be.
    # The errors of later wagers that it accounts for. `None` is any, by those whom it involves.
    mended_by: tuple[Chips, ...] | None = ()
    slip: Chips = 0  # The part of `error` that stays in a stack or the pot, and upsets later sums.
    off_by: Chips = 0  # How large an earlier slip of these players' would account for it.
    hindsight: Hindsight | None = None  # Gives the remedy, where that turns on what followed.

    @property
    def seats(self) -> set[Seat]:
        return {*self.involves} if self.seat is None else {self.seat, *self.involves}


@frozen(eq=False)
class Code:
    """A kind of finding, with all that is true of it. Its name is permanent."""

    name: str
    entry: str | Callable[..., Any]  # Its entry in the manual, or the check with that docstring.
    severity: Severity = Severity.VIOLATION  # What it usually comes to.
    blame: Blame = Blame.DEALER
    settings: tuple[str, ...] = ()  # The book's settings that it rests on, and may cite.
    moves_chips: bool = False  # It leaves chips with the wrong person.
    voids: bool = False  # All chips go back.
    clouds: bool = False  # After it the record may lack something, so nothing is proved.
    discredits: bool = False  # The record contradicts itself, so nothing at all is proved.
    on_its_face: bool = False  # It needs no other line, so a fault that clouds leaves it proved.
    rests_on_amounts: bool = False  # A misread figure would give it.
    sums_the_pot: bool = False  # So anybody's slip of the same size accounts for it.
    upsets: Upset = Upset.NOTHING
    echoes: Upset = Upset.NOTHING  # After a fault that upsets this, it may be that fault again.
    repeats: bool = False  # A second on the same street is the first again.
    final: Proved = Proved.AT_ONCE
    stated_by: type[Event] | None = None  # It is final sooner if it points at such an event.
    tells_no_cards: bool = False  # Its words are safe for players, with no audit to vouch for them.
    ruled_on_by_name: bool = False  # It may turn up after a ruling on "all findings".

    @property
    def explanation(self) -> str:
        return cleandoc(self.entry if isinstance(self.entry, str) else _docstring_of(self.entry))


@frozen
class Found:
    """A fault, placed in its hand."""

    at: int  # The position of the event at fault.
    street: int
    code: Code
    fault: Fault


class Unchecked(NamedTuple):
    """A fault that could not be looked for, so that `clean` does not cover it."""

    code: str
    message: str


CODES: Final[dict[str, Code]] = {}


def declare(code: Code) -> Code:
    """Add a code to the manual."""
    assert code.name not in CODES, code.name
    CODES[code.name] = code
    return code


def moves_chips(name: str) -> bool:
    return name in CODES and CODES[name].moves_chips


def _docstring_of(function: Callable[..., Any]) -> str:
    """A compiled function has lost its docstring, which is then read from its source.

    Leaving the checks uncompiled would spare this, and make an audit a tenth slower.
    """
    if function.__doc__:
        return function.__doc__
    compiled = Path(sys.modules[function.__module__].__file__ or "")
    source = compiled.with_name(compiled.name.partition(".")[0] + ".py")
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and node.name == function.__name__:
            return ast.get_docstring(node) or ""
    return ""
