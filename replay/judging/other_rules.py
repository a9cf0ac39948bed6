"""Is the rule known? Where it is not, the hand is replayed under each rule that it might be."""

from functools import lru_cache
from typing import Final

from attrs import evolve

from ledger.events import Betting, BoardDealt, CutShort, Post, Raked
from ledger.findings import Blame, Severity
from replay.checks.codes import Caveat, Code, Found
from replay.judging.replayer import Replayer
from replay.rules.book import Book, other_values
from replay.rules.book_files import LIVE_BOOKS, shipped_book
from replay.rules.game import Game
from replay.rules.games import find_game
from replay.settlement.reasons import listed
from replay.table.table import Table

_OTHER_ORDER: Final = "trips-beat-straight"


class OtherRules:
    def __init__(self, replayer: Replayer) -> None:
        self.replayer, self.table = replayer, replayer.table
        self._replays: dict[tuple[Game, Book], list[Found]] = {}

    def doubt(self, found: Found) -> str | None:
        """What rules would allow this play, as words to end its message with."""
        return self._other_books(found) or self._other_settings(found) or self._other_games(found)

    def _other_books(self, found: Found) -> str | None:
        if not self.replayer.book_is_assumed:
            return None
        if found.fault.caveat is Caveat.HOUSE_RULE:
            return ". No rule book is named, and rooms differ on this"
        books = [book for book in map(shipped_book, LIVE_BOOKS[1:]) if _plays(book, self.table)]
        allowing = [book.name for book in books if self._allows(self.table.game, book, found)]
        return (
            f". No rule book is named, and {listed(allowing)} would allow it" if allowing else None
        )

    def _other_settings(self, found: Found) -> str | None:
        book = self.table.book
        for setting in found.code.settings if book.online else ():
            others = () if setting in book.citations else _with_other_values(book, setting)
            if any(self._allows(self.table.game, other, found) for other in others):
                return _not_observed(book)
        return None

    def _other_games(self, found: Found) -> str | None:
        table, options = self.table, self.table.header.options
        if table.book.short_deck_order == "either" and _OTHER_ORDER in table.game.options:
            swapped = find_game(table.game.name, tuple(sorted({*options} ^ {_OTHER_ORDER})))
            if self._allows(swapped, table.book, found):
                unsaid = "The log does not say whether trips beat a straight"
                return f". {unsaid}, and the other order would allow it"
        untold = self._options_cut_off()
        if untold and self._allows(
            find_game(table.game.name, (*options, *untold)), table.book, found
        ):
            unsaid = "The record stops before the play shows what was dealt"
            return f". {unsaid}, and a {' '.join(untold[::-1])} game would allow it"
        return None

    def _options_cut_off(self) -> list[str]:
        """A log names neither a bomb pot nor a double board. Only the betting shows them."""
        replayer, table = self.replayer, self.table
        if not (table.noted(CutShort) or (table.header.site and replayer.settlement.cut_short)):
            return []
        second = [at for at, e in replayer.events if isinstance(e, BoardDealt) and e.board == 2]
        possible = {
            "bomb-pot": not table.actions and {post.kind for post in table.posts} == {Post.ANTE},
            "double-board": bool(second) and table.last_action_at < second[0],
        }
        untold = table.game.options.keys() - {*table.header.options}
        return [option for option in possible if possible[option] and option in untold]

    def _allows(self, game: Game, book: Book, found: Found) -> bool:
        """Rules that object on other grounds, or earlier, or cannot decide, do not allow it."""
        if (game, book) not in self._replays:
            self._replays[game, book] = Replayer(self.replayer.hand, game, book).run().found
        ours = {(each.code, each.at) for each in self.replayer.found if each.code is not found.code}
        return not any(
            other.at == found.at
            or (other.code.moves_chips and found.code.moves_chips)
            or (other.code is found.code and other.at < found.at and not self._shares(other))
            for other in self._replays[game, book]
            if _is_an_objection(other) and (other.code, other.at) not in ours
        )

    def _shares(self, other: Found) -> bool:
        return any(each.code is other.code and each.at == other.at for each in self.replayer.found)


def unobserved(book: Book, code: Code) -> str | None:
    """As `OtherRules.doubt`, for a fault that no replay of one hand could show or excuse."""
    known = all(setting in book.citations for setting in code.settings)
    return _not_observed(book) if book.online and not known else None


def _is_an_objection(found: Found) -> bool:
    grave = found.code.severity is Severity.VIOLATION or found.fault.caveat is Caveat.GRAVE
    return grave and found.code.blame is not Blame.RECORD


def _plays(book: Book, table: Table) -> bool:
    """Whether a room with this book spreads such a game at all."""
    straddles = book.limit_straddles if table.header.betting is Betting.LIMIT else book.straddles
    if straddles == "none" and any(post.kind is Post.STRADDLE for post in table.posts):
        return False
    if table.stakes.kill and not book.kills:
        return False
    is_raked = any(rake.amount for _, rake in table.noted(Raked))
    run_again = len(table.deal.other_runs) >= table.game.boards
    return not (book.tournament and (is_raked or run_again))


def _not_observed(book: Book) -> str:
    return f". Rooms differ on this, and the {book.name} book has no observed rule for it"


@lru_cache(maxsize=256)
def _with_other_values(book: Book, setting: str) -> tuple[Book, ...]:
    return tuple([evolve(book, **{setting: value}) for value in other_values(book, setting)])
