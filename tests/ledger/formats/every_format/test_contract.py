"""What every format owes its users, on the files that are written as the site writes them."""

import subprocess
import sys

import pytest

from ledger.events import Folded, Seated, Won
from ledger.formats.catalog import formats
from ledger.formats.files.reading import read_text
from ledger.formats.jsonl import write_events
from ledger.formats.sheet import write_sheet
from replay import Severity, Verdict, audit
from tests.ledger.formats.every_format.contract import every_format, hands, opened, outcome, texts
from tests.ledger.formats.samples import FIXTURES

BY_NUMBER = {
    "events",
    "ohh",
    "phh",
    "pokernow-json",
}  # A line of these gives a player's number, not their name.

# Edits to the first place where the old text stands, in a format's first fixture that has it.
PAYS_THE_LOSER = {
    "888": [("Ana collected", "Ben collected")],
    "coinpoker": [("Ana collected", "Ben collected"), ("won (₮7.58)", "lost")],
    "events": [('"won","seat":3', '"won","seat":2')],
    "fulltilt": [("Ana wins the pot", "Chen wins the pot"), ("won ($20.90)", "lost")],
    "ggpoker": [("Ana collected", "Chen collected"), ("won ($86)", "lost")],
    "ignition": [
        ("Dealer : Hand result", "Small Blind  [ME] : Hand result"),
        ("Dealer $10.69 ", "Dealer lost"),
    ],
    "ipoker": [
        ('win="€15.70" bet="€8"', 'win="€0.00" bet="€8"'),
        ('win="€0" bet="€8"', 'win="€15.70" bet="€8"'),
    ],
    "ohh": [('"player_id": 0, "win_amount": 15.5', '"player_id": 2, "win_amount": 15.5')],
    "partypoker": [("Ben wins $79.50", "Ana wins $79.50")],
    "phh": [("[54, 39.75, 58.50]", "[46.50, 39.75, 66]")],
    "pokernow": [('Ana @ aaaaaaaaa1"" collected 4.90', 'Chen @ ccccccccc3"" collected 4.90')],
    "pokernow-json": [('"type":10,"seat":1', '"type":10,"seat":6')],
    "pokerstars": [("Ana collected", "Chen collected"), ("won ($25.25)", "lost")],
    "sheet": [("Ana wins 12", "Ben wins 12")],
    "winamax": [
        ("Chen collected 38.50", "Ana collected 38.50"),
        ("won 38.50€", "lost"),
        ("won 13€", "won 51.50€"),
    ],
    "wpn": [("Ana collected", "Ben collected"), ("won $14.25", "lost")],
    "wpn-classic": [
        ("Collects: 60. Wins: 30", "Collects: 0. Loses:  30"),
        ("Collects: 0. Loses: 30", "Collects: 60. Wins: 30"),
        ("Loses:  30", "Loses: 30"),
    ],
}
BETS_WRONGLY = {
    "888": ("Ana calls [$8]", "Ana calls [$7]", "wrong-call-amount"),
    "coinpoker": ("Ben: calls ₮0.20", "Ben: calls ₮0.19", "wrong-call-amount"),
    "events": ('"to":300', '"to":150', "raise-too-small"),
    "fulltilt": ("Chen calls $3", "Chen calls $2", "wrong-call-amount"),
    "ggpoker": ("raises $4 to $5", "raises $0.5 to $1.5", "raise-too-small"),
    "ignition": ("Calls $1.75", "Calls $1.50", "wrong-call-amount"),
    "ipoker": ('type="3" sum="€2"', 'type="3" sum="€1"', "wrong-call-amount"),
    "ohh": ('"Call", "amount": 2,', '"Call", "amount": 1,', "wrong-call-amount"),
    "partypoker": ("Ben calls [$3.50", "Ben calls [$3.25", "wrong-call-amount"),
    "phh": ("p3 cbr 1.50", "p3 cbr 0.75", "raise-too-small"),
    "pokernow": ('ccccccccc3"" calls 0.80', 'ccccccccc3"" calls 0.70', "wrong-call-amount"),
    "pokernow-json": ('"seat":6,"value":60', '"seat":6,"value":50', "wrong-call-amount"),
    "pokerstars": ("Chen: calls $2", "Chen: calls $1", "wrong-call-amount"),
    "sheet": ("Ben calls 2", "Ben calls 1", "wrong-call-amount"),
    "winamax": ("Chen calls 2€", "Chen calls 1€", "wrong-call-amount"),
    "wpn": ("Ben calls $2.50", "Ben calls $2.25", "wrong-call-amount"),
    "wpn-classic": ("Ben calls (5.50)", "Ben calls (5)", "wrong-call-amount"),
}


