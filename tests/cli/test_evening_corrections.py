"""An evening's accounts, once payouts are put right and records are voided or amended."""

import pytest

from tests.cli.harness import floorcall, write
from tests.cli.test_sessions import books, found, sessions

pytestmark = pytest.mark.usefixtures("scratch")

NAMES = ("Ana", "Ben", "Chen")
EVE = ("--by", "Eve", "--why", "Seen on camera")
OAK = "table: Oak; time: 2025-03-01 20:0{}"


def opening(number, stacks, header):
    """Ana has the small blind in hand 1, and it moves on by one seat a hand."""
    seats = "; ".join(f"seat {n + 1}: {NAMES[n]} {stacks[n]}" for n in range(3))
    return f"""hand: {number}
        game: holdem; betting: no-limit; blinds: 1/2; rules: wsop-live; {header.format(number)}
        {seats}; button: {(number + 1) % 3 + 1}
        {NAMES[(number - 1) % 3]} posts small blind 1; {NAMES[number % 3]} posts big blind 2
    """


def walk(number, stacks, header=OAK):
    """The big blind gains 1 from the small blind."""
    button, small, big = (NAMES[(number + n) % 3] for n in (1, 2, 3))
    play = f"{button} folds; {small} folds; {big} takes back 1; {big} wins 2\n"
    return opening(number, stacks, header) + play


def showdown(payout="Ben wins 20"):
    """Ana and Ben put in 10 each, and Ana has the better hand."""
    play = f"""Chen folds; Ana raises to 10; Ben calls 8
        board 2c 7d 9h; Ana checks; Ben checks; board 3s; Ana checks; Ben checks
        board Jd; Ana checks; Ben checks; Ana shows As Ah; Ben shows Ks Kh
        {payout}
    """
    return opening(1, (200, 200, 200), OAK) + play


def orbit(header=OAK):
    stacks = (200, 200, 200), (199, 201, 200), (199, 200, 201)
    return [walk(number, each, header) for number, each in enumerate(stacks, 1)]


def stored(*hands, name="night.hand"):
    floorcall("import", write(name, *hands))


def decide(*args):
    assert floorcall(*args, *EVE).status == 0


def balances(session):
    """What the payments bring each party."""
    due = dict.fromkeys(NAMES, 0)
    for each in session["payments"]:
        due[each["payer"]] = due.get(each["payer"], 0) - int(each["amount"])
        due[each["payee"]] = due.get(each["payee"], 0) + int(each["amount"])
    return tuple(due.values())


# Hand 2 moves 1 from Ben to Chen, and hand 3 moves 1 from Chen to Ana. So with hand 1 paid rightly,
# Ana is up 11 and Ben is down 11, less what has been paid outside the stacks.
@pytest.mark.parametrize(
    ("second", "third", "rulings", "due"),
    [
        ((190, 210), (210, 189), [["--pay", "Ben:Ana:20"]], (11, -11, 0)),
        ((195, 205), (210, 189), [["--pay", "Ben:Ana:20"]], (11, -11, 0)),
        ((190, 210), (190, 209), [["--pay", "Ben:Ana:20"]], (-9, 9, 0)),
        ((205, 195), (205, 194), [["--pay", "Ben:Ana:20"]], (6, -6, 0)),
        ((210, 190), (210, 189), [[]], (11, -11, 0)),
        ((190, 210), (190, 209), [[]], (-9, 9, 0)),
        ((205, 195), (205, 194), [["--pay", "Ben:Ana:15"], ["--pay", "house:Ana:5"]], (6, -6, 0)),
        ((190, 210), (210, 209), [["--pay", "house:Ana:20"]], (11, 9, 0, -20)),
        ((210, 210), (210, 209), [["--pay", "house:Ana:20"]], (11, 9, 0, -20)),
    ],
)
def test_a_wrong_payout_may_be_put_right_late_in_parts_or_in_cash(second, third, rulings, due):
    stored(showdown(), walk(2, (*second, 200)), walk(3, (*third, 201)))
    for ruling in rulings:
        decide("ruling", "1", *ruling)
    (session,) = sessions()
    assert (found(session), session["imbalance"], balances(session)) == ([], "0", due)
    assert floorcall("audit").status == 0


