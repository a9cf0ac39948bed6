"""`floorcall serve`."""

import os
import sys
from typing import Annotated

from typer import Option

from cli import options
from cli.terminal.streams import say
from cli.terminal.text import plain
from cli.web.settings import Settings, Tokens, parse_size
from replay.rules.book_files import book_from


def serve(
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option("--port", min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    rules: options.RulesOption = None,
    max_body: Annotated[
        str, Option("--max-body", metavar="SIZE", help="The largest upload: bytes, 512k or 64M.")
    ] = "64M",
) -> None:
    """Run the HTTP service: a web page at /, and a JSON API under /api/v1.

    Every API call needs FLOORCALL_TOKEN as its bearer token. With none set, one is made and
    printed in a link that signs in. FLOORCALL_READ_TOKEN can only read, and sees no unshown card.

    Example: floorcall serve --ledger room.db --port 8080
    """
    settings = Settings(
        ledger=ledger,
        book=book_from(rules),
        max_body=parse_size(max_body),
        tokens=Tokens.from_environment(os.environ),
    )
    from cli.web.server import run

    run(settings, host, port, _announce)


def _announce(lines: list[str]) -> None:
    say(map(plain, lines))
    sys.stdout.flush()  # Whoever started us may be waiting, through a pipe, for the link.
