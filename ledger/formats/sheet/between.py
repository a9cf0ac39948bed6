"""What happens between hands: chips are bought, players come and go, and the stakes change."""

from collections.abc import Callable
from typing import Final, TypeAlias

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Seat
from ledger.formats.sheet.amounts import amount_if_any, begins_amount
from ledger.formats.sheet.draft import Draft, Verb
from ledger.formats.sheet.lexing import is_chinese, key_of
from ledger.formats.sheet.payouts import aside, cashes_out
from ledger.formats.sheet.remarks import BEFORE_A_VERB, LATER
from ledger.formats.sheet.vocabulary import Vocabulary, resembling
from ledger.formats.sheet.words import Ambiguous, Words, is_number
from ledger.money import Chips

# Reads what follows a name and a verb. Whoever has that name may have no seat.
Deed: TypeAlias = Callable[[Words, Draft, str], Event | list[Event]]

_NEXT_HAND: Final = Vocabulary(
    {"next hand|new hand|next deal|下一手|下一手牌|下一局|下一把|下一盘|下一盤": True}
)
_LEAD_INS: Final = Vocabulary({f"{LATER}|然后|各|每人|大家|所有人": True})
_LONGEST_NAME: Final = 4  # Words, or Chinese characters.
_NO_NAMES: Final = frozenset(
    key_of(
        "i you he she it we they who nobody somebody someone everyone everybody all both the a "
        "and then now so also seat dealer player 他 她 我 你"
    )
)
_FOR_TIME: Final = (
    "time|time charge|a time charge|the time charge|in time charges|as a time charge|time fee"
    "|a time fee|table fee|a table fee|seat fee|台费|台費|钟费|鐘費|时间费|时间費|桌费|桌費"
)
_TO_THE_DEALER: Final = "the dealer|dealer|to the dealer|to dealer|荷官|给荷官"
_UP_TO: Final = "to|up to|back to|back up to|到|至"
_AGAIN: Final = "more|more chips|again|in chips"


def is_next_hand(words: Words) -> bool:
    phrase = _NEXT_HAND.phrase_at(words.keys, 0)
    return phrase is not None and words.keys[len(phrase) :] in ((), (":",))


def _chips(words: Words, draft: Draft) -> Chips:
    words.skip("for|with|of|to|:")
    words.skip("another|a further")
    return draft.amount(words)


def _stack(words: Words, draft: Draft) -> Chips | None:
    words.skip("the table|the game|at the table|from the table")
    words.skip(",")
    if words.skip("with|for|and cashes out|and cashes out for|带|帶|带走|帶走"):
        return draft.amount(words)
    return amount_if_any(words, draft.scale)


def _place(words: Words) -> Seat | None:
    if words.skip("in seat|at seat|on seat|seat|座位"):
        return words.number("a seat's number")
    if is_number(words.peek()) and words.peek(1) == "号":
        seat = words.number("a seat's number")
        words.skip("号位|号座|号")
        return seat
    return None


def _sits(words: Words, draft: Draft, name: str) -> Event | list[Event]:
    words.at -= words.keys[words.at - 1] == "seat" and words.keys[words.at - 2] != "a"
    seat = _place(words)
    # One wrong character turns a Chinese wager into sitting down, so a bare figure is not enough.
    key = key_of(name)
    may_be_seated = any(each[: len(key)] == key for each in draft.seats_by_name)
    if seat is None and may_be_seated and begins_amount(words):
        raise BadRecord("to give the stack that they sat down with, put 'with' or '带' before it")
    stack = _stack(words, draft)
    seat = _place(words) if seat is None else seat
    if seat is None or (seat in draft.players and draft.players[seat].name == name):
        return ev.SatDown(name, stack)
    if not draft.carries_over:
        raise Ambiguous(
            "a seat is chosen for the hand to come; write this after 'next hand', or leave out "
            f"the seat's number here and give it as 'seat {seat}:' in that hand"
        )
    return [ev.Seated(seat, name, stack), ev.SatDown(name, stack)]


def _stands(words: Words, draft: Draft, name: str) -> Event:
    """Any other figure than one `with` which they stand may be minutes or hands."""
    words.skip("from the table")
    words.skip(",")
    return ev.StoodUp(name, draft.amount(words) if words.skip("with|带|帶") else None)


