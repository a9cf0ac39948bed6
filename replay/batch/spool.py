"""Puts hands' results in order of play, each hand once, in temporary files and not in memory.

Logs run backwards, tables are mixed in one file, and one hand may be in several.
"""

import marshal
import pickle
import sqlite3
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from tempfile import TemporaryFile
from typing import Any, Final, TypeAlias, cast

from replay.batch.stretches import place_loose_hands
from replay.judging.replayer import Replayer
from replay.records.numbering import DAY, Stamp
from replay.rules.book import Book
from replay.rules.book_files import text_of_book
from replay.sessions.hand_result import HandResult
from replay.sessions.links import company_of, is_same_company
from replay.sessions.player_net import Plain, PlayerNet
from replay.sessions.session import place_of

_STAMP: Final = HandResult._fields.index("stamp")  # After this field, `marshal` can write them.
_BY_VALUE: Final = 2  # Later versions of `marshal` look for shared objects, so equal values differ.
_NOTHING_RARE: Final = ((), (), (), (), None)
_COLUMNS: Final = """identity, place, file, turn, stretch, moment, ordinal, is_named, is_cancelled,
    is_void, is_asked, worth, start, size, book"""
_IN_ORDER: Final = """SELECT start, size, book, is_asked, max(worth) FROM hands
    GROUP BY identity ORDER BY place, stretch, moment, ordinal, start"""
# A hand that was voided and entered again is there once.
_REPLACED: Final = f"""DELETE FROM hands WHERE rowid IN (SELECT void.rowid
    FROM hands AS void JOIN hands AS other USING (place, stretch, ordinal)
    WHERE void.is_cancelled AND NOT other.is_void AND ordinal
        AND abs(void.moment - other.moment) < {DAY // 4})"""
_MOST_UNNAMED: Final = 200  # Live tables in play at once.

# A hand's identity, place, file and key; its columns from `moment` to `worth`; and its result.
_Packed: TypeAlias = tuple[str, str, str, int, int, int, bool, bool, bool, int, bytes]
# With who played, if only that tells one table from another, and whether it matches the filters.
Spooled: TypeAlias = tuple[_Packed, frozenset[str] | None, Book, bool]


def pack(result: HandResult, replayer: Replayer, first_key: int | None, is_asked: bool) -> Spooled:
    """`first_key` is that of the hand's first record, if it is in a ledger."""
    fields: tuple[Any, ...] = result
    stamp, players = result.stamp, result.players
    amends = {at: player.amends for at, player in enumerate(players) if player.amends}
    rare = amends, fields[2:_STAMP]
    parts = (
        [player.plain for player in players],
        pickle.dumps(rare) if amends or rare[1] != _NOTHING_RARE else None,
        tuple(stamp),
        fields[_STAMP + 1 :],
    )
    is_named = bool(result.table or result.tournament or result.fast_fold)
    # Of a hand's records, the one that says most counts.
    is_seen_paid = result.is_paid and not result.is_presumed
    worth = 4 * is_seen_paid + 2 * result.is_logged + (not result.in_doubt) - 8 * result.is_void
    packed = (
        _identity(result, replayer) if first_key is None else str(first_key),
        ascii(place_of(result)),
        result.source,
        result.key or 0,
        stamp.seconds or 0,
        stamp.ordinal or 0,
        is_named,
        result.is_cancelled,
        result.is_void,
        worth,
        marshal.dumps(parts, _BY_VALUE),
    )
    return packed, company_of(result), result.book, is_asked


def _unpack(data: bytes, book: Book) -> HandResult:
    plain, rare, stamp, fields = marshal.loads(data)
    players = [PlayerNet(each) for each in cast(list[Plain], plain)]
    if rare is None:
        rare = _NOTHING_RARE
    else:
        amends, rare = pickle.loads(rare)
        for at, own in amends.items():
            players[at].amends = own
    return tuple.__new__(HandResult, (book, players, *rare, tuple.__new__(Stamp, stamp), *fields))


