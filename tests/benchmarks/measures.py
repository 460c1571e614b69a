"""Each measure yields rows: what was measured, the figure, its target, and whether it was met."""

import asyncio
import itertools
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from random import Random
from statistics import median, quantiles

from elote import EloCompetitor

from bot.rating import log
from bot.rating.model import MatchEntry, Rules, Side
from tests.benchmarks import histories
from tests.support.gateway import Gateway
from tests.support.payloads import User
from tests.support.process import launch
from tests.support.sql import query

SMALL, LARGE, OTHER = 1, 2, 3


def ratio(name, ours, theirs, limit, unit="ms"):
    scale, digits = {"ms": (1000, 1), "s": (1, 2), "MB": (1, 0)}[unit]
    both = " against ".join(f"{value * scale:.{digits}f}" for value in (ours, theirs))
    figure = f"{ours / theirs:.2f} × ({both} {unit})"
    return name, figure, f"at most {limit} ×", ours / theirs <= limit


def took(exchange):
    assert not exchange.was_refused, exchange.text
    return exchange.answered - exchange.sent


@asynccontextmanager
async def running(database, servers=(SMALL, LARGE, OTHER), module="bot.cli.main", **variables):
    async with Gateway(servers) as discord, launch(discord, database, module, **variables) as bot:
        for line in ("Ready as", "Backed up") if module == "bot.cli.main" else ():
            await bot.logs(line)
        yield discord, bot
        assert "ERROR" not in bot.log, bot.log


def filled(folder, name, **sizes):
    """A database with a history of (matches, players) on each of the named servers."""
    database = folder / name / "elobot.db"
    for server, size in sizes.items():
        sheet = histories.write_sheet(folder / f"{size[0]}.csv", *size)
        histories.elobot(
            database, "import", sheet, "--server", {"small": SMALL, "large": LARGE}[server], "--yes"
        )
    return database


async def report(folder):
    async with (
        running(folder / "report" / "elobot.db") as (ours, bot),
        running(folder / "floor" / "floor.db", module="tests.benchmarks.floor") as (floor, bare),
    ):
        times = defaultdict(list)
        for number, discord in itertools.product(range(500), (ours, floor)):
            times[discord].append(
                took(await discord.ask("report win", opponent=User(2 + number % 20)))
            )
        yield ratio(
            "Median `/report win`, against the floor", median(times[ours]), median(times[floor]), 2
        )
        for command in ("leaderboard", "history"):
            await ours.ask(command)
        await ours.ask("expected", opponent=User(2))
        yield ratio(
            "Memory before the first chart, against the floor", bot.memory, bare.memory, 1.5, "MB"
        )


async def scale(folder):
    database, rng = filled(folder, "scale", small=(100, 20), large=(100_000, 5000)), Random(0)
    async with running(database) as (discord, _):
        for _ in range(300):
            if (
                "catching up"
                not in (await discord.ask("expected", opponent=User(2), server=LARGE)).text
            ):
                break
            await asyncio.sleep(1)
        for command in ("expected", "leaderboard", "report win"):
            times = defaultdict(list)
            for _, (server, players) in itertools.product(range(100), [(SMALL, 20), (LARGE, 5000)]):
                user, opponent = rng.sample(range(2, players + 1), 2)
                options = {} if command == "leaderboard" else {"opponent": User(opponent)}
                exchange = await discord.ask(command, server=server, user=user, **options)
                times[server].append(took(exchange))
            name = f"`/{command}` at 100,000 matches and 5,000 players, against 100 matches"
            yield ratio(name, median(times[LARGE]), median(times[SMALL]), 2)


async def replay(folder):
    pairs = histories.pairs(100_000, 5000)
    games = [
        MatchEntry(n, n, n, (Side(1, (a,)), Side(2, (b,))))
        for n, (a, b) in enumerate(pairs, start=1)
    ]

    def ours():
        table = {}
        log.replay(games, Rules(), table)
        return table[1].rating

    def theirs():
        players = {n: EloCompetitor(1500, k_factor=32) for n in range(1, 5001)}
        for winner, loser in pairs:
            players[winner].beat(players[loser])
        return players[1].rating

    times, ratings = defaultdict(list), {}
    for _, run in itertools.product(range(7), (ours, theirs)):
        started = time.perf_counter()
        ratings[run] = run()
        times[run].append(time.perf_counter() - started)
    assert abs(ratings[ours] - ratings[theirs]) < 1e-6
    yield ratio(
        "Replay of 100,000 1v1 matches, against `elote`",
        median(times[ours]),
        median(times[theirs]),
        1,
        "s",
    )


async def void_first(discord):
    """Seconds from the command to the answer to Apply, the preview included."""
    preview = await discord.ask("match void", id=1, server=LARGE)
    return took(preview) + took(await discord.apply(preview, server=LARGE))


