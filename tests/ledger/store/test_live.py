import pytest
from attrs import evolve

from ledger.errors import BadRecord
from ledger.events import Amended, Checked, Derivation, Folded, Seated, Showdown, TakenBack
from ledger.hand import Hand
from ledger.store import Filters, NoSuchHand, Receipt, RequestReused, StalePosition
from tests.ledger.store.samples import RULING, VOID, add, assess, hand, store

OPENING = Hand(hand(1).events[:3])
CLEAN = assess(OPENING)


@pytest.fixture
def key(ledger):
    return ledger.start(OPENING, "first", assessment=CLEAN).key


def test_tables_take_turns_and_each_hand_reads_whole(ledger, key):
    other = ledger.start(OPENING, assessment=CLEAN).key
    assert add(ledger, key, Checked(1), Checked(2)) == Receipt(key, 5)
    assert add(ledger, other, Folded(1)) == Receipt(other, 4)
    assert add(ledger, key, Folded(2)) == Receipt(key, 6)
    assert dict(ledger.stream()) == {
        key: Hand((*OPENING.events, Checked(1), Checked(2), Folded(2))),
        other: Hand((*OPENING.events, Folded(1))),
    }
    assert ledger.listing(key).length == 6
    assert ledger.verify(assess=assess).ok


@pytest.mark.parametrize("expected", [0, 3, 5, -1])
def test_a_stale_position_says_where_the_hand_stands(ledger, key, expected):
    add(ledger, key, Checked(1))
    with pytest.raises(StalePosition) as stale:
        ledger.extend(key, [Folded(1)], expected, assessment=CLEAN)
    assert (stale.value.position, len(ledger.hand(key).events)) == (4, 4)


@pytest.mark.parametrize("request_id", ["r1", None])
def test_a_retry_is_answered_as_before_and_not_stored(ledger, key, request_id):
    derived = Showdown(derived=Derivation("tda", "1"))
    first = ledger.extend(key, [Checked(1), derived], 3, request_id, assessment=CLEAN)
    add(ledger, key, Checked(2))
    again = ledger.extend(key, [Checked(1)], 3, request_id, assessment=CLEAN)
    assert first == again == Receipt(key, 5)
    assert (first.repeated, again.repeated, ledger.checkpoint().length) == (False, True, 3)


def test_a_retried_start_begins_no_second_hand(ledger, key):
    assert ledger.start(OPENING, "first", assessment=CLEAN) == Receipt(key, 3)
    assert ledger.count() == 1


def test_a_retried_ruling_may_bear_a_later_time(ledger, key):
    first = add(ledger, key, RULING, request_id="r")
    assert add(ledger, key, evolve(RULING, at="2025-03-02T10:00:05"), request_id="r") == first


def test_a_request_id_cannot_swallow_other_events(ledger, key):
    add(ledger, key, Checked(1), request_id="r")
    with pytest.raises(RequestReused):
        add(ledger, key, Checked(2), request_id="r")


@pytest.mark.parametrize(
    "events",
    [(), (Folded(9),), (OPENING.header,), (TakenBack(0),), (TakenBack(3),), (Seated(1, "Chen"),)],
)
def test_events_that_make_no_hand_are_refused(ledger, key, events):
    with pytest.raises(BadRecord):
        add(ledger, key, *events)
    assert ledger.checkpoint().length == 1


def test_a_mistyped_name_is_taken_back_and_stays_on_record(ledger, key):
    add(ledger, key, TakenBack(2), Seated(2, "Bea"))
    assert [ledger.count(Filters(player=name)) for name in ("Ana", "Ben", "Bea")] == [1, 0, 1]
    assert ledger.hand(key).events[2].name == "Ben"
    assert ledger.verify(assess=assess).ok


def test_typed_statements_become_the_hands_source(ledger):
    store(ledger, hand(1))
    add(ledger, 1, Checked(2), lines=[3], text="Ben checks\n")
    add(ledger, 1, VOID)
    stored = ledger.hand(1)
    assert (stored.source.quote(stored.line_of(5)), stored.line_of(6)) == ("Ben checks", None)
    assert ledger.listing(1).status == "void"
    assert ledger.verify(assess=assess).ok


def test_an_amendment_names_another_stored_hand(ledger):
    store(ledger, hand(1), hand(1, won=11))
    amended = Amended(by="Eve", at="2025-03-02", why="Mistyped", successor=2)
    with pytest.raises(NoSuchHand):
        add(ledger, 1, evolve(amended, successor=3))
    with pytest.raises(BadRecord):
        add(ledger, 2, amended)
    add(ledger, 1, amended)
    assert ledger.hand(1).events == (*hand(1).events, amended)
