"""The result of auditing one hand."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final

from attrs import define, frozen
from mypy_extensions import mypyc_attr

from ledger.events import HOUSE, Seat, Transfer
from ledger.findings import Blame
from ledger.findings import Severity as Severity  # The public name is taken from here.
from ledger.hand import Source
from ledger.money import Chips, decimal_text, money_text
from replay.checks.codes import Unchecked

SCHEMA: Final = 1


class Verdict(StrEnum):
    CLEAN = "clean"
    VIOLATION = "violation"
    UNVERIFIABLE = "unverifiable"
    UNREADABLE = "unreadable"


@frozen(kw_only=True)
class Finding:
    code: str
    severity: Severity
    message: str
    blame: Blame = Blame.RECORD
    line: int | None = None
    event: int | None = None  # Its position among the hand's events.
    player: str | None = None
    rule: str | None = None
    remedy: str | None = None
    settled: str | None = None  # Who settled it, when and how.

    def as_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity.value,
            "line": self.line,
            "player": self.player,
            "message": self.message,
            "rule": self.rule,
            "remedy": self.remedy,
            "blame": self.blame.value,
            "settled": self.settled,
        }


@define
class PotResult:
    amount: Chips  # Before rake.
    eligible: tuple[str, ...]
    awards: dict[str, Chips]  # Empty if the record does not prove a winner.


@mypyc_attr(serializable=True)
@dataclass
class PlayerResult:
    """A net that cannot be known is `None`."""

    name: str
    seat: Seat
    recorded_net: Chips | None
    correct_net: Chips | None
    proved: bool = True  # If not, a difference between the two is no debt.

    @property
    def owed(self) -> Chips | None:
        if self.recorded_net is None or self.correct_net is None or not self.proved:
            return None
        return self.correct_net - self.recorded_net

    def as_dict(self, scale: int) -> dict[str, Any]:
        recorded, correct, owed = self.recorded_net, self.correct_net, self.owed
        return {
            "name": self.name,
            "seat": self.seat,
            "recorded_net": None if recorded is None else decimal_text(recorded, scale),
            "correct_net": None if correct is None else decimal_text(correct, scale),
            "owed": None if owed is None else decimal_text(owed, scale),
        }


@define(kw_only=True)
class Report:
    """Amounts are whole units at `scale`; `as_dict` gives them as decimal strings."""

    hand: str | None
    source: Source
    line: int | None
    verdict: Verdict
    game: str | None = None
    rules: str | None = None
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    pots: tuple[PotResult, ...] = ()
    players: tuple[PlayerResult, ...] = ()
    scale: int = 0
    currency: str | None = None

    def money(self, chips: Chips) -> str:
        return money_text(chips, self.scale, self.currency)

    def name(self, seat: Seat) -> str:
        return next((player.name for player in self.players if player.seat == seat), "the house")

    def debts(self) -> list[Transfer]:
        """Who owes whom. The house makes up whatever the players' debts do not cancel."""
        owed = {player.seat: player.owed for player in self.players if player.owed}
        if any(player.owed is None for player in self.players):
            return net_debts(owed)  # The rest is owed to or by a player, we cannot say which.
        return net_debts(owed | {HOUSE: -sum(owed.values())})

    def as_dict(self) -> dict[str, Any]:
        scale = self.scale

        return {
            "schema": SCHEMA,
            "hand": self.hand,
            "source": self.source.name,
            "line": self.line,
            "format": self.source.format,
            "game": self.game,
            "rules": self.rules,
            "verdict": self.verdict.value,
            "currency": self.currency,
            "findings": [finding.as_dict() for finding in self.findings],
            "unchecked": [{"code": code, "message": why} for code, why in self.unchecked],
            "pots": [
                {
                    "amount": decimal_text(pot.amount, scale),
                    "eligible": list(pot.eligible),
                    "awards": {name: decimal_text(won, scale) for name, won in pot.awards.items()},
                }
                for pot in self.pots
            ],
            "players": [player.as_dict(scale) for player in self.players],
        }


def verdict_of(findings: tuple[Finding, ...]) -> Verdict:
    if not findings:
        return Verdict.CLEAN
    severities = {finding.severity for finding in findings}
    if Severity.VIOLATION in severities:
        return Verdict.VIOLATION
    return Verdict.UNVERIFIABLE if Severity.UNDECIDED in severities else Verdict.CLEAN


def net_debts(owed: dict[Seat, Chips]) -> list[Transfer]:
    """Payments that clear these balances, the largest first and the house's last."""
    order = sorted(owed, key=lambda seat: (seat == HOUSE, -abs(owed[seat])))
    left = dict(owed)
    transfers = []
    for payee in order:
        for payer in order:
            if (amount := min(left[payee], -left[payer])) > 0:
                transfers.append(Transfer(payer, payee, amount))
                left[payee] -= amount
                left[payer] += amount
    return transfers
