"""What the tests of the play have in common."""

from enum import StrEnum
from typing import Any, Final, NamedTuple

from attrs import frozen

from replay.statistics.chance import how_often

MOST_EXAMPLES: Final = 8


class Kind(StrEnum):
    SEES_CARDS = "sees-cards"
    SHARES_CARDS = "shares-cards"
    PASSES_CHIPS = "passes-chips"


class Person(NamedTuple):
    """One name on two sites is two people."""

    name: str
    site: str


class Example(NamedTuple):
    hand: str | None  # The source's number.
    place: str  # Its key in the ledger, or its file and line.


@frozen
class Lead:
    """`p` is how often chance would give one as strong, anywhere in these hands."""

    kind: Kind
    players: tuple[str, ...]  # The first is the one whose decisions were tested.
    site: str | None
    evidence: str
    p: float
    hands: tuple[Example, ...]

    @property
    def chance(self) -> str:
        return f"Chance alone would give a lead as strong {how_often(self.p)}."

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "players": list(self.players),
            "site": self.site,
            "evidence": self.evidence,
            "p": self.p,
            "chance": self.chance,
            "hands": [example._asdict() for example in self.hands],
        }


class Result(NamedTuple):
    """One test, before any correction for all the others."""

    kind: Kind
    people: tuple[Person, ...]
    subject: str  # What the decisions were held against.
    p: float
    distance: float  # In standard errors. It still tells tests apart where `p` is all but zero.
    evidence: str
    examples: tuple[Example, ...]
