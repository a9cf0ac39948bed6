"""Finds each Open Hand History object in a file, and makes events of it.

Every action's `amount` is the chips added.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import lru_cache

from attrs import evolve

from ledger.cards import parse_cards
from ledger.errors import BadRecord
from ledger.events import Action, CashedOut, Post, PotStated, Seat, Seated
from ledger.formats.builder import Builder, build, posting
from ledger.formats.format import Passage, cut, stray_play
from ledger.formats.implied import BIG_OMAHA, board_options
from ledger.formats.json_objects import Node, parse
from ledger.formats.ohh.vocabulary import BETTING, GAMES, NO_CURRENCY, NO_TIME, POSTS, SITES
from ledger.hand import Reading, Source, legible
from ledger.money import Chips, parse_chips

SIGNATURE = r'"ohh"\s{0,200}:\s{0,200}\{'
_WRAPPER = re.compile(r'"ohh"\s*+:\s*+')
_BODY = re.compile(r'"(?:game_number|players|rounds|pots|action_number)"\s*+:')
_CURRENCY = re.compile(r"[A-Z]{3}|USD[TC]")


@lru_cache(maxsize=1 << 10)
def _normalised(word: str) -> str:
    """Programs differ in the case, spacing and punctuation of the standard's words."""
    return re.sub(r"[^a-z0-9]", "", word.lower())


_GAMES = {_normalised(word): game for word, game in GAMES.items()}
WAGERS: dict[str, Callable[..., None]] = {
    "call": Builder.call,
    "bet": Builder.bet,
    "raise": Builder.raise_adding,
    **{_normalised(word): posting(kind) for word, kind in POSTS.items()},
}
# The standard has no word for a bring-in, so programs borrow a blind's.
BRING_INS = ("postsb", "postbb", "postextrablind", "bringin", "postbringin")
NOTICES = ("sitsdown", "standsup", "payout")  # The pots say who was paid.


class OhhHand(Builder):
    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.ids: dict[str | None, Seat] = {}
        self.stud = self.draw = False

    def chips(self, text: str) -> Chips:
        return parse_chips(text, self.scale, ".")

    def amount(self, node: Node, key: str) -> Chips:
        self.line = node.line
        return self.chips(node.figure(key))

    def player(self, node: Node) -> Seat:
        known = node.get("player_id")
        seat = self.ids.get(str(known))
        if seat is None:
            raise node.refuse("player_id", "the id of one of the players")
        return seat


def _set_scene(hand: OhhHand, ohh: Node, hole_cards: int) -> None:
    game = _GAMES.get(_normalised(ohh.text("game_type") or ""))
    if game is None:
        if not ohh.text("game_type"):
            raise ohh.refuse("game_type", "text")
        raise BadRecord(f"'{ohh.text('game_type')}' is not a game that floorcall knows")
    hand.stud, hand.draw = "stud" in game, "draw" in game
    limit, flags = ohh.node("bet_limit"), set(map(_normalised, ohh.each("flags", str)))
    hand.header.update(
        game=BIG_OMAHA.get(hole_cards, "") + game if game.startswith("omaha") else game,
        betting=BETTING.get((limit.text("bet_type") or "").upper()),
        site=_site(ohh.text("site_name") or "") or _site(ohh.text("network_name") or ""),
        table=ohh.text("table_name"),
        table_size=ohh.whole("table_size") or None if ohh.get("table_size") else None,
        time=_time(ohh.text("start_date_utc")),
        fast_fold="fast" in flags,
        options=("bomb-pot",) if "bombpot" in flags else (),
    )
    if (hand.header["time"] or "").endswith("+00:00"):
        hand.header["zone"] = "UTC"
    event = ohh.node("tournament_info")
    if ohh.flag("tournament") or (event and ohh.get("tournament") is None):
        hand.header["tournament"] = event.text("tournament_number") or event.text("name") or ""
    elif _CURRENCY.fullmatch(currency := (ohh.text("currency") or "").upper()):
        hand.use_currency(None if currency == NO_CURRENCY else currency)
    hand.header["maximum"] = hand.amount(limit, "bet_cap") or None
    hand.header["ante"] = hand.amount(ohh, "ante_amount") or None
    if not hand.stud:
        hand.header["small_blind"] = hand.amount(ohh, "small_blind_amount") or None
        hand.header["big_blind"] = hand.amount(ohh, "big_blind_amount") or None
        if ohh.get("dealer_seat") not in (None, "", -1):
            hand.header["button"] = ohh.whole("dealer_seat")