def _sits_out(words: Words, draft: Draft, name: str) -> Event:
    if not (draft.carries_over or draft.has_play):
        raise Ambiguous(
            "is that this hand or the next? Put 'sitting out' after the stack in their seat, "
            "or write this after the hand"
        )
    return _stands(words, draft, name)


def leaves(words: Words, draft: Draft, name: str) -> Event:
    return ev.LeftTable(name, _stack(words, draft))


def _buys(words: Words, draft: Draft, name: str, add_on: bool = False) -> Event:
    """One who tops up `to` a figure buys only what they lack of it."""
    words.skip("again")
    if words.skip(_UP_TO):
        return ev.StackChanged(name, draft.amount(words))
    bought = ev.ChipsBought(name, _chips(words, draft), add_on)
    words.skip(_AGAIN)
    return bought


def adds_on(words: Words, draft: Draft, name: str) -> Event:
    return _buys(words, draft, name, add_on=True)


def _tips(words: Words, draft: Draft, name: str) -> Event:
    words.skip(_TO_THE_DEALER)
    tip = ev.ChargePaid(name, _chips(words, draft))
    words.skip(_TO_THE_DEALER)
    return tip


def _pays_time(words: Words, draft: Draft, name: str) -> Event:
    return ev.ChargePaid(name, _chips(words, draft), "time")


def _is_charged(words: Words, draft: Draft, name: str) -> Event:
    amount = draft.amount(words)
    words.skip("for")
    if (kind := words.quoted()) is None and not words.skip(_FOR_TIME):
        raise words.mistake("a kind of charge", "write it as in 'is charged 5 for time'")
    return ev.ChargePaid(name, amount, "time" if kind is None else kind)


def _stack_set(words: Words, draft: Draft, name: str) -> Event:
    was = draft.amount(words) if words.skip("from|从|從") else None
    words.skip("to|改为|改為|改成|到")
    stack = draft.amount(words)
    return ev.StackChanged(name, stack, draft.amount(words) if words.skip("from") else was)


def _name(words: Words) -> str:
    words.skip("to|as|is|:|为|為|成|是")
    if (exact := words.quoted()) is not None:
        return exact
    if not words.left:
        raise words.mistake("a name", "write it last, as in 'new dealer Mo'")
    return words.label(words.find(",", "and"))


def _renamed(words: Words, draft: Draft, name: str) -> Event:
    return ev.Renamed(name, _name(words))


_BUYS_IN: Final = "buys in for|buys in|buy in|bought in for|bought in|买入"
_CASHES_OUT: Final = "cashes out|cash out|cashed out"

# These may be said of somebody whom the sheet has not met.
_OF_ANYBODY: Final[dict[str, Deed]] = {
    "sits down|sit down|sat down|sits|sits in|sits in seat|sits back in|sits back down|joins|joined"
    "|takes a seat|takes seat|comes back|came back|is back|returns to the table"
    "|坐下|入座|上桌|加入|回来|回來|回座|坐": _sits,
    "leaves|leave|left|quits|quit|goes home|went home|racks up|离开|離开|离桌|離桌|离场|離场|離場"
    "|下桌|退出|走|兑现|兌現|兑码|兌码|结账|結賬|結帳|退码": leaves,
    "buys chips|buys|bought|带入|帶入|买码": _buys,
}
_OF_A_PLAYER: Final[dict[str, Deed]] = {
    "rebuys|rebuy|re-buys|re-buy|rebought|re-bought|reloads|reloaded|buys back in|re-enters"
    "|重买|重新买入|再买入|再次买入|再买|补码|补买": _buys,
    "adds on|add on|added on|tops up|top up|topped up|tops up by|tops off|takes the add-on"
    "|加买|加码|增购|增購|加购|加購": adds_on,
    "stands up|stand up|stood up|steps away|takes a break|站起|站起来|站起來|起身|暂离|暫離"
    "|离座|離座": _stands,
    "sits out|sit out|sat out|is sitting out": _sits_out,
    "tips|tip|tipped|tokes|toked|给小费|给小費|付小费|付小費|给荷官小费|小费|小費|打赏|打賞": _tips,
    "pays time|pay time|paid time|pays a time charge|pays the time charge|pays time charge"
    "|付台费|付台費|交台费|交台費|支付台费|台费|台費|付钟费|付时间费|交时间费": _pays_time,
    "is charged|was charged": _is_charged,
    "stack is set|stack set|stack was set|stack is changed|stack changed|stack changes"
    "|stack is corrected|stack corrected|stack is adjusted|stack adjusted|has their stack set"
    "|筹码改为|筹码改為|的筹码改为|的筹码改為|筹码改成|的筹码改成|筹码调整为|的筹码调整为": (
        _stack_set
    ),
    "is renamed|was renamed|renamed|is now called|is now known as|now goes by|changes name"
    "|changes his name|changes her name|changes their name|改名|改名叫|改叫|更名": _renamed,
}
_DEEDS: Final = Vocabulary(_OF_ANYBODY | _OF_A_PLAYER | {_BUYS_IN: _buys, _CASHES_OUT: leaves})


