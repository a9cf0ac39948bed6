"""What follows a verb of betting: a forced bet, a call, a bet or a raise."""

from collections.abc import Callable

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Measure, Move, Post, Seat, Spot
from ledger.formats.sheet.amounts import amount_if_any, begins_amount
from ledger.formats.sheet.draft import Draft, Verb
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words

ALL_IN_WORDS = (
    "all-in|allin|is all in|goes all in|moves all in|shoves|go all in|went all in|moved all in"
    "|are all in|was all in|moves in|shove|shoved|shoves all in|jams|jam|jammed|jams all in"
    "|pushes all in|全下|全押|全压|全进|全推|推全下|梭哈|梭了|梭"
)


_ALL_IN = Vocabulary({f"{ALL_IN_WORDS}|and is all in|and all in|(all in)|and goes all in": True})


_SHARES_OF_THE_POT = Vocabulary(
    {
        "pot|the pot|full pot|the full pot|the size of the pot|满池|底池|一个底池": Move.POT,
        "half pot|half the pot|1/2 pot|half of the pot|半池|半个底池": Move.HALF_POT,
        "the minimum|minimum|min|the min|最小": Move.MINIMUM,
    }
)


_POSTS = Vocabulary(
    {
        "small blind|sb|小盲|小盲注": Post.SMALL_BLIND,
        "big blind|bb|大盲|大盲注": Post.BIG_BLIND,
        "button blind": Post.BUTTON_BLIND,
        "ante|big blind ante|bb ante|button ante|底注|前注": Post.ANTE,
        "straddle|抓头": Post.STRADDLE,
        "kill|kill blind|half kill|full kill": Post.KILL,
        "dead|dead blind|dead small blind": Post.DEAD,
        "entry|in": Post.ENTRY,
    }
)


_SPOTS = Vocabulary(
    {
        "ante|底注": Spot.ANTE,
        "raise|raises|加注": Spot.RAISE,
        "pair-or-suited": Spot.PAIR_OR_SUITED,
        "straight-or-up": Spot.STRAIGHT_OR_UP,
    }
)

_WAGERS_BY_NAME = (("bet",), ("raise",), ("all", "in"), ("shove",))
# In fixed limit, "calls two more" counts bets and not chips.
_COUNTED_IN_BETS = tuple(
    (count, *unit.split())
    for count in ("one", "two", "three")
    for unit in ("more", "cold", "bet", "bets", "more bet", "more bets", "bets cold")
)


def _all_in(words: Words) -> bool:
    if not words.left:
        return False
    words.skip(",")
    if words.take(_ALL_IN):
        return True
    if words.left and _ALL_IN.nearest(words.ahead()):
        raise words.mistake("part of a wager", "did you mean 'all-in'?")
    return False


def _post(words: Words, draft: Draft, seat: Seat, kind: Post) -> ev.Posted | ev.PostedDue:
    if not words.left:
        return ev.PostedDue(seat, kind)
    words.skip("of|for|to")
    return ev.Posted(seat, kind, draft.amount(words), _all_in(words))


def posting(kind: Post) -> Verb:
    return lambda words, draft, seat: _post(words, draft, seat, kind)


def posts(words: Words, draft: Draft, seat: Seat) -> ev.Posted | ev.PostedDue:
    words.skip("the|a|an|his|her|their")
    amount = amount_if_any(words, draft.scale)
    if amount is None:
        return _post(words, draft, seat, words.choose(_POSTS, "a forced bet"))
    words.skip("as the|as a|as")
    kind = words.take(_POSTS)
    all_in = _all_in(words)
    if kind is None and not all_in and words.left:
        raise words.mistake("a forced bet", _POSTS.advice(words.ahead()))
    return ev.Posted(seat, kind or Post.ENTRY, amount, all_in)


def puts_down(words: Words, draft: Draft, seat: Seat) -> Event:
    """Before the deal, `下20` may be a bet as well as a blind, so it must name its kind."""
    posted = posts(words, draft, seat)
    if posted.kind is Post.ENTRY:
        under_way = any(isinstance(e, ev.Dealt | ev.BoardDealt | ev.Action) for e in draft.events)
        if under_way and isinstance(posted, ev.Posted):
            return ev.Bet(seat, posted.amount, posted.all_in)
        raise BadRecord("'下' needs its kind; write '下注' for a bet, or '下小盲' for a blind")
    return posted


