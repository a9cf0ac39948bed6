"""Replaces whatever identifies people and games, so that hands can be shared."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from attrs import evolve, fields

from ledger.events import (
    DealerChanged,
    Decision,
    Event,
    HandStarted,
    OfPlayer,
    Renamed,
    Seated,
)
from ledger.hand import Hand, Source

_WITHHELD = "(withheld)"
_LABELS = {"hand": "", "tournament": "", "table": "Table", "dealer": "Dealer"}
# Text that names nobody. All other text is withheld, so that a new field cannot leak.
_KEPT_FIELDS = ("game", "currency", "rules", "site", "time", "zone", "at")
_KEPT_WORDS = (
    *("rake", "jackpot", "drop", "tax", "splash fee", "tip", "time"),
    *("insurance", "cash-out", "bonus", "bounty", "7-2 bounty", "adjustment"),
)


class Anonymizer:
    """Gives each name one alias for as long as it lives: `Player1`, `Table1`, hand `1`.

    Free text is withheld whole. It can name anyone, in any spelling, so no search makes it safe.
    The source text and the file's name are dropped for the same reason. Cards, amounts and times
    stay, so somebody who holds the original can still recognise a hand.
    """

    def __init__(self) -> None:
        self._aliases: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def __call__(self, hand: Hand) -> Hand:
        return Hand(tuple(map(self._disguise, hand.events)), source=Source("", hand.source.format))

    def _alias(self, kind: str, name: str, prefix: str) -> str:
        aliases = self._aliases[kind]
        return aliases.setdefault(name, f"{prefix}{len(aliases) + 1}")

    def _disguise(self, event: Event) -> Event:
        changes: dict[str, Any] = dict.fromkeys(_free_text(event), _WITHHELD)
        if isinstance(event, Seated | OfPlayer):
            changes["name"] = self._alias("player", event.name, "Player")
            if isinstance(event, Renamed):
                changes["new_name"] = self._alias("player", event.new_name, "Player")
        elif isinstance(event, DealerChanged):
            changes["dealer"] = self._alias("dealer", event.dealer, _LABELS["dealer"])
        elif isinstance(event, Decision):
            changes |= {"by": self._alias("floor", event.by, "Floor"), "why": _WITHHELD}
        elif isinstance(event, HandStarted):
            for field, prefix in _LABELS.items():
                if name := getattr(event, field):
                    changes[field] = self._alias(field, name, prefix)
            if event.rules and re.search(r"[/\\]|\.toml$", event.rules):
                changes["rules"] = None  # A file's path names its owner, and helps nobody else.
        return evolve(event, **changes) if changes else event


def _free_text(event: Event) -> Iterator[str]:
    """The names of the fields that may hold anything that somebody typed."""
    for field in fields(type(event)):
        value = getattr(event, field.name)
        is_text = field.type in (str, str | None) and value
        if is_text and field.name not in _KEPT_FIELDS and value not in _KEPT_WORDS:
            yield field.name
