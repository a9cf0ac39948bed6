"""Adds to a hand the turning points that its log leaves unsaid."""

from typing import Final

from attrs import evolve

from ledger.events import Derivation, Event, Milestone, RaiseCapHit, Showdown, SidePotFormed
from ledger.hand import Hand
from replay.judging.replayer import Replayer
from replay.settlement.pots import build_pots
from replay.settlement.settlement import Settlement
from replay.table.table import Table

ENGINE: Final = "1.1.0"


def milestones(replayer: Replayer) -> list[tuple[int, Milestone]]:
    """The derived events of a finished replay, each with the position that it follows."""
    table, settlement = replayer.table, replayer.settlement
    announced = {at - 1 for at, _ in table.noted(RaiseCapHit)}
    found = [
        (at, event)
        for at, event in table.milestones
        if not (type(event) is RaiseCapHit and at in announced)
    ]
    if isinstance(settlement, Settlement) and settlement.finished:
        if len(settlement.contests) > 1:
            found += _side_pots(replayer)
        live = tuple([player.seat for player in table.order if player.live])
        if len(live) > 1 and not table.noted(Showdown):
            found.append((max(table.last_action_at, table.last_card_at), Showdown(live)))
    if not found:
        return []
    derivation = Derivation(table.book.name, ENGINE)
    return [(at, evolve(event, derived=derivation)) for at, event in found]


def _side_pots(replayer: Replayer) -> list[tuple[int, Milestone]]:
    """Each side pot as it was first gathered. Few hands have one, so only those are replayed."""
    again = Replayer(replayer.hand, replayer.table.game, replayer.table.book)
    formed: list[tuple[int, Milestone]] = []

    def gather(table: Table) -> None:
        at = table.last_action_at or table.last_card_at
        for pot in build_pots(table)[len(formed) + 1 :]:
            formed.append((at, SidePotFormed(pot.number, pot.amount, pot.eligible)))

    for position, _ in again.steps():
        if position in again.table.street_starts:
            gather(again.table)
    gather(replayer.table)
    return formed


def with_milestones(replayer: Replayer) -> Hand:
    """The hand as it is to be stored: what stands of it, with freshly derived milestones."""
    hand, derived = replayer.hand, milestones(replayer)
    standing = hand.standing_positions()
    if not derived and len(standing) == len(hand.events):
        return hand
    events: list[Event] = []
    lines: list[int] = []
    recorded, numbers = hand.events, hand.lines
    for position in standing:
        events.append(recorded[position])
        events.extend([milestone for at, milestone in derived if at == position])
        while len(lines) < len(events):
            lines.append(numbers[position] if position < len(numbers) else 0)
    return Hand(tuple(events), tuple(lines), hand.source)
