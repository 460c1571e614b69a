"""Visitors read a large ladder's live pages, while that server's commands are timed."""

import asyncio
import time
from collections import Counter
from itertools import cycle
from random import Random
from statistics import quantiles

import aiohttp

from bot.web import links
from tests.benchmarks.measures import LARGE, SMALL, filled, running, took
from tests.support.live import free_port, link_in
from tests.support.payloads import User

MATCHES, PLAYERS = 100_000, 5000
RATE, SECONDS = 200, 30


def front_pages(rng):
    """What a crowd reads: the front, the wall, the top of the board and the latest matches."""
    latest = links.matches(links.page_of(MATCHES))
    pages = [links.HOME, links.WALL, links.board(1), links.board(1, page=1), links.grid(1), latest]
    return rng.choice([*pages, links.STYLESHEET, links.player(1, rng.randint(1, 20))])


def any_page(rng):
    """What a crawler reads, of which hardly anything is in the cache."""
    player = links.player(1, rng.randint(1, PLAYERS))
    matches = links.matches(links.page_of(rng.randint(1, MATCHES)))
    return rng.choice([player, matches, front_pages(rng)])


async def visit(session, url):
    began = time.perf_counter()
    async with session.get(url) as response:
        await response.read()
    return response.status, time.perf_counter() - began


async def at_rate(session, urls, rate):
    """Each request leaves on time, whether or not the last has been answered."""
    began, visits = time.perf_counter(), []
    for number, url in enumerate(urls):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        visits.append(asyncio.create_task(visit(session, url)))
    return await asyncio.gather(*visits)


async def slowest_acknowledgement(discord, load):
    """A report every second, each of which outdates every cached page."""
    commands, slowest = cycle(["report win", "leaderboard", "history", "leaderboard"]), 0
    while not load.done():
        command = next(commands)
        options = {"opponent": User(2)} if command == "report win" else {}
        exchange = await discord.ask(command, server=LARGE, **options)
        took(exchange)
        slowest = max(slowest, exchange.acknowledged - exchange.sent)
        await asyncio.sleep(0.25)
    return slowest


def summary(answers):
    statuses = Counter(status for status, _ in answers)
    assert set(statuses) <= {200, 429}, statuses
    parts = []
    for status, number in sorted(statuses.items()):
        times = [seconds for it, seconds in answers if it == status]
        slow = quantiles(times, n=100, method="inclusive")[-1] if number > 1 else times[0]
        parts.append(f"{number:,} got {status}, 99% in {slow:.2f} s")
    return "; ".join(parts)


async def visitors(folder):
    database, rng = filled(folder, "visitors", small=(100, 20), large=(MATCHES, PLAYERS)), Random(0)
    address = f"127.0.0.1:{free_port()}"
    settings = {"ELOBOT_WEB_URL": f"http://{address}", "ELOBOT_WEB_BIND": address}
    async with (
        running(database, **settings) as (discord, _),
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=500)) as session,
    ):

        async def link_of(server):
            preview = await discord.ask("board web", server=server)
            return link_in((await discord.apply(preview, server=server)).text)

        busy, quiet = await link_of(LARGE), await link_of(SMALL)
        for name, choose in [("the front pages", front_pages), ("all pages", any_page)]:
            urls = [busy + choose(rng) for _ in range(RATE * SECONDS)]
            theirs = [quiet + links.player(1, 1 + n % 20) for n in range(SECONDS)]
            load = asyncio.gather(at_rate(session, urls, RATE), at_rate(session, theirs, 1))
            slowest = await slowest_acknowledgement(discord, load)
            answers, neighbours = await load
            what = f"{RATE} web requests a second across {name} of {MATCHES:,} matches"
            yield (
                f"Slowest acknowledgement during {what}",
                f"{slowest:.2f} s ({summary(answers)})",
                "within 1 s",
                slowest <= 1,
            )
            is_served = all(status == 200 for status, _ in neighbours)
            yield "Another server's pages meanwhile", summary(neighbours), "all 200", is_served
