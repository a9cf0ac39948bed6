"""Streams of simulated hands. The same arguments always give the same hands."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256
from random import Random

from attrs import evolve

from ledger.errors import suggest
from ledger.events import Betting, BoughtIn, Seated
from ledger.hand import Hand
from replay.dealer.dealer import Dealer
from replay.dealer.faults import Planter
from replay.dealer.lineup import Lineup, base_bet, plain_setup, varied_setup, with_agreements
from replay.dealer.players import play_out
from replay.dealer.setup import CannotDeal, Setup
from replay.judging.auditor import open_hand
from replay.rules.book_files import BookChoice, book_from

_DEALERS = ("Lena", "Marco", "Noor", "Omar")
_HANDS_A_DOWN = 15  # Dealers change every half hour.
_OPENING_TIME = datetime(2026, 1, 5, 18)
_HAND_TAKES = timedelta(minutes=2)


def simulate(
    game: str,
    hands: int = 1,
    seed: int = 0,
    *,
    options: Iterable[str] = (),
    betting: Betting | str | None = None,
    players: int | None = None,
    book: BookChoice = None,
    fault: str | None = None,
    plain: bool = False,
) -> Iterator[Hand]:
    """Unrelated hands, each at a table of its own: all legal, or all with the finding `fault`.

    `plain` keeps to two blinds or the game's own forced bets, whole chips and one board.
    """
    lineup, rng = lineup_for(game, options, betting, players, book, plain), Random(str(seed))
    deal = partial(legal_hand, lineup) if fault is None else Planter(fault, lineup).hand
    dealt = (deal(rng) for _ in range(hands))
    run = _run_number(lineup, seed, fault or "legal")
    return (_stamped(hand, run, number, table=number) for number, hand in enumerate(dealt, 1))


def simulate_table(
    game: str,
    hands: int = 1,
    seed: int = 0,
    *,
    options: Iterable[str] = (),
    betting: Betting | str | None = None,
    players: int | None = None,
    book: BookChoice = None,
    plain: bool = False,
) -> Iterator[Hand]:
    """Consecutive hands at one table. Stacks carry over, the button moves and the broke rebuy."""
    lineup, rng = lineup_for(game, options, betting, players, book, plain), Random(str(seed))
    dealt = _one_after_another(lineup, hands, rng)
    run = _run_number(lineup, seed, "one table")
    return (_stamped(hand, run, number, table=1) for number, hand in enumerate(dealt, 1))


def lineup_for(
    game: str,
    options: Iterable[str],
    betting: Betting | str | None,
    players: int | None,
    book: BookChoice,
    plain: bool = False,
) -> Lineup:
    if betting is not None and betting not in list(Betting):
        raise CannotDeal(f"there is no betting '{betting}'; {suggest(betting, Betting)}")
    structure = Betting(betting) if betting else None
    return Lineup(game, tuple(options), structure, players, book_from(book), plain)


def legal_hand(lineup: Lineup, rng: Random) -> Hand:
    return play_out(Dealer(varied_setup(lineup, rng), rng), rng)


def _one_after_another(lineup: Lineup, hands: int, rng: Random) -> Iterator[Hand]:
    setup = plain_setup(lineup, rng)
    for _ in range(hands):
        hand = play_out(Dealer(setup if lineup.plain else with_agreements(setup, rng), rng), rng)
        yield hand
        setup = _after(setup, hand)


def _after(setup: Setup, hand: Hand) -> Setup:
    header, nets = setup.header, open_hand(hand, setup.book).run().nets()
    least = 3 * base_bet(header) if setup.game.is_banked else 1
    seats: list[Seated] = []
    buy_ins: list[BoughtIn] = []
    for seated in setup.seats:
        stack = (seated.stack or 0) + (nets[seated.seat][0] or 0)
        if stack < least:
            buy_ins.append(BoughtIn(seated.seat, 100 * base_bet(header)))
            stack += buy_ins[-1].amount
        seats.append(evolve(seated, stack=stack))
    if (button := header.button) is not None:
        left = next((seated for seated in seats if seated.seat > button), seats[0])
        header = evolve(header, button=left.seat)
    return evolve(setup, header=header, seats=seats, buy_ins=tuple(buy_ins))


def _run_number(lineup: Lineup, seed: int, kind: str) -> int:
    """Nine digits from all that was asked for, so that a ledger can tell runs apart.

    With a hand's own six, that makes the fifteen digits that a spreadsheet keeps exactly.
    """
    book = lineup.book.name if lineup.book else None
    options = sorted(set(lineup.options)) + ["plain"] * lineup.plain
    asked = (seed, kind, lineup.game.name, *options, lineup.betting, lineup.players, book)
    digest = sha256(" ".join(map(str, asked)).encode()).digest()
    return 10**8 + int.from_bytes(digest) % (9 * 10**8)


def _stamped(hand: Hand, run: int, number: int, table: int) -> Hand:
    header = evolve(
        hand.header,
        hand=str(run * 10**6 + number),
        table=f"Sim {run}-{table}",
        dealer=_DEALERS[(number - 1) // _HANDS_A_DOWN % len(_DEALERS)],
        time=(_OPENING_TIME + (number - 1) * _HAND_TAKES).isoformat(),
    )
    return Hand((header, *hand.events[1:]))
