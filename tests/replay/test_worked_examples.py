"""Thirty-five situations whose answers were worked out from the rule books."""

import pytest

from ledger.cards import FULL_DECK, parse_cards
from replay import load_book
from replay.ranking.high import SOKO
from replay.ranking.low import BADUGI
from replay.rules.games import find_game
from replay.settlement.plays import Play
from replay.table.round import Raising
from tests.replay.harness import (
    NAMES,
    assert_audit,
    assert_play,
    awards,
    blinds,
    checks,
    flop,
    limit,
    pots,
    seats,
    table_after,
    turn_after,
)

THREE = ("Ana", "Ben", "Chen")
DEEP = (1000, 1000, 1000)


def raising_war(sheet, most=8):
    """The sizes that are open when everyone keeps raising."""
    sizes = []
    while len(sizes) < most and (turn := turn_after(sheet)).raising is Raising.OPEN:
        sizes.append(turn.least)
        sheet += f"seat {turn.seat} raises to {turn.least}\n"
    assert_play(sheet)
    return sizes


def own_book(tmp_path, text):
    (tmp_path / "room.toml").write_text(text, encoding="utf-8")
    return load_book(tmp_path / "room.toml")


@pytest.mark.parametrize(("rules", "wagers"), [("wsop-live", 5), ("cardroom", 4)])
def test_1_the_cap_on_small_and_big_streets(rules, wagers):
    sheet = flop(*DEEP, **limit(4), rules=rules)
    assert raising_war(sheet) == [4, 8, 12, 16, 20][:wagers]
    assert raising_war(sheet + checks(*THREE) + "board Jh\n") == [8, 16, 24, 32, 40][:wagers]


@pytest.mark.parametrize(
    ("rules", "last"),
    [
        ("wsop-live", 40),
        ("wsop-tournament", 40),
        ("roberts", 80),
        ("cardroom", 80),
        ("pokerstars", 32),
    ],
)
def test_2_a_round_that_shrinks_to_two(rules, last):
    sheet = flop(*DEEP, **limit(4), rules=rules) + checks(*THREE)
    assert raising_war(sheet + "board Jh; Ana bets 8; Ben raises to 16; Chen folds\n")[-1] == last


@pytest.mark.parametrize(
    ("rules", "last"), [("wsop-live", 64), ("wsop-tournament", 40), ("pokerstars", 32)]
)
def test_3_a_round_that_starts_with_two_and_an_all_in(rules, last):
    sheet = flop(1000, 1000, 8, **limit(4), rules=rules)
    assert raising_war(sheet + "Ana bets 4; Ben calls; Chen calls; board Jh\n")[-1] == last


def test_4_a_straddle_does_not_count_towards_the_cap():
    sheet = blinds(*DEEP, 1000, **limit(4)) + "Chen posts straddle 8\n"
    assert raising_war(sheet) == [12, 16, 20, 24]


def test_5_less_than_half_a_bet_is_completed():
    sheet = flop(400, 48, 400, **limit(20)) + "Ana bets 20; Ben raises to 28\n"
    assert (turn_after(sheet).call, turn_after(sheet).sizes) == (28, (40,))
    assert_play(sheet + "Chen raises to 48  # finding: wrong-bet-size")
    ana = turn_after(sheet + "Chen calls 28")
    assert (ana.call, ana.raising) == (8, Raising.NOT_REOPENED)


@pytest.mark.parametrize(("rules", "size"), [("wsop-live", 50), ("pokerstars", 40)])
def test_6_half_a_bet_is_a_raise(rules, size):
    sheet = flop(400, 50, 400, **limit(20), rules=rules)
    ana = turn_after(sheet + "Ana bets 20; Ben raises to 30; Chen calls")
    assert (ana.raising, ana.sizes) == (Raising.OPEN, (size,))


def test_7_small_all_ins_add_up_in_limit():
    sheet = flop(400, 46, 400, 52, **limit(20))
    sheet += "Ana bets 20; Ben raises to 26; Chen calls; Dana raises to 32\n"
    ana, chen = turn_after(sheet), turn_after(sheet + "Ana calls")
    assert (ana.call, ana.raising, ana.sizes) == (12, Raising.OPEN, (52,))
    assert (chen.call, chen.raising) == (6, Raising.NOT_REOPENED)


def test_8_a_check_is_an_action():
    short = flop(400, 28, 400, **limit(20)) + "Ana checks; Ben bets 8\n"
    assert turn_after(short).sizes == (20,)
    assert turn_after(short + "Chen calls").raising is Raising.NOT_REOPENED
    half = flop(400, 30, 400, **limit(20)) + "Ana checks; Ben bets 10\n"
    for turn in (turn_after(half), turn_after(half + "Chen calls")):
        assert (turn.raising, turn.sizes) == (Raising.OPEN, (30,))


