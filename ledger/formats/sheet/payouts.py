"""What follows a verb of winning, losing or taking chips back."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import evolve

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Outcome, Seat, Share, Spot
from ledger.formats.sheet.amounts import amount_if_any, begins_amount
from ledger.formats.sheet.cards import cards_in
from ledger.formats.sheet.declarations import pushes_out
from ledger.formats.sheet.draft import Draft, Verb
from ledger.formats.sheet.holdings import dealt
from ledger.formats.sheet.numerals import CHINESE_UNITS
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.wagers import spot_in
from ledger.formats.sheet.words import Ambiguous, Words, is_number

_SHARES = Vocabulary(
    {
        "everything|all pots|both pots|both bets|all bets|all the pots|both|it all|all"
        "|the whole pot|the lot"
        "|全部|所有底池|全部底池": Share.EVERY_POT,
        "high|the high|high half|the high half|hi|高牌": Share.HIGH,
        "low|the low|low half|the low half|lo|低牌": Share.LOW,
        "ante|the ante|on ante|on the ante|底注": Share.ANTE,
        "raise|raises|both raises|the raise|the raises|on raise|on the raise|加注": Share.RAISE,
    }
)


_BOTH_BETS = "|".join(
    f"{whose}ante{link} {also}{raises}"
    for whose in ("", "the ", "his ", "her ")
    for link in (" and", ",")
    for also in ("", whose, "both ")
    for raises in ("raise", "raises")
)

_POTS = Vocabulary(
    {
        "main pot|main|center pot|主池": "main",
        "side pot|side|sidepot|边池": "side",
        "pot|底池|彩池|奖池": "any",
    }
)


def pot_in(words: Words) -> int | None:
    """`main pot` is 0, `side pot` and `side pot 1` are 1, and a bare `pot` says nothing."""
    words.skip("the")
    kind = words.choose(_POTS, "a pot")
    if kind == "side":
        words.skip("number")
        return words.number("a pot's number") if is_number(words.peek()) else 1
    return 0 if kind == "main" else None


def wins(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    if words.peek(1)[:1].isdigit() and words.peek(1) not in CHINESE_UNITS:
        words.skip("a|the")
    if not begins_amount(words):
        return _wins_a_pot(words, draft, seat)
    amount = draft.amount(words)
    if words.skip("on") or (draft.banked and words.left and words.peek() != "from"):
        return ev.WagerSettled(seat, spot_in(words), Outcome.WIN, amount)
    words.skip("from|in|的")
    return ev.Won(seat, amount, pot_in(words) if words.left else None)


def _wins_a_pot(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    award = award_in(words, draft, (seat,))
    if words.skip("with") and words.left:
        return [ev.Shown(seat, cards_in(words)), award]
    words.skip(",|:")
    words.skip("of|for|worth")
    if words.left and award.share in (Share.ANTE, Share.RAISE):
        return ev.WagerSettled(seat, Spot(award.share), Outcome.WIN, draft.amount(words))
    return ev.Won(seat, draft.amount(words), award.pot) if words.left else award


def award_in(words: Words, draft: Draft, seats: tuple[Seat, ...]) -> ev.Awarded:
    """Which pot, or which part of one, if the next words say."""
    if words.skip(_BOTH_BETS):
        return ev.Awarded(seats, share=Share.EVERY_POT)
    if words.ahead(2) == ("a", "pot"):
        words.at += 1
    share = words.take(_SHARES) or Share.POT
    words.skip("of|in")
    if words.skip(
        "the hand|hand|it|the rest|the blinds|the blinds and antes|the antes|这手牌|这把|此局"
    ):
        return ev.Awarded(seats, None, share)
    words.skip("the")
    if not _POTS.phrase_at(words.keys, words.at):
        return ev.Awarded(seats, None, share)
    start, pot = words.at, pot_in(words)
    numbered = is_number(words.keys[words.at - 1]) and words.at > start + 1
    if (
        numbered
        and words.keys[words.at - 2] != "number"
        and (not pot or pot > len(draft.players) - 2)
    ):
        pot, words.at = 1, words.at - 1  # There cannot be so many pots, so it is the amount.
    return ev.Awarded(seats, pot, share)


def splits(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    """With nobody else named, it is with all who are left."""
    if draft.banked:
        return settling(Outcome.PUSH)(words, draft, seat)
    if words.skip("the blinds|blinds|盲注"):
        return ev.Chopped()
    award = award_in(words, draft, ())
    words.skip("evenly|equally|up")
    return (
        evolve(award, seats=(seat, *listed(words, draft.player))) if words.skip("with") else award
    )


def listed(words: Words, read: Callable[[Words], Any]) -> tuple[Any, ...]:
    items = [read(words)]
    while words.skip(", and|,|and|和"):
        items.append(read(words))
    return tuple(items)


def takes_back(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("the|his|her|their")
    words.skip("uncalled")
    words.skip("bet|raise|chips|wager|call|rest")
    words.skip("of")
    return ev.BetReturned(seat, draft.amount(words)) if words.left else ev.TookBack(seat)


def takes(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    """`gets` and `takes` may be said of cards, of a pot or of chips that come back."""
    if words.keys[-1] == "back":
        shorter = words.without_last(1)
        shorter.skip("it")
        if draft.banked and shorter.left and not begins_amount(shorter):
            spot, words.at = spot_in(shorter), len(words.keys)
            shorter.finish()
            return ev.WagerSettled(seat, spot, Outcome.PUSH)
        back = takes_back(shorter, draft, seat)
        shorter.finish()
        words.at = len(words.keys)
        return back
    words.skip("down")
    start = words.at
    if words.skip("it down") or words.left == 0:
        return ev.Awarded((seat,))
    is_a_sum = words.left == 1 and is_number(words.peek()) and int(words.peek()) > 10
    if is_a_sum and seat != ev.HOUSE and (draft.banked or len(draft.tabled()) > 1):
        return wins(words, draft, seat)  # The hands are on the table, so it is from the pot.
    if words.left == 1 and is_number(words.peek()):
        raise Ambiguous(
            "is that cards, a pot or a bet that came back? Write 'draws', 'wins' or 'takes back'"
        )
    with suppress(BadRecord):
        return dealt(words, draft, seat)
    words.at = start
    return wins(words, draft, seat)


def settling(outcome: Outcome) -> Verb:
    def settle(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
        if draft.banked and (
            not words.left or words.skip(f"both|everything|all|both bets|{_BOTH_BETS}")
        ):
            return [ev.WagerSettled(seat, spot, outcome) for spot in (Spot.ANTE, Spot.RAISE)]
        if outcome is Outcome.PUSH and not draft.banked and begins_amount(words):
            return pushes_out(words, draft, seat)
        if draft.banked and outcome is Outcome.LOSE:
            return _loses(words, draft, seat)
        if outcome is Outcome.LOSE and (not words.left or words.skip("the pot|the hand")):
            return ev.Commented(words.written())  # Only who was paid can be checked.
        settled = ev.WagerSettled(seat, spot_in(words), outcome)
        return evolve(settled, winnings=draft.amount(words)) if words.skip("paid") else settled

    return settle


def _loses(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    """A figure must be just what was staked, since a bet is lost whole."""
    amount = amount_if_any(words, draft.scale)
    spots = [spot_in(words)] if words.left or amount is None else [Spot.ANTE, Spot.RAISE]
    if amount is None and words.skip("paid"):
        return ev.WagerSettled(seat, spots[0], Outcome.LOSE, draft.amount(words))
    words.skip("of")
    amount = amount_if_any(words, draft.scale) if amount is None else amount
    stakes = dict.fromkeys(spots, 0)
    for event in draft.events:
        if isinstance(event, ev.Wagered | ev.Posted) and event.seat == seat:
            spot = event.spot if isinstance(event, ev.Wagered) else Spot.ANTE
            stakes[spot] = stakes.get(spot, 0) + event.amount
    if amount is not None and amount != sum([stakes[spot] for spot in spots]):
        raise Ambiguous(
            "that is not what was staked, so which bets were taken? "
            "Write 'loses ante' or 'loses raise'"
        )
    return [
        ev.WagerSettled(seat, spot, Outcome.LOSE) for spot in spots if stakes[spot] or not amount
    ]


def cashes_out(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("for")
    amount = draft.amount(words)
    words.skip(",")
    return ev.CashedOut(seat, amount, draft.amount(words) if words.skip("fee|with fee") else 0)


def aside(sign: int) -> Verb:
    def pay(words: Words, draft: Draft, seat: Seat) -> Event:
        amount = draft.amount(words)
        if not words.skip("for") or not words.left:
            raise words.mistake("a reason", "add one, as in 'for insurance'; a pot is 'wins'")
        return ev.PaidAside(seat, sign * amount, words.text())

    return pay
