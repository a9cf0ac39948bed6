import attrs
import pytest

from cli.demo import SAMPLES
from replay.checks.codes import CODES
from replay.rules.book import Book
from replay.rules.book_files import book_names
from replay.rules.games import GAMES
from tests.cli.harness import CASES, floorcall, write

pytestmark = pytest.mark.usefixtures("scratch")


def test_frequencies_give_all_nine_keys():
    assert floorcall("frequencies", "three-card-holdem", "--format", "json").objects == [
        {
            "straight-flush": 48,
            "four-of-a-kind": 0,
            "full-house": 0,
            "flush": 1096,
            "straight": 720,
            "three-of-a-kind": 52,
            "two-pair": 0,
            "one-pair": 3744,
            "high-card": 16440,
        }
    ]


def test_frequencies_take_an_option():
    lines = floorcall("frequencies", "suoha", "--option", "ace-low").out.splitlines()
    assert lines[1].split()[:3] == ["straight", "flush", "16"]
    assert lines[-1].split()[:2] == ["total", "98,280"]


@pytest.mark.parametrize(
    ("command", "names"), [("games", GAMES), ("rules", book_names()), ("explain", CODES)]
)
def test_all_that_is_listed_can_be_shown(command, names):
    listing = floorcall(command).out
    for name in names:
        assert name in listing
        assert name in floorcall(command, name).out.splitlines()[0]


def test_a_rooms_own_book_is_shown_with_what_it_inherits():
    write("ours.toml", 'extends = "roberts"\nraise_cap = 5\n[rake]\npercent = 5\n')
    out = floorcall("rules", "ours.toml").out
    assert "raise_cap = 5\n" in out
    assert 'heads_up = "before-cap"\n' in out
    assert "rake = { percent = 5, " in out


def test_explain_gives_every_rule_that_a_finding_cites():
    assert {name for code in CODES.values() for name in code.settings} <= set(
        attrs.fields_dict(Book)
    )
    reports = floorcall("audit", CASES, "--format", "jsonl").objects
    for code, rule in {(f["code"], f["rule"]) for report in reports for f in report["findings"]}:
        assert (rule or "") in floorcall("explain", code).out


def test_the_demo_finds_its_faults_and_succeeds():
    result = floorcall("demo")
    assert result.status == 0
    for debt in ("Ben owes Ana $2.85", "Ana owes Ben $300", "小林 owes 小陈 80"):
        assert debt in result.out
    assert f"{len(SAMPLES)} hands: 1 clean, 4 with a violation, 1 unverifiable." in result.out
