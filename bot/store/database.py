"""The open database: one writer, a few readers, each on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.errors import StorageFault

T = TypeVar("T")
Connection = sqlite3.Connection
Job = Callable[[Connection], T]

READERS = 4
BUSY_TIMEOUT = 20.0  # seconds to wait for another process, such as a large import

_FAULTS = {
    sqlite3.SQLITE_FULL: "the host's disk is full",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_IOERR: "the host's disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "the database file can't be opened",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_NOTADB: "the file is not a database",
}


@contextmanager
def explained() -> Iterator[None]:
    """Turn the SQLite errors that are no bug into a message for the host."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise StorageFault(f"Nothing was changed, because {cause}.") from error


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """A connection to an existing file, which opens no transaction by itself."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=BUSY_TIMEOUT)
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # a forgotten name leaves the file too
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

    async def run(self, begin: str | None, job: Job[T]) -> T:
        def transaction(connection: sqlite3.Connection) -> T:
            with explained(), connection:
                if begin:
                    connection.execute(begin)
                return job(connection)

        result: T = await self._execute(transaction, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, writer: _Worker, readers: list[_Worker]) -> None:
        self._writer = writer
        self._idle = readers
        self._turns = asyncio.Semaphore(len(readers))

    async def read(self, job: Job[T]) -> T:
        """Run a job on one snapshot of the data."""
        async with self._turns:
            reader = self._idle.pop()
            try:
                return await reader.run("BEGIN", job)
            finally:
                self._idle.append(reader)

    async def write(self, job: Job[T]) -> T:
        """Run a job in a transaction that is on disk when this returns."""
        return await self._writer.run("BEGIN IMMEDIATE", job)

    async def flush_journal(self) -> None:
        """Empty the write-ahead log, which still holds what was just deleted."""
        await self._writer.run(None, lambda c: c.execute("PRAGMA wal_checkpoint(TRUNCATE)").close())


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open a database that is at the current schema."""
    async with AsyncExitStack() as stack:

        async def worker(read_only: bool) -> _Worker:
            opening = _Worker(partial(connect, path, read_only=read_only), iter_chunk_size=64)
            with explained():
                await stack.enter_async_context(opening)
            return opening

        yield Database(await worker(False), [await worker(True) for _ in range(READERS)])
