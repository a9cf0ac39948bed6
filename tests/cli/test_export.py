import tomllib

import pytest

from tests.cli.harness import CASES, floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")


def reaudit(result):
    return floorcall("audit", write("copy", result.out), "--format", "jsonl").objects


def nets(report):
    return {player["name"]: player["recorded_net"] for player in report["players"]}


@pytest.mark.parametrize("to", ["sheet", "events", "phh", "ohh"])
def test_the_ledger_is_exported_as_it_was_recorded_right_or_wrong(to):
    floorcall(
        "import", write("a.hand", sheet(1, ana="小陈"), sheet(2, "Ben"), sheet(3, None, "Eli"))
    )
    right, wrong, unpaid = reaudit(floorcall("export", "--to", to, encoding="ascii"))
    assert (right["verdict"], nets(right)) == ("clean", {"小陈": "10", "Ben": "-10"})
    assert (wrong["verdict"], nets(wrong)) == ("violation", {"Ana": "-10", "Ben": "10"})
    assert unpaid["verdict"] == "unverifiable"


def test_one_hand_is_a_phh_and_several_are_a_phhs():
    path = write("a.hand", sheet(1), sheet(2, "Ben"))
    assert list(tomllib.loads(floorcall("export", path, "--to", "phh").out)) == ["1", "2"]
    one = tomllib.loads(floorcall("export", path, "--hand", 2, "--to", "phh").out)
    assert dict(zip(one["players"], one["finishing_stacks"], strict=True)) == {"Ana": 0, "Ben": 20}


def test_implied_calls_and_payouts_are_spelt_out():
    (report,) = reaudit(floorcall("export", CASES / "side-pot-short-stack.ok.phh", "--to", "ohh"))
    assert report["verdict"] == "clean"
    assert nets(report) == {"Odalys": "80", "Brannock": "70", "Ilse": "-150"}


def test_a_hand_that_the_format_lacks_is_reported_and_the_rest_are_written():
    result = floorcall(
        "export", CASES / "suoha-split.hand", write("a.hand", sheet()), "--to", "phh"
    )
    assert (result.status, len(reaudit(result))) == (2, 1)
    assert "hand suoha-split: PHH has no variant" in result.err
    assert "not carried into phh, in 1 hand: the rule book" in result.err


def test_losing_a_second_board_accuses_nobody():
    result = floorcall("export", CASES / "run-it-twice.ok.txt", "--to", "phh")
    assert reaudit(result)[0]["verdict"] == "unverifiable"
    assert "the original is 'clean', and the copy 'unverifiable'" in result.err


def test_names_are_replaced_consistently():
    path = write("a.hand", sheet(1), sheet(2, ana="Chen"))
    result = floorcall("export", path, "--to", "sheet", "--anonymize")
    assert [list(nets(each)) for each in reaudit(result)] == [
        ["Player1", "Player2"],
        ["Player3", "Player2"],
    ]
