"""Fills the gaps in a hand that is told in part, so that nobody is accused of what was left out.

Each gap is filled with the least that makes sense of the rest, and is listed as an assumption.
"""

from typing import Final

from ledger.events import (
    Action,
    Around,
    Awarded,
    Bet,
    BoardDealt,
    BroughtIn,
    Called,
    Checked,
    Chopped,
    DealerErred,
    Dealt,
    Declared,
    Discarded,
    Event,
    Folded,
    Held,
    JumpedIn,
    Measure,
    Measured,
    Mishap,
    Move,
    Moved,
    Mucked,
    PushedOut,
    Raised,
    Seat,
    Shown,
    StackCounted,
    StreetNamed,
    WentAllIn,
    WentAround,
    Won,
    YetToAct,
)
from replay.interpreting.table_talk.transcript import Transcript, is_betting, shows_hand
from replay.rules.game import Game
from replay.table.player import BOTTOMLESS, NOT_YET, Player
from replay.table.round import Raising

_MAY_RAISE: Final = (Bet, Raised, WentAllIn, Moved, Measured, Declared, PushedOut)


def is_all_in(event: Event) -> bool:
    if isinstance(event, Measured):
        return event.measure is Measure.ALL_IN_FOR
    return isinstance(event, WentAllIn) or shows_hand(event) or getattr(event, "all_in", False)


def only_all_ins(events: list[Event]) -> bool:
    """Whether this betting is all-ins and the answers to them, whose order decides nothing."""
    actions = [event for event in events if isinstance(event, Action | JumpedIn)]
    return any(map(is_all_in, actions)) and all(
        is_all_in(each) or isinstance(each, Folded) or each == Called(each.seat) for each in actions
    )


def shown_down(events: list[Event], game: Game) -> bool:
    """Whether the record sets two hands against each other."""
    shown = {e.seat for e in events if isinstance(e, Shown | Mucked)}
    shown |= {e.seat for e in events if isinstance(e, Moved) and not is_betting(e, game)}
    if len(shown) > 1 or WentAround(Around.SHOW) in events:
        return True
    board = sum(len(e.cards) for e in events if isinstance(e, BoardDealt))
    counts: dict[Seat, int] = {}
    for event in events:
        if isinstance(event, Dealt) and (type(event) is Held or not game.is_draw):
            named = len([card for card in event.down + event.up if card[0] != "?"])
            counts[event.seat] = counts.get(event.seat, 0) + named
    shown |= {e.seat for e in events if isinstance(e, Held) and len(e.down) >= game.held_by[-1]}
    shown |= {seat for seat, count in counts.items() if count >= game.held_by[-1]}
    return len(shown) > 1 and board >= game.board_size


def is_closed(events: list[Event], game: Game) -> bool:
    """Whether the record runs to the end of the hand, and does not stop for a ruling."""
    paid = any(isinstance(event, Won | Awarded | Chopped | StackCounted) for event in events)
    return paid or shown_down(events, game)


def begins_late(events: list[Event], game: Game) -> bool:
    """Whether the first betting that the record gives is on a later street."""
    board, held, is_late = 0, dict[Seat, int](), False
    for event in events:
        if isinstance(event, DealerErred) and event.mishap is Mishap.PREMATURE_BOARD:
            return False
        if is_betting(event, game):
            # An answer to the blind shows that the cards came early, and nothing was left out.
            answers = isinstance(event, Called | Raised | BroughtIn) and not event.all_in
            return is_late and not (answers and _has_posts(events))
        if isinstance(event, BoardDealt):
            board += len(event.cards)
            is_late |= board > game.streets[0].board
        elif type(event) is Dealt and game.is_stud:
            held[event.seat] = held.get(event.seat, 0) + len(event.up)
            is_late |= len([seat for seat in held if held[seat] > game.upcards_by[0]]) > 1
        elif isinstance(event, StreetNamed):
            is_late |= any(street.name == event.name for street in game.streets[1:])
        else:
            is_late |= isinstance(event, Discarded)
    return is_late and not _has_posts(events)


