"""What may follow a player's name: a verb, and the rest of its statement."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import evolve

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.errors import BadRecord
from ledger.events import Event, Outcome, Post, Seat, Spot
from ledger.formats.sheet.amounts import amount_if_any
from ledger.formats.sheet.cards import cards_in, some_cards
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Words, is_number

Verb: TypeAlias = Callable[[Words, Draft, Seat], Event | list[Event]]

_ALL_IN_WORDS = "all-in|allin|is all in|goes all in|moves all in|shoves|全下|全押|梭哈|梭了|梭"
_ALL_IN = Vocabulary({f"{_ALL_IN_WORDS}|and is all in|and all in|(all in)": True})
_POSTS = Vocabulary(
    {
        "small blind|sb|小盲|小盲注": Post.SMALL_BLIND,
        "big blind|bb|大盲|大盲注": Post.BIG_BLIND,
        "button blind": Post.BUTTON_BLIND,
        "ante|big blind ante|bb ante|button ante|底注|前注": Post.ANTE,
        "straddle": Post.STRADDLE,
        "kill|kill blind|half kill|full kill": Post.KILL,
        "dead|dead blind|dead small blind": Post.DEAD,
        "entry|in": Post.ENTRY,
    }
)
_SPOTS = Vocabulary(
    {
        "ante": Spot.ANTE,
        "raise|raises": Spot.RAISE,
        "pair-or-suited": Spot.PAIR_OR_SUITED,
        "straight-or-up": Spot.STRAIGHT_OR_UP,
    }
)
FACES = Vocabulary({"up|face up|明牌|明": True, "down|face down|暗牌|暗|底牌": False})
_POTS = Vocabulary({"main pot|main|主池": "main", "side pot|side|边池": "side", "pot|底池": "any"})


def pot_in(words: Words) -> int | None:
    """`main pot` is 0, `side pot` and `side pot 1` are 1, and a bare `pot` says nothing."""
    words.skip("the")
    kind = words.choose(_POTS, "a pot")
    if kind == "side":
        return words.number("a pot's number") if is_number(words.peek()) else 1
    return 0 if kind == "main" else None


def dealt(words: Words, draft: Draft, seat: Seat) -> Event:
    """Cards are face down until the word `up`."""
    cards: dict[bool, Cards] = {False: (), True: ()}
    while True:
        up = bool(words.take(FACES))
        end = words.find("up", "down", "face", "明", "暗", "底")
        if end == words.at and words.left:
            raise words.mistake("a card", "write the down cards, then 'up' and the up cards")
        cards[up] += some_cards(words, end)
        if not words.left:
            return ev.Dealt(seat, cards[False], cards[True])
        if words.ahead() in (("up",), ("明", "牌")) and not cards[True]:
            word = words.written(words.at)
            raise BadRecord(f"'{word}' goes before the face-up cards, as in 'Ks {word} 9h'")


def _all_in(words: Words) -> bool:
    if not words.left:
        return False
    words.skip(",")
    if words.take(_ALL_IN):
        return True
    if words.left and _ALL_IN.nearest(words.ahead()):
        raise words.mistake("part of a wager", "did you mean 'all-in'?")
    return False


def _post(words: Words, draft: Draft, seat: Seat, kind: Post) -> ev.Posted:
    words.skip("of|for|to")
    return ev.Posted(seat, kind, draft.amount(words), _all_in(words))


def _posting(kind: Post) -> Verb:
    return lambda words, draft, seat: _post(words, draft, seat, kind)


def _posts(words: Words, draft: Draft, seat: Seat) -> ev.Posted:
    words.skip("the|a|an")
    amount = amount_if_any(words, draft.scale)
    if amount is None:
        return _post(words, draft, seat, words.choose(_POSTS, "a forced bet"))
    words.skip("as the|as a|as")
    kind = words.take(_POSTS)
    all_in = _all_in(words)
    if kind is None and not all_in and words.left:
        raise words.mistake("a forced bet", _POSTS.advice(words.ahead()))
    return ev.Posted(seat, kind or Post.ENTRY, amount, all_in)


def _puts_down(words: Words, draft: Draft, seat: Seat) -> Event:
    """`下20` alone may be a bet as well as a blind, so it must name its kind."""
    posted = _posts(words, draft, seat)
    if posted.kind is Post.ENTRY:
        raise BadRecord("'下' needs its kind; write '下注' for a bet, or '下小盲' for a blind")
    return posted


def _bets(words: Words, draft: Draft, seat: Seat) -> Event:
    amount = draft.amount(words)
    if words.skip("on"):
        return ev.Wagered(seat, _spot(words), amount)
    return ev.Bet(seat, amount, _all_in(words))


def _raises(words: Words, draft: Draft, seat: Seat) -> Event:
    all_in = bool(words.take(_ALL_IN))
    start = words.at
    if not words.skip("to|到|至"):
        # `raises 10` is "to 10" in one room and "by 10" in the next.
        words.skip("by")
        figure = words.peek()
        draft.amount(words)
        if not words.skip("to"):
            to = " to " if words.keys[start - 1].isascii() else "到"
            raise BadRecord(
                f"a raise needs its total for the street; did you mean "
                f"'{words.written(0, start)}{to}{figure}'? If it was by {figure}, add the call"
            )
    return ev.Raised(seat, draft.amount(words), _all_in(words) or all_in)


def _completes(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("to")
    return ev.Raised(seat, draft.amount(words), _all_in(words), completes=True)


def _goes_all_in(words: Words, draft: Draft, seat: Seat) -> Event:
    kinds = "'bets {0} all-in', 'calls {0} all-in' or 'raises to {0} all-in'"
    if not words.keys[words.at - 1].isascii():
        kinds = "'下注{0}全下', '跟注{0}全下' or '加注到{0}全下'"
    if words.skip("for|to|with") or any(map(str.isdigit, words.peek())):
        raise BadRecord(
            "an all-in with an amount needs its kind; "
            f"did you mean {kinds.format(words.peek()[:40])}? Or leave the amount out"
        )
    return ev.WentAllIn(seat)


def _short_all_in(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("to|for|at")
    to = draft.amount(words)
    if not words.skip("of"):
        raise words.mistake("the full wager", "write it as in 'is short all-in to 28 of 40'")
    return ev.ShortAllIn(seat, to, draft.amount(words))


def _folds(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    if words.skip("showing|and shows"):
        return [ev.Folded(seat), ev.Shown(seat, some_cards(words))]
    return ev.Folded(seat)


def _draws(words: Words, draft: Draft, seat: Seat) -> list[Event]:
    """To draw two is to throw two as well, unless the discard has been stated."""
    cards = some_cards(words)
    thrown = (
        [] if cards and seat in draft.drawing else [ev.Discarded(seat, (UNKNOWN,) * len(cards))]
    )
    return [*thrown, ev.Dealt(seat, cards)] if cards else [*thrown]


def _spot(words: Words) -> Spot:
    words.skip("on")
    words.skip("the")
    return words.choose(_SPOTS, "a bet against the house")


def _wagers(words: Words, draft: Draft, seat: Seat) -> Event:
    amount = draft.amount(words)
    return ev.Wagered(seat, _spot(words), amount)


def _wins(words: Words, draft: Draft, seat: Seat) -> Event:
    amount = draft.amount(words)
    if words.skip("on"):
        return ev.WagerSettled(seat, _spot(words), Outcome.WIN, amount)
    words.skip("from|in")
    return ev.Won(seat, amount, pot_in(words) if words.left else None)


def _settling(outcome: Outcome) -> Verb:
    def settle(words: Words, draft: Draft, seat: Seat) -> Event:
        settled = ev.WagerSettled(seat, _spot(words), outcome)
        return evolve(settled, winnings=draft.amount(words)) if words.skip("paid") else settled

    return settle


def _cashes_out(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("for")
    amount = draft.amount(words)
    words.skip(",")
    return ev.CashedOut(seat, amount, draft.amount(words) if words.skip("fee|with fee") else 0)


def _aside(sign: int) -> Verb:
    def pay(words: Words, draft: Draft, seat: Seat) -> Event:
        amount = draft.amount(words)
        if not words.skip("for") or not words.left:
            raise words.mistake("a reason", "add one, as in 'for insurance'; a pot is 'wins'")
        return ev.PaidAside(seat, sign * amount, words.text())

    return pay


def _plain(kind: Callable[[Seat], Event]) -> Verb:
    return lambda words, draft, seat: kind(seat)


def _of_amount(kind: Callable[[Seat, int], Event]) -> Verb:
    return lambda words, draft, seat: kind(seat, draft.amount(words))


def _of_any_amount(kind: Callable[[Seat, int | None, bool], Event]) -> Verb:
    def wager(words: Words, draft: Draft, seat: Seat) -> Event:
        amount, all_in = amount_if_any(words, draft.scale), _all_in(words)
        if amount is None and not all_in and words.left == 1:
            amount = draft.amount(words)
        return kind(seat, amount, all_in)

    return wager


VERBS: Vocabulary[Verb] = Vocabulary(
    {
        "folds|fold|folded|弃牌|盖牌|不跟|放弃": _folds,
        "checks|check|checked|过牌|让牌|过": _plain(ev.Checked),
        "calls|call|called|跟注|跟": _of_any_amount(ev.Called),
        "bets|bet|下注": _bets,
        "raises|raise|raised|re-raises|reraises|加注": _raises,
        "completes|complete|completed|completes it": _completes,
        f"{_ALL_IN_WORDS}|shows hand|show hand|showhand": _goes_all_in,
        "antes|ante|anted|底注|前注": _posting(Post.ANTE),
        "posts|post|posted": _posts,
        "下": _puts_down,
        "straddles|straddle": _posting(Post.STRADDLE),
        "brings in|bring in|brought in|brings in for|brings it in|brings it in for": (
            _of_any_amount(ev.BroughtIn)
        ),
        "shows|show|showed|tables|亮牌|开牌": lambda words, _, seat: ev.Shown(
            seat, cards_in(words)
        ),
        "mucks|muck|mucked|mucks hand": lambda words, _, seat: ev.Mucked(seat, cards_in(words)),
        "discards|discard|discarded": lambda words, _, seat: ev.Discarded(seat, some_cards(words)),
        "draws|draw|drew|换牌": _draws,
        "stands pat|stand pat|stood pat|pats": _plain(lambda seat: ev.Discarded(seat, ())),
        "is dealt": dealt,
        "takes back|take back|took back|gets back|退回|收回": _of_amount(ev.BetReturned),
        "wins|win|won|collects|collected|赢|赢得": _wins,
        "wagers|wager|wagered": _wagers,
        "pushes|push|pushed": _settling(Outcome.PUSH),
        "loses|lose|lost": _settling(Outcome.LOSE),
        "buys in for|buys in|bought in for|bought in|买入": _of_amount(ev.BoughtIn),
        "cashes out|cash out|cashed out": _cashes_out,
        "pays|paid": _aside(-1),
        "receives|received|is paid": _aside(1),
        "ends with|finishes with": _of_amount(ev.StackCounted),
        "is short all-in|short all in": _short_all_in,
    }
)
