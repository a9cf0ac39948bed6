"""Picks out the cards that are in the record whatever their owner did with them.

Shown hands are the strong ones, and even boards are dealt more often to some holdings than to
others. First cards serve only from a log that gives them for hands that were folded too, and
all-ins only from one that gives the losers' cards as well.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from attrs import define, field

from ledger.cards import Cards
from ledger.events import Seat
from ledger.hand import Hand
from ledger.store import Filters, Ledger
from replay.equity.all_ins import all_in_of
from replay.statistics.copies import Copies, Likeness
from replay.statistics.fairness import open_cards
from replay.statistics.fairness.evidence import Part, Sample
from replay.statistics.fairness.run_outs import count_run_outs, doubt_run_out
from replay.statistics.fairness.succession import (
    Before,
    board_deals,
    count_flop,
    count_succession,
    whole_deal,
)
from replay.statistics.glance import OWNER, Glance, glances, stored_hands

SEEN_BEFORE: Final = "seen before"
REPEATED: Final = "with an earlier hand's cards, which count only as repeats"
ENDED: Final = "voided or superseded"
SELECTED: Final = "with no cards, or only those that the play revealed"

_NEARLY_ALL = 0.95
_MOST_UNSHOWN = 0.1  # Of a log's all-ins. Allowing for more would blind the tests to the others.
_A_SMALL_FILE = 20  # Hands. Too few to judge a log by, so such files are judged together.


@define
class _Choice:
    """A sample that is used only if the log proves to give such cards nearly always."""

    sample: Sample = field(factory=Sample)
    hands: list[int] = field(factory=list)  # Their places in the input.
    folders: int = 0  # Hands that give the cards of somebody who folded them unshown.

    def absorb(self, other: "_Choice") -> None:
        self.sample.absorb(other.sample)
        self.hands += other.hands
        self.folders += other.folders

    def is_always_given(self, hands: int) -> bool:
        return bool(self.folders) and len(self.hands) >= _NEARLY_ALL * hands


@define
class _Log:
    """Hands from one source, counted both as a full log and as a hero's until we know which."""

    hands: int = 0
    stud_hands: int = 0
    everyones: _Choice = field(factory=_Choice)
    heroes: _Choice = field(factory=_Choice)
    doors: _Choice = field(factory=_Choice)
    upcards: _Choice = field(factory=_Choice)  # Later ones, for a log that is not full.

    def absorb(self, other: "_Log") -> None:
        self.hands += other.hands
        self.stud_hands += other.stud_hands
        self.everyones.absorb(other.everyones)
        self.heroes.absorb(other.heroes)
        self.doors.absorb(other.doors)
        self.upcards.absorb(other.upcards)

    def unbiased(self) -> Iterator[_Choice]:
        if is_full := self.everyones.is_always_given(self.hands):
            yield self.everyones
        elif self.heroes.folders:
            yield self.heroes
        if self.doors.is_always_given(self.stud_hands):
            yield from [self.doors] if is_full else [self.doors, self.upcards]


@define
class _Showdowns:
    """Showdowns of one kind from one site, which may or may not let a loser keep their cards."""

    known: _Choice = field(factory=_Choice)
    unshown: int = 0

    @property
    def are_nearly_all_shown(self) -> bool:
        return self.unshown <= _MOST_UNSHOWN * (self.unshown + len(self.known.hands))


