"""The cards that came after the last decision, against the odds that they had."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from operator import itemgetter
from typing import Any, Final

from ledger.cards import Cards
from ledger.events import CashedOut, Won
from replay.equity.all_ins import AllIn, has_cards_enough
from replay.equity.run_outs import Contest, Outcomes, Shares, outcomes, shares_on
from replay.judging.replayer import Replayer
from replay.statistics.chance import Odds, draws, mean, variance
from replay.statistics.fairness.evidence import Luck, Part, RunOut, Sample, Test

_WON: Final = "won {seen} of {count} all-ins, against {expected} expected"
_PAIRED: Final = "the last cards paired {who} {seen} times in {count}, against {expected} expected"

WINNERS: Final = Test(
    Part.RUN_OUTS,
    "all-in winners",
    "the winners of {count} all-ins had {seen} equity on average, against {expected} expected",
    averaged=True,
)
FAVOURITES: Final = Test(Part.RUN_OUTS, "favourites against underdogs", f"favourites {_WON}")
PLAYERS: Final = Test(Part.RUN_OUTS, "a player's all-ins", f"{{who}} {_WON}")
UNDERDOGS_PAIR: Final = Test(
    Part.RUN_OUTS, "underdogs' last cards", _PAIRED.replace("{who}", "the underdog")
)
PLAYERS_PAIR: Final = Test(Part.RUN_OUTS, "a player's last cards", _PAIRED)

# Players fold poor cards, so a stub is a little richer in good ones than the unseen cards are.
# For each card that was folded unseen, a mean may be out by so many standard deviations.
_BUNCHING: Final = 0.002
_PAIR_BUNCHING: Final = 0.003
_MOST_POINTS: Final = 120  # On a chart.
_MOST_CHARTED: Final = 12  # Players.


def count_run_outs(sample: Sample, replayer: Replayer, all_in: AllIn) -> bool:
    """Count each board as it came, given those before it. False if the record lacks any card."""
    table, game = replayer.table, all_in.game
    finals = [table.players[seat].cards for seat in all_in.seats]
    boards = table.deal.boards()
    if not all_in.hands or not has_cards_enough(all_in) or not _is_whole(all_in, finals, boards):
        return False
    names, dealer = [table.name(seat) for seat in all_in.seats], table.header.dealer
    starts, dead = all_in.boards * len(boards), all_in.dead.union(*all_in.boards)
    for start, board in zip(starts, boards, strict=False):
        contest = Contest(game, all_in.hands, start, dead.difference(start))
        [pot] = outcomes(contest, (tuple(range(len(names))),))
        shares = shares_on(game, finals, board)
        equities = [pot.equity(at) for at in range(len(names))]
        # Sampling errors are independent, but one match-up may come again and again.
        leeway = _BUNCHING * all_in.unseen + (1 / sqrt(pot.sampled) if pot.sampled else 0)
        lucks = _count_shares(sample, dealer, names, pot, shares, leeway)
        favourite = _only(equities, max)
        if favourite is not None:
            _count(sample, (dealer, FAVOURITES, None), pot, itemgetter(favourite), shares, leeway)
        for at, (paired, odds) in enumerate(_pairings(contest, finals, board)):
            leeway = _PAIR_BUNCHING * all_in.unseen * sqrt(variance(odds))
            sample.tallies[dealer, PLAYERS_PAIR, names[at]].add(paired, odds, leeway)
            if at == _only(equities, min):
                sample.tallies[dealer, UNDERDOGS_PAIR, None].add(paired, odds, leeway)
        best = None if favourite is None else lucks[favourite]
        sample.run_outs.append(RunOut(table.header.time, lucks, best))
        sample.sizes[dealer, Part.RUN_OUTS] += 1
        dead = dead.union(board)
    return True


def doubt_run_out(sample: Sample, replayer: Replayer, all_in: AllIn) -> None:
    """Cards go unshown because they lost, so leaving such an all-in out would tilt the rest.

    Each test allows for whatever it might have added.
    """
    table, dealer = replayer.table, replayer.table.header.dealer
    paid = {event.seat for _, event in table.noted(Won)}
    is_plain = len(paid) == 1 and not table.noted(CashedOut)
    for test in (WINNERS, FAVOURITES, UNDERDOGS_PAIR):
        sample.tallies[dealer, test, None].doubt(-1, 1)
    for seat in all_in.seats:
        luck = (-1, 1) if not is_plain else (0, 1) if seat in paid else (-1, 0)
        sample.tallies[dealer, PLAYERS, table.name(seat)].doubt(*luck)
        sample.tallies[dealer, PLAYERS_PAIR, table.name(seat)].doubt(-0.5, 1)


def _is_whole(all_in: AllIn, finals: list[Cards], boards: list[Cards]) -> bool:
    game = all_in.game
    if len(boards) < game.boards or any(len(board) != game.board_size for board in boards):
        return False
    if any(len(cards) != game.held_by[-1] for cards in finals):
        return False
    out = {card for cards in (*all_in.hands, *all_in.boards) for card in cards}
    later = [card for cards in (*finals, *boards) for card in cards if card not in out]
    due = len(finals) * (game.held_by[-1] - len(all_in.hands[0]))
    due += len(boards) * (game.board_size - len(all_in.boards[0]))
    return len((game.cards - all_in.dead).intersection(later)) == len(later) == due


def _only(equities: list[float], end: Callable[[list[float]], float]) -> int | None:
    """The contender with the most equity or the least, unless two share it."""
    found = [at for at, equity in enumerate(equities) if abs(equity - end(equities)) < 1e-9]
    return found[0] if len(found) == 1 else None


def _count_shares(
    sample: Sample,
    dealer: str | None,
    names: list[str],
    pot: Outcomes,
    shares: Shares,
    leeway: float,
) -> tuple[Luck, ...]:
    equities = [pot.equity(at) for at in range(len(names))]

    def winners_equity(each: Shares) -> float:
        return sum(share * equity for share, equity in zip(each, equities, strict=True))

    _count(sample, (dealer, WINNERS, None), pot, winners_equity, shares, leeway)
    lucks = []
    for at, name in enumerate(names):
        odds = _count(sample, (dealer, PLAYERS, name), pot, itemgetter(at), shares, leeway)
        lucks.append(Luck(name, shares[at], mean(odds), variance(odds)))
    return tuple(lucks)


def _count(
    sample: Sample,
    subject: tuple[str | None, Test, str | None],
    pot: Outcomes,
    measure: Callable[[Shares], float],
    shares: Shares,
    leeway: float,
) -> Odds:
    """`leeway` is in standard deviations."""
    chances: dict[float, float] = defaultdict(float)
    for each, chance in pot.chances.items():
        chances[round(measure(each), 9)] += chance
    odds = tuple(sorted(chances.items()))
    sample.tallies[subject].add(measure(shares), odds, leeway * sqrt(variance(odds)))
    return odds


def _pairings(contest: Contest, finals: list[Cards], board: Cards) -> Iterator[tuple[int, Odds]]:
    """Whether the river paired each contender's cards; in stud, how many later cards did."""
    stub = contest.stub()
    if board:
        before = {card for cards in (*finals, board[:-1]) for card in cards}
        stub = [card for card in stub if card not in before]
    for then, final in zip(contest.hands, finals, strict=True):
        ranks = {card[0] for card in (final if board else then)}
        last = board[-1:] or [card for card in final if card not in then]
        outs = sum(card[0] in ranks for card in stub)
        yield sum(card[0] in ranks for card in last), draws(len(stub), outs, len(last))


