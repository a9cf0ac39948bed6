"""A hand in the terminal: street by street, the table at one event, or under each rule book."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from cli.terminal.findings import debt_lines, label_of
from cli.terminal.page import Page
from cli.terminal.showdown import payout_lines, ruling_lines, showdown_lines
from cli.terminal.text import place
from ledger.findings import Severity
from replay.judging.report import Finding, Report
from replay.story import Comparison, Story
from replay.story.frames import Frame
from replay.story.sentences import capital
from replay.story.view import CardView, SeatView

INDENT = " " * 6  # As wide as an event's number.


def story_lines(story: Story, page: Page, key: int | None = None) -> Iterator[str]:
    yield from title_lines(story, page, key)
    yield ""
    yield from _seats(story, story.frames[0], page)
    for finding in story.frames[0].findings:
        yield from finding_lines(finding, page)
    told = [frame for frame in story.frames[1:] if frame.kind != "seated" or frame.findings]
    for street, run in groupby(told, lambda frame: None if frame.ended else frame.street):
        frames = list(run)
        yield from page.heading(capital(street or "after the betting"))
        if frames[0] is not told[0]:
            yield from _pots_and_stacks(story, frames[0], page)
        for frame in frames:
            yield from _event(frame, page)
            yield from _equity(story, frame, page, INDENT)
    yield from showdown_lines(story, page)
    yield from payout_lines(story, page)
    yield from ruling_lines(story, page)


def moment_lines(story: Story, at: int, page: Page, key: int | None = None) -> Iterator[str]:
    frame = story.frames[at]
    yield from title_lines(story, page, key)
    where = [f"Event {at} of {len(story.frames) - 1}", frame.street]
    yield from page.heading(", ".join(where + [f"line {frame.line}"] * bool(frame.line)))
    yield from page.text(frame.sentence, lead="  ")
    yield from _remarks(frame, page, "  ")
    yield from _equity(story, frame, page, "  ")
    yield ""
    yield from _seats(story, frame, page)
    middle = [*_cards_in_the_middle(frame), *_pots(story, frame)]
    if frame.total:
        middle.append(f"In all, with the wagers: {story.money(frame.total)}")
    yield from [""] * bool(middle)
    for line in middle:
        yield from page.text(line, lead="  ")
    yield ""
    idle = "The betting is over." if frame.ended else "It is no player's turn."
    yield from page.text(frame.to_act.words if frame.to_act else idle, "bold")


def title_lines(story: Story, page: Page, key: int | None) -> Iterator[str]:
    setting, source = story.setting, story.source
    name = " ".join(filter(None, ("Hand", setting.hand, f"@{key}" if key else None)))
    game = ", ".join(filter(None, (setting.game, setting.stakes)))
    yield from page.text(f"{name}: {game}", "bold")
    details = (
        place(source.name, source.first_line),
        setting.table and f"table '{setting.table}'",
        setting.dealer and f"dealer {setting.dealer}",
        setting.time,
        f"{setting.book} rules{' (assumed)' * setting.book_assumed}",
    )
    yield from page.text(", ".join(filter(None, details)), "dim")


def finding_lines(finding: Finding, page: Page, lead: str = INDENT) -> Iterator[str]:
    label, style = label_of(finding)
    yield from page.text(f"{label}: {finding.message}", style, lead)
    for name, words in (("rule", finding.rule), ("remedy", finding.remedy)):
        if words:
            yield from page.text(f"{name}: {words}", lead=f"{lead}  ")


def _event(frame: Frame, page: Page) -> Iterator[str]:
    if not frame.minor or frame.kind == "taken-back":
        yield from page.text(frame.sentence, "dim" if frame.minor else None, f"{frame.event:4}  ")
    yield from _remarks(frame, page, INDENT)


def _remarks(frame: Frame, page: Page, lead: str) -> Iterator[str]:
    for milestone in frame.milestones:
        if milestone.kind in ("raise-cap-hit", "short-all-in"):
            yield from page.text(milestone.words, "cyan", lead)
    for finding in frame.findings:
        yield from finding_lines(finding, page, lead)


def _equity(story: Story, frame: Frame, page: Page, lead: str) -> Iterator[str]:
    if story.equity and story.equity.event == frame.event:
        for pot in story.equity.pots:
            yield from page.text(pot.words, "cyan", lead)


def _pots_and_stacks(story: Story, frame: Frame, page: Page) -> Iterator[str]:
    """The pots and stacks as a street begins."""
    lines = list(_pots(story, frame))
    stacks = [
        f"{seat.name} {story.money(seat.stack)}"
        for seat in frame.seats
        if seat.stack is not None and seat.state not in ("folded", "sitting-out")
    ]
    if stacks and not frame.ended:
        lines.append(f"Stacks: {', '.join(stacks)}")
    for line in lines:
        yield from page.text(line, "dim", INDENT)


def _pots(story: Story, frame: Frame) -> Iterator[str]:
    names = {seat.seat: seat.name for seat in frame.seats}
    for pot in frame.pots:
        who = ", ".join(names[seat] for seat in pot.eligible)
        yield f"{capital(pot.name.removeprefix('the '))} {story.money(pot.amount)}: {who}"


def _cards_in_the_middle(frame: Frame) -> Iterator[str]:
    for number, board in enumerate(frame.boards, 1):
        yield f"Board{f' {number}' * (len(frame.boards) > 1)}: {' '.join(board)}"
    if frame.house:
        yield f"The house: {_cards(frame.house)}"


def _cards(cards: Iterable[CardView]) -> str:
    down, up = (" ".join(each.card for each in cards if each.up == way) for way in (False, True))
    return f"{down} up {up}".strip() if up else down


def _seats(story: Story, frame: Frame, page: Page) -> Iterator[str]:
    def row(seat: SeatView) -> list[str]:
        marks = [seat.state.replace("-", " ", seat.state != "all-in")] * (seat.state != "in")
        marks += ["button"] * (seat.seat == story.setting.button)
        return [
            str(seat.seat),
            seat.name,
            "" if seat.stack is None else story.money(seat.stack),
            story.money(seat.wager) if seat.wager else "",
            ", ".join(f"{bet.spot} {story.money(bet.stake)}" for bet in seat.bets),
            _cards(seat.cards),
            ", ".join(marks),
        ]

    heads = ("Seat", "", "Stack", "Wager", "Bets", "Cards", "")
    return page.table(heads, [row(seat) for seat in frame.seats], right={0, 2, 3})


def comparison_lines(comparison: Comparison, page: Page) -> Iterator[str]:
    yield from page.heading("Under each rule book")
    rows = [(r.rules or "", r.verdict.value, _codes(r), _money(r)) for r in comparison.reports]
    yield from page.table(("", "", "", ""), rows)
    for difference in comparison.differences:
        yield from page.heading(f"They differ on {difference.setting}")
        yield from page.text(f"{difference.summary}.", lead="  ")
        positions = [
            (each.book, each.value, each.citation or "(no confirmed source)")
            for each in difference.positions
        ]
        yield from page.table(("", "", ""), positions)
    if not comparison.differences:
        yield ""
        yield from page.text("The books agree on this hand.")


def _codes(report: Report) -> str:
    return ", ".join(dict.fromkeys(f.code for f in report.findings if f.severity != Severity.NOTE))


def _money(report: Report) -> str:
    """Who owes whom; or, where the record pays nobody, who wins what."""
    if any(player.recorded_net is not None for player in report.players):
        return "; ".join(debt_lines(report))
    wins = (each for pot in report.pots for each in pot.awards.items())
    return ", ".join(f"{name} wins {report.money(chips)}" for name, chips in wins)
