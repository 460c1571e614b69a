"""The open database: one writer, a few readers, each on a thread of its own."""

import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import TypeVar
from urllib.parse import quote

import aiosqlite

from bot.errors import Locked, StorageFault
from bot.lanes import Lane

T = TypeVar("T")
Connection = sqlite3.Connection
Job = Callable[[Connection], T]

QUICK_READERS = 3  # More would only share one core more finely.
QUICK_BUDGET = 0.2  # seconds of processor time
# So many seconds are spent waiting for another process, such as a large import.
BUSY_TIMEOUT = 20.0

_OLDEST_SQLITE = (3, 37)  # STRICT tables need this.
_FLUSH_PATIENCE = 100  # A checkpoint may hold the writer for so many milliseconds.
_STEPS_PER_CHECK = 20_000  # So many steps of SQLite's virtual machine take about a millisecond.

_FAULTS = {
    sqlite3.SQLITE_FULL: "Nothing was changed, because the host's disk is full.",
    sqlite3.SQLITE_READONLY: "Nothing was changed, because the database is read-only.",
    sqlite3.SQLITE_BUSY: "Nothing was changed, because another program has locked the database.",
    sqlite3.SQLITE_IOERR: "Nothing was changed, because the host's disk is full or failing.",
    sqlite3.SQLITE_CANTOPEN: "Nothing was changed, because the database file can't be opened.",
    sqlite3.SQLITE_CORRUPT: "Nothing was changed, because the database is damaged.",
    sqlite3.SQLITE_NOTADB: "Nothing was changed, because the file is not a database.",
}


class LongWork(Exception):
    """Stops a job that has proved long. It has changed nothing, and can be run again."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn the SQLite errors that are no bug into a message for the host."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _FAULTS:
            raise
        fault = Locked if code == sqlite3.SQLITE_BUSY else StorageFault
        raise fault(_FAULTS[code]) from error


def file_uri(path: PurePath) -> str:
    """Return SQLite's URI for a file.

    SQLite refuses a host in a URI, so that of a Windows network path goes in the path.
    """
    return f"file:///{quote(path.as_posix().removeprefix('/'), safe='/:')}"


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """Connect to an existing file. The connection opens no transaction by itself."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageFault(
            f"This Python has SQLite {sqlite3.sqlite_version}, and elobot needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later. Install a newer Python, as uv can."
        )
    uri = f"{file_uri(path.resolve())}?mode=rw"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=BUSY_TIMEOUT)
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        if not read_only:  # This one parses the schema, which an idle reader never needs.
            connection.execute("PRAGMA synchronous = FULL")
        # Or else macOS leaves commits in the disk's cache.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA secure_delete = ON")  # A forgotten name leaves the file too.
        connection.execute("PRAGMA temp_store = MEMORY")  # Each upsert keeps a small journal.
        connection.execute("PRAGMA journal_size_limit = 16777216")
        connection.execute(f"PRAGMA query_only = {read_only}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _Worker(aiosqlite.Connection):
    """Runs a whole transaction as one job on aiosqlite's thread.

    Jobs queue, so two transactions can't interleave, a cancelled task can't leave one half done,
    and nothing inside one can wait for Discord.
    """

    _is_durable = True

    async def run(self, begin: str | None, job: Job[T], is_durable: bool = True) -> T:
        # The thread keeps what its last job returned, which may be large, so this returns nothing.
        results: list[T] = []

        def transaction(connection: sqlite3.Connection) -> None:
            with explained(), connection:
                if is_durable != self._is_durable:
                    connection.execute(f"PRAGMA synchronous = {'FULL' if is_durable else 'NORMAL'}")
                    self._is_durable = is_durable
                if begin:
                    connection.execute(begin)
                results.append(job(connection))

        await self._execute(transaction, self._conn)  # type: ignore[no-untyped-call]
        return results.pop()


class Database:
    def __init__(self, writer: _Worker, readers: list[_Worker]) -> None:
        self._writer = writer
        self._idle = readers
        self._quick_lane = Lane(QUICK_READERS)
        # Long jobs run one at a time, since two on Python's one core would starve every other
        # thread.
        self.long_lane = Lane(1)
        self.visitors_lane = Lane(1)

    async def read(self, job: Job[T], server: int = 0) -> T:
        """Run a short job on one snapshot of the data."""
        return await self._quick_lane.run(server, partial(self.read_in_turn, job))

    async def read_in_turn(self, job: Job[T]) -> T:
        """Run a job on a reader, for a caller that already has its place in a lane."""
        reader = self._idle.pop()
        try:
            return await reader.run("BEGIN", job)
        finally:
            self._idle.append(reader)

    async def write(self, job: Job[T], *, is_durable: bool = True) -> T:
        """Run a job in one transaction.

        It is on disk when this returns. Without `is_durable`, it outlives a kill but perhaps not a
        power cut.
        """
        return await self._writer.run("BEGIN IMMEDIATE", job, is_durable)

    async def flush_journal(self) -> bool:
        """Empty the write-ahead log, which holds what was deleted, unless a read still needs it."""

        def flush(connection: Connection) -> bool:
            connection.execute(f"PRAGMA busy_timeout = {_FLUSH_PATIENCE}")
            try:
                is_busy = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT * 1000:.0f}")
            return not is_busy

        return await self._writer.run(None, flush)


@contextmanager
def quick_budget(connection: Connection) -> Iterator[None]:
    """Raise LongWork from the first query that runs once the budget is spent."""
    deadline = time.thread_time() + QUICK_BUDGET
    connection.set_progress_handler(lambda: time.thread_time() > deadline, _STEPS_PER_CHECK)
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
            raise LongWork from None
        raise
    finally:
        connection.set_progress_handler(None, 0)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open a database that is at the current schema."""
    async with AsyncExitStack() as stack:

        async def worker(read_only: bool) -> _Worker:
            opening = _Worker(partial(connect, path, read_only=read_only), iter_chunk_size=64)
            with explained():
                await stack.enter_async_context(opening)
            return opening

        # The long lane and the visitors' lane have one each.
        readers = [await worker(True) for _ in range(QUICK_READERS + 2)]
        yield Database(await worker(False), readers)
