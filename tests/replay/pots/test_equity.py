"""Equities, against a count that is made one run-out at a time with the model's evaluator."""

from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from ledger.cards import parse_cards
from replay.equity import run_outs
from replay.equity.all_ins import all_in_luck, all_in_of, equities
from replay.equity.run_outs import Contest, outcomes
from replay.judging.auditor import open_hand
from replay.rules.games import find_game
from replay.story import tell
from tests.proof.model import hands as model
from tests.proof.model.rules import game_named
from tests.replay.harness import blinds, read, seats, ups

ALL_IN = (Path(__file__).parents[3] / "fixtures/tables/all-in.hand").read_text("utf-8")


def every_deal(stub, owed):
    if not owed:
        yield ()
        return
    for cards in combinations(stub, owed[0]):
        for rest in every_deal([card for card in stub if card not in cards], owed[1:]):
            yield (cards, *rest)


def counted(name, options, hands, board, stub, pots):
    rules, game = game_named(name, options), find_game(name, options)
    owed = [game.held_by[-1] - len(hand) for hand in hands] + [game.board_size - len(board)]

    def standing(order, hole, shared):
        value, choices = model.best(order, hole, shared, rules.two_from_hand)
        if not rules.suits_decide:
            return value
        return value, max(model.deciding_suits(c, rules.suits, order.ace(c)) for c in choices)

    totals, deals = [[0.0] * len(hands) for _ in pots], list(every_deal(stub, owed))
    for *more, shared in deals:
        whole = [hand + cards for hand, cards in zip(hands, more, strict=True)]
        ranked = [[standing(order, h, board + shared) for h in whole] for order in rules.orders]
        for total, pot in zip(totals, pots, strict=True):
            halves = [half for half in ranked if any(half[at] for at in pot)]
            for half in halves:
                best = max(half[at] for at in pot if half[at])
                winners = [at for at in pot if half[at] == best]
                for at in winners:
                    total[at] += 1 / len(winners) / len(halves) / len(deals)
    return totals


@pytest.mark.parametrize(
    ("name", "hands", "board", "stub"),
    [
        ("holdem", "AhKh QsQd 5h4c", "", "2h 3h 9h Qh Th As 5s 2s 9s"),
        ("holdem", "AhKh QsQd AdKc", "Th 9h 2c Js", None),
        ("short-deck", "Ah6h 9s9d", "", "7h 8h 9h Th 7s 8d 7c As"),
        ("omaha", "AhKh2s3s QsQdJhTc", "", "4h 5h 9h 9s 4s Ks Qc"),
        ("omaha-hi-lo", "Ah2hKsKd As2dQcJc 3h4s7c8c", "", "5h 6h 8h 3c Tc 9c"),
        ("courchevel", "AhKh2s3s7d QsQdJhTc8d", "4h", "5h 9h 9s 4s Ks Qc"),
        ("five-card-stud", "AhKh9h QsQd2c", "", "2h 3h As Qc 2s Kd"),
        ("soko", "AhKh9h QsQd2c", "", "2h 3h As Tc Js Qh"),
        ("suoha", "AhKhQs AsKsQh", "", "Jc Jd Tc Td 9h 9s"),
        ("suoha", "9h9c8s 9s9d8h TcJcQc", "", "Ks Kh 8c 8d Ac Kc"),
        ("telesina", "AhKhQs9c AsKsQh9d", "", "Jc Jd Tc Td 7h"),
        ("stud-hi-lo", "Ah2h3h9cKd 4s5s6d6c8h", "", "4h 5h 7c 6s Qd"),
        ("razz", "Ah2h3h9cKdKs 4s5s6d6c8h9d", "", "4h 5h 7c 6s Qd As"),
    ],
)
def test_equities_agree_with_an_independent_count(name, hands, board, stub):
    """Most of the deck is dead, or the naive count would take minutes."""
    game, hands, board = find_game(name), tuple(map(parse_cards, hands.split())), parse_cards(board)
    stub = parse_cards(stub) if stub else Contest(game, hands, board).stub()
    dead = game.cards.difference(stub, board, *hands)
    pots = tuple(tuple(range(first, len(hands))) for first in range(len(hands) - 1))
    found = outcomes(Contest(game, hands, board, dead), pots)
    for pot, expected in zip(found, counted(name, (), hands, board, stub, pots), strict=True):
        assert [pot.equity(at) for at in range(len(hands))] == pytest.approx(expected)
        assert not pot.sampled


