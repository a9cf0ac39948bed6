"""Seeded trials of `fairness` and `leads`: their false alarms, and the hands that a cheat takes.

    python -m benchmarks.fairness [honest] [long] [cheats] [river]

It uses one process, and all four parts take about twenty minutes.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median

from attrs import evolve

from ledger.cards import UNKNOWN
from ledger.events import Dealt, Mucked, Shown, Won
from ledger.hand import Hand
from replay.dealer.lineup import Lineup, base_bet, plain_setup, with_agreements
from replay.dealer.scenarios import TILTS, Regulars, Scenario
from replay.statistics.fairness import judge_deal, sample_of
from replay.statistics.leads import Kind, find_leads

ROOMS = (
    ("holdem", 6),
    ("holdem", 2),
    ("holdem", 9),
    ("short-deck", 6),
    ("omaha", 4),
    ("five-card-stud", 5),
    ("suoha", 4),
    ("three-card-holdem", 3),
)
RISKS = (0.01, 0.05, 0.2)
LADDER = (25, 50, 100, 150, 200, 300, 400, 600, 800, 1200, 1600, 2400, 3200, 4800, 6400)
TABLES = 20
DEALERS = ("Lena", "Marco", "Noor")
LEADS = {
    Scenario.SEES_CARDS: (Kind.SEES_CARDS, ("Ana",)),
    Scenario.SEES_BOARD: (Kind.SEES_CARDS, ("Ana",)),
    Scenario.SHARES_CARDS: (Kind.SHARES_CARDS, ("Ana", "Ben")),
    Scenario.PASSES_CHIPS: (Kind.PASSES_CHIPS, ("Ana", "Ben")),
}


def table(seed, scenario="honest", game="holdem", players=6, rate=None, bets=50) -> Iterator[Hand]:
    """Hands without end. Everybody starts each with so many bets."""
    rng = Random(f"{seed} {scenario} {game} {players}")
    setup = plain_setup(Lineup(game, players=players), rng)
    seats = [evolve(seat, stack=bets * base_bet(setup.header)) for seat in setup.seats]
    regulars, first = Regulars(setup.game, scenario, rate), rng.randrange(10**9, 10**10)
    for number in count():
        header = evolve(
            setup.header,
            hand=str(first + number),
            button=setup.header.button and seats[number % players].seat,
            dealer=DEALERS[number // 15 % len(DEALERS)] if seed % 2 else None,
        )
        yield regulars.play(with_agreements(evolve(setup, header=header, seats=seats), rng), rng)


def heros_view(hand: Hand, losers_muck: bool = False) -> Hand:
    """As a site would log it for the first player, who sees others' cards only if they show."""
    hero, winners = min(hand.names), {e.seat for e in hand.events if type(e) is Won}

    def seen(event):
        if getattr(event, "seat", hero) == hero:
            return event
        if type(event) is Dealt:
            return evolve(event, down=(UNKNOWN,) * len(event.down))
        mucks = type(event) is Shown and losers_muck and winners and event.seat not in winners
        return Mucked(event.seat) if mucks else event

    return Hand((evolve(hand.header, hero=hero), *map(seen, hand.events[1:])))


def least_p_of_deal(hands) -> float:
    found = judge_deal(sample_of(hands))
    return min((t.p for scope in (found.overall, *found.dealers) for t in scope.trials), default=1)


def least_p_of_play(hands) -> float:
    return min((lead.p for lead in find_leads(hands, max(RISKS)).leads), default=1)


def honest(tables=320, hands=200):
    results = {"fairness, full logs": [], "fairness, one player's logs": [], "leads": []}
    for seed in range(tables):
        game, players = ROOMS[seed // 2 % len(ROOMS)]
        dealt = list(islice(table(seed, "honest", game, players), hands))
        results["fairness, full logs"].append(least_p_of_deal(dealt))
        views = [heros_view(hand, losers_muck=seed % 3 == 0) for hand in dealt]
        results["fairness, one player's logs"].append(least_p_of_deal(views))
        if game != "three-card-holdem":
            results["leads"].append(least_p_of_play(dealt))
    for name, found in results.items():
        alarms = ", ".join(f"{sum(p < risk for p in found)} at {risk:.0%}" for risk in RISKS)
        print(f"{name}: of {len(found)} honest tables of {hands} hands, {alarms}")


def long(hands=15_000):
    """Skill or selection would tell more with every hand, so a few tables are dealt at length."""
    for seed, (game, players) in enumerate((("holdem", 6), ("holdem", 9), ("five-card-stud", 5))):
        dealt = list(islice(table(seed, "honest", game, players), hands))
        views = [[heros_view(hand, mucks) for hand in dealt] for mucks in (False, True)]
        found = [*map(least_p_of_deal, (dealt, *views)), least_p_of_play(dealt)]
        print(
            "{}, {} players, {:,} honest hands: least p {:.2g} in full, {:.2g} for one player, "
            "{:.2g} when losers muck, and {:.2g} for leads".format(game, players, hands, *found)
        )


def is_caught(scenario, hands, others) -> bool:
    if scenario in TILTS:
        return least_p_of_deal(hands) < RISKS[0]
    found = {(lead.kind, lead.players) for lead in find_leads(hands).leads}
    others["tables"] += bool(found - {LEADS[scenario]})
    return LEADS[scenario] in found


def cheats():
    """The first rung of the ladder at which 18 tables of 20 are caught."""
    cases = [(each, None) for each in Scenario if each is not Scenario.HONEST]
    for scenario, rate in [*cases, (Scenario.SEES_CARDS, 0.5)]:
        streams = [table(2 * seed, scenario, rate=rate) for seed in range(TABLES)]
        dealt = [[] for _ in streams]
        for size in LADDER:
            missed, others = 0, Counter()
            for hands, stream in zip(dealt, streams, strict=True):
                hands += islice(stream, size - len(hands))
                missed += not is_caught(scenario, hands, others)
                if missed > TABLES // 10:
                    break
            else:
                print(
                    f"{scenario}, rate {rate or 'as usual'}: {TABLES - missed} of {TABLES} caught "
                    f"in {size:,} hands, with another lead at {others['tables']}"
                )
                break
        else:
            print(f"{scenario}: not caught nine times in ten in {LADDER[-1]:,} hands")


def river(all_ins=1500, tables=10):
    """Short stacks, so that most hands are all-in before the flop."""
    caught, seconds = 0, []
    for seed in range(tables):
        stream, dealt = table(2 * seed, Scenario.RIVER_PAIRS, bets=3), []
        while (short := all_ins - len(sample_of(dealt).run_outs)) > 0:
            dealt += islice(stream, max(20, short))
        start = time.process_time()
        failed = judge_deal(sample_of(dealt)).overall.failed
        seconds.append(time.process_time() - start)
        caught += any("Ana" in trial.detail for trial in failed)
    print(
        f"a river that pairs Ana in one deal of five: traced to Ana at {caught} of {tables} tables "
        f"with {all_ins:,} all-ins, in {median(seconds):.0f} s of CPU each"
    )


if __name__ == "__main__":
    parts = {each.__name__: each for each in (honest, long, cheats, river)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    asked = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    for name in asked.parts or parts:
        parts[name]()
