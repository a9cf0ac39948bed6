"""The end of a hand in the terminal: who wins what and why, the payouts, and the ruling."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from cli.terminal.colour import Style
from cli.terminal.page import Page
from replay.judging.report import Verdict
from replay.story import Story
from replay.story.dispute import Answer
from replay.story.sentences import capital
from replay.story.showdown import BestHand, Part, Sum

VERDICT_STYLES: dict[Verdict, Style] = {
    Verdict.CLEAN: "green",
    Verdict.VIOLATION: "red",
    Verdict.UNVERIFIABLE: "yellow",
    Verdict.UNREADABLE: "red",
}


def showdown_lines(story: Story, page: Page) -> Iterator[str]:
    showdown, money = story.showdown, story.money
    for pot in showdown.pots:
        rake = f", less {money(pot.rake)} rake" if pot.rake else ""
        yield from page.heading(f"{capital(pot.name)}: {money(pot.amount)}{rake}")
        yield from page.text(f"Put in: {_sums(story, pot.put_in)}", "dim", "  ")
        for part in pot.parts:
            if part.name != pot.name:
                yield from page.text(f"{capital(part.name)}: {money(part.amount)}", "cyan", "  ")
            yield from _part(story, part, page)
        if pot.note:
            yield from page.text(pot.note, lead="  ")
    if showdown.bets:
        yield from page.heading("Against the house")
        yield from _hands(showdown.hands, page)
    for bet in showdown.bets:
        result = {"win": "wins", "push": "pushes", "lose": "loses"}.get(bet.outcome or "")
        if bet.correct and bet.correct > 0:
            result = f"{result} {money(bet.correct)}"
        said = f"{result}: {bet.why}" if result else "is not decided"
        yield from page.text(
            f"{bet.name}'s {bet.spot} bet of {money(bet.stake)} {said}.", lead="  "
        )


def _sums(story: Story, sums: Iterable[Sum]) -> str:
    return ", ".join(f"{each.name} {story.money(each.amount)}" for each in sums)


def _hands(hands: tuple[BestHand, ...], page: Page) -> Iterator[str]:
    rows = [(hand.name, " ".join(hand.cards), hand.description) for hand in hands]
    yield from page.table(("", "", ""), rows) if rows else ()


def _part(story: Story, part: Part, page: Page) -> Iterator[str]:
    yield from _hands(part.hands, page)
    yield from page.text(f"{part.why}.", lead="  ")
    if part.odd_chip:
        own_words = part.odd_chip.startswith("the odd")
        yield from page.text(
            f"{capital(part.odd_chip) if own_words else part.odd_chip}.", lead="  "
        )
    wins = (f"{each.name} wins {story.money(each.amount)}" for each in part.shares)
    yield from page.text(", ".join(wins), "green", "  ")


def payout_lines(story: Story, page: Page) -> Iterator[str]:
    def known(amount: Decimal | None) -> str:
        return "?" if amount is None else story.money(amount)

    rows = [
        (
            payout.name,
            story.money(payout.put_in),
            story.money(payout.returned) if payout.returned else "",
            known(payout.recorded),
            known(payout.correct),
            f"{'+' * (payout.owed > 0)}{story.money(payout.owed)}" if payout.owed else "",
        )
        for payout in story.showdown.payouts
    ]
    rake, due = story.showdown.rake, story.showdown.correct_rake
    if rake or due:
        error = f"{'+' * (due > rake)}{story.money(due - rake)}" if due != rake else ""
        rows.append(("(rake)", "", "", known(rake), known(due), error))
    if rows:
        yield from page.heading("Payouts")
        heads = ("", "Put in", "Uncalled", "Recorded", "Correct", "Owed")
        yield from page.table(heads, rows, right=range(1, 6))


def ruling_lines(story: Story, page: Page) -> Iterator[str]:
    verdict = story.report.verdict
    yield from page.heading(f"Ruling: {verdict}")
    yield from page.text(story.ruling.headline, VERDICT_STYLES[verdict], "  ")
    for paragraph in story.ruling.paragraphs:
        yield from page.text(paragraph, lead="  ")
    for entry in story.trail:
        yield from page.text(f"On record at {entry.at}: {entry.words}", lead="  ")


def answer_lines(answer: Answer, page: Page) -> Iterator[str]:
    """Who wins, each pot with its hands and reasons, and what was assumed."""
    money = answer.story.money
    yield from page.text(answer.headline, "green" if answer.decided else "yellow")
    for pot in answer.pots:
        name = pot.name if answer.story.setting.against_house else capital(pot.name)
        yield from page.heading(name if pot.amount is None else f"{name}: {money(pot.amount)}")
        yield from _hands(pot.hands, page)
        for reason in pot.reasons:
            yield from page.text(reason, lead="  ")
    if answer.returned:
        yield from page.heading("Uncalled")
    for player, chips in answer.returned.items():
        yield from page.text(f"{player} takes back {money(chips)}.", lead="  ")
    yield from page.heading("Assumed")
    for assumption in answer.assumptions:
        yield from page.text(assumption, "dim", "  ")
