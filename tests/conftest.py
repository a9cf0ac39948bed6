"""Hypothesis runs seeded and quick, or at length with HYPOTHESIS_PROFILE=deep."""

import os

from hypothesis import HealthCheck, settings

_UNHURRIED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}

settings.register_profile("quick", max_examples=50, derandomize=True, database=None, **_UNHURRIED)
settings.register_profile("deep", max_examples=2_000, print_blob=True, **_UNHURRIED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
