"""Whose turn it is, and what they may wager."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from replay.conformance.places.scripts import script
from replay.conformance.plan import BET, Plan, Spread, deep
from replay.conformance.play import Play
from replay.rules.game import Size

Cases = Sequence[tuple[str, int, str]]  # A name, the number of players and a script.


def _on_streets(
    spread: Spread, streets: Sequence[int], place: str, rule: str, setting: str | None, cases: Cases
) -> Iterator[Plan]:
    for street in streets:
        where = spread.game.streets[street].name.replace(" ", "-")
        for name, players, words in cases:
            yield Plan(
                f"{place}/{name}/{where}", rule, deep(players), script(words, street), setting
            )


def _unlike_streets(spread: Spread) -> list[int]:
    """The first two rounds of betting, and in fixed limit the first with big bets."""
    streets = spread.betting_streets
    big = [each for each in streets if spread.game.streets[each].size is Size.BIG]
    return sorted({*streets[:2], *(big[:1] if spread.fixed else ())})


def order(spread: Spread, rng: Random) -> Iterator[Plan]:
    first = spread.betting_streets[:1]
    rule = "Two players act in the same order as more would"
    if spread.has_blinds and not spread.game.button_blind:
        rule = "Heads-up the button has the small blind, and acts first in the first round only"
    cases: Cases = (
        ("fold", 2, "fold"),
        ("call", 2, ""),
        ("raise", 2, "min call | min"),
        ("raise-and-fold", 2, "min fold"),
        ("check-raise", 2, "| call min min"),
        ("second-player-raises", 2, "call min"),
    )
    yield from _on_streets(spread, first, "heads-up", rule, "out-of-turn", cases)
    rule = (
        "The turn goes clockwise, past those who have folded or are all-in, until all have called"
    )
    cases = (
        *((f"{n}-players", n, "") for n in sorted({3, 4, 6, spread.most_players})),
        ("all-fold", 3, "fold fold"),
        ("all-fold-to-a-raise", 4, "raise fold fold fold"),
        ("first-folds", 3, "fold"),
        ("second-folds", 3, "min fold call | min"),
        ("third-folds", 3, "min call fold | min"),
        ("last-to-act-raises", 3, "call call min"),
        ("check-raise", 3, "| call min call min"),
        ("first-is-all-in", 3, "| all-in:full call call | min"),
        ("all-in-for-the-call", 3, "min all-in:level call | min"),
        ("all-in-for-less", 3, "raise all-in:less call | min"),
        ("bet-is-returned", 3, "| raise fold fold"),
        ("raise-is-returned", 3, "| min raise fold fold"),
        ("returned-beyond-an-all-in", 3, "| raise all-in:less fold"),
    )
    yield from _on_streets(spread, first, "order", rule, "out-of-turn", cases)


def sizes(spread: Spread, rng: Random) -> Iterator[Plan]:
    streets = spread.betting_streets
    if spread.fixed:
        rule = "Every bet and raise is of the size that is fixed for its street"
        cases: Cases = (("raises", 3, "min min min"), ("largest", 2, "max max"))
        yield from _on_streets(spread, streets, "fixed-sizes", rule, None, cases)
        return
    rule = (
        "A raise adds at least the largest bet or raise of the round, and each round starts afresh"
    )
    on_streets = partial(_on_streets, spread, place="minimum-raise", rule=rule, setting="min_raise")
    yield from on_streets(streets, cases=(("least-each-time", 3, "min min min"),))
    cases = (
        ("after-a-larger-raise", 3, "raise min min"),
        ("after-two-larger-raises", 3, "raise raise min"),
        ("larger-after-least", 2, "min raise min"),
        ("after-a-call", 3, "raise call min"),
        ("after-a-fold", 3, "raise fold min"),
        ("after-a-call-for-less", 4, "raise all-in:less min"),
        ("next-street", 3, "raise raise | min min"),
        ("no-cap", 3, "cap"),
        ("most", 2, "max"),
    )
    yield from on_streets(streets[:2], cases=cases)


def caps(spread: Spread, rng: Random) -> Iterator[Plan]:
    if not spread.fixed:
        return
    rule = "Raising stops at the cap. A big blind is the bet, and so is completing a bring-in"
    streets = spread.betting_streets
    yield from _on_streets(spread, streets, "cap", rule, "raise_cap", [("reached", 3, "cap")])
    cases: Cases = (
        ("each-round-afresh", 3, "cap | cap"),
        ("after-calls", 4, "min call min call cap"),
        ("half-a-bet-counts", 4, "min all-in:enough cap"),
        ("less-does-not-count", 4, "min all-in:short cap"),
    )
    yield from _on_streets(spread, streets[:2], "cap", rule, "raise_cap", cases)
    rule = "The book says when two players may raise past the cap"
    cases = (
        ("two-dealt-in", 2, "cap"),
        ("two-after-a-fold", 3, "min min fold cap"),
        ("two-after-an-all-in", 3, "min all-in:level cap"),
        ("fold-once-capped", 3, "cap fold"),
        ("two-begin-the-round", 3, "min fold | cap"),
        ("third-is-all-in", 3, "min all-in:level | cap"),
    )
    yield from _on_streets(spread, streets[:2], "cap", rule, "heads_up", cases)


def pot_limit(spread: Spread, rng: Random) -> Iterator[Plan]:
    if not spread.pot_limit:
        return
    rule = "The most that may be wagered is a call, and then the whole pot"
    cases: Cases = (
        ("pot", 3, "max"),
        ("pot-heads-up", 2, "max max"),
        ("pot-three-times", 3, "max max max"),
        ("second-to-act", 3, "call max"),
        ("third-to-act", 3, "call call max"),
        ("own-wager-counts", 3, "min call min max"),
        ("folded-chips-count", 4, "min min fold fold fold"),
        ("after-a-fold", 4, "min call min fold max"),
        ("after-a-short-all-in", 4, "raise all-in:short max"),
        ("side-pots-count", 4, "raise all-in:less call call | max"),
    )
    streets = spread.betting_streets
    yield from _on_streets(spread, streets[:2], "pot-limit", rule, "over-pot-limit", cases)
    yield from _on_streets(spread, streets[2:], "pot-limit", rule, "over-pot-limit", cases[:1])
    for stack in (3 * BET + 5, 4 * BET + 1, 5 * BET):
        name = f"pot-limit/all-in-for-{stack}"
        stacks = [*deep(2), stack, *deep(1)]
        yield Plan(name, f"{rule}, even for an all-in", stacks, script("max"), "over-pot-limit")


def short_all_ins(spread: Spread, rng: Random) -> Iterator[Plan]:
    """Each case is played with everybody calling, and again with each who may raise raising."""
    enough = (
        "half a bet" if spread.fixed and spread.book.limit_reopens != "full" else "a full raise"
    )
    setting = "limit_reopens" if spread.fixed else "no_limit_reopens"
    larger = ("nearly-full", "full") if spread.fixed else ("over",)
    alone: Cases = (
        *((size, 3, f"raise all-in:{size}") for size in ("one-chip", "short", "enough", *larger)),
        *((f"{size}-first", 3, f"all-in:{size}") for size in ("short", "enough")),
        *((f"{size}-after-a-check", 3, f"call all-in:{size}") for size in ("short", "enough")),
        ("short-after-a-call", 4, "raise call all-in:short"),
        ("short-and-last", 3, "raise call all-in:short"),
        ("short-of-a-re-raise", 4, "min raise all-in:short"),
        ("short-then-a-full-raise", 4, "raise call all-in:short min"),
    )
    added_up: Cases = (
        ("enough", 4, "raise all-in:half all-in:rest"),
        ("one-chip-short", 4, "raise all-in:half all-in:rest-less-one"),
        ("more-than-enough", 4, "raise all-in:short all-in:short"),
        ("enough-for-one-player", 5, "raise all-in:half call all-in:rest"),
        ("enough-for-one-of-four", 4, "raise all-in:half call all-in:rest"),
        ("three-all-ins", 5, "raise all-in:third all-in:third all-in:third"),
        ("after-a-check", 4, "call all-in:half all-in:rest"),
    )
    rules = {
        "short-all-in": f"Those who have acted may raise an all-in only if it adds {enough}",
        "all-ins-added-up": f"All-ins reopen the betting for whoever faces {enough} in all",
    }
    for (place, rule), cases in zip(rules.items(), (alone, added_up), strict=True):
        raised = [
            (f"{name}-and-raise-{calls + 1}", players, f"{words} {'call ' * calls}min")
            for name, players, words in cases
            for calls in range(players - words.count("all-in"))
        ]
        streets = _unlike_streets(spread)
        yield from _on_streets(spread, streets, place, rule, setting, cases)
        yield from _on_streets(spread, streets[:2], place, rule, setting, raised)


def draws(spread: Spread, rng: Random) -> Iterator[Plan]:
    if not spread.game.is_draw:
        return
    rule = "Players draw from the button's left, all-in or not, and may replace any of their cards"

    def draw(play: Play, count: int) -> None:
        while not play.is_over:
            if play.offer.cards:
                play.draw(count)
            else:
                play.call()

    for count in range(1, spread.game.held_by[0] + 1):
        yield Plan(f"draw/{count}-cards", rule, deep(2), partial(draw, count=count))
    yield Plan("draw/all-in", rule, [BET, *deep(2)], partial(draw, count=2))
    yield Plan("draw/both-all-in", rule, [BET, BET], partial(draw, count=3))
