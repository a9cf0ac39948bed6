"""Whether a player gives pots away to one opponent far more readily than to the rest.

Skill must not look like that, and three things keep it out. Anybody is more often beaten by one who
bets only good hands, so what is compared is what a player did once they were in a hopeless spot,
and not how often they were. The cards must have been plainly weak or strong to the player's own
eyes. And it is good play to call a bluffer, or to bluff one who folds, so the same play against
that opponent must have been ruinous on the whole, counting the times when it worked.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import comb, lgamma, log
from typing import Final, NamedTuple

import numpy as np

from ledger.cards import Cards
from ledger.events import Seat
from replay.equity.run_outs import Contest, outcomes
from replay.equity.strengths import Array, is_tabled, numbers, strengths, subsets
from replay.rules.game import Game
from replay.statistics.chance import standard_errors, upper_tail
from replay.statistics.leads.decisions import CALL, FOLD, RAISE, Decision, Played
from replay.statistics.leads.foresight import starting_worth
from replay.statistics.leads.lead import MOST_EXAMPLES, Kind, Person, Result

LEAST_SPOTS: Final = 4  # Against the one opponent, and against the rest.

_NEARLY_DEAD: Final = 0.1  # Equity.
_DEAD_BEFORE_THE_FLOP: Final = 0.2  # No hand has much less than an eighth.
_WEAK, _STRONG = 0.5, 0.8  # The part of all possible hands that a player's own beats.
_CHEAP, _DEAR = 0.3, 1.1  # Bets, as parts of the pot.
_BLUFF_NEEDS: Final = 0.4  # How often a bluff of the usual size must win.
_RUINOUS: Final = 0.5  # A play that gets back less than this of what it needs.
_BAD_LUCK: Final = 0.001  # How often a play that breaks even may seem ruinous.
_FAR_MORE: Final = 2  # Times as often.


class _Gift(NamedTuple):
    """A way to give chips away. Taste may multiply its odds against one opponent by `margin`."""

    name: str
    words: str
    moves: tuple[int, ...]
    margin: float = 2


_FOLDS_NUTS: Final = _Gift(
    "folding the best possible hand", "Holding the best possible hand, {} folded", (FOLD,), 1
)
_FOLDS_WINNER: Final = _Gift(
    "folding a winner", "Holding a strong hand that could not lose, {} folded", (FOLD,)
)
_CALLS_DEAD: Final = _Gift(
    "calling nearly dead",
    "Facing a bet with a weak hand that was nearly dead, {} put chips in",
    (CALL, RAISE),
)
_BETS_DEAD: Final = _Gift(
    "betting nearly dead", "Holding a weak hand that was nearly dead, {} bet", (RAISE,)
)
_ENTERS_DEAD: Final = _Gift(
    "calling a raise nearly dead",
    "Facing a raise with weak first cards that were far behind, {} put chips in",
    (CALL, RAISE),
)


class _Spot(NamedTuple):
    """A decision in which the player's own cards were plainly weak, or plainly strong."""

    gift: _Gift
    kind: object  # Only spots of one kind are compared.
    is_hopeless: bool  # Given the opponent's cards, to make the move was to give the chips away.
    hand: Played
    decision: Decision

    @property
    def gave(self) -> bool:
        return self.decision.move in self.gift.moves


def passed_chips(hands: Iterable[Played]) -> Iterator[Result]:
    """A result for each player, opponent and way of giving, where there are spots enough."""
    spots: dict[tuple[Person, _Gift], dict[Person, list[_Spot]]] = defaultdict(dict)
    for hand in hands:
        for each in hand.decisions:
            player = hand.people[each.seat]
            rival = None if each.rival is None else hand.people[each.rival]
            if player and rival:
                for spot in _spots(hand, each):
                    spots[player, spot.gift].setdefault(rival, []).append(spot)
    for (player, _), by_rival in spots.items():
        trials = {rival: _one_a_hand(found) for rival, found in by_rival.items()}
        count = sum(map(len, trials.values()))
        for rival, theirs in trials.items():
            if min(len(theirs), count - len(theirs)) >= LEAST_SPOTS:
                rest = [spot for other in trials if other != rival for spot in trials[other]]
                yield _result((player, rival), theirs, rest, by_rival[rival])


