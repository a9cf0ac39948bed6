import pytest

from replay.assessing import assess
from replay.room.review import review
from replay.room.vouching import unvouched
from tests.replay.room.samples import Room


@pytest.fixture
def room(tmp_path):
    """Whatever a test leaves in it must verify, and be found again by a rebuild."""
    with Room(tmp_path / "room.db", "create") as room:
        yield room
        before = room.hands(), room.tally("code")
        assert room.verify(assess=assess).ok
        assert list(unvouched(room)) == []
        room.rebuild(assess)
        review(room)
        assert (room.hands(), room.tally("code")) == before
