"""The filters that choose among a ledger's hands, for the commands and the routes alike."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

from attrs import evolve
from typer import Option

from cli.terminal.streams import complain
from ledger.errors import FloorcallError, suggest
from replay.checks.codes import CODES
from replay.judging.report import Verdict
from replay.rules.games import find_game

if TYPE_CHECKING:
    from ledger.store import Filters

_FILTERS: Final = {
    "player": ("NAME", "Only hands with this player."),
    "dealer": ("NAME", "Only this dealer's hands."),
    "table": ("NAME", "Only hands at this table."),
    "site": ("NAME", "Only this site's hands, such as pokerstars."),
    "game": ("NAME", "Only hands of this game."),
    "since": ("DATE", "From this date or time on, such as 2025-03-31 or 2025-03-31T21:30."),
    "until": ("DATE", "Up to and including this date or time."),
    "verdict": ("VERDICT", f"Only hands with this verdict: {', '.join(Verdict)}."),
    "code": ("CODE", "Only hands with this finding."),
    "status": ("STATUS", "Only hands that are open, closed, settled, void or superseded."),
    "figure": (
        "FIGURE",
        "Only the hands that `report` counts in this figure: hands, dealer-faults, player-faults,"
        " all-faults, gaps, settled or misdirected.",
    ),
}
_OWN = Option(
    "--own",
    help="With --figure, count only findings of the --player, or with the --code.",
    rich_help_panel="Filters",
)


def filtered(command: Callable[..., None], checks_names: bool = True) -> Callable[..., None]:
    """Gives a command the filter options in place of its keyword parameter `filters`.

    It receives `Filters`, or keeps its own default for that parameter if no filter was given.
    With `checks_names`, a name that no stored hand has is remarked on.
    """
    signature = inspect.signature(command)
    own = [each for each in signature.parameters.values() if each.name != "filters"]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                str | None, Option(f"--{name}", metavar=kind, help=help, rich_help_panel="Filters")
            ],
        )
        for name, (kind, help) in _FILTERS.items()
    ]
    keyword = inspect.Parameter.KEYWORD_ONLY
    added.append(inspect.Parameter("own", keyword, default=False, annotation=Annotated[bool, _OWN]))
    is_required = signature.parameters["filters"].default is inspect.Parameter.empty

    @wraps(command)
    def with_filters(**arguments: Any) -> None:
        given = {name: value for name in _FILTERS if (value := arguments.pop(name)) is not None}
        if arguments.pop("own"):
            given["own"] = True
        if given or is_required:
            arguments["filters"] = checked_filters(**given)
        for kind in ("player", "dealer", "table", "site"):
            if checks_names and given.get(kind):
                _warn_if_unknown(kind, given[kind], arguments["ledger"])
        if checks_names and given.keys() & {"since", "until"}:
            _warn_of_undated(arguments["filters"], arguments["ledger"])
        command(**arguments)

    with_filters.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
    with_filters.__annotations__ = {each.name: each.annotation for each in own + added}
    return with_filters


def checked_filters(**given: Any) -> "Filters":
    """A mistyped word is refused, since matching nothing would look like good news."""
    from ledger.store import Filters, Status

    given = {name: value for name, value in given.items() if value is not None}
    words: dict[str, Sequence[str]] = {
        "verdict": list(Verdict),
        "code": sorted(CODES),
        "status": list(Status),
    }
    for name, choices in words.items():
        if name in given and given[name] not in choices:
            raise FloorcallError(
                f"there is no {name} '{given[name]}'; {suggest(given[name], choices)}"
            )
    if given.get("own") and not (given.get("figure") and given.keys() & {"player", "code"}):
        raise FloorcallError("'own' needs a figure to narrow, and a player or a code")
    if "game" in given:
        given["game"] = find_game(given["game"], ()).name
    return Filters(**given)


def _warn_if_unknown(kind: str, name: str, ledger: Path) -> None:
    """A name is not refused, since a right one may have no hands yet."""
    from ledger.store import Filters, Ledger, LedgerError

    only: dict[str, Any] = {kind: name}
    with suppress(LedgerError), Ledger(ledger) as store:  # The command words a ledger's errors.
        if not store.hands(Filters(**only), 1):
            known = {tally.group for tally in store.tally(kind) if tally.group}
            guess = "".join(
                f"; did you mean '{n}'?" for n in get_close_matches(name, known, 1, 0.5)
            )
            complain(f"no stored hand has the {kind} '{name}'{guess}")


def _warn_of_undated(filters: "Filters", ledger: Path) -> None:
    """Their debts would otherwise go missing from a total without a word."""
    from ledger.store import Ledger, LedgerError

    at_any_time = evolve(filters, since=None, until=None)
    with suppress(LedgerError), Ledger(ledger) as store:
        undated = store.count(at_any_time) - store.count(evolve(at_any_time, since="0001-01-01"))
        if undated:
            hands = "1 hand has" if undated == 1 else f"{undated:,} hands have"
            complain(
                f"{hands} no date, or one whose day and month could swap, so --since and --until"
                " cannot place them; they are left out"
            )
