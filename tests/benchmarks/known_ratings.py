"""`python -m tests.benchmarks.known_ratings FILE...` enters real histories through the commands.

Each file has `match,date,player,team,place`, oldest first. It prints the highest and lowest
rating after a restart, and how far the ratings are from an independent calculation.
"""

import asyncio
import csv
import sys
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.server import simulate
from tests.support import reference
from tests.support.club import Club


def lineups(path):
    with path.open(newline="", encoding="utf-8") as file:
        for _, rows in groupby(csv.DictReader(file), key=lambda row: row["match"]):
            sides = defaultdict(list)
            for row in rows:
                sides[int(row["place"]), row["team"]].append(row["player"])
            tied = groupby(sorted(sides), key=lambda side: side[0])
            yield " > ".join(" = ".join(" + ".join(sides[s]) for s in same) for _, same in tied)


async def enter(path, database):
    games = list(lineups(path))
    async with simulate(database) as simulation:
        club = await Club.open(simulation, database)
        for game in games:
            await club.wait(700)
            if len(names := game.split(" > ")) == 2 and not set("+=") & set(game):
                await club.beat(*map(club.member, names))
            else:
                names = [name for _, side in reference.sides_of(game) for name in side]
                words = (club.member(it).mention if it in names else it for it in game.split())
                await club.run(club.ada, "report ranking", order=" ".join(words))
        await simulation.restart()
        ratings = await club.ratings()
    right = reference.elo(*games)
    best, *_, worst = (f"{name} {rating:.4f}" for name, rating in ratings.items())
    error = max(abs(ratings[name] - right[name]) for name in right)
    print(f"{path.name}: {len(games)} matches, {best} to {worst}, off by at most {error:.0e}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with TemporaryDirectory() as folder:
            asyncio.run(enter(Path(name), Path(folder) / "elobot.db"))
