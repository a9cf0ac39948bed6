"""Short blinds, side pots, and pots that do not divide evenly."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Final, TypeAlias

from ledger.cards import RANKS, Cards
from ledger.money import Chips
from replay.conformance.places.deals import any_deal, ranked_deal, strengths
from replay.conformance.places.scripts import script
from replay.conformance.plan import BET, DEEP, Plan, Spread, deep
from replay.conformance.play import Play
from replay.rules.game import Game

_DEEP: Final = DEEP * BET
_SHORT: Final = 2 * BET + 5  # With the next two, it leaves a chip over among two and among three.
_STEP: Final = 7

# For each player, the halves of the pot that they win or share, as in ("high", "low").
Outcome: TypeAlias = tuple[tuple[str, ...], ...]


def pile_in(play: Play, leaving: Mapping[int, int] | None = None) -> None:
    """Bet until every short stack is all-in. `leaving` gives the street on which a place folds."""
    table = play.table
    while not play.is_over:
        player = play.player
        shorts = [p.put + p.behind for p in table.order if p.live and (p.stack or 0) < _DEEP]
        target = max(shorts, default=0)
        if play.faces_a_bet and (leaving or {}).get(table.order.index(player), 99) <= table.street:
            play.fold()
        elif play.offer.cards or table.round.bring_in or target <= table.round.level:
            play.call()
        elif (player.stack or 0) >= _DEEP or not any((p.stack or 0) >= _DEEP for p in table.order):
            play.wager_near(target)
        else:
            play.call()


def _best_first(hands: Sequence[Cards], places: Sequence[int]) -> list[Cards]:
    """Give these places the hands, in that order."""
    return [hand for _, hand in sorted(zip(places, hands, strict=True))]


def short_blinds(spread: Spread, rng: Random) -> Iterator[Plan]:
    """The short stack has the best hand, so that the final stacks show what it could win."""
    game, header = spread.game, spread.table(deep(2)).header
    ante, small = header.ante or 0, BET // 2
    rule = "A short blind or ante wins only what it matches, and the others still owe the full bet"
    for players in (2, 3, 4):
        roles: dict[str, tuple[int, Sequence[Chips]]] = {}
        if header.big_blind:
            roles["small-blind"] = (int(players == 2), (1, small, BET - 1, BET))
            roles["big-blind"] = (int(players > 2), (2, small, small + 2, BET, BET + 1))
            roles["button"] = (players - 1, (3, BET - 1) if players > 2 else ())
        else:
            roles["ante"] = (0, sorted({max(1, ante - 3), ante, ante + 1}))
        if header.button_blind:
            roles["button-blind"] = (players - 1, (ante - 1, ante, ante + 3, ante + BET))
        for role, (place, sizes) in roles.items():
            for stack in sizes:
                for then in {2: ("",), 3: ("", "fold"), 4: ("min", "max"[: 3 * spread.pot_limit])}[
                    players
                ]:
                    hands, board = ranked_deal(game, rng, players)
                    hands.insert(place, hands.pop(0))
                    stacks = deep(players)
                    stacks[place] = stack
                    name = f"short-blind/{role}-of-{stack}-among-{players}-and-{then or 'call'}"
                    run = script(then) if then else Play.call_down
                    yield Plan(name, rule, stacks, run, "short_big_blind", hands, board)
    if header.big_blind:
        hands, board = ranked_deal(game, rng, 4)
        yield Plan("short-blind/both", rule, [3, 7, *deep(2)], hands=hands, board=board)
        yield Plan("short-blind/big-below-small", rule, [4, 2, *deep(2)], hands=hands, board=board)


def side_pots(spread: Spread, rng: Random) -> Iterator[Plan]:
    rule = "Each all-in tops a pot of its own, which only those who matched it can win"
    for players in sorted({3, 4, 5, min(7, spread.most_players), spread.most_players}):
        if players > spread.most_players:
            continue
        rising = [BET + 3 + _STEP * step for step in range(players)]
        tables = {
            "two-cover": [*rising[:-2], *deep(2)],
            "one-covers": [*rising[:-1], *deep(1)],
            "equal-all-ins": [rising[0], *rising[: players - 3], *deep(2)],
        }
        for table, stacks in tables.items():
            for winners in ("shortest-first", "longest-first", "any-order"):
                hands, board = ranked_deal(spread.game, rng, players)
                if winners == "any-order":
                    rng.shuffle(hands)
                elif winners == "longest-first":
                    hands.reverse()
                places = rng.sample(range(players), players)
                seated = [stack for _, stack in sorted(zip(places, stacks, strict=True))]
                name = f"side-pots/{players}-players-{table}-{winners}"
                yield Plan(name, rule, seated, pile_in, None, _best_first(hands, places), board)
    rule = "A folded hand wins nothing, and its chips stay in each pot that they reached"
    for street in spread.betting_streets[:3]:
        for players in (4, 5):
            if players <= spread.most_players:
                hands, board = ranked_deal(spread.game, rng, players)
                stacks = [_DEEP, BET + 3, *[9 * BET + 1] * (players - 4), *deep(2)]
                run = partial(_fold_between_all_ins, street=street)
                name = f"side-pots/best-of-{players}-folds-in-round-{street + 1}"
                yield Plan(name, rule, stacks, run, None, hands, board)


def _fold_between_all_ins(play: Play, street: int) -> None:
    """There is a bet on every street, and the first place folds to that of this one."""
    _bet_each_street(play, {0: street})


def _bet_each_street(play: Play, leaving: Mapping[int, int]) -> None:
    table = play.table
    while not play.is_over:
        leaves = leaving.get(table.order.index(play.player), 99) <= table.street
        if leaves or play.offer.cards or table.round.bring_in:
            play.fold()
        elif table.round.level:
            play.call()
        else:
            play.wager_near(BET + 1)


def split_pots(spread: Spread, rng: Random) -> Iterator[Plan]:
    game = spread.game
    if game.suits_break_ties:
        return
    for outcome, deals in _outcomes(spread, rng).items():
        for number, (hands, board) in enumerate(deals, 1):
            yield from _ways_to_split(spread, rng, outcome, number, hands, board)


def _outcomes(spread: Spread, rng: Random) -> dict[Outcome, list[tuple[list[Cards], Cards]]]:
    """Deals for each way to share a pot. A stud tie turns on suits, and needs several."""
    game, found = spread.game, dict[Outcome, list[tuple[list[Cards], Cards]]]()
    splits = len(game.halves) > 1
    each = (2 if splits else 4) if game.is_stud else 1 if splits else 2
    tables = (
        ((3, 2), (3, 3), (3, 0), (4, 3)) if splits else ((3, 2), (4, 3), (5, 4), (5, 2), (5, 3))
    )
    tries = 400 if game.is_stud else 100
    for players, twins in tables:
        for _ in range(tries if players <= spread.most_players else 0):
            hands, board = any_deal(game, rng, players, twins)
            if (
                twins
                and game.is_stud
                and game.halves[-1].ranking.low
                and _has_ace_or_top_pair(hands[0])
            ):
                continue  # No book says which card of such a low is the highest.
            won = _halves_won(game, hands, board)
            outcome = tuple(sorted(won, reverse=True))
            winners = sum(map(bool, won))
            if players == 4 and splits:
                wanted = any(sum(half.name in each for each in won) == 3 for half in game.halves)
            else:
                wanted = splits or winners == twins
            if wanted and len(found.setdefault(outcome, [])) < each:
                ordered = [hand for _, hand in sorted(zip(won, hands, strict=True), reverse=True)]
                found[outcome].append((ordered, board))
    return dict(sorted(found.items(), key=lambda item: (len(item[0]), item[0])))


def _has_ace_or_top_pair(hand: Cards) -> bool:
    ranks = [card[0] for card in hand]
    top = sorted(set(ranks), key=RANKS.index)[:5][-1]
    return "A" in ranks or ranks.count(top) > 1


def _halves_won(game: Game, hands: list[Cards], board: Cards) -> list[tuple[str, ...]]:
    values = [strengths(game, hand, board) for hand in hands]
    best = [max(half) for half in zip(*values, strict=True)]
    return [
        tuple(
            [h.name for h, own, top in zip(game.halves, value, best, strict=True) if own == top > 0]
        )
        for value in values
    ]


def _ways_to_split(
    spread: Spread, rng: Random, outcome: Outcome, number: int, hands: list[Cards], board: Cards
) -> Iterator[Plan]:
    """The winners' hands come first. Short stacks and dead money make the pots odd."""
    game, players, winners = spread.game, len(hands), sum(map(bool, outcome))
    splits, setting = len(game.halves) > 1, "stud_odd_chip" if game.is_stud else "odd_chip"
    rule = "Each pot is split on its own, and its odd chips go one each in the book's order"
    case = f"odd-chip/{winners}-of-{players}-tie-{number}"
    if splits:
        rule = "Each pot is halved on its own, and then each half is shared, with its odd chips"
        case = f"split-pot/{'-'.join('+'.join(won) or 'none' for won in outcome)}-{number}"

    def plan(name: str, stacks: Sequence[Chips], leaving: Sequence[int] = ()) -> Plan:
        places = rng.sample(range(players), players)
        if leaving:  # A small blind that folds is odd.
            places.remove(0)
            places.insert(winners, 0)
        seated = [stack for _, stack in sorted(zip(places, stacks, strict=True))]
        folds = dict(zip(places[winners:], leaving, strict=False))
        run = partial(_bet_each_street, leaving=folds) if leaving else pile_in
        return Plan(f"{case}/{name}", rule, seated, run, setting, _best_first(hands, places), board)

    losers = players - winners
    if losers:
        yield plan("dead-money", deep(players), spread.betting_streets[:losers])
    if losers > 1:
        shorts = [_SHORT + _STEP * step for step in range(losers)]
        yield plan("several-odd-pots", [*deep(winners), *shorts])
        yield plan("winner-is-all-in", [_SHORT, *deep(players - 2), _SHORT + _STEP])
    if splits:
        yield plan("winner-is-short", [_SHORT, *deep(players - 1)])
        yield plan("second-is-short", [_DEEP, _SHORT + 2, *deep(players - 2)])
    if losers < 2 or splits:
        for over in range(1, 4 if splits else winners):
            stack = 24 + over  # 24 divides among two, three or four.
            yield plan(f"all-in-for-{stack}", [*deep(players - 1), stack])