def stud(*stacks, bets="15/30", bring_in=5, ups=("2c", "Kd", "3d"), **header):
    header.setdefault("game", "seven-card-stud")
    sheet = seats(*stacks, betting=f"limit {bets}", more=f"ante: 1; bring-in: {bring_in}", **header)
    deals = "; ".join(f"deal {name} up {card}" for name, card in zip(NAMES, ups, strict=False))
    return f"{sheet}everyone antes 1; {deals}\n"


@pytest.mark.parametrize(("rules", "wagers"), [("wsop-live", 5), ("roberts", 4), ("pokerstars", 4)])
def test_9_completing_is_the_bet(rules, wagers):
    sheet = stud(*DEEP, rules=rules) + "Ana brings in 5\n"
    assert raising_war(sheet) == [15, 30, 45, 60, 75][:wagers]


def test_10_an_all_in_bring_in_does_not_pass_to_the_next_card():
    sheet = stud(1, 1000, 1000)
    ben = turn_after(sheet)
    assert (ben.seat, ben.call, ben.sizes, ben.bring_in) == (2, 5, (15,), 0)
    assert_play(sheet + "Ben folds")


def test_11_the_open_pair_on_fourth_street():
    def sheet(rules):
        start = (
            stud(*DEEP, bets="5/10", bring_in=2, rules=rules)
            + "Ana brings in; Ben calls; Chen calls\n"
        )
        return (
            start + "deal Ana up 2d; deal Ben up 9s; deal Chen up 8s\nAna bets 5; Ben raises to 15"
        )

    assert_play(sheet("wsop-live"))
    assert turn_after(sheet("wsop-live")).sizes == (25,)
    assert_play(sheet("tda") + "  # finding: wrong-bet-size")


def test_12_the_minimum_raise_adds_the_last_raise():
    sheet = blinds(*DEEP, 1000, small=5, big=10)
    assert turn_after(sheet + "Chen raises to 35").least == 60
    assert turn_after(sheet + "Chen posts straddle 20").least == 40


def test_13_short_all_ins_reopen_for_one_player_and_not_the_next():
    sheet = flop(1000, 57, 1000, 87, 1000)
    sheet += "Ana bets 40; Ben raises to 55; Chen calls; Dana raises to 85; Eli calls\n"
    ana, chen = turn_after(sheet), turn_after(sheet + "Ana calls")
    assert (ana.call, ana.raising, ana.least) == (45, Raising.OPEN, 125)
    assert (chen.call, chen.raising) == (30, Raising.NOT_REOPENED)


def test_14_a_short_big_blind_counts_in_full():
    sheet = seats(1000, 30, 1000, betting="pot-limit", rules="tda", more="blinds: 50/100")
    chen = turn_after(sheet + "Ana posts small blind 50; Ben posts big blind 30")
    assert (chen.call, chen.least, chen.most) == (100, 200, 350)


def test_15_the_pot_limit():
    stakes = {"small": 5, "big": 10, "betting": "pot-limit"}
    assert turn_after(blinds(*DEEP, **stakes)).most == 40
    assert turn_after(blinds(*DEEP, **stakes, rules="tda")).most == 35
    sheet = flop(5000, 5000, 5000, 5000, small=5, big=25, betting="pot-limit") + "Ana bets 100\n"
    assert turn_after(sheet).most == 400
    assert turn_after(sheet + "Ben raises to 400").most == 1400


def test_16_a_half_kill_plays_at_one_and_a_half_times():
    sheet = blinds(*DEEP, 1000, **limit(4), game="omaha-hi-lo", more="kill: half")
    stakes = table_after(sheet + "Dana posts kill 6").stakes
    assert (stakes.small_bet, stakes.big_bet, stakes.kill) == (6, 12, 6)


def test_17_a_short_stack_and_the_big_blind_ante(tmp_path):
    start = (
        seats(9000, 1400, 9000, more="blinds: 500/1000; ante: 1000") + "Ana posts small blind 500\n"
    )
    blind_first = start + "Ben posts big blind 1000; Ben antes 400\nChen calls; Ana folds"
    assert pots(assert_play(blind_first)) == [(2900, ("Ben", "Chen"))]
    ante_first = start + "Ben antes 1000; Ben posts big blind 400\nChen calls; Ana folds"
    book = own_book(tmp_path, 'big_blind_ante = "ante-first"')
    assert pots(assert_play(ante_first, book)) == [(2200, ("Ben", "Chen")), (200, ("Chen",))]
    assert_play(ante_first.replace("blind 400", "blind 400  # finding: wrong-forced-bet"))


