"""`floorcall demo`."""

from importlib.resources import files

from cli.demo import SAMPLES
from cli.terminal.audits import summary
from cli.terminal.colour import stdout_paint
from cli.terminal.findings import report_lines
from cli.terminal.streams import say
from ledger.formats.files.reading import read_text
from replay.batch.totals import Totals, grade
from replay.judging.auditor import judge


def demo() -> None:
    """Audit a few sample hands, most of them with a fault.

    Example: floorcall demo
    """
    paint, totals = stdout_paint(), Totals()
    for name, caption in SAMPLES.items():
        (hand,) = read_text(files("cli.demo").joinpath(name).read_text(encoding="utf-8"), name)
        report = judge(hand)
        totals.count(grade(report))
        findings = report_lines(report, paint) if report.findings else [f"{name}: clean"]
        say([paint(f"# {caption}", "dim"), *findings, ""])
    say([summary(totals, paint), "Now try your own: floorcall audit FILE-OR-FOLDER"])
