"""PokerNow's other download: one JSON object, whose `hands` each hold numbered events."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta

from ledger.errors import BadRecord
from ledger.events import CutShort, Dealt, Post, Seat, Shown
from ledger.formats.builder import build, posting
from ledger.formats.format import Format, Passage, cut, stray_play
from ledger.formats.json_objects import Node, parse
from ledger.formats.sites.pokernow.entries import PokerNowHand
from ledger.formats.sites.shared.banners import straddle_to
from ledger.formats.sites.shared.headers import set_game, set_stakes
from ledger.hand import Reading, Source, legible

# Players have an `id` too, so a hand is known by its first other key.
_OWN_KEYS = "handVersion|number|gameType|cents|ante|startedAt|players|playerNet|events"
_HAND = re.compile(rf'\{{\s{{0,40}}(?:"id"\s?:\s?"[^"]{{0,40}}",\s{{0,40}})?"(?:{_OWN_KEYS})"\s?:')
_OF_THE_GAME = re.compile(r'"(playerId|gameId)"\s?:\s?"([\w-]{1,60})"')
_EVENT = re.compile(r'"payload"\s?:')
_LONGEST_OPENING = 200  # Characters that `_HAND` may need.
_GAMES = {"th": "NLH", "omaha": "PLO"}  # The others go by their usual short names, such as plo8.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_MILLISECOND = 10**14


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    """Cut where each hand opens. No brackets are matched, so a broken hand spoils no other."""
    game = ""
    for passage in cut(
        _with_whole_openings(blocks), lambda b: (m.start() for m in _HAND.finditer(b))
    ):
        yield Passage(passage.line, passage.text, game)
        if '"gameId"' in passage.text:
            game = ",".join(found[0] for found in _OF_THE_GAME.finditer(passage.text))


def _with_whole_openings(blocks: Iterable[str]) -> Iterator[str]:
    """Indented JSON may have a block end between a hand's brace and its first keys."""
    held = ""
    for block in blocks:
        text = held + block
        brace = text.rfind("{", max(0, len(text) - _LONGEST_OPENING))
        end = brace if brace >= 0 else len(text)
        held = text[end:]
        yield text[:end]
    yield held


class DownloadedHand(PokerNowHand):
    in_cents = False

    def amount(self, node: Node, key: str = "value") -> str:
        if node.get(key) is None:
            raise node.refuse(key, "a number")
        return self._written(node.whole(key)) if self.in_cents else node.figure(key)

    def _written(self, chips: int) -> str:
        return f"{chips // 100}.{chips % 100:02}" if self.in_cents else str(chips)

    def seat(self, node: Node) -> Seat:
        if (seat := node.whole("seat")) not in self.seats.values():
            raise BadRecord(f"nobody sits in seat {seat}", node.line)
        return seat

    def wager_to(self, seat: Seat, amount: str, all_in: bool, is_call: bool) -> None:
        """The least bet of a street is numbered as a call, since it raises nothing."""
        if not any(self.wagers.values()):
            self.bet(seat, amount, all_in)
        elif is_call:
            self.call_to(seat, amount, all_in)
        else:
            self.raise_to(seat, amount, all_in)

    def deal_street(self, event: Node) -> None:
        run = event.whole("run") if "run" in event else 1
        if run not in (1, 2, 3):
            raise BadRecord("a hand has at most three boards", event.line)
        self.deal_board(event.cards(), None if run == 1 else str(run))

    def vote(self, event: Node) -> None:
        if event.flag("approved"):
            self.agree_to_run_twice()

    def collect(self, event: Node) -> None:
        seat = self.seat(event)
        if not self.has(Shown, seat):
            self.show(seat, _cards(event, "cards"))
        self.win(seat, self.amount(event))

    def settle_bounties(self, event: Node) -> None:
        for key, sign in (("paidBounties", -1), ("receivedBounties", 1)):
            for pair in event.each(key, list):
                if [type(each) for each in pair] != [int, int] or pair[
                    0
                ] not in self.seats.values():
                    raise event.refuse(key, "a list of seats with their amounts")
                self.pay_aside(pair[0], sign * self.chips(self._written(pair[1])), "7-2 bounty")


def _cards(node: Node, key: str) -> str:
    """A player may show only some of their cards, and the rest are `null`."""
    cards = node.get(key) or []
    if type(cards) is not list or not all(card is None or type(card) is str for card in cards):
        raise node.refuse(key, "a list of cards")
    return " ".join(filter(None, cards))


