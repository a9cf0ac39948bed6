"""`floorcall record`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import chain
from typing import Annotated, cast

from typer import Exit, Option

from cli import options
from cli.terminal.page import Page
from cli.terminal.recording import Conversation
from ledger.formats.files.decoding import check_encoding, choose_encoding, decode
from ledger.hand import legible
from ledger.store import Ledger
from replay.index.stored_hands import find_standing
from replay.live.recording import Recorder
from replay.rules.book_files import book_from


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
    book, is_person = book_from(rules), sys.stdin.isatty()
    encoding = encoding and check_encoding(encoding)
    with Ledger(ledger, "create") as store:
        talk = Conversation(Recorder(store, book), Page.of_stdout(), is_person)
        talk.greet()
        if key := find_standing(store, resume) if resume else talk.recorder.interrupted():
            talk.resume(key)
        with suppress(KeyboardInterrupt):
            for number, line in enumerate(_typed() if is_person else _piped(encoding), 1):
                if line.strip().lower() in ("quit", "exit"):
                    break
                talk.hear(line, number)
        raise Exit(talk.close())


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
