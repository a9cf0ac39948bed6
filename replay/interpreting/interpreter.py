"""Tells a table a record, an event at a time, in words that leave it nothing to guess."""

from typing import Final, cast

from ledger.events import (
    Action,
    BetReturned,
    BoardDealt,
    DealerErred,
    Dealt,
    Discarded,
    Event,
    Mishap,
    Mucked,
    PlayerEvent,
    Post,
    Posted,
    Shown,
    StackCounted,
    StreetBegan,
    Won,
)
from replay.interpreting.actions import cue
from replay.interpreting.look_ahead import LookAhead, Play
from replay.interpreting.returns import Returns
from replay.interpreting.stud_streets import street_of
from replay.interpreting.suitless import without_suitless
from replay.table.apply import ACTIONS, apply
from replay.table.meanings import (
    CardsExposed,
    DoubleAnte,
    EarlyCards,
    MuckedInTurn,
    StudCards,
    Told,
)
from replay.table.player import Player
from replay.table.streets import begins_street
from replay.table.table import Table

_MAY_BEGIN_A_STREET: Final = frozenset({BoardDealt, Discarded, StreetBegan})


class Observer:
    """Sees each event, and then what it means, with the table as it stood just before."""

    def see(self, table: Table, subject: object) -> None:
        pass


class Interpreter:
    """`play` is all that is known of the record. A dealer, who makes it up as it goes, has none."""

    def __init__(self, table: Table, play: Play, observer: Observer) -> None:
        self.table, self.observer = table, observer
        self.ahead = LookAhead(table, play)
        self._returns = Returns(self.ahead)
        self._set_aside_to = 0

    def tell(self, position: int, event: Event) -> Event:
        """Apply one event, and return it with any implied amount worked out."""
        table = self.table
        table.position = position
        told: Told
        if table.account.has_suitless:
            event = without_suitless(table, event)
        if type(event) in ACTIONS:
            told = event = cue(table, cast(Action, event))
            self.observer.see(table, event)
        else:
            self.observer.see(table, event)
            told = self._meaning(event)
            if self._begins_street(told) and not (table.overtaken or table.is_banked):
                self._note_if_early()
            if told is not event:
                self.observer.see(table, told)
        if position > self._set_aside_to:
            apply(table, told)
        return event

    def dealt_again_to(self) -> int:
        """The position of the last of these early cards, if the record deals others for them."""
        return 0

    def _meaning(self, event: Event) -> Told:
        table, kind = self.table, type(event)
        if kind is Posted and table.game.button_blind:
            post = cast(Posted, event)
            return DoubleAnte(post) if self._is_double_ante(post) else event
        if kind is Dealt and table.is_stud:
            dealt = cast(Dealt, event)
            return StudCards(dealt, min(street_of(table, dealt, self.ahead), table.last_street))
        if kind is BetReturned:
            return self._returns.meaning(cast(BetReturned, event))
        if kind is Mucked:
            muck = cast(Mucked, event)
            return MuckedInTurn(muck) if self._is_in_turn(muck) else event
        if (
            kind is DealerErred
            and (error := cast(DealerErred, event)).mishap is Mishap.EXPOSED_CARD
        ):
            before_action = self.ahead.until_action()
            return CardsExposed(error, {e.seat for _, e in before_action if isinstance(e, Dealt)})
        return event

    def _begins_street(self, told: Told) -> bool:
        if isinstance(told, StudCards):
            return told.street > self.table.street
        return type(told) in _MAY_BEGIN_A_STREET and begins_street(self.table, cast(Event, told))

    def _note_if_early(self) -> None:
        table, round = self.table, self.table.round
        if round.to_act is None:
            return
        checks_left_out = not (round.started or round.level or self.ahead.has_more_action())
        facing = [
            p for p in table.order if p.live and p.behind > 0 and p.put < round.level > p.seen
        ]
        gone = [player.seat for player in facing if self._takes_no_more_part(player)]
        early = EarlyCards(round.to_act.seat, checks_left_out, gone)
        self.observer.see(table, early)
        apply(table, early)
        if table.position > self._set_aside_to:
            self._set_aside_to = self.dealt_again_to()

    def _takes_no_more_part(self, player: Player) -> bool:
        """Whether the hand goes on to its payout as if this player had folded."""
        is_paid = False
        for _, event in self.ahead.rest():
            is_paid |= isinstance(event, Won | StackCounted)
            if isinstance(event, PlayerEvent) and event.seat == player.seat:
                kept = isinstance(event, StackCounted) and event.stack <= player.left
                if not kept:
                    return False
        return is_paid

    def _is_double_ante(self, post: Posted) -> bool:
        table, header = self.table, self.table.header
        if post.kind is not Post.ANTE or post.seat != table.button or header.big_blind:
            return False
        if not 0 < table.players[post.seat].ante + post.amount == 2 * (header.ante or 0):
            return False
        posts = [each for _, each in self.ahead.play if isinstance(each, Posted)]
        only_antes = all(each.kind is Post.ANTE for each in posts) and len(posts) > 1
        return only_antes and table.game.streets[0].betting

    def _is_in_turn(self, muck: Mucked) -> bool:
        table = self.table
        round, player = table.round, table.players[muck.seat]
        if round.to_act is not player:
            return False
        # Once a hand is shown it is a muck at the showdown, and the record has lost their call.
        faces_bet = player.put < round.level and not any(p.live and p.tabled for p in table.order)
        if faces_bet or self.ahead.has_more_action():
            return True
        # The last round's checks may be left out, and this be the showdown.
        at_showdown = any(p.tabled for p in table.order) or any(
            isinstance(later, Shown | Mucked | Won) for _, later in self.ahead.rest()
        )
        if not at_showdown:
            self.ahead.not_yet()
        return not at_showdown
