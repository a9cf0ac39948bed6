import pytest

from tests.replay.stored.samples import Room


@pytest.fixture
def room(tmp_path):
    """Whatever a test leaves in it must verify, and be found again by a rebuild."""
    with Room(tmp_path / "room.db", "create") as room:
        yield room
        before = room.hands(), room.tally("code")
        assert room.verify().problems == ()
        room.rebuild()
        assert (room.hands(), room.tally("code")) == before
