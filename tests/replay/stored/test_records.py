"""Several records of one hand, and several hands with one number."""

from pathlib import Path

import pytest

from ledger.formats.files.reading import read_text
from ledger.formats.ohh import write_ohh
from ledger.store import Filters, Ledger, prepare
from replay.index.assessing import for_storing
from replay.index.stored_hands import audit_stored, find_standing
from replay.rulings.debts import who_owes
from replay.rulings.decisions import rule, void
from replay.statistics.rates import fault_rates
from tests.replay.stored.samples import EVE, MISPAID, SHOWDOWN, headed

CONFLICT = "conflicting-records"
CHENS_VIEW = MISPAID.replace("Chen ?? ??", "Chen 4c 5d")
ONLINE = headed(
    SHOWDOWN, "site: pokerstars; table: Oak; time: 2025-03-01 20:00:05; zone: ET", 10**9
)
NO_CARDS = """hand: 1
game: holdem; betting: no-limit; blinds: 1/2
seat 1: Ana 200; seat 2: Ben 200; seat 3: Chen 200; button: 3
Ana posts small blind 1; Ben posts big blind 2
Chen raises to 6; Ana calls 5; Ben calls 4
board ?? ?? ??; Ana bets 10; Ben folds; Chen folds
Ana takes back 10; Ana wins 18
"""


def in_conflict(room):
    return [listing.key for listing in room.hands(Filters(code=CONFLICT, verdict="violation"))]


def counted(room):
    return sum(row.hands for row in fault_rates(room).rows)


def test_views_are_counted_and_owed_once(room):
    room.add(MISPAID).add(CHENS_VIEW)
    assert (room.open_codes(), counted(room)) == ([["wrong-winner"]] * 2, 1)
    assert [debt.amount for debt in who_owes(room).debts] == [20]
    assert find_standing(room, "1") == 1


@pytest.mark.parametrize("decide", [rule, void])
def test_a_decision_holds_for_a_view_that_comes_later(room, decide):
    decide(room.add(MISPAID), 1, **EVE)
    assert room.add(CHENS_VIEW).open_codes() == [[], []]
    assert who_owes(room).debts == ()


@pytest.mark.parametrize("original", [SHOWDOWN, SHOWDOWN.replace("hand: 1\n", ""), ONLINE])
@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Ana wins 20", "Ana wins 18"),
        ("Ana wins 20", "Ben wins 20"),
        ("Ben calls 8", "Ben calls 9"),
        ("board Jd", "board Kd"),
        ("Ks Kh", "Ks Qh"),
        ("Ben 200", "Ben 250"),
    ],
)
def test_a_doctored_copy_is_caught_with_its_lines(room, original, true, false):
    assert in_conflict(room.add(original).add(original.replace(true, false))) == [1, 2]
    message = room.audit(1).findings[-1].message
    assert true in message and false in message
    assert counted(room) == 1


def test_one_changed_amount_is_caught_with_no_cards_to_go_by(room):
    assert in_conflict(room.add(NO_CARDS).add(NO_CARDS.replace("wins 18", "wins 28"))) == [1, 2]


def test_aliases_and_time_zones_do_not_hide_a_view_or_a_conflict(room):
    view = ONLINE.replace("01 20:00:05; zone: ET", "02 02:00:05; zone: CET")
    view = view.replace("Ana", "Hero").replace("Ben", "b7f3").replace("Chen", "c91a")
    assert (in_conflict(room.add(ONLINE).add(view)), counted(room)) == ([], 1)
    assert in_conflict(room.add(view.replace("Hero wins", "b7f3 wins"))) == [1, 2, 3]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (headed(SHOWDOWN, "table: Oak"), headed(MISPAID, "table: Elm")),
        (headed(SHOWDOWN, "time: 2025-03-01 20:00"), headed(MISPAID, "time: 2025-03-02 20:00")),
        (SHOWDOWN, headed(MISPAID, "", 2)),
        (SHOWDOWN, SHOWDOWN.replace("Ks Kh", "Qs Qh").replace("2c 7d 9h", "4c 8d Th")),
        (SHOWDOWN, SHOWDOWN.replace("Ana", "_").replace("Ben", "Ana").replace("_", "Ben")),
        (
            NO_CARDS,
            NO_CARDS.replace(
                "to 6; Ana calls 5; Ben calls 4", "to 8; Ana calls 7; Ben calls 6"
            ).replace("18", "24"),
        ),
    ],
)
def test_a_shared_number_does_not_make_one_hand(room, one, other):
    assert (in_conflict(room.add(one).add(other)), counted(room)) == ([], 2)


def test_a_record_that_is_cut_short_is_a_view(room):
    room.add(ONLINE).add(ONLINE[: ONLINE.index("board Jd")])
    assert (in_conflict(room), counted(room)) == ([], 1)


def test_a_disputed_debt_waits_until_the_false_record_is_void(room):
    owed = who_owes(room.add(MISPAID).add(SHOWDOWN))
    assert (owed.debts, list(owed.left_out)) == ((), [1])
    void(room, 2, **EVE)
    assert room.open_codes() == [["wrong-winner"], []]
    assert [debt.amount for debt in who_owes(room).debts] == [20]


def test_an_earlier_ruling_does_not_settle_a_later_conflict(room):
    rule(room.add(SHOWDOWN), 1, **EVE)
    assert in_conflict(room.add(MISPAID)) == [1, 3]  # The ruling is entry 2.


def test_a_reader_catches_up_with_an_import_that_stopped_before_its_review(tmp_path):
    hands = [next(read_text(text, str(n))) for n, text in enumerate((SHOWDOWN, MISPAID))]
    with Ledger(tmp_path / "room.db", "create") as ledger:
        ledger.append(prepare(for_storing(hand)[:2] for hand in hands))
    with Ledger(tmp_path / "room.db") as ledger:
        assert [finding.code for finding in audit_stored(ledger, 1).findings] == [CONFLICT]


@pytest.mark.parametrize("name", ["pokerstars/cash.txt", "pokerstars/stud.txt", "ggpoker/cash.txt"])
def test_a_hand_in_two_formats_is_one_hand(room, name):
    hands = list(
        read_text((Path(__file__).parents[3] / "fixtures/formats" / name).read_text("utf-8"))
    )
    room.keep(hands)
    room.add("".join(write_ohh(hand)[0] for hand in hands), "copy.ohh")
    assert room.count() > len(hands)
    assert (counted(room), in_conflict(room)) == (len(hands), [])
