"""Planted faults. Importing a module registers its recipes."""

from replay.dealer.faults import betting, cards, gaps, house, payouts, table_talk  # noqa: F401
from replay.dealer.faults.planter import Planter, can_occur
from replay.dealer.faults.recipe import RECIPES

FAULTS = tuple(sorted(RECIPES))

__all__ = ["FAULTS", "Planter", "can_occur"]
