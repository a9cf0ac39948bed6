"""What the record leaves unproved, and what is worth a note."""

from ledger.errors import BadRecord
from ledger.events import Cancelled, CutShort, LineUnread
from ledger.findings import Blame, Severity
from ledger.times import read_time
from replay.checks.codes import Caveat, Code, Fault, Proved, declare
from replay.checks.registry import anywhere, check
from replay.settlement.rake import likely_rake
from replay.settlement.reasons import listed
from replay.settlement.settlement import Settlement
from replay.table.table import Table

UNREADABLE = declare(
    Code(
        "unreadable",
        """No hand could be made of this text. The message says where, and why.""",
        Severity.UNDECIDED,
        Blame.RECORD,
    )
)


@check(
    "unread-line",
    LineUnread,
    where=anywhere,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    clouds=True,
)
def unread_line(table: Table, event: LineUnread) -> Fault:
    """A line that might matter was not understood, or contradicts the rest of the record.

    It might explain what follows, so nothing after it counts as proved, except a repeated card.
    In a site's log, nothing at all does.
    """
    return Fault(event.cause)


@check(
    "time-unclear",
    Table,
    where=lambda setup: not setup.is_site_log,
    severity=Severity.NOTE,
    blame=Blame.RECORD,
)
def time_unclear(table: Table, _: Table) -> Fault | None:
    """The hand's time gives no one day, as when its day and month could swap.

    It is kept as it was typed, and `--since` and `--until` pass the hand over.
    """
    try:
        read_time(table.header.time or "")
    except BadRecord as doubt:
        return Fault(str(doubt), at=0)
    return None


@check(
    "hand-cancelled",
    Cancelled,
    where=anywhere,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    clouds=True,
)
def hand_cancelled(table: Table, event: Cancelled) -> Fault:
    """The room called the hand off. All chips should go back, and the record does not show it."""
    return Fault("the hand was cancelled" + (f": {event.reason}" if event.reason else ""))


@check(
    "blinds-not-recorded", Settlement, severity=Severity.UNDECIDED, blame=Blame.RECORD, clouds=True
)
def blinds_not_recorded(table: Table, _: Settlement) -> Fault | None:
    """The record holds no betting at all, or it does not show who owed the blinds or antes.

    Its pots cannot then be trusted.
    """
    header, account = table.header, table.account
    could_bet = table.betting_omitted and len([p for p in table.order if not p.all_in]) > 1
    if could_bet and not account.in_part:
        return Fault("the record reaches a showdown with no betting", at=0)
    if account.unposted:
        return Fault(account.unposted, at=0)
    if (
        table.posts
        or account.blinds_gathered
        or 0 in account.unplayed
        or not table.actions
        or not (header.big_blind or header.button_blind or header.ante)
    ):
        return None
    return Fault("the record gives blinds or antes for the game, but nobody posts them", at=0)


@check("taken-as-read", Table, severity=Severity.NOTE, blame=Blame.RECORD)
def taken_as_read(table: Table, _: Table) -> list[Fault]:
    """The record leaves out something that the table knows, such as who posted the blinds."""
    assumed = table.account.assumptions
    return [Fault(each.words, at=each.at) for each in assumed if not each.is_gap] if assumed else []


@check(
    "betting-left-out",
    Table,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    final=Proved.ONCE_OVER,
)
def betting_left_out(table: Table, _: Table) -> list[Fault]:
    """A hand is told in part, so the least that makes sense of the rest is assumed.

    Nobody is accused of what was left out. The message says what was assumed.
    """
    account = table.account
    if not (account.assumptions or account.in_part):
        return []
    faults = [Fault(each.words, at=each.at) for each in account.assumptions if each.is_gap]
    if table.betting_omitted and account.in_part and not faults:
        return [Fault("the record reaches a showdown with no betting", at=0)]
    return faults


@check(
    "hand-cut-short",
    Settlement,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    final=Proved.ONCE_OVER,
)
def hand_cut_short(table: Table, settlement: Settlement) -> Fault | None:
    """The record stops before the hand was played out or paid."""
    if not settlement.cut_short:
        return None
    if settlement.finished:
        return Fault("the record stops before its closing section", at=table.noted(CutShort)[0][0])
    if table.left_to_act:
        return Fault(f"the record stops with {table.left_to_act.name} still to act")
    return Fault(f"the record stops before {table.game.streets[table.street + 1].phrase} is dealt")


