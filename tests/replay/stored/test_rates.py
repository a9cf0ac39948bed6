from decimal import Decimal

import pytest
from attrs import evolve

from ledger.hand import Hand
from ledger.store import Filters
from replay.dealer import simulate
from replay.rulings.debts import who_owes
from replay.statistics.rates import fault_rates, interval
from tests.replay.stored.samples import MISPAID, SHOWDOWN, headed


def dealt_by(dealer, seed, hands, errors):
    clean = simulate("holdem", hands - errors, seed, players=2)
    wrong = simulate("holdem", errors, seed + 100, players=2, fault="wrong-winner")
    return [Hand((evolve(h.header, dealer=dealer), *h.events[1:])) for h in (*clean, *wrong)]


@pytest.mark.parametrize(
    ("errors", "standing_out", "words"),
    [((1, 14, 2), ["Marco"], "Marco errs more"), ((1, 4, 2), [], "cannot tell")],
)
def test_a_room_is_told_which_dealer_errs_more(room, errors, standing_out, words):
    for seed, dealer in enumerate(("Lena", "Marco", "Noor")):
        room.keep(dealt_by(dealer, seed + 1, 50, errors[seed]))
    rates = fault_rates(room)
    assert [(row.name, row.rate) for row in rates.rows] == [
        ("Marco", 20 * errors[1]),
        ("Noor", 40),
        ("Lena", 20),
    ]
    assert [row.name for row in rates.rows if row.stands_out] == standing_out
    assert words in rates.conclusion
    assert "cannot compare" in fault_rates(room, "dealer", Filters(verdict="violation")).conclusion


def test_the_interval_is_exact():
    assert interval(0, 100) == pytest.approx((0, 1 - 0.025 ** (1 / 100)))
    assert interval(10, 10) == pytest.approx((0.025 ** (1 / 10), 1))


def test_faults_are_laid_at_the_right_door_and_currencies_kept_apart(room):
    early = SHOWDOWN.replace("3s; Ana checks; Ben checks", "3s; Ben checks; Ana checks")
    hands = (MISPAID, MISPAID.replace("USD", "EUR"), early, SHOWDOWN.replace("Ana wins 20", ""))
    room.add("".join(headed(text, "dealer: Lena", n) for n, text in enumerate(hands)))
    (row,) = fault_rates(room).rows
    assert (row.hands, row.faults, row.tally.player_faults, row.tally.gaps) == (4, 2, 1, 1)
    assert row.misdirected == {"USD": 20, "EUR": 20}
    by_code = {row.name: row.rate for row in fault_rates(room, "code").rows}
    assert by_code == {"wrong-winner": 500, "out-of-turn": 250, "no-payout": 250}


def test_debts_are_netted_within_a_currency_and_include_the_house(room):
    back = MISPAID.replace("Ana", "_").replace("Ben", "Ana").replace("_", "Ben")
    short = SHOWDOWN.replace("wins 20", "wins 17.50")
    hands = (MISPAID, MISPAID, back, back.replace("USD", "EUR"), short)
    room.add("".join(headed(text, "", 2 * n) for n, text in enumerate(hands)))
    assert [(d.currency, d.payer, d.payee, d.amount, d.hands) for d in who_owes(room).debts] == [
        ("EUR", "Ana", "Ben", 20, (4,)),
        ("USD", "Ben", "Ana", 20, (1, 2, 3)),
        ("USD", None, "Ana", Decimal("2.50"), (5,)),
    ]


def test_players_who_are_named_by_place_are_not_netted_across_hands(room):
    text = MISPAID.replace("Ana", "p1").replace("Ben", "p2").replace("Chen", "p3")
    room.add(text + headed(text, "", 3))
    assert [debt.where for debt in who_owes(room).debts] == ["hand @1", "hand @2"]


def at_table(header, first, hands, errors):
    texts = [MISPAID] * errors + [SHOWDOWN] * (hands - errors)
    return "".join(headed(text, header, first + 2 * n) for n, text in enumerate(texts))


def test_the_worst_table_is_the_surest_and_not_the_smallest(room):
    """One in two could be 1.3%, as 1 - 0.975 ** 0.5 is. Ten in forty cannot."""
    room.add(at_table("table: Tiny", 0, 2, 1) + at_table("table: Bad", 100, 40, 10))
    room.add(at_table("table: Good", 200, 40, 0))
    rates = fault_rates(room, "table")
    assert [(row.name, row.rate, row.stands_out) for row in rates.rows] == [
        ("Bad", 250, True),
        ("Tiny", 500, False),
        ("Good", 0, False),
    ]
    assert rates.conclusion.startswith("Bad errs more than the other tables")


@pytest.mark.parametrize(("by", "name"), [("table", "Oak"), ("dealer", "Lena"), ("player", "Ana")])
def test_one_name_at_two_sites_is_two_rows(room, by, name):
    room.add(at_table("table: Oak; dealer: Lena; site: winamax", 0, 3, 1))
    room.add(at_table("table: Oak; dealer: Lena; site: wpn", 100, 2, 0))
    rows = [row for row in fault_rates(room, by).rows if row.name == name]
    assert [(row.site, row.hands) for row in rows] == [("winamax", 3), ("wpn", 2)]
    assert [(r.name, r.faults) for r in fault_rates(room, "site").rows] == [
        ("winamax", 1),
        ("wpn", 0),
    ]
    assert {row.hands for row in fault_rates(room, by, Filters(site="wpn")).rows} == {2}
