"""One table's run of hands, or one tournament as far as the record shows it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Final, NamedTuple

from attrs import evolve

from ledger.money import decimal_text
from replay.checks.across_hands import WRONG_BUTTON
from replay.judging.report import SCHEMA, Finding
from replay.judging.weighing import weigh_across_hands
from replay.sessions.accounts import FINE, Account, Accounts, amount_of
from replay.sessions.button import blind_moved_on, button_fault
from replay.sessions.hand_result import HandResult
from replay.sessions.kills import LOOK_BACK, KillFacts, kill_faults, renamed
from replay.sessions.links import Link, is_another_day, link_between, shared_players
from replay.sessions.payments import few_payments
from replay.sessions.redress import part_of
from replay.sessions.stacks import (
    Carry,
    Seen,
    carry_of,
    closing_faults,
    is_buy_in,
    missing,
    moving_faults,
    opening_faults,
    stack_faults,
)

HOUSE_NAME: Final = "the house"


class PlacedFinding(NamedTuple):
    finding: Finding
    hand: str | None
    key: int | None
    source: str

    def as_dict(self) -> dict[str, Any]:
        ref = None if self.key is None else f"@{self.key}"
        return self.finding.as_dict() | {"hand": self.hand, "ref": ref, "source": self.source}


class Stacks(NamedTuple):
    """The stacks with which one hand began, and what it did to them."""

    hand: str | None
    key: int | None
    time: str | None
    players: list[tuple[Account, Decimal | None, Decimal]]

    def as_dict(self) -> dict[str, Any]:
        return {
            "hand": self.hand,
            "ref": None if self.key is None else f"@{self.key}",
            "time": self.time,
            "players": [
                {
                    "name": who.name,
                    "stack": None if stack is None else f"{stack:f}",
                    "net": f"{net:f}",
                }
                for who, stack, net in self.players
            ],
        }


def place_of(hand: HandResult) -> str:
    """Hands of one session share it. A fast-fold pool has many tables, and so has a tournament."""
    if hand.tournament:
        where = f"T{hand.tournament}"
    elif hand.fast_fold:
        where = f"F{hand.game} {hand.big_blind * FINE[hand.scale]}"
    else:
        where = f"{'C' if hand.tournament is None else 'U'}{hand.table or ''}"
    return f"{hand.site or ''}\n{hand.currency or ''}\n{where}"


class Session:
    """Give it hands in their order for as long as it `takes` them, and then `close` it.

    It keeps an account for each player, and of the hands only the last few. With `keep_stacks`,
    `stacks` has a line for every hand.
    """

    def __init__(self, first: HandResult, keep_stacks: bool = False, is_whole: bool = True) -> None:
        self.first = self.last = first
        self.place = place_of(first)
        self.table = first.table  # `None` once there have been several.
        self.scale = first.scale
        self.hands = 0
        self.rake = self.from_house = 0  # In the accounts' unit.
        self.accounts = Accounts(is_whole)
        self.findings: list[PlacedFinding] = []
        self.stacks: list[Stacks] | None = [] if keep_stacks else None
        self.last_kill: HandResult | None = None
        self.has_places = False
        self.has_gaps = False
        self.unpaid = 0  # Hands before the last that are left out, since their result is not known.
        self._states_buy_ins = False
        self.stacks_carry = True
        self._has_carried = False
        self._last_at: dict[str | None, HandResult] = {}
        self._joined: list[KillFacts] = []  # The latest first.

    def takes(self, hand: HandResult) -> bool:
        if place_of(hand) != self.place:
            return False
        if hand.tournament and hand.site:  # A name alone may be used every week.
            return any(map(str.isdigit, hand.tournament)) or not is_another_day(self.last, hand)
        if hand.fast_fold or hand.table != self.last.table:
            return not is_another_day(self.last, hand)
        return link_between(self.last, hand) is not Link.APART

    def add(self, hand: HandResult) -> list[Finding]:
        """Returns what comparing this hand with those before it has found."""
        accounts, unit, seen = self.accounts, FINE[hand.scale], list[Seen]()
        if not hand.fast_fold:
            earlier = accounts.previous = self._last_at.get(hand.table)
            for happening in hand.before:
                accounts.enter(happening, hand, is_before=True)
            if self._joined:
                between = [each.event for each in self.last.after + hand.before]
                self._joined = renamed(self._joined, between)
            accounts.deal(hand)
            seen = self._compare(earlier, hand)
            accounts.previous = self._last_at[hand.table] = hand
        accounts.settle(hand)
        if self.stacks is not None:
            self.stacks.append(self._stacks_of(hand))
        for happening in hand.after:
            accounts.enter(happening, hand, is_before=False)
        self.unpaid += accounts.hands > 1 and self.unfinished
        self.hands += not hand.is_void
        self.rake += hand.rake * unit
        self.from_house += hand.from_house * unit
        self.scale, self.last = max(self.scale, hand.scale), hand
        self.table = self.table if hand.table == self.table else None
        self.has_places |= hand.has_places
        self._states_buy_ins |= hand.is_recorded or hand.is_logged or bool(hand.before)
        if hand.kill and hand.kill.is_kill_pot:
            self.last_kill = hand
        found = [self.report(each, hand) for each in seen]
        self.findings += [PlacedFinding(f, hand.number, hand.key, hand.source) for f in hand.debts]
        return found

    def close(self) -> None:
        """Weigh what was counted after the last hand."""
        counts = self.accounts.take_counts()
        for seen in closing_faults(self.last, counts) if counts.changes else ():
            self.report(seen, self.last)

    def report(self, seen: Seen, hand: HandResult) -> Finding:
        line = hand.line_of(seen.fault.at or 0)
        finding = weigh_across_hands(
            seen.code, seen.fault, hand.book, line, seen.player, seen.doubt
        )
        rulings = [ruling for code, ruling in hand.settled if code == finding.code]
        ruled = evolve(finding, settled=rulings[0]) if rulings else finding
        self.findings.append(PlacedFinding(ruled, hand.number, hand.key, hand.source))
        return finding

    def _compare(self, earlier: HandResult | None, hand: HandResult) -> list[Seen]:
        counts, seen = self.accounts.take_counts(), list[Seen]()
        link = link_between(earlier, hand) if earlier else Link.APART
        joins = False
        if earlier and link is not Link.APART:
            carry = carry_of(earlier, hand, counts, self._has_carried)
            self._has_carried |= carry is Carry.WITNESSED and self.stacks_carry
            if carry is Carry.AFRESH:
                self.stacks_carry = False
                seen = [missing(earlier, hand)] if link is Link.GAP and hand.site else []
            elif earlier.is_presumed and not counts.moved and link is not Link.GAP:
                pass  # Nothing bears out the payout, so the stacks prove nothing.
            elif counts.changes or link is Link.GAP:
                seen = stack_faults(earlier, hand, link, counts)
            for change in counts.changes:
                if is_buy_in(change, earlier):
                    change.account.bought_in += change.found - change.left
                    change.account.unexplained -= change.found - change.left
            is_placed = carry is Carry.SILENT and hand.table and shared_players(earlier, hand) > 1
            joins = link is Link.NEXT and bool(carry is Carry.WITNESSED or is_placed)
            is_sure = earlier.is_paid and not (earlier.in_doubt or earlier.is_presumed)
            joins = joins and is_sure and not hand.is_void
            if joins:
                seen += self._button_and_kills(earlier, hand)
        elif earlier is None:
            seen = opening_faults(hand, counts)
        if counts.returns and hand.tournament and not seen:
            seen = moving_faults(self.last, hand, counts)
        if link is not Link.NEXT:
            self.accounts.unbroken_from = self.accounts.hands
            self.has_gaps |= earlier is not None
            if earlier:
                self.accounts.lose_track_of_uncounted(hand)
        history = self._joined if joins and earlier is self.last else []
        self._joined = [hand.kill, *history[: LOOK_BACK - 1]] if hand.kill else []
        return seen

    def _button_and_kills(self, earlier: HandResult, hand: HandResult) -> list[Seen]:
        doubt = "; but the record is in doubt" if hand.in_doubt else None
        faults = []
        is_usual = hand.book.button != "moving" and blind_moved_on(earlier, hand)
        if not is_usual and (fault := button_fault(earlier, hand)):
            faults.append((WRONG_BUTTON, fault))
        if hand.kill and self._joined and earlier is self.last:
            faults += kill_faults(hand.kill, self._joined, earlier.name(), self._plays_kills(hand))
        names = {player.seat: player.name for player in hand.players} if faults else {}
        return [
            Seen(code, fault, None if fault.seat is None else names.get(fault.seat), doubt)
            for code, fault in faults
        ]

    def _plays_kills(self, hand: HandResult) -> bool:
        last = self.last_kill
        if hand.book.kill or not (last and last.kill and hand.kill):
            return bool(hand.book.kill)
        is_near = not is_another_day(last, hand) if hand.time else last.source == hand.source
        return is_near and last.kill.shows_the_game and last.kill.stakes == hand.kill.stakes

    def _stacks_of(self, hand: HandResult) -> Stacks:
        unit = FINE[hand.scale]
        players = [
            (
                self.accounts.of(player.name),
                None if player.stack is None else amount_of(player.stack * unit, hand.scale),
                amount_of(player.net * unit, hand.scale),
            )
            for player in hand.players
        ]
        return Stacks(hand.number, hand.key, hand.time, players)

    # The account of it, once it is closed

    @property
    def players(self) -> list[Account]:
        """The largest winner first."""
        seated = [each for each in self.accounts.all if each.last_hand or each.bought_in]
        return sorted(seated, key=lambda account: -account.net)

    @property
    def is_cash_table(self) -> bool:
        return self.first.tournament is None and not (self.first.fast_fold or self.has_places)

    @property
    def keeps_books(self) -> bool:
        """Whether the record shows what each player bought and left with."""
        if not (self.is_cash_table and self._states_buy_ins and self.stacks_carry):
            return False
        return all(each.bought_in or not each.hands for each in self.accounts.all)

    @property
    def charges(self) -> int:
        return sum([account.charges for account in self.accounts.all])

    @property
    def imbalance(self) -> int | None:
        """How many more chips went out or are still there than came in."""
        if not self.keeps_books:
            return None
        every = self.accounts.all
        gained = sum([a.cashed_out + a.stack - a.bought_in for a in every])
        # Cash that players pay each other cancels out. What the house paid never was in a stack.
        gained += part_of(sum([a.paid_outside for a in every]), -self.accounts.house.presumed)
        return gained + self.rake + self.charges - self.from_house

    @property
    def unfinished(self) -> bool:
        """Whether the record stops during a hand. Its pot counts as still with its players."""
        return not (self.last.is_paid or self.last.is_void)

    def payments(self) -> list[tuple[str | None, str | None, int]]:
        """What squares everybody if no money has yet changed hands. `None` is the house."""
        if not self.is_cash_table:
            return []
        due: list[tuple[str | None, int]] = [(each.name, each.due) for each in self.players]
        return few_payments([*due, (None, -sum([chips for _, chips in due]))])

    def text(self, fine: int) -> str:
        return decimal_text(fine // FINE[self.scale], self.scale)

    def as_dict(self) -> dict[str, Any]:
        first, text, books, imbalance = self.first, self.text, self.keeps_books, self.imbalance
        data = {
            "schema": SCHEMA,
            "site": first.site,
            "table": self.table,
            "tournament": first.tournament,
            "fast_fold": first.fast_fold,
            "source": first.source,
            "began": first.time,
            "ended": self.last.time,
            "hands": self.hands,
            "unfinished": self.unfinished,
            "unpaid": self.unpaid,
            "currency": first.currency,
            "rake": text(self.rake),
            "charges": text(self.charges),
            "imbalance": None if imbalance is None else text(imbalance),
            "players": [
                {
                    "name": each.name,
                    "hands": each.hands,
                    "bought_in": text(each.bought_in) if books else None,
                    "cashed_out": text(each.cashed_out + each.stack) if books else None,
                    "net": text(each.net),
                    "adjusted_net": text(each.adjusted_net),
                    "owed": text(each.owed),
                    "paid_outside": text(each.paid_outside),
                    "unexplained": text(each.unexplained) if books else None,
                }
                for each in self.players
            ],
            "payments": [
                {
                    "payer": HOUSE_NAME if payer is None else payer,
                    "payee": HOUSE_NAME if payee is None else payee,
                    "amount": text(chips),
                    "house": "pays" if payer is None else "is paid" if payee is None else None,
                }
                for payer, payee, chips in self.payments()
            ],
            "findings": [each.as_dict() for each in self.findings],
        }
        if self.stacks is None:
            return data
        return data | {"stacks": [each.as_dict() for each in self.stacks]}


def findings_after(
    history: Sequence[HandResult], hand: HandResult, last_kill: HandResult | None
) -> list[Finding]:
    """What a session finds in a hand, if it knows only these before it and the last kill pot."""
    session: Session | None = None
    for each in (*history, hand):
        if session is None or not session.takes(each):
            session = Session(each, is_whole=False)
        if each is hand:
            session.last_kill = last_kill
        found = session.add(each)
    return found