@check(
    "no-payout", Settlement, severity=Severity.UNDECIDED, blame=Blame.RECORD, final=Proved.ONCE_OVER
)
def no_payout(table: Table, settlement: Settlement) -> Fault | None:
    """The record does not say who was paid. The report gives who should be."""
    if table.account.unawarded and not settlement.cut_short:
        number, chips = min(table.account.unawarded.items())
        pot = f"side pot {number}" if number else "the main pot"
        return Fault(f"the record does not say who was paid {table.money(chips)} of {pot}")
    if settlement.payments.recorded or settlement.cut_short:
        return None
    return Fault("the record does not say who was paid")


@check(
    "unknown-cards",
    Settlement,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    final=Proved.ONCE_OVER,
)
def unknown_cards(table: Table, settlement: Settlement) -> Fault | None:
    """A pot cannot be decided, since the record does not give a contender's cards or the board."""
    if settlement.decided or not settlement.finished:
        return None
    if settlement.showdown.suits_matter:
        return Fault("the winner turns on suits that the record does not give")
    seats = dict.fromkeys(seat for contest in settlement.contests for seat in contest.unknown)
    whose = listed(f"{table.name(seat)}'s" for seat in seats) if seats else "anybody's"
    return Fault(f"the winner cannot be checked without all of {whose} cards, and the board")


@check(
    "rake-not-stated",
    Settlement,
    severity=Severity.NOTE,
    blame=Blame.RECORD,
    final=Proved.ONCE_OVER,
)
def rake_not_stated(table: Table, settlement: Settlement) -> Fault | None:
    """A cash hand states no rake, and paid out less than its pot.

    Up to a tenth of the pot is taken to be rake, and is a note. More than that is undecided.
    """
    unstated = settlement.rake - settlement.payments.rake
    if unstated <= 0 or not settlement.over or settlement.rake_due is not None:
        return None
    kept, pot = table.money(unstated), table.money(settlement.total)
    message = f"{kept} of a pot of {pot} was not paid out"
    if unstated <= likely_rake(settlement.total):
        return Fault(f"{message}, and is taken to be rake")
    return Fault(f"{message}, which is more than a likely rake", caveat=Caveat.LEFT_OPEN)


@check(
    "uneven-rake",
    Settlement,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    final=Proved.ONCE_OVER,
)
def uneven_rake(table: Table, settlement: Settlement) -> Fault | None:
    """Winners of equal shares got slightly different amounts, at a site that rakes each by their
    own licence. The record gives only the total rake, so it cannot show whether that is right.
    """
    if not settlement.raked_unevenly:
        return None
    shares = listed(f"{table.name(s)} {table.money(c)}" for s, c in settlement.paid.items() if c)
    message = f"the pot was split unevenly ({shares}), which unequal rake rates may explain"
    return Fault(message, at=max(settlement.payments.at.values(), default=None))


@check(
    "winner-mucked", Settlement, severity=Severity.NOTE, blame=Blame.PLAYER, final=Proved.ONCE_OVER
)
def winner_mucked(table: Table, settlement: Settlement) -> Fault | None:
    """A winning hand was given up unshown. It has no claim, unless the floor restores it."""
    showdown = settlement.showdown
    for contest in settlement.contests:
        if len(contest.pot.eligible) < 2 or not settlement.finished:
            continue
        players = [table.players[seat] for seat in contest.pot.eligible]
        if not any(showdown.gave_up(player) and showdown.is_known(player) for player in players):
            continue
        best, winners = showdown.compare(contest.pot, players), contest.possible_winners
        better = best.possible_winners - winners - {*best.unknown}
        if better and winners.isdisjoint(best.unknown):
            name = table.name(min(better))
            return Fault(
                f"{name} gave up a hand that would have won {contest.pot.name}", min(better)
            )
    return None


@check(
    "hand-not-shown",
    Settlement,
    severity=Severity.NOTE,
    blame=Blame.PLAYER,
    settings=("all_in_hands_shown",),
    final=Proved.ONCE_OVER,
)
def hand_not_shown(table: Table, settlement: Settlement) -> Fault | None:
    """A hand stayed face down in an all-in pot, where the book has them all turned up."""
    rule = table.book.all_in_hands_shown
    if rule == "to-win" or (rule == "in-tournaments" and not table.is_tournament):
        return None
    live = [player for player in table.order if player.live]
    hidden = [player for player in live if not player.tabled]
    if (
        not settlement.finished
        or not hidden
        or len(live) < 2
        or sum(not p.all_in for p in live) > 1
    ):
        return None
    return Fault(
        f"{hidden[0].name} did not show in an all-in pot", hidden[0].seat, rule="all_in_hands_shown"
    )
