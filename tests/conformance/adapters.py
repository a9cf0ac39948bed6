"""The simple engine behind the Python adapter, and suites that several tests share."""

from functools import cache
from random import Random

from ledger.codec import event_to_data
from replay.conformance import suite
from tests.conformance.simple_engine import SimpleEngine


@cache
def no_limit_holdem():
    return suite("holdem", betting="no-limit", plain=True)


def at(place):
    return [each for each in no_limit_holdem() if each.name.startswith(f"{place}/")]


class Adapter:
    def __init__(self, bug=None):
        self.engine, self.rng = SimpleEngine(bug), Random(0)

    def start(self, deal):
        deck = deal.deck or self.rng.sample([r + s for r in "23456789TJQKA" for s in "cdhs"], 52)
        self.engine.start(event_to_data(deal.header), deal.stacks, list(deck))

    def act(self, action):
        return self.engine.act(event_to_data(action))

    def stacks(self):
        return self.engine.chips

    def cards(self):
        return self.engine.hole, self.engine.board
