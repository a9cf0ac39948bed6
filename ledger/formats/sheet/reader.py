"""Reads the sheet of one hand, and reports all its mistakes at once."""

from typing import Final, TypeAlias

from ledger.errors import BadRecord
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.grammar import has_verb, read_statement
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.slips.advice import meant_key
from ledger.formats.sheet.slips.mistakes import Mistakes
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.unseated import needs_seats, players_named_in
from ledger.formats.sheet.words import Words, statements_in
from ledger.hand import Hand, Reading, Source
from ledger.money import FinerScale

_SENTENCE: Final = 7  # Words. A line as long as this is more likely prose than a statement.

Statement: TypeAlias = tuple[int, Words, str | None]  # With its line, and its key if it has one.


def statements_of(source: Source) -> tuple[list[Statement], list[tuple[int, BadRecord]]]:
    """With the lines that cannot even be cut into words."""
    statements: list[Statement] = []
    broken: list[tuple[int, BadRecord]] = []
    for number, line in enumerate(source.lines(), source.line):
        try:
            for words in statements_in(line):
                key = key_in(words)
                statements.append((number, words, key))
        except BadRecord as error:
            broken.append((number, error))
    return statements, broken


def read_statements(
    source: Source, statements: list[Statement], broken: list[tuple[int, BadRecord]]
) -> list[Reading]:
    statements = _after_the_seats(statements)
    if not broken and not any(_bears_on_a_hand(words, key) for _, words, key in statements):
        return []
    scale = 0
    while True:
        try:
            return [_read_at(scale, source, statements, broken)]
        except FinerScale as finer:
            scale = finer.scale


def _after_the_seats(statements: list[Statement]) -> list[Statement]:
    """Puts off the keys that name a player until everybody is seated."""
    seats = [n for n, (_, _, key) in enumerate(statements) if key in ("seat", "players")]
    early = statements[: max(seats, default=0) + 1]
    naming = [each for each in early if each[2] in ("button", "hero", "small-blind", "big-blind")]
    return [*[each for each in early if each not in naming], *naming, *statements[len(early) :]]


def _read_at(
    scale: int, source: Source, statements: list[Statement], broken: list[tuple[int, BadRecord]]
) -> Reading:
    draft = Draft(scale)
    draft.text = source.text
    mistakes = Mistakes(source, draft)
    for number, fault in broken:
        if not mistakes.stopped:
            mistakes.note(number, None, fault)
    faulty = bool(broken)
    postscript: int | None = None
    game_line = source.line
    unseated = not any(key in ("seat", "players") for _, _, key in statements)
    told = [words for _, words, key in statements if unseated and not key]
    for player in players_named_in(told, scale):
        draft.add(player)
    lines = [source.line] * len(draft.events)
    for number, words, key in statements:
        if faulty and mistakes.stopped:
            break
        try:
            read_statement(words, draft)
        except BadRecord as error:
            postscript = postscript or _postscript(source, statements)
            if number < postscript or not _is_prose(words, draft):
                mistakes.note(number, words, error)
                faulty = True
        while len(lines) < len(draft.events):
            lines.append(number)
        if key == "game":
            game_line = number
    if unseated and needs_seats(draft.events, len(draft.players)):
        draft.players.clear()  # So that the seats are asked for.
    if faulty or draft.omissions():
        return mistakes.verdict(lines)
    return Hand((draft.started(), *draft.events), (game_line, *lines), source)


def _bears_on_a_hand(words: Words, key: str | None) -> bool:
    """Text in which nothing does, such as the top of an e-mail, is passed over."""
    return key not in (None, "time", "players", "limit", "stakes", "remark") or (
        has_verb(words) and len(words.keys) < _SENTENCE
    )


def _postscript(source: Source, statements: list[Statement]) -> int:
    """The first blank line after the last statement that bears on the hand, or else the end."""
    last = max((n for n, words, key in statements if _bears_on_a_hand(words, key)), default=0)
    lines = enumerate([*source.lines(), ""], source.line)
    return next(n for n, line in lines if n > last and not line.strip())


def _is_prose(words: Words, draft: Draft) -> bool:
    """Such as the end of an e-mail. What may be a slip is never prose."""
    if len(words.keys) >= _SENTENCE and not any(map(str.isdigit, "".join(words.keys))):
        return True
    words.at = 0
    named = any(end < len(words.keys) for _, end in draft.named(words))
    return not (named or OPENINGS.nearest(words.ahead()) or meant_key(words, draft))
