"""What one hand did to each player's chips."""

from typing import NamedTuple, TypeAlias

from ledger.events import Ruled, Seat
from ledger.money import Chips
from replay.judging.floor_decisions import restores_stacks
from replay.judging.replayer import Replayer
from replay.judging.report import PlayerResult, Report
from replay.records.people import people_in
from replay.sessions.redress import part_of
from replay.settlement.rake import likely_rake

Plain: TypeAlias = tuple[str, Seat, bool, Chips | None, Chips, Chips, int, Chips, Chips]


class Amends(NamedTuple):
    """A player's part in a wrong payout, and in what the floor did about it."""

    ruled: Chips  # The part of their net that rulings moved.
    restored: Chips  # What rulings moved besides, to put back chips that went astray between hands.
    owed: Chips  # What they are still short of, or below zero, over.
    forgiven: Chips  # What the floor let go of that.


class PlayerNet:
    """One player's part in one hand, in the hand's own units. Once compiled, a class is cheaper to
    make than a named tuple, and there are several for each of millions of hands."""

    def __init__(self, plain: Plain, amends: Amends | None = None) -> None:
        self.plain = plain
        self.name = plain[0]
        self.seat = plain[1]
        self.dealt_in = plain[2]
        self.stack = plain[3]  # As the hand began.
        self.put_in = plain[4]  # Less any bet that nobody called.
        self.net = plain[5]  # As recorded, with what rulings moved; 0 if the hand was not paid.
        self.at = plain[6]  # The position of the event that seats them.
        self.unstated_rake = plain[7]  # The most that a rake which the record omits may have cost.
        self.luck = plain[8]  # What an all-in gave them beyond their equity, if that was asked for.
        self.amends = amends


def player_nets(
    replayer: Replayer,
    report: Report | None,
    rulings: list[Ruled],
    is_void: bool,
    is_presumed: bool,
    luck: dict[Seat, Chips] | None,
) -> tuple[list[PlayerNet], bool]:
    """With whether the record shows where the chips went."""
    hand, table = replayer.hand, replayer.table
    people = people_in(hand, table.seated)
    nets: list[Chips] = []
    for _, player in people:
        recorded, correct = replayer.net(player)
        if (played := as_played(recorded, correct, is_presumed)) is not None:
            nets.append(played)
    is_paid = not is_void and len(nets) == len(people)
    hides_rake = hand.header.rake_unstated and not table.is_tournament
    reported = {each.seat: each for each in report.players} if report and is_paid else {}
    seated_at, all_dealt_in = replayer.seating.seated_at, len(table.order) == len(table.seated)
    players = []
    for place, (name, player) in enumerate(people):
        seat, put_in = player.seat, player.paid_in - player.uncalled
        net = nets[place] if is_paid else 0
        hidden = likely_rake(net + put_in) if hides_rake and net + put_in > 0 else 0
        amends = None
        if reported:
            due = replayer.net(player)[1]
            amends = _amends(reported[seat], net, due, rulings, is_presumed)
            net += amends.ruled if amends else 0
        dealt_in = all_dealt_in or player in table.order
        lucky = luck.get(seat, 0) if luck and is_paid else 0
        plain = name, seat, dealt_in, player.stack, put_in, net, seated_at[seat], hidden, lucky
        players.append(PlayerNet(plain, amends))
    return players, is_paid


def as_played(recorded: Chips | None, due: Chips | None, is_presumed: bool) -> Chips | None:
    """A payout that nobody wrote down may be presumed to have been the right one."""
    return due if recorded is None and is_presumed else recorded


def _amends(
    result: PlayerResult, played: Chips, due: Chips | None, rulings: list[Ruled], is_presumed: bool
) -> Amends | None:
    net = as_played(result.recorded_net, result.correct_net, is_presumed) or 0
    owed = result.owed or 0
    forgiven = due - net - owed if rulings and due is not None else 0
    restored = part_of(net - played, -forgiven) if any(map(restores_stacks, rulings)) else 0
    amends = Amends(net - played - restored, restored, owed, forgiven + restored)
    return amends if any(amends) else None
