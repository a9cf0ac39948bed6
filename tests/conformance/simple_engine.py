"""A small engine for hold'em and Omaha under the WSOP's live rules, written from those rules.

It shares no code with floorcall, and reads only the JSON of a suite. `bug` plants one fault.
"""

from collections import Counter
from functools import cache
from itertools import combinations


def height(card):
    return "23456789TJQKA".index(card[0]) + 2


@cache
def five_card_value(cards, bug):
    heights = Counter(map(height, cards))
    ranks = sorted(heights, key=lambda rank: (heights[rank], rank), reverse=True)
    shape = sorted(heights.values(), reverse=True)
    flush = len({card[1] for card in cards}) == 1
    if ranks == [14, 5, 4, 3, 2] and bug != "no wheel":
        ranks = [14, 13, 12, 11, 10] if bug == "wheel is ace high" else [5, 4, 3, 2, 1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    if bug == "straights wrap" and ranks in (
        [14, 13, 4, 3, 2],
        [14, 13, 12, 3, 2],
        [14, 13, 12, 11, 2],
    ):
        straight = True
    tier = {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}.get(tuple(shape), 0)
    tier = 8 if straight and flush else 5 if flush else 4 if straight else tier
    if bug == "straight beats flush" and tier in (4, 5):
        tier = 9 - tier
    if bug == "full house by its pair" and tier == 6:
        ranks.reverse()
    counted = {
        ("no last kicker", 1): 3,
        ("flush by its top card", 5): 1,
        ("no kicker with quads", 7): 1,
        ("no kicker with two pair", 2): 2,
    }
    return tier, ranks[: counted.get((bug, tier), 5)]


class SimpleEngine:
    def __init__(self, bug=None):
        self.bug = bug

    def start(self, header, stacks, deck):
        self.game, self.betting, self.blind = header["game"], header["betting"], header["big_blind"]
        button = header["button"]
        self.seats = sorted(stacks, key=lambda seat: (seat <= button, seat))
        self.chips, self.paid = dict(stacks), dict.fromkeys(stacks, 0)
        self.live, self.board, self.street = list(self.seats), [], 0
        count, each = len(self.seats), 2 if self.game == "holdem" else 4
        self.hole = {seat: deck[i : count * each : count] for i, seat in enumerate(self.seats)}
        self.deck = list(deck[count * each :])
        self.step = 0
        self.new_round()
        self.small, self.big = self.seats[:2]
        if count == 2 and self.bug != "heads-up blinds swapped":
            self.big, self.small = self.seats
        self.pay(self.small, header["small_blind"])
        self.pay(self.big, self.blind)
        short = self.bug == "short blind lowers the call"
        self.level = self.base = max(self.bets.values()) if short else self.blind
        self.wagers = 0 if self.bug == "blind is not the first bet" else 1
        if self.bug == "big blind has no option":
            self.answered[self.big] = self.level
        self.move_on(self.big)

    def new_round(self):
        self.bets, self.answered = dict.fromkeys(self.seats, 0), {}
        self.level = self.base = self.wagers = 0
        big_from = 3 if self.bug == "small bets on the turn" else 2
        if not (self.bug == "minimum carries over" and self.step):
            self.step = self.blind * (
                2 if self.betting == "limit" and self.street >= big_from else 1
            )
        self.began_with = len(self.with_chips())

    def with_chips(self):
        return [seat for seat in self.live if self.chips[seat]]

    def pay(self, seat, chips):
        chips = min(chips, self.chips[seat])
        self.chips[seat] -= chips
        self.bets[seat] += chips
        self.paid[seat] += chips

    def move_on(self, last):
        at, able = self.seats.index(last) + 1, self.with_chips()
        waiting = [
            seat
            for seat in self.seats[at:] + self.seats[:at]
            if seat in able
            and self.answered.get(seat, -1) < self.level
            and (len(able) > 1 or self.bets[seat] < max(self.bets.values()))
        ]
        self.turn = waiting[0] if waiting and len(self.live) > 1 else None
        if self.turn:
            return
        if len(self.live) < 2 or self.street == 3:
            self.settle()
            return
        self.street += 1
        cards = 3 if self.street == 1 else 1
        self.board += self.deck[1 : cards + 1]
        del self.deck[: cards + 1]
        self.new_round()
        button_first = self.bug == "heads-up button always first" and len(self.seats) == 2
        self.move_on(self.seats[0 if button_first else -1])

    def act(self, event):
        seat, kind = event["seat"], event["type"]
        if seat != self.turn and not (self.bug == "anybody may act" and seat in self.live):
            return False
        owed = min(self.level - self.bets[seat], self.chips[seat])
        if kind == "folded":
            self.live.remove(seat)
        elif kind == "checked":
            if owed and self.bug != "check against a bet":
                return False
        elif kind == "called":
            if event["amount"] != owed and self.bug != "short calls":
                return False
            self.pay(seat, owed)
        elif not self.wager(seat, event.get("to") or event["amount"]):
            return False
        self.answered[seat] = self.level
        self.move_on(seat)
        return True

    def wager(self, seat, to):
        everything = self.bets[seat] + self.chips[seat]
        if to <= self.level or (to > everything and self.bug != "bets beyond the stack"):
            return False
        if len(self.with_chips()) < 2 or not self.may_raise(seat):
            return False
        all_in = to == everything and self.bug != "no short all-ins"
        least, most = self.bounds(seat)
        if to > most or (to < least and not all_in):
            return False
        self.last_added = to - self.level
        if self.betting == "limit":
            if 2 * (to - self.base) >= self.step or self.bug == "any all-in counts as a bet":
                self.base, self.wagers = to, self.wagers + 1
        elif to >= least or self.bug == "short all-in lowers the minimum":
            self.step, self.base = to - self.level, to
        self.level = to
        self.pay(seat, to - self.bets[seat])
        return True

    def may_raise(self, seat):
        if self.betting == "limit":
            players = (
                len(self.with_chips()) if self.bug == "a fold lifts the cap" else self.began_with
            )
            if self.wagers >= 5 and (players > 2 or self.bug == "heads-up cap"):
                return False
        elif self.bug == "cap in no limit" and self.level >= 5 * self.step:
            return False
        if seat not in self.answered or self.bug == "any all-in reopens":
            return True
        if self.bug == "a check is no action" and not self.answered[seat]:
            return True
        faced = self.level - self.answered[seat]
        if self.bug == "all-ins do not add up":
            faced = self.last_added if faced > self.last_added < self.step else faced
        if self.bug == "all-ins add up for everybody":
            faced = self.level - self.base
        if self.betting == "limit" or self.bug == "half a raise reopens":
            faced *= 2
        if self.bug == "exactly enough does not reopen" and len(self.with_chips()) < len(self.live):
            faced -= 1
        return faced >= self.step

    def bounds(self, seat):
        if self.betting == "limit":
            return self.base + self.step, self.base + self.step
        wrong = {
            "minimum is a big blind": self.level + self.blind,
            "minimum is twice the bet": max(2 * self.level, self.blind),
            "minimum is a chip short": self.level + self.step - 1,
        }
        least = wrong.get(self.bug, self.level + self.step)
        if self.betting == "no-limit" or (self.betting == "pot-limit-preflop" and self.street):
            return least, float("inf")
        counted = self.live if self.bug == "pot leaves out folded chips" else self.seats
        pot = sum(self.paid[each] for each in counted)
        if self.bug != "pot leaves out the call":
            pot += self.level - self.bets[seat]
        if not self.street:  # Each blind counts in full, and as a big one until that has acted.
            small = self.blind // 2 if self.big in self.answered else self.blind
            for blind, size in ((self.small, small), (self.big, self.blind)):
                pot += max(0, size - self.bets[blind]) * (blind != seat)
        return least, max(least, self.level + pot)

    def hands(self, seat):
        hole = self.hole[seat]
        if self.game == "holdem" or self.bug == "any five in Omaha":
            fives = combinations(hole + self.board, 5)
            if self.bug == "board does not play":
                fives = [five for five in fives if {*five} & {*hole}]
            return fives
        return [a + b for a in combinations(hole, 2) for b in combinations(self.board, 3)]

    def high(self, seat):
        best = max(five_card_value(five, self.bug) for five in self.hands(seat))
        if self.bug == "sixth card plays":
            return best, sorted(map(height, self.hole[seat]), reverse=True)
        return best

    def low(self, seat):
        highest = 9 if self.bug == "nine low qualifies" else 8
        lows = [
            sorted({height(c) % 14 or 1 for c in five}, reverse=True) for five in self.hands(seat)
        ]
        return max(
            ([-r for r in low] for low in lows if len(low) == 5 and low[0] <= highest), default=[]
        )

    def settle(self):
        layers = self.seats if self.bug == "folded stakes make pots" else self.live
        tops = sorted({self.paid[seat] for seat in layers} | {max(self.paid.values())})
        if self.bug == "one side pot":
            tops = sorted({tops[0], *tops[-2:]})
        floor, pots = 0, []
        for top in tops:
            pot = sum(max(0, min(paid, top) - floor) for paid in self.paid.values())
            reach = floor + 1 if self.bug in ("one side pot", "no side pots") else top
            able = [
                seat for seat in self.live if self.paid[seat] >= reach or self.bug == "no side pots"
            ]
            if self.bug == "uncalled bet stays in" and len(able) == 1:
                able = self.live
            pots.append((pot, able or self.live))
            floor = top
        if self.bug == "side pots are pooled" and len(self.live) > 1:
            pooled = Counter()
            for pot, able in pots:
                pooled[tuple(self.best(able, self.high))] += pot
            pots = [(pot, list(able)) for able, pot in pooled.items()]
        for pot, able in pots:
            self.award(pot, able)

    def best(self, seats, value):
        values = {seat: value(seat) for seat in seats}
        top = max(filter(None, values.values()), default=None)
        return [seat for seat in seats if values[seat] == top]

    def award(self, pot, able):
        if len(able) == 1:
            self.share(pot, able)
            return
        highs = self.best(able, self.high)
        lows = self.best(able, self.low) if self.game.endswith("hi-lo") else []
        if not lows or lows == highs:
            self.share(pot, highs)
        elif self.bug == "no quarters":
            self.share(pot, [seat for seat in able if seat in highs + lows])
        else:
            low_half = (pot + (self.bug == "odd chip goes low")) // 2
            self.share(pot - low_half, highs)
            self.share(low_half, lows)

    def share(self, pot, winners):
        each, odd = divmod(pot, len(winners))
        if self.bug == "odd chip to the lowest seat":
            winners = sorted(winners)
        if self.bug == "odd chip starts at the button":
            winners = sorted(winners, key=lambda seat: seat != self.seats[-1])
        for place, seat in enumerate(winners):
            extra = {"odd chips all to one": odd * (place == 0), "odd chip is lost": 0}
            self.chips[seat] += each + extra.get(self.bug, place < odd)


def first_departure(engine, scenario):
    """Plays a line of the suite, as a harness in any language would."""
    events = scenario["events"]
    stacks = {event["seat"]: event["stack"] for event in events if event["type"] == "seated"}
    engine.start(events[0], stacks, scenario["deck"])
    for turn in scenario["turns"]:
        for event in turn["refuse"]:
            if engine.act(event):
                return f"allowed {event}"
        if not engine.act(events[turn["position"]]):
            return f"refused {events[turn['position']]}"
    ended = {str(seat): chips for seat, chips in engine.chips.items()}
    return None if ended == scenario["final_stacks"] else f"ended with {ended}"
