import pytest

from ledger.cards import FULL_DECK, JOKER, UNKNOWN, known, parse_cards
from ledger.errors import BadRecord


@pytest.mark.parametrize("text", ["Ks Th", "KsTh", "[ks, 10H]", "K♠ 10♥", "K♠\ufe0f T♡"])
def test_cards_may_be_spelt_many_ways(text):
    assert parse_cards(text) == ("Ks", "Th")


def test_unknown_cards_keep_their_place():
    cards = parse_cards("X XX ?? Qs A?")
    assert cards == (UNKNOWN, UNKNOWN, UNKNOWN, "Qs", UNKNOWN)
    assert known(cards) == ["Qs"]


def test_a_joker_is_read_so_that_the_audit_can_object_to_it():
    assert parse_cards("Joker Jc") == (JOKER, "Jc")


def test_the_deck_reads_back_as_fifty_two_different_cards():
    assert len(set(parse_cards("".join(FULL_DECK)))) == 52


@pytest.mark.parametrize("text", ["1s", "Kz", "sK", "A"])
def test_a_word_that_is_no_card_is_refused(text):
    with pytest.raises(BadRecord, match="is not a card"):
        parse_cards(text)
