"""The stud games: who opens, for how much, and how suits decide."""

import pytest

from replay.table.round import Raising
from tests.replay.harness import (
    DEEP,
    NAMES,
    assert_audit,
    assert_play,
    awards,
    blinds,
    house,
    seats,
    shows,
    stud,
    turn_after,
    ups,
    violations,
)


@pytest.mark.parametrize(
    ("game", "cards", "seat"),
    [
        ("five-card-stud", "As 2d 2c", 3),
        ("stud-hi-lo", "Ac 3d 2s", 3),
        ("razz", "As Kh Ks", 3),
        ("soko", "Ah As 2c", 2),
        ("telesina", "As Ah 7c", 2),
        ("asian-stud", "As 7h 7s", 2),
        ("asian-stud, high-card-brings-in", "7h 7s As", 3),
    ],
)
def test_who_brings_in(game, cards, seat):
    turn = turn_after(stud(game, *cards.split()))
    assert (turn.seat, turn.bring_in) == (seat, 2)


def test_the_bring_in_is_compulsory_and_may_be_a_full_bet():
    sheet = stud("five-card-stud", "2c", "9d", "Kd")
    assert_play(sheet + "Ana bets 5; Ben raises to 10")
    assert_play(sheet + "Ana brings in 5; Ben raises to 10")
    assert_play(sheet + "Ana checks  # finding: wrong-bring-in")
    assert_play(sheet + "Ana brings in 3  # finding: wrong-bring-in")
    assert_play(sheet + "Ben bets 5  # finding: wrong-bring-in\nChen calls; Ana folds")


def test_the_bring_in_has_no_option_but_may_raise_a_completion():
    sheet = (
        stud("five-card-stud", "2c", "9d", "Kd", betting="limit 3/6") + "Ana brings in; Ben calls\n"
    )
    assert turn_after(sheet + "Chen calls") is None
    assert turn_after(sheet + "Chen completes to 3").raising is Raising.OPEN


def test_a_partial_bring_in_leaves_the_full_one_to_call():
    sheet = stud("five-card-stud", "2c", "9d", "Kd").replace("Ana 500", "Ana 2")
    assert turn_after(sheet + "Ana brings in 1").call == 2


@pytest.mark.parametrize(("stack", "size"), [(10, 20), (11, 30)])
def test_an_all_in_beyond_the_bring_in_follows_the_half_bet_rule(stack, size):
    sheet = stud("razz", "Kc", "9d", "2d", betting="limit 20/40").replace("Ana 500", f"Ana {stack}")
    assert turn_after(sheet + "Ana all-in").sizes == (size,)


def test_high_card_opens_and_may_check():
    sheet = stud("five-card-stud, high-card-opens", "Kh", "Ks", "2c", more="")
    assert_play(sheet + "Ben checks; Chen checks; Ana checks")
    assert_play(sheet + "Ben brings in 2  # finding: wrong-bring-in")


def second_round(game, first, second, **header):
    sheet = stud(game, *first.split(), **header)
    while turn := turn_after(sheet):
        sheet += f"seat {turn.seat} {'brings in' if turn.bring_in else 'calls'}\n"
    return sheet + ups(*second.split())


@pytest.mark.parametrize(
    ("game", "rules", "seat"),
    [
        ("seven-card-stud", "wsop-live", 1),
        ("seven-card-stud", "tda", 2),
        ("seven-card-stud", "wsop-tournament", 2),
        ("stud-hi-lo", "wsop-tournament", 1),
        ("suoha", "wsop-live", 2),
    ],
)
def test_equal_boards(game, rules, seat):
    assert turn_after(second_round(game, "Kd Ks", "9s 9d", rules=rules)).seat == seat


def test_the_lowest_board_opens_in_razz_and_a_pair_is_bad():
    assert turn_after(second_round("razz", "Ac Kd", "Ad Qd")).seat == 2


