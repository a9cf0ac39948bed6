import pytest


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working folder, and none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    for name in ("FLOORCALL_LEDGER", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
