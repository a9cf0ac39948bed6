"""Colour, for terminals that want it. It is plain strings, so that workers can render too."""

import os
import sys
from typing import Final, Literal, NamedTuple, TypeAlias

Style: TypeAlias = Literal["bold", "dim", "red", "green", "yellow", "cyan"]

_CODES: Final = {
    "bold": "1",
    "dim": "2",
    "red": "1;31",
    "green": "1;32",
    "yellow": "1;33",
    "cyan": "36",
}


class Paint(NamedTuple):
    """`paint(text, "red")` colours text, if colour is on."""

    on: bool = False

    def __call__(self, text: str, style: Style) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.on and text else text


def stdout_paint() -> Paint:
    """Colour is off in a pipe, under NO_COLOR, and on a console that would print the codes."""
    if os.environ.get("NO_COLOR") or not sys.stdout.isatty():
        return Paint(on=False)
    from rich.console import Console

    console = Console()
    return Paint(on=console.color_system is not None and not console.legacy_windows)
