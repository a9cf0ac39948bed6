"""The tests of the deal, as lines for a person and as rows for a spreadsheet."""

from collections.abc import Iterator

from cli.terminal.summaries import paragraph
from cli.terminal.text import counted, plain, table
from replay.statistics.fairness import Fairness

_OUTCOMES = {"looks-random": "looks random", "not-random": "NOT RANDOM", "too-few-cards": "too few"}


def fairness_lines(fairness: Fairness) -> Iterator[str]:
    yield from paragraph(fairness.conclusion)
    scopes = [(scope.dealer or "(all)", scope) for scope in (fairness.overall, *fairness.dealers)]
    if fairness.overall.hands:
        rows = [
            (name, f"{s.hands:,}", f"{s.holdings:,}", len(s.trials), _OUTCOMES[s.outcome])
            for name, s in scopes
        ]
        yield ""
        yield from table(
            [("dealer", "hands", "starting hands", "tests", "result"), *rows], {1, 2, 3}
        )
    details = [f"{name}: {trial.detail}." for name, scope in scopes for trial in scope.failed]
    details += [f"Left out {counted(n, 'hand')} {why}." for why, n in fairness.left_out.items()]
    if details:
        yield ""
        yield from map(plain, details)


def fairness_rows(fairness: Fairness) -> Iterator[list[object]]:
    yield ["dealer", "hands", "holdings", "outcome", "test", "p", "detail"]
    for scope in (fairness.overall, *fairness.dealers):
        for trial in scope.trials or [(None, None, None)]:
            yield [scope.dealer, scope.hands, scope.holdings, scope.outcome, *trial]
