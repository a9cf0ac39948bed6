"""What `record` says after each statement."""

import sys
from collections.abc import Iterable, Iterator

from cli.terminal.page import Page
from cli.terminal.showdown import ruling_lines, showdown_lines
from cli.terminal.story import INDENT, finding_lines
from cli.terminal.streams import complain, say
from cli.terminal.text import counted
from ledger.errors import BadRecord
from ledger.events import Seated
from ledger.formats.sheet import statement
from ledger.formats.sheet.carrying import forced_bet
from ledger.hand import Hand
from ledger.store import Status
from replay.index.stored_hands import audit_stored
from replay.judging.report import Verdict
from replay.live.appending import Reply
from replay.live.progress import Progress
from replay.live.recording import Recorder, Taken, split_statements
from replay.story import Story, tell_stored

_WELCOME = (
    "Type a hand sheet, a statement at a time. A header is held, and stored once play begins. "
    "'undo' takes back the last statement, 'next hand' carries the table over, 'hand:' begins "
    "a hand afresh, and 'quit' stops."
)


class Conversation:
    """Answers each statement, and keeps count for the exit status."""

    def __init__(self, recorder: Recorder, page: Page, is_person: bool) -> None:
        self.recorder, self.page, self.is_person = recorder, page, is_person
        self.keys: set[int] = set()
        self.mistakes = 0
        self._wins_told: object = None
        self._ruling_told: object = None

    def greet(self) -> None:
        if self.is_person:
            _tell(self.page.text(_WELCOME, "dim"))

    def resume(self, key: int) -> None:
        now, hand = self.recorder.resume(key), self.recorder.hand
        assert hand
        last = hand.source.text.strip().rpartition("\n")[2]
        after = f", after '{last}'" if last else ""
        _tell(self.page.text(f"Resuming hand @{key}{after}. 'hand:' begins a new one instead."))
        _tell(line for finding in now.findings for line in finding_lines(finding, self.page))
        _tell(_next_lines(now, self.page))

    def hear(self, line: str, number: int) -> None:
        try:
            statements = split_statements(line)
        except BadRecord as error:
            return self._refuse(number, line, error)
        for place, text in enumerate(statements):
            try:
                taken = self.recorder.take(text)
            except BadRecord as error:
                # A person can mend it at once, and what follows must come after it.
                self._refuse(
                    number, "; ".join(statements[place:]) if self.is_person else text, error
                )
                if self.is_person:
                    break
                continue
            _tell(_taken_lines(taken, self.page))
            if taken.reply:
                self._follow(taken.reply)
        return None

    def _refuse(self, number: int, text: str, error: BadRecord) -> None:
        self.mistakes += 1
        where = "" if self.is_person else f"<stdin>:{number}: "
        stop = "" if str(error).endswith((".", "?")) else "."
        complain(f"{where}{error}{stop} Not recorded: {text[:200]}")

    def _follow(self, reply: Reply) -> None:
        """Say who wins what as soon as the cards decide it, and again only if that changes."""
        if reply.key not in self.keys:
            self.keys.add(reply.key)
            _tell(self.page.text(f"This is hand @{reply.key}.", "dim", INDENT))
        if report := reply.report:
            nets = [player.correct_net for player in report.players]
            wins = None if None in nets else (reply.key, nets)
            ruling = (reply.key, report.verdict, report.debts()) if reply.over else None
            news = wins not in (None, self._wins_told), ruling not in (None, self._ruling_told)
            self._wins_told, self._ruling_told = wins, ruling
            if any(news):
                story = tell_stored(
                    self.recorder.ledger, reply.key, self.recorder.book, reveal=True
                )
                _tell(_result_lines(story, self.page, wins=news[0], ruling=news[1]))
        _tell(_next_lines(reply, self.page))

    def close(self) -> int:
        recorder, page = self.recorder, self.page
        if recorder.held:
            complain("play had not begun, so what was held for the next hand is not stored")
        violations = 0
        for key in sorted(self.keys):
            report = audit_stored(recorder.ledger, key, recorder.book)
            violations += report.verdict is Verdict.VIOLATION
            if recorder.ledger.listing(key).status == Status.OPEN:
                how = "record" if key == recorder.key else f"record --resume @{key}"
                _tell(
                    page.text(
                        f"Hand @{key} is open, and so far {report.verdict}; {how} resumes it."
                    )
                )
        faults = f", {violations:,} with a violation" if violations else ""
        _tell(page.text(f"Recorded {counted(len(self.keys), 'hand')}{faults}."))
        unread = not self.is_person and (self.mistakes or recorder.held)
        return 2 if unread else int(violations > 0)


def _tell(lines: Iterable[str]) -> None:
    say(lines)
    sys.stdout.flush()  # A program at the other end of a pipe is waiting for the answer.


def _taken_lines(taken: Taken, page: Page) -> Iterator[str]:
    """`ok` is said only of what the ledger holds."""
    if taken.undone:
        yield from page.text(f"took back: {taken.words}", lead="undo  ")
    else:
        yield from page.text(taken.words, lead="ok    " if taken.reply else "held  ")
    if taken.table:
        yield from page.text(_table_in_words(taken.table), "dim", INDENT)
    if taken.reply:
        for milestone in taken.reply.milestones:
            yield from page.text(milestone.words, "cyan", INDENT)
        for finding in taken.reply.findings:
            yield from finding_lines(finding, page)


def _table_in_words(opening: Hand) -> str:
    """The stacks and posts that were carried over, to be checked against the table."""
    names, header = opening.names, opening.header
    said = [
        statement(event, names, header.scale)
        for event in opening.events
        if isinstance(event, Seated) or forced_bet(event)
    ]
    button = [] if header.button is None else [f"button: {names.get(header.button, header.button)}"]
    return "; ".join([*button, *said])


def _next_lines(now: Reply | Progress, page: Page) -> Iterator[str]:
    if now.to_act:
        yield from page.text(now.to_act.words, "bold", INDENT)
    elif now.waiting:
        yield from page.text(f"Next: {now.waiting}.", "dim", INDENT)


def _result_lines(story: Story, page: Page, *, wins: bool, ruling: bool) -> Iterator[str]:
    yield from showdown_lines(story, page) if wins else ()
    yield from ruling_lines(story, page) if ruling else ()
    yield from [""] * (wins or ruling)
