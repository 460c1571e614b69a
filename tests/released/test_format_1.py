"""What is particular to the files of release 0.1.0."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.demo.server import simulate
from tests.support.club import Club

pytestmark = pytest.mark.parametrize("format", [1])

LATE = 1741132799  # 4 March 2025 ends in UTC, when Berlin has the 5th


async def test_all_games_is_there_before_anything_is_written(club):
    board = await club.run(club.ben, "leaderboard", ladder="All games", everyone=True)
    leader = (await club.standings("All games"))[0]
    assert f"{leader.rating:.0f}" in board.lines[1] and "Champions" in board


@pytest.mark.parametrize(
    ("label", "status"),
    [("Undo", "void"), ("Dispute", "disputed"), ("Confirm", "counted"), ("Retract", "counted")],
)
async def test_a_button_that_was_posted_still_works(release, club, label, status):
    button = release.expected["buttons"][label]
    query = f"SELECT status FROM matches WHERE number = {button['match']}"
    assert club.sql(query) != [(status,)]
    card = await club.run(club.ada, "leaderboard")
    await club.forge(club.members[button["by"]], card, button["id"])
    assert club.sql(query) == [(status,)]


async def test_a_match_that_was_left_in_utc_gets_its_day_back(stored):
    with closing(sqlite3.connect(stored)) as connection, connection:
        connection.execute("UPDATE matches SET at = ? WHERE number = 1", [LATE])
    async with simulate(stored) as simulation:
        await simulation.env.advance_time(1)
        club = await Club.open(simulation, stored)
        await club.wait(60)
        assert "4 Mar 2025" in await club.run(club.ada, "match show", id=1)


async def test_an_archives_match_that_was_left_in_utc_gets_its_day_back(release, database):
    archive = json.loads(release.archive.read_bytes())
    archive["matches"][0]["at"] = LATE
    async with simulate(database) as simulation:
        club = await Club.open(simulation, database)
        await club.wait(release.expected["now"] - club.env.now().timestamp())
        await club.load(json.dumps(archive))
        await club.wait(60)
        assert "4 Mar 2025" in await club.run(club.ada, "match show", id=1)
