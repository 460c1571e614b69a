"""Creating a database, and bringing an older one up to date."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.errors import StorageFault
from bot.store import backups, old_series, overall
from bot.store.database import connect, explained

APPLICATION_ID = int.from_bytes(b"ELOB")


def migrations() -> list[str]:
    files = sorted(resources.files("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def version_of(path: Path) -> int:
    """Return a file's format. One that this release can't use is refused, and not written to."""
    if loss := backups.loss(path):
        raise StorageFault(loss)
    if not path.is_file():
        raise StorageFault(f"There is no database at {path}.")
    with explained(), closing(connect(path, read_only=True)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        owner = connection.execute("PRAGMA application_id").fetchone()[0]
        has_tables = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]
    if version > len(migrations()):
        raise StorageFault(
            f"{path} is from a newer release (format {version}; this one reads up to "
            f"{len(migrations())}). It was left untouched: upgrade elobot."
        )
    if has_tables and owner != APPLICATION_ID:
        raise StorageFault(f"{path} is another program's database. It was left untouched.")
    return version


def require_current(path: Path) -> None:
    if version_of(path) < len(migrations()):
        raise StorageFault(f"{path} is from an older release. Start `elobot run` to upgrade it.")


def migrate(path: Path) -> None:
    """Create the database or update it, after a backup. Each step commits whole or not at all."""
    if not path.exists() and not backups.loss(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    version, scripts = version_of(path), migrations()
    if 0 < version < len(scripts):
        backups.before_migration(path, version)
    with explained(), closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        # Rebuilding a table needs this off, and inside a transaction it can't be changed.
        connection.execute("PRAGMA foreign_keys = OFF")
        for number, script in enumerate(scripts[version:], start=version + 1):
            try:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; "
                    f"PRAGMA application_id = {APPLICATION_ID};"
                )
                if number == len(scripts):  # These need today's tables.
                    old_series.join_stored(connection)
                    overall.fill_in(connection)
                if connection.execute("PRAGMA foreign_key_check").fetchone():
                    raise sqlite3.IntegrityError("it would leave rows without their parents")
                connection.commit()
            except sqlite3.Error as error:
                connection.rollback()
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise
                raise StorageFault(
                    f"Migration {number} failed: {error}. "
                    f"The database stays at format {number - 1}."
                ) from error