@pytest.mark.parametrize(
    ("game", "second", "sizes"),
    [
        ("five-card-stud", "2d 8s", (5, 10)),
        ("five-card-stud", "3d 8s", (5,)),
        ("seven-card-stud", "2d 8s", (5, 10)),
        ("stud-hi-lo", "2d 8s", (5,)),
        ("razz", "2d 8s", (5,)),
    ],
)
def test_an_open_pair(game, second, sizes):
    assert turn_after(second_round(game, "2c 9d", second)).sizes == sizes


def test_an_all_in_between_the_two_sizes_leaves_a_grid_where_it_was():
    sheet = second_round("seven-card-stud", "Ks 2c 9d", "Kd 5c 4d", rules="pokerstars")
    sheet = sheet.replace("Ben 500", "Ben 14") + "Ana bets 5; Ben raises to 11"
    assert turn_after(sheet).sizes == (15, 20)


def test_home_games_may_bet_small_late_until_someone_bets_big():
    sheet = second_round("five-card-stud, small-bets-late", "2c Kd", "3d 8s")
    sheet += "Ben checks; Ana checks\n" + ups("4h", "9c")
    assert turn_after(sheet).sizes == (5, 10)
    assert turn_after(sheet + "Ben bets 10").sizes == (20,)


def test_a_last_card_dealt_down_changes_no_board():
    sheet = (
        second_round("five-card-stud, last-card-down", "2c Kd", "3d 8s")
        + "Ben checks; Ana checks\n"
    )
    sheet += ups("4h", "9c") + "Ben checks; Ana checks\n"
    assert_play(sheet + "deal Ana 2d; deal Ben 5s; Ben bets 10")
    assert_play(sheet + "deal Ana up 2d  # finding: wrong-card-count")


def test_no_limit_stud_takes_its_minimum_from_the_table_or_the_bring_in():
    def least(more):
        return turn_after(
            stud("five-card-stud", "2c", "9d", betting="no-limit", more=more) + "Ana brings in"
        ).least

    assert least("bring-in: 2") == 4
    assert least("bring-in: 2; min-bet: 5") == 5


def test_unknown_upcards_let_anyone_open():
    assert_play(stud("five-card-stud", "??", "9d", "2c") + "Ben brings in 2; Chen calls; Ana calls")


def test_a_street_dealt_early():
    sheet = stud("five-card-stud", "2c", "9d") + "Ana brings in\n"
    assert_play(
        sheet + "deal Ana up 3d  # finding: premature-card\ndeal Ben up 4d; Ben calls; Ben checks"
    )


def test_a_stud_kill_replaces_the_bring_in():
    turn = turn_after(
        stud("razz", "Kc", "9d", "2c", more="bring-in: 2; kill: full") + "Ben posts kill 10"
    )
    assert (turn.seat, turn.call, turn.sizes) == (3, 10, (20,))


def suoha(*cards, game="suoha", more="maximum: 500", stack=1000):
    return stud(game, *cards, betting="no-limit", more=f"min-bet: 10; {more}", stack=stack)


def test_show_hand_bets_the_table_maximum_and_ends_the_betting():
    sheet = suoha("Ac", "Ad") + "Ana 梭哈; Ben calls\n"
    sheet += ups("8c", "8d") + ups("9h", "9s") + ups("Jc", "Jd") + "Ana shows Kd; Ben shows Ks\n"
    assert_audit(sheet + "Ana wins 1000", nets=[500, -500])


def test_going_past_the_maximum_is_one_fault():
    assert_play(suoha("Ac", "Ad") + "Ana bets 500  # finding: over-maximum\nBen calls 500")


@pytest.mark.parametrize(
    ("option", "most"),
    [("limits-by-round", 10), ("show-hand-last-round", 498), ("shortest-stack-maximum", 199)],
)
def test_further_limits_in_suoha(option, most):
    sheet = suoha("Ac", "Ad", "8c", game=f"suoha, {option}").replace("Chen 1000", "Chen 200")
    assert_play(sheet + f"Ana bets {most}")
    assert_play(sheet + f"Ana bets {most + 1}  # finding: over-maximum")


