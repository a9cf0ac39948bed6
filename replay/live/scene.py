"""A live table as it stands: what to draw, what is wrong, who wins, and what can be tapped."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from attrs import evolve, frozen

from ledger import events as ev
from ledger.cards import Cards
from ledger.errors import BadRecord
from ledger.hand import Hand
from replay.dealer.next_hand import seats_after
from replay.dealer.setup import fewest_players
from replay.interpreting.look_ahead import Play
from replay.judging.floor_decisions import ending
from replay.judging.replayer import Replayer
from replay.judging.report import Finding
from replay.live.moves import Menu, Move, between_hands, move, whatever_happened
from replay.live.progress import follow
from replay.live.prompts import Prompt, prompt
from replay.live.raising_wars import abridged
from replay.rules.book import Book
from replay.settlement.settlement import Settlement
from replay.story import sentences
from replay.story.secrets import Secrets
from replay.story.showdown import Showdown, showdown
from replay.story.story import Setting, setting_of
from replay.story.view import CardView, PotView, SeatView, Viewer, gathered, pots
from replay.story.wire import amount, amount_if_known
from replay.table.table import Table


@frozen
class Deed:
    actor: ev.Seat
    kind: str  # The tag of their last action on this street.


@frozen
class Said:
    kind: str
    sentence: str
    deed: str | None  # The sentence without the player's name.


@frozen(kw_only=True)
class Scene:
    """The fields from `street` to `total` are those of a story's frame. Nothing is redacted."""

    position: int
    setting: Setting
    street: str
    ended: bool
    seats: tuple[SeatView, ...]
    house: tuple[CardView, ...] | None
    boards: tuple[Cards, ...]
    pots: tuple[PotView, ...]
    total: Decimal
    board_size: int
    deeds: tuple[Deed, ...]
    last: Said | None  # What the last tap recorded.
    findings: tuple[Finding, ...]  # All that are proved so far.
    showdown: Showdown | None  # Once the cards and the betting say who wins.
    over: bool
    can_go_on: bool  # To the next hand.
    can_go_back: bool  # To the hand before, since nothing has been tapped in this one.
    deck: Cards
    out: Cards  # The cards that are known to have left the deck.
    prompt: Prompt
    others: tuple[Menu, ...]
    undo: Move | None


def scene(
    hand: Hand, appends: Iterable[int], book: Book | None = None, follows_another: bool = False
) -> Scene:
    """`appends` are the positions at which each tap began, the last first."""
    followed = follow(hand, book)
    now, replayer, table = followed.progress, followed.replayer, followed.table
    if replayer is None or table is None:
        raise BadRecord("nobody is seated in this hand")
    told = abridged(replayer.events, followed.lessons.wars)
    play, settlement = [event for _, event in told], replayer.settlement
    # Only the events with cards matter to what is secret, and here nothing is.
    secrets = Secrets(Hand(hand.events[:1]), reveal=True)
    viewer = Viewer(
        play, settlement.payments if isinstance(settlement, Settlement) else None, secrets
    )
    for event in play:
        viewer.follow(event)
    viewer.dealt = True

    others: tuple[Menu, ...] = whatever_happened(table)
    after = _seats_after(replayer) if now.over else None
    if not now.over:
        asked = prompt(table, replayer, now.to_act)
    else:
        words = "Everyone has cashed out" if after == [] else "The hand is over"
        usual, rest = between_hands(table, after or ())
        asked, others = Prompt(words, tuple(usual)), (rest, *others)
    is_ended = now.over or (now.played_out and asked.cards is None)
    is_betting = now.to_act is not None or not (table.actions or table.street)
    seen = replayer.table if now.played_out else table if is_betting else _gathered(table)
    seats = tuple(viewer.seat(seen, player, asked.seat) for player in seen.seated)
    last_tap = next(filter(None, map(hand.standing_positions, appends)))
    slips, can_go_back = _to_undo(hand, last_tap), follows_another and not last_tap[0]
    undo = move(table, "Undo", *map(ev.TakenBack, slips)) if slips else None
    if can_go_back and undo:  # Undo is then for the tap that began this hand.
        forced = Menu("Forced bets", (evolve(undo, label="Take back the last one"),))
        others, undo = (*others, forced), None
    if ending(replayer.trail):
        asked, others, undo = Prompt("The floor has voided or amended this hand"), (), None
        can_go_back = False
    return Scene(
        position=len(hand.events),
        setting=setting_of(table, replayer.book_is_assumed),
        street=table.game.streets[table.street].name,
        ended=is_ended,
        seats=seats if after is None else _as_left(table, seats, after),
        house=viewer.cards(table, table.players[ev.HOUSE]) if table.is_banked else None,
        boards=tuple(board for board in table.deal.boards() if board),
        pots=() if after == [] else pots(seen),
        total=amount(table, 0 if after == [] else seen.pot),
        board_size=table.game.board_size,
        deeds=_deeds(replayer.table, told) if now.to_act else (),
        last=_said(table, [hand.events[at] for at in slips]) if slips else None,
        findings=now.findings,
        showdown=showdown(replayer, secrets) if is_ended else None,
        over=now.over,
        can_go_on=_can_go_on(table, after or ()),
        can_go_back=can_go_back,
        deck=table.game.deck,
        out=tuple(card for card in table.deal.places if card not in table.deal.thrown),
        prompt=asked,
        others=others,
        undo=undo,
    )


