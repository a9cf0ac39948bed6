"""`floorcall who-wins`."""

import json
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cli import options
from cli.terminal.page import Page
from cli.terminal.showdown import answer_lines
from cli.terminal.streams import say
from ledger.errors import FloorcallError
from replay.story import dispute


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def who_wins(
    hands: Annotated[
        list[str],
        Argument(
            metavar="HAND", help='Cards, as in "As Ah" or "Ana: As Ah", from the button\'s left.'
        ),
    ],
    board: Annotated[
        list[str] | None,
        Option(
            "--board", metavar="CARDS", help="The shared cards. Give it again for a second run."
        ),
    ] = None,
    game: Annotated[
        str, Option("--game", metavar="NAME", help="The game, with any options.")
    ] = "holdem",
    stacks: Annotated[
        list[str] | None,
        Option("--stacks", metavar="AMOUNTS", help="What each is all-in for, as in 120,420,900."),
    ] = None,
    pot: Annotated[
        str | None, Option("--pot", metavar="AMOUNT", help="What was in the middle before that.")
    ] = None,
    html: Annotated[
        Path | None, Option("--html", metavar="FILE", help="Write a dispute report for players.")
    ] = None,
    rules: options.RulesOption = None,
    format: Annotated[Format, Option("--format", help="How to print the answer.")] = Format.TEXT,
) -> None:
    """Say who wins and why, from the hands and the board. With stacks, give each pot.

    Example: floorcall who-wins "As Ah" "Ks Kh" --board "2c 7d 9h 3s Jd"
    """
    sizes = _amounts(stacks or [], len(hands))
    answer = dispute.who_wins(hands, board or [], game=game, stacks=sizes, pot=pot, book=rules)
    page = Page.of_stdout()
    if html:
        from cli.web.dispute import dispute_page

        if html.suffix.lower() not in (".html", ".htm"):
            raise FloorcallError("the report is a web page: name it .html")
        html.write_bytes(dispute_page(answer.story).encode(errors="replace"))
    if format is Format.JSON:
        print(json.dumps(answer.as_dict()))
        return
    say(answer_lines(answer, page))
    if html:
        say(page.text(f"Wrote {html}. Open it in a browser to print it."))


def _amounts(given: list[str], count: int) -> list[str]:
    """Spaces or slashes part amounts. So do commas, unless those already give one for each hand."""
    spaced = [
        each.strip(",，")
        for text in given
        for each in re.split(r"[\s/]+", text)
        if each.strip(",，")
    ]
    return (
        spaced if len(spaced) == count else [a for each in spaced for a in re.split("[,，]", each)]
    )
