"""From one hand to the next at a table: stacks carry over, and the button moves on."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ledger.events import BoughtIn, Post, Posted, Ruled, Seat
from replay.checks.across_hands import STACK_NOT_CARRIED, WRONG_BUTTON
from replay.checks.codes import Caveat, Fault
from replay.judging.report import Finding
from replay.records.record import Record
from replay.settlement.rake import likely_rake
from replay.table.player import Player
from replay.table.state import seat_around_button
from replay.table.table import Table

_LONGEST_HAND = 20 * 60  # Seconds from one deal to the next. Any longer, and there was a break.
_TOO_SOON_FOR_AN_ORBIT = 3 * 60
_TIP_IN_BIG_BLINDS = 2
_REGULAR_POSTS = {Post.ANTE, Post.SMALL_BLIND, Post.BIG_BLIND, Post.BUTTON_BLIND}
_REGULAR_POSTS |= {Post.STRADDLE, Post.KILL}


class Carry(NamedTuple):
    """One player's stack as the earlier hand left it, and as the later one found it."""

    player: Player
    began: Decimal
    left: Decimal
    found: Decimal
    agrees: bool


def follows(earlier: Record, later: Record) -> bool:
    """Whether the records prove that no hand was played between these two."""
    if earlier.stamp.series != later.stamp.series or not earlier.is_complete:
        return False
    gap = None
    if earlier.stamp.has_clock and later.stamp.has_clock:
        gap = (later.stamp.seconds or 0) - (earlier.stamp.seconds or 0)
    elif earlier.header.time != later.header.time:
        return False
    carries = _carries(earlier, later)
    witnesses = [carry for carry in carries if carry.agrees]
    moved = any(carry.found != carry.began for carry in witnesses)
    if (earlier.stamp.ordinal or 0) + 1 != later.stamp.ordinal:
        # A site numbers all its tables together, so only the hands themselves can bear witness.
        soon = gap is not None and 0 < gap <= _TOO_SOON_FOR_AN_ORBIT
        return soon and moved and _nothing_else_changed(earlier, later, carries)
    if gap is not None and not 0 <= gap <= _LONGEST_HAND:
        return False
    placed = bool(later.header.table) and (bool(gap) or _adjoin(earlier, later))
    if not carries:
        return placed and len(earlier.named.keys() & later.named.keys()) > 1
    reset = all(carry.found == carry.began for carry in carries)
    return not reset and 2 * len(witnesses) >= len(carries) and (moved or placed)


def _nothing_else_changed(earlier: Record, later: Record, carries: list[Carry]) -> bool:
    """A missing hand would have changed two stacks at the least, and moved the blinds again."""
    seats = [[(p.seat, p.name) for p in r.table.seated] for r in (earlier, later)]
    everyone = all(len(r.table.order) == len(carries) > 2 for r in (earlier, later))
    if not (earlier.stamp.is_serial and everyone and seats[0] == seats[1]):
        return False
    astray = sum(not carry.agrees for carry in carries)
    return not astray or (astray == 1 and _blind_moved_on(earlier.table, later.table))


def _adjoin(one: Record, other: Record) -> bool:
    """Whether nothing but blank lines parts them in one file."""
    first, second = sorted((one.hand.source, other.hand.source), key=lambda source: source.line)
    return first.name == second.name and second.line - first.line - len(first.lines()) <= 2


def _carries(earlier: Record, later: Record) -> list[Carry]:
    bought = {event.seat for _, event in later.hand.standing() if type(event) is BoughtIn}
    transfers = [t for each in earlier.trail if isinstance(each, Ruled) for t in each.transfers]
    carries = []
    for player in later.table.seated:
        before, found = earlier.named.get(player.name), later.stack_of(player)
        if before is None or before.stack is None or found is None or player.seat in bought:
            continue
        recorded, correct = earlier.nets[before.seat]
        ruled = sum(
            t.amount * ((t.payee == before.seat) - (t.payer == before.seat)) for t in transfers
        )
        # A wrong payout may have been put right on the spot, with or without a ruling.
        nets = [
            recorded or 0,
            (recorded or 0) + ruled,
            recorded or 0 if correct is None else correct,
        ]
        stacks = [earlier.exactly(before.stack + net) for net in nets]
        if stacks[0] > 0:  # One who went broke and plays on has bought in again.
            began = earlier.exactly(before.stack)
            raked = stacks[0] - _hidden_rake(earlier, before) <= found < stacks[0]
            carries.append(Carry(player, began, stacks[0], found, raked or found in stacks))
    return carries