def _can_go_on(table: Table, seats: Sequence[ev.Seated]) -> bool:
    least = (table.header.ante or 1) if table.is_banked else 1
    able = [s for s in seats if not s.sitting_out and (s.stack is None or s.stack >= least)]
    return len(able) >= fewest_players(table.game)


def _gathered(table: Table) -> Table:
    """Between rounds the wagers are drawn into the pots, where side pots then show."""
    return gathered(table) if table.round.to_act is None and not table.is_banked else table


def _seats_after(replayer: Replayer) -> list[ev.Seated] | None:
    try:
        return seats_after(replayer)
    except BadRecord:
        return None  # It was closed by the floor, or cut short, before anybody was paid.


def _as_left(
    table: Table, seats: Sequence[SeatView], after: Sequence[ev.Seated]
) -> tuple[SeatView, ...]:
    """With the buy-ins and cash-outs since the hand."""
    played, nothing = {each.name: each for each in seats}, amount(table, 0)
    views = []
    for each in sorted(after, key=lambda seated: seated.seat):
        new = SeatView(each.seat, each.name, "in", None, nothing, nothing, (), None, ())
        view = played.get(each.name, new)
        state = "in" if view.state == "sitting-out" else view.state
        state = "sitting-out" if each.sitting_out else state
        stack = amount_if_known(table, each.stack)
        views.append(evolve(view, seat=each.seat, state=state, stack=stack, wager=nothing))
    return tuple(views)


def _deeds(table: Table, play: Play) -> tuple[Deed, ...]:
    began = max(table.street_starts, default=0)
    last = {e.seat: e for at, e in play if at > began and isinstance(e, ev.Action)}
    return tuple(Deed(seat, event.tag) for seat, event in last.items())


def _to_undo(hand: Hand, standing: list[int]) -> list[int]:
    """Of the last tap's positions, all. But the posts that opened the hand go one at a time."""
    if any(isinstance(hand.events[at], ev.Decision) for at in standing[-1:]):
        return []
    if standing[0]:
        return standing
    return standing[-1:] if isinstance(hand.events[standing[-1]], ev.Posted | ev.Wagered) else []


def _said(table: Table, events: list[ev.Event]) -> Said:
    """Of a tap that gave several events, the last says most, unless it paid several."""
    event = events[-1]
    if sum(isinstance(each, ev.Won | ev.WagerSettled) for each in events) > 1:
        return Said(event.tag, "The bets are settled" if table.is_banked else "All is paid", None)
    if plain := _in_plain_words(table, event):
        return Said(event.tag, plain, None)
    deed = sentences.deed(table, event) if isinstance(event, ev.PlayerEvent) else None
    return Said(event.tag, sentences.sentence(table, event), deed)


def _in_plain_words(table: Table, event: ev.Event) -> str | None:
    """A story's sentences need the amount, which these leave to the table."""
    match event:
        case ev.Called(seat, None):
            return f"{table.name(seat)} calls"
        case ev.BroughtIn(seat, None):
            return f"{table.name(seat)} brings in"
        case ev.WentAllIn(seat):
            return f"{table.name(seat)} is all-in"
    return None