def through_time(run_outs: Sequence[RunOut]) -> list[dict[str, Any]]:
    """Running totals for the favourites, and then for the players with the most all-ins."""
    if all(each.time for each in run_outs):
        run_outs = sorted(run_outs, key=lambda each: each.time or "")
    players: dict[str, list[tuple[str | None, Luck]]] = defaultdict(list)
    for each in run_outs:
        for luck in each.contenders:
            players[luck.name].append((each.time, luck))
    favourites = [(each.time, each.favourite) for each in run_outs if each.favourite]
    regulars = sorted(players, key=lambda name: -len(players[name]))[:_MOST_CHARTED]
    lines = [(None, favourites), *((name, players[name]) for name in regulars)]
    return [{"player": name, "points": list(_points(lucks))} for name, lucks in lines if lucks]


def _points(lucks: Sequence[tuple[str | None, Luck]]) -> Iterator[dict[str, Any]]:
    won = expected = spread = 0.0
    step = -(-len(lucks) // _MOST_POINTS)
    for count, (time, luck) in enumerate(lucks, 1):
        won, expected, spread = won + luck.won, expected + luck.expected, spread + luck.variance
        if count % step == 0 or count == len(lucks):
            totals = {"actual": won, "expected": expected, "deviation": sqrt(spread)}
            yield {"all_ins": count, "time": time} | {k: round(v, 3) for k, v in totals.items()}
