"""Findings by cause, waived findings, and the commands for engine authors."""

import pytest

from tests.cli.harness import floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")


def mispaid(count):
    return [sheet(number, paid="Ben") for number in range(100, 100 + count)]


def small_raise(number, paid="Ana"):
    """Ana raises to 3 where the least is 4, and Ben then puts her all-in."""
    betting = "Ana raises to 3; Ben raises to 10; Ana calls 7"
    return sheet(number, paid).replace("Ana raises to 10; Ben calls 8", betting)


def unread(number, words):
    return sheet(number) + f'unread "{words}": not understood\n'


def test_one_cause_stops_after_a_few_and_another_is_still_told():
    path = write("a.hand", *mispaid(12), small_raise(7))
    told = floorcall("audit", path)
    assert (told.status, told.out.count("Ben owes Ana 20")) == (1, 5)
    assert "Ana raised to 3" in told.out
    assert "Not shown: 7 more of violation[wrong-winner]\nSee them all with --all" in told.out
    assert told.out.endswith("Audited 13 hands: 13 with a violation.\n")
    assert floorcall("audit", path, "--all").out.count("Ben owes Ana 20") == 12
    assert len(floorcall("audit", path, "--format", "jsonl", "--group").objects) == 13
    assert len(floorcall("audit", path, "--format", "csv").out.splitlines()) == 14


def test_a_wording_is_the_same_whatever_its_names_and_figures():
    tips = [unread(n, f"{('Ana', 'Ben')[n % 2]} tips {n}.50 with Ks") for n in range(1, 9)]
    told = floorcall("audit", write("a.hand", *tips, unread(9, "Ana waves"))).out
    assert '3 more of undecided[unread-line] of the form: unread "_ tips _ with _"' in told
    assert "Ana waves" in told


def test_unreadable_hands_of_one_cause_stop_too():
    told = floorcall("audit", write("a.hand", *[sheet(n) + "Ana juggles\n" for n in range(1, 9)]))
    assert (told.status, told.err.count("unreadable:")) == (2, 5)
    assert "Not shown: 3 more of unreadable" in told.out


def test_a_group_has_its_count_and_its_shortest_example():
    long = sheet(1, paid="Ben", more="table: by the window")
    told = floorcall("audit", write("a.hand", long, *mispaid(2), small_raise(7)), "--group")
    headings = [line for line in told.out.splitlines() if "×" in line]
    assert headings == ["3 × violation[wrong-winner]", "1 × violation[raise-too-small]"]
    assert (told.status, told.out.count("hand 100 "), told.out.count("owes")) == (1, 1, 1)


def test_an_ignored_finding_is_counted_and_fails_nothing():
    path = write("a.hand", *mispaid(2))
    told = floorcall("audit", path, "--ignore", "wrong-winner")
    summary = "Audited 2 hands: 2 clean. Ignored 2 findings: 2 wrong-winner.\n"
    assert (told.status, told.out) == (0, summary)
    told = floorcall("audit", path, "--ignore", "wrong-winner", "--format", "jsonl")
    assert told.objects[0]["findings"][0]["settled"] == "waived as a known departure"
    assert "Ignored 2 findings" in told.err


@pytest.mark.parametrize(("code", "owes"), [("raise-too-small", True), ("wrong-winner", False)])
def test_ignoring_one_finding_leaves_the_other_and_its_debt(code, owes):
    told = floorcall("audit", write("a.hand", small_raise(1, paid="Ben")), "--ignore", code)
    assert (told.status, told.out.count("violation["), "owes" in told.out) == (1, 1, owes)


def test_the_ledger_s_findings_may_be_ignored_too():
    floorcall("import", write("a.hand", *mispaid(2)))
    assert [floorcall("audit", *flags).status for flags in (["--ignore=wrong-winner"], [])] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("code", "cause"),
    [("wrong-winer", "did you mean 'wrong-winner'"), ("unreadable", "never audited")],
)
def test_what_cannot_be_ignored(code, cause):
    told = floorcall("audit", write("a.hand", sheet()), "--ignore", code)
    assert (told.status, cause in told.err) == (2, True)


def test_the_suite_is_a_scenario_a_line():
    lines = floorcall("suite", "--game", "three-card-holdem", "--plain").objects
    assert lines[0]["name"] == "decisions/0-raises-with-1-antes"
    assert lines[0]["final_stacks"] == {"1": 0}
    told = floorcall("suite", "--plain", "--option", "double-board")
    assert (told.status, "one board" in told.err) == (2, True)


def test_plain_hands_have_two_blinds_whole_chips_and_one_board():
    events = floorcall("simulate", "--plain", "--hands", 40, "--to", "events").objects
    assert {e["kind"] for e in events if e["type"] == "posted"} == {"small-blind", "big-blind"}
    assert {(e["chip"], e.get("scale")) for e in events if "game" in e} == {(1, None)}
    assert [e for e in events if e["type"] == "runs-agreed" or "board" in e] == []
