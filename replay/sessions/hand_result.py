"""All that sessions and results need of one hand, small enough to keep for millions."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple, cast

from ledger.events import (
    BetweenHands,
    BoughtIn,
    BreakLogged,
    CapStated,
    CashedOut,
    ChipsBought,
    Commented,
    Decision,
    HandStarted,
    PaidAside,
    Post,
    Ruled,
    Seat,
)
from ledger.findings import Severity
from ledger.money import Chips
from replay.checks.across_hands import CONFLICTING_RECORDS, OF_A_SESSION
from replay.checks.codes import CODES, moves_chips
from replay.judging.ending import is_played_out
from replay.judging.floor_decisions import describe, ending, is_open, rulings_in
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report, Verdict
from replay.records.numbering import Stamp, must_carry_over, stamp_of
from replay.rules.book import Book
from replay.sessions.kills import KillFacts, kill_facts
from replay.sessions.player_net import PlayerNet, as_played, player_nets
from replay.sessions.redress import part_of
from replay.settlement.settlement import Settlement
from replay.table.table import Table

_REGULAR_POSTS: Final = frozenset(Post) - {Post.ENTRY, Post.DEAD}
_BEFORE_THE_DEAL: Final = (BoughtIn, CapStated, Commented)
_TABLE_OF_A_TOURNAMENT: Final = re.compile(r"(.*\([0-9]+\))#[0-9]+")
_CLEAN: Final = Verdict.CLEAN.value
_CAN_STATE_BUY_INS: Final = (None, "sheet", "events")


class Happening(NamedTuple):
    """An event between hands, after its position."""

    at: int
    event: BetweenHands


class HandResult(NamedTuple):
    book: Book
    players: list[PlayerNet]  # As the record lists them. Places are left out.
    before: tuple[Happening, ...]
    after: tuple[Happening, ...]
    debts: tuple[Finding, ...]  # The hand's open findings that leave chips owing, or in dispute.
    settled: tuple[tuple[str, str], ...]  # Each code that the floor has settled, and its ruling.
    kill: KillFacts | None  # Where kills may be played.
    stamp: Stamp

    key: int | None  # In the ledger.
    number: str | None
    source: str
    lines: tuple[int, ...]  # Of each event.
    site: str | None
    table: str | None
    tournament: str | None
    dealer: str | None
    game: str
    time: str | None
    currency: str | None
    scale: int
    big_blind: Chips  # Or in a game with none, the small bet.
    ante: Chips
    wagered: Chips  # By all the players, less any bet that nobody called.
    rake: Chips  # With what rulings have put right.
    from_house: Chips  # Paid outside the pot, added to it, ruled, or lost in the bank's own game.
    button: Seat | None
    big_blind_seat: Seat | None
    big_blind_at: int
    book_is_assumed: bool
    fast_fold: bool
    has_places: bool  # Some who played are known only by their place.
    regular_blinds: bool  # Nobody posted in, bought the button or missed a blind.
    is_paid: bool
    is_presumed: bool  # Nobody wrote down the payout, so it is taken to have been the right one.
    is_void: bool
    is_cancelled: bool  # It is void by the floor's decision, so its record may well be false.
    in_doubt: bool  # We may have misread it.
    is_recorded: bool  # Somebody took it down at a live table, and could have stated a buy-in.
    is_logged: bool  # A site's log states every change to a stack until the next deal.
    must_carry_over: bool  # Its stacks are those of the hand before, and never set afresh.
    verdict: str  # On the hand by itself, as are the codes of its findings.
    codes: tuple[str, ...]

    def name(self) -> str:
        """As a message calls it."""
        number = f"hand {self.number}" if self.number else "the hand"
        if self.key is not None:
            return f"{number} (@{self.key})"
        return number if self.number else f"{number} at line {self.line_of(0)}"

    def line_of(self, position: int) -> int | None:
        return (self.lines[position] or None) if position < len(self.lines) else None


def hand_result(
    replayer: Replayer,
    report: Report | None,
    key: int | None = None,
    trail: Sequence[Decision] = (),
    luck: dict[Seat, Chips] | None = None,
) -> HandResult:
    """`report` allows for the `trail` of decisions. A hand with no finding or trail needs none."""
    hand, table, settlement = replayer.hand, replayer.table, replayer.settlement
    header, findings = hand.header, report.findings if report else ()
    is_cancelled, rulings = (bool(ending(trail)), rulings_in(trail)) if trail else (False, [])
    is_void = is_cancelled or replayer.void
    is_recorded = (
        not (header.site or header.rake_unstated) and hand.source.format in _CAN_STATE_BUY_INS
    )
    is_presumed = is_recorded and not is_void and _only_lacks_its_payout(replayer)
    players, is_paid = player_nets(replayer, report, rulings, is_void, is_presumed, luck)
    before, after, is_logged = _happenings(replayer)
    rake = from_house = 0
    if is_paid and isinstance(settlement, Settlement):
        rake = settlement.rake
    aside = len(table.noted(PaidAside)) + len(table.noted(CashedOut))
    if is_paid and (aside or table.is_banked or table.house_money):
        nets = [as_played(paid, due, is_presumed) or 0 for paid, due in replayer.nets().values()]
        from_house = rake + sum(nets)
    if report and len(players) == len(table.seated):
        rake, from_house = _with_rulings(players, findings, rake, from_house)
    blind = table.big_blind
    return HandResult(
        table.book,
        players,
        before,
        after,
        tuple([f for f in findings if _leaves_a_debt(f)]),
        _settled(report, rulings) if report else (),
        kill_facts(replayer, findings),
        stamp_of(header),
        key,
        header.hand,
        hand.source.name,
        hand.lines,
        header.site,
        header.table,
        _tournament_of(header) if table.is_tournament else None,
        header.dealer,
        table.game.name,
        header.time,
        None if table.is_tournament else header.currency,
        header.scale,
        table.stakes.big_blind or table.stakes.small_bet,
        header.ante or 0,
        sum([player.paid_in - player.uncalled for player in table.seated]),
        rake,
        from_house,
        table.button,
        blind.seat if blind else None,
        _big_blind_at(replayer),
        replayer.book_is_assumed,
        header.fast_fold,
        len(players) < len(table.seated),
        _has_regular_blinds(replayer, findings),
        is_paid,
        is_presumed,
        is_void,
        is_cancelled,
        is_cancelled or any(_casts_doubt(f, replayer.is_site_log) for f in findings),
        is_recorded,
        is_logged,
        must_carry_over(hand),
        report.verdict.value if report else _CLEAN,
        tuple([f.code for f in findings]),
    )


def _tournament_of(header: HandStarted) -> str:
    """Winamax gives many tournaments one name, and their numbers only in their tables' names."""
    numbered = _TABLE_OF_A_TOURNAMENT.fullmatch(header.table or "") if header.site else None
    return numbered[1] if numbered else header.tournament or ""