def test_18_side_pots():
    sheet = blinds(25, 70, 500, 500) + "Chen raises to 40; Dana calls; Ana calls; Ben calls\n"
    report = assert_play(
        sheet + "board Kd 8s 3c; Ben all-in; Chen raises to 80; Dana folds; Chen takes back 50"
    )
    assert pots(report) == [(100, THREE), (105, ("Ben", "Chen"))]


def test_19_a_short_ante_wins_only_its_match():
    sheet = stud(4, *[500] * 5, ups=("Ac", "2c", "5d", "6d", "7d", "8d")).replace(
        "ante: 1", "ante: 10"
    )
    report = assert_play(sheet.replace("antes 1", "antes 10"))
    assert pots(report) == [(24, NAMES[:6]), (30, NAMES[1:6])]


def showdown(pot, hands, board, game="holdem", rules="wsop-live", more="chip: 1"):
    """A bomb pot that is checked down. The house makes the pot up to its size."""
    names = NAMES[: len(hands)]
    sheet = seats(*[1] * len(hands), game=f"{game}, bomb-pot", rules=rules, more=more)
    shows = "; ".join(f"{name} shows {cards}" for name, cards in zip(names, hands, strict=True))
    return f"{sheet}everyone antes 1; house adds {pot - len(hands)}; board {board}; {shows}\n"


def test_20_odd_chips_go_one_each_from_the_button():
    sheet = showdown(101, ["2c 2d", "3c 3d", "4c 4d"], "As Ks Qs Js Ts")
    sheet = (
        sheet.replace("seat 3", "seat 8").replace("seat 2", "seat 6").replace("seat 1", "seat 2")
    )
    assert awards(sheet.replace("button: 3", "button: 5")) == {"Ben": 34, "Chen": 34, "Ana": 33}


def test_21_pots_divide_in_whole_chips():
    sheet = showdown(175, ["2c 2d", "3c 3d"], "As Ks Qs Js Ts", more="chip: 25")
    assert awards(sheet) == {"Ana": 100, "Ben": 75}


def test_22_pots_are_never_pooled():
    sheet = blinds(200, 200, 25, 200, more="chip: 1")
    sheet += "house adds 1; Chen all-in; Dana calls; Ana calls; Ben calls; board Ad 9s 4h\n"
    sheet += "Ana bets 17; Ben calls; Dana calls; board Jc\nAna checks; Ben checks; Dana folds\n"
    sheet += "board 6s; Ana checks; Ben checks; Ana shows As Kd; Ben shows Ah Kc; Chen shows 7c 2d"
    assert [amount for amount, _ in pots(assert_play(sheet))] == [101, 51]
    assert awards(sheet) == {"Ana": 77, "Ben": 75}


def test_23_a_quartered_pot():
    # Ben, who is left of the button, holds the example's second hand.
    sheet = showdown(103, ["As 2s Kc Kd", "Ah 2h Qc Jd"], "3c 4d 8h Kh 9s", "omaha-hi-lo")
    assert awards(sheet.replace("button: 2", "button: 1")) == {"Ana": 77, "Ben": 26}


@pytest.mark.parametrize(("rules", "shares"), [("wsop-live", (51, 51)), ("tda", (52, 50))])
def test_24_the_same_players_tie_both_ways(rules, shares):
    sheet = showdown(102, ["As 2s Kc Qd", "Ah 2h Kd Qc"], "3c 4d 8h Kh 9s", "omaha-hi-lo", rules)
    assert tuple(awards(sheet).values()) == shares


def stud_showdown(game, rules, *hands):
    sheet = seats(1, 1, game=game, betting="limit 2/4", rules=rules, more="chip: 1")
    sheet += "everyone antes 1; house adds 39\n"
    for name, hand in zip(NAMES, hands, strict=False):
        cards = hand.split()
        sheet += (
            f"deal {name} {' '.join(cards[:2])} up {' '.join(cards[2:6])}; deal {name} {cards[6]}\n"
        )
    return sheet


@pytest.mark.parametrize(("rules", "lucky"), [("wsop-live", "Ana"), ("roberts", "Ben")])
def test_25_the_odd_chip_in_stud(rules, lucky):
    sheet = stud_showdown("seven-card-stud", rules, "9h 8c 7d 6s 5c 3h 2d", "9d 8s 7c 6h 5d As Kc")
    assert awards(sheet) == {"Ana": 20, "Ben": 20} | {lucky: 21}


@pytest.mark.parametrize(("rules", "lucky"), [("wsop-live", "Ana"), ("roberts", "Ben")])
def test_26_the_odd_chip_in_razz(rules, lucky):
    sheet = stud_showdown("razz", rules, "7s 5d 4d 3d 2d Kd Qd", "7h 5c 4c 3c 2c Kc Qc")
    assert awards(sheet) == {"Ana": 20, "Ben": 20} | {lucky: 21}


