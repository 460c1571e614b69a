"""What release 0.1.0 stored. It made the files in `format-1` itself, and they never change."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from pytest import approx

from bot.demo.server import simulate
from bot.store import schema
from tests.support.club import Club

FROZEN = Path(__file__).with_name("format-1")
EXPECTED = json.loads((FROZEN / "expected.json").read_text("utf-8"))
ARCHIVE = (FROZEN / "archive.json").read_bytes()
LASTING = [
    "servers", "ladders", "channel_defaults", "players", "blocks", "matches", "events", "notes",
    "imports", "steps", "standings", "tiers", "grants", "boards",
]  # fmt: skip


@pytest.fixture
def stored(database):
    database.parent.mkdir()
    return shutil.copyfile(FROZEN / "elobot.db", database)


@pytest.fixture(params=["database", "archive"])
async def club(request, database):
    """The server as it was frozen, with the same ids and at the same time."""
    if request.param == "database":
        request.getfixturevalue("stored")
    async with simulate(database) as simulation:
        await simulation.env.advance_time(1)  # the simulator draws its ids from the clock
        club = await Club.open(simulation, database)
        assert club.guild.id == EXPECTED["server"]
        await club.wait(EXPECTED["now"] - club.env.now().timestamp())
        if request.param == "archive":
            await club.load(ARCHIVE)
            await club.wait(60)  # or its timers fall due in real time, which stalls the simulator
        yield club


def assert_as_expected(lines):
    assert lines == [
        line | {"rating": approx(line["rating"], abs=1e-9)} for line in EXPECTED["standings"]
    ]


def rows(database, table):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(f"SELECT * FROM {table}")]


def holds(new, old):
    """Whether `new` has all that `old` has, whatever was added since."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list) and old and isinstance(old[0], dict):
        return all(any(holds(item, wanted) for item in new) for wanted in old)
    return new == old


@pytest.mark.parametrize("table", LASTING)
def test_the_migration_keeps_every_row(stored, table):
    schema.migrate(stored)
    old = rows(FROZEN / "elobot.db", table)
    assert old and holds(rows(stored, table), old)


def test_the_migrated_ratings_equal_a_replay(stored, elobot, monkeypatch):
    schema.migrate(stored)
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    assert "No faults" in elobot("doctor").stdout
    assert_as_expected(elobot.json("standings", "--server", EXPECTED["server"]))


def test_the_upgrade_rates_all_games_as_an_archive_does(stored, elobot):
    schema.migrate(stored)
    elobot("import", FROZEN / "archive.json", "--server", 1, "--yes")
    upgraded = elobot.json("standings", "--server", EXPECTED["server"], "--ladder", "All games")
    assert upgraded == elobot.json("standings", "--server", 1, "--ladder", "All games") != []


async def test_all_games_is_there_before_anything_is_written(club):
    board = await club.run(club.ben, "leaderboard", ladder="All games", everyone=True)
    leader = (await club.standings("All games"))[0]
    assert f"{leader.rating:.0f}" in board.lines[1] and "Champions" in board


def test_an_archive_comes_out_as_it_went_in(elobot, tmp_path):
    elobot("import", FROZEN / "archive.json", "--server", 1, "--yes")
    elobot("export", "--server", 1, "--output", "again.json")
    old = json.loads(ARCHIVE)
    # Version 1 had these too, but always wrote the same into them.
    del old["version"], old["server"]["version"], old["server"]["removed_at"]
    for ladder in old["ladders"]:
        del ladder["edition"]
    for match in old["matches"]:
        del match["night"]
    assert holds(json.loads((tmp_path / "again.json").read_bytes()), old)


async def test_the_standings_are_the_same(club):
    assert_as_expected(msgspec.to_builtins(await club.standings()))


async def test_the_files_imported_before_add_nothing(club):
    files = list((FROZEN / "imported").iterdir())
    assert len(files) == 7
    for file in [*files, FROZEN / "matches.csv"]:  # the export is from after a forget
        preview = await club.upload(file.read_bytes())
        if file.name == "bgstats.json":  # format 1 skipped its co-operative play
            assert "Import 1 match?" in preview and "Ben won together" in preview
            await club.press(club.ada, preview, "Apply")
            preview = await club.upload(file.read_bytes())
        assert "Nothing new to import" in preview, file.name


@pytest.mark.parametrize(
    ("label", "status"),
    [("Undo", "void"), ("Dispute", "disputed"), ("Confirm", "counted"), ("Retract", "counted")],
)
async def test_a_button_that_was_posted_still_works(club, label, status):
    button = EXPECTED["buttons"][label]
    query = f"SELECT status FROM matches WHERE number = {button['match']}"
    assert club.sql(query) != [(status,)]
    card = await club.run(club.ada, "leaderboard")
    await club.forge(club.members[button["by"]], card, button["id"])
    assert club.sql(query) == [(status,)]


LATE = 1741132799  # 4 March 2025 ends in UTC, when Berlin has the 5th


async def test_a_match_that_was_left_in_utc_gets_its_day_back(stored):
    with closing(sqlite3.connect(stored)) as connection, connection:
        connection.execute("UPDATE matches SET at = ? WHERE number = 1", [LATE])
    async with simulate(stored) as simulation:
        await simulation.env.advance_time(1)
        club = await Club.open(simulation, stored)
        await club.wait(60)
        assert "4 Mar 2025" in await club.run(club.ada, "match show", id=1)


async def test_an_archives_match_that_was_left_in_utc_gets_its_day_back(database):
    archive = json.loads(ARCHIVE)
    archive["matches"][0]["at"] = LATE
    async with simulate(database) as simulation:
        club = await Club.open(simulation, database)
        await club.wait(EXPECTED["now"] - club.env.now().timestamp())
        await club.load(json.dumps(archive))
        await club.wait(60)
        assert "4 Mar 2025" in await club.run(club.ada, "match show", id=1)
