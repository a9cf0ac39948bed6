"""The options that `ruling`, `void` and `amend` share."""

from typing import Annotated

from typer import Argument, Option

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
