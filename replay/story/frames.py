"""A frame for each of a hand's events."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve, frozen

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.events import table_talk
from ledger.hand import Hand
from replay.judging.ending import is_played_out
from replay.judging.milestones import milestones
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report
from replay.settlement.settlement import Settlement
from replay.story import sentences
from replay.story.secrets import Secrets
from replay.story.turns import ToAct, to_act
from replay.story.view import CardView, PotView, SeatView, Viewer, gathered, pots
from replay.story.wire import amount

_PLAY = (ev.Action, ev.Posted, ev.Wagered, ev.Dealt, ev.BoardDealt, ev.Discarded, ev.StreetBegan)
_OF_CHIPS = (ev.Action, ev.Posted, ev.Wagered, ev.Won, ev.BetReturned, ev.WagerSettled)


@frozen
class Landmark:
    kind: str  # raise-cap-hit, short-all-in, side-pot or showdown.
    words: str


@frozen(kw_only=True)
class Frame:
    """The table just after one event."""

    event: int  # Its position in the hand, and so this frame's index.
    kind: str  # The event's tag.
    minor: bool  # Nothing moves: a seating, a stored milestone, or a slip that was taken back.
    sentence: str
    actor: ev.Seat | None
    deed: str | None  # The sentence without the actor's name.
    line: int | None
    street: str
    ended: bool  # The betting and dealing are over, so this is the showdown or the payout.
    seats: tuple[SeatView, ...]
    house: tuple[CardView, ...] | None  # The house's hand, in a game against it.
    boards: tuple[Cards, ...]
    pots: tuple[PotView, ...]  # As gathered so far. They stay as they were while they are paid.
    total: Decimal  # The pots and the wagers together.
    milestones: tuple[Landmark, ...]  # Freshly derived. Stored ones are never trusted.
    findings: tuple[Finding, ...]
    to_act: ToAct | None


def frames(
    replayer: Replayer, settled: Replayer, told: Hand, report: Report, secrets: Secrets
) -> Iterator[Frame]:
    """Step through a fresh `replayer`. `settled` is the same hand run to its end.

    Words come from `told` and `report`, which hold only what the reader may see.
    """
    table, play = replayer.table, dict(replayer.events)
    counts = Counter(position for position, _ in replayer.events)
    standing = {position for position, _ in told.standing()}
    settlement = settled.settlement
    payments = settlement.payments if isinstance(settlement, Settlement) else None
    viewer, steps = (
        Viewer([each for _, each in replayer.events], payments, secrets),
        replayer.steps(),
    )
    landmarks = milestones(settled)
    moves = [position for position, event in replayer.events if isinstance(event, _PLAY)]
    finished, deals = is_played_out(settled), dict(_deals_as_shown(told))

    for position, event in enumerate(told.events):
        # An event that was told loosely comes to several. Cards are worded only as `told` has them.
        lead = ""
        for left in reversed(range(counts[position])):
            _, applied = next(steps)
            viewer.follow(applied)
            if isinstance(applied, _OF_CHIPS) and left:
                lead += f"{sentences.sentence(table, applied)}. "
            elif isinstance(applied, _OF_CHIPS) or isinstance(event, ev.Moved):
                event = applied
        event = deals.get(position, event)
        coming = next((play[at] for at in moves if at > position), None)
        turn = None
        if moves and position >= moves[0] and not isinstance(coming, ev.Posted):
            # Where the record deals next, it is a player's turn only if they were passed over.
            dealing = coming and not isinstance(coming, ev.Action | ev.Wagered)
            if not dealing or table.betting_started:
                turn = to_act(table, coming if isinstance(coming, ev.Action) else None)
        round_over = table.betting_started and table.round.to_act is None
        seen = gathered(table) if round_over and not isinstance(event, ev.Action) else table
        acting = turn.seat if turn else None
        frame = Frame(
            event=position,
            kind=event.tag,
            minor=position not in play and position > 0 and type(event) not in table_talk.KINDS,
            sentence="",
            actor=None,
            deed=None,
            line=told.line_of(position),
            street=table.game.streets[table.street].name,
            ended=finished and coming is None and turn is None and position > max(moves, default=0),
            seats=tuple(viewer.seat(seen, player, acting) for player in seen.seated),
            house=viewer.cards(table, table.players[ev.HOUSE]) if table.game.is_banked else None,
            boards=tuple(board for board in table.deal.boards() if board),
            pots=pots(seen),
            total=amount(table, seen.pot),
            milestones=tuple(
                Landmark(each.tag, sentences.milestone(table, each))
                for at, each in landmarks
                if at == position
            ),
            findings=tuple(f for f in report.findings if (f.event or 0) == position),
            to_act=turn,
        )
        if position not in standing:
            yield evolve(frame, sentence=_aside(told, position, replayer))
        elif isinstance(event, ev.PlayerEvent) and not lead:
            said, deed = sentences.sentence(table, event), sentences.deed(table, event)
            yield evolve(frame, sentence=said, actor=event.seat, deed=deed)
        else:
            yield evolve(frame, sentence=lead + sentences.sentence(table, event))


def _deals_as_shown(hand: Hand) -> Iterator[tuple[int, ev.Event]]:
    """Deals that the record gives as `??`, where a later showing leaves no doubt what they were."""
    events = hand.standing()
    changed = (ev.Discarded, ev.DealerErred)
    for seat in {event.seat for _, event in events if type(event) is ev.Shown}:
        own = [(at, e) for at, e in events if getattr(e, "seat", None) in (seat, None)]
        deals = [(at, e) for at, e in own if type(e) is ev.Dealt]
        dealt = [card for _, deal in deals for card in deal.down + deal.up]
        shown = [card for _, e in own if type(e) is ev.Shown for card in e.cards]
        new = [card for card in dict.fromkeys(shown) if card not in dealt]
        blind = [(at, deal) for at, deal in deals if UNKNOWN in deal.down]
        is_plain = len(blind) == 1 and not any(isinstance(e, changed) for _, e in own)
        if is_plain and len(new) == dealt.count(UNKNOWN):
            ((at, deal),) = blind
            yield at, evolve(deal, down=tuple(new.pop(0) if c == UNKNOWN else c for c in deal.down))


def _aside(hand: Hand, position: int, replayer: Replayer) -> str:
    event = hand.events[position]
    if type(event) is ev.TakenBack:
        return sentences.sentence(replayer.table, event)
    if isinstance(event, ev.Milestone) and event.derived:
        return f"A stored {event.tag} marker, which the replay works out afresh"
    return f"A slip that was later taken back ({event.tag.replace('-', ' ')})"
