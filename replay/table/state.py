"""The seats, cards, chips and stakes of a hand in play. `Table` adds the betting round."""

from bisect import bisect_left
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, TypeVar

from attrs import evolve
from mypy_extensions import mypyc_attr

from ledger.events import (
    HOUSE,
    Event,
    HandStarted,
    Milestone,
    Posted,
    Seat,
)
from ledger.money import Chips, money_text
from replay.rules.book import Book
from replay.rules.game import Game
from replay.table.account import AS_WRITTEN, Account
from replay.table.card_places import Deal
from replay.table.player import Player
from replay.table.stakes import Stakes

_SEAT: Final = attrgetter("seat")
_NONE_NOTED: Final[list[tuple[int, Any]]] = []
E = TypeVar("E", bound=Event)


def seat_around_button(players: list[Player], button: Seat | None) -> list[Player]:
    """Clockwise from the button's left, or with no button from the dealer's."""
    clockwise = list(players)
    if any(clockwise[n - 1].seat > clockwise[n].seat for n in range(1, len(clockwise))):
        clockwise.sort(key=_SEAT)
    if button is None:
        return clockwise
    first = sum(player.seat <= button for player in clockwise)
    return clockwise[first:] + clockwise[:first]


@lru_cache(maxsize=64)
def _with_suits(game: Game, suits: str) -> Game:
    return evolve(game, suits=suits)


@mypyc_attr(serializable=True)  # Or `copy` fails once compiled.
class TableState:
    street = 0
    position = 0  # Of the event in hand, for those who want to point at one.
    house_money: Chips = 0
    small_blind: Player | None = None
    big_blind: Player | None = None
    betting_omitted = False  # The record reaches a showdown with no action at all.
    last_to_fold: Player | None = None  # Gave up with no bet to face, and the rest all-in.
    left_to_act: Player | None = None  # When the record ended.
    wager_unit: Chips = 0  # The largest amount that divides every wager.
    actions = 0
    level_before: Chips = 0  # What the last wager faced, and the chips that it put in.
    last_added: Chips = 0
    wagers = 0  # Actions that put chips in.
    first_action_at = 0
    last_action_at = 0
    last_card_at = 0
    chopped = False  # The blinds took their chips back, and the hand ended there.
    overtaken = False  # The next street's cards came before this round was over.

    def __init__(self, header: HandStarted, game: Game, book: Book, seated: list[Player]) -> None:
        self.header = header
        self.game = _with_suits(game, book.suit_order) if book.suit_order else game
        self.book = book
        self.account: Account = AS_WRITTEN
        self.is_stud, self.is_banked = game.is_stud, game.is_banked  # Asked at every event.
        self.last_street = len(game.streets) - 1
        self.seated = seated
        self.players = {player.seat: player for player in seated}
        self.button = None if self.is_stud else header.button
        self.order = seat_around_button([player for player in seated if player.live], self.button)
        if self.is_banked:
            self.players[HOUSE] = Player(HOUSE, "the house", None)
        elif (maximum := header.maximum) is not None:
            for player in seated:
                player.behind = min(player.behind, maximum)
        self.deal = Deal(self.game)
        self.street_starts: list[int] = []  # The position at which each later street began.
        self.posts: list[Posted] = []
        self.unmatched: dict[Seat, Chips] = {}  # Wagers that an opponent failed to match in full.
        self.milestones: list[tuple[int, Milestone]] = []
        self._noted: dict[type[Event], list[tuple[int, Any]]] = {}
        self._stakes: Stakes | None = None

    @property
    def stakes(self) -> Stakes:
        if self._stakes is None:
            self._stakes = Stakes(self.header, self.game, self.posts, self.big_blind)
        return self._stakes

    @property
    def has_button_blind(self) -> bool:
        """Whether the button posts the only blind."""
        if self.big_blind:
            return self.big_blind.posted_button_blind
        return bool(self.header.button_blind) and not self.header.big_blind

    def blind_seats(self) -> tuple[Player | None, Player | None]:
        """Whose the small and big blinds are by the button, where the record places it."""
        order = self.order
        if self.header.button is None or len(order) < 2:
            return None, None
        if self.has_button_blind:
            return None, order[-1]
        if len(order) > 2:
            return order[0], order[1]
        # Heads-up the button posts the small blind, unless the button is on an empty seat.
        return (order[1], order[0]) if order[1].seat == self.button else (None, None)

    @property
    def on_last_street(self) -> bool:
        return self.street == self.last_street

    @property
    def pot(self) -> Chips:
        """Every chip in the middle, with this street's wagers."""
        return self.house_money + sum(p.ante + p.dead + p.stake + p.put for p in self.seated)

    @property
    def stub(self) -> int:
        """Cards left in the deck, after all that were dealt or asked for and a burn a street."""
        game, deal = self.game, self.deal
        dealt = len(self.order) * game.held_by[0] + deal.drawn + len(deal.board)
        later = sum(max(0, player.up_dealt - 1) for player in self.order)
        return len(game.deck) - dealt - later - self.street

    @property
    def is_tournament(self) -> bool:
        return self.header.tournament is not None or self.book.tournament

    @property
    def substantial_action(self) -> bool:
        """Two actions of which one put chips in, or any three. No misdeal can follow it."""
        return self.actions >= (2 if self.wagers else 3)

    def street_at(self, position: int) -> int:
        """The street that was open at an event. A card belongs to the one that it ended."""
        return bisect_left(self.street_starts, position)

    def name(self, seat: Seat) -> str:
        return self.players[seat].name

    def money(self, chips: Chips) -> str:
        return money_text(chips, self.header.scale, self.header.currency)

    def note(self, event: Event) -> None:
        """Keep an event that moves no cards and no wagers, for the settlement."""
        self._noted.setdefault(type(event), []).append((self.position, event))

    def noted(self, kind: type[E]) -> list[tuple[int, E]]:
        """The kept events of one kind, with their positions."""
        return self._noted.get(kind, _NONE_NOTED)

    def forget_stakes(self) -> None:
        self._stakes = None
