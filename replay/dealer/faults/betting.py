"""Faults in the betting and the forced bets."""

from random import Random

from attrs import evolve

from ledger.events import (
    Action,
    Bet,
    BoughtIn,
    BroughtIn,
    Called,
    Checked,
    Dealt,
    Folded,
    Post,
    Posted,
    RaiseCapHit,
    Raised,
)
from ledger.money import Chips
from replay.dealer.dealer import Dealer
from replay.dealer.faults import needs
from replay.dealer.faults.needs import LIMIT, POTS
from replay.dealer.faults.recipe import Events, as_dealt, chip_of, edit, slip
from replay.dealer.lineup import base_bet, with_short_stacks
from replay.dealer.players import WILD, Style
from replay.dealer.setup import Setup
from replay.table.round import Raising, Turn

_RAISING = Style(folds=0.05, raises=0.8, shoves=0)


def _turn(dealer: Dealer) -> Turn:
    turn = dealer.table.turn
    assert turn, "the dealer takes no action out of turn"
    return turn


def _wager_if(dealer: Dealer, raising: Raising, to: Chips) -> Events | None:
    """A wager that leaves the player some chips, made while raising is in that state."""
    turn, round = _turn(dealer), dealer.table.round
    if turn.raising is not raising or turn.bring_in or not round.level < to < turn.all_in:
        return None
    return [dealer.wager(to)]


@slip("out-of-turn", Folded, Checked, Called)
def act_too_soon(dealer: Dealer, action: Action, rng: Random) -> Events | None:
    table, round = dealer.table, dealer.table.round
    if round.bring_in or (len(round.openers) > 1 and not round.started):
        return None
    place = table.order.index(table.players[action.seat])
    for player in table.order[place + 1 :] + table.order[:place]:
        if player.live and player.seen < round.level:
            call = round.call_for(player)
            early = Called(player.seat, call) if call else Checked(player.seat)
            return [early, action] if call < player.behind else None
    return None


@slip("illegal-check", Called)
def check_facing_a_bet(dealer: Dealer, call: Called, rng: Random) -> Events:
    return [Checked(call.seat)]


@slip("needless-fold", Checked, needs=(POTS, needs.TOURNAMENT))
def fold_for_nothing(dealer: Dealer, check: Checked, rng: Random) -> Events:
    return [Folded(check.seat)]


@slip("raise-past-cap", Action, needs=(POTS, LIMIT, needs.CAP), style=_RAISING)
def raise_once_more(dealer: Dealer, _: Action, rng: Random) -> Events | None:
    return _wager_if(dealer, Raising.CAPPED, _turn(dealer).least)


@slip("wrong-cap", Raised, needs=(POTS, LIMIT))
def cap_too_soon(dealer: Dealer, raised: Raised, rng: Random) -> Events | None:
    early = 0 < dealer.table.round.count < dealer.table.book.raise_cap
    return [raised, RaiseCapHit(raised.to)] if early else None


@slip("raise-not-reopened", Action, arrange=with_short_stacks, style=Style(0.05, 0.4, 0.1))
def raise_a_short_all_in(dealer: Dealer, _: Action, rng: Random) -> Events | None:
    has_opponent = dealer.table.round.active > 1 or len(dealer.table.order) == 2
    return _wager_if(dealer, Raising.NOT_REOPENED, _turn(dealer).least) if has_opponent else None


@slip("needless-raise", Action, arrange=with_short_stacks, style=WILD)
def raise_nobody(dealer: Dealer, _: Action, rng: Random) -> Events | None:
    return _wager_if(dealer, Raising.NOBODY_TO_CALL, _turn(dealer).least)


@slip("wrong-bet-size", Bet, Raised, needs=(POTS, LIMIT))
@slip("over-pot-limit", Bet, Raised, needs=(POTS, needs.POT_LIMIT))
def wager_too_much(dealer: Dealer, wager: Action, rng: Random) -> Events | None:
    table, most = dealer.table, _turn(dealer).most
    if table.round.covers_everyone(table.players[wager.seat], most):
        return None  # No opponent could tell the difference.
    return _wager_if(dealer, Raising.OPEN, most + chip_of(dealer) * rng.randint(1, 3))


