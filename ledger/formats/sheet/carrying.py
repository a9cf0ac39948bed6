"""`next hand`: a hand that takes its table from the one before.

Only the rules can say what the stacks are and whose the blinds, so the caller brings a `Carry`
that works those out. What it gives is written down as the hand's preamble. With that the hand
can be read again alone, wherever it is stored.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from attrs import asdict, evolve

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Post
from ledger.formats.format import check_size
from ledger.formats.sheet.between import is_next_hand
from ledger.formats.sheet.draft import BIG_SEAT, NAMED, SMALL_SEAT, STAKES, USUAL, Draft
from ledger.formats.sheet.grammar import meaning_of
from ledger.formats.sheet.reader import Statement, read_statements, statements_of
from ledger.formats.sheet.splitting import hands_of_run
from ledger.formats.sheet.writer import write_sheet
from ledger.hand import Hand, Reading, Source, Unreadable
from ledger.money import FinerScale

Change: TypeAlias = ev.BetweenHands | ev.Seated
# From the hands so far, what happened since and the header's new values: the opening events.
Carry: TypeAlias = Callable[[Sequence[Hand], Sequence[Change], Mapping[str, Any]], list[Event]]

LOOK_BACK: Final = 12  # Hands that a `Carry` is given.
_HEADING: Final = "# The table as it carries over, with the first {} of the statements below.\n"
_COUNT: Final = re.compile(_HEADING.format("([0-9]{1,9})"))
_BLINDS: Final = (Post.SMALL_BLIND, Post.BIG_BLIND)
_BEFORE_PLAY: Final = (dict, ev.Seated, ev.BetweenHands, ev.BoughtIn, ev.CapStated, ev.Commented)
_NO_RULES: Final = (
    "'next hand' takes the rules to work out, which a reader alone does not have; "
    "use replay.audit_paths or replay.import_paths"
)


class Opened(NamedTuple):
    source: Source  # With its preamble.
    events: list[Event]  # Up to the last forced bet.
    statements: int  # How many of the text's went into it, `next hand` among them.
    has_play: bool


def read(source: Source, carry: Carry | None = None) -> list[Reading]:
    """The hand that a passage begins with, and each that follows from it by `next hand`."""
    try:
        check_size(source)
    except BadRecord as error:
        return [Unreadable(source, str(error), source.line)]
    statements, broken = statements_of(source)
    if not any(is_next_hand(words) for _, words, _ in statements):
        return read_statements(source, statements, broken)
    if _COUNT.match(source.preamble):
        return [read_opened(source)]
    readings: list[Reading] = []
    hands: list[Hand] = []
    stopped: int | None = None  # The line of the hand that the rest wait for.
    for line, text, _ in hands_of_run(source.text):
        part = evolve(source, line=source.line + line - 1, text=text)
        statements, broken = statements_of(part)
        if not (statements and is_next_hand(statements[0][1])):
            readings += read_statements(part, statements, broken)
        elif stopped is None:
            readings.append(_carried(part, statements[0][0], hands[-LOOK_BACK:], carry))
        else:
            cause = (
                "this hand cannot be worked out, since its stacks and button follow from the "
                f"hand at line {stopped}, which cannot be read; mend that first"
            )
            readings.append(Unreadable(part, cause if carry else _NO_RULES, statements[0][0]))
        if readings and isinstance(last := readings[-1], Hand):
            hands.append(last)
        elif readings:
            stopped = stopped or last.source.line
    return readings


def _carried(source: Source, line: int, hands: list[Hand], carry: Carry | None) -> Reading:
    if not hands:
        cause = "'next hand' needs a hand before it; begin with the game and the seats"
        return Unreadable(source, cause, line)
    if carry is None:
        return Unreadable(source, _NO_RULES, line)
    try:
        return read_opened(opened(source, hands, carry).source)
    except BadRecord as error:
        before = f"the hand at line {hands[-1].source.line}"
        return Unreadable(source, f"this hand cannot be worked out from {before}: {error}", line)


def opened(source: Source, hands: Sequence[Hand], carry: Carry) -> Opened:
    """The table for a text that begins with `next hand`. Raises `BadRecord` if there is none."""
    statements, _ = statements_of(source)
    try:
        fields, said, count = _before_play(statements, hands[-1])
    except FinerScale as finer:
        return opened(source, [_at_scale(hand, finer.scale) for hand in hands], carry)
    header, *events = carry(hands, _changes(said), fields)
    seats = {each.name: each.seat for each in events if isinstance(each, ev.Seated)}
    # A buy-in stays one, so that it is held to the table's minimum.
    buy_ins = [bought for bought, as_typed in said if isinstance(as_typed, ev.BoughtIn)]
    for at, event in enumerate(events):
        if isinstance(event, ev.ChipsBought) and event in buy_ins and event.name in seats:
            events[at] = ev.BoughtIn(seats[event.name], event.amount)
        elif isinstance(event, ev.Posted) and event.kind in _BLINDS:
            # As in any sheet that leaves its blinds to the table, "calls 4" may name the bet.
            events[at] = ev.PostedDue(event.seat, event.kind)
    notes = [event for event, _ in said if isinstance(event, ev.Commented)]
    told = [*[event for _, event in hands[-1].standing()], *[event for event, _ in said]]
    caps = [event for event in told if isinstance(event, ev.CapStated)]
    events = [header, *events, *notes, *caps[-1:]]
    preamble = _HEADING.format(count) + write_sheet(Hand(tuple(events)))
    return Opened(evolve(source, preamble=preamble), events, count, count < len(statements))


def _before_play(
    statements: list[Statement], last: Hand
) -> tuple[dict[str, Any], list[tuple[Event, Event]], int]:
    """The header's new values, each event by name and as typed, and how many statements it took."""
    draft = Draft(last.header.scale)
    draft.carries_over = True
    for _, event in last.standing():
        if isinstance(event, ev.Seated | ev.OfPlayer):
            draft.add(event)
    said: list[tuple[Event, Event]] = []
    count = 1
    for _, words, _ in statements[1:]:
        try:
            meaning = meaning_of(words, draft)
        except BadRecord:
            break  # It is told with the mistakes of the play.
        if not all(isinstance(each, _BEFORE_PLAY) for each in meaning):
            break
        count += 1
        for each in meaning:
            if isinstance(each, dict):
                draft.header.update(each)
                continue
            draft.add(each)
            if isinstance(each, ev.BoughtIn) and each.seat in draft.players:
                said.append((ev.ChipsBought(draft.players[each.seat].name, each.amount), each))
            else:
                said.append((each, each))
    return _new_values(draft.header, last.header), said, count


