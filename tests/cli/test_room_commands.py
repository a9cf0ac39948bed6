import pytest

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


def test_a_ruling_on_a_file_says_what_to_give_instead():
    floorcall("import", write("a.hand", sheet(paid="Ben")))
    result = floorcall("ruling", "a.hand", *SIGNED)
    assert (result.status, "a.hand is a file" in result.err) == (2, True)


@pytest.mark.parametrize("command", ["audit", "hands", "report", "owed"])
@pytest.mark.parametrize(
    ("flag", "typed", "meant"),
    [("--table", "Oka", "Oak"), ("--dealer", "小汪", "小王"), ("--player", "Benn", "Ben")],
)
def test_a_mistyped_name_does_not_pass_for_good_news(command, flag, typed, meant):
    floorcall("import", write("a.hand", sheet(more="table: Oak; dealer: 小王")))
    assert f"'{typed}'; did you mean '{meant}'?" in floorcall(command, flag, typed).err
    assert floorcall(command, flag, meant).err == ""
