"""No server holds up another. Threads are held by events here; the times are in the benchmarks."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing
from random import Random

import pytest
from simcord.http.client import FakeHTTPClient

from bot.errors import NotAllowed
from bot.lanes import Lane
from bot.services.core.context import Actor
from bot.services.followers import make_app
from bot.services.transfer.archives import archive
from bot.store import schema
from bot.store.database import QUICK_READERS, open_database
from tests.support import cups
from tests.support.process import until


class Held:
    """A use case that keeps its reader until it is let go."""

    def __init__(self):
        self.running, self.let_go = [], threading.Event()

    def __call__(self, ctx, is_long=False):
        if is_long:
            ctx.move_to_long_lane()
        self.running.append(ctx.actor.server_id)
        self.let_go.wait()


@pytest.fixture
def held():
    return Held()


@pytest.fixture
async def app(database, held):
    schema.migrate(database)
    async with open_database(database) as opened:
        yield make_app(opened, time.time, Random(0))
        held.let_go.set()


async def look_up(app, server):
    return await asyncio.wait_for(app.read(Actor(server), lambda ctx: ctx.server.timezone), 60)


async def test_a_server_holds_only_one_reader(app, held):
    reads = [asyncio.create_task(app.read(Actor(1), held)) for _ in range(10)]
    await until(lambda: held.running)
    assert await look_up(app, 2) == "UTC" and held.running == [1]
    held.let_go.set()
    await asyncio.gather(*reads)


async def test_long_work_runs_alone_and_quick_reads_pass_it(app, held):
    work = [asyncio.create_task(app.write(Actor(n), held, True)) for n in range(1, 6)]
    await until(lambda: held.running)
    assert [await look_up(app, server) for server in range(1, 7)] == ["UTC"] * 6
    assert len(held.running) == 1
    held.let_go.set()
    await asyncio.gather(*work)


async def test_a_read_that_proves_long_moves_to_the_long_lane(app, held, monkeypatch):
    monkeypatch.setattr("bot.store.database.QUICK_BUDGET", 0)
    counting = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n LIMIT 100000"

    def scan(ctx):
        rows = ctx.store.connection.execute(counting).fetchall()
        held(ctx)
        return len(rows)

    scanning = asyncio.create_task(app.read(Actor(1), scan))
    await until(lambda: held.running)
    assert await look_up(app, 1) == "UTC"
    held.let_go.set()
    assert await scanning == 100_000


async def test_a_cancelled_read_keeps_its_connection_until_it_ends(app, held):
    for server in range(1, QUICK_READERS):
        read = asyncio.create_task(app.read(Actor(server), held))
        await until(lambda server=server: server in held.running)
        read.cancel()
        await asyncio.wait([read])
        assert await look_up(app, 99) == "UTC"


async def test_a_quiet_server_goes_before_busy_ones():
    lane, order = Lane(1), []

    async def send(server):
        async def job():
            order.append(server)
            await asyncio.sleep(0.01)

        await lane.run(server, job)

    busy = [asyncio.create_task(send(server)) for server in [1, 2, 3, 4, 5] * 20]
    await until(lambda: len(order) > 10)
    busy[-1].cancel()
    arrived = len(order)
    await send(6)
    await asyncio.wait(busy)
    assert order.index(6) <= arrived + 1 and len(order) == 100


async def test_an_actor_has_no_rights_unless_given_them(app):
    with pytest.raises(NotAllowed):
        await app.read(Actor(1), archive.dump)


async def test_a_forgotten_name_leaves_the_journal_once_a_reader_has_ended(club):
    def is_on_disk():
        return any(b"Quillon" in it.read_bytes() for it in club.database.parent.glob("elobot.db*"))

    member = club.member("Quillon")
    await club.beat(member, club.ben)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM players").fetchall()
        answer = await club.press(member, await club.run(member, "privacy forget"), "Forget me")
        assert "once a read that is under way has ended" in answer
        assert "Match 2" in await club.beat(club.ben, club.cy)
        await club.simulation.restart()
        await club.wait(90)
        assert is_on_disk()
    await club.wait(60)
    assert not is_on_disk()


async def test_small_work_of_any_kind_stays_out_of_the_long_lane(club, monkeypatch):
    monkeypatch.setattr(club.simulation.bot.app.database, "long_lane", None)
    monkeypatch.setattr("bot.store.database.QUICK_BUDGET", 60)
    await club.load("winner,loser\nGus,Hal\n")
    await cups.start(club, "swiss", "@Ben, @Cy, @Dot, @Eve")
    assert "Chance to win it" in await cups.show(club)
    assert b"Gus" in await (await club.run(club.ada, "export")).file("matches.csv")


async def test_slow_edits_on_some_servers_hold_up_no_others(club, monkeypatch):
    servers = [club, *[await club.neighbour() for _ in range(8)]]
    cards = [await server.beat(server.ben, server.cy) for server in servers]
    request = FakeHTTPClient.request

    async def slow(client, route, **kwargs):
        if route.channel_id != servers[-1].channel.id:
            await club.env.external_wait(asyncio.sleep(60), reason="Discord")
        return await request(client, route, **kwargs)

    monkeypatch.setattr(FakeHTTPClient, "request", slow)
    for server in servers:
        await server.apply("match void", id=1)
    shown = [server.now_shows(card) for server, card in zip(servers, cards, strict=True)]
    assert ["Void" in text for text in shown] == [False] * 8 + [True]