def findings(format, *changes):
    text = next(text for text in texts(format) if changes[0][0] in text)
    for old, new in changes:
        text = text.replace(old, new, 1)
    return [finding for hand in opened(text) for finding in audit(hand).findings]


def violations(format, *changes):
    return [f.code for f in findings(format, *changes) if f.severity is Severity.VIOLATION]


def test_every_folder_of_fixtures_is_a_format_under_its_own_name():
    assert {name: format.name for name, format in formats().items()} == {
        folder.name: folder.name for folder in FIXTURES.iterdir()
    }


@every_format
def test_it_is_detected_from_content_and_audits_clean(format):
    assert {(hand.source.format, audit(hand).verdict) for hand in hands(format)} == {
        (format, Verdict.CLEAN)
    }


@every_format
def test_naming_the_format_changes_nothing(format):
    named = [hand.events for text in texts(format) for hand in read_text(text, format=format)]
    assert named == [hand.events for hand in hands(format)]


@every_format
def test_it_may_follow_another_format_in_one_file(format):
    first, second = texts("pokerstars")[0], texts(format)[0]
    if format == "sheet":
        second = texts(format)[1]  # Among other text, a sheet begins at `hand:`.
    assert outcome(first + second) == outcome(first) + outcome(second)


@every_format
def test_every_event_has_a_real_line(format):
    for text in texts(format):
        lines = text.split("\n")
        for hand in opened(text):
            assert len(hand.lines) == len(hand.events)
            for event, number in zip(hand.events, hand.lines, strict=True):
                line = lines[number - 1]
                assert line.strip()
                assert hand.source.quote(number) in line
                if isinstance(event, Seated | Folded | Won) and format not in BY_NUMBER:
                    assert hand.names[event.seat].partition(" @ ")[0] in line


@every_format
def test_a_wrong_winner_is_found(format):
    assert violations(format, *PAYS_THE_LOSER[format]) == ["wrong-winner"]


@every_format
def test_a_wrong_bet_is_found_and_in_a_log_that_does_not_bear_it_out_is_undecided(format):
    old, new, code = BETS_WRONGLY[format]
    assert code in [finding.code for finding in findings(format, (old, new))]
    assert violations(format, (old, new))[:1] == [code] * (format in ("sheet", "events", "phh"))


@pytest.mark.parametrize("write", [write_sheet, write_events])
@every_format
def test_sheets_and_events_lose_nothing(format, write):
    stated = [[event for _, event in hand.standing()] for hand in hands(format)]
    again = opened("".join(map(write, hands(format))))
    assert [[event for _, event in hand.standing()] for hand in again] == stated


@pytest.mark.parametrize(
    ("path", "reader"), [("pokerstars/cash.txt", "pokerstars"), ("sheet/two-hands.hand", "sheet")]
)
def test_a_file_imports_no_reader_but_its_own(path, reader):
    script = (
        "import sys; from ledger import read_paths; list(read_paths(sys.argv[1:]));"
        "print(*{m.FORMAT.name for m in sys.modules.values() if 'ledger.' in m.__name__"
        " and hasattr(m, 'FORMAT')})"
    )
    command = [sys.executable, "-c", script, str(FIXTURES / path)]
    assert subprocess.check_output(command, text=True, cwd=FIXTURES.parents[1]).split() == [reader]
