import pytest

from ledger.errors import FloorcallError
from ledger.formats.files.reading import read_text
from replay import audit
from replay.index.stored_hands import find_standing
from replay.rulings.debts import who_owes
from replay.rulings.decisions import amend, rule, void
from replay.statistics.rates import fault_rates
from tests.replay.stored.samples import EVE, MISPAID, SHOWDOWN


def debts(room):
    return [(debt.payer, debt.payee, debt.amount) for debt in who_owes(room).debts]


def sheet(text):
    return next(read_text(text, "corrected.hand"))


@pytest.mark.parametrize("payments", [[], ["Ben:Ana:20"], ["house:ana:$20.00"]])
def test_a_ruling_settles_a_finding_and_leaves_it_visible(room, payments):
    assert debts(room.add(MISPAID)) == [("Ben", "Ana", 20)]
    report = rule(room, 1, **EVE, payments=payments).report
    (finding,) = report.findings
    assert (report.verdict, finding.code, report.debts()) == ("clean", "wrong-winner", [])
    assert "Eve" in finding.settled and "Seen on the camera" in finding.settled
    assert debts(room) == []
    (row,) = fault_rates(room).rows
    assert (row.faults, row.tally.settled, row.misdirected) == (1, 1, {"USD": 20})


@pytest.mark.parametrize("rest", [[], ["Ben:Ana:15"]])
def test_a_part_payment_leaves_the_rest_owed_until_a_second_ruling(room, rest):
    assert rule(room.add(MISPAID), 1, **EVE, payments=["Ben:Ana:5"]).report.verdict == "violation"
    assert debts(room) == [("Ben", "Ana", 15)]
    assert rule(room, 1, **EVE, payments=rest).report.verdict == "clean"
    assert debts(room) == []


def test_a_payment_the_wrong_way_settles_nothing(room):
    rule(room.add(MISPAID), 1, **EVE, payments=["Ana:Ben:20"])
    assert debts(room) == [("Ben", "Ana", 40)]


def test_a_ruling_on_one_finding_leaves_the_other_open(room):
    room.add(
        MISPAID.replace("board 3s; Ana checks; Ben checks", "board 3s; Ben checks; Ana checks")
    )
    rule(room, 1, **EVE, codes=["out-of-turn"], payments=["Ben:Ana:2"])
    assert room.open_codes() == [["wrong-winner"]]
    assert debts(room) == [("Ben", "Ana", 18)]


def test_a_hand_keeps_its_ruling_outside_the_ledger(room):
    rule(room.add(MISPAID), 1, **EVE, payments=["Ben:Ana:20"])
    assert audit(room.hand(1)).verdict == "clean"
    assert room.add(MISPAID).count() == 1


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"payments": ["Bne:Ana:20"]}, "did you mean 'Ben'"),
        ({"payments": ["Ben 20"]}, "FROM:TO:AMOUNT"),
        ({"payments": ["Ben:Ben:20"]}, "both the payer"),
        ({"payments": ["Ben:Ana:-20"]}, "not an amount"),
        ({"payments": ["Ben:Ana:2k"]}, "not an amount"),
        ({"payments": ["Ben:Ana:€20"]}, "not in USD"),
        ({"payments": ["Ben:Ana:0.5"]}, "finer"),
        ({"codes": ["wrong-rake"]}, "no finding 'wrong-rake'"),
        ({"at": "yesterday"}, "not a time"),
        ({"by": " "}, "say who"),
    ],
)
def test_a_slip_is_explained_and_records_nothing(room, slip, message):
    before = room.add(MISPAID).checkpoint()
    with pytest.raises(FloorcallError, match=message):
        rule(room, 1, **EVE | slip)
    assert room.checkpoint() == before


def test_a_void_hand_leaves_the_accounts_and_takes_no_more_decisions(room):
    assert void(room.add(MISPAID), 1, **EVE).report.verdict == "clean"
    assert (debts(room), fault_rates(room).rows) == ([], ())
    with pytest.raises(FloorcallError, match="already voided by Eve"):
        rule(room, 1, **EVE)


def test_amending_twice_and_importing_the_original_again(room):
    second = amend(room.add(MISPAID), 1, sheet(SHOWDOWN), **EVE).key
    assert room.add(MISPAID).open_codes() == [[], []]
    assert find_standing(room, "1") == second
    with pytest.raises(FloorcallError, match=f"already superseded by hand @{second}"):
        amend(room, 1, sheet(SHOWDOWN), **EVE)
    with pytest.raises(FloorcallError, match="nothing was amended"):
        amend(room, second, sheet(SHOWDOWN), **EVE)
    amend(room, second, sheet(MISPAID), **EVE)
    assert room.open_codes() == [[], [], ["wrong-winner"]]
    assert debts(room) == [("Ben", "Ana", 20)]


def test_chips_that_a_ruling_moved_stay_moved_after_an_amendment(room):
    rule(room.add(MISPAID), 1, **EVE, payments=["Ben:Ana:5"])
    amend(room, 1, sheet(MISPAID.replace("Chen 200", "Chen 300")), **EVE)
    assert debts(room) == [("Ben", "Ana", 15)]
