"""Retells a hand's play as PHH actions.

PHH deals every card, even an unseen one, and runs each street in a fixed order: discards, cards,
then betting. A log may leave cards out or interleave them, so play is gathered street by street.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import Factory, define

from ledger.cards import JOKER, UNKNOWN, Cards, known
from ledger.errors import FloorcallError
from ledger.events import (
    Action,
    Bet,
    BoardDealt,
    BroughtIn,
    Called,
    Checked,
    Commented,
    Dealt,
    Discarded,
    Event,
    Folded,
    Mucked,
    Post,
    Posted,
    Raised,
    Seat,
    Shown,
    StreetBegan,
)
from ledger.formats.phh.variants import Variant
from ledger.money import Chips, decimal_text

_LAST_STUD_STREET = 4


@define
class _Street:
    live: list[Seat]
    discards: dict[Seat, Cards] = Factory(dict)
    dealt: dict[Seat, Dealt] = Factory(dict)
    board: Cards = ()
    actions: list[str] = Factory(list)
    has_betting: bool = False


class Narration:
    """`stacks` lists the players in PHH's order. `lost` gathers what the actions cannot say."""

    def __init__(
        self,
        variant: Variant,
        stacks: Mapping[Seat, Chips | None],
        stakes: Mapping[str, Chips],
        scale: int,
    ) -> None:
        self.lost: list[str] = []
        self._variant, self._scale = variant, scale
        self._bring_in = stakes.get("bring_in", 0)
        self._players = {seat: f"p{number}" for number, seat in enumerate(stacks, 1)}
        self._stacks = dict(stacks)
        self._live = list(stacks)
        self._wagers: Counter[Seat] = Counter()
        self._level = stakes.get("big_blind", 0)
        self._streets = [_Street(list(stacks))]
        self._endings: dict[Seat, Shown | Mucked] = {}

    def tell(self, events: Sequence[Event]) -> list[str]:
        for event in events:
            self._hear(event)
        self._reveal_in_deal()
        streets = list(map(self._street_actions, range(len(self._streets))))
        shows, mucks = self._showdown()
        # Players who are all-in turn their cards up before the rest of the board is dealt.
        last = len(streets) - 1
        while last and self._streets[last].board and not self._streets[last].has_betting:
            last -= 1
        streets[last] += shows
        return [action for street in streets for action in street] + mucks

    def _hear(self, event: Event) -> None:
        street = self._streets[-1]
        match event:
            case Posted(seat, kind, amount):
                self._pay(seat, amount, live=kind not in (Post.ANTE, Post.DEAD))
            case Action():
                street.actions.append(f"{self._players[event.seat]} {self._act(event)}")
                street.has_betting = True
            case Dealt(seat, down, up):
                if self._variant.stud and (street.has_betting or self._has_all_cards(seat)):
                    street = self._next_street()
                before = street.dealt.get(seat, Dealt(seat))
                street.dealt[seat] = Dealt(seat, before.down + down, before.up + up)
            case Discarded(seat, cards):
                if street is self._streets[0] or street.has_betting or seat in street.discards:
                    street = self._next_street()
                street.discards[seat] = cards
            case BoardDealt(cards, 1):
                announced = self._variant.stud and not (street.has_betting or street.dealt)
                (street if announced else self._next_street()).board = cards
            case BoardDealt():
                self.lost.append("boards after the first")
            case StreetBegan():
                self._next_street()
            case Shown(seat, cards) | Mucked(seat, cards):
                earlier = self._endings.get(seat)
                if not isinstance(earlier, Shown) or len(cards) > len(earlier.cards):
                    self._endings[seat] = event
            case Commented(text):
                street.actions.append(f"# {text}")

    def _next_street(self) -> _Street:
        self._wagers.clear()
        self._level = 0
        self._streets.append(_Street(list(self._live)))
        return self._streets[-1]

    def _has_all_cards(self, seat: Seat) -> bool:
        dealt = self._streets[-1].dealt.get(seat)
        return dealt is not None and (bool(dealt.up) or len(self._streets) > 1)

    def _pay(self, seat: Seat, chips: Chips, live: bool = True) -> None:
        if (stack := self._stacks[seat]) is not None:
            self._stacks[seat] = stack - chips
        if live:
            self._wagers[seat] += chips
            self._level = max(self._level, self._wagers[seat])

    def _affordable(self, seat: Seat, chips: Chips) -> Chips:
        stack = self._stacks[seat]
        return chips if stack is None else min(chips, stack)

    def _act(self, action: Action) -> str:
        seat = action.seat
        call = self._affordable(seat, self._level - self._wagers[seat])
        bring_in = self._affordable(seat, self._bring_in)
        match action:
            case Folded():
                self._live = [other for other in self._live if other != seat]
                return "f"
            case BroughtIn(amount=amount) if amount in (None, bring_in):
                self._pay(seat, bring_in)
                self._level = self._bring_in
                return "pb"
            case Checked() | Called():
                paid = action.amount if isinstance(action, Called) else 0
                to_match = self._affordable(
                    seat, max(self._wagers.values(), default=0) - self._wagers[seat]
                )
                if paid not in (None, call, to_match):
                    self.lost.append("a check or call of the wrong amount, which will look right")
                elif paid != to_match != call:
                    self.lost.append("that a short blind or bring-in was called in full")
                self._pay(seat, to_match if paid == to_match else call)
                return "cc"
            case Raised(to=to):
                added = to - self._wagers[seat]
            case Bet(amount=int(added)) | BroughtIn(amount=int(added)):
                pass
            case _:
                if (stack := self._stacks[seat]) is None:
                    raise FloorcallError("PHH cannot hold an all-in from a stack of unknown size")
                added = stack
        self._pay(seat, added)
        if added == call:
            return "cc"
        return f"cbr {decimal_text(self._wagers[seat], self._scale)}"

    def _street_actions(self, number: int) -> list[str]:
        street = self._streets[number]
        actions = [
            f"{self._players[seat]} sd {_spell(cards)}".strip()
            for seat, cards in street.discards.items()
        ]
        for seat, player in self._players.items():
            if cards := self._cards_for(seat, number):
                actions.append(f"d dh {player} {_spell(cards)}")
        if street.board:
            actions.append(f"d db {_spell(street.board)}")
        return actions + street.actions

    def _cards_for(self, seat: Seat, number: int) -> Cards:
        """A player's cards on one street, with `??` for any that the record passes over."""
        street = self._streets[number]
        dealt = street.dealt.get(seat, Dealt(seat))
        if not number:
            due = self._variant.hole_cards
        elif self._variant.stud:
            due = seat in street.live and not street.board and number <= _LAST_STUD_STREET
        else:
            due = len(street.discards.get(seat, ()))
        cards = dealt.down + dealt.up
        return (UNKNOWN,) * (due - len(cards)) + cards

    def _in_showdown(self, seat: Seat) -> bool:
        return seat in self._live and len(self._live) > 1

    def _reveal_in_deal(self) -> None:
        """PHH shows cards only at a showdown. Others that came to light can go in the deal."""
        first = self._streets[0].dealt
        unchanging = not self._variant.stud and not any(s.discards for s in self._streets)
        for seat, ending in self._endings.items():
            if not known(ending.cards) or (isinstance(ending, Shown) and self._in_showdown(seat)):
                continue
            if unchanging and not (seat in first and known(first[seat].down)):
                first[seat] = Dealt(seat, ending.cards)
            elif not set(known(ending.cards)) <= set(self._cards_seen(seat)):
                self.lost.append("cards that were seen outside a showdown")

    def _cards_seen(self, seat: Seat) -> Cards:
        return sum((self._cards_for(seat, n) for n in range(len(self._streets))), ())

    def _showdown(self) -> tuple[list[str], list[str]]:
        shows, mucks = [], []
        for seat, ending in self._endings.items():
            if not self._in_showdown(seat):
                continue
            if isinstance(ending, Mucked):
                mucks.append(f"{self._players[seat]} sm")
                continue
            cards = ending.cards
            if cards and self._variant.stud:  # A record may show only the down cards.
                up = (c for s in self._streets if seat in s.dealt for c in s.dealt[seat].up)
                cards += tuple(card for card in known(up) if card not in cards)
            shows.append(f"{self._players[seat]} sm {_spell(cards) or '-'}")
        return shows, mucks


def _spell(cards: Cards) -> str:
    if JOKER in cards:
        raise FloorcallError("PHH has no joker")
    return "".join(cards)
