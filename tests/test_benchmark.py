import itertools
import re
import threading
from pathlib import Path

from benchmarks import run
from benchmarks.measure import FLOORCALL, Cost, measure
from tests.cli.harness import ROOT, floorcall


def test_a_measured_process_writes_its_output_and_has_a_cost(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert min(measure(*FLOORCALL, "--help", output=tmp_path / "help")) > 0
    assert "audit" in (tmp_path / "help").read_text(encoding="utf-8")


def test_the_benchmark_gives_a_figure_for_each_target(monkeypatch, capsys):
    """Its fifty commands are run in this process, since starting each would take a minute."""
    one_at_a_time, clock = threading.Lock(), itertools.count(1)

    def in_process(*command, output=None, repeat=1):
        with one_at_a_time:
            result = floorcall(*command[len(FLOORCALL) :])
        assert result.status == 0, result.err
        if output:
            Path(output).write_bytes(result.data)
        return Cost(next(clock), 1, 1)

    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(run, "measure", in_process)
    monkeypatch.setattr("sys.argv", ["run", "--quick", "--games", "stud-hi-lo"])
    run.main()
    printed = capsys.readouterr().out
    for work in (
        "audit simulated.txt, against PokerKit",
        "import simulated.txt, against PokerKit",
        "audit simulated.phhs, against PokerKit",
        "sessions simulated.txt, against audit",
        "fairness simulated.txt, against audit",
        "verify simulated.txt, against import",
        "an event of stud-hi-lo.hand",
        "two cores, one large file (wall)",
        "audit one hand (wall)",
    ):
        assert re.search(rf"(?m)^{re.escape(work)} +[0-9].* target [0-9]", printed), work