@lru_cache(maxsize=64)
def _site(name: str) -> str | None:
    key = _normalised(name)
    return next(
        (s for s, names in SITES.items() if key.startswith(tuple(map(_normalised, names)))), None
    )


def _time(text: str | None) -> str | None:
    if text == NO_TIME:
        return None
    try:
        time = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return time.isoformat(timespec="milliseconds" if time.microsecond else "seconds")


def _seat_players(hand: OhhHand, players: list[Node], actions: list[Node]) -> None:
    """Those who are listed were dealt in, unless they sit out, have no chips or only now arrive."""
    deeds = {
        (action.text("player_id"), _normalised(action.text("action") or "")) for action in actions
    }
    arriving = {who for who, word in deeds if word == "sitsdown"}
    playing = {who for who, word in deeds if word not in (*NOTICES, "addedchips")}
    for number, player in enumerate(players, 1):
        hand.line, seat, identity = player.line, player.whole("seat"), player.text("id")
        if identity is None or identity in hand.ids:
            raise player.refuse("id", "different for each player")
        hand.ids[identity] = seat
        stack = None if player.get("starting_stack") is None else player.figure("starting_stack")
        name = player.text("name") or player.text("display") or f"p{number}"
        is_idle = identity not in playing and (
            identity in arriving or not (stack or "?").strip("0.")
        )
        hand.sit(seat, name, stack, player.flag("is_sitting_out") or is_idle)


def _in_order(nodes: list[Node], key: str) -> list[Node]:
    if any(node.get(key) is None for node in nodes):
        return nodes
    return sorted(nodes, key=lambda node: node.whole(key))


def _play(hand: OhhHand, rounds: list[Node], undealt: list[Node]) -> None:
    """`undealt` are players whose cards are given beside their seats, and not by an action."""
    runs: Counter[str] = Counter()
    for round in rounds:
        hand.line, street, cards = (
            round.line,
            _normalised(round.text("street") or ""),
            round.cards(),
        )
        if hand.stud or hand.draw:
            if round is not rounds[0] and street != "showdown":
                if hand.draw and hand.street:
                    raise BadRecord("a game of several draws is not one that floorcall knows")
                hand.next_street()
            if cards:
                hand.deal_board(cards)
        elif cards:
            runs[street] += 1
            _deal_board(hand, cards, runs[street])
        for action in _in_order(round.each("actions", Node), "action_number"):
            word = _normalised(action.text("action") or "")
            if undealt and not word.startswith(("post", "straddle")):
                for player in undealt:
                    hand.line = player.line
                    hand.deal(player.whole("seat"), player.cards())
                undealt = []
            _act(hand, action, word)


def _deal_board(hand: OhhHand, cards: str, run: int) -> None:
    """A street that comes again belongs to another board."""
    if run > 3:
        raise BadRecord("a hand has at most three boards")
    new = parse_cards(cards)
    earlier = hand.boards.get(run) or hand.boards.get(1, ())[: len(new) - 1]
    if len(new) > len(earlier) >= 3 and new[: len(earlier)] == earlier:
        new = new[len(earlier) :]  # Some programs repeat the board so far.
    hand.deal_board(" ".join(new), None if run == 1 else str(run))


def _act(hand: OhhHand, action: Node, word: str) -> None:
    hand.line = action.line
    if word == "fold":
        hand.fold(hand.player(action))
    elif word == "check":
        hand.check(hand.player(action))
    elif word in WAGERS or (hand.stud and word in BRING_INS):
        if action.get("amount") is None:
            raise action.refuse("amount", "a number")
        verb = Builder.bring_in if hand.stud and word in BRING_INS else WAGERS[word]
        verb(hand, hand.player(action), action.figure("amount"), action.flag("is_allin"))
    elif word == "dealtcards":
        # Discards are not recorded, so in a draw game the cards dealt prove nothing.
        hand.deal(hand.player(action), None if hand.draw else action.cards())
    elif word == "showscards":
        hand.show(hand.player(action), action.cards())
    elif word == "muckscards":
        hand.muck(hand.player(action), action.cards())
    elif word in ("addtopot", "addedtopot"):
        if (seat := hand.ids.get(action.text("player_id"))) is None:
            hand.add_house_money(action.figure("amount"))
        else:
            hand.post(seat, Post.DEAD, hand.amount(action, "amount"), action.flag("is_allin"))
    elif word == "playeradjustment":
        _pay_aside(hand, hand.player(action), action.figure("amount"), "adjustment")
    elif word == "addedchips":
        _forget_stack(hand, hand.player(action))
    elif word not in NOTICES:
        hand.unread(action.text("action") or "", "this action is not one that floorcall knows")


