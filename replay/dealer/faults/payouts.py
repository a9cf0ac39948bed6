"""Faults at the showdown and in the payouts."""

from random import Random

from attrs import evolve

from ledger.events import (
    Action,
    BetReturned,
    CashedOut,
    Dealt,
    Discarded,
    Event,
    Folded,
    HouseMoneyAdded,
    Mucked,
    PotStated,
    Raked,
    Shown,
    Won,
)
from ledger.money import Chips
from replay.dealer.dealer import Dealer
from replay.dealer.faults import needs
from replay.dealer.faults.needs import POTS, SPLITS
from replay.dealer.faults.recipe import Events, chip_of, edit, places, replaced, slip
from replay.dealer.lineup import with_short_stacks
from replay.dealer.players import PASSIVE, WILD, Style
from replay.dealer.setup import Setup
from replay.settlement.settlement import Settlement


def _towards_a_tie(dealer: Dealer, event: Event, rng: Random) -> Events | None:
    """The last two players get the same ranks and keep them, while the others fold."""
    table, offer = dealer.table, dealer.offer
    *others, twin, last = table.order
    if isinstance(event, Dealt) and event.seat == last.seat:
        down, up = twin.down[len(last.down) :], twin.up[len(last.up) :]
        cards = dealer.stub.take_ranks(down + up)
        dealt = Dealt(last.seat, cards[: len(down)], cards[len(down) :]) if cards else event
        # With no small blind to leave behind, a pot that two players built may always be even.
        needs_odd_chip = not (others and table.small_blind) and not last.cards
        return [HouseMoneyAdded(chip_of(dealer)), dealt] if needs_odd_chip else [dealt]
    if isinstance(event, Discarded):
        return [Discarded(event.seat, ())]
    if offer and isinstance(event, Action) and table.players[event.seat] in others:
        return [offer.moves[0]]
    return [offer.moves[-1]] if offer and isinstance(event, Folded) else None


def _move_between_two_winners(dealer: Dealer, chips: Chips, rake: Chips = 0) -> Events:
    """Take `chips` from the first winner for the second, and `rake` from each."""
    (first_at, first), (second_at, second) = places(dealer, Won)
    raked: Events = [Raked(2 * rake)] if rake else []
    changes: dict[int, Events] = {
        first_at: [*raked, evolve(first, amount=first.amount - chips - rake)],
        second_at: [evolve(second, amount=second.amount + chips - rake)],
    }
    return replaced(dealer, changes)


