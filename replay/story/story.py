"""Tells a hand in full, so that whatever draws it needs to know no poker."""

from decimal import Decimal
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from ledger.events import Betting, Seat
from ledger.hand import Hand
from ledger.money import money_text
from ledger.validation import vetted
from replay.checks.codes import moves_chips
from replay.judging.auditor import open_hand, report_on
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_for, book_from
from replay.story.equity import Equity, equity_at_all_in
from replay.story.frames import Frame, frames
from replay.story.redaction import redact_hand, redact_report
from replay.story.ruling import Entry, Ruling, ruling, standing, trail
from replay.story.secrets import Secrets
from replay.story.showdown import Showdown, showdown
from replay.story.wire import to_json
from replay.table.table import Table

if TYPE_CHECKING:
    from ledger.store import Ledger


@frozen(kw_only=True)
class Setting:
    hand: str | None
    game: str  # Its title, with any options.
    stakes: str
    book: str
    book_title: str
    book_assumed: bool
    table: str | None
    dealer: str | None
    time: str | None
    button: Seat | None
    against_house: bool
    streets: tuple[str, ...]
    money_prefix: str  # What goes before and after a figure: `$`, or ` SEK`.
    money_suffix: str


@frozen
class Text:
    """The hand's source. Where it is redacted, `??` is a card and `…` the rest of a line."""

    name: str
    first_line: int
    lines: tuple[str, ...]


@frozen(kw_only=True)
class Story:
    """`as_dict` gives these fields, and those of each part, under the same names.

    Amounts become decimal strings, and a card is `Ks` or `??`. The parts are documented where
    they are defined: `Frame` in `frames`, its seats and pots in `view`, `ToAct` in `turns`,
    `Showdown` in `showdown`, `Equity` in `equity`, and `Ruling` and `Entry` in `ruling`.
    """

    revealed: bool
    setting: Setting
    report: Report
    standing: str  # Its verdict; or settled, voided or amended, once the floor has dealt with it.
    ruling: Ruling
    trail: tuple[Entry, ...]
    frames: tuple[Frame, ...]  # One for each event: `frames[n].event == n`.
    showdown: Showdown
    source: Text
    equity: Equity | None = None  # At an all-in with cards to come, if every hand can be seen.
    disputed: str | None = None  # The name of the pot, board or half that was wrongly paid.

    def money(self, amount: Decimal) -> str:
        return self.report.money(int(amount.scaleb(self.report.scale)))

    def as_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = to_json(self)
        return data


def tell_stored(
    ledger: "Ledger",
    key: int,
    book: Book | None = None,
    *,
    reveal: bool = False,
    reasons: bool = True,
) -> Story:
    """A stored hand, with its findings across hands and the decisions on its other records."""
    from replay.index.stored_hands import audit_stored, remarks_of

    hand = ledger.hand(key)
    story = tell(hand, book, reveal=reveal, reasons=reasons, report=audit_stored(ledger, key, book))
    if not (shared := remarks_of(ledger, key).shared):
        return story
    whole = evolve(hand, events=(*hand.events, *shared))
    table = open_hand(hand, book_for(hand, book)).run().table
    entries = trail(table, whole if reveal else redact_hand(whole, reasons=reasons))
    last = len(hand.events) - 1
    return evolve(
        story,
        standing=standing(whole, story.report),
        trail=tuple(evolve(entry, event=min(entry.event, last)) for entry in entries),
    )


def tell(
    hand: Hand,
    book: BookChoice = None,
    *,
    reveal: bool = False,
    reasons: bool = True,
    report: Report | None = None,
) -> Story:
    """Without `reveal`, no part of the story tells of a card that was never shown.

    The exception is the reason for a decision, which the floor writes for the players. It is told
    as written, or without `reasons` not at all.

    `report` stands in for the hand's own audit. Raises `BadRecord` if it cannot be replayed.
    """
    hand, book = vetted(hand), book_for(hand, book_from(book))
    settled = open_hand(hand, book).run()
    table, report, secrets = settled.table, report or report_on(settled), Secrets(hand, reveal)
    told = hand
    if not reveal:
        told = redact_hand(hand, reasons=reasons)
        report = redact_report(report, hand, book, reasons=reasons)
    outcome, source = showdown(settled, secrets), told.source
    lines = "\n".join(source.lines()).rstrip().split("\n") if source.text.strip() else []
    return Story(
        revealed=reveal,
        setting=setting_of(table, settled.book_is_assumed),
        report=report,
        standing=standing(hand, report),
        ruling=ruling(settled, told, report, outcome),
        trail=trail(table, told),
        frames=tuple(frames(open_hand(hand, book), settled, told, report, secrets)),
        showdown=outcome,
        disputed=_disputed(outcome, report),
        source=Text(source.name, source.line, tuple(lines)),
        equity=equity_at_all_in(settled, secrets),
    )


def _disputed(outcome: Showdown, report: Report) -> str | None:
    """The part that a finding names. Failing that, the one that best accounts for a shortfall."""
    said = " ".join(each.message for each in report.findings if moves_chips(each.code))
    short = {each.seat: each.owed for each in outcome.payouts if each.owed and each.owed > 0}
    parts = [part for pot in outcome.pots for part in pot.parts]
    if named := [part.name for part in parts if part.name in said]:
        return max(named, key=len)  # One name may hold another.
    unpaid = [
        (abs(share.amount - short[share.seat]), place)
        for place, part in enumerate(parts)
        for share in part.shares
        if share.seat in short
    ]
    return parts[min(unpaid)[1]].name if unpaid else None


def setting_of(table: Table, assumed: bool) -> Setting:
    header, game = table.header, table.game
    prefix, _, suffix = money_text(0, 0, header.currency).partition("0")
    return Setting(
        hand=header.hand,
        game=", ".join((game.title, *header.options)),
        stakes=", ".join(_stakes(table)),
        book=table.book.name,
        book_title=table.book.title,
        book_assumed=assumed,
        table=header.table,
        dealer=header.dealer,
        time=header.time and " ".join(filter(None, (header.time.replace("T", " "), header.zone))),
        button=table.button,
        against_house=game.is_banked,
        streets=tuple(street.name for street in game.streets),
        money_prefix=prefix,
        money_suffix=suffix,
    )


def _stakes(table: Table) -> list[str]:
    header, stakes, money = table.header, table.stakes, table.money
    if table.game.is_banked:
        return ["against the house"]
    parts = [header.betting.replace("-", " ")] if header.betting else []
    if header.betting is Betting.LIMIT and stakes.small_bet:
        parts = [f"limit {money(stakes.small_bet)}/{money(stakes.big_bet)}"]
    if header.small_blind and header.big_blind:
        parts.append(f"blinds {money(header.small_blind)}/{money(header.big_blind)}")
    elif header.big_blind:
        parts.append(f"blind {money(header.big_blind)}")
    others = {
        "button blind": header.button_blind,
        "ante": header.ante,
        "bring-in": header.bring_in,
        "maximum": header.maximum,
        "kill": stakes.kill,
    }
    return parts + [f"{name} {money(chips)}" for name, chips in others.items() if chips]
