"""Actions as the table tells them: in one breath, with no amount, or ahead of their turn."""

from typing import Final

from ledger import events as ev
from ledger.events import Action, Around, Event, Move, Seat
from ledger.money import Chips
from replay.interpreting.actions import make_ready, may_act
from replay.interpreting.returns import only_blinds_left
from replay.interpreting.table_talk import amounts, left_out
from replay.interpreting.table_talk.cards import CardTalk
from replay.interpreting.table_talk.plan import Plan
from replay.interpreting.table_talk.transcript import Transcript, shows_hand
from replay.interpreting.table_talk.words_and_chips import construe
from replay.table.account import Jump
from replay.table.player import Player
from replay.table.table import Table

_UNTIL_HEARD: Final = (Around.FOLD, Around.CHECK)


class BettingTalk:
    def __init__(
        self, transcript: Transcript, plan: Plan, gaps: left_out.Gaps, cards: CardTalk
    ) -> None:
        self.transcript, self.table, self.account = transcript, transcript.table, transcript.account
        self.plan, self.gaps = plan, gaps
        self._cards = cards
        self._held_back: dict[Seat, Jump] = {}
        self._jumping: Seat | None = None
        self._pulled_back: Chips = 0

    def jump_in(self, jump: ev.JumpedIn) -> None:
        self._jumping = jump.seat

    def put_in_turn(self, together: ev.Together) -> None:
        pending, table = self.transcript.pending, self.table
        told = pending[-together.count :][::-1] if together.count else []
        actions = [event for _, event in told if isinstance(event, Action)]
        order, waiting = [player.seat for player in table.order], table.round.to_act
        if waiting is None or len(actions) < len(told) or any(a.seat not in order for a in actions):
            return
        if table.round.started or len(table.round.openers) < 2:
            start = order.index(waiting.seat)
            actions.sort(key=lambda action: (order.index(action.seat) - start) % len(order))
        for place, action in enumerate(actions):
            pending[-1 - place] = (told[place][0], action)

    def act(self, action: Action) -> None:
        transcript, table = self.transcript, self.table
        player = table.players[action.seat]
        if shows_hand(action) and not self._may_show_hand(player):
            self._cards.show(ev.Shown(player.seat))
            return
        action = self._with_its_chips(action)
        opens = action == ev.Moved(player.seat, Move.BET)
        make_ready(table, ev.Bet(player.seat, 0) if opens else action)
        if self._jumping != player.seat and not self._held_back:
            self.gaps.before_action(action)
            make_ready(table, action)
        if self._calls_a_later_all_in(action):
            return
        waiting, level = table.round.to_act, table.round.level
        is_early = waiting is not None and not may_act(table, player, action)
        if isinstance(action, ev.Declared | ev.PushedOut):
            actions = construe(transcript, action, self._pulled_back)
        else:
            actions = [amounts.sized(transcript, self._as_a_total(action))]
        is_said, self._jumping, self._pulled_back = self._jumping == player.seat, None, 0
        if is_early and waiting and actions and self._backs_up(player, waiting, actions[0]):
            jump = self._held_back[player.seat] = Jump(
                transcript.at, actions[0], waiting.seat, level
            )
            self.account.jumps.append(jump)
            return
        if is_said and not is_early and waiting is player:
            raise transcript.question(
                f"{player.name} is said to act out of turn, but by the seats and the actions "
                "before this it was their turn; mend those, or leave out 'out of turn'"
            )
        for each in actions:
            transcript.write(each)
        self._return_to_those_held_back()

    def _as_a_total(self, action: Action) -> Action:
        """At the table, "calls 6" names the bet. Only a record that spells all out counts chips."""
        player, level = self.table.players[action.seat], self.table.round.level
        is_loose = self.plan.is_talk or self.plan.posts_blinds
        if not (is_loose and isinstance(action, ev.Called) and player.put):
            return action
        whole = min(level, player.put + player.behind)
        if action.amount != whole or whole <= player.put:
            return action
        self.transcript.assume(
            f"{player.name}'s call of {self.table.money(whole)} is taken to include the "
            f"{self.table.money(player.put)} that they had already wagered on this street"
        )
        return ev.Called(action.seat, None, action.all_in)

    def _with_its_chips(self, action: Action) -> Action:
        """A wager that chips follow at once was only its first word, or its first motion."""
        chips, seat = self.transcript.peek(), action.seat
        if not isinstance(chips, ev.PushedOut) or chips.seat != seat:
            return action
        if isinstance(action, ev.Bet) and sum(chips.chips) != action.amount:
            return ev.PushedOut(seat, (action.amount,), silently=True)
        if isinstance(action, ev.Bet | ev.Raised):
            to = action.to if isinstance(action, ev.Raised) else action.amount
            return ev.Declared(seat, ev.Spoken.RAISE, to)
        return ev.Declared(seat, ev.Spoken.CALL) if action == ev.Called(seat) else action

    def _calls_a_later_all_in(self, action: Action) -> bool:
        """Where the order is not known, a call is of every all-in, and so is put off until then."""
        if self.table.street not in self.account.any_order or action != ev.Called(action.seat):
            return False
        rest, pending = self.transcript.rest_of_round(), self.transcript.pending
        all_ins = [n for n, event in enumerate(rest) if left_out.is_all_in(event)]
        if not all_ins or any(isinstance(e, Action) and e.seat == action.seat for e in rest):
            return False
        place = len(pending) - 1 - all_ins[-1]
        pending.insert(place, (pending[place][0], action))
        return True

    def _may_show_hand(self, player: Player) -> bool:
        table = self.table
        round = table.round
        has_limit = player.stack is not None or table.header.maximum is not None
        may_bet = round.to_act is not None and not player.all_in and player.seen < round.level
        return table.game.show_hand_wagers and has_limit and player.live and may_bet

    def _backs_up(self, player: Player, waiting: Player, action: Action) -> bool:
        """Whether the action goes back to the player who was skipped. A fold binds at once."""
        round = self.table.round
        if isinstance(action, ev.Folded) or round.bring_in or not player.live or player.all_in:
            return False
        if (
            player.seen >= round.level
            or player.seat in self._held_back
            or round.passed_over is waiting
        ):
            return False
        actions = [e for e in self.transcript.rest_of_round() if isinstance(e, Action)]
        if not actions:
            return all(
                isinstance(e, ev.Commented | ev.BetReturned | ev.TookBack | ev.YetToAct)
                for e in self.transcript.rest()
            )
        return actions[0].seat == waiting.seat

    def _return_to_those_held_back(self) -> None:
        """An early action stands unless the player does something else when their turn comes."""
        transcript, table = self.transcript, self.table
        while (player := table.round.to_act) and (jump := self._held_back.get(player.seat)):
            while (back := transcript.peek()) and _is_taking_back(back, player.seat):
                jump.withdrawn = True
                transcript.drop()
            del self._held_back[player.seat]
            following = next((e for e in transcript.rest_of_round() if isinstance(e, Action)), None)
            if jump.withdrawn or (following and following.seat == player.seat):
                return
            unchanged = table.round.level == jump.level
            still_raises = isinstance(jump.action, ev.Raised) and jump.action.to > table.round.level
            if unchanged or (still_raises and following):
                transcript.write(jump.action)

    def go_around(self, around: ev.WentAround) -> None:
        transcript, table = self.transcript, self.table
        self.gaps.checked_down |= around.did is Around.CHECK_DOWN
        if table.overtaken and table.round.to_act:
            make_ready(table, ev.Bet(table.round.to_act.seat, 0))
        round = table.round
        if around.did is Around.SHOW:
            self.gaps.holding |= {player.seat for player in transcript.live()}
            for each in transcript.live():
                self._cards.show(ev.Shown(each.seat))
            return
        # With nobody named, those who fold around stop at whoever is heard of next.
        following = next((e for e in transcript.rest_of_round() if isinstance(e, Action)), None)
        stop = following.seat if following and around.seat is None else around.seat
        for _ in range(2 * len(table.order)):  # A table's limit may keep an all-in from ending it.
            player = round.to_act
            if player is None or round is not table.round:
                return
            if player.seat == stop and (around.seat is not None or around.did in _UNTIL_HEARD):
                return
            owes = round.call_for(player) or round.bring_in
            if around.did is Around.FOLD:
                transcript.write(ev.Folded(player.seat))
            elif around.did is Around.ALL_IN and player.stack is not None:
                transcript.write(ev.WentAllIn(player.seat))
            elif around.did is Around.ALL_IN:
                raise transcript.question(f"an all-in needs its amount, or {player.name}'s stack")
            elif around.did is Around.CALL and not round.bring_in:
                transcript.write(ev.Called(player.seat))
            elif owes:
                raise transcript.question(
                    f"{player.name} could not check here; say whether they call or fold"
                )
            else:
                transcript.write(ev.Checked(player.seat))
            self._return_to_those_held_back()

    def take_back(self, back: ev.BetReturned | ev.TookBack) -> None:
        transcript, table = self.transcript, self.table
        player, following = table.players[back.seat], transcript.peek()
        if jump := self._held_back.get(back.seat):
            jump.withdrawn = True
            return
        chips = back.amount if isinstance(back, ev.BetReturned) else _returnable(table, player)
        rebuilds = isinstance(following, ev.PushedOut) and following.seat == back.seat
        if rebuilds and table.round.to_act is player:
            self._pulled_back = chips if isinstance(back, ev.BetReturned) else player.put
            return
        if self.plan.closed and not transcript.has_more_betting() and not only_blinds_left(table):
            self.gaps.close_round(back, at_showdown=True)
        if chips or isinstance(back, ev.BetReturned):
            transcript.write(ev.BetReturned(back.seat, chips))


def _is_taking_back(event: Event, seat: Seat) -> bool:
    return isinstance(event, ev.BetReturned | ev.TookBack) and event.seat == seat


def _returnable(table: Table, player: Player) -> Chips:
    matched = max([0, *[other.put for other in table.order if other is not player]])
    if player in table.round.jumped_in and table.round.to_act:
        return table.last_added if table.round.jumped_in[-1] is player else player.put
    return max(0, player.put - matched) + player.uncalled - player.cut_back
