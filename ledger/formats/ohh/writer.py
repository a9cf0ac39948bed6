"""Writes a hand as Open Hand History, and says what the standard cannot carry."""

import json
import re
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from ledger import events as ev
from ledger.cards import JOKER, Cards, known
from ledger.errors import FloorcallError
from ledger.events import Betting, HandStarted, Post, Seat
from ledger.formats.implied import BIG_OMAHA
from ledger.formats.ohh.chip_count import ChipCount
from ledger.formats.ohh.vocabulary import BETTING, GAMES, NO_CURRENCY, NO_TIME, POSTS, SITES
from ledger.hand import Hand
from ledger.money import Chips, to_decimal

SPEC_VERSION = "1.4.6"
GAME_TYPES = {game: word for word, game in GAMES.items()} | {
    size + GAMES[word]: word for word in ("Omaha", "OmahaHiLo") for size in BIG_OMAHA.values()
}
BET_TYPES = {kind: word for word, kind in BETTING.items()} | {Betting.POT_LIMIT_PREFLOP: "NL"}
POST_WORDS = {kind: word for word, kind in POSTS.items()}
EXTRA_BLIND = POST_WORDS[Post.ENTRY]
BOARD_STREETS = {3: "Flop", 4: "Turn", 5: "River"}
# The standard names only these, for stud and draw too. A name may come twice.
STREETS = ("Preflop", "Flop", "Turn", "River", "River")

UNCARRIED_FIELDS = {
    "small_bet": "the fixed bet sizes",
    "button_blind": "the button blind's size",
    "bring_in": "the bring-in's size",
    "min_bet": "the minimum bet",
    "pooled_antes": "that a short ante can win all the antes",
    "chip": "the smallest chip",
    "rules": "the rule book",
    "dealer": "the dealer's name",
    "players_left": "the number of players left",
}
UNCARRIED_EVENTS: dict[type[ev.Event], str] = {
    ev.Burned: "burned cards",
    ev.Discarded: "discards",
    ev.DealerErred: "dealing errors",
    ev.BoughtIn: "buy-ins",
    ev.StackCounted: "final stacks",
    ev.RaiseCapHit: "announcements that betting was capped",
    ev.Commented: "comments",
    ev.LineUnread: "lines that were not understood",
    ev.Restated: "what the log said twice",
    ev.CutShort: "that the record was cut short",
    ev.Ruled: "floor rulings",
    ev.Voided: "that the hand was voided",
    ev.Amended: "that the hand was amended",
}


def write_ohh(hand: Hand) -> tuple[str, list[str]]:
    """The hand's text, ending in the blank line that parts hands, and what was left out.

    Implied amounts must have been filled in, and payouts must be `Won` events.
    """
    transcript = _Transcript(hand.header)
    for event in _with_showdown_last([event for _, event in hand.standing()[1:]]):
        transcript.add(event)
    return _json({"ohh": transcript.document()}) + "\n\n", list(transcript.lost)


def _with_showdown_last(events: list[ev.Event]) -> list[ev.Event]:
    """Hands are shown in a round of their own. To muck while the betting goes on is to fold."""
    last = max((at for at, e in enumerate(events) if isinstance(e, ev.Action)), default=0)
    play: list[ev.Event] = []
    showdown: list[ev.Event] = []
    folded: set[Seat] = set()
    for at, event in enumerate(events):
        if isinstance(event, ev.Mucked) and at < last and event.seat not in folded:
            event = ev.Folded(event.seat)
        if isinstance(event, ev.Folded):
            folded.add(event.seat)
        (showdown if isinstance(event, ev.Shown | ev.Mucked) else play).append(event)
    return play + showdown


