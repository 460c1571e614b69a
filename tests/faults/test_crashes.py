import asyncio
import signal
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

from tests.support.payloads import User
from tests.support.process import launch, until
from tests.support.sql import query

ROWS = 400


class Traffic:
    """Endless reports, corrections and imports, remembering those that the bot confirmed."""

    def __init__(self, discord, rng):
        self.discord, self.rng, self.serial = discord, rng, count(1)
        self.reports, self.voids, self.imports = [], [], []

    async def report(self):
        score = f"report {next(self.serial)}"
        await self.discord.ask("report win", opponent=User(self.rng.randint(2, 9)), score=score)
        self.reports.append(score)

    async def void(self):
        number = self.rng.randint(1, ROWS)
        preview = await self.discord.ask("match void", id=number, server=2)
        if (
            not preview.was_refused
            and "was voided" in (await self.discord.apply(preview, server=2)).text
        ):
            self.voids.append(number)

    async def load(self):
        name = f"Sheet {next(self.serial)}"
        sheet = "Winner,Loser\n" + "".join(f"A{n % 7},B{n % 5}\n" for n in range(ROWS))
        preview = await self.discord.ask("import", file=sheet.encode(), ladder=name, server=2)
        if "Imported" in (await self.discord.apply(preview, server=2)).text:
            self.imports.append(name)

    async def repeat(self, action):
        for _ in range(2000):
            await action()


async def test_sigkill_loses_nothing_acknowledged_and_leaves_nothing_half_done(
    discord, database, healthy
):
    rng = Random(1)
    traffic = Traffic(discord, rng)
    for _ in range(6):
        async with launch(discord, database, is_forked=True) as bot:
            for action in (traffic.load, traffic.void):
                await action()
            streams = [traffic.report, traffic.report, traffic.void, traffic.load]
            tasks = [asyncio.create_task(traffic.repeat(action)) for action in streams]
            await asyncio.sleep(rng.uniform(0.1, 0.7))
            await bot.stop(signal.SIGKILL)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        assert "No faults" in healthy()
        scores = [
            score for (score,) in query(database, "SELECT score FROM matches WHERE server_id = 1")
        ]
        assert set(traffic.reports) <= set(scores) and len(scores) == len(set(scores))
        voided = query(database, "SELECT number FROM matches WHERE status = 'void' ORDER BY 1")
        assert set(traffic.voids) <= {number for (number,) in voided}
        assert voided == query(database, "SELECT match FROM notes ORDER BY 1")
        sizes = """SELECT name, (SELECT count(*) FROM matches WHERE server_id = 2 AND ladder = id)
                   FROM ladders WHERE server_id = 2 AND name != 'All games'"""
        sheets = dict(query(database, sizes))
        assert set(traffic.imports) <= set(sheets) and set(sheets.values()) == {ROWS}
    assert traffic.reports and traffic.voids and traffic.imports


async def test_sigterm_finishes_and_answers_the_work_in_flight(discord, bot, database, healthy):
    await discord.ask("report win", opponent=User(2))
    with closing(sqlite3.connect(database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        waiting = [await discord.command("report win", opponent=User(n)) for n in range(3, 13)]
        await until(lambda: all(exchange.deferred for exchange in waiting))
        stopping = asyncio.create_task(bot.stop())
        await bot.logs("Stopping")
        assert "restarting" in (await discord.ask("report win", opponent=User(2))).text
    assert await stopping == 0
    assert all("Match" in exchange.text for exchange in waiting)
    assert query(database, "SELECT count(*) FROM matches") == [(11,)]
    assert "No faults" in healthy()
