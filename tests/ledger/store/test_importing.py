import pickle
import zlib

import pytest
from attrs import evolve

from ledger.events import Derivation, Showdown
from ledger.hand import Hand, Source
from ledger.store import Ledger, LedgerDamaged, prepare
from tests.ledger.store.samples import RULING, add, assess, hand, sql, store


def test_a_hand_comes_back_just_as_it_was_read(ledger):
    odd = Source("caf\udce9\0.txt", "sheet", 40, "陈 \udc81\ud800\r\n", "utf-16-le", "a,b\n")
    hands = [
        hand(1, line=900),
        evolve(hand(2, names=("陈\n,", 'B"},{"type":')), source=odd, lines=(40, 1, 0, 41)),
        Hand(hand(3).events),
    ]
    assert store(ledger, *hands).keys == (1, 2, 3)
    assert list(ledger.stream()) == list(enumerate(hands, 1))
    assert ledger.hand(2) == hands[1]
    assert ledger.verify(assess=assess).ok


def test_both_halves_of_the_work_cross_between_processes(ledger):
    hands = [hand(n) for n in range(1, 6)]
    ledger.append(pickle.loads(pickle.dumps(prepare((h, assess(h)) for h in hands))))
    parcels = pickle.loads(pickle.dumps(list(ledger.parcels(size=2))))
    assert list(map(len, parcels)) == [2, 2, 1]
    assert [h for parcel in parcels for _, h in parcel.open()] == hands


def test_a_batch_may_fill_several_chunks(ledger, path):
    hands = [evolve(hand(n), source=Source("a", "sheet", 1, str(n) * 200_000)) for n in (1, 2, 3)]
    assert store(ledger, *hands, hands[0]).keys == (1, 2, 3, 1)
    assert sql(path, "SELECT count(*) FROM chunks") == [(2,)]
    assert [h for _, h in ledger.stream()] == hands


def test_importing_again_adds_nothing_whatever_the_file_is_called(ledger, path):
    store(ledger, hand(1), hand(2))
    before = ledger.checkpoint()
    again = store(ledger, hand(2, file="copy.txt", line=7), hand(1))
    assert (again.keys, again.added, again.duplicates) == ((2, 1), 0, 2)
    assert ledger.checkpoint() == before
    assert sql(path, "SELECT count(*) FROM chunks") == [(1,)]


def test_a_file_that_has_grown_stores_only_its_new_text(ledger, path):
    store(ledger, hand(1))
    assert store(ledger, hand(1), hand(2), hand(2)).fresh == (False, True, False)
    [(chunk,)] = sql(path, "SELECT data FROM chunks WHERE id = 2")
    assert zlib.decompress(chunk) == b"monday.txthand: 2\nBen wins 10\n"


def test_a_shared_number_merges_nothing(ledger):
    assert store(ledger, hand(1), hand(1, won=11)).added == 2


def test_derived_events_and_rulings_are_outside_a_hands_identity(ledger):
    store(ledger, hand(1))
    add(ledger, 1, RULING)
    derived = Hand((*hand(1).events, Showdown(derived=Derivation("tda", "2"))))
    announced = Hand((*hand(1).events, Showdown()))
    assert store(ledger, hand(1), derived, announced).fresh == (False, False, True)


def test_identical_hands_with_no_number_are_kept_as_often_as_a_file_holds_them(path):
    def walks(file, *lines):
        return [hand(None, file=file, line=line) for line in lines]

    with Ledger(path, "create") as ledger:
        assert store(ledger, *walks("a", 1, 10)).keys == (1, 2)
        assert store(ledger, *walks("a", 20)).keys == (3,)
        assert store(ledger, *walks("a", 1, 10, 20)).added == 0
    with Ledger(path, "write") as ledger:
        assert store(ledger, *walks("renamed", 3)).keys == (1,)
        assert store(ledger, *walks("renamed", 12, 22, 32)).keys == (2, 3, 4)
        assert store(ledger, *walks("one line", 1, 1, 1, 1, 1)).keys == (1, 2, 3, 4, 5)


def test_a_hand_that_could_not_be_read_back_is_refused_alone(ledger):
    result = store(ledger, hand(1), hand(2, won=10**18, line=9), hand(3))
    assert (result.keys, result.added, result.duplicates) == ((1, None, 2), 2, 0)
    assert [(r.hand, r.line) for r in result.refused] == [("2", 9)]


@pytest.mark.parametrize("loss", ["DROP TABLE hands", "DELETE FROM hands"])
def test_a_lost_index_doubles_nothing_and_can_be_rebuilt(ledger, path, loss):
    store(ledger, hand(1, "wrong-winner"), hand(2))
    listed, kept = ledger.hands(), ledger.checkpoint()
    sql(path, loss)
    with pytest.raises(LedgerDamaged, match="floorcall rebuild"):
        store(ledger, hand(1, "wrong-winner"))
    assert len(list(ledger.stream())) == 2
    assert ledger.rebuild(assess) == 2
    assert (ledger.hands(), ledger.checkpoint()) == (listed, kept)
    assert ledger.verify(assess=assess).ok


def test_a_rebuild_that_fails_changes_nothing(ledger):
    store(ledger, hand(1))
    with pytest.raises(ZeroDivisionError):
        ledger.rebuild(lambda hand: 1 / 0)
    assert ledger.count() == 1


def test_a_stream_ends_where_the_ledger_stood_when_it_began(ledger):
    store(ledger, hand(1), hand(2))
    added = [store(ledger, hand(n + 10)) for n, _ in enumerate(ledger.parcels(size=1))]
    assert len(added) == 2