def bets(words: Words, draft: Draft, seat: Seat) -> Event:
    if unsized := _with_no_figure(words, draft, seat, Move.BET):
        return unsized
    words.skip("for|with")
    amount = draft.amount(words)
    if words.skip("on"):
        return ev.Wagered(seat, spot_in(words), amount)
    if words.skip("into"):
        draft.amount(words)  # The pot, in passing.
    return ev.Bet(seat, amount, _all_in(words))


def _with_no_figure(words: Words, draft: Draft, seat: Seat, move: Move) -> Event | None:
    """A wager whose size the table knows: the fixed one, the pot, the minimum or all-in."""
    if words.skip("the fixed size") or (not words.left and (draft.may_be_limit or draft.banked)):
        return ev.Moved(seat, move)
    if words.take(_ALL_IN):
        return (
            goes_all_in(words, draft, seat)
            if not words.skip("to")
            else ev.Raised(seat, draft.amount(words), True)
        )
    start = words.at
    words.skip("to|by|到|至")
    share = words.take(_SHARES_OF_THE_POT)
    if share is None:
        words.at = start
        return None
    words.skip(",")
    words.skip("for|to|of")
    if share is Move.POT and words.left and draft.betting is not ev.Betting.NO_LIMIT:
        return ev.Declared(seat, ev.Spoken.POT, draft.amount(words))
    if words.left:  # With no limit to hold it to, the figure is the wager.
        return makes_it(words, draft, seat) if move is Move.RAISE else bets(words, draft, seat)
    return ev.Moved(seat, share)


