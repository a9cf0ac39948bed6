"""Whether cards that came early were dealt again, where the record does not say so.

They were if the rest of the record then fits the table better. So it is tried both ways.
"""

from typing import Final

from ledger.events import Action, BoardDealt, DealerErred, Dealt, Event, Mishap, StackCounted, Won
from replay.interpreting.interpreter import Interpreter, Observer
from replay.interpreting.table_talk.plain_play import PlainPlay
from replay.rules.book import Book
from replay.table.meanings import EarlyCards, StudCards
from replay.table.streets import finish
from replay.table.table import Table

_MOST_REDEALS: Final = 4  # Each costs two more replays, so a long record must not ask for many.


class RecordInterpreter(Interpreter):
    """Interprets a whole record, which can be told again to another table."""

    def __init__(self, plain: PlainPlay, book: Book, observer: Observer) -> None:
        super().__init__(plain.table(book), plain.play, observer)
        self._plain = plain
        self._dealt_again: dict[int, int] = {}  # Early cards: their first position, and their last.

    def dealt_again_to(self) -> int:
        first, ahead = self.table.position, self.ahead
        if not isinstance(dict(ahead.play)[first], BoardDealt | Dealt):
            return 0
        cards = [at for at, event in ahead.rest() if isinstance(event, BoardDealt | Dealt)]
        last = max([first, *[at for at, _ in ahead.until_action() if at in cards]])
        if ahead.has_more_action() and not any(_settles_it(event) for _, event in ahead.rest()):
            ahead.not_yet(after=last)
        if max(cards, default=0) > last and len(self._dealt_again) < _MOST_REDEALS:
            redealt = {**self._dealt_again, first: last}
            if self._misfits(redealt) < self._misfits(self._dealt_again):
                self._dealt_again = redealt
        return self._dealt_again.get(first, 0)

    def _misfits(self, dealt_again: dict[int, int]) -> int:
        return _Trial(self._plain, self.table.book, dealt_again).misfits()


def _settles_it(event: Event) -> bool:
    """The hand is over, or the record says itself that the cards were taken back."""
    taken_back = isinstance(event, DealerErred) and event.mishap is Mishap.PREMATURE_BOARD
    return taken_back or isinstance(event, Won | StackCounted)


class _Trial(Interpreter):
    def __init__(self, plain: PlainPlay, book: Book, dealt_again: dict[int, int]) -> None:
        self._count = _Misfits(dealt_again)
        super().__init__(plain.table(book), plain.play, self._count)

    def dealt_again_to(self) -> int:
        return self._count.dealt_again.get(self.table.position, 0)

    def misfits(self) -> int:
        table = self.table
        for position, event in self.ahead.play:
            self.tell(position, event)
        game, boards = table.game, table.deal.board_counts.items()
        shared = int(game.shared_last_card)
        miscounted = sum(turned != (game.streets[n].board or shared) for n, (turned, _) in boards)
        return self._count.total + miscounted + (not finish(table))


class _Misfits(Observer):
    """Counts the events for which the table has no place."""

    def __init__(self, dealt_again: dict[int, int]) -> None:
        self.dealt_again = dealt_again
        self.total = 0

    def see(self, table: Table, subject: object) -> None:
        if not any(first < table.position <= last for first, last in self.dealt_again.items()):
            self.total += _is_misfit(table, subject)


def _is_misfit(table: Table, subject: object) -> bool:
    if isinstance(subject, Action):
        return table.round.to_act is not table.players[subject.seat]
    if isinstance(subject, BoardDealt):
        return any(card in table.deal.places for card in table.deal.new_cards(subject))
    if isinstance(subject, StudCards):
        dealt, game, street = subject.dealt, table.game, subject.street
        player = table.players[dealt.seat]
        return (
            player.up_dealt + len(dealt.up) > game.upcards_by[street]
            or player.down_dealt + len(dealt.down) > game.downcards_by[street]
            or any(card in table.deal.places for card in dealt.down + dealt.up)
        )
    return isinstance(subject, EarlyCards)
