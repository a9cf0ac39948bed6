"""What a stated pot says of the betting that a record leaves out."""

from ledger import events as ev
from ledger.money import Chips
from replay.interpreting.table_talk.transcript import Transcript


class StatedPots:
    def __init__(self, transcript: Transcript, all_in: tuple[ev.Seat, ...]) -> None:
        self._all_in = all_in  # Who is only said to be.
        self.transcript, self.table, self.account = transcript, transcript.table, transcript.account

    def state(self, stated: ev.PotStated) -> None:
        """Where betting is left out, what the pot holds beyond the wagers came from that."""
        transcript, table, account = self.transcript, self.table, self.account
        has_gaps = account.has_gaps or account.any_order or not table.actions
        if stated.pot and account.carried and not (table.actions or transcript.has_more_betting()):
            others = tuple([p.seat for p in transcript.live() if p.seat not in self._all_in])
            if stated.pot == 1 and len(self._all_in) == 1 and len(others) > 1:
                self.state_side_pot(ev.SidePotFormed(1, stated.amount, others))
                return
            raise transcript.question(
                "who is in that side pot? Name them, as in 'side pot is 500 between Ana and Ben'"
            )
        if stated.pot or stated.after_rake or not (account.in_part and has_gaps):
            transcript.write(stated)
            return
        puts = sorted([0, 0, *[player.put for player in table.order]])
        uncalled = 0 if transcript.has_more_betting() or not table.actions else puts[-1] - puts[-2]
        known = table.pot - uncalled
        if stated.pot == 0 and table.actions:
            transcript.write(stated)  # Of several pots, so it is only a claim.
        elif stated.amount >= known:
            self._carry(stated.amount - known)
        elif account.any_order and not account.carried:
            self._carry(stated.amount)  # It is too small to hold the all-ins, so it came before.
        else:
            transcript.write(stated)

    def state_side_pot(self, side: ev.SidePotFormed) -> None:
        """With no betting to build it from, a side pot is as the record gives it."""
        is_news = self.account.carried and not (
            self.table.actions or self.transcript.has_more_betting()
        )
        if side.pot and side.eligible and is_news:
            self.account.side_pots.append((side.amount, side.eligible))
            self._carry(side.amount)
        else:
            self.transcript.write(side)

    def _carry(self, chips: Chips) -> None:
        if self.account.pot_unknown:
            self.account.pot_unknown, self.account.pot_told_at = False, self.transcript.at
        self.account.carried += chips
        if chips:
            self.transcript.write(ev.HouseMoneyAdded(chips))
            stacks = ", and the stacks are as they stood after it" * (not self.table.actions)
            money = self.table.money(chips)
            self.transcript.assume(f"{money} of the pot comes from earlier betting{stacks}", True)

    def count_unrecorded_chips(self) -> None:
        """With no pot stated, a payout is the only word on what the missing betting came to."""
        table = self.table
        paid = sum(win.amount for _, win in table.noted(ev.Won))
        paid += sum(rake.amount for _, rake in table.noted(ev.Raked))
        if self.account.pot_unknown and paid > table.pot:
            self._carry(paid - table.pot)
