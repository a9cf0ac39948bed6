"""Puts hands' results in order of play, each hand once, in temporary files and not in memory.

Logs run backwards, tables are mixed in one file, and one hand may be in several.
"""

import marshal
import pickle
import sqlite3
from collections.abc import Iterator
from hashlib import blake2b
from tempfile import TemporaryFile
from typing import Any, Final, NamedTuple, TypeAlias

from ledger.hand import Hand
from replay.records.numbering import Stamp
from replay.rules.book import Book
from replay.sessions.hand_result import HandResult, PlayerNet
from replay.sessions.links import company_of, is_same_company
from replay.sessions.session import place_of

_STAMP: Final = HandResult._fields.index("stamp")  # After this field, `marshal` can write them.
_NOTHING_RARE: Final = ((), (), (), (), None)
_MOST_UNNAMED: Final = 200  # Live tables in play at once.
_IN_ORDER: Final = """SELECT start, size, book, is_asked, max(worth) FROM hands
    GROUP BY identity ORDER BY place, stretch, moment, ordinal, start"""

# A hand's identity, place, file and company (if its place needs them), moment, ordinal, worth and
# result.
Packed: TypeAlias = tuple[bytes, str, str, frozenset[str] | None, int, int, int, bytes]


class Spooled(NamedTuple):
    packed: Packed
    book: Book
    is_asked: bool  # It matches the filters.


def pack(result: HandResult, hand: Hand) -> Packed:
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
    is_named = result.table or result.tournament or result.fast_fold
    # Of a hand's records, the one that says most counts.
    worth = 4 * result.is_paid + 2 * result.is_logged + (not result.in_doubt) - 8 * result.is_void
    moment, ordinal = stamp.seconds or 0, stamp.ordinal or 0
    place = ascii(place_of(result))
    file = "" if is_named else result.source
    return _identity(result, hand), place, file, company_of(result), moment, ordinal, worth, data


def _identity(result: HandResult, hand: Hand) -> bytes:
    """The ledger has already settled which records are one hand. Among files, these marks do."""
    stamp = result.stamp
    marks: object
    if result.key is not None and not result.is_void:
        return result.key.to_bytes(8)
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


class Spool:
    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (`close` closes it)
        self._db = sqlite3.connect("")
        self._db.execute(
            "CREATE TABLE hands"
            " (identity, place, stretch, moment, ordinal, worth, start, size, book, is_asked)"
        )
        self._size = 0
        self._books: dict[str, tuple[int, Book]] = {}
        self._stretches: dict[str, tuple[int, str, int]] = {}  # With its file and least number.
        self._companies: dict[str, list[tuple[int, frozenset[str]]]] = {}  # The latest last.

    def close(self) -> None:
        self._db.close()
        self._file.close()

    def add(self, hands: list[Spooled], book_keys: dict[Book, str]) -> None:
        rows = []
        for (identity, place, file, company, moment, ordinal, worth, data), book, is_asked in hands:
            place += f"\n{self._table_of(place, company):015}" if company else ""
            number = self._books.setdefault(book_keys[book], (len(self._books), book))[0]
            stretch = self._stretch(place, file, moment, ordinal) if file or not moment else 0
            worth = (worth << 48) - self._size  # Of equals, the first.
            where = (stretch, moment, ordinal, worth, self._size, len(data))
            rows.append((identity, place, *where, number, is_asked))
            self._size += self._file.write(data)
        self._db.executemany("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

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

    def _stretch(self, place: str, file: str, moment: int, ordinal: int) -> int:
        """Keeps apart the files that name no table, and the evenings that give no time."""
        stretch, last_file, least = self._stretches.get(place, (0, file, -1))
        if file != last_file or (ordinal == least != 0 and not moment):
            stretch, least = stretch + 1, -1
        self._stretches[place] = stretch, file, ordinal if least < 0 else min(least, ordinal)
        return stretch

    def in_order(self) -> Iterator[tuple[HandResult, bool]]:
        """Each hand, and whether it matches the filters."""
        books = [book for _, book in self._books.values()]
        self._file.flush()
        for start, size, book, is_asked, _ in self._db.execute(_IN_ORDER):
            self._file.seek(start)
            players, rare, stamp, plain = marshal.loads(self._file.read(size))
            nets = [tuple.__new__(PlayerNet, player) for player in players]
            rare = _NOTHING_RARE if rare is None else pickle.loads(rare)
            fields = (books[book], nets, *rare, tuple.__new__(Stamp, stamp), *plain)
            yield tuple.__new__(HandResult, fields), bool(is_asked)
