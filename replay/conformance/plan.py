"""What a scenario is to be: its table, its cards, and a script for the players."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, TypeAlias

from attrs import evolve, frozen

from ledger.cards import Card
from ledger.events import HOUSE, Betting, HandStarted, Seated
from ledger.money import Chips
from replay.conformance.play import Play, Restack, Unsuitable, need
from replay.conformance.scenario import Scenario
from replay.dealer.lineup import NAMES, Lineup, usual_betting
from replay.dealer.setup import Setup
from replay.dealer.stacked import Layout, most_without_reshuffle
from replay.rules.book import Book
from replay.rules.book_files import DEFAULT_BOOK, shipped_book
from replay.rules.game import Game, Opener

BET: Final = 10  # The big blind or the small bet. Its half is odd, which makes for odd chips.
DEEP: Final = 100  # In bets.
_MOST_PLAIN_SEATS: Final = 9
_ATTEMPTS: Final = 4
_MOST_RESTACKS: Final = 8

Script: TypeAlias = Callable[[Play], None]
Holding: TypeAlias = Sequence[Card | None]


@frozen
class Spread:
    """The game as an engine is to deal it."""

    game: Game
    options: tuple[str, ...]
    betting: Betting | None
    book: Book
    plain: bool

    @classmethod
    def of(cls, lineup: Lineup) -> "Spread":
        game, book = lineup.game, lineup.book or shipped_book(DEFAULT_BOOK)
        return cls(game, lineup.options, lineup.betting or usual_betting(game), book, lineup.plain)

    @property
    def fixed(self) -> bool:
        return self.betting is Betting.LIMIT

    @property
    def pot_limit(self) -> bool:
        return self.betting in (Betting.POT_LIMIT, Betting.POT_LIMIT_PREFLOP)

    @property
    def most_players(self) -> int:
        most = most_without_reshuffle(self.game)
        return min(most, _MOST_PLAIN_SEATS) if self.plain else most

    @property
    def has_blinds(self) -> bool:
        return self.game.opener is Opener.BLINDS and self.game.streets[0].betting

    @property
    def has_bring_in(self) -> bool:
        return self.game.is_stud and self.game.opener is not Opener.BEST_SHOWING

    @property
    def betting_streets(self) -> list[int]:
        return [number for number, street in enumerate(self.game.streets) if street.betting]

    def table(self, stacks: Sequence[Chips], button: int = -1, bet: Chips = BET) -> Setup:
        """`stacks` go clockwise from the button's left. `button` counts round the seats."""
        players, game = len(stacks), self.game
        has_button = not (game.is_stud or game.is_banked)
        last = button % players + 1 if has_button else players
        header = HandStarted(
            game=game.name,
            options=self.options,
            betting=self.betting,
            chip=1,
            button=last if has_button else None,
            rules=self.book.name,
            players_left=9 * players if self.book.tournament else None,
            **self._stakes(bet),
        )
        seats = [
            Seated(seat, NAMES[seat - 1], stacks[(seat - last - 1) % players])
            for seat in range(1, players + 1)
        ]
        return Setup(header, seats, book=self.book)

    def _stakes(self, bet: Chips) -> dict[str, Any]:
        game = self.game
        if game.is_banked:
            return {"ante": bet}
        stakes: dict[str, Any] = {"small_bet": bet, "big_bet": 2 * bet} if self.fixed else {}
        if self.has_blinds and game.button_blind:
            return stakes | {"ante": bet, "button_blind": bet}
        if self.has_blinds:
            return stakes | {"small_blind": bet // 2, "big_blind": bet}
        stakes = stakes or {"min_bet": bet}
        if not game.is_stud:
            return stakes | {"ante": bet}
        ante = max(1, bet // 10)
        bring_in = (game.bring_in_antes or 3) * ante if self.has_bring_in else None
        return stakes | {"ante": ante, "bring_in": bring_in}


@frozen
class Plan:
    """Lists go clockwise from the button's left. Whatever the script leaves is called down."""

    name: str
    rule: str
    stacks: Sequence[Chips]
    script: Script = Play.call_down
    setting: str | None = None  # The book's setting or finding code whose source is cited.
    hands: Sequence[Holding] = ()
    board: Holding = ()
    house: Holding = ()
    bet: Chips = BET
    arrange: Callable[[Setup], Setup] | None = None
    # The suite has no turn at which nobody could match a raise, since engines differ there.
    may_leave_raises_open: bool = False

    def scenario(self, spread: Spread, seed: str, button: int) -> Scenario | None:
        """`None` where this game, structure and book give no such hand with one right answer."""
        if len(self.stacks) > spread.most_players:
            return None
        rng, source = Random(seed), spread.book.citations.get(self.setting or "")
        rule = f"{self.rule} ({source})" if source else self.rule
        setup = with_header(spread.table(self.stacks, button, self.bet), hand=self.name)
        setup = self.arrange(setup) if self.arrange else setup
        # Only in stud do other cards make for other betting.
        for _ in range(_ATTEMPTS if spread.game.is_stud else 1):
            try:
                return self._played(setup, rng.getrandbits(32)).scenario(self.name, rule)
            except Unsuitable:
                continue
        return None

    def _played(self, setup: Setup, seed: int) -> Play:
        hands = dict(zip(clockwise(setup), self.hands, strict=False))
        layout = Layout(hands | {HOUSE: self.house}, self.board)
        for _ in range(_MOST_RESTACKS):
            need(_covers_its_posts(setup))
            play = Play(setup, layout, seed)
            try:
                self.script(play)
            except Restack as again:
                setup = again.setup
                continue
            play.call_down()
            need(self.may_leave_raises_open or not play.left_a_raise_open)
            return play
        raise Unsuitable


def _covers_its_posts(setup: Setup) -> bool:
    """Books say little of one who is short of a straddle, a kill or the whole table's ante."""
    payers = [setup.straddler, setup.killer]
    if setup.big_blind_ante and "big_blind_ante" not in setup.book.citations:
        payers.append(clockwise(setup)[len(setup.seats) > 2])
    return all((each.stack or 0) > 2 * BET for each in setup.seats if each.seat in payers)


def deep(players: int) -> list[Chips]:
    return [DEEP * BET] * players


def clockwise(setup: Setup) -> list[int]:
    """The seats, from the button's left."""
    button = setup.header.button or 0
    return sorted((each.seat for each in setup.seats), key=lambda seat: (seat <= button, seat))


def with_header(setup: Setup, **fields: Any) -> Setup:
    return evolve(setup, header=evolve(setup.header, **fields))