class _Transcript:
    def __init__(self, header: HandStarted) -> None:
        if header.game not in GAME_TYPES:
            raise FloorcallError(f"Open Hand History has no game type for {header.game}")
        if others := set(header.options) - {"bomb-pot", "double-board"}:
            raise FloorcallError(f"Open Hand History cannot express the option {min(others)}")
        self.header = header
        self.lost = dict.fromkeys(w for f, w in UNCARRIED_FIELDS.items() if getattr(header, f))
        self.chip_count = ChipCount(header, self.lost)
        self.stud = "stud" in header.game
        self.players: dict[Seat, dict[str, Any]] = {}
        self.rounds: list[dict[str, Any]] = []
        self.numbered = 0
        self.street = 0
        self.boards: Counter[int] = Counter()
        self.held: dict[Seat, Cards] = {}
        self.posted: dict[Post, Chips] = {}
        self.posters: dict[Post, Seat] = {}
        self._begin(STREETS[0])

    def money(self, chips: Chips | None) -> Decimal:
        return to_decimal(chips or 0, self.header.scale)

    def add(self, event: ev.Event) -> None:
        added = self.chip_count.add(event)
        if any(JOKER in getattr(event, field, ()) for field in ("cards", "down", "up")):
            raise FloorcallError("Open Hand History has no joker")
        match event:
            case ev.Seated():
                self._seat(event)
            case ev.Posted(kind=Post.KILL):
                raise FloorcallError("Open Hand History cannot express a kill pot")
            case ev.Posted():
                self.posted[event.kind] = max(added, self.posted.get(event.kind, 0))
                self.posters.setdefault(event.kind, event.seat)
                if event.kind not in POST_WORDS:
                    self.lost[f"the {event.kind.value}, written as an extra blind"] = None
                self._wager(
                    event.seat, POST_WORDS.get(event.kind, EXTRA_BLIND), added, event.all_in
                )
            case ev.BroughtIn():
                self.lost["the bring-in, written as an extra blind"] = None
                self._wager(event.seat, EXTRA_BLIND, added, event.all_in)
            case ev.Called() | ev.Bet() | ev.Raised():
                word = {ev.Called: "Call", ev.Bet: "Bet", ev.Raised: "Raise"}[type(event)]
                if word == "Bet" and len(self.rounds) == 1:
                    word = "Raise"  # The standard allows no bet before the flop.
                self._wager(event.seat, word, added, event.all_in)
            case ev.Folded():
                self._act(event.seat, "Fold")
            case ev.Checked():
                self._act(event.seat, "Check")
            case ev.HouseMoneyAdded():
                self._act(None, "Add to Pot", amount=self.money(event.amount))
            case ev.Dealt():
                self._deal(event)
            case ev.BoardDealt():
                self._deal_board(event)
            case ev.StreetBegan():
                self._next_street()
            case ev.Shown():
                self._reveal(
                    event.seat, "Shows Cards", event.cards or self.held.get(event.seat, ())
                )
            case ev.Mucked():
                self._reveal(event.seat, "Mucks Cards", event.cards)
            case ev.Discarded() if not self.street:
                self._next_street()
            case ev.RunsAgreed() if event.pots:
                raise FloorcallError("Open Hand History cannot run only some of the pots twice")
            case ev.Cancelled():
                raise FloorcallError("Open Hand History cannot express a cancelled hand")
        if type(event) in UNCARRIED_EVENTS:
            self.lost[UNCARRIED_EVENTS[type(event)]] = None

    def _seat(self, event: ev.Seated) -> None:
        if event.stack is None:
            self.lost["unknown stacks, written as null"] = None
        self.players[event.seat] = {
            "id": event.seat,
            "seat": event.seat,
            "name": event.name,
            "starting_stack": None if event.stack is None else self.money(event.stack),
            "is_sitting_out": event.sitting_out,
        }

    def _begin(self, street: str, cards: Cards = ()) -> None:
        self.rounds.append(
            {"id": len(self.rounds), "street": street, "cards": cards, "actions": []}
        )

    def _next_street(self) -> None:
        self.street += 1
        self.chip_count.end_street()
        self._begin(STREETS[min(self.street, 4)])

    def _act(self, seat: Seat | None, word: str, **details: object) -> None:
        self.numbered += 1
        action = {"action_number": self.numbered, "player_id": seat, "action": word}
        self.rounds[-1]["actions"].append(_stated(action | details))

    def _wager(self, seat: Seat, word: str, chips: Chips, all_in: bool) -> None:
        all_in = all_in or self.chip_count.stacks.get(seat) == 0
        self._act(seat, word, amount=self.money(chips), is_allin=all_in)

    def _deal(self, event: ev.Dealt) -> None:
        cards = event.down + event.up
        if "draw" in self.header.game:
            self.lost["the cards dealt in a draw game"] = None
            return
        held = self.held[event.seat] = self.held.get(event.seat, ()) + cards
        if self.stud:
            # Unless the source announces streets, a player's next card opens one.
            if self._has_dealt(event.seat) and len(held) > 3:
                self._next_street()
            # There is no word for an unseen card, and the last that is listed is the one face up.
            seen = known(cards) if known(cards[-1:]) else ()
            self._act(event.seat, "Dealt Cards", cards=seen or None)
        elif cards and len(known(cards)) == len(cards):
            self._act(event.seat, "Dealt Cards", cards=cards)
        elif known(cards):
            self.lost["hole cards that were only partly seen"] = None

    def _has_dealt(self, seat: Seat) -> bool:
        actions = self.rounds[-1]["actions"]
        return any(a["action"] == "Dealt Cards" and a["player_id"] == seat for a in actions)

    def _deal_board(self, event: ev.BoardDealt) -> None:
        """A later run holds only its own cards, so its streets are counted back from the river."""
        if len(known(event.cards)) < len(event.cards):
            raise FloorcallError("Open Hand History has no word for an unseen card on the board")
        self.chip_count.end_street()
        self.boards[event.board] += len(event.cards)
        self._begin("", event.cards)
        self.rounds[-1]["street"] = (event.board, self.boards[event.board])

    def _name_streets(self) -> None:
        for round in self.rounds:
            if type(round["street"]) is tuple:
                board, count = round["street"]
                shared = max(self.boards[1] - self.boards[board], 0)
                round["street"] = BOARD_STREETS.get(shared + count, "River")

    def _reveal(self, seat: Seat, word: str, cards: Cards) -> None:
        if self.rounds[-1]["street"] != "Showdown":
            self._begin("Showdown")
        self._act(seat, word, cards=known(cards) or None)

    def _time(self) -> str:
        header = self.header
        try:
            time = datetime.fromisoformat(header.time or "")
        except ValueError:
            return NO_TIME
        if time.tzinfo is None and header.zone not in ("UTC", "GMT"):
            self.lost["the time zone: the time is written as the source gave it, not in UTC"] = None
            return time.isoformat()
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat().split("+")[0] + "Z"

    def document(self) -> dict[str, Any]:
        header = self.header
        self._name_streets()
        if header.betting is Betting.POT_LIMIT_PREFLOP:
            self.lost["the pot limit before the flop"] = None
        site = SITES[header.site][0] if header.site in SITES else header.site or ""
        flags = {
            "Run_It_Twice": len(self.boards) > 1 and "double-board" not in header.options,
            "Fast": header.fast_fold,
            "Cap": header.maximum,
        }
        if header.betting is None:
            self.lost["that the betting structure is not known: it is written as no limit"] = None
        fields = {
            "spec_version": SPEC_VERSION,
            "internal_version": "1",
            "site_name": site,
            "network_name": site,
            "game_number": header.hand or "",
            "start_date_utc": self._time(),
            "table_name": header.table or "",
            "table_size": header.table_size or max(self.players, default=0),
            "game_type": GAME_TYPES[header.game],
            "bet_limit": {
                "bet_type": BET_TYPES[header.betting or Betting.NO_LIMIT],
                "bet_cap": self.money(header.maximum),
            },
            "currency": self._currency(),
            "tournament": header.tournament is not None or None,
            "tournament_info": self._tournament(),
            "dealer_seat": self._button(),
            "hero_player_id": header.hero,
            "small_blind_amount": self.money(header.small_blind or self._full(Post.SMALL_BLIND)),
            "big_blind_amount": self.money(header.big_blind or self._full(Post.BIG_BLIND)),
            "ante_amount": self.money(header.ante or self._full(Post.ANTE)),
            "flags": [flag for flag, applies in flags.items() if applies],
            "players": list(self.players.values()),
            "rounds": self.rounds,
            "pots": self.chip_count.pots(),
        }
        return _stated(fields)

    def _currency(self) -> str:
        currency = self.header.currency
        if currency and not re.fullmatch("[A-Z]{3}", currency):
            self.lost[f"the currency {currency}, which has no ISO code"] = None
            return NO_CURRENCY
        return currency or NO_CURRENCY

    def _tournament(self) -> dict[str, Any] | None:
        if self.header.tournament is None:
            return None
        unknown = "the tournament's start, buy-in, stack, type and speed, written as placeholders"
        self.lost[unknown] = None
        return {
            "tournament_number": self.header.tournament,
            "name": self.header.tournament,
            "start_date_utc": NO_TIME,
            "currency": self._currency(),
            "buyin_amount": 0,
            "fee_amount": 0,
            "bounty_fee_amount": 0,
            "initial_stack": 0,
            "type": "MTT",
            "flags": [],
            "speed": {"type": "Normal", "round_time": 0},
        }

    def _button(self) -> Seat:
        """The standard requires one. If none is recorded, the blinds place it."""
        if self.header.button is not None:
            return self.header.button
        seats = sorted(
            seat for seat, player in self.players.items() if not player["is_sitting_out"]
        )
        small = self.posters.get(Post.SMALL_BLIND)
        first = self.posters.get(Post.BIG_BLIND) if small is None else small
        if first not in seats:
            return self.posters.get(Post.BUTTON_BLIND, max(self.players, default=0))
        return first if len(seats) == 2 and first == small else seats[seats.index(first) - 1]

    def _full(self, kind: Post) -> Chips | None:
        """A forced bet's size by its posts, unless a short stack may have shrunk it."""
        posted = self.posted.get(kind)
        stacks = [player["starting_stack"] for player in self.players.values()]
        reach = self.money((posted or 0) + self.posted.get(Post.ANTE, 0))
        return None if any(stack is not None and stack <= reach for stack in stacks) else posted


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    """An optional field is left out, and not written as null."""
    return {key: value for key, value in fields.items() if value is not None}


def _json(value: object, indent: str = "") -> str:
    """JSON with exact decimals, and a line for each player, action and win."""
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, dict):
        brackets, children = "{}", list(value.values())
        parts = [f'"{key}": {_json(child, indent + "  ")}' for key, child in value.items()]
    elif isinstance(value, list):
        brackets, children = "[]", value
        parts = [_json(child, indent + "  ") for child in value]
    else:
        return json.dumps(value)
    if not any(child and isinstance(child, dict | list) for child in children):
        return brackets[0] + ", ".join(parts) + brackets[1]
    body = ",\n".join(f"{indent}  {part}" for part in parts)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"
