"""Events come back the same from everywhere that they can be written."""

from hypothesis import given

from ledger.codec import decode_event, encode_event
from ledger.formats.files.reading import read_text
from ledger.formats.jsonl import write_events
from ledger.formats.sheet import write_sheet
from ledger.store import Assessment, Ledger, Status, prepare
from replay.dealer import FAULTS
from replay.judging.auditor import open_hand
from replay.judging.milestones import with_milestones
from replay.rules.book_files import book_names
from replay.strategies import faulted_hands
from tests.proof.tables import for_all_hands, grid


def assert_survives(hand):
    assert tuple(decode_event(encode_event(event)) for event in hand.events) == hand.events
    for write in (write_events, write_sheet):
        assert [reading.events for reading in read_text(write(hand))] == [hand.events]


@for_all_hands()
def test_legal_hands_survive_the_codec_an_events_file_and_a_sheet(hand):
    assert_survives(hand)


@given(faulted_hands([code for code in FAULTS if code != "unreadable"]))
def test_faulted_hands_survive_them_too(faulted):
    assert_survives(faulted.hand)


def test_hands_and_their_milestones_survive_the_ledger(tmp_path):
    hands = [with_milestones(open_hand(hand).run()) for hand in grid(book_names())]
    assessment = Assessment(book="wsop-live", engine="1", verdict="clean", status=Status.CLOSED)
    with Ledger(tmp_path / "proof.db", "create") as ledger:
        ledger.append(prepare((hand, assessment) for hand in hands))
        assert [hand.events for _, hand in ledger.stream()] == [hand.events for hand in hands]
