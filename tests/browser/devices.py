"""The touch screens that tests run on."""

import os

import pytest

# Width, height and theme. The tablet is dark, so that both themes are seen.
DEVICES = {"phone": (390, 720, "light"), "tablet": (820, 1180, "dark")}


def on(*usually):
    """Runs a test on these devices, and in `make deep` on all. Each run costs seconds."""
    is_deep = os.environ.get("HYPOTHESIS_PROFILE") == "deep"
    deep_only = pytest.mark.skipif(not is_deep, reason="it runs in `make deep`")
    runs = [pytest.param(name, marks=() if name in usually else deep_only) for name in DEVICES]
    return pytest.mark.parametrize("device", runs)
