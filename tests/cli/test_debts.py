"""A hand in which Ben owes Ana 20, as a manager would deal with it."""

import json

import pytest

from tests.cli.harness import floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")
SIGNED = ("--by", "Eve", "--why", "Seen on the camera")
MISPAID = sheet(paid="Ben")
COPY = MISPAID + "note: typed again by the night shift\n"
# Ben's aces beat Ana's kings for a pot of 6, which goes to Ana.
REVERSED = (
    sheet(7, "Ana")
    .replace("Ana shows As Ad; Ben shows Ks Kd", "Ana shows Ks Kd; Ben shows As Ad")
    .replace(" 10", " 3")
    .replace("calls 8", "calls 1")
    .replace("wins 20", "wins 6")
)


def store(*texts):
    for number, text in enumerate(texts):
        floorcall("import", write(f"{number}.hand", text))


def owed():
    [answer] = floorcall("owed", "--format", "json").objects
    return [(debt["payer"], debt["payee"], debt["amount"]) for debt in answer["debts"]]


def pay(payment, hand="@1", *more):
    return floorcall("ruling", hand, *SIGNED, "--pay", payment, *more)


def test_the_same_ruling_is_an_instalment_until_it_would_pay_too_much():
    store(MISPAID)
    assert "instalment" not in pay("Ben:Ana:8").out
    assert "second instalment" in pay("Ben:Ana:8").out
    kept, third = floorcall("checkpoint").out, pay("Ben:Ana:8")
    assert (third.status, "Ben owes Ana 4" in third.err) == (2, True)
    assert (floorcall("checkpoint").out, owed()) == (kept, [("Ben", "Ana", "4")])


@pytest.mark.parametrize(("payer", "creditor"), [("Ben", "Ben"), ("house", "the house")])
def test_too_much_is_owed_back(payer, creditor):
    store(MISPAID)
    assert "180 more than was owed" in pay(f"{payer}:Ana:200").out
    assert (owed(), floorcall("audit").status) == ([("Ana", creditor, "180")], 1)
    pay(f"Ana:{payer}:180")
    assert (owed(), floorcall("audit").status) == ([], 0)


def test_only_a_payment_that_makes_a_debt_larger_gets_a_warning():
    store(MISPAID)
    assert pay("Ben:Ana:5").err == ""
    assert "warning" in pay("Ana:Ben:10").err
    assert owed() == [("Ben", "Ana", "25")]


def test_a_ruling_with_no_payment_says_how_much_it_forgives():
    store(MISPAID)
    pay("Ben:Ana:5")
    assert "forgives 15" in floorcall("ruling", "1", *SIGNED).out
    assert owed() == []


def test_a_payment_is_owed_back_once_an_amendment_shows_no_debt():
    store(MISPAID)
    pay("Ben:Ana:20")
    floorcall("amend", "1", write("right.hand", sheet()), *SIGNED)
    assert owed() == [("Ana", "Ben", "20")]
    assert "Ana owes Ben 20" in floorcall("audit").out


def test_a_payment_on_a_false_record_passes_to_the_true_one():
    store(MISPAID, MISPAID.replace("Jc", "Qc"))
    pay("Ben:Ana:5", "@2")
    floorcall("void", "@2", *SIGNED)
    assert owed() == [("Ben", "Ana", "15")]


def test_amending_to_a_record_that_was_thrown_out_brings_it_back():
    store(sheet(), MISPAID)
    floorcall("void", "@2", *SIGNED)
    floorcall("amend", "@1", "1.hand", *SIGNED)
    assert owed() == [("Ben", "Ana", "20")]


