"""Sessions and results, as lines for a person and as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, Final

from cli.terminal.colour import Paint
from cli.terminal.findings import label_of
from cli.terminal.text import counted, money, paragraph, place, plain, table
from replay.sessions.accounts import amount_of
from replay.sessions.results import LEAST_HANDS, Result
from replay.sessions.session import HOUSE_NAME, Session

_OF_SESSION: Final = ("site", "table", "tournament", "source", "began", "ended", "currency")
_OF_PLAYER: Final = (
    "name",
    "hands",
    "bought_in",
    "cashed_out",
    "net",
    "adjusted_net",
    "owed",
    "unexplained",
    "paid_outside",
)
SESSION_COLUMNS: Final = (*_OF_SESSION, *_OF_PLAYER, "pays", "findings")
_ADJUSTED: Final = "all-in adjusted"
_LONG_LIST: Final = 40  # Players. A longer list is for a spreadsheet.


def session_lines(session: Session, paint: Paint) -> Iterator[str]:
    first, text, players = session.first, session.text, session.players

    def said(fine: int) -> str:
        return money(amount_of(fine, session.scale), first.currency)

    yield paint(plain(_title(session)), "bold")
    books, has_luck = session.keeps_books, any(each.luck for each in players)
    rows = [
        [
            "",
            "player",
            "hands",
            *["bought in", "cashed out"] * books,
            "net",
            *[_ADJUSTED] * has_luck,
        ]
    ]
    half = _LONG_LIST // 2
    for each in players[:half] + players[half:][-half:]:
        bought = [text(each.bought_in), text(each.cashed_out + each.stack)] if books else []
        nets = [each.net, *[each.adjusted_net] * has_luck]
        rows.append(["", each.name, f"{each.hands:,}", *bought, *(_signed(text(n)) for n in nets)])
    yield from table(rows, range(2, 7)) if players else ["  No player is known by name."]
    if players[_LONG_LIST:]:
        yield f"  {len(players) - _LONG_LIST:,} more lie in between; --format csv lists them all."
    taken = [f"{said(session.rake)} in rake"] * bool(session.rake)
    taken += [f"{said(session.charges)} in tips and charges"] * bool(session.charges)
    if taken:
        yield plain(f"  The house took {' and '.join(taken)}.")
    if imbalance := session.imbalance:
        way = "more" if imbalance > 0 else "less"
        out = f"The books do not balance: {said(abs(imbalance))} {way} went out than came in."
        yield f"  {paint(plain(out), 'red')}"
    elif any(each.unexplained for each in players) and books:
        yield "  The total balances, but not every player's chips do."
    elif books:
        yield "  The books balance."
    elif session.is_cash_table and not session.stacks_carry:
        yield "  The stacks were set afresh between hands, so the chips cannot be accounted for."
    named = {each.finding.player for each in session.findings}
    astray = [each for each in players if books and each.unexplained and each.name not in named]
    for label, amounts in [
        ("Not accounted for", [(each.name, each.unexplained) for each in astray]),
        (
            "Already paid by a ruling, but not in chips",
            [(each.name, each.paid_outside) for each in players],
        ),
    ]:
        if listed := [f"{name} {_signed(text(chips))}" for name, chips in amounts if chips]:
            yield plain(f"  {label}: {', '.join(listed)}.")
    if session.unpaid:
        yield f"  {counted(session.unpaid, 'hand is', 'hands are')} left out, with no known result."
    if session.unfinished:
        yield plain(f"  The record stops during {session.last.name()}, which is left out.")
    # A site that counts in money has already paid its players.
    for payer, payee, chips in () if first.site and first.currency else session.payments():
        parties = [HOUSE_NAME if name is None else name for name in (payer, payee)]
        yield plain(f"  {parties[0]} pays {parties[1]} {said(chips)}")
    for finding, hand, _, source in session.findings:
        label, style = label_of(finding)
        where = place(source, finding.line) + (f" (hand {hand})" if hand else "")
        yield f"  {plain(where)}: {paint(label, style)}: {plain(finding.message)}"
    yield ""


def _title(session: Session) -> str:
    first, last = session.first, session.last
    if first.tournament is not None:
        name = f"Tournament {first.tournament}".strip()
    elif first.fast_fold:
        name = f"Fast-fold {first.game}"
    else:
        name = f"Table {first.table}" if first.table else first.source
    began, ended = ((each.time or "")[:16].replace("T", " ") for each in (first, last))
    ended = ended or began
    when = f"{began} to {ended.removeprefix(began[:11])}" if began and ended != began else ended
    return ", ".join(filter(None, (name, first.site, when, counted(session.hands, "hand"))))


def _signed(amount: str) -> str:
    return amount if amount.startswith("-") or not amount.strip("0.") else f"+{amount}"


def session_rows(session: Session) -> Iterator[list[object]]:
    """A row for each player, with whom they pay and the codes of the findings that name them."""
    data = session.as_dict()
    pays: dict[str, list[str]] = {}
    for each in data["payments"]:
        pays.setdefault(each["payer"], []).append(f"{each['payee']} {each['amount']}")
    for player in data["players"]:
        name = player["name"]
        codes = {f["code"]: None for f in data["findings"] if f["player"] in (name, None)}
        own = [*map(player.get, _OF_PLAYER), "; ".join(pays.get(name, ())), " ".join(codes)]
        yield [*map(data.get, _OF_SESSION), *own]


def result_lines(results: Iterable[Result], paint: Paint) -> Iterator[str]:
    head: Any = ["", "player", "hands", "net", _ADJUSTED, "bb/100", "95% interval", "rake"]
    any_found = False
    for (tournament, currency, site), group in groupby(
        results, lambda each: (each.tournament, each.currency, each.site)
    ):
        unit = "tournament chips" if tournament else currency or "chips"
        yield paint(plain(f"In {unit}{f', at {site}' if site else ''}:"), "bold")
        while some := list(islice(group, 1000)):
            yield from table([head, *map(_result_row, some)], range(2, 8))
        yield ""
        any_found = True
    if any_found:
        yield from paragraph(
            "Nets are after rake, which is shared by what each player put into the pot."
            f" An interval needs {LEAST_HANDS} hands, and is too narrow until there are thousands."
        )
    else:
        yield "No hands match."


def _result_row(each: Result) -> list[object]:
    rate = None if each.bb_per_100 is None else f"{each.bb_per_100:.1f}"
    interval = None if each.low is None else f"{each.low:.1f} to {each.high:.1f}"
    nets = _signed(f"{each.net:f}"), _signed(f"{each.adjusted_net:f}")
    return ["", each.name, f"{each.hands:,}", *nets, rate, interval, f"{each.rake:f}"]
