"""All the mistakes in one hand's sheet. Each slip is told once, and on the line that holds it."""

import re
from collections.abc import Iterator

from ledger.errors import BadRecord
from ledger.events import PlayerEvent, Posted, Seat, Seated
from ledger.formats.sheet.draft import Clash, Draft
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.lexing import Key, is_chinese, key_of, narrow
from ledger.formats.sheet.names import Stranger
from ledger.formats.sheet.slips.advice import advise, cut_from_its_value
from ledger.formats.sheet.words import Words
from ledger.hand import Source, Unreadable
from ledger.money import decimal_text

MAX_MISTAKES = 50  # Past this it is no sheet with slips in it, and suggestions are slow.


class Mistakes:
    def __init__(self, source: Source, draft: Draft) -> None:
        self.source, self.draft = source, draft
        self.causes: dict[int, list[str]] = {}  # By line.
        self.stopped = False  # What follows is not worth reading.
        self._count = 0
        self._botched: set[str | None] = set()  # Keys whose statements hold a mistake.
        self._early: list[int] = []  # Lines with a mistake before play, so perhaps a seat.
        self._plain: set[int] = set()  # Those of them whose advice needs no hindsight.
        self._nameless: set[int] = set()  # Botched seats that hold no stranger's name.
        self._strangers: dict[Key, list[tuple[int, Stranger, str]]] = {}
        self._cut: int | None = None  # A line whose next statement is only the last one's value.

    def note(self, line: int, words: Words | None, error: BadRecord) -> None:
        """Take note of a statement, or with no `words` a whole line, that could not be read."""
        if words is not None and line == self._cut:
            self._cut = None
            return
        if words is None:
            self._tell(line, str(error))
            self._early.append(line)
            self._plain.add(line)
        else:
            self._note_statement(line, words, error)
        self._count += 1
        if self._count == MAX_MISTAKES:
            self._tell(line, "the rest was not read; mend these first")
            self.stopped = True

    def _note_statement(self, line: int, words: Words, error: BadRecord) -> None:
        advice = advise(words, self.draft, error)
        self._botched.add(advice.key)
        self._cut = line if cut_from_its_value(words) else None
        if advice.stranger:
            sightings = self._strangers.setdefault(key_of(advice.stranger.name), [])
            sightings.append((line, advice.stranger, advice.cause))
            return
        self._tell(line, advice.cause)
        if advice.key == "ante":
            self.draft.header.setdefault("ante", 0)  # For `everyone antes`.
        if advice.key == "seat" and (advice.mended or key_in(words)):
            self._plain.add(line)
            self._nameless.add(line)
        if advice.key == "seat" or all(type(event) is Seated for event in self.draft.events):
            self._early.append(line)
        elif advice.key == "hand":
            self.stopped = self._another_hand_follows(line)
        if isinstance(error, Clash) and self._heard():
            self.stopped = self._another_hand_follows(line)

    def _another_hand_follows(self, line: int) -> bool:
        """With its `hand:` missing, all of that hand's seats would clash with this one's."""
        rest = narrow("\n".join(self.source.lines()[line - self.source.line :]))
        return len(re.findall(r"(?i)(?:seat|座位) ?[0-9]+ ?:", rest)) > 1

    def _tell(self, line: int, cause: str) -> None:
        causes = self.causes.setdefault(line, [])
        if cause not in causes:
            causes.append(cause)

    def verdict(self, lines: list[int]) -> Unreadable:
        """All that is wrong with the sheet, given the line of each event that was read."""
        self._explain_strangers(lines)
        for key, cause in self.draft.omissions().items():
            garbled = bool(self._early) and None in self._botched  # It may have been this key.
            if not (self.stopped or garbled or key in self._botched):
                self._tell(self.source.line, cause)
        (line, first), *others = [(n, c) for n in sorted(self.causes) for c in self.causes[n]]
        cause = "\n".join([first, *(f"line {number}: {other}" for number, other in others)])
        return Unreadable(self.source, cause, line, self.draft.header.get("hand"))

    def _explain_strangers(self, lines: list[int]) -> None:
        """A name that has no seat is most often the fault of the line that was to seat it."""
        unexplained = []
        for (line, stranger, cause), *again in self._strangers.values():
            if self._blame_botched_seat(stranger, line):
                continue
            if again and stranger.like and stranger.like.seat not in self._heard():
                seated = lines[self.draft.events.index(stranger.like)]
                self._tell(seated, self._misnamed(seated, stranger.like, stranger.name, line))
                continue
            others = ", ".join(map(str, sorted({other for other, _, _ in again} - {line})))
            also = f" (also on line{'s' * (',' in others)} {others})" if others else ""
            unexplained.append((line, cause.replace("; ", f"{also}; ", 1), stranger.like))
        spare = len(self._nameless)
        for line, cause, like in unexplained:
            if spare and not like:
                spare -= 1
            elif self.draft.players or self.stopped:
                self._tell(line, cause)

    def _blame_botched_seat(self, stranger: Stranger, seen: int) -> bool:
        name = re.compile(rf"(?i)(?<![a-z]){re.escape(narrow(stranger.name))}(?![a-z])")
        for line in self._early:
            found = name.search(narrow(self.source.quote(line) or ""))
            if found is None or line >= seen:
                continue
            self._nameless.discard(line)
            if line not in self._plain:
                before, after = found.string[: found.start()], found.string[found.end() :]
                seat = next(_figures(before), str(self.draft.free_seat()))
                meant = self._seating(line, seat, stranger.name, next(_figures(after), ""))
                self.causes[line] = [f"this does not seat {stranger.name}; did you mean '{meant}'?"]
            self._botched.add("seat")
            return True
        return False

    def _heard(self) -> set[Seat]:
        """Who has been named in play. `everyone antes` names nobody."""
        events = (e for e in self.draft.events if not isinstance(e, Seated | Posted))
        return {event.seat for event in events if isinstance(event, PlayerEvent)}

    def _misnamed(self, seated: int, player: Seated, name: str, line: int) -> str:
        if player.stack is None:  # It may have run into the name.
            stack = next(_figures(narrow(player.name.replace(name, ""))), "")
        else:
            stack = decimal_text(player.stack, self.draft.scale)
        return (
            f"this seats '{player.name[:40]}', but from line {line} on the hand says '{name}'; "
            f"did you mean '{self._seating(seated, str(player.seat), name, stack)}'?"
        )

    def _seating(self, line: int, seat: str, name: str, stack: str) -> str:
        """In the language of the line that it corrects, which a player's name does not tell."""
        typed = narrow(self.source.quote(line) or "")
        opening = re.split(rf"[:#]|{re.escape(name)}", typed)[0]
        key = f"座位{seat}：" if any(map(is_chinese, opening)) else f"seat {seat}: "
        return f"{key}{name} {stack}".rstrip()


def _figures(text: str) -> Iterator[str]:
    return iter(re.findall(r"(?<![0-9])[1-9][0-9]*(?:[.,][0-9]+)*", text))
