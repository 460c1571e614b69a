import asyncio
import os
import pty
import signal
import socket
import termios
import time
from types import SimpleNamespace

import pytest

from bot.store import schema
from tests.support.payloads import User
from tests.support.process import environment, launch, launcher, until
from tests.support.sql import query


async def refused(discord, database, **variables):
    async with launch(discord, database, connects=False, **variables) as bot:
        code = await bot.exit_code()
    assert "Traceback" not in bot.log
    return code, bot.log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_from_nothing_and_stops_cleanly(discord, bot, database, how):
    assert "Match 1" in (await discord.ask("report win", opponent=User(2))).text
    await bot.logs("Backed up to")
    assert await bot.stop(how) == 0
    assert "&permissions=274877959168" in bot.log  # view, send, in threads, embed and attach
    assert discord.identity["intents"] == 1 and len(discord.commands) > 15
    assert not any(word in bot.log for word in (discord.token, "WARNING", "ERROR", "Traceback"))
    assert database.stat().st_mode & 0o077 == 0
    assert not database.with_name("elobot.db-wal").exists()


async def test_no_token_says_where_to_get_one(discord, database):
    code, log = await refused(discord, database, DISCORD_TOKEN="")
    assert code == 78 and "discord.com/developers" in log


async def test_a_rejected_token_is_never_printed(discord, database):
    code, log = await refused(discord, database, DISCORD_TOKEN="a.stale.secret")
    assert code == 78 and "rejected DISCORD_TOKEN" in log and "secret" not in log
    assert str(database.with_name(".env")) in log


async def test_no_network_is_a_plain_line(database):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and never listening
        code, log = await refused(SimpleNamespace(port=deaf.getsockname()[1], token="t"), database)
    assert code == 69 and "Can't reach Discord" in log


async def test_on_a_terminal_it_asks_for_the_token_and_saves_it(discord, database, tmp_path):
    ours, theirs = pty.openpty()
    screen = bytearray()
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, lambda: screen.extend(os.read(ours, 4096)))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = await asyncio.create_subprocess_exec(
        *launcher(discord.port),
        cwd=tmp_path,
        env=environment(database, ""),
        start_new_session=True,
        **streams,
    )
    try:
        for prompt, answer in [
            (b"as you paste.\r\n", discord.token),
            (b"n, and press Enter.\r\n", "y"),
        ]:
            await until(lambda prompt=prompt: prompt in screen)
            if answer == discord.token:
                await until(lambda: not termios.tcgetattr(theirs)[3] & termios.ECHO)
            os.write(ours, f"{answer}\n".encode())
        await until(discord.connected.is_set)
    finally:
        process.kill()
        await process.wait()
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert discord.token.encode() not in screen
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0


async def test_a_second_bot_on_one_database_is_refused(discord, bot, database, elobot, tmp_path):
    code, log = await refused(discord, database)
    assert code == 69 and "already running" in log
    await discord.ask("report win", opponent=User(2))
    assert [row["rating"] for row in elobot.json("standings", "--server", 1)] == [1516, 1484]
    elobot("backup", tmp_path / "copy.db")
    assert query(tmp_path / "copy.db", "SELECT count(*) FROM matches") == [(1,)]
    assert "already running" in elobot("restore", tmp_path / "copy.db", exits=1).stderr


async def test_a_newer_database_is_refused_untouched(discord, database):
    schema.migrate(database)
    query(database, "PRAGMA user_version = 999")
    before = database.read_bytes()
    code, log = await refused(discord, database)
    assert code == 78 and "newer release" in log and database.read_bytes() == before


async def test_a_process_takes_only_its_shards(discord, database):
    async with launch(discord, database, ELOBOT_SHARDS="2/4"):
        assert discord.identity["shard"] == [2, 4]
    assert "like `0-3/8`" in (await refused(discord, database, ELOBOT_SHARDS="4/4"))[1]


async def test_after_quick_starts_it_waits_and_can_still_be_stopped(discord, database):
    database.parent.mkdir(parents=True, exist_ok=True)
    database.with_name("elobot.db.starts").write_text(f"{time.time():.0f}\n" * 5)
    async with launch(discord, database, connects=False) as bot:
        await bot.logs("seconds before connecting")
        assert await bot.stop() == 0
    assert discord.requests == []
