import pytest

from replay.index.assessing import assess
from replay.index.review import review
from replay.index.verifying import with_forged_decisions
from tests.replay.stored.samples import Room


@pytest.fixture
def room(tmp_path):
    """Whatever a test leaves in it must verify, and be found again by a rebuild."""
    with Room(tmp_path / "room.db", "create") as room:
        yield room
        before = room.hands(), room.tally("code")
        assert room.verify(assess=assess).ok
        assert list(with_forged_decisions(room)) == []
        room.rebuild(assess)
        review(room)
        assert (room.hands(), room.tally("code")) == before
