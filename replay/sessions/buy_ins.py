"""Holds a site's own sheet of buy-ins against a session's accounts."""

from typing import Final

from ledger.formats.buy_in_sheet import BuyInSheet, Stay
from replay.checks.across_hands import BUY_INS_DIFFER
from replay.checks.codes import Caveat, Fault
from replay.judging.weighing import weigh_across_hands
from replay.records.people import person
from replay.sessions.accounts import FINE, Account
from replay.sessions.session import PlacedFinding, Session

_LEEWAY: Final = 3600  # Seconds by which a stay may begin outside the session's hands.
_OTHER_TIME: Final = "; but the sheet and the log may have been saved at different times"


def is_sheet_of(sheet: BuyInSheet, session: Session) -> bool:
    """The same friends play on many evenings, so their ids alone do only if no time is given."""
    known = session.accounts.by_person
    ours = [stay for stay in sheet.stays if person(stay.name) in known]
    first, last = session.first.stamp.seconds, session.last.stamp.seconds
    times = [stay.began for stay in ours if stay.began is not None]
    if times and first is not None and last is not None:
        return any(first - _LEEWAY <= time <= last + _LEEWAY for time in times)
    people = {person(stay.name) for stay in ours}
    return bool(ours) and len(ours) == len(sheet.stays) and len(people) >= len(session.players)


def compare_with_sheet(session: Session, sheet: BuyInSheet) -> None:
    """Add a finding to the session for each player on whom they disagree."""
    unit, text = FINE[session.scale], session.text
    stays: dict[Account, list[Stay]] = {each: [] for each in session.players if each.hands}
    for stay in sheet.stays:
        known = session.accounts.by_person.get(person(stay.name))
        stays.setdefault(known or session.accounts.of(stay.name), []).append(stay)
    apart = {who: unit * sum(s.net for s in own) - who.net for who, own in stays.items()}
    if in_pot := _only_lacks_the_pot(session, apart):
        said = f"the sheet was saved during {session.last.name()}, which the log does not finish"
        said += f", so it is short by the {text(in_pot)} then in the pot"
        _report(session, sheet, Fault(said, caveat=Caveat.HARMLESS), None, None, None)
        apart = dict.fromkeys(apart, 0)
    is_whole = session.first.stamp.ordinal == 1 and not session.has_gaps
    # A hand that only one of them has seen would show in two players' results at the least.
    is_proved = is_whole and sum(map(bool, apart.values())) == 1
    for who, own in stays.items():
        bought = unit * sum(stay.buy_in for stay in own)
        doubt: str | None = _OTHER_TIME
        line = own[0].line if own else None
        if wrong := [stay for stay in own if stay.cashed_out - stay.buy_in != stay.net]:
            (stay, *_), doubt = wrong, None
            said = f"the sheet has {who.name} in for {text(unit * stay.buy_in)} and out for"
            said += f" {text(unit * stay.cashed_out)}, but gives a net of {text(unit * stay.net)}"
            line = stay.line
        elif apart[who]:
            said = f"the sheet gives {who.name} a net of {text(who.net + apart[who])}"
            said += f", but the hands give {text(who.net)}"
            doubt = None if is_proved else doubt
        elif is_whole and session.keeps_books and not who.was_reduced and bought != who.bought_in:
            said = f"the sheet has {who.name} buying in for {text(bought)}"
            said += f", but the log shows {text(who.bought_in)}"
        else:
            continue
        _report(session, sheet, Fault(said), line, who.name, doubt)


def _only_lacks_the_pot(session: Session, apart: dict[Account, int]) -> int:
    """What the sheet is short by, if nobody lacks more than their part of an unfinished pot."""
    last, unit = session.last, FINE[session.last.scale]
    staked = {session.accounts.of(p.name): p.put_in * unit for p in last.players}
    fits = all(-staked.get(who, 0) <= chips <= 0 for who, chips in apart.items())
    return -sum(apart.values()) if session.unfinished and fits else 0


def _report(
    session: Session,
    sheet: BuyInSheet,
    fault: Fault,
    line: int | None,
    player: str | None,
    doubt: str | None,
) -> None:
    finding = weigh_across_hands(BUY_INS_DIFFER, fault, session.last.book, line, player, doubt)
    session.findings.append(PlacedFinding(finding, None, None, sheet.source))
