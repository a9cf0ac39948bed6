"""Every check. Importing a module registers its checks, in the order of the manual."""

from replay.checks import turns, sizes, forced, cards, mishaps, payouts, gaps, house  # noqa: I001, F401
