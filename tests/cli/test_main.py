import inspect
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from cli.main import PANELS, command_function
from replay.judging.auditor import judge
from tests.cli.harness import ROOT, floorcall, sheet, start, write

pytestmark = pytest.mark.usefixtures("scratch")
COMMANDS = [name for panel in PANELS.values() for name in panel]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name):
    assert f"floorcall {name}" in command_function(name).__doc__.partition("Example")[2]
    assert floorcall(name, "--help").status == 0


def test_help_loads_no_command_and_no_engine():
    script = (
        "import atexit, sys; from cli.main import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main(['--help'])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert all(name.encode() in done.stdout for name in COMMANDS)
    assert not [name for name in done.stderr.split() if name.startswith((b"replay", b"cli.comm"))]


def test_version():
    engine = "pure Python" if inspect.isfunction(judge) else "compiled"
    assert floorcall("--version").out == f"floorcall {version('floorcall')} ({engine} engine)\n"


def test_completion_reaches_a_commands_options(monkeypatch):
    monkeypatch.setenv("_FLOORCALL_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "floorcall audit --rules rob")
    monkeypatch.setenv("COMP_CWORD", "3")
    assert floorcall().out.split() == ["roberts"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("audit", "x.hand", "--rules", "robert"), "did you mean 'roberts'"),
        (("audit", "x.hand", "--from", "pokerstar"), "did you mean 'pokerstars'"),
        (("audit", "x.hand", "--player", "Ana"), "filters"),
        (("hands", "--verdict", "violations"), "did you mean 'violation'"),
        (("hands", "--since", "Monday"), "not a date"),
        (("events", "x.hand"), "no file x.hand"),
        (("audit",), "floorcall.db"),
        (("verify",), "floorcall.db"),
        (("rebuild",), "floorcall.db"),
        (("explain", "wrong-winer"), "did you mean 'wrong-winner'"),
        (("frequencies", "razz"), "played low"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(args, words):
    status, out, err = floorcall(*args)
    assert (status, out, err.count("\n")) == (2, b"", 1)
    assert words in err
    assert not os.listdir()  # noqa: PTH208


def test_a_console_that_lacks_a_character_gets_its_number():
    path = write("a.hand", sheet(paid="Ben", ana="小陈"))
    result = floorcall("audit", path, encoding="cp1252", terminal=True)
    assert (result.status, result.err) == (1, "")
    assert r"Ben owes \u5c0f\u9648 20" in result.out


@pytest.mark.parametrize(("asked", "written"), [("", "utf-8"), ("gbk", "gbk")])
def test_redirected_text_is_utf_8_unless_another_encoding_is_asked_for(monkeypatch, asked, written):
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    path = write("a.hand", sheet(paid="Ben", ana="小陈"))
    result = floorcall("audit", path, "梭哈.hand", encoding=asked or "cp1252")
    assert "Ben owes 小陈 20".encode(written) in result.data
    assert "梭哈.hand" in result.err


def test_a_closed_pipe_is_no_error_and_no_verdict():
    with start("audit", write("a.hand", sheet()), "--format", "jsonl") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_an_interrupt_gives_no_traceback(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("replay.batch.auditing.readings_in", interrupt)
    result = floorcall("audit", write("a.hand", sheet()))
    assert (result.status, result.err.strip()) == (130, "")


def test_a_bug_is_not_mistaken_for_a_violation(monkeypatch):
    monkeypatch.setattr("cli.commands.games.GAMES", None)
    result = floorcall("games")
    assert result.status == 2
    assert result.err.startswith("floorcall: internal error in floorcall: AttributeError")


@pytest.mark.parametrize("flags", [("--rules", "tda"), ("--ledger=room.db",)])
def test_a_flag_before_the_command_is_told_its_place(flags):
    result = floorcall(*flags, "audit")
    assert (result.status, "goes after the command's name" in result.err) == (2, True)
