"""The SQLite file: opening it safely, taking turns at it, and wording its failures."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, get_args

from ledger.errors import suggest
from ledger.store import index_tables
from ledger.store.errors import LedgerDamaged, LedgerError, LedgerLocked, NoLedger
from ledger.store.read_only import copy_at_rest, is_shared, log_of
from ledger.store.record_tables import APPLICATION_ID, MIGRATIONS, PAGE_SIZE, VERSION

if TYPE_CHECKING:
    from sqlite_utils.db import Table

Mode: TypeAlias = Literal["read", "write", "create"]

REBUILD: Final = "`floorcall rebuild` remakes it from the record"

# SQLite's own waiting backs off to a tenth of a second, and would lose every race with an
# import. So a live writer asks often, and an import asks seldom and rests between its batches.
_LIVE_PAUSE = 0.0005
_BULK_PAUSE = 0.003

_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "cache_size = -16000",
    "wal_autocheckpoint = 500",
    "journal_size_limit = 33554432",
)


class Database:
    """One connection. Threads that share it take turns, a transaction at a time.

    One that `is_private` holds only an index of the ledger at `path`, in a temporary file.
    """

    def __init__(self, path: Path, mode: Mode, timeout: float, is_private: bool = False) -> None:
        import sqlite_utils

        if mode not in get_args(Mode):
            raise LedgerError(f"there is no mode {mode!r}; {suggest(mode, get_args(Mode))}")
        self.path, self.mode, self._timeout = path, mode, timeout
        self._lock = threading.RLock()
        self._rests_until = 0.0
        self._is_gathering = False
        self.is_private = is_private
        self._copies: tempfile.TemporaryDirectory[str] | None = None
        with self._worded_errors():
            self._file = path.resolve()
            if is_private:
                self.connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            else:
                self.connection = self._open()
            try:
                self._db = sqlite_utils.Database(self.connection, execute_plugins=False)
                self._tables = index_tables.open_tables(self._db)
                if is_private:
                    self.run("PRAGMA cache_size = -32000")
                else:
                    self._set_up()
            except BaseException:
                self.close()
                raise

    def private(self) -> "Database":
        return Database(self.path, "write", self._timeout, is_private=True)

    def for_writing(self) -> "Database":
        """A connection with which a reader mends the index, unless it was asked not to."""
        with self._worded_errors():
            if not self._file.stat().st_mode & 0o222:  # The superuser could write all the same.
                raise LedgerError(f"cannot write to {self.path}: the file is read-only")
        return Database(self.path, "write", self._timeout)

    def close(self) -> None:
        with self._lock:
            self.connection.close()
            if self._copies:
                self._copies.cleanup()

    def version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    def table(self, name: str) -> "Table":
        """One of the index's tables."""
        return self._tables[name]

    def has_table(self, name: str) -> bool:
        return name in self._db.table_names()

    def rows(
        self,
        name: str,
        columns: str,
        where: str | None = None,
        *values: object,
        order: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
    ) -> list[tuple[Any, ...]]:
        found = self._tables[name].rows_where(where, values, order, columns, limit, offset)
        return [tuple(row.values()) for row in found]

    def add(self, name: str, rows: Iterable[Sequence[Any]]) -> None:
        self.run_many(index_tables.insertion(name), rows)

    def clear_index(self) -> None:
        index_tables.create(self._db)

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._db.execute(sql, values)

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        self.connection.executemany(sql, rows)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, if there is one."""
        row = self.run(sql, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """See one moment of the ledger, whatever is appended meanwhile."""
        with self._lock, self._worded_errors():
            if self.connection.in_transaction:
                yield
                return
            self.run("BEGIN")
            try:
                yield
            finally:
                self.connection.rollback()

    @contextmanager
    def writing(self, bulk: bool = False) -> Iterator[None]:
        """Write all or nothing. Once this returns, it is on the disk."""
        if self.mode == "read":
            raise LedgerError(f"{self.path} was opened for reading only")
        if bulk and not self._is_gathering and (rest := self._rests_until - time.monotonic()) > 0:
            time.sleep(rest)
        with self._lock, self._worded_errors():
            if self._is_gathering:
                yield from self._savepoint()
                return
            try:
                self._run_when_free("BEGIN IMMEDIATE", _BULK_PAUSE if bulk else _LIVE_PAUSE)
                if not self.is_private:  # A later release may have migrated it meanwhile.
                    self._version(self.connection)
                yield
                self.connection.commit()
            finally:
                self.connection.rollback()
        if bulk:
            self._rests_until = time.monotonic() + _BULK_PAUSE

    @contextmanager
    def gathering(self, bulk: bool = False) -> Iterator[None]:
        """Each write within is still all or nothing, but none is on the disk until this returns."""
        with self.writing(bulk):
            was_gathering, self._is_gathering = self._is_gathering, True
            try:
                yield
                self._require_transaction()
            finally:
                self._is_gathering = was_gathering

    def _savepoint(self) -> Iterator[None]:
        self._require_transaction()
        self.run("SAVEPOINT part")
        try:
            yield
        except BaseException:
            if self.connection.in_transaction:
                self.run("ROLLBACK TO part")
                self.run("RELEASE part")  # Or an outer part would be undone only this far.
            raise
        self.run("RELEASE part")

    def _require_transaction(self) -> None:
        """SQLite answers a full disk by undoing the whole transaction, earlier parts and all."""
        if not self.connection.in_transaction:
            raise LedgerError(f"cannot write to {self.path}: the disk is full or failing")

    def back_up(self, target: Path) -> None:
        """Copy one moment of the ledger to a new file."""
        partial = target.with_name(f"{target.name}.{os.urandom(4).hex()}.partial")
        with self._lock, self._worded_errors(target):
            if log_of(target).exists():  # SQLite would replay it into the copy.
                raise LedgerError(f"{log_of(target)} already exists; choose another name")
            target.touch(exist_ok=False)
            try:
                partial.touch(self._file.stat().st_mode & 0o666 | 0o600)
                with closing(sqlite3.connect(partial)) as copy:
                    self.connection.backup(copy, progress=self._give_up_if_locked)
                partial.replace(target)
            except BaseException:
                partial.unlink(missing_ok=True)
                target.unlink()
                raise

    def _give_up_if_locked(self, status: int, _left: int, _total: int) -> None:
        """Left to itself, a backup would wait on a locked file for ever."""
        if status == sqlite3.SQLITE_BUSY:
            raise self._locked()

    def _connect(self, access: str, file: Path | None = None) -> sqlite3.Connection:
        # SQLite takes `//server/share` only as a path, where `as_uri` makes a host of it.
        address = (file or self._file).as_uri().removeprefix("file://")
        uri = f"file://{address if address.startswith('/') else '//' + address}?{access}"
        return sqlite3.connect(
            uri, timeout=self._timeout, isolation_level=None, check_same_thread=False, uri=True
        )

    def _open(self) -> sqlite3.Connection:
        """Open the file in such a way that one that is refused stays exactly as it is."""
        file = self._file
        if file.is_dir():
            raise LedgerError(f"{self.path} is a folder, not a ledger")
        exists = file.exists()
        if not exists and self.mode != "create":
            raise self._absent()
        if not file.parent.is_dir():
            raise LedgerError(f"cannot create {self.path}: its folder does not exist")
        writable = os.access(file.parent, os.W_OK) and (not exists or os.access(file, os.W_OK))
        if not writable and self.mode != "read":
            raise LedgerError(f"cannot write to {self.path}: the file or its folder is read-only")
        if not writable:
            return self._open_read_only()
        size = file.stat().st_size if exists else 0
        # A ledger has a journal only while its first page is being written.
        journal = size != PAGE_SIZE and log_of(file, "journal").exists()
        if size and (journal or log_of(file).exists()):
            # A connection that may write would fold these into the file, whoever owns it.
            with closing(self._connect("mode=ro")) as onlooker:
                self._version(onlooker)
        # Readers too: only a connection that may write clears the log away when it closes.
        return self._connect("mode=rwc" if self.mode == "create" else "mode=rw")

    def _open_read_only(self) -> sqlite3.Connection:
        deadline = time.monotonic() + self._timeout
        while True:
            if is_shared(self._file):
                connection = self._connect("mode=ro")
                try:
                    connection.execute("PRAGMA schema_version")  # From here on, the log is kept.
                    return connection
                except sqlite3.OperationalError:  # The last writer may just have left.
                    connection.close()
            self._copies = self._copies or tempfile.TemporaryDirectory(prefix="floorcall-")
            copy = Path(self._copies.name, "ledger.db")
            if copy_at_rest(self._file, copy):
                return self._connect("mode=rw", copy)
            if time.monotonic() > deadline:
                raise self._locked()

    def _version(self, connection: sqlite3.Connection) -> int:
        """The schema's version, which is 0 for a blank file. Any other database is refused."""
        owner, version, used = connection.execute(
            "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (owner or version or used):
            return 0
        if owner != APPLICATION_ID or version < 1:
            raise LedgerError(f"{self.path} is another program's database, not a floorcall ledger")
        if version > VERSION:
            raise LedgerError(
                f"{self.path} is a version {version} ledger, and this floorcall knows only"
                f" version {VERSION}; use a newer floorcall"
            )
        return int(version)

    def _set_up(self) -> None:
        version = self._version(self.connection)
        # SQLite takes a file of one byte for a blank one.
        if not version and self._file.stat().st_size == 1:
            raise LedgerError(f"{self.path} is not a floorcall ledger")
        if not version and self.mode != "create":
            raise self._absent()
        for setting in _SETTINGS:
            self.run(f"PRAGMA {setting}")
        if self.mode == "read":
            self.run("PRAGMA query_only = ON")
            return
        self.run(f"PRAGMA page_size = {PAGE_SIZE}")
        self._run_when_free("PRAGMA journal_mode = WAL", _BULK_PAUSE)

    def migrate(self) -> None:
        """Bring the record's tables to this version, within a write."""
        for step in MIGRATIONS[self.version() :]:
            for statement in step:
                self.run(statement)
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {VERSION}")

    def _run_when_free(self, statement: str, pause: float) -> None:
        """Run a statement that needs the file's lock, asking until it is given or time is up."""
        deadline = time.monotonic() + self._timeout
        self.run("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self.run(statement).fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(pause)
        finally:
            self.run(f"PRAGMA busy_timeout = {int(self._timeout * 1000)}")

    def _absent(self) -> NoLedger:
        return NoLedger(f"there is no ledger at {self.path}; `floorcall import` makes one")

    def _locked(self) -> LedgerLocked:
        return LedgerLocked(f"{self.path} is locked by another program; try again when it is done")

    @contextmanager
    def _worded_errors(self, path: Path | None = None) -> Iterator[None]:
        path = path or self.path
        try:
            yield
        except sqlite3.Error as error:
            locked = _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
            raise self._locked() if locked else _explain(error, path) from error
        except FileExistsError as error:
            raise LedgerError(f"{path} already exists; choose another name") from error
        except OSError as error:
            raise LedgerError(f"cannot use {path}: {error.strerror}") from error
        except UnicodeEncodeError as error:
            raise LedgerError(f"{error.object[:60]!a} is not valid Unicode text") from error


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explain(error: sqlite3.Error, path: Path) -> LedgerError:
    match _code(error):
        case sqlite3.SQLITE_FULL:
            return LedgerError(f"cannot write to {path}: the disk is full")
        case sqlite3.SQLITE_IOERR:
            return LedgerError(f"cannot use {path}: the disk is full or failing")
        case sqlite3.SQLITE_READONLY if error.sqlite_errorname.endswith("ROLLBACK"):
            return LedgerError(f"{path} holds another program's unfinished write")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return LedgerError(f"cannot write to {path}: the file or its folder is read-only")
        case sqlite3.SQLITE_CANTOPEN:
            return LedgerError(f"cannot open {path}: check its permissions and its folder's")
        case sqlite3.SQLITE_NOTADB:
            return LedgerError(f"{path} is not a floorcall ledger, or its start is damaged")
        case sqlite3.SQLITE_CORRUPT:
            return LedgerDamaged(f"{path} is damaged ({error}); restore it from a backup")
    if str(error).endswith(tuple(f"table: {table}" for table in index_tables.INDEX)):
        return LedgerDamaged(f"{path} has lost its index of hands; {REBUILD}")
    if isinstance(error, sqlite3.ProgrammingError):
        return LedgerError(f"cannot use {path}: {error}")
    return LedgerDamaged(f"{path} is damaged ({error}); `floorcall verify` says more")
