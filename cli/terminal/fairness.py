"""The tests of the deal, as lines for a person and as rows for a spreadsheet."""

from collections.abc import Iterator

from cli.terminal.text import counted, paragraph, table
from replay.statistics.fairness import Fairness
from replay.statistics.fairness.trials import figure

_OUTCOMES = {"looks-random": "looks random", "not-random": "NOT RANDOM", "too-few-cards": "too few"}
_LEAST_LISTED = 10  # All-ins, for a player to have a row.


def fairness_lines(fairness: Fairness) -> Iterator[str]:
    yield from paragraph(fairness.headline)
    scopes = [(scope.dealer or "(all)", scope) for scope in (fairness.overall, *fairness.dealers)]
    for block in (
        [line for name, s in scopes for t in s.failed for line in _item(f"{name}: {t.detail}.")],
        list(_coverage(fairness)),
        _scopes(fairness),
        _luck(fairness),
        list(_left_out(fairness)),
    ):
        yield from ["", *block] if block else ()


def _item(text: str) -> list[str]:
    first, *rest = paragraph(text)
    return [first, *(f"  {line}" for line in rest)]


def _coverage(fairness: Fairness) -> Iterator[str]:
    for title, items in fairness.reach.items():
        yield f"{title}:"
        yield from (f"  {line}" for item in items for line in _item(item))
    if "Tested" in fairness.reach:
        yield "A smaller bias could go unseen."


def _scopes(fairness: Fairness) -> list[str]:
    if not fairness.overall.trials:
        return []
    rows = [
        (
            scope.dealer or "(all)",
            *(f"{n:,}" for n in (scope.hands, scope.holdings, scope.all_ins, len(scope.trials))),
            _OUTCOMES[scope.outcome],
        )
        for scope in (fairness.overall, *fairness.dealers)
    ]
    heads = ("dealer", "hands", "starting hands", "all-ins", "tests", "result")
    return table([heads, *rows], {1, 2, 3, 4})


def _luck(fairness: Fairness) -> list[str]:
    totals = [(line["player"], line["points"][-1]) for line in fairness.luck]
    rows = [
        (
            name or "(favourites)",
            f"{last['all_ins']:,}",
            *(figure(last[key]) for key in ("actual", "expected", "deviation")),
        )
        for name, last in totals
        if name is None or last["all_ins"] >= _LEAST_LISTED
    ]
    heads = ("player", "all-ins", "won", "expected", "give or take")
    return table([heads, *rows], {1, 2, 3, 4}) if rows else []


def _left_out(fairness: Fairness) -> Iterator[str]:
    for why, hands in fairness.left_out.items():
        yield f"Left out {counted(hands, 'hand')} {why}."
    if all_ins := fairness.unusable_all_ins:
        why = "with a card missing, or from a log in which losers often do not show"
        yield from _item(f"Left out {counted(all_ins, 'all-in')} {why}.")


def fairness_rows(fairness: Fairness) -> Iterator[list[object]]:
    yield ["dealer", "hands", "holdings", "outcome", "test", "p", "detail"]
    for scope in (fairness.overall, *fairness.dealers):
        for trial in scope.trials or [(None, None, None)]:
            yield [scope.dealer, scope.hands, scope.holdings, scope.outcome, *trial]
