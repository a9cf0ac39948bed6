"""A game is a value. The engine reads its fields and never its name."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import Final

from attrs import field, frozen

from ledger.cards import FULL_DECK, Card, Cards
from replay.ranking.high import HIGH
from replay.ranking.ranking import Ranking

BRIDGE_SUITS: Final = "shdc"  # Suit orders run from best to worst.


class Size(Enum):
    """Which fixed-limit bet a street takes. Once a big bet is made, the round stays big."""

    SMALL = auto()
    BIG = auto()
    EITHER = auto()
    OPEN_PAIR = auto()  # Small, or either when a pair is showing.
    OPEN_PAIR_IF_ALLOWED = auto()  # The same, but only under books that allow it.


class Opener(Enum):
    """Who starts the first round. Later ones go by the button, or by the best hand showing."""

    BLINDS = auto()
    WORST_CARD_BRINGS_IN = auto()
    BEST_CARD_BRINGS_IN = auto()
    BEST_SHOWING = auto()
    HOUSE_GAME = auto()  # Each player decides alone, against the house.


@frozen
class Street:
    """What is dealt, and then bet on."""

    name: str
    size: Size = Size.SMALL
    down: int = 0
    up: int = 0
    board: int = 0
    draw: bool = False
    betting: bool = True

    @property
    def phrase(self) -> str:
        return self.name if self.name.endswith("street") else f"the {self.name}"


@frozen
class Half:
    """One way to win. A pot is divided between the halves that somebody qualifies for."""

    name: str
    ranking: Ranking


@frozen
class Option:
    summary: str
    apply: Callable[["Game"], "Game"]


@frozen(kw_only=True, slots=False, eq=False)
class Game:
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    streets: tuple[Street, ...]
    deck: Cards = FULL_DECK
    most_players: int
    opener: Opener = Opener.BLINDS
    halves: tuple[Half, ...] = (Half("high", HIGH),)
    hole_cards_used: int | None = None  # Exactly this many; otherwise any.
    boards: int = 1  # Dealt side by side, as opposed to run out one after another.
    suits: str = BRIDGE_SUITS
    suits_break_ties: bool = False  # If so, a pot is never split.
    own_ranking: bool = False  # Its hands rank in a way that the rule books do not describe.
    suit_before_kickers: bool = False
    odd_half_by_position: bool = False  # Otherwise the odd chip goes to the first half.
    bring_in_antes: int | None = None  # The usual bring-in, in antes.
    shared_last_card: bool = False  # When the deck runs short, one card serves everybody.
    button_blind: bool = False  # The usual blind is a second ante from the button.
    antes_count: bool = False  # Towards the first bet, which doubles the first raise.
    capped_by_shortest_stack: bool = False
    show_hand_wagers: bool = False  # To "show hand" is to go all-in.
    show_hand_last_only: bool = False
    maximum_by_round: bool = False
    options: Mapping[str, Option] = field(factory=dict)

    @cached_property
    def cards(self) -> frozenset[Card]:
        return frozenset(self.deck)

    @cached_property
    def upcards_by(self) -> tuple[int, ...]:
        """How many upcards a player holds once each street is dealt."""
        return tuple(accumulate(street.up for street in self.streets))

    @cached_property
    def downcards_by(self) -> tuple[int, ...]:
        return tuple(accumulate(street.down for street in self.streets))

    @cached_property
    def held_by(self) -> tuple[int, ...]:
        """How many cards in all a player holds once each street is dealt."""
        return tuple(accumulate(street.down + street.up for street in self.streets))

    @cached_property
    def board_size(self) -> int:
        return sum(street.board for street in self.streets)

    @cached_property
    def is_stud(self) -> bool:
        return self.upcards_by[-1] > 0

    @cached_property
    def is_draw(self) -> bool:
        return any(street.draw for street in self.streets)

    @cached_property
    def is_banked(self) -> bool:
        return self.opener is Opener.HOUSE_GAME

    @property
    def ranking(self) -> Ranking:
        """The main way to win, which also orders the hands showing in stud."""
        return self.halves[0].ranking

    def suit_rank(self, card: Card) -> int:
        """Greater is better."""
        return -self.suits.index(card[1])
