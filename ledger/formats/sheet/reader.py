"""Reads the sheet of one hand, and reports all its mistakes at once."""

from collections.abc import Iterator
from functools import cached_property

from ledger.errors import BadRecord
from ledger.formats.format import check_size
from ledger.formats.sheet.draft import Draft, NotSeated
from ledger.formats.sheet.grammar import has_verb, meant_key, read_statement
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Words, key_of, statements_in
from ledger.hand import Hand, Reading, Source, Unreadable
from ledger.money import FinerScale

MAX_MISTAKES = 50  # Past this it is no sheet with slips in it, and suggestions are slow.
_SENTENCE = 7  # Words. A line as long as this is more likely prose than a statement.


def read(source: Source) -> list[Reading]:
    try:
        check_size(source)
    except BadRecord as error:
        return [Unreadable(source, str(error), source.line)]
    statements: list[tuple[int, Words]] = []
    broken: list[tuple[int, str]] = []
    for number, line in enumerate(source.lines(), source.line):
        try:
            statements += [(number, words) for words in statements_in(line)]
        except BadRecord as error:
            broken.append((number, str(error)))
    if not broken and not any(_bears_on_a_hand(words) for _, words in statements):
        return []
    # These may name a player who is seated further down.
    statements.sort(key=lambda statement: key_in(statement[1]) in ("button", "hero"))
    scale = 0
    while True:
        try:
            return [_Attempt(source, scale, statements, broken).read()]
        except FinerScale as finer:
            scale = finer.scale


def _bears_on_a_hand(words: Words) -> bool:
    """Text in which nothing does, such as the top of an e-mail, is passed over."""
    return key_in(words) not in (None, "time") or (has_verb(words) and len(words.keys) < _SENTENCE)


class _Attempt:
    """A reading at one scale."""

    def __init__(
        self,
        source: Source,
        scale: int,
        statements: list[tuple[int, Words]],
        broken: list[tuple[int, str]],
    ) -> None:
        self.source = source
        self.statements = statements
        self.seatless = not any(key_in(words) == "seat" for _, words in statements)
        self.draft = Draft(scale)
        self.mistakes = broken[:MAX_MISTAKES]
        self.botched: set[str | None] = set()  # Keys whose statements hold a mistake.
        self.unseated: set[str] = set()  # The words of such statements that were to seat somebody.

    def read(self) -> Reading:
        draft, game_line = self.draft, self.source.line
        lines: list[int] = []
        failures = 0
        for number, words in self.statements:
            try:
                read_statement(words, draft)
            except BadRecord as error:
                if self._is_postscript(number, words):
                    continue
                self._note(number, words, error)
                if (failures := failures + 1) == MAX_MISTAKES:
                    self.mistakes.append((number, "the rest was not read; mend these first"))
                    break
            lines += [number] * (len(draft.events) - len(lines))
            if key_in(words) == "game":
                game_line = number
        else:
            self.mistakes += self._omissions()
        if not self.mistakes:
            return Hand((draft.started(), *draft.events), (game_line, *lines), self.source)
        (line, first), *others = sorted(self.mistakes, key=lambda mistake: mistake[0])
        cause = "\n".join([first, *(f"line {number}: {other}" for number, other in others)])
        return Unreadable(self.source, cause, line, draft.header.get("hand"))

    def _is_postscript(self, number: int, words: Words) -> bool:
        """Prose below a hand, such as the end of an e-mail. What may be a slip is never prose."""
        if self.postscript is None or number < self.postscript:
            return False
        if len(words.keys) >= _SENTENCE and not any(map(str.isdigit, "".join(words.keys))):
            return True
        words.at = 0
        named = any(end < len(words.keys) for _, end in self.draft.named(words))
        return not (named or OPENINGS.nearest(words.ahead(), 0.7) or meant_key(words, self.draft))

    @cached_property
    def postscript(self) -> int | None:
        """The first blank line after the last statement that bears on the hand."""
        last = max((n for n, words in self.statements if _bears_on_a_hand(words)), default=0)
        lines = enumerate(self.source.lines(), self.source.line)
        return next((n for n, line in lines if n > last and not line.strip()), None)

    def _note(self, number: int, words: Words, error: BadRecord) -> None:
        """One slip is one mistake: a botched or missing seat makes no stranger of its player."""
        key = meant_key(words, self.draft)
        self.botched.add(key)
        if key == "seat":
            self.unseated.update(part for word in words.words for part in key_of(word.text))
        explained = isinstance(error, NotSeated) and (
            self.seatless or self.unseated & set(key_of(error.word)[:1])
        )
        if not explained:
            self.mistakes.append((number, str(error)))

    def _omissions(self) -> Iterator[tuple[int, str]]:
        for key, cause in self.draft.omissions().items():
            if key not in self.botched:
                yield self.source.line, cause