def _name_at(draft: Draft, seat: Seat) -> str:
    if seat not in draft.players:
        raise BadRecord("the house has no seat or stack; begin with a player's name")
    return draft.players[seat].name


def _of_a_seat(deed: Deed) -> Verb:
    return lambda words, draft, seat: deed(words, draft, _name_at(draft, seat))


def _buys_in(words: Words, draft: Draft, seat: Seat) -> Event:
    """Until somebody has acted, the stack that the hand began with includes it."""
    words.skip("again")
    if words.skip(_UP_TO):
        return ev.StackChanged(_name_at(draft, seat), draft.amount(words))
    amount = _chips(words, draft)
    if words.skip("before the deal") or not (words.skip(_AGAIN) or draft.has_play):
        return ev.BoughtIn(seat, amount)
    return ev.ChipsBought(_name_at(draft, seat), amount)


def _cashes_out(words: Words, draft: Draft, seat: Seat) -> Event:
    """In a hand, a sum may be the price of a claim on the pot. Only the replay can tell."""
    if draft.carries_over or not words.left or words.peek() == "with":
        return leaves(words, draft, _name_at(draft, seat))
    return cashes_out(words, draft, seat)


def once_over(deed: Deed, in_play: Verb) -> Verb:
    """For a word that means one thing during a hand, and another once the pot is paid."""

    def verb(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
        return (_of_a_seat(deed) if draft.is_paid else in_play)(words, draft, seat)

    return verb


def _pays(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    start = words.at
    amount = amount_if_any(words, draft.scale)
    if amount is not None and words.skip(_FOR_TIME):
        return ev.ChargePaid(_name_at(draft, seat), amount, "time")
    if amount is not None and draft.carries_over and words.skip("for time"):
        return ev.ChargePaid(_name_at(draft, seat), amount, "time")
    words.at = start
    return aside(-1)(words, draft, seat)


BETWEEN_VERBS: Final[dict[str, Verb]] = {
    phrases: _of_a_seat(deed) for phrases, deed in (_OF_ANYBODY | _OF_A_PLAYER).items()
}
MONEY_VERBS: Final[dict[str, Verb]] = {
    _BUYS_IN: _buys_in,
    _CASHES_OUT: _cashes_out,
    "pays|paid": _pays,
}


def by_name(words: Words, draft: Draft) -> list[Event]:
    """What somebody did who need have no seat in this hand, or nothing if it is no such statement.

    A name in quotes is taken as it stands. A bare one must not look like a slip.
    """
    end = _verb_at(words)
    if end is None:
        return []
    words.at = end
    phrase = _DEEDS.phrase_at(words.keys, end) or ()
    deed, usual = _DEEDS.meanings[phrase], _DEEDS.usual[phrase]
    name, key = words.said(0, end), words.keys[:end]
    if key == ("",):
        if usual in ("buys in for", "cashes out") and key_of(name) in draft.seats_by_name:
            return []
    elif key in draft.visitors:
        name = draft.visitors[key]
    elif not _may_be_a_stranger(words, draft, end, usual):
        return []
    words.at += len(phrase)
    words.skip("了")
    made = deed(words, draft, name)
    words.finish()
    return made if isinstance(made, list) else [made]


def _verb_at(words: Words) -> int | None:
    for at in range(1, min(_LONGEST_NAME + 1, len(words.keys))):
        if _DEEDS.phrase_at(words.keys, at):
            return at
    return None


def _may_be_a_stranger(words: Words, draft: Draft, end: int, verb: str) -> bool:
    key = words.keys[:end]
    if not all(word[:1].isalnum() and word not in _NO_NAMES for word in key):
        return False
    starts, ends = [key[:n] for n in range(1, end + 1)], [key[n:] for n in range(1, end)]
    if any(part in draft.seats_by_name or part in _LEAD_INS.meanings for part in starts):
        return False
    if end > 2 and not is_chinese(key[0]):
        return False
    has_figure = is_chinese(key[0]) and any(map(is_number, key))
    if has_figure or any(p in draft.seats_by_name or p in BEFORE_A_VERB.meanings for p in ends):
        name = words.said(0, end)
        raise Ambiguous(
            f"is '{name}' a newcomer's name? If so, quote it; if not, give the name alone"
        )
    if verb == "sits down" or not draft.players:
        return True
    names = [" ".join(each) for each in draft.seats_by_name]
    is_slip = resembling(" ".join(key), names, 0.75) is not None
    return verb in ("leaves", "cashes out", "buys in for") and not is_slip


def _new_dealer(words: Words, draft: Draft) -> Event:
    return ev.DealerChanged(_name(words))


def takes_over(words: Words) -> list[Event]:
    """`Mo takes over as dealer`."""
    for end in range(1, min(_LONGEST_NAME + 1, len(words.keys))):
        words.at = end
        deals = words.skip(
            "takes over|takes over as dealer|takes over the deal|is the new dealer"
            "|is now the dealer|is now dealing|接任荷官|接替荷官"
        )
        if deals and not words.left:
            return [ev.DealerChanged(words.said(0, end))]
    return []


def _size(words: Words, draft: Draft) -> Chips | None:
    return None if words.skip("?") else draft.amount(words)


def _new_blinds(words: Words, draft: Draft) -> Event:
    words.skip("to|are|:|到|至|为|為|成")
    small = _size(words, draft)
    if not words.skip("/|-|and"):
        raise words.mistake("the big blind", "write both, as in 'blinds go up to 2/4'")
    big, before = _size(words, draft), words.at
    words.skip(",")
    words.skip("with an|with a|with|and")
    if words.skip("ante|antes|ante of|前注|底注"):
        return ev.BlindsChanged(small, big, draft.amount(words))
    if begins_amount(words):
        ante = draft.amount(words)
        if words.skip("ante"):
            return ev.BlindsChanged(small, big, ante)
    words.at = before
    return ev.BlindsChanged(small, big)


def _sets_stack(words: Words, draft: Draft) -> Event:
    """`the floor sets Bea's stack to 300`."""
    name = _name_at(draft, draft.player(words))
    words.skip("stack")
    return _stack_set(words, draft, name)


BETWEEN_OPENINGS: Final[dict[str, Callable[[Words, Draft], Event | list[Event]]]] = {
    "new dealer|the new dealer|dealer changes|dealer change|dealer changed|the dealer changes"
    "|dealer is now|the dealer is now|换荷官|荷官换|荷官改|更换荷官|新荷官": _new_dealer,
    "blinds go up|the blinds go up|blinds up|blinds go|blinds are now|the blinds are now"
    "|blinds now|blinds change|blinds changed|blinds rise|blinds increase|blinds go down"
    "|new blinds|盲注升|盲注涨|盲注漲|盲注改|盲注调整|盲注变|升盲|涨盲|新盲注": _new_blinds,
    "ante goes up|antes go up|the ante goes up|ante is now|the ante is now|new ante|前注改为"
    "|底注改为|前注升到|底注升到": lambda words, draft: ev.BlindsChanged(ante=_chips(words, draft)),
    "floor sets|the floor sets|admin sets|the admin sets|host sets|the host sets": _sets_stack,
    "break logged": lambda words, draft: ev.BreakLogged(),
}
_OPENINGS: Final = Vocabulary(BETWEEN_OPENINGS)


def seems_between_hands(words: Words) -> bool:
    """By its words alone, for cutting a file before anybody is known to be seated."""
    return _verb_at(words) is not None or _OPENINGS.phrase_at(words.keys, 0) is not None
