"""What the floor's later decisions make of a hand's report, and of who owes whom in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ledger.events import HOUSE, Amended, Decision, Reinstated, Ruled, Seat, Transfer, Voided
from ledger.events.trail import DECISIONS
from ledger.findings import Severity
from ledger.hand import Hand
from ledger.money import Chips, to_decimal
from replay.checks.across_hands import OF_STACKS
from replay.checks.codes import CODES, moves_chips
from replay.judging.report import Finding, PlayerResult, Report, net_debts, verdict_of


def trail_of(hand: Hand) -> list[Decision]:
    if DECISIONS.isdisjoint(map(type, hand.events)):
        return []
    return [event for _, event in hand.standing() if isinstance(event, Decision)]


def rulings_in(trail: Sequence[Decision]) -> list[Ruled]:
    return [each for each in trail if isinstance(each, Ruled)]


def restores_stacks(ruling: Ruled) -> bool:
    """Whether a ruling is on chips that went astray between hands, and not on the payout."""
    return not OF_STACKS.isdisjoint(ruling.codes) and not any(map(moves_chips, ruling.codes))


def ending(trail: Sequence[Decision]) -> Voided | Amended | None:
    """The decision that took a record out of account, if one did and still holds."""
    void: Voided | None = None
    for each in trail:
        if isinstance(each, Amended):
            return each
        if isinstance(each, Voided):
            void = void or each
        elif isinstance(each, Reinstated):
            void = None
    return void


def merged(own: Sequence[Decision], shared: Sequence[Decision]) -> list[Decision]:
    """A record's decisions with those made on the hand's other records, the rulings in order."""
    if not shared:
        return list(own)
    every = [*own, *shared]
    rulings: list[Decision] = [*sorted(rulings_in(every), key=lambda ruling: ruling.number)]
    return rulings + [each for each in every if not isinstance(each, Ruled)]


def identified(trail: Sequence[Decision], scale: int) -> dict[Any, Ruled]:
    """Each ruling under a key that its copies on other records share, so that it counts once."""
    found: dict[Any, Ruled] = {}
    seen: Counter[Any] = Counter()
    for ruling in rulings_in(trail):
        amounts = tuple([to_decimal(each.amount, scale) for each in ruling.transfers])
        mark = (ruling.by, ruling.at, ruling.why, ruling.number or 1, amounts)
        seen[mark] += 1  # Two like instalments with no number are still two.
        found[mark, seen[mark]] = ruling
    return found


def is_open(finding: Finding) -> bool:
    return finding.severity is not Severity.NOTE and not finding.settled


def balances(report: Report) -> dict[Seat, Chips]:
    """What each party is owed, or below zero owes. One of whom that is not proved is left out."""
    owed = {player.seat: player.owed or 0 for player in report.players if player.owed is not None}
    if len(owed) == len(report.players):
        owed[HOUSE] = -sum(owed.values())
    return owed


class _Account:
    """What is owed in a hand: the correct payout, less the recorded one, less every payment."""

    def __init__(self, played: Report) -> None:
        self.due = balances(played)
        self.owed = dict(self.due)
        self.moved: Counter[Seat] = Counter()
        self._forgiven: Counter[tuple[Seat, Seat]] = Counter()
        self._made_good = 0  # What the house has paid in a player's place.

    @property
    def is_square(self) -> bool:
        return not any(chips > 0 for chips in self.owed.values())

    def pay(self, payer: Seat, payee: Seat, amount: Chips) -> None:
        owed = self.owed
        self.moved[payer] -= amount
        self.moved[payee] += amount
        if payer not in owed or payee not in owed:
            # Beyond what the record proves, the floor's payment is taken to be right.
            if payer in owed:
                owed[payer] += min(amount, max(0, -owed[payer]))
            if payee in owed:
                owed[payee] -= min(amount, max(0, owed[payee]))
            return
        # A debt that was let go can still be paid, and that is no overpayment.
        left = amount
        for debtor, creditor in list(self._forgiven):
            own = debtor == payer and creditor in (payee, HOUSE)
            if own or (payer == HOUSE and creditor == payee):
                revived = min(left, self._forgiven[debtor, creditor])
                self._let_go(debtor, creditor, -revived)
                left -= revived
        if payer == HOUSE:
            self._made_good += max(0, min(amount, owed[payee]) - max(0, -owed[HOUSE]))
        owed[payer] += amount
        owed[payee] -= amount

    def restore(self, payer: Seat, payee: Seat, amount: Chips) -> None:
        """What the hand's own debt does not take goes back to a stack, and is not owed again."""
        due = max(0, min(amount, -self.owed.get(payer, 0), self.owed.get(payee, 0)))
        self.pay(payer, payee, due)
        self.moved[payer] -= amount - due
        self.moved[payee] += amount - due

    def excuse_debtors(self) -> None:
        """Once nobody is short, what the house made good is not asked of the player who owed it."""
        owed = self.owed
        if not self._made_good or any(owed[seat] > 0 for seat in owed if seat != HOUSE):
            return
        for seat in owed:
            chips = min(self._made_good, -owed[seat], -self.due[seat], owed[HOUSE])
            if chips > 0:
                self._made_good -= chips
                self._let_go(seat, HOUSE, chips)

    def forgive(self, debts: Sequence[Transfer]) -> None:
        """No more than was said, and no more than is owed if the record has since been mended."""
        for debt in debts:
            chips = min(debt.amount, -self.owed.get(debt.payer, 0), self.owed.get(debt.payee, 0))
            if chips > 0:
                self._let_go(debt.payer, debt.payee, chips)

    def forgive_all(self) -> None:
        self.forgive(net_debts(self.owed))
        self.owed = dict.fromkeys(self.owed, 0)

    def _let_go(self, debtor: Seat, creditor: Seat, chips: Chips) -> None:
        self._forgiven[debtor, creditor] += chips
        self.owed[debtor] += chips
        self.owed[creditor] -= chips


