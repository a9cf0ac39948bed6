import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from replay import import_paths
from tests.cli.harness import CASES, floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.fixture
def stored(scratch):
    hands = sheet(11, more="dealer: Dana"), sheet(12, "Ben", "小陈"), sheet(13, None, "Chen")
    return floorcall("import", write("a.hand", *hands))


def numbers(*args):
    return [each["hand"] for each in floorcall(*args, "--format", "jsonl").objects]


def alter(sql):
    with closing(sqlite3.connect("floorcall.db")) as db, db:
        for (name,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            db.execute(f"DROP TRIGGER {name}")
        db.execute(sql)


def test_import_sums_up_and_adds_nothing_twice(stored):
    assert stored.status == 1
    assert "3 hands into floorcall.db: 1 clean, 1 with a violation, 1 unverifiable" in stored.out
    again = floorcall("import", "a.hand")
    assert (again.status, numbers("hands")) == (0, ["11", "12", "13"])
    assert "3 hands were already there" in again.out


def test_nothing_readable_makes_no_ledger():
    result = floorcall("import", "gone.txt", write("a.hand", sheet().replace("calls", "cals")))
    assert result.status == 2
    assert not Path("floorcall.db").exists()


def test_a_hand_that_cannot_be_audited_is_not_stored():
    path = write("a.hand", sheet(1).replace("wsop-live", "our-own"), sheet(2))
    result = floorcall("import", path)
    assert (result.status, numbers("hands")) == (2, ["2"])
    assert "a.hand:2: unreadable" in result.err


def test_a_conflict_between_records_fails_an_import():
    floorcall("import", CASES / "remainder-dropped.bad.txt")
    assert floorcall("import", CASES / "remainder-dropped.ok.txt").status == 1


def test_the_library_commits_as_it_goes(monkeypatch):
    monkeypatch.setattr("replay.batch.chunks.CHUNK_SIZE", 1)
    paths, seen = [write("a.hand", sheet(1)), write("b.hand", sheet(2))], []
    import_paths(paths, "floorcall.db", on_hand=lambda _: seen.append(sorted(numbers("hands"))))
    assert seen == [["1"], ["1", "2"]]


def test_the_ledger_can_be_named_in_the_environment(monkeypatch):
    monkeypatch.setenv("FLOORCALL_LEDGER", "room.db")
    floorcall("import", write("a.hand", sheet()))
    assert Path("room.db").exists()


def test_a_file_and_the_ledger_give_the_same_reports():
    paths = [CASES / name for name in ("side-pot-short-stack.bad.phh", "suoha-split.hand")]
    floorcall("import", *paths)
    in_files = floorcall("audit", *paths, "--format", "jsonl").objects
    assert floorcall("audit", "--format", "jsonl").objects == in_files


@pytest.mark.parametrize("command", ["hands", "audit"])
def test_filters(stored, command):
    assert numbers(command, "--player", "小陈") == ["12"]
    assert numbers(command, "--dealer", "Dana", "--game", "Hold'em") == ["11"]
    assert numbers(command, "--verdict", "unverifiable") == ["13"]
    assert numbers(command, "--code", "wrong-winner") == ["12"]


def test_paging(stored, monkeypatch):
    monkeypatch.setattr("cli.commands.hands._FETCH", 1)
    assert numbers("hands", "--offset", 1) == ["12", "13"]
    assert numbers("hands", "--newest", "--limit", 2) == ["13", "12"]
    assert floorcall("hands", "--limit", 2).out.endswith("The next page is --offset 2.\n")
    assert floorcall("hands", "--format", "csv").out.count("\n") == 4


def test_events_mark_those_that_were_derived():
    floorcall("import", CASES / "limit-cap-reached.hand")
    assert "betting capped at 20  # derived under wsop-live" in floorcall("events", "@1").out
    for ref in ("limit-cap-reached", CASES / "limit-cap-reached.hand"):
        tags = [each["type"] for each in floorcall("events", ref, "--format", "jsonl").objects]
        assert (tags[0], tags.count("raise-cap-hit")) == ("hand-started", 1)


def test_a_hand_is_chosen_from_a_file_by_its_id_or_its_line():
    write("a.hand", sheet(1), sheet(2), sheet(2, "Ben"))
    assert "choose with --hand: 1, :7, :13" in floorcall("source", "a.hand").err
    assert "has no hand 5" in floorcall("source", "a.hand", "--hand", 5).err
    assert floorcall("source", "a.hand", "--hand", 1).out == sheet(1)
    assert floorcall("source", "a.hand", "--hand", ":13").out == sheet(2, "Ben")


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_source_gives_the_original_bytes(encoding):
    original = sheet(ana="小陈").replace("\n", "\r\n").encode(encoding)
    Path("a.hand").write_bytes(original)
    floorcall("import", "a.hand")
    assert floorcall("source", "1").data == original


def test_verify_names_an_altered_hand_and_the_audit_goes_on_without_it(stored):
    assert floorcall("verify").status == 0
    alter("UPDATE entries SET events = '[{}]' WHERE seq = 2")
    result = floorcall("verify")
    assert result.status == 1
    assert "entry 2, of hand @2" in result.out
    assert numbers("audit") == ["11", "@2", "13"]


def test_a_checkpoint_catches_a_return_to_a_backup(stored):
    assert floorcall("backup", "friday.db").status == 0
    floorcall("import", write("b.hand", sheet(14, ana="Eli")))
    write("kept.txt", floorcall("checkpoint").out)
    assert floorcall("verify", "--against", "kept.txt").status == 0
    shutil.copy("friday.db", "floorcall.db")
    assert floorcall("verify").status == 0
    assert floorcall("verify", "--against", "kept.txt").status == 1


def test_rebuild_mends_the_index(stored):
    with closing(sqlite3.connect("floorcall.db")) as db, db:
        db.execute("UPDATE hands SET verdict = 'clean'")
    assert floorcall("verify").status == 1
    assert floorcall("rebuild").out == "Rebuilt the index of 3 hands.\n"
    assert floorcall("verify").status == 0


def test_an_unfinished_hand_from_standard_input_is_not_left_open(monkeypatch):
    piped = io.TextIOWrapper(io.BytesIO(sheet(paid=None).encode()))
    monkeypatch.setattr("sys.stdin", piped)
    floorcall("import", "-")
    [listed] = floorcall("hands", "--format", "jsonl").objects
    assert (listed["verdict"], listed["status"]) == ("unverifiable", "closed")


def test_a_mistyped_file_name_gets_the_nearest():
    write("dispute.hand.txt", sheet())
    error = floorcall("replay", "dispute.hand").err
    assert error == "floorcall: there is no file dispute.hand; did you mean dispute.hand.txt?\n"


def test_a_report_is_not_passed_off_as_a_pdf():
    result = floorcall("replay", write("a.hand", sheet()), "--html", "report.pdf")
    assert (result.status, Path("report.pdf").exists()) == (2, False)
