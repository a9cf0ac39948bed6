"""Tests somebody else's poker engine: a suite of scenarios, and an adapter that runs them."""

from replay.conformance.driving import drive
from replay.conformance.engine import Engine, EngineFault, Results, check, check_all
from replay.conformance.planning import suite
from replay.conformance.scenario import Deal, Scenario, Turn

__all__ = [
    "Deal",
    "Engine",
    "EngineFault",
    "Results",
    "Scenario",
    "Turn",
    "check",
    "check_all",
    "drive",
    "suite",
]
