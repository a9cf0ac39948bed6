"""`floorcall fairness`."""

from typer import Exit

from cli import options
from cli.chosen_hands import ChosenHands
from cli.filters import filtered
from cli.terminal.data import show_summary
from cli.terminal.fairness import fairness_lines, fairness_rows
from ledger.store import Filters
from replay.statistics.fairness import Outcome, judge_deal, sample_of


@filtered
def fairness(
    paths: options.PathsArgument = None,
    format: options.SummaryOption = options.SummaryFormat.TEXT,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
    *,
    filters: Filters | None = None,
) -> None:
    """Test whether the deal looks random: starting hands, all-in run-outs, repeats and more.

    Exits with 1 if it does not, and 2 if some input was unreadable.

    Example: floorcall fairness histories/
    """
    hands = ChosenHands(paths, ledger, filters, from_, encoding)
    result = judge_deal(sample_of(hands))
    show_summary(format, fairness_lines(result), fairness_rows(result), result.as_dict())
    raise Exit(2 if hands.unreadable else int(result.outcome is Outcome.UNEVEN))
