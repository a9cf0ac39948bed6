"""Rulings, payments, voids and amendments in any order, against plain arithmetic."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import replay
from ledger import RequestReused, read_text
from tests.replay.stored.samples import EVE, SHOWDOWN, Room

BENS_SHARES = st.sampled_from([0, 8, 20])  # Of a pot of 20 that is all Ana's.
VIEWS = ["?? ??", "4c 5d", "4c ??", "?? 5d"]  # Chen's folded cards.


def record(bens_share, view=0):
    shares = {"Ana": 20 - bens_share, "Ben": bens_share}
    paid = "; ".join(f"{name} wins {chips}" for name, chips in shares.items() if chips)
    return SHOWDOWN.replace("Ana wins 20", paid).replace("Chen ?? ??", f"Chen {VIEWS[view]}")


class Floor(RuleBasedStateMachine):
    """One hand, of which there may be several records. Amounts above zero are due to Ana."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.room = Room(Path(self.folder.name, "room.db"), "create").add(record(20))
        self.share, self.views = 20, 1
        self.standing, self.withdrawn, self.voided = [1], [], None
        self.account = []  # Payments as (amount, why), and what was forgiven as (amount, None).

    def teardown(self):
        problems = self.room.verify().problems
        self.room.close()
        self.folder.cleanup()
        assert problems == ()

    @property
    def owed(self):
        owed, let_go = self.share, {1: 0, -1: 0}
        for amount, why in self.account:
            way = 1 if amount > 0 else -1
            if why:  # What was let go may still be paid.
                revived = min(abs(amount), let_go[way])
                let_go[way] -= revived
                owed -= amount - way * revived
            else:  # No more can be forgiven than is owed.
                forgiven = max(0, min(abs(amount), way * owed))
                let_go[way] += forgiven
                owed -= way * forgiven
        return owed

    def some_record(self, data):
        return data.draw(st.sampled_from(self.standing))

    @precondition(lambda self: not self.voided)
    @rule(data=st.data(), amount=st.sampled_from([5, 20, 200, -5]), why=st.sampled_from("ab"))
    def pay(self, data, amount, why):
        payment = f"Ben:Ana:{amount}" if amount > 0 else f"Ana:Ben:{-amount}"
        ruling = EVE | {"why": why, "payments": [payment]}
        is_due = 0 < amount <= self.owed or self.owed <= amount < 0
        if (amount, why) in self.account and not is_due:
            with pytest.raises(RequestReused):
                replay.rule(self.room, self.some_record(data), **ruling)
        else:
            replay.rule(self.room, self.some_record(data), **ruling)
            self.account.append((amount, why))

    @precondition(lambda self: not self.voided)
    @rule(data=st.data())
    def forgive(self, data):
        forgiven = replay.rule(self.room, self.some_record(data), **EVE).decision.forgiven
        assert sum(debt.amount for debt in forgiven) == abs(self.owed)
        self.account.append((self.owed, None))

    @precondition(lambda self: not self.voided and self.owed)
    @rule()
    def settle(self):
        parties = ("Ben", "Ana") if self.owed > 0 else ("Ana", "Ben")
        replay.settle(self.room, *parties, str(abs(self.owed)), **EVE)
        self.account.append((self.owed, EVE["why"]))

    @precondition(lambda self: not self.voided and self.views < len(VIEWS))
    @rule()
    def enter_it_again(self):
        self.room.add(record(self.share, self.views))
        self.standing.append(self.room.hands()[-1].key)
        self.views += 1

    @precondition(lambda self: not self.voided and self.standing[1:])
    @rule(data=st.data())
    def withdraw(self, data):
        key = self.some_record(data)
        assert replay.void(self.room, key, **EVE, record_only=True).records == (key,)
        self.standing.remove(key)
        self.withdrawn.append(key)

    @precondition(lambda self: not self.voided and self.withdrawn)
    @rule()
    def bring_back(self):
        self.standing.append(self.withdrawn.pop())
        replay.reinstate(self.room, self.standing[-1], **EVE)

    @precondition(lambda self: not self.voided)
    @rule(data=st.data())
    def void(self, data):
        self.voided = self.some_record(data)
        assert replay.void(self.room, self.voided, **EVE).records == tuple(sorted(self.standing))

    @precondition(lambda self: self.voided)
    @rule(data=st.data())
    def undo_the_void(self, data):
        replay.reinstate(self.room, self.some_record(data), **EVE)
        self.voided = None

    @precondition(lambda self: not self.voided and len(self.standing) == 1)
    @rule(share=BENS_SHARES)
    def amend(self, share):
        if share != self.share:
            [corrected] = read_text(record(share), "corrected.hand")
            self.standing = [replay.amend(self.room, self.standing[0], corrected, **EVE).key]
            self.share, self.withdrawn, self.views = share, [], len(VIEWS)

    @invariant()
    def every_answer_agrees(self):
        owed = 0 if self.voided else self.owed
        debts = [(d.payer, d.payee, d.amount) for d in replay.who_owes(self.room).debts]
        parties = ("Ben", "Ana") if owed > 0 else ("Ana", "Ben")
        assert debts == ([(*parties, abs(owed))] if owed else [])
        for key in self.standing:
            assert [player.owed for player in self.room.audit(key).players] == [owed, -owed, 0]


TestFloor = Floor.TestCase
TestFloor.settings = settings(
    max_examples=settings().max_examples // 10, stateful_step_count=14, deadline=None
)
