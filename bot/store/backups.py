"""Copies of the database: taking, rotating, checking and restoring them."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bot.errors import StorageFault
from bot.store.database import connect, explained

KEEP_DAILY = 14
KEEP_MIGRATIONS = 5


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def snapshot(database: Path, target: Path) -> Path:
    """Copy a database, in use or not. The target appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with explained(), closing(connect(database)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as copy:
            os.fsync(copy.fileno())
        return partial.replace(target)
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
    """What SQLite's own checks find wrong with a file."""
    try:
        with closing(connect(database, read_only=True)) as connection:
            found = [line for (line,) in connection.execute("PRAGMA integrity_check")]
            orphans = sorted({row[0] for row in connection.execute("PRAGMA foreign_key_check")})
    except sqlite3.DatabaseError as error:
        return [f"SQLite can't read it: {error}."]
    return [line for line in found if line != "ok"] + [
        f"Table {table} refers to rows that are missing." for table in orphans
    ]


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced database was moved."""
    if faults := damage(backup):
        raise StorageFault(f"{backup} is damaged, so nothing was restored: {faults[0]}")
    incoming = snapshot(backup, database.with_name(f"{database.name}.incoming"))
    with closing(connect(incoming)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    kept = folder(database) / f"replaced-{now:%Y-%m-%d-%H%M%S-%f}.db"
    kept.parent.mkdir(exist_ok=True)
    # Moved, not copied through SQLite: it may be too damaged to read. Its journal goes with it.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    incoming.replace(database)
    return kept if kept.exists() else None


def _rotate(newest: Path, prefix: str, keep: int) -> Path:
    older = sorted(set(newest.parent.glob(f"{prefix}-*.db")) - {newest}, reverse=True)
    for backup in older[keep - 1 :]:
        backup.unlink()
    return newest
