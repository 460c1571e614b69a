import csv
from collections import Counter
from itertools import count
from random import Random

import pytest

from bot.services.play.tournaments import views
from bot.store import schema
from bot.store.database import open_database
from tests.play.tournaments.test_to_the_end import ByUseCases
from tests.support.cups import create, start, win


async def eventful_swiss(database, size):
    schema.migrate(database)
    async with open_database(database) as opened:
        event, rng = ByUseCases(opened), Random(size)
        event.clock = count(1_700_000_000, 100)  # a file's games can't be in the future
        await event.start("swiss", size, rounds=5)
        while (view := await event.app.read(event.actor, views.view, 1)).left:
            absent, opponent = map(view.name, view.left[-1].seeds)
            if len(view.stages) == 1:
                await event.forfeit(absent, opponent)
                await event.add("Latecomer")
            elif len(view.stages) == 3:
                await event.withdraw(absent)
            rest = view.left[:-1] if len(view.stages) in (1, 3) else view.left
            await event.play(view, [(game, rng.choice([0, 1, None])) for game in rest])
    return view


@pytest.mark.parametrize("size", [9, 10, 16, 33])
async def test_a_swiss_passes_the_checker_and_is_read_back(database, size, export, checked, elobot):
    view = await eventful_swiss(database, size)
    path = export(1, "cup.trf")
    assert all(mark in path.read_text() for mark in ("0000 - U", "0000 - Z", " w -", " b +"))
    assert checked(path) == [True] * 5

    played = [game for game in view.games if game.status == "played"]
    games = Counter(view.name(seed) for game in played for seed in game.seeds)
    wins = Counter(view.name(game.winner) for game in played if game.winner)
    for file in (path, export(1, "cup.csv")):
        read = {it["player"]: (it["games"], it["wins"]) for it in elobot.json("rate", file)}
        assert read == {name: (games[name], wins[name]) for name in games}


async def test_the_checker_fails_a_round_with_the_wrong_colours(database, export, checked):
    await eventful_swiss(database, 10)
    path, other = export(1, "cup.trf"), {"w": "b", "b": "w", "-": "-"}
    lines = [
        f"{line[:136]}{other[line[136]]}{line[137:]}" if line.startswith("001") else line
        for line in path.read_text().splitlines()
    ]
    path.write_text("\n".join(lines))
    assert checked(path) == [True, True, True, True, False]


async def test_a_round_robin_under_way_keeps_its_columns_whatever_the_names(club, export, elobot):
    long = "Zoë " + "ß" * 40
    await start(club, "round-robin", f'"{long}", "李小龙", @Ben')
    await win(club, "Ben")
    path = export(club.guild.id, "cup.trf")
    rows = [line for line in path.read_text("utf-8").splitlines() if line.startswith("001")]
    assert [(it[14:47].strip(), it[48:52], it[80:89], it[91:]) for it in rows] == [
        (long[:33], "1500", " 0.0    2", "0000 - U     2 w       3 b  "),
        ("李小龙", "1500", " 0.0    2", "   3 w 0     1 b    0000 - U"),
        ("Ben", "1500", " 1.0    1", "   2 b 1  0000 - U     1 w  "),
    ]
    assert [it["player"] for it in elobot.json("rate", path)] == ["Ben", "李小龙"]


async def test_a_csv_has_only_the_tournaments_games_and_no_formula(club, export, elobot):
    await club.beat(club.dot, club.eve)
    await start(club, "knockout", '@Ben, "=SUM(A1)"', best_of=3)
    await win(club, "Ben", "=SUM(A1)", "Ben")
    path = export(club.guild.id, "cup.csv", "cup")
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert Counter(row["player"] for row in rows) == {"Ben": 3, "'=SUM(A1)": 3}
    wins = {it["player"]: it["wins"] for it in elobot.json("rate", path)}
    assert wins == {"Ben": 2, "=SUM(A1)": 1}


async def test_what_cannot_be_exported_says_why_and_writes_nothing(club, export, elobot, tmp_path):
    server = club.guild.id
    await start(club, "knockout", "@Ben, @Cy")
    await create(club, "swiss", name="Open")
    assert "Export it as .csv" in export(server, "out.trf", exits=1)
    assert "hasn't started" in export(server, "out.trf", "Open", exits=1)
    assert "No tournament here is called" in export(server, "out.csv", "Cap", exits=1)
    assert ".trf or .csv" in export(server, "out.json", exits=2)
    unnamed = elobot("export", "--server", server, "--output", "out.trf", exits=2)
    assert "--tournament" in unnamed.stderr
    assert not list(tmp_path.glob("out.*"))
