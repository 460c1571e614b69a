"""Copies of the database: taking, rotating, checking and restoring them."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bot.errors import StorageFault
from bot.store.database import connect, explained
from bot.text import shell_line

KEEP_DAILY = 14
KEEP_MIGRATIONS = 5
_SMALLEST_PAGE = 512  # bytes


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def snapshot(database: Path, target: Path) -> Path:
    """Copy a database, in use or not. The target appears whole or not at all."""
    file = target.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with explained(), closing(connect(database)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as copy:
            os.fsync(copy.fileno())
        partial.replace(file)
        return target
    finally:
        partial.unlink(missing_ok=True)


def daily(database: Path, now: datetime) -> Path | None:
    """Take today's backup unless it is there."""
    target = folder(database) / f"daily-{now:%Y-%m-%d}.db"
    return None if target.exists() else _rotate(snapshot(database, target), "daily", KEEP_DAILY)


def before_migration(database: Path, version: int) -> Path:
    target = folder(database) / f"format-{version:03}.db"
    return _rotate(snapshot(database, target), "format", KEEP_MIGRATIONS)


def damage(database: Path) -> list[str]:
    """Return what SQLite's own checks find wrong with a file."""
    try:
        with closing(connect(database, read_only=True)) as connection:
            found = [line for (line,) in connection.execute("PRAGMA integrity_check")]
            orphans = sorted({row[0] for row in connection.execute("PRAGMA foreign_key_check")})
    except sqlite3.DatabaseError as error:
        return [f"SQLite can't read it: {error}."]
    return [line for line in found if line != "ok"] + [
        f"Table {table} refers to rows that are missing." for table in orphans
    ]


def loss(database: Path) -> str | None:
    """Return what to tell the host if the database is gone, and there are backups of it."""
    copies = [copy for copy in folder(database).glob("*.db") if not copy.match("replaced-*")]
    state = _lost_state(database) if copies else None
    if state is None:
        return None
    newest = max(copies, key=lambda copy: (copy.stat().st_mtime, copy.name))
    if database.exists():
        afresh = f"To really start afresh, move {folder(database)} and the database somewhere else."
    else:
        afresh = f"To really start afresh, move {folder(database)} somewhere else."
    return (
        f"The database {database} is {state}, but it has backups. Nothing was changed. "
        f"To bring back the latest, run `{shell_line('elobot', 'restore', newest)}`. {afresh}"
    )


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place, and return where the replaced database was moved."""
    if faults := damage(backup):
        raise StorageFault(f"{backup} is damaged, so nothing was restored: {faults[0]}")
    file = database.resolve()  # A symbolic link stays, and leads to what is restored.
    incoming = snapshot(backup, file.with_name(f"{file.name}.incoming"))
    with closing(connect(incoming)) as connection:
        # A link may have been renewed since, because it had leaked. Format 1 has none.
        if connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'web_links'").fetchone():
            connection.execute("DELETE FROM web_links")
        connection.execute("PRAGMA journal_mode = WAL")
    kept = folder(database) / f"replaced-{now:%Y-%m-%d-%H%M%S-%f}.db"
    kept.parent.mkdir(exist_ok=True)
    # The file is moved with its journal, since it may be too damaged for SQLite to copy.
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{file}{suffix}")
        if part.exists():
            shutil.move(part, f"{kept}{suffix}")
    incoming.replace(file)
    return kept if kept.exists() else None


def _lost_state(database: Path) -> str | None:
    if not database.exists():
        return "missing"
    size = database.stat().st_size
    if size < _SMALLEST_PAGE:  # It isn't opened, since SQLite deletes the journal of an empty file.
        return "cut short" if size else "empty"
    with explained():
        try:
            with closing(connect(database, read_only=True)) as connection:
                tables = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]
                page_size = connection.execute("PRAGMA page_size").fetchone()[0]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                return "cut short or damaged"
            raise
    if size % page_size:
        return "cut short"
    return None if tables else "empty"


def _rotate(newest: Path, prefix: str, keep: int) -> Path:
    older = sorted(set(newest.parent.glob(f"{prefix}-*.db")) - {newest}, reverse=True)
    for backup in older[keep - 1 :]:
        backup.unlink()
    return newest