def _has_posts(events: list[Event]) -> bool:
    return any(event.tag.startswith("posted") for event in events)


def takes_part(event: Event, seat: Seat) -> bool:
    if isinstance(event, Awarded):
        return seat in event.seats
    if isinstance(event, WentAround):
        return event.seat == seat
    plays = isinstance(event, Action | Shown | Mucked | Won | Dealt | Discarded | JumpedIn)
    return plays and getattr(event, "seat") == seat  # noqa: B009


class Gaps:
    """With `account.in_part` any action may be missing. Otherwise only a closing check may."""

    def __init__(self, transcript: Transcript, closed: bool, checks_too: bool) -> None:
        self.transcript, self.table, self.account = transcript, transcript.table, transcript.account
        self.closed, self.checks_too = closed, checks_too
        self.checked_down = False
        self.holding: set[Seat] = set()  # Whose cards the record has given, to be shown later.
        self.yet_to_act: set[Seat] = set()  # Of whom the record has said so.
        self._filled: dict[str, list[str]] = {}

    def before_action(self, action: Action) -> None:
        """Account for those whose turn came before this player's."""
        table, transcript = self.table, self.transcript
        self.yet_to_act.discard(action.seat)
        if not self.account.in_part:
            return
        actor, rest = table.players[action.seat], transcript.rest_of_round()
        if not table.round.started and self.closed and only_all_ins([action, *rest]):
            self.account.any_order.add(table.street)
        if table.street in self.account.any_order:
            self._take_in_any_order(actor, action)
            return
        round = table.round
        while (waiting := round.to_act) and waiting is not actor and self._waits_its_turn(actor):
            if waiting is round.passed_over or round.bring_in or self._is_awaited(waiting):
                break
            own = [n for n, event in enumerate(rest) if takes_part(event, waiting.seat)]
            if own and not self._checked_first(waiting, [action, *rest[: own[0]]], rest[own[0]]):
                break
            self._fill(waiting, plays_on=bool(own) or self._plays_on(waiting))
        # Where the record stops here, this may be the very thing that the floor was called for.
        is_last = not (self.closed or transcript.has_more_betting())
        early = f"; if {actor.name} acted first, write 'out of turn' after that action"
        self._say_what_was_filled(early if is_last else "")

    def _is_awaited(self, player: Player) -> bool:
        """Whether the record says, of this point in the hand, that the player has not acted."""
        if player.seat in self.yet_to_act:
            return True
        rest = self.transcript.rest_of_round()
        own = [e for e in rest if isinstance(e, Action | YetToAct) and e.seat == player.seat]
        return bool(own) and isinstance(own[0], YetToAct)

    def _take_in_any_order(self, actor: Player, action: Action) -> None:
        """All-ins that are not one legal round as they stand are a summary of the betting."""
        round, turn = self.table.round, self.table.turn_for(actor)
        in_turn = round.to_act is actor or (not round.started and actor in round.openers)
        is_over = is_all_in(action) and turn.most < turn.all_in < BOTTOMLESS // 2
        closed = is_all_in(action) and turn.raising in (Raising.CAPPED, Raising.NOT_REOPENED)
        words = "the all-ins are taken as a summary, so their order and sizes are not checked"
        is_said = any(each.words == words for each in self.account.assumptions)
        if (is_over or closed or not in_turn) and not is_said:
            self.transcript.assume(words, is_gap=True)

    def _waits_its_turn(self, actor: Player) -> bool:
        round = self.table.round
        may_open = not round.started and actor in round.openers
        return actor.live and not actor.all_in and actor.seen < round.level and not may_open

    def _checked_first(self, waiting: Player, between: list[Event], own: Event) -> bool:
        """Whether a player's next action answers a later bet, so that a check may precede it."""
        owes = self.table.round.call_for(waiting)
        answers = not isinstance(own, Checked | Bet) and own != Moved(waiting.seat, Move.BET)
        return not owes and answers and any(isinstance(each, _MAY_RAISE) for each in between)

    def _plays_on(self, player: Player) -> bool:
        later = self.transcript.rest()
        return player.seat in self.holding or any(takes_part(e, player.seat) for e in later)

    def close_round(self, coming: Event, at_showdown: bool = False) -> None:
        """Finish the betting, since the record goes on to the next cards or to the end."""
        table, round = self.table, self.table.round
        if self._waiting() is None or table.overtaken or self._came_early(coming):
            return
        if self.checked_down:
            while (checker := self._waiting()) and not round.call_for(checker):
                self.transcript.write(Checked(checker.seat))
            return
        unplayed = not round.started and not any(player.put for player in table.order)
        if unplayed and at_showdown and table.on_last_street and not self.account.unplayed:
            return  # A last round of checks need not be recorded.
        if unplayed and self.account.in_part:
            self._skip_street()
            return
        while (waiting := self._waiting()) and waiting is not round.passed_over:
            owes = round.call_for(waiting)
            if not (self.account.in_part or (self.checks_too and not owes and not at_showdown)):
                break
            plays_on = self._plays_on(waiting) or takes_part(coming, waiting.seat)
            if not (plays_on or self.closed) and round.count <= 1 and not table.street:
                plays_on = True  # They may yet be heard of.
            self._fill(waiting, plays_on or not self.account.in_part)
        self._say_what_was_filled()

    def _waiting(self) -> Player | None:
        """A call, since compiled code would trust an earlier test of the attribute."""
        return self.table.round.to_act

    def _came_early(self, coming: Event) -> bool:
        """Whether the record itself shows that these cards came before the betting was over."""
        table, rest = self.table, [*self.transcript.rest()]
        if any(isinstance(e, DealerErred) and e.mishap is Mishap.PREMATURE_BOARD for e in rest):
            return True
        waiting, actions = table.round.to_act, [e for e in rest if isinstance(e, Action)][:2]
        if waiting and table.round.started and self._is_awaited(waiting):
            return True
        if waiting is None or not actions or actions[0].seat != waiting.seat:
            return False
        if not table.round.started or not isinstance(coming, BoardDealt | Dealt):
            return False
        if table.round.call_for(waiting):
            return isinstance(actions[0], Called | Folded | Raised)
        first = next((player for player in table.order if player.live and not player.all_in), None)
        twice = actions[-1].seat == waiting.seat and len(actions) > 1
        return not table.is_stud and not self.account.in_part and (twice or first is not waiting)

    def _skip_street(self) -> None:
        table = self.table
        if not self.account.blinds_gathered or table.actions:
            name = table.game.streets[table.street].phrase
            self.transcript.assume(f"no betting is recorded for {name}, so none is counted", True)
            self.account.pot_unknown = True
        self.account.unplayed.add(table.street)
        table.forget_round()

    def _fill(self, player: Player, plays_on: bool) -> None:
        owes = self.table.round.call_for(player)
        never_heard = not plays_on and player.seen == NOT_YET
        action: Action
        if not plays_on and (owes or (self.closed and never_heard)):
            did, action = "folded", Folded(player.seat)
        elif owes:
            self._refuse_to_guess_an_all_in(player)
            did, action = "called", Called(player.seat)
            self.account.pot_unknown = True
        else:
            did, action = "checked", Checked(player.seat)
        self._filled.setdefault(did, []).append(player.name)
        self.transcript.write(action)

    def _refuse_to_guess_an_all_in(self, player: Player) -> None:
        """In a dispute, "put in 100" may be all that a player had, and no bet that was raised."""
        put_in = any(each.seat == player.seat for each in self.account.construals.values())
        if put_in and player.put and player.stack is None and self.closed:
            chips = self.table.money(player.put)
            raise self.transcript.question(
                f"was {player.name} all-in for {chips}, or did they call the rest? "
                f"Write 'is all in for {chips}', or add the call"
            )

    def _say_what_was_filled(self, otherwise: str = "") -> None:
        for did, names in self._filled.items():
            who = f"{', '.join(names[:-1])} and {names[-1]} are" if names[1:] else f"{names[0]} is"
            self.transcript.assume(
                f"{who} taken to have {did}, which is not recorded{otherwise}", is_gap=True
            )
        self._filled = {}
