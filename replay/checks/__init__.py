"""Every check. Importing a module registers its checks."""

# ruff: noqa: F401, I001
# The order is the manual's.
from replay.checks import turns, raising, sizes, blinds, bring_in, cards, deal, mishaps
from replay.checks import declarations, payouts, witnesses, gaps, house, house_payouts, across_hands
