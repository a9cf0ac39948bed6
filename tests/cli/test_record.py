import io
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

from cli.main import main
from ledger.events import Folded
from ledger.formats.files.reading import read_paths
from ledger.store import Ledger
from replay import audit
from replay.index.assessing import assess

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "fixtures" / "formats"
OPENING = """game: holdem; betting: no-limit; blinds: 1/2; rules: tda; button: 3
seat 1: Ana 100; seat 2: Ben 100; seat 3: Chen 100
Ana posts small blind 1; Ben posts big blind 2
"""
ENDING = "Ana folds; Ben folds; Chen takes back 4; Chen wins 5\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.db"


@pytest.fixture
def record(capsys, monkeypatch, path):
    def record(text, encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
        with pytest.raises(SystemExit) as stop:
            main(["record", "--ledger", str(path)])
        return stop.value.code, *capsys.readouterr()

    return record


def stored(path):
    with Ledger(path) as ledger:
        assert not ledger.verify(assess=assess).problems
        return [hand for _, hand in ledger.stream()]


def verdicts(path):
    return [audit(hand).verdict for hand in stored(path)]


def start(*args):
    command = [sys.executable, "-m", "cli", *map(str, args)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=ROOT, text=True, **pipes)


def await_line(process, words):
    assert any(words in line for line in process.stdout)


def test_an_illegal_action_is_warned_of_at_once_and_recorded(record, path):
    status, out, _ = record(OPENING + "Chen raises to 3\nAna folds\n")
    assert "Chen may fold, call 2 or raise to between 4 and 100" in out
    assert out.index("raise-too-small") < out.index("Ana folds")
    assert (status, verdicts(path)) == (1, ["violation"])


def test_a_slip_that_is_undone_leaves_a_clean_hand(record, path):
    status, _, _ = record(OPENING + "Chen raises to 3\nundo\nChen raises to 6\n" + ENDING)
    assert (status, verdicts(path)) == (0, ["clean"])


def test_a_typing_mistake_gets_its_suggestion_and_loses_nothing_else(record, path):
    status, _, err = record(OPENING + "Chen raises to 6; Ana fols\n" + ENDING)
    assert "<stdin>:4" in err
    assert "'folds'" in err
    assert (status, verdicts(path)) == (2, ["clean"])


@pytest.mark.parametrize(
    ("name", "encoding"), [("two-hands.hand", "utf-8-sig"), ("suoha.hand", "utf-16")]
)
def test_piped_sheets_are_stored_as_they_would_be_read(record, path, name, encoding):
    sheet = FORMATS / "sheet" / name
    record(sheet.read_text("utf-8").replace("\n", "\r\n"), encoding)
    events = [tuple(event for _, event in hand.standing()) for hand in stored(path)]
    # A hand that states no time is given that of its recording.
    assert all(header.time for header, *_ in events)
    assert events == [
        (evolve(hand.header, time=hand.header.time or kept[0].time), *hand.events[1:])
        for hand, kept in zip(read_paths([sheet]), events, strict=True)
    ]


def test_it_says_who_wins_before_anybody_is_paid(record):
    sheet = (ROOT / "fixtures" / "tables" / "side-pot.hand").read_text("utf-8")
    _, out, _ = record(sheet[: sheet.index("Chen wins")])
    assert "Chen wins $247" in out
    assert "Ana wins $180" in out


def test_a_kill_loses_nothing_acknowledged_and_the_hand_resumes(record, path):
    with start("record", "--ledger", path) as process:
        process.stdin.write(OPENING + "Chen raises to 6; Ana folds\n")
        process.stdin.flush()
        await_line(process, "ok    Ana folds")
        process.kill()
    assert stored(path)[0].events[-1] == Folded(1)
    status, out, _ = record("undo\n" + ENDING)
    assert "Resuming hand @1" in out
    assert (status, verdicts(path)) == (0, ["clean"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process SIGTERM")
def test_a_watch_stores_whole_hands_only_and_ends_cleanly(tmp_path, path):
    text = (FORMATS / "pokerstars" / "cash.txt").read_text("utf-8")
    (tmp_path / "log.txt").write_text(text[: text.rindex("Seat ")], "utf-8")
    with start("import", "--watch", tmp_path, "--ledger", path) as process:
        await_line(process, "@1")
        process.send_signal(signal.SIGTERM)
        _, err = process.communicate()
    assert (process.returncode, len(stored(path))) == (0, text.count("*** SUMMARY") - 1)
    assert "not stored" in err
