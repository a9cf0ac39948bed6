"""A kill is posted when it was earned, and only then."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ledger.events import Betting, Post, Posted
from replay.checks.across_hands import KILL_NOT_EARNED, KILL_NOT_POSTED
from replay.checks.codes import Fault, moves_chips
from replay.judging.report import Finding
from replay.records.numbering import DAY
from replay.records.record import Record
from replay.settlement.settlement import Settlement

_SCOOP_IN_BIG_BETS = 5
_MOST_SPLITS = 8  # How far back to look for a first leg.


class Claim(NamedTuple):
    """Who had to kill, and who may have had to. Rooms count rake and blinds in different ways."""

    certain: str | None
    possible: set[str]


def kill_findings(
    later: Record, earlier: Iterator[Record], last_kill: Record | None
) -> Iterator[Finding]:
    """`earlier` gives the hands before, latest first, for as long as they are proved to join."""
    table, previous = later.table, next(earlier)
    in_play = table.book.kills and not table.header.site and table.header.betting is Betting.LIMIT
    if not in_play or _stakes(previous) != _stakes(later) or _winners(previous) is None:
        return
    claim = _claim(previous, earlier)
    for at, post in table.noted(Posted):
        if post.kind is Post.KILL and (name := table.name(post.seat)) not in claim.possible:
            message = f"{name} posted a kill, but had not earned one in {previous}"
            yield later.finding(KILL_NOT_EARNED, Fault(message, post.seat, rule="kills", at=at))
    due = next((player for player in table.order if player.name == claim.certain), None)
    if due and not table.stakes.kill and last_kill and _same_session(last_kill, later):
        message = f"{claim.certain} earned a kill in {previous}, but this was not a kill pot"
        yield later.finding(KILL_NOT_POSTED, Fault(message, due.seat, rule="kills"))


def _claim(record: Record, earlier: Iterable[Record]) -> Claim:
    table, winners = record.table, _winners(record) or set()
    killer = next((table.name(post.seat) for post in table.posts if post.kind is Post.KILL), None)
    is_split_game = len(table.game.halves) > 1
    if len(winners) != 1:
        if killer in winners and not is_split_game and len(_pots(record)) == 1:
            return Claim(killer, {killer})
        # With side pots, rooms differ on whose win it was.
        return Claim(None, winners if len(_pots(record)) > 1 else winners & {killer})
    (winner,) = winners
    if is_split_game:
        enough = _scooped_enough(record, winner)
    elif winner == killer:
        enough = _won_a_bet(record, winner) or None
    else:
        answers = {_won_a_bet(record, winner), _has_a_leg(winner, earlier)}
        enough = False if False in answers else None if None in answers else True
    return Claim(winner if enough else None, set() if enough is False else {winner})


def _scooped_enough(record: Record, winner: str) -> bool | None:
    stakes, player = record.table.stakes, record.named[winner]
    collected = (record.nets[player.seat][0] or 0) + player.paid_in - player.uncalled
    if collected >= _SCOOP_IN_BIG_BETS * stakes.big_bet:
        return True
    usual = record.header.big_bet or stakes.big_bet // (2 if stakes.kill else 1)
    return False if sum(_pots(record)) < _SCOOP_IN_BIG_BETS * usual else None


def _won_a_bet(record: Record, winner: str) -> bool | None:
    table, player = record.table, record.named[winner]
    forced = [post for post in table.posts if post.kind is not Post.KILL]
    theirs = sum(post.amount for post in forced if post.seat != player.seat)
    if (record.nets[player.seat][0] or 0) - theirs >= table.stakes.small_bet:
        return True
    beyond = sum(_pots(record)) - sum(post.amount for post in forced)
    return False if beyond < (record.header.small_bet or table.stakes.big_blind) else None


def _has_a_leg(name: str, earlier: Iterable[Record]) -> bool | None:
    """Whether a player had won the pot before. A split pot leaves a leg where it was."""
    sure = True
    for record in islice(earlier, _MOST_SPLITS):
        winners = _winners(record)
        if winners is None or (name in winners and len(winners) > 1 and len(_pots(record)) > 1):
            return None
        if len(winners) == 1:
            return (sure or None) if name in winners else False
        sure = sure and name in winners
    return None


def _winners(record: Record) -> set[str] | None:
    """`None` if the pot went to the wrong player, since a kill could then follow either."""
    settlement = record.replayer.settlement
    if not isinstance(settlement, Settlement) or any(moves_chips(f.code) for f in record.findings):
        return None
    return {record.table.name(seat) for seat, chips in settlement.paid.items() if chips > 0}


def _pots(record: Record) -> list[int]:
    settlement = record.replayer.settlement
    assert isinstance(settlement, Settlement)
    return [contest.pot.amount for contest in settlement.contests]


def _stakes(record: Record) -> tuple[object, ...]:
    header = record.header
    return record.table.game.name, record.exactly(header.small_bet or header.big_blind or 0)


def _same_session(kill: Record, later: Record) -> bool:
    if kill.stamp.seconds is None or later.stamp.seconds is None:
        near = kill.hand.source.name == later.hand.source.name
    else:
        near = later.stamp.seconds - kill.stamp.seconds <= DAY // 2
    return near and _stakes(kill) == _stakes(later) and not kill.has("wrong-forced-bet")
