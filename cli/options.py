"""The arguments and options that commands share, and what they resolve to.

A command declares `ledger: LedgerOption = DEFAULT_LEDGER`, `rules: RulesOption = None` and so on.
"""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final, NamedTuple

from typer import Argument, Exit, Option

from cli.terminal.colour import Paint
from cli.terminal.findings import mistake_lines
from cli.terminal.streams import complain
from ledger.errors import FloorcallError, suggest
from ledger.hand import Hand, Reading, Unreadable
from replay.checks.registry import CODES
from replay.report import Verdict
from replay.rules.book import Book
from replay.rules.games import find_game
from replay.rules.shelf import book_names, load_book

if TYPE_CHECKING:
    from ledger.store import Filters

DEFAULT_LEDGER: Final = Path("floorcall.db")
_LISTED = 8  # Hands to offer, when one must be chosen.


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"


FormatOption = Annotated[Format, Option("--format", help="How to print the results.")]
LedgerOption = Annotated[
    Path, Option("--ledger", envvar="FLOORCALL_LEDGER", metavar="FILE", help="The ledger's file.")
]
RulesOption = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME|FILE",
        autocompletion=lambda: list(book_names()),
        help="The rule book, if not the one that the hand names or its site's.",
    ),
]
FromOption = Annotated[
    str | None, Option("--from", metavar="FORMAT", help="The files' format, if detection fails.")
]
EncodingOption = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="The files' encoding, such as cp1251.")
]
JobsOption = Annotated[
    int | None,
    Option("--jobs", "-j", min=1, metavar="N", help="Cores to use. Large inputs use them all."),
]
HandOption = Annotated[
    str | None, Option("--hand", metavar="ID", help="Which hand, of a file that holds several.")
]
HandArgument = Annotated[
    str, Argument(metavar="HAND", help="A stored hand's id or @key, or a file.")
]


def book_from(rules: str | None) -> Book | None:
    return None if rules is None else load_book(rules)


# Filters

_FILTERS: Final = {
    "player": ("NAME", "Only hands with this player."),
    "dealer": ("NAME", "Only this dealer's hands."),
    "table": ("NAME", "Only hands at this table."),
    "game": ("NAME", "Only hands of this game."),
    "since": ("DATE", "From this date or time on, such as 2025-03-31 or 2025-03-31T21:30."),
    "until": ("DATE", "Up to and including this date or time."),
    "verdict": ("VERDICT", f"Only hands with this verdict: {', '.join(Verdict)}."),
    "code": ("CODE", "Only hands with this finding."),
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the filter options in place of its keyword parameter `filters`.

    It receives `Filters`, or keeps its own default for that parameter if no filter was given.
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
    is_required = signature.parameters["filters"].default is inspect.Parameter.empty

    @wraps(command)
    def with_filters(**arguments: Any) -> None:
        given = {name: value for name in _FILTERS if (value := arguments.pop(name)) is not None}
        if given or is_required:
            arguments["filters"] = _filters(given)
        for kind in ("player", "dealer", "table"):
            if kind in given:
                _warn_if_unknown(kind, given[kind], arguments["ledger"])
        command(**arguments)

    with_filters.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
    with_filters.__annotations__ = {each.name: each.annotation for each in own + added}
    return with_filters


def _filters(given: dict[str, Any]) -> "Filters":
    """A mistyped word is refused, since matching nothing would look like good news."""
    from ledger.store import Filters

    for name, choices in (("verdict", list(Verdict)), ("code", sorted(CODES))):
        if name in given and given[name] not in choices:
            raise FloorcallError(
                f"there is no {name} '{given[name]}'; {suggest(given[name], choices)}"
            )
    if "game" in given:
        given["game"] = find_game(given["game"], ()).name
    return Filters(**given)


def _warn_if_unknown(kind: str, name: str, ledger: Path) -> None:
    """A name is not refused, since a right one may have no hands yet."""
    from ledger.store import Filters, Ledger, LedgerError

    only: dict[str, Any] = {kind: name}
    with suppress(LedgerError), Ledger(ledger) as store:  # The command words a ledger's errors.
        if not store.hands(Filters(**only), 1):
            known = [tally.group for tally in store.tally(kind) if tally.group]
            guess = "".join(
                f"; did you mean '{n}'?" for n in get_close_matches(name, known, 1, 0.5)
            )
            complain(f"no stored hand has the {kind} '{name}'{guess}")


# Hands


class Found(NamedTuple):
    hand: Hand
    key: int | None  # In the ledger. A file's hand has none.


def is_path(ref: str) -> bool:
    """Whether a HAND names a file or a folder, and not a stored hand."""
    return ref == "-" or (bool(ref) and os.path.exists(ref))  # noqa: PTH110 (never raises)


def resolve_hand(
    ref: str,
    ledger: Path,
    hand: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Found:
    """The one hand that a HAND means: an id or `@key` in the ledger, or a file with `--hand`."""
    if is_path(ref):
        from ledger.formats.reading import read_paths

        return Found(_pick(read_paths([ref], format=format, encoding=encoding), ref, hand), None)
    from ledger.store import Ledger, NoLedger, NoSuchHand
    from replay.room.stored import find_standing

    try:
        with Ledger(ledger) as store:
            key = find_standing(store, ref)
            return Found(store.hand(key), key)
    except (NoLedger, NoSuchHand) as error:
        if ref.startswith("@") or ref.isdecimal():
            raise
        raise FloorcallError(f"there is no file {ref}, and {error}") from None


def _pick(readings: Iterator[Reading], name: str, wanted: str | None) -> Hand:
    """A hand by its id, or else by its first line, as `:120`: ids can be missing or repeated."""
    found: list[Reading] = []
    others: list[Reading] = []
    for reading in readings:
        names = (None, _id_of(reading), f"#{_id_of(reading)}", f":{reading.source.line}")
        kept = found if wanted in names else others
        if len(kept) <= _LISTED:
            kept.append(reading)
        if len(found) > _LISTED:
            break
    if len(found) > 1:
        which = "several hands" if wanted is None else f"several hands with the id {wanted}"
        raise FloorcallError(f"{name} holds {which}; choose with --hand: {_choices(found)}")
    if not found and any(isinstance(each, Hand) for each in others):
        raise FloorcallError(f"{name} has no hand {wanted}; it has {_choices(others)}")
    reading = (found or others)[0]
    if isinstance(reading, Unreadable):
        mistakes = mistake_lines(reading.source, reading.cause, reading.line, Paint(on=False))
        print(*mistakes, sep="\n", file=sys.stderr)
        raise Exit(2)
    return reading


def _id_of(reading: Reading) -> str | None:
    return reading.hand if isinstance(reading, Unreadable) else reading.header.hand


def _choices(readings: list[Reading]) -> str:
    ids = list(map(_id_of, readings))
    names = [
        id if id and ids.count(id) == 1 else f":{reading.source.line}"
        for id, reading in zip(ids, readings, strict=True)
    ]
    return ", ".join(names[:_LISTED]) + (" and more" if len(names) > _LISTED else "")
