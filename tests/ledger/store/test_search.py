from decimal import Decimal

import pytest

from ledger.errors import FloorcallError
from ledger.store import AmbiguousHand, Filters, NoSuchHand
from ledger.store.index_tables import ERA
from tests.ledger.store.samples import VOID, add, hand, store

OAK = {"table": "Oak", "dealer": "Dana", "currency": "USD", "scale": 2}


@pytest.fixture
def room(ledger):
    store(
        ledger,
        hand(10, "wrong-winner", won=285, time="2025-03-01T23:59:59", **OAK),
        hand(9, "out-of-turn", "out-of-turn", time="2025-03-01T23:59:59", **OAK),
        hand(11, "wrong-winner", won=3, time="2025-03-02T00:00:00+01:00", **OAK | {"scale": 0}),
        hand(12, "wrong-winner", won=7, time="2025-03-03", **OAK | {"currency": "EUR"}),
        hand(10, "cut-short", names=("Chen", "O'Ben; --"), game="razz", table="Elm"),
    )
    return ledger


@pytest.mark.parametrize(
    ("filters", "keys"),
    [
        ({}, [1, 2, 3, 4, 5]),
        ({"player": "Ana"}, [1, 2, 3, 4]),
        ({"player": "O'Ben; --"}, [5]),
        ({"player": "%"}, []),
        ({"dealer": "Dana", "code": "wrong-winner"}, [1, 3, 4]),
        ({"table": "Elm", "game": "razz", "verdict": "clean"}, [5]),
        ({"player": "Ben", "code": "out-of-turn"}, [2]),
        ({"since": "2025-03-02"}, [3, 4]),
        ({"until": "2025-03-01"}, [1, 2]),
        ({"since": "2025-03-01 23:59", "until": "2025-03-02T00:00"}, [1, 2, 3]),
    ],
)
def test_listing_counting_and_streaming_agree(room, filters, keys):
    filters = Filters(**filters)
    assert [listing.key for listing in room.hands(filters)] == keys
    assert [key for key, _ in room.stream(filters)] == keys
    assert room.count(filters) == len(keys)


@pytest.mark.parametrize("date", ["yesterday", "2025-02-30", "01/03/2025", ""])
def test_a_date_that_is_none_is_refused(date):
    with pytest.raises(FloorcallError, match="not a date"):
        Filters(since=date)


def test_a_time_in_another_notation_matches_no_dates(ledger):
    store(ledger, hand(1, time="31/01/2024"), hand(2, time="2025-03-01 20:00"))
    assert [listing.key for listing in ledger.hands(Filters(since="2025-03-01T19:00"))] == [2]


def test_pages_run_both_ways_and_across_eras(ledger):
    store(ledger, *(hand(n) for n in range(1, ERA + 3)))
    for filters in (Filters(), Filters(player="Ana")):

        def page(filters=filters, **where):
            return [listing.key - ERA for listing in ledger.hands(filters, 3, **where)]

        assert page(after=ERA - 2) == page(offset=ERA - 2) == [-1, 0, 1]
        assert page(newest_first=True) == [2, 1, 0]
        assert page(newest_first=True, after=ERA + 1) == [0, -1, -2]
        assert page(after=10**30) == []


def test_a_hand_is_found_by_its_number_or_its_key(room):
    assert [room.find(ref) for ref in ("11", "#11", "@5")] == [3, 3, 5]
    with pytest.raises(AmbiguousHand, match="choose from @1, @5"):
        room.find("10")
    for ref in ("3", "@6", "@" + "9" * 30, ""):
        with pytest.raises(NoSuchHand):
            room.find(ref)
    with pytest.raises(FloorcallError, match="not valid Unicode"):
        room.find("\udce9")


def test_a_dealers_tally_keeps_currencies_and_kinds_of_fault_apart(room):
    unnamed, dana = room.tally("dealer")
    assert (unnamed.group, unnamed.hands, unnamed.gaps, unnamed.violations) == (None, 1, 1, 0)
    assert (dana.hands, dana.violations, dana.dealer_faults, dana.player_faults) == (4, 4, 3, 1)
    assert dana.misdirected == {"USD": Decimal("5.85"), "EUR": Decimal("0.07")}


@pytest.mark.parametrize(
    ("by", "rows"),
    [
        ("table", {"Elm": (1, 0), "Oak": (4, 4)}),
        ("game", {"holdem": (4, 4), "razz": (1, 0)}),
        ("code", {"cut-short": (1, 0), "out-of-turn": (1, 1), "wrong-winner": (3, 3)}),
        ("player", {"Ana": (4, 1), "Ben": (4, 3), "Chen": (1, 0), "O'Ben; --": (1, 0)}),
        ("day", {None: (1, 0), "2025-03-01": (2, 2), "2025-03-02": (1, 1), "2025-03-03": (1, 1)}),
    ],
)
def test_tallies_count_hands(room, by, rows):
    assert {t.group: (t.hands, t.violations) for t in room.tally(by)} == rows
    assert sum(t.hands for t in room.tally(by, Filters(player="Chen"))) == 1 + (by == "player")


def test_a_void_hand_is_not_tallied(room):
    add(room, 5, VOID)
    assert [t.group for t in room.tally("game")] == ["holdem"]


def test_a_sum_may_pass_64_bits(ledger):
    store(ledger, *(hand(n, "wrong-winner", won=10**17) for n in range(1, 101)))
    assert ledger.tally("game")[0].misdirected == {None: 10**19}
