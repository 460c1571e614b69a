"""The bot's peak memory while it previews and applies the heaviest uploads that it allows."""

import asyncio
import io
import json
import re
import shutil
import signal
from contextlib import asynccontextmanager
from datetime import date, timedelta
from pathlib import Path
from random import Random

from openpyxl import Workbook

from bot.formats.limits import UPLOAD
from tests.benchmarks import histories
from tests.support.gateway import PATIENCE, Gateway
from tests.support.payloads import User
from tests.support.process import launch

TARGET = 400  # MB
CAP = 512  # MB resident, at which the smallest host would kill the bot


def lineups(matches, size, people=UPLOAD.people):
    rng = Random(size)
    return [[f"p{n}" for n in rng.sample(range(people), size)] for _ in range(matches)]


def sheet(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows), ""]).encode()


def day(number):
    return date(2000, 1, 1) + timedelta(days=number // 20)


def duels(_):
    rows = ([day(n), *pair, f"{n}-0"] for n, pair in enumerate(lineups(UPLOAD.matches, 2)))
    return sheet("date,winner,loser,score", rows)


def four_players(_):
    """At the limits of matches, seats and people at once."""
    matches = enumerate(lineups(UPLOAD.matches, UPLOAD.seats // UPLOAD.matches))
    return sheet("date,1st,2nd,3rd,4th", ([day(n), *it] for n, it in matches))


def many_games(_):
    """On nearly as many ladders as there can be, with All games doubling the ratings."""
    matches = enumerate(lineups(UPLOAD.matches, 2))
    return sheet("date,game,1st,2nd", ([day(n), f"Quest no. {n % 499}", *it] for n, it in matches))


def hundred_players(_):
    matches = enumerate(lineups(UPLOAD.seats // 100, 100))
    rows = ((n, name, place) for n, names in matches for place, name in enumerate(names, 1))
    return sheet("match,player,place", rows)


def workbook(_):
    book, output = Workbook(write_only=True), io.BytesIO()
    page = book.create_sheet()
    page.append(["date", "1st", "2nd", "3rd", "4th", "note"])
    for n, names in enumerate(lineups(UPLOAD.workbook_cells // 6 - 1, 4)):
        page.append([day(n), *names, f"a long note about match {n}".ljust(100, ".")])
    book.save(output)
    return output.getvalue()


def seasons(folder):
    """An archive in which each of the players moves in each of the seasons."""
    database, source = folder / "source" / "elobot.db", folder / "source.csv"
    pairs = ((f"a{n}", f"b{n}") for n in range(UPLOAD.people // 2))
    source.write_bytes(sheet("winner,loser", pairs))
    histories.elobot(database, "import", source, "--server", 1, "--yes")
    histories.elobot(database, "export", "--server", 1, "--output", folder / "archive.json")
    archive = json.loads((folder / "archive.json").read_text())
    for _ in range(UPLOAD.seats // UPLOAD.people - 1):
        seq = archive["server"]["last_seq"] = archive["server"]["last_seq"] + 1
        change = {"type": "season", "name": f"Season {seq}", "carry": 50}
        entry = {"seq": seq, "ladder": 1, "at": seq, "change": change}
        archive["events"].append(entry | {"author": None, "entered_at": 0, "void": False})
    return json.dumps(archive).encode()


def most_to_compare(folder):
    return b"".join(duels(folder).splitlines(keepends=True)[: 1 + 40_000])


def all_reversed(folder):
    return most_to_compare(folder).replace(b"winner,loser", b"loser,winner")


def partly_reversed(folder):
    header, *rows = (line.split(",") for line in duels(folder).decode().splitlines())
    for row in rows[:24_900]:
        row[1], row[2] = row[2], row[1]
    return sheet(",".join(header), rows)


UPLOADS = {
    "100,000 duels": [duels],
    "100,000 matches of four": [four_players],
    "100,000 duels in 499 games": [many_games],
    "4,000 matches of 100": [hundred_players],
    "a workbook of 600,000 cells": [workbook],
    "an archive of 40 seasons": [seasons],
    "40,000 duels, and again with every result changed": [most_to_compare, all_reversed],
    "100,000 duels, and again with 24,900 changed": [duels, partly_reversed],
}


def peak(bot):
    """The most megabytes that were ever resident, on Linux."""
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def within_target(name, bot):
    return name, f"{peak(bot):.0f} MB", f"under {TARGET} MB", peak(bot) < TARGET


def update_in(question):
    rows = [row for message in question.messages for row in message["components"]]
    labels = [button["label"] for row in rows for button in row["components"]]
    return next(label for label in labels if label.startswith("Update"))


async def use(discord):
    """A bot in use has drawn a chart, and keeps that library loaded."""
    for opponent in (2, 3, 4):
        await discord.ask("report win", opponent=User(opponent), server=2)
    async with asyncio.timeout(PATIENCE):
        while "attachment://" not in (await discord.ask("rating", server=2)).text:
            await asyncio.sleep(1)


@asynccontextmanager
async def small_host(database):
    """Run a bot that is in use, and kill it if it passes the cap."""

    async def watch(bot):
        while bot.memory < CAP:
            await asyncio.sleep(0.05)
        await bot.stop(signal.SIGKILL)

    async with Gateway((1, 2)) as discord, launch(discord, database) as bot:
        watching = asyncio.create_task(watch(bot))
        await bot.logs("Ready as")
        await use(discord)
        yield discord, bot
        watching.cancel()


async def memory(folder):
    for name, makers in UPLOADS.items():
        database = folder / makers[-1].__name__ / "elobot.db"
        files = [make(folder) for make in makers]
        async with small_host(database) as (discord, bot):
            for data in files:
                preview = await discord.ask("import", file=data)
                assert not preview.was_refused, preview.text
                if data is not files[0]:
                    preview = await (await discord.press(preview.button(update_in(preview))))
                applied = await discord.apply(preview)
                assert re.search(r'"title": "(Imported|Changed)', applied.text), applied.text
            yield within_target(f"Peak memory importing {name}", bot)


async def seasons_voided(folder):
    """Each season moves every player, so a short log has many steps."""
    database, history = folder / "voided" / "elobot.db", folder / "history.csv"
    histories.elobot(
        database, "import", histories.write_sheet(history, 20_000, 10_000), "--server", 1, "--yes"
    )
    async with small_host(database) as (discord, bot):
        for number in range(90):  # as many as the server has room for
            await discord.apply(await discord.ask("season start", name=f"Term {number}"))
        applied = await discord.apply(await discord.ask("match void", id=1))
        assert "voided" in applied.text, applied.text
        name = "Peak memory voiding the first of 20,000 matches, with 10,000 players and 90 seasons"
        yield within_target(name, bot)


async def full_server(folder):
    """Each command is run by a fresh bot, on a copy of a server that is at its limits."""
    commands = {
        "export": {},
        "match void": {"id": 1},
        "ladder merge": {"ladder": "Main", "into": "Darts"},
        "ladder overall": {"ladder": "Main", "include": False},
        "settings timezone": {"value": "Asia/Tokyo"},
        "imports undo": {},
        "privacy forget": {},
    }
    for make, extra, size in (
        (four_players, 24_000, "124,000 matches of four"),
        (duels, 24_000, "124,000 duels"),
    ):
        full = folder / make.__name__ / "elobot.db"
        header, *rows = re.sub(rb"\bp1\b", b"<@1>", make(folder)).splitlines(keepends=True)
        for name, part in (("Darts", rows[-500:]), ("Main", rows)):
            (folder / f"{name}.csv").write_bytes(b"".join([header, *part]))
            histories.elobot(
                full, "import", folder / f"{name}.csv", "--server", 1, "--ladder", name, "--yes"
            )
        later = b"".join([header, *(b"2020-01-01" + row[10:] for row in rows[:extra])])
        async with small_host(full) as (discord, bot):
            preview = await discord.ask("import", file=later, ladder="Darts")
            assert "Import " in preview.text, preview.text
            assert '"title": "Imported' in (await discord.apply(preview)).text
            yield within_target(f"Peak memory of an import that fills a server to {size}", bot)
            await bot.stop()
        for command, options in commands.items():
            copy = shutil.copytree(full.parent, folder / "copy")
            async with small_host(copy / full.name) as (discord, bot):
                answer = await discord.ask(command, **options)
                for label in ("Apply", "Forget me"):
                    if f'"{label}"' in answer.text:
                        await (await discord.press(answer.button(label)))
                yield within_target(f"Peak memory of `/{command}`, with {size} in two games", bot)
            shutil.rmtree(copy)


async def million_voided(folder):
    database, history = folder / "million" / "elobot.db", folder / "history.csv"
    sheet = histories.write_sheet(history, 1_000_000, 5000)
    histories.elobot(database, "import", sheet, "--server", 1, "--yes")
    async with small_host(database) as (discord, bot):
        applied = await discord.apply(await discord.ask("match void", id=1))
        assert "voided" in applied.text, applied.text
        name = "Peak memory voiding the first of a million matches"
        yield name, f"{peak(bot):.0f} MB", "under 250 MB", peak(bot) < 250
