"""`floorcall replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from cli import options
from cli.lookup import resolve_hand
from cli.terminal.page import Page
from cli.terminal.story import comparison_lines, moment_lines, story_lines, title_lines
from cli.terminal.streams import say
from cli.terminal.text import place
from ledger.errors import BadRecord, FloorcallError
from ledger.hand import Hand
from replay import story as stories
from replay.judging.report import Verdict
from replay.rules.book import Book
from replay.rules.book_files import book_from

if TYPE_CHECKING:
    from ledger.store import Checkpoint


def replay(
    ref: options.HandArgument,
    at: Annotated[
        int | None, Option("--at", metavar="N", help="Show the table just after event N.")
    ] = None,
    compare: Annotated[
        bool, Option("--compare", help="Give the verdict under each rule book.")
    ] = False,
    html: Annotated[
        Path | None, Option("--html", metavar="FILE", help="Write a dispute report for players.")
    ] = None,
    reveal: Annotated[
        bool, Option("--reveal", help="Put cards that were never shown in the report too.")
    ] = False,
    strict: Annotated[bool, Option("--strict", help="Fail on an unverifiable hand too.")] = False,
    hand: options.HandOption = None,
    rules: options.RulesOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Show a hand step by step, with its pots, findings, showdown and ruling.

    The terminal shows every card that the record holds. The exit status is as for audit.

    Example: floorcall replay table-4.hand --html dispute.html
    """
    if at is not None and (compare or html):
        raise FloorcallError("--at shows one event; give it without --compare and --html")
    if html and html.suffix.lower() == ".pdf":
        raise FloorcallError("the report is a web page: name it .html, and print it from a browser")
    book, page = book_from(rules), Page.of_stdout()
    found, key = resolve_hand(ref, ledger, hand, from_, encoding, book)
    try:
        story, checkpoint = _tell(found, key, ledger, book, reveal or not html)
    except BadRecord as error:
        where = place(found.source.name, error.line or found.source.line)
        raise FloorcallError(f"{where}: {error}") from None
    if at is not None and not 0 <= at < len(story.frames):
        raise FloorcallError(f"there is no event {at}; this hand has 0 to {len(story.frames) - 1}")

    if html:
        _write_report(story, checkpoint, html, keep=(Path(ref), ledger))
        cards = "every card on record" if reveal else "only the cards that were shown"
        say(page.text(story.ruling.headline))
        say(page.text(f"Wrote {html}, with {cards}. Open it in a browser to print it."))
    if compare:
        say([*title_lines(story, page, key), *comparison_lines(stories.compare(found, book), page)])
    elif not html:
        say(story_lines(story, page, key) if at is None else moment_lines(story, at, page, key))
    verdict = story.report.verdict
    raise Exit(int(verdict is Verdict.VIOLATION or (strict and verdict is not Verdict.CLEAN)))


def _tell(
    hand: Hand, key: int | None, ledger: Path, book: Book | None, reveal: bool
) -> tuple[stories.Story, "Checkpoint | None"]:
    if key is None:
        return stories.tell(hand, book, reveal=reveal), None
    from ledger.store import Ledger

    with Ledger(ledger) as store:
        return stories.tell_stored(store, key, book, reveal=reveal), store.checkpoint()


def _write_report(
    story: stories.Story, checkpoint: "Checkpoint | None", path: Path, keep: tuple[Path, ...]
) -> None:
    from cli.web.dispute import dispute_page

    if path.exists() and any(each.exists() and path.samefile(each) for each in keep):
        raise FloorcallError(f"{path} holds the record itself; give the report another name")
    path.write_bytes(dispute_page(story, checkpoint).encode(errors="replace"))
