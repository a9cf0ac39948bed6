"""Audits a hand: chooses its rule book, replays it, and reports."""

import re
from contextlib import suppress
from unicodedata import normalize

from ledger.errors import BadRecord, FloorcallError
from ledger.events import Event
from ledger.findings import Severity
from ledger.hand import Hand, Reading, Unreadable
from ledger.validation import BadEvent, number_of, vetted
from replay.checks.codes import CODES, moves_chips
from replay.checks.gaps import UNREADABLE
from replay.checks.registry import unchecked
from replay.interpreting.table_talk.plain_play import WRITTEN_BY_PEOPLE
from replay.judging.floor_decisions import with_trail
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, PlayerResult, PotResult, Report, Verdict, verdict_of
from replay.judging.weighing import weigh
from replay.rules.book import Book
from replay.rules.book_files import DEFAULT_BOOK, BookChoice, book_from, book_names, shipped_book
from replay.rules.games import find_game
from replay.settlement.division import awards
from replay.settlement.settlement import Settlement

_NAMES_BOOK = r'(?i)^(?:(?:"[^"]*"|[^"#])*;)?\s*(?:rules|rule[\s_-]*book|规则|規則)\s*:'


def audit(reading: Reading, book: BookChoice = None) -> Report:
    """Judge a hand under `book`, or else the one that it names, its site's or the default.

    Events that make no hand are `unreadable`, and the finding says which and why.
    """
    chosen = book_from(book)
    if isinstance(reading, Unreadable):
        return unreadable(reading)
    try:
        hand = vetted(reading)
    except BadEvent as error:
        refusal = Unreadable(reading.source, str(error), error.line, number_of(reading))
        return unreadable(refusal, error.position)
    return judge(hand, chosen)


def judge(reading: Reading, book: Book | None = None) -> Report:
    """As `audit`, for what a reader or the ledger gave, which needs no vetting."""
    if isinstance(reading, Unreadable):
        return unreadable(reading)
    try:
        return report_on(open_hand(reading, book).run())
    except BadRecord as error:
        return _refused(reading, error)


def judge_unless_flawless(hand: Hand, book: Book | None = None) -> Report | None:
    """As `judge`, but a hand with no finding, ruling or debt is spared the making of a report."""
    try:
        replayer = open_hand(hand, book).run()
        if replayer.found or replayer.trail:
            return report_on(replayer)
        for player in replayer.table.seated:
            recorded, correct = replayer.net(player)
            if recorded != correct:
                return report_on(replayer)
    except BadRecord as error:
        return _refused(hand, error)
    return None


def _refused(hand: Hand, error: BadRecord) -> Report:
    return unreadable(Unreadable(hand.source, str(error), error.line, hand.header.hand))


def open_hand(hand: Hand, book: Book | None = None, only: list[int] | None = None) -> Replayer:
    """A replayer that has yet to run. Raises `BadRecord` for a hand that cannot be replayed.

    With `only`, it knows of no events but those at these positions.
    """
    header = hand.header
    try:
        game = find_game(header.game, header.options)
    except FloorcallError as error:
        raise BadRecord(str(error), hand.line_of(0)) from None
    book, assumed = (book, False) if book is not None else _own_book(hand)
    if hand.source.format == "phh":
        from replay.judging.short_stacks import likeliest_reading  # It loads the PHH reader.

        hand = likeliest_reading(hand, game, book)
    return Replayer(hand, game, book, assumed, only)


def plain_play(hand: Hand) -> list[tuple[int, Event]]:
    """The events that stand, with table talk spelt out if the hand can be replayed."""
    with suppress(BadRecord):
        if hand.source.format in WRITTEN_BY_PEOPLE:
            return open_hand(hand, shipped_book(DEFAULT_BOOK)).events
    return hand.standing()


def _own_book(hand: Hand) -> tuple[Book, bool]:
    """The book for a hand that was given none, and whether it is only assumed."""
    header = hand.header
    if header.rules is None and header.site not in book_names():
        return shipped_book("online" if header.site else DEFAULT_BOOK), not header.site
    try:
        return shipped_book(header.rules or header.site or ""), False
    except FloorcallError as error:
        message = f"{error}. Give a room's own book with --rules"
        raise BadRecord(message, _line_naming_book(hand)) from None


def _line_naming_book(hand: Hand) -> int | None:
    """A header is one event, however many lines it took."""
    for number, text in enumerate(hand.source.lines(), hand.source.line):
        if re.search(_NAMES_BOOK, normalize("NFKC", text)):
            return number
    return hand.line_of(0)


def report_on(replayer: Replayer, being_recorded: bool = False) -> Report:
    """The report on a finished replay, with any ruling that the hand carries."""
    return with_trail(report_as_played(replayer, being_recorded), replayer.trail)


def report_as_played(replayer: Replayer, being_recorded: bool = False) -> Report:
    hand, table, findings = replayer.hand, replayer.table, weigh(replayer, being_recorded)
    header = table.header
    return Report(
        hand=header.hand,
        source=hand.source,
        line=hand.source.line,
        verdict=verdict_of(findings),
        game=table.game.name,
        rules=table.book.name,
        findings=findings,
        unchecked=unchecked(table),
        pots=_pots(replayer, findings),
        players=results(replayer, findings),
        scale=header.scale,
        currency=header.currency,
    )


def results(replayer: Replayer, findings: tuple[Finding, ...]) -> tuple[PlayerResult, ...]:
    """Only a proved fault makes a debt, and a log that may be misread proves no net either."""
    is_proved = not findings or _proves_debts(findings)
    discredited = _is_discredited(findings)
    players = []
    for player in replayer.table.seated:
        recorded, correct = replayer.net(player)
        stands = is_proved or recorded is None or recorded == correct
        if discredited or (replayer.is_site_log and not stands):
            correct = None
        players.append(PlayerResult(player.name, player.seat, recorded, correct, stands))
    return tuple(players)


def _is_discredited(findings: tuple[Finding, ...]) -> bool:
    return any(CODES[finding.code].discredits for finding in findings)


def _proves_debts(findings: tuple[Finding, ...]) -> bool:
    """A payout that only echoes a proved fault has no finding of its own, and is proved with it."""
    telling = [finding for finding in findings if moves_chips(finding.code)] or findings
    return any(finding.severity is Severity.VIOLATION for finding in telling)


def _pots(replayer: Replayer, findings: tuple[Finding, ...]) -> tuple[PotResult, ...]:
    settlement, table = replayer.settlement, replayer.table
    if not isinstance(settlement, Settlement):
        return ()
    pots, unawarded = [], replayer.void or _is_discredited(findings)
    for contest in settlement.contests:
        pot = contest.pot
        won = {} if unawarded else awards(settlement.division[pot.number])
        eligible = tuple(table.name(seat) for seat in sorted(pot.eligible))
        pots.append(PotResult(pot.amount, eligible, {table.name(s): c for s, c in won.items()}))
    return tuple(pots)


def unreadable(reading: Unreadable, event: int | None = None) -> Report:
    finding = Finding(
        code=UNREADABLE.name,
        severity=UNREADABLE.severity,
        message=reading.cause,
        line=reading.line,
        event=event,
    )
    return Report(
        hand=reading.hand,
        source=reading.source,
        line=reading.source.line if reading.source.text else reading.line,
        verdict=Verdict.UNREADABLE,
        findings=(finding,),
    )
