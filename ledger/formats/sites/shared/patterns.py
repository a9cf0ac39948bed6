"""A site's table of patterns, each with the verb that adds its line to a hand.

A pattern is a regular expression for a whole line, with these words in braces:

    {player}  a seated player's name, at the start of the line; passed on as `seat`
    {name}    the same, anywhere else in the line
    {amount}  money in any notation; `{amount:fee}` passes it as `fee`, and `{amount:}` not at all
    {cards}   cards, without their brackets; renamed in the same way

Its verb is called with the builder, then any seat, and then each named group as the parameter of
that name.
"""

import re
from collections.abc import Callable
from inspect import signature
from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from ledger.events import Seat
from ledger.formats.builder import Builder
from ledger.money import CODES

Verb: TypeAlias = Callable[..., None]
Rows: TypeAlias = tuple[tuple[str, Verb], ...]

# U+FFFD is what is left of a sign once a file has been saved in the wrong encoding.
_SIGN = rf"(?:[A-Z]{{0,2}}[$£¥฿元円\u20a0-\u20bf\ufffd]|Rs\.|kr\.?|zł|Kč|{CODES})"
_FIGURE = r"[0-9]{1,20}(?:[,.'’][0-9]{1,8}| [0-9]{3}(?![0-9])){0,7}"
AMOUNT: Final = rf"(?:{_SIGN} ?|){_FIGURE}(?: ?{_SIGN}|)"
_REMEMBERED: Final = 512  # Lines, for each table. More would crowd the processor's cache.
_WORDS = {"amount": AMOUNT, "cards": r"[^\[\]]{0,120}", "name": r".{1,100}"}


def expand(pattern: str) -> str:
    """The regular expression that a pattern stands for."""

    def group(word: re.Match[str]) -> str:
        label = word[1] if word[2] is None else word[2]
        return f"(?P<{label}>{_WORDS[word[1]]})" if label else f"(?:{_WORDS[word[1]]})"

    return re.sub(r"\{(amount|cards|name)(?::(\w*))?\}", group, pattern)


@mypyc_attr(acyclic=True)
class Match:
    """What a line says. With no verb, it cannot bear on the hand."""

    def __init__(self, verb: Verb | None, words: tuple[object, ...], name: str | None) -> None:
        self.verb = verb
        self.words = words
        self.name = name  # Of the player that it is about, unless the line begins with that.

    def tell(self, hand: Builder, seat: Seat | None) -> None:
        if self.verb is not None:
            subject: tuple[object, ...] = (hand,) if seat is None else (hand, seat)
            self.verb(*(subject + self.words))


_IGNORED: Final = Match(None, (), None)


class _Row:
    """A pattern and its verb. Most are never needed, so each is compiled when it first is."""

    def __init__(self, pattern: str, verb: Verb, has_player: bool) -> None:
        self.pattern = pattern
        self.verb = None if verb is Builder.ignore else verb
        self.has_player = has_player
        self.opening = _opening(pattern)
        self._fullmatch: Callable[[str], re.Match[str] | None] | None = None
        self._name = 0
        self._parameters: list[tuple[int, object]] = []  # Each one's group, or 0 and its default.

    def fit(self, text: str) -> Match | None:
        found = (self._fullmatch or self._compile())(text)
        if found is None:
            return None
        if self.verb is None:
            return _IGNORED
        words = tuple(found[group] if group else default for group, default in self._parameters)
        return Match(self.verb, words, found[self._name] if self._name else None)

    def _compile(self) -> Callable[[str], re.Match[str] | None]:
        compiled = re.compile(expand(self.pattern))
        groups = dict(compiled.groupindex)
        self._name = groups.pop("name", 0)
        if self.verb is not None:
            # Words are passed by position, which is much quicker than by keyword.
            given = [None, None] if self.has_player or self._name else [None]
            call = signature(self.verb).bind(*given, **groups)
            self._parameters = [
                (groups.get(name, 0), parameter.default)
                for name, parameter in call.signature.parameters.items()
            ][len(given) :]
        self._fullmatch = compiled.fullmatch
        return self._fullmatch


def _opening(pattern: str) -> str:
    """The plain text that any line which fits this pattern begins with."""
    outline, groups = re.sub(r"\\.|\[[^\]]*\]", "", pattern), 1
    while groups:
        outline, groups = re.subn(r"\([^()]*\)", "", outline)
    plain = re.match(r"(?:(?:[\w :#']|\\[*\[(])(?![?*{]))*", pattern)
    return plain[0].replace("\\", "") if plain and "|" not in outline else ""


class _Rows:
    """Logs repeat themselves so much that most lines are remembered, and reach no pattern."""

    def __init__(self, rows: list[_Row]) -> None:
        self.rows = rows
        self._recent: dict[str, Match] = {}

    def fit(self, text: str) -> Match | None:
        match = self._recent.get(text)
        if match is not None:
            return match
        for row in self.rows:
            if text.startswith(row.opening) and (match := row.fit(text)) is not None:
                if len(self._recent) >= _REMEMBERED:
                    self._recent.clear()
                self._recent[text] = match
                return match
        return None


class Patterns:
    """A table of patterns and their verbs. The first that fits wins, so put common lines first."""

    def __init__(self, *rows: tuple[str, Verb]) -> None:
        made = [_Row(p.removeprefix("{player}"), v, p.startswith("{player}")) for p, v in rows]
        self.after_name = _Rows([row for row in made if row.has_player])
        self.whole_line = _Rows([row for row in made if not row.has_player])