def _identity(result: HandResult, replayer: Replayer) -> str:
    """The marks by which a hand is known among files."""
    stamp, hand, table = result.stamp, replayer.hand, replayer.table
    marks: Any
    if stamp.is_serial and result.site:
        marks = result.site, result.number, None if result.fast_fold else result.table
    elif stamp.has_clock and result.number and result.site:
        marks = result.site, result.number, stamp.seconds, sorted(hand.names.values())
    elif stamp.has_clock and result.number:
        marks = place_of(result), result.number, stamp.seconds, sorted(hand.names.values())
    else:  # With no number, a file that lists two like hands is taken to mean two.
        cards = [player.cards for player in table.seated], table.deal.board
        players = [player.plain[:6] for player in result.players]
        marks = place_of(result), result.number or hand.source.line, result.time, players, cards
    return blake2b(marshal.dumps(marks, _BY_VALUE)).hexdigest()[:24]


class Spool:
    def __init__(self, originals: Mapping[int, int]) -> None:
        """`originals` gives, for a stored hand's amendment, the key of what it stands for."""
        self._file = TemporaryFile()  # noqa: SIM115 (`close` closes it)
        self._db = sqlite3.connect("")
        self._db.execute(f"CREATE TABLE hands ({_COLUMNS})")
        self._size = 0
        self._books: dict[str, tuple[int, Book]] = {}
        self._companies: dict[str, list[tuple[int, frozenset[str]]]] = {}  # The latest last.
        self._originals = originals
        self._has_loose = self._has_times = self._has_cancelled = False

    def close(self) -> None:
        self._db.close()
        self._file.close()

    def add(self, hands: list[Spooled]) -> None:
        rows = []
        # A worker sends its own copy of a book.
        books = {
            book: self._books.setdefault(text_of_book(book), (len(self._books), book))[0]
            for book in {hand[2] for hand in hands}
        }
        for packed, company, book, is_asked in hands:
            identity, place, name, key, moment, ordinal, named, cancelled, void, worth, data = (
                packed
            )
            place += f"\n{self._table_of(place, company):015}" if company else ""
            original = self._originals.get(key)
            turn, file = (original, None) if original else (key or self._size, hash(name))
            worth = (worth << 48) - self._size  # Of equals, the first.
            # `sqlite3` looks for an adapter for anything but a plain number or text.
            flags = int(named), int(cancelled), int(void), int(is_asked)
            where = identity, place, file, turn, 0, moment, ordinal
            rows.append((*where, *flags, worth, self._size, len(data), books[book]))
            self._size += self._file.write(data)
            self._has_loose = self._has_loose or not (moment and named)
            self._has_times = self._has_times or moment != 0
            self._has_cancelled = self._has_cancelled or cancelled
        self._db.executemany(f"INSERT INTO hands VALUES ({', '.join('?' * 15)})", rows)

    def _table_of(self, place: str, company: frozenset[str]) -> int:
        """A number for the unnamed live table at which these people last played."""
        tables = self._companies.setdefault(place, [])
        for index in reversed(range(len(tables))):
            if is_same_company(tables[index][1], company):
                number = tables.pop(index)[0]
                break
        else:
            number = self._size
        tables.append((number, company))
        del tables[:-_MOST_UNNAMED]
        return number

    def _arrange(self) -> None:
        if self._has_loose:
            place_loose_hands(self._db, self._has_times)
        if self._has_cancelled:
            self._db.execute(_REPLACED)
        self._has_loose = self._has_cancelled = False

    def in_order(self) -> Iterator[tuple[HandResult, bool]]:
        """Each hand, and whether it matches the filters."""
        books = [book for _, book in self._books.values()]
        self._file.flush()
        self._arrange()
        for start, size, book, is_asked, _ in self._db.execute(_IN_ORDER):
            self._file.seek(start)
            yield _unpack(self._file.read(size), books[book]), bool(is_asked)
