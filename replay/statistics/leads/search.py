"""Chooses the hands that can be tested, makes every test, and keeps those beyond chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Final

from attrs import define, field, frozen

from ledger.events import Seat
from ledger.hand import Hand
from ledger.store import Filters, Ledger
from replay.records.people import people_in
from replay.statistics.chance import FALSE_ALARMS, standard_errors
from replay.statistics.copies import Copies, Likeness
from replay.statistics.glance import OWNER, Glance, glances, stored_hands
from replay.statistics.leads.chips import can_weigh, passed_chips
from replay.statistics.leads.decisions import Played, played
from replay.statistics.leads.foresight import BOARD_SUBJECTS, LEAST_DECISIONS, foresight
from replay.statistics.leads.lead import Kind, Lead, Person, Result
from replay.table.player import Player

CAUTION: Final = (
    "A lead is a reason to replay some hands, and no proof of anything. It changes no verdict or "
    "debt."
)

_NEARLY_ALL: Final = 0.98  # Of a log's hands. More may lack a card only because of how they ended.
_A_SMALL_FILE: Final = 20  # Hands. Too few to judge a log by, so such files are judged together.
_MOST_GAUGES: Final = 12  # Of each kind.


@frozen
class Leads:
    leads: tuple[Lead, ...]  # The strongest first.
    hands: int
    full_hands: int  # Those of them from logs that give everybody's cards.
    notes: tuple[str, ...]  # What could not be tested, and why.
    tests: dict[Kind, int]
    gauges: tuple[dict[str, Any], ...]  # The tests that came nearest to a lead.
    false_alarms: float

    @property
    def conclusion(self) -> str:
        if count := len(self.leads):
            return f"{count} lead{'s' * (count != 1)} in {self.hands:,} hands. {CAUTION}"
        if not (tests := sum(self.tests.values())):
            return "Nothing could be tested, so this says nothing of the play."
        return (
            f"No lead: none of {tests:,} test{'s' * (tests != 1)} is beyond chance. That clears "
            "nobody, since rare or careful cheating takes many hands to show."
        )

    def as_dict(self) -> dict[str, Any]:
        return {
            "conclusion": self.conclusion,
            "leads": [lead.as_dict() for lead in self.leads],
            "hands": self.hands,
            "full_hands": self.full_hands,
            "notes": list(self.notes),
            "tests": {kind.value: self.tests.get(kind, 0) for kind in Kind},
            "gauges": list(self.gauges),
            "false_alarms": self.false_alarms,
        }


@define
class _Log:
    hands: int = 0
    full: list[Played] = field(factory=list)
    heroes: list[Played] = field(factory=list)  # With the hero's cards alone.
    folders_in_full: int = 0
    folding_heroes: int = 0

    def absorb(self, other: "_Log") -> None:
        self.hands += other.hands
        self.full += other.full
        self.heroes += other.heroes
        self.folders_in_full += other.folders_in_full
        self.folding_heroes += other.folding_heroes

    @property
    def is_full(self) -> bool:
        return bool(self.folders_in_full) and len(self.full) >= _NEARLY_ALL * self.hands


def find_leads(
    hands: Iterable[Hand | tuple[int, Hand]], false_alarms: float = FALSE_ALARMS
) -> Leads:
    """`false_alarms` is the most that honest players risk, over all the tests together."""
    logs, count = _logs(hands)
    full = [hand for log in logs if log.is_full for hand in log.full]
    heroes = [hand for log in logs if log.folding_heroes and not log.is_full for hand in log.heroes]
    results = [*foresight(full), *passed_chips(h for h in full + heroes if can_weigh(h.game))]
    tests = Counter(result.kind for result in results)
    factors = {kind: len(tests) * number for kind, number in tests.items()}  # Bonferroni's.
    results.sort(key=lambda result: (max(result.p * factors[result.kind], 1e-20), -result.distance))
    beyond = [result for result in results if result.p * factors[result.kind] < false_alarms]
    chosen = list(_one_for_each_cause(beyond, results))
    leads = tuple(
        Lead(
            each.kind,
            tuple(person.name for person in each.people),
            each.people[0].site or None,
            each.evidence,
            each.p * factors[each.kind],
            each.examples,
        )
        for each in chosen
    )
    # What is only an echo of a lead would name others on the chart.
    charted = [each for each in results if each in chosen or each not in beyond]
    gauges = tuple(_gauges(charted, factors, false_alarms))
    notes = tuple(_notes(count, full, tests))
    return Leads(leads, count, len(full), notes, tests, gauges, false_alarms)


def stored_leads(ledger: Ledger, filters: Filters) -> Leads:
    return find_leads(stored_hands(ledger, filters))


def _logs(hands: Iterable[Hand | tuple[int, Hand]]) -> tuple[list[_Log], int]:
    """Also how many different hands there were."""
    copies, count = Copies(), 0
    files: dict[tuple[str, str | None, str | None], _Log] = defaultdict(_Log)
    for glance in filter(None, glances(hands)):
        if not glance.is_ended and copies.likeness(glance) is Likeness.NEW:
            count += 1
            source = glance.hand.source
            if glance.play and not (glance.game.is_banked or glance.has_mishap):
                _enter(glance, files[source.name, source.format, glance.header.site])
    small: dict[object, _Log] = defaultdict(_Log)
    for (_, *kind), log in files.items():
        if log.hands < _A_SMALL_FILE:
            small[tuple(kind)].absorb(log)
    return [*(log for log in files.values() if log.hands >= _A_SMALL_FILE), *small.values()], count


def _enter(glance: Glance, log: _Log) -> None:
    hero, folders = glance.hero, glance.unshown_folders
    log.hands += 1
    log.folders_in_full += glance.is_full and bool(folders)
    log.folding_heroes += hero in folders
    # A hero's cards alone can show only a fold at the very end.
    has_an_end = len(glance.board) == glance.game.board_size and hero not in (None, OWNER)
    if not (glance.is_full or has_an_end) or not (hand := played(glance, _people(glance))):
        return
    out = [card for cards in (*hand.first.values(), hand.board) for card in cards]
    if len({*out}) < len(out) or len(hand.board) < glance.game.streets[0].board:
        return
    if glance.is_full and hand.first.keys() >= {s for d in hand.decisions for s in d.waiting}:
        log.full.append(hand)
    if hero is not None and has_an_end:
        log.heroes.append(hand._replace(first={hero: hand.first[hero]}))


def _people(glance: Glance) -> dict[Seat, Person | None]:
    seated = [Player(seat, name, None) for seat, name in glance.names.items() if seat != OWNER]
    site = glance.header.site or ""
    named = {player.seat: Person(name, site) for name, player in people_in(glance.hand, seated)}
    return {player.seat: named.get(player.seat) for player in seated}


def _one_for_each_cause(beyond: list[Result], results: list[Result]) -> Iterator[Result]:
    """Somebody who sees every hand also sees each partner's, and the other way round in part.

    Whichever fits better is the lead, so that nobody is named only for sitting at the table.
    """
    best: dict[tuple[Person, Kind], float] = defaultdict(float)
    for each in results:
        if each.subject not in BOARD_SUBJECTS:
            best[each.people[0], each.kind] = max(best[each.people[0], each.kind], each.distance)
    told: set[object] = set()
    for each in beyond:
        player = each.people[0]
        sees_all = best[player, Kind.SEES_CARDS] + 1e-6 >= best[player, Kind.SHARES_CARDS]
        if each.kind is Kind.SHARES_CARDS and sees_all:
            continue
        if each.kind is Kind.SEES_CARDS and each.subject not in BOARD_SUBJECTS and not sees_all:
            continue
        cause = each.kind, frozenset(each.people)
        if cause not in told:
            told.add(cause)
            yield each


def _gauges(
    results: list[Result], factors: dict[Kind, int], false_alarms: float
) -> Iterator[dict[str, Any]]:
    for kind in Kind:
        strongest: dict[tuple[Person, ...], Result] = {}
        for each in results:
            if each.kind is kind and each.p < 1:
                strongest.setdefault(each.people, each)
        for each in list(strongest.values())[:_MOST_GAUGES]:
            yield {
                "kind": kind.value,
                "players": [person.name for person in each.people],
                "subject": each.subject,
                "distance": round(standard_errors(each.p), 2),
                "is_lead": each.p * factors[kind] < false_alarms,
                "limit": round(standard_errors(false_alarms / factors[kind]), 2),
            }


def _notes(hands: int, full: list[Played], tests: Counter[Kind]) -> Iterator[str]:
    if not full:
        yield (
            "sees-cards and shares-cards need a log with everybody's cards, folded ones included, "
            "and there is none here."
        )
        yield (
            "Without one, passes-chips can look only for a log's owner folding the best possible "
            "hand."
        )
        return
    if rest := hands - len(full):
        yield (
            f"{rest:,} of the {hands:,} hands were not tested for sees-cards or shares-cards, "
            "which need decisions from a log with everybody's cards."
        )
    if any(None in hand.people.values() for hand in full):
        yield "Players who are named only by their place cannot be followed from hand to hand."
    for kind in (Kind.SEES_CARDS, Kind.SHARES_CARDS):
        if not tests[kind]:
            whose = "player" if kind is Kind.SEES_CARDS else "pair"
            yield f"{kind} was not tested: no {whose} has {LEAST_DECISIONS} decisions to go by."
    if not tests[Kind.PASSES_CHIPS]:
        yield (
            "passes-chips was not tested: nobody was often enough unbeatable or nearly dead, both "
            "against one opponent and against others."
        )
