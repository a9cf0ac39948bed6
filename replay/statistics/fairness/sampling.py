"""Picks out the cards that are in the record whatever their owner did with them.

Shown hands are the strong ones, and even boards are dealt more often to some holdings than to
others. Only first cards serve, and only from a log that gives them for hands that were folded too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from attrs import define, evolve, field

from ledger.cards import Cards
from ledger.errors import FloorcallError
from ledger.events import Action, Dealt, Folded, Seat, Shown
from ledger.hand import Hand
from ledger.store import Filters, Ledger
from replay.index.review import review
from replay.judging.floor_decisions import ending, trail_of
from replay.records.numbering import stamp_of
from replay.rules.game import Game
from replay.rules.games import find_game
from replay.statistics.fairness.counts import Counts, Holding

SEEN_BEFORE: Final = "seen before"
ENDED: Final = "voided or superseded"
SELECTED: Final = "with no cards, or only those that the play revealed"

_NEARLY_ALL = 0.95
_A_SMALL_FILE = 20  # Hands. Too few to judge a log by, so such files are judged together.
_A_WHOLE_DEAL = 8  # Cards that do not fall alike twice by chance.


@define
class Sample:
    """Counts by dealer, who may be `None`, and by deck."""

    counts: dict[tuple[str | None, Cards], Counts] = field(factory=dict)
    left_out: Counter[str] = field(factory=Counter)  # Hands, by the reason.

    def add(self, dealer: str | None, deck: Cards, holdings: Sequence[Holding]) -> None:
        self._of(dealer, deck).add(holdings)

    def absorb(self, other: "Sample") -> None:
        for key, counts in other.counts.items():
            self._of(*key).absorb(counts)

    @property
    def hands(self) -> int:
        return sum(counts.hands for counts in self.counts.values())

    def _of(self, dealer: str | None, deck: Cards) -> Counts:
        if (dealer, deck) not in self.counts:
            self.counts[dealer, deck] = Counts(deck)
        return self.counts[dealer, deck]


@define
class _Log:
    """Hands from one source, counted both as a full log and as a hero's until we know which."""

    hands: int = 0
    full: int = 0
    everyones: Sample = field(factory=Sample)
    heroes: Sample = field(factory=Sample)
    folders_in_full: int = 0  # Hands that give the cards of somebody who folded them unshown.
    folding_heroes: int = 0

    def absorb(self, other: "_Log") -> None:
        self.hands += other.hands
        self.full += other.full
        self.everyones.absorb(other.everyones)
        self.heroes.absorb(other.heroes)
        self.folders_in_full += other.folders_in_full
        self.folding_heroes += other.folding_heroes

    def unbiased(self) -> Sample:
        if self.folders_in_full and self.full >= _NEARLY_ALL * self.hands:
            return self.everyones
        return self.heroes if self.folding_heroes else Sample()


def sample_of(hands: Iterable[Hand]) -> Sample:
    sample, seen, total = Sample(), set[int](), 0
    small: dict[object, _Log] = defaultdict(_Log)
    for (_, *kind), file in groupby(hands, _origin):
        log = _Log()
        for hand in file:
            total += 1
            if reason := _enter(hand, log, seen):
                sample.left_out[reason] += 1
        if log.hands < _A_SMALL_FILE:
            small[tuple(kind)].absorb(log)
        else:
            sample.absorb(log.unbiased())
    for log in small.values():
        sample.absorb(log.unbiased())
    sample.left_out += Counter({SELECTED: total - sample.hands - sample.left_out.total()})
    return sample


def stored_sample(ledger: Ledger, filters: Filters) -> Sample:
    if filters.picks_by_outcome:
        raise FloorcallError("hands that are picked by their outcome are no fair sample")
    review(ledger)
    return sample_of(hand for _, hand in ledger.stream(evolve(filters, counted=True)))


def _origin(hand: Hand) -> tuple[str, str | None, str | None]:
    return hand.source.name, hand.source.format, hand.header.site


def _enter(hand: Hand, log: _Log, seen: set[int]) -> str | None:
    """Count a hand in its log, or say why it is left out."""
    header = hand.header
    if ending(trail_of(hand)):
        return ENDED
    try:
        game = find_game(header.game, header.options)
    except FloorcallError:
        return SELECTED
    first, players, folders = _first_cards(hand, game)
    full = len(first) > 1 and first.keys() >= players
    usable = first if full else {seat: first[seat] for seat in first.keys() & {header.hero}}
    if usable:
        if (mark := _mark(hand, usable)) in seen:
            return SEEN_BEFORE
        seen.add(mark)
    names = hand.names
    log.hands += 1
    if full:
        log.full += 1
        log.folders_in_full += bool(folders)
        log.everyones.add(header.dealer, game.deck, [(names[s], first[s]) for s in first])
    if header.hero in first:
        log.folding_heroes += header.hero in folders
        log.heroes.add(header.dealer, game.deck, [(names[header.hero], first[header.hero])])
    return None


def _first_cards(hand: Hand, game: Game) -> tuple[dict[Seat, Cards], set[Seat], set[Seat]]:
    """Whole first holdings by seat, the seats that played, and those that folded unshown."""
    dealt: dict[Seat, Cards] = defaultdict(tuple)
    acted, folded, shown = set[Seat](), set[Seat](), set[Seat]()
    size, names = game.held_by[0], hand.names
    for _, event in hand.standing():
        if type(event) is Dealt and event.seat in names:
            if not acted and len(dealt[event.seat]) < size:
                dealt[event.seat] += event.down + event.up
        elif isinstance(event, Action):
            acted.add(event.seat)
            if type(event) is Folded:
                folded.add(event.seat)
        elif type(event) is Shown:
            shown.add(event.seat)
    first = {
        s: cards for s, cards in dealt.items() if len(game.cards & {*cards}) == len(cards) == size
    }
    if len({card for cards in first.values() for card in cards}) < size * len(first):
        first = {}  # A card was recorded twice, which is the audit's business.
    return first, acted | dealt.keys(), folded - shown


def _mark(hand: Hand, holdings: dict[Seat, Cards]) -> int:
    """The same for every record of a deal, in whatever format, zone or aliases."""
    header, stamp = hand.header, stamp_of(hand.header)
    cards = frozenset(map(frozenset, holdings.values()))
    if stamp.is_serial:
        return hash((header.hand, None if header.site else header.table))
    if sum(map(len, cards)) >= _A_WHOLE_DEAL:
        return hash(cards)
    return hash((header.hand or hand.events, cards))
