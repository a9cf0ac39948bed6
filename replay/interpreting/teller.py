"""Goes through a record that is told loosely, and says each event of it plainly."""

from collections.abc import Callable
from typing import Any, Final

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.events import Action, Around, Event, Move, Post, Seat
from ledger.money import Chips
from replay.interpreting import amounts, left_out
from replay.interpreting.actions import make_ready, may_act
from replay.interpreting.look_ahead import Play
from replay.interpreting.plan import Plan
from replay.interpreting.retelling import Retelling, shows_hand
from replay.interpreting.returns import only_blinds_left
from replay.interpreting.words_and_chips import construe
from replay.table.account import Jump
from replay.table.player import Player
from replay.table.streets import begins_street, finish
from replay.table.table import Table

_UNTIL_HEARD: Final = (Around.FOLD, Around.CHECK)


class Teller:
    def __init__(self, telling: Retelling, plan: Plan, between: Play) -> None:
        self.telling, self.table, self.plan = telling, telling.table, plan
        self.account = telling.account
        self.gaps = left_out.Gaps(telling, plan.closed, plan.is_talk)
        self.awards: list[tuple[int, ev.Awarded]] = []
        self._between = between
        self.left: Play = []  # Those who cashed out of the game.
        self._held_back: dict[Seat, Jump] = {}
        self._to_show: dict[Seat, Cards] = {}
        self._jumping: Seat | None = None
        self._pulled_back: Chips = 0
        self._by_kind: dict[type, Callable[[Any], None]] = {
            ev.PostedDue: self._post_due,
            ev.SmallBlindDead: self._pass_over,
            ev.JumpedIn: self._jump_in,
            ev.WentAround: self._go_around,
            ev.Together: self._put_in_turn,
            ev.StreetNamed: self._name_street,
            ev.BoardDealt: self._turn_board,
            ev.Dealt: self._deal,
            ev.DealtDown: self._deal,
            ev.Discarded: self._begin_street,
            ev.StreetBegan: self._begin_street,
            ev.Held: self._hold,
            ev.Shown: self._show,
            ev.Mucked: self._muck,
            ev.PotStated: self._state_pot,
            ev.SidePotFormed: self._state_side_pot,
            ev.BetReturned: self._take_back,
            ev.TookBack: self._take_back,
            ev.Won: self._win,
            ev.Awarded: self._award,
            ev.Chopped: self._chop,
            ev.CashedOut: self._cash_out,
        }

    def run(self) -> Play:
        telling = self.telling
        if telling.pending:
            telling.at = telling.pending[-1][0]
            self._post_what_nobody_posts()
        while telling.pending:
            event = telling.take()
            if isinstance(event, Action):
                self._act(event)
            else:
                self._by_kind.get(type(event), telling.tell)(event)
        if self.plan.closed:
            self._end_play(ev.Showdown())
        self._count_unrecorded_chips()
        return telling.play

    def _pass_over(self, event: Event) -> None:
        pass

    # Forced bets

    def _post_what_nobody_posts(self) -> None:
        telling, plan, table = self.telling, self.plan, self.table
        blind_first = table.header.ante_from is not None
        if plan.posts_antes and not blind_first:
            amounts.post_antes(telling)
        # A short stack pays its ante before its blind, so antes that are recorded go in first.
        while (plan.posts_blinds or plan.posts_button_blind) and not blind_first:
            post = telling.peek()
            if not isinstance(post, ev.Posted | ev.PostedDue) or post.kind is not Post.ANTE:
                break
            self._by_kind.get(type(post), telling.tell)(telling.take())
        if plan.posts_blinds or plan.posts_button_blind:
            amounts.post_blinds(telling, plan.posts_button_blind)
            while plan.posts_blinds and amounts.is_a_blind(table, telling.peek()):
                telling.drop()
            if table.button is None and plan.awarded:
                raise telling.question(
                    "who had the blinds? Give the button, as in 'button: Ana', or have them posted"
                )
        if plan.posts_antes and blind_first:
            while isinstance(post := telling.peek(), ev.Posted | ev.PostedDue | ev.SmallBlindDead):
                self._by_kind.get(type(post), telling.tell)(telling.take())
            amounts.post_antes(telling)

    def _post_due(self, post: ev.PostedDue) -> None:
        amounts.post_due(self.telling, self.table.players[post.seat], post.kind)

    def _state_pot(self, stated: ev.PotStated) -> None:
        """Where betting is left out, what the pot holds beyond the wagers came from that."""
        telling, table, account = self.telling, self.table, self.account
        has_gaps = account.has_gaps or account.any_order or not table.actions
        if stated.pot and account.carried and not (table.actions or telling.has_more_betting()):
            raise telling.question(
                "who is in that side pot? Name them, as in 'side pot is 500 between Ana and Ben'"
            )
        if stated.pot or stated.after_rake or not (account.in_part and has_gaps):
            telling.tell(stated)
            return
        puts = sorted([0, 0, *[player.put for player in table.order]])
        uncalled = 0 if telling.has_more_betting() or not table.actions else puts[-1] - puts[-2]
        known = table.pot - uncalled
        if stated.pot == 0 and table.actions:
            telling.tell(stated)  # Of several pots, so it is only a claim.
        elif stated.amount >= known:
            self._carry(stated.amount - known)
        elif account.any_order and not account.carried:
            self._carry(stated.amount)  # It is too small to hold the all-ins, so it came before.
        else:
            telling.tell(stated)

    def _state_side_pot(self, side: ev.SidePotFormed) -> None:
        """With no betting to build it from, a side pot is as the record gives it."""
        is_news = self.account.carried and not (
            self.table.actions or self.telling.has_more_betting()
        )
        if side.pot and side.eligible and is_news:
            self.account.side_pots.append((side.amount, side.eligible))
            self._carry(side.amount)
        else:
            self.telling.tell(side)

    def _carry(self, chips: Chips) -> None:
        if self.account.pot_unknown:
            self.account.pot_unknown, self.account.pot_told_at = False, self.telling.at
        self.account.carried += chips
        if chips:
            self.telling.tell(ev.HouseMoneyAdded(chips))
            stacks = ", and the stacks are as they stood after it" * (not self.table.actions)
            money = self.table.money(chips)
            self.telling.assume(f"{money} of the pot comes from earlier betting{stacks}", True)

    def _count_unrecorded_chips(self) -> None:
        """With no pot stated, a payout is the only word on what the missing betting came to."""
        table = self.table
        finish(table)
        paid = sum(win.amount for _, win in table.noted(ev.Won))
        paid += sum(rake.amount for _, rake in table.noted(ev.Raked))
        if self.account.pot_unknown and paid > table.pot and not self.awards:
            self._carry(paid - table.pot)

    # Betting

    def _jump_in(self, jump: ev.JumpedIn) -> None:
        self._jumping = jump.seat

    def _put_in_turn(self, together: ev.Together) -> None:
        pending, table = self.telling.pending, self.table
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

    def _act(self, action: Action) -> None:
        telling, table = self.telling, self.table
        player = table.players[action.seat]
        if shows_hand(action) and not self._may_show_hand(player):
            self._show(ev.Shown(player.seat))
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
            actions = construe(telling, action, self._pulled_back)
        else:
            actions = [amounts.sized(telling, self._as_a_total(action))]
        is_said, self._jumping, self._pulled_back = self._jumping == player.seat, None, 0
        if is_early and waiting and actions and self._backs_up(player, waiting, actions[0]):
            jump = self._held_back[player.seat] = Jump(telling.at, actions[0], waiting.seat, level)
            self.account.jumps.append(jump)
            return
        if is_said and not is_early and waiting is player:
            raise telling.question(
                f"{player.name} is said to act out of turn, but by the seats and the actions "
                "before this it was their turn; mend those, or leave out 'out of turn'"
            )
        for each in actions:
            telling.tell(each)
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
        self.telling.assume(
            f"{player.name}'s call of {self.table.money(whole)} is taken to include the "
            f"{self.table.money(player.put)} that they had already wagered on this street"
        )
        return ev.Called(action.seat, None, action.all_in)

    def _with_its_chips(self, action: Action) -> Action:
        """A wager that chips follow at once was only its first word, or its first motion."""
        chips, seat = self.telling.peek(), action.seat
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
        rest, pending = self.telling.rest_of_round(), self.telling.pending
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
        actions = [e for e in self.telling.rest_of_round() if isinstance(e, Action)]
        if not actions:
            return all(
                isinstance(e, ev.Commented | ev.BetReturned | ev.TookBack)
                for e in self.telling.rest()
            )
        return actions[0].seat == waiting.seat

    def _return_to_those_held_back(self) -> None:
        """An early action stands unless the player does something else when their turn comes."""
        telling, table = self.telling, self.table
        while (player := table.round.to_act) and (jump := self._held_back.get(player.seat)):
            while (back := telling.peek()) and _is_taking_back(back, player.seat):
                jump.withdrawn = True
                telling.drop()
            del self._held_back[player.seat]
            following = next((e for e in telling.rest_of_round() if isinstance(e, Action)), None)
            if jump.withdrawn or (following and following.seat == player.seat):
                return
            unchanged = table.round.level == jump.level
            still_raises = isinstance(jump.action, ev.Raised) and jump.action.to > table.round.level
            if unchanged or (still_raises and following):
                telling.tell(jump.action)

    def _go_around(self, around: ev.WentAround) -> None:
        telling, table = self.telling, self.table
        self.gaps.checked_down |= around.did is Around.CHECK_DOWN
        if table.overtaken and table.round.to_act:
            make_ready(table, ev.Bet(table.round.to_act.seat, 0))
        round = table.round
        if around.did is Around.SHOW:
            self.gaps.holding |= {player.seat for player in telling.live()}
            for each in telling.live():
                self._show(ev.Shown(each.seat))
            return
        # With nobody named, those who fold around stop at whoever is heard of next.
        following = next((e for e in telling.rest_of_round() if isinstance(e, Action)), None)
        stop = following.seat if following and around.seat is None else around.seat
        for _ in range(2 * len(table.order)):  # A table's limit may keep an all-in from ending it.
            player = round.to_act
            if player is None or round is not table.round:
                return
            if player.seat == stop and (around.seat is not None or around.did in _UNTIL_HEARD):
                return
            owes = round.call_for(player) or round.bring_in
            if around.did is Around.FOLD:
                telling.tell(ev.Folded(player.seat))
            elif around.did is Around.ALL_IN and player.stack is not None:
                telling.tell(ev.WentAllIn(player.seat))
            elif around.did is Around.ALL_IN:
                raise telling.question(f"an all-in needs its amount, or {player.name}'s stack")
            elif around.did is Around.CALL and not round.bring_in:
                telling.tell(ev.Called(player.seat))
            elif owes:
                raise telling.question(
                    f"{player.name} could not check here; say whether they call or fold"
                )
            else:
                telling.tell(ev.Checked(player.seat))
            self._return_to_those_held_back()

    def _take_back(self, back: ev.BetReturned | ev.TookBack) -> None:
        telling, table = self.telling, self.table
        player, following = table.players[back.seat], telling.peek()
        if jump := self._held_back.get(back.seat):
            jump.withdrawn = True
            return
        chips = back.amount if isinstance(back, ev.BetReturned) else _returnable(table, player)
        rebuilds = isinstance(following, ev.PushedOut) and following.seat == back.seat
        if rebuilds and table.round.to_act is player:
            self._pulled_back = chips if isinstance(back, ev.BetReturned) else player.put
            return
        if self.plan.closed and not telling.has_more_betting() and not only_blinds_left(table):
            self.gaps.close_round(back, at_showdown=True)
        if chips or isinstance(back, ev.BetReturned):
            telling.tell(ev.BetReturned(back.seat, chips))

    # Cards

    def _begin_street(self, event: Event) -> None:
        if begins_street(self.table, event):
            self.gaps.close_round(event)
        self.telling.tell(event)

    def _deal(self, dealt: ev.Dealt) -> None:
        table, player = self.table, self.table.players[dealt.seat]
        game, cards = table.game, ev.Dealt(dealt.seat, dealt.down, dealt.up)
        ups = player.up_dealt + len(dealt.up)
        is_last = bool(dealt.down) and player.up_dealt >= game.upcards_by[-1]
        if table.is_stud and (self.account.in_part or self.gaps.checked_down):
            # One line may deal several streets.
            while not table.on_last_street and ups > game.upcards_by[table.street + 1]:
                self._begin_street(ev.StreetBegan())
        is_next = ups > game.upcards_by[table.street] or is_last
        if table.is_stud and is_next and not table.on_last_street:
            self.gaps.close_round(cards)
        self.telling.tell(cards)

    def _turn_board(self, board: ev.BoardDealt) -> None:
        table = self.table
        cards = table.deal.new_cards(board)
        by_street = (self.account.in_part or self.gaps.checked_down) and board.board == 1
        while by_street and begins_street(table, board) and not table.betting_omitted:
            size = table.game.streets[table.street + 1].board
            later = [street.board for street in table.game.streets[table.street + 1 :]]
            # Four cards for a flop are a misdeal, unless the record has skipped that round anyway.
            whole = len(cards) == sum(later) or not table.actions or table.round.active < 2
            if not 0 < size < len(cards) <= sum(later) or not whole:
                break
            self._begin_street(ev.BoardDealt(cards[:size]))
            cards = cards[size:]
            board = ev.BoardDealt(cards)
        self._begin_street(board)

    def _name_street(self, named: ev.StreetNamed) -> None:
        table, telling = self.table, self.telling
        names = [street.name for street in table.game.streets]
        if named.name not in names:
            if named.name is ev.StreetName.PRE_FLOP:
                return
            streets = ", ".join(names)
            raise telling.question(f"{table.game.name} has no {named.name}; it has {streets}")
        number = names.index(named.name)
        cards_follow = isinstance(telling.peek(), ev.BoardDealt | ev.Dealt | ev.Burned)
        while table.street < number - cards_follow:
            unseen = (UNKNOWN,) * table.game.streets[table.street + 1].board
            before = table.street
            self._begin_street(ev.BoardDealt(unseen) if unseen else ev.StreetBegan())
            if table.street == before:
                return

    def _hold(self, held: ev.Held) -> None:
        table, player = self.table, self.table.players[held.seat]
        cards, first = held.down + held.up, table.game.streets[0]
        is_first = not (player.down_dealt or player.up_dealt or table.street or table.is_stud)
        miscounted = len(cards) != first.down and not (table.game.is_draw or table.is_stud)
        if not player.live:
            self.telling.tell(ev.Mucked(held.seat, cards))
            return
        drawn_from = table.game.is_draw and self.telling.has_more_betting()
        if is_first and (miscounted or not table.game.is_draw):
            self.telling.tell(ev.Dealt(held.seat, cards))
        elif table.is_stud and len(cards) <= first.down + first.up and not table.actions:
            self.telling.tell(ev.Dealt(held.seat, cards[: first.down], cards[first.down :]))
            cards = ()
        if not (drawn_from and any(isinstance(e, ev.Discarded) for e in self.telling.rest())):
            self._to_show[held.seat] = cards
        self.gaps.holding.add(held.seat)

    def _show(self, shown: ev.Shown) -> None:
        told = self._to_show.pop(shown.seat, ())
        self.gaps.holding.add(shown.seat)
        if self.plan.closed and not self.telling.has_more_betting():
            self.gaps.close_round(shown, at_showdown=True)
        self.telling.tell(shown if shown.cards else ev.Shown(shown.seat, told))

    def _muck(self, muck: ev.Mucked) -> None:
        self._to_show.pop(muck.seat, None)
        self.telling.tell(muck)

    # The end

    def _end_play(self, coming: Event) -> None:
        """Close the betting, and table the hands that the record only named."""
        telling, table = self.telling, self.table
        if telling.has_more_betting() or table.chopped:
            return
        self.gaps.close_round(coming, at_showdown=True)
        # Stud and draw hands that are named whole need no record of each street.
        unseen = self.account.in_part and not table.game.board_size and len(self.gaps.holding) > 1
        for _ in range(table.last_street - table.street if unseen else 0):
            if table.round.active > 1:
                self._begin_street(ev.StreetBegan())
                self.gaps.close_round(coming, at_showdown=True)
        live = telling.live()
        for player in live if len(live) > 1 else []:
            later = any(_tables_or_mucks(event, player.seat) for event in telling.rest())
            if player.seat in self._to_show and not later:
                telling.tell(ev.Shown(player.seat, self._to_show.pop(player.seat)))

    def _win(self, won: ev.Won) -> None:
        self._end_play(won)
        self.telling.tell(won)

    def _award(self, award: ev.Awarded) -> None:
        table = self.table
        if len(award.seats) != 1 and only_blinds_left(table) and not self.gaps.holding:
            self._chop(ev.Chopped())
            return
        self._end_play(award)
        self.awards.append((self.telling.at, award))
        for seat in award.seats or [player.seat for player in self.telling.live()]:
            table.note(ev.Won(seat, 0))  # So that the last round is closed as that of a paid hand.

    def _chop(self, chop: ev.Chopped) -> None:
        telling, table = self.telling, self.table
        while not table.street and (player := table.round.to_act) and not player.put:
            telling.tell(ev.Folded(player.seat))
        if not only_blinds_left(table):
            raise telling.question(
                "the blinds can be chopped only when all the others have folded, with nothing else "
                "in the pot; for a tie, write 'split the pot'"
            )
        telling.tell(chop)

    def _cash_out(self, sale: ev.CashedOut) -> None:
        """One who cashes out once the pot is paid is leaving the game, and has sold no claim."""
        table, player = self.table, self.table.players[sale.seat]
        wins = [win for _, win in table.noted(ev.Won)]
        called_off = len(table.noted(ev.Cancelled)) > 0
        unpaid = not (wins or self.awards or table.chopped or called_off)
        if unpaid or sale.fee or table.header.site:
            self.telling.tell(sale)
            return
        own = [win.amount for win in wins if win.seat == sale.seat]
        back = sum(each.amount for _, each in table.noted(ev.BetReturned) if each.seat == sale.seat)
        whole_stack = sale.amount == player.left + back + sum(own) or own == [0]
        had_a_claim = player.live and table.round.live > 1 and any(p.all_in for p in table.order)
        # A tip or a rebuy since the last wager shows that the hand is behind them.
        moved_on = any(table.last_action_at < at < self.telling.at for at, _ in self._between)
        if had_a_claim and not (whole_stack or moved_on or self.left):
            self.telling.tell(sale)
        else:
            self.left.append((self.telling.at, ev.LeftTable(player.name, sale.amount)))


def _is_taking_back(event: Event, seat: Seat) -> bool:
    return isinstance(event, ev.BetReturned | ev.TookBack) and event.seat == seat


def _tables_or_mucks(event: Event, seat: Seat) -> bool:
    return isinstance(event, ev.Shown | ev.Mucked) and event.seat == seat


def _returnable(table: Table, player: Player) -> Chips:
    matched = max([0, *[other.put for other in table.order if other is not player]])
    if player in table.round.jumped_in and table.round.to_act:
        return table.last_added if table.round.jumped_in[-1] is player else player.put
    return max(0, player.put - matched) + player.uncalled - player.cut_back
