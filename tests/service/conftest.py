import pytest

from tests.service.samples import MAX_BODY
from tests.service.server import client_for, running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by most tests, so each keeps to hands and names of its own."""
    with running(tmp_path_factory.mktemp("service"), "--max-body", MAX_BODY) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
def api(server):
    return server.client


@pytest.fixture(scope="session")
def reader(server):
    with client_for(server.url, server.read_token) as client:
        yield client


@pytest.fixture(scope="session")
def stranger(server):
    with client_for(server.url) as client:
        yield client
