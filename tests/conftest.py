"""Hypothesis runs seeded and quick, or at length with HYPOTHESIS_PROFILE=deep."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

_UNHURRIED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}

settings.register_profile("quick", max_examples=50, derandomize=True, database=None, **_UNHURRIED)
settings.register_profile("deep", max_examples=2_000, print_blob=True, **_UNHURRIED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_configure():
    """A compiled module hides its source, so a stale one would have old code tested."""
    for package in ("ledger", "replay"):
        for compiled in (Path(__file__).parents[1] / package).rglob("*.so"):
            source = compiled.with_name(compiled.name.partition(".")[0] + ".py")
            if source.exists() and source.stat().st_mtime > compiled.stat().st_mtime:
                raise pytest.UsageError(f"{source} changed after it was compiled; run `make test`")
