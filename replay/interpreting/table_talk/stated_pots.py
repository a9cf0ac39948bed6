"""What a stated pot says of the betting that a record leaves out."""

from ledger import events as ev
from ledger.money import Chips
from replay.interpreting.look_ahead import Play
from replay.interpreting.seating import Seating
from replay.interpreting.table_talk.left_out import is_all_in
from replay.interpreting.table_talk.transcript import Transcript


def without_what_the_pots_hold(seating: Seating, play: Play) -> Play:
    """One all-in and its calls make no side pot, so pots that are stated stand for all the betting.

    With stacks to call from, the wagers are taken to be whole, and the pots are only claims.
    """
    stated = {e.pot for _, e in play if isinstance(e, ev.PotStated | ev.SidePotFormed)}
    if not {0, 1} <= stated or any(isinstance(e, ev.Posted | ev.PostedDue) for _, e in play):
        return play
    actions = [event for _, event in play if isinstance(event, ev.Action)]
    all_in = {each.seat for each in actions if is_all_in(each)}
    others = [each for each in actions if each.seat not in all_in]
    calls = [each for each in others if isinstance(each, ev.Called)]
    has_stacks = any(seating.players[each.seat].stack is not None for each in calls)
    if len(all_in) != 1 or len(calls) < len(others) or has_stacks:
        return play
    seating.said_all_in += tuple(all_in)
    return [each for each in play if not isinstance(each[1], ev.Action | ev.Together)]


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
