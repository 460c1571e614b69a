import asyncio
import os
import pty
import signal
import socket
import termios
import time
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import pytest

from bot.store import schema
from tests.support.payloads import User
from tests.support.process import environment, launch, launcher, until
from tests.support.sql import query


@pytest.fixture
async def bot(discord, database):
    """These tests are about starting, so their bot isn't forked."""
    async with launch(discord, database) as process:
        yield process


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
    assert "&permissions=274878024704" in bot.log  # those in `client.PERMISSIONS`
    assert discord.identity["intents"] == 1 and len(discord.commands) > 15
    assert not any(word in bot.log for word in (discord.token, "WARNING", "ERROR", "Traceback"))
    assert database.stat().st_mode & 0o077 == 0
    assert not database.with_name("elobot.db-wal").exists()


async def test_no_token_says_where_to_get_one(discord, database):
    code, log = await refused(discord, database, DISCORD_TOKEN="")
    assert code == 78 and "discord.com/developers" in log


async def test_a_rejected_token_is_never_printed(discord, database):
    database.parent.mkdir(parents=True, exist_ok=True)
    database.with_name(".env").write_text("DISCORD_TOKEN=a.stale.secret\n")
    code, log = await refused(discord, database, DISCORD_TOKEN="")
    assert code == 78 and "rejected that token" in log and "secret" not in log
    assert str(database.with_name(".env")) in log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_with_no_network_it_waits_and_can_still_be_stopped(database, how):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and never listening
        nowhere = SimpleNamespace(port=deaf.getsockname()[1], token="t")
        async with launch(nowhere, database, connects=False) as bot:
            await bot.logs("Can't reach Discord")
            assert await bot.stop(how) == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("path", ["/users/@me", "/gateway/bot"])
async def test_a_start_during_an_outage_connects_once_it_is_over(discord, database, path):
    discord.fail("GET", path, 503)
    async with launch(discord, database) as bot:
        assert "Can't reach Discord" in bot.log


class Terminal:
    """What a person sees and types while the bot runs in a terminal."""

    def __init__(self):
        self.our_end, self.bots_end = pty.openpty()
        self.screen = ""
        self._read_up_to = 0

    def receive(self):
        self.screen += os.read(self.our_end, 4096).decode()

    async def shows(self, words):
        await until(lambda: words in self.screen[self._read_up_to :] or "Error:" in self.screen)
        assert words in self.screen[self._read_up_to :], self.screen
        self._read_up_to = self.screen.index(words, self._read_up_to) + len(words)

    async def paste_token(self, token):
        await self.shows("as you paste.\r\n")
        await until(lambda: not termios.tcgetattr(self.bots_end)[3] & termios.ECHO)
        os.write(self.our_end, f"{token}\n".encode())

    async def answer_whether_to_save(self, answer):
        await self.shows("n, and press Enter.\r\n")
        os.write(self.our_end, f"{answer}\n".encode())


@asynccontextmanager
async def in_a_terminal(discord, database, folder, token_variable=""):
    terminal = Terminal()
    loop = asyncio.get_running_loop()
    loop.add_reader(terminal.our_end, terminal.receive)
    process = await asyncio.create_subprocess_exec(
        *launcher(discord.port),
        cwd=folder,
        env=environment(database, token_variable),
        start_new_session=True,
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal.bots_end),
    )
    try:
        yield terminal
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        loop.remove_reader(terminal.our_end)
        os.close(terminal.our_end)
        os.close(terminal.bots_end)


async def test_a_terminal_asks_until_discord_accepts_a_token(discord, database, tmp_path):
    env_file = tmp_path / ".env"
    async with in_a_terminal(discord, database, tmp_path) as terminal:
        await terminal.paste_token("two secret words")
        await terminal.shows("spaces or odd characters")
        await terminal.paste_token("a.mistyped.secret")
        await terminal.shows("Discord rejected")
        assert not env_file.exists()
        await terminal.paste_token(discord.token)
        await terminal.answer_whether_to_save("y")
        await terminal.shows("Add the bot to a server")
    assert discord.token not in terminal.screen and "secret" not in terminal.screen
    assert env_file.read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert env_file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("answer", "saved"), [("y", "a.good.token"), ("n", "a.stale.token")])
async def test_a_terminal_offers_to_replace_a_saved_token_that_is_rejected(
    discord, database, tmp_path, answer, saved
):
    env_file = tmp_path / ".env"
    env_file.write_text("DISCORD_TOKEN=a.stale.token\n# A note.\n")
    async with in_a_terminal(discord, database, tmp_path) as terminal:
        await terminal.paste_token(discord.token)
        await terminal.answer_whether_to_save(answer)
        await terminal.shows("Add the bot to a server")
    assert env_file.read_text() == f"DISCORD_TOKEN={saved}\n# A note.\n"


async def test_a_rejected_variable_is_named_since_it_overrides_the_file(
    discord, database, tmp_path
):
    async with in_a_terminal(discord, database, tmp_path, "a.stale.token") as terminal:
        await terminal.shows("change that environment variable")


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
    assert discord.handshakes["identify"] == 0