def test_suoha_seats_four_and_has_no_sevens():
    assert_play(
        suoha("Ac", "Ad", "8c", "9c", "Tc").replace("\n", "  # finding: too-many-players\n", 1)
    )
    assert_play(suoha("Ac", "7d").rstrip() + "  # finding: card-not-in-deck")


@pytest.mark.parametrize(
    ("game", "ana", "ben", "winner"),
    [
        ("梭哈", "Ac Kc Qc Jc 9c", "Ad Kd Qd Jd 9d", "Ana"),
        ("suoha, diamonds-over-clubs", "Ac Kc Qc Jc 9c", "Ad Kd Qd Jd 9d", "Ben"),
        ("suoha", "Kc Kh 9s 9h As", "Kd Ks 9c 9d Ad", "Ben"),
        ("suoha", "Kc Kh As 9h 8c", "Kd Ks Qc 9d 8d", "Ana"),
        ("suoha, suit-before-kickers", "Kc Kh As 9h 8c", "Kd Ks Qc 9d 8d", "Ben"),
        ("suoha, suit-before-kickers", "Kc Kh Ts Th 8c", "Kd Ks 9c 9d Ad", "Ana"),
        ("suoha, ace-low", "As 8c 9c Tc Jd", "Ad 8d 9d Td Jh", "Ben"),
        ("suoha-52", "5s 4c 3c 2c Ad", "5h 4d 3d 2d As", "Ana"),
        ("asian-stud", "Ac Ad Ah Kd Ks", "7c 8c 9c Tc Qc", "Ben"),
    ],
)
def test_five_card_showdowns(game, ana, ben, winner):
    sheet = (
        seats(5, 5, game=game)
        + f"everyone antes 5; deal Ana {ana[:2]} up {ana[3:]}; deal Ben {ben[:2]} up {ben[3:]}"
    )
    assert awards(sheet) == {winner: 10}


@pytest.mark.parametrize(
    ("game", "shares"), [("telesina", {"Ben": 10}), ("telesina, split-ties", {"Ana": 5, "Ben": 5})]
)
def test_in_telesina_a_shared_top_card_passes_the_decision_down(game, shares):
    sheet = (
        seats(5, 5, game=game)
        + "everyone antes 5; deal Ana Ks up Qh Jh Th 7c; deal Ben Kd up Qs Js Tc 7s\n"
    )
    assert awards(sheet + "board Ah") == shares


@pytest.mark.parametrize(("stack", "action"), [(500, "bets 2"), (2, "bets 1"), (2, "brings in")])
def test_a_bet_of_the_bring_in_or_all_in_for_less_is_the_bring_in(stack, action):
    sheet = stud("razz", "Kc", "9d", "2d").replace("Ana 500", f"Ana {stack}") + f"Ana {action}"
    assert_play(sheet)
    assert (turn_after(sheet).call, turn_after(sheet).sizes) == (2, (5,))


@pytest.mark.parametrize("action", ["brings in 2", "bets 5"])
def test_play_goes_on_from_a_wrong_bring_in(action):
    assert turn_after(stud("razz", "Kc", "9d", "2d") + f"Ben {action}").seat == 3


@pytest.mark.parametrize(("rule", "seat", "due"), [("next-seat", 2, 0), ("next-card", 3, 2)])
def test_when_the_bring_in_is_all_in_for_the_ante(rule, seat, due):
    sheet = stud("razz", "Kc", "2d", "9d").replace("Ana 500", "Ana 1")
    turn = turn_after(sheet, house(all_in_bring_in=rule))
    assert (turn.seat, turn.bring_in, turn.call) == (seat, due, 2 - due)


def test_in_no_limit_a_lapsed_bring_in_is_completed_to_the_minimum_bet():
    sheet = stud("razz", "Kc", "2d", "9d", betting="no-limit", more="bring-in: 2; min-bet: 5")
    sheet = sheet.replace("Ana 500", "Ana 1")
    assert turn_after(sheet).least == 5
    assert turn_after(sheet + "Ben completes to 6").least == 12


