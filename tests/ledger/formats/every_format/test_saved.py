"""Files as people save them give the same hands as clean ones, in every format."""

import re

import pytest
from attrs import evolve

from ledger.events import Commented, Seated
from tests.ledger.formats.every_format.contract import every_format, hands, outcome, texts
from tests.ledger.formats.every_format.savings import SAVINGS

NOTATIONS = {
    "1.234,50 €": lambda figure: figure.translate(str.maketrans(",.", ".,")) + " €",
    "1 234,50 SEK": lambda figure: figure.translate(str.maketrans(",.", "\xa0,")) + " SEK",
    "£1234.50": lambda figure: "£" + figure.replace(",", ""),
    "R$1,234.50": lambda figure: "R$" + figure,
    "CHF 1'234.50": lambda figure: "CHF " + figure.replace(",", "'"),
}
FIGURE = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"
MONEY = re.compile(rf"[$€₮]({FIGURE})(?: USD)?|({FIGURE})€")
AWKWARD_NAMES = [
    "Ana: folds",
    "Ana folds",
    "Ana calls 5",
    "A [b] (c)",
    "Ana [Ah]x",
    "Seat 9",
    "Dealt to",
    "Hand #1",
    "12",
    "$5.00",
    "Zoë 李",
    "Ana is sitting out",
]


def expected(format):
    return [hand.events for hand in hands(format)]


def changed(format, change):
    return [events for text in texts(format) for events in outcome(change(text))]


@pytest.mark.parametrize("saving", SAVINGS)
@every_format
def test_the_way_of_saving_changes_nothing(format, saving):
    assert changed(format, SAVINGS[saving]) == expected(format)


@pytest.mark.parametrize("notation", NOTATIONS)
@every_format
def test_money_may_be_in_any_notation_and_currency(format, notation):
    def rewrite(text):
        return MONEY.sub(lambda money: NOTATIONS[notation](money[1] or money[2]), text)

    def moneyless(events):
        header, *rest = events
        return [evolve(header, currency=None), *(e for e in rest if type(e) is not Commented)]

    assert list(map(moneyless, changed(format, rewrite))) == list(map(moneyless, expected(format)))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@every_format
def test_a_name_may_look_like_anything(format, name):
    def rename(event):
        return (
            evolve(event, name=event.name.replace("Ben", name)) if type(event) is Seated else event
        )

    written = f'"{name}"' if format == "sheet" else name
    renamed = [tuple(map(rename, events)) for events in expected(format)]
    assert changed(format, lambda text: re.sub(r"\bBen\b", written, text)) == renamed


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "cp1252"), ("Дмитрий", "cp1251")])
@every_format
def test_a_name_survives_a_windows_code_page(format, name, encoding):
    for text in texts(format):
        text = text.replace("Ben", name).replace("€", "$").replace("₮", "$")
        if text.encode(encoding, "replace").decode(encoding) == text:
            assert outcome(text.encode(encoding)) == outcome(text)
