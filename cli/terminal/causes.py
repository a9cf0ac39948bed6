"""Findings by cause: the text of a run says a thing a few times, or with `--group` only once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from attrs import evolve, frozen

from cli.terminal.audits import AsText, Printed
from cli.terminal.colour import Paint
from cli.terminal.findings import label_of, report_lines
from cli.terminal.text import counted, plain
from ledger.findings import Severity
from replay.judging.report import Finding, Report, Verdict

A_FEW: Final = 5
_MOST_WORDINGS: Final = 1_000  # Any more are counted together, under their code.
_LONGEST_WORDING: Final = 80
_WORDED: Final = ("unread-line", "unreadable")
_CARD: Final = r"(?:10|[2-9TJQKA])[cdhs♣♦♥♠]"
_PARTICULARS = re.compile(rf"(?<!\w){_CARD}(?:[ ,]*{_CARD})*(?!\w)|[0-9]+(?:[.,:/][0-9]+)*")


class Cause(NamedTuple):
    label: str  # As in `violation[wrong-winner]`.
    wording: str = ""  # What was not read, less its names, figures and cards.

    def __str__(self) -> str:
        return f"{self.label} of the form: {self.wording}" if self.wording else self.label


class Told(NamedTuple):
    """A hand as it would be printed, and its causes."""

    printed: Printed
    causes: tuple[Cause, ...] = ()
    examples: tuple[str, ...] = ()  # For `--group`: the hand with each one of its findings alone.
    length: int = 0


@frozen
class WithCauses:
    """Renders in a worker, as `AsText` does."""

    text: AsText
    examples: bool = False

    def __call__(self, report: Report, key: int | None) -> Told:
        printed = self.text(report, key)
        if not any(printed):
            return Told(printed)
        shown = self.text.findings(report)
        if not self.text.notes:
            shown = tuple([each for each in shown if each.severity is not Severity.NOTE]) or shown
        causes = tuple([_cause(finding, report) for finding in shown])
        if not self.examples:
            return Told(printed, causes)
        alone = [evolve(report, findings=(finding,)) for finding in shown]
        examples = ["\n".join(report_lines(each, self.text.paint, key)) for each in alone]
        return Told(printed, causes, tuple(examples), len(report.source.text))


def _cause(finding: Finding, report: Report) -> Cause:
    if finding.code not in _WORDED:
        return Cause(label_of(finding)[0])
    if report.verdict is Verdict.UNREADABLE:
        label, text = finding.code, finding.message.partition("\n")[0]
    else:
        label, text = (
            label_of(finding)[0],
            report.source.quote(finding.line or 0) or finding.message,
        )
    text = text[: 4 * _LONGEST_WORDING]
    for name in sorted((player.name for player in report.players), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "_", text) if name else text
    return Cause(label, plain(" ".join(_PARTICULARS.sub("_", text).split())[:_LONGEST_WORDING]))


class Causes:
    """Counts the causes of a run, as its hands come in."""

    def __init__(self, paint: Paint) -> None:
        self._paint = paint
        self._findings = Counter[Cause]()
        self._hands = Counter[Cause]()
        self._withheld = Counter[Cause]()
        self._shortest: dict[Cause, tuple[int, str]] = {}

    def first_few(self, hands: Iterable[Told]) -> Iterator[Printed]:
        """A hand is printed whole, unless all that it says has been said a few times."""
        for hand in hands:
            causes = self._count(hand)
            if causes and all(self._hands[cause] > A_FEW for cause in causes):
                self._withheld.update(causes)
            else:
                yield hand.printed

    def withheld_lines(self) -> Iterator[str]:
        for cause, count in self._withheld.most_common():
            yield f"Not shown: {count:,} more of {cause}"
        if self._withheld:
            yield from ("See them all with --all, or each kind once with --group.", "")

    def gather(self, hands: Iterable[Told]) -> Iterator[Printed]:
        """Only a hand with a debt and no finding is printed now."""
        for hand in hands:
            for cause, example in zip(self._count(hand), hand.examples, strict=True):
                if cause not in self._shortest or hand.length < self._shortest[cause][0]:
                    self._shortest[cause] = hand.length, example
            if not hand.causes:
                yield hand.printed

    def group_lines(self) -> Iterator[str]:
        """The commonest first."""
        for cause, count in self._findings.most_common():
            hands = counted(self._hands[cause], "hand")
            heading = f"{count:,} × {cause}" + f" (in {hands})" * (count != self._hands[cause])
            yield from (self._paint(heading, "bold"), self._shortest[cause][1], "")

    def _count(self, hand: Told) -> list[Cause]:
        is_full = len(self._findings) >= _MOST_WORDINGS
        causes = [Cause(c.label) if is_full and c not in self._findings else c for c in hand.causes]
        self._findings.update(causes)
        self._hands.update(set(causes))
        return causes
