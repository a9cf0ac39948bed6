"""Cards as the table tells them: a whole board at once, a street by name, or a hand untabled."""

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.events import Event, Seat
from replay.interpreting.table_talk import left_out
from replay.interpreting.table_talk.plan import Plan
from replay.interpreting.table_talk.transcript import Transcript
from replay.table.streets import begins_street


class CardTalk:
    def __init__(self, transcript: Transcript, plan: Plan, gaps: left_out.Gaps) -> None:
        self.transcript, self.table, self.account = transcript, transcript.table, transcript.account
        self.plan, self.gaps = plan, gaps
        self._to_show: dict[Seat, Cards] = {}

    def begin_street(self, event: Event) -> None:
        if begins_street(self.table, event):
            self.gaps.close_round(event)
        self.transcript.write(event)

    def deal(self, dealt: ev.Dealt) -> None:
        table, player = self.table, self.table.players[dealt.seat]
        game, cards = table.game, ev.Dealt(dealt.seat, dealt.down, dealt.up)
        ups = player.up_dealt + len(dealt.up)
        is_last = bool(dealt.down) and player.up_dealt >= game.upcards_by[-1]
        if table.is_stud and (self.account.in_part or self.gaps.checked_down):
            # One line may deal several streets.
            while not table.on_last_street and ups > game.upcards_by[table.street + 1]:
                self.begin_street(ev.StreetBegan())
        is_next = ups > game.upcards_by[table.street] or is_last
        if table.is_stud and is_next and not table.on_last_street:
            self.gaps.close_round(cards)
        self.transcript.write(cards)

    def turn_board(self, board: ev.BoardDealt) -> None:
        table = self.table
        cards = table.deal.new_cards(board)
        by_street = (self.account.in_part or self.gaps.checked_down) and board.board == 1
        while by_street and begins_street(table, board) and not table.betting_omitted:
            size = table.game.streets[table.street + 1].board
            later = [street.board for street in table.game.streets[table.street + 1 :]]
            # Four cards for a flop are a misdeal, unless the record has skipped that round anyway.
            whole = len(cards) == sum(later) or not table.actions or table.round.active < 2
            if not 0 < size < len(cards) <= sum(later) or not whole:
                break
            self.begin_street(ev.BoardDealt(cards[:size]))
            cards = cards[size:]
            board = ev.BoardDealt(cards)
        self.begin_street(board)

    def name_street(self, named: ev.StreetNamed) -> None:
        table, transcript = self.table, self.transcript
        names = [street.name for street in table.game.streets]
        if named.name not in names:
            if named.name is ev.StreetName.PRE_FLOP:
                return
            streets = ", ".join(names)
            raise transcript.question(f"{table.game.name} has no {named.name}; it has {streets}")
        number = names.index(named.name)
        cards_follow = isinstance(transcript.peek(), ev.BoardDealt | ev.Dealt | ev.Burned)
        while table.street < number - cards_follow:
            cards = self._board_to_come(table.game.streets[table.street + 1].board)
            before = table.street
            self.begin_street(ev.BoardDealt(cards) if cards else ev.StreetBegan())
            if table.street == before:
                return

    def _board_to_come(self, size: int) -> Cards:
        """A street's cards, from a board that the record gives later. Otherwise they are unseen."""
        pending, game = self.transcript.pending, self.table.game
        due = sum([street.board for street in game.streets[self.table.street + 1 :]])
        boards = [(n, at, e) for n, (at, e) in enumerate(pending) if isinstance(e, ev.BoardDealt)]
        if not size or len(boards) != 1 or len(boards[0][2].cards) != due:
            return (UNKNOWN,) * size
        place, at, board = boards[0]
        pending[place : place + 1] = [(at, ev.BoardDealt(board.cards[size:]))] * (size < due)
        return board.cards[:size]

    def hold(self, held: ev.Held) -> None:
        table, player = self.table, self.table.players[held.seat]
        cards, first = held.down + held.up, table.game.streets[0]
        is_first = not (player.down_dealt or player.up_dealt or table.street or table.is_stud)
        miscounted = len(cards) != first.down and not (table.game.is_draw or table.is_stud)
        if not player.live:
            self.transcript.write(ev.Mucked(held.seat, cards))
            return
        drawn_from = table.game.is_draw and self.transcript.has_more_betting()
        if is_first and (miscounted or not table.game.is_draw):
            self.transcript.write(ev.Dealt(held.seat, cards))
        elif table.is_stud and len(cards) <= first.down + first.up and not table.actions:
            self.transcript.write(ev.Dealt(held.seat, cards[: first.down], cards[first.down :]))
            cards = ()
        if not (drawn_from and any(isinstance(e, ev.Discarded) for e in self.transcript.rest())):
            self._to_show[held.seat] = cards
        self.gaps.holding.add(held.seat)

    def show(self, shown: ev.Shown) -> None:
        told = self._to_show.pop(shown.seat, ())
        self.gaps.holding.add(shown.seat)
        if self.plan.closed and not self.transcript.has_more_betting():
            self.gaps.close_round(shown, at_showdown=True)
        self.transcript.write(shown if shown.cards else ev.Shown(shown.seat, told))

    def muck(self, muck: ev.Mucked) -> None:
        self._to_show.pop(muck.seat, None)
        self.transcript.write(muck)

    def end_play(self, coming: Event) -> None:
        """Close the betting, and table the hands that the record only named."""
        transcript, table = self.transcript, self.table
        if transcript.has_more_betting() or table.chopped:
            return
        self.gaps.close_round(coming, at_showdown=True)
        # Stud and draw hands that are named whole need no record of each street.
        unseen = self.account.in_part and not table.game.board_size and len(self.gaps.holding) > 1
        for _ in range(table.last_street - table.street if unseen else 0):
            if table.round.active > 1:
                self.begin_street(ev.StreetBegan())
                self.gaps.close_round(coming, at_showdown=True)
        live = transcript.live()
        for player in live if len(live) > 1 else []:
            later = any(_tables_or_mucks(event, player.seat) for event in transcript.rest())
            if player.seat in self._to_show and not later:
                transcript.write(ev.Shown(player.seat, self._to_show.pop(player.seat)))


def _tables_or_mucks(event: Event, seat: Seat) -> bool:
    return isinstance(event, ev.Shown | ev.Mucked) and event.seat == seat
