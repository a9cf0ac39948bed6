"""Writes hands in another format, spelling out what that format needs and the record implies."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import chain, islice
from operator import itemgetter

from attrs import define, evolve, field

from ledger.anonymize import Anonymizer
from ledger.errors import BadRecord, FloorcallError, suggest
from ledger.events import (
    BetReturned,
    BetweenHands,
    BoardDealt,
    BreakLogged,
    CashedOut,
    Event,
    HouseMoneyAdded,
    PaidAside,
    Seat,
    Seated,
    StackCounted,
    Won,
)
from ledger.formats.files.reading import read_source
from ledger.formats.jsonl import write_events
from ledger.formats.ohh import write_ohh
from ledger.formats.phh import write_phh
from ledger.formats.sheet import write_sheet
from ledger.hand import Hand, Reading, Source, Unreadable
from ledger.money import Chips
from ledger.recorded_book import book_text
from ledger.validation import vetted
from replay.batch.opening import failed
from replay.judging.auditor import judge, open_hand, report_as_played
from replay.judging.replayer import Replayer
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_for, book_from
from replay.settlement.settlement import Settlement


class Target(StrEnum):
    SHEET = "sheet"
    EVENTS = "events"
    PHH = "phh"
    OHH = "ohh"


def export_hand(hand: Hand, to: Target | str, book: BookChoice = None) -> tuple[str, list[str]]:
    """A hand's text, and a phrase for each thing that the format cannot carry.

    Payouts are those that were recorded, right or wrong: an export never repairs a hand.
    """
    if to not in list(Target):
        raise FloorcallError(f"hands cannot be written as '{to}'; {suggest(to, Target)}")
    text, lost = _written(vetted(hand), Target(to), book_from(book))
    return text, _with_stored_book(lost, hand)


def _with_stored_book(lost: list[str], hand: Hand) -> list[str]:
    """A ledger keeps the book beside a hand's events, and no format has a place for that."""
    if book_text(hand.source) in ("", hand.header.rules):
        return lost
    return [*lost, "the rule book that it is stored under; give that again with --rules"]


def _written(hand: Hand, to: Target, book: Book | None) -> tuple[str, list[str]]:
    if hand.source.format == "phh":
        with suppress(BadRecord):  # The copy must say which of its readings the hand was.
            hand = open_hand(hand, book).hand
    if to is Target.EVENTS:
        return write_events(hand), []
    between = {type(event) for event in hand.events if isinstance(event, BetweenHands)}
    left_out = ["what happened between hands"] if between - {BreakLogged} else []
    if to is Target.SHEET:
        return write_sheet(hand), []
    book = book_for(hand, book)
    replayer = open_hand(hand, book)
    seating: list[tuple[int, Event]] = [(at, e) for at, e in hand.standing() if type(e) is Seated]
    seating.append((0, evolve(hand.header, game=replayer.table.game.name)))
    events = [event for _, event in sorted([*seating, *replayer.steps()], key=itemgetter(0))]
    events = [event for event in events if not isinstance(event, BetweenHands)]
    verdict = report_as_played(replayer.settle()).verdict
    text, lost = (_as_ohh if to is Target.OHH else _as_phh)(events, replayer)
    (copy,) = read_source(Source("", to, text=text))
    if (becomes := judge(copy, book).verdict) is not verdict:
        lost.append(f"enough to judge it by: the original is '{verdict}', and the copy '{becomes}'")
    return text, lost + left_out


def _as_phh(events: list[Event], replayer: Replayer) -> tuple[str, list[str]]:
    if not any(map(_upsets_phh_payouts, events)):
        return write_phh(Hand(tuple(events)), _finishing_stacks(replayer))
    # Without what explains them, right payouts would look wrong.
    unpaid = (event for event in events if not isinstance(event, Won | StackCounted))
    text, lost = write_phh(Hand(tuple(unpaid)))
    return text, [*lost, "the payouts, which rest on a cash-out, house money or a second board"]


def _upsets_phh_payouts(event: Event) -> bool:
    extra_board = isinstance(event, BoardDealt) and event.board > 1
    return extra_board or isinstance(event, CashedOut | HouseMoneyAdded)


def _finishing_stacks(replayer: Replayer) -> dict[Seat, Chips] | None:
    """As recorded, but for payments outside the pot."""
    stacks = {}
    for seat, (net, _) in replayer.nets().items():
        stack = replayer.table.players[seat].stack
        if stack is None or net is None:
            return None
        stacks[seat] = stack + net
    for _, aside in replayer.table.noted(PaidAside):
        stacks[aside.seat] -= aside.amount
    return stacks


def _as_ohh(events: list[Event], replayer: Replayer) -> tuple[str, list[str]]:
    return write_ohh(Hand(tuple(_with_payouts(events, replayer))))


def _with_payouts(events: list[Event], replayer: Replayer) -> list[Event]:
    """Where the record gives final stacks, the payouts that they amount to."""
    settlement = replayer.settlement
    if not (replayer.table.noted(StackCounted) and isinstance(settlement, Settlement)):
        return events
    payments = settlement.payments
    if min(payments.won.values(), default=0) < 0:
        raise FloorcallError(
            "Open Hand History cannot express a stack that fell by more than its bets"
        )
    return [
        *(event for event in events if not isinstance(event, Won | BetReturned)),
        *(BetReturned(seat, chips) for seat, chips in payments.returned.items() if chips),
        *(Won(seat, chips) for seat, chips in payments.won.items() if chips),
    ]


@define
class Export:
    """Writes any number of hands as one file, and keeps count of what is left out."""

    to: Target
    book: Book | None = None
    anonymize: bool = False
    lost: Counter[str] = field(factory=Counter, init=False)  # How many hands lost each thing.
    refused: int = field(default=0, init=False)

    def write(
        self, readings: Iterable[Reading], on_refusal: Callable[[Unreadable], None]
    ) -> Iterator[str]:
        """The file, a hand at a time. `on_refusal` hears of each hand that is not in it."""
        texts = self._texts(readings, on_refusal)
        first = list(islice(texts, 2))
        for number, text in enumerate(chain(first, texts), 1):
            gap = "\n" if number > 1 and self.to in (Target.SHEET, Target.PHH) else ""
            heading = f"[{number}]\n" if self.to is Target.PHH and len(first) > 1 else ""
            yield gap + heading + text

    def _texts(
        self, readings: Iterable[Reading], on_refusal: Callable[[Unreadable], None]
    ) -> Iterator[str]:
        disguise = Anonymizer() if self.anonymize else None
        for reading in readings:
            if isinstance(reading, Hand):
                try:
                    hand = disguise(reading) if disguise else reading
                    text, lost = _written(hand, self.to, book_for(reading, self.book))
                except Exception as error:
                    reading = failed(reading, error)
                else:
                    self.lost.update(_with_stored_book(lost, reading))
                    yield text
                    continue
            self.refused += 1
            on_refusal(reading)
