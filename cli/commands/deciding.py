"""What `ruling`, `void` and `amend` share."""

from typing import Annotated

from typer import Argument, Option

from cli.options import is_path
from ledger.errors import FloorcallError
from ledger.store import Ledger, NoSuchHand
from replay.room.stored import find_standing

StoredHand = Annotated[str, Argument(metavar="HAND", help="A stored hand's id or @key.")]
By = Annotated[str, Option("--by", metavar="WHO", help="Who decided.")]
Why = Annotated[str, Option("--why", "--reason", metavar="TEXT", help="The reason.")]
At = Annotated[
    str | None, Option("--at", metavar="WHEN", help="When, if not now: 2025-03-31T21:30.")
]
OwnRules = Annotated[
    str | None,
    Option("--rules", metavar="NAME|FILE", help="The room's own book, if the hand is under one."),
]


def stored_key(store: Ledger, ref: str) -> int:
    try:
        return find_standing(store, ref)
    except NoSuchHand:
        if not is_path(ref):
            raise
        raise FloorcallError(
            f"{ref} is a file, and a decision is made on a stored hand; import it, and give the"
            " number or @key that `floorcall hands` shows"
        ) from None
