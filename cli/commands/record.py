"""`floorcall record`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import chain
from typing import Annotated, cast

from typer import Exit, Option

from cli import options
from cli.terminal.page import Page
from cli.terminal.recording import next_lines, result_lines, taken_lines
from cli.terminal.story import INDENT, finding_lines
from cli.terminal.streams import complain, say
from cli.terminal.text import counted
from ledger.errors import BadRecord
from ledger.formats.files.decoding import check_encoding, choose_encoding, decode
from ledger.hand import legible
from ledger.store import Ledger, Status
from replay import Verdict
from replay.live import Reply
from replay.live.recording import Recorder, split_statements
from replay.room.stored import audit_stored, find_standing
from replay.story import tell_stored

_WELCOME = (
    "Type a hand sheet, a statement at a time. A header is held, and stored once play begins. "
    "'undo' takes back the last statement, 'hand:' begins the next hand, and 'quit' stops."
)


def record(
    resume: Annotated[
        str | None,
        Option("--resume", metavar="HAND", help="Carry on with this hand, not the last one typed."),
    ] = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    encoding: options.EncodingOption = None,
) -> None:
    """Record live hands from hand-sheet statements, typed or piped in.

    Each is stored before it is answered with ok, even an illegal action. 'undo' takes a slip back.
    A hand that was left open is resumed. Exits with 1 for a violation, and 2 if a piped statement
    was not understood.

    Example: floorcall record --ledger table-4.db --rules tda
    """
    book, is_person = options.book_from(rules), sys.stdin.isatty()
    encoding = encoding and check_encoding(encoding)
    with Ledger(ledger, "create") as store:
        desk = _Desk(Recorder(store, book), Page.of_stdout(), is_person)
        if is_person:
            _tell(desk.page.text(_WELCOME, "dim"))
        if key := find_standing(store, resume) if resume else desk.recorder.interrupted():
            desk.resume(key)
        with suppress(KeyboardInterrupt):
            for number, line in enumerate(_typed() if is_person else _piped(encoding), 1):
                if line.strip().lower() in ("quit", "exit"):
                    break
                desk.hear(line, number)
        raise Exit(desk.close())


def _tell(lines: Iterable[str]) -> None:
    say(lines)
    sys.stdout.flush()  # A program at the other end of a pipe is waiting for the answer.


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives `input` editing and history; Windows has its own)
    with suppress(EOFError):
        while True:
            yield input("> ")


def _piped(asked: str | None) -> Iterator[str]:
    """Each line as soon as it is there. A pipe carries a file's bytes, whatever the locale."""
    chunks = iter(cast(BufferedReader, sys.stdin.buffer).read1, b"")
    first = next(chunks, b"")
    for block in decode(chain([first], chunks), choose_encoding(first, asked)):
        yield from legible(block).removesuffix("\n").split("\n")


class _Desk:
    """Answers each statement, and keeps count for the exit status."""

    def __init__(self, recorder: Recorder, page: Page, is_person: bool) -> None:
        self.recorder, self.page, self.is_person = recorder, page, is_person
        self.keys: set[int] = set()
        self.mistakes = 0
        self._wins_told: object = None
        self._ruling_told: object = None

    def resume(self, key: int) -> None:
        now, hand = self.recorder.resume(key), self.recorder.hand
        assert hand
        last = hand.source.text.strip().rpartition("\n")[2]
        after = f", after '{last}'" if last else ""
        _tell(self.page.text(f"Resuming hand @{key}{after}. 'hand:' begins a new one instead."))
        _tell(line for finding in now.findings for line in finding_lines(finding, self.page))
        _tell(next_lines(now, self.page))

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
            _tell(taken_lines(taken, self.page))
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
                _tell(result_lines(story, self.page, wins=news[0], ruling=news[1]))
        _tell(next_lines(reply, self.page))

    def close(self) -> int:
        recorder, page = self.recorder, self.page
        if recorder.held:
            complain("play had not begun, so the header that was held is not stored")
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
