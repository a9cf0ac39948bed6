"""Hand orders, and counts that were worked out by exact enumeration elsewhere."""

from itertools import pairwise
from math import comb

import pytest

from ledger.cards import parse_cards
from ledger.errors import FloorcallError
from replay.ranking.frequencies import count_hands
from replay.ranking.high import HIGH, SOKO, THREE_CARD
from replay.ranking.low import ACE_TO_FIVE, BADUGI, BADUGI_ACE_HIGH, DEUCE_TO_SEVEN, EIGHT_OR_BETTER
from replay.ranking.ranking import NO_HAND, Category
from replay.rules.games import find_game

USUAL_ORDER = [
    Category.STRAIGHT_FLUSH,
    Category.FOUR_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.THREE_OF_A_KIND,
    Category.TWO_PAIR,
    Category.ONE_PAIR,
    Category.HIGH_CARD,
]


@pytest.mark.parametrize(
    ("name", "options", "counts"),
    [
        ("holdem", (), [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
        ("short-deck", (), [24, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400]),
        ("suoha", (), [12, 168, 1008, 72, 3060, 6720, 15120, 53760, 18360]),
        ("suoha", ("ace-low",), [16, 168, 1008, 68, 4080, 6720, 15120, 53760, 17340]),
        ("asian-stud", (), [16, 224, 1344, 208, 4080, 10752, 24192, 107520, 53040]),
        ("asian-stud", ("ace-low",), [20, 224, 1344, 204, 5100, 10752, 24192, 107520, 52020]),
        ("telesina", (), [20, 224, 1344, 204, 5100, 10752, 24192, 107520, 52020]),
        ("three-card-holdem", (), [48, 0, 0, 1096, 720, 52, 0, 3744, 16440]),
    ],
)
def test_frequencies(name, options, counts):
    game = find_game(name, options)
    found = count_hands(game.deck, game.ranking, game.ranking.size)
    assert [found.get(category, 0) for category in USUAL_ORDER] == counts


def test_frequencies_refuse_what_cannot_be_counted():
    razz, holdem = find_game("razz"), find_game("holdem")
    with pytest.raises(FloorcallError, match="played low"):
        count_hands(razz.deck, razz.ranking, 5)
    with pytest.raises(FloorcallError, match="5 to 7"):
        count_hands(holdem.deck, holdem.ranking, 8)


LADDERS = {
    "high": (HIGH, "AsKsQsJsTs 5d4d3d2dAd AcAdAhAs2c 2c2d2h2sAc 3c3d3h2s2c 2c2d2hAsAc Ac6c4c3c2c"
             " KcQcJcTc8c AcKdQhJsTc 6c5d4h3s2c 5c4d3h2sAc AcAdAh3s2c AcAd2h2s4c AcAd2h2s3c"
             " KcKdQhQsAc AcAd4h3s2c KcAdQhJs2c QcKdAh2s3c 7c5d4h3s2c"),
    "short deck": (find_game("short-deck").ranking, "Tc9c8c7c6c 9c8c7c6cAc 6c6d6h6s7c Jc9c8c7c6c"
                   " AcAdAhKsKc Tc9d8h7s6c 9c8d7h6sAc AcAdAhKsQc"),
    "suoha": (find_game("suoha").ranking, "8c8d8h9s9c AcKcQcJc9c QcJdTh9s8c 8c8dTh9sJc AcJdTh9s8c"),
    "soko": (SOKO, "2c2d3h3s5c AhKhQh9h3c AhKhQh9h2c 6h5h4h3hKc AcKdQhJs9c AcKdQhJs8c 5c4d3h2sKc"
             " 4c3d2hAsKc AcAdKhQs9c"),
    "three cards": (THREE_CARD, "AsKsQs 3s2sAs 2c2d2h AcKdQh 4c3d2h 3c2dAh KcAc2c 5c3c2c"
                    " AcAdKh KcAd2h"),
    "ace to five": (ACE_TO_FIVE, "5c4c3c2cAc 6c4d3h2sAc 6c5d4h3s2c KcQdJhTs9c AcAd2h3s4c 2c2dAh3s4c"
                    " AcAd2h2s3c AcAdAh2s3c AcAdAh2s2c AcAdAhAs2c"),
    "deuce to seven": (DEUCE_TO_SEVEN, "7c5d4h3s2c 7c6d4h3s2c KcQdJhTs8c Ac5d4h3s2c Ac6d4h3s2c"
                       " 2c2d3h4s5c 6c5d4h3s2c 7c5c4c3c2c"),
    "badugi": (BADUGI, "Ac2d3h4s Ac2d3h5s KcQdJhTs Ac2d3h3s Ac2d4h5h Ac2d3d4d Ac2c3c4c KcKdKhKs"),
    "badugi, ace high": (BADUGI_ACE_HIGH, "2c3d4h5s KcQdJhTs Ac2d3h4s 2c3d4h4s"),
}  # fmt: skip


@pytest.mark.parametrize("name", LADDERS)
def test_each_hand_beats_the_next(name):
    ranking, hands = LADDERS[name]
    for better, worse in pairwise(hands.split()):
        assert ranking.strength(parse_cards(better)) > ranking.strength(parse_cards(worse)), worse


@pytest.mark.parametrize(
    ("cards", "qualifies"), [("8c7d6h5s4c", True), ("9c4d3h2sAc", False), ("AcAd2h3s4cKdKh", False)]
)
def test_a_low_needs_five_ranks_of_eight_or_below(cards, qualifies):
    assert (EIGHT_OR_BETTER.strength(parse_cards(cards)) != NO_HAND) == qualifies


@pytest.mark.parametrize(
    ("ranking", "cards", "words"),
    [
        (HIGH, "6c6d6hKsKc2d2h", "a full house, sixes full of kings"),
        (HIGH, "5c4d3h2sAc", "a straight, five high"),
        (HIGH, "JcJd4h4s2c2dAh", "two pair, jacks and fours"),
        (HIGH, "Ac9d7h4s2c", "ace high"),
        (SOKO, "9h9cJh5h2h", "a four-flush, jack high"),
        (ACE_TO_FIVE, "8c4d3h2sAcKdKh", "8-4-3-2-A low"),
        (ACE_TO_FIVE, "AcAd3h4s5c", "a pair of aces"),
        (EIGHT_OR_BETTER, "9c4d3h2sAc", "no low"),
        (DEUCE_TO_SEVEN, "Ac5d4h3s2c", "A-5-4-3-2 low"),
        (BADUGI, "Ac2d3h3s", "a three-card hand, 3-2-A"),
    ],
)
def test_hands_are_announced_as_a_dealer_would(ranking, cards, words):
    assert ranking.describe(ranking.strength(parse_cards(cards))) == words


def test_boards_showing_count_only_pairs_and_sets():
    def showing(ranking, boards):
        return [ranking.showing(parse_cards(board)) for board in boards.split()]

    high = showing(HIGH, "2c2d2h2s 2c2d2h3s 3c3d2h2s AcAdKhQs 2c2d4h3s AcKcQcJc Ac4d3h2s KcQcJcTc")
    low = showing(ACE_TO_FIVE, "Ac2d3h 2c3d4h KcQdJh AcAd2h 2c2dAh")
    assert high == sorted(high, reverse=True)
    assert low == sorted(low, reverse=True)


@pytest.mark.parametrize(
    ("ranking", "cards", "best"),
    [
        (HIGH, "Ac9c7c4c2cKdQd", "Ac9c7c4c2c"),
        (HIGH, "9c8c7c6c2c5dTd", "9c8c7c6c2c"),  # A straight and a flush are no straight flush.
        (THREE_CARD, "9c5c2c9d9h", "9c9d9h"),
        (DEUCE_TO_SEVEN, "7c5d4h3s2c6d", "7c5d4h3s2c"),
        (BADUGI, "Ac2d3h4sKs", "Ac2d3h4s"),
        (BADUGI, "Ac2d3hKh", "Ac2d3h"),
    ],
)
def test_a_player_is_given_the_best_hand_that_their_cards_hold(ranking, cards, best):
    assert ranking.strength(parse_cards(cards)) == ranking.strength(parse_cards(best))


def test_five_of_a_kind_from_a_fouled_deck_is_ranked_as_four():
    assert HIGH.category(HIGH.strength(("Ac", "Ac", "Ad", "Ah", "As"))) is Category.FOUR_OF_A_KIND


@pytest.mark.parametrize(
    ("ranking", "cards", "value"),
    [(HIGH, "AcKdQhJsTc", 14), (HIGH, "5c4d3h2sAc", 1), (HIGH, "AcAd4h3s2c", 14)],
)
def test_an_ace_ranks_as_it_plays(ranking, cards, value):
    assert ranking.value("Ac", ranking.strength(parse_cards(cards))) == value


def test_one_suit_holds_only_flushes_and_straight_flushes():
    # Of the 1,287 ways to take five of thirteen ranks, ten run in a row.
    found = count_hands(parse_cards("2c3c4c5c6c7c8c9cTcJcQcKcAc"), HIGH, 5)
    assert (found[Category.STRAIGHT_FLUSH], found[Category.FLUSH]) == (10, 1277)


def test_soko_counts_its_four_flushes():
    # Four clubs with either ace, or any three of them with both.
    found = count_hands(parse_cards("2c5c9cJcAdAh"), SOKO, 5)
    assert (found[Category.FOUR_FLUSH], found[Category.ONE_PAIR]) == (2, 4)


@pytest.mark.parametrize(("ranking", "most"), [(HIGH, 7), (SOKO, 5), (THREE_CARD, 5)])
def test_frequencies_are_counted_up_to_the_most_cards_that_a_player_holds(ranking, most):
    deck = parse_cards("2c5c9cJcAdAh3s7s")
    assert sum(count_hands(deck, ranking, most).values()) == comb(8, most)
    with pytest.raises(FloorcallError, match=f"to {most} cards"):
        count_hands(deck, ranking, most + 1)
