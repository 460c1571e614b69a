"""The largest Swiss is played to its end, while another server is timed."""

import asyncio
import json
import time
from itertools import cycle
from random import Random

from tests.benchmarks.measures import running, took
from tests.support.payloads import User
from tests.support.process import until
from tests.support.sql import query

BUSY, QUIET = 1, 2
ENTRANTS, ROUNDS = 256, 8
TO_A_LINEUP = 64
OPPONENTS = cycle(range(2, 200))


async def enter(discord):
    """Returns the Start button. The ratings are equal, so P1 is seed 1, and so on."""
    names = [f'"P{seed}"' for seed in range(1, ENTRANTS + 1)]
    first, *rest = (", ".join(names[n : n + TO_A_LINEUP]) for n in range(0, ENTRANTS, TO_A_LINEUP))
    options = {"name": "Open", "format": "swiss", "rounds": ROUNDS, "players": first}
    panel = await (await discord.command("tournament create", **options))
    panel = await with_guests(discord, panel)
    for lineup in rest:
        question = await discord.ask("tournament add", players=lineup)
        took(await discord.apply(await with_guests(discord, question)))
    return panel.button("Start")


async def with_guests(discord, question):
    return await (await discord.press(question.button(f"Add {TO_A_LINEUP} guests")))


async def beside_another_server(discord, work):
    """How long the work takes, and the slowest answer to the other server meanwhile."""

    async def timed():
        began = time.perf_counter()
        await work
        return time.perf_counter() - began

    working, answers = asyncio.create_task(timed()), []
    while not working.done():
        opponent = next(OPPONENTS)
        answers.append(took(await discord.ask("report win", server=QUIET, opponent=User(opponent))))
        answers.append(took(await discord.ask("leaderboard", server=QUIET)))
        await asyncio.sleep(0.05)
    return await working, max(answers)


async def swiss(folder):
    database, rng = folder / "swiss" / "elobot.db", Random(0)
    async with running(database, (BUSY, QUIET)) as (discord, _):

        async def report(seeds, number):
            first, second = rng.sample(seeds, 2)
            order = rng.choice([" > ", " > ", " = "]).join([f'"P{first}"', f'"P{second}"'])
            question = await discord.ask("report ranking", order=order)
            took(await (await discord.press(question.button(f"Open · Round {number} · Main"))))

        async def announced(number, cause):
            seen = len(discord.posted)
            await cause
            await until(lambda: f"Round {number}" in json.dumps(discord.posted[seen:]))

        cause, pairings, shows = discord.press(await enter(discord)), [], []
        for number in range(1, ROUNDS + 1):
            pairings.append(await beside_another_server(discord, announced(number, cause)))
            shows.append(await beside_another_server(discord, discord.ask("tournament show")))
            games = query(database, f"SELECT first, second FROM pairings WHERE stage = {number}")
            assert len(games) == ENTRANTS // 2
            for seeds in games[:-1]:
                await report(seeds, number)
            cause = report(games[-1], number)
        await cause
        assert query(database, "SELECT state FROM tournaments") == [("finished",)]

    slowest = max(seconds for seconds, _ in pairings)
    what = f"The slowest round of a Swiss of {ENTRANTS}, from the last result to its announcement"
    yield what, f"{slowest:.2f} s", "within 5 s", slowest <= 5
    yield "Its slowest `/tournament show`", f"{max(shows)[0]:.2f} s", "none", True
    other = max(answer for _, answer in pairings + shows)
    yield (
        "Another server's slowest answer during either",
        f"{other:.2f} s",
        "within 1 s",
        other <= 1,
    )
