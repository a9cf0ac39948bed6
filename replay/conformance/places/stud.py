"""What the upcards decide: the bring-in, who opens each street, and the bet on an open pair."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random

from ledger.cards import SUITS, Card
from replay.conformance.places.deals import ranks_of
from replay.conformance.places.scripts import script
from replay.conformance.plan import Holding, Plan, Spread, deep
from replay.rules.game import Game


def _showing(game: Game, *upcards: Sequence[Card]) -> list[Holding]:
    return [[*[None] * game.streets[0].down, *cards] for cards in upcards]


def bring_ins(spread: Spread, rng: Random) -> Iterator[Plan]:
    game = spread.game
    if not game.is_stud:
        return
    ranks, setting = ranks_of(game), "wrong-bring-in"
    who = "brings in" if spread.has_bring_in else "opens"
    rule = f"Between upcards of one rank, the suit says who {who}"
    for first, second in permutations(SUITS, 2):
        rank = rng.choice(ranks)
        hands = _showing(game, [rank + first], [rank + second])
        name = f"bring-in/{rank}{first}-and-{rank}{second}"
        yield Plan(name, rule, deep(2), script("min fold"), setting, hands)
    ace = "low" if game.ranking.ace == 1 else "high"
    rule = f"The rank of the upcard says who {who}, and the ace is {ace}"
    for cards in permutations(("Ac", "Kd", ranks[0] + "s")):
        hands = _showing(game, *([card] for card in cards))
        yield Plan(f"bring-in/{'-'.join(cards)}", rule, deep(3), setting=setting, hands=hands)
    if not spread.has_bring_in:
        return
    rule = "The bring-in may be a full bet. To complete it is the bet, and if all call it is over"
    cases = {
        "called": "",
        "all-fold": "fold fold",
        "full-bet": "open min",
        "completed": "min min",
        "completed-after-a-call": "call min min min",
    }
    for name, words in cases.items():
        yield Plan(f"bring-in/{name}", rule, deep(3), script(words), setting)
    yield from _short_bring_ins(spread)


def _short_bring_ins(spread: Spread) -> Iterator[Plan]:
    """Each seat is short in turn, so that one of them is the one that must bring in."""
    rule = "If the bring-in is all-in, the turn passes to the left and the whole bring-in is due"
    ranks = ranks_of(spread.game)
    hands = _showing(spread.game, *([rank + "h"] for rank in (ranks[0], "K", ranks[1], "Q")))
    for place in (0, 1):
        for name, stack in (("ante", 1), ("part-of-it", 2)):
            stacks = deep(4)
            stacks[place] = stack
            for then, words in (("call", ""), ("complete", "min"), ("fold", "fold")):
                case = f"bring-in/seat-{place + 1}-all-in-for-{name}-and-{then}"
                yield Plan(case, rule, stacks, script(words), "all_in_bring_in", hands)


def hands_showing(spread: Spread, rng: Random) -> Iterator[Plan]:
    game = spread.game
    if not game.is_stud:
        return
    low, second, third, *_ = ranks_of(game)
    cases = {
        "pair-and-ace-king": (f"{low}c {low}d", "As Ks"),
        "two-pairs": (f"{low}c {low}d", "Ac Ad"),
        "second-card": (f"Ks {second}h", f"Kd {third}c"),
        "equal-ranks": (f"Kd {low}s", f"Kh {low}c"),
        "equal-ranks-clubs-and-diamonds": (f"Kc {low}s", f"Kd {low}h"),
        "equal-pairs": ("Qh Qd", "Qs Qc"),
        "trips-and-a-higher-pair": (f"{low}c {low}d {low}h", "Ac Ad Ks"),
        "two-pair-and-aces": (f"{low}c {low}d {second}c {second}d", "Ac Ad Ks Qs"),
        "four-in-a-row-and-a-pair": ("Ks Qs Js Ts", f"{low}c {low}d {second}h Ah"),
        "four-of-a-suit-and-an-ace": (f"Ks Qs Js {low}s", f"Ah Qd {second}c {low}d"),
    }
    rule = "The best hand showing opens each later street. Straights and flushes do not count"
    for name, pair in cases.items():
        for number, upcards in enumerate(permutations(pair), 1):
            hands = _showing(game, *(cards.split() for cards in upcards))
            setting = "equal_showing" if name.startswith("equal") else None
            yield Plan(f"opener/{name}-{number}", rule, deep(2), setting=setting, hands=hands)
    paired = _showing(game, ["Qc", "Qd"], [f"{low}c", f"{third}d"], ["Kh", f"{second}s"])
    rule = "If the best hand showing is all-in, the player on its left opens"
    for place in range(3):
        stacks = deep(3)
        stacks[place] = 2
        yield Plan(f"opener/seat-{place + 1}-is-all-in", rule, stacks, hands=paired)
    if spread.fixed:
        rule = "Where a pair showing allows the big bet, every raise after a big one is big too"
        for words in ("min min", "max max", "min max min", "call max", "max cap"):
            name = f"open-pair/{words.replace(' ', '-')}"
            yield Plan(name, rule, deep(3), script(words, 1), "open_pair", paired)