class _Sampler:
    def __init__(self) -> None:
        self.sample = Sample()
        self.copies = Copies()
        self.logs: dict[tuple[str, str | None, str | None], _Log] = defaultdict(_Log)
        self.showdowns: dict[tuple[object, ...], _Showdowns] = defaultdict(_Showdowns)
        self.last: dict[tuple[str, str | None], Before] = {}
        self.hands = 0

    def enter(self, glance: Glance | None) -> None:
        self.hands += 1
        if glance is None:
            return
        if glance.is_ended:
            self.sample.left_out[ENDED] += 1
            return
        likeness, source = self.copies.likeness(glance), glance.hand.source
        if likeness is Likeness.COPY:
            self.sample.left_out[SEEN_BEFORE] += 1
            return
        log = self.logs[source.name, source.format, glance.header.site]
        self.sample.deals += board_deals(glance)
        if glance.is_full:
            log.everyones.sample.deals.append(whole_deal(glance))
        if likeness is Likeness.REPEAT:
            self.sample.left_out[REPEATED] += 1
            return
        log.hands += 1
        before = self._follow(glance)
        if before and len(glance.board) >= 3 and not glance.game.is_banked:
            count_flop(self.sample, glance.header.dealer, before, glance.board[:3])
        self._enter_first_cards(glance, log, before)
        if glance.game.is_stud:
            self._enter_upcards(glance, log)
        if glance.game.is_banked:
            self._enter_house(glance)
        elif glance.may_be_all_in:
            self._enter_all_in(glance)

    def _follow(self, glance: Glance) -> Before | None:
        """The last hand at this table that gave any cards, whose place this one now takes."""
        if not (cards := glance.known_cards() & glance.game.cards):
            return None
        header, deck = glance.header, glance.game.deck
        table = glance.hand.source.name, None if header.fast_fold else header.table
        before = self.last.get(table)
        self.last[table] = Before(deck, cards, glance.holdings)
        return before if before and before.deck == deck else None

    def _enter_first_cards(self, glance: Glance, log: _Log, before: Before | None) -> None:
        if not glance.first:
            return
        header, deck, names, hero = glance.header, glance.game.deck, glance.names, glance.hero
        folders, choices = glance.unshown_folders, []
        if glance.is_full:
            choices.append((log.everyones, [*glance.holdings.items()], bool(folders)))
        if hero is not None:
            own = [(names[hero], glance.first[hero])]
            choices.append((log.heroes, own, hero in folders or hero == OWNER))
        for choice, chosen, was_folded in choices:
            choice.hands.append(self.hands)
            choice.folders += was_folded
            choice.sample.add(header.dealer, deck, chosen)
            if before:
                count_succession(choice.sample, header.dealer, before, chosen)

    def _enter_upcards(self, glance: Glance, log: _Log) -> None:
        self.sample.wanted.add(Part.UPCARDS)
        if glance.has_mishap:
            return
        log.stud_hands += 1
        if doors := open_cards.doors_of(glance):
            log.doors.hands.append(self.hands)
            log.doors.folders += bool(glance.folded)
            open_cards.count_doors(log.doors.sample, glance, doors)
            own: dict[Seat, Cards] = {s: c for s, c in glance.first.items() if s == glance.hero}
            open_cards.count_later_upcards(log.upcards.sample, glance, doors, own)
            if glance.is_full:
                open_cards.count_later_upcards(log.everyones.sample, glance, doors, glance.first)

    def _enter_house(self, glance: Glance) -> None:
        self.sample.wanted.add(Part.HOUSE)
        house, dealer = open_cards.house_cards(glance), glance.header.dealer
        was_contested = bool(glance.names.keys() - glance.folded)
        if glance.has_mishap or not (house or was_contested):
            return
        cards, wins = (self._showdowns(glance, what) for what in ("house", "house wins"))
        if house:
            cards.known.hands.append(self.hands)
            open_cards.count_house(cards.known.sample, glance, house)
        else:
            cards.unshown += 1
            cards.known.sample.tallies[dealer, open_cards.HOUSE_HIGH, None].doubt(-1, 1)
            cards.known.sample.tallies[dealer, open_cards.HOUSE_PAIRS, None].doubt(-0.1, 1)
        all_known = bool(glance.first) and glance.first.keys() >= glance.players
        if house and all_known and len(glance.board) == glance.game.board_size:
            wins.known.hands.append(self.hands)
            open_cards.count_house_wins(wins.known.sample, glance, house)
        elif was_contested:
            wins.unshown += 1
            wins.known.sample.tallies[dealer, open_cards.HOUSE_WINS, None].doubt(-1, 1)

    def _enter_all_in(self, glance: Glance) -> None:
        replayer = glance.replayed()
        if replayer is None or not (all_in := all_in_of(replayer)):
            return
        # A room may have hands turned up at once in some games, and let losers muck in others.
        kind = self._showdowns(glance, "tabled" if all_in.was_tabled else "all-in")
        if count_run_outs(kind.known.sample, replayer, all_in):
            kind.known.hands.append(self.hands)
        else:
            kind.unshown += 1
            doubt_run_out(kind.known.sample, replayer, all_in)

    def _showdowns(self, glance: Glance, what: str) -> _Showdowns:
        """A file has too few to judge by, and its site's rules are the same for all."""
        header, format = glance.header, glance.hand.source.format
        return self.showdowns[what, format, header.site, header.tournament is None]

    def finish(self) -> Sample:
        sample, small = self.sample, defaultdict[object, _Log](_Log)
        logs = [log for log in self.logs.values() if log.hands >= _A_SMALL_FILE]
        for (_, *kind), log in self.logs.items():
            if log.hands < _A_SMALL_FILE:
                small[tuple(kind)].absorb(log)
        choices = [choice for log in (*logs, *small.values()) for choice in log.unbiased()]
        for (what, *_), each in self.showdowns.items():
            if is_used := each.are_nearly_all_shown:
                choices.append(each.known)
            if what in ("tabled", "all-in"):
                sample.unusable_all_ins += each.unshown + (0 if is_used else len(each.known.hands))
        for choice in choices:
            sample.absorb(choice.sample)
        used = len({hand for choice in choices for hand in choice.hands})
        sample.left_out += Counter({SELECTED: self.hands - used - sample.left_out.total()})
        return sample


def sample_of(hands: Iterable[Hand | tuple[int, Hand]]) -> Sample:
    """A stored hand may come after its key."""
    sampler = _Sampler()
    for glance in glances(hands):
        sampler.enter(glance)
    return sampler.finish()


def stored_sample(ledger: Ledger, filters: Filters) -> Sample:
    return sample_of(stored_hands(ledger, filters))