def test_whole_boards_in_groups_agree_with_a_count_of_each():
    """With the stub cut to 24 cards, each of its 42,504 boards can be ranked."""
    game, rng = find_game("holdem"), Random(1)
    for _ in range(4):
        cards = rng.sample(game.deck, 28)
        hands = tuple(cards[:2]), tuple(cards[2:4]), tuple(cards[4:6])
        contest = Contest(game, hands, (), frozenset(cards[6:]))
        columns, sampled = run_outs._rest_of_cards(contest, [0, 0, 0, 5], 1)
        ranked = run_outs._rank(contest, [0, 0, 0, 5], columns)
        each = run_outs._chances(contest, run_outs._count(ranked, (0, 1, 2)))
        assert (len(columns[0]), sampled) == (42_504, 0)
        assert outcomes(contest, ((0, 1, 2),))[0].chances == pytest.approx(each)


def test_a_sample_is_seeded_and_carries_its_error():
    """These hands mirror each other, so each is worth a half."""
    hands = parse_cards("As2h7c"), parse_cards("Ah2s7d")
    contest = Contest(find_game("seven-card-stud"), hands, ())
    [pot] = outcomes(contest, ((0, 1),))
    assert 0 < pot.error(0) <= 0.5 / pot.sampled**0.5
    assert abs(pot.equity(0) - 0.5) < 4 * pot.error(0)
    assert outcomes.__wrapped__(contest, ((0, 1),)) == [pot]


def shares(sheet):
    replayer = open_hand(read(sheet)).run()
    all_in = all_in_of(replayer)
    return all_in and [list(pot.shares.values()) for pot in equities(replayer, all_in)]


def test_each_pot_has_its_own_equity():
    """Of 42 rivers, 7 hearts leave the board unpaired, and only the 9c helps Chen."""
    main, side = shares(ALL_IN)
    assert main == pytest.approx([34 / 42, 7 / 42, 1 / 42])
    assert side == pytest.approx([7 / 42, 35 / 42])


def test_luck_is_what_was_won_beyond_equity_in_whole_chips():
    """The pots of 126 and 84 were worth 102 to Ana, 21 + 14 to Ben and 3 + 70 to Chen."""
    assert all_in_luck(open_hand(read(ALL_IN)).run()) == {1: -102, 2: 175, 3: -73}
    raked = ALL_IN.replace("126 from main pot", "121 from main pot; rake 5")
    assert sum(all_in_luck(open_hand(read(raked)).run()).values()) == 0


TURN = blinds(20, 20) + "Ben calls; Ana checks; board Kh 9h 4c; Ana checks; Ben checks; board 2s\n"
SHOWN = "Ana shows Ks Kd; Ben shows Ah Qh\n"


def test_a_second_run_changes_no_equity():
    twice = TURN + "Ana bets 18; Ben calls\n" + SHOWN + "board 7h; board 2: 3d\n"
    assert shares(twice) == [pytest.approx([37 / 44, 7 / 44])]


@pytest.mark.parametrize(
    "sheet",
    [
        TURN + "Ana checks; Ben checks; board 7h; Ana bets 18; Ben calls\n" + SHOWN,
        TURN + "Ana bets 8; Ben calls; board 7h; Ana checks; Ben checks\n" + SHOWN,
        TURN + "Ana bets 18\n",
    ],
    ids=["on the river", "with chips behind", "not yet called"],
)
def test_no_equity_while_a_decision_is_left(sheet):
    assert shares(sheet) is None


def test_a_stud_hand_must_prove_which_card_came_last():
    start = seats(1, 1, game="seven-card-stud", betting="limit 5/10", more="ante: 1; bring-in: 2")
    start += "everyone antes 1\n" + "".join(ups(*two) for two in (("9c", "8d"), ("2c", "3d")))
    start += "".join(ups(*two) for two in (("4h", "5s"), ("Jc", "Qd")))
    in_order = "Ana shows As Ah 9c 2c 4h Jc 7d; Ben shows Ks Kh 8d 3d 5s Qd 7s\n"
    replayer = open_hand(read(start + in_order)).run()
    assert all_in_of(replayer).hands == (("As", "Ah", "9c"), ("Ks", "Kh", "8d"))
    assert shares(start + "Ana shows As Ah 7d; Ben shows Ks Kh 7s\n") == []


def test_a_replay_gives_away_no_folded_card():
    start = blinds(20, 20, 20) + "deal Ana Ks Kd; deal Ben Ah Qh; deal Chen 3h 5h; Chen folds\n"
    play = "Ana calls; Ben checks; board Kh 9h 4c; Ana checks; Ben checks; board 2s\n"
    hand = read(start + play + "Ana bets 18; Ben calls\n" + SHOWN + "board 7h\n")
    for reveal, outs in ((False, 7 / 44), (True, 5 / 42)):
        [pot] = tell(hand, reveal=reveal).equity.pots
        assert pot.shares[1].equity == pytest.approx(outs, abs=1e-6)
    mucked = read(start + play + "Ana bets 18; Ben calls; board 7h; Ben shows Ah Qh; Ana mucks\n")
    assert tell(mucked).equity is None