@slip("raise-too-small", Bet, Raised, needs=(POTS, needs.BIG_BET))
def wager_too_little(dealer: Dealer, wager: Action, rng: Random) -> Events | None:
    table, to = dealer.table, _turn(dealer).least - chip_of(dealer)
    if table.round.covers_everyone(table.players[wager.seat], to):
        return None
    return _wager_if(dealer, Raising.OPEN, to)


def _with_low_maximum(setup: Setup, rng: Random) -> Setup:
    maximum = base_bet(setup.header) * rng.randint(4, 12)
    return evolve(setup, header=evolve(setup.header, maximum=maximum))


def _with_stacks_as_the_only_limit(setup: Setup, rng: Random) -> Setup:
    return with_short_stacks(evolve(setup, header=evolve(setup.header, maximum=None)), rng)


def _past_all_in(dealer: Dealer) -> Bet | Raised | None:
    """A wager that is too much for the player, though not for the betting structure."""
    turn = _turn(dealer)
    to = max(turn.least, turn.all_in + chip_of(dealer))
    fits = to in turn.sizes if turn.sizes else to <= turn.most
    return dealer.wager(to) if fits and not turn.bring_in else None


@slip("over-maximum", Bet, Raised, arrange=_with_low_maximum, style=_RAISING)
def pass_the_maximum(dealer: Dealer, _: Action, rng: Random) -> Events | None:
    wager = _past_all_in(dealer)
    return [wager] if wager else None


@slip("over-stack", Bet, Raised, arrange=_with_stacks_as_the_only_limit, style=_RAISING)
def go_to_the_pocket(dealer: Dealer, action: Action, rng: Random) -> Events | None:
    player, wager = dealer.table.players[action.seat], _past_all_in(dealer)
    if not wager or _turn(dealer).all_in < player.put + player.behind:
        return None
    return [evolve(wager, all_in=True)]


@slip("wrong-call-amount", Called)
def call_short(dealer: Dealer, call: Called, rng: Random) -> Events | None:
    chips = (call.amount or 0) - chip_of(dealer)
    return [Called(call.seat, chips)] if chips > 0 and not call.all_in else None


@slip("wrong-forced-bet", Posted)
def post_a_chip_too_many(dealer: Dealer, post: Posted, rng: Random) -> Events | None:
    if post.kind is not (Post.SMALL_BLIND if dealer.table.header.small_blind else Post.ANTE):
        return None
    return [evolve(post, amount=post.amount + chip_of(dealer))]


@slip("illegal-straddle", Dealt, needs=(POTS, needs.BLINDS, needs.STRADDLE_RULE))
def straddle_wrongly(dealer: Dealer, dealt: Dealt, rng: Random) -> Events | None:
    table, big_blind = dealer.table, dealer.table.header.big_blind
    if not big_blind or table.deal.places:
        return None
    # No book has a straddle from the middle seats, or one of three blinds from any.
    if middle := table.order[3:-1]:
        return [Posted(rng.choice(middle).seat, Post.STRADDLE, 2 * big_blind), dealt]
    return [Posted(table.order[-1].seat, Post.STRADDLE, 3 * big_blind), dealt]


@slip("wrong-bring-in", BroughtIn, needs=(needs.BRING_IN,))
def bring_in_from_another_seat(dealer: Dealer, opening: BroughtIn, rng: Random) -> Events:
    others = [player.seat for player in dealer.table.order if player.seat != opening.seat]
    return [evolve(opening, seat=rng.choice(others))]


def _with_short_buy(setup: Setup, rng: Random) -> Setup:
    buyer, chips = rng.choice(setup.seats), base_bet(setup.header) * rng.randint(4, 9)
    seats = [evolve(seated, stack=chips) if seated is buyer else seated for seated in setup.seats]
    return evolve(setup, seats=seats, buy_ins=(BoughtIn(buyer.seat, chips),))


edit("short-buy-in", needs=(POTS, LIMIT, needs.BUY_IN_RULE), arrange=_with_short_buy)(as_dealt)
