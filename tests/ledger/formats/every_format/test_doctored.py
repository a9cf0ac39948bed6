"""A site's log with one figure changed contradicts itself, and is never clean."""

import re

import pytest

from ledger import events as ev
from replay import Verdict, audit
from tests.ledger.formats.every_format.contract import hands, opened

WAGERS = (ev.Posted, ev.BroughtIn, ev.Called, ev.Bet, ev.Raised, ev.BetReturned)
FIGURE = re.compile(r"(?<![\w.,#+-])[€$£₮]?(\d)[\d.,]*(?!\w|:)")
IN_SUMMARY = re.compile(r"Seat[ +]\d.*(?:won|collected|[$€]\d)")
SITES = (
    "pokerstars",
    "ggpoker",
    "coinpoker",
    "fulltilt",
    "ignition",
    "winamax",
    "wpn",
    "wpn-classic",
)
# With no stated pot, an unstated rake could account for a changed win or a bet that goes uncalled.
TERSE_SITES = ("888", "partypoker")


def figures(hand, kinds):
    """Where each figure begins, on the lines that gave such events."""
    lines = hand.source.text.splitlines(keepends=True)
    told = {
        line for event, line in zip(hand.events, hand.lines, strict=True) if type(event) in kinds
    }
    summary = next((n for n, line in enumerate(lines) if "SUMMARY" in line), len(lines))
    for place, line in enumerate(lines):
        repeats_a_win = ev.Won in kinds and place > summary and IN_SUMMARY.match(line)
        if place + hand.source.line in told or repeats_a_win:
            # Not the cards, a hand's description, a pot's number, or a sum outside the pot.
            masked = re.sub(
                r"\[[^\]$]*\]| with .*|shows:[^.]*|(?:from|the) .*pot[ -]\d|pot \d$"
                r"|Cashout Risk.*|Main.*STP \S+",
                lambda found: " " * len(found[0]),
                line,
            )
            yield from ((place, found.start(1)) for found in FIGURE.finditer(masked))


def changed(hand, place, at):
    lines = hand.source.text.splitlines(keepends=True)
    line = lines[place]
    lines[place] = f"{line[:at]}{int(line[at]) % 9 + 1}{line[at + 1 :]}"
    return lines[place], opened(hand.source.preamble + "".join(lines))


@pytest.mark.parametrize("format", SITES + TERSE_SITES)
def test_one_changed_figure_is_never_clean(format):
    kinds = (*WAGERS, ev.Won, ev.PotStated) if format in SITES else (ev.Called,)
    tried = [changed(hand, *figure) for hand in hands(format) for figure in figures(hand, kinds)]
    assert len(tried) > 2
    assert [line for line, (read, *_) in tried if audit(read).verdict is Verdict.CLEAN] == []


@pytest.mark.parametrize("format", SITES + TERSE_SITES)
def test_a_changed_wager_accuses_nobody_and_makes_no_debt(format):
    for hand in hands(format):
        for figure in figures(
            hand, (ev.Called, ev.Raised, ev.BetReturned) if format in SITES else (ev.Called,)
        ):
            line, (read, *_) = changed(hand, *figure)
            report = audit(read)
            assert (report.verdict, report.debts()) == (Verdict.UNVERIFIABLE, []), line
