"""What `record` says after each statement."""

from collections.abc import Iterator

from cli.terminal.page import Page
from cli.terminal.showdown import ruling_lines, showdown_lines
from cli.terminal.story import INDENT, finding_lines
from replay.live.appending import Progress, Reply
from replay.live.recording import Taken
from replay.story import Story


def taken_lines(taken: Taken, page: Page) -> Iterator[str]:
    """`ok` is said only of what the ledger holds."""
    if taken.undone:
        yield from page.text(f"took back: {taken.words}", lead="undo  ")
    else:
        yield from page.text(taken.words, lead="ok    " if taken.reply else "held  ")
    if taken.reply:
        for milestone in taken.reply.milestones:
            yield from page.text(milestone.words, "cyan", INDENT)
        for finding in taken.reply.findings:
            yield from finding_lines(finding, page)


def next_lines(now: Reply | Progress, page: Page) -> Iterator[str]:
    if now.to_act:
        yield from page.text(now.to_act.words, "bold", INDENT)
    elif now.waiting:
        yield from page.text(f"Next: {now.waiting}.", "dim", INDENT)


def result_lines(story: Story, page: Page, *, wins: bool, ruling: bool) -> Iterator[str]:
    yield from showdown_lines(story, page) if wins else ()
    yield from ruling_lines(story, page) if ruling else ()
    yield from [""] * (wins or ruling)