def test_a_stud_kill_is_the_first_wager_towards_the_cap():
    sheet = stud("razz", "Kc", "9d", "2c", more="bring-in: 2; kill: full") + "Ben posts kill 10\n"
    sheet += "Chen raises to 20; Ana raises to 30; Ben raises to 40"
    assert turn_after(sheet).raising is Raising.OPEN
    assert turn_after(sheet + "; Chen raises to 50").raising is Raising.CAPPED
    fourth = turn_after(sheet + "; Chen calls; Ana calls\n" + ups("Qc", "8d", "3c"))
    assert (fourth.seat, fourth.call) == (3, 0)


@pytest.mark.parametrize(("rule", "legal"), [("any", True), ("first-seat", False)])
def test_a_room_may_let_either_of_two_equal_boards_open(rule, legal):
    sheet = second_round("seven-card-stud", "Kd Ks", "9s 9d") + "Ben checks"
    assert (not violations(sheet, house(equal_showing=rule))) == legal


def test_equal_razz_boards_go_by_seat_where_only_stud_high_goes_by_suit():
    assert turn_after(second_round("razz", "Kd Ks", "9s 9d", rules="wsop-tournament")).seat == 1


def test_an_unknown_upcard_lets_anyone_open_and_may_be_a_pair():
    sheet = second_round("seven-card-stud", "2c Kd", "?? 9d")
    assert_play(sheet + "Ana bets 10")
    assert_play(sheet + "Ben bets 10")


def checked_to_round(number, game):
    sheet = suoha("Ac", "Kd", game=game)
    for cards in ("Qc 8d", "9h 9s", "8c Jd")[: number - 1]:
        sheet += "Ana checks; Ben checks\n" + ups(*cards.split())
    return sheet


@pytest.mark.parametrize(("number", "most"), [(2, 125), (3, 250), (4, 499)])
def test_limits_by_round_are_a_quarter_a_half_and_all_of_the_maximum(number, most):
    assert turn_after(checked_to_round(number, "suoha, limits-by-round")).all_in == most


def test_the_maximum_is_out_of_reach_until_the_last_round():
    game = "suoha, show-hand-last-round"
    assert turn_after(checked_to_round(4, game)).all_in == 500 - 1
    sheet = suoha("Ac", "Kd", game=game) + "Ana bets 100; Ben calls\n" + ups("Qc", "8d")
    assert turn_after(sheet).all_in == 500 - 1 - 100 - 1


def test_the_shortest_stack_limits_a_table_that_has_no_maximum():
    sheet = suoha("Ac", "Kd", game="suoha, shortest-stack-maximum", more="")
    assert_play(sheet.replace("Ben 1000", "Ben 50") + "Ana bets 50  # finding: over-maximum")


def test_more_than_a_stack_below_the_maximum_is_over_the_stack():
    assert_play(suoha("Ac", "Kd", stack=100) + "Ana bets 100  # finding: over-stack")


def test_after_a_bet_past_the_maximum_the_others_may_call_it_in_full():
    sheet = suoha("Ac", "Kd") + "Ana bets 600  # finding: over-maximum\n"
    assert turn_after(sheet).call == 499
    assert_play(sheet + "Ben calls 600")


@pytest.mark.parametrize(
    ("ana", "ben"),
    [
        ("Ah Kd Jh 9d 8d", "As Qd Jd 9c 8c"),
        ("Ks Qd Jh 9d 8d", "Ad Qc Jd 9c 8c"),
        ("Ks Qd Jh Td 9d", "Ad Kc Qc Jd Tc"),
    ],
)
def test_with_no_pair_the_top_card_counts_by_rank_and_then_by_suit(ana, ben):
    sheet = seats(5, 5, game="suoha, suit-before-kickers") + "everyone antes 5\n"
    sheet += f"Ana shows {ana}; Ben shows {ben}"
    assert awards(sheet) == {"Ben": 10}


def test_in_telesina_a_player_uses_the_better_suit_of_their_card_and_the_vela():
    sheet = seats(5, 5, game="telesina") + "everyone antes 5; deal Ana Ah up Kd Qd Jc Ts\n"
    assert awards(sheet + "deal Ben Ad up Kh Qh Jh Tc; board As") == {"Ana": 10}


