"""The arguments and options that commands share.

A command declares `ledger: LedgerOption = DEFAULT_LEDGER`, `rules: RulesOption = None` and so on.
"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Final

from typer import Argument, Option

from replay.rules.book_files import book_names

DEFAULT_LEDGER: Final = Path("floorcall.db")


class Format(StrEnum):
    """For a run of hands."""

    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"


class SummaryFormat(StrEnum):
    """For one answer about many hands."""

    TEXT = "text"
    JSON = "json"
    CSV = "csv"


FormatOption = Annotated[Format, Option("--format", help="How to print the results.")]
SummaryOption = Annotated[SummaryFormat, Option("--format", help="How to print the results.")]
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
PathsArgument = Annotated[
    list[str] | None,
    Argument(metavar="PATH", help="Files, folders, .zip, .gz or -. With none, the ledger."),
]

# For the floor's decisions.
StoredHand = Annotated[str, Argument(metavar="HAND", help="A stored hand's id or @key.")]
By = Annotated[str, Option("--by", metavar="WHO", help="Who decided.")]
Why = Annotated[str, Option("--why", metavar="TEXT", help="The reason.")]
At = Annotated[
    str | None, Option("--at", metavar="WHEN", help="When, if not now: 2025-03-31T21:30.")
]
OwnRules = Annotated[
    str | None,
    Option("--rules", metavar="NAME|FILE", help="A book other than the hand's stored one."),
]

# For the commands that deal hands.
GameOptions = Annotated[
    list[str] | None, Option(metavar="NAME", help="One of the game's options. May be repeated.")
]
PlainOption = Annotated[
    bool, Option("--plain", help="Only the game's own forced bets, whole chips and one board.")
]
