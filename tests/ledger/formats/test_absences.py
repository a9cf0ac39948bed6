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
    ("summary", "findings"), [("is sitting out", []), ("didn't bet (folded)", ["out-of-turn"])]
)
def test_a_summary_may_prove_that_a_silent_player_was_skipped(summary, findings):
    text = sample("fulltilt/cash.txt").replace("Seat 5: Eli is sitting out\n", "")
    changes = (
        ("($25), is sitting out", "($25)"),
        ("Seat 2: Ben (small", f"Seat 5: Eli {summary}\nSeat 2: Ben (small"),
    )
    assert found(text, *changes)[1] == findings