def _new_values(typed: dict[str, Any], was: ev.HandStarted) -> dict[str, Any]:
    if SMALL_SEAT in typed or BIG_SEAT in typed:
        raise BadRecord("the blinds follow the button here; give that, as in 'button: Ana'")
    fields = {field: value for field, value in typed.items() if field in asdict(was)}
    if betting := typed.get("betting") or typed.get(NAMED) or typed.get(USUAL):
        fields["betting"] = betting
    is_limit = (betting or was.betting) is ev.Betting.LIMIT
    if was.betting is ev.Betting.LIMIT and not is_limit:
        fields = {"small_bet": None, "big_bet": None} | fields
    if stakes := typed.get(STAKES):
        kind = "bet" if is_limit else "blind"
        fields |= {f"small_{kind}": stakes[0], f"big_{kind}": stakes[1]}
    return fields


def _changes(said: list[tuple[Event, Event]]) -> list[Change]:
    """A stack that a seat states includes what was bought before the deal, in either order."""
    changes: list[Change] = []
    stated: dict[str, ev.Seated] = {}
    for event, _ in said:
        if isinstance(event, ev.BetweenHands | ev.Seated):
            changes.append(event)
        if isinstance(event, ev.Seated) and event.stack is not None:
            stated[event.name] = event
        elif isinstance(event, ev.ChipsBought) and event.name in stated:
            changes.append(stated[event.name])
        elif isinstance(event, ev.OfPlayer):
            stated.pop(event.name, None)
    return changes


def _at_scale(hand: Hand, scale: int) -> Hand:
    source = Source("", "sheet", text=f"{write_sheet(hand)}precision: {scale}\n")
    (finer,) = read_statements(source, *statements_of(source))
    if isinstance(finer, Unreadable):
        raise BadRecord(finer.cause)
    return finer


def read_opened(source: Source) -> Reading:
    """A hand whose preamble gives its table. All of that is traced to the line of `next hand`."""
    statements, broken = statements_of(source)
    heading = _COUNT.match(source.preamble)
    assert heading
    line = statements[0][0]
    table, _ = statements_of(Source("", None, text=source.preamble))
    opening = [(line, words, key) for _, words, key in table]
    (hand,) = read_statements(source, opening + statements[int(heading[1]) :], broken)
    if isinstance(hand, Unreadable):
        return hand
    carried = 1 + sum(key in (None, "seat", "cap") for _, _, key in opening)
    return _with_typed_posts(hand, carried)


def forced_bet(event: Event) -> tuple[Post, ev.Seat | None] | None:
    """Which of a hand's forced bets an event is. Each player has an ante of their own."""
    if isinstance(event, ev.Wagered) and event.spot is ev.Spot.ANTE:
        return Post.ANTE, event.seat
    if isinstance(event, ev.Posted | ev.PostedDue):
        return event.kind, event.seat if event.kind is Post.ANTE else None
    return None


def _with_typed_posts(hand: Hand, carried: int) -> Hand:
    """A post that the sheet states takes the place of the one that would have been made for it."""
    told = list(zip(hand.events, hand.lines, strict=True))
    opening, play = told[:carried], []
    if any(isinstance(event, ev.SmallBlindDead) for event, _ in told[carried:]):
        opening = [each for each in opening if (forced_bet(each[0]) or [None])[0] not in _BLINDS]
    due = {bet: at for at, (event, _) in enumerate(opening) if (bet := forced_bet(event))}
    for event, line in told[carried:]:
        if (bet := forced_bet(event)) in due:
            opening[due.pop(bet)] = event, line
        else:
            play.append((event, line))
    events, lines = zip(*opening, *play, strict=True)
    return Hand(events, lines, hand.source)
