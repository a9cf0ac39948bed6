import pytest

from ledger.store import Ledger


@pytest.fixture
def path(tmp_path):
    return tmp_path / "salle n°1 #2 100%.db"


@pytest.fixture
def ledger(path):
    with Ledger(path, "create") as ledger:
        yield ledger
