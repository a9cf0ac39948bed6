"""The end of a hand as the table tells it: a pot with no figure, a chop, or a player who leaves."""

from ledger import events as ev
from ledger.money import Chips
from replay.interpreting.look_ahead import Play
from replay.interpreting.returns import only_blinds_left
from replay.interpreting.table_talk.cards import CardTalk
from replay.interpreting.table_talk.transcript import Transcript
from replay.table.player import Player

_TIP_IN_BIG_BLINDS = 2  # A sum as near as this to a loser's stack is that stack.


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
        """Only one with a claim on the pot can sell it. Anybody else is leaving the game."""
        player = self.table.players[sale.seat]
        if sale.fee or self.table.header.site or self._sells_a_claim(player, sale.amount):
            self.transcript.write(sale)
        else:
            self.left.append((self.transcript.at, ev.LeftTable(player.name, sale.amount)))

    def _sells_a_claim(self, player: Player, price: Chips) -> bool:
        table = self.table
        if not player.live or table.round.live < 2 or 0 < table.pot <= price:
            return False
        wins = [win for _, win in table.noted(ev.Won)]
        called_off = len(table.noted(ev.Cancelled)) > 0
        is_paid = bool(wins or self.awards or table.chopped or called_off)
        is_dealt_out = table.on_last_street and table.round.to_act is None
        counts = [each for each in self.transcript.rest() if isinstance(each, ev.StackCounted)]
        if not (is_paid or is_dealt_out) or any(each.seat == player.seat for each in counts):
            return True
        # A tip, a rebuy or a departure since the last wager shows that the hand is behind them.
        between = [at for at, _ in self._between + self.left]
        if any(table.last_action_at < at < self.transcript.at for at in between):
            return False
        has_won = any(win.seat == player.seat and (win.amount or self.awards) for win in wins)
        if has_won or (is_paid and not any(each.all_in for each in table.order)):
            return False
        chips = player.left + player.uncalled
        return not chips or abs(price - chips) > _TIP_IN_BIG_BLINDS * table.stakes.big_blind
