import sqlite3
from contextlib import closing

import pytest

from ledger.events import Voided
from replay.index.remarks import Remarks
from tests.cli.harness import floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")
SIGNED = ("--by", "Eve", "--why", "Seen on the camera")


def test_a_ruling_clears_the_audit_and_the_debt():
    floorcall("import", write("a.hand", sheet(paid="Ben")))
    assert floorcall("owed", "--format", "csv").out.splitlines()[1] == "Ben,Ana,20,,,,1"
    assert floorcall("ruling", "1", *SIGNED, "--pay", "Ben:Zed:20").status == 2
    assert "Ben paid Ana 20" in floorcall("ruling", "1", *SIGNED, "--pay", "Ben:Ana:20").out
    audit = floorcall("audit")
    assert (audit.status, "settled[wrong-winner]" in audit.out) == (0, True)
    assert floorcall("owed").out == "Nobody owes anything.\n"
    assert floorcall("verify").status == 0


@pytest.mark.parametrize("remedy", [("void", "@2"), ("amend", "@2", "a.hand")])
def test_a_conflict_fails_the_import_and_the_audit_until_one_record_goes(remedy):
    floorcall("import", write("a.hand", sheet()))
    assert floorcall("import", write("b.hand", sheet().replace("Jc", "Qc"))).status == 1
    floorcall("rebuild")
    assert floorcall("audit").out.count("violation[conflicting-records]") == 2
    assert "2 hands" in floorcall("hands", "--code", "conflicting-records").out
    assert floorcall(*remedy, *SIGNED).status == 0
    assert (floorcall("audit").status, floorcall("verify").status) == (0, 0)


def test_a_dealers_name_is_never_a_formula():
    floorcall("import", write("a.hand", sheet(paid="Ben", more='dealer: "=1+1"')))
    assert floorcall("report", "--format", "csv").out.splitlines()[1].startswith("'=1+1,1,1,1000.0")
    assert floorcall("report", "--format", "json").objects[0]["rows"][0]["name"] == "=1+1"
    assert "did you mean 'dealer'" in floorcall("report", "--by", "deeler").err


def test_fairness_says_when_it_has_nothing_to_go_by():
    result = floorcall("fairness", write("a.hand", sheet()), "missing.hand")
    assert (result.status, "Nothing can be said" in result.out) == (2, True)


def test_a_payment_may_be_typed_on_a_chinese_keyboard():
    floorcall("import", write("a.hand", sheet(paid="Ben", ana="小陈")))
    assert (
        "Ben paid 小陈 20"
        in floorcall("ruling", "1", *SIGNED, "--pay", "Ben\uff1a小陈\uff1a20").out
    )


@pytest.mark.parametrize("imported", [True, False])
def test_a_ruling_on_a_file_says_what_to_give_instead(imported):
    floorcall("import" if imported else "audit", write("a.hand", sheet(paid="Ben")))
    result = floorcall("ruling", "a.hand", *SIGNED)
    assert (result.status, "a.hand is a file" in result.err) == (2, True)


@pytest.mark.parametrize("command", ["audit", "hands", "report", "owed"])
@pytest.mark.parametrize(
    ("flag", "typed", "meant"),
    [
        ("--site", "wnp", "wpn"),
        ("--table", "Oka", "Oak"),
        ("--dealer", "小汪", "小王"),
        ("--player", "Benn", "Ben"),
    ],
)
def test_a_mistyped_name_does_not_pass_for_good_news(command, flag, typed, meant):
    floorcall("import", write("a.hand", sheet(more="site: wpn; table: Oak; dealer: 小王")))
    assert f"'{typed}'; did you mean '{meant}'?" in floorcall(command, flag, typed).err
    assert floorcall(command, flag, meant).err == ""


def test_a_long_report_leaves_out_only_tables_with_nothing_found():
    tables = [sheet(2 * n, more=f"table: T{n}") for n in range(25)]
    floorcall("import", write("a.hand", *tables, sheet(99, paid=None, more="table: Unpaid")))
    text = floorcall("report", "--by", "table").out
    assert ("Unpaid" in text, "Nothing was found in 5 more" in text) == (True, True)
    assert len(floorcall("report", "--by", "table", "--format", "csv").out.splitlines()) == 27


def test_hands_can_be_chosen_by_status():
    floorcall("import", write("a.hand", sheet(1), sheet(3)))
    floorcall("void", "3", *SIGNED)
    assert [
        h["ref"] for h in floorcall("hands", "--status", "void", "--format", "jsonl").objects
    ] == ["@2"]
    assert "did you mean 'void'" in floorcall("hands", "--status", "viod").err


def test_a_ruling_that_forgives_a_debt_says_so():
    floorcall("import", write("a.hand", sheet(paid="Ben")))
    assert "The payout stands" in floorcall("ruling", "1", *SIGNED).out
    assert "The payout stands" not in floorcall("ruling", "1", *SIGNED, "--pay", "Ben:Ana:20").out
    players = floorcall("audit", "--format", "jsonl").objects[0]["players"]
    assert [(p["recorded_net"], p["owed"]) for p in players] == [("10", "0"), ("-10", "0")]


@pytest.mark.parametrize("views", [(), (2,), (9,)], ids=["invented", "borrowed", "missing"])
def test_a_decision_forged_in_the_index_fails_verification(views):
    floorcall("import", write("a.hand", sheet(1, paid="Ben"), sheet(3)))
    floorcall("void", "3", "--by", "Eve", "--why", "Misdeal", "--at", "2025-03-01")
    forged = Remarks((), views, (Voided(by="Eve", why="Misdeal", at="2025-03-01"),))
    with closing(sqlite3.connect("floorcall.db")) as connection, connection:
        connection.execute("INSERT INTO reviews VALUES (1, 'clean', 1, 0, ?)", [forged.encode()])
    result = floorcall("verify")
    assert (result.status, "wrong about hand @1" in result.out) == (1, True)
    floorcall("rebuild")
    assert (floorcall("verify").status, floorcall("audit").status) == (0, 1)
