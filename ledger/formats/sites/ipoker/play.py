"""From one `<game>` to events."""

import re
from collections.abc import Callable
from functools import lru_cache

from attrs import Factory, define

from ledger.errors import BadRecord
from ledger.events import CutShort, Folded, Post, Posted, Raised, Seat, Shown
from ledger.formats.builder import Builder, build, posting
from ledger.formats.format import stray_play
from ledger.formats.sites.ipoker.markup import Tag, is_game, tags_in
from ledger.formats.sites.ipoker.settings import session_settings, set_scene
from ledger.formats.sites.shared.absences import QuietAbsences
from ledger.hand import Reading, Source, legible
from ledger.money import Chips, parse_chips

_SUIT_FIRST = re.compile(r"\b([CDHS])(10|[2-9TJQKA])\b", re.IGNORECASE)
_ESCAPED_SIGN = re.compile(r"\\x[0-9a-f]{2}")
_PLAY = re.compile(r"<(?:action|player|round) ")


@define
class Round:
    cards: list[Tag] = Factory(list)
    actions: list[Tag] = Factory(list)


@define
class Game:
    """A hand's tags, sorted by what they are for."""

    settings: dict[str, str] = Factory(dict)
    players: list[Tag] = Factory(list)
    rounds: list[Round] = Factory(list)
    strange: list[Tag] = Factory(list)
    code: str | None = None
    closed: bool = False
    last_line: int = 0


def _gather(text: str, line: int) -> Game:
    game, name = Game(), ""
    for tag in tags_in(text, line):
        name = tag.name
        if name == "action" and game.rounds:
            game.rounds[-1].actions.append(tag)
        elif name == "cards" and game.rounds:
            game.rounds[-1].cards.append(tag)
        elif name == "player":
            game.players.append(tag)
        elif name == "round":
            game.rounds.append(Round())
        elif name == "game":
            game.code = tag.attributes.get("gamecode")
        elif name == "/game":
            game.closed = True
        elif not name or (name[0] != "/" and (game.rounds or name in ("action", "cards"))):
            game.strange.append(tag)
        elif tag.text:
            game.settings[name] = tag.text
        game.last_line = tag.line
    if game.rounds and not game.closed:
        _set_aside_loose_ends(game, among_cards=name == "cards")
    return game


def _set_aside_loose_ends(game: Game, among_cards: bool) -> None:
    """A cut may fall among a player's cards, or take an action that was written out of order."""
    last = game.rounds[-1]
    if among_cards:
        game.strange.append(last.cards.pop())
    numbers = {_whole(tag, "no") for round in game.rounds for tag in round.actions}
    gap = min(n + 1 for n in numbers | {0} if n + 1 not in numbers)
    game.strange += [tag for tag in last.actions if _whole(tag, "no") > gap]
    last.actions = [tag for tag in last.actions if _whole(tag, "no") < gap]


class IPokerHand(QuietAbsences):
    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.hidden: dict[Seat, bool] = {}  # For each hand dealt: is any of its cards unknown?

    def chips(self, text: str) -> Chips:
        return _chips(text, self.scale)

    def big_blind(self, seat: Seat, amount: str) -> None:
        """One action type also serves for straddles, and for posts by those who join."""
        chips, header, first = self.chips(amount), self.header, self.poster_of(Post.BIG_BLIND)
        if first is None:
            if chips == header.get("big_bet") and header.get("small_bet") in self.wagers.values():
                # This limit table is named for its blinds, where most are for their bets.
                header.update(small_blind=header.pop("small_bet"), big_blind=header.pop("big_bet"))
            self.post(seat, Post.BIG_BLIND, chips)
            return
        full = header.get("big_blind") or header.get("small_bet") or self.wagers.get(first, chips)
        if chips >= 2 * full:
            self.post(seat, Post.STRADDLE, chips)
        else:
            if seat != self.poster_of(Post.SMALL_BLIND):
                self.wagers.pop(seat, None)  # Beside a big blind, a missed small one is dead.
            self.post_both_blinds(seat, amount)

    def open(self, seat: Seat, amount: str) -> None:
        """A "bet" over a bring-in completes it."""
        if self.street == 0 and self.is_stud and self.wagers and not self.wagers.get(seat):
            self.complete(seat, amount)
        else:
            self.put_in(seat, amount, all_in=False)

    @property
    def is_stud(self) -> bool:
        return "stud" in self.header["game"] or self.header["game"] == "razz"