def _settled(report: Report, rulings: list[Ruled]) -> tuple[tuple[str, str], ...]:
    """A ruling may name a fault that only a whole session shows, and so is not in the report."""
    named = [(code, describe(ruling, report)) for ruling in rulings for code in ruling.codes]
    return (*[(f.code, f.settled) for f in report.findings if f.settled], *named)


def _only_lacks_its_payout(replayer: Replayer) -> bool:
    """Whether a hand was played out to a known result, which `next hand` would carry over."""
    settlement = replayer.settlement
    if isinstance(settlement, Settlement) and settlement.payments.recorded:
        return False
    nets = replayer.nets().values()
    due = [correct for _, correct in nets]
    if None in due or all(recorded is not None for recorded, _ in nets):
        return False
    if isinstance(settlement, Settlement) and sum([chips or 0 for chips in due]) + settlement.rake:
        return False
    return is_played_out(replayer)


def _with_rulings(
    players: list[PlayerNet], findings: tuple[Finding, ...], rake: Chips, from_house: Chips
) -> tuple[Chips, Chips]:
    """What the house pays by a ruling makes up a short pot first, and then gives back rake."""
    paid = sum([player.amends.ruled for player in players if player.amends])
    if not paid:
        return rake, from_house
    short = from_house - rake - sum([player.net for player in players]) + paid
    paid -= part_of(paid, short)
    refund = min(paid, rake) if any(f.code == "wrong-rake" for f in findings) else 0
    return rake - refund, from_house + paid - refund


def _happenings(replayer: Replayer) -> tuple[tuple[Happening, ...], tuple[Happening, ...], bool]:
    """What came before the deal, what came after, and whether a log says that there is no more."""
    table, between = replayer.table, replayer.seating.between
    bought = table.noted(BoughtIn)
    if not (between or bought):
        return (), (), False
    play = [at for at, event in replayer.seating.play if not isinstance(event, _BEFORE_THE_DEAL)]
    dealt = play[0] if play else len(replayer.hand.events)
    every = [
        Happening(at, cast(BetweenHands, e)) for at, e in between if type(e) is not BreakLogged
    ]
    before = [_on_top(each, table) for each in every if each.at < dealt]
    before += [Happening(at, ChipsBought(table.name(e.seat), e.amount)) for at, e in bought]
    after = [each for each in every if each.at > dealt]
    return tuple(sorted(before)), tuple(after), len(every) < len(between)


def _on_top(happening: Happening, table: Table) -> Happening:
    """Where a seat gives no stack, only a buy-in says what it has. A rebuy may add to more."""
    at, event = happening
    uncounted = [player.name for player in table.seated if player.stack is None]
    if isinstance(event, ChipsBought) and event.name in uncounted:
        return Happening(at, ChipsBought(event.name, event.amount, add_on=True))
    return happening


def _big_blind_at(replayer: Replayer) -> int:
    blind = replayer.table.big_blind
    for position, event in replayer.events if blind else ():
        if blind and getattr(event, "seat", None) == blind.seat:
            return position
    return 0


def _has_regular_blinds(replayer: Replayer, findings: tuple[Finding, ...]) -> bool:
    """Posting in, buying the button and refusing a blind each bend the order in their own way."""
    table = replayer.table
    kinds = [post.kind for post in table.posts]
    if kinds.count(Post.BIG_BLIND) > 1 or not _REGULAR_POSTS.issuperset(kinds):
        return False
    killer_in_blind = Post.KILL in kinds and Post.SMALL_BLIND not in kinds
    waiting = bool(table.header.site) and len(table.order) < len(table.seated)
    misposted = any(finding.code == "wrong-forced-bet" for finding in findings)
    return not (killer_in_blind or waiting or misposted)


def _leaves_a_debt(finding: Finding) -> bool:
    is_of_chips = moves_chips(finding.code) or finding.code == CONFLICTING_RECORDS.name
    return finding.severity is Severity.VIOLATION and is_open(finding) and is_of_chips


def _casts_doubt(finding: Finding, is_site_log: bool) -> bool:
    code = CODES[finding.code]
    if code is CONFLICTING_RECORDS:
        return is_open(finding)
    doubts = (is_site_log and code not in OF_A_SESSION) or code.discredits or code.clouds
    return doubts and finding.severity is Severity.UNDECIDED
