"""Whose turn it is, and what is open to them."""

from typing import NamedTuple

from ledger.events import Betting, BroughtIn, Post
from tests.proof.model import hands
from tests.proof.model.state import State, stretches


class Choice(NamedTuple):
    seat: int
    call: int
    bring_in: int
    wagers: tuple  # The smallest and the largest total, or in fixed limit every one.


def choices(hand):
    """What was open before each action; and after a round's last, who had still to act."""
    state = State(hand)
    for dealing, actions in stretches(hand):
        for event in dealing:
            state.apply(event)
        if not actions:
            return
        round = Round(state)
        for action in actions:
            yield round.choice()
            round.apply(action)
        yield round.choice()
        state.gather()


class Round:
    def __init__(self, state):
        header, game, book = state.header, state.game, state.book
        self.state, self.number = state, state.round_number
        self.betting = header.betting
        if self.betting is Betting.POT_LIMIT_PREFLOP:
            self.betting = Betting.NO_LIMIT if self.number else Betting.POT_LIMIT
        self.blind = header.big_blind or header.button_blind or 0
        self.level = self.base = self.count = self.bring_in = 0
        self.seen, self.may_raise_completion, self.incomplete = {}, set(), False
        self.kill_halves = {None: 2, "half": 3, "full": 4}[header.kill]
        self.bets = self.fixed_bets() if self.betting is Betting.LIMIT else None
        self.least_raise = header.min_bet or self.blind
        self.cap = 1 + ((len(game.sizes) == 2 and book.two_round_raises) or book.raises)
        if book.heads_up == "final two":
            self.uncapped = header.players_left == 2
        else:
            self.uncapped = book.heads_up != "never" and len(state.with_chips) == 2
        if game.family == "stud":
            self.next = self.open_stud()
        else:
            self.next = 0 if self.number else self.open_after_blinds()

    def fixed_bets(self):
        state = self.state
        small = state.header.small_bet * self.kill_halves // 2
        size = state.game.sizes[self.number]
        paired = any(hands.sets(state.up[seat])[0][:1] == (2,) for seat in state.live)
        if size == "e" or (paired and (size == "p" or (size == "?" and state.book.open_pair))):
            return [small, 2 * small]
        return [2 * small if size == "B" else small]

    def open_after_blinds(self):
        state = self.state
        self.level = self.base = self.blind * self.kill_halves // 2
        self.count = 1
        if state.header.button_blind:
            if state.game.antes_count or state.book.antes_count:
                self.least_raise += state.header.ante
            return 0
        if Post.STRADDLE in state.posts:
            self.level = self.base = self.least_raise = 2 * self.blind
            return state.seats.index(state.posts[Post.STRADDLE]) + 1
        return 1 if len(state.seats) == 2 else 2

    def open_stud(self):
        state, game = self.state, self.state.game
        if self.number == 0 and Post.KILL in state.posts:
            self.level = self.base = self.bets[0]
            self.count = 1
            return state.seats.index(state.posts[Post.KILL]) + 1
        if self.number or not game.bring_in:
            return state.seats.index(max(state.live, key=self.showing))
        ace = 1 if game.orders[0].low else 14
        pick = min if game.bring_in == "lowest" else max
        owner = pick(state.live, key=lambda seat: hands.height(state.up[seat][0], game.suits, ace))
        self.incomplete = True
        if state.left[owner]:
            self.bring_in = state.header.bring_in
        else:
            self.level = state.header.bring_in
        return state.seats.index(owner)

    def showing(self, seat):
        state, game = self.state, self.state.game
        low, rule = game.orders[0].low, state.book.equal_showing
        cards = state.up[seat] + (state.runs[1] if game.vela else ())
        shape, ranks = hands.sets(cards, 1 if low else 14)
        value = [-each for each in shape + ranks] if low else [shape, ranks]
        if game.suits_decide or not self.number:
            return value, hands.deciding_suits(cards, game.suits)
        if rule == "suit" or (rule == "suit in stud high" and len(game.orders) == 1 and not low):
            return value, max(hands.height(c, game.suits, 1 if low else 14) for c in state.up[seat])
        return value, -state.seats.index(seat)

    def owed(self, seat):
        state = self.state
        if len(state.with_chips) > 1:
            return self.level - state.put[seat]
        real = max(state.put[other] for other in state.seats if other != seat)
        return max(0, real - state.put[seat])

    def choice(self):
        state = self.state
        for seat in state.seats[self.next :] + state.seats[: self.next]:
            unfinished = self.owed(seat) or (seat not in self.seen and len(state.with_chips) > 1)
            if seat in state.with_chips and unfinished and len(state.live) > 1:
                left = state.left[seat]
                call, bring_in = min(self.owed(seat), left), min(self.bring_in, left)
                return Choice(seat, call, bring_in, self.wagers(seat))
        return None

    def wagers(self, seat):
        state = self.state
        all_in = state.put[seat] + state.left[seat]
        if len(state.with_chips) < 2 or all_in <= max(self.level, self.bring_in):
            return ()
        if seat in self.seen and seat not in self.may_raise_completion:
            faced = self.level - self.seen[seat]
            if 2 * faced < self.bets[0] if self.bets else faced < self.least_raise:
                return ()
        if self.bets:
            if self.count >= self.cap and not self.uncapped:
                return ()
            totals = [self.base + bet for bet in self.bets]
        else:
            least = self.least_raise + (0 if self.incomplete else self.level)
            most = self.pot_limit(seat) if self.betting is Betting.POT_LIMIT else all_in
            totals = [least, max(least, most)]
        return tuple(sorted({min(total, all_in) for total in totals}))

    def pot_limit(self, seat):
        state, header = self.state, self.state.header
        put = state.put.copy()
        if self.number == 0 and header.big_blind:
            small, big = state.seats[1::-1] if len(state.seats) == 2 else state.seats[:2]
            as_big = state.book.small_blind_as_big and big not in self.seen
            put[small] = max(put[small], header.big_blind if as_big else header.small_blind)
            put[big] = max(put[big], header.big_blind)
        elif self.number == 0 and header.button_blind:
            put[state.seats[-1]] = max(put[state.seats[-1]], header.button_blind)
        pot = state.pot - state.put.total() + put.total()
        return self.level + pot + self.level - put[seat]

    def apply(self, action):
        state, seat = self.state, action.seat
        state.apply(action)
        to = state.put[seat]
        if type(action) is BroughtIn:
            self.level = self.bring_in
        elif to > self.level and self.bets:
            self.raise_in_limit(to)
        elif to > self.level:
            added = to if self.incomplete else to - self.level
            if added >= self.least_raise:
                self.least_raise = added
                self.complete()
        self.level, self.bring_in = max(self.level, to), 0
        self.seen[seat] = self.level
        self.may_raise_completion.discard(seat)
        self.next = state.seats.index(seat) + 1
        if state.book.heads_up == "before cap" and len(state.with_chips) == 2:
            self.uncapped |= self.count < self.cap

    def raise_in_limit(self, to):
        if to - self.base >= self.bets[-1]:
            self.bets = self.bets[-1:]
        if self.state.book.grid:
            if to < self.base + self.bets[0]:
                return
            to = self.base + self.bets[0]
        if 2 * (to - self.base) >= self.bets[0]:
            self.base = to
            self.count += 1
            self.complete()

    def complete(self):
        if self.incomplete:
            self.incomplete, self.may_raise_completion = False, set(self.seen)
