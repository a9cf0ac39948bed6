"""Follows the chips and cards of a legal hand in which every card is known."""

from collections import Counter, defaultdict

from ledger import events as ev
from tests.proof.model.rules import BOOKS, game_named


class State:
    def __init__(self, hand):
        self.header = header = hand.header
        self.game, self.book = game_named(header.game, header.options), BOOKS[header.rules]
        stacks = {each.seat: each.stack for each in hand.events if type(each) is ev.Seated}
        self.left = {seat: min(stack, header.maximum or stack) for seat, stack in stacks.items()}
        button = header.button or 0
        self.seats = sorted(stacks, key=lambda seat: (seat <= button, seat))
        self.live = list(self.seats)
        self.put, self.stake, self.returned = Counter(), Counter(), Counter()
        self.dead = Counter()
        self.posts = {}
        self.down, self.up = defaultdict(tuple), defaultdict(tuple)
        self.runs = defaultdict(tuple)
        self.draws = Counter()

    @property
    def with_chips(self):
        return [seat for seat in self.live if self.left[seat]]

    @property
    def pot(self):
        return self.put.total() + self.stake.total() + self.dead.total()

    @property
    def round_number(self):
        if self.game.family == "draw":
            return max(self.draws.values(), default=0)
        if self.game.family == "flop":
            return max(0, len(self.runs[1]) - 2)
        held = len(self.down[self.live[0]] + self.up[self.live[0]] + self.runs[1])
        return held - (3 if len(self.game.sizes) == 5 and not self.game.vela else 2)

    def pay(self, seat, chips, into):
        self.left[seat] -= chips
        into[seat] += chips

    def gather(self):
        """The highest wager takes back its excess over the second, folded players' included."""
        (top, most), (_, second) = sorted(
            ((seat, self.put[seat]) for seat in self.seats), key=lambda each: -each[1]
        )[:2]
        self.put[top] = second
        self.returned[top] += most - second
        self.stake.update(self.put)
        self.put.clear()

    def apply(self, event):
        match event:
            case ev.Posted(seat, ev.Post.ANTE, chips):
                one_for_all = self.header.ante == self.header.big_blind
                self.pay(seat, chips, self.dead if one_for_all else self.stake)
            case ev.Posted(seat, kind, chips):
                self.posts[kind] = seat
                self.pay(seat, chips, self.put)
            case ev.Called(seat, chips) | ev.BroughtIn(seat, chips) | ev.Bet(seat, chips):
                self.pay(seat, chips, self.put)
            case ev.Raised(seat, to):
                self.pay(seat, to - self.put[seat], self.put)
            case ev.Folded(seat):
                self.live.remove(seat)
            case ev.Dealt(seat, down, up):
                self.down[seat] += down
                self.up[seat] += up
            case ev.Discarded(seat, cards):
                self.draws[seat] += 1
                self.down[seat] = tuple(card for card in self.down[seat] if card not in cards)
            case ev.BoardDealt(cards, run):
                self.runs[run] += cards


def stretches(hand):
    """A hand cut into its betting rounds: the events that lead up to each, and its actions."""
    dealing, actions = [], []
    for event in hand.events:
        if isinstance(event, ev.Action):
            actions.append(event)
            continue
        if actions:
            yield dealing, actions
            dealing, actions = [], []
        dealing.append(event)
    yield dealing, actions
