"""A kill is posted when it was earned, and only then."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Final, NamedTuple

from ledger.events import Betting, Event, Post, Posted, Renamed, Seat
from ledger.money import to_decimal
from replay.checks.across_hands import KILL_NOT_EARNED, KILL_NOT_POSTED
from replay.checks.codes import Code, Fault, moves_chips
from replay.judging.replayer import Replayer
from replay.judging.report import Finding
from replay.settlement.settlement import Settlement
from replay.table.player import Player
from replay.table.stakes import in_chips

LOOK_BACK: Final = 9  # Hands: the last, and those before it in which a first leg may lie.
_SCOOP_IN_BIG_BETS: Final = 5


class KillFacts(NamedTuple):
    """What one hand shows about kills."""

    stakes: tuple[str, Decimal]  # The game, and its usual small bet.
    seats: dict[str, Seat]  # Of those who were dealt in.
    killers: dict[str, int]  # Each with the position of their post.
    is_kill_pot: bool
    shows_the_game: bool  # It was a kill pot, and rightly posted.
    winners: set[str] | None  # `None` if the wrong player was paid, so a kill could follow either.
    pots: int
    by_scoop: bool  # One whole pot earns a kill, and not two in a row.
    enough: bool | None  # The one winner's pot. Rooms count rake and blinds in different ways.


def kill_facts(replayer: Replayer, findings: tuple[Finding, ...]) -> KillFacts | None:
    """`None` where no kill can be played, or where a site's own rule for them is not known."""
    table, settlement = replayer.table, replayer.settlement
    header, game = table.header, table.book.kill
    if header.betting is not Betting.LIMIT or not table.book.kills or (header.site and not game):
        return None
    winners, pots, enough = None, 0, None
    by_scoop = game.earned_by == "scoop" if game and game.earned_by else len(table.game.halves) > 1
    if isinstance(settlement, Settlement) and not any(moves_chips(f.code) for f in findings):
        paid = [table.players[seat] for seat, chips in settlement.paid.items() if chips > 0]
        winners, pots = {player.name for player in paid} or None, len(settlement.contests)
        enough = _won_enough(settlement, paid[0], by_scoop) if len(paid) == 1 else None
    is_kill_pot = bool(table.stakes.kill)
    return KillFacts(
        (table.game.name, to_decimal(header.small_bet or header.big_blind or 0, header.scale)),
        {player.name: player.seat for player in table.order},
        {table.name(post.seat): at for at, post in table.noted(Posted) if post.kind is Post.KILL},
        is_kill_pot,
        is_kill_pot and all(finding.code != "wrong-forced-bet" for finding in findings),
        winners,
        pots,
        by_scoop,
        enough,
    )


def _won_enough(settlement: Settlement, winner: Player, by_scoop: bool) -> bool | None:
    table = settlement.table
    stakes, header, game = table.stakes, table.header, table.book.kill
    collected, pot = settlement.paid[winner.seat], settlement.total
    if game and game.threshold is not None:
        least = most = in_chips(game.threshold, header.scale)
    elif by_scoop:
        usual = header.big_bet or stakes.big_bet // (2 if stakes.kill else 1)
        least, most = _SCOOP_IN_BIG_BETS * usual, _SCOOP_IN_BIG_BETS * stakes.big_bet
    else:  # A full bet beyond the blinds.
        forced = [post for post in table.posts if post.kind is not Post.KILL]
        theirs = sum([post.amount for post in forced if post.seat != winner.seat])
        least = sum([post.amount for post in forced]) + (header.small_bet or stakes.big_blind)
        most = winner.paid_in - winner.uncalled + theirs + stakes.small_bet
    return True if collected >= most else False if pot < least else None


def renamed(earlier: list[KillFacts], between: Iterable[Event]) -> list[KillFacts]:
    """The same hands, with the players called as they are once these things have happened."""
    for event in between:
        if isinstance(event, Renamed):
            earlier = [_with_name(facts, event.name, event.new_name) for facts in earlier]
    return earlier


def _with_name(facts: KillFacts, old: str, new: str) -> KillFacts:
    def now(name: str) -> str:
        return new if name == old else name

    return facts._replace(
        killers={now(name): at for name, at in facts.killers.items()},
        winners=facts.winners and set(map(now, facts.winners)),
    )


def kill_faults(
    now: KillFacts, earlier: Sequence[KillFacts], last_hand: str, plays_kills: bool
) -> Iterator[tuple[Code, Fault]]:
    """`earlier` has the hands before, the latest first, for as long as they are proved to join."""
    if earlier[0].stakes != now.stakes or earlier[0].winners is None:
        return
    certain, possible = who_kills(earlier)
    for name, at in now.killers.items():
        if name not in possible:
            message = f"{name} posted a kill, but had not earned one in {last_hand}"
            yield KILL_NOT_EARNED, Fault(message, now.seats.get(name), rule="kills", at=at)
    if plays_kills and certain is not None and certain in now.seats and not now.is_kill_pot:
        message = f"{certain} earned a kill in {last_hand}, but this was not a kill pot"
        yield KILL_NOT_POSTED, Fault(message, now.seats[certain], rule="kills")


def who_kills(earlier: Sequence[KillFacts]) -> tuple[str | None, set[str]]:
    """Who had to kill, and who may have had to."""
    last = earlier[0]
    winners = last.winners or set()
    killers = winners & last.killers.keys()
    if len(winners) != 1:
        if killers and not last.by_scoop and last.pots == 1:
            return min(killers), killers
        return None, winners if last.pots > 1 else killers  # Rooms differ on whose win it was.
    (winner,) = winners
    if last.by_scoop:
        earned = last.enough
    elif killers:
        earned = last.enough or None
    else:
        answers = {last.enough, _has_a_leg(winner, earlier[1:])}
        earned = False if False in answers else None if None in answers else True
    return winner if earned else None, set() if earned is False else {winner}


def _has_a_leg(name: str, earlier: Sequence[KillFacts]) -> bool | None:
    """Whether a player had won the pot before. A split pot leaves a leg where it was."""
    sure = True
    for hand in earlier:
        winners = hand.winners
        if winners is None or (name in winners and len(winners) > 1 and hand.pots > 1):
            return None
        if len(winners) == 1:
            return (sure or None) if name in winners else False
        sure = sure and name in winners
    return None
