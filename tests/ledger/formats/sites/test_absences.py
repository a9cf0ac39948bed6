import re

import pytest

from replay import Verdict, audit
from tests.ledger.formats.samples import read, sample


def found(text, *changes):
    report = audit(read(text, *changes))
    return report.verdict, [
        finding.code for finding in report.findings if finding.severity != "note"
    ]


@pytest.mark.parametrize(
    ("path", "change"),
    [
        ("888/cash.txt", ("Seat 6: Dana", "Seat 5: Eli ( $50 )\nSeat 6: Dana")),
        ("wpn/cash.txt", ("Dana waits for big blind\n", "")),
    ],
)
def test_silence_is_in_doubt_where_the_site_would_have_explained_it(path, change):
    assert found(sample(path), change) == (Verdict.UNVERIFIABLE, ["unread-line"])


@pytest.mark.parametrize(
    ("summary", "findings"),
    [("is sitting out", []), ("didn't bet (folded)", ["out-of-turn", "record-inconsistent"])],
)
def test_a_summary_may_contradict_a_players_silence(summary, findings):
    text = sample("fulltilt/cash.txt").replace("Seat 5: Eli is sitting out\n", "")
    changes = (
        ("($25), is sitting out", "($25)"),
        ("Seat 2: Ben (small", f"Seat 5: Eli {summary}\nSeat 2: Ben (small"),
    )
    assert found(text, *changes)[1] == findings


@pytest.mark.parametrize(("dana", "findings"), [(3, ["unread-line"]), (6, [])])
def test_a_tournament_leaves_out_only_a_newcomer_from_the_button_to_the_big_blind(dana, findings):
    changes = (
        ("Seat #3", "Seat #4"),
        ("Seat 3: Chen (22000", f"Seat {dana}: Dana (9000)\nSeat 4: Chen (22000"),
        ("Seat 3: Chen (button)", "Seat 4: Chen (button)"),
    )
    text = sample("winamax/tournament.txt")
    assert found(text, *changes)[1] == []  # Everybody who was dealt in has anted.
    without_antes = re.sub(r".* posts ante .*\n", "", text)
    assert ("unread-line" in found(without_antes, *changes)[1]) == bool(findings)


def test_a_fast_fold_table_leaves_out_nobody():
    text = sample("winamax/cash.txt")
    assert found(text) == (Verdict.CLEAN, [])
    assert found(text, ("CashGame", 'Go Fast "Annecy"')) == (Verdict.UNVERIFIABLE, ["unread-line"])


@pytest.mark.parametrize(
    ("balance", "findings"),
    [("sits out", []), ("didn't bet (folded)", ["out-of-turn", "record-inconsistent"])],
)
def test_a_balance_may_contradict_a_players_silence(balance, findings):
    changes = (
        ("Ben posts", "Seat 4: Dana ($25)\nBen posts"),
        ("Chen balance", f"Dana balance $25, {balance}\nChen balance"),
    )
    assert found(sample("partypoker/with-summary.txt"), *changes)[1] == findings
