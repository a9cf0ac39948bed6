"""Puts a hand as the table told it into plain events, which the replay then judges.

It plays the hand through once, since what a word means depends on the table at that moment.
A record that already gives every event in full is left as it is.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any, Final

from attrs import evolve

from ledger import events as ev
from ledger.cards import SUITLESS
from ledger.events import Event, table_talk
from ledger.hand import Hand
from replay.interpreting.house import in_plain_wagers
from replay.interpreting.look_ahead import Play
from replay.interpreting.seating import Seating
from replay.interpreting.table_talk.betting import BettingTalk
from replay.interpreting.table_talk.cards import CardTalk
from replay.interpreting.table_talk.forced_bets import post_due, post_what_nobody_posts
from replay.interpreting.table_talk.left_out import Gaps
from replay.interpreting.table_talk.payouts import PayoutTalk
from replay.interpreting.table_talk.plan import Plan
from replay.interpreting.table_talk.stated_pots import StatedPots, without_what_the_pots_hold
from replay.interpreting.table_talk.stud_faces import with_faces
from replay.interpreting.table_talk.transcript import Transcript
from replay.rules.book import Book
from replay.table.account import AS_WRITTEN, Account, Assumption
from replay.table.player import player_at
from replay.table.streets import finish
from replay.table.table import Table

WRITTEN_BY_PEOPLE: Final = (None, "sheet", "events")
_TAKE_PART: Final = (ev.PostedDue, ev.Held, ev.DealtDown)
_WITH_CARDS: Final = (ev.Dealt, ev.BoardDealt, ev.Shown, ev.Mucked, ev.Discarded, ev.Burned)


class PlainPlay:
    """A hand's `play` in plain events, and the `account` of what it took to make them so."""

    def __init__(self, hand: Hand, seating: Seating, book: Book) -> None:
        self.hand, self.seating, self.play = hand, seating, seating.play
        self.account = AS_WRITTEN
        self.awards: list[tuple[int, ev.Awarded]] = []  # For the settlement to put figures to.
        self.ended: Table | None = None  # The table at the end, if the hand was spelt out.
        self._omits_betting = False
        self._cap: int | None = None
        self._dealt_in: set[ev.Seat] = set()  # Although no plain event of the record says so.
        if hand.source.format in WRITTEN_BY_PEOPLE:
            self._make_plain(book)

    def table(self, book: Book) -> Table:
        """A table that has been told nothing yet."""
        if self.account is AS_WRITTEN:
            return self.seating.table(book)
        book = book if self._cap is None else _with_cap(book, self._cap)
        table = self.seating.table(book)
        if any(not table.players[seat].live for seat in self._dealt_in):
            players = [player_at(seated) for seated in self.seating.players.values()]
            for player in players:
                player.live = table.players[player.seat].live or player.seat in self._dealt_in
            table = Table(table.header, self.seating.game, book, players)
        table.account, table.betting_omitted = self.account, self._omits_betting
        return table

    def _make_plain(self, book: Book) -> None:
        hand, game = self.hand, self.seating.game
        is_log = hand.is_site_log
        account = Account()
        if hand.header.dealer and hand.header.button is None and not is_log:
            self._give_a_playing_dealer_the_button(account)
        table = self.seating.table(book)
        if game.is_stud and not is_log:
            self.play = with_faces(hand, self.play, game, account)
        if not is_log and any(type(event) in table_talk.KINDS for _, event in self.play):
            self.play = without_what_the_pots_hold(self.seating, self.play)
        events = [event for _, event in self.play]
        account.has_suitless = any(map(_has_suitless, events))
        is_talk = any(type(event) in table_talk.KINDS for event in events)
        if game.is_banked:
            self._leave_the_house_game()
            self.play = in_plain_wagers(hand, self.play, account, is_talk)
        if game.is_banked or (is_log and not is_talk):
            self.account = account if account.has_suitless or account.outright else AS_WRITTEN
            self._omits_betting = table.betting_omitted
            return
        plan = Plan(table, events, is_talk)
        if not (is_talk or plan.changes_anything or account.has_suitless or account.assumptions):
            return
        self.account, self._omits_betting = account, plan.omits_betting
        if plan.lacks_stakes:
            account.unposted = "the betting answers a blind, but the record gives no blinds"
        account.in_part, account.blinds_gathered = plan.in_part, plan.gathered
        self._cap = next((e.raises for e in events if isinstance(e, ev.CapStated)), None)
        self._dealt_in = {e.seat for e in events if isinstance(e, _TAKE_PART)}
        if plan.posts_blinds and not plan.deals_unseen_hands:
            self._dealt_in |= {
                s for s, each in self.seating.players.items() if not each.sitting_out
            }
        transcript = Transcript(hand, self.table(book), self.play)
        payouts = _spell_out(transcript, plan, self.seating)
        self.play, self.awards, self.ended = transcript.play, payouts.awards, transcript.table
        self._let_leave(payouts.left)

    def _give_a_playing_dealer_the_button(self, account: Account) -> None:
        """Only where nothing else says whose the blinds were."""
        header, players = self.seating.header, self.seating.players.values()
        posts = any(isinstance(event, ev.Posted | ev.PostedDue) for _, event in self.play)
        for player in players if header.big_blind and not posts else ():
            if player.name.casefold() == (header.dealer or "").casefold():
                self.seating.header = evolve(header, button=player.seat)
                words = f"{player.name} deals, and so is taken to have the button"
                account.assumptions.append(Assumption(0, words, False))

    def _let_leave(self, left: Play) -> None:
        self.seating.between = sorted(self.seating.between + left, key=itemgetter(0))

    def _leave_the_house_game(self) -> None:
        """There is no pot to sell a claim on, so whoever cashes out is leaving."""
        players, left = self.seating.players, dict[int, Event]()
        for at, event in self.play:
            if isinstance(event, ev.CashedOut) and event.seat in players and not event.fee:
                left[at] = ev.LeftTable(players[event.seat].name, event.amount)
        self.play = [each for each in self.play if each[0] not in left]
        self._let_leave(list(left.items()))


