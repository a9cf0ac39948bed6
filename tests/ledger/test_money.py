from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import BadRecord
from ledger.money import (
    MAX_CHIPS,
    FinerScale,
    currency_in,
    decimal_text,
    money_text,
    parse_chips,
    to_decimal,
)


@pytest.mark.parametrize(
    "text",
    ["$1,234.50", "1.234,50 €", "1 234,50", "1'234.50", "1234.5", "Rs. 1,234.50", "1234,5 kr."],
)
def test_every_notation_gives_the_same_cents(text):
    assert parse_chips(text, 2) == 123450


@pytest.mark.parametrize(
    ("text", "scale", "chips"),
    [
        ("1,500", 0, 1500),
        ("1.500", 0, 1500),
        ("1,500", 2, 150000),
        ("0.125", 3, 125),
        ("₹12,34,567", 0, 1234567),
        ("250.0", 0, 250),
        ("$.50", 2, 50),
    ],
)
def test_marks_that_could_be_read_two_ways(text, scale, chips):
    assert parse_chips(text, scale) == chips


def test_three_places_are_decimals_where_the_record_uses_that_point():
    assert parse_chips("1.500", 3, ".") == 1500


def test_an_amount_finer_than_the_hand_asks_for_a_finer_scale():
    with pytest.raises(FinerScale) as raised:
        parse_chips("0.0125", 2)
    assert raised.value.scale == 4


@pytest.mark.parametrize(
    "text", ["", "$", "-5", "1,2,3", "5 or 6", "1.2.3", "0.123456789", str(MAX_CHIPS + 1), "9" * 99]
)
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(BadRecord):
        parse_chips(text, 0)


@given(st.integers(0, MAX_CHIPS), st.integers(0, 8))
def test_an_amount_survives_being_written_and_read(chips, scale):
    assert parse_chips(decimal_text(chips, scale), scale, ".") == chips


def test_amounts_are_written_for_people():
    assert money_text(-285, 2, "USD") == "-$2.85"
    assert money_text(5, 2, "SEK") == "0.05 SEK"
    assert money_text(300, 0, None) == "300"
    assert to_decimal(-5, 2) == Decimal("-0.05")


@pytest.mark.parametrize(
    ("text", "currency"),
    [("$1/$2", "USD"), ("$1/$2 CAD", "CAD"), ("₮1", "USDT"), ("₩500", "₩"), ("10/20", None)],
)
def test_a_code_names_the_currency_before_a_sign_does(text, currency):
    assert currency_in(text) == currency
