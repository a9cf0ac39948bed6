"""Tests written as hand sheets. Ana sits first, and the last player has the button."""

import re

from attrs import evolve

from ledger.formats.files.reading import read_text
from ledger.hand import Hand
from replay import Severity, audit, load_book
from replay.judging.auditor import open_hand

NAMES = ("Ana", "Ben", "Chen", "Dana", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")
UNFINISHED = ("hand-cut-short", "no-payout", "unknown-cards")
DEEP = (500, 500, 500)
BOARD = "Kd 8s 3c 2h 9d"
ACES, QUEENS = "Ana shows Ac Ad", "Ben shows Qc Qd"
TIE = "Ana shows Ac Qd; Ben shows Ad Qc"


def house(**settings):
    """The default book, with some settings of a room's own."""
    return evolve(load_book("wsop-live"), **settings)


def seats(*stacks, game="holdem", betting="no-limit", rules="wsop-live", more=""):
    """A header on one line."""
    listed = "; ".join(f"seat {n}: {NAMES[n - 1]} {stack}" for n, stack in enumerate(stacks, 1))
    book = f"rules: {rules}" if rules else ""
    return f"game: {game}; betting: {betting}; {book}; {listed}; button: {len(stacks)}; {more}\n"


def blinds(*stacks, small=1, big=2, more="", **header):
    """A header, and the blinds posted."""
    first, second = ("Ben", "Ana") if len(stacks) == 2 else ("Ana", "Ben")
    posts = f"{first} posts small blind {small}; {second} posts big blind {big}\n"
    return seats(*stacks, more=f"blinds: {small}/{big}; {more}", **header) + posts


def flop(*stacks, small=1, big=2, cards="Kd 8s 3c", **header):
    """A hand in which everyone has limped in to see the flop."""
    callers = ["Ben"] if len(stacks) == 2 else [*NAMES[2 : len(stacks)], "Ana"]
    limps = "; ".join(f"{name} calls" for name in callers)
    option = "Ana" if len(stacks) == 2 else "Ben"
    return (
        blinds(*stacks, small=small, big=big, **header)
        + f"{limps}; {option} checks; board {cards}\n"
    )


def check_down(*names):
    """From the turn to the end of the betting, on the way to `BOARD`."""
    return f"board 2h; {checks(*names)}board 9d; {checks(*names)}"


def river(**header):
    """Ana and Ben have put in 10 each, and the betting is over."""
    return flop(100, 100, **header) + "Ana bets 8; Ben calls; " + check_down("Ana", "Ben")


def all_in(*stacks, game="holdem", board=BOARD, **header):
    """Everyone is all-in for the ante, and the board is out."""
    start = seats(*stacks, game=f"{game}, bomb-pot", **header)
    return start + f"everyone antes {max(stacks)}; board {board}\n"


def shows(*hands):
    return "; ".join(f"{n} shows {hand}" for n, hand in zip(NAMES, hands, strict=False)) + "\n"


def ups(*cards):
    return "; ".join(f"deal {n} up {card}" for n, card in zip(NAMES, cards, strict=False)) + "\n"


def stud(game, *cards, betting="limit 5/10", more="bring-in: 2", stack=500, **header):
    """Everyone has anted 1, and has one of these upcards."""
    stacks = [stack] * len(cards)
    sheet = seats(*stacks, game=game, betting=betting, more=f"ante: 1; {more}", **header)
    return sheet + "everyone antes 1\n" + ups(*cards)


def limit(small_bet):
    return {
        "betting": f"limit {small_bet}/{2 * small_bet}",
        "small": small_bet // 2,
        "big": small_bet,
    }


def checks(*names):
    return "; ".join(f"{name} checks" for name in names) + "\n"


def read(sheet):
    (hand,) = read_text(sheet, format="sheet")
    assert isinstance(hand, Hand), hand.cause
    return hand


def assert_audit(sheet, *, nets=None, book=None, unfinished=False):
    """The findings are those marked `# finding: CODE` or `# undecided: CODE`, on those lines."""
    marks = {"finding": Severity.VIOLATION, "undecided": Severity.UNDECIDED}
    expected = [
        (number, marks[kind], code)
        for number, line in enumerate(sheet.split("\n"), 1)
        for kind, code in re.findall(r"# (finding|undecided): ([\w-]+)", line)
    ]
    report = audit(read(sheet), book)
    found = [
        (finding.line, finding.severity, finding.code)
        for finding in report.findings
        if finding.severity is not Severity.NOTE and not (unfinished and finding.code in UNFINISHED)
    ]
    assert found == expected, [finding.message for finding in report.findings]
    if nets is not None:
        assert [player.correct_net for player in report.players] == nets
    return report


def assert_play(sheet, book=None):
    """The same, for a hand that stops once it has made its point."""
    return assert_audit(sheet, book=book, unfinished=True)


def table_after(sheet, book=None):
    replayer = open_hand(read(sheet), book)
    for _ in replayer.steps():
        pass
    return replayer.table


def turn_after(sheet, book=None):
    return table_after(sheet, book).turn


def violations(sheet, book=None):
    findings = audit(read(sheet), book).findings
    return [finding for finding in findings if finding.severity is Severity.VIOLATION]


def notes(report):
    return [finding.code for finding in report.findings if finding.severity is Severity.NOTE]


def pots(report):
    return [(pot.amount, pot.eligible) for pot in report.pots]


def awards(sheet, book=None):
    """What each player should win, in a sheet that is played right and asks who wins."""
    total = {}
    for pot in assert_play(sheet, book).pots:
        for name, chips in pot.awards.items():
            total[name] = total.get(name, 0) + chips
    return total


def debts(report):
    return [
        (report.name(debt.payer), report.name(debt.payee), debt.amount) for debt in report.debts()
    ]


def second_round(game, first, second, **header):
    sheet = stud(game, *first.split(), **header)
    while turn := turn_after(sheet):
        sheet += f"seat {turn.seat} {'brings in' if turn.bring_in else 'calls'}\n"
    return sheet + ups(*second.split())


def suoha(*cards, game="suoha", more="maximum: 500", stack=1000):
    return stud(game, *cards, betting="no-limit", more=f"min-bet: 10; {more}", stack=stack)