def test_the_vela_is_part_of_every_hand_showing():
    sheet = second_round("telesina", "Ah 7c", "Kd 8d")
    for cards in ("Qc 9s", "Js Td"):
        sheet += "Ana checks; Ben checks\n" + ups(*cards.split())
    assert turn_after(sheet + "Ana checks; Ben checks; board 7h").seat == 2


BOARDS = {"Ana": "Kh 9h 5h 3h", "Ben": "Qc Qd 8s 4c", "Chen": "2d 7s Jc 6d"}


def sixth_street(players, **folds):
    """Seven-card stud, played up to the last card. `folds` gives the street of each fold."""
    live = list(NAMES[:players])
    sheet = seats(*[99] * players, game="seven-card-stud", more="ante: 1") + "everyone antes 1\n"
    for street in (3, 4, 5, 6):
        for name in live:
            sheet += f"deal {name} up {BOARDS.get(name, '?? ' * 4).split()[street - 3]}\n"
        for name in (*live[1:], live[0]):
            sheet += f"{name} {'folds' if folds.get(name) == street else 'checks'}\n"
        live = [name for name in live if folds.get(name) != street]
    return sheet


@pytest.mark.parametrize(
    ("players", "folds", "shared"),
    [
        (7, {}, False),  # 10 cards are left with the burns, and seven players need 9.
        (8, {}, True),  # 4 are left.
        (8, {"Gus": 4, "Hal": 4}, False),  # 8 are left, and six players need 8.
        (8, {"Gus": 4, "Hal": 5}, True),  # 7 are left.
    ],
)
def test_the_last_card_is_shared_only_if_the_deck_is_short(players, folds, shared):
    mark = "" if shared else "# finding: wrong-card-count"
    assert_play(sixth_street(players, **folds) + f"board Kc  {mark}")


THREE_LEFT = sixth_street(8, **dict.fromkeys(NAMES[3:8], 6))


def test_a_shared_last_card_does_not_change_who_opens():
    assert_play(THREE_LEFT + "board Kc; Ben checks")
    assert_play(THREE_LEFT + "board Kc; Ana checks  # finding: out-of-turn")


@pytest.mark.parametrize("ana", ["As 2c", "As 2c Kh 9h 5h 3h", "As 2c Kh 9h 5h 3h Th", "As 2c Th"])
def test_a_shared_last_card_plays_in_every_hand(ana):
    sheet = THREE_LEFT + "board Th; Ben checks; Chen folds; Ana checks\n"
    sheet += f"Ben shows Qs 2s; Ana shows {ana}\n"
    assert_audit(sheet + "Ana wins 8")
    assert_audit(sheet + "Ben wins 8  # finding: wrong-winner")


def test_beside_a_shared_card_it_takes_both_down_cards_to_table_a_hand():
    sheet = THREE_LEFT + "board Th; Ben checks; Chen folds; Ana checks; Ben shows Qs 2s\n"
    assert_audit(sheet + "Ana shows As; Ben wins 8")


def test_a_shared_last_card_must_wait_for_the_betting():
    assert_play(THREE_LEFT.removesuffix("Ana checks\n") + "board Kc  # finding: premature-card")


@pytest.mark.parametrize(("players", "mark"), [(7, ""), (6, "# finding: duplicate-card")])
def test_a_burned_card_may_come_last_only_if_the_burns_had_to_go_back_in(players, mark):
    sheet = sixth_street(players).replace("deal Ana up 9h", "burn 2c; deal Ana up 9h")
    assert_play(sheet + f"deal Ana 2c  {mark}")


def test_a_rooms_own_order_of_suits_decides():
    sheet = seats(5, 5, game="suoha") + "everyone antes 5\n"
    sheet += shows("Ac Kc Qc Jc 9c", "Ad Kd Qd Jd 9d")
    assert awards(sheet, house(suit_order="shdc")) == {"Ben": 10}