def _pay_aside(hand: OhhHand, seat: Seat, figure: str, reason: str) -> None:
    if chips := hand.chips(figure.removeprefix("-")):
        hand.pay_aside(seat, -chips if figure[0] == "-" else chips, reason)


def _forget_stack(hand: OhhHand, seat: Seat) -> None:
    """Chips added before any betting may or may not play, which leaves the stack unknown."""
    if not any(isinstance(event, Action) for event in hand.events):
        hand.events = [
            evolve(e, stack=None) if type(e) is Seated and e.seat == seat else e
            for e in hand.events
        ]


def _settle(hand: OhhHand, pots: list[Node]) -> None:
    """Programs number pots in their own ways, or merge them, so only the total is a claim."""
    wins = [win for pot in pots for win in pot.each("player_wins", Node)]
    sold = {hand.player(win) for win in wins if hand.amount(win, "cashout_amount")}
    for win in wins:
        seat = hand.player(win)
        if paid := hand.amount(win, "cashout_amount"):
            hand.add(CashedOut(seat, paid, hand.amount(win, "cashout_fee")))
        if seat not in sold and (hand.amount(win, "win_amount") or len(wins) == 1):
            hand.win(seat, win.figure("win_amount"))
        _pay_aside(hand, seat, win.figure("bonus_amount"), "bonus")
    if pots and all(pot.get("amount") is not None for pot in pots):
        total = sum(hand.amount(pot, "amount") for pot in pots)
        hand.line = pots[0].line
        hand.add(PotStated(total))
    for pot in pots:
        hand.line = pot.line
        for kind in ("rake", "jackpot"):
            if pot.get(kind) is not None:
                hand.rake(pot.figure(kind), kind)
    stated = any(pot.get("rake") is not None for pot in pots)
    hand.header["rake_unstated"] = not stated and "tournament" not in hand.header


def _fill(hand: OhhHand, ohh: Node) -> None:
    hand.header["hand"] = ohh.text("game_number")
    players, rounds = ohh.each("players", Node), _in_order(ohh.each("rounds", Node), "id")
    actions = [action for round in rounds for action in round.each("actions", Node)]
    holding = [node for node in actions + players if node.get("cards")]
    dealt = {
        n.text("player_id") for n in holding if _normalised(n.text("action") or "") == "dealtcards"
    }
    _set_scene(hand, ohh, len(parse_cards(holding[0].cards())) if holding else 0)
    _seat_players(hand, players, actions)
    undealt = [p for p in players if p.get("cards") and p.text("id") not in dealt]
    _play(hand, rounds, [] if hand.stud or hand.draw else undealt)
    for option in board_options(hand.events):
        if option != "bomb-pot" or "tournament" not in hand.header:
            hand.add_option(option)
    _settle(hand, ohh.each("pots", Node))
    hand.header["hero"] = hand.ids.get(ohh.text("hero_player_id"))


def read(source: Source) -> list[Reading]:
    text, end = legible(source.text), 0
    readings: list[Reading] = []
    if key := _WRAPPER.search(text):
        parsed: list[Node] = []
        end = len(text)

        def fill(hand: OhhHand) -> None:
            nonlocal end
            if not parsed:
                ohh, end = parse(text, key.end(), source.line)
                parsed.append(ohh)
            _fill(hand, parsed[0])

        readings.append(build(source, OhhHand, fill))
    cause = 'this hand is not wrapped as {"ohh": {...}}'
    return readings + stray_play(source, _BODY.search(text, end), cause)


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    """Cut at each hand's wrapper. No brackets are matched, so a broken hand spoils no other."""
    return cut(_with_whole_wrappers(blocks), _wrappers)


def _with_whole_wrappers(blocks: Iterable[str]) -> Iterator[str]:
    """A block may end between a wrapper's brace and its key."""
    brace = ""
    for block in blocks:
        text = brace + block
        end = len(text.rstrip())
        end = end - 1 if text[end - 1 : end] == "{" and len(text) - end < 200 else len(text)
        brace = text[end:]
        yield text[:end]
    yield brace


def _wrappers(block: str) -> Iterator[int]:
    floor = 0
    for key in _WRAPPER.finditer(block):
        brace = block.rfind("{", floor, key.start())
        opens = brace >= 0 and block.find("}", brace, key.start()) < 0
        yield brace if opens else key.start()
        floor = key.end() + 1
