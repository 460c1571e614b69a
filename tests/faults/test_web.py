"""The web pages of the real process."""

import asyncio
import os
import resource
import socket
from pathlib import Path

import pytest

from bot import config
from bot.cli.common import open_app
from bot.errors import Refusal
from bot.store import schema
from bot.web import connections
from bot.web.server import serving
from tests.support.live import fetch, free_port, link_in
from tests.support.payloads import User
from tests.support.process import launch


def settings(port):
    return {"ELOBOT_WEB_URL": f"http://127.0.0.1:{port}/", "ELOBOT_WEB_BIND": f"127.0.0.1:{port}"}


def listening_ports(pid):
    held = {os.path.realpath(it).rpartition("/")[2] for it in Path(f"/proc/{pid}/fd").iterdir()}
    rows = map(str.split, Path(f"/proc/{pid}/net/tcp").read_text().splitlines()[1:])
    listening = [row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in held]
    return [int(row[1].partition(":")[2], 16) for row in listening]


async def test_it_serves_a_link_that_outlasts_a_restart_and_is_never_logged(discord, database):
    port = free_port()
    async with launch(discord, database, **settings(port)) as bot:
        await bot.logs("Ready as")
        assert listening_ports(bot.pid) == [port]
        link = link_in((await discord.apply(await discord.ask("board web"))).text)
        assert (await fetch(link)).status == 200
        assert await bot.stop() == 0
    assert not any(word in bot.log for word in (link.split("/")[-2], "WARNING", "ERROR"))

    discord.unavailable = {1}
    async with launch(discord, database, **settings(port)):
        waiting = await fetch(link + "wall.html")
        assert (waiting.status, waiting.headers["Refresh"]) == (503, "5")


async def test_without_a_url_it_opens_no_port(discord, database):
    async with launch(discord, database, ELOBOT_WEB_BIND=f"127.0.0.1:{free_port()}") as bot:
        assert listening_ports(bot.pid) == []


async def test_a_taken_port_is_a_plain_error(discord, database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with launch(discord, database, connects=False, **settings(port)) as bot:
            assert await bot.exit_code() == 69
    assert f"port {port} of 127.0.0.1: address already in use" in bot.log
    assert "ELOBOT_WEB_BIND" in bot.log and "Traceback" not in bot.log
    assert discord.handshakes["identify"] == 0


@pytest.fixture
def load(elobot, monkeypatch):
    def web_settings(url, bind):
        monkeypatch.setenv("ELOBOT_WEB_URL", url)
        monkeypatch.setenv("ELOBOT_WEB_BIND", bind)
        return config.load().web

    return web_settings


def test_settings_are_read_with_a_path_and_default_to_loopback(load):
    assert load("https://a.example/elo/", "") == config.Web(
        "https://a.example/elo", "127.0.0.1", 8080
    )
    assert load("http://[::1]:81", "[::1]:81") == config.Web("http://[::1]:81", "::1", 81)


@pytest.mark.parametrize("url", ["a.example", "ftp://a.example", "https://", "https://a.example?x"])
def test_a_bad_url_is_named(load, url):
    with pytest.raises(Refusal, match="ELOBOT_WEB_URL must be"):
        load(url, "")


@pytest.mark.parametrize("bind", ["8080", ":8080", "localhost", "localhost:65536", "a..b:80"])
def test_a_bad_address_to_bind_is_named(load, bind):
    with pytest.raises(Refusal, match="ELOBOT_WEB_BIND must be"):
        load("https://a.example", bind)


async def test_idle_connections_cant_use_up_the_bots_open_files(discord, database):
    port = free_port()
    async with launch(discord, database, **settings(port)) as bot:
        link = link_in((await discord.apply(await discord.ask("board web"))).text)
        resource.prlimit(bot.pid, resource.RLIMIT_NOFILE, (500, 500))
        idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(600)]
        assert "Match 1" in (await discord.ask("report win", opponent=User(2))).text
        assert (await fetch(link)).status == 200
        assert len(list(Path(f"/proc/{bot.pid}/fd").iterdir())) < 300 and "ERROR" not in bot.log
        for _, writer in idle:
            writer.close()


async def test_a_connection_that_asks_nothing_is_closed(database, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_LIMIT", 0.05)
    schema.migrate(database)
    web = config.Web("http://127.0.0.1/", "127.0.0.1", 0)
    async with open_app(database) as app, serving(app, web, str) as port:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        assert await asyncio.wait_for(reader.read(), 60) == b""
        writer.close()