def test_a_button_means_nothing_in_stud():
    sheet = second_round("seven-card-stud", "Kd Ks", "9s 9d").replace("button: 2", "button: 1")
    assert turn_after(sheet).seat == 1


@pytest.mark.parametrize(
    ("game", "message", "cited"),
    [
        ("seven-card-stud", "Ben opened with 9d, but the bring-in was Ana's with 2c", True),
        ("soko", "Ben opened with 9d, but the bring-in was Chen's with Kd", False),
    ],
)
def test_a_wrong_bring_in_is_told_by_its_cards(game, message, cited):
    (finding,) = violations(stud(game, "2c", "9d", "Kd") + "Ben brings in 2")
    assert (finding.message, finding.rule is not None) == (message, cited)


@pytest.mark.parametrize(
    ("betting", "stack", "chips", "legal"),
    [
        ("limit 5/10", 500, "6", False),
        ("limit 5/10", 7, "6", False),
        ("limit 5/10", 500, "1 all-in", False),
        ("limit 5/10", "", "1 all-in", True),
        ("limit 5/10", "", "1", False),
        ("no-limit", 500, "6", True),
        ("no-limit", 500, "4", False),
    ],
)
def test_a_bring_in_of_another_size_must_be_a_bet_or_all_in(betting, stack, chips, legal):
    sheet = stud("razz", "Kc", "9d", betting=betting, more="bring-in: 2; min-bet: 5")
    mark = "" if legal else "# finding: wrong-bring-in"
    assert_play(sheet.replace("Ana 500", f"Ana {stack}") + f"Ana brings in {chips}  {mark}")


def test_there_is_one_bring_in_to_a_hand():
    sheet = stud("razz", "Kc", "9d", "2d") + "Ana brings in\n"
    assert_play(sheet + "Ben brings in 2  # finding: wrong-bring-in")
    assert_play(sheet + "Chen brings in 2  # finding: out-of-turn")
    assert_play(
        second_round("razz", "Kc 2d", "Qc 3d") + "Ben brings in 2  # finding: wrong-bring-in"
    )
    assert_play(blinds(*DEEP) + "Chen brings in 2  # finding: wrong-bring-in")


def test_after_a_lapsed_bring_in_the_next_players_call_may_be_worded_as_one():
    sheet = stud("razz", "Kc", "2d", "9d").replace("Ana 500", "Ana 1")
    assert_play(sheet + "Ben brings in 2; Chen calls 2")


def test_the_others_match_a_bring_in_that_was_short_by_mistake():
    sheet = stud("razz", "Kc", "9d", "2d") + "Ana brings in 1  # finding: wrong-bring-in\n"
    assert_play(sheet + "Ben calls 1; Chen completes to 5")


def test_a_bring_in_that_was_too_large_is_still_no_bet():
    sheet = stud("razz", "Kc", "9d", "2d") + "Ana brings in 3  # finding: wrong-bring-in\n"
    assert_play(sheet + "Ben completes to 5")


def test_an_all_in_bring_in_for_a_full_bet_is_the_bet():
    sheet = stud("razz", "Kc", "9d", "2d").replace("Ana 500", "Ana 6")
    assert turn_after(sheet + "Ana all-in").sizes == (10,)


def test_an_opening_bet_of_the_wrong_size_is_not_taken_for_the_bring_in():
    assert_play(stud("razz", "Kc", "9d", "2d") + "Ana bets 3  # finding: wrong-bet-size")


def test_with_unknown_upcards_one_all_in_player_does_not_excuse_the_bring_in():
    sheet = stud("razz", "??", "??", "??").replace("Chen 500", "Chen 1")
    assert_play(sheet + "Ana checks  # finding: wrong-bring-in")


def test_where_a_joker_is_showing_anyone_may_bring_in():
    sheet = stud("razz", "Kc", "9d", "Jk").rstrip() + "  # finding: card-not-in-deck\n"
    assert_play(sheet + "Ben brings in 2")


