"""What the overall ladder costs, with two games and with 500."""

import csv
import itertools
from collections import defaultdict
from datetime import date, timedelta
from random import Random
from statistics import median

from tests.benchmarks import histories
from tests.benchmarks.measures import LARGE, SMALL, ratio, running, took
from tests.support.payloads import User

PLAYERS = {SMALL: 20, LARGE: 500}
FIRST_DAY = date.today() - timedelta(days=365)  # noqa: DTZ011


def filled(folder, sizes):
    """A database with a year of (matches, games) on each server."""
    database = folder / "games" / "elobot.db"
    for server, (matches, games) in sizes.items():
        sheet = folder / f"{server}.csv"
        with sheet.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["date", "game", "winner", "loser"])
            for number, pair in enumerate(histories.pairs(matches, PLAYERS[server])):
                day = FIRST_DAY + timedelta(days=number * 360 // matches)
                writer.writerow([day, f"Title {number % games}", *(f"<@{p}>" for p in pair)])
        histories.elobot(database, "import", sheet, "--server", server, "--yes")
    return database


def within(name, times, limit=0.5):
    return name, f"{max(times):.3f} s", f"within {limit} s", max(times) <= limit


async def two_games(folder):
    async with (
        running(filled(folder, {SMALL: (100, 2)})) as (ours, _),
        running(folder / "floor" / "floor.db", module="tests.benchmarks.floor") as (floor, _),
    ):
        times = defaultdict(list)
        for number in range(500):
            opponent, game = User(2 + number % 19), f"Title {number % 2}"
            times[ours].append(took(await ours.ask("report win", opponent=opponent, ladder=game)))
            times[floor].append(took(await floor.ask("report win", opponent=opponent)))
    name = "Median `/report win` with two ladders, against the floor"
    yield ratio(name, median(times[ours]), median(times[floor]), 2)


async def many_games(folder):
    sizes, rng = {SMALL: (100, 2), LARGE: (100_000, 500)}, Random(0)
    at_scale = "at 500 ladders and 100,000 matches"
    async with running(filled(folder, sizes)) as (discord, _):
        times = defaultdict(list)
        for _, server in itertools.product(range(100), sizes):
            user, opponent = rng.sample(range(2, PLAYERS[server] + 1), 2)
            game = f"Title {rng.randrange(sizes[server][1])}"
            options = {"server": server, "user": user, "opponent": User(opponent), "ladder": game}
            times[server].append(took(await discord.ask("report win", **options)))
        yield within(f"Slowest `/report win` {at_scale}", times[LARGE])
        name = f"`/report win` {at_scale}, against 2 and 100"
        yield ratio(name, median(times[LARGE]), median(times[SMALL]), 2)

        lookups = {
            "overall board": ("leaderboard", {}),
            "`/rating`": ("rating", {}),
            "`/stats` for a year": ("stats", {"period": str((FIRST_DAY + timedelta(180)).year)}),
        }
        for name, (command, options) in lookups.items():
            times = [took(await discord.ask(command, server=LARGE, **options)) for _ in range(5)]
            yield within(f"Slowest {name} {at_scale}", times)
