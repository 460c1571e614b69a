"""Each release made the files in its folder itself, and they never change."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.club import Club


class Release:
    def __init__(self, format):
        self.format = format
        self.folder = Path(__file__).with_name(f"format-{format}")
        self.expected = json.loads((self.folder / "expected.json").read_text("utf-8"))
        self.archive = self.folder / "archive.json"


@pytest.fixture
def release(format):
    return Release(format)


@pytest.fixture
def stored(release, database):
    database.parent.mkdir()
    return shutil.copyfile(release.folder / "elobot.db", database)


@pytest.fixture(params=["database", "archive"])
def source(request):
    return request.param


@pytest.fixture
def prepared(request, source):
    """The release's database is in place, unless its archive is to be imported."""
    if source == "database":
        request.getfixturevalue("stored")


@pytest.fixture
async def club(prepared, simulation, source, release, database):
    """The server as it was frozen, with the same ids and at the same time."""
    expected = release.expected
    await simulation.env.advance_time(1)  # the simulator draws its ids from the clock
    club = await Club.open(simulation, database, expected.get("members", ()))
    assert club.guild.id == expected["server"]
    for name, account in expected.get("members", {}).items():
        assert club.member(name).id == account
    await club.wait(expected["now"] - club.env.now().timestamp())
    if source == "archive":
        await club.load(release.archive.read_bytes())
        await club.wait(60)  # or its timers fall due in real time, which stalls the simulator
    return club


@pytest.fixture
def press(release, club):
    """Press a button that the release posted. Its message is gone, so another stands in."""

    async def pressed(name):
        button = release.expected["buttons"][name]
        card = await club.run(club.ada, "leaderboard")
        without_era = button["id"].partition("@")[0]  # An archive's import starts a new era.
        return await club.forge(club.members[button["by"]], card, without_era)

    return pressed
