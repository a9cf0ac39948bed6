"""Plays the dealer's hands through PokerKit, and compares every turn and every final stack.

Run it at any size with `python -m tests.proof.differential HANDS [SEED]`.
"""

import sys
import warnings
from collections import Counter
from random import Random

import pokerkit as pk
from attrs import evolve

from ledger import events as ev
from ledger.events import Betting
from ledger.formats.sheet import write_sheet
from replay import load_book
from replay.dealer import Dealer, play_out
from replay.dealer.lineup import Lineup, plain_setup, with_short_stacks
from replay.dealer.offer import betting_offer
from replay.judging.auditor import open_hand
from replay.table.round import Raising

VARIANTS = {
    ("holdem", Betting.NO_LIMIT): pk.NoLimitTexasHoldem,
    ("holdem", Betting.LIMIT): pk.FixedLimitTexasHoldem,
    ("short-deck", Betting.NO_LIMIT): pk.NoLimitShortDeckHoldem,
    ("omaha", Betting.POT_LIMIT): pk.PotLimitOmahaHoldem,
    ("omaha-hi-lo", Betting.LIMIT): pk.FixedLimitOmahaHoldemHighLowSplitEightOrBetter,
    ("seven-card-stud", Betting.LIMIT): pk.FixedLimitSevenCardStud,
    ("stud-hi-lo", Betting.LIMIT): pk.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    ("razz", Betting.LIMIT): pk.FixedLimitRazz,
    ("2-7-single-draw", Betting.NO_LIMIT): pk.NoLimitDeuceToSevenLowballSingleDraw,
    ("2-7-triple-draw", Betting.LIMIT): pk.FixedLimitDeuceToSevenLowballTripleDraw,
    ("badugi", Betting.LIMIT): pk.FixedLimitBadugi,
}
# As PokerKit plays: three raises, no heads-up exception and no open-pair bet.
BOOK = evolve(load_book("cardroom"), heads_up="never", open_pair=False)
BY_HAND = {pk.Automation.CARD_BURNING, pk.Automation.HOLE_DEALING, pk.Automation.BOARD_DEALING}
AUTOMATIONS = tuple(set(pk.Automation) - BY_HAND)


class Disagreement(Exception):
    pass


class Departure(Exception):
    """The hand has reached a point at which PokerKit is known to leave the rule books."""


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}: floorcall has {ours}, PokerKit {theirs}")


def deal(seed):
    rng = Random(seed)
    game, betting = list(VARIANTS)[seed % len(VARIANTS)]
    setup = plain_setup(Lineup(game, betting=betting, book=BOOK), rng)
    if rng.random() < 0.4:
        setup = with_short_stacks(setup, rng)
    return setup, play_out(Dealer(setup, rng), rng)


def their_state(setup, table):
    header, stacks = setup.header, [player.stack for player in table.order]
    antes = {1: header.ante} if setup.big_blind_ante else header.ante or 0
    if table.game.is_stud:
        forced = header.bring_in
    elif header.button_blind:
        forced = {0 if len(stacks) == 2 else -1: header.button_blind}  # It swaps them heads-up.
    else:
        forced = (header.small_blind, header.big_blind)
    bets = (header.big_blind or header.button_blind,)
    if header.betting is Betting.LIMIT:
        bets = (header.small_bet, header.big_bet)
    variant = VARIANTS[header.game, header.betting]
    each_antes = not setup.big_blind_ante
    return variant.create_state(AUTOMATIONS, each_antes, antes, forced, *bets, stacks, len(stacks))