@lru_cache(maxsize=1 << 12)
def _chips(text: str, scale: int) -> Chips:
    """No amount has three decimals, so `1.500` is always fifteen hundred."""
    if "&" in text:
        raise BadRecord(f"'{text[:40]}' is not an amount: XML entities are never expanded")
    return parse_chips(_ESCAPED_SIGN.sub("", text), scale)


SMALL_BLIND, BIG_BLIND, ALL_IN, ANTE = "1", "2", "7", "15"
ACTIONS: dict[str, Callable[..., None]] = {
    "0": lambda hand, seat, _: hand.fold(seat),
    SMALL_BLIND: posting(Post.SMALL_BLIND),
    BIG_BLIND: IPokerHand.big_blind,
    "3": Builder.call,
    "4": lambda hand, seat, _: hand.check(seat),
    "5": IPokerHand.open,
    "6": Builder.raise_adding,
    ALL_IN: Builder.put_in,
    ANTE: posting(Post.ANTE),
    "16": Builder.bring_in,
    "23": Builder.raise_to,
}
SEAT_NOTICES = ("8", "9")  # A player sits out, or waits for the big blind.
_BEFORE_THE_DEAL = (ANTE, *SEAT_NOTICES)


def _whole(tag: Tag, attribute: str) -> int:
    text = tag.attributes.get(attribute, "")
    if not (text.isascii() and text.isdigit() and len(text) < 7):
        raise BadRecord(f"<{tag.name}> needs a whole number as its '{attribute}'", tag.line)
    return int(text)


def _quote(tag: Tag) -> str:
    attributes = "".join(f' {key}="{value}"' for key, value in tag.attributes.items())
    return f"<{tag.name}{attributes}>{tag.text}" if tag.name else tag.text


@lru_cache(maxsize=1 << 12)
def _rank_first(cards: str) -> str:
    return _SUIT_FIRST.sub(r"\2\1", cards)


def _seat_players(hand: IPokerHand, players: list[Tag], leavers: set[str | None]) -> None:
    for tag in players:
        hand.line, seat, name = tag.line, _whole(tag, "seat"), tag.attributes["name"]
        hand.sit(seat, name, tag.attributes.get("chips"), name in leavers)
        if tag.attributes.get("dealer") == "1" and not hand.is_stud:
            hand.header["button"] = seat


def _deal(hand: IPokerHand, tags: list[Tag]) -> None:
    if hand.is_stud and hand.hidden and any(tag.attributes.get("player") for tag in tags):
        hand.next_street()
    streets: list[str | None] = []
    for tag in tags:
        hand.line = tag.line
        cards = _rank_first(tag.text)
        if name := tag.attributes.get("player"):
            if (seat := hand.seats.get(name)) is None:
                hand.unread(_quote(tag), f"'{name}' is not seated at this table")
                continue
            hand.hidden[seat] = hand.hidden.get(seat) or not cards or "X" in cards.upper()
            hand.deal(seat, cards)
        elif cards:
            streets.append(tag.attributes.get("type"))
            run = tag.attributes.get("board", "").removeprefix("board")
            run = run or str(streets.count(streets[-1]))
            if run not in ("1", "2", "3"):
                raise BadRecord("a hand has at most three boards")
            hand.deal_board(cards, None if run == "1" else run)


def _leavers(rounds: list[Round]) -> set[str | None]:
    """Players who did no more than ante before they sat out, and so were dealt nothing."""
    tags = [tag.attributes for round in rounds for tag in round.actions + round.cards]
    if noticed := {tag.get("player") for tag in tags if tag.get("type") in SEAT_NOTICES}:
        noticed -= {tag.get("player") for tag in tags if tag.get("type") not in _BEFORE_THE_DEAL}
    return noticed


def _forced_bet(hand: IPokerHand, name: str, tags: list[Tag]) -> Post | None:
    """An all-in among the forced bets stands for the one that is missing."""
    kinds = {tag.attributes.get("type") for tag in tags}
    if not kinds <= {SMALL_BLIND, BIG_BLIND, ALL_IN, *_BEFORE_THE_DEAL} or kinds == {ALL_IN}:
        return None
    if ANTE in kinds and not hand.has(Posted, hand.seat_of(name)):
        return Post.ANTE
    if SMALL_BLIND in kinds or hand.poster_of(Post.SMALL_BLIND) is not None:
        return Post.BIG_BLIND
    return Post.SMALL_BLIND


