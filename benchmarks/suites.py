"""Audits whole conformance suites: each hand must be clean, and each refused action a violation.

python -m benchmarks.suites [--every-betting] [--rules BOOK] [GAME...]
"""

import sys
import time
from argparse import ArgumentParser

from ledger.events import Betting
from replay.conformance import suite
from replay.rules.games import GAMES
from tests.conformance.soundness import objections


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--rules", default="wsop-live")
    parser.add_argument("--every-betting", action="store_true")
    asked, failed = parser.parse_args(), False
    for game in asked.games:
        every = asked.every_betting and not GAMES[game].is_banked
        for betting in list(Betting) if every else [None]:
            started = time.process_time()
            scenarios = suite(game, betting=betting, book=asked.rules)
            took = time.process_time() - started
            refusals = sum(len(turn.refuse) for each in scenarios for turn in each.turns)
            wrong = [objection for each in scenarios for objection in objections(each)]
            counts = f"{len(scenarios)} scenarios, {refusals:,} refusals, {len(wrong)} objections"
            print(
                f"{game} {betting or ''}: {counts}, made in {took:.1f} s",
                *wrong[:3],
                sep="\n  ",
                flush=True,
            )
            failed |= bool(wrong)
    return failed


if __name__ == "__main__":
    sys.exit(main())
