"""What it means when a stack is not what the hand before left: a top-up, a gap or a fault."""

from enum import Enum, auto
from typing import Final, NamedTuple

from replay.checks.across_hands import HANDS_MISSING, STACK_NOT_CARRIED, UNEXPLAINED_CHIPS
from replay.checks.codes import Caveat, Code, Fault
from replay.sessions.accounts import FINE, Change, Counts, amount_of
from replay.sessions.button import blind_moved_on
from replay.sessions.hand_result import HandResult
from replay.sessions.links import Link, pause_between, step_between

_TOO_SOON_FOR_AN_ORBIT: Final = 3 * 60  # Seconds.
_TIP_IN_BIG_BLINDS: Final = 2
_ROUND_CHIPS: Final = 100  # Tournaments sell chips in multiples of this.
_MOST_NAMED: Final = 4
_MAY_BE_MISSING: Final = "; but hands may be missing"
_NOT_SEEN_PAID: Final = "; but the record does not say who was paid before that"


class Seen(NamedTuple):
    """A fault that is yet to be weighed, and why the records may not prove it."""

    code: Code
    fault: Fault
    player: str | None = None
    doubt: str | None = None


class Carry(Enum):
    """What the stacks as a whole say of two hands."""

    WITNESSED = auto()  # Some stack shows the very result of the hand before.
    SILENT = auto()
    AFRESH = auto()  # They were reset, or the hands have nothing to do with each other.


def carry_of(earlier: HandResult, later: HandResult, counts: Counts, has_carried: bool) -> Carry:
    """A table that `has_carried` its stacks over before is not one that resets them."""
    changes = counts.changes
    if earlier.is_logged:
        return Carry.WITNESSED
    if changes and not counts.moved:
        if _are_undone(counts) and not (has_carried or later.must_carry_over):
            return Carry.AFRESH
        if not _is_of_one_game(later) and _sum(changes):
            return Carry.AFRESH
    dated = _is_placed(later) and pause_between(earlier, later) is not None
    follows = step_between(earlier, later) == 1
    if (
        follows
        and _are_too_many(changes, counts)
        and not (later.site or dated or later.must_carry_over)
    ):
        return Carry.AFRESH
    return Carry.WITNESSED if counts.moved else Carry.SILENT


def stack_faults(earlier: HandResult, later: HandResult, link: Link, counts: Counts) -> list[Seen]:
    lost = [change.left - change.found for change in counts.changes] if link is Link.NEXT else []
    changes = [
        change
        for change in counts.changes
        if not _is_top_up(change, earlier)
        or (change.found - change.left in lost and not _is_small(change, later))
    ]
    if link is Link.GAP and not _shares_numbers(earlier, later, counts):
        return [missing(earlier, later), *_in_all(changes, later, _MAY_BE_MISSING)]
    if not changes:
        return []
    if link is Link.OPEN and not _seems_next(earlier, later, changes):
        said = f"hands seem to be missing since {earlier.name()}, as the stacks do not carry over"
        note = Seen(HANDS_MISSING, Fault(said))
        return [note] if later.site else [note, *_in_all(changes, later, _MAY_BE_MISSING)]
    if _are_too_many(changes, counts):
        return _in_all(changes, later, "; but so many differ that the record may be at fault")
    doubt = _MAY_BE_MISSING if link is not Link.NEXT else None
    if later.in_doubt:
        doubt = "; but the record is in doubt"
    elif earlier.is_presumed:
        doubt = _NOT_SEEN_PAID
    elif _are_undone(counts) and not earlier.is_logged:
        doubt = doubt or "; but the stacks may have been reset"
    elif not (counts.agreeing or _is_of_one_game(later)):
        doubt = doubt or "; but nothing shows that these hands are of one game"
    return [_one(change, changes, earlier, later, doubt) for change in changes]


def opening_faults(first: HandResult, counts: Counts) -> list[Seen]:
    """For what was counted before a table's first hand, when the record may have missed a thing."""
    return _in_all(counts.changes, first, "; but the record only begins here")


def closing_faults(last: HandResult, counts: Counts) -> list[Seen]:
    """For what was counted after a session's last hand. A log may lack a hand after that."""
    changes = [change for change in counts.changes if not _is_top_up(change, last)]
    doubt = _MAY_BE_MISSING if last.site else _NOT_SEEN_PAID if last.is_presumed else None
    return [_one(change, changes, last, last, doubt) for change in changes]


def moving_faults(last: HandResult, hand: HandResult, counts: Counts) -> list[Seen]:
    """In a tournament, a player takes their stack with them from one table to the next."""
    moved = [c for c in counts.returns if c.left and c.since and c.since.table != hand.table]
    if not hand.site:
        return _in_all(moved, hand, _MAY_BE_MISSING)
    # A site's log follows one player, who meets the others again after hands that it never saw.
    moved = [each for each in moved if each.since is last]
    if not moved:
        return []
    said = f"hands seem to be missing at a change of table: {_in_words(moved[0], hand)}"
    return [Seen(HANDS_MISSING, Fault(said, at=moved[0].at), moved[0].account.name)]


def is_buy_in(change: Change, earlier: HandResult) -> bool:
    """Whether a rise is taken for chips that were bought, although the record does not say so."""
    went_broke = not change.left and not earlier.is_logged
    return change.found > change.left and (went_broke or _is_top_up(change, earlier))


def _is_top_up(change: Change, earlier: HandResult) -> bool:
    if change.found < change.left or earlier.is_logged or earlier.is_recorded:
        return False
    # One who is knocked out of a tournament and comes back has entered again.
    return earlier.tournament is None or (not change.left and earlier.book.rebuys != "none")