@pytest.mark.parametrize("later", [(), (walk(4, (231, 169, 200)),)])
def test_a_debt_excuses_chips_only_once_and_only_if_they_came_from_the_debtor(later):
    stored(showdown(), walk(2, (190, 210, 200)), walk(3, (210, 189 if later else 209, 201)), *later)
    decide("ruling", "1", "--pay", "Ben:Ana:20")
    (session,) = sessions()
    assert ("4" if later else "3", "unexplained-chips", "violation", "Ana") in found(session)
    assert session["imbalance"] == ("0" if later else "20")
    assert floorcall("audit").status == 1


def test_a_late_ruling_reaches_a_hand_that_was_reviewed_before_it():
    stored(showdown("Ana wins 20"), walk(2, (210, 190, 200)), walk(3, (215, 184, 201)))
    assert floorcall("audit").status == 1
    decide("ruling", "1", "--pay", "Ben:Ana:5")
    assert "unexplained-chips" not in floorcall("audit").out
    assert floorcall("verify").status == 0


@pytest.mark.parametrize(
    ("payout", "payment", "rake"),
    [("rake 3; Ana wins 17", "house:Ana:2", "1"), ("rake 1; Ana wins 15", "house:Ana:4", "1")],
)
def test_what_the_house_gives_back_balances(payout, payment, rake):
    book = write("club.toml", 'extends = "wsop-live"\n[rake]\npercent = 5\ncap = 6\n')
    floorcall("import", write("night.hand", showdown(payout)), "--rules", book)
    decide("ruling", "1", "--pay", payment)
    (session,) = sessions()
    assert (session["rake"], session["imbalance"], balances(session)) == (rake, "0", (9, -10, 0, 1))


SQUARE = dict.fromkeys(NAMES, ("200", "200", "0"))


@pytest.mark.parametrize(
    ("copy", "how"),
    [
        (walk(2, (199, 201, 200), OAK + "; dealer: Jo"), ["--record-only"]),
        (walk(2, (199, 251, 200)), []),
        (walk(2, (199, 251, 200), "table: Oak; time: 2025-03-01 20:09"), []),
        (walk(5, (199, 201, 200)), ["--record-only"]),
    ],
)
def test_a_copy_that_was_thrown_out_is_no_part_of_the_evening(copy, how):
    stored(*orbit())
    stored(copy, name="copy.hand")
    decide("void", "@4", *how)
    (session,) = sessions()
    assert (books(session), found(session)) == (SQUARE, [])


def test_records_that_conflict_are_shown_with_their_evening():
    stored(*orbit(), walk(2, (199, 251, 200)))
    assert found(sessions()[0]) == [("2", "conflicting-records", "violation", None)]


@pytest.mark.parametrize("header", ["table: Oak", "time: 2025-03-01 20:0{}", "dealer: Jo"])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_an_amended_hand_stays_in_its_own_evening(header, number):
    hands = orbit(header)
    right, hands[number - 1] = hands[number - 1], hands[number - 1].replace("wins 2", "wins 3")
    stored(*hands)
    other = header.replace("03-01", "03-08")
    stored(walk(1, (50, 50, 50), other), walk(2, (49, 51, 50), other), name="next-week.hand")
    decide("amend", f"@{number}", write("right.hand", right))
    first, second = sessions()
    assert (books(first), found(first), second["hands"]) == (SQUARE, [], 2)


def test_a_hand_with_no_time_follows_the_one_before_it():
    path = write("night.hand", orbit()[0], walk(2, (199, 251, 200), "table: Oak"))
    (session,) = sessions(path)
    assert found(session) == [("2", "unexplained-chips", "violation", "Ben")]