def with_trail(report: Report, trail: Sequence[Decision]) -> Report:
    """The report once these decisions are allowed for. Findings stay, marked as settled.

    Chips that a ruling moved count in the recorded nets, whichever findings it names. A finding
    about the payout is settled only while nothing is owed, in either direction.
    """
    if not trail:
        return report
    rulings, end = rulings_in(trail), ending(trail)
    payouts = [finding for finding in report.findings if moves_chips(finding.code)]
    account = _Account(report)
    is_proved = HOUSE in account.owed
    on_payout: list[Ruled] = []
    for ruling in rulings:
        names_it = any(_covers(ruling, finding) for finding in payouts)
        for each in ruling.transfers:
            if restores_stacks(ruling):
                account.restore(each.payer, each.payee, each.amount)
            else:
                account.pay(each.payer, each.payee, each.amount)
        account.forgive(ruling.forgiven)
        if names_it and not (ruling.transfers or (ruling.number and is_proved)):
            account.forgive_all()  # It does not say how much.
        account.excuse_debtors()
        if names_it or ruling.transfers or ruling.forgiven:
            on_payout.append(ruling)

    def settle(finding: Finding) -> Finding:
        if end:
            return evolve(finding, settled=describe(end, report))
        bearing = [ruling for ruling in rulings if _covers(ruling, finding)]
        is_debt = finding in payouts and finding.severity is Severity.VIOLATION
        if is_debt and (bearing or any(account.due.values())):
            bearing = on_payout
        said = "; then ".join([describe(ruling, report) for ruling in bearing])
        if said and finding in payouts and not account.is_square:
            return evolve(finding, message=f"{finding.message}. Not yet made good: {said}")
        return evolve(finding, settled=said or None)

    findings = tuple([settle(finding) for finding in report.findings])
    settled = [not is_open(finding) for finding in findings if moves_chips(finding.code)]
    closed = bool(end) or (bool(on_payout and settled) and all(settled) and account.is_square)
    return evolve(
        report,
        findings=findings,
        verdict=verdict_of(tuple([finding for finding in findings if is_open(finding)])),
        players=tuple([_after(player, account, closed) for player in report.players]),
    )


def describe(decision: Decision, report: Report) -> str:
    """A decision in a line: who made it, when and why, and the chips that it moved."""
    stamp = f"by {decision.by} at {decision.at} ({decision.why})"
    if isinstance(decision, Amended):
        return f"superseded by hand @{decision.successor}, as amended {stamp}"
    if isinstance(decision, Voided):
        return f"withdrawn {stamp}" if decision.record_only else f"voided {stamp}"
    if not isinstance(decision, Ruled):
        return f"reinstated {stamp}"
    paid = in_words(decision.transfers, "paid", report) or "no chips moved"
    forgiven = in_words(decision.forgiven, "owed", report)
    return f"ruled on {stamp}: {paid}" + (f"; forgiven: {forgiven}" if forgiven else "")


def in_words(transfers: Sequence[Transfer], verb: str, report: Report) -> str:
    name = report.name
    return ", ".join(
        [f"{name(t.payer)} {verb} {name(t.payee)} {report.money(t.amount)}" for t in transfers]
    )


def _covers(ruling: Ruled, finding: Finding) -> bool:
    if ruling.codes or ruling.number:
        return finding.code in ruling.codes
    return is_open(finding) and not CODES[finding.code].ruled_on_by_name


def _after(player: PlayerResult, account: _Account, closed: bool) -> PlayerResult:
    moved = account.moved[player.seat]
    recorded = None if player.recorded_net is None else player.recorded_net + moved
    correct = None if player.correct_net is None else player.correct_net + moved
    if recorded is not None and (closed or player.seat in account.owed):
        correct = recorded if closed else recorded + account.owed[player.seat]
    return PlayerResult(player.name, player.seat, recorded, correct, player.proved or closed)
