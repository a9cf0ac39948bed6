"""Every format that can be read, and which of them a file is in."""

import pkgutil
import re
from functools import cache
from importlib import import_module

from ledger.formats.format import Format


@cache
def formats() -> dict[str, Format]:
    """The formats by name. A module offers one by exporting it as `FORMAT`."""
    import ledger.formats as package

    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    modules = [import_module(module.name) for module in found]
    return {m.FORMAT.name: m.FORMAT for m in modules if hasattr(m, "FORMAT")}


def detect(opening: str) -> Format | None:
    """The format whose signature comes first in a file's opening text."""
    matches = [
        (match.start(), name)
        for name, format in formats().items()
        if (match := re.search(format.signature, opening, re.MULTILINE))
    ]
    return formats()[min(matches)[1]] if matches else None
