"""What can be seen of a hand's cards and play without replaying it."""

from collections.abc import Iterable, Iterator
from typing import Final, cast

from attrs import evolve

from ledger import events as ev
from ledger.cards import UNKNOWN, Card, Cards
from ledger.errors import FloorcallError
from ledger.hand import Hand
from ledger.money import MAX_SCALE
from ledger.store import Filters, Ledger
from replay.index.review import review
from replay.judging.auditor import open_hand
from replay.judging.floor_decisions import ending, trail_of
from replay.judging.replayer import Replayer
from replay.rules.book_files import book_for
from replay.rules.game import Game
from replay.rules.games import find_game

OWNER: Final[ev.Seat] = -9  # Stands for whoever saved a log that does not say where they sat.
OWNERS_NAME: Final = "the log's owner"

# Formats differ on whether a check is a call, or a bet a raise.
_MOVES: Final[dict[type, str]] = {
    ev.Folded: "f",
    ev.Checked: "c",
    ev.Called: "c",
    ev.BroughtIn: "r",
    ev.Bet: "r",
    ev.Raised: "r",
    ev.WentAllIn: "r",
}


class Glance:
    """`first` has the whole first holdings that the record gives before anybody acts."""

    def __init__(self, hand: Hand, game: Game, key: int | None = None) -> None:
        self.hand, self.header, self.game, self.key = hand, hand.header, game, key
        self.names: dict[ev.Seat, str] = {}
        self.dealt: list[ev.Dealt] = []
        self.folded: set[ev.Seat] = set()
        self.shown: dict[ev.Seat, Cards] = {}
        self.board: Cards = ()
        self.is_ended = self.has_mishap = False
        self.stacks: tuple[int, ...] = ()
        self.play = ""  # A letter for each move.
        self.moves_before_last_card = 0
        self.players: set[ev.Seat] = set()  # Those who acted, or were dealt to.
        self.first = self._whole(self._look())
        self.is_full = len(self.first) > 1 and self.first.keys() >= self.players
        self.hero = self.header.hero if self.header.hero in self.first else None
        if hand.source.format == "pokernow" and not self.first:
            self._add_owner()
        self.holdings = {self.names[seat]: cards for seat, cards in self.first.items()}

    def _look(self) -> dict[ev.Seat, Cards]:
        events, size = self.hand.events, self.game.held_by[0]
        early: dict[ev.Seat, Cards] = {}
        moves: list[str] = []
        stacks: list[int] = []
        for position in self.hand.standing_positions():
            event = events[position]
            if move := _MOVES.get(type(event)):
                moves.append(move)
                self.players.add(seat := cast(ev.Action, event).seat)
                if move == "f":
                    self.folded.add(seat)
            elif type(event) is ev.Seated:
                self.names[event.seat] = event.name
                if event.stack and not event.sitting_out:
                    stacks.append(event.stack)
            elif type(event) is ev.Dealt:
                self.dealt.append(event)
                if not moves and len(held := early.get(event.seat, ())) < size:
                    early[event.seat] = held + event.down + event.up
            elif type(event) is ev.BoardDealt:
                self.board += event.cards if event.board == 1 else ()
                self.moves_before_last_card = len(moves)
            elif type(event) is ev.Shown:
                self.shown[event.seat] = self.shown.get(event.seat, ()) + event.cards
            elif type(event) is ev.DealerErred:
                self.has_mishap = True
            elif isinstance(event, ev.Decision):
                self.is_ended = bool(ending(trail_of(self.hand)))
        unit = 10 ** (MAX_SCALE - self.header.scale)
        self.play, self.stacks = "".join(moves), tuple([s * unit for s in sorted(stacks)])
        if not (self.game.cards.issuperset(self.board) and len({*self.board}) == len(self.board)):
            self.board = ()
        early = {seat: cards for seat, cards in early.items() if seat in self.names}
        self.players.update(early)
        return early

    def _whole(self, early: dict[ev.Seat, Cards]) -> dict[ev.Seat, Cards]:
        deck, size = self.game.cards, self.game.held_by[0]
        first = {
            s: each for s, each in early.items() if len(each) == size and deck.issuperset(each)
        }
        if len({card for cards in first.values() for card in cards}) < size * len(first):
            return {}  # A card was recorded twice, which is the audit's business.
        return first

    def _add_owner(self) -> None:
        from ledger.formats.sites.pokernow.entries import owners_cards

        self.first = self._whole({OWNER: owners_cards(self.hand.source)})
        if self.first:
            self.hero, self.names[OWNER] = OWNER, OWNERS_NAME

    @property
    def unshown_folders(self) -> set[ev.Seat]:
        return self.folded - self.shown.keys()

    @property
    def may_be_all_in(self) -> bool:
        """False for most hands, which are then spared a replay."""
        if len(self.names) - len(self.folded) < 2 or not (self.board or self.game.is_stud):
            return False
        if self.folded and not self.shown and len(self.players - self.folded) < 2:
            return False
        # One player with chips may be given a turn on the river, but two have had a decision.
        has_river = bool(self.board) and len(self.board) == self.game.board_size
        return not has_river or len(self.play) - self.moves_before_last_card < 2

    def known_cards(self) -> set[Card]:
        cards = {card for event in self.dealt for card in event.down + event.up}
        return cards.union(self.board, *self.shown.values(), *self.first.values()) - {UNKNOWN}

    def replayed(self) -> Replayer | None:
        """Run to its end; `None` if that cannot be done."""
        try:
            return open_hand(self.hand, book_for(self.hand, None)).run()
        except FloorcallError:
            return None

    @property
    def place(self) -> str:
        """Where to find the hand: its key in the ledger, or its file and line."""
        source = self.hand.source
        if self.key is not None:
            return f"@{self.key}"
        return f"{source.name}:{source.line}" if source.name else f"hand {self.header.hand}"


def glances(hands: Iterable[Hand | tuple[int, Hand]]) -> Iterator[Glance | None]:
    """A stored hand comes after its key. `None` stands for one of a game that is not known."""
    for each in hands:
        key, hand = (None, each) if isinstance(each, Hand) else each
        try:
            game = find_game(hand.header.game, hand.header.options)
        except FloorcallError:
            yield None
        else:
            yield Glance(hand, game, key)


def stored_hands(ledger: Ledger, filters: Filters) -> Iterator[tuple[int, Hand]]:
    """One record of each hand that stands."""
    if filters.picks_by_outcome:
        raise FloorcallError("hands that are picked by their outcome are no fair sample")
    review(ledger)
    return ledger.stream(evolve(filters, counted=True))