def _two_shares(dealer: Dealer) -> list[Chips] | None:
    """In whole chips, if there was one pot and two players tied for every part of it."""
    shares = [win.amount // chip_of(dealer) for _, win in places(dealer, Won) if win.pot is None]
    if len(shares) != 2 or abs(shares[0] - shares[1]) > 1:
        return None
    (portions,) = Settlement(dealer.table, finished=True).division
    return shares if all(len(portion.shares) == 2 for portion in portions) else None


@edit("wrong-odd-chip", needs=(POTS, SPLITS, needs.ODD_CHIP_RULE), steer=_towards_a_tie)
def give_the_odd_chip_away(dealer: Dealer, rng: Random) -> Events | None:
    shares = _two_shares(dealer)
    if not shares or shares[0] == shares[1]:
        return None
    return _move_between_two_winners(dealer, (shares[0] - shares[1]) * chip_of(dealer))


@edit("wrong-payout", needs=(POTS, SPLITS), steer=_towards_a_tie)
def split_unevenly(dealer: Dealer, rng: Random) -> Events | None:
    shares = _two_shares(dealer)
    if not shares or shares[0] < 40:
        return None
    return _move_between_two_winners(dealer, shares[0] // 8 * chip_of(dealer))


def _with_fine_chips(setup: Setup, rng: Random) -> Setup:
    return evolve(setup, header=evolve(setup.header, chip=1))


@edit(
    "uneven-rake",
    needs=(POTS, SPLITS, needs.OPEN_RAKE, needs.UNEVEN_RAKE),
    arrange=_with_fine_chips,
    steer=_towards_a_tie,
    style=Style(folds=0, raises=0.7, shoves=0),
)
def rake_one_winner_harder(dealer: Dealer, rng: Random) -> Events | None:
    shares = _two_shares(dealer)
    if not shares or shares[0] < 1_000:
        return None
    return _move_between_two_winners(dealer, shares[0] // 120, rake=shares[0] // 25)


def _only_win(dealer: Dealer) -> tuple[int, Won] | None:
    wins = places(dealer, Won)
    return wins[0] if len(wins) == 1 and wins[0][1].amount >= 10 * chip_of(dealer) else None


@edit("wrong-payout")
def pay_a_cashed_out_player(dealer: Dealer, rng: Random) -> Events | None:
    if not (found := _only_win(dealer)):
        return None
    at, win = found
    return replaced(dealer, {at: [CashedOut(win.seat, win.amount // 2), win]})


def _with_rake_unstated(setup: Setup, rng: Random) -> Setup:
    return evolve(setup, header=evolve(setup.header, rake_unstated=True))


@edit("chips-not-conserved")
@edit("rake-not-stated", needs=(POTS, needs.OPEN_RAKE), arrange=_with_rake_unstated)
def lose_a_chip(dealer: Dealer, rng: Random) -> Events | None:
    if not (found := _only_win(dealer)):
        return None
    at, win = found
    return replaced(dealer, {at: [evolve(win, amount=win.amount - chip_of(dealer))]})


def _in_a_tournament(setup: Setup, rng: Random) -> Setup:
    return evolve(setup, header=evolve(setup.header, tournament="", scale=0, currency=None))


def _with_rake_known(setup: Setup, rng: Random) -> Setup:
    """Without a schedule, only a tournament says what the rake must be."""
    return setup if setup.book.rake else _in_a_tournament(setup, rng)


@edit("wrong-rake", arrange=_with_rake_known)
def rake_a_chip_more(dealer: Dealer, rng: Random) -> Events | None:
    if not (found := _only_win(dealer)):
        return None
    (at, win), chip, drops = found, chip_of(dealer), places(dealer, Raked)
    rake = Raked(chip + sum(raked.amount for _, raked in drops))
    changes: dict[int, Events] = {raked_at: [] for raked_at, _ in drops}
    return replaced(dealer, changes | {at: [rake, evolve(win, amount=win.amount - chip)]})


@edit("wrong-uncalled-bet")
def return_a_chip_too_few(dealer: Dealer, rng: Random) -> Events | None:
    for at, back in places(dealer, BetReturned):
        if back.amount > chip_of(dealer):
            return replaced(dealer, {at: [evolve(back, amount=back.amount - chip_of(dealer))]})
    return None


def _losing_shows(dealer: Dealer) -> list[tuple[int, Shown]]:
    winners = {win.seat for _, win in places(dealer, Won)}
    return [(at, show) for at, show in places(dealer, Shown) if show.seat not in winners]


@edit("wrong-winner")
def push_the_pot_to_a_loser(dealer: Dealer, rng: Random) -> Events | None:
    if not (losers := _losing_shows(dealer)):
        return None
    at, win = places(dealer, Won)[-1]
    return replaced(dealer, {at: [evolve(win, seat=rng.choice(losers)[1].seat)]})


@edit("premature-payout")
def pay_before_the_last_fold(dealer: Dealer, rng: Random) -> Events | None:
    if not (actions := places(dealer, Action)):
        return None
    at, last = actions[-1]
    faced_a_bet = isinstance(last, Folded) and isinstance(dealer.events[at + 1], BetReturned)
    # If a showdown follows, the record may as well mean that the bet was taken back.
    return replaced(dealer, {at: []}) if faced_a_bet and not places(dealer, Shown) else None


@edit("pot-misstated")
def announce_the_wrong_pot(dealer: Dealer, rng: Random) -> Events:
    paid_in = sum(player.paid_in for player in dealer.table.order)
    return [*dealer.events, PotStated(paid_in + chip_of(dealer))]


@slip("winner-mucked", Shown, style=PASSIVE)
def muck_the_best_hand(dealer: Dealer, show: Shown, rng: Random) -> Events | None:
    if any(player.tabled for player in dealer.table.order):
        return None
    main_pot = Settlement(dealer.table, finished=True).contests[0]
    return [Mucked(show.seat)] if main_pot.possible_winners == {show.seat} else None


def _with_all_ins_to_show(setup: Setup, rng: Random) -> Setup:
    return with_short_stacks(_in_a_tournament(setup, rng), rng)


@edit(
    "hand-not-shown", needs=(POTS, needs.ALL_INS_SHOWN), arrange=_with_all_ins_to_show, style=WILD
)
def muck_when_all_in(dealer: Dealer, rng: Random) -> Events | None:
    losers = _losing_shows(dealer)
    if not losers or sum(player.live and not player.all_in for player in dealer.table.order) > 1:
        return None
    at, show = losers[0]
    return replaced(dealer, {at: [Mucked(show.seat)]})
