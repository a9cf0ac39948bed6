"""Which of a stud player's cards came face up, where the record does not say. The game does."""

from ledger.cards import Cards
from ledger.errors import BadRecord
from ledger.events import Action, DealerErred, Dealt, Mishap, Seat, WentAround
from ledger.hand import Hand
from replay.interpreting.look_ahead import Play
from replay.rules.game import Game


def with_faces(hand: Hand, play: Play, game: Game) -> Play:
    """A round of dealing that marks any card as up is taken as it is written."""
    rounds = _rounds_of_dealing(play)
    marked = [any(dealt.up for _, dealt in each) for each in rounds]
    if all(marked):
        return play
    counts: dict[Seat, tuple[int, int]] = {}
    faced: dict[int, Dealt] = {}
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
