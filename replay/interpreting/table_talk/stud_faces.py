"""Which of a stud player's cards came face up, where the record does not say. The game does."""

from itertools import takewhile

from ledger.cards import UNKNOWN, Cards
from ledger.errors import BadRecord
from ledger.events import (
    Action,
    BroughtIn,
    DealerErred,
    Dealt,
    Held,
    Mishap,
    Seat,
    Shown,
    WentAround,
)
from ledger.hand import Hand
from replay.interpreting.look_ahead import Play
from replay.rules.game import Game
from replay.table.account import Account, Assumption


def with_faces(hand: Hand, play: Play, game: Game, account: Account) -> Play:
    """A round of dealing that marks any card as up is taken as it is written."""
    play = _with_first_cards_dealt(play, game)
    rounds = _rounds_of_dealing(play)
    marked = [any(dealt.up for _, dealt in each) for each in rounds]
    if all(marked):
        return play
    counts: dict[Seat, tuple[int, int]] = {}
    faced: dict[int, Dealt] = {}
    if not any(marked) and _gives_only_upcards(play, rounds, game):
        hidden = (UNKNOWN,) * game.streets[0].down
        faced = {at: Dealt(dealt.seat, hidden, dealt.down) for at, dealt in rounds[0]}
        rounds[0], marked[0] = [*faced.items()], True
        words = "the one card that each player is first dealt is taken to be their upcard"
        account.assumptions.append(Assumption(min(faced), words, False))
    for number, each in enumerate(rounds):
        # One who marks every other street means it when the last card is left face down.
        is_last = number == len(game.streets) - 1 - game.board_size and all(marked[:number])
        for at, dealt in each:
            down, up = counts.get(dealt.seat, (0, 0))
            if type(dealt) is Dealt and not (marked[number] or is_last or _replaces(play, at)):
                if number == 1 and down and not up and not any(marked):
                    raise _which_card(hand, rounds[0], dealt.seat)
                dealt = faced[at] = _faced(game, dealt, down, up)
            counts[dealt.seat] = (down + len(dealt.down), up + len(dealt.up))
    if not any(dealt.up for dealt in faced.values()):
        return play
    return [(at, faced.get(at, event)) for at, event in play]


def _with_first_cards_dealt(play: Play, game: Game) -> Play:
    """What a player has or shows before any betting is their deal, if the hand goes on from it."""
    opening = [*takewhile(lambda each: not isinstance(each[1], Action | WentAround), play)]
    later = [event for _, event in play[len(opening) :]]
    has_more_cards = any(type(event) is Dealt for event in later)
    is_brought_in = bool(later) and isinstance(later[0], BroughtIn)
    hidden, size = (UNKNOWN,) * game.streets[0].down, game.held_by[0]
    dealt: dict[int, Dealt] = {}
    seen: set[Seat] = set()
    for at, event in opening:
        if not isinstance(event, Dealt | Shown) or event.seat in seen:
            continue
        seen.add(event.seat)
        if isinstance(event, Shown):
            if is_brought_in and len(event.cards) == 1:
                dealt[at] = Dealt(event.seat, hidden, event.cards)
        elif type(event) is Held and later and not event.down and len(event.up) == 1:
            dealt[at] = Dealt(event.seat, hidden, event.up)
        elif type(event) is Held and has_more_cards and len(event.down + event.up) == size:
            dealt[at] = Dealt(event.seat, event.down, event.up)
    return [(at, dealt.get(at, event)) for at, event in play] if dealt else play


def _gives_only_upcards(play: Play, rounds: list[list[tuple[int, Dealt]]], game: Game) -> bool:
    """Nobody knows every player's hole card and none of their upcards."""
    first = rounds[0]
    if not 1 < len({dealt.seat for _, dealt in first}) == len(first) or game.streets[0].up != 1:
        return False
    is_bet_on = any(at > first[-1][0] and isinstance(event, Action) for at, event in play)
    lone = all(type(d) is Dealt and len(d.down) == 1 and d.down != (UNKNOWN,) for _, d in first)
    return lone and is_bet_on and len(rounds) <= len(game.streets)


def _rounds_of_dealing(play: Play) -> list[list[tuple[int, Dealt]]]:
    rounds: list[list[tuple[int, Dealt]]] = [[]]
    for at, event in play:
        if isinstance(event, Dealt) and event.tag != "held":
            rounds[-1].append((at, event))
        elif isinstance(event, Action | WentAround) and rounds[-1]:
            rounds.append([])
    return [each for each in rounds if each]


def _replaces(play: Play, at: int) -> bool:
    """After an exposed card or a misdeal, the count of a player's cards no longer tells."""
    spoiling = (Mishap.EXPOSED_CARD, Mishap.MISDEAL)
    marks_any = any(isinstance(event, Dealt) and event.up for _, event in play)
    return marks_any and any(
        n < at and isinstance(event, DealerErred) and event.mishap in spoiling for n, event in play
    )


def _faced(game: Game, dealt: Dealt, had_down: int, had_up: int) -> Dealt:
    to_come = []
    for street in game.streets:
        to_come += [False] * max(0, street.down - had_down) + [True] * max(0, street.up - had_up)
        had_down, had_up = max(0, had_down - street.down), max(0, had_up - street.up)
    down: Cards = ()
    up: Cards = ()
    for place, card in enumerate(dealt.down):
        if place < len(to_come) and to_come[place]:
            up += (card,)
        else:
            down += (card,)
    return Dealt(dealt.seat, down, up)


def _which_card(hand: Hand, first: list[tuple[int, Dealt]], seat: Seat) -> BadRecord:
    at = next((at for at, dealt in first if dealt.seat == seat), first[0][0])
    return BadRecord(
        f"{hand.names[seat]} has too few cards for the first street, so are they face down or "
        "face up? Give them all, down cards first, with ?? for one that nobody saw",
        hand.line_of(at),
    )