def raises(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("it|it up")
    if unsized := _with_no_figure(words, draft, seat, Move.RAISE):
        return unsized
    start = words.at
    if words.skip("by or to"):
        return ev.Measured(seat, Measure.RAISE_BY_OR_TO, draft.amount(words))
    if words.skip("to|到|至|up to|to a total of"):
        return makes_it(words, draft, seat)
    is_by, figure = words.skip("by|another"), words.peek()
    amount = draft.amount(words)
    is_by |= words.skip("more|on top")
    if words.skip("to|, to|到"):
        return makes_it(words, draft, seat)
    if words.skip("total|in total"):
        return ev.Raised(seat, amount)
    if draft.banked:
        return ev.Wagered(seat, Spot.RAISE, amount)
    if is_by or draft.may_be_limit:
        return ev.Measured(seat, Measure.RAISE_BY if is_by else Measure.RAISE_BY_OR_TO, amount)
    # `raises 10` is "to 10" in one room and "by 10" in the next.
    did, english = words.written(0, start), words.keys[start - 1].isascii()
    to, by = (
        (f"{did} to", f"{did} by")
        if english
        else (f"{did}到", f"{did.removesuffix('加注').removesuffix('加')}再加")
    )
    gap = " " * english
    raise Ambiguous(
        f"a raise may be to {figure} or by {figure}; "
        f"did you mean '{to}{gap}{figure}' or '{by}{gap}{figure}'?"
    )


def makes_it(words: Words, draft: Draft, seat: Seat) -> Event:
    if draft.may_be_limit and words.left == 2 and words.peek(1) == "bets":
        words.at += 2
        return ev.Moved(seat, Move.RAISE)
    raised = ev.Raised(seat, draft.amount(words), _all_in(words))
    words.skip("to go")
    return raised


def opens(words: Words, draft: Draft, seat: Seat) -> Event:
    """The figure is the whole wager, with or without a blind to raise."""
    if unsized := _with_no_figure(words, draft, seat, Move.RAISE):
        return unsized
    words.skip("to|for|with|at")
    return makes_it(words, draft, seat)


def moves(move: Move) -> Verb:
    return lambda words, draft, seat: (
        makes_it(words, draft, seat) if words.skip("to") else ev.Moved(seat, move)
    )


def calls(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("the bet|the raise|the blind|the big blind|the all-in|the bring-in|the straddle|off")
    if words.peek().endswith("'s") and words.keys[words.at + 1 :] in _WAGERS_BY_NAME:
        words.at = len(words.keys)
    if draft.may_be_limit and words.keys[words.at :] in _COUNTED_IN_BETS:
        words.at = len(words.keys)
    words.skip("the extra|the additional|an extra|another")
    start = words.at
    if words.take(_ALL_IN) and words.left:
        return goes_all_in(words, draft, seat)
    words.at = start
    if words.skip("for less"):
        return ev.Called(seat, None, _all_in(words))
    if words.skip("to|到|至"):
        return ev.Measured(seat, Measure.CALL_TO, draft.amount(words))
    if words.skip("the|for") and begins_amount(words):
        # "The 20" names the bet, and not what the call adds to it.
        return (
            ev.Measured(seat, Measure.CALL_TO, draft.amount(words))
            if words.peek(1) != "more"
            else _called_more(words, draft, seat)
        )
    words.at = start
    return _called_more(words, draft, seat)


def _called_more(words: Words, draft: Draft, seat: Seat) -> Event:
    if words.peek(1) == "more":
        amount = draft.amount(words)
        words.skip("more")
        return ev.Called(seat, amount, _all_in(words))
    return of_any_amount(ev.Called)(words, draft, seat)


def limps(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("for|to")
    return (
        ev.Measured(seat, Measure.CALL_TO, draft.amount(words)) if words.left else ev.Called(seat)
    )


def completes(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("the bet|the blind|the small blind")
    if not words.left:
        return ev.Moved(seat, Move.COMPLETE)
    words.skip("to")
    return ev.Raised(seat, draft.amount(words), _all_in(words), completes=True)


def goes_all_in(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("for less|for more|over the top|for the rest")
    if not words.left:
        return ev.WentAllIn(seat)
    words.skip(",")
    words.skip("for|to|with|for his last|for her last|for their last|到|共")
    amount, player = draft.amount(words), draft.players.get(seat)
    if player and player.stack is not None and words.skip("more"):
        return ev.WentAllIn(seat)  # The stack says how much more.
    return ev.Measured(seat, Measure.ALL_IN_FOR, amount)


def is_already_all_in(words: Words, draft: Draft, seat: Seat) -> Event:
    """It is said of a player at the showdown, whose chips a stated pot may well hold."""
    player = draft.players.get(seat)
    has_pot = any(isinstance(event, ev.PotStated) for event in draft.events)
    own = [each for each in draft.events if isinstance(each, ev.Action) and each.seat == seat]
    is_at_showdown = sum(len(e.cards) for e in draft.events if isinstance(e, ev.BoardDealt)) > 4
    if own and (is_at_showdown or isinstance(own[-1], ev.WentAllIn)):
        return ev.Commented(words.written())
    if player and player.stack and has_pot and not draft.has_betting:
        raise Ambiguous(
            f"does the pot already hold {player.name}'s all-in? If so, leave out the stack; "
            f"if not, write '{player.name} goes all-in' after the pot"
        )
    return goes_all_in(words, draft, seat)


def short_all_in(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip("to|for|at")
    to = draft.amount(words)
    if not words.skip("of"):
        raise words.mistake("the full wager", "write it as in 'is short all-in to 28 of 40'")
    return ev.ShortAllIn(seat, to, draft.amount(words))


def spot_in(words: Words) -> Spot:
    words.skip("on")
    words.skip("the|his|her|their")
    return words.choose(_SPOTS, "a bet against the house")


def wagers(words: Words, draft: Draft, seat: Seat) -> Event:
    amount = draft.amount(words)
    return ev.Wagered(seat, spot_in(words), amount)


def of_any_amount(
    kind: Callable[[Seat, int | None, bool], Event],
) -> Callable[[Words, Draft, Seat], Event]:
    def wager(words: Words, draft: Draft, seat: Seat) -> Event:
        amount, all_in = amount_if_any(words, draft.scale), _all_in(words)
        if amount is None and not all_in and words.left == 1:
            amount = draft.amount(words)
        return kind(seat, amount, all_in)

    return wager


def having_checked(verb: Verb) -> Verb:
    """The check of a check-raise came before the bet, so it needs its own place in the record."""

    def act(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
        told = [e for e in draft.events if isinstance(e, ev.Action | ev.WentAround | ev.BoardDealt)]
        own = [e for e in told if not isinstance(e, ev.Action) or e.seat == seat][-1:]
        has_checked = own == [ev.Checked(seat)] or (own and isinstance(own[0], ev.WentAround))
        # A sheet that leaves its blinds to the table may leave a check to it too.
        faces_a_bet = told[-1:] != own and isinstance(told[-1], ev.Action)
        if not (has_checked or (faces_a_bet and not draft.posted)):
            raise BadRecord("write the check in its own turn, before the bet that this answers")
        return verb(words, draft, seat)

    return act
