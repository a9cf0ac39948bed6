"""The end of a hand as the table tells it: a pot with no figure, a chop, or a player who leaves."""

from ledger import events as ev
from replay.interpreting.look_ahead import Play
from replay.interpreting.returns import only_blinds_left
from replay.interpreting.table_talk.cards import CardTalk
from replay.interpreting.table_talk.transcript import Transcript


class PayoutTalk:
    def __init__(self, transcript: Transcript, cards: CardTalk, between: Play) -> None:
        self.transcript, self.table = transcript, transcript.table
        self._cards, self._between = cards, between
        self.awards: list[tuple[int, ev.Awarded]] = []
        self.left: Play = []  # Those who cashed out of the game.

    def win(self, won: ev.Won) -> None:
        self._cards.end_play(won)
        self.transcript.write(won)

    def award(self, award: ev.Awarded) -> None:
        table = self.table
        if len(award.seats) != 1 and only_blinds_left(table) and not self._cards.gaps.holding:
            self.chop(ev.Chopped())
            return
        self._cards.end_play(award)
        self.awards.append((self.transcript.at, award))
        for seat in award.seats or [player.seat for player in self.transcript.live()]:
            table.note(ev.Won(seat, 0))  # So that the last round is closed as that of a paid hand.

    def chop(self, chop: ev.Chopped) -> None:
        transcript, table = self.transcript, self.table
        while not table.street and (player := table.round.to_act) and not player.put:
            transcript.write(ev.Folded(player.seat))
        if not only_blinds_left(table):
            raise transcript.question(
                "the blinds can be chopped only when all the others have folded, with nothing else "
                "in the pot; for a tie, write 'split the pot'"
            )
        transcript.write(chop)

    def cash_out(self, sale: ev.CashedOut) -> None:
        """One who cashes out once the pot is paid is leaving the game, and has sold no claim."""
        table, player = self.table, self.table.players[sale.seat]
        wins = [win for _, win in table.noted(ev.Won)]
        called_off = len(table.noted(ev.Cancelled)) > 0
        unpaid = not (wins or self.awards or table.chopped or called_off)
        if unpaid or sale.fee or table.header.site:
            self.transcript.write(sale)
            return
        own = [win.amount for win in wins if win.seat == sale.seat]
        back = sum(each.amount for _, each in table.noted(ev.BetReturned) if each.seat == sale.seat)
        whole_stack = sale.amount == player.left + back + sum(own) or own == [0]
        had_a_claim = player.live and table.round.live > 1 and any(p.all_in for p in table.order)
        # A tip or a rebuy since the last wager shows that the hand is behind them.
        moved_on = any(table.last_action_at < at < self.transcript.at for at, _ in self._between)
        if had_a_claim and not (whole_stack or moved_on or self.left):
            self.transcript.write(sale)
        else:
            self.left.append((self.transcript.at, ev.LeftTable(player.name, sale.amount)))
