"""Each player's results over any hands: what they won, how fast, and what they paid in rake."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from decimal import Decimal
from functools import reduce
from itertools import groupby
from math import sqrt
from operator import itemgetter
from typing import Any, Final, NamedTuple

from replay.judging.report import SCHEMA
from replay.records.people import answers_to, person
from replay.sessions.accounts import FINE, amount_of
from replay.sessions.hand_result import HandResult

_Z: Final = 1.96  # For an interval of 95%.
LEAST_HANDS: Final = 30  # With fewer, the spread of a player's results is itself a guess.
_IN_MEMORY: Final = 50_000  # Players. Some sites give everybody a new name for each hand.


class Result(NamedTuple):
    """One player's, at one site and in one currency. Tournament chips are a currency apart."""

    name: str
    site: str | None
    currency: str | None
    tournament: bool
    hands: int
    net: Decimal
    adjusted_net: Decimal  # Had each all-in paid everybody their equity.
    rake: Decimal  # Their share, by what they put into each pot.
    bb_per_100: float | None  # Over the hands that have a big blind, or a small bet.
    low: float | None
    high: float | None

    def as_dict(self) -> dict[str, Any]:
        amounts = {name: f"{getattr(self, name):f}" for name in ("net", "adjusted_net", "rake")}
        return {"schema": SCHEMA} | self._asdict() | amounts


class _Tally:
    def __init__(self, name: str) -> None:
        self.name = name
        self.scale = self.hands = self.net = self.luck = self.rake = self.rated = 0
        self.blinds = self.squares = 0.0  # Sums of the nets in big blinds, which are no money.

    def absorb(self, other: "_Tally") -> "_Tally":
        self.name, self.scale = other.name, max(self.scale, other.scale)
        for total in ("hands", "net", "luck", "rake", "rated", "blinds", "squares"):
            setattr(self, total, getattr(self, total) + getattr(other, total))
        return self

    def rate(self) -> tuple[float | None, float | None, float | None]:
        if not (count := self.rated):
            return None, None, None
        mean = self.blinds / count
        if count < LEAST_HANDS:
            return round(100 * mean, 1), None, None
        variance = max(0.0, self.squares - count * mean**2) / (count - 1)
        margin = _Z * sqrt(variance / count)
        return (
            round(100 * mean, 1),
            round(100 * (mean - margin), 1),
            round(100 * (mean + margin), 1),
        )


def rake_shares(hand: HandResult) -> list[int]:
    """In proportion to what each put in. The odd units go to the largest remainders."""
    pot = hand.wagered
    if not (hand.rake and pot):
        return [0] * len(hand.players)
    parts = [divmod(hand.rake * player.put_in, pot) for player in hand.players]
    shares = [share for share, _ in parts]
    odd = sum([rest for _, rest in parts]) // pot
    for place in sorted(range(len(parts)), key=lambda place: -parts[place][1])[:odd]:
        shares[place] += 1
    return shares


def results_of(
    hands: Iterable[HandResult], new_names: Mapping[str, str], player: str | None = None
) -> Iterator[Result]:
    """By currency and site, the largest winner first. `new_names` joins a player's two ids."""
    with closing(sqlite3.connect("")) as db:
        db.execute("CREATE TABLE tallies (who TEXT, asked INTEGER, tally BLOB)")
        db.execute("CREATE TABLE results (money TEXT, net REAL, tally BLOB)")
        for tallies in _tallied(hands, new_names):
            rows = [
                (ascii(who), player is None or answers_to(tally.name, player), _packed(who, tally))
                for who, tally in tallies.items()
            ]
            db.executemany("INSERT INTO tallies VALUES (?, ?, ?)", rows)
        stored = db.execute("SELECT * FROM tallies ORDER BY who, rowid")
        for _, group in groupby(stored, itemgetter(0)):
            parts = list(group)
            if any(asked for _, asked, _ in parts):
                who = _unpacked(parts[0][2])[0]
                tally = reduce(_Tally.absorb, [_unpacked(data)[1] for _, _, data in parts])
                row = ascii(who[:3]), float(tally.net), _packed(who, tally)
                db.execute("INSERT INTO results VALUES (?, ?, ?)", row)
        for (data,) in db.execute("SELECT tally FROM results ORDER BY money, net DESC, rowid"):
            (tournament, currency, site, _), tally = _unpacked(data)
            fine = tally.net, tally.net - tally.luck, tally.rake
            net, adjusted, rake = (amount_of(each, tally.scale) for each in fine)
            yield Result(
                tally.name,
                site,
                currency,
                tournament,
                tally.hands,
                net,
                adjusted,
                rake,
                *tally.rate(),
            )


_Who = tuple[bool, str | None, str | None, str]


def _tallied(
    hands: Iterable[HandResult], new_names: Mapping[str, str]
) -> Iterator[dict[_Who, _Tally]]:
    tallies: dict[_Who, _Tally] = {}
    for hand in hands:
        if not hand.is_paid:
            continue
        unit = FINE[hand.scale]
        for player, rake in zip(hand.players, rake_shares(hand), strict=True):
            if not (player.dealt_in or player.net):
                continue
            name = new_names.get(person(player.name), player.name) if hand.site else player.name
            who = hand.tournament is not None, hand.currency, hand.site, person(name)
            tally = tallies.get(who) or tallies.setdefault(who, _Tally(name))
            tally.name, tally.scale = name, max(tally.scale, hand.scale)
            tally.hands += player.dealt_in
            tally.net += player.net * unit
            tally.luck += player.luck * unit
            tally.rake += rake * unit
            if hand.big_blind and player.dealt_in:
                blinds = player.net / hand.big_blind
                tally.rated += 1
                tally.blinds += blinds
                tally.squares += blinds**2
        if len(tallies) > _IN_MEMORY:
            yield tallies
            tallies = {}
    yield tallies


def _packed(who: _Who, tally: _Tally) -> bytes:
    return marshal.dumps((who, vars(tally)))


def _unpacked(data: bytes) -> tuple[_Who, _Tally]:
    who, fields = marshal.loads(data)
    tally = _Tally("")
    vars(tally).update(fields)
    return who, tally