def compare_turn(table, state, action):
    turn, round = table.turn, table.round
    if round.fixed and any(type(each) is ev.ShortAllIn for _, each in table.milestones):
        raise Departure("half-bet rule")
    agree("the player to act", table.order.index(table.players[turn.seat]), state.actor_index)
    agree("a bring-in due", turn.bring_in > 0, state.can_post_bring_in())
    if not turn.bring_in:
        agree("the call", turn.call, state.checking_or_calling_amount)
    totals = betting_offer(table, turn).totals
    if turn.raising is Raising.NOT_REOPENED:
        return  # It lets a checker raise a short all-in.
    as_pot_limit = table.header.game == "omaha-hi-lo"  # It plays that with no cap or fixed size.
    if turn.raising is Raising.CAPPED and (as_pot_limit or (table.big_blind and not table.street)):
        return  # Before the flop it allows a fourth raise.
    if turn.all_in <= turn.bring_in:
        return  # It offers the same all-in under two names.
    if round.covers_everyone(table.players[turn.seat], round.level):
        if isinstance(action, ev.Raised):
            raise Departure("a raise that nobody can match")
        return
    agree("whether a raise is open", bool(totals), state.can_complete_bet_or_raise_to())
    if totals:
        agree("the least raise", totals[0], state.min_completion_betting_or_raising_to_amount)
        if not as_pot_limit:
            agree("the most", totals[-1], state.max_completion_betting_or_raising_to_amount)


def act(state, event):
    match event:
        case ev.Folded():
            state.fold()
        case ev.Checked() | ev.Called():
            state.check_or_call()
        case ev.BroughtIn(all_in=True):
            raise Departure("short blind or bring-in")
        case ev.BroughtIn():
            state.post_bring_in()
        case ev.Bet(amount=to) | ev.Raised(to=to):
            state.complete_bet_or_raise_to(to)
        case ev.Discarded(cards=cards):
            state.stand_pat_or_discard("".join(cards))


def check_alone(state):
    """PokerKit gives a big blind their option even when every opponent is all-in."""
    if state.checking_or_calling_amount == 0:
        state.check_or_call()


def deal_out(state, waiting, places):
    """PokerKit takes every discard before it replaces any, so cards wait until it is ready."""
    while state.stand_patter_or_discarder_index is None:
        if state.card_burning_status:
            state.burn_card("??")
        elif not waiting:
            return
        elif isinstance(event := waiting.pop(0), ev.Dealt):
            state.deal_hole("".join(event.down + event.up), places[event.seat])
        elif state.bring_in and not state.can_deal_board():
            raise Departure("stud's shared card, for which it does not count unknown burns")
        else:
            state.deal_board("".join(event.cards))


def compare(setup, hand):
    replayer = open_hand(hand, BOOK)
    table, waiting = replayer.table, []
    if any(type(event) is ev.Posted and event.all_in for event in hand.events):
        raise Departure("short blind or bring-in")
    state = their_state(setup, table)
    places = {player.seat: place for place, player in enumerate(table.order)}
    for position, event in replayer.steps():
        if isinstance(event, ev.Dealt | ev.BoardDealt):
            waiting.append(event)
        act(state, event)
        if isinstance(event, ev.Action) and table.round.active == 1 and not table.turn:
            check_alone(state)
        deal_out(state, waiting, places)
        if isinstance(following := hand.events[(position + 1) % len(hand.events)], ev.Action):
            compare_turn(table, state, following)
    compare_results(replayer.settle(), state)


def compare_results(replayer, state):
    table, division = replayer.table, replayer.settlement.division
    agree("the hand being over", True, not state.status)
    if len(table.game.halves) > 1 and len(division) > 1:
        raise Departure("hi-lo side pot")
    shares = [[n for portion in pot for n in portion.shares.values()] for pot in division]
    odd_chips = table.header.chip * sum(len(pot) for pot in shares if len(pot) > 1)
    nets = replayer.nets()
    for player, payoff in zip(table.order, state.payoffs, strict=True):
        if abs(nets[player.seat][1] - payoff) > odd_chips:
            agree(f"{player.name}'s net", nets[player.seat][1], payoff)


def outcome(seed):
    """`agreed`, or the departure at which the comparison stopped. Raises on a disagreement."""
    setup, hand = deal(seed)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of cards that come again in a draw.
            compare(setup, hand)
    except Departure as departure:
        return f"left out: {departure}"
    except (Disagreement, ValueError) as error:
        raise Disagreement(f"{error}\nseed {seed}\n{write_sheet(hand)}") from error
    return "agreed"


def main(hands, first_seed=0):
    tally = Counter()
    for seed in range(first_seed, first_seed + hands):
        try:
            tally[outcome(seed)] += 1
        except Disagreement as error:
            tally["DISAGREED"] += 1
            print(error, flush=True)
    for result, count in tally.most_common():
        print(f"{count:>9,} {result}")
    return bool(tally["DISAGREED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