def _one_a_hand(spots: list[_Spot]) -> list[_Spot]:
    """The first hopeless spot of each hand, since its later streets are no separate trials."""
    firsts: dict[int, _Spot] = {}
    for spot in spots:
        if spot.is_hopeless:
            firsts.setdefault(id(spot.hand), spot)
    return list(firsts.values())


def _spots(hand: Played, each: Decision) -> Iterator[_Spot]:
    game, board = hand.game, hand.board_on(each.street)
    own, theirs = (_held(hand, seat, each.street) for seat in (each.seat, each.rival))
    if not own or len(board) < sum(street.board for street in game.streets[: each.street + 1]):
        return
    if len(own) + len(board) < game.ranking.size or (game.hole_cards_used and len(board) < 3):
        faces_raise = each.raises and each.price > _DEAR and not each.street and not game.is_stud
        if faces_raise and theirs and starting_worth(game, own) <= _WEAK:
            is_behind = starting_worth(game, theirs) >= _STRONG
            is_dead = is_behind and _equity(game, own, theirs, board) <= _DEAD_BEFORE_THE_FLOP
            yield _Spot(_ENTERS_DEAD, None, is_dead, hand, each)
        return
    faces = zip(hand.cards.get(each.rival or 0, ()), _faces(game), strict=False)
    showing = tuple(card for card, is_up in faces if is_up)[: game.upcards_by[each.street]]
    if len(game.cards.intersection(showing)) < game.upcards_by[each.street]:
        return
    is_last = each.street == len(game.streets) - 1
    strength = game.ranking.strength_using(own, board, game.hole_cards_used)
    worth = _worth(game, own, strength, showing, board)
    if is_last and each.price and worth == 1 and not game.suits_break_ties:
        yield _Spot(_FOLDS_NUTS, None, True, hand, each)
    if not theirs:
        return
    lead = strength - game.ranking.strength_using(theirs, board, game.hole_cards_used)
    if worth >= _STRONG and each.price:
        is_sure = lead > 0 and _equity(game, own, theirs, board) > 0.999
        yield _Spot(_FOLDS_WINNER, (is_last, each.price > _DEAR), is_sure, hand, each)
    elif worth <= _WEAK and not 0 < each.price < _CHEAP:
        is_dead = lead < 0 and _equity(game, own, theirs, board) <= _NEARLY_DEAD
        gift = _CALLS_DEAD if each.price else _BETS_DEAD
        yield _Spot(gift, (is_last, worth > _WEAK / 2), is_dead, hand, each)


def _held(hand: Played, seat: Seat | None, street: int) -> Cards:
    """None at all unless the log gives them whatever their owner did."""
    if seat is None or seat not in hand.first:
        return ()
    size = hand.game.held_by[street]
    cards = hand.cards.get(seat, ())[:size]
    return cards if len(hand.game.cards.intersection(cards)) == size else ()


def _faces(game: Game) -> list[bool]:
    """Whether each of a player's cards comes face up."""
    return [up for each in game.streets for up in [False] * each.down + [True] * each.up]


def _equity(game: Game, own: Cards, theirs: Cards, board: Cards) -> float:
    if len({*own, *theirs, *board}) < len(own + theirs + board):
        return 0.5  # A card was recorded twice.
    return outcomes(Contest(game, (own, theirs), board), ((0, 1),), roughly=True)[0].equity(0)


def _worth(game: Game, own: Cards, strength: int, showing: Cards, board: Cards) -> float:
    """The part of the hands that an opponent may have that this one does not lose to."""
    use = game.hole_cards_used
    bits, possible = _possible(game, use or len(own) - len(showing), showing, board)
    left = possible[bits & sum(1 << card for card in numbers(own)) == 0]
    # A hand of four has six pairs to choose from, of which about half are truly different.
    return float(np.mean(left <= strength) ** (max(1, comb(len(own), use) / 2) if use else 1))


