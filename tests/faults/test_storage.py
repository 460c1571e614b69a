import asyncio
import resource
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.errors import StorageFault
from bot.store import backups, schema
from tests.support.payloads import User
from tests.support.process import until
from tests.support.sql import query


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_refuses_writes_and_recovers(discord, bot, database, healthy):
    await discord.ask("report win", opponent=User(2))
    await bot.logs("Backed up")
    unlimited = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    room = database.with_name("elobot.db-wal").stat().st_size + 5000
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
    assert "disk is full" in (await discord.ask("report win", opponent=User(3))).text
    assert "p2" in (await discord.ask("leaderboard")).text
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, unlimited)
    assert "Match 2" in (await discord.ask("report win", opponent=User(3))).text
    assert "No faults" in healthy()


async def test_a_locked_database_is_waited_for_while_lookups_go_on(discord, bot, database):
    await discord.ask("report win", opponent=User(2))
    with closing(sqlite3.connect(database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        report = await discord.command("report win", opponent=User(3))
        assert "p2" in (await discord.ask("leaderboard")).text
        await until(lambda: report.deferred)
    assert "Match 2" in (await report).text


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [
        ("query_only = ON", "read-only"),
        ("max_page_count = 1", "disk is full"),
        ("busy_timeout = 1", "locked"),
    ],
)
async def test_a_storage_fault_is_named_and_changes_nothing(club, errors, pragma, cause):
    await club.beat(club.ben, club.cy)
    preview = await club.upload("Winner,Loser\n" + "Pat,Sam\n" * 500)
    before = club.dump()
    await club.simulation.bot.app.database.write(
        lambda writer: writer.execute(f"PRAGMA {pragma}").close()
    )
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE" if cause == "locked" else "BEGIN")
        (await club.press(club.ada, preview, "Apply")).refused(cause)
    assert cause in errors.pop().getMessage()
    assert club.dump() == before


async def test_the_command_line_and_the_bot_write_side_by_side(
    discord, bot, database, elobot, tmp_path, healthy
):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Winner,Loser\n" + "<@1>,<@2>\n" * 2000)
    importing = asyncio.create_task(
        asyncio.to_thread(elobot, "import", sheet, "--server", 1, "--yes")
    )
    reports = 0
    while not importing.done() and reports < 5000:
        assert "Match" in (await discord.ask("report win", opponent=User(2))).text
        reports += 1
    await importing
    assert query(database, "SELECT count(*) FROM matches") == [(2000 + reports,)]
    assert "No faults" in healthy()


@pytest.fixture
def next_release(database, monkeypatch):
    schema.migrate(database)
    query(
        database, "INSERT INTO servers VALUES (1, 1, 0, '{}', 'UTC', NULL, NULL, NULL, 90, NULL, 0)"
    )
    query(database, "INSERT INTO blocks VALUES (1, 2)")
    released = schema.migrations()
    return lambda script: monkeypatch.setattr(schema, "migrations", lambda: [*released, script])


def test_a_migration_follows_a_backup(database, next_release, elobot):
    version = schema.version_of(database)
    next_release("ALTER TABLE blocks ADD COLUMN reason TEXT")
    assert "older release" in elobot("standings", "--server", 1, exits=1).stderr
    schema.migrate(database)
    assert query(database, "SELECT * FROM blocks") == [(1, 2, None)]
    [backup] = backups.folder(database).iterdir()
    assert schema.version_of(backup) == version and query(backup, "SELECT * FROM blocks") == [
        (1, 2)
    ]


@pytest.mark.parametrize(
    "script", ["DELETE FROM blocks; SELECT * FROM missing", "DELETE FROM servers"]
)
def test_a_failed_migration_leaves_the_database_as_it_was(database, next_release, script):
    version = schema.version_of(database)
    next_release(script)
    with pytest.raises(StorageFault, match=f"stays at format {version}"):
        schema.migrate(database)
    assert schema.version_of(database) == version
    assert query(database, "SELECT count(*) FROM blocks JOIN servers USING (server_id)") == [(1,)]


def test_another_programs_database_is_left_alone(tmp_path):
    foreign = tmp_path / "other.db"
    query(foreign, "CREATE TABLE theirs (x)")
    before = foreign.read_bytes()
    with pytest.raises(StorageFault, match="another program"):
        schema.migrate(foreign)
    assert foreign.read_bytes() == before