def _hidden_rake(record: Record, player: Player) -> Decimal:
    """Where a record states no rake, it may give winnings as they were before the rake."""
    collected = (record.nets[player.seat][0] or 0) + player.paid_in - player.uncalled
    unstated = record.header.rake_unstated and not record.table.is_tournament
    return record.exactly(likely_rake(collected)) if unstated else Decimal(0)


def stack_findings(earlier: Record, later: Record) -> Iterator[Finding]:
    table, carries = later.table, _carries(earlier, later)
    # Small chips are raced off when the stakes go up.
    coloured_up = table.is_tournament and _level(earlier) != _level(later)
    for player, _, left, found, agrees in carries:
        if agrees or (found > left and (coloured_up or not table.is_tournament)):
            continue
        small = left - found <= later.exactly(_TIP_IN_BIG_BLINDS * _unit(table))
        live = not table.header.site
        excuse = ""
        if found > left:
            excuse = "; it may be a rebuy or an add-on"
        elif small and live and coloured_up:
            excuse = "; it may be a chip race"
        elif small and live and not table.is_tournament:
            excuse = "; it may be a tip or a time charge"
        at = later.seated_at(player.seat)
        fault = f"{player.name} ended {earlier} with {left:f}, but began this one with {found:f}"
        caveat = Caveat.HARMLESS if excuse else None
        yield later.finding(STACK_NOT_CARRIED, Fault(fault + excuse, player.seat, caveat, at=at))


def _unit(table: Table) -> int:
    return table.stakes.big_blind or table.stakes.small_bet


def _level(record: Record) -> tuple[Decimal, Decimal]:
    return record.exactly(_unit(record.table)), record.exactly(record.header.ante or 0)


def button_findings(earlier: Record, later: Record) -> Iterator[Finding]:
    was, now = earlier.table, later.table
    if not (was.big_blind and now.big_blind and _is_regular(earlier) and _is_regular(later)):
        return
    kept_seats = all(p.seat == earlier.named.get(p.name, p).seat for p in now.seated)
    if not kept_seats or was.game.name != now.game.name:
        return
    same_players = {p.name for p in was.order} == {p.name for p in now.order}
    if not same_players and (now.book.blind_positions != "checked" or len(was.order) == 2):
        return
    either = now.book.button == "either" or later.replayer.book_is_assumed
    dead = either or now.book.button == "dead" or len(now.order) == 2
    moving = (either or now.book.button == "moving") and not (len(now.order) == 2 < len(was.order))
    if (dead and _blind_moved_on(was, now)) or (moving and _button_moved_on(was, now)):
        return
    if dead:
        due = _next_up(was, now, was.big_blind.seat)[-1]
        fault = f"{was.big_blind.name} had the big blind in {earlier}, so it was {due.name}'s now"
        fault += f", but {now.big_blind.name} posted it"
    else:
        due = _next_up(was, now, was.button or 0)[-1]
        fault = f"the button was at seat {was.button} in {earlier}, so it was {due.name}'s now"
        fault += f", but it was at seat {now.button}"
    at = next(at for at, post in now.noted(Posted) if post.seat == now.big_blind.seat)
    yield later.finding(WRONG_BUTTON, Fault(fault, rule="button", at=at))


def _is_regular(record: Record) -> bool:
    """Posting in, buying the button and refusing a blind each bend the order in their own way."""
    table = record.table
    kinds = [post.kind for post in table.posts]
    if kinds.count(Post.BIG_BLIND) > 1 or not _REGULAR_POSTS.issuperset(kinds):
        return False
    killer_in_blind = Post.KILL in kinds and Post.SMALL_BLIND not in kinds
    waiting = bool(table.header.site) and len(table.order) < len(table.seated)
    bought = any(player.dead for player in table.order)
    return not (killer_in_blind or waiting or bought or record.has("wrong-forced-bet"))


def _blind_moved_on(was: Table, now: Table) -> bool:
    return was.big_blind is not None and now.big_blind in _next_up(was, now, was.big_blind.seat)


def _button_moved_on(was: Table, now: Table) -> bool:
    if was.button is None or now.button is None:
        return False
    return now.button in [player.seat for player in _next_up(was, now, was.button)]


def _next_up(was: Table, now: Table, seat: Seat) -> list[Player]:
    """The next player round from a seat, after any newcomers, who may be passed over."""
    regulars = {player.name for player in was.order}
    clockwise = seat_around_button(now.order, seat)
    first = next((n for n, player in enumerate(clockwise) if player.name in regulars), 0)
    return clockwise[: first + 1]
