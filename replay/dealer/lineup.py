"""Makes up a table: its stakes, its players and what they have agreed to."""

from random import Random
from typing import Any, Final

from attrs import evolve, frozen

from ledger.events import Betting, HandStarted, Kill, Seated, Spot, Wagered
from ledger.money import Chips
from replay.dealer.setup import CannotDeal, Setup, check_players, fewest_players
from replay.dealer.setup_errors import most_runs, straddle_seats
from replay.rules.book import Book
from replay.rules.book_files import DEFAULT_BOOK, shipped_book
from replay.rules.game import Game, Opener
from replay.rules.games import find_game

NAMES: Final = ("Ana", "Ben", "Chen", "Dana", "Eli", "Fay", "Gus", "Hana", "Ivan", "Jo", "Kai")

# The smallest chip, the decimal places and the currency.
_MONEY = ((1, 0, None), (1, 0, None), (5, 0, None), (25, 0, None), (1, 2, "USD"), (25, 2, "EUR"))


@frozen
class Lineup:
    """What was asked for. Whatever is left open is chosen to suit the game."""

    name: str
    options: tuple[str, ...] = ()
    betting: Betting | None = None
    players: int | None = None
    book: Book | None = None
    plain: bool = False  # Only the game's own forced bets, whole chips and one board.

    def __attrs_post_init__(self) -> None:
        if self.plain and (self.game.boards > 1 or not self.game.streets[0].betting):
            raise CannotDeal("a plain hand has one board, and is no bomb pot")
        if self.players is not None:
            check_players(self.game, self.players)
        if self.game.is_banked and self.betting:
            raise CannotDeal(f"{self.game.name} is played against the house, not {self.betting}")

    @property
    def game(self) -> Game:
        return find_game(self.name, self.options)


def usual_betting(game: Game) -> Betting | None:
    if game.is_banked:
        return None
    if game.hole_cards_used:
        return Betting.POT_LIMIT
    if game.is_stud:
        return Betting.NO_LIMIT if game.opener is Opener.BEST_SHOWING else Betting.LIMIT
    return Betting.LIMIT if game.is_draw and len(game.streets) > 2 else Betting.NO_LIMIT


def plain_setup(lineup: Lineup, rng: Random) -> Setup:
    """Deep stacks, and none of the extras that last for only one hand."""
    game, book = lineup.game, lineup.book or shipped_book(DEFAULT_BOOK)
    chip, scale, currency = _MONEY[0] if lineup.plain else rng.choice(_MONEY)
    betting = lineup.betting or usual_betting(game)
    stakes = _stakes(game, betting, chip, rng)
    if lineup.plain and stakes.get("big_blind"):
        stakes["ante"] = None
    players = lineup.players or rng.randint(fewest_players(game), game.most_players)
    chairs = players if lineup.plain else max(players, game.most_players)
    seats = sorted(rng.sample(range(1, chairs + 1), players))
    header = HandStarted(
        game=game.name,
        options=lineup.options,
        betting=betting,
        scale=0 if book.tournament else scale,
        currency=None if book.tournament else currency,
        chip=chip,
        rules=book.name,
        button=None if game.is_stud or game.is_banked else rng.choice(seats),
        players_left=players * rng.choice((1, 9, 40)) if book.tournament else None,
        **stakes,
    )
    bet = base_bet(header) // chip
    seated = [
        Seated(seat, name, chip * rng.randint(30 * bet, 150 * bet))
        for seat, name in zip(seats, NAMES, strict=False)
    ]
    one_ante = bool(header.ante) and header.ante == header.big_blind
    return Setup(header, seated, book=book, big_blind_ante=one_ante)


def varied_setup(lineup: Lineup, rng: Random) -> Setup:
    """A table as it might be found at any hour, with its short stacks and its kill pots."""
    setup = plain_setup(lineup, rng)
    header = setup.header
    if not setup.game.is_banked and rng.random() < 0.4:
        setup = with_short_stacks(setup, rng)
    if lineup.plain:
        return setup
    may_kill = setup.book.kills and (header.big_blind or setup.game.is_stud)
    if header.betting is Betting.LIMIT and may_kill and rng.random() < 0.12:
        header = evolve(header, kill=rng.choice(list(Kill)))
        setup = evolve(setup, header=header, killer=rng.choice(setup.seats).seat)
    return with_agreements(setup, rng)


def with_short_stacks(setup: Setup, rng: Random) -> Setup:
    chip = setup.header.chip or 1
    bet = base_bet(setup.header) // chip

    def shortened(seated: Seated) -> Seated:
        return evolve(seated, stack=chip * rng.randint(1, bet * rng.choice((2, 5, 5, 12))))

    return evolve(setup, seats=[shortened(s) if rng.random() < 0.45 else s for s in setup.seats])


def with_agreements(setup: Setup, rng: Random) -> Setup:
    """What players choose before the deal: side bets, a straddle, running it twice."""
    header = setup.header
    if setup.game.is_banked:
        ante = header.ante or 0
        bets = [
            Wagered(seated.seat, spot, ante)
            for seated in setup.seats
            for spot in (Spot.PAIR_OR_SUITED, Spot.STRAIGHT_OR_UP)
            if (seated.stack or 0) >= 5 * ante and rng.random() < 0.4
        ]
        return evolve(setup, side_bets=tuple(bets))
    if rng.random() < 0.12:
        covered = 3 * base_bet(header) + (header.ante or 0)
        able = {seated.seat for seated in setup.seats if (seated.stack or 0) >= covered}
        if seats := [seat for seat in straddle_seats(setup) if seat in able]:
            setup = evolve(setup, straddler=rng.choice(seats))
    if header.betting is not Betting.LIMIT and most_runs(setup) > 1 and rng.random() < 0.3:
        setup = evolve(setup, runs=rng.randint(2, most_runs(setup)))
    return setup


def base_bet(header: HandStarted) -> Chips:
    """The amount by which stacks are measured."""
    sizes = (header.small_bet, header.big_blind, header.button_blind, header.min_bet, header.ante)
    return next(size for size in sizes if size)


def _stakes(game: Game, betting: Betting | None, chip: Chips, rng: Random) -> dict[str, Any]:
    bet = chip * rng.choice((4, 6, 10, 20) if game.is_stud else (2, 4, 6, 10))
    half = bet // chip // 2 * chip
    if game.is_banked:
        return {"ante": bet}
    stakes: dict[str, Any] = {}
    if betting is Betting.LIMIT:
        stakes = {"small_bet": bet, "big_bet": 2 * bet}
    elif game.is_stud or not game.streets[0].betting:
        stakes = {"min_bet": bet}
    if game.is_stud:
        stakes["ante"] = chip * (1 + (bet >= 10 * chip))
        if game.opener is not Opener.BEST_SHOWING:
            stakes["bring_in"] = (game.bring_in_antes or 0) * stakes["ante"] or half
        elif game.suits_break_ties and betting is not Betting.LIMIT:
            stakes["maximum"] = bet * rng.choice((20, 40, 100))
        return stakes
    if not game.streets[0].betting:
        return stakes | {"ante": bet}
    if len(game.deck) < 52 and rng.random() < 0.7:  # Short deck is mostly played with one blind.
        return stakes | {"ante": bet, "button_blind": bet}
    ante = None if betting is Betting.LIMIT else rng.choice((None, None, None, chip, bet))
    return stakes | {"small_blind": half, "big_blind": bet, "ante": ante}
