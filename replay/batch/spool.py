"""Puts hands' results in order of play, each hand once, in temporary files and not in memory.

Logs run backwards, tables are mixed in one file, and one hand may be in several.
"""

import marshal
import pickle
import sqlite3
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from tempfile import TemporaryFile
from typing import Any, Final, NamedTuple, TypeAlias

from ledger.hand import Hand
from replay.records.numbering import DAY, Stamp
from replay.rules.book import Book
from replay.sessions.hand_result import HandResult, PlayerNet
from replay.sessions.links import is_same_company
from replay.sessions.session import place_of

_STAMP: Final = HandResult._fields.index("stamp")  # After this field, `marshal` can write them.
_NOTHING_RARE: Final = ((), (), (), (), None)
_COLUMNS: Final = """identity, place, file, turn, stretch, moment, ordinal, is_named, is_cancelled,
    is_void, worth, start, size, book, is_asked"""
_IN_ORDER: Final = """SELECT start, size, book, is_asked, max(worth) FROM hands
    GROUP BY identity ORDER BY place, stretch, moment, ordinal, start"""
_LOOSE: Final = """SELECT place, rowid, file, moment, ordinal, is_named, is_void, max(worth)
    FROM hands WHERE place IN (SELECT place FROM hands WHERE NOT (moment AND is_named))
    GROUP BY identity ORDER BY place, turn"""
# A hand that was voided and entered again is there once.
_REPLACED: Final = f"""DELETE FROM hands WHERE rowid IN (SELECT void.rowid
    FROM hands AS void JOIN hands AS other USING (place, stretch, ordinal)
    WHERE void.is_cancelled AND NOT other.is_void AND ordinal
        AND abs(void.moment - other.moment) < {DAY // 4})"""
_LARGEST_COUNT: Final = 10**6  # A larger number is a site's, and does not come round again.
_MOST_UNNAMED: Final = 200  # Live tables in play at once.

# A hand's identity, place, file and key; then its columns from `moment` to `worth`; and its result.
Packed: TypeAlias = tuple[bytes, str, str, int, int, int, bool, bool, bool, int, bytes]


class Spooled(NamedTuple):
    packed: Packed
    company: frozenset[str] | None  # Who played, if only that tells one table from another.
    book: Book
    is_asked: bool  # It matches the filters.


def pack(result: HandResult, hand: Hand, first_key: int | None) -> Packed:
    """`first_key` is that of the hand's first record, if it is in a ledger."""
    fields: tuple[Any, ...] = result
    stamp, rare = result.stamp, fields[2:_STAMP]
    data = marshal.dumps(
        (
            [tuple(player) for player in result.players],
            None if rare == _NOTHING_RARE else pickle.dumps(rare),
            tuple(stamp),
            fields[_STAMP + 1 :],
        )
    )
    is_named = bool(result.table or result.tournament or result.fast_fold)
    # Of a hand's records, the one that says most counts.
    is_seen_paid = result.is_paid and not result.is_presumed
    worth = 4 * is_seen_paid + 2 * result.is_logged + (not result.in_doubt) - 8 * result.is_void
    return (
        _identity(result, hand) if first_key is None else first_key.to_bytes(8),
        ascii(place_of(result)),
        result.source,
        result.key or 0,
        stamp.seconds or 0,
        stamp.ordinal or 0,
        is_named,
        result.is_cancelled,
        result.is_void,
        worth,
        data,
    )


def _identity(result: HandResult, hand: Hand) -> bytes:
    """The marks by which a hand is known among files."""
    stamp = result.stamp
    marks: object
    if stamp.is_serial and result.site:
        marks = result.site, result.number, None if result.fast_fold else result.table
    elif stamp.has_clock and result.number and result.site:
        marks = result.site, result.number, stamp.seconds, sorted(hand.names.values())
    elif stamp.has_clock and result.number:
        marks = place_of(result), result.number, stamp.seconds, sorted(hand.names.values())
    else:  # With no number, a file that lists two like hands is taken to mean two.
        cards = [getattr(e, "down", None) or getattr(e, "cards", None) for e in hand.events]
        players = [player[:6] for player in result.players]
        number = result.number or hand.source.line
        marks = place_of(result), number, result.time, players, list(filter(None, cards))
    return blake2b(ascii(marks).encode(), digest_size=12).digest()


def _stretches(rows: Iterator[Any]) -> Iterator[tuple[int, int, int]]:
    """Keeps apart the files that name no table, and the evenings that give no time.

    The rows are of one place, in the order in which they were given. A hand with no time, which
    carries on the numbers of the one before it in its file, goes by that one's time.
    """
    stretch, numbers = 1, set[int]()
    last_file, last_moment, last_ordinal = None, 0, 0
    for _, row, file, stated, ordinal, is_named, is_void, _ in rows:
        is_same_file = file is None or last_file is None or file == last_file
        moment = stated or (last_moment if is_same_file and ordinal > last_ordinal else 0)
        if not (is_same_file or is_named) or (not (moment or is_void) and ordinal in numbers):
            stretch, numbers = stretch + 1, set[int]()
        if not (moment or is_void) and 0 < ordinal < _LARGEST_COUNT:
            numbers.add(ordinal)
        last_file, last_moment, last_ordinal = file or last_file, moment, ordinal
        yield 0 if moment and is_named else stretch, moment, row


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
        self._has_loose = self._has_cancelled = False

    def close(self) -> None:
        self._db.close()
        self._file.close()

    def add(self, hands: list[Spooled], book_keys: dict[Book, str]) -> None:
        rows = []
        for packed, company, book, is_asked in hands:
            identity, place, name, key, moment, ordinal, named, cancelled, void, worth, data = (
                packed
            )
            place += f"\n{self._table_of(place, company):015}" if company else ""
            number = self._books.setdefault(book_keys[book], (len(self._books), book))[0]
            original = self._originals.get(key)
            turn, file = (original, None) if original else (key or self._size, hash(name))
            worth = (worth << 48) - self._size  # Of equals, the first.
            where = (file, turn, 0, moment, ordinal, named, cancelled, void)
            rows.append((identity, place, *where, worth, self._size, len(data), number, is_asked))
            self._size += self._file.write(data)
            self._has_loose = self._has_loose or not (moment and named)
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
            # The query has sorted all its rows before it gives one, so they may be changed.
            for _, rows in groupby(self._db.execute(_LOOSE), itemgetter(0)):
                self._db.executemany(
                    "UPDATE hands SET stretch = ?, moment = ? WHERE rowid = ?", _stretches(rows)
                )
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
            players, rare, stamp, plain = marshal.loads(self._file.read(size))
            nets = [tuple.__new__(PlayerNet, player) for player in players]
            rare = _NOTHING_RARE if rare is None else pickle.loads(rare)
            fields = (books[book], nets, *rare, tuple.__new__(Stamp, stamp), *plain)
            yield tuple.__new__(HandResult, fields), bool(is_asked)
