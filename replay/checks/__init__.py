"""Every check. Importing a module registers its checks.

The order is the manual's, and a code's first check is the one that explains it.
"""

from importlib import import_module

for _module in (
    "turns",
    "raising",
    "sizes",
    "blinds",
    "bring_in",
    "cards",
    "dealing",
    "mishaps",
    "payouts",
    "gaps",
    "house",
    "house_payouts",
):
    import_module(f"{__name__}.{_module}")
import_module("replay.room.codes")