def _is_small(change: Change, hand: HandResult) -> bool:
    return abs(change.found - change.left) <= _TIP_IN_BIG_BLINDS * hand.big_blind * FINE[hand.scale]


def _is_placed(hand: HandResult) -> bool:
    return bool(hand.table or hand.tournament)


def _is_of_one_game(later: HandResult) -> bool:
    """Otherwise a file may only be a collection of hands with the same sample names."""
    return bool(later.site) or _is_placed(later) or later.must_carry_over


def _are_undone(counts: Counts) -> bool:
    """Whether the stacks are all as they were before the last hand."""
    changes = counts.changes
    return len(changes) > 1 and not counts.moved and all(c.found == c.began for c in changes)


def _sum(changes: list[Change]) -> int:
    return sum([change.found - change.left for change in changes])


def _are_too_many(changes: list[Change], counts: Counts) -> bool:
    return len(changes) > max(2 - (not counts.agreeing), counts.agreeing) and _sum(changes) != 0


def _shares_numbers(earlier: HandResult, later: HandResult, counts: Counts) -> bool:
    """A live room may number its tables together. Then all carries over, whatever the numbers."""
    carries = counts.moved > 0 and not counts.changes and blind_moved_on(earlier, later)
    return carries and not later.site


def _seems_next(earlier: HandResult, later: HandResult, changes: list[Change]) -> bool:
    """A missing hand would have taken time, changed several stacks and moved the blinds again."""
    pause = pause_between(earlier, later)
    is_soon = pause <= _TOO_SOON_FOR_AN_ORBIT if pause is not None else not later.site
    return is_soon and len(changes) <= 2 and blind_moved_on(earlier, later)


def missing(earlier: HandResult, later: HandResult) -> Seen:
    count = (step_between(earlier, later) or 0) - 1
    hands = "1 hand is" if count == 1 else f"{count:,} hands are"
    return Seen(HANDS_MISSING, Fault(f"{hands} missing between {earlier.name()} and this one"))


def _in_all(changes: list[Change], later: HandResult, doubt: str) -> list[Seen]:
    """One finding for all the changes, since they have one cause."""
    if not changes:
        return []
    changes = sorted(changes, key=lambda change: change.found - change.left)
    said = [_in_words(change, later) for change in changes[:_MOST_NAMED]]
    said += [f"{len(changes) - _MOST_NAMED} more stacks differ"] if changes[_MOST_NAMED:] else []
    worst = changes[0]
    code = STACK_NOT_CARRIED if worst.found < worst.left else UNEXPLAINED_CHIPS
    return [Seen(code, Fault("; ".join(said), at=worst.at), worst.account.name, doubt)]


def _in_words(change: Change, later: HandResult) -> str:
    since, name = change.since, change.account.name
    scale = max(later.scale, since.scale if since else 0)
    left, found = amount_of(change.left, scale), amount_of(change.found, scale)
    had = f"should have had {left:f}"
    if since and any((p.stack or 0) + p.net == left.scaleb(since.scale) for p in since.players):
        had = f"ended {since.name()} with {left:f}"
    return f"{name} {had}, but {change.deed} with {found:f}"


def _one(
    change: Change, changes: list[Change], earlier: HandResult, later: HandResult, doubt: str | None
) -> Seen:
    rise = change.found - change.left
    said, caveat = _in_words(change, later), None
    is_small = _is_small(change, later)
    others = [each.account.name for each in changes if each.found - each.left == -rise]
    if not others and len(changes) > 1 and not _sum(changes):
        others = [each.account.name for each in changes if (each.found > each.left) != (rise > 0)]
    if later.tournament is not None and not later.site and is_small and _went_up(earlier, later):
        said, caveat = f"{said}; it may be a chip race", Caveat.HARMLESS
    elif others:
        said += f"; the chips seem to have passed {'from' if rise > 0 else 'to'} {others[0]}"
        if later.site and later.tournament is None and not earlier.is_logged:
            doubt = doubt or "; but this log would not show a buy-in or a cash-out"
    elif excuse := _excuse(change, earlier, later, is_small):
        said, caveat = f"{said}; it may be {excuse[0]}", excuse[1]
    code = UNEXPLAINED_CHIPS if rise > 0 else STACK_NOT_CARRIED
    return Seen(code, Fault(said, caveat=caveat, at=change.at), change.account.name, doubt)


def _excuse(
    change: Change, earlier: HandResult, later: HandResult, is_small: bool
) -> tuple[str, Caveat] | None:
    """The everyday explanation of a change in one stack alone, and how likely it is."""
    rise = change.found - change.left
    if later.tournament is not None:
        if rise < 0 or rise % (_ROUND_CHIPS * FINE[0]) or later.book.rebuys == "none":
            return None
        # A rebuy is for a short stack, and an add-on is sold in a break.
        was_break = (pause_between(earlier, later) or 0) > _TOO_SOON_FOR_AN_ORBIT
        is_usual = change.left <= rise or (was_break and not is_small)
        return "a rebuy or an add-on", Caveat.HARMLESS if is_usual else Caveat.LEFT_OPEN
    if earlier.is_logged:
        return None
    if rise > 0:
        return None if change.left else ("a rebuy that was not recorded", Caveat.HARMLESS)
    if later.site:
        return "that they left and sat down again", Caveat.LEFT_OPEN
    return ("a tip or a time charge", Caveat.HARMLESS) if is_small else None


def _went_up(earlier: HandResult, later: HandResult) -> bool:
    """Small chips are raced off when the stakes rise."""
    was, now = FINE[earlier.scale], FINE[later.scale]
    return (earlier.big_blind * was, earlier.ante * was) != (
        later.big_blind * now,
        later.ante * now,
    )
