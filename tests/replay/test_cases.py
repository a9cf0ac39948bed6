"""Small hands in every format, with their right answers."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from ledger.formats.files.reading import read_paths
from replay import audit
from replay.judging.auditor import open_hand
from replay.judging.milestones import with_milestones

FOLDER = Path(__file__).parents[2] / "fixtures" / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(case):
    (hand,) = read_paths([FOLDER / case["file"]])
    report = audit(hand).as_dict()
    assert report["verdict"] == case["verdict"]
    if case["codes"]:
        assert [f["code"] for f in report["findings"] if f["severity"] != "note"] == case["codes"]
    nets = {player["name"]: player["correct_net"] for player in report["players"]}
    for name, net in (case["net"] or {}).items():
        assert Decimal(nets[name]) == Decimal(net)
    stored = with_milestones(open_hand(hand).run())
    assert set(case.get("events", ())) <= {event.tag for event in stored.events}
