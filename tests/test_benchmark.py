import re
import subprocess
import sys

from tests.cli.harness import ROOT


def test_the_benchmark_gives_a_figure_for_each_target():
    command = [sys.executable, "-m", "benchmarks.run", "--quick", "--games", "stud-hi-lo"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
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
        assert re.search(rf"(?m)^{re.escape(work)} +-?[0-9].* target [0-9]", printed), work