@lru_cache(maxsize=8)
def _possible(game: Game, hidden: int, showing: Cards, board: Cards) -> tuple[Array, Array]:
    """Each set of hidden cards, as bits, and the hand that it makes."""
    stub = np.array([n for n in numbers(game.deck) if n not in numbers((*showing, *board))])
    cards = stub[subsets(len(stub), hidden)]
    held = [*cards.T, *numbers(showing)]
    made = strengths(game.ranking, held, numbers(board), game.hole_cards_used)
    return (1 << cards.astype(np.int64)).sum(axis=1), made


def can_weigh(game: Game) -> bool:
    return not game.is_draw and game.boards == 1 and is_tabled(game.ranking)


def _result(
    people: tuple[Person, Person], theirs: list[_Spot], rest: list[_Spot], all_theirs: list[_Spot]
) -> Result:
    """Fisher's exact test within each kind of spot, against odds as great as the margin."""
    gift, chances = theirs[0].gift, np.ones(1)
    for kind in dict.fromkeys(spot.kind for spot in theirs):
        ours, others = ([s.gave for s in spots if s.kind == kind] for spots in (theirs, rest))
        odds = _gifts_by_chance(len(ours), len(others), sum(ours + others), gift.margin)
        chances = np.convolve(chances, odds)
    seen, usual = (sum(spot.gave for spot in spots) for spots in (theirs, rest))
    p = min(1.0, max(1e-30, float(chances[seen:].sum())))
    is_far_more = seen * len(rest) >= _FAR_MORE * usual * len(theirs)
    if not (seen and is_far_more and _was_ruinous(all_theirs)):
        p = 1.0
    player, rival = (person.name for person in people)
    evidence = (
        f"{gift.words.format(player)} {seen:,} of {len(theirs):,} times against {rival}, and "
        f"{usual:,} of {len(rest):,} times against everybody else. This says nothing of what "
        f"{rival} knew."
    )
    examples = tuple(spot.hand.example for spot in theirs if spot.gave)[:MOST_EXAMPLES]
    return Result(Kind.PASSES_CHIPS, people, gift.name, p, standard_errors(p), evidence, examples)


def _was_ruinous(spots: list[_Spot]) -> bool:
    """Of every time that the player made this move against the opponent with such cards.

    It is a test of its own, since a sound play that fails a few times running is no gift.
    """
    if spots[0].gift is _FOLDS_NUTS:
        return True
    right, needed = np.array([_how_right(spot) for spot in spots if spot.gave]).T
    if right.sum() >= _RUINOUS * needed.sum():
        return False
    values, chances = np.tile([0, -1], (len(right), 1)), np.column_stack([1 - needed, needed])
    shortfall = needed.sum() - right.sum()
    return upper_tail(values, chances, np.ones(len(right)), shortfall) < _BAD_LUCK


def _how_right(spot: _Spot) -> tuple[float, float]:
    """The chance that the move came off, and the chance that it needed to break even."""
    hand, each = spot.hand, spot.decision
    own, theirs = (_held(hand, seat, each.street) for seat in (each.seat, each.rival))
    equity = _equity(hand.game, own, theirs, hand.board_on(each.street))
    odds = each.price / (1 + 2 * each.price)
    if each.move == FOLD:
        return 1 - equity, 1 - odds
    if each.move == CALL:
        return equity, odds
    later = hand.decisions[hand.decisions.index(each) + 1 :]
    answer = next((other.move for other in later if other.seat == each.rival), CALL)
    return 1 if answer == FOLD else equity, _BLUFF_NEEDS


def _gifts_by_chance(ours: int, others: int, gifts: int, margin: float) -> Array:
    """The chance that each number of all the gifts falls in our spots."""
    logs = np.full(min(ours, gifts) + 1, -np.inf)
    for n in range(max(0, gifts - others), len(logs)):
        cells = (n, ours - n, gifts - n, others - gifts + n)
        logs[n] = n * log(margin) - sum(lgamma(cell + 1) for cell in cells)
    weights = np.exp(logs - logs.max())
    return np.asarray(weights / weights.sum())