def test_the_opener_is_worked_out_again_as_each_upcard_comes():
    sheet = second_round("seven-card-stud", "Kd 2c 9s", "3s")
    assert_play(sheet + "deal Ben up 2d; deal Chen up 4s\nAna checks  # finding: out-of-turn")


@pytest.mark.parametrize(
    ("second", "play", "rule"),
    [
        ("9s 9d 3c", "Ben checks", "rules 219, 239 and 244"),
        ("9s 8d 3c", "Ben checks", "rule 136"),
        ("As 9s 9d", "Ana checks; Chen checks", "rule 136"),
    ],
)
def test_the_rule_on_equal_boards_is_cited_only_against_the_wrong_opener(second, play, rule):
    (finding,) = violations(second_round("seven-card-stud", "Kd Ks Kh", second) + play)
    assert finding.rule.endswith(rule)


@pytest.mark.parametrize(
    ("sheet", "cited"),
    [
        (second_round("seven-card-stud", "2c Kd", "3d 8s") + "Ben bets 10", True),
        (second_round("five-card-stud", "2c Kd", "3d 8s") + "Ben bets 10", False),
        (stud("seven-card-stud", "2c", "Kd") + "Ana bets 10", False),
    ],
)
def test_the_open_pair_rule_is_cited_only_on_fourth_street_of_seven_card_stud(sheet, cited):
    (finding,) = violations(sheet)
    assert (finding.rule or "").endswith("rule 224") == cited


def test_no_book_is_cited_for_the_minimum_bet_in_stud():
    sheet = suoha("Ac", "Kd")
    assert violations(sheet + "Ana bets 9")[0].rule is None
    assert violations(sheet + "Ana bets 10; Ben raises to 19")[0].rule.endswith("rule 175")


def test_a_wager_by_a_player_at_the_maximum_is_over_the_maximum():
    sheet = suoha("Ac", "Kd") + "Ana 梭哈; Ben calls\n" + ups("Qc", "8d")
    assert_play(sheet + "Ana bets 10  # finding: over-maximum")
    assert_play(sheet.replace(" 1000", " 500") + "Ana bets 10  # finding: out-of-turn")


def test_a_raise_past_the_maximum_counts_the_chips_already_in():
    sheet = suoha("Ac", "Kd", stack=520) + "Ana bets 100; Ben raises to 200\n"
    assert_play(sheet + "Ana raises to 510  # finding: over-maximum")


def test_show_hand_needs_no_stack_where_there_is_a_maximum():
    assert turn_after(suoha("Ac", "Kd").replace("Ana 1000", "Ana") + "Ana 梭哈").call == 499


def test_limits_by_round_need_a_maximum():
    assert_play(
        suoha("Ac", "Kd", game="suoha, limits-by-round", more="") + "Ana all-in; Ben calls 999"
    )


def test_an_opening_all_in_for_more_than_a_bet_is_the_wrong_size():
    sheet = stud("razz", "Kc", "9d", "2d").replace("Ana 500", "Ana 9")
    assert_play(sheet + "Ana all-in  # finding: wrong-bet-size")


def test_where_everyone_is_all_in_for_the_ante_no_card_brings_in():
    assert turn_after(stud("razz", "Kc", "2d", stack=1), house(all_in_bring_in="next-card")) is None


def test_a_joker_for_a_vela_leaves_the_best_board_to_open():
    sheet = second_round("telesina", "Ah 7c", "Kd 8d")
    for cards in ("Qc 9s", "Js Td"):
        sheet += "Ana checks; Ben checks\n" + ups(*cards.split())
    assert turn_after(sheet + "Ana checks; Ben checks; board Jk").seat == 1


def test_show_hand_is_kept_for_the_last_round_only_where_there_is_a_maximum():
    assert_play(suoha("Ac", "Kd", game="suoha, show-hand-last-round", more="") + "Ana bets 999")


MISCOUNT = "  # finding: wrong-card-count\n"