def _act(hand: IPokerHand, tags: list[Tag], leavers: set[str | None]) -> None:
    for tag in sorted(tags, key=lambda tag: _whole(tag, "no")):
        kind, name = tag.attributes.get("type", ""), tag.attributes.get("player", "")
        hand.line = tag.line
        if kind == ANTE and name in leavers:
            hand.post(hand.seat_of(name), Post.DEAD, hand.chips(tag.attributes.get("sum", "")))
        elif kind == ALL_IN and not hand.hidden and (forced := _forced_bet(hand, name, tags)):
            posting(forced)(hand, hand.seat_of(name), tag.attributes.get("sum", ""), all_in=True)
        elif kind in ACTIONS:
            ACTIONS[kind](hand, hand.seat_of(name), tag.attributes.get("sum", ""))
        elif kind not in SEAT_NOTICES:
            hand.unread(_quote(tag), f"action type '{kind}' is not one that floorcall knows")


def _check_numbering(hand: IPokerHand, rounds: list[Round]) -> None:
    actions = {int(tag.attributes["no"]): tag for round in rounds for tag in round.actions}
    for number, tag in actions.items():
        if number > 1 and number - 1 not in actions:
            hand.line = tag.line
            hand.unread(_quote(tag), f"action {number - 1}, which comes before this, is missing")


def _settle(hand: IPokerHand, players: list[Tag]) -> None:
    """Hands that were shown down are written out where they were dealt."""
    live = hand.hidden.keys() - {event.seat for event in hand.events if type(event) is Folded}
    for tag in players:
        hand.line, seat = tag.line, hand.seats[tag.attributes["name"]]
        if seat in live and len(live) > 1 and not hand.hidden[seat]:
            hand.add(Shown(seat))
    for tag in players:
        hand.line, seat = tag.line, hand.seats[tag.attributes["name"]]
        # The client miscounts the forced bet of a player who goes on to raise.
        miscounted = hand.has(Raised, seat) and hand.has(Posted, seat)
        if not miscounted and (bet := tag.attributes.get("bet")):
            hand.restate_put_in(seat, hand.chips(bet))
        won = tag.attributes.get("win") or "0"
        if tag.attributes.get("cashout") == "1":
            hand.cash_out(seat, won, tag.attributes.get("cashout_fee"))
        elif hand.chips(won):
            hand.win(seat, won)


def _fill(hand: IPokerHand, game: Game) -> None:
    hand.header["hand"] = game.code
    session = session_settings(hand.source.preamble)
    dealt = (tag for round in game.rounds for tag in round.cards)
    holes = (len(tag.text.split()) for tag in dealt if tag.attributes.get("type") == "Pocket")
    set_scene(hand, session, game.settings, next(filter(None, holes), 0))
    players = [tag for tag in game.players if tag.attributes.get("name")]  # Or an empty seat.
    leavers = _leavers(game.rounds)
    _seat_players(hand, players, leavers)
    for round in game.rounds:
        _deal(hand, round.cards)
        _act(hand, round.actions, leavers)
    _check_numbering(hand, game.rounds)
    for tag in game.strange:
        hand.line = tag.line
        hand.unread(_quote(tag))
    _settle(hand, players)
    hand.header["hero"] = hand.seats.get(session.get("nickname", ""))
    if not game.closed:
        hand.line = game.last_line
        hand.add(CutShort())


def read(source: Source) -> list[Reading]:
    text, end = legible(source.text), 0
    readings: list[Reading] = []
    if is_game(text):
        body, close, _ = text.partition("</game>")
        end = len(body)
        gathered: list[Game] = []

        def fill(hand: IPokerHand) -> None:
            gathered[:] = gathered or [_gather(body + close, source.line)]
            _fill(hand, gathered[0])

        readings.append(build(source, IPokerHand, fill))
    cause = "these tags belong to a hand with no <game>"
    return readings + stray_play(source, _PLAY.search(text, end), cause)
