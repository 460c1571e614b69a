"""Five servers with 100,000 matches each do their worst, while a sixth is timed."""

import asyncio
import time
from collections import defaultdict
from itertools import count, cycle

from tests.benchmarks import histories
from tests.benchmarks.measures import running, took
from tests.support.payloads import User

BUSY, QUIET = range(1, 6), 6
WITH_TWO_GAMES = (1, 2)
SECONDS = 40
ALIKE = "a" * 60


def filled(folder):
    database = folder / "crowd" / "elobot.db"
    guests = folder / "guests.csv"
    rows = (f"{ALIKE}{n:04},{ALIKE}{n + 1:04}\n" for n in range(0, 440, 2))
    guests.write_text("Winner,Loser\n" + "".join(rows))
    for server in [*BUSY, QUIET]:
        # Few players in some, for long careers, and many in others, for long boards.
        size = (1000, 20) if server == QUIET else (100_000, 5000 if server % 2 else 20)
        sheet = histories.write_sheet(folder / "crowd.csv", *size)
        histories.elobot(database, "import", sheet, "--server", server, "--yes")
        # With a second game, each correction also rewrites All games.
        ladder = "Darts" if server in WITH_TWO_GAMES else "Main"
        histories.elobot(
            database, "import", guests, "--server", server, "--ladder", ladder, "--yes"
        )
    return database


def heavy_work(discord, server, sheet):
    """Each is repeated without a pause, and all of them at once."""

    async def correct():
        for command in ("match void", "match restore"):
            preview = await discord.ask(command, id=1, server=server)
            took(await discord.apply(preview, server=server))

    def asking(command, **options):
        return lambda: discord.ask(command, server=server, **options)

    others = [
        asking("import", file=sheet, ladder="Again"),
        asking("export"),
        asking("ladder insights"),
    ]
    return [
        correct,
        others[server % len(others)],
        asking("rating"),
        asking("versus", opponent="<@2>"),
        asking("expected", opponent=User(2)),
        asking("matchup", lineup=f"me vs {ALIKE}zzzz"),
    ]


async def crowd(folder):
    sheet = histories.write_sheet(folder / "upload.csv", 49_000, 5000).read_bytes()
    async with running(filled(folder), [*BUSY, QUIET]) as (discord, _):
        took(await discord.ask("rating", server=QUIET))  # the first chart loads its library
        ends = time.monotonic() + SECONDS

        async def repeat(work):
            while time.monotonic() < ends:
                await work()

        crowding = asyncio.gather(
            *[repeat(work) for server in BUSY for work in heavy_work(discord, server, sheet)]
        )
        commands = cycle(["report win", "leaderboard", "history", "expected", "rating"])
        seconds, turns = defaultdict(list), count()
        while not crowding.done() and next(turns) < 10_000:
            command = next(commands)
            options = {"opponent": User(2)} if command in ("report win", "expected") else {}
            exchange = await discord.ask(command, server=QUIET, **options)
            seconds["acknowledgement"].append(exchange.acknowledged - exchange.sent)
            kind = {"report win": "report", "rating": "lookup with a chart"}.get(command, "lookup")
            seconds[kind].append(took(exchange))
            await asyncio.sleep(0.1)
        await crowding
    for kind, times in seconds.items():
        limit, slowest = 2 if kind == "report" else 1, max(times)
        name = f"A sixth server's slowest {kind}, while five of 100,000 matches do their worst"
        yield name, f"{slowest:.2f} s", f"within {limit} s", slowest <= limit