def test_27_the_odd_chip_goes_to_the_first_board():
    sheet = showdown(1001, ["Ac Ad", "Kc Kd"], "2c 7d 9h 4s 3h; board 2: As Ks Qs Js Ts")
    assert awards(sheet) == {"Ana": 751, "Ben": 250}


@pytest.mark.parametrize(("half", "rake"), [("1.25", "0.12"), ("1.35", "0.14")])
def test_28_rake_rounds_half_to_even(tmp_path, half, rake):
    book = own_book(tmp_path, 'extends = "pokerstars"\n[rake]\npercent = 5')
    sheet = flop(9, 9, small="0.05", big=half) + "Ana bets 2; Ben folds; Ana takes back 2\n"
    pot, taken = 2 * int(half.replace(".", "")), int(rake[2:])
    assert awards(f"{sheet}rake {rake}", book) == {"Ana": pot - taken}
    assert_play(f"{sheet}rake 0.13  # finding: wrong-rake", book)


@pytest.mark.parametrize(
    ("game", "order"), [("short-deck", "BAC"), ("short-deck, trips-beat-straight", "CBA")]
)
def test_29_short_deck_straights(game, order):
    name, *options = game.split(", ")
    ranking = find_game(name, tuple(options)).ranking
    holes = {"A": "Ac 6h", "B": "Ts 6d", "C": "Ks Qc"}
    strengths = {
        who: ranking.strength(parse_cards(f"{hole} 9s 8d 7c Kh Kd")) for who, hole in holes.items()
    }
    assert "".join(sorted(holes, key=strengths.get, reverse=True)) == order


def five_stud_showdown(game, *hands):
    sheet = seats(10, 10, game=game) + "everyone antes 10\n"
    return sheet + "".join(
        f"deal {n} {h[:2]} up {h[3:]}\n" for n, h in zip(NAMES, hands, strict=False)
    )


def test_30_suits_decide_in_suoha():
    kings = ("Ks Kd Ad 9c 8c", "Kh Kc As 9h 8h")
    assert awards(five_stud_showdown("suoha", *kings)) == {"Ana": 20}
    assert awards(five_stud_showdown("five-card-stud", *kings)) == {"Ana": 10, "Ben": 10}
    assert awards(five_stud_showdown("suoha", "Qd Js Ts 9s 8s", "Qc Jh Th 9h 8h")) == {"Ben": 20}


def test_31_omaha_takes_two_from_the_hand():
    table = table_after(
        showdown(2, ["Qs Jd 8h 3c", "9c 9d 9h 9s"], "As Ks 7s 4s 2d", "omaha-hi-lo")
    )
    plays = [
        Play(table.game, half.ranking, table.players[1], table.deal.board)
        for half in table.game.halves
    ]
    assert ["".join(card[0] for card in play.cards) for play in plays] == ["AKQJ7", "8432A"]


def test_32_four_flushes_and_three_card_badugis():
    four_flush = SOKO.strength(parse_cards("9h 9c Jh 5h 2h"))
    assert (
        SOKO.strength(parse_cards("As Ad Kc Qh 9d"))
        < four_flush
        < SOKO.strength(parse_cards("2c 2d 3c 3d 5s"))
    )
    assert BADUGI.strength(parse_cards("Ac 2d 3h 3s")) < BADUGI.strength(parse_cards("Ks Qh Jd Tc"))


HOUSE_GAME = "game: three-card-holdem; seat 1: Ana 200\nAna wagers 10 on ante\n"


def test_33_the_ante_pushes_when_the_house_does_not_qualify():
    sheet = (
        HOUSE_GAME
        + "deal Ana As Jd; board Jh; Ana wagers 10 on raise; board 8s; Ana wagers 10 on raise\n"
    )
    assert_audit(
        sheet + "board 6d; house shows 3c 3d; Ana pushes ante; Ana wins 20 on raise", nets=[20]
    )


def test_34_a_house_that_does_not_qualify_still_wins():
    sheet = HOUSE_GAME + "deal Ana Ks 9d; board Qh; Ana wagers 10 on raise; board 7s; Ana checks\n"
    assert_audit(sheet + "board 4c; house shows 2c 2d; Ana loses ante; Ana loses raise", nets=[-20])


@pytest.mark.parametrize(("players", "mark"), [(7, "# finding: wrong-card-count"), (8, "")])
def test_35_a_community_card_only_when_the_deck_runs_short(players, mark):
    cards = iter(FULL_DECK)
    sheet = (
        seats(*[1] * players, game="seven-card-stud", betting="limit 2/4") + "everyone antes 1\n"
    )
    for _ in range(4):
        sheet += "; ".join(f"deal {name} up {next(cards)}" for name in NAMES[:players]) + "\n"
    assert_play(
        f"{sheet}board As  {mark}\n" + "; ".join(f"{name} mucks" for name in NAMES[1:players])
    )