def test_a_misdeal_is_dealt_again_under_its_number():
    first, *rest = orbit("table: Oak")
    misdeal = opening(2, (199, 201, 200), "table: Oak") + "misdeal\n"
    (session,) = sessions(write("night.hand", first, misdeal, *rest))
    assert (books(session), [each[1] for each in found(session)]) == (SQUARE, ["misdeal"])


def test_a_payout_that_nobody_wrote_down_counts_as_next_hand_carries_it():
    (session,) = sessions(write("night.hand", showdown(""), "next hand\nAna folds; Ben folds\n"))
    assert (balances(session), session["imbalance"], found(session)) == ((10, -11, 1), "0", [])


@pytest.mark.parametrize(
    ("stacks", "severities"), [((200, 190, 200), ["undecided"]), ((190, 210, 200), [])]
)
def test_such_a_payout_proves_nothing_against_a_stack(stacks, severities):
    (session,) = sessions(write("night.hand", showdown(""), walk(2, stacks)))
    assert [each[2] for each in found(session)] == severities


def test_a_hand_with_no_known_result_is_said_to_be_left_out():
    path = write("night.hand", showdown("").partition("board")[0], "\n", walk(2, (210, 190, 200)))
    assert sessions(path)[0]["unpaid"] == 1
    text = floorcall("sessions", path).out
    assert "1 hand is left out" in text
    assert "Not accounted for: Ana +10, Ben -10." in text


@pytest.mark.parametrize(
    ("rest", "bens"),
    [
        (["Ben leaves with 201\nBen cashes out 201\n"], ("200", "201", "1")),
        (["Ben cashes out 100\n", walk(2, (199, 101, 200))], ("200", "200", "0")),
        (["Ben cashes out 201\n", walk(2, (199, 80, 200))], ("280", "280", "0")),
    ],
)
def test_a_cash_out_may_be_written_twice_or_be_of_a_part(rest, bens):
    (session,) = sessions(write("night.hand", orbit()[0], *rest))
    assert (books(session)["Ben"], found(session), session["imbalance"]) == (bens, [], "0")


@pytest.mark.parametrize("to", ["sheet", "events", "phh", "ohh"])
def test_an_export_says_that_it_drops_the_stored_book(to):
    book = write("club.toml", 'extends = "wsop-live"\nraise_cap = 3\n')
    floorcall("import", write("first.hand", orbit()[0]), "--rules", book)
    stored(orbit()[1])
    assert "in 1 hand: the rule book that it is stored under" in floorcall("export", "--to", to).err


def test_the_house_may_pass_a_payment_on():
    stored(showdown())
    assert "more than was owed" not in floorcall("ruling", "1", "--pay", "Ben:house:20", *EVE).out
    assert "the house owes Ana" in floorcall("owed").out


@pytest.mark.parametrize(
    ("second", "payment", "third"),
    [
        ((149, 251, 200), "Ben:Ana:50", (199, 200, 201)),
        ((199, 251, 200), "Ben:house:50", (199, 200, 201)),
    ],
)
def test_chips_that_a_ruling_puts_back_are_neither_owed_nor_won(second, payment, third):
    stored(orbit()[0], walk(2, second), walk(3, third))
    decide("ruling", "2", "--pay", payment)
    assert floorcall("owed").out == "Nobody owes anything.\n"
    (session,) = sessions()
    assert (books(session), session["imbalance"], session["payments"]) == (SQUARE, "0", [])
    assert {each["unexplained"] for each in session["players"]} == {"0"}
    assert {each["net"] for each in floorcall("results", "--format", "jsonl").objects} == {"0"}
    assert [floorcall(command).status for command in ("sessions", "audit", "verify")] == [0, 0, 0]
    assert floorcall("ruling", "2", "--pay", payment, *EVE).status == 2


def test_the_floor_can_rule_on_the_last_cash_out():
    stored(orbit()[0], "Ben cashes out 250\n")
    assert floorcall("sessions").status == 1
    decide("ruling", "1", "--code", "unexplained-chips")
    assert floorcall("sessions").status == 0
    assert (
        floorcall("sessions", write("copy.hand", floorcall("export", "--to", "sheet").out)).status
        == 0
    )
