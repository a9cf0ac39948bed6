import csv

import pytest

from tests.cli.harness import ROOT, floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_lead_comes_in_each_format_and_changes_no_exit_status():
    dealt = floorcall("simulate", "--scenario", "sees-board", "--hands", 70, "--players", 5)
    path = write("room.hand", dealt.out.replace("Ana", '"=Ana"'))
    text, lines, rows = (floorcall("leads", path, "--format", f) for f in ("text", "jsonl", "csv"))
    assert (text.status, lines.status, rows.status) == (0, 0, 0)
    assert text.out.startswith("sees-cards: =Ana") and "no proof" in text.out
    [lead], [row] = lines.objects, csv.DictReader(rows.out.splitlines())
    assert (lead["kind"], lead["players"], row["players"]) == ("sees-cards", ["=Ana"], "'=Ana")
    assert lead["p"] < 0.01 and lead["hands"][0]["place"].startswith("room.hand:")


def test_an_empty_list_says_what_was_not_tested():
    result = floorcall("leads", write("a.hand", sheet()), "missing.hand", "--format", "jsonl")
    assert (result.status, result.out, "everybody's cards" in result.err) == (2, "", True)


def test_results_and_sessions_give_the_net_that_the_all_in_was_worth():
    """The pots were worth 102 to Ana, 35 to Ben and 73 to Chen, who put in 42, 84 and 84."""
    path = ROOT / "fixtures/tables/all-in.hand"
    [session] = floorcall("sessions", path, "--format", "jsonl").objects
    for rows in (session["players"], floorcall("results", path, "--format", "jsonl").objects):
        nets = {row["name"]: (row["net"], row["adjusted_net"]) for row in rows}
        assert nets == {"Ana": ("-42", "60"), "Ben": ("126", "-49"), "Chen": ("-84", "-11")}


def test_replay_gives_the_equity_in_each_pot():
    out = floorcall("replay", ROOT / "fixtures/tables/all-in.hand").out
    assert "Equity in the main pot of $126: Ana 81.0%, Ben 16.7%, Chen 2.4%" in out