def _spell_out(transcript: Transcript, plan: Plan, seating: Seating) -> PayoutTalk:
    """Hands each event of the record to the part that knows what it comes to."""
    table, gaps = transcript.table, Gaps(transcript, plan.closed, plan.is_talk)
    cards, pots = CardTalk(transcript, plan, gaps), StatedPots(transcript, seating.said_all_in)
    betting = BettingTalk(transcript, plan, gaps, cards)
    payouts = PayoutTalk(transcript, cards, seating.between)
    by_kind: dict[type, Callable[[Any], None]] = {
        ev.PostedDue: lambda post: post_due(transcript, table.players[post.seat], post.kind),
        ev.SmallBlindDead: lambda _: None,
        ev.CapStated: lambda _: None,
        ev.YetToAct: lambda said: gaps.yet_to_act.add(said.seat),
        ev.JumpedIn: betting.jump_in,
        ev.WentAround: betting.go_around,
        ev.Together: betting.put_in_turn,
        ev.BetReturned: betting.take_back,
        ev.TookBack: betting.take_back,
        ev.StreetNamed: cards.name_street,
        ev.BoardDealt: cards.turn_board,
        ev.Dealt: cards.deal,
        ev.DealtDown: cards.deal,
        ev.Discarded: cards.begin_street,
        ev.StreetBegan: cards.begin_street,
        ev.Held: cards.hold,
        ev.Shown: cards.show,
        ev.Mucked: cards.muck,
        ev.PotStated: pots.state,
        ev.SidePotFormed: pots.state_side_pot,
        ev.Won: payouts.win,
        ev.Awarded: payouts.award,
        ev.Chopped: payouts.chop,
        ev.CashedOut: payouts.cash_out,
    }
    if transcript.pending:
        transcript.at = transcript.pending[-1][0]
        post_what_nobody_posts(transcript, plan)
    while transcript.pending:
        event = transcript.take()
        if isinstance(event, ev.Action):
            betting.act(event)
        else:
            by_kind.get(type(event), transcript.write)(event)
    if plan.closed:
        cards.end_play(ev.Showdown())
    finish(table)
    if not payouts.awards:
        pots.count_unrecorded_chips()
    return payouts


@lru_cache(maxsize=64)
def _with_cap(book: Book, raises: int) -> Book:
    citations = {**book.citations, "raise_cap": "the cap that the record states"}
    return evolve(book, raise_cap=raises, two_round_raise_cap=None, citations=citations)


def _has_suitless(event: Event) -> bool:
    if not isinstance(event, _WITH_CARDS):
        return False
    cards = event.down + event.up if isinstance(event, ev.Dealt) else event.cards
    return not SUITLESS.isdisjoint(cards)