async def bulk(folder):
    sheet, runs = histories.write_sheet(folder / "bulk.csv", 100_000, 5000), defaultdict(list)
    histories.elobot(folder / "warm" / "elobot.db", "--help")
    for run in range(3):
        database, bare = folder / f"bulk{run}" / "elobot.db", folder / f"bare{run}.db"
        runs["import"].append(
            histories.elobot(database, "import", sheet, "--server", LARGE, "--yes")
        )
        runs["bare import"].append(histories.bare_import(sheet, bare))
        runs["bare void"].append(histories.bare_void(bare))
        async with running(database) as (discord, _):
            runs["void"].append(await void_first(discord))
    found = {name: median(times) for name, times in runs.items()}
    name = "`elobot import` of 100,000 matches, against a bare read and insert"
    yield ratio(name, found["import"], found["bare import"], 10, "s")
    name = "Voiding the first of 100,000, against a bare read, replay and rewrite"
    yield ratio(name, found["void"], found["bare void"], 2, "s")
    async with running(filled(folder, "million", large=(1_000_000, 5000))) as (discord, _):
        seconds, slowest = await alongside(discord, void_first(discord))
    yield ratio(
        "Voiding the first of a million, against ten times that",
        seconds,
        10 * found["void"],
        1.5,
        "s",
    )
    yield acknowledged("that void of a million", slowest)


async def alongside(discord, work):
    """Do some work while another server sends 20 commands a second."""
    task, sent = asyncio.ensure_future(work), []
    for number in range(20 * 300):
        if task.done():
            break
        command, options = (
            ("leaderboard", {}) if number % 2 else ("report win", {"opponent": User(2)})
        )
        sent.append(await discord.command(command, server=OTHER, **options))
        await asyncio.sleep(0.05)
    assert all(map(took, await asyncio.gather(*sent)))
    return await task, max(exchange.acknowledged - exchange.sent for exchange in sent)


def acknowledged(during, slowest):
    name = f"Another server's slowest acknowledgement during {during}"
    return name, f"{slowest:.2f} s", "within 1 s", slowest <= 1


async def neighbours(folder):
    sheet = histories.write_sheet(folder / "upload.csv", 100_000, 5000).read_bytes()
    async with running(folder / "neighbours" / "elobot.db") as (discord, _):

        async def upload():
            took(
                await discord.apply(
                    await discord.ask("import", file=sheet, server=LARGE), server=LARGE
                )
            )

        async def charts():
            await asyncio.gather(
                *[await discord.command("rating", server=LARGE, user=n) for n in range(1, 51)]
            )

        for during, work in [
            ("an import of 100,000", upload),
            ("a void of the first of 100,000", lambda: void_first(discord)),
            ("a burst of 50 charts", charts),
        ]:
            yield acknowledged(during, (await alongside(discord, work()))[1])


async def traffic(discord, eras, rate, seconds, rng):
    """Mixed interactions at a steady rate, whether or not the bot keeps up."""
    sent, started = [], time.perf_counter()
    for number in range(rate * seconds):
        await asyncio.sleep(max(0, started + number / rate - time.perf_counter()))
        user, opponent = rng.sample(range(2, 22), 2)
        where, kind = {"server": rng.choice(discord.servers), "user": user}, rng.random()
        if kind < 0.4:
            sent.append(await discord.command("report win", opponent=User(opponent), **where))
        elif kind < 0.6:
            sent.append(await discord.command("expected", opponent=User(opponent), **where))
        elif kind < 0.9:
            sent.append(await discord.command("leaderboard" if kind < 0.8 else "history", **where))
        else:
            sent.append(await discord.press(f"board-page:1:0:0:1@{eras[where['server']]}", **where))
    await asyncio.gather(*sent)
    discord.exchanges.clear()  # or this process's own garbage collection would show as lateness
    assert not any(exchange.was_refused for exchange in sent)
    reports = sum('"title": "Match ' in exchange.text for exchange in sent)
    return [exchange.acknowledged - exchange.sent for exchange in sent], reports


async def load(folder):
    database, rng = folder / "load" / "elobot.db", Random(0)
    async with running(database, range(1, 1001)) as (discord, bot):
        for server in discord.servers:
            await discord.ask("report win", opponent=User(2), server=server)
            if server % 10 == 0:
                took(await discord.ask("board post", server=server))
        stored, eras = 1000, dict(query(database, "SELECT server_id, era FROM servers"))
        for _ in range(12):  # two minutes first, to fill the caches
            stored += (await traffic(discord, eras, 200, 10, rng))[1]
        memory, waits = [bot.memory], []
        for _ in range(6):
            some, reports = await traffic(discord, eras, 200, 10, rng)
            waits, stored = waits + some, stored + reports
            memory.append(bot.memory)
        lost = stored - query(database, "SELECT count(*) FROM matches")[0][0]
        late = sum(wait > 3 for wait in waits)
        usual = quantiles(waits, n=100)[98] * 1000
        figure = f"{late} late, {lost} lost; 99% acknowledged in {usual:.0f} ms"
        yield (
            "1,000 servers, 100 with a live board, 200 mixed interactions a second for a minute",
            figure,
            "none, and 100 ms",
            not late and not lost and usual <= 100,
        )
        yield ratio("Memory after that minute, against before it", memory[-1], memory[0], 1.1, "MB")

        kept_up = 200
        for rate in range(250, 1001, 50):
            if max((await traffic(discord, eras, rate, 15, rng))[0]) > 1:
                break
            kept_up = rate
        yield (
            "Capacity: all acknowledged within 1 s, for 15 s",
            f"{kept_up} a second",
            "600",
            kept_up >= 600,
        )


MEASURES = [report, scale, replay, bulk, neighbours, load]
