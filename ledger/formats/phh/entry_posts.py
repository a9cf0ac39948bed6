"""Retells posts out of position, for which PHH has no place: it would take them for straddles.

A poster who plays on pays in their turn instead. One who folds has paid dead money.
"""

from collections.abc import Sequence

from attrs import evolve

from ledger.errors import FloorcallError
from ledger.events import (
    Action,
    Bet,
    Betting,
    BoardDealt,
    Called,
    Checked,
    Event,
    Folded,
    Post,
    Posted,
    Raised,
    Seat,
)
from ledger.formats.implied import paid_in
from ledger.formats.phh.variants import Variant

_DEAD = (Post.ANTE, Post.DEAD)


def without_entry_posts(events: Sequence[Event], variant: Variant) -> list[Event]:
    told: list[Event | None] = list(events)
    for at, post in _out_of_position(events):
        turns = (n for n, e in enumerate(events) if isinstance(e, Action) and e.seat == post.seat)
        turn = next(turns, None)
        if turn is None and any(isinstance(event, Action) for event in events):
            raise FloorcallError("PHH cannot hold a post out of position by one who has no turn")
        action = None if turn is None else told[turn]
        if turn is None or isinstance(action, Folded) or post.kind is Post.SMALL_BLIND:
            told[at] = evolve(post, kind=Post.DEAD)
            continue
        told[at] = None
        if isinstance(action, Checked):
            told[turn] = Called(post.seat, post.amount)
        elif isinstance(action, Called | Bet) and action.amount is not None:
            told[turn] = evolve(action, amount=action.amount + post.amount)
    if variant.betting is Betting.POT_LIMIT:
        _check_pot_limit(told)
    return [event for event in told if event is not None]


def _out_of_position(events: Sequence[Event]) -> list[tuple[int, Posted]]:
    """A live post from a blind's own seat just adds to that blind."""
    taken = {Post.ENTRY}
    in_position: set[Seat] = set()
    others = []
    for at, post in enumerate(events):
        if not isinstance(post, Posted) or post.kind in _DEAD:
            continue
        if post.kind is Post.STRADDLE or post.kind not in taken:
            in_position.add(post.seat)
        else:
            others.append((at, post))
        taken.add(post.kind)
    return [(at, post) for at, post in others if post.seat not in in_position]


def _check_pot_limit(told: Sequence[Event | None]) -> None:
    """A raise that counted a post would be too large without it, and be taken for a fault."""
    if None not in told:
        return
    before: list[Event] = []
    level = 0
    for event in filter(None, told):
        if isinstance(event, Raised):
            live = paid_in([e for e in before if getattr(e, "kind", None) not in _DEAD])
            if event.to > 2 * level + paid_in(before).total() - live[event.seat]:
                raise FloorcallError(
                    "PHH cannot hold a pot-sized raise over a post out of position"
                )
            level = event.to
        elif isinstance(event, Posted) and event.kind not in _DEAD:
            level = max(level, event.amount)
        elif isinstance(event, BoardDealt):
            return
        before.append(event)