@pytest.mark.parametrize("extra", ["up Qc Jc", "Jc up Qc"])
def test_an_extra_card_is_not_reported_again_on_later_streets(extra):
    sheet = stud("razz", "Kc", "2d") + "deal Ana 9h 8h; Ana brings in; Ben calls\n"
    sheet += f"deal Ana {extra}{MISCOUNT}deal Ben up 3d; Ben bets 5; Ana calls\n"
    for cards in (("Tc", "4d"), ("Ts", "5d")):
        sheet += ups(*cards) + "Ben bets 10; Ana calls\n"
    assert_play(sheet + "deal Ana 7h; deal Ben ??; Ben bets 10")


def to_fifth_street(game, holes=""):
    sheet = stud(game, "Kh", "3c") + f"{holes}; Ben brings in; Ana calls\n"
    for cards in (("9h", "4c"), ("8d", "7d")):
        sheet += ups(*cards) + "Ana checks; Ben checks\n"
    return sheet


FIFTH_STREET = "Ana bets 10; Ben calls; Ana shows As 2s; Ben shows 2d 3s; Ben wins 26"


@pytest.mark.parametrize("holes", ["", "deal Ana As; deal Ben 2d"])
def test_a_last_card_dealt_down_without_the_option_is_one_fault(holes):
    sheet = to_fifth_street("five-card-stud", holes) + f"deal Ana 2s{MISCOUNT}deal Ben 3s\n"
    report = assert_audit(sheet + FIFTH_STREET, nets=[-13, 13])
    assert "last-card-down" in report.findings[0].message


def test_a_last_card_dealt_up_against_the_option_is_one_fault():
    sheet = to_fifth_street("five-card-stud, last-card-down")
    sheet += f"deal Ana up 2s{MISCOUNT}deal Ben up 3s\n"
    assert_audit(sheet + FIFTH_STREET, nets=[-13, 13])


def test_a_hole_card_may_be_named_late():
    sheet = to_fifth_street("five-card-stud") + "deal Ana As; deal Ben 2d\n" + ups("2s", "3s")
    assert_audit(sheet + FIFTH_STREET.replace("Ana bets 10; Ben", "Ben bets 10; Ana"))


@pytest.mark.parametrize("again", ["checks", "completes to 5  # finding: out-of-turn"])
def test_a_bring_in_that_is_called_has_no_option_but_may_be_checked(again):
    assert_play(stud("razz", "Kh", "3c") + f"Ana brings in; Ben calls\nAna {again}")


def test_an_ante_taken_twice_is_found():
    sheet = stud("razz", "Kh", "3c") + "Ana antes 1  # finding: wrong-forced-bet\n"
    assert_audit(sheet + "Ana brings in; Ben folds; Ana wins 3")


@pytest.mark.parametrize(("last", "winner"), [("", "Ana"), ("deal Ana 5d", "Ben")])
def test_an_exposed_last_card_plays_unless_it_is_replaced(last, winner):
    sheet = to_fifth_street("seven-card-stud", "deal Ana As 2h; deal Ben Qs Qh")
    sheet += ups("Td", "Jd") + "Ana checks; Ben checks; deal Ana Ad\n"
    sheet += f"exposed card Ana Ad  # finding: exposed-card\ndeal Ben 2s; {last}\n"
    assert_audit(sheet + f"Ana checks; Ben checks; Ana shows; Ben shows; {winner} wins 6")


def test_a_stud_player_who_is_passed_over_for_one_upcard_is_a_card_short():
    sheet = "game: razz; betting: limit 5/10; bring-in: 2; seat 1: Ana 99; seat 2: Ben 99\n"
    sheet += "deal Ana 3c 4c up Kc; deal Ben 3d 4d up 2d; Ana brings in 2; Ben calls\n"
    sheet += "deal Ben up 5d; Ben checks; Ana checks\n"
    sheet += "deal Ana up Qc; deal Ben up 6h; Ben checks; Ana checks\n"
    sheet += "deal Ana up Jc; deal Ben up 7h; Ben checks; Ana checks\n"
    sheet += "deal Ana 9c  # finding: wrong-card-count\n"
    assert_audit(sheet + "deal Ben 9d; Ben bets 10; Ana folds; Ben takes back 10; Ben wins 4")
