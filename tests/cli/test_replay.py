import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from cli.main import main
from cli.terminal.text import width

FIXTURES = Path(__file__).parents[2] / "fixtures"
SIDE_POT = FIXTURES / "tables" / "side-pot.hand"
SUOHA = FIXTURES / "formats" / "sheet" / "suoha.hand"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FLOORCALL_LEDGER", raising=False)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, args)))
        return stop.value.code, "".join(capsys.readouterr())

    return run


def test_a_dispute_is_told_from_the_blinds_to_the_ruling(run):
    status, out = run("replay", SIDE_POT)
    told = ["Pre-flop", "Flop", "Side pot 1 $180: Ana, Ben", "wrong-winner", "Chen owes Ana $180"]
    assert status == 1
    assert sorted(told, key=out.index) == told
    assert "Chen $80 $427 $247 -$180" in " ".join(out.split())
    assert "7c 2d" in out  # Never shown, but the floor sees all.


def test_one_event_shows_what_was_legal(run):
    _, out = run("replay", SIDE_POT, "--at", 17)
    assert "Eli may fold, call $80 or raise to between $140 and $610 (all-in)." in out
    status, out = run("replay", SIDE_POT, "--at", 99)
    assert (status, "0 to 36" in out) == (2, True)


def test_books_are_compared_with_the_setting_that_parts_them(run):
    status, out = run("replay", FIXTURES / "cases" / "limit-cap-shrinks-no-book.hand", "--compare")
    words = " ".join(out.split())
    assert status == 0
    assert "wsop-live violation raise-past-cap" in words
    assert "roberts clean" in words
    assert "They differ on heads_up" in words


def test_a_report_hides_unshown_cards_unless_asked(run):
    run("replay", SIDE_POT, "--html", "players.html")
    run("replay", SIDE_POT, "--html", "floor.html", "--reveal")
    assert "7c 2d" not in Path("players.html").read_text("utf-8")
    assert "7c 2d" in Path("floor.html").read_text("utf-8")


def test_a_stored_hands_report_has_its_ruling_and_the_checkpoint(run):
    run("import", SIDE_POT)
    run("ruling", "2286", "--by", "Mei", "--why", "side pot", "--pay", "Chen:Ana:180")
    head = run("checkpoint")[1].split()[-1]
    status, out = run("replay", "2286", "--html", "report.html")
    assert (status, "settled" in out) == (0, True)
    assert head in Path("report.html").read_text("utf-8")


def test_a_report_never_overwrites_its_own_record(run):
    shutil.copy(SIDE_POT, "hand.hand")
    assert run("replay", "hand.hand", "--html", "hand.hand")[0] == 2
    assert Path("hand.hand").read_bytes() == SIDE_POT.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_chinese_names_fit_a_narrow_console_of_any_encoding(monkeypatch, encoding):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    console.isatty = lambda: True
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setitem(os.environ, "COLUMNS", "36")
    with pytest.raises(SystemExit, match="0"):
        main(["replay", str(SUOHA)])
    lines = console.buffer.getvalue().decode(encoding).splitlines()
    assert max(map(width, lines)) <= 36
    assert "Ruling: clean" in lines


def test_a_name_cannot_command_the_terminal(run):
    Path("a.hand").write_text(SIDE_POT.read_text("utf-8").replace("Gus", '"G\\u001b[2J"'), "utf-8")
    status, out = run("replay", "a.hand")
    assert (status, "\x1b" in out) == (1, False)


def test_who_wins_gives_the_pots_and_writes_a_report(run, tmp_path):
    hands = ("Ana: As Ah", "Ben: Ks Kh", "--board", "2c 7d 9h 3s Jd")
    status, out = run("who-wins", *hands, "--stacks", "1,500 2,000", "--html", "who.html")
    assert (status, out.splitlines()[0]) == (0, "Ana wins 3000 from the pot.")
    assert "a pair of aces" in (tmp_path / "who.html").read_text(encoding="utf-8")
    assert run("who-wins", *hands, "--stacks", "100")[0] == 2