ANTE, CALL = 1, 7
# These are given the hand, the seat, the amount and whether it was all-in.
_WAGERS: dict[int, Callable[..., None]] = {
    ANTE: posting(Post.ANTE),
    2: posting(Post.BIG_BLIND),
    3: posting(Post.SMALL_BLIND),
    4: PokerNowHand.post_missed_blind,
    5: posting(Post.DEAD),
    6: straddle_to,
    CALL: lambda hand, *wager: hand.wager_to(*wager, is_call=True),
    8: lambda hand, *wager: hand.wager_to(*wager, is_call=False),
}
_OTHERS: dict[int, Callable[[DownloadedHand, Node], None]] = {
    0: lambda hand, event: hand.check(hand.seat(event)),
    9: DownloadedHand.deal_street,
    10: DownloadedHand.collect,
    11: lambda hand, event: hand.fold(hand.seat(event)),
    12: lambda hand, event: hand.show(hand.seat(event), _cards(event, "cards")),
    14: DownloadedHand.vote,
    15: lambda hand, event: hand.end(),
    16: lambda hand, event: hand.return_bet(hand.seat(event), hand.amount(event)),
    18: DownloadedHand.settle_bounties,
}


def _set_scene(hand: DownloadedHand, record: Node, game: str | None) -> None:
    hand.header.update(hand=record.text("number"), site="pokernow", table=game)
    if record.flag("cents"):
        hand.in_cents, hand.scale = True, max(2, hand.scale)
    if (kind := record.text("gameType")) is None:
        raise record.refuse("gameType", "text")
    set_game(hand, _GAMES.get(kind, kind.upper()))
    if record.flag("bombPot"):
        hand.add_option("bomb-pot")
    else:
        ante = hand.amount(record, "ante") if record.get("ante") else None
        set_stakes(
            hand, hand.amount(record, "smallBlind"), hand.amount(record, "bigBlind"), ante=ante
        )
    if record.get("doubleBoard"):
        hand.add_option("double-board")
    if record.get("dealerSeat"):
        hand.header["button"] = record.whole("dealerSeat")
    if record.get("startedAt") and (started := record.whole("startedAt")) < _LAST_MILLISECOND:
        time = _EPOCH + timedelta(milliseconds=started)
        hand.header.update(time=time.isoformat(timespec="milliseconds"), zone="UTC")


def _play(hand: DownloadedHand, event: Node) -> None:
    hand.line, kind = event.line, event.whole("type")
    if kind in _WAGERS:
        wager = hand.seat(event), hand.amount(event), event.flag("allIn")
        if event.flag("bombPot"):
            hand.post_bomb(*wager)
        else:
            _WAGERS[kind](hand, *wager)
    elif kind in _OTHERS:
        _OTHERS[kind](hand, event)
    else:
        hand.unread(f'"type": {kind}', f"event type {kind} is not one that floorcall knows")


def _fill(hand: DownloadedHand, record: Node) -> None:
    about = dict(_OF_THE_GAME.findall(hand.source.preamble))
    _set_scene(hand, record, about.get("gameId"))
    players: list[Node] = record.each("players", Node)
    for player in players:
        hand.line = player.line
        name = f"{player.text('name') or ''} @ {player.text('id') or ''}"
        stack = player.get("stack")
        in_debt = type(stack) is int and stack < 0
        hand.sit(player.whole("seat"), name, None if in_debt else hand.amount(player, "stack"))
        if in_debt:
            hand.unread(f'"stack": {stack}', "no stack can be less than nothing")
    # The owner's cards are listed in every hand, and anybody else's only once they were shown.
    for player in players:
        if player.text("id") == about.get("playerId") and (cards := _cards(player, "hand")):
            hand.line = player.line
            hand.deal(hand.seat(player), cards)
    for event in record.each("events", Node):
        _play(hand, event.node("payload"))
    if not hand.ended:
        hand.add(CutShort())
    for player in players:
        hand.line, seat, cards = player.line, hand.seat(player), _cards(player, "hand")
        if cards and hand.has(Shown, seat) and not hand.has(Dealt, seat):
            hand.restate_cards(seat, cards)


def read(source: Source) -> list[Reading]:
    text = legible(source.text)
    if not _HAND.match(text):
        return stray_play(source, _EVENT.search(text), "these events belong to no hand")
    parsed: list[tuple[Node, int]] = []

    def fill(hand: DownloadedHand) -> None:
        parsed[:] = parsed or [parse(text, 0, source.line)]
        _fill(hand, parsed[0][0])

    reading = build(source, DownloadedHand, fill)
    after = _EVENT.search(text, parsed[0][1]) if parsed else None
    return [reading, *stray_play(source, after, "these events belong to no hand")]


FORMAT = Format(
    name="pokernow-json",
    title="PokerNow (JSON)",
    signature=r'"generatedAt"\s?:\s?"[^"]{0,40}",\s{0,40}"(?:playerId|gameId)"|"handVersion"\s?:\s?[0-9]{1,3},\s{0,40}"(?:number|id)"',
    split=split,
    read=read,
)