def test_a_netted_debt_is_settled_as_shown_and_each_hand_agrees():
    store(MISPAID, REVERSED)
    assert owed() == [("Ben", "Ana", "14")]
    for wrong in (("Ben", "Ana", "20"), ("Ana", "Ben", "14"), ("Ben", "Zed")):
        assert floorcall("settle", *wrong, *SIGNED).status == 2
    assert "Ben paid Ana 14" in floorcall("settle", "Ben", "Ana", "14", *SIGNED).out
    hands = floorcall("audit", "--format", "jsonl").objects
    assert [[player["owed"] for player in hand["players"]] for hand in hands] == [["0", "0"]] * 2
    assert [hand["verdict"] for hand in hands] == ["clean"] * 2
    assert floorcall("settle", "Ben", "Ana", "14", *SIGNED).status == 2


def test_a_second_copy_is_withdrawn_and_its_payment_stays():
    store(MISPAID, COPY)
    pay("Ben:Ana:5", "@2")
    assert "@1, @2" in floorcall("void", "1", "--record-only", *SIGNED).err
    assert floorcall("void", "@2", "--record-only", *SIGNED).status == 0
    assert "(Ben pays Ana 5)" in " ".join(floorcall("replay", "@1").out.split())
    assert owed() == [("Ben", "Ana", "15")]


def test_a_void_names_every_record_and_can_be_undone():
    store(MISPAID, COPY)
    assert floorcall("void", "@2", "--undo", *SIGNED).status == 2
    assert "cancels the records @1, @2" in floorcall("void", "@2", *SIGNED).out
    assert owed() == []
    assert floorcall("void", "@2", "--undo", *SIGNED).status == 0
    assert owed() == [("Ben", "Ana", "20")]
    assert floorcall("events", "@2", "--format", "jsonl").objects[-1]["type"] == "reinstated"


def test_each_figure_of_the_report_has_a_filter_that_lists_its_hands():
    def dealt(number, paid):
        return sheet(number, paid, more="dealer: Lena")

    small_raise = dealt(5, "Ana").replace(
        "Ana raises to 10; Ben calls 8", "Ana raises to 3; Ben raises to 10; Ana calls 7"
    )
    store(dealt(1, "Ben"), dealt(3, "Ben"), small_raise, dealt(7, None), dealt(9, "Ben"))
    store(dealt(1, "Ben") + "note: again\n")
    pay("Ben:Ana:20", "3")
    floorcall("void", "9", *SIGNED)
    [row] = json.loads(floorcall("report", "--format", "json").out)["rows"]
    expected = {
        "hands": "1357",
        "dealer_faults": "13",
        "player_faults": "5",
        "gaps": "7",
        "settled": "3",
    }
    for figure, numbers in expected.items():
        listed = floorcall("hands", "--dealer", "Lena", "--figure", figure, "--format", "jsonl")
        assert ([hand["hand"] for hand in listed.objects], row[figure]) == (
            list(numbers),
            len(numbers),
        )
    own = ("--figure", "player-faults", "--own", "--format", "jsonl")
    assert [len(floorcall("hands", "--player", p, *own).objects) for p in ("Ana", "Ben")] == [1, 0]


def test_a_withdrawn_copy_is_brought_back_by_its_number():
    store(MISPAID, COPY)
    floorcall("void", "@2", "--record-only", *SIGNED)
    assert "brings back the record @2" in floorcall("void", "1", "--undo", *SIGNED).out


def test_amending_to_agree_with_a_record_that_was_thrown_out_does_not_cancel_the_hand():
    store(sheet(), COPY)
    floorcall("void", "@2", *SIGNED)
    floorcall("amend", "@1", write("right.hand", MISPAID), *SIGNED)
    assert owed() == [("Ben", "Ana", "20")]


def test_a_copy_under_a_wrong_number_is_amended_to_the_hand_and_its_payment_follows():
    store(MISPAID, sheet(14, "Ben"))
    pay("Ben:Ana:5", "14")
    floorcall("amend", "14", "0.hand", *SIGNED)
    assert owed() == [("Ben", "Ana", "15")]


def test_a_filter_by_time_says_how_many_hands_it_could_not_place():
    store(f"time: 3/1/2026\n{MISPAID}".replace("hand: 1\n", ""))
    assert "1 hand has no date" in floorcall("owed", "--since", "2026-01-01").err
    assert not floorcall("owed").err
