"""The conformance suite of a game: every place where engines go wrong, in order."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Final, TypeAlias

from ledger.events import Betting
from replay.conformance.places import betting, extras, house, mixed, pots, rankings, stud
from replay.conformance.plan import Plan, Spread
from replay.conformance.scenario import Scenario
from replay.dealer.simulation import lineup_for
from replay.rules.book_files import BookChoice

Place: TypeAlias = Callable[[Spread, Random], Iterable[Plan]]

_FOR_POTS: Final[tuple[Place, ...]] = (
    betting.order,
    betting.sizes,
    betting.caps,
    betting.pot_limit,
    betting.short_all_ins,
    betting.draws,
    pots.short_blinds,
    stud.bring_ins,
    stud.hands_showing,
    pots.side_pots,
    pots.split_pots,
    rankings.showdowns,
    extras.extras,
    mixed.random_hands,
)
_AGAINST_THE_HOUSE: Final[tuple[Place, ...]] = (house.decisions, house.payouts, rankings.showdowns)


def suite(
    game: str,
    seed: int = 0,
    *,
    options: Iterable[str] = (),
    betting: Betting | str | None = None,
    book: BookChoice = None,
    plain: bool = False,
) -> list[Scenario]:
    """The same arguments give the same scenarios.

    `plain` keeps to two blinds or the game's own forced bets, whole chips and one board.
    """
    spread = Spread.of(lineup_for(game, options, betting, None, book, plain))
    return list(scenarios_from(spread, plans(spread, seed), seed))


def plans(spread: Spread, seed: int, places: Iterable[Place] = ()) -> Iterator[Plan]:
    for place in places or (_AGAINST_THE_HOUSE if spread.game.is_banked else _FOR_POTS):
        yield from place(spread, Random(f"{seed} {place.__name__}"))


def scenarios_from(spread: Spread, plans: Iterable[Plan], seed: int) -> Iterator[Scenario]:
    """The button moves on from each to the next, so that no seat's number can stand in for it."""
    for number, plan in enumerate(plans, seed):
        if scenario := plan.scenario(spread, f"{seed} {plan.name}", button=number):
            yield scenario
