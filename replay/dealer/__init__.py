"""Deals hands of any game: by your own decisions, or by random players, with or without a fault."""

from replay.dealer.dealer import Dealer
from replay.dealer.faults import FAULTS
from replay.dealer.offer import IllegalAction, Offer
from replay.dealer.players import play_out
from replay.dealer.setup import CannotDeal, Setup
from replay.dealer.simulation import simulate, simulate_table

__all__ = [
    "FAULTS",
    "CannotDeal",
    "Dealer",
    "IllegalAction",
    "Offer",
    "Setup",
    "play_out",
    "simulate",
    "simulate_table",
]
